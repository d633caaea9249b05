/* The compositor of the solid and the fine glyph sets. Shapes are laid in layers on a grid of 8 by
 * 16 points in each cell, and each cell then gets the character, in up to two colours, that fits it
 * best. */
#ifndef RENDER_CANVAS_RASTER_H
#define RENDER_CANVAS_RASTER_H

#include "render/canvas/blocks.h"

/* What a point of each kind of layer weighs in the fit. A hole in a shape shows more than a bulge
 * does, and most in a thin one. */
typedef enum { WEIGHT_BACKGROUND = 4, WEIGHT_BODY = 5, WEIGHT_WALL = 9, WEIGHT_ARROW = 11 } Weight;

typedef struct {
    Colour colour;
    Weight weight;
} Paint;

typedef struct Raster Raster;

/* NULL when memory runs out. */
Raster *raster_begin(Area area, Glyphs glyphs);

/* Later shapes cover earlier ones. */

/* Where a convex shape starts and ends, at some height. */
typedef Interval Chord(const void *shape, double height);
void raster_fill(Raster *raster, Rect bounds, Chord *chord, const void *shape, Paint paint);

/* Fills the smallest part of a cell that the glyph set can light anywhere. */
void raster_pixel(Raster *raster, Vec place, Paint paint);
/* One pixel wide. Its ends must be near the area. */
void raster_line(Raster *raster, Vec from, Vec to, Paint paint);

/* A character that lies over the cell, with what is under it as its background. */
void raster_glyph(Raster *raster, Vec place, uint32_t character, Colour colour);
bool raster_is_clear(const Raster *raster, Vec place);

/* Draws the cells, and frees the raster. */
void raster_finish(Raster *raster, Screen *screen);

#endif
