#include "render/screen/figure.h"

#include "base/unicode.h"

/* Few enough that a growing trail has most of its elements in common with the frame before. */
enum { MOST_IN_PATH = 32 };

static const char SOLID[] = "";
static const FigureLine LINES[STROKE_COUNT] = {[STROKE_THIN] = {3, SOLID},
                                               [STROKE_TRAIL] = {3, SOLID},
                                               [STROKE_FAINT] = {2, SOLID},
                                               [STROKE_DOTTED] = {3, " stroke-dasharray='1 9'"},
                                               [STROKE_DASHED] = {3, " stroke-dasharray='12 12'"},
                                               [STROKE_THICK] = {6, SOLID},
                                               [STROKE_CURVE] = {6, SOLID},
                                               [STROKE_WALL] = {7, SOLID},
                                               [STROKE_PISTON] = {16, SOLID}};

/* Dark enough to print in black and white. */
static uint32_t rgb_of(Colour colour)
{
    static const uint32_t NAMED[COLOUR_NAME_COUNT] = {
        [COLOUR_RED] = 0xC01010,     [COLOUR_ORANGE] = 0xC05000, [COLOUR_YELLOW] = 0x946C00,
        [COLOUR_GREEN] = 0x008060,   [COLOUR_CYAN] = 0x0074B0,   [COLOUR_BLUE] = 0x2040C0,
        [COLOUR_MAGENTA] = 0xB04088, [COLOUR_GRAY] = 0x707070,   [COLOUR_WHITE] = 0x505050};
    if (colour < COLOUR_RGB)
        return NAMED[colour & ~COLOUR_DARKER];
    return (colour & 0xC0C0C0) == 0xC0C0C0 ? NAMED[COLOUR_GRAY] : colour - COLOUR_RGB;
}

/* Columns as SVG units. The clamp only affects what is far outside the picture. */
static long svg_x(double columns)
{
    return lround(clamp(columns * SVG_CELL_WIDTH, -1e8, 1e8));
}

static long svg_y(double rows)
{
    return svg_x(rows * SVG_CELL_HEIGHT / SVG_CELL_WIDTH);
}

static Line rect_attributes(Rect rect)
{
    return line_of("x='%ld' y='%ld' width='%ld' height='%ld'", svg_x(rect.low.x), svg_y(rect.low.y),
                   svg_x(rect_size(rect).x), svg_y(rect_size(rect).y));
}

/* A nested <svg> element clips its children. */
Figure *figure_clip(Figure *figure, Rect clip)
{
    if (figure &&
        !(vec_equal(clip.low, figure->clip.low) && vec_equal(clip.high, figure->clip.high))) {
        buffer_printf(&figure->elements, "</svg><svg %s viewBox='%ld %ld %ld %ld'>\n",
                      rect_attributes(clip).text, svg_x(clip.low.x), svg_y(clip.low.y),
                      svg_x(rect_size(clip).x), svg_y(rect_size(clip).y));
        figure->clip = clip;
    }
    return figure;
}

/* Continues the last element if it is a path of this style, and otherwise starts a new path. */
static void open_path(Figure *figure, Colour colour, FigureLine line)
{
    Buffer *out = &figure->elements;
    if (out->length == figure->path_end && ++figure->path_count < MOST_IN_PATH &&
        colour == figure->colour && line.width == figure->line.width &&
        line.dashes == figure->line.dashes) {
        out->length -= strlen("'/>\n");
        return;
    }
    *figure = (Figure){*out, figure->clip, .colour = colour, line, {NAN, NAN}};
    buffer_printf(out, "<path stroke='#%06x' stroke-width='%ld'%s d='", rgb_of(colour), line.width,
                  line.dashes);
}

void figure_line(Figure *figure, Vec from, Vec to, Stroke stroke, Colour colour)
{
    if (!figure)
        return;
    open_path(figure, colour, LINES[stroke]);
    if (!(manhattan_length(carom_sub(from, figure->last_point)) < 0.01))
        buffer_printf(&figure->elements, "M%ld %ld", svg_x(from.x), svg_y(from.y));
    buffer_printf(&figure->elements, "l%ld %ld'/>\n", svg_x(to.x) - svg_x(from.x),
                  svg_y(to.y) - svg_y(from.y));
    figure->last_point = to;
    figure->path_end = figure->elements.length;
}

void figure_arrow(Figure *figure, Vec from, Vec to, Stroke stroke, Colour colour)
{
    if (!figure)
        return;
    const Vec span = carom_sub(to, from);
    const double columns = stroke == STROKE_FAINT ? 0.9 : 1.4;
    const Vec head = carom_scale(span, lesser(columns / hypot(span.x, 2 * span.y), 0.7));
    const Vec base = carom_sub(to, head);
    const Vec side = {-0.8 * head.y, 0.2 * head.x};
    figure_line(figure, from, base, stroke == STROKE_THIN ? STROKE_THICK : stroke, colour);
    figure_polygon(figure, (Vec[]){carom_add(base, side), carom_sub(base, side), to}, 3, colour, 1);
}

/* A very short stroke with round ends is a disc too, in a third of the bytes, which suits a gas. */
void figure_disc(Figure *figure, Vec centre, double radius, Colour colour)
{
    if (figure && radius >= 1) {
        buffer_printf(&figure->elements, "<circle cx='%ld' cy='%ld' r='%ld' fill='#%06x'/>\n",
                      svg_x(centre.x), svg_y(centre.y), svg_x(radius), rgb_of(colour));
    } else if (figure) {
        open_path(figure, colour, (FigureLine){svg_x(greater(2 * radius, 0.25)), SOLID});
        buffer_printf(&figure->elements, "M%ld %ldh1'/>\n", svg_x(centre.x), svg_y(centre.y));
        figure->last_point = (Vec){NAN, NAN};
        figure->path_end = figure->elements.length;
    }
}

void figure_ring(Figure *figure, Vec centre, double radius, Stroke stroke, Colour colour)
{
    if (figure)
        buffer_printf(&figure->elements,
                      "<circle cx='%ld' cy='%ld' r='%ld' stroke='#%06x' stroke-width='%ld'%s/>\n",
                      svg_x(centre.x), svg_y(centre.y), svg_x(radius), rgb_of(colour),
                      LINES[stroke].width, LINES[stroke].dashes);
}

void figure_polygon(Figure *figure, const Vec *corners, size_t count, Colour colour, double opacity)
{
    if (!figure)
        return;
    buffer_printf(&figure->elements, "<polygon fill='#%06x' fill-opacity='%g' points='",
                  rgb_of(colour), opacity);
    for (size_t i = 0; i < count; i++)
        buffer_printf(&figure->elements, " %ld,%ld", svg_x(corners[i].x), svg_y(corners[i].y));
    buffer_add(&figure->elements, "'/>\n");
}

void figure_blank(Figure *figure, Rect rect, bool has_border)
{
    if (figure)
        buffer_printf(&figure->elements, "<rect %s fill='#fff'%s/>\n", rect_attributes(rect).text,
                      has_border ? " stroke='#999' stroke-width='2'" : "");
}

void figure_text(Figure *figure, Vec centre, const char *text, Colour colour, TextStyle style)
{
    enum { TO_BASELINE = 11 };
    if (!figure)
        return;
    Buffer *out = &figure->elements;
    const int width = utf8_width(text);
    for (int is_outline = (style & TEXT_OUTLINED) != 0; is_outline >= 0; is_outline--) {
        buffer_printf(out, "<text x='%ld' y='%ld' textLength='%ld' fill='#%06x'%s%s>",
                      svg_x(centre.x - width / 2.0), svg_y(centre.y) + TO_BASELINE, svg_x(width),
                      is_outline || style & TEXT_WHITE ? 0xFFFFFF : rgb_of(colour),
                      is_outline ? " stroke='#fff' stroke-width='12'" : "",
                      style & TEXT_BOLD ? " font-weight='bold'" : "");
        buffer_add_xml(out, text);
        buffer_add(out, "</text>\n");
    }
}
