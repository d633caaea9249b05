/* Runs a model through its script, and makes each change when its time comes. */
#ifndef SCENE_RUN_CHANGES_H
#define SCENE_RUN_CHANGES_H

#include "scene/model/model.h"

/* Tries every change on the scene alone, with no world, and makes the script's catalogue. Call it
 * whenever the changes are altered. */
bool changes_catalogue(Script *script, Report *report);

/* INFINITY if there is none. */
double model_next_change(const Model *model);

/* Makes the next change, whose time the model must have reached. If refused, it changes nothing. */
bool model_make_change(Model *model, Report *report);

/* As carom_world_advance, but with the changes on the way. Each of those uses up a limited budget.
 * CAROM_INVALID means that one was refused, and model_make_change will say why. */
CaromStatus model_advance(Model *model, double until, uint64_t budget);
/* Stops at an impact before it makes any change of the same time. */
CaromStatus model_advance_to_impact(Model *model, double until, uint64_t budget);

/* Applies the statement at the cursor to a scene, if what it adds or moves has room. */
bool changes_apply(Cursor *cursor, Scene *scene);

#endif
