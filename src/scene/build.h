/* From a scene to a world. */
#ifndef SCENE_BUILD_H
#define SCENE_BUILD_H

#include "scene/walls.h"

/* Builds and starts a world. If the start refuses it, it is still there, to be asked
 * for its problems. The caller destroys it in any case. */
CaromStatus scene_build(const Scene *scene, CaromWorld **world);

/* The same for a state that a world has reached, whose overlaps are its own business. */
CaromStatus scene_resume(const Scene *state, CaromWorld **world);

#endif
