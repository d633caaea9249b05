#include "render/svg/svg.h"

#include "base/hash.h"
#include "base/unicode.h"

#include <string.h>

/* A cell's size, in units fine enough for whole numbers to do. */
enum { SVG_CELL_WIDTH = 20, SVG_CELL_HEIGHT = 40 };

/* Few enough that a growing trail has most of its elements in common with the frame before. */
enum { MOST_IN_PATH = 32 };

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
static long units(double length)
{
    return lround(clamp(length, -1e8, 1e8));
}

typedef struct {
    long x, y;
} Point;

static Point point_at(Vec place)
{
    return (Point){units(place.x * SVG_CELL_WIDTH), units(place.y * SVG_CELL_HEIGHT)};
}

static const char *const STYLES[STROKE_COUNT] = {
    [STROKE_THIN] = "stroke-width='3'",
    [STROKE_TRAIL] = "stroke-width='3'",
    [STROKE_FAINT] = "stroke-width='2'",
    [STROKE_DOTTED] = "stroke-width='3' stroke-dasharray='1 9'",
    [STROKE_DASHED] = "stroke-width='3' stroke-dasharray='12 12'",
    [STROKE_THICK] = "stroke-width='6'",
    [STROKE_CURVE] = "stroke-width='6'",
    [STROKE_WALL] = "stroke-width='7'",
    [STROKE_PISTON] = "stroke-width='16'"};

static size_t count_alike(const FigureShape *shapes, size_t count)
{
    size_t alike = 1;
    while (alike < count && alike < MOST_IN_PATH && shapes[alike].kind == shapes->kind &&
           shapes[alike].stroke == shapes->stroke &&
           ink_of(shapes[alike].colour) == ink_of(shapes->colour) &&
           shapes[alike].radius == shapes->radius)
        alike++;
    return alike;
}

static void write_lines(const FigureShape *lines, size_t count, Buffer *out)
{
    Point pen = {0, 0};
    buffer_printf(out, "<path stroke='#%06x' %s d='", ink_of(lines->colour), STYLES[lines->stroke]);
    for (size_t i = 0; i < count; i++) {
        const Point from = point_at(lines[i].from);
        const Point to = point_at(lines[i].to);
        if (i == 0 || from.x != pen.x || from.y != pen.y)
            buffer_printf(out, "M%ld %ld", from.x, from.y);
        buffer_printf(out, "l%ld %ld", to.x - from.x, to.y - from.y);
        pen = to;
    }
    buffer_add(out, "'/>");
}

/* A stroke that is all but a point, with round ends, is a disc, in a third of the bytes. */
static void write_discs(const FigureShape *discs, size_t count, Buffer *out)
{
    const long width = units(greater(2 * discs->radius * SVG_CELL_WIDTH, 5));
    const Point centre = point_at(discs->from);
    if (count == 1) {
        buffer_printf(out, "<circle cx='%ld' cy='%ld' r='%.1f' fill='#%06x'/>", centre.x, centre.y,
                      (double)width / 2, ink_of(discs->colour));
        return;
    }
    buffer_printf(out, "<path stroke='#%06x' stroke-width='%ld' d='", ink_of(discs->colour), width);
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "M%ld %ldh1", point_at(discs[i].from).x, point_at(discs[i].from).y);
    buffer_add(out, "'/>");
}

static void write_arrow(const FigureShape *arrow, Buffer *out)
{
    const Point from = point_at(arrow->from);
    const Point to = point_at(arrow->to);
    const Vec span = {(double)(to.x - from.x), (double)(to.y - from.y)};
    const double length = greater(carom_length(span), 1);
    const Vec head = carom_div(span, length / lesser(28, 0.7 * length));
    const Point base = {to.x - units(head.x), to.y - units(head.y)};
    const Point side = {units(-0.4 * head.y), units(0.4 * head.x)};
    buffer_printf(out, "<path stroke='#%06x' %s d='M%ld %ldL%ld %ld'/>", ink_of(arrow->colour),
                  arrow->stroke == STROKE_DASHED ? STYLES[STROKE_DASHED] : "stroke-width='5'",
                  from.x, from.y, base.x, base.y);
    buffer_printf(out, "<path fill='#%06x' d='M%ld %ldl%ld %ldL%ld %ldz'/>", ink_of(arrow->colour),
                  base.x + side.x, base.y + side.y, -2 * side.x, -2 * side.y, to.x, to.y);
}

static void write_polygon(const Figure *figure, const FigureShape *polygon, Buffer *out)
{
    buffer_printf(out, "<path fill='#%06x'%s d='", ink_of(polygon->colour),
                  polygon->kind == FIGURE_SHADE ? " fill-opacity='0.25'" : "");
    for (size_t i = 0; i < polygon->count; i++) {
        const Point corner = point_at(figure->corners.items[polygon->first + i]);
        buffer_printf(out, i == 0 ? "M%ld %ld" : "L%ld %ld", corner.x, corner.y);
    }
    buffer_add(out, polygon->count > 0 ? "z'/>" : "'/>");
}

static void write_character(uint32_t character, Buffer *out)
{
    if (character == '<' || character == '>' || character == '&')
        buffer_printf(out, "&#%u;", character);
    else if (character != 0) /* XML has no place for the last two of the plane */
        buffer_add_char(out, (character | 1) == 0xFFFF ? 0xFFFD : character);
}

/* `start` is at the middle of its height. */
static void begin_text(Vec start, double cells, uint32_t ink, bool is_bold, Buffer *out)
{
    enum { TO_BASELINE = 11 };
    buffer_printf(out, "<text x='%ld' y='%ld' textLength='%ld' fill='#%06x'%s>", point_at(start).x,
                  point_at(start).y + TO_BASELINE, units(cells * SVG_CELL_WIDTH), ink,
                  is_bold ? " font-weight='bold'" : "");
}

static void write_text(const char *start, size_t length, Buffer *out)
{
    for (const char *next = start; next < start + length;)
        write_character(utf8_next(&next), out);
    buffer_add(out, "</text>");
}

/* A white outline goes first, which breaks any line that the label could not avoid. */
static void write_label(const Figure *figure, const FigureShape *label, Buffer *out)
{
    const char *text = buffer_text(&figure->text) + label->first;
    const Vec start = {label->from.x - label->radius, label->from.y};
    const bool is_bold = label->is_bold || label->is_inverse;
    if (!label->is_inverse) {
        buffer_add(out, "<g stroke='#fff' stroke-width='12'>");
        begin_text(start, 2 * label->radius, 0xFFFFFF, is_bold, out);
        write_text(text, label->count, out);
        buffer_add(out, "</g>");
    }
    begin_text(start, 2 * label->radius, label->is_inverse ? 0xFFFFFF : ink_of(label->colour),
               is_bold, out);
    write_text(text, label->count, out);
}

/* Appends one shape, and any like it that follow and can share its element. Returns how many. */
static size_t write_shapes(const Figure *figure, size_t first, Buffer *out)
{
    const FigureShape *shapes = &figure->shapes.items[first];
    const size_t alike = count_alike(shapes, figure->shapes.count - first);
    const Rect corners = rect_between(shapes->from, shapes->to);
    const Point low = point_at(corners.low);
    const Point size = point_at(rect_size(corners));
    switch (shapes->kind) {
    case FIGURE_LINE:
        write_lines(shapes, alike, out);
        return alike;
    case FIGURE_DISC:
        write_discs(shapes, alike, out);
        return alike;
    case FIGURE_RING:
        buffer_printf(out, "<circle cx='%ld' cy='%ld' r='%ld' stroke='#%06x' %s/>",
                      point_at(shapes->from).x, point_at(shapes->from).y,
                      units(shapes->radius * SVG_CELL_WIDTH), ink_of(shapes->colour),
                      STYLES[shapes->stroke]);
        break;
    case FIGURE_ARROW:
        write_arrow(shapes, out);
        break;
    case FIGURE_POLYGON:
    case FIGURE_SHADE:
        write_polygon(figure, shapes, out);
        break;
    case FIGURE_TEXT:
        write_label(figure, shapes, out);
        break;
    case FIGURE_FRAME:
        buffer_printf(
            out, "<path fill='#fff' stroke='#999' stroke-width='2' d='M%ld %ldh%ldv%ldh%ldz'/>",
            low.x, low.y, size.x, size.y, -size.x);
        break;
    case FIGURE_CLIP: /* an inner viewport cuts off what it holds */
        buffer_printf(
            out, "</svg><svg x='%ld' y='%ld' width='%ld' height='%ld' viewBox='%ld %ld %ld %ld'>",
            low.x, low.y, size.x, size.y, low.x, low.y, size.x, size.y);
        break;
    }
    return 1;
}

static bool is_text(const ScreenCell *cell)
{
    return !(cell->pen.style & STYLE_SHAPE) && cell->character != ' ';
}

/* Where a run in one pen ends. It takes in single spaces. */
static int end_of_run(const Screen *screen, int column, int row)
{
    const Pen pen = screen_cell(screen, column, row)->pen;
    int end = column + 1;
    for (int next = end; next < screen->width && next <= end + 1; next++) {
        const ScreenCell *cell = screen_cell(screen, next, row);
        if (is_text(cell) && (cell->pen.colour != pen.colour || cell->pen.style != pen.style))
            break;
        end = is_text(cell) ? next + 1 : end;
    }
    return end;
}

/* A title there needs a gap in the line. */
static bool is_on_frame(const Screen *screen, int column, int row)
{
    for (size_t i = 0; i < screen->figure->shapes.count; i++) {
        const FigureShape *frame = &screen->figure->shapes.items[i];
        if (frame->kind == FIGURE_FRAME && column > frame->from.x && column < frame->to.x &&
            (row == (int)frame->from.y || row == (int)frame->to.y))
            return true;
    }
    return false;
}

/* Appends whatever in a row is no part of a shape. */
static void write_text_row(const Screen *screen, int row, Buffer *out)
{
    for (int column = 0; column < screen->width; column++) {
        const ScreenCell *first = screen_cell(screen, column, row);
        if (!is_text(first))
            continue;
        const int end = end_of_run(screen, column, row);
        if (is_on_frame(screen, column, row))
            buffer_printf(out, "<path fill='#fff' d='M%d %dh%dv%dH%dz'/>",
                          column * SVG_CELL_WIDTH - 10, row * SVG_CELL_HEIGHT + 14,
                          (end - column + 1) * SVG_CELL_WIDTH, 12, column * SVG_CELL_WIDTH - 10);
        begin_text((Vec){column, row + 0.5}, end - column, ink_of(first->pen.colour),
                   first->pen.style & (STYLE_BOLD | STYLE_REVERSE), out);
        for (; column < end; column++) {
            const ScreenCell *cell = screen_cell(screen, column, row);
            write_character(is_text(cell) ? cell->character : ' ', out);
            for (size_t i = 0; i < COUNT_OF(cell->marks); i++)
                write_character(cell->marks[i], out);
        }
        column--;
        buffer_add(out, "</text>");
    }
}

enum { SHORTEST_PART = 40, LONG_ELEMENT = 200 }; /* in bytes */
enum { CACHED_PARTS = 1 << 16 };

/* Adds the elements to the frame, and empties them. After the first frame they go by reference,
 * unless they are short. A still thus has no ids, and several can share a page. */
static void use(Svg *svg, Buffer *elements)
{
    const size_t length = elements->length;
    if (!svg->parts || length < SHORTEST_PART) {
        buffer_add(&svg->body, buffer_text(elements));
    } else {
        SvgPart *part = &svg->parts[hash_bytes(elements->bytes, length) % CACHED_PARTS];
        if (part->length != length ||
            memcmp(&svg->definitions.bytes[part->start], elements->bytes, length) != 0) {
            buffer_printf(&svg->definitions, "<g id='p%08zx'>", svg->definitions.length);
            *part = (SvgPart){svg->definitions.length, length};
            buffer_printf(&svg->definitions, "%s</g>\n", elements->bytes);
        }
        buffer_printf(&svg->body, "<use xlink:href='#p%08zx'/>",
                      part->start - strlen("<g id='p00000000'>"));
    }
    buffer_clear(elements);
}

/* A part ends where its own bytes say so, and not after a count, so that what is unchanged falls
 * into the same parts in every frame. */
static void add_shapes(Svg *svg, const Figure *figure, Buffer *elements)
{
    buffer_add(&svg->body, "<svg>");
    for (size_t i = 0; i < figure->shapes.count;) {
        const FigureShape *shape = &figure->shapes.items[i];
        const size_t start = elements->length;
        if (shape->kind == FIGURE_CLIP)
            use(svg, elements);
        i += write_shapes(figure, i, shape->kind == FIGURE_CLIP ? &svg->body : elements);
        if (shape->kind != FIGURE_CLIP &&
            (elements->length - start > LONG_ELEMENT ||
             (hash_bytes(&elements->bytes[start], elements->length - start) >> 20) % 3 == 0))
            use(svg, elements);
    }
    use(svg, elements);
    buffer_add(&svg->body, "</svg>");
}

void svg_add_frame(Svg *svg, const Screen *screen, double time)
{
    Buffer elements = {0};
    const size_t start = svg->body.length;
    svg->width = screen->width;
    svg->height = screen->height;
    if (time > 0 && !svg->parts)
        svg->parts = xcalloc(CACHED_PARTS, sizeof *svg->parts);
    add_shapes(svg, screen->figure, &elements);
    for (int row = 0; row < screen->height; row++) {
        write_text_row(screen, row, &elements);
        use(svg, &elements);
    }
    buffer_free(&elements);
    const size_t last =
        svg->frames.count > 0 ? svg->frames.items[svg->frames.count - 1].start : start;
    if (svg->body.length - start == start - last &&
        memcmp(&svg->body.bytes[last], &svg->body.bytes[start], start - last) == 0)
        buffer_shorten(&svg->body, start);
    else
        ARRAY_PUSH(svg->frames, ((SvgFrame){start, time}));
}

void svg_finish(Svg *svg, double duration, Buffer *out)
{
    const int width = svg->width * SVG_CELL_WIDTH;
    const int height = svg->height * SVG_CELL_HEIGHT;
    buffer_printf(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
        "version='1.1' width='%d' height='%d' viewBox='-20 -20 %d %d' "
        "fill='none' stroke-linecap='round' stroke-linejoin='round' "
        "font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='33'>\n"
        "<rect x='-20' y='-20' width='100%%' height='100%%' fill='#fff'/>\n<defs>\n%s</defs>\n",
        width / 2 + 20, height / 2 + 20, width + 40, height + 40, buffer_text(&svg->definitions));
    for (size_t i = 0; i < svg->frames.count; i++) {
        const SvgFrame frame = svg->frames.items[i];
        const SvgFrame next = i + 1 < svg->frames.count ? svg->frames.items[i + 1]
                                                        : (SvgFrame){svg->body.length, duration};
        /* A viewer that cannot animate shows the first. */
        buffer_add(out, i > 0 ? "<g display='none'>" : "<g>");
        if (svg->frames.count > 1)
            buffer_printf(
                out,
                "<animate attributeName='display' values='none;inline;none' keyTimes='0;%.6f;%.6f' "
                "dur='%.3fs' calcMode='discrete' repeatCount='indefinite'/>",
                frame.time / duration, next.time / duration, duration);
        buffer_add_bytes(out, &svg->body.bytes[frame.start], next.start - frame.start);
        buffer_add(out, "</g>\n");
    }
    buffer_add(out, "</svg>\n");
    buffer_free(&svg->definitions);
    buffer_free(&svg->body);
    free(svg->parts);
    ARRAY_FREE(svg->frames);
}
