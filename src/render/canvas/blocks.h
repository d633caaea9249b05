/* The block characters of the solid and the fine glyph sets, and the part of a cell that each
 * covers. */
#ifndef RENDER_CANVAS_BLOCKS_H
#define RENDER_CANVAS_BLOCKS_H

#include "render/screen/screen.h"

enum { POINTS_ACROSS = 8, POINTS_DOWN = 16, MOST_BLOCKS = 80 };

/* A bit for each point of a cell: a byte for each of the upper eight rows, and then of the lower.
 */
typedef struct {
    uint64_t halves[2];
} Coverage;

typedef struct {
    uint32_t character;
    uint32_t opposite; /* which covers the rest, or 0 where only reverse video can */
    Coverage coverage;
} Block;

/* The first is the full block. Returns how many. */
size_t blocks_list(Glyphs glyphs, Block blocks[static MOST_BLOCKS]);

/* One part of a cell that is cut into two columns and so many rows. */
Coverage blocks_part(int column, int row, int rows);

/* Adds the points of one row, from `first` up to `end`. */
static inline void coverage_add(Coverage *coverage, int row, int first, int end)
{
    if (end > first)
        coverage->halves[row / 8] |= (uint64_t)((1U << end) - (1U << first)) << 8 * (row % 8);
}

#endif
