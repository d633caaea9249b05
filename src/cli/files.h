/* Finding, reading and saving scenes. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "app/state/storage.h"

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

#endif
