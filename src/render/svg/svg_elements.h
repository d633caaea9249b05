/* The SVG elements for a figure's shapes and a screen's text. */
#ifndef RENDER_SVG_SVG_ELEMENTS_H
#define RENDER_SVG_SVG_ELEMENTS_H

#include "render/screen/screen.h"

/* A cell's size, in units fine enough for whole numbers to do. */
enum { SVG_CELL_WIDTH = 20, SVG_CELL_HEIGHT = 40 };

/* Appends one shape, and any like it that follow and can share its element. Returns how many.
 */
size_t svg_shapes(const Figure *figure, size_t first, Buffer *out);

/* Appends whatever in a row is no part of a shape. */
void svg_text_row(const Screen *screen, int row, Buffer *out);

#endif
