/* The let statements, and the unit of angles. They are read before all else, since any line may
 * depend on them. */
#ifndef SCENE_STATEMENTS_PARAMETERS_H
#define SCENE_STATEMENTS_PARAMETERS_H

#include "scene/data/names.h"

/* Each cursor is at the start of its text. An override takes the place of the file's own value. */
void parameters_read(Cursor file, Cursor overrides, Scene *scene);

#endif
