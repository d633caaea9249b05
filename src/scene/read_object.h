/* Reads the statements that add an object: its points, and then its options. */
#ifndef SCENE_READ_OBJECT_H
#define SCENE_READ_OBJECT_H

#include "scene/fields.h"

/* The cursor is just past the keyword, which stands at `keyword`. An object with an error is left
 * out. `line` is what its label will carry. */
void object_read(ObjectKind kind, Cursor *cursor, Spot keyword, uint32_t line, Scene *scene);

#endif
