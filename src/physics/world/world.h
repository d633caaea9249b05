/* A world is the parts of the engine, joined up. Only the files of this folder see the whole: each
 * part in the folders below holds pointers to just the parts that it needs. */
#ifndef PHYSICS_WORLD_WORLD_H
#define PHYSICS_WORLD_WORLD_H

#include "physics/impacts/instant.h"
#include "physics/world/fill.h"

#include <carom/changes.h>

typedef enum { STAGE_BUILDING, STAGE_REFUSED, STAGE_RUNNING } Stage;

/* A body, and its energies before a change. */
typedef struct {
    Id body;
    double energy;
    double stored_in_pile; /* the part of that which is in its springs and the like */
} Touched;

/* A point particle that is to start on this side of a wall. */
typedef struct {
    Id ball;
    Vec side;
} PointSide;

typedef ARRAY(CaromProblem) ProblemArray;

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
    size_t heavy_rods;     /* that were added before the start, and will each need two movers */
    double largest_radius; /* that a ball has had */

    ARRAY(Fill) fills;
    IdList seated, sleepers; /* balls that are to start so */
    ARRAY(PointSide) points;
    ProblemArray problems;
    ARRAY(Touched) touched; /* by the change in hand */
    IdList nearby;          /* working space for that */
    double clock;           /* the time that readers see, on the user's clock */
    uint64_t frames;        /* taken by a stepped integrator */
};

/* Exchanges all that two worlds hold. */
void world_swap(CaromWorld *world, CaromWorld *other);

/* Gives every body its Forcing, if it has none yet. False when memory runs out. */
bool world_give_forcing(CaromWorld *world);

/* The body of the ball with this index, or NO_ID if there is none or it has been removed. */
static inline Id world_ball(const CaromWorld *world, size_t index)
{
    const Id id = ball_with_index(&world->space, index);
    return id != NO_ID && (world->stage != STAGE_RUNNING || is_ball(&world->space, id)) ? id
                                                                                        : NO_ID;
}

static inline bool is_exact(const CaromWorld *world)
{
    return world->def.integrator == CAROM_EXACT;
}

/* In time since the start. A stepped world stays as its last whole frame left it. */
static inline double reading_time(const CaromWorld *world)
{
    return is_exact(world) ? world->clock - world->def.time : world->space.now;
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

static inline bool is_non_negative(double value)
{
    return within(value, 0, CAROM_LARGEST);
}

#endif
