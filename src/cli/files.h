/* Finding, reading and saving scenes, and reading a folder of them. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "app/state/storage.h"
#include "base/array.h"
#include "base/buffer.h"
#include "lessons/lessons.h"

/* Only the first waits for the disk, and so outlasts a power cut. */
typedef enum { SAVE_DURABLY, SAVE_QUICKLY } Durability;

/* It keeps the file's owner, mode and ACL, and any symbolic link to it. On failure `why` says why.
 */
bool saving_replace(const char *path, const Buffer *text, Durability durability, Buffer *why);

typedef enum { ORIGIN_FILE, ORIGIN_LESSON, ORIGIN_INPUT } Origin;

/* A file's name wins over a lesson's. */
Origin files_origin(const char *name);

/* As an error names it. */
const char *files_shown_name(const char *name);

/* Reads a file, a lesson, or standard input for "-". It stops early at what can be no scene, and
 * leaves that for the loader to refuse. On failure `why` says why. */
bool files_read(const char *name, Buffer *bytes, Buffer *why);

/* How the app reaches the file system. */
extern const Storage FILE_STORAGE;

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
