/* Says why the engine would not start a scene or change it, apart from overlaps and fills that do
 * not fit. */
#ifndef SCENE_STATEMENTS_REFUSAL_H
#define SCENE_STATEMENTS_REFUSAL_H

#include "base/line.h"
#include "scene/data/scene.h"

typedef struct {
    Line reason;
    Label culprit; /* its line is 0 if no one object is to blame */
} Refusal;

/* `world` is what scene_build left, and may be NULL. */
Refusal refusal_of(const Scene *scene, const CaromWorld *world, CaromStatus status);

/* Whether it has nothing but what a stepped integrator can take. */
bool refusal_can_step(const Scene *scene);

#endif
