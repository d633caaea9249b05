/* Runs a model through its script: each change when its time comes, and each response when its
 * condition comes true. */
#ifndef SCENE_RUN_RUN_H
#define SCENE_RUN_RUN_H

#include "scene/model/model.h"

/* The time of the next timed change, or INFINITY. */
double model_next_change(const Model *model);

/* Makes that change, whose time the model must have reached. If refused, it changes nothing. */
bool model_make_change(Model *model, Report *report);

/* As carom_world_advance, but with the changes on the way. Each of those uses up a limited budget.
 * After a failure, model_explain will say why. */
CaromStatus model_advance(Model *model, double until, uint64_t budget);
/* Stops at an impact before it makes any change of the same time. */
CaromStatus model_advance_to_impact(Model *model, double until, uint64_t budget);

/* Reports why the model cannot go on. It reports nothing if it can. */
void model_explain(const Model *model, Report *report);

/* How an event's condition stands at the model's present. */
ConditionState window_condition_now(const Model *model, size_t event);

/* Into which one window may be cut. More would hold up the player. */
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
