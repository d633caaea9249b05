/* Finding, reading and saving scenes, and reading a folder of them. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "app/state/setup.h"
#include "base/array.h"
#include "base/text.h"
#include "lessons/lessons.h"

/* In any letter case. `ending` starts with its dot. */
bool has_ending(const char *name, const char *ending);

/* Only the first waits for the disk, and so outlasts a power cut. */
typedef enum { SAVE_DURABLY, SAVE_QUICKLY } Durability;

/* Writes all or nothing, and keeps the file's owner, mode and ACL, and any symbolic link to it.
 * Returns NULL, or why it could not. */
const char *files_save(const char *path, const Buffer *text, Durability durability);

typedef enum { ORIGIN_FILE, ORIGIN_LESSON, ORIGIN_INPUT } Origin;

/* A file's name wins over a lesson's. */
Origin files_origin(const char *name);

/* As an error names it. */
const char *files_shown_name(const char *name);

/* Reads a file, a lesson, or standard input for "-". It stops early at what can be no scene, and
 * leaves that for the loader to refuse. On failure `why` says why. */
bool files_read(const char *name, Buffer *bytes, Buffer *why);

/* Reads on until it has about `most` bytes. Returns 0 or an errno value. */
int read_bytes(int file, size_t most, Buffer *bytes);
/* False, with errno set, if not all of it could be written. */
bool write_bytes(int file, const Buffer *text);

/* How the app reaches the file system. */
extern const Storage FILE_STORAGE;

/* Each lesson's strings are a single block, which starts at its topic. */
typedef ARRAY(Lesson) Folder;

/* Whether the name is a folder's, and no lesson's. */
bool folder_is_named(const char *name);

/* Takes the files whose names end in .scene, in order. It exits if it cannot. */
Folder folder_read(const char *path);
void folder_free(Folder *folder);

#endif
