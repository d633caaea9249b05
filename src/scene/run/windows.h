/* Follows a model's readouts and the conditions of its events, a window at a time. */
#ifndef SCENE_RUN_WINDOWS_H
#define SCENE_RUN_WINDOWS_H

#include "scene/model/model.h"

static inline bool windows_are_needed(const Model *model)
{
    return model->readouts.count + model->script->events.count > 0;
}

/* Into which one window may be cut. More would hold up the player. */
enum { WINDOW_MOST_PIECES = 2000 };

/* Where a window from the model's present may end, when so much time has gone by. `longest` is as
 * in a Window, and is relaxed a little each time. */
double window_end(const Model *model, double elapsed, double *longest);
/* For a window that took too many pieces: sets `longest`, and returns a nearer end. */
double window_shorten(Interval times, double *longest);

/* From the model's present, at which its world must have no event left to take. */
void window_open(Model *model);
/* Works out how things will stand at the limit, or where an event comes true before that. */
void window_plan(Model *model, double limit);
/* How an event's condition stands at the model's present. */
ConditionState window_condition_now(const Model *model, size_t event);
/* The model must be at the window's end. */
void window_close(Model *model);

#endif
