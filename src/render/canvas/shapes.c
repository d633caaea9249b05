/* Dots, lines, arrows, bars and circles, in whichever glyph set the canvas has. */
#include "render/canvas/canvas.h"

/* Radii in columns. Block characters cannot make a small body round or square. Below the first size
 * a ball is one round character, or braille dots if it is one of a crowd. */
static const double SMALLEST_SOLID = 1.6;
static const double SMALLEST_SOLID_BLOCK = 0.75;
static const double SMALLEST_TILTED_BLOCK = 1.25;
static const double SMALLEST_BALL = 0.45; /* as it is drawn, so that a point particle shows */

/* The length of an arrowhead in columns, and its half-width as a share of that. */
static const double HEAD_LENGTH = 1.7;
static const double HEAD_SPREAD = 0.62;

/* Dots across a cell. There are twice as many down it. */
static int dots_across(const Canvas *canvas)
{
    return canvas_has_braille(canvas) ? 2 : 1;
}

/* On a projector the cells are small, and a line of single dots would be lost. */
static bool is_large_screen(const Canvas *canvas)
{
    return canvas->screen->height >= 36 && canvas->glyphs >= GLYPHS_SOLID;
}

/* Inside a solid body the dot is cut out of the colour. At its edge the body wins. */
static ScreenCell with_braille_dot(ScreenCell old, Vec within, Pen pen)
{
    static const uint8_t BITS[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    const bool has_dots = is_braille(old.character);
    if (old.pen.style & STYLE_BODY && !has_dots && old.character != ' ')
        return old;
    pen = old.pen.style & STYLE_BODY ? old.pen : pen;
    /* A cell has one colour, so an arrow erases the dots that it crosses rather than recolour them.
     */
    const bool keeps = has_dots && (old.pen.colour == pen.colour || !(pen.style & STYLE_ARROW));
    const uint32_t dot = BITS[(int)(4 * within.y)][(int)(2 * within.x)];
    return (ScreenCell){(keeps ? old.character : BRAILLE_BLANK) | dot, .pen = pen};
}

/* One half of a cell is its character, and the other may be its background. */
static ScreenCell with_half_block(ScreenCell old, bool upper, Colour colour)
{
    const uint32_t opposite = upper ? LOWER_BLOCK : UPPER_BLOCK;
    const bool other_is_ink = old.character == opposite || old.character == FULL_BLOCK;
    const Colour other = other_is_ink ? old.pen.colour : old.background;
    const Pen pen = {colour, STYLE_SHAPE};
    if (other_is_ink && other == colour)
        return (ScreenCell){FULL_BLOCK, .pen = pen};
    if (other_is_ink && other == COLOUR_UNSET) /* which cannot be a background */
        return (ScreenCell){opposite, .pen.style = STYLE_SHAPE, .background = colour};
    return (ScreenCell){upper ? UPPER_BLOCK : LOWER_BLOCK, .pen = pen, .background = other};
}

static void put_dot(const Canvas *canvas, Vec place, Pen pen)
{
    if (!canvas_holds(canvas, place) || canvas_cell(canvas, place)->pen.style & STYLE_ON_TOP)
        return;
    const Vec within = {place.x - (int)place.x, place.y - (int)place.y};
    pen.style |= STYLE_SHAPE;
    ScreenCell cell = {within.y < 0.3 ? '\'' : '.', .pen = pen};
    if (canvas_has_braille(canvas))
        cell = with_braille_dot(*canvas_cell(canvas, place), within, pen);
    else if (canvas->glyphs == GLYPHS_BLOCKS)
        cell = with_half_block(*canvas_cell(canvas, place), within.y < 0.5, pen.colour);
    screen_put_cell(canvas->screen, (int)place.x, (int)place.y, cell);
}

void canvas_dot(const Canvas *canvas, Vec place, Colour colour)
{
    figure_disc(canvas_figure(canvas), place, 0, colour);
    put_dot(canvas, place, (Pen){colour, STYLE_BOLD});
}

void canvas_spot(const Canvas *canvas, Vec place, Colour colour)
{
    const int side = is_large_screen(canvas) ? 3 : dots_across(canvas);
    figure_disc(canvas_figure(canvas), place, 0.3, colour);
    if (canvas->glyphs == GLYPHS_ASCII) {
        const uint32_t by_height = U"'+."[(int)clamp(3 * (place.y - floor(place.y)), 0, 2)];
        canvas_mark(canvas, place, by_height, (Pen){colour, STYLE_BOLD | STYLE_ON_TOP});
        return;
    }
    for (int y = 1 - side; y < side; y += 2)
        for (int x = 1 - side; x < side; x += 2)
            put_dot(canvas, (Vec){place.x + x / 4.0, place.y + y / 8.0}, (Pen){colour, STYLE_BOLD});
}

/* Moves an end along the line until its x is within bounds, and then swaps its x and y. */
static Vec clip_end(Vec end, Vec span, double low, double high)
{
    const double x = clamp(end.x, low, high);
    return (Vec){x == end.x ? end.y : end.y + (x - end.x) * span.y / span.x, x};
}

static bool clip_across(Vec *from, Vec *to, double low, double high)
{
    if (!(greater(from->x, to->x) >= low && lesser(from->x, to->x) <= high))
        return false;
    const Vec span = carom_sub(*to, *from);
    *from = clip_end(*from, span, low, high);
    *to = clip_end(*to, span, low, high);
    return true;
}

/* Clips a line to the area and a margin of one cell, or returns false if it lies outside. Each pass
 * swaps x and y, so the second clips y and swaps them back. */
static bool clip(Area area, Vec *from, Vec *to)
{
    return clip_across(from, to, area.left - 1, area_right(area) + 1) &&
           clip_across(from, to, area.top - 1, area_bottom(area) + 1) &&
           manhattan_length(*from) + manhattan_length(*to) < 8 * SCREEN_MOST_CELLS;
}

static int width_in_dots(const Canvas *canvas, Stroke stroke)
{
    if (!canvas_has_braille(canvas) || stroke == STROKE_DOTTED || stroke == STROKE_FAINT)
        return 1;
    if (stroke == STROKE_PISTON)
        return 3;
    const bool is_light = stroke == STROKE_TRAIL || stroke == STROKE_DASHED;
    return stroke == STROKE_THICK || (is_large_screen(canvas) && !is_light) ? 2 : 1;
}

/* In plain ASCII, a character's shape has to stand in for resolution. A steep line takes one of its
 * slope, and a shallow line one that sits at its height in the cell. */
static void put_sloping(const Canvas *canvas, Vec place, Vec span, bool is_steep, Pen pen)
{
    if (is_steep) {
        const uint32_t slant = span.x * span.y > 0 ? '\\' : '/';
        canvas_mark(canvas, place, fabs(span.x) < 0.4 * fabs(span.y) ? '|' : slant, pen);
        return;
    }
    const uint32_t *by_height = fabs(span.y) <= 0.02 * fabs(span.x) ? U"------__" : U"''---.._";
    place.y -= 0.125; /* the very top of a cell is best shown by an underscore in the one above */
    canvas_mark(canvas, place, by_height[(int)clamp(8 * (place.y - floor(place.y)) + 0.5, 0, 7)],
                pen);
}

/* A digital differential analyser: it takes whole steps along the axis on which the line is longer.
 * At each it puts one of the signs if there are any, and otherwise what the glyph set has. */
static void put_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Pen pen,
                     const char *signs)
{
    if (!clip(canvas->area, &from, &to))
        return;
    const Vec span = carom_sub(to, from);
    const bool has_gaps = stroke == STROKE_DOTTED || stroke == STROKE_DASHED;
    const bool is_dots = !signs && (canvas->glyphs != GLYPHS_ASCII || has_gaps);
    const bool is_steep = fabs(span.y) > (signs ? 1 : is_dots ? 0.5 : 0.62) * fabs(span.x);
    const double density = is_dots ? dots_across(canvas) * (1 + is_steep) : 1;
    const double start = (is_steep ? from.y : from.x) * density;
    const double end = (is_steep ? to.y : to.x) * density;
    const int width = width_in_dots(canvas, stroke);
    const Vec half_dot = is_steep ? (Vec){0.25, 0} : (Vec){0, 0.125};
    pen.style |= STYLE_SHAPE;
    for (int step = (int)floor(lesser(start, end)); step <= greater(start, end); step++) {
        const double share = start == end ? 0 : clamp((step + 0.5 - start) / (end - start), 0, 1);
        const Vec place = carom_add_scaled(from, span, share);
        const bool is_gap = (stroke == STROKE_DOTTED && step % 2 != 0) ||
                            (stroke == STROKE_DASHED && step / dots_across(canvas) % 3 == 2);
        if (signs)
            canvas_mark(canvas, place, (uint32_t)signs[(size_t)step % strlen(signs)], pen);
        else if (!is_dots)
            put_sloping(canvas, place, span, is_steep, pen);
        for (int side = 1 - width; side < width && is_dots && !is_gap; side += 2)
            put_dot(canvas, carom_add_scaled(place, half_dot, side), pen);
    }
}

void canvas_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour)
{
    const bool is_light = (stroke == STROKE_TRAIL && !is_large_screen(canvas)) ||
                          stroke == STROKE_FAINT || stroke == STROKE_DOTTED ||
                          !canvas_has_braille(canvas);
    if (canvas->is_figure && clip(canvas->area, &from, &to))
        figure_line(canvas_figure(canvas), from, to, stroke, colour);
    put_line(canvas, from, to, stroke, (Pen){colour, is_light ? STYLE_PLAIN : STYLE_BOLD},
             canvas->glyphs == GLYPHS_ASCII && stroke == STROKE_PISTON ? "#" : NULL);
}

void canvas_signs(const Canvas *canvas, Vec from, Vec to, const char *signs, Colour colour)
{
    put_line(canvas, from, to, STROKE_THIN, (Pen){colour, STYLE_PLAIN}, signs);
}

void canvas_arrow(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour)
{
    const Vec seen = in_columns(carom_sub(to, from));
    const Vec back = carom_scale(carom_normalise(seen), -1);
    if (vec_is_zero(back) || !isfinite(manhattan_length(seen)))
        return;
    const bool is_filled = stroke == STROKE_THIN;
    const Stroke shaft = stroke == STROKE_DASHED ? STROKE_DOTTED : stroke;
    const bool is_bold = canvas->glyphs != GLYPHS_BLOCKS && stroke != STROKE_FAINT;
    Pen pen = {colour, (is_bold ? STYLE_BOLD : STYLE_PLAIN) | STYLE_SHAPE | STYLE_ARROW};
    figure_arrow(canvas_figure(canvas), from, to, stroke, colour);
    if (canvas->glyphs == GLYPHS_ASCII) {
        put_line(canvas, from, to, shaft, pen, NULL);
        pen.style |= is_filled ? STYLE_ON_TOP : STYLE_PLAIN;
        canvas_mark(canvas, to, ascii_pointer(seen), pen);
        return;
    }
    /* With its tip in the middle of a dot, the two barbs come out alike. */
    const double across = dots_across(canvas);
    const Vec tip = {(floor(to.x * across) + 0.5) / across,
                     (floor(to.y * 2 * across) + 0.5) / (2 * across)};
    const double usual = HEAD_LENGTH * (is_large_screen(canvas) ? 1.4 : 1) * (is_filled ? 1 : 0.7);
    const double head = lesser(usual, greater(0.5 * carom_length(seen), 0.9));
    const Vec neck = carom_add_scaled(tip, in_cells(back), head / 2);
    put_line(canvas, carom_sub(tip, in_cells(seen)), neck, shaft, pen, NULL);
    for (int side = -2; side <= 2; side += is_filled ? 1 : 4) {
        const Vec barb = carom_add_scaled(back, carom_perp(back), side * HEAD_SPREAD / 2);
        put_line(canvas, tip, carom_add_scaled(tip, in_cells(barb), head), STROKE_TRAIL, pen, NULL);
    }
}

/* A chord is the left and right edge of a shape at a height. */
static Interval chord_of_disc(const Solid *disc, double height)
{
    const Vec centre = rect_centre(disc->bounds);
    const double half =
        sqrt(greater(square(rect_size(disc->bounds).y) - square(2 * (height - centre.y)), 0));
    return (Interval){centre.x - half, centre.x + half};
}

static Solid disc_at(Vec centre, double radius)
{
    const Vec reach = in_cells((Vec){radius, radius});
    return (Solid){{carom_sub(centre, reach), carom_add(centre, reach)}, .chord = chord_of_disc};
}

static Interval chord_of_sprite(const Solid *sprite, double height)
{
    const Vec size = rect_size(sprite->bounds);
    const double middle = (floor(height * sprite->rows) + 0.5) / sprite->rows;
    const double latitude = 2 * (middle - sprite->bounds.low.y) / size.y - 1;
    if (fabs(latitude) >= 1)
        return (Interval){0, 0};
    const double inset = round(size.x * (1 - sqrt(1 - square(latitude))) + 0.1) / 2;
    return (Interval){sprite->bounds.low.x + inset, sprite->bounds.high.x - inset};
}

/* A disc in whole pixels of the block characters, which have two columns of them. Its shape is the
 * same wherever it is. */
static Solid sprite_at(const Canvas *canvas, Vec centre, double radius)
{
    const double rows = canvas->glyphs == GLYPHS_FINE ? 3 : 2;
    const double height = round(radius * rows) / rows;
    const double width = round(4 * height) / 2;
    const Vec low = {round(2 * centre.x - width) / 2, round(rows * (centre.y - height / 2)) / rows};
    return (Solid){{low, {low.x + width, low.y + height}}, chord_of_sprite, .rows = rows};
}

/* Where the side from a to b crosses that height, or NAN. */
static double crossing(Vec a, Vec b, double y)
{
    return (a.y > y) != (b.y > y) ? a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y) : NAN;
}

static Interval chord_of_polygon(const Solid *polygon, double height)
{
    const Vec *corners = polygon->corners;
    Interval chord = {INFINITY, -INFINITY};
    for (size_t i = 0; i < 4; i++)
        chord = interval_with(chord, crossing(corners[i], corners[(i + 1) % 4], height));
    return chord;
}

Rect bounds_of(const Vec *points, size_t count)
{
    Rect bounds = RECT_OF_NOTHING;
    for (size_t i = 0; i < count; i++)
        rect_take_in(&bounds, points[i], 0);
    return bounds;
}

static void solid_dot(const Canvas *canvas, Vec place, Colour colour)
{
    if (canvas->glyphs == GLYPHS_ASCII)
        canvas_mark(canvas, place, '#', (Pen){colour, STYLE_SHAPE | STYLE_ON_TOP});
    else
        put_dot(canvas, place, (Pen){colour, STYLE_BOLD});
}

/* A scanline fill of a convex shape. In ASCII a dot is a whole cell. */
static void fill_with_dots(const Canvas *canvas, Solid shape, Colour colour)
{
    const Rect area = area_bounds(canvas->area);
    const double across = dots_across(canvas);
    const double down = canvas->glyphs == GLYPHS_ASCII ? 1 : 2 * across;
    const int last = (int)(down * clamp(shape.bounds.high.y, area.low.y, area.high.y));
    for (int y = (int)(down * clamp(shape.bounds.low.y, area.low.y, area.high.y)); y <= last; y++) {
        const Interval ends = shape.chord(&shape, (y + 0.5) / down);
        for (int x = (int)lround(across * clamp(ends.low, area.low.x, area.high.x));
             x + 0.5 < across * lesser(ends.high, area.high.x); x++)
            solid_dot(canvas, (Vec){(x + 0.5) / across, (y + 0.5) / down}, colour);
    }
}

/* A ball as one ASCII character, which is denser where several share a cell. */
static void put_small_ball(const Canvas *canvas, Vec centre, double radius, Pen pen)
{
    if (!canvas_holds(canvas, centre))
        return;
    const uint32_t old = canvas_cell(canvas, centre)->character;
    uint32_t glyph = radius < 0.55 ? 'o' : 'O';
    if (radius < 0.3) /* a speck, or a gas would seem to fill its box */
        glyph = old == '.' || old == ':' ? ':' : '.';
    else if (old == 'o' || old == 'O')
        glyph = '8';
    else if (old == '8' || old == '@')
        glyph = '@';
    screen_put(canvas->screen, (int)centre.x, (int)centre.y, glyph, pen);
}

/* How many columns a row of a ball's outline is set in. Rows count from the nearer pole. */
static double inset(Vec size, double from_pole)
{
    const double height = 1 - (2 * from_pole + 1.1) / size.y;
    return size.y <= 2 ? 0 : floor(size.x / 2 * (1 - sqrt(greater(1 - square(height), 0))) + 0.5);
}

/* The character in one cell of an outline of this size, or 0 if the cell is outside it. */
static uint32_t outline_at(Vec size, double column, double row)
{
    const double from_pole = lesser(row, size.y - 1 - row);
    const double depth = lesser(column, size.x - 1 - column) - inset(size, from_pole);
    const double run = inset(size, from_pole - 1) - inset(size, from_pole); /* to the next row */
    const bool is_right = size.x - 1 - column < column;
    const bool upper = row < size.y / 2;
    if (depth < 0 || from_pole < 0)
        return 0;
    if (size.y == 1)
        return depth == 0 ? U"()"[is_right] : '_';
    if (from_pole == 0)
        return depth == 0 ? U"'."[upper] : '-';
    if (depth >= greater(run, 1))
        return ' ';
    if (2 * row + 1 == size.y && size.y <= 5)
        return U"()"[is_right];
    if (run < 1)
        return '|';
    if (run == 1 || size.y <= 5)
        return depth > 0 ? ' ' : U"\\/"[upper != is_right];
    return depth == 0 || depth == run - 1 ? U"'."[upper == (depth == 0)] : '-';
}

/* A ball as an outline, snapped to whole cells so that it keeps its shape as it moves. */
static void ascii_ball(const Canvas *canvas, Vec centre, double radius, Pen pen)
{
    const Vec size = {floor(2 * radius + 0.3), floor(radius + 0.3)};
    const Vec corner = {floor(centre.x - size.x / 2 + 0.5), floor(centre.y - size.y / 2 + 0.5)};
    const Area cells = area_under(canvas->area, (Rect){corner, carom_add(corner, size)});
    for (int y = cells.top; y < area_bottom(cells); y++) {
        for (int x = cells.left; x < area_right(cells); x++) {
            const uint32_t character = outline_at(size, x - corner.x, y - corner.y);
            if (character != 0)
                screen_put(canvas->screen, x, y, character, pen);
        }
    }
}

/* The disc is a whole number of dots across, on their grid, so that it keeps its shape. */
static void disc_of_dots(const Canvas *canvas, Vec centre, double radius, Colour colour)
{
    const double across = dots_across(canvas);
    /* A large one is a dot smaller, so that two which touch can be told apart. */
    const double dots =
        floor(2 * radius * across + (radius * across < 2 * SMALLEST_SOLID ? 0.4 : -1.5));
    if (dots <= 1) {
        put_dot(canvas, centre, (Pen){colour, STYLE_BOLD});
        return;
    }
    const Vec corner = carom_scale(in_columns(centre), across);
    const Vec on_grid = {round(corner.x - dots / 2) + dots / 2,
                         round(corner.y - dots / 2) + dots / 2};
    fill_with_dots(
        canvas, disc_at(in_cells(carom_div(on_grid, across)), (dots / 2 - 0.12) / across), colour);
}

void canvas_disc(const Canvas *canvas, Vec centre, double radius, Colour colour)
{
    const double gap = canvas->screen->has_colour ? 0 : 0.4; /* or two that touch would merge */
    figure_disc(canvas_figure(canvas), centre, radius, colour);
    if (canvas->glyphs == GLYPHS_ASCII && radius < 0.9)
        put_small_ball(canvas, centre, radius, (Pen){colour, STYLE_PLAIN});
    else if (canvas->glyphs == GLYPHS_ASCII)
        ascii_ball(canvas, centre, radius, (Pen){colour, STYLE_PLAIN});
    else if (!canvas->raster || radius < SMALLEST_SOLID)
        disc_of_dots(canvas, centre, radius, colour);
    else if (canvas->glyphs == GLYPHS_FINE && radius > 1.5 * SMALLEST_SOLID)
        raster_fill(canvas->raster, disc_at(centre, radius), colour);
    else /* any smaller would be a cross */
        raster_fill(canvas->raster, sprite_at(canvas, centre, greater(radius - gap, 2)), colour);
}

void canvas_ball(const Canvas *canvas, Vec centre, double radius, Colour colour)
{
    radius = greater(radius, SMALLEST_BALL);
    if (!canvas->raster || !canvas->screen->line_drawing || radius >= SMALLEST_SOLID) {
        canvas_disc(canvas, centre, radius, colour);
        return;
    }
    figure_disc(canvas_figure(canvas), centre, radius, colour);
    raster_glyph(canvas->raster, centre, U'●', colour);
}

void canvas_arc(const Canvas *canvas, Vec centre, double radius, double start, double sweep,
                Stroke stroke, Colour colour)
{
    const int chords = (int)clamp(fabs(sweep) * sqrt(radius) * (canvas->is_figure ? 4 : 2), 8, 720);
    Vec last = centre;
    for (int i = 0; i <= chords; i++) {
        const Vec direction = direction_at(-start - sweep * i / chords);
        const Vec next = carom_add_scaled(centre, in_cells(direction), radius);
        if (i > 0)
            canvas_line(canvas, last, next, stroke, colour);
        last = next;
    }
}

void canvas_ring(const Canvas *canvas, Vec centre, double radius, Stroke stroke, Colour colour)
{
    Canvas cells = *canvas;
    cells.is_figure = false;
    figure_ring(canvas_figure(canvas), centre, radius, stroke, colour);
    if (canvas->glyphs == GLYPHS_ASCII && radius < 1)
        canvas_mark(canvas, centre, '*', (Pen){colour, STYLE_PLAIN});
    else
        canvas_arc(&cells, centre, radius, 0, -2 * PI, stroke, colour);
}

void canvas_rectangle(const Canvas *canvas, Rect rect, Colour colour)
{
    Vec corners[4];
    rect_corners(rect, corners);
    const Solid polygon = {rect, chord_of_polygon, .corners = corners};
    figure_polygon(canvas_figure(canvas), corners, 4, colour, 1);
    if (canvas->raster)
        raster_fill(canvas->raster, polygon, colour);
    else
        fill_with_dots(canvas, polygon, colour);
}

void canvas_square(const Canvas *canvas, Vec centre, double radius, Vec up, Colour colour)
{
    radius = greater(radius, SMALLEST_BALL);
    Vec corners[4];
    Vec corner = carom_scale(carom_add(up, carom_perp(up)), radius);
    for (size_t i = 0; i < COUNT_OF(corners); i++, corner = carom_perp(corner))
        corners[i] = carom_add(centre, in_cells(corner));
    figure_polygon(canvas_figure(canvas), corners, 4, colour, 1);
    /* A square that is small, or level to within a pixel, is made of whole pixels. */
    if (canvas->raster && (radius < SMALLEST_TILTED_BLOCK || fabs(up.x * up.y) * radius < 0.25))
        rect_corners(sprite_at(canvas, centre, radius).bounds, corners);
    const Solid polygon = {bounds_of(corners, 4), chord_of_polygon, .corners = corners};
    if (!canvas->raster) {
        fill_with_dots(canvas, polygon, colour);
        solid_dot(canvas, centre, colour);
    } else if (radius < SMALLEST_SOLID_BLOCK) {
        raster_glyph(canvas->raster, centre, screen_glyph(canvas->screen, U'■', '#'), colour);
    } else {
        raster_fill(canvas->raster, polygon, colour);
    }
}

/* A scanline fill by the non-zero winding rule. */
void canvas_shade(const Canvas *canvas, const Vec *corners, size_t count, Colour colour)
{
    figure_polygon(canvas_figure(canvas), corners, count, colour, 0.25);
    const Area area = area_under(canvas->area, bounds_of(corners, count));
    const int across = dots_across(canvas);
    const int down = canvas_has_braille(canvas) ? 4 : 1;
    const Pen pen = {colour, STYLE_SHAPE};
    for (int y = down * area.top; y < down * area_bottom(area); y++) {
        const double height = (y + 0.5) / down;
        int changes[2 * SCREEN_MOST_CELLS + 1] = {0}; /* in the winding number, at each dot */
        for (size_t side = 0; side < count; side++) {
            const double x =
                crossing(corners[side], corners[(side + 1) % count], height) - area.left;
            if (!isnan(x))
                changes[lround(across * clamp(x, 0, area.width))] +=
                    corners[side].y > height ? 1 : -1;
        }
        for (int x = 0, winding = 0; x < across * area.width; x++) {
            const Vec place = {area.left + (x + 0.5) / across, height};
            winding += changes[x];
            if (winding != 0 && !canvas_has_braille(canvas))
                canvas_mark(canvas, place, canvas->glyphs == GLYPHS_ASCII ? ':' : U'░', pen);
            else if (winding != 0 && (x + y) % 2 == 0)
                put_dot(canvas, place, pen);
        }
    }
}
