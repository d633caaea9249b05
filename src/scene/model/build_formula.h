/* From a scene's formula to a world's. */
#ifndef SCENE_MODEL_BUILD_FORMULA_H
#define SCENE_MODEL_BUILD_FORMULA_H

#include "scene/data/scene.h"

/* For no formula it gives none. */
CaromStatus build_formula(const Scene *scene, FormulaId id, CaromWorld *world,
                          CaromFormula *formula);

/* The line of the scene's formula that has stopped the world, or 0. */
uint32_t build_faulty_line(const Scene *scene, CaromWorld *world);

#endif
