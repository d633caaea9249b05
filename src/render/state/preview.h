/* A quick look ahead at a scene's motion, to choose how it is first shown. It works on a copy,
 * within a small budget. */
#ifndef RENDER_STATE_PREVIEW_H
#define RENDER_STATE_PREVIEW_H

#include "scene/model/model.h"

/* What the scene gives is kept as it is. */
typedef struct {
    double playback;
    double duration; /* of the action, in the scene's seconds */
    Rect view;
    bool is_open; /* the view is to widen for a ball that leaves it */
} Framing;

/* The view takes in so many seconds of the motion, or with 0 all of its action. */
Framing preview_framing(const Model *model, double duration);

#endif
