/* Motion under a constant acceleration, in closed form. */
#ifndef PHYSICS_CORE_MOTION_H
#define PHYSICS_CORE_MOTION_H

#include "base/numeric.h"
#include "physics/core/tolerances.h"

#include <float.h>

typedef struct {
    Vec position, velocity, acceleration;
} Motion;

static inline Vec motion_displacement(Motion motion, double dt)
{
    return carom_scale(carom_add_scaled(motion.velocity, motion.acceleration, dt / 2), dt);
}

static inline Motion motion_after(Motion motion, double dt)
{
    return (Motion){carom_add(motion.position, motion_displacement(motion, dt)),
                    carom_add_scaled(motion.velocity, motion.acceleration, dt),
                    motion.acceleration};
}

static inline Motion motion_relative(Motion motion, Motion observer)
{
    return (Motion){carom_sub(motion.position, observer.position),
                    carom_sub(motion.velocity, observer.velocity),
                    carom_sub(motion.acceleration, observer.acceleration)};
}

/* When gap + speed t + acceleration t^2 / 2 first falls to zero, or INFINITY. Needs gap >= 0.
 * Each branch picks the form of the quadratic formula that subtracts no near-equal numbers. */
static inline double time_to_close(double gap, double speed, double acceleration)
{
    if (fabs(acceleration) < UNDERFLOW_ACCELERATION)
        return speed < 0 ? gap / -speed : INFINITY;
    const double discriminant = speed * speed - 2 * acceleration * gap;
    if (speed < 0)
        return discriminant >= 0 ? 2 * gap / (sqrt(discriminant) - speed) : INFINITY;
    return acceleration < 0 ? (speed + sqrt(discriminant)) / -acceleration : INFINITY;
}

/* With equal accelerations two balls move straight relative to each other, and meet at the root of
 * a quadratic. This form of its discriminant keeps its digits when they are far apart. */
static inline double straight_discriminant(Vec offset, Vec velocity, double radii)
{
    return square(radii) * carom_dot(velocity, velocity) - square(carom_cross(offset, velocity));
}

static inline bool will_meet_straight(Vec offset, Vec velocity, double radii)
{
    return lesser(-carom_dot(offset, velocity), straight_discriminant(offset, velocity, radii)) > 0;
}

/* Only for balls that will meet. */
static inline double time_to_meet_straight(Vec offset, Vec velocity, double radii)
{
    return (carom_dot(offset, offset) - square(radii)) /
           (sqrt(straight_discriminant(offset, velocity, radii)) - carom_dot(offset, velocity));
}

/* The motion cannot cover `distance` any sooner than this. */
static inline double time_to_travel(Motion motion, double distance)
{
    return time_to_close(distance, -carom_length(motion.velocity),
                         -carom_length(motion.acceleration));
}

/* Rounding must not turn "soon" into "now", or time would stand still. */
static inline double time_after_rounding(double now, double wait)
{
    return greater(wait, now * DBL_EPSILON + DBL_MIN);
}

#endif
