/* Adding balls and walls to a world. */
#include "physics/world.h"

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

static CaromStatus add_balls(CaromWorld *world, const CaromBallDef *def, size_t count, Mode mode)
{
    if (world->stage != STAGE_BUILDING || !vec_is_valid(def->position) ||
        !vec_is_valid(def->velocity) || !vec_is_valid(def->acceleration) ||
        !size_is_valid(def->radius) || !size_is_valid(def->mass) ||
        !within(def->restitution, 0, 1) || !within(def->friction, 0, CAROM_LARGEST))
        return CAROM_INVALID;
    if (count > CAROM_MAX_BALLS - world->space.bodies.count)
        return CAROM_TOO_MANY;
    const size_t total = world->space.bodies.count + count;
    if (!ARRAY_RESERVE(world->space.bodies, total) || !ARRAY_RESERVE(world->space.traits, total))
        return CAROM_NO_MEMORY;

    const Vec free_acceleration = carom_add(world->space.gravity, def->acceleration);
    for (size_t i = world->space.bodies.count; i < total; i++) {
        world->space.bodies.items[i] = (Body){.position = def->position,
                                              .velocity = def->velocity,
                                              .radius = def->radius,
                                              .mode = (uint8_t)mode,
                                              .falling = vec_is_zero(def->acceleration),
                                              .ghost = def->ghost};
        world->space.traits.items[i] = (Traits){.partner = NO_ID,
                                                .first_load = NO_LOAD,

                                                .acceleration = free_acceleration,
                                                .free_acceleration = free_acceleration,
                                                .mass = def->mass,
                                                .restitution = def->restitution,
                                                .friction = def->friction};
    }
    world->space.bodies.count = world->space.traits.count = world->space.ball_count = total;
    return CAROM_OK;
}

CaromStatus carom_world_add_ball(CaromWorld *world, const CaromBallDef *def)
{
    return add_balls(world, def, 1, MODE_FLYING);
}

CaromStatus carom_world_add_fill(CaromWorld *world, const CaromFillDef *def)
{
    if (!vec_is_valid(def->corner) || !vec_is_valid(def->opposite) ||
        !within(def->speed, 0, CAROM_LARGEST) || !within(def->temperature, 0, CAROM_LARGEST) ||
        def->inside_count > CAROM_MAX_FIXTURES)
        return CAROM_INVALID;
    if (!ARRAY_RESERVE(world->fills, world->fills.count + 1) ||
        !ARRAY_RESERVE(world->space.enclosures, world->space.enclosures.count + def->inside_count))
        return CAROM_NO_MEMORY;
    for (size_t i = 0; i < def->inside_count; i++)
        if (world_fixture(world, CAROM_WALL, def->inside[i]) == NO_ID)
            return CAROM_INVALID;
    const Fill fill = {rect_between(def->corner, def->opposite),
                       def->speed,
                       def->temperature,
                       (Id)world->space.bodies.count,
                       (uint32_t)def->count,
                       (uint32_t)world->space.enclosures.count,
                       (uint32_t)def->inside_count};
    for (size_t i = 0; i < def->inside_count; i++)
        world->space.enclosures.items[world->space.enclosures.count++] =
            world_fixture(world, CAROM_WALL, def->inside[i]);
    CaromBallDef ball = def->ball;
    ball.position = rect_centre(fill.area);
    const CaromStatus status = add_balls(world, &ball, def->count, MODE_ABSENT);
    if (status == CAROM_OK && fill.count > 0)
        world->fills.items[world->fills.count++] = fill;
    return status;
}

static CaromStatus reserve_fixtures(CaromWorld *world, size_t count, const CaromWallDef *def)
{
    if (world->stage != STAGE_BUILDING || isnan(def->until) ||
        !(def->temperature <= CAROM_LARGEST) || def->mover > world->space.movers.count ||
        (def->static_friction != CAROM_FROM_BALL &&
         !within(def->static_friction, 0, CAROM_LARGEST)) ||
        (def->restitution != CAROM_FROM_BALL && !within(def->restitution, 0, 1)) ||
        (def->friction != CAROM_FROM_BALL && !within(def->friction, 0, CAROM_LARGEST)))
        return CAROM_INVALID;
    if (count > CAROM_MAX_FIXTURES - world->space.fixtures.count)
        return CAROM_TOO_MANY;
    return ARRAY_RESERVE(world->space.fixtures, world->space.fixtures.count + count)
               ? CAROM_OK
               : CAROM_NO_MEMORY;
}

static void add_fixture(CaromWorld *world, Shape shape, Vec start, Vec end, double radius,
                        const CaromWallDef *def)
{
    const Vec span = carom_sub(end, start);
    world->space.fixtures.items[world->space.fixtures.count++] = (Fixture){
        .start = start,
        .end = end,
        .direction = carom_normalise(span),
        .length = carom_length(span),
        .radius = radius,
        .restitution = def->restitution,
        .friction = def->friction,
        .until = def->until - world->def.time,
        .shape = shape,
        .static_friction = def->static_friction,
        .temperature = def->temperature,
        .sticky = def->sticky,
        .moves = def->mover != 0,
        .carrier = def->mover - 1, /* until the start, the mover's own index */
        .number = shape_kind(shape) == CAROM_PEG ? world->peg_count++ : world->segment_count++,
    };
}

static CaromStatus add_chain(CaromWorld *world, const Vec *points, size_t count, size_t segments,
                             const CaromWallDef *def)
{
    for (size_t i = 0; i < segments; i++) {
        const Vec end = points[(i + 1) % count];
        if (!vec_is_valid(points[i]) || !vec_is_valid(end) ||
            carom_length(carom_sub(end, points[i])) < CAROM_SMALLEST)
            return CAROM_INVALID;
    }
    const CaromStatus status = reserve_fixtures(world, segments, def);
    for (size_t i = 0; i < segments && status == CAROM_OK; i++)
        add_fixture(world, SHAPE_SEGMENT, points[i], points[(i + 1) % count], 0, def);
    return status;
}

CaromStatus carom_world_add_wall(CaromWorld *world, const CaromVec2 *points, size_t count,
                                 const CaromWallDef *def)
{
    return count >= 2 ? add_chain(world, points, count, count - 1, def) : CAROM_INVALID;
}

CaromStatus carom_world_add_polygon(CaromWorld *world, const CaromVec2 *points, size_t count,
                                    const CaromWallDef *def)
{
    return count >= 3 ? add_chain(world, points, count, count, def) : CAROM_INVALID;
}

CaromStatus carom_world_add_box(CaromWorld *world, CaromVec2 corner, CaromVec2 opposite,
                                const CaromWallDef *def)
{
    if (!vec_is_valid(corner) || !vec_is_valid(opposite))
        return CAROM_INVALID;
    const Rect box = rect_between(corner, opposite);
    const Vec points[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    return carom_world_add_polygon(world, points, COUNT_OF(points), def);
}

CaromStatus carom_world_add_peg(CaromWorld *world, CaromVec2 centre, double radius,
                                const CaromWallDef *def)
{
    if (!vec_is_valid(centre) || !size_is_valid(radius))
        return CAROM_INVALID;
    const CaromStatus status = reserve_fixtures(world, 1, def);
    if (status == CAROM_OK)
        add_fixture(world, SHAPE_DISC, centre, centre, radius, def);
    return status;
}

CaromStatus carom_world_add_arc(CaromWorld *world, CaromVec2 centre, double radius, CaromVec2 from,
                                CaromVec2 to, const CaromWallDef *def)
{
    if (!vec_is_valid(centre) || !size_is_valid(radius) || !size_is_valid(carom_length(from)) ||
        !size_is_valid(carom_length(to)))
        return CAROM_INVALID;
    const CaromStatus status = reserve_fixtures(world, 1, def);
    if (status != CAROM_OK)
        return status;
    add_fixture(world, SHAPE_ARC, centre, centre, radius, def);
    world->space.fixtures.items[world->space.fixtures.count - 1].sector =
        (Sector){carom_normalise(from), carom_normalise(to)};
    return CAROM_OK;
}

Id world_fixture(const CaromWorld *world, CaromKind kind, size_t index)
{
    for (size_t i = index; i < world->space.fixtures.count; i++) {
        const Fixture *fixture = &world->space.fixtures.items[i];
        if (shape_kind(fixture->shape) == kind && fixture->number == index)
            return FIRST_FIXTURE + (Id)i;
    }
    return NO_ID;
}
