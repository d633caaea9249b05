/* The balls and the touching pairs that take part in one instant. */
#ifndef PHYSICS_EVENTS_INSTANT_H
#define PHYSICS_EVENTS_INSTANT_H

#include "physics/events/predict.h"

/* A ball that takes part. */
typedef struct {
    Id ball;
    Vec arrival; /* its velocity before this instant */
    Neighbours neighbours;
    uint32_t solver_index; /* 0 while it is not in the solver */
    bool struck;
    bool touches_segment;
} Participant;

/* Two things that touch. */
typedef struct {
    Id ball, other;
    Vec normal;         /* toward `ball` */
    double restitution; /* and friction, for the coming impact */
    double friction;
    uint32_t impacts; /* so far in this instant */
    bool striking;
    bool rigid; /* its impacts would never end, so it no longer rebounds */
} Touch;

typedef struct {
    Space *space;
    Ledger *ledger;
    Scheduler *scheduler;
    RestingSet *resting;
    Solver *solver;
    ARRAY(Participant) participants;
    ARRAY(Touch) touches;
    IdList chosen; /* the touches of this round */
} Instant;

#endif
