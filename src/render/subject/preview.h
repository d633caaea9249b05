/* A quick look at a world's first seconds, to choose a view and scales for it. */
#ifndef RENDER_SUBJECT_PREVIEW_H
#define RENDER_SUBJECT_PREVIEW_H

#include "scene/data/scene.h"

/* Takes in one moment. Returns whether it wants to see more than the usual few seconds. */
typedef bool Previewer(const CaromWorld *world, void *context);

/* It works on a copy, within a small budget, and does nothing for a large scene. */
void preview_run(const Scene *scene, const CaromWorld *world, Previewer *look, void *context);

/* Whether anything but gravity and impacts can change the motion. */
bool preview_has_forces(const Scene *scene);

#endif
