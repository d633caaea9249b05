/* The inside of a world, shared by the files of the engine. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "physics/allowance.h"
#include "physics/crowd.h"
#include "physics/grid.h"
#include "physics/instant.h"
#include "physics/queue.h"
#include "physics/solver.h"
#include "physics/tick.h"

#include <carom/world.h>

typedef enum { STAGE_BUILDING, STAGE_REFUSED, STAGE_RUNNING } Stage;

/* A fill whose balls have their indices, and will get their places at the start. */
typedef struct {
    Rect area;
    double speed;
    Id first;
    uint32_t count;
} Fill;

/* Working space that holds nothing from one event to the next. */
typedef struct {
    IdList neighbours;
    IdList residents;
    CellList cover;
    Solver solver;
    Instant instant;
    Tick tick;
} Scratch;

struct CaromWorld {
    CaromWorldDef def;
    Stage stage;
    bool out_of_memory;
    bool starts_with_impact; /* so it is no saved state, whatever its clock says */

    ARRAY(Body) bodies;
    ARRAY(Traits) traits;
    ARRAY(Fixture) fixtures;
    uint32_t segment_count, peg_count;
    ARRAY(Fill) fills;
    ARRAY(CaromProblem) problems;
    ARRAY(Allowance) allowances;

    /* The engine counts time from the start, so a late start costs no precision. */
    double now;            /* of the event in hand */
    double clock;          /* the time that readers see, on the user's clock */
    double next_vanishing; /* of a fixture */
    uint64_t frames;       /* taken by a stepped integrator */
    uint64_t work;         /* done in this advance */

    Grid grid;
    Queue queue;
    Crowd crowd;

    /* The books, without what each ball has run up since its motion last changed. */
    double lost, wall_impulse;
    uint64_t impact_count;
    bool recording;
    ARRAY(CaromImpact) impacts;

    Scratch scratch;
};

/* The engine does not unwind when memory runs out. It leaves out what it could not store, and the
 * advance then reports the world as lost. */
static inline bool world_check(CaromWorld *world, bool allocated)
{
    if (!allocated)
        world->out_of_memory = true;
    return allocated;
}

#define WORLD_PUSH(world, array, ...) world_check(world, ARRAY_PUSH(array, __VA_ARGS__))

/* Removes the fixtures that are gone by this time, and notes when the next will go. */
void world_remove_vanished(CaromWorld *world, double time);

static inline Body *body_of(const CaromWorld *world, Id ball)
{
    return &world->bodies.items[ball];
}

static inline Traits *traits_of(const CaromWorld *world, Id ball)
{
    return &world->traits.items[ball];
}

static inline const Fixture *fixture_of(const CaromWorld *world, Id id)
{
    return &world->fixtures.items[id - FIRST_FIXTURE];
}

static inline bool is_segment(const CaromWorld *world, Id id)
{
    return is_fixture(id) && !is_peg(fixture_of(world, id));
}

static inline CaromKind kind_of(const CaromWorld *world, Id id)
{
    if (!is_fixture(id))
        return CAROM_BALL;
    return is_segment(world, id) ? CAROM_WALL : CAROM_PEG;
}

/* The index by which the public functions know it. */
static inline size_t public_index(const CaromWorld *world, Id id)
{
    return is_fixture(id) ? fixture_of(world, id)->number : id;
}

static inline Motion motion_at(const CaromWorld *world, Id ball, double time)
{
    const Body *body = body_of(world, ball);
    const Vec acceleration =
        body->falling ? world->def.gravity : traits_of(world, ball)->acceleration;
    return motion_after((Motion){body->position, body->velocity, acceleration}, time - body->time);
}

static inline Motion motion_of(const CaromWorld *world, Id ball)
{
    return motion_at(world, ball, world->now);
}

#endif
