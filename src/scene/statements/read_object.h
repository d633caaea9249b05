/* Reads the statements that add an object: its points, and then its options. */
#ifndef SCENE_STATEMENTS_READ_OBJECT_H
#define SCENE_STATEMENTS_READ_OBJECT_H

#include "scene/statements/seats.h"
#include "scene/statements/vocabulary.h"

/* The cursor is just past the keyword, which stands at `keyword`. An object with an error is left
 * out, and the reference's number is then 0. */
Reference object_read(ObjectKind kind, Cursor *cursor, Spot keyword, Scene *scene,
                      PlacementList *seats);

#endif
