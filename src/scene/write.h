/* From a world back to scene text. */
#ifndef SCENE_WRITE_H
#define SCENE_WRITE_H

#include "scene/model.h"

/* Appends a scene file that opens at the world's present state, with every number exact. */
CaromStatus scene_write_state(const Scene *scene, const CaromWorld *world, Buffer *out);

#endif
