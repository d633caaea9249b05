/* A world is the parts of the engine, joined up. Only the files of this folder see the whole: each
 * part in the folders below holds pointers to just the parts that it needs. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "physics/fill.h"
#include "physics/impacts/instant.h"

typedef enum { STAGE_BUILDING, STAGE_REFUSED, STAGE_RUNNING } Stage;

struct CaromWorld {
    Space space;
    Ledger ledger;
    Grid grid;
    Solver solver;
    PileStep step;
    Scheduler scheduler;
    Instant instant;
    Island island;

    CaromWorldDef def;
    Stage stage;
    bool starts_with_impact; /* so it is no saved state, whatever its clock says */
    bool skips_fast_path;    /* for the test that compares it with the general one */
    uint32_t segment_count, peg_count;

    ARRAY(Fill) fills;
    ARRAY(CaromProblem) problems;
    double clock;    /* the time that readers see, on the user's clock */
    uint64_t frames; /* taken by a stepped integrator */
};

/* The fixture that the public functions know by this index, or NO_ID. */
Id world_fixture(const CaromWorld *world, CaromKind kind, size_t index);

/* Gives every body its Extras, if it has none yet. False when memory runs out. */
bool world_add_extras(CaromWorld *world);

/* In time since the start. A stepped world stays as its last whole frame left it. */
static inline double reading_time(const CaromWorld *world)
{
    return world->def.integrator == CAROM_EXACT ? world->clock - world->def.time : world->space.now;
}

static inline bool within(double value, double least, double most)
{
    return value >= least && value <= most;
}

static inline bool vec_is_valid(Vec v)
{
    return fabs(v.x) <= CAROM_LARGEST && fabs(v.y) <= CAROM_LARGEST;
}

static inline bool size_is_valid(double size)
{
    return within(size, CAROM_SMALLEST, CAROM_LARGEST);
}

#endif
