#include "physics/objects/movers.h"

#include "physics/islands/drive.h"
#include "physics/islands/mode.h"

Id movers_add(CaromWorld *world, const CaromMoverDef *def)
{
    Space *space = &world->space;
    const Id body = (Id)space->bodies.count;
    SPACE_RESERVE(space, space->movers, space->movers.count + 1);
    space_add_bodies(space, 1, true);
    space->first_mover = space->first_mover == NO_ID ? body : space->first_mover;
    body_of(space, body)->is_mover = true;
    dynamics_of(space, body)->mass = def->mass;
    space->forcing.items[body].index = (uint32_t)space->movers.count;
    space->movers.items[space->movers.count++] = (Mover){*def, .body = body, .first_fixture = NO_ID,
                                                         .crushed = NO_ID, .halted_at = INFINITY};
    return body;
}

bool movers_can_carry(const Mover *mover, const Fixture *fixture, size_t count)
{
    return fixture->mass == 0 && fixture->charge == 0 &&
           (!has_mass(mover) || is_cart(mover) ||
            (mover->first_fixture == NO_ID && fixture->shape == SHAPE_SEGMENT && count == 1));
}

void movers_set_motion(CaromWorld *world, Mover *mover)
{
    Space *space = &world->space;
    const CaromMoverDef *def = &mover->def;
    Forcing *forcing = &space->forcing.items[mover->body];
    mover->track = is_cart(mover) ? carom_normalise(def->track) : mover->track;
    forcing->forces.force_formula = has_mass(mover) ? def->formula : 0;
    body_of(space, mover->body)->velocity =
        has_mass(mover) ? carom_scale(mover->track, carom_dot(def->velocity, mover->track))
                        : def->velocity;
    forcing->acceleration = has_mass(mover) ? (Vec){0, 0} : def->acceleration;
    forcing->forces.force = has_mass(mover) ? def->force : (Vec){0, 0};
    dynamics_of(space, mover->body)->mass = def->mass;
    world_refresh_body(world, mover->body);
    drive_renew(&world->island, mover);
}

/* Its tolerances go by `size`. */
static void bring_in(CaromWorld *world, Mover *mover, double size)
{
    body_of(&world->space, mover->body)->radius = size;
    body_of(&world->space, mover->body)->time = world->space.now;
    mode_set_placed(&world->space, mover->body, true);
    movers_set_motion(world, mover);
}

bool movers_place_point(CaromWorld *world, Id body)
{
    Mover *mover = mover_of(&world->space, body);
    const double size = greater(world->largest_radius, POINT_SIZE * world->space.skin);
    if (mover->def.drive == CAROM_DRIVE_POSITION)
        bring_in(world, mover, size > 0 ? size : 1);
    return mover->def.drive == CAROM_DRIVE_POSITION;
}

void movers_load(CaromWorld *world, Mover *mover, Id id)
{
    Space *space = &world->space;
    Fixture *fixture = fixture_of(space, id);
    if (mover->first_fixture == NO_ID) {
        mover->first_fixture = id;
        mover->track = has_mass(mover) ? carom_perp(fixture->direction) : (Vec){0, 0};
        mover->centre = carom_scale(carom_add(fixture->start, fixture->end), 0.5);
        bring_in(world, mover, fixture->length / 2 + fixture->radius);
    }
    fixture->carrier = mover->body;
    fixture->start = seen_from(space, fixture, fixture->start);
    fixture->end = seen_from(space, fixture, fixture->end);
    SPACE_PUSH(space, space->moving_fixtures, id);
}

void movers_unload(Space *space, Id id)
{
    Fixture *fixture = fixture_of(space, id);
    *fixture = fixture_now(space, fixture);
    fixture->carrier = NO_ID;
    for (size_t i = 0; i < space->moving_fixtures.count; i++)
        if (space->moving_fixtures.items[i] == id)
            ARRAY_REMOVE(space->moving_fixtures, i);
}

/* From the wall's start to the piston's, as they are now. */
static Vec offset_from(const Space *space, const Fixture *wall, const Fixture *piston)
{
    return carom_sub(fixture_now(space, piston).start, fixture_now(space, wall).start);
}

bool movers_meets(const Space *space, const Mover *mover, const Fixture *wall)
{
    if (!has_mass(mover) || is_cart(mover) || mover->is_on_rod || !is_dynamic(space, mover->body) ||
        wall->shape != SHAPE_SEGMENT ||
        (fixture_moves(wall) && is_cart(mover_of(space, wall->carrier))))
        return false;
    const Fixture *piston = fixture_of(space, mover->first_fixture);
    const double from = -carom_dot(offset_from(space, wall, piston), piston->direction);
    const double to = from + wall->length * carom_dot(wall->direction, piston->direction);
    return fabs(carom_cross(piston->direction, wall->direction)) <= TYPED_ANGLE &&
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
    const Vec start = carom_add(piston->start, motion.position);
    for (Id ball = 0; ball < space->bodies.count && side == 0; ball++)
        side = is_ball(space, ball)
                   ? carom_dot(carom_sub(motion_of(space, ball).position, start), normal)
                   : 0;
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
            is_dynamic(space, wall->carrier) && wall->carrier >= piston->carrier;
        if (has_own_stop || wall->gone ||
            !movers_meets(space, mover_of(space, piston->carrier), wall))
            continue;
        const double height = carom_cross(piston->direction, offset_from(space, wall, piston));
        const bool touches = fabs(height) <= SAME_DIRECTION * piston->length;
        const double side = touches ? side_when_touching(space, piston) : copysign(1, height);
        if (fixture_moves(wall) || wall->until < INFINITY) {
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

void movers_guide(Space *space, const Mover *mover)
{
    if (!has_mass(mover) || mover->is_on_rod || !is_dynamic(space, mover->body))
        return;
    EACH_LINK (link, space, mover->body)
        if (link->ends[0] == mover->body && (link->kind == LINK_GUIDE || link->kind == LINK_STOP))
            space_remove_link(space, link_index(space, link));
    const Fixture *piston = fixture_of(space, mover->first_fixture);
    space_add_link(space,
                   (Link){LINK_GUIDE, .ends = {mover->body, NO_ID}, .fixture = NO_ID,
                          .normal = carom_scale(carom_perp(mover->track), -1),
                          .friction = mover->def.track_friction},
                   is_cart(mover) ? motion_of(space, mover->body).position : (Vec){0, 0});
    if (!is_cart(mover))
        add_stops(space, piston);
}
