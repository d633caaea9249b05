/* The energy ledger. Every change to a ball's motion goes through here, so that no energy or
 * impulse goes unbooked. */
#ifndef PHYSICS_CORE_LEDGER_H
#define PHYSICS_CORE_LEDGER_H

#include "physics/core/space.h"

/* The normal force with which a ball presses on a fixture. */
typedef struct {
    Id fixture;
    uint32_t next; /* of the same ball, or of those that are spare */
    double force;
} Load;

/* It lacks what each ball has run up since its motion last changed: see pending_loss. */
typedef struct {
    Space *space;
    double start_time; /* on the user's clock */
    double lost, wall_impulse;
    ARRAY(Load) loads;
    uint32_t spare_load;
    uint64_t impact_count;
    bool recording;
    ARRAY(CaromImpact) impacts; /* while recording */
} Ledger;

/* The energy that contact forces have taken from a ball between its own time and `time`. */
static inline double pending_loss(const Space *space, Id ball, double time)
{
    const Body *body = body_of(space, ball);
    const Traits *traits = traits_of(space, ball);
    const Motion motion = {body->position, body->velocity, traits->acceleration};
    const Vec resistance = carom_sub(traits->free_acceleration, traits->acceleration);
    const Vec displacement = motion_displacement(motion, time - body->time);
    const double work = carom_dot(resistance, displacement);
    /* A smooth wall pushes square to the motion, and takes exactly nothing. */
    const double rounding =
        PRODUCT_NOISE * rough_length(traits->free_acceleration) * rough_length(displacement);
    return fabs(work) > rounding ? traits->mass * work : 0;
}

/* Books what the ball's loads have run up since its own time. */
void ledger_book_loads(Ledger *ledger, Id ball);

/* Makes the present the ball's own time, so that its velocity and acceleration may be changed. */
static inline void ledger_catch_up(Ledger *ledger, Id ball)
{
    Body *body = body_of(ledger->space, ball);
    assert(body->time <= ledger->space->now);
    if (body->time == ledger->space->now)
        return;
    if (body->mode != MODE_FLYING) {
        ledger->lost += pending_loss(ledger->space, ball, ledger->space->now);
        ledger_book_loads(ledger, ball);
    }
    const Motion motion = motion_of(ledger->space, ball);
    body->position = motion.position;
    body->velocity = motion.velocity;
    body->time = ledger->space->now;
}

/* It keeps its loads. */
static inline void ledger_set_acceleration(Ledger *ledger, Id ball, Vec acceleration)
{
    ledger_catch_up(ledger, ball);
    traits_of(ledger->space, ball)->acceleration = acceleration;
    body_of(ledger->space, ball)->falling = vec_equal(acceleration, ledger->space->gravity);
}

void ledger_clear_loads(Ledger *ledger, Id ball);
/* For a ball that is up to date. */
void ledger_add_load(Ledger *ledger, Id ball, Id fixture, double force);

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
} Impulse;

/* Books the energy that it took and the impulse on a wall. Returns the energy. */
double ledger_record_impulse(Ledger *ledger, const Impulse *impulse);

/* The same, and counts it as an impact. */
void ledger_record_impact(Ledger *ledger, const Impulse *impulse);

#endif
