/* A teacher's own folder of scenes, read once for the lesson menu. */
#ifndef CLI_FOLDER_H
#define CLI_FOLDER_H

#include "base/array.h"
#include "base/buffer.h"
#include "lessons/lessons.h"

typedef struct {
    ARRAY(Lesson) lessons; /* each one's strings are a single block, which starts at its topic */
} Folder;

/* Whether the name is a folder's, and no lesson's. */
bool folder_is_named(const char *name);

/* Takes the files whose names end in .scene, in order. On failure `why` says why. Free it either
 * way. */
bool folder_read(const char *path, Folder *folder, Buffer *why);
void folder_free(Folder *folder);

#endif
