/* A ball and one other thing: how far apart they are, and what is happening between them.
 * Prediction and resolution both judge a pair here, so that they can never disagree. */
#ifndef PHYSICS_PAIR_H
#define PHYSICS_PAIR_H

#include "physics/world.h"

/* Things that are more than this times their reach apart do not touch, whatever the rounding. */
#define PAIR_NEAR 1.001
/* An acceleration below this share of a pair's pull is rounding. */
#define PAIR_LEAST_PRESS 1e-9

typedef struct {
    double restitution, friction;
} Surface;

typedef struct {
    Id ball, other;
    const Fixture *fixture; /* NULL when the other is a ball */
    Motion motion;          /* of the ball; relative to the other, if that is a ball */
    double reach;           /* the distance at which they touch */
    double size;            /* the smaller radius */
    double pull;            /* the scale of their accelerations */
    double tolerance;       /* gaps below this are rounding */
    double speed_noise;     /* and so are speeds below this */
    Surface surface;
    double gentle_speed; /* in a crowd, slower approaches are left to the ticks; elsewhere 0 */
    bool crowded;
    bool ignored; /* it started deeply overlapped, and has not parted yet */
} Pair;

typedef struct {
    Vec normal;          /* toward the ball */
    double width;        /* negative in an overlap */
    double speed;        /* along the normal, negative in an approach */
    double acceleration; /* along the normal */
    double swing;        /* v^2 / r: how passing a curved surface opens the gap */
    bool flat;           /* the ball is over a segment's face, and not leaving it by an end */
} Gap;

typedef enum {
    PAIR_APART,
    PAIR_STRIKING, /* touching and approaching: an impact */
    PAIR_PRESSED,  /* touching, and any rebound would end at once: a lasting contact */
    PAIR_TOUCHING, /* and neither of those */
} PairState;

static inline Id neighbour(const CaromWorld *world, Neighbours neighbours, size_t index)
{
    return world->scratch.neighbours.items[neighbours.first + index];
}

static inline Neighbours neighbours_find(CaromWorld *world, Id ball)
{
    IdList *list = &world->scratch.neighbours;
    const size_t first = list->count;
    grid_neighbours(world, ball, block_around(body_of(world, ball)->cell), list);
    return (Neighbours){(uint32_t)first, (uint32_t)(list->count - first)};
}

/* The same, in place of all that were found before. */
static inline Neighbours neighbours_find_afresh(CaromWorld *world, Id ball)
{
    world->scratch.neighbours.count = 0;
    return neighbours_find(world, ball);
}

/* A quick test for two balls `offset` apart: if it fails, they do not touch. */
static inline bool balls_are_near(Vec offset, double radii)
{
    return carom_dot(offset, offset) < square(PAIR_NEAR * radii);
}

static inline Surface pair_surface(const CaromWorld *world, Id ball, Id other)
{
    const Traits *own = traits_of(world, ball);
    if (!is_fixture(other))
        return (Surface){lesser(own->restitution, traits_of(world, other)->restitution),
                         lesser(own->friction, traits_of(world, other)->friction)};
    const Fixture *fixture = fixture_of(world, other);
    return (Surface){fixture->restitution == CAROM_FROM_BALL ? own->restitution
                                                             : fixture->restitution,
                     fixture->friction == CAROM_FROM_BALL ? own->friction : fixture->friction};
}

/* The pair at the present time. */
Pair pair_of(const CaromWorld *world, Id ball, Id other);
/* The same by its true radii, whatever allowance it has. */
Pair pair_as_drawn(const CaromWorld *world, Id ball, Id other);

Gap pair_gap(const Pair *pair);
PairState pair_state(const Pair *pair, const Gap *gap);

static inline bool pair_touches(const Pair *pair, const Gap *gap)
{
    return gap->width <= pair->tolerance && !pair->ignored;
}

/* Three decimals leave a starting velocity this far off the slope that it is meant to follow. */
double pair_typed_speed(const Pair *pair);

/* A rebound slower than this, against an acceleration of `press`, is as good as over. */
double pair_resting_speed(const Pair *pair, const Gap *gap, double press);

/* Whether another fixture, no wider apart than this, makes the same contact or covers it. That is
 * how the two segments of a joint act as one wall. */
bool pair_is_hidden(const CaromWorld *world, const Pair *pair, const Gap *gap,
                    Neighbours neighbours);

#endif
