#include "render/canvas/density.h"

enum { SHADES = 8 };

bool density_begin(Density *density, const Canvas *canvas, size_t balls)
{
    const size_t cells = (size_t)canvas->area.width * (size_t)canvas->area.height;
    const size_t drawable = canvas_has_braille(canvas) ? 2 * cells : cells;
    *density = (Density){
        canvas, balls > drawable && !canvas->screen->figure ? calloc(cells, sizeof(Tally)) : NULL};
    return density->tallies != NULL;
}

void density_finish(Density *density)
{
    static const uint32_t RAMPS[GLYPHS_COUNT][SHADES] = {
        [GLYPHS_ASCII] = {'.', ':', ';', '+', 'x', '%', '#', '@'},
        [GLYPHS_BLOCKS] = {0x2591, 0x2591, 0x2591, 0x2592, 0x2592, 0x2593, 0x2593, FULL_BLOCK},
        [GLYPHS_SOLID] = {0x2591, 0x2591, 0x2591, 0x2592, 0x2592, 0x2593, 0x2593, FULL_BLOCK},
        [GLYPHS_FINE] = {0x2591, 0x2591, 0x2591, 0x2592, 0x2592, 0x2593, 0x2593, FULL_BLOCK},
        [GLYPHS_BRAILLE] = {0x2802, 0x2822, 0x282A, 0x286A, 0x286B, 0x28EB, 0x28FB, 0x28FF},
    };
    const Area area = density->canvas->area;
    const int cells = area.width * area.height;
    /* The middle shade is the density that the average ball finds around itself. */
    double sum = 0;
    double sum_of_squares = 0;
    for (int i = 0; i < cells; i++) {
        sum += density->tallies[i].count;
        sum_of_squares += square(density->tallies[i].count);
    }
    for (int i = 0; i < cells; i++) {
        const Tally tally = density->tallies[i];
        if (tally.count == 0)
            continue;
        const double darkest = greater(2 * sum_of_squares / sum, SHADES);
        const size_t shade = (size_t)clamp(ceil(SHADES * tally.count / darkest) - 1, 0, SHADES - 1);
        screen_put(density->canvas->screen, area.left + i % area.width, area.top + i / area.width,
                   RAMPS[density->canvas->glyphs][shade], (Pen){tally.colour, STYLE_PLAIN});
    }
    free(density->tallies);
}
