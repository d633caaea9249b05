/* The place in a guided lesson, and the way back. */
#ifndef APP_STATE_GUIDE_H
#define APP_STATE_GUIDE_H

#include "app/history/bookmark.h"
#include "app/state/showing.h"

/* Where a step's actions left the clock standing, and so where the next step starts. */
typedef struct {
    bool is_known, is_paused;
    Bookmark bookmark;
    size_t selected; /* a ball's number */
} StepEnd;

/* How things stood when a step was left. */
typedef struct {
    Bookmark bookmark;
    StepEnd end;
    View view;
    Showing showing;
    Trace earlier;
    size_t selected; /* a ball's number */
    int speed;
} Checkpoint;

/* Where a guided lesson has got to. */
typedef struct {
    size_t step;            /* from 1, or 0 before the first */
    ARRAY(Checkpoint) left; /* one for each step, except in a watcher */
    size_t cue, end;        /* the step's actions that are still to be done */
    bool is_busy;           /* with those */
    bool hurries;           /* through them, without playing */
    bool has_failed;        /* at the last action, and the message says why */
    size_t reselects;       /* a ball's number, once a step back has arrived */
    StepEnd step_end;
} Guide;

void checkpoint_free(Checkpoint *checkpoint);
void guide_free(Guide *guide);

#endif
