#include "render/canvas/raster.h"

enum { MOST_LAYERS = 3 };

typedef struct {
    Coverage coverage[MOST_LAYERS];
    Colour colours[MOST_LAYERS];
    uint8_t weights[MOST_LAYERS];
    uint8_t count;
    uint32_t glyph;
    Colour glyph_colour;
} RasterCell;

struct Raster {
    Area area;
    int pixel_rows; /* in a cell, which has two columns of them */
    Coverage pixels[3][2];
    Block blocks[MOST_BLOCKS];
    size_t block_count;
    RasterCell cells[];
};

Raster *raster_begin(Area area, Glyphs glyphs)
{
    Raster *raster =
        calloc(1, sizeof *raster + (size_t)area.width * (size_t)area.height * sizeof(RasterCell));
    if (!raster)
        return NULL;
    raster->area = area;
    raster->pixel_rows = glyphs == GLYPHS_FINE ? 3 : 2;
    raster->block_count = blocks_list(glyphs, raster->blocks);
    for (int part = 0; part < 2 * raster->pixel_rows; part++)
        raster->pixels[part / 2][part % 2] = blocks_part(part % 2, part / 2, raster->pixel_rows);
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
static void cover(RasterCell *cell, Coverage coverage, Paint paint)
{
    size_t layer = cell->count;
    for (size_t i = 0; i < cell->count; i++) {
        cell->coverage[i] = without(cell->coverage[i], coverage);
        layer = cell->colours[i] == paint.colour ? i : layer;
    }
    if (layer == MOST_LAYERS) {
        layer = 0;
        for (size_t i = 1; i < MOST_LAYERS; i++)
            layer = size_of(cell->coverage[i]) < size_of(cell->coverage[layer]) ? i : layer;
    }
    cell->count = (uint8_t)(cell->count + (layer == cell->count));
    cell->colours[layer] = paint.colour;
    cell->weights[layer] = (uint8_t)paint.weight;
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

void raster_pixel(Raster *raster, Vec place, Paint paint)
{
    const size_t index = index_of(raster, place);
    if (index != SIZE_MAX)
        cover(&raster->cells[index],
              raster->pixels[(int)((place.y - floor(place.y)) * raster->pixel_rows)]
                            [place.x - floor(place.x) >= 0.5],
              paint);
}

void raster_line(Raster *raster, Vec from, Vec to, Paint paint)
{
    const Vec span = carom_sub(to, from);
    const bool is_upright = raster->pixel_rows * fabs(span.y) > 2 * fabs(span.x);
    const double start = is_upright ? from.y * raster->pixel_rows : 2 * from.x;
    const double end = is_upright ? to.y * raster->pixel_rows : 2 * to.x;
    for (int step = (int)floor(lesser(start, end)); step <= greater(start, end); step++)
        raster_pixel(
            raster,
            carom_add_scaled(from, span,
                             start == end ? 0 : clamp((step + 0.5 - start) / (end - start), 0, 1)),
            paint);
}

void raster_glyph(Raster *raster, Vec place, uint32_t character, Colour colour)
{
    const size_t index = index_of(raster, place);
    if (index != SIZE_MAX) {
        raster->cells[index].glyph = character;
        raster->cells[index].glyph_colour = colour;
    }
}

bool raster_is_clear(const Raster *raster, Vec place)
{
    const size_t index = index_of(raster, place);
    return index != SIZE_MAX && raster->cells[index].count == 0 && raster->cells[index].glyph == 0;
}

void raster_fill(Raster *raster, Rect bounds, Chord *chord, const void *shape, Paint paint)
{
    const Rect area = area_bounds(raster->area);
    const int bottom = (int)clamp(bounds.high.y + 1, area.low.y, area.high.y);
    const int right = (int)clamp(bounds.high.x + 1, area.low.x, area.high.x);
    for (int row = (int)clamp(bounds.low.y, area.low.y, area.high.y); row < bottom; row++) {
        Interval chords[POINTS_DOWN];
        for (int y = 0; y < POINTS_DOWN; y++)
            chords[y] = chord(shape, row + (y + 0.5) / POINTS_DOWN);
        for (int column = (int)clamp(bounds.low.x, area.low.x, area.high.x); column < right;
             column++) {
            Coverage coverage = {{0, 0}};
            for (int y = 0; y < POINTS_DOWN; y++)
                coverage_add(
                    &coverage, y,
                    (int)clamp(POINTS_ACROSS * (chords[y].low - column) + 0.5, 0, POINTS_ACROSS),
                    (int)clamp(POINTS_ACROSS * (chords[y].high - column) + 0.5, 0, POINTS_ACROSS));
            if (coverage.halves[0] | coverage.halves[1])
                cover(&raster->cells[index_of(raster, (Vec){column, row})], coverage, paint);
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
        const int score = size_of(within(cell->coverage[i], part)) * cell->weights[i];
        best = score > best.score ? (Fit){i, score} : best;
        part = without(part, cell->coverage[i]);
    }
    const int score = size_of(part) * WEIGHT_BACKGROUND;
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
        const bool needs_reverse = inside.layer == cell->count && !block->opposite;
        if (inside.score + outside.score > fits[0].score + fits[1].score &&
            (has_colour || !needs_reverse)) {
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
                screen_put(screen, column, row, ' ', PLAIN_PEN);
                *screen_cell(screen, column, row) = drawn;
            }
        }
    }
    free(raster);
}
