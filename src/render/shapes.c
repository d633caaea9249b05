#include "render/shapes.h"

#include "render/ascii.h"

/* Gives the shape to the screen's figure, if it has one. Returns the canvas to draw its cells on,
 * which records nothing more; `bare` is room for that one's screen. */
static Canvas record(const Canvas *canvas, FigureShape shape, Screen *bare)
{
    if (!canvas->screen->figure)
        return *canvas;
    figure_add(canvas->screen->figure, area_bounds(canvas->area), shape);
    *bare = *canvas->screen;
    bare->figure = NULL;
    return (Canvas){bare, canvas->area, canvas->glyphs, canvas->raster};
}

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
    *screen_cell(screen, column, row) = cell;
}

void canvas_dot(const Canvas *canvas, Vec place, Colour colour)
{
    int column = 0;
    int row = 0;
    if (!canvas_locate(canvas, place, &column, &row) ||
        screen_cell(canvas->screen, column, row)->pen.style & STYLE_ON_TOP)
        return;
    if (canvas->screen->figure)
        figure_add(canvas->screen->figure, area_bounds(canvas->area),
                   (FigureShape){FIGURE_DISC, STROKE_THIN, colour, place, .radius = 0});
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
static bool clip(const Canvas *canvas, Vec *from, Vec *to)
{
    const Area area = canvas->area;
    return clip_across(from, to, area.left - 1, area.left + area.width + 1) &&
           clip_across(from, to, area.top - 1, area.top + area.height + 1) &&
           rough_length(*from) + rough_length(*to) < 8 * SCREEN_MOST_CELLS;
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
        canvas_has_braille(canvas) && (stroke == STROKE_THICK || stroke == STROKE_PISTON ||
                                       (stroke == STROKE_CURVE && canvas->glyphs == GLYPHS_SOLID));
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

/* With a square brush of one column, or of two for a piston. */
static void solid_line(const Canvas *canvas, Vec from, Vec to, bool is_piston, Colour colour)
{
    const int steps = (int)(5 * rough_length(as_seen(carom_sub(to, from)))) + 1;
    const Vec across = in_cells(carom_perp(carom_normalise(as_seen(carom_sub(to, from)))));
    for (int step = 0; step <= steps; step++) {
        for (int side = -is_piston; side <= is_piston; side++) {
            const Vec place =
                carom_add_scaled(carom_add_scaled(from, carom_sub(to, from), (double)step / steps),
                                 across, side / 2.0);
            raster_quadrant(canvas->raster, (Vec){place.x - 0.25, place.y}, colour, true);
            raster_quadrant(canvas->raster, (Vec){place.x + 0.25, place.y}, colour, true);
        }
    }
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
    Screen bare;
    if (!clip(canvas, &from, &to))
        return;
    const Canvas cells =
        record(canvas, (FigureShape){FIGURE_LINE, stroke, colour, from, .to = to}, &bare);
    const bool is_long = rough_length(carom_sub(to, from)) > 2;
    if (canvas->raster && stroke >= STROKE_WALL)
        solid_line(&cells, from, to, stroke == STROKE_PISTON, colour);
    else if (canvas->glyphs == GLYPHS_ASCII && stroke != STROKE_DOTTED && stroke != STROKE_DASHED)
        ascii_line(&cells, from, to, stroke == STROKE_PISTON ? '#' : '\0',
                   (Pen){colour, STYLE_SHAPE});
    else if (canvas->glyphs != GLYPHS_SOLID || (stroke != STROKE_THIN && stroke != STROKE_THICK) ||
             !is_long || !straight_line(&cells, from, to, stroke == STROKE_THICK, colour))
        dotted_line(&cells, from, to, stroke, colour);
}

static uint32_t arrowhead(const Canvas *canvas, Vec heading)
{
    /* Clockwise from the right, since rows count downward. */
    static const uint32_t HEADS[] = {0x25B6, 0x25E2, 0x25BC, 0x25E3,
                                     0x25C0, 0x25E4, 0x25B2, 0x25E5};
    if (canvas->glyphs == GLYPHS_ASCII || !canvas->screen->line_drawing)
        return ascii_pointer(heading);
    return HEADS[(size_t)(8 + lround(atan2(heading.y, heading.x) * 4 / PI)) % COUNT_OF(HEADS)];
}

Vec canvas_arrow(const Canvas *canvas, Vec from, Vec to, Colour colour)
{
    const Vec heading = carom_normalise(as_seen(carom_sub(to, from)));
    const double least =
        1.02 / greater(fabs(heading.x), fabs(heading.y) / 2); /* into another cell */
    Screen bare;
    if (vec_is_zero(heading) || !isfinite(rough_length(to)))
        return to;
    Canvas cells =
        record(canvas, (FigureShape){FIGURE_ARROW, STROKE_THICK, colour, from, .to = to}, &bare);
    if (carom_length(as_seen(carom_sub(to, from))) < least)
        to = carom_add_scaled(from, in_cells(heading), least);
    canvas_mark(&cells, to, arrowhead(canvas, heading),
                (Pen){colour, STYLE_BOLD | STYLE_SHAPE | STYLE_ON_TOP});
    if (canvas->glyphs == GLYPHS_BLOCKS) /* half blocks would look like a wall */
        cells.glyphs = GLYPHS_ASCII;
    Vec end = to;
    if (clip(canvas, &from, &end) &&
        (!canvas_has_braille(canvas) || !straight_line(&cells, from, end, true, colour)))
        canvas_line(&cells, from, end, STROKE_THICK, colour);
    return to;
}

void canvas_bar(const Canvas *canvas, int row, double from, double to, Colour colour)
{
    const Rect ends = rect_between((Vec){from, row + 0.15}, (Vec){to, row + 0.85});
    const bool has_blocks = canvas->glyphs != GLYPHS_ASCII && canvas->screen->line_drawing;
    Screen bare;
    const Canvas cells = record(
        canvas, (FigureShape){FIGURE_BAR, STROKE_THIN, colour, ends.low, .to = ends.high}, &bare);
    for (int column = (int)lround(ends.low.x); column < ends.high.x; column++) {
        const uint32_t eighths = (uint32_t)clamp(8 * (ends.high.x - column) + 0.5, 0, 8);
        if (eighths >= (has_blocks ? 1 : 4))
            canvas_mark(&cells, (Vec){column, row}, has_blocks ? FULL_BLOCK + 8 - eighths : '#',
                        (Pen){colour, STYLE_SHAPE});
    }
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
                (stroke == STROKE_THIN || (x + y) % 2 == 0))
                canvas_dot(canvas, (Vec){(x + 0.5) / across, (y + 0.5) / across / 2}, colour);
        }
    }
}

/* In columns: a ball is drawn so much smaller, which leaves a seam where two touch; and below the
 * last figure it is a speck, a quarter of a cell. */
static const double SOLID_SEAM = 0.04;
static const double SOLID_SPECK = 0.55;

void canvas_disc(const Canvas *canvas, Vec centre, double radius, Colour colour)
{
    Screen bare;
    const Canvas cells = record(
        canvas, (FigureShape){FIGURE_DISC, STROKE_THIN, colour, centre, .radius = radius}, &bare);
    canvas = &cells;
    if (canvas->raster) {
        if (radius < SOLID_SPECK)
            raster_quadrant(canvas->raster, centre, colour, false);
        else
            raster_disc(canvas->raster, centre,
                        radius -
                            (canvas->screen->has_colour ? SOLID_SEAM : lesser(0.3, 0.1 * radius)),
                        colour);
        return;
    }
    if (canvas->glyphs == GLYPHS_ASCII) {
        ascii_ball(canvas, centre, radius, (Pen){colour, STYLE_PLAIN});
        return;
    }
    /* Drawn a little small, so that balls which touch keep a seam between them. */
    const double dot = 1.0 / canvas_dots_across(canvas);
    const double drawn = radius - lesser(0.5 * dot, 0.15 * radius);
    if (drawn > 0.5 * dot)
        fill_annulus(canvas, centre, 0, drawn, STROKE_THIN, colour);
    canvas_dot(canvas, centre, colour);
}

void canvas_ring(const Canvas *canvas, Vec centre, double radius, Stroke stroke, Colour colour)
{
    Screen bare;
    const Canvas cells =
        record(canvas, (FigureShape){FIGURE_RING, stroke, colour, centre, .radius = radius}, &bare);
    canvas = &cells;
    const double dot = 1.0 / canvas_dots_across(canvas);
    if (canvas->glyphs == GLYPHS_ASCII && stroke == STROKE_THIN && radius >= 1)
        ascii_ball(canvas, centre, radius, (Pen){colour, STYLE_PLAIN});
    else if (canvas->glyphs == GLYPHS_ASCII && radius < 1)
        canvas_mark(canvas, centre, '*', (Pen){colour, STYLE_PLAIN});
    else if (radius < dot)
        canvas_dot(canvas, centre, colour);
    else
        fill_annulus(canvas, centre, radius - 0.8 * dot, radius + 0.2 * dot, stroke, colour);
}
