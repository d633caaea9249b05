/* Where a scene's table comes from: a file that it names, or its own `row` lines. */
#ifndef SCENE_LAB_SOURCE_H
#define SCENE_LAB_SOURCE_H

#include "scene/lab/lab.h"

typedef struct {
    const char *scene_path; /* whose folder a table's path starts from */
    /* These are NULL where no file may be opened. */
    bool (*exists)(const char *path);
    bool (*read)(const char *path, Buffer *bytes, Buffer *why);
} TableFiles;

/* The `data` statement that counts, or NULL. */
const Statement *source_statement(const Script *script);

/* A file wins over `row` lines, if it may be opened. With neither, the table is left empty. Free it
 * either way. */
bool source_read(const Script *script, TableFiles files, DataTable *table, Report *report);

/* Appends a scene's text with its `row` lines left blank, so that it is quick to read again. */
void source_leave_out_rows(const char *text, Buffer *out);
/* Replaces any `data` lines in a scene's text by the lab's rows, so that it needs no file. */
void source_carry_rows(const Lab *lab, Buffer *text);

#endif
