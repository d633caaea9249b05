/* Making, copying and freeing a world, and adding things to it. */
#include "physics/world.h"

/* Each list names the arrays that a world owns, once, for copying, measuring and freeing. */
#define EACH_STATE_ARRAY(DO, world)                                                                \
    DO((world)->space.bodies);                                                                     \
    DO((world)->space.traits);                                                                     \
    DO((world)->space.fixtures);                                                                   \
    DO((world)->space.initial_gaps);                                                               \
    DO((world)->ledger.loads);                                                                     \
    DO((world)->ledger.impacts);                                                                   \
    for (size_t level = 0; level < GRID_LEVELS; level++) {                                         \
        DO((world)->grid.levels[level].buckets);                                                   \
        DO((world)->grid.levels[level].guests);                                                    \
    }                                                                                              \
    DO((world)->grid.tree.nodes);                                                                  \
    DO((world)->grid.proxies);                                                                     \
    DO((world)->grid.everywhere);                                                                  \
    DO((world)->resting.members);                                                                  \
    DO((world)->resting.contacts);                                                                 \
    DO((world)->scheduler.queue);                                                                  \
    DO((world)->fills);                                                                            \
    DO((world)->problems)

/* Working space holds nothing from one event to the next, so a copy needs none of it. */
#define EACH_WORKING_ARRAY(DO, world)                                                              \
    DO((world)->grid.neighbours);                                                                  \
    DO((world)->grid.residents);                                                                   \
    DO((world)->grid.tree.entries);                                                                \
    DO((world)->grid.footprint);                                                                   \
    DO((world)->solvers.iterative.bodies);                                                         \
    DO((world)->solvers.iterative.rows);                                                           \
    DO((world)->solvers.iterative.drifts);                                                         \
    DO((world)->solvers.iterative.row_pairs);                                                      \
    DO((world)->solvers.iterative.friction_pairs);                                                 \
    DO((world)->solvers.iterative.directions);                                                     \
    DO((world)->solvers.direct.matrix.neighbours);                                                 \
    DO((world)->solvers.direct.matrix.neighbours_end);                                             \
    DO((world)->solvers.direct.matrix.order);                                                      \
    DO((world)->solvers.direct.matrix.place);                                                      \
    DO((world)->solvers.direct.matrix.first_column);                                               \
    DO((world)->solvers.direct.matrix.diagonal);                                                   \
    DO((world)->solvers.direct.matrix.entries);                                                    \
    DO((world)->solvers.direct.matrix.unknowns);                                                   \
    DO((world)->solvers.direct.edges);                                                             \
    DO((world)->solvers.direct.free_velocities);                                                   \
    DO((world)->solvers.direct.velocities);                                                        \
    DO((world)->solvers.direct.steps);                                                             \
    DO((world)->step.nodes);                                                                       \
    DO((world)->step.old_contacts);                                                                \
    DO((world)->instant.participants);                                                             \
    DO((world)->instant.touches);                                                                  \
    DO((world)->instant.chosen)

/* Who uses whom. */
static void connect_parts(CaromWorld *world)
{
    world->ledger.space = world->grid.space = world->resting.space = &world->space;
    world->step.space = world->scheduler.space = world->instant.space = &world->space;
    world->resting.ledger = world->instant.ledger = &world->ledger;
    world->step.grid = world->scheduler.grid = &world->grid;
    world->step.solvers = world->instant.solvers = &world->solvers;
    world->solvers.space = &world->space;
    world->scheduler.resting = world->step.resting = world->instant.resting = &world->resting;
    world->instant.scheduler = &world->scheduler;
}

CaromWorldDef carom_world_def(void)
{
    return (CaromWorldDef){.dt = 1.0 / 60, .seed = 1, .integrator = CAROM_EXACT};
}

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
    return (CaromWallDef){
        .restitution = CAROM_FROM_BALL, .friction = CAROM_FROM_BALL, .until = INFINITY};
}

const char *carom_status_text(CaromStatus status)
{
    static const char *const TEXTS[] = {
        [CAROM_OK] = "done",
        [CAROM_PENDING] = "not there yet",
        [CAROM_IMPACT] = "stopped at an impact",
        [CAROM_INVALID] = "a value is out of range, or a call is out of order",
        [CAROM_TOO_MANY] = "past the limit on objects or on overlapping pairs",
        [CAROM_OVERLAP] = "objects overlap",
        [CAROM_NO_ROOM] = "a fill does not fit",
        [CAROM_NO_MEMORY] = "out of memory",
    };
    return (size_t)status < COUNT_OF(TEXTS) ? TEXTS[status] : "unknown status";
}

static bool within(double value, double least, double most)
{
    return value >= least && value <= most;
}

static bool vec_is_valid(Vec v)
{
    return fabs(v.x) <= CAROM_LARGEST && fabs(v.y) <= CAROM_LARGEST;
}

static bool size_is_valid(double size)
{
    return within(size, CAROM_SMALLEST, CAROM_LARGEST);
}

CaromStatus carom_world_create(const CaromWorldDef *def, CaromWorld **world)
{
    *world = NULL;
    if (!vec_is_valid(def->gravity) || !within(def->time, -CAROM_LARGEST, CAROM_LARGEST) ||
        !size_is_valid(def->dt) || (unsigned)def->integrator > CAROM_EULER)
        return CAROM_INVALID;
    *world = malloc(sizeof **world);
    if (!*world)
        return CAROM_NO_MEMORY;
    **world = (CaromWorld){.space.gravity = def->gravity,
                           .ledger = {.start_time = def->time, .spare_load = NO_LOAD},
                           .resting = resting_empty(),
                           .def = *def,
                           .clock = def->time};
    connect_parts(*world);
    return CAROM_OK;
}

CaromStatus carom_world_clone(const CaromWorld *world, CaromWorld **copy)
{
    CaromWorld *twin = malloc(sizeof *twin);
    *copy = NULL;
    if (!twin)
        return CAROM_NO_MEMORY;
    *twin = *world;
    connect_parts(twin);
    EACH_WORKING_ARRAY(ARRAY_DISOWN, twin);
#define UNSHARE(array) space_check(&twin->space, ARRAY_UNSHARE(array))
    EACH_STATE_ARRAY(UNSHARE, twin);
    if (twin->space.out_of_memory) {
        carom_world_destroy(twin);
        return CAROM_NO_MEMORY;
    }
    *copy = twin;
    return CAROM_OK;
}

size_t carom_world_bytes(const CaromWorld *world)
{
    size_t bytes = sizeof *world;
#define ADD_BYTES(array) bytes += ARRAY_BYTES(array)
    EACH_STATE_ARRAY(ADD_BYTES, world);
    return bytes;
}

void carom_world_destroy(CaromWorld *world)
{
    if (!world)
        return;
    EACH_STATE_ARRAY(ARRAY_FREE, world);
    EACH_WORKING_ARRAY(ARRAY_FREE, world);
    free(world);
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
                                                .last_fixture = NO_ID,
                                                .acceleration = free_acceleration,
                                                .free_acceleration = free_acceleration,
                                                .mass = def->mass,
                                                .restitution = def->restitution,
                                                .friction = def->friction};
    }
    world->space.bodies.count = world->space.traits.count = total;
    return CAROM_OK;
}

CaromStatus carom_world_add_ball(CaromWorld *world, const CaromBallDef *def)
{
    return add_balls(world, def, 1, MODE_FLYING);
}

CaromStatus carom_world_add_fill(CaromWorld *world, const CaromFillDef *def)
{
    if (!vec_is_valid(def->corner) || !vec_is_valid(def->opposite) ||
        !within(def->speed, 0, CAROM_LARGEST))
        return CAROM_INVALID;
    if (!ARRAY_RESERVE(world->fills, world->fills.count + 1))
        return CAROM_NO_MEMORY;
    const Fill fill = {rect_between(def->corner, def->opposite), def->speed,
                       (Id)world->space.bodies.count, (uint32_t)def->count};
    CaromBallDef ball = def->ball;
    ball.position = rect_centre(fill.area);
    const CaromStatus status = add_balls(world, &ball, def->count, MODE_UNPLACED);
    if (status == CAROM_OK && fill.count > 0)
        world->fills.items[world->fills.count++] = fill;
    return status;
}

static CaromStatus reserve_fixtures(CaromWorld *world, size_t count, const CaromWallDef *def)
{
    if (world->stage != STAGE_BUILDING || isnan(def->until) ||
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
