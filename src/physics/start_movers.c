#include "physics/start.h"

static bool is_piston(const Mover *mover)
{
    return mover->def.mass < INFINITY;
}

/* Its radius is the size of its first wall, by which its tolerances go. */
static bool add_body(CaromWorld *world, Mover *mover)
{
    Space *space = &world->space;
    const Fixture *first = fixture_of(space, mover->first_fixture);
    const double radius = first->length / 2 + first->radius;
    mover->body = (Id)space->bodies.count;
    Vec velocity = mover->def.velocity;
    Vec acceleration = mover->def.acceleration;
    Vec force = {0, 0};
    Vec gravity = {0, 0};
    if (is_piston(mover)) {
        const Vec normal = carom_perp(fixture_of(space, mover->first_fixture)->direction);
        velocity = carom_scale(normal, carom_dot(velocity, normal));
        force = carom_scale(normal, carom_dot(mover->def.force, normal));
        gravity = carom_scale(normal, carom_dot(space->gravity, normal));
        acceleration = carom_add(gravity, carom_div(force, mover->def.mass));
    }
    if (!ARRAY_PUSH(space->bodies, (Body){.velocity = velocity,
                                          .radius = radius,
                                          .mode = is_piston(mover) ? MODE_FLYING : MODE_DRIVEN,
                                          .is_mover = true,
                                          .ghost = true}) ||
        !ARRAY_PUSH(space->traits, (Traits){.partner = NO_ID,
                                            .first_load = NO_LOAD,

                                            .acceleration = acceleration,
                                            .free_acceleration = acceleration,
                                            .mass = mover->def.mass}) ||
        !world_add_extras(world))
        return false;
    space->extras.items[space->extras.count - 1] =
        (Extras){gravity, force, .first_attachment = NO_LINK,
                 .mover = (uint32_t)(mover - space->movers.items)};
    return true;
}

CaromStatus start_movers(CaromWorld *world)
{
    Space *space = &world->space;
    for (Id i = 0; i < space->fixtures.count; i++) {
        Fixture *fixture = &space->fixtures.items[i];
        if (!fixture->moves)
            continue;
        Mover *mover = &space->movers.items[fixture->carrier];
        if (is_piston(mover) && (mover->first_fixture != NO_ID || fixture->shape != SHAPE_SEGMENT))
            return CAROM_INVALID;
        mover->first_fixture =
            mover->first_fixture == NO_ID ? FIRST_FIXTURE + i : mover->first_fixture;
        fixture->carrier += (Id)space->ball_count;
        if (!ARRAY_PUSH(space->moving_fixtures, FIRST_FIXTURE + i))
            return CAROM_NO_MEMORY;
    }
    if (space->moving_fixtures.count > CAROM_MAX_MOVING)
        return CAROM_TOO_MANY;
    for (size_t i = 0; i < space->movers.count; i++) {
        if (space->movers.items[i].first_fixture == NO_ID)
            return CAROM_INVALID;
        if (!add_body(world, &space->movers.items[i]))
            return CAROM_NO_MEMORY;
    }
    return CAROM_OK;
}

/* Whether a wall is parallel to the piston, and lies across some of its way. */
static bool is_in_way(const Fixture *piston, const Fixture *wall)
{
    const double from = carom_dot(carom_sub(wall->start, piston->start), piston->direction);
    const double to = carom_dot(carom_sub(wall->end, piston->start), piston->direction);
    return wall->shape == SHAPE_SEGMENT && !wall->gone &&
           fabs(carom_cross(piston->direction, wall->direction)) <= TYPED_ANGLE &&
           lesser(greater(from, to), piston->length) - greater(lesser(from, to), 0) >
               SAME_DIRECTION * piston->length;
}

static void add_stop(Space *space, const Fixture *piston, Id wall, double side)
{
    space_add_link(space,
                   (Link){LINK_STOP, .ends = {piston->carrier, body_behind(space, wall)},
                          .fixture = wall,
                          .normal = carom_scale(carom_perp(piston->direction), side)},
                   carom_sub(fixture_of(space, wall)->start, piston->start));
}

/* A piston that starts against a wall is on the side that it is moving to; at rest, it is being
 * pressed on the wall; with no force either, it is on the side of the balls. */
static double side_when_touching(const Space *space, const Fixture *piston)
{
    const Vec normal = carom_perp(piston->direction);
    const Motion motion = motion_of(space, piston->carrier);
    double side = carom_dot(vec_is_zero(motion.velocity) ? carom_scale(motion.acceleration, -1)
                                                         : motion.velocity,
                            normal);
    for (Id ball = 0; ball < space->ball_count && side == 0; ball++)
        side = carom_dot(carom_sub(body_of(space, ball)->position, piston->start), normal);
    return copysign(1, side);
}

/* Of the walls that stay for good, only the nearest on each side matters. */
static void add_stops(Space *space, const Fixture *piston)
{
    Id nearest[2] = {NO_ID, NO_ID};
    double least[2] = {INFINITY, INFINITY};
    for (Id i = 0; i < space->fixtures.count; i++) {
        const Fixture *wall = &space->fixtures.items[i];
        const bool has_own_stop =
            wall->moves && is_dynamic(space, wall->carrier) && wall->carrier >= piston->carrier;
        if (has_own_stop || !is_in_way(piston, wall))
            continue;
        const double height = carom_cross(piston->direction, carom_sub(piston->start, wall->start));
        const bool touches = fabs(height) <= SAME_DIRECTION * piston->length;
        const double side = touches ? side_when_touching(space, piston) : copysign(1, height);
        if (wall->moves || wall->until < INFINITY) {
            add_stop(space, piston, FIRST_FIXTURE + i, side);
        } else if (fabs(height) < least[side > 0]) {
            least[side > 0] = fabs(height);
            nearest[side > 0] = FIRST_FIXTURE + i;
        }
    }
    for (size_t i = 0; i < COUNT_OF(nearest); i++)
        if (nearest[i] != NO_ID)
            add_stop(space, piston, nearest[i], i ? 1 : -1);
}

void start_pistons(CaromWorld *world)
{
    Space *space = &world->space;
    for (size_t i = 0; i < space->movers.count; i++) {
        if (!is_piston(&space->movers.items[i]))
            continue;
        const Fixture *piston = fixture_of(space, space->movers.items[i].first_fixture);
        space_add_link(space,
                       (Link){LINK_GUIDE, .ends = {piston->carrier, NO_ID}, .fixture = NO_ID,
                              .normal = piston->direction},
                       (Vec){0, 0});
        add_stops(space, piston);
    }
}
