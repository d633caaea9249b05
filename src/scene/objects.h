/* Reads the statements that add an object: its points, and then its options. */
#ifndef SCENE_OBJECTS_H
#define SCENE_OBJECTS_H

#include "scene/fields.h"

/* The cursor is just past the keyword, which stands at `keyword`. An object with an error is left
 * out. `line` is what its label will carry. */
void object_read(ObjectKind kind, Cursor *cursor, Spot keyword, uint32_t line, Scene *scene);

/* Adds the four corners of a box to the scene's points. False when memory runs out. */
bool object_add_corners(Scene *scene, Rect box);

#endif
