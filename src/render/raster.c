#include "render/raster.h"

enum { ACROSS = 8, DOWN = 16 };

#define EVERY_ROW(byte) (0x0101010101010101U * (byte))
#define LEFT EVERY_ROW(0x0F)
#define RIGHT EVERY_ROW(0xF0)
#define LOWEST(rows) (UINT64_MAX << 8 * (8 - (rows)))

/* What each kind of point weighs in the fit. A hole in a shape shows more than a bulge does. */
enum { BACKGROUND_WEIGHT = 4, BALL_WEIGHT = 5, WALL_WEIGHT = 9 };

typedef struct {
    uint32_t character;
    uint32_t opposite; /* which covers the rest, or 0 where only reverse video can */
    Coverage coverage;
} Block;

static const Block BLOCKS[] = {
    {FULL_BLOCK, ' ', {{UINT64_MAX, UINT64_MAX}}},
    {LOWER_BLOCK, UPPER_BLOCK, {{0, UINT64_MAX}}},
    {0x258C, 0x2590, {{LEFT, LEFT}}},
    {0x2598, 0x259F, {{LEFT, 0}}},
    {0x259D, 0x2599, {{RIGHT, 0}}},
    {0x2596, 0x259C, {{0, LEFT}}},
    {0x2597, 0x259B, {{0, RIGHT}}},
    {0x259A, 0x259E, {{LEFT, RIGHT}}},
    {0x2581, 0, {{0, LOWEST(2)}}},
    {0x2582, 0, {{0, LOWEST(4)}}},
    {0x2583, 0, {{0, LOWEST(6)}}},
    {0x2585, 0, {{LOWEST(2), UINT64_MAX}}},
    {0x2586, 0, {{LOWEST(4), UINT64_MAX}}},
    {0x2587, 0, {{LOWEST(6), UINT64_MAX}}},
    {0x258E, 0, {{EVERY_ROW(0x03), EVERY_ROW(0x03)}}},
    {0x258D, 0, {{EVERY_ROW(0x07), EVERY_ROW(0x07)}}},
    {0x258B, 0, {{EVERY_ROW(0x1F), EVERY_ROW(0x1F)}}},
    {0x258A, 0, {{EVERY_ROW(0x3F), EVERY_ROW(0x3F)}}},
};

bool raster_begin(Raster *raster, Area area)
{
    *raster = (Raster){area, calloc((size_t)area.width * (size_t)area.height, sizeof(RasterCell))};
    return raster->cells != NULL;
}

static int overlap(Coverage a, Coverage b)
{
    return __builtin_popcountll(a.halves[0] & b.halves[0]) +
           __builtin_popcountll(a.halves[1] & b.halves[1]);
}

static Coverage without(Coverage a, Coverage b)
{
    return (Coverage){{a.halves[0] & ~b.halves[0], a.halves[1] & ~b.halves[1]}};
}

/* When the layers run out, the smallest is taken over. */
static void cover(RasterCell *cell, Coverage coverage, Colour colour, bool is_wall)
{
    size_t layer = cell->count;
    size_t smallest = 0;
    for (size_t i = 0; i < cell->count; i++) {
        cell->coverage[i] = without(cell->coverage[i], coverage);
        layer = cell->colours[i] == colour ? i : layer;
        if (overlap(cell->coverage[i], cell->coverage[i]) <
            overlap(cell->coverage[smallest], cell->coverage[smallest]))
            smallest = i;
    }
    layer = layer < RASTER_LAYERS ? layer : smallest;
    cell->count = (uint8_t)(cell->count + (layer == cell->count));
    cell->colours[layer] = colour;
    cell->coverage[layer].halves[0] |= coverage.halves[0];
    cell->coverage[layer].halves[1] |= coverage.halves[1];
    cell->walls = (uint8_t)(cell->walls | (is_wall ? 1U << layer : 0));
}

static RasterCell *cell_at(const Raster *raster, int column, int row)
{
    return &raster
                ->cells[(row - raster->area.top) * raster->area.width + column - raster->area.left];
}

void raster_quadrant(Raster *raster, Vec place, Colour colour, bool is_wall)
{
    const Rect bounds = area_bounds(raster->area);
    if (!(place.x >= bounds.low.x && place.x < bounds.high.x && place.y >= bounds.low.y &&
          place.y < bounds.high.y))
        return;
    Coverage coverage = {{0, 0}};
    coverage.halves[place.y - floor(place.y) >= 0.5] =
        place.x - floor(place.x) < 0.5 ? LEFT : RIGHT;
    cover(cell_at(raster, (int)place.x, (int)place.y), coverage, colour, is_wall);
}

void raster_disc(Raster *raster, Vec centre, double radius, Colour colour)
{
    const Rect bounds = area_bounds(raster->area);
    const int bottom = (int)clamp(centre.y + radius / 2 + 1, bounds.low.y, bounds.high.y);
    const int right = (int)clamp(centre.x + radius + 1, bounds.low.x, bounds.high.x);
    for (int row = (int)clamp(centre.y - radius / 2, bounds.low.y, bounds.high.y); row < bottom;
         row++) {
        double chords[DOWN];
        for (size_t y = 0; y < DOWN; y++)
            chords[y] = sqrt(greater(
                square(radius) - square(2 * (row + ((double)y + 0.5) / DOWN - centre.y)), 0));
        for (int column = (int)clamp(centre.x - radius, bounds.low.x, bounds.high.x);
             column < right; column++) {
            Coverage coverage = {{0, 0}};
            for (size_t y = 0; y < DOWN; y++) {
                const int first =
                    (int)clamp(ACROSS * (centre.x - chords[y] - column) + 0.5, 0, ACROSS);
                const int end =
                    (int)clamp(ACROSS * (centre.x + chords[y] - column) + 0.5, 0, ACROSS);
                coverage.halves[y / 8] |= (uint64_t)((1U << end) - (1U << first)) << 8 * (y % 8);
            }
            if (coverage.halves[0] | coverage.halves[1])
                cover(cell_at(raster, column, row), coverage, colour, false);
        }
    }
}

/* A layer, or `count` for the background; and how well it fills some part of the cell. */
typedef struct {
    size_t layer;
    int score;
} Choice;

static Choice best_in(const RasterCell *cell, Coverage part)
{
    Choice best = {cell->count, 0};
    for (size_t i = 0; i < cell->count; i++) {
        const int score =
            overlap(cell->coverage[i], part) * (cell->walls >> i & 1 ? WALL_WEIGHT : BALL_WEIGHT);
        best = score > best.score ? (Choice){i, score} : best;
        part = without(part, cell->coverage[i]);
    }
    const int score = overlap(part, part) * BACKGROUND_WEIGHT;
    return score > best.score ? (Choice){cell->count, score} : best;
}

/* These may be the terminal's own ink, which cannot be a background. */
static bool is_plain_ink(Colour colour)
{
    return colour == COLOUR_UNSET || colour == COLOUR_GRAY || colour == COLOUR_WHITE ||
           colour == COLOUR_BLACK;
}

/* Gives the colour to the part of the cell that the block leaves. */
static ScreenCell around(const Block *block, Colour colour, Colour inside)
{
    return block->opposite
               ? (ScreenCell){block->opposite, 0, {colour, STYLE_SHAPE}, inside}
               : (ScreenCell){block->character, 0, {colour, STYLE_SHAPE | STYLE_REVERSE}, inside};
}

static ScreenCell cell_for(const RasterCell *cell, const Block *block, size_t inside,
                           size_t outside, bool has_colour)
{
    if (inside == cell->count)
        return around(block, cell->colours[outside], COLOUR_UNSET);
    const Colour ink = cell->colours[inside];
    if (outside == cell->count && block->character != FULL_BLOCK)
        return (ScreenCell){block->character, .pen = {ink, STYLE_SHAPE}};
    const Colour paper = block->character == FULL_BLOCK ? ink : cell->colours[outside];
    /* A font's full block leaves seams between cells. */
    if (paper == ink || !has_colour || (is_plain_ink(ink) && is_plain_ink(paper)))
        return has_colour ? (ScreenCell){' ', .pen = {ink, STYLE_SHAPE | STYLE_REVERSE}}
                          : (ScreenCell){FULL_BLOCK, .pen = {ink, STYLE_SHAPE}};
    return is_plain_ink(paper) ? around(block, paper, ink)
                               : (ScreenCell){block->character, 0, {ink, STYLE_SHAPE}, paper};
}

static void draw_cell(const RasterCell *cell, Screen *screen, int column, int row)
{
    const Block *best = NULL;
    Choice choices[2] = {{cell->count, 0}, {cell->count, 0}};
    for (const Block *block = BLOCKS; block < BLOCKS + COUNT_OF(BLOCKS); block++) {
        const Choice inside = best_in(cell, block->coverage);
        const Choice outside = best_in(cell, without(BLOCKS[0].coverage, block->coverage));
        const bool needs_reverse = inside.layer == cell->count && !block->opposite;
        if (inside.score + outside.score > choices[0].score + choices[1].score &&
            (screen->has_colour || !needs_reverse)) {
            best = block;
            choices[0] = inside;
            choices[1] = outside;
        }
    }
    if (!best || (choices[0].layer == cell->count && choices[1].layer == cell->count))
        return;
    screen_put(screen, column, row, ' ', PLAIN_PEN);
    *screen_cell(screen, column, row) =
        cell_for(cell, best, choices[0].layer, choices[1].layer, screen->has_colour);
}

void raster_finish(Raster *raster, Screen *screen)
{
    const Area area = raster->area;
    for (int row = area.top; row < area.top + area.height; row++)
        for (int column = area.left; column < area.left + area.width; column++)
            if (cell_at(raster, column, row)->count > 0)
                draw_cell(cell_at(raster, column, row), screen, column, row);
    free(raster->cells);
    raster->cells = NULL;
}
