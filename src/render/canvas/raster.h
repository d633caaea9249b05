/* Solid bodies in block characters. Shapes are laid in layers on a grid of 8 by 16 points in each
 * cell, and each cell then gets the character, in up to two colours, that fits it best. */
#ifndef RENDER_CANVAS_RASTER_H
#define RENDER_CANVAS_RASTER_H

#include "render/screen/screen.h"

typedef struct Raster Raster;

Raster *raster_begin(Area area, Glyphs glyphs);

/* A shape to be filled, in columns and rows. */
typedef struct Solid {
    Rect bounds;
    Interval (*chord)(const struct Solid *shape, double y); /* its left and right at a height */
    const Vec *corners;                                     /* the four of a rectangle */
    double rows; /* of pixels in a cell, for a disc that is made of whole pixels */
} Solid;

/* Later shapes cover earlier ones. */
void raster_fill(Raster *raster, Solid shape, Colour colour);

/* Puts a character over the cell, with the cell's fill as its background. If the cell already has
 * one for a different place, the new one goes in the next cell. */
void raster_glyph(Raster *raster, Vec place, uint32_t character, Colour colour);

/* Draws the cells, and frees the raster. */
void raster_finish(Raster *raster, Screen *screen);

#endif
