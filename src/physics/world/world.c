/* Making, copying and freeing a world. */
#include "physics/world/world.h"

typedef struct {
    AnyArray *array;
    size_t item_size;
    bool is_working_space;
} Owned;

/* A world owns the arrays that its storage lists, and after them three for each pile. */
static size_t owned_count(const CaromWorld *world)
{
    return world->storage.count + 3 * world->space.piles.count;
}

static Owned owned_by(const CaromWorld *world, size_t index)
{
    const Storage *storage = &world->storage;
    if (index < storage->count)
        return (Owned){(AnyArray *)((char *)world + storage->arrays[index].offset),
                       storage->arrays[index].item_size,
                       storage->arrays[index].offset >= offsetof(CaromWorld, grid.neighbours)};
    Pile *pile = &world->space.piles.items[(index - storage->count) / 3];
    const Owned own[] = {{(AnyArray *)&pile->members, sizeof(Member), false},
                         {(AnyArray *)&pile->contacts, sizeof(Contact), false},
                         {(AnyArray *)&pile->old_contacts, sizeof(Contact), true}};
    return own[(index - storage->count) % 3];
}

/* Points each part at those that it uses. */
static void connect_parts(CaromWorld *world)
{
    Space *space = &world->space;
    Solver *solver = &world->solver;
    space->storage = &world->storage;
    world->ledger.space = world->grid.space = solver->system.space = space;
    world->step.space = world->scheduler.space = world->instant.space = space;
    world->island.series.space = world->island.space = space;
    world->scheduler.ledger = world->step.ledger = &world->ledger;
    world->instant.ledger = world->island.ledger = &world->ledger;
    world->step.grid = world->scheduler.grid = world->island.grid = &world->grid;
    world->step.solver = world->instant.solver = solver;
    solver->pivoting.system = solver->sweeps.system = &solver->system;
    solver->interior_point.system = world->island.system = &solver->system;
    world->island.pivoting = &solver->pivoting;
    world->instant.scheduler = &world->scheduler;
    world->instant.island = &world->island;
}

void world_restore(CaromWorld *world)
{
    CaromWorld *backup = world->backup;
    const CaromWorld saved = *backup;
    *backup = *world;
    *world = saved;
    world->storage = backup->storage;
    world->storage.has_run_out = false;
    world->space.refusal = backup->space.refusal;
    world->problems = backup->problems;
    backup->problems = saved.problems;
    /* The caller may still be reading the impacts, so they stay where they are. */
    world->ledger.impacts = backup->ledger.impacts;
    backup->ledger.impacts = saved.ledger.impacts;
    connect_parts(world);
}

void world_refresh_body(CaromWorld *world, Id body)
{
    space_refresh_body(&world->space, body);
    if (!is_in_pile(&world->space, body))
        ledger_set_acceleration(&world->ledger, body,
                                dynamics_of(&world->space, body)->free_acceleration);
}

Id world_fixture(const CaromWorld *world, CaromKind kind, size_t index)
{
    for (size_t i = index; i < world->space.fixtures.count; i++) {
        const Fixture *fixture = &world->space.fixtures.items[i];
        if (shape_kind(fixture->shape) == kind && fixture->number == index)
            return fixture->is_removed ? NO_ID : FIRST_FIXTURE + (Id)i;
    }
    return NO_ID;
}

CaromStatus world_refuse(CaromWorld *world, CaromProblem problem)
{
    world->problems.count = 0;
    SPACE_PUSH(&world->space, world->problems, problem);
    return problem.status;
}

CaromStatus world_refuse_for(CaromWorld *world, CaromReason reason, CaromKind kind, size_t index)
{
    world->space.refusal = (CaromRefusal){reason, kind, index, .link = SIZE_MAX};
    return reason >= CAROM_STEPPED_MOVER ? CAROM_INVALID : CAROM_TOO_MANY;
}

CaromWorldDef carom_world_def(void)
{
    return (CaromWorldDef){
        .dt = 1.0 / 60, .seed = 1, .integrator = CAROM_EXACT, .coulomb = 8.9875517862e9};
}

const char *carom_reason_text(CaromReason reason)
{
    static const char *const TEXTS[] = {
        [CAROM_NO_REASON] = "a number is out of range, or past the limit of 1e40",
        [CAROM_MANY_BALLS] = "this passes the limit of 1000000 balls",
        [CAROM_MANY_FIXTURES] = "this passes the limit of 100000 segments and pegs",
        [CAROM_MANY_MOVING] = "this passes the limit of 1000 segments that move",
        [CAROM_MANY_LINKS] = "this passes the limit of 100000 links",
        [CAROM_MANY_LINKED] = "this is in a group that passes the limit of 128 connected links",
        [CAROM_MANY_LEGS] = "this passes the limit of 16 stretches that have a moving end",
        [CAROM_MANY_NAMED] = "this passes the limit of 128 balls whose forces name each other",
        [CAROM_MANY_MASSES] = "this passes the limit of 64 balls that attract each other, or of 64 "
                              "pegs that attract; any number of ghosts can feel the pegs alone",
        [CAROM_MANY_CHARGES] =
            "this passes the limit of 64 charges that feel each other, or of 64 charged pegs; any "
            "number of ghosts can feel the fields and the pegs alone",
        [CAROM_MANY_OVERLAPS] =
            "too many balls overlap: the limit is 1000 on one ball and 4 million pairs",
        [CAROM_MANY_FORMULAS] = "this passes the limit of 20000 formulas",
        [CAROM_MANY_FIELDS] = "this passes the limit of 64 fields",
        [CAROM_STEPPED_MOVER] = "a stepped integrator cannot step a moving wall, a cart, a piston "
                                "or a point that moves; only the exact one can",
        [CAROM_STEPPED_LINK] =
            "a stepped integrator cannot step a rod, a string or a join; only the exact one can",
        [CAROM_STEPPED_WALL] = "a stepped integrator cannot step an arc, a round corner, or a wall "
                               "that is hot, sticky or has static friction; only the exact one can",
        [CAROM_STEPPED_BALL] =
            "a stepped integrator cannot step a resistance, static friction, a sticky ball, or a "
            "ball with no radius or no mass; only the exact one can"};
    return (size_t)reason < COUNT_OF(TEXTS) ? TEXTS[reason] : "unknown reason";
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
        [CAROM_NOT_FINITE] = "a formula has no finite value",
        [CAROM_TOO_STIFF] = "a formula changes too fast to be followed",
        [CAROM_JUMP] = "a formula that must be continuous has jumped",
        [CAROM_NO_MASS] = "a ball with no mass is linked to nothing that has one",
        [CAROM_NOT_IN_LINE] = "the anchors of a lever are not in line",
        [CAROM_UNBALANCED] =
            "the forces on a ball with no mass cannot balance, so it needs a small mass",
        [CAROM_MASS_RATIO] = "linked masses differ by a factor of more than 1e11",
        [CAROM_POINT_IN_PILE] = "a ball with no radius is caught in a pile or a jam",
    };
    return (size_t)status < COUNT_OF(TEXTS) ? TEXTS[status] : "unknown status";
}

const char *carom_approximation_text(CaromApproximationCause cause)
{
    static const char *const TEXTS[] = {
        [CAROM_NOT_APPROXIMATE] = "the motion is exact",
        [CAROM_FRICTION_PARADOX] = "the law of friction leaves the forces no answer",
        [CAROM_ENDLESS_EVENTS] = "events follow each other without end",
        [CAROM_SQUEEZED] = "a ball is squeezed between things over 1e8 times as heavy",
        [CAROM_FLAT_LINKAGE] = "links or contacts are loaded while they lie exactly in line",
    };
    return (size_t)cause < COUNT_OF(TEXTS) ? TEXTS[cause] : "unknown cause";
}

CaromStatus carom_world_create(const CaromWorldDef *def, CaromWorld **world)
{
    *world = NULL;
    if (!vec_is_valid(def->gravity) || !within(def->time, -CAROM_LARGEST, CAROM_LARGEST) ||
        !size_is_valid(def->dt) || !is_non_negative(def->attraction) ||
        !is_non_negative(def->coulomb) || (unsigned)def->integrator > CAROM_EULER)
        return CAROM_INVALID;
    *world = malloc(sizeof **world);
    if (!*world)
        return CAROM_NO_MEMORY;
    **world = (CaromWorld){.storage.world_size = sizeof **world,
                           .space = {.gravity = def->gravity,
                                     .first_mover = NO_ID,
                                     .seed = def->seed,
                                     .masses.constant = def->attraction,
                                     .charges = {.constant = -def->coulomb, .is_electric = true},
                                     .start_time = def->time,
                                     .next_drive = INFINITY,
                                     .spare_path = NO_ID,
                                     .spare_pile = NO_PILE},
                           .ledger = {.spare_load = NO_LOAD, .spare_reaction = NO_LOAD},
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
    bool is_whole = !is_running(world) || !world->storage.has_run_out;
    for (size_t i = 0; i < owned_count(twin); i++) {
        const Owned own = owned_by(twin, i);
        const size_t count = own.is_working_space ? 0 : own.array->count;
        own.array->items = array_duplicate(own.array->items, count * own.item_size);
        own.array->count = own.array->capacity = own.array->items ? count : 0;
        is_whole &= own.array->count == count;
    }
    if (!is_whole) {
        carom_world_destroy(twin);
        return CAROM_NO_MEMORY;
    }
    *copy = twin;
    return CAROM_OK;
}

size_t carom_world_bytes(const CaromWorld *world)
{
    size_t bytes = sizeof *world;
    for (size_t i = 0; i < owned_count(world); i++) {
        const Owned own = owned_by(world, i);
        bytes += own.is_working_space ? 0 : own.array->count * own.item_size;
    }
    return bytes;
}

void carom_world_destroy(CaromWorld *world)
{
    if (!world)
        return;
    for (size_t i = owned_count(world); i-- > 0;)
        free(owned_by(world, i).array->items);
    free(world);
}
