/* From a world back to scene text. */
#ifndef SCENE_FILES_WRITE_H
#define SCENE_FILES_WRITE_H

#include "scene/model/model.h"

/* Appends a scene file that opens at the model's present state, with every number exact, and has
 * the changes that are still to come. */
CaromStatus scene_write_state(const Model *model, Buffer *out);

#endif
