/* A constraint: a gap between two bodies that must stay at zero, or at least at zero. Contacts,
 * rods, strings, joins and pistons all come down to three shapes of it. */
#ifndef PHYSICS_CORE_CONSTRAINT_H
#define PHYSICS_CORE_CONSTRAINT_H

#include "physics/core/space.h"

/* With d for the position of `a`, less that of `b`, less the first anchor, the gap is: */
typedef enum {
    CONSTRAINT_LINE,   /* on_a . d - length */
    CONSTRAINT_CIRCLE, /* side * (|d| - length) */
    CONSTRAINT_PULLEY, /* length, less the distance of each body from its own anchor */
} ConstraintShape;

typedef struct {
    ConstraintShape shape;
    Id a, b;       /* bodies; `b` may be NO_ID, the ground */
    Id other;      /* what `a` touches or is joined to, or NO_ID */
    uint32_t link; /* that it comes from, or NO_LINK */
    uint32_t part; /* which of that link's constraints it is */
    bool is_two_sided;
    Vec anchors[2];
    double length, side;
    double restitution;

    /* As last measured. The forces on the two bodies are along the gradients. */
    Vec on_a, on_b;
    double gap, speed;
} Constraint;

void constraint_measure(const Space *space, Constraint *constraint, double time);

/* The smaller radius; and the gap and the speed that are no more than rounding. */
double constraint_size(const Space *space, const Constraint *constraint);
double constraint_tolerance(const Space *space, const Constraint *constraint);
double constraint_speed_noise(const Space *space, const Constraint *constraint);

/* The size of the accelerations that a body has, or has just had. Accepts NO_ID. */
double acceleration_scale_of(const Space *space, Id body);

/* A rebound below this share of sqrt(acceleration * size) is as good as over. */
double constraint_resting_speed(const Space *space, const Constraint *constraint, double share);

/* Writes a link's constraints, measured at that time, and returns how many it has. */
size_t constraints_of_link(const Space *space, uint32_t index, double time,
                           Constraint constraints[MOST_LINK_CONSTRAINTS]);

#endif
