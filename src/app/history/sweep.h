/* The runs behind a plot against a parameter. They are done between frames. */
#ifndef APP_HISTORY_SWEEP_H
#define APP_HISTORY_SWEEP_H

#include "app/history/timeline.h"
#include "scene/lab/points.h"
#include "scene/questions/question.h"

typedef struct {
    Question question;
    bool is_busy;
    size_t edits_version; /* when it was last looked at */
    Buffer source;        /* all that its results depend on */
    Measurements measurements;
} Sweep;

static inline const Measurements *sweep_measurements(const Sweep *sweep)
{
    return &sweep->measurements;
}

/* Starts afresh if the scene has changed, and does a slice. Returns whether there is more. */
bool sweep_work(Sweep *sweep, Timeline *timeline);
void sweep_free(Sweep *sweep);

#endif
