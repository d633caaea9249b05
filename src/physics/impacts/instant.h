/* Simultaneous impacts: everything that happens around one body at one instant. */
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

/* Resolves the body's impacts and those that they set off, then predicts for all who took part. */
void instant_resolve(Instant *instant, Id body);

/* The same with no rebounds, for everything that all but touches the body. */
void instant_stop(Instant *instant, Id body);

/* Marks the driven walls that are about to crush this body, or what it all but touches. An elastic
 * ball would rattle ever faster in its last hair of room, and a pile must not run out of it within
 * a step, so this looks a little ahead. It takes the instant's lists for its own. */
void instant_find_crushing(Instant *instant, Id body);

/* Sets up a join, whose ends and fixture are known, to keep them as they are now. Returns its
 * anchor. */
Vec sticking_set_up(const Space *space, Link *join);

/* The rest is for the files of this folder. */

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

/* instant.c gathers what takes part: bodies, their touches, and their links. */

/* Starts afresh from one body. A gap within `margin` radii counts as a touch. */
void participants_begin(Instant *instant, Id body, double margin);

/* Adds a ball or a piston, along with its island. Does nothing for NO_ID or a driven wall. */
void participants_admit(Instant *instant, Id body);

/* Adds the balls that touch the pistons among them. */
void participants_search_pistons(Instant *instant);

/* Lists those of a link's constraints that are at their limits. */
void participants_add_link(Instant *instant, const Link *link);

/* Adds a body without its touches, so that it is predicted again. NULL if it takes part already, or
 * cannot. */
Participant *participants_add(Instant *instant, Id body);

/* Empties the system, for rows that are made of touches. */
void participants_begin_rows(Instant *instant);
Row *participants_add_row(Instant *instant, const Touch *touch);

static inline Touch *touch_of(const Instant *instant, const Row *row)
{
    return &instant->touches.items[instant->chosen.items[row - instant->solver->system.rows.items]];
}

/* Clears the marks on the bodies. The lists stay. */
void participants_end(Instant *instant);

/* Makes rigid the touches that have no room to rebound into, as in a row from wall to wall. */
void instant_mark_blocked(Instant *instant);

/* round.c solves one round: which touches take part, what is asked of them, and their impulses. */

/* Whether a rod or a join is being broken, as by the velocities of the start. That must be mended
 * in a round of its own: mixed with rebounds, it could add energy. */
bool round_must_mend(const Instant *instant);

/* Applies and books the impulses. With no answer it has changed nothing but to make the touches
 * rigid. An unfinished one means that they could not be stopped, and more rounds would not help. */
Answer round_take(Instant *instant);

/* Gives two things the velocities that an impact leaves them with, and books it. */
void round_apply(Instant *instant, const Impulse *impulse);

/* surfaces.c has hot walls and sticky things. */

/* In place of a round, sends each ball that is striking a hot wall off as if it came out of a gas
 * at the wall's temperature. Returns whether there was one. */
bool hot_walls_strike(Instant *instant);
/* For a contact that is striking: if it is sticky, takes away its rebound and its slip. */
void sticking_prepare(const Space *space, Touch *touch);
/* After a round, joins what has stuck by a link. */
void sticking_join(Instant *instant);

/* massless.c has the balls that cannot take an impulse. */

/* Swings such a ball among the participants into line with its string. Returns whether there was
 * one, and then the touches are out of date. */
bool massless_swing(Instant *instant);
/* Whether such a ball is free to follow this touch, so that nothing rebounds. */
bool massless_can_follow(const Instant *instant, const Touch *touch);
/* Stops the world if the impulses of the solved round do not cancel on such a ball. */
void massless_check_round(const Instant *instant);

#endif
