/* The narrow phase, for a ball and one other thing: how far apart they are, and what is happening
 * between them. Prediction and resolution both judge a pair here, so that they can never disagree.
 */
#ifndef PHYSICS_COLLISION_NARROWPHASE_H
#define PHYSICS_COLLISION_NARROWPHASE_H

#include "physics/core/constraint.h"

typedef struct {
    double restitution, friction;
} Surface;

typedef struct {
    Id ball, other;
    const Fixture *fixture;    /* NULL when the other is a ball */
    Motion motion;             /* of the ball; relative to the other, if that moves */
    double reach;              /* the distance at which they touch */
    double size;               /* the smaller radius */
    double acceleration_scale; /* the size of their free accelerations */
    double tolerance;          /* gaps below this are rounding */
    double speed_noise;        /* and so are speeds below this */
    Surface surface;
    const Pile *pile; /* if both are in the same one, or the other is a wall; otherwise NULL */
    bool on_path;     /* the ball is on one, or the other is more than a parabola */
    bool has_point;
    bool ignored; /* it started deeply overlapped, and has not parted yet */
} Pair;

typedef struct {
    Vec normal;          /* toward the ball */
    double width;        /* negative in an overlap */
    double speed;        /* along the normal, negative in an approach */
    double acceleration; /* along the normal */
    double centripetal;  /* v^2 / r: how passing a curved surface opens the gap */
    bool flat;           /* the ball is over a segment's face, and not leaving it by an end */
    bool at_end;         /* of a segment or an arc */
    double side;         /* unless it is flat: 1 outside a circle, and -1 inside an arc */
    Vec centre;          /* of that circle */
} Gap;

typedef enum {
    PAIR_APART,
    PAIR_STRIKING, /* touching and approaching: an impact */
    PAIR_PRESSED,  /* touching, and any rebound would end at once: a lasting contact */
    PAIR_TOUCHING, /* and neither of those */
} PairState;

/* A quick test for two balls `offset` apart: if it fails, they do not touch. */
static inline bool balls_are_near(Vec offset, double radii)
{
    return carom_dot(offset, offset) < square(PAIR_NEAR * radii);
}

static ALWAYS_INLINE Surface pair_surface(const Space *space, Id ball, Id other)
{
    const Dynamics *own = dynamics_of(space, ball);
    if (!is_fixture(other))
        return (Surface){lesser(own->restitution, dynamics_of(space, other)->restitution),
                         lesser(own->friction, dynamics_of(space, other)->friction)};
    const Fixture *fixture = fixture_of(space, other);
    return (Surface){fixture->restitution == CAROM_FROM_BALL ? own->restitution
                                                             : fixture->restitution,
                     fixture->friction == CAROM_FROM_BALL ? own->friction : fixture->friction};
}

/* No less than its kinetic friction. */
double pair_static_friction(const Space *space, Id ball, Id other);

/* The pair at the present time. */
Pair pair_of(const Space *space, Id ball, Id other);
/* The same by its true radii, whatever initial gap it has. */
Pair pair_as_drawn(const Space *space, Id ball, Id other);

Gap pair_gap(const Pair *pair);
PairState pair_state(const Pair *pair, const Gap *gap);

/* The length by which its speeds are judged. */
static inline double pair_scale(const Pair *pair)
{
    return pair->size * (pair->has_point ? POINT_SIZE : 1);
}

static inline bool pair_touches(const Pair *pair, const Gap *gap)
{
    return gap->width <= pair->tolerance && !pair->ignored;
}

/* For a pair that strikes: its restitution, or 0 if the rebound would be as good as over. */
double pair_restitution(const Pair *pair, const Gap *gap);

/* The constraint that keeps a touching pair as it is. */
Constraint pair_constraint(const Space *space, const Pair *pair, const Gap *gap);

/* Three decimals leave a starting velocity this far off the slope that it is meant to follow. */
double pair_typed_speed(const Pair *pair);

/* A rebound slower than this, against an acceleration of `press`, is as good as over. */
double pair_resting_speed(const Pair *pair, double press);

/* Whether another fixture, no wider apart than this, makes the same contact or covers it. That is
 * how the two segments of a joint act as one wall. */
bool pair_is_hidden(const Space *space, const Pair *pair, const Gap *gap, Neighbours neighbours);

/* Initial gaps. Pairs start a little apart or overlapping, because people type three decimals.
 * Moving them would change the user's numbers, so each measures its gap from where it started. */

/* The gap that a ball counts as touching the other: 0, GAP_IGNORED, or one that they began with. */
double initial_gap_of(const Space *space, Id ball, Id other);
/* Compares two entries, as qsort does. */
int initial_gap_order(const void *first, const void *second);

/* The gap that a pair which starts so is to count as touching, or GAP_IGNORED if it is too deep. */
double initial_gap_for(const Space *space, const Pair *pair, const Gap *gap, Neighbours neighbours,
                       bool allow_overlap);

/* For a pair that has just been put down in a running world. */
void initial_gap_seat(Space *space, Id ball, Id other, Neighbours neighbours);
/* Whether it has one that it rests at. */
bool initial_gap_seats(const Space *space, Id ball);

/* Ends those of the ball's initial gaps whose pairs have parted, or all of them. */
void initial_gap_review(Space *space, Id ball, bool ends_all);

/* When a pair will next need attention: time_of_impact.c. */

/* The wait until the pair strikes or comes to press, or INFINITY if that is past `horizon`. It may
 * fall short, but is never too long. */
double time_of_impact(Pair pair, Gap gap, double horizon);

/* A slow pair in a pile is the solver's business until it sinks to MAX_PENETRATION. Past that each
 * check allows a little more, so that time moves on even if the pair stays pressed. */
double time_to_sink(const Pair *pair, const Gap *gap);

/* As time_of_impact, where a parabola and a convex shape no longer suffice: for a ball on a path,
 * and for any ball and an arc. The gap is written as a polynomial in time, and its first root
 * found. A pair that touches already is next due when it has sunk by rounding; if it is hidden,
 * when the ball comes over another part of the wall. */
double curved_time_of_impact(const Space *space, const Pair *pair, const Gap *gap, bool is_hidden,
                             double horizon);

/* Writes polynomials that are positive while the same part of a wall stays the nearest: its face,
 * or one end. `ahead` is the ball's position as seen from the wall. Returns how many. */
size_t curved_region_edges(const Fixture *wall, const Gap *gap, const VecPolynomial *ahead,
                           double tolerance, Polynomial edges[2]);

#endif
