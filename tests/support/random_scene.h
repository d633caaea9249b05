/* Seeded random scenes, and the laws that every one of them must keep. */
#ifndef SUPPORT_RANDOM_SCENE_H
#define SUPPORT_RANDOM_SCENE_H

#include "base/buffer.h"

/* Builds closed scene number `seed`, with any scale, gravity, sizes, masses, speeds, surfaces and
 * wall angles, and runs it. Returns whether it kept the laws; `verdict` gets the scene's text, and
 * as a last comment the law that it broke. */
bool random_scene_holds(uint64_t seed, Buffer *verdict);

#endif
