/* The balls and the touching pairs that take part in one instant. */
#ifndef PHYSICS_EVENTS_INSTANT_H
#define PHYSICS_EVENTS_INSTANT_H

#include "physics/events/predict.h"

/* A ball that takes part. */
typedef struct {
    Id ball;
    Neighbours neighbours;
    size_t struck_in;      /* the last round in which it was, or 0 */
    uint32_t solver_index; /* 0 while it is not in the solver */
    bool collapsed;        /* one of its touches is rigid */
    bool touches_segment;
} Participant;

/* Two things that touch. */
typedef struct {
    Id ball, other;
    Vec normal;         /* toward `ball` */
    double restitution; /* for the coming impact */
    double friction;
    uint32_t impacts; /* so far in this instant */
    bool is_plastic;  /* its surfaces have no restitution */
    bool striking;
    bool rigid; /* its impacts would never end, so it no longer rebounds */
} Touch;

typedef struct {
    Space *space;
    Ledger *ledger;
    Scheduler *scheduler;
    RestingSet *resting;
    Solvers *solvers;
    ARRAY(Participant) participants;
    ARRAY(Touch) touches;
    double least_mass; /* that a ball counts as having in this round */
    size_t round;      /* from 1 */
    size_t stops;      /* the rounds so far that stopped rigid touches */
    bool is_jammed;    /* see stop_jam */
    IdList chosen;     /* the touches of this round */
} Instant;

/* NULL for a fixture, or a ball that takes no part. */
static inline Participant *instant_participant(const Instant *instant, Id id)
{
    if (is_fixture(id) || traits_of(instant->space, id)->participant == 0)
        return NULL;
    return &instant->participants.items[traits_of(instant->space, id)->participant - 1];
}

#endif
