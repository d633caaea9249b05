#include "render/canvas/raster.h"

enum { ACROSS = 8, DOWN = 16 }; /* the points of a cell */
enum { MOST_BLOCKS = 80, MOST_LAYERS = 3 };

/* What a point weighs in the fit: a hole in a body shows more than a bulge does. */
enum { BACKGROUND_WEIGHT = 4, BODY_WEIGHT = 5 };

/* A bit for each point of a cell, and a byte for each row. The operators act on both halves. */
typedef uint64_t Coverage __attribute__((vector_size(16), aligned(8)));

typedef struct {
    uint32_t character;
    uint32_t opposite; /* which covers the rest, or 0 if there is none */
    Coverage coverage;
} Block;

typedef struct {
    Coverage coverage[MOST_LAYERS];
    Colour colours[MOST_LAYERS];
    uint32_t count;
    uint32_t glyph;
    Colour glyph_colour;
    Vec glyph_place;
} RasterCell;

struct Raster {
    Area area;
    Block blocks[MOST_BLOCKS]; /* from the full block up to one with no character */
    RasterCell cells[];
};

#define ALL UINT64_MAX
#define LEFT 0x0F0F0F0F0F0F0F0FU

/* The full block, the halves and the quarters. */
static const Block BLOCKS[] = {
    {U'█', ' ', {ALL, ALL}},  {U'▄', U'▀', {0, ALL}},      {U'▌', U'▐', {LEFT, LEFT}},
    {U'▘', U'▟', {LEFT, 0}},  {U'▝', U'▙', {~LEFT, 0}},    {U'▖', U'▜', {0, LEFT}},
    {U'▗', U'▛', {0, ~LEFT}}, {U'▚', U'▞', {LEFT, ~LEFT}},
};

/* Adds the points of one row, from `first` up to `end`. */
static void add_points(Coverage *coverage, int row, int first, int end)
{
    if (end > first)
        (*coverage)[row / 8] |= (uint64_t)((1U << end) - (1U << first)) << ACROSS * (row % 8);
}

/* From the lower left corner, over so many eighths each way. */
static Block eighths(uint32_t character, int width, int height)
{
    Block block = {character, 0, {0, 0}};
    for (int y = DOWN - 2 * height; y < DOWN; y++)
        add_points(&block.coverage, y, 0, width);
    return block;
}

/* Unicode numbers the sextants by their bits, and leaves out the two that are half blocks. */
enum { FIRST_SEXTANT = 0x1FB00, LEFT_HALF = 21, RIGHT_HALF = 42, ALL_SIX = 63 };

static uint32_t sextant_character(uint32_t bits)
{
    return FIRST_SEXTANT + bits - 1 - (bits > LEFT_HALF) - (bits > RIGHT_HALF);
}

static Block sextant(uint32_t bits)
{
    Block block = {sextant_character(bits), sextant_character(ALL_SIX - bits), {0, 0}};
    for (int y = 0; y < DOWN; y++) {
        const uint32_t pair = bits >> 2 * ((2 * y + 1) * 3 / (2 * DOWN));
        add_points(&block.coverage, y, pair & 1 ? 0 : ACROSS / 2, pair & 2 ? ACROSS : ACROSS / 2);
    }
    return block;
}

/* Each covers what is below a line. The ends are in half widths and in thirds of the height. */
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

static Block wedge(uint32_t index)
{
    Block block = {FIRST_WEDGE + index, FIRST_WEDGE + index + (uint32_t)COUNT_OF(WEDGES), {0, 0}};
    const Vec along = carom_sub(WEDGES[index].to, WEDGES[index].from);
    for (int y = 0; y < DOWN; y++) {
        for (int x = 0; x < ACROSS; x++) {
            const Vec point = {2 * (x + 0.5) / ACROSS, 3 * (y + 0.5) / DOWN};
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
    memcpy(raster->blocks, BLOCKS, sizeof BLOCKS);
    Block *next = raster->blocks + COUNT_OF(BLOCKS);
    for (int i = 1; i < 8; i++) {
        *next++ = eighths(U'▀' + (uint32_t)i, 8, i);
        *next++ = eighths(U'▐' - (uint32_t)i, i, 8);
    }
    for (uint32_t bits = 1; bits <= ALL_SIX / 2 && glyphs == GLYPHS_FINE; bits++)
        if (bits != LEFT_HALF)
            *next++ = sextant(bits);
    for (uint32_t i = 0; i < COUNT_OF(WEDGES) && glyphs == GLYPHS_FINE; i++)
        *next++ = wedge(i);
    return raster;
}

static int count_points(Coverage coverage)
{
    return __builtin_popcountll(coverage[0]) + __builtin_popcountll(coverage[1]);
}

/* Paints over part of a cell. When the layers run out, the smallest takes the new colour. */
static void cover(RasterCell *cell, Coverage coverage, Colour colour)
{
    size_t layer = cell->count;
    size_t smallest = 0;
    for (size_t i = 0; i < cell->count; i++) {
        cell->coverage[i] &= ~coverage;
        layer = cell->colours[i] == colour ? i : layer;
        smallest =
            count_points(cell->coverage[i]) < count_points(cell->coverage[smallest]) ? i : smallest;
    }
    layer = layer < MOST_LAYERS ? layer : smallest;
    cell->count += layer == cell->count;
    cell->colours[layer] = colour;
    cell->coverage[layer] |= coverage;
}

/* NULL if the place is outside. */
static RasterCell *cell_at(Raster *raster, Vec place)
{
    const Area area = raster->area;
    const Vec inside = {place.x - area.left, place.y - area.top};
    if (inside.x >= 0 && inside.x < area.width && inside.y >= 0 && inside.y < area.height)
        return &raster->cells[(int)inside.y * area.width + (int)inside.x];
    return NULL;
}

void raster_glyph(Raster *raster, Vec place, uint32_t character, Colour colour)
{
    RasterCell *cell = cell_at(raster, place);
    const Vec apart = cell && cell->glyph ? carom_sub(place, cell->glyph_place) : (Vec){0, 0};
    if (fabs(apart.x) + 2 * fabs(apart.y) > 0.2)
        cell = cell_at(raster, (Vec){place.x + (apart.x < 0 ? -1 : 1), place.y});
    if (cell) {
        cell->glyph_place = place;
        cell->glyph = character;
        cell->glyph_colour = colour;
    }
}

void raster_fill(Raster *raster, Solid shape, Colour colour)
{
    const Area cells = area_under(raster->area, shape.bounds);
    for (int row = cells.top; row < area_bottom(cells); row++) {
        Interval chords[DOWN];
        for (int y = 0; y < DOWN; y++)
            chords[y] = shape.chord(&shape, row + (y + 0.5) / DOWN);
        for (int column = cells.left; column < area_right(cells); column++) {
            Coverage coverage = {0, 0};
            for (int y = 0; y < DOWN; y++)
                add_points(&coverage, y, (int)(ACROSS * clamp(chords[y].low - column, 0, 1) + 0.5),
                           (int)(ACROSS * clamp(chords[y].high - column, 0, 1) + 0.5));
            if (coverage[0] | coverage[1])
                cover(cell_at(raster, (Vec){column, row}), coverage, colour);
        }
    }
}

/* What fills most of some part of a cell: a body of this colour, or else the background. */
typedef struct {
    bool is_body;
    Colour colour;
    int score;
} Fit;

static Fit best_fit(const RasterCell *cell, Coverage part)
{
    Fit best = {.score = 0};
    for (size_t i = 0; i < cell->count; i++) {
        const int score = count_points(cell->coverage[i] & part) * BODY_WEIGHT;
        best = score > best.score ? (Fit){true, cell->colours[i], score} : best;
        part &= ~cell->coverage[i];
    }
    const int score = count_points(part) * BACKGROUND_WEIGHT;
    return score > best.score ? (Fit){.score = score} : best;
}

/* These may be the terminal's default foreground colour, which cannot be used as a background. */
static bool is_default_colour(Colour colour)
{
    return colour == COLOUR_UNSET || colour == COLOUR_GRAY || colour == COLOUR_WHITE ||
           colour == COLOUR_BLACK;
}

/* The block in one colour, and the rest of the cell in another. */
static ScreenCell paint(Block block, Fit inside, Fit outside, bool has_colour)
{
    const Colour foreground = inside.colour;
    const Colour background = outside.colour;
    const bool is_one_colour = background == foreground || !has_colour ||
                               (is_default_colour(foreground) && is_default_colour(background));
    /* A font's full block leaves seams between cells, which a space in reverse video does not. */
    if (inside.is_body && outside.is_body && is_one_colour)
        return has_colour ? (ScreenCell){' ', .pen = {foreground, STYLE_REVERSE}}
                          : (ScreenCell){FULL_BLOCK, .pen = {foreground, STYLE_PLAIN}};
    if (!outside.is_body || (inside.is_body && !is_default_colour(background)))
        return (ScreenCell){block.character, .pen = {foreground, STYLE_PLAIN},
                            .background = background};
    return (ScreenCell){block.opposite ? block.opposite : block.character,
                        .pen = {background, block.opposite ? STYLE_PLAIN : STYLE_REVERSE},
                        .background = foreground};
}

/* The block and colours that match the most points. The character is 0 for an empty cell. */
static ScreenCell best_block(const Block *blocks, const RasterCell *cell, bool has_colour)
{
    const Fit whole = best_fit(cell, blocks->coverage);
    if (cell->glyph)
        return paint((Block){.character = cell->glyph}, (Fit){true, .colour = cell->glyph_colour},
                     whole, has_colour);
    ScreenCell best = whole.is_body ? paint(*blocks, whole, whole, has_colour) : (ScreenCell){0};
    int best_score = whole.score;
    for (const Block *block = blocks; block->character && best_score < ACROSS * DOWN * BODY_WEIGHT;
         block++) {
        const Fit inside = best_fit(cell, block->coverage);
        const Fit outside = best_fit(cell, ~block->coverage);
        /* Many fonts' blocks stop a pixel short, which reverse video would show as a stray line. */
        if (inside.score + outside.score > best_score && (inside.is_body || block->opposite)) {
            best = paint(*block, inside, outside, has_colour);
            best_score = inside.score + outside.score;
        }
    }
    return best;
}

void raster_finish(Raster *raster, Screen *screen)
{
    const Area area = raster->area;
    const RasterCell *cell = raster->cells;
    for (int row = area.top; row < area_bottom(area); row++) {
        for (int column = area.left; column < area_right(area); column++, cell++) {
            if (cell->count == 0 && cell->glyph == 0)
                continue;
            ScreenCell drawn = best_block(raster->blocks, cell, screen->has_colour);
            drawn.pen.style |= STYLE_SHAPE | STYLE_BODY;
            if (drawn.character != 0)
                screen_put_cell(screen, column, row, drawn);
        }
    }
    free(raster);
}
