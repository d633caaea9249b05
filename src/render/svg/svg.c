#include "render/svg/svg.h"

#include "base/hash.h"

static bool is_text(const ScreenCell *cell)
{
    return !(cell->pen.style & STYLE_SHAPE) && cell->character != ' ';
}

/* Adds the text that starts in a cell, as far as it keeps its pen and has no gap wider than one
 * space. Returns the column after it. */
static int add_run(const Screen *screen, int column, int row)
{
    const ScreenCell *cells = screen_cell(screen, 0, row);
    const Pen pen = cells[column].pen;
    Buffer text = {0};
    int end = column;
    for (int next = column; next < screen->width && next <= end + 1; next++) {
        if (!is_text(&cells[next]))
            continue;
        if (cells[next].pen.colour != pen.colour || cells[next].pen.style != pen.style)
            break;
        buffer_add(&text, next > end ? " " : "");
        screen_write_cell(&cells[next], &text);
        end = next + 1;
    }
    /* A title needs a gap in the line of its frame. */
    Figure *figure = screen_figure(screen, screen_area(screen));
    if (column >= 2 && (cells[column - 2].character == U'┌' || cells[column - 2].character == U'└'))
        figure_blank(figure, (Rect){{column - 0.5, row + 0.35}, {end + 0.5, row + 0.65}}, false);
    figure_text(figure, (Vec){(column + end) / 2.0, row + 0.5}, buffer_text(&text), pen.colour,
                pen.style & (STYLE_BOLD | STYLE_REVERSE) ? TEXT_BOLD : TEXT_PLAIN);
    buffer_free(&text);
    return end;
}

enum { SHORTEST_PART = 40, LONG_ELEMENT = 200 }; /* in bytes */
enum { CACHED_PARTS = 1 << 16 };

/* Adds a run of elements to the frame. After the first frame a long run is defined once and then
 * referred to. A still picture thus has no ids, and several can share a page. */
static void add_part(Svg *svg, const char *bytes, size_t length)
{
    Buffer *definitions = &svg->definitions;
    if (!svg->parts || length < SHORTEST_PART) {
        buffer_add_bytes(&svg->body, bytes, length);
        return;
    }
    Range *part = &svg->parts[hash_bytes(bytes, length) % CACHED_PARTS];
    if (part->count != length || memcmp(&definitions->bytes[part->first], bytes, length) != 0) {
        buffer_printf(definitions, "<g id='p%08zx'>", definitions->length);
        *part = (Range){definitions->length, length};
        buffer_printf(definitions, "%.*s</g>", (int)length, bytes);
    }
    buffer_printf(&svg->body, "<use xlink:href='#p%08zx'/>",
                  part->first - strlen("<g id='p00000000'>"));
}

/* Content-defined chunking: a part ends where the hash of an element says so, and not after a
 * count, so that what is unchanged falls into the same parts in every frame. */
static void add_elements(Svg *svg, const char *part)
{
    for (const char *element = part, *end = part; *element; element = end) {
        end = strchr(element, '\n') + 1;
        const size_t length = (size_t)(end - element);
        if (element[1] == '/') { /* it ends one viewport and begins another */
            add_part(svg, part, (size_t)(element - part));
            buffer_add_bytes(&svg->body, element, length);
            part = end;
        } else if (!*end || length > LONG_ELEMENT || (hash_bytes(element, length) >> 20) % 3 == 0) {
            add_part(svg, part, (size_t)(end - part));
            part = end;
        }
    }
}

void svg_add_frame(Svg *svg, const Screen *screen, double time)
{
    const size_t start = svg->body.length;
    svg->width = screen->width;
    svg->height = screen->height;
    if (time > 0 && !svg->parts)
        svg->parts = xcalloc(CACHED_PARTS, sizeof *svg->parts);
    for (int row = 0; row < screen->height; row++)
        for (int column = 0; column < screen->width;)
            column = is_text(screen_cell(screen, column, row)) ? add_run(screen, column, row)
                                                               : column + 1;
    buffer_add(&svg->body, "<svg>");
    add_elements(svg, buffer_text(&screen->figure->elements));
    buffer_add(&svg->body, "</svg>");

    /* A frame that repeats the last only prolongs it. */
    const size_t last = svg->frames.count > 0 ? ARRAY_END(svg->frames)[-1].start : start;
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
