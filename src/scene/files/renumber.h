/* A saved moment numbers its objects afresh, so text that says ball3 must be written again. */
#ifndef SCENE_FILES_RENUMBER_H
#define SCENE_FILES_RENUMBER_H

#include "scene/model/model.h"

/* Appends the rest of the cursor's line, with the numbers that a save of this model would give.
 * False if it names something that is gone. */
bool renumber_line(const Model *model, Cursor cursor, Buffer *out);

/* What an object that is there, or a fill, is called in such a save. */
Line renumber_object(const Scene *scene, Reference object);
Line renumber_fill(const Scene *scene, size_t fill);

#endif
