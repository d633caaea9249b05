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
static uint32_t ink_of(Colour colour)
{
    static const uint32_t NAMED[COLOUR_NAME_COUNT] = {
        [COLOUR_RED] = 0xC01010,     [COLOUR_ORANGE] = 0xC05000, [COLOUR_YELLOW] = 0x946C00,
        [COLOUR_GREEN] = 0x008060,   [COLOUR_CYAN] = 0x0074B0,   [COLOUR_BLUE] = 0x2040C0,
        [COLOUR_MAGENTA] = 0xB04088, [COLOUR_GRAY] = 0x707070,   [COLOUR_WHITE] = 0x505050};
    if (colour < COLOUR_RGB)
        return NAMED[colour & ~COLOUR_DARKER];
    return (colour & 0xC0C0C0) == 0xC0C0C0 ? NAMED[COLOUR_GRAY] : colour - COLOUR_RGB;
}

/* What lies far outside the picture is cut off anyway. */
static long across(double columns)
{
    return lround(clamp(columns * SVG_CELL_WIDTH, -1e8, 1e8));
}

static long down(double rows)
{
    return across(rows * SVG_CELL_HEIGHT / SVG_CELL_WIDTH);
}

static Line rect_attributes(Rect rect)
{
    return line_of("x='%ld' y='%ld' width='%ld' height='%ld'", across(rect.low.x), down(rect.low.y),
                   across(rect_size(rect).x), down(rect_size(rect).y));
}

/* An inner viewport cuts off what it holds. */
Figure *figure_clip(Figure *figure, Rect clip)
{
    if (figure &&
        !(vec_equal(clip.low, figure->clip.low) && vec_equal(clip.high, figure->clip.high))) {
        buffer_printf(&figure->elements, "</svg><svg %s viewBox='%ld %ld %ld %ld'>\n",
                      rect_attributes(clip).text, across(clip.low.x), down(clip.low.y),
                      across(rect_size(clip).x), down(rect_size(clip).y));
        figure->clip = clip;
    }
    return figure;
}

/* Opens the last element again if it is a path of this style, and otherwise starts one. */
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
    buffer_printf(out, "<path stroke='#%06x' stroke-width='%ld'%s d='", ink_of(colour), line.width,
                  line.dashes);
}

void figure_line(Figure *figure, Vec from, Vec to, Stroke stroke, Colour colour)
{
    if (!figure)
        return;
    open_path(figure, colour, LINES[stroke]);
    if (!(manhattan_length(carom_sub(from, figure->pen)) < 0.01))
        buffer_printf(&figure->elements, "M%ld %ld", across(from.x), down(from.y));
    buffer_printf(&figure->elements, "l%ld %ld'/>\n", across(to.x) - across(from.x),
                  down(to.y) - down(from.y));
    figure->pen = to;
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
                      across(centre.x), down(centre.y), across(radius), ink_of(colour));
    } else if (figure) {
        open_path(figure, colour, (FigureLine){across(greater(2 * radius, 0.25)), SOLID});
        buffer_printf(&figure->elements, "M%ld %ldh1'/>\n", across(centre.x), down(centre.y));
        figure->pen = (Vec){NAN, NAN};
        figure->path_end = figure->elements.length;
    }
}

void figure_ring(Figure *figure, Vec centre, double radius, Stroke stroke, Colour colour)
{
    if (figure)
        buffer_printf(&figure->elements,
                      "<circle cx='%ld' cy='%ld' r='%ld' stroke='#%06x' stroke-width='%ld'%s/>\n",
                      across(centre.x), down(centre.y), across(radius), ink_of(colour),
                      LINES[stroke].width, LINES[stroke].dashes);
}

void figure_polygon(Figure *figure, const Vec *corners, size_t count, Colour colour, double opacity)
{
    if (!figure)
        return;
    buffer_printf(&figure->elements, "<polygon fill='#%06x' fill-opacity='%g' points='",
                  ink_of(colour), opacity);
    for (size_t i = 0; i < count; i++)
        buffer_printf(&figure->elements, " %ld,%ld", across(corners[i].x), down(corners[i].y));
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
                      across(centre.x - width / 2.0), down(centre.y) + TO_BASELINE, across(width),
                      is_outline || style & TEXT_WHITE ? 0xFFFFFF : ink_of(colour),
                      is_outline ? " stroke='#fff' stroke-width='12'" : "",
                      style & TEXT_BOLD ? " font-weight='bold'" : "");
        for (const char *next = text; *next;) {
            const uint32_t character = unicode_safe(utf8_next(&next));
            if (character == '<' || character == '>' || character == '&')
                buffer_printf(out, "&#%u;", character);
            else /* XML forbids U+FFFE and U+FFFF */
                buffer_add_char(out, (character | 1) == 0xFFFF ? UNICODE_REPLACEMENT : character);
        }
        buffer_add(out, "</text>\n");
    }
}
