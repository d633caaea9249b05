/* Whether something that has been added, moved or enlarged has room at the start. A saved pile has
 * overlaps of its own, so only that one object is judged. */
#ifndef SCENE_STATEMENTS_ROOM_H
#define SCENE_STATEMENTS_ROOM_H

#include "scene/data/names.h"

/* If not, reports at the spot what is in the way. */
bool room_check(Scene *scene, Reference object, Spot spot, Report *report);

#endif
