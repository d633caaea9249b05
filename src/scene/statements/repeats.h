/* The for statement, and the {...} in a name. Both are worked out in the text, before it is read.
 */
#ifndef SCENE_STATEMENTS_REPEATS_H
#define SCENE_STATEMENTS_REPEATS_H

#include "scene/data/scene.h"

enum { MOST_REPEATS = 1000000 };

/* Appends the lines that the one at the cursor stands for. False if it stands for itself. After an
 * error it appends nothing. `count` is of the lines that have been made so in the whole scene. */
bool repeats_expand(Cursor line, size_t *count, Buffer *out);

#endif
