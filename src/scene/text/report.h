/* The errors and warnings from reading a scene. A zeroed report is empty. */
#ifndef SCENE_TEXT_REPORT_H
#define SCENE_TEXT_REPORT_H

#include "base/text.h"

#include <stdarg.h>

enum { REPORT_MOST_ERRORS = 20 };

/* A place in the source. Line 0 stands for the scene as a whole. */
typedef struct {
    uint32_t line;
    bool in_override;       /* `line` then counts the --set statements */
    const char *line_start; /* NULL if there is no text to show */
    const char *at;
} Spot;

typedef struct {
    uint32_t line, column; /* from 1; the column counts characters */
    bool in_override, is_warning;
    char text[720];
    char excerpt[400];
    int caret; /* in cells from the start of the excerpt */
} Finding;

typedef struct {
    Finding findings[REPORT_MOST_ERRORS + 2]; /* in the order of their places */
    size_t count;
    size_t errors; /* those past the limit included */

    bool has_warned_of_degrees;
} Report;

/* Returns false, for its caller to pass on. A NULL report takes nothing down. */
PRINTF_LIKE(3) bool report_error(Report *report, Spot spot, const char *format, ...);
PRINTF_LIKE(3) void report_warning(Report *report, Spot spot, const char *format, ...);
void report_add(Report *report, Spot spot, bool is_warning, const char *format, va_list arguments);

/* Gives the findings that know only their line an excerpt, from the text that has that line. */
void report_quote_lines(Report *report, const char *text, const char *overrides);

/* The first error, or failing that the first warning, or NULL. */
const Finding *report_headline(const Report *report);

/* Appends each finding as FILE:LINE:COLUMN: text, with its line and a caret. */
void report_write(const Report *report, const char *file, Buffer *out);

#endif
