/* A world is the parts of the engine, joined up. Only the files of this folder see the whole: each
 * part in the folders below holds pointers to just the parts that it needs. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "physics/events/instant.h"
#include "physics/fill.h"

typedef enum { STAGE_BUILDING, STAGE_REFUSED, STAGE_RUNNING } Stage;

struct CaromWorld {
    Space space;
    Ledger ledger;
    Grid grid;
    Solvers solvers;
    RestingSet resting;
    ContactStep step;
    Scheduler scheduler;
    Instant instant;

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

#endif
