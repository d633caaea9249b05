/* Puts into words why the engine would not start a scene or change it, apart from overlaps and
 * fills that do not fit. */
#ifndef SCENE_STATEMENTS_REFUSAL_H
#define SCENE_STATEMENTS_REFUSAL_H

#include "base/line.h"
#include "scene/data/scene.h"

typedef struct {
    Line reason;
    uint32_t line; /* of the object at fault, or 0 */
} Refusal;

/* `world` is what scene_build left, and may be NULL. */
Refusal refusal_of(const Scene *scene, const CaromWorld *world, CaromStatus status);

#endif
