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

enum { DISC = 0x25CF, SQUARE = 0x25A0, LIGHT_SHADE = 0x2591 };

/* There are twice as many down a cell. ASCII counts as having one. */
static int dots_across(const Canvas *canvas)
{
    return canvas_has_braille(canvas) ? 2 : 1;
}

/* On a projector the cells are small, and a line of single dots would be lost. */
static bool is_large(const Canvas *canvas)
{
    return canvas->screen->height >= 36 && canvas->glyphs >= GLYPHS_SOLID;
}

/* Inside a solid body the dot is cut out of the colour. At its edge the body wins. */
static void braille_dot(Screen *screen, int column, int row, Vec within, Pen pen)
{
    static const uint8_t BITS[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    const ScreenCell old = *screen_cell(screen, column, row);
    const bool has_dots = (old.character & ~0xFFU) == BRAILLE_BLANK;
    if (old.pen.style & STYLE_BODY) {
        if (!has_dots && old.character != ' ')
            return;
        pen = old.pen;
    }
    /* A cell has one colour, so an arrow clears what it crosses rather than dye it. */
    const bool keeps = has_dots && (old.pen.colour == pen.colour || !(pen.style & STYLE_ARROW));
    screen_put(screen, column, row,
               (keeps ? old.character : BRAILLE_BLANK) |
                   BITS[(int)(4 * within.y)][(int)(2 * within.x)],
               pen);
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

static void put_dot(const Canvas *canvas, Vec place, Pen pen)
{
    if (!canvas_holds(canvas, place))
        return;
    const int column = (int)place.x;
    const int row = (int)place.y;
    if (screen_cell(canvas->screen, column, row)->pen.style & STYLE_ON_TOP)
        return;
    const Vec within = {place.x - column, place.y - row};
    pen.style |= STYLE_SHAPE;
    if (canvas_has_braille(canvas))
        braille_dot(canvas->screen, column, row, within, pen);
    else if (canvas->glyphs == GLYPHS_BLOCKS)
        block_dot(canvas->screen, column, row, within.y < 0.5, pen.colour);
    else
        screen_put(canvas->screen, column, row, within.y < 0.3 ? '\'' : '.', pen);
}

void canvas_dot(const Canvas *canvas, Vec place, Colour colour)
{
    canvas_record(canvas, (FigureShape){FIGURE_DISC, STROKE_THIN, colour, place, .radius = 0});
    put_dot(canvas, place, (Pen){colour, STYLE_BOLD});
}

void canvas_spot(const Canvas *canvas, Vec place, Colour colour)
{
    static const char BY_HEIGHT[] = "'+.";
    const int side = is_large(canvas) ? 3 : dots_across(canvas);
    const Canvas cells = canvas_record(
        canvas, (FigureShape){FIGURE_DISC, STROKE_THIN, colour, place, .radius = 0.3});
    if (canvas->glyphs == GLYPHS_ASCII && isfinite(place.y)) {
        const int third = (int)(3 * (place.y - floor(place.y))) % 3;
        canvas_mark(canvas, place, (uint32_t)BY_HEIGHT[third],
                    (Pen){colour, STYLE_BOLD | STYLE_ON_TOP});
        return;
    }
    for (int y = 1 - side; y < side; y += 2)
        for (int x = 1 - side; x < side; x += 2)
            canvas_dot(&cells, carom_add(place, in_cells((Vec){x / 4.0, y / 4.0})), colour);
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

/* Each pass swaps x and y, so two clip both and restore them. */
bool canvas_clip(const Canvas *canvas, Vec *from, Vec *to)
{
    const Area area = canvas->area;
    return clip_across(from, to, area.left - 1, area.left + area.width + 1) &&
           clip_across(from, to, area.top - 1, area.top + area.height + 1) &&
           manhattan_length(*from) + manhattan_length(*to) < 8 * SCREEN_MOST_CELLS;
}

/* In dots. */
static int width_of(const Canvas *canvas, Stroke stroke)
{
    if (!canvas_has_braille(canvas) || stroke == STROKE_DOTTED || stroke == STROKE_FAINT)
        return 1;
    if (stroke == STROKE_PISTON)
        return 3;
    const bool is_light = stroke == STROKE_TRAIL || stroke == STROKE_DASHED;
    return stroke == STROKE_THICK || (is_large(canvas) && !is_light) ? 2 : 1;
}

/* Dots at each whole step along the axis on which the line is longer. */
static void line_of_dots(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Pen pen)
{
    if (!canvas_clip(canvas, &from, &to))
        return;
    const Vec span = carom_sub(to, from);
    const bool upright = 2 * fabs(span.y) > fabs(span.x);
    const double density = dots_across(canvas) * (upright ? 2 : 1);
    const double start = (upright ? from.y : from.x) * density;
    const double end = (upright ? to.y : to.x) * density;
    const int width = width_of(canvas, stroke);
    const Vec half_dot = upright ? (Vec){0.25, 0} : (Vec){0, 0.125};
    for (int step = (int)floor(lesser(start, end)); step <= greater(start, end); step++) {
        const double share = start == end ? 0 : clamp((step + 0.5 - start) / (end - start), 0, 1);
        const bool is_gap = (stroke == STROKE_DOTTED && step % 2 != 0) ||
                            (stroke == STROKE_DASHED && step / dots_across(canvas) % 3 == 2);
        for (int side = 1 - width; side < width && !is_gap; side += 2)
            put_dot(canvas, carom_add_scaled(carom_add_scaled(from, span, share), half_dot, side),
                    pen);
    }
}

/* A shallow line takes the glyph that sits at its height in the cell. */
static void put_shallow(const Canvas *canvas, Vec place, bool level, Pen pen)
{
    static const char SLOPING[] = "''---.._";
    static const char LEVEL[] = "------__";
    place.y -= 0.125; /* the very top of a cell is best shown by an underscore in the one above */
    const size_t eighth = (size_t)clamp(8 * (place.y - floor(place.y)) + 0.5, 0, 7);
    canvas_mark(canvas, place, (uint32_t)(level ? LEVEL : SLOPING)[eighth], pen);
}

/* In plain ASCII, a glyph's shape has to stand in for resolution. With no `glyph`, its own follow
 * its slope. The ends must have been clipped. */
static void ascii_line(const Canvas *canvas, Vec from, Vec to, char glyph, Pen pen)
{
    const Vec span = carom_sub(to, from);
    const bool shallow = fabs(span.y) <= 0.62 * fabs(span.x);
    const double start = shallow ? from.x : from.y;
    const double end = shallow ? to.x : to.y;
    uint32_t steep = span.x * span.y > 0 ? '\\' : '/';
    if (fabs(span.x) < 0.4 * fabs(span.y))
        steep = '|';
    for (int step = (int)floor(lesser(start, end)); step <= greater(start, end); step++) {
        const double share = start == end ? 0 : clamp((step + 0.5 - start) / (end - start), 0, 1);
        const Vec place = carom_add_scaled(from, span, share);
        if (glyph)
            canvas_mark(canvas, place, (uint32_t)glyph, pen);
        else if (shallow)
            put_shallow(canvas, place, fabs(span.y) <= 0.02 * fabs(span.x), pen);
        else
            canvas_mark(canvas, place, steep, pen);
    }
}

void canvas_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour)
{
    if (!canvas_clip(canvas, &from, &to))
        return;
    canvas_record(canvas, (FigureShape){FIGURE_LINE, stroke, colour, from, .to = to});
    const bool is_light = (stroke == STROKE_TRAIL && !is_large(canvas)) || stroke == STROKE_FAINT ||
                          stroke == STROKE_DOTTED;
    if (canvas->glyphs == GLYPHS_ASCII && stroke != STROKE_DOTTED && stroke != STROKE_DASHED)
        ascii_line(canvas, from, to, stroke == STROKE_PISTON ? '#' : '\0',
                   (Pen){colour, STYLE_SHAPE});
    else
        line_of_dots(
            canvas, from, to, stroke,
            (Pen){colour, is_light || !canvas_has_braille(canvas) ? STYLE_PLAIN : STYLE_BOLD});
}

static void ascii_arrow(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour)
{
    const Pen pen = {colour, STYLE_BOLD | STYLE_SHAPE};
    Vec end = to;
    const uint32_t head = ascii_pointer(as_seen(carom_sub(to, from)));
    if (stroke == STROKE_DASHED)
        line_of_dots(canvas, from, to, STROKE_DOTTED, pen);
    else if (canvas_clip(canvas, &from, &end))
        ascii_line(canvas, from, end, '\0', pen);
    canvas_mark(canvas, to, head,
                (Pen){colour, stroke == STROKE_DASHED ? pen.style : pen.style | STYLE_ON_TOP});
}

void canvas_styled_arrow(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour)
{
    const Vec seen = as_seen(carom_sub(to, from));
    const Vec back = carom_scale(carom_normalise(seen), -1);
    if (vec_is_zero(back) || !isfinite(manhattan_length(seen)))
        return;
    canvas_record(canvas, (FigureShape){FIGURE_ARROW, stroke, colour, from, .to = to});
    if (canvas->glyphs == GLYPHS_ASCII) {
        ascii_arrow(canvas, from, to, stroke, colour);
        return;
    }
    /* With its tip in the middle of a dot, the two barbs come out alike. */
    const double across = dots_across(canvas);
    const Vec tip = {(floor(to.x * across) + 0.5) / across,
                     (floor(to.y * 2 * across) + 0.5) / (2 * across)};
    const double usual =
        HEAD_LENGTH * (is_large(canvas) ? 1.4 : 1) * (stroke == STROKE_DASHED ? 0.7 : 1);
    const double head = lesser(usual, greater(0.5 * carom_length(seen), 0.9));
    const Pen pen = {colour, (canvas_has_braille(canvas) ? STYLE_BOLD : STYLE_PLAIN) | STYLE_ARROW};
    line_of_dots(canvas, carom_sub(tip, in_cells(seen)),
                 carom_add_scaled(tip, in_cells(back), head / 2),
                 stroke == STROKE_DASHED ? STROKE_DOTTED : STROKE_THIN, pen);
    for (int side = -2; side <= 2; side += stroke == STROKE_DASHED ? 4 : 1) {
        const Vec barb = carom_add_scaled(back, carom_perp(back), side * HEAD_SPREAD / 2);
        line_of_dots(canvas, tip, carom_add_scaled(tip, in_cells(barb), head), STROKE_TRAIL, pen);
    }
}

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
    const double inset =
        sprite->is_round ? round(size.x * (1 - sqrt(1 - square(latitude))) + 0.1) / 2 : 0;
    return (Interval){sprite->bounds.low.x + inset, sprite->bounds.high.x - inset};
}

/* A disc or a level square in whole pixels of the block characters, which have two columns of them.
 * Its shape is the same wherever it is. */
static Solid sprite_at(const Canvas *canvas, Vec centre, double radius, bool is_round)
{
    const double rows = canvas->glyphs == GLYPHS_FINE ? 3 : 2;
    const double height = round(radius * rows) / rows;
    const double width = round(4 * height) / 2;
    const Vec low = {round(2 * centre.x - width) / 2, round(rows * (centre.y - height / 2)) / rows};
    return (Solid){{low, {low.x + width, low.y + height}},
                   chord_of_sprite,
                   .rows = rows,
                   .is_round = is_round};
}

/* Where one side crosses that height, or NAN. */
static double crossing(const Solid *polygon, size_t side, double height)
{
    const Vec a = polygon->corners[side];
    const Vec b = polygon->corners[(side + 1) % polygon->count];
    return (a.y > height) != (b.y > height) ? a.x + (b.x - a.x) * (height - a.y) / (b.y - a.y)
                                            : NAN;
}

static Interval chord_of_polygon(const Solid *polygon, double height)
{
    Interval chord = {INFINITY, -INFINITY};
    for (size_t side = 0; side < polygon->count; side++) {
        const double x = crossing(polygon, side, height);
        chord = isnan(x) ? chord : (Interval){lesser(chord.low, x), greater(chord.high, x)};
    }
    return chord;
}

/* Gives it to the figure too, if there is one. */
static Solid record_polygon(const Canvas *canvas, FigureKind kind, const Vec *corners, size_t count,
                            Colour colour)
{
    Figure *figure = canvas->figure;
    Solid polygon = {RECT_OF_NOTHING, chord_of_polygon, corners, .count = count};
    canvas_record(canvas,
                  (FigureShape){kind, .colour = colour, .first = figure ? figure->corners.count : 0,
                                .count = count});
    for (size_t i = 0; i < count; i++) {
        rect_take_in(&polygon.bounds, corners[i], 0);
        if (figure)
            ARRAY_PUSH(figure->corners, corners[i]);
    }
    return polygon;
}

static void solid_dot(const Canvas *canvas, Vec place, Colour colour)
{
    if (canvas->glyphs == GLYPHS_ASCII)
        canvas_mark(canvas, place, '#', (Pen){colour, STYLE_SHAPE | STYLE_ON_TOP});
    else
        put_dot(canvas, place, (Pen){colour, STYLE_BOLD});
}

/* In ASCII a dot is a whole cell. */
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

/* Balls that share a cell make it darker. */
static void put_small_ball(const Canvas *canvas, Vec centre, double radius, Pen pen)
{
    if (!canvas_holds(canvas, centre))
        return;
    const uint32_t old = screen_cell(canvas->screen, (int)centre.x, (int)centre.y)->character;
    uint32_t glyph = radius < 0.55 ? 'o' : 'O';
    if (radius < 0.3) /* a speck, or a gas would seem to fill its box */
        glyph = old == '.' || old == ':' ? ':' : '.';
    else if (old == 'o' || old == 'O')
        glyph = '8';
    else if (old == '8' || old == '@')
        glyph = '@';
    screen_put(canvas->screen, (int)centre.x, (int)centre.y, glyph, pen);
}

/* A ball's outline, snapped to whole cells so that it keeps its shape as it moves. */
typedef struct {
    double left, top, width, height;
} Outline;

/* How many columns a row of the outline is set in. Rows count from the nearer pole. */
static double inset(const Outline *outline, double from_pole)
{
    const double height = 1 - (2 * from_pole + 1.1) / outline->height;
    return floor(outline->width / 2 * (1 - sqrt(greater(1 - square(height), 0))) + 0.5);
}

/* The glyph that lies `depth` columns in from one end of a row. */
static char outline_glyph(const Outline *outline, double row, double depth, bool is_right)
{
    const double from_pole = lesser(row, outline->height - 1 - row);
    const bool upper = row < outline->height / 2;
    if (outline->height == 1)
        return (depth == 0 ? "()" : "__")[is_right];
    if (from_pole == 0)
        return (depth == 0 ? "'." : "--")[upper];
    const double run = inset(outline, from_pole - 1) - inset(outline, from_pole);
    if (depth >= greater(run, 1))
        return ' ';
    if (2 * row + 1 == outline->height && outline->height <= 5)
        return "()"[is_right];
    if (run < 1)
        return '|';
    if (run == 1 || outline->height <= 5)
        return (depth > 0 ? "  " : "\\/")[upper != is_right];
    if (depth == 0)
        return "'."[upper];
    return (depth == run - 1 ? ".'" : "--")[upper];
}

static void ascii_ball(const Canvas *canvas, Vec centre, double radius, Pen pen)
{
    if (radius < 0.9) {
        put_small_ball(canvas, centre, radius, pen);
        return;
    }
    Outline outline = {.width = floor(2 * radius + 0.3), .height = floor(radius + 0.3)};
    outline.left = floor(centre.x - outline.width / 2 + 0.5);
    outline.top = floor(centre.y - outline.height / 2 + 0.5);

    const Area area = canvas->area;
    const int bottom = (int)clamp(outline.top + outline.height, area.top, area.top + area.height);
    const int right = (int)clamp(outline.left + outline.width, area.left, area.left + area.width);
    for (int y = (int)clamp(outline.top, area.top, bottom); y < bottom; y++) {
        const double row = y - outline.top;
        const double set_in =
            outline.height <= 2 ? 0 : inset(&outline, lesser(row, outline.height - 1 - row));
        for (int x = (int)clamp(outline.left, area.left, right); x < right; x++) {
            const double from_left = x - outline.left;
            const double from_right = outline.width - 1 - from_left;
            const double depth = lesser(from_left, from_right) - set_in;
            const char glyph = outline_glyph(&outline, row, depth, from_right < from_left);
            if (depth >= 0)
                screen_put(canvas->screen, x, y, (uint32_t)glyph, pen);
        }
    }
}

/* It is a whole number of dots across, and lies on their grid, so that it keeps its shape. */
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
    const Vec corner = carom_scale(as_seen(centre), across);
    const Vec on_grid = {round(corner.x - dots / 2) + dots / 2,
                         round(corner.y - dots / 2) + dots / 2};
    fill_with_dots(
        canvas, disc_at(in_cells(carom_div(on_grid, across)), (dots / 2 - 0.12) / across), colour);
}

void canvas_disc(const Canvas *canvas, Vec centre, double radius, Colour colour)
{
    const double gap = canvas->screen->has_colour ? 0 : 0.4; /* or two that touch would merge */
    canvas_record(canvas,
                  (FigureShape){FIGURE_DISC, STROKE_THIN, colour, centre, .radius = radius});
    if (canvas->glyphs == GLYPHS_ASCII)
        ascii_ball(canvas, centre, radius, (Pen){colour, STYLE_PLAIN});
    else if (!canvas->raster || radius < SMALLEST_SOLID)
        disc_of_dots(canvas, centre, radius, colour);
    else if (canvas->glyphs == GLYPHS_FINE && radius > 1.5 * SMALLEST_SOLID)
        raster_fill(canvas->raster, disc_at(centre, radius), colour);
    else /* any smaller would be a cross */
        raster_fill(canvas->raster, sprite_at(canvas, centre, greater(radius - gap, 2), true),
                    colour);
}

void canvas_ball(const Canvas *canvas, Vec centre, double radius, Colour colour)
{
    radius = greater(radius, SMALLEST_BALL);
    if (!canvas->raster || !canvas->screen->line_drawing || radius >= SMALLEST_SOLID) {
        canvas_disc(canvas, centre, radius, colour);
        return;
    }
    canvas_record(canvas,
                  (FigureShape){FIGURE_DISC, STROKE_THIN, colour, centre, .radius = radius});
    raster_glyph(canvas->raster, centre, DISC, colour);
}

void canvas_ring(const Canvas *canvas, Vec centre, double radius, Stroke stroke, Colour colour)
{
    const Canvas cells =
        canvas_record(canvas, (FigureShape){FIGURE_RING, stroke, colour, centre, .radius = radius});
    const int chords = (int)clamp(8 * sqrt(radius), 8, 720);
    if (canvas->glyphs == GLYPHS_ASCII && radius < 1) {
        canvas_mark(canvas, centre, '*', (Pen){colour, STYLE_PLAIN});
        return;
    }
    Vec last = {centre.x + radius, centre.y};
    for (int i = 1; i <= chords; i++) {
        const Vec next = carom_add_scaled(
            centre, in_cells((Vec){cos(2 * PI * i / chords), sin(2 * PI * i / chords)}), radius);
        canvas_line(&cells, last, next, stroke, colour);
        last = next;
    }
}

void canvas_rectangle(const Canvas *canvas, Rect rect, Colour colour)
{
    Vec corners[4];
    rect_corners(rect, corners);
    const Solid polygon = record_polygon(canvas, FIGURE_POLYGON, corners, 4, colour);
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
    const Solid polygon = record_polygon(canvas, FIGURE_POLYGON, corners, 4, colour);
    const bool is_level = fabs(up.x * up.y) * radius < 0.25; /* to within a pixel */
    if (!canvas->raster) {
        fill_with_dots(canvas, polygon, colour);
        solid_dot(canvas, centre, colour);
    } else if (radius < SMALLEST_SOLID_BLOCK) {
        raster_glyph(canvas->raster, centre, screen_glyph(canvas->screen, SQUARE, '#'), colour);
    } else if (is_level || radius < SMALLEST_TILTED_BLOCK) {
        raster_fill(canvas->raster, sprite_at(canvas, centre, radius, false), colour);
    } else {
        raster_fill(canvas->raster, polygon, colour);
    }
}

/* `windings` has the change in the winding number at each dot of the row. */
static void shade_row(const Canvas *canvas, const int *windings, int y, double down, Colour colour)
{
    const int across = dots_across(canvas);
    for (int x = 0, winding = 0; x < across * canvas->area.width; x++) {
        const Vec place = {canvas->area.left + (x + 0.5) / across, (y + 0.5) / down};
        winding += windings[x];
        if (winding != 0 && !canvas_has_braille(canvas))
            canvas_mark(canvas, place, canvas->glyphs == GLYPHS_ASCII ? ':' : LIGHT_SHADE,
                        (Pen){colour, STYLE_SHAPE});
        else if (winding != 0 && (x + y) % 2 == 0)
            put_dot(canvas, place, (Pen){colour, STYLE_PLAIN});
    }
}

void canvas_shade(const Canvas *canvas, const Vec *corners, size_t count, Colour colour)
{
    const Solid polygon = record_polygon(canvas, FIGURE_SHADE, corners, count, colour);
    const int across = dots_across(canvas);
    const double down = canvas_has_braille(canvas) ? 4 : 1;
    const Rect bounds = polygon.bounds;
    const Rect area = area_bounds(canvas->area);
    const int last = (int)(down * clamp(bounds.high.y, area.low.y, area.high.y));
    for (int y = (int)(down * clamp(bounds.low.y, area.low.y, area.high.y)); y <= last; y++) {
        int windings[2 * SCREEN_MOST_CELLS + 1] = {0};
        for (size_t side = 0; side < count; side++) {
            const double x = crossing(&polygon, side, (y + 0.5) / down);
            if (!isnan(x))
                windings[lround(across * clamp(x - canvas->area.left, 0, canvas->area.width))] +=
                    corners[side].y > (y + 0.5) / down ? 1 : -1;
        }
        shade_row(canvas, windings, y, down, colour);
    }
}
