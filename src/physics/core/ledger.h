/* The energy ledger. Every change to a ball's motion goes through here, so that no energy or
 * impulse goes unbooked. */
#ifndef PHYSICS_CORE_LEDGER_H
#define PHYSICS_CORE_LEDGER_H

#include "physics/core/constraint.h"

/* A constant force on a ball, from something that is not a ball. Friction is along the normal
 * turned anticlockwise. */
typedef struct {
    Id fixture;    /* that takes the normal impulse, or NO_ID */
    Id worker;     /* the body whose displacement times this force is booked as work, or NO_ID */
    uint32_t next; /* of the same ball, or of those that are spare */
    bool is_contact;
    double force, friction;
    Vec normal;
} Load;

/* The forces of a constraint, over the span of its first body's path. */
typedef struct {
    Constraint constraint; /* its `leg.a` is NO_ID while it is spare */
    uint32_t next;
    Polynomial force, friction;
} Reaction;

/* A body as it was before its motion was changed. */
typedef struct {
    Id body;
    double time;
    Vec position, velocity;
} PastMotion;

/* Its totals leave out what each ball has lost since its motion last changed: see ledger_pending.
 */
typedef struct {
    Space *space;

    double lost, wall_impulse;
    double work, heat; /* from driven walls, and from hot ones */
    ARRAY(Load) loads;
    uint32_t spare_load;
    ARRAY(Reaction) reactions;
    uint32_t spare_reaction;
    uint64_t impact_count;
    bool recording;
    ARRAY(CaromImpact) impacts;             /* while recording */
    PastMotion past[CAROM_MAX_DEFLECTIONS]; /* a ring buffer of the latest */
    uint64_t past_count;
} Ledger;

/* After a change that the ring buffer cannot describe. To a reader it has overflowed. */
static inline void ledger_forget_past(Ledger *ledger)
{
    ledger->past_count += CAROM_MAX_DEFLECTIONS + 1;
}

/* The energy that a body has lost since its own time, and the work that has been done on it. */
typedef struct {
    double lost, work;
} Pending;

Pending ledger_pending(const Ledger *ledger, Id ball, double time);
/* The normal impulse that a reaction has given since its path began. */
double ledger_pending_impulse(const Ledger *ledger, const Reaction *reaction, double time);

/* For ledger_catch_up: books those and its impulses, and returns the body's motion. A path ends
 * there, and its island must be formed again at this instant. */
Motion ledger_book_pending(Ledger *ledger, Id ball);

/* Makes the present the ball's own time, so that its velocity and acceleration may be changed. */
static inline void ledger_catch_up(Ledger *ledger, Id ball)
{
    Body *body = body_of(ledger->space, ball);
    assert(body->time <= ledger->space->now);
    if (body->time == ledger->space->now)
        return;
    ledger->past[ledger->past_count++ % CAROM_MAX_DEFLECTIONS] =
        (PastMotion){ball, body->time, body->position, body->velocity};
    const Motion motion = body->mode == MODE_FLYING ? motion_of(ledger->space, ball)
                                                    : ledger_book_pending(ledger, ball);
    body->position = motion.position;
    body->velocity = motion.velocity;
    body->time = ledger->space->now;
}

/* The ball keeps its loads. */
static inline void ledger_set_acceleration(Ledger *ledger, Id ball, Vec acceleration)
{
    ledger_catch_up(ledger, ball);
    dynamics_of(ledger->space, ball)->acceleration = acceleration;
    body_of(ledger->space, ball)->falling = vec_equal(acceleration, ledger->space->gravity);
}

void ledger_clear_loads(Ledger *ledger, Id ball);
/* For a ball that is up to date. */
void ledger_add_load(Ledger *ledger, Id ball, Load load);

/* Ends the paths of a body's island, if it has one, and leaves each member on its own. */
void ledger_dissolve_island(Ledger *ledger, Id body);
/* The same for one member. The caller must go on round the ring. */
void ledger_dissolve_body(Ledger *ledger, Id body);
/* Gives a constraint a reaction, whose forces are to be filled in. */
Reaction *ledger_add_reaction(Ledger *ledger, const Constraint *constraint);

/* Goes through a list whose items are chained by their `next`. */
#define EACH_CHAINED(Type, it, array, first)                                                       \
    for (const Type *(it) = (first) != NO_LOAD ? &(array).items[first] : NULL; it;                 \
         (it) = (it)->next != NO_LOAD ? &(array).items[(it)->next] : NULL)
#define EACH_REACTION(it, ledger, body)                                                            \
    EACH_CHAINED(Reaction, it, (ledger)->reactions, path_of((ledger)->space, body)->first_reaction)
#define EACH_LOAD(it, ledger, body)                                                                \
    EACH_CHAINED(Load, it, (ledger)->loads, dynamics_of((ledger)->space, body)->first_load)

/* Takes away a remnant of speed too small to matter, and books its energy as lost. */
void ledger_trim_velocity(Ledger *ledger, Id ball, Vec velocity);

/* Moves a ball, which is up to date, out of an overlap, and books the work against gravity. */
void ledger_displace(Ledger *ledger, Id ball, Vec displacement);

/* An impulse between two things, and their velocities on either side of it. */
typedef struct {
    Id ball, other;
    Vec normal; /* toward `ball` */
    double normal_impulse, tangent_impulse;
    double restitution;
    Vec before[2], after[2];
    bool is_thermal; /* what it gives or takes is heat */
} Impulse;

/* Books a normal impulse on whatever a ball touches, if that is a fixture. Accepts NO_ID. */
void ledger_add_fixture_impulse(Ledger *ledger, Id other, double impulse);

/* Books the energy that it took and the impulse on a wall. Returns the energy. */
double ledger_record_impulse(Ledger *ledger, const Impulse *impulse);

/* The same, and counts it as an impact. */
void ledger_record_impact(Ledger *ledger, const Impulse *impulse);

#endif
