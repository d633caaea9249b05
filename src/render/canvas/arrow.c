/* Arrows. Their length is never padded, so that two of a kind can be compared. */
#include "render/canvas/ascii.h"
#include "render/canvas/shapes.h"

/* In columns. */
static const double HEAD_LENGTH = 2.8;
static const double LEAST_BARBED = 9;
static const double HEAD_WIDTH = 0.9; /* as a share of that */
/* The sine of the largest angle that counts as level or upright. */
static const double ALONG_AXIS = 0.03;

/* Line characters are far crisper than blocks, for an arrow that keeps to one row or one column. */
static Vec ruled_arrow(const Canvas *canvas, Vec from, Vec span, Colour colour)
{
    static const uint32_t HEADS[2][2] = {{0x25BA, 0x25C4}, {0x25BC, 0x25B2}};
    static const uint32_t SHAFTS[] = {0x2501, 0x2503};
    const bool is_upright = fabs(span.y) > fabs(span.x);
    const double length = is_upright ? span.y : span.x;
    const Vec step = {is_upright ? 0 : copysign(1, length), is_upright ? copysign(1, length) : 0};
    const int cells = (int)clamp(round(fabs(length)), 1, 2 * SCREEN_MOST_CELLS);
    for (int i = 0; i < cells; i++)
        raster_glyph(canvas->raster, carom_add_scaled(from, step, i + 0.25),
                     i + 1 < cells ? SHAFTS[is_upright] : HEADS[is_upright][length < 0], colour);
    return carom_add_scaled(from, step, cells - 0.75);
}

static Vec ascii_arrow(const Canvas *canvas, Vec from, Vec to, Colour colour)
{
    const Vec heading = carom_normalise(as_seen(carom_sub(to, from)));
    Vec end = to;
    if (canvas_clip(canvas, &from, &end))
        ascii_line(canvas, from, end, '\0', (Pen){colour, STYLE_BOLD | STYLE_SHAPE});
    canvas_mark(canvas, to, ascii_pointer(heading),
                (Pen){colour, STYLE_BOLD | STYLE_SHAPE | STYLE_ON_TOP});
    return to;
}

static void draw_stroke(const Canvas *canvas, Vec from, Vec to, Colour colour)
{
    if (canvas_clip(canvas, &from, &to))
        raster_line(canvas->raster, from, to, (Paint){colour, WEIGHT_ARROW});
}

/* Blocks make a blot of a small triangle. A long arrow gets two barbs instead, and a short one the
 * triangular character that points most nearly its way. */
static Vec block_arrow(const Canvas *canvas, Vec from, Vec to, Colour colour)
{
    static const uint32_t HEADS[] = {0x25BA, 0x25E2, 0x25BC, 0x25E3,
                                     0x25C4, 0x25E4, 0x25B2, 0x25E5};
    const Vec seen = as_seen(carom_sub(to, from));
    const Vec back = carom_scale(carom_normalise(seen), -1);
    const bool is_long = carom_length(seen) >= LEAST_BARBED;
    draw_stroke(canvas, from, is_long ? to : carom_add_scaled(to, in_cells(back), 0.5), colour);
    for (int side = -1; side <= 1 && is_long; side += 2)
        draw_stroke(
            canvas, to,
            carom_add_scaled(to, in_cells(carom_add_scaled(back, carom_perp(back), 0.75 * side)),
                             0.75 * HEAD_LENGTH),
            colour);
    if (!is_long)
        raster_glyph(canvas->raster, to, HEADS[lround(atan2(seen.y, seen.x) * 4 / PI + 8) % 8],
                     colour);
    return to;
}

Vec canvas_arrow(const Canvas *canvas, Vec from, Vec to, Colour colour)
{
    const Vec seen = as_seen(carom_sub(to, from));
    const Vec heading = carom_normalise(seen);
    if (vec_is_zero(heading) || !isfinite(manhattan_length(seen)))
        return to;
    const Canvas cells =
        canvas_record(canvas, (FigureShape){FIGURE_ARROW, STROKE_THICK, colour, from, .to = to});
    if (canvas->glyphs == GLYPHS_ASCII)
        return ascii_arrow(&cells, from, to, colour);
    if (canvas->raster && canvas->screen->line_drawing &&
        lesser(fabs(heading.x), fabs(heading.y)) < ALONG_AXIS) {
        const Vec head = ruled_arrow(&cells, from, carom_sub(to, from), colour);
        return canvas->figure ? to : head;
    }
    if (canvas->raster && canvas->glyphs == GLYPHS_SOLID && canvas->screen->line_drawing)
        return block_arrow(&cells, from, to, colour);
    const double length =
        lesser(HEAD_LENGTH + canvas_is_large(canvas), greater(0.7 * carom_length(seen), 1.2));
    const Vec base = carom_add_scaled(to, in_cells(heading), -length);
    const Vec side = carom_scale(in_cells(carom_perp(heading)), HEAD_WIDTH * length / 2);
    const Paint paint = {colour, WEIGHT_ARROW};
    canvas_polygon(&cells, (Vec[]){to, carom_add(base, side), carom_sub(base, side)}, 3, paint);
    const Vec end = carom_add_scaled(to, in_cells(heading), -length / 2);
    if (canvas->raster)
        draw_stroke(canvas, from, end, colour);
    else
        canvas_line(&cells, from, end, STROKE_THICK, colour);
    return to;
}
