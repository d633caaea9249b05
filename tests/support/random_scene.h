/* The laws that every random scene must keep. */
#ifndef SUPPORT_RANDOM_SCENE_H
#define SUPPORT_RANDOM_SCENE_H

#include "support/scene_maker.h"

/* Builds that scene and runs it. Returns whether it kept the laws; `verdict` gets the scene's text,
 * and as a last comment the law that it broke. */
bool random_scene_holds(SceneKind kind, uint64_t seed, Buffer *verdict);

#endif
