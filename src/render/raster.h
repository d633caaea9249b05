/* The solid glyph set. Shapes are laid on a grid of 8 by 16 points in each cell, and each cell then
 * gets the block character, in up to two colours, that fits it best. */
#ifndef RENDER_RASTER_H
#define RENDER_RASTER_H

#include "render/screen.h"

enum { RASTER_LAYERS = 3 };

/* A bit for each point: a byte for each of the upper eight rows, and then of the lower. */
typedef struct {
    uint64_t halves[2];
} Coverage;

typedef struct {
    Coverage coverage[RASTER_LAYERS];
    Colour colours[RASTER_LAYERS];
    uint8_t count;
    uint8_t walls; /* a bit for each layer that is one, and so must not be broken */
} RasterCell;

typedef struct {
    Area area;
    RasterCell *cells;
} Raster;

/* False when memory runs out. */
bool raster_begin(Raster *raster, Area area);

/* Later shapes cover earlier ones. The radius is in columns. */
void raster_disc(Raster *raster, Vec centre, double radius, Colour colour);
/* Fills the quarter of a cell that the place is in. */
void raster_quadrant(Raster *raster, Vec place, Colour colour, bool is_wall);

/* Draws the cells, and frees the raster. */
void raster_finish(Raster *raster, Screen *screen);

#endif
