/* Follows a model's readouts and the conditions of its events, a window at a time. */
#ifndef SCENE_RUN_WINDOWS_H
#define SCENE_RUN_WINDOWS_H

#include "scene/model/model.h"

static inline bool windows_are_needed(const Model *model)
{
    return model->gauges.count + model->script->events.count > 0;
}

/* A model that is still at its start takes up whatever its script has gained. False when memory
 * runs out, as for the next two. */
bool windows_prepare(Model *model);

/* How long a stretch of smooth motion to look at, when so much time has gone by. */
double window_length(const Model *model, double elapsed);

/* From the model's present, at which its world must have no event left to take. */
bool window_open(Model *model);
/* Works out how things will stand at the limit, or where an event comes true before that. */
bool window_plan(Model *model, double limit);
/* The model must be at the window's end. */
void window_close(Model *model);

#endif
