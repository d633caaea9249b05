/* A scene's links, and the statements that add them. */
#ifndef SCENE_STATEMENTS_LINKS_H
#define SCENE_STATEMENTS_LINKS_H

#include "scene/data/names.h"

/* Reads its ends and any pulleys between them, up to its options. */
bool link_read_anchors(Cursor *cursor, Spot keyword, Scene *scene, SceneLink *link);
/* The lowest that has anchors like its own. */
int link_format(const Scene *scene, const SceneLink *link);

/* Takes away the links that end on something that is no longer there. */
void links_drop_loose(Scene *scene);
/* Takes away a ball's joins, as when it is moved. */
void links_unjoin(Scene *scene, Reference ball);

#endif
