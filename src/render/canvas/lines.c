/* Dots and lines. */
#include "render/canvas/shapes.h"

#include "render/canvas/ascii.h"

static void braille_dot(Screen *screen, int column, int row, Vec within, Colour colour)
{
    static const uint8_t BITS[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    const uint32_t old = screen_cell(screen, column, row)->character;
    const uint32_t dots = (old & ~0xFFU) == BRAILLE_BLANK ? old : BRAILLE_BLANK;
    screen_put(screen, column, row, dots | BITS[(int)(4 * within.y)][(int)(2 * within.x)],
               (Pen){colour, STYLE_SHAPE});
}

/* One half of a cell is its character, and the other may be its background. */
static void block_dot(Screen *screen, int column, int row, bool upper, Colour colour)
{
    const ScreenCell old = *screen_cell(screen, column, row);
    const uint32_t own = upper ? UPPER_BLOCK : LOWER_BLOCK;
    const uint32_t opposite = upper ? LOWER_BLOCK : UPPER_BLOCK;
    const bool other_is_ink = old.character == opposite || old.character == FULL_BLOCK;
    const Colour other = other_is_ink ? old.pen.colour : old.background;
    ScreenCell cell = {.character = own, .pen.colour = colour, .background = other};
    if (other_is_ink && other == colour)
        cell = (ScreenCell){.character = FULL_BLOCK, .pen.colour = colour};
    else if (other_is_ink && other == COLOUR_UNSET) /* the terminal's ink is no background */
        cell = (ScreenCell){.character = opposite, .background = colour};
    screen_put(screen, column, row, ' ', PLAIN_PEN);
    cell.pen.style = STYLE_SHAPE;
    *screen_cell(screen, column, row) = cell;
}

void canvas_dot(const Canvas *canvas, Vec place, Colour colour)
{
    int column = 0;
    int row = 0;
    if (!canvas_locate(canvas, place, &column, &row) ||
        screen_cell(canvas->screen, column, row)->pen.style & STYLE_ON_TOP)
        return;
    canvas_record(canvas, (FigureShape){FIGURE_DISC, STROKE_THIN, colour, place, .radius = 0});
    const Vec within = {place.x - column, place.y - row};
    if (canvas_has_braille(canvas))
        braille_dot(canvas->screen, column, row, within, colour);
    else if (canvas->glyphs == GLYPHS_BLOCKS)
        block_dot(canvas->screen, column, row, within.y < 0.5, colour);
    else
        screen_put(canvas->screen, column, row, within.y < 0.3 ? '\'' : '.',
                   (Pen){colour, STYLE_PLAIN});
}

/* Moves an end along the line until its x is within bounds. */
static Vec clip_end(Vec end, Vec span, double low, double high)
{
    const double x = clamp(end.x, low, high);
    return x == end.x ? end : (Vec){x, end.y + (x - end.x) * span.y / span.x};
}

static Vec transposed(Vec v)
{
    return (Vec){v.y, v.x};
}

static bool clip_across(Vec *from, Vec *to, double low, double high)
{
    if (!(greater(from->x, to->x) >= low && lesser(from->x, to->x) <= high))
        return false;
    const Vec span = carom_sub(*to, *from);
    *from = transposed(clip_end(*from, span, low, high));
    *to = transposed(clip_end(*to, span, low, high));
    return true;
}

/* Each pass swaps x and y, so two clip both and restore them. */
bool canvas_clip(const Canvas *canvas, Vec *from, Vec *to)
{
    const Area area = canvas->area;
    return clip_across(from, to, area.left - 1, area.left + area.width + 1) &&
           clip_across(from, to, area.top - 1, area.top + area.height + 1) &&
           manhattan_length(*from) + manhattan_length(*to) < 8 * SCREEN_MOST_CELLS;
}

/* One dot at each whole step along the axis on which the line is longer. */
static void dotted_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour)
{
    const Vec span = carom_sub(to, from);
    const bool upright = 2 * fabs(span.y) > fabs(span.x);
    const double density = canvas_dots_across(canvas) * (upright ? 2 : 1);
    const double start = (upright ? from.y : from.x) * density;
    const double end = (upright ? to.y : to.x) * density;
    const bool is_thick =
        canvas_has_braille(canvas) &&
        (stroke == STROKE_THICK || stroke == STROKE_PISTON ||
         (canvas_is_large(canvas) && stroke != STROKE_DOTTED && stroke != STROKE_FAINT));
    const Vec half = upright ? (Vec){0.25, 0} : (Vec){0, 0.125};
    for (int step = (int)floor(lesser(start, end)); step <= greater(start, end); step++) {
        const double share = start == end ? 0 : clamp((step + 0.5 - start) / (end - start), 0, 1);
        const Vec place = carom_add_scaled(from, span, share);
        if ((stroke == STROKE_DOTTED && step % 2 != 0) ||
            (stroke == STROKE_DASHED && step / canvas_dots_across(canvas) % 3 == 2))
            continue;
        canvas_dot(canvas, is_thick ? carom_add(place, half) : place, colour);
        if (is_thick)
            canvas_dot(canvas, carom_sub(place, half), colour);
    }
}

static void solid_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour)
{
    const int sides = stroke == STROKE_PISTON ? 2 : 0;
    const Vec across = in_cells(carom_perp(carom_normalise(as_seen(carom_sub(to, from)))));
    for (int side = -sides; side <= sides; side++)
        raster_line(canvas->raster, carom_add_scaled(from, across, side / 4.0),
                    carom_add_scaled(to, across, side / 4.0), (Paint){colour, WEIGHT_WALL});
}

/* For a line that keeps to one row or one column, which line characters draw far more brightly than
 * braille can. False for any other. */
static bool straight_line(const Canvas *canvas, Vec from, Vec to, bool is_heavy, Colour colour)
{
    const Vec span = carom_sub(to, from);
    const bool is_level = fabs(span.y) <= 1e-3 * fabs(span.x);
    if (!canvas->screen->line_drawing || (!is_level && fabs(span.x) > 1e-3 * fabs(span.y)))
        return false;
    const Rect ends = rect_between(from, to);
    const uint32_t character = (is_level ? 0x2500U : 0x2502U) + is_heavy;
    for (int step = (int)floor(is_level ? ends.low.x : ends.low.y);
         step < (is_level ? ends.high.x : ends.high.y); step++)
        canvas_mark(canvas, is_level ? (Vec){step, from.y} : (Vec){from.x, step}, character,
                    (Pen){colour, STYLE_SHAPE});
    return true;
}

void canvas_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour)
{
    if (!canvas_clip(canvas, &from, &to))
        return;
    const Canvas cells =
        canvas_record(canvas, (FigureShape){FIGURE_LINE, stroke, colour, from, .to = to});
    const bool may_be_ruled = canvas_is_solid(canvas) &&
                              (stroke == STROKE_THIN || stroke == STROKE_THICK) &&
                              manhattan_length(carom_sub(to, from)) > 2;
    if (may_be_ruled && straight_line(&cells, from, to, stroke == STROKE_THICK, colour))
        return;
    if (canvas->raster && (stroke >= STROKE_WALL || stroke == STROKE_THICK))
        solid_line(&cells, from, to, stroke, colour);
    else if (canvas->glyphs == GLYPHS_ASCII && stroke != STROKE_DOTTED && stroke != STROKE_DASHED)
        ascii_line(&cells, from, to, stroke == STROKE_PISTON ? '#' : '\0',
                   (Pen){colour, STYLE_SHAPE});
    else
        dotted_line(&cells, from, to, stroke, colour);
}

void canvas_spot(const Canvas *canvas, Vec place, Colour colour)
{
    const int side = canvas_is_large(canvas) ? 3 : canvas_dots_across(canvas);
    const Canvas cells = canvas_record(
        canvas, (FigureShape){FIGURE_DISC, STROKE_THIN, colour, place, .radius = 0.3});
    if (canvas->glyphs == GLYPHS_ASCII && isfinite(place.y)) {
        canvas_mark(
            canvas, place, (uint32_t) "'+." [(int)(3 * (place.y - floor(place.y))) % 3],
            (Pen) { colour, STYLE_BOLD | STYLE_ON_TOP });
        return;
    }
    for (int y = 1 - side; y < side; y += 2)
        for (int x = 1 - side; x < side; x += 2)
            canvas_dot(&cells, carom_add(place, in_cells((Vec){x / 4.0, y / 4.0})), colour);
}
