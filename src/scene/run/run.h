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

#endif
