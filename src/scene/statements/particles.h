/* Reads the particle files of Princeton's algorithms course: a count, and then
 * "x y vx vy radius mass red green blue" for each ball in an elastic unit box. */
#ifndef SCENE_STATEMENTS_PARTICLES_H
#define SCENE_STATEMENTS_PARTICLES_H

#include "scene/data/scene.h"
#include "scene/text/cursor.h"

/* No statement starts with a digit, and every particle file does. */
bool particles_recognise(Cursor cursor);

void particles_read(Cursor cursor, Scene *scene);

#endif
