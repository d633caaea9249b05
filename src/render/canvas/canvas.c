#include "render/canvas/canvas.h"

#include "base/unicode.h"

void canvas_mark(const Canvas *canvas, Vec place, uint32_t character, Pen pen)
{
    if (canvas_holds(canvas, place) &&
        !(canvas_cell(canvas, place)->pen.style & STYLE_ON_TOP & ~pen.style))
        screen_put(canvas->screen, (int)place.x, (int)place.y, character, pen);
}

void canvas_point(const Canvas *canvas, Vec place, double radius, uint32_t character, Colour colour)
{
    figure_disc(canvas_figure(canvas), place, radius, colour);
    canvas_mark(canvas, place, character, (Pen){colour, STYLE_BOLD | STYLE_SHAPE | STYLE_ON_TOP});
}

void canvas_text(const Canvas *canvas, Vec place, const char *text, Pen pen)
{
    const int right = area_right(canvas->area);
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

void canvas_label(const Canvas *canvas, Area cells, Vec centre, const char *text, Pen pen)
{
    const int width = screen_text(canvas->screen, cells.left, cells.top, cells.width, text,
                                  (Pen){pen.colour, canvas->is_figure ? STYLE_SHAPE : pen.style});
    const TextStyle bold = pen.style & (STYLE_BOLD | STYLE_REVERSE) ? TEXT_BOLD : TEXT_PLAIN;
    figure_text(screen_figure(canvas->screen, screen_area(canvas->screen)), centre,
                line_cut(text, width).text, pen.colour,
                bold | (pen.style & STYLE_REVERSE ? TEXT_WHITE : TEXT_OUTLINED));
}

uint32_t ascii_pointer(Vec direction)
{
    if (fabs(direction.x) >= fabs(direction.y))
        return direction.x < 0 ? '<' : '>';
    return direction.y < 0 ? '^' : 'v';
}

enum { MOST_TAGS = 160, LONGEST_TAG = 60, RINGS = 6, TURNS = 8 };

/* Candidate places lie in rings around the anchor. One is penalised for each ring further out, each
 * eighth of a turn from the preferred direction, each end that touches something, and each cell
 * that it covers: of a thin line, of anything else, or of the thing that it names. */
static const double RING_COST = 3.5;
static const double TURN_COST = 1;
static const double TOUCH_COST = 2;
static const double LINE_COST = 5;
static const double COVER_COST = 12;
static const double OWN_COST = 100;

void tags_add(Tags *tags, const char *text, Pen pen, Vec anchor, Vec direction, double clearance)
{
    if (tags->count < MOST_TAGS)
        ARRAY_PUSH(*tags, (Tag){line_cut(text, LONGEST_TAG), pen, anchor, direction,
                                .clearance = clearance});
}

bool tag_fits_in(const Canvas *canvas, const char *text, double radius)
{
    return radius >= (canvas->glyphs >= GLYPHS_SOLID ? 1.6 : 2.69) &&
           utf8_width(text) + 2 <= 2 * radius;
}

/* Whether the area touches a tag that was placed before this one. */
static bool collides(const Tags *tags, const Tag *tag, Area area)
{
    for (const Tag *other = tags->items; other < tag; other++)
        if (other->area.width > 0 && other->area.top == area.top &&
            area.left <= area_right(other->area) && other->area.left <= area_right(area))
            return true;
    return false;
}

static double cost_of_covering(const Canvas *canvas, const Tag *tag, Area area)
{
    double cost = 0;
    for (int column = area.left - 1; column <= area_right(area); column++) {
        const Vec place = {column + 0.5, area.top + 0.5};
        if (!canvas_holds(canvas, place))
            continue;
        const ScreenCell *cell = canvas_cell(canvas, place);
        if (!area_holds(area, column, area.top))
            cost += cell->character != ' ' ? TOUCH_COST : 0;
        else if (cell->pen.style & STYLE_ON_TOP || cell == canvas_cell(canvas, tag->anchor) ||
                 carom_length(in_columns(carom_sub(place, tag->anchor))) < tag->clearance)
            cost += OWN_COST;
        else if (is_braille(cell->character) || cell->character == '.' || cell->character == '\'')
            cost += LINE_COST;
        else if (cell->character != ' ' || cell->pen.style & STYLE_REVERSE)
            cost += COVER_COST;
    }
    return cost;
}

static Area centred_on(Area bounds, Vec place, int width)
{
    return (Area){(int)clamp(place.x - (width - 1) / 2.0, bounds.left, area_right(bounds) - width),
                  (int)clamp(place.y, bounds.top, area_bottom(bounds) - 1), width, 1};
}

/* Gives an empty area if there is no room. */
static Area cheapest_place(const Tags *tags, const Tag *tag, const Canvas *canvas, int width)
{
    const double first =
        vec_is_zero(tag->direction) ? -PI / 2 : atan2(tag->direction.y, tag->direction.x);
    Area best = {0};
    double least = INFINITY;
    for (int ring = 0; ring < RINGS && least > ring * RING_COST; ring++) {
        for (int turn = 1 - TURNS / 2; turn <= TURNS / 2; turn++) {
            const Vec direction = direction_at(first + 2 * PI * turn / TURNS);
            const double reach = tag->clearance + 1.5 + 2 * ring;
            const Vec offset = {direction.x * (reach + (width - 1) / 2.0), direction.y * reach / 2};
            const Area area = centred_on(canvas->area, carom_add(tag->anchor, offset), width);
            const double cost =
                ring * RING_COST + abs(turn) * TURN_COST + cost_of_covering(canvas, tag, area);
            if (cost < least && !collides(tags, tag, area)) {
                least = cost;
                best = area;
            }
        }
    }
    return best;
}

void tags_draw(Tags *tags, const Canvas *canvas)
{
    for (Tag *tag = tags->items; tag != ARRAY_END(*tags); tag++) {
        if (!canvas_holds(canvas, tag->anchor))
            continue;
        const char *text = tag->text.text;
        const int width = (int)lesser(screen_width_of(canvas->screen, text), canvas->area.width);
        tag->area = centred_on(canvas->area, tag->anchor, width);
        const bool is_on_anchor = vec_is_zero(tag->direction) && !collides(tags, tag, tag->area);
        if (!is_on_anchor)
            tag->area = cheapest_place(tags, tag, canvas, width);
        /* On a filled ball, the text is in reverse video. */
        if (is_on_anchor && canvas->glyphs >= GLYPHS_SOLID && tag->clearance > 0)
            tag->pen.style = STYLE_REVERSE;
        const Vec centre = is_on_anchor ? tag->anchor : rect_centre(area_bounds(tag->area));
        if (tag->area.width > 0)
            canvas_label(canvas, tag->area, centre, text, tag->pen);
    }
    ARRAY_FREE(*tags);
}
