/* Short text, returned by value. What does not fit is cut off. */
#ifndef BASE_LINE_H
#define BASE_LINE_H

#include "base/buffer.h"

typedef struct {
    char text[1024];
} Line;

PRINTF_LIKE(1) Line line_of(const char *format, ...);

/* As much of the text as fits in so many cells. */
Line line_cut(const char *text, int cells);
/* The same, with spaces to fill them. */
Line line_in_cells(const char *text, int cells);
/* With a full stop, unless it has an ending of its own. */
Line line_as_sentence(const char *text);

#endif
