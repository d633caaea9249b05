#include "render/shapes.h"

#include "render/ascii.h"

static void braille_dot(Screen *screen, int column, int row, Vec within, Colour colour)
{
    static const uint8_t BITS[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    const uint32_t old = screen_cell(screen, column, row)->character;
    const uint32_t dots = (old & ~0xFFU) == BRAILLE_BLANK ? old : BRAILLE_BLANK;
    screen_put(screen, column, row, dots | BITS[(int)(4 * within.y)][(int)(2 * within.x)],
               (Pen){colour, STYLE_PLAIN});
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
    *screen_cell(screen, column, row) = cell;
}

void canvas_dot(const Canvas *canvas, Vec place, Colour colour)
{
    int column = 0;
    int row = 0;
    if (!canvas_locate(canvas, place, &column, &row))
        return;
    const Vec within = {place.x - column, place.y - row};
    if (canvas->glyphs == GLYPHS_BRAILLE)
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
static bool clip(const Canvas *canvas, Vec *from, Vec *to)
{
    const Area area = canvas->area;
    return clip_across(from, to, area.left - 1, area.left + area.width + 1) &&
           clip_across(from, to, area.top - 1, area.top + area.height + 1) &&
           rough_length(*from) + rough_length(*to) < 8 * SCREEN_MOST_CELLS;
}

void canvas_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour)
{
    if (!clip(canvas, &from, &to))
        return;
    if (canvas->glyphs == GLYPHS_ASCII && stroke == STROKE_SOLID) {
        ascii_line(canvas, from, to, (Pen){colour, STYLE_PLAIN});
        return;
    }
    /* One dot at each whole step along the axis on which the line is longer. */
    const Vec span = carom_sub(to, from);
    const bool upright = 2 * fabs(span.y) > fabs(span.x);
    const double density = canvas_dots_across(canvas) * (upright ? 2 : 1);
    const double start = (upright ? from.y : from.x) * density;
    const double end = (upright ? to.y : to.x) * density;
    for (int step = (int)floor(lesser(start, end)); step <= greater(start, end); step++) {
        const double share = start == end ? 0 : clamp((step + 0.5 - start) / (end - start), 0, 1);
        if (stroke == STROKE_SOLID || step % 2 == 0)
            canvas_dot(canvas, carom_add_scaled(from, span, share), colour);
    }
}

void canvas_arrow(const Canvas *canvas, Vec from, Vec to, char letter, Colour colour)
{
    const Vec span = {to.x - from.x, 2 * (to.y - from.y)}; /* as the eye sees it */
    const Vec heading = carom_normalise(span);
    const Pen pen = {colour, STYLE_BOLD};
    if (vec_is_zero(span))
        return;
    if (canvas->glyphs == GLYPHS_BRAILLE) {
        canvas_line(canvas, from, to, STROKE_SOLID, colour);
        const double barb = lesser(carom_length(span) / 2, 1.5);
        for (int side = -1; side <= 1; side += 2) {
            const Vec back = carom_add_scaled(heading, carom_perp(heading), 0.7 * side);
            canvas_line(canvas, to, (Vec){to.x - barb * back.x, to.y - barb * back.y / 2},
                        STROKE_SOLID, colour);
        }
    } else {
        /* Half blocks are too coarse for an arrowhead, so they borrow ASCII's. */
        const Canvas plain = {canvas->screen, canvas->area, GLYPHS_ASCII};
        canvas_line(&plain, from, to, STROKE_SOLID, colour);
        canvas_mark(canvas, to, ascii_pointer(span), pen);
    }
    if (letter)
        canvas_mark(canvas, (Vec){to.x + 2 * heading.x, to.y + heading.y}, (uint32_t)letter, pen);
}

/* Lights the dots between two radii. */
static void fill_annulus(const Canvas *canvas, Vec centre, double inner, double outer,
                         Stroke stroke, Colour colour)
{
    const Area area = canvas->area;
    const double across = canvas_dots_across(canvas);
    const double top = 2 * across * area.top;
    const double bottom = 2 * across * (area.top + area.height);
    const double left = across * area.left;
    const double right = across * (area.left + area.width);
    const int last_row = (int)clamp((2 * centre.y + outer) * across, top, bottom);
    for (int y = (int)clamp((2 * centre.y - outer) * across, top, bottom); y <= last_row; y++) {
        const double rise = square((y + 0.5) / across - 2 * centre.y);
        const double reach = sqrt(greater(square(outer) - rise, 0));
        const int last = (int)clamp((centre.x + reach) * across, left, right);
        for (int x = (int)clamp((centre.x - reach) * across, left, right); x <= last; x++) {
            const double distance = rise + square((x + 0.5) / across - centre.x);
            if (distance <= square(outer) && distance >= square(inner) &&
                (stroke == STROKE_SOLID || (x + y) % 2 == 0))
                canvas_dot(canvas, (Vec){(x + 0.5) / across, (y + 0.5) / across / 2}, colour);
        }
    }
}

void canvas_disc(const Canvas *canvas, Vec centre, double radius, Colour colour)
{
    if (canvas->glyphs == GLYPHS_ASCII) {
        ascii_ball(canvas, centre, radius, (Pen){colour, STYLE_PLAIN});
        return;
    }
    /* Drawn a little small, so that balls which touch keep a seam between them. */
    const double dot = 1.0 / canvas_dots_across(canvas);
    const double drawn = radius - lesser(0.5 * dot, 0.15 * radius);
    if (drawn > 0.5 * dot)
        fill_annulus(canvas, centre, 0, drawn, STROKE_SOLID, colour);
    canvas_dot(canvas, centre, colour);
}

void canvas_ring(const Canvas *canvas, Vec centre, double radius, Stroke stroke, Colour colour)
{
    const double dot = 1.0 / canvas_dots_across(canvas);
    if (canvas->glyphs == GLYPHS_ASCII && stroke == STROKE_SOLID && radius >= 1)
        ascii_ball(canvas, centre, radius, (Pen){colour, STYLE_PLAIN});
    else if (canvas->glyphs == GLYPHS_ASCII && radius < 1)
        canvas_mark(canvas, centre, '*', (Pen){colour, STYLE_PLAIN});
    else if (radius < dot)
        canvas_dot(canvas, centre, colour);
    else
        fill_annulus(canvas, centre, radius - 0.8 * dot, radius + 0.2 * dot, stroke, colour);
}
