/* Follows a model's readouts and conditions ahead of its clock, a window at a time. A window is a
 * stretch of smooth motion, and ends early where a condition comes true. */
#ifndef SCENE_RUN_WINDOW_H
#define SCENE_RUN_WINDOW_H

#include "scene/model/model.h"

/* From the model's present, at which its world must have no event left to take. */
void window_open(Model *model);
/* Plans the open window again, to end no later than this, which must be within its limit. */
void window_end_at(Model *model, double time);
/* The model must be at the window's end. */
void window_close(Model *model);

/* How an event's condition stands at the model's present. */
ConditionState window_condition_now(const Model *model, size_t event);

/* A window that needs more pieces than this is shortened, or it would hold up the player. */
enum { WINDOW_MOST_PIECES = 2000 };

/* Where a window from the model's present may end, when so much time has gone by. `longest` is as
 * in a Window, and is relaxed a little each time. */
double window_end(const Model *model, double elapsed, double *longest);
/* For a window that took too many pieces: sets `longest`, and returns a nearer end. */
double window_shorten(Interval times, double *longest);
/* A running max or min levels off too gently for a condition on it to show just when, so a stretch
 * must end there. Gives the next such time in the open window, or else `latest`. */
double window_next_extreme(const Model *model, const Condition *condition, double latest);

#endif
