/* Reads the particle files of Princeton's algorithms course: a count, and then
 * "x y vx vy radius mass red green blue" for each ball in an elastic unit box. */
#ifndef SCENE_PARTICLES_H
#define SCENE_PARTICLES_H

#include "scene/cursor.h"
#include "scene/scene.h"

/* No statement starts with a digit, and every particle file does. */
bool particles_recognise(Cursor cursor);

void particles_read(Cursor cursor, Scene *scene);

#endif
