/* Solves a large system by factoring a matrix, so that neither the depth of a pile nor its ratio of
 * masses slows the answer down. It is a primal-dual interior point method, with Mehrotra's
 * predictor and corrector. It keeps every impulse and every surplus of speed above zero, and drives
 * their products down together, so it never has to guess which contacts bear a load. From a warm
 * start that takes five to twenty Newton steps. */
#ifndef PHYSICS_SOLVER_INTERIOR_POINT_H
#define PHYSICS_SOLVER_INTERIOR_POINT_H

#include "physics/solver/skyline.h"

/* A smooth contact, or one side of a rough contact's friction cone. A rod is two of them. */
typedef struct {
    uint32_t a, b; /* a driven wall counts as the ground, and shifts the target */
    Vec direction;
    double target;
    double excess; /* of the speed over the target, as the bodies now move */
    double mass;
    double impulse, surplus; /* which tends to the excess; one of the two must come to zero */
    double impulse_step, surplus_step;
    double weight;
} Edge;

typedef struct {
    System *system;
    Skyline matrix;
    ARRAY(Edge) edges;
    ARRAY(Vec) free_velocities, velocities, steps; /* one for each body */
    bool allows_for_slip;
    double most_weight;
} InteriorPoint;

/* Leaves the answer in the system. False, with the system as it was, if it finds none, or would
 * cost more than so many sweeps, or if a row has several terms or finite bounds. */
bool interior_point_solve(InteriorPoint *method, double tolerance, double most_sweeps);

#endif
