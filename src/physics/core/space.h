/* What every part of the engine works on: the bodies, the present time, and the tally of work. */
#ifndef PHYSICS_CORE_SPACE_H
#define PHYSICS_CORE_SPACE_H

#include "physics/core/body.h"

#include <carom/world.h>

#include <assert.h>

typedef struct {
    ARRAY(Body) bodies;
    ARRAY(Traits) traits;
    ARRAY(Fixture) fixtures;
    ARRAY(InitialGap) initial_gaps; /* in order of `ball` */
    Vec gravity;
    double restitution_threshold; /* slower approaches between resting balls do not rebound */

    /* The engine counts time from the start, so a late start costs no precision. */
    double now;            /* of the event in hand */
    double next_vanishing; /* of a fixture */
    uint64_t work;         /* done in this advance */
    bool out_of_memory;
} Space;

/* The engine does not unwind when memory runs out. It leaves out what it could not store, and the
 * advance then reports the world as lost. */
static inline bool space_check(Space *space, bool allocated)
{
    if (!allocated)
        space->out_of_memory = true;
    return allocated;
}

#define SPACE_PUSH(space, array, ...) space_check(space, ARRAY_PUSH(array, __VA_ARGS__))

/* Removes the fixtures that are gone by this time, and notes when the next will go. */
void space_remove_vanished(Space *space, double time);

static inline Body *body_of(const Space *space, Id ball)
{
    assert(ball < space->bodies.count);
    return &space->bodies.items[ball];
}

static inline Traits *traits_of(const Space *space, Id ball)
{
    assert(ball < space->traits.count);
    return &space->traits.items[ball];
}

static inline const Fixture *fixture_of(const Space *space, Id id)
{
    assert(is_fixture(id) && id - FIRST_FIXTURE < space->fixtures.count);
    return &space->fixtures.items[id - FIRST_FIXTURE];
}

static inline bool is_segment(const Space *space, Id id)
{
    return is_fixture(id) && fixture_of(space, id)->shape == SHAPE_SEGMENT;
}

static inline CaromKind kind_of(const Space *space, Id id)
{
    if (!is_fixture(id))
        return CAROM_BALL;
    return shape_kind(fixture_of(space, id)->shape);
}

/* The index by which the public functions know it. */
static inline size_t public_index(const Space *space, Id id)
{
    return is_fixture(id) ? fixture_of(space, id)->number : id;
}

static inline Motion motion_at(const Space *space, Id ball, double time)
{
    const Body *body = body_of(space, ball);
    const Vec acceleration = body->falling ? space->gravity : traits_of(space, ball)->acceleration;
    return motion_after((Motion){body->position, body->velocity, acceleration}, time - body->time);
}

static inline Motion motion_of(const Space *space, Id ball)
{
    return motion_at(space, ball, space->now);
}

#endif
