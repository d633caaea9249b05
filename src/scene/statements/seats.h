/* on=NAME and inside=NAME: setting a ball on a wall, and a fill within one. */
#ifndef SCENE_STATEMENTS_SEATS_H
#define SCENE_STATEMENTS_SEATS_H

#include "scene/data/names.h"
#include "scene/data/walls.h"

/* It has to wait, since the wall may stand further down the file, or be changed there. */
typedef struct {
    Reference object;
    Cursor name;
} PendingPlacement;

typedef ARRAY(PendingPlacement) PlacementList;

/* `name` is in the line that the cursor is on. */
void seats_add(PlacementList *seats, SceneBall *ball, const Cursor *cursor, const char *name);

void seats_add_fill(PlacementList *seats, const SceneFill *fill, const Cursor *cursor,
                    const char *name);

/* Moves the balls, and frees the list. */
void seats_take(PlacementList *seats, Scene *scene);

/* The index of the standing wall or peg whose surface is nearest, or SIZE_MAX if there is none. */
size_t seats_nearest_wall(const Scene *scene, const CaromWorld *world, Vec point);

#endif
