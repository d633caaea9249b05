/* Every change to a ball's motion goes through here, so that no energy or impulse goes unbooked. */
#ifndef PHYSICS_BOOKS_H
#define PHYSICS_BOOKS_H

#include "physics/world.h"

/* The energy that contact forces have taken from a ball between its own time and `time`. */
static inline double books_pending_loss(const CaromWorld *world, Id ball, double time)
{
    const Body *body = body_of(world, ball);
    const Traits *traits = traits_of(world, ball);
    const Motion motion = {body->position, body->velocity, traits->acceleration};
    const Vec resistance = carom_sub(traits->pull, traits->acceleration);
    const Vec displacement = motion_displacement(motion, time - body->time);
    const double work = carom_dot(resistance, displacement);
    /* A smooth wall pushes square to the motion, and takes exactly nothing. */
    const double rounding = 1e-14 * rough_length(traits->pull) * rough_length(displacement);
    return fabs(work) > rounding ? traits->mass * work : 0;
}

/* Makes the present the ball's own time, so that its velocity and acceleration may be changed. */
static inline void books_catch_up(CaromWorld *world, Id ball)
{
    Body *body = body_of(world, ball);
    if (body->time == world->now)
        return;
    if (body->mode != MODE_FLYING) {
        world->lost += books_pending_loss(world, ball, world->now);
        world->wall_impulse += traits_of(world, ball)->wall_force * (world->now - body->time);
    }
    const Motion motion = motion_of(world, ball);
    body->position = motion.position;
    body->velocity = motion.velocity;
    body->time = world->now;
}

static inline void books_set_forces(CaromWorld *world, Id ball, Vec acceleration, double wall_force)
{
    books_catch_up(world, ball);
    traits_of(world, ball)->acceleration = acceleration;
    traits_of(world, ball)->wall_force = wall_force;
    body_of(world, ball)->falling = vec_equal(acceleration, world->def.gravity);
}

/* Takes away a remnant of speed too small to matter, and books its energy as lost. */
void books_trim_velocity(CaromWorld *world, Id ball, Vec velocity);

/* An impulse between two things, and their velocities on either side of it. */
typedef struct {
    Id ball, other;
    Vec normal; /* toward `ball` */
    double push, drag;
    double restitution;
    Vec before[2], after[2];
} Blow;

/* Books the energy that it took and the impulse on a wall. Returns the energy. */
double books_enter_impulse(CaromWorld *world, const Blow *blow);

/* The same, and counts it as an impact. */
void books_enter_impact(CaromWorld *world, const Blow *blow);

#endif
