/* When there are more specks than the glyphs can show, each cell is shaded by how many it holds. */
#ifndef RENDER_CANVAS_DENSITY_H
#define RENDER_CANVAS_DENSITY_H

#include "render/canvas/canvas.h"

/* A ball is a speck below this radius, in columns. */
#define DENSITY_RADIUS 0.35

typedef struct {
    uint32_t count;
    Colour colour; /* of the majority, if there is one */
    uint32_t lead; /* its lead over the others so far */
} Tally;

typedef struct {
    const Canvas *canvas;
    Tally *tallies;
} Density;

/* False if so many balls are better drawn one by one, or if memory runs out. */
bool density_begin(Density *density, const Canvas *canvas, size_t balls);

/* False if the place is out of view. */
static inline bool density_add(Density *density, Vec place, Colour colour)
{
    const Area area = density->canvas->area;
    int column = 0;
    int row = 0;
    if (!canvas_locate(density->canvas, place, &column, &row))
        return false;
    Tally *tally = &density->tallies[(row - area.top) * area.width + column - area.left];
    tally->count++;
    tally->colour = tally->lead == 0 ? colour : tally->colour;
    tally->lead = tally->colour == colour ? tally->lead + 1 : tally->lead - 1;
    return true;
}

/* Draws the shades, and frees the tallies. */
void density_finish(Density *density);

#endif
