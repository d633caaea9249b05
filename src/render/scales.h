/* The sizes of a scene's own quantities. They set the lengths of arrows, and say what is only
 * rounding. */
#ifndef RENDER_SCALES_H
#define RENDER_SCALES_H

#include "base/number.h"
#include "scene/data/scene.h"

/* Each is set once for a scene, so that lengths can be compared. */
typedef struct {
    double arrow;                                        /* the length of the longest, in metres */
    double length, speed, acceleration, momentum, force; /* the largest of each */
    double mass;                                         /* of all the balls */
} Scales;

Scales scales_for(const CaromWorld *world, const Scene *scene, Rect view);

/* Metres of arrow for each metre a second. */
static inline double scales_velocity_arrow(const Scales *scales)
{
    return scales->arrow / scales->speed;
}

/* These give 0 for what is only rounding. */
double scales_tidy(const Scales *scales, double value, const char *unit);
CaromBall scales_tidy_ball(const Scales *scales, CaromBall ball);

/* For people: tidy, to so many digits, and with its unit. */
static inline NumberText scales_text(const Scales *scales, double value, int digits,
                                     const char *unit)
{
    return number_with_unit(scales_tidy(scales, value, unit), digits, unit);
}

#endif
