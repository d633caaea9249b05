/* Cuts the lines of a table into cells, and reads the numbers in those. */
#ifndef SCENE_LAB_CELLS_H
#define SCENE_LAB_CELLS_H

#include "scene/lab/table.h"

typedef enum {
    SEPARATOR_TAB,
    SEPARATOR_SEMICOLON,
    SEPARATOR_BAR,
    SEPARATOR_COMMA,
    SEPARATOR_SPACES, /* any run of them */
    SEPARATOR_SPACE,  /* each one, so that two in a row make an empty cell */
} Separator;

typedef enum { CELL_GAP, CELL_NUMBER, CELL_TEXT } CellKind;

typedef struct {
    Span text; /* without its quotes and padding */
    CellKind kind;
    double value;
    char decimal_mark;     /* '.' or ',', or 0 if it shows neither */
    bool may_be_thousands; /* as in 1,234, which is read as a decimal */
} Cell;

typedef struct {
    Cell cells[TABLE_MOST_COLUMNS];
    size_t count;
    size_t width; /* up to its last cell that is not empty */
    size_t numbers, texts;
    bool is_comment; /* then the cells are those after the comment's sign */
    bool is_too_wide;
} CellRow;

/* `line` is in decoded text. Returns the start of the next row. */
const char *cells_split(const char *line, Separator separator, CellRow *row);

/* The one that makes the most sense of the text's first lines. `row` is room to work in. */
Separator cells_separator(const char *text, CellRow *row);

/* So many lines are taken to show what a table is like. */
enum { SAMPLE_LINES = 2000 };

#endif
