#include "physics/build.h"

#include "physics/points.h"

CaromBallDef carom_ball_def(void)
{
    return (CaromBallDef){.radius = 0.5, .mass = 1, .restitution = 1};
}

CaromFillDef carom_fill_def(void)
{
    return (CaromFillDef){.ball = carom_ball_def()};
}

CaromWallDef carom_wall_def(void)
{
    return (CaromWallDef){.restitution = CAROM_FROM_BALL,
                          .friction = CAROM_FROM_BALL,
                          .until = INFINITY,
                          .static_friction = CAROM_FROM_BALL,
                          .temperature = -1};
}

bool build_extras(CaromWorld *world)
{
    Space *space = &world->space;
    if (!ARRAY_RESERVE(space->extras, space->bodies.count))
        return false;
    while (space->extras.count < space->bodies.count)
        space->extras.items[space->extras.count++] = (Extras){.first_attachment = NO_LINK};
    return true;
}

CaromStatus build_check_ball(CaromWorld *world, const CaromBallDef *def)
{
    if (!is_exact(world) && (def->radius == 0 || def->mass == 0))
        return space_refuse(&world->space, CAROM_STEPPED_BALL, NO_ID);
    return vec_is_valid(def->position) && vec_is_valid(def->velocity) &&
                   vec_is_valid(def->acceleration) && vec_is_valid(def->side) &&
                   (size_is_valid(def->radius) || def->radius == 0) &&
                   (size_is_valid(def->mass) || def->mass == 0) && within(def->restitution, 0, 1) &&
                   is_non_negative(def->friction)
               ? CAROM_OK
               : CAROM_INVALID;
}

double build_radius(CaromWorld *world, const CaromBallDef *def)
{
    return def->radius > 0 || world->stage == STAGE_BUILDING
               ? def->radius
               : points_skin(&world->space, def->position);
}

void build_ball(CaromWorld *world, Id ball, const CaromBallDef *def)
{
    Space *space = &world->space;
    *body_of(space, ball) = (Body){.position = def->position,
                                   .velocity = def->velocity,
                                   .time = space->now,
                                   .radius = build_radius(world, def),
                                   .is_point = def->radius == 0,
                                   .mode = MODE_ABSENT,
                                   .ghost = def->ghost};
    *traits_of(space, ball) = (Traits){.partner = NO_ID,
                                       .first_load = NO_LOAD,
                                       .mass = def->mass,
                                       .restitution = def->restitution,
                                       .friction = def->friction};
    if (ball < space->extras.count)
        space->extras.items[ball] =
            (Extras){def->acceleration, .first_attachment = NO_LINK,
                     .index = extras_of(space, ball)->index, .typical_mass = 1};
    space->has_massless |= def->mass == 0;
    space_refresh_body(space, ball);
    ledger_set_acceleration(&world->ledger, ball, traits_of(space, ball)->free_acceleration);
}

CaromStatus build_balls(CaromWorld *world, const CaromBallDef *def, size_t count)
{
    Space *space = &world->space;
    if (build_check_ball(world, def) != CAROM_OK)
        return CAROM_INVALID;
    if (count > CAROM_MAX_BALLS - space->ball_count)
        return space_refuse(space, CAROM_MANY_BALLS, NO_ID);
    const Id first = (Id)space->bodies.count;
    const size_t total = first + count;
    const bool is_late = space->first_mover != NO_ID;
    const bool has_extras =
        space->extras.count > 0 || !vec_is_zero(def->acceleration) || def->mass == 0;
    if (!ARRAY_RESERVE(space->bodies, total) || !ARRAY_RESERVE(space->traits, total) ||
        (has_extras && !ARRAY_RESERVE(space->extras, total)) ||
        (is_late && !ARRAY_RESERVE(space->later_balls, space->later_balls.count + count)))
        return CAROM_NO_MEMORY;
    space->bodies.count = space->traits.count = total;
    if (has_extras)
        build_extras(world);
    for (Id ball = first; ball < total; ball++, space->ball_count++) {
        build_ball(world, ball, def);
        if (is_late) {
            space->extras.items[ball].index = (uint32_t)space->ball_count;
            space->later_balls.items[space->later_balls.count++] = ball;
        }
    }
    return CAROM_OK;
}

CaromStatus build_fill(CaromWorld *world, const CaromFillDef *def, Fill *fill)
{
    IdList *enclosures = &world->space.enclosures;
    if (!vec_is_valid(def->corner) || !vec_is_valid(def->opposite) ||
        !is_non_negative(def->speed) || !is_non_negative(def->temperature) ||
        def->inside_count > CAROM_MAX_FIXTURES || def->ball.radius == 0 || def->ball.mass == 0)
        return CAROM_INVALID;
    *fill = (Fill){rect_between(def->corner, def->opposite),
                   def->speed,
                   def->temperature,
                   (Id)world->space.bodies.count,
                   (uint32_t)def->count,
                   (uint32_t)enclosures->count,
                   .wall_count = 0};
    for (size_t i = 0; i < def->inside_count; i++) {
        const Id first = build_find_fixture(world, CAROM_WALL, def->inside[i]);
        if (first == NO_ID)
            return CAROM_INVALID;
        for (Id wall = first; wall != NO_ID;
             wall = fixture_of(&world->space, wall)->other_half, fill->wall_count++)
            if (!ARRAY_PUSH(*enclosures, wall))
                return CAROM_NO_MEMORY;
    }
    CaromBallDef ball = def->ball;
    ball.position = rect_centre(fill->area);
    return build_balls(world, &ball, def->count);
}

bool build_surface_is_valid(const CaromWorld *world, const CaromWallDef *def)
{
    return !isnan(def->until) && def->temperature <= CAROM_LARGEST &&
           def->mover <= world->space.movers.count &&
           (def->mover == 0 || !world->space.movers.items[def->mover - 1].is_removed) &&
           (def->static_friction == CAROM_FROM_BALL || is_non_negative(def->static_friction)) &&
           (def->restitution == CAROM_FROM_BALL || within(def->restitution, 0, 1)) &&
           (def->friction == CAROM_FROM_BALL || is_non_negative(def->friction));
}

void build_surface(const CaromWorld *world, Fixture *fixture, const CaromWallDef *def)
{
    fixture->restitution = def->restitution;
    fixture->friction = def->friction;
    fixture->static_friction = def->static_friction;
    fixture->until = def->until - world->def.time;
    fixture->temperature = def->temperature;
    fixture->sticky = def->sticky;
}

bool build_segment(Vec start, Vec end, Fixture *fixture)
{
    const Vec span = carom_sub(end, start);
    *fixture = (Fixture){start,
                         end,
                         carom_normalise(span),
                         carom_length(span),
                         .shape = SHAPE_SEGMENT,
                         .carrier = NO_ID,
                         .other_half = NO_ID};
    return vec_is_valid(start) && vec_is_valid(end) && fixture->length >= CAROM_SMALLEST;
}

bool build_disc(Vec centre, double radius, Fixture *fixture)
{
    *fixture = (Fixture){centre,           centre,
                         .radius = radius, .shape = SHAPE_DISC,
                         .carrier = NO_ID, .other_half = NO_ID};
    return vec_is_valid(centre) && size_is_valid(radius);
}

bool build_arc(Vec centre, double radius, Vec from, Vec to, Fixture *fixture)
{
    const bool is_valid = build_disc(centre, radius, fixture);
    fixture->shape = SHAPE_ARC;
    fixture->sector = (Sector){carom_normalise(from), carom_normalise(to)};
    return is_valid && size_is_valid(carom_length(from)) && size_is_valid(carom_length(to));
}

Id build_find_fixture(const CaromWorld *world, CaromKind kind, size_t index)
{
    for (size_t i = index; i < world->space.fixtures.count; i++) {
        const Fixture *fixture = &world->space.fixtures.items[i];
        if (shape_kind(fixture->shape) == kind && fixture->number == index)
            return fixture->is_removed ? NO_ID : FIRST_FIXTURE + (Id)i;
    }
    return NO_ID;
}
