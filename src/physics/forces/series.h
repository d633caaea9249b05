/* Taylor series of a group's motion, worked out one term at a time.
 *
 * A force is an ordinary function that is called once for each term, and takes the same branches
 * each time. Every operation here takes the next slot of a scratch pad, in which it finds its own
 * earlier terms, and adds the present one. Newton's second law then gives the next terms of the
 * motion. */
#ifndef PHYSICS_FORCES_SERIES_H
#define PHYSICS_FORCES_SERIES_H

#include "physics/core/space.h"

typedef const double *Series;
typedef const Vec *VecSeries;

/* A body of the group. The first of them is the ground, and is all zero. */
typedef struct {
    Id body;
    double inverse_mass;
    Vec force;       /* the present term of the sum */
    double gross;    /* the sum of the sizes of those forces */
    double rounding; /* of that sum, beyond what `gross` accounts for */
    VecPolynomial position, velocity;
    Vec acceleration[ORDER];
} Particle;

/* The step ends when this falls below zero. */
typedef struct {
    Polynomial value;
    double noise;
} Switch;

typedef struct {
    Space *space;
    ARRAY(Particle) particles;
    ARRAY(Switch) switches;
    ARRAY(Polynomial) numbers; /* the scratch pad, which must not move during a step */
    ARRAY(VecPolynomial) vectors;
    size_t k;           /* the present term */
    double span;        /* the unit of time */
    double speed_noise; /* a speed below this counts as rest */
    Polynomial loss;    /* the power that is being lost */
} Expansion;

/* No force takes more slots than these, of either kind. */
enum { SLOTS_FOR_A_FORCE = 6 };

static inline Particle *particle_of(const Expansion *e, Id body)
{
    return &e->particles.items[body != NO_ID ? traits_of(e->space, body)->particle : 0];
}

static inline double *series_slot(Expansion *e)
{
    assert(e->numbers.count < e->numbers.capacity);
    return e->numbers.items[e->numbers.count++].term;
}

static inline Vec *series_vector_slot(Expansion *e)
{
    assert(e->vectors.count < e->vectors.capacity);
    return e->vectors.items[e->vectors.count++].term;
}

/* The present term of a constant. */
static inline double series_constant(const Expansion *e, double value)
{
    return e->k == 0 ? value : 0;
}

/* A series whose present term is this. */
static inline Series series_of(Expansion *e, double term)
{
    double *slot = series_slot(e);
    slot[e->k] = term;
    return slot;
}

/* a - b - offset. */
static inline VecSeries series_difference(Expansion *e, VecSeries a, VecSeries b, Vec offset)
{
    Vec *slot = series_vector_slot(e);
    slot[e->k] = carom_sub(carom_sub(a[e->k], b[e->k]), e->k == 0 ? offset : (Vec){0, 0});
    return slot;
}

/* These three give the present term of a product. */
static inline double series_times(const Expansion *e, Series a, Series b)
{
    return product_term(a, b, 0, e->k);
}

static inline double series_dot(const Expansion *e, VecSeries a, VecSeries b)
{
    return dot_term(a, b, 0, e->k);
}

static inline Vec series_scale(const Expansion *e, VecSeries a, Series b)
{
    return scaled_term(a, b, 0, e->k);
}

/* s to the power -3/2. */
Series series_inverse_cube_of_root(Expansion *e, Series s);

typedef struct {
    Series length;
    VecSeries direction;
} Polar;

/* The length and direction of a vector, and a switch for when it passes through zero. If it starts
 * within `noise` of zero, it is taken to set off along `heading` for as long as that is true. */
Polar series_polar(Expansion *e, VecSeries v, Vec heading, double noise);

static inline void particle_push(Particle *particle, Vec force)
{
    particle->force = carom_add(particle->force, force);
    particle->gross += rough_length(force);
}

/* Equal and opposite. */
static inline void particles_push(Particle *a, Particle *b, Vec force_on_a)
{
    particle_push(a, force_on_a);
    particle_push(b, carom_scale(force_on_a, -1));
}

/* Ends the step when sign * s reaches zero, as a speed does. If it lingers within `noise` of zero,
 * it does as the next function. */
void switch_at_zero(Expansion *e, Series s, double sign, double noise);
/* Ends the step when sign * s has passed zero by more than `noise`, so that the next step cannot
 * mistake which side it is on. */
void switch_past_zero(Expansion *e, Series s, double sign, double noise);

/* A force adds its switches along with the last term. */
static inline bool series_is_complete(const Expansion *e)
{
    return e->k == ORDER - 1;
}

#endif
