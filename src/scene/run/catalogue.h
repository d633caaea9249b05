/* Tries statements on a scene alone, with no world. */
#ifndef SCENE_RUN_CATALOGUE_H
#define SCENE_RUN_CATALOGUE_H

#include "scene/model/script.h"

/* Tries every change and response, reads the events' conditions, and makes the script's catalogue.
 * Call it whenever the changes are altered. */
bool catalogue_make(Script *script, Report *report);

/* Applies the statement at the cursor to a scene, if what it adds or moves has room. */
bool catalogue_try(Cursor *cursor, Scene *scene);

#endif
