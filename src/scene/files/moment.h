/* From a running model to a scene file that opens at its present moment. */
#ifndef SCENE_FILES_MOMENT_H
#define SCENE_FILES_MOMENT_H

#include "scene/model/model.h"

/* Every number is exact. It has the changes that are still to come, and its events go on as they
 * would have. It has no steps. */
CaromStatus scene_write_state(const Model *model, Buffer *out);

#endif
