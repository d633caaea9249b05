/* Writes a formula as it would be typed. */
#ifndef SCENE_FILES_WRITE_FORMULA_H
#define SCENE_FILES_WRITE_FORMULA_H

#include "scene/data/scene.h"

/* Two values come out as a point. */
void formula_write(const Scene *scene, FormulaId id, Buffer *out);

#endif
