/* The balls and the touching pairs that take part in one instant. */
#ifndef PHYSICS_EVENTS_INSTANT_H
#define PHYSICS_EVENTS_INSTANT_H

#include "physics/events/predict.h"
#include "physics/groups/group.h"

/* A ball or a piston that takes part. */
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
    bool is_held;   /* a floor under a linked ball, which gives no rebound to a jerk on the link */
    bool is_joined; /* they have stuck, and their link does the rest */
    bool striking;
    bool rigid; /* its impacts would never end, so it no longer rebounds */
} Touch;

/* A link's constraint that is at its limit. */
typedef struct {
    Constraint constraint;
    double impulse;   /* in this round */
    uint32_t impacts; /* so far in this instant */
    bool striking, is_chosen;
} Limit;

/* Whether driven walls leave the balls room: see halting.c. */
typedef struct {
    double next;                        /* the time before which they are known to */
    size_t path_steps, most_path_steps; /* or until there have been so many */
    double since, span; /* of the stretch of time in which probes are being counted */
    size_t count;
    double stuck_since; /* the same, for a stretch too short for anything to move in */
    size_t stuck;
} RoomChecks;

typedef struct {
    Space *space;
    Ledger *ledger;
    Scheduler *scheduler;
    RestingSet *resting;
    Solvers *solvers;
    Group *group;
    ARRAY(Participant) participants;
    ARRAY(Touch) touches;
    ARRAY(Limit) limits;
    size_t traced, touches_traced; /* of the participants and the touches: see participants.c */
    double margin;                 /* the gap that counts as touching, in radii */
    RoomChecks room_checks;
    double least_mass; /* that a ball counts as having in this round */
    size_t round;      /* from 1 */
    size_t stops;      /* the rounds so far that stopped rigid touches */
    bool is_jammed;    /* see stop_jam */
    IdList chosen;     /* the touches of this round */
} Instant;

/* For a piston's segment, the piston. NULL for anything that takes no part. */
static inline Participant *instant_participant(const Instant *instant, Id id)
{
    id = body_behind(instant->space, id);
    if (id == NO_ID || traits_of(instant->space, id)->participant == 0)
        return NULL;
    return &instant->participants.items[traits_of(instant->space, id)->participant - 1];
}

/* Of a ball or a fixture, or of the ground for NO_ID. */
static inline Vec instant_velocity(const Instant *instant, Id id)
{
    return motion_or_ground(instant->space, id == NO_ID ? id : body_behind(instant->space, id),
                            instant->space->now)
        .velocity;
}

#endif
