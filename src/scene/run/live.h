/* Applies a statement to a running model: first to a copy of its scene, and then whatever that has
 * altered to its world. */
#ifndef SCENE_RUN_LIVE_H
#define SCENE_RUN_LIVE_H

#include "scene/model/model.h"

/* Its quantities are read from `present`. If it is refused, the report says why and nothing has
 * changed. */
bool live_apply(Model *model, const Statement *statement, const Model *present, Report *report);

/* These bring a scene up to where the world has its things: an entry of one ball, and every wall.
 */
void scene_catch_up_ball(SceneBall *ball, const CaromWorld *world);
void scene_catch_up_walls(Scene *scene, const CaromWorld *world);

#endif
