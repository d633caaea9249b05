/* The statements change and remove. The cursor is just past the keyword. */
#ifndef SCENE_STATEMENTS_AMEND_H
#define SCENE_STATEMENTS_AMEND_H

#include "scene/statements/object_options.h"
#include "scene/statements/seats.h"

typedef struct {
    Reference object;

    bool needs_room;   /* it has moved or grown */
    bool needs_places; /* it is one ball of a fill that is yet to be placed, so nothing was done */
} Amendment;

Amendment amend_change(Cursor *cursor, Scene *scene, PlacementList *seats);
Amendment amend_remove(Cursor *cursor, Scene *scene);

#endif
