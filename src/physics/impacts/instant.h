/* The bodies and the touching pairs that take part in one instant. */
#ifndef PHYSICS_IMPACTS_INSTANT_H
#define PHYSICS_IMPACTS_INSTANT_H

#include "physics/events/predict.h"
#include "physics/series/island.h"

/* A ball or a piston that takes part. */
typedef struct {
    Id body;
    Neighbours neighbours;
    size_t struck_in; /* the last round in which it was, or 0 */
    bool collapsed;   /* one of its touches is rigid */
} Participant;

/* Two things that touch, or a link that is at its limit. */
typedef struct {
    Constraint constraint;
    double restitution; /* for the coming impact */
    Vec impulse;        /* in this round: along the constraint, and across it */
    uint32_t impacts;   /* so far in this instant */
    bool striking;
    bool rigid;   /* its impacts would never end, so it no longer rebounds */
    bool is_taut; /* a link, or a floor under a linked ball: it passes a jerk on at once */
    bool sticks;
    bool is_joined; /* they have stuck, and their link does the rest */
    double jam;     /* if it is to join a pile, the rate for mode_jam; otherwise 0 */
} Touch;

typedef enum { CROWD_UNKNOWN, CROWD_NONE, CROWD_FOUND } Crowd;

typedef struct {
    Space *space;
    Ledger *ledger;
    Scheduler *scheduler;
    Solver *solver;
    Island *island;
    ARRAY(Participant) participants;
    ARRAY(Touch) touches;
    IdList chosen;   /* the touches of this round, one for each row of the system */
    size_t traced;   /* participants whose links have been followed */
    size_t searched; /* and those that have been looked at for pistons */
    size_t links;    /* among the touches */
    size_t strings;  /* that are taut, or all but */
    double margin;   /* the gap that counts as touching, in radii */
    double fastest;  /* the closing speed of any impact so far */
    size_t round;    /* from 1 */
    size_t stops;    /* the rounds so far that stopped rigid touches */
    Crowd crowd;     /* see simultaneous.c */
} Instant;

#define EACH_TOUCH(touch, instant)                                                                 \
    for (Touch * (touch) = (instant)->touches.items; (touch) != ARRAY_END((instant)->touches);     \
         (touch)++)

static inline bool is_contact(const Touch *touch)
{
    return touch->constraint.link == NO_LINK;
}

/* NULL for a body that takes no part, and for NO_ID. */
static inline Participant *participant_of(const Instant *instant, Id body)
{
    if (body == NO_ID || dynamics_of(instant->space, body)->participant == 0)
        return NULL;
    return &instant->participants.items[dynamics_of(instant->space, body)->participant - 1];
}

/* Of a body, or of the ground for NO_ID. */
static inline Vec velocity_of(const Space *space, Id body)
{
    return motion_or_ground(space, body, space->now).velocity;
}

/* Gathers what takes part in an instant: bodies, their touches, and their links. */

/* Starts afresh from one body. A gap within `margin` radii counts as a touch. */
void participants_begin(Instant *instant, Id body, double margin);

/* Adds a ball or a piston, along with its island. Does nothing for NO_ID or a driven wall. */
void participants_admit(Instant *instant, Id body);

/* Adds the balls that touch the pistons among them. */
void participants_search_pistons(Instant *instant);

/* Lists those of a link's constraints that are at their limits. */
void participants_add_link(Instant *instant, const Link *link);

/* Adds a body whose motion has been changed without an impact, so that it is predicted again. */
void participants_add_bystander(Instant *instant, Id body);

/* Empties the system, for rows that are made of touches. False when memory runs out. */
bool participants_begin_rows(Instant *instant);
Row *participants_add_row(Instant *instant, const Touch *touch);

static inline Touch *touch_of(const Instant *instant, const Row *row)
{
    return &instant->touches.items[instant->chosen.items[row - instant->solver->system.rows.items]];
}

/* Clears the marks on the bodies. The lists stay. */
void participants_end(Instant *instant);

/* Whether balls have room to move. Both tests here give every ball unit mass and stand it still, so
 * that only the geometry counts. */

/* Makes rigid the touches that have no room to rebound into, as in a row from wall to wall. */
void room_mark_blocked(Instant *instant);

/* Marks the driven walls that are about to crush this body, or what it all but touches. An elastic
 * ball would rattle ever faster in its last hair of room, and a pile must not run out of it within
 * a step, so this looks a little ahead. It takes the instant's lists for its own. */
void room_look_ahead(Instant *instant, Id body);

#endif
