/* What every part of the engine works on: the bodies, the present time, and the tally of work. */
#ifndef PHYSICS_CORE_SPACE_H
#define PHYSICS_CORE_SPACE_H

#include "base/random.h"
#include "physics/core/link.h"
#include "physics/core/path.h"

#include <carom/world.h>

#include <assert.h>

typedef struct {
    ARRAY(Body) bodies;
    ARRAY(Traits) traits;
    ARRAY(Fixture) fixtures;
    ARRAY(InitialGap) initial_gaps; /* in order of `ball` */
    Vec gravity;
    size_t ball_count;
    double restitution_threshold; /* slower approaches between resting balls do not rebound */

    ARRAY(Extras) extras; /* empty in a world of plain balls */
    ARRAY(Link) links;
    ARRAY(Mover) movers;
    IdList moving_fixtures;
    IdList enclosures; /* the walls that fills are inside */
    ARRAY(Attractor) attractors;
    IdList attracting; /* the balls that attract each other */
    double attraction;
    Random random; /* for hot walls */
    ARRAY(Path) paths;
    uint32_t spare_path; /* or NO_ID */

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

static inline bool is_moving_fixture(const Space *space, Id id)
{
    return is_fixture(id) && fixture_of(space, id)->moves;
}

/* A ball itself, or the body that carries a fixture; NO_ID for one that is fixed. */
static inline Id body_behind(const Space *space, Id id)
{
    if (!is_fixture(id))
        return id;
    return fixture_of(space, id)->moves ? fixture_of(space, id)->carrier : NO_ID;
}

/* Whether a body, or NO_ID, gives way to forces. */
static inline bool is_dynamic(const Space *space, Id body)
{
    return body != NO_ID && body_of(space, body)->mode != MODE_DRIVEN;
}

/* As body_behind, but NO_ID for a driven wall too. */
static inline Id dynamic_behind(const Space *space, Id id)
{
    const Id body = body_behind(space, id);
    return is_dynamic(space, body) ? body : NO_ID;
}

static inline bool is_carrier(const Space *space, Id body)
{
    return body >= space->ball_count;
}

static inline bool is_in_pile(const Space *space, Id body)
{
    return body_of(space, body)->mode == MODE_RESTING || body_of(space, body)->mode == MODE_ASLEEP;
}

static inline const Extras *extras_of(const Space *space, Id body)
{
    static const Extras NONE = {.first_link = NO_LINK};
    return space->extras.count > 0 ? &space->extras.items[body] : &NONE;
}

#define EACH_LINK(i, space, body)                                                                  \
    for (uint32_t i = extras_of(space, body)->first_link; (i) != NO_LINK;                          \
         (i) = link_next(&(space)->links.items[i], body))

/* Puts a link in the world, and in the lists of its ends. */
void space_add_link(Space *space, Link link);
/* The same for one that is in the world already. */
void space_connect_link(Space *space, uint32_t index);

static inline Path *path_of(const Space *space, Id body)
{
    assert(body_of(space, body)->mode == MODE_ON_PATH);
    return &space->paths.items[traits_of(space, body)->path];
}

/* How far a body's acceleration may stray from its present one. Accepts NO_ID. */
static inline double spread_of(const Space *space, Id body)
{
    return body != NO_ID && body_of(space, body)->curving ? path_of(space, body)->spread : 0;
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

static ALWAYS_INLINE Motion motion_at(const Space *space, Id ball, double time)
{
    const Body *body = body_of(space, ball);
    Vec acceleration = space->gravity;
    if (!body->falling) {
        if (body->curving)
            return path_motion(path_of(space, ball), body, time);
        acceleration = traits_of(space, ball)->acceleration;
    }
    return motion_after((Motion){body->position, body->velocity, acceleration}, time - body->time);
}

static inline Motion motion_of(const Space *space, Id ball)
{
    return motion_at(space, ball, space->now);
}

/* NO_ID is the ground, which stays at the origin. */
static inline Motion motion_or_ground(const Space *space, Id body, double time)
{
    return body != NO_ID ? motion_at(space, body, time) : (Motion){.position = {0, 0}};
}

/* By way of its pulleys, if it has any. */
double link_length(const Space *space, const Link *link, double time);

/* The span of a link, and how that is changing. */
static inline Motion link_span(const Space *space, const Link *link, double time)
{
    Motion span = motion_relative(motion_at(space, link->ends[0], time),
                                  motion_or_ground(space, link->ends[1], time));
    span.position = carom_sub(span.position, link->anchor);
    return span;
}

#endif
