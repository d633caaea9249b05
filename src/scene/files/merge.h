/* Writes statements into a scene's own text, and leaves the rest of it as it was typed. */
#ifndef SCENE_FILES_MERGE_H
#define SCENE_FILES_MERGE_H

#include "base/buffer.h"

/* Appends a text that means what `text` does with those overrides. Both are decoded and sound. A
 * setting or a let takes the place of the old one, and all else goes at the end. */
void merge_overrides(const char *text, const char *overrides, int format, Buffer *out);

#endif
