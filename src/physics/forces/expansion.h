/* Taylor series of an island's motion, worked out one term at a time.
 *
 * A force law is an ordinary function that is called once for each term, and takes the same
 * branches each time. Every operation here takes the next slot of a scratch pad, in which it finds
 * its own earlier terms, and adds the present one. Newton's second law then gives the next terms of
 * the motion.
 *
 * Term 0 of a series is its present value. So the same laws give the forces on one body at
 * one moment, which is called a probe. */
#ifndef PHYSICS_FORCES_EXPANSION_H
#define PHYSICS_FORCES_EXPANSION_H

#include "physics/core/space.h"

typedef const double *Series;
typedef const Vec *VecSeries;

/* Where a charge is among the fields. */
typedef struct {
    uint64_t sides[2]; /* a bit for each field on either side of its edge; equal if it is on none */
    Vec normal;        /* of that edge, toward the second side */
    double curvature;
    double share;   /* of the second side's force, at the start */
    bool is_caught; /* both sides push it back, so it stays on the edge */
} FieldPlace;

/* A body of the island. The first of them is the ground, and is all zero. */
typedef struct {
    Id body;
    double inverse_mass;
    double gross;   /* the sum of the sizes of the present terms of its forces */
    double surplus; /* of its potential, over what the work of that force accounts for */
    Vec force[ORDER], acceleration[ORDER];
    VecPolynomial position, velocity;
    FieldPlace place;
} Particle;

/* An event function, as solvers of differential equations call it: the step ends when it falls
 * below zero. */
typedef struct {
    Polynomial value;
    double noise;
    CaromFormula formula; /* that it is part of, or 0 */
    const double *tie;    /* the series of its comparison, if that starts as a tie */
} Switch;

/* A comparison whose sides are equal but for rounding is a tie, and takes the value of the side
 * that the motion is about to go to. These are the ones whose first value is therefore reversed. */
typedef struct {
    size_t places[32]; /* in the pad */
    size_t count;
    bool are_given_up;
} Ties;

/* A formula at work on one body, whose series are checked before a step is taken. */
typedef struct {
    CaromFormula formula;
    Id body;
    bool is_derived; /* it acts by its derivatives, as a potential does */
    double weight;   /* the acceleration that one unit of it gives */
    size_t first;    /* of its series, in the pad */
} FormulaUse;

/* What the laws say of one body at one moment. */
typedef struct {
    Vec force;
    double elastic, attraction, electric, formula; /* its shares of the potential energy */
    Vec applied;         /* the part of `force` whose effect is booked as work */
    Vec magnetic;        /* the part that only turns its velocity */
    double turn_rate;    /* at which that does so, clockwise */
    CaromFormula broken; /* that has no finite value */
    CaromFormula jumped; /* a potential that jumped in the last step, which was twice `ahead` */
    double loss;         /* its share of the power that is being lost */
    double drag;         /* `force` includes its velocity times minus this */
    double rate;         /* at which its springs and the like can change its motion, in 1/s */
    CaromForce *list;    /* gets the forces one by one, as far as there is room */
    size_t count, capacity;
} Probe;

static inline double probe_energy(const Probe *probe)
{
    return probe->elastic + probe->attraction + probe->electric + probe->formula;
}

typedef struct {
    const Space *space;
    ARRAY(Particle) particles;
    ARRAY(Switch) switches;
    ARRAY(FormulaUse) formulas;
    ARRAY(double) pad;     /* its count is how much of it the present term has used */
    size_t pad_overrun;    /* if that has been too little, by how much */
    size_t k;              /* the present term */
    double span;           /* the unit of time */
    double speed_noise;    /* a speed below this counts as rest */
    Polynomial loss, work; /* the powers that are being lost, and put in by applied forces */
    CaromFormula broken;   /* a formula with no finite value */
    bool is_timed;         /* a force may change although nothing moves */
    double rate;           /* at which the stiffest of the forces can change a motion, in 1/s */
    double decay_rate;     /* the same, for damping and drag alone */
    /* The most that rounded places and speeds put into the force on any one particle, and into any
     * acceleration. */
    double force_rounding, acceleration_rounding;
    unsigned laws;       /* a bit for each row of the table that acts */
    bool holds_formulas; /* at their present values */
    Ties ties;

    /* In a probe, the one particle has only its body and its mass. */
    Probe *probe;     /* otherwise NULL */
    double time;      /* of the probe */
    double ahead;     /* positions are extrapolated this far past it */
    Vec shift;        /* and moved by this */
    CaromForce entry; /* the kind and the link of the force in hand */
} Expansion;

/* Not the ground. */
#define EACH_PARTICLE(particle, e)                                                                 \
    for (Particle * (particle) = (e)->particles.count > 0 ? &(e)->particles.items[1]               \
                                                          : (e)->particles.items;                  \
         (particle) != ARRAY_END((e)->particles); (particle)++)

static inline Particle *particle_of(const Expansion *e, Id body)
{
    assert(body == NO_ID || e->particles.items[dynamics_of(e->space, body)->index].body == body);
    return &e->particles.items[body != NO_ID ? dynamics_of(e->space, body)->index : 0];
}

/* Rounded places keep even a damped spring ringing, by about so many times their rounding. */
#define RINGING 8

static inline void series_note_rounding(Expansion *e, const Particle *particle, double force)
{
    e->force_rounding = greater(e->force_rounding, force);
    e->acceleration_rounding = greater(e->acceleration_rounding, force * particle->inverse_mass);
}

/* The acceleration that a particle may get from rounding, since links pass it on. */
static inline double series_rounding(const Expansion *e, const Particle *particle)
{
    return lesser(e->force_rounding * particle->inverse_mass, e->acceleration_rounding);
}

/* Room for a series whose terms are so many doubles wide. A pad that is full is used again from its
 * start. A probe has done with that part by then, and a series is begun again on a larger pad. */
static inline double *series_room(Expansion *e, size_t width)
{
    const size_t size = width * (e->probe ? 2 : TERMS);
    if (e->pad.count + size > e->pad.capacity) {
        e->pad_overrun += e->pad.count + size;
        e->pad.count = 0;
    }
    e->pad.count += size;
    return &e->pad.items[e->pad.count - size];
}

static inline Vec *series_vector_room(Expansion *e)
{
    return (Vec *)series_room(e, 2);
}

/* The present term of a constant. */
static inline double series_constant(const Expansion *e, double value)
{
    return e->k == 0 ? value : 0;
}

/* A series whose present term is this. */
static inline Series series_of(Expansion *e, double term)
{
    double *series = series_room(e, 1);
    series[e->k] = term;
    return series;
}

static inline VecSeries series_of_vector(Expansion *e, Vec term)
{
    Vec *series = series_vector_room(e);
    series[e->k] = term;
    return series;
}

/* These two accept NO_ID, the ground. */
static inline VecSeries series_velocity(Expansion *e, Id body)
{
    return e->probe ? series_of_vector(e, motion_or_ground(e->space, body, e->time).velocity)
                    : particle_of(e, body)->velocity.term;
}

static inline VecSeries series_position(Expansion *e, Id body)
{
    if (!e->probe)
        return particle_of(e, body)->position.term;
    const Motion motion = motion_or_ground(e->space, body, e->time);
    return series_of_vector(
        e, carom_add_scaled(carom_add(motion.position, e->shift), motion.velocity, e->ahead));
}

/* a - b - offset. */
static inline VecSeries series_difference(Expansion *e, VecSeries a, VecSeries b, Vec offset)
{
    return series_of_vector(
        e, carom_sub(carom_sub(a[e->k], b[e->k]), e->k == 0 ? offset : (Vec){0, 0}));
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

typedef struct {
    Series length;
    VecSeries direction;
} Polar;

/* The length and direction of a vector, and a switch for when it passes through zero. If it starts
 * within `noise` of zero, it is taken to set off along `heading` for as long as that is true. */
Polar series_polar(Expansion *e, VecSeries v, Vec heading, double noise);

/* The same length for a velocity, which may start from rest. */
Series series_speed(Expansion *e, VecSeries v);

static inline void particle_push(Particle *particle, size_t k, Vec force)
{
    particle->force[k] = carom_add(particle->force[k], force);
    particle->gross += manhattan_length(force);
}

/* Adds the present term of a force on a body, or on the ground for NO_ID. */
void series_push(Expansion *e, Id body, Vec force);

/* The same for a force whose effect is booked as work. */
void series_apply(Expansion *e, Id body, Vec force);

/* Says how stiff a force on this particle is, in N/m and N s/m, which bounds the steps. */
void series_note_stiffness(Expansion *e, const Particle *particle, double stiffness,
                           double damping);

/* Ends the step when sign * s falls to a level. */
Switch *switch_at_level(Expansion *e, Series s, double sign, double level, double noise);
/* Ends the step when sign * s reaches zero, as a speed does. If it lingers within `noise` of zero,
 * it does as the next function. */
void switch_at_zero(Expansion *e, Series s, double sign, double noise);
/* Ends the step when sign * s has passed zero by more than `noise`, so that the next step cannot
 * mistake which side it is on. */
void switch_past_zero(Expansion *e, Series s, double sign, double noise);
/* Ends the step when s has left zero, either way. */
void switch_off_zero(Expansion *e, Series s, double noise);

/* A force adds its switches along with the last term. */
static inline bool series_is_complete(const Expansion *e)
{
    return e->k == ORDER - 1;
}

/* A probe works on the stack, since reading a world must not write to it. */
typedef struct {
    Expansion e;
    Particle particles[2];
    _Alignas(64) double pad[1024];
} ProbeSpace;

/* For term 0 of the forces on this body. */
Expansion *probe_begin(ProbeSpace *room, const Space *space, Id body, double time, Probe *probe);

/* The force laws. Each adds the present term of its forces on all the particles, and returns
 * whether it acts on any of them. laws.c lists them. */
typedef bool ForceLaw(Expansion *e);

ForceLaw law_of_attraction; /* inverse_square.c */
ForceLaw law_of_charges;
ForceLaw law_of_fields;   /* fields.c */
ForceLaw law_of_formulas; /* applied.c */
ForceLaw law_of_drag;     /* drag.c */
ForceLaw law_of_springs;  /* spring.c */

/* What a spring, a bumper or a cord does at one moment. */
typedef struct {
    double tension, energy;
} SpringState;

SpringState spring_state(const Space *space, const Link *spring, double time);

/* Sets the present term of each particle's force, and of the loss. */
void forces_expand(Expansion *e);

/* How to take a probe. */
typedef struct {
    double time;
    double ahead; /* positions are moved on at their velocities for so long */
    CaromForce *list;
    size_t capacity;
} ProbeRequest;

/* The forces on one body at one moment. It writes nothing to the world. */
Probe forces_probe(const Space *space, Id body, ProbeRequest request);

/* A body's share of the potential energy in those forces, at present. */
static inline double forces_stored_energy(const Space *space, Id body)
{
    const Probe probe = forces_probe(space, body, (ProbeRequest){.time = space->now});
    return probe_energy(&probe);
}

/* A ball's potential, if that has jumped in the move that has brought it here, or else 0. This is
 * for motion in steps, since a series sees a jump for itself. */
CaromFormula forces_jump_in_move(const Space *space, Id ball, Vec move);

/* Whether the forces on a body may change while everything near it is at rest. */
bool forces_are_timed(const Space *space, Id body);

#endif
