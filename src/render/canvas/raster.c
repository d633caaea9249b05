#include "render/canvas/raster.h"

enum { POINTS_ACROSS = 8, POINTS_DOWN = 16, MOST_BLOCKS = 80, MOST_LAYERS = 3 };

/* What a point weighs in the fit: a hole in a body shows more than a bulge does. */
enum { BACKGROUND_WEIGHT = 4, BODY_WEIGHT = 5 };

/* A bit for each point of a cell, and a byte for each row. */
typedef struct {
    uint64_t halves[2];
} Coverage;

typedef struct {
    uint32_t character;
    uint32_t opposite; /* which covers the rest, or 0 if there is none */
    Coverage coverage;
} Block;

typedef struct {
    Coverage coverage[MOST_LAYERS];
    Colour colours[MOST_LAYERS];
    uint8_t count;
    uint32_t glyph;
    Colour glyph_colour;
    float glyph_x, glyph_y;
} RasterCell;

struct Raster {
    Area area;
    Block blocks[MOST_BLOCKS]; /* the first is the full block */
    size_t block_count;
    RasterCell cells[];
};

#define EVERY_ROW(byte) (0x0101010101010101U * (byte))
#define LEFT EVERY_ROW(0x0F)
#define RIGHT EVERY_ROW(0xF0)
#define LOWEST(rows) (UINT64_MAX << 8 * (8 - (rows)))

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
    {0x258F, 0, {{EVERY_ROW(0x01), EVERY_ROW(0x01)}}},
    {0x2589, 0, {{EVERY_ROW(0x7F), EVERY_ROW(0x7F)}}},
    {0x258E, 0, {{EVERY_ROW(0x03), EVERY_ROW(0x03)}}},
    {0x258D, 0, {{EVERY_ROW(0x07), EVERY_ROW(0x07)}}},
    {0x258B, 0, {{EVERY_ROW(0x1F), EVERY_ROW(0x1F)}}},
    {0x258A, 0, {{EVERY_ROW(0x3F), EVERY_ROW(0x3F)}}},
};

/* Adds the points of one row, from `first` up to `end`. */
static void add_points(Coverage *coverage, int row, int first, int end)
{
    if (end > first)
        coverage->halves[row / 8] |= (uint64_t)((1U << end) - (1U << first)) << 8 * (row % 8);
}

/* Unicode numbers the sextants by their bits, and leaves out the two that are half blocks. */
enum { FIRST_SEXTANT = 0x1FB00, LEFT_HALF = 21, RIGHT_HALF = 42, ALL_SIX = 63 };

static uint32_t sextant_character(uint32_t bits)
{
    return FIRST_SEXTANT + bits - 1 - (bits > LEFT_HALF) - (bits > RIGHT_HALF);
}

static Block sextant(uint32_t bits)
{
    Block block = {sextant_character(bits), sextant_character(ALL_SIX - bits), {{0, 0}}};
    for (int y = 0; y < POINTS_DOWN; y++) {
        const uint32_t pair = bits >> 2 * ((2 * y + 1) * 3 / (2 * POINTS_DOWN));
        add_points(&block.coverage, y, pair & 1 ? 0 : POINTS_ACROSS / 2,
                   pair & 2 ? POINTS_ACROSS : POINTS_ACROSS / 2);
    }
    return block;
}

/* Each covers what lies below a line. Its ends are in halves of the width and thirds of the height.
 */
enum { FIRST_WEDGE = 0x1FB3C };
static const struct {
    Vec from, to;
} WEDGES[] = {
    {{0, 2}, {1, 3}}, {{0, 2}, {2, 3}}, {{0, 1}, {1, 3}}, {{0, 1}, {2, 3}}, {{0, 0}, {1, 3}},
    {{0, 1}, {1, 0}}, {{0, 1}, {2, 0}}, {{0, 2}, {1, 0}}, {{0, 2}, {2, 0}}, {{0, 3}, {1, 0}},
    {{0, 2}, {2, 1}}, {{1, 3}, {2, 2}}, {{0, 3}, {2, 2}}, {{1, 3}, {2, 1}}, {{0, 3}, {2, 1}},
    {{1, 3}, {2, 0}}, {{1, 0}, {2, 1}}, {{0, 0}, {2, 1}}, {{1, 0}, {2, 2}}, {{0, 0}, {2, 2}},
    {{1, 0}, {2, 3}}, {{0, 1}, {2, 2}},
};

static Block wedge(size_t index)
{
    Block block = {FIRST_WEDGE + (uint32_t)index,
                   FIRST_WEDGE + (uint32_t)(index + COUNT_OF(WEDGES)),
                   {{0, 0}}};
    const Vec along = carom_sub(WEDGES[index].to, WEDGES[index].from);
    for (int y = 0; y < POINTS_DOWN; y++) {
        for (int x = 0; x < POINTS_ACROSS; x++) {
            const Vec point = {2 * (x + 0.5) / POINTS_ACROSS, 3 * (y + 0.5) / POINTS_DOWN};
            if (carom_cross(along, carom_sub(point, WEDGES[index].from)) > 0)
                add_points(&block.coverage, y, x, x + 1);
        }
    }
    return block;
}

Raster *raster_begin(Area area, Glyphs glyphs)
{
    Raster *raster =
        xcalloc(1, sizeof *raster + (size_t)area.width * (size_t)area.height * sizeof(RasterCell));
    raster->area = area;
    raster->block_count = COUNT_OF(BLOCKS);
    memcpy(raster->blocks, BLOCKS, sizeof BLOCKS);
    for (uint32_t bits = 1; bits <= ALL_SIX / 2 && glyphs == GLYPHS_FINE; bits++)
        if (bits != LEFT_HALF)
            raster->blocks[raster->block_count++] = sextant(bits);
    for (size_t i = 0; i < COUNT_OF(WEDGES) && glyphs == GLYPHS_FINE; i++)
        raster->blocks[raster->block_count++] = wedge(i);
    return raster;
}

static int size_of(Coverage a)
{
    return __builtin_popcountll(a.halves[0]) + __builtin_popcountll(a.halves[1]);
}

static Coverage within(Coverage a, Coverage b)
{
    return (Coverage){{a.halves[0] & b.halves[0], a.halves[1] & b.halves[1]}};
}

static Coverage without(Coverage a, Coverage b)
{
    return (Coverage){{a.halves[0] & ~b.halves[0], a.halves[1] & ~b.halves[1]}};
}

/* When the layers run out, the smallest is taken over. */
static void cover(RasterCell *cell, Coverage coverage, Colour colour)
{
    size_t layer = cell->count;
    for (size_t i = 0; i < cell->count; i++) {
        cell->coverage[i] = without(cell->coverage[i], coverage);
        layer = cell->colours[i] == colour ? i : layer;
    }
    if (layer == MOST_LAYERS) {
        layer = 0;
        for (size_t i = 1; i < MOST_LAYERS; i++)
            layer = size_of(cell->coverage[i]) < size_of(cell->coverage[layer]) ? i : layer;
    }
    cell->count = (uint8_t)(cell->count + (layer == cell->count));
    cell->colours[layer] = colour;
    cell->coverage[layer].halves[0] |= coverage.halves[0];
    cell->coverage[layer].halves[1] |= coverage.halves[1];
}

/* SIZE_MAX if the place is outside. */
static size_t index_of(const Raster *raster, Vec place)
{
    const Area area = raster->area;
    const Vec inside = {place.x - area.left, place.y - area.top};
    return inside.x >= 0 && inside.x < area.width && inside.y >= 0 && inside.y < area.height
               ? (size_t)inside.y * (size_t)area.width + (size_t)inside.x
               : SIZE_MAX;
}

void raster_glyph(Raster *raster, Vec place, uint32_t character, Colour colour)
{
    size_t index = index_of(raster, place);
    const RasterCell *cell = index != SIZE_MAX ? &raster->cells[index] : NULL;
    if (cell && cell->glyph &&
        fabs(place.x - cell->glyph_x) + 2 * fabs(place.y - cell->glyph_y) > 0.2)
        index = index_of(raster, (Vec){place.x + (place.x < cell->glyph_x ? -1 : 1), place.y});
    if (index != SIZE_MAX) {
        raster->cells[index].glyph_x = (float)place.x;
        raster->cells[index].glyph_y = (float)place.y;
        raster->cells[index].glyph = character;
        raster->cells[index].glyph_colour = colour;
    }
}

void raster_fill(Raster *raster, Solid shape, Colour colour)
{
    const Rect bounds = shape.bounds;
    const Rect area = area_bounds(raster->area);
    const int bottom = (int)clamp(bounds.high.y + 1, area.low.y, area.high.y);
    const int right = (int)clamp(bounds.high.x + 1, area.low.x, area.high.x);
    for (int row = (int)clamp(bounds.low.y, area.low.y, area.high.y); row < bottom; row++) {
        Interval chords[POINTS_DOWN];
        for (int y = 0; y < POINTS_DOWN; y++)
            chords[y] = shape.chord(&shape, row + (y + 0.5) / POINTS_DOWN);
        for (int column = (int)clamp(bounds.low.x, area.low.x, area.high.x); column < right;
             column++) {
            Coverage coverage = {{0, 0}};
            for (int y = 0; y < POINTS_DOWN; y++) {
                const double first = POINTS_ACROSS * (chords[y].low - column) + 0.5;
                const double end = POINTS_ACROSS * (chords[y].high - column) + 0.5;
                add_points(&coverage, y, (int)clamp(first, 0, POINTS_ACROSS),
                           (int)clamp(end, 0, POINTS_ACROSS));
            }
            if (coverage.halves[0] | coverage.halves[1])
                cover(&raster->cells[index_of(raster, (Vec){column, row})], coverage, colour);
        }
    }
}

/* A layer, or `count` for the background; and how well it fills some part of the cell. */
typedef struct {
    size_t layer;
    int score;
} Fit;

static Fit best_in(const RasterCell *cell, Coverage part)
{
    Fit best = {cell->count, 0};
    for (size_t i = 0; i < cell->count; i++) {
        const int score = size_of(within(cell->coverage[i], part)) * BODY_WEIGHT;
        best = score > best.score ? (Fit){i, score} : best;
        part = without(part, cell->coverage[i]);
    }
    const int score = size_of(part) * BACKGROUND_WEIGHT;
    return score > best.score ? (Fit){cell->count, score} : best;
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
               ? (ScreenCell){block->opposite, .pen = {colour, STYLE_SHAPE}, .background = inside}
               : (ScreenCell){block->character, .pen = {colour, STYLE_SHAPE | STYLE_REVERSE},
                              .background = inside};
}

static ScreenCell in_two_colours(const Block *block, Colour ink, Colour paper, bool has_colour)
{
    /* A font's full block leaves seams between cells. */
    if (paper == ink || !has_colour || (is_plain_ink(ink) && is_plain_ink(paper)))
        return has_colour ? (ScreenCell){' ', .pen = {ink, STYLE_SHAPE | STYLE_REVERSE}}
                          : (ScreenCell){FULL_BLOCK, .pen = {ink, STYLE_SHAPE}};
    return is_plain_ink(paper)
               ? around(block, paper, ink)
               : (ScreenCell){block->character, .pen = {ink, STYLE_SHAPE}, .background = paper};
}

/* Its character is 0 if the background fits best. */
static ScreenCell best_block(const Raster *raster, const RasterCell *cell, bool has_colour)
{
    const Block *full = raster->blocks;
    const Block *best = full;
    Fit fits[2] = {best_in(cell, full->coverage), {cell->count, 0}};
    const bool is_filled = fits[0].layer < cell->count &&
                           size_of(cell->coverage[fits[0].layer]) == POINTS_ACROSS * POINTS_DOWN;
    for (const Block *block = full + 1; block < full + raster->block_count && !is_filled; block++) {
        const Fit inside = best_in(cell, block->coverage);
        const Fit outside = best_in(cell, without(full->coverage, block->coverage));
        /* Many fonts' blocks stop a pixel short, which reverse video would show as a stray line. */
        const bool needs_reverse = inside.layer == cell->count && !block->opposite;
        if (inside.score + outside.score > fits[0].score + fits[1].score && !needs_reverse) {
            best = block;
            fits[0] = inside;
            fits[1] = outside;
        }
    }
    const size_t inside = fits[0].layer;
    const size_t outside = best == full ? inside : fits[1].layer;
    if (inside == cell->count)
        return outside == cell->count ? (ScreenCell){0}
                                      : around(best, cell->colours[outside], COLOUR_UNSET);
    return outside == cell->count
               ? (ScreenCell){best->character, .pen = {cell->colours[inside], STYLE_SHAPE}}
               : in_two_colours(best, cell->colours[inside], cell->colours[outside], has_colour);
}

static ScreenCell glyph_over(const Raster *raster, const RasterCell *cell, bool has_colour)
{
    const size_t under = best_in(cell, raster->blocks->coverage).layer;
    return under == cell->count
               ? (ScreenCell){cell->glyph, .pen = {cell->glyph_colour, STYLE_SHAPE}}
               : in_two_colours(&(Block){.character = cell->glyph}, cell->glyph_colour,
                                cell->colours[under], has_colour);
}

void raster_finish(Raster *raster, Screen *screen)
{
    const Area area = raster->area;
    const RasterCell *cell = raster->cells;
    for (int row = area.top; row < area.top + area.height; row++) {
        for (int column = area.left; column < area.left + area.width; column++, cell++) {
            if (cell->count == 0 && cell->glyph == 0)
                continue;
            const ScreenCell drawn =
                (cell->glyph ? glyph_over : best_block)(raster, cell, screen->has_colour);
            if (drawn.character != 0 && column < screen->width && row < screen->height) {
                screen_put(screen, column, row, drawn.character,
                           (Pen){drawn.pen.colour, drawn.pen.style | STYLE_BODY});
                screen_cell(screen, column, row)->background = drawn.background;
            }
        }
    }
    free(raster);
}
