/* A world is the parts of the engine, joined up. Each part holds pointers to just the parts that it
 * needs. */
#ifndef PHYSICS_WORLD_WORLD_H
#define PHYSICS_WORLD_WORLD_H

#include "base/random.h"
#include "physics/broadphase/neighbours.h"
#include "physics/impacts/instant.h"

#include <carom/changes.h>

/* A world that has failed to start stays at the second. */
typedef enum { STAGE_BUILDING, STAGE_STARTING, STAGE_RUNNING } Stage;

enum { MOST_PROBLEMS = 21 }; /* that a start lists */

/* A body, and its energies before a change. */
typedef struct {
    Id body;
    double energy;
    double stored_in_pile; /* the part of that which is in its springs and the like */
} Touched;

/* A ball that has been added or moved, with the parts of its definition that say how it lands. */
typedef struct {
    Vec side;
    Id ball;
    bool is_seated, is_asleep;
} NewBall;

/* A fill whose balls have their indices, and are waiting for their places. */
typedef struct {
    Rect area;
    double speed, temperature;
    Id first;
    uint32_t count;
    uint32_t first_wall, wall_count; /* in the waiting `enclosures` */
} Fill;

/* What a change has recorded, and has yet to put in place: see changes/change.h. */
typedef struct {
    ARRAY(NewBall) balls;
    ARRAY(Fill) fills;
    IdList enclosures; /* the walls that those fills are inside */
    IdList links;
    IdList moved_fixtures;
    bool has_changed_walls;
} Waiting;

struct CaromWorld {
    Storage storage;
    Space space;
    Ledger ledger;

    CaromWorldDef def;
    Stage stage;
    bool starts_with_impact;    /* so it is no saved state, whatever its clock says */
    bool skips_fast_path;       /* for the test that compares it with the general one */
    uint32_t fixture_counts[3]; /* for each CaromKind */
    double largest_radius;      /* that a ball has had */
    double clock;               /* the time that readers see, on the user's clock */
    uint64_t frames;            /* taken by a stepped integrator */
    Waiting waiting;
    ARRAY(CaromProblem) problems;
    CaromWorld *backup; /* from before the change in hand, if that may be refused; or NULL */

    /* From the grid's `neighbours` on, the arrays hold nothing from one event to the next, so a
     * copy has none of them. */
    Grid grid;
    Solver solver;
    PileStep step;
    Scheduler scheduler;
    Instant instant;
    Island island;
    ARRAY(Touched) touched; /* by the change in hand */
    IdList nearby, named;   /* working space for that */
};

/* Takes the world back to its backup, but for the problems and the refusal that have been noted. */
void world_restore(CaromWorld *world);

/* After a change in what acts on a body, which is up to date. */
void world_refresh_body(CaromWorld *world, Id body);

/* The first fixture that the public functions know by this index, or NO_ID. */
Id world_fixture(const CaromWorld *world, CaromKind kind, size_t index);

/* Makes this the world's only problem, and returns its status. */
CaromStatus world_refuse(CaromWorld *world, CaromProblem problem);
/* Notes why a call is refused, and returns its status. The index is SIZE_MAX if no one object is at
 * fault. */
CaromStatus world_refuse_for(CaromWorld *world, CaromReason reason, CaromKind kind, size_t index);

static inline bool is_running(const CaromWorld *world)
{
    return world->stage == STAGE_RUNNING;
}

/* The body of the ball with this index, or NO_ID if there is none or it has been removed. */
static inline Id world_ball(const CaromWorld *world, size_t index)
{
    const Id id = ball_with_index(&world->space, index);
    return id != NO_ID && (!is_running(world) || is_ball(&world->space, id)) ? id : NO_ID;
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

/* In time since the start; INFINITY when nothing will ever happen again. */
static inline double next_event_time(const CaromWorld *world)
{
    return lesser(lesser(world->space.next_vanishing, world->space.next_drive),
                  queue_first(&world->space.queue).time);
}

/* event_loop.c is the exact engine. */
void event_loop_start(CaromWorld *world);
/* Takes the event that is due now: that of a driven mover's path, or the first in the queue. */
void event_loop_take(CaromWorld *world);
/* Has a body's island choose its motion afresh, before the clock moves on. */
void event_loop_disturb(CaromWorld *world, Id body);

/* stepped.c has the two stepped integrators. */

/* Times this share of a frame apart are the same time: 3 * 0.3 falls short of 0.9. */
#define STEPPED_SLACK 1e-9
/* Sets each ball's acceleration for the coming frame. */
void stepped_find_forces(CaromWorld *world);
/* Moves the world on by one frame of dt. */
void stepped_take_frame(CaromWorld *world);

/* In fill.c. Places the balls of a fill, or none of them if they do not fit. */
bool fill_place(CaromWorld *world, const Fill *fill, Random *random);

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
