/* The rows of a panel of numbers. */
#ifndef RENDER_PANELS_ROWS_H
#define RENDER_PANELS_ROWS_H

#include "base/line.h"
#include "render/screen/screen.h"

/* The cells for a short label and for any other, and the digits of a value. */
enum { ROW_SHORT_LABEL = 3, ROW_LONG_LABEL = 10, ROW_DIGITS = 4 };

/* Writes one row, and takes it off the top of the area. */
void row_put(Screen *screen, Area *area, const char *label, Line value);

Line row_scalar(double value, const char *unit);

#endif
