#include "render/canvas/canvas.h"

#include "base/unicode.h"

#include <stdio.h>

void canvas_mark(const Canvas *canvas, Vec place, uint32_t character, Pen pen)
{
    if (canvas_holds(canvas, place) &&
        !(screen_cell(canvas->screen, (int)place.x, (int)place.y)->pen.style & STYLE_ON_TOP &
          ~pen.style))
        screen_put(canvas->screen, (int)place.x, (int)place.y, character, pen);
}

void canvas_point(const Canvas *canvas, Vec place, double radius, uint32_t character, Colour colour)
{
    canvas_record(canvas, (FigureShape){FIGURE_DISC, STROKE_THIN, colour, place, .radius = radius});
    canvas_mark(canvas, place, character, (Pen){colour, STYLE_BOLD | STYLE_SHAPE | STYLE_ON_TOP});
}

void canvas_text(const Canvas *canvas, Vec place, const char *text, Pen pen)
{
    const int right = canvas->area.left + canvas->area.width;
    const int column =
        (int)clamp(right - utf8_width(text), canvas->area.left, lesser(place.x, right));
    if (canvas_holds(canvas, place))
        screen_text(canvas->screen, column, (int)place.y, right - column, text, pen);
}

Canvas canvas_begin(Screen *screen, Area area, Glyphs glyphs)
{
    Canvas canvas = canvas_of(screen, area, glyphs);
    if (glyphs >= GLYPHS_SOLID && area.width > 0 && area.height > 0)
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
        screen_record(canvas->screen, canvas->area, shape);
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
    screen_record(
        canvas->screen, screen_area(canvas->screen),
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
    return radius >= (canvas->glyphs >= GLYPHS_SOLID ? 1.6 : 2.69) &&
           utf8_width(text) + 2 <= 2 * radius;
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
        const int width =
            (int)lesser(screen_width_of(canvas->screen, tag->text), canvas->area.width);
        if (!canvas_holds(canvas, tag->anchor))
            continue;
        tag->area = place(tags, tag, canvas, width);
        /* On a filled ball, it is cut out of the colour. */
        const bool is_on_it =
            area_holds(tag->area, (int)tag->anchor.x, (int)tag->anchor.y) && vec_is_zero(tag->way);
        const bool is_cut_out = is_on_it && canvas->glyphs >= GLYPHS_SOLID && tag->clearance > 0;
        if (tag->area.width > 0)
            canvas_label(canvas, tag->area, tag->centre, tag->text,
                         is_cut_out ? (Pen){tag->pen.colour, STYLE_REVERSE} : tag->pen);
    }
}
