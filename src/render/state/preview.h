/* A quick look ahead at a scene's motion, on a copy and within a small budget. It chooses the view
 * and the pace, and finds the sizes of the scene's own quantities. Those set the lengths of arrows,
 * and say what is only rounding. */
#ifndef RENDER_STATE_PREVIEW_H
#define RENDER_STATE_PREVIEW_H

#include "base/number.h"
#include "scene/model/model.h"

/* The view and the pace for a scene. Any that the scene sets itself is kept. */
typedef struct {
    double playback;
    double duration; /* of the action, in the scene's seconds */
    Rect view;
    bool is_open; /* the view is to widen for a ball that leaves it */
} Framing;

/* The view takes in so many seconds of the motion, or with 0 all of its action. */
Framing preview_framing(const Model *model, double duration);

typedef enum {
    ARROW_VELOCITY,
    ARROW_MOMENTUM,
    ARROW_ACCELERATION,
    ARROW_FORCE,
    ARROW_KINDS
} ArrowKind;

/* With at most so many balls, each has its forces drawn. */
enum { FEW_BODIES = 4 };

/* The typical sizes in a scene. They are found once, so that arrows can be compared over time. */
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

/* Metres of arrow for each unit of the vector. This shrinks only if the largest vector on view is
 * larger than any that the preview found. */
double scales_arrow(const Scales *scales, ArrowKind kind, double largest);

/* Metres of arrow for each metre a second. */
static inline double scales_velocity_arrow(const Scales *scales)
{
    return scales_arrow(scales, ARROW_VELOCITY, 0);
}

/* A value in this unit that is any smaller is only rounding. */
double scales_noise(const Scales *scales, const char *unit);

/* These two give 0 for what is only rounding. */
static inline double scales_tidy(const Scales *scales, double value, const char *unit)
{
    return zero_if_below(value, scales_noise(scales, unit));
}

Vec tidy_vector(Vec vector, double usual_size);

/* For people: tidy, to so many digits, and with its unit. */
static inline NumberText scales_text(const Scales *scales, double value, int digits,
                                     const char *unit)
{
    return number_with_unit(scales_tidy(scales, value, unit), digits, unit);
}

#endif
