/* A table of measurements, as a logger, a video tracker or a spreadsheet saved it. */
#ifndef SCENE_LAB_TABLE_H
#define SCENE_LAB_TABLE_H

#include "scene/model/model.h"

/* Whether all of the text is a unit, in symbols or in words, and with or without brackets. */
bool heading_is_unit(Span text, Unit *unit);

typedef struct {
    Span group; /* before a colon, as in "Run 1: Time (s)"; it may be empty */
    Span name;
    Unit unit;     /* whose text is empty if there is none */
    Span odd_unit; /* a word in brackets that reads as no unit, or nothing */
} Heading;

/* The result points into the text. */
Heading heading_read(const char *text);

enum { TABLE_MOST_ROWS = 1000000, TABLE_MOST_COLUMNS = 1000 };
enum { TABLE_MOST_CELLS = 30000000, TABLE_MOST_BYTES = 256 << 20 };

/* A cell, for a message. Its line is 0 if there is none. */
typedef struct {
    uint32_t line;
    Word text;
} Example;

typedef struct {
    char heading[320];
    ARRAY(double) values; /* NAN for a gap; it may stop short of the last rows */
    size_t numbers;

    /* What would make it unsafe to use. That matters only if it is used. */
    Example text;       /* that is no number */
    Example marks[2];   /* a decimal point, and a decimal comma */
    bool is_certain[2]; /* that such a mark is no mark of thousands */
} DataColumn;

/* A zeroed table is empty. */
typedef struct {
    Line name; /* of its file; empty if its rows were typed in the scene */
    bool has_commas_between;
    ARRAY(DataColumn) columns;
    ARRAY(uint32_t) lines; /* of each row */
} DataTable;

/* It reports at `spot`, naming the table's file and line. Free the table either way. */
bool table_read_file(const Buffer *bytes, const char *name, DataTable *table, Spot spot,
                     Report *report);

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
void table_free(DataTable *table);

static inline double table_cell(const DataTable *table, size_t row, size_t column)
{
    const DataColumn *own = &table->columns.items[column];
    return row < own->values.count ? own->values.items[row] : NAN;
}

/* Like "line 12 of drop.txt". */
Line table_place(const DataTable *table, uint32_t line);

/* Finds a column by what was typed between its brackets, and checks that its cells can be trusted.
 * Returns SIZE_MAX, having reported why, if not. */
size_t table_find(const DataTable *table, const char *typed, Spot spot, Report *report);
/* The same check, for the column with this index. */
bool table_trusts(const DataTable *table, size_t index, Spot spot, Report *report);
/* The only column that is called t or time, or SIZE_MAX. */
size_t table_time_column(const DataTable *table);
/* Like "[1] t (s), [2] x (m)". */
Line table_list_columns(const DataTable *table);

/* Appends `row` statements that give the same table, but with gaps in the columns that aren't used.
 * `is_used` has an entry for each column. */
void table_write_rows(const DataTable *table, const bool *is_used, Buffer *out);

#endif
