/* The sizes of a scene's own quantities. They set the lengths of arrows, and say what is only
 * rounding. */
#ifndef RENDER_STATE_SCALES_H
#define RENDER_STATE_SCALES_H

#include "base/number.h"
#include "render/state/preview.h"

typedef enum {
    ARROW_VELOCITY,
    ARROW_MOMENTUM,
    ARROW_ACCELERATION,
    ARROW_FORCE,
    ARROW_KINDS
} ArrowKind;

/* Among so few balls each has its forces drawn. */
enum { FEW_BODIES = 4 };

/* Each is set once for a scene, so that lengths can be compared. */
typedef struct {
    double arrow;                                        /* the length of the longest, in metres */
    double length, speed, acceleration, momentum, force; /* the largest of each */
    double mass;                                         /* of all the balls */
    Rect reach[ARROW_KINDS];                             /* of the arrows, in the first seconds */
} Scales;

Scales scales_for(const Model *model, const Framing *framing);

/* The longest arrow that suits a view, in metres. */
static inline double scales_arrow_for(Rect view)
{
    return 0.17 * greater(rect_size(view).x, 2 * rect_size(view).y);
}

/* Metres of arrow for each unit. The scale gives way only to a vector that is larger than any that
 * the scene led one to expect. */
double scales_arrow(const Scales *scales, ArrowKind kind, double largest);

/* Metres of arrow for each metre a second. */
static inline double scales_velocity_arrow(const Scales *scales)
{
    return scales_arrow(scales, ARROW_VELOCITY, 0);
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

/* Adds a statement's text, with the present values in its braces. With no model, a number of the
 * usual width stands in for each value. */
void braces_fill(const Statement *statement, const Model *model, const Scales *scales,
                 Buffer *text);

/* With rounding taken for 0. */
double braces_value(const Expression *expression, const Model *model, const Scales *scales);

#endif
