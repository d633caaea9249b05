#include "render/svg/svg.h"

#include "render/svg/svg_elements.h"

#include "base/hash.h"
#include <string.h>

enum { SHORTEST_PART = 40, LONG_ELEMENT = 200 }; /* in bytes */
enum { FIRST_SLOTS = 1024 };

/* The slot that has these bytes, or else an empty one. */
static SvgPart *slot_for(const Svg *svg, const char *bytes, size_t length)
{
    for (size_t place = (size_t)hash_bytes(bytes, length);; place++) {
        SvgPart *part = &svg->parts.items[place % svg->parts.count];
        if (part->length == 0 || (part->length == length &&
                                  memcmp(&svg->definitions.bytes[part->start], bytes, length) == 0))
            return part;
    }
}

static bool make_room(Svg *svg)
{
    if (2 * svg->part_count < svg->parts.count)
        return true;
    SvgPart *old = svg->parts.items;
    const size_t old_count = svg->parts.count;
    const size_t count = old_count > 0 ? 2 * old_count : FIRST_SLOTS;
    SvgPart *slots = calloc(count, sizeof *slots);
    if (!slots)
        return false;
    svg->parts.items = slots;
    svg->parts.count = svg->parts.capacity = count;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].length > 0)
            *slot_for(svg, &svg->definitions.bytes[old[i].start], old[i].length) = old[i];
    free(old);
    return true;
}

/* Adds the elements to the frame, by reference unless they are short, and empties them. */
static void use(Svg *svg, Buffer *elements)
{
    svg->body.failed |= elements->failed || svg->definitions.failed || !make_room(svg);
    if (svg->body.failed || elements->length < SHORTEST_PART) {
        buffer_add(&svg->body, buffer_text(elements));
    } else {
        SvgPart *part = slot_for(svg, elements->bytes, elements->length);
        if (part->length == 0) {
            const size_t id = svg->definitions.length;
            buffer_printf(&svg->definitions, "<g id='p%08zx'>", id);
            *part = (SvgPart){svg->definitions.length, elements->length};
            buffer_printf(&svg->definitions, "%s</g>\n", elements->bytes);
            svg->part_count++;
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
        i += svg_shapes(figure, i, shape->kind == FIGURE_CLIP ? &svg->body : elements);
        if (shape->kind != FIGURE_CLIP && !elements->failed &&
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
    add_shapes(svg, screen->figure, &elements);
    for (int row = 0; row < screen->height; row++) {
        svg_text_row(screen, row, &elements);
        use(svg, &elements);
    }
    buffer_free(&elements);
    svg->body.failed |= screen->figure->failed;
    const size_t last =
        svg->frames.count > 0 ? svg->frames.items[svg->frames.count - 1].start : start;
    if (!svg->body.failed && svg->body.length - start == start - last &&
        memcmp(&svg->body.bytes[last], &svg->body.bytes[start], start - last) == 0)
        buffer_shorten(&svg->body, start);
    else
        svg->body.failed |= !ARRAY_PUSH(svg->frames, ((SvgFrame){start, time}));
}

void svg_write(const Svg *svg, double duration, Buffer *out)
{
    const int width = svg->width * SVG_CELL_WIDTH;
    const int height = svg->height * SVG_CELL_HEIGHT;
    out->failed |= svg->body.failed || svg->definitions.failed;
    buffer_printf(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
        "version='1.1' "
        "width='%d' height='%d' viewBox='-20 -20 %d %d' "
        "fill='none' stroke-linecap='round' stroke-linejoin='round' "
        "font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='33'>\n"

        "<rect x='-20' y='-20' width='100%%' height='100%%' fill='#fff'/>\n<defs>\n%s</defs>\n",
        width / 2 + 20, height / 2 + 20, width + 40, height + 40, buffer_text(&svg->definitions));
    for (size_t i = 0; i < svg->frames.count && !out->failed; i++) {
        const SvgFrame frame = svg->frames.items[i];
        const SvgFrame next = i + 1 < svg->frames.count ? svg->frames.items[i + 1]
                                                        : (SvgFrame){svg->body.length, duration};
        buffer_add(out, i > 0 ? "<g display='none'>"
                              : "<g>"); /* a viewer that cannot animate shows the first */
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
}

void svg_free(Svg *svg)
{
    buffer_free(&svg->definitions);
    buffer_free(&svg->body);
    ARRAY_FREE(svg->parts);
    ARRAY_FREE(svg->frames);
}
