#include "render/canvas/canvas.h"

#include "base/unicode.h"

#include <stdio.h>

void canvas_mark(const Canvas *canvas, Vec place, uint32_t character, Pen pen)
{
    int column = 0;
    int row = 0;
    if (canvas_locate(canvas, place, &column, &row) &&
        !(screen_cell(canvas->screen, column, row)->pen.style & STYLE_ON_TOP & ~pen.style))
        screen_put(canvas->screen, column, row, character, pen);
}

void canvas_text(const Canvas *canvas, Vec place, const char *text, Pen pen)
{
    const int right = canvas->area.left + canvas->area.width;
    int column = 0;
    int row = 0;
    if (!canvas_locate(canvas, place, &column, &row))
        return;
    column = (int)clamp(right - utf8_width(text), canvas->area.left, column);
    screen_text(canvas->screen, column, row, right - column, text, pen);
}

Canvas canvas_begin(Screen *screen, Area area, Glyphs glyphs)
{
    Canvas canvas = canvas_of(screen, area, glyphs);
    if (canvas_is_solid(&canvas) && area.width > 0 && area.height > 0)
        canvas.raster = raster_begin(area, glyphs);
    return canvas;
}

void canvas_finish(Canvas *canvas)
{
    if (canvas->raster)
        raster_finish(canvas->raster, canvas->screen);
    canvas->raster = NULL;
}

Canvas canvas_record(const Canvas *canvas, FigureShape shape)
{
    if (canvas->figure)
        figure_add(canvas->figure, area_bounds(canvas->area), shape);
    return (Canvas){canvas->screen, canvas->area, canvas->glyphs, canvas->raster, NULL};
}

void canvas_label(const Canvas *canvas, Area cells, Vec centre, const char *text, Pen pen)
{
    Figure *figure = canvas->figure;
    const int width = screen_text(canvas->screen, cells.left, cells.top, cells.width, text,
                                  (Pen){pen.colour, figure ? STYLE_SHAPE : pen.style});
    if (!figure)
        return;
    const size_t first = figure->text.length;
    buffer_add_safe(&figure->text, line_cut(text, width).text);
    figure_add(
        figure, area_bounds((Area){0, 0, canvas->screen->width, canvas->screen->height}),
        (FigureShape){FIGURE_TEXT, .colour = pen.colour, .from = centre, .radius = width / 2.0,
                      .first = first, .count = figure->text.length - first,
                      .is_bold = pen.style & STYLE_BOLD, .is_inverse = pen.style & STYLE_REVERSE});
}

uint32_t ascii_pointer(Vec direction)
{
    if (fabs(direction.x) >= fabs(direction.y))
        return direction.x < 0 ? '<' : '>';
    return direction.y < 0 ? '^' : 'v';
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

void ascii_line(const Canvas *canvas, Vec from, Vec to, char glyph, Pen pen)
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

/* Balls that share a cell make it darker. */
static void put_small_ball(const Canvas *canvas, Vec centre, double radius, Pen pen)
{
    int column = 0;
    int row = 0;
    if (!canvas_locate(canvas, centre, &column, &row))
        return;
    const uint32_t old = screen_cell(canvas->screen, column, row)->character;
    uint32_t glyph = radius < 0.55 ? 'o' : 'O';
    if (radius < 0.3) /* a speck, or a gas would seem to fill its box */
        glyph = old == '.' || old == ':' ? ':' : '.';
    else if (old == 'o' || old == 'O')
        glyph = '8';
    else if (old == '8' || old == '@')
        glyph = '@';
    screen_put(canvas->screen, column, row, glyph, pen);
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

/* The glyph that lies `depth` columns in from the left end of a row. */
static uint32_t outline_glyph(const Outline *outline, double row, double depth)
{
    const double from_pole = lesser(row, outline->height - 1 - row);
    const bool upper = row < outline->height / 2;
    const uint32_t outer_corner = upper ? '.' : '\'';
    if (outline->height == 1)
        return depth == 0 ? '(' : '_';
    if (from_pole == 0)
        return depth == 0 ? outer_corner : '-';
    const double run = inset(outline, from_pole - 1) - inset(outline, from_pole);
    if (depth >= greater(run, 1))
        return ' ';
    if (2 * row + 1 == outline->height && outline->height <= 5)
        return '(';
    if (run < 1)
        return '|';
    if (run == 1 || outline->height <= 5)
        return depth > 0 ? ' ' : (uint32_t) "\\/"[upper];
    if (depth == 0)
        return outer_corner;
    return depth == run - 1 ? (uint32_t) ".'"[upper] : '-';
}

static uint32_t mirrored(uint32_t glyph)
{
    switch (glyph) {
    case '(':
        return ')';
    case '/':
        return '\\';
    case '\\':
        return '/';
    default:
        return glyph;
    }
}

void ascii_ball(const Canvas *canvas, Vec centre, double radius, Pen pen)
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
            const uint32_t glyph = outline_glyph(&outline, row, depth);
            if (depth >= 0)
                screen_put(canvas->screen, x, y, from_right < from_left ? mirrored(glyph) : glyph,
                           pen);
        }
    }
}

enum { RINGS = 6, TURNS = 8 };

/* What counts against a place: each ring further out, each eighth of a turn from the best way, each
 * end that touches something, and each cell covered of a thin line, of anything else, and of what
 * the label names. */
static const double RING_COST = 3.5;
static const double TURN_COST = 1;
static const double TOUCH_COST = 2;
static const double LINE_COST = 5;
static const double COVER_COST = 12;
static const double OWN_COST = 100;

void tags_add(Tags *tags, const char *text, Pen pen, Vec anchor, Vec way, double clearance)
{
    if (tags->count == MOST_TAGS)
        return;
    Tag *tag = &tags->items[tags->count++];
    *tag = (Tag){.pen = pen, .anchor = anchor, .way = way, .clearance = clearance};
    int cells = 60;
    while (utf8_fit(text, cells) >= (int)sizeof tag->text)
        cells--;
    snprintf(tag->text, sizeof tag->text, "%.*s", utf8_fit(text, cells), text);
}

bool tag_fits_in(const Canvas *canvas, const char *text, double radius)
{
    return radius >= (canvas_is_solid(canvas) ? 1.6 : 2.69) && utf8_width(text) + 2 <= 2 * radius;
}

static bool collides(const Tags *tags, const Tag *tag, Area area)
{
    for (const Tag *other = tags->items; other < tag; other++)
        if (other->area.width > 0 && other->area.top == area.top &&
            area.left <= other->area.left + other->area.width &&
            other->area.left <= area.left + area.width)
            return true;
    return false;
}

static double cost_of_covering(const Canvas *canvas, const Tag *tag, Area area)
{
    double cost = 0;
    const int sides[] = {area.left - 1, area.left + area.width};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (area_holds(canvas->area, sides[i], area.top) &&
            screen_cell(canvas->screen, sides[i], area.top)->character != ' ')
            cost += TOUCH_COST;
    for (int column = area.left; column < area.left + area.width; column++) {
        const ScreenCell *cell = screen_cell(canvas->screen, column, area.top);
        const Vec offset = as_seen(carom_sub((Vec){column + 0.5, area.top + 0.5}, tag->anchor));
        if (cell->pen.style & STYLE_ON_TOP || carom_length(offset) < tag->clearance ||
            (column == (int)tag->anchor.x && area.top == (int)tag->anchor.y))
            cost += OWN_COST;
        else if ((cell->character & ~0xFFU) == BRAILLE_BLANK || cell->character == '.' ||
                 cell->character == '\'')
            cost += LINE_COST;
        else if (cell->character != ' ' || cell->pen.style & STYLE_REVERSE)
            cost += COVER_COST;
    }
    return cost;
}

static Area centred_on(const Canvas *canvas, Vec place, int width)
{
    const Rect bounds = area_bounds(canvas->area);
    return (Area){(int)clamp(place.x - (width - 1) / 2.0, bounds.low.x, bounds.high.x - width),
                  (int)clamp(place.y, bounds.low.y, bounds.high.y - 1), width, 1};
}

/* It has no width if there is no room. */
static Area place(const Tags *tags, Tag *tag, const Canvas *canvas, int width)
{
    tag->centre = tag->anchor;
    if (vec_is_zero(tag->way) && !collides(tags, tag, centred_on(canvas, tag->anchor, width)))
        return centred_on(canvas, tag->anchor, width);
    const double first = vec_is_zero(tag->way) ? -PI / 2 : atan2(tag->way.y, tag->way.x);
    Area best = {0};
    double least = INFINITY;
    for (int ring = 0; ring < RINGS && least > ring * RING_COST; ring++) {
        for (int turn = 1 - TURNS / 2; turn <= TURNS / 2; turn++) {
            const Vec way = {cos(first + 2 * PI * turn / TURNS),
                             sin(first + 2 * PI * turn / TURNS)};
            Vec centre =
                carom_add_scaled(tag->anchor, in_cells(way), tag->clearance + 1.5 + 2 * ring);
            centre.x += way.x * (width - 1) / 2;
            const Area area = centred_on(canvas, centre, width);
            const double cost =
                ring * RING_COST + abs(turn) * TURN_COST + cost_of_covering(canvas, tag, area);
            if (cost < least && !collides(tags, tag, area)) {
                least = cost;
                best = area;
                tag->centre = rect_centre(area_bounds(area));
            }
        }
    }
    return best;
}

void tags_draw(Tags *tags, const Canvas *canvas)
{
    for (Tag *tag = tags->items; tag != ARRAY_END(*tags); tag++) {
        int column = 0;
        int row = 0;
        const int width =
            (int)lesser(screen_width_of(canvas->screen, tag->text), canvas->area.width);
        if (!canvas_locate(canvas, tag->anchor, &column, &row))
            continue;
        tag->area = place(tags, tag, canvas, width);
        /* On a filled ball, it is cut out of the colour. */
        const bool is_on_it = area_holds(tag->area, column, row) && vec_is_zero(tag->way);
        const bool is_cut_out = is_on_it && canvas_is_solid(canvas) && tag->clearance > 0;
        if (tag->area.width > 0)
            canvas_label(canvas, tag->area, tag->centre, tag->text,
                         is_cut_out ? (Pen){tag->pen.colour, STYLE_REVERSE} : tag->pen);
    }
}
