/* A scene's links, and the statements that add them. */
#ifndef SCENE_STATEMENTS_LINKS_H
#define SCENE_STATEMENTS_LINKS_H

#include "scene/data/names.h"

/* Reads its ends and any pulleys between them, up to its options. The points go to the end of the
 * scene's. */
bool link_read_ends(Cursor *cursor, Spot keyword, Scene *scene, SceneLink *link);

/* Takes away the links that end on something that is no longer there. */
void links_drop_loose(Scene *scene);
/* Takes away a ball's joins, as when it is moved. */
void links_unjoin(Scene *scene, Reference ball);
void links_remove(Scene *scene, size_t link);

#endif
