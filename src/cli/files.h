/* Finding, reading and saving scenes, and reading a folder of them. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "app/state/setup.h"
#include "base/array.h"

#include <sys/types.h>

/* In any letter case. `ending` starts with its dot. */
bool has_ending(const char *name, const char *ending);

/* Only a durable save waits for the disk, and so survives a power cut. */
typedef enum { SAVE_DURABLY, SAVE_QUICKLY } Durability;

/* Writes all or nothing, and keeps the file's owner, mode and ACL, and any symbolic link to it.
 * Returns NULL, or why it could not, in the manner of strerror. */
const char *files_save(const char *path, const Buffer *text, Durability durability);

typedef enum { ORIGIN_FILE, ORIGIN_LESSON, ORIGIN_INPUT } Origin;

/* A file's name wins over a lesson's. */
Origin files_origin(const char *name);

/* The name to use in an error message. */
const char *files_shown_name(const char *name);

/* Reads a file, a lesson, or standard input for "-". It stops early at what can be no scene, and
 * leaves that for the loader to refuse. On failure `why` says why. */
bool files_read(const char *name, Buffer *bytes, Buffer *why);

/* What has been read of a file that another account may have made. The caller frees the text. */
typedef struct {
    Buffer text;
    uid_t owner;
    int error; /* 0 or an errno value */
} PlainFile;

/* Reads about `most` bytes of a regular file, with more flags for open. It never blocks. */
PlainFile files_read_plain(const char *path, int flags, size_t most);

/* How the app reaches the file system. */
extern const Storage FILE_STORAGE;

typedef ARRAY(Lesson) Folder;

/* Takes the files whose names end in .scene, in order, or exits. They last as long as the process.
 * Gives none if the name is no folder's, or is a lesson's. */
Folder folder_read(const char *path);

#endif
