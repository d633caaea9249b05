/* The let statements, and the unit of angles. They are read before all else, since any line may
 * depend on them. */
#ifndef SCENE_FILES_PARAMETERS_H
#define SCENE_FILES_PARAMETERS_H

#include "scene/model/script.h"

/* Each cursor is at the start of its text. An override takes the place of the file's own value. */
void parameters_read(Cursor file, Cursor overrides, Script *script);

/* A statement that gives it this value in SI, written in its own unit. */
Line parameter_statement(const Scene *scene, const Parameter *parameter, double value);

#endif
