/* Making, copying and freeing a world. */
#include "physics/world.h"

/* Each list names the arrays that a world owns, once, for copying, measuring and freeing. */
#define EACH_STATE_ARRAY(DO, world)                                                                \
    DO((world)->space.bodies);                                                                     \
    DO((world)->space.traits);                                                                     \
    DO((world)->space.fixtures);                                                                   \
    DO((world)->space.initial_gaps);                                                               \
    DO((world)->space.extras);                                                                     \
    DO((world)->space.links);                                                                      \
    DO((world)->space.movers);                                                                     \
    DO((world)->space.moving_fixtures);                                                            \
    DO((world)->space.attractors);                                                                 \
    DO((world)->space.attracting);                                                                 \
    DO((world)->space.paths);                                                                      \
    DO((world)->ledger.reactions);                                                                 \
    DO((world)->space.enclosures);                                                                 \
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
    DO((world)->solvers.iterative.ties);                                                           \
    DO((world)->solvers.walls);                                                                    \
    DO((world)->solvers.pivoting.bodies);                                                          \
    DO((world)->solvers.pivoting.rows);                                                            \
    DO((world)->solvers.pivoting.velocities);                                                      \
    DO((world)->solvers.pivoting.first_rows);                                                      \
    DO((world)->solvers.pivoting.lower);                                                           \
    DO((world)->solvers.pivoting.upper);                                                           \
    DO((world)->solvers.pivoting.impulses);                                                        \
    DO((world)->group.series.particles);                                                           \
    DO((world)->group.series.switches);                                                            \
    DO((world)->group.series.numbers);                                                             \
    DO((world)->group.series.vectors);                                                             \
    DO((world)->group.actives);                                                                    \
    DO((world)->group.slack);                                                                      \
    DO((world)->group.nearby);                                                                     \
    DO((world)->instant.limits);                                                                   \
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
    world->instant.group = &world->group;
    world->group.space = world->group.series.space = &world->space;
    world->group.ledger = &world->ledger;
    world->group.grid = &world->grid;
    world->group.resting = &world->resting;
    world->group.system = &world->solvers.pivoting;
}

CaromWorldDef carom_world_def(void)
{
    return (CaromWorldDef){.dt = 1.0 / 60, .seed = 1, .integrator = CAROM_EXACT};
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
        [CAROM_TOO_SHORT] = "a string is too short",
        [CAROM_NO_ANSWER] = "links lie dead straight under a load",
    };
    return (size_t)status < COUNT_OF(TEXTS) ? TEXTS[status] : "unknown status";
}

CaromStatus carom_world_create(const CaromWorldDef *def, CaromWorld **world)
{
    *world = NULL;
    if (!vec_is_valid(def->gravity) || !within(def->time, -CAROM_LARGEST, CAROM_LARGEST) ||
        !size_is_valid(def->dt) || !within(def->attraction, 0, CAROM_LARGEST) ||
        (unsigned)def->integrator > CAROM_EULER)
        return CAROM_INVALID;
    *world = malloc(sizeof **world);
    if (!*world)
        return CAROM_NO_MEMORY;
    **world = (CaromWorld){
        .space = {.gravity = def->gravity, .attraction = def->attraction, .spare_path = NO_ID},
        .ledger = {.start_time = def->time, .spare_load = NO_LOAD, .spare_reaction = NO_LOAD},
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
