#include "render/canvas/ascii.h"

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
    if (old == 'o' || old == 'O')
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
