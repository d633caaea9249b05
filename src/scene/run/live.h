/* Applies a statement to a running model: first to a copy of its scene, and then whatever that has
 * altered to its world. */
#ifndef SCENE_RUN_LIVE_H
#define SCENE_RUN_LIVE_H

#include "scene/model/model.h"

/* Its quantities are read from `present`. If it is refused, the report says why and nothing has
 * changed. */
bool live_apply(Model *model, const Statement *statement, const Model *present, Report *report);

/* Brings these balls, each in an entry of its own, and all the walls up to where the world has
 * them. */
void scene_catch_up(Scene *scene, Range balls, const CaromWorld *world);

#endif
