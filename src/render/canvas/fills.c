/* Discs, rings and polygons. */
#include "render/canvas/ascii.h"
#include "render/canvas/shapes.h"

/* In columns. A ball is drawn smaller by the seam, so that two which touch can be told apart. No
 * block character makes a small ball round, so between the next two sizes it is a round character.
 */
static const double SEAM = 0.04;
static const double LEAST_ROUND = 0.3;
static const double MOST_ROUND = 0.9;

enum { SMALL_DISC = 0x2022, LARGE_DISC = 0x25CF, LIGHT_SHADE = 0x2591 };

typedef struct {
    Vec centre;
    double radius;
} Disc;

typedef struct {
    const Vec *corners;
    size_t count;
} Polygon;

static Interval chord_of_disc(const void *shape, double height)
{
    const Disc *disc = shape;
    const double half =
        sqrt(greater(square(disc->radius) - square(2 * (height - disc->centre.y)), 0));
    return (Interval){disc->centre.x - half, disc->centre.x + half};
}

/* Where one side crosses that height, or NAN. */
static double crossing(const Polygon *polygon, size_t side, double height)
{
    const Vec a = polygon->corners[side];
    const Vec b = polygon->corners[(side + 1) % polygon->count];
    return (a.y > height) != (b.y > height) ? a.x + (b.x - a.x) * (height - a.y) / (b.y - a.y)
                                            : NAN;
}

static Interval chord_of_polygon(const void *shape, double height)
{
    Interval chord = {INFINITY, -INFINITY};
    for (size_t side = 0; side < ((const Polygon *)shape)->count; side++) {
        const double x = crossing(shape, side, height);
        chord = isnan(x) ? chord : (Interval){lesser(chord.low, x), greater(chord.high, x)};
    }
    return chord;
}

static Rect bounds_of_disc(Disc disc)
{
    const Vec reach = in_cells((Vec){disc.radius, disc.radius});
    return (Rect){carom_sub(disc.centre, reach), carom_add(disc.centre, reach)};
}

static Rect bounds_of_polygon(Polygon polygon)
{
    Rect bounds = RECT_OF_NOTHING;
    for (size_t i = 0; i < polygon.count; i++)
        rect_take_in(&bounds, polygon.corners[i], 0);
    return bounds;
}

/* The first and the last row of dots that a shape may have in the area. */
static void rows_of_dots(const Canvas *canvas, Rect bounds, double down, int rows[static 2])
{
    const Rect area = area_bounds(canvas->area);
    rows[0] = (int)(down * clamp(bounds.low.y, area.low.y, area.high.y));
    rows[1] = (int)(down * clamp(bounds.high.y, area.low.y, area.high.y));
}

/* For the glyph sets that have no raster. In ASCII a dot is a whole cell. */
static void fill_with_dots(const Canvas *canvas, Rect bounds, Chord *chord, const void *shape,
                           Colour colour)
{
    const Rect area = area_bounds(canvas->area);
    const double across = canvas_dots_across(canvas);
    const double down = canvas->glyphs == GLYPHS_ASCII ? 1 : 2 * across;
    int rows[2];
    rows_of_dots(canvas, bounds, down, rows);
    for (int y = rows[0]; y <= rows[1]; y++) {
        const Interval ends = chord(shape, (y + 0.5) / down);
        for (int x = (int)lround(across * clamp(ends.low, area.low.x, area.high.x));
             x + 0.5 < across * lesser(ends.high, area.high.x); x++) {
            const Vec place = {(x + 0.5) / across, (y + 0.5) / down};
            if (canvas->glyphs == GLYPHS_ASCII)
                canvas_mark(canvas, place, '#', (Pen){colour, STYLE_SHAPE | STYLE_ON_TOP});
            else
                canvas_dot(canvas, place, colour);
        }
    }
}

static void solid_disc(const Canvas *canvas, Disc disc, Colour colour)
{
    const Paint paint = {colour, WEIGHT_BODY};
    if (disc.radius >= LEAST_ROUND && disc.radius < MOST_ROUND && canvas->screen->line_drawing &&
        raster_is_clear(canvas->raster, disc.centre)) {
        raster_glyph(canvas->raster, disc.centre, disc.radius < 0.42 ? SMALL_DISC : LARGE_DISC,
                     colour);
    } else if (disc.radius < 0.55) {
        raster_pixel(canvas->raster, disc.centre, paint);
    } else {
        disc.radius -= canvas->screen->has_colour ? SEAM : lesser(0.3, 0.1 * disc.radius);
        raster_fill(canvas->raster, bounds_of_disc(disc), chord_of_disc, &disc, paint);
    }
}

void canvas_disc(const Canvas *canvas, Vec centre, double radius, Colour colour)
{
    const Canvas cells = canvas_record(
        canvas, (FigureShape){FIGURE_DISC, STROKE_THIN, colour, centre, .radius = radius});
    const double dot = 1.0 / canvas_dots_across(canvas);
    const Disc drawn = {centre, radius - lesser(0.5 * dot, 0.15 * radius)};
    if (canvas->raster) {
        solid_disc(canvas, (Disc){centre, radius}, colour);
    } else if (canvas->glyphs == GLYPHS_ASCII) {
        ascii_ball(canvas, centre, radius, (Pen){colour, STYLE_PLAIN});
    } else {
        if (drawn.radius > 0.5 * dot)
            fill_with_dots(&cells, bounds_of_disc(drawn), chord_of_disc, &drawn, colour);
        canvas_dot(&cells, centre, colour);
    }
}

void canvas_ring(const Canvas *canvas, Vec centre, double radius, Stroke stroke, Colour colour)
{
    const Canvas cells =
        canvas_record(canvas, (FigureShape){FIGURE_RING, stroke, colour, centre, .radius = radius});
    const int chords = (int)clamp(8 * sqrt(radius), 8, 720);
    if (canvas->glyphs == GLYPHS_ASCII && radius < 1) {
        canvas_mark(canvas, centre, '*', (Pen){colour, STYLE_PLAIN});
        return;
    }
    Vec last = {centre.x + radius, centre.y};
    for (int i = 1; i <= chords; i++) {
        const Vec next = carom_add_scaled(
            centre, in_cells((Vec){cos(2 * PI * i / chords), sin(2 * PI * i / chords)}), radius);
        canvas_line(&cells, last, next, stroke == STROKE_THIN ? STROKE_TRAIL : stroke, colour);
        last = next;
    }
}

static Canvas record_polygon(const Canvas *canvas, FigureKind kind, Polygon polygon, Colour colour)
{
    Figure *figure = canvas->figure;
    const size_t first = figure ? figure->corners.count : 0;
    for (size_t i = 0; figure && i < polygon.count; i++)
        figure->failed |= !ARRAY_PUSH(figure->corners, polygon.corners[i]);
    return canvas_record(canvas,
                         (FigureShape){kind, .colour = colour, .first = first,
                                       .count = figure ? figure->corners.count - first : 0});
}

void canvas_polygon(const Canvas *canvas, const Vec *corners, size_t count, Paint paint)
{
    const Polygon polygon = {corners, count};
    const Canvas cells = record_polygon(canvas, FIGURE_POLYGON, polygon, paint.colour);
    if (canvas->raster)
        raster_fill(canvas->raster, bounds_of_polygon(polygon), chord_of_polygon, &polygon, paint);
    else
        fill_with_dots(&cells, bounds_of_polygon(polygon), chord_of_polygon, &polygon,
                       paint.colour);
}

void canvas_rectangle(const Canvas *canvas, Rect rect, Colour colour)
{
    Vec corners[4];
    rect_corners(rect, corners);
    canvas_polygon(canvas, corners, COUNT_OF(corners), (Paint){colour, WEIGHT_BODY});
}

/* `windings` has the change in the winding number at each dot of the row. */
static void shade_row(const Canvas *canvas, const int *windings, int y, double down, Colour colour)
{
    const int across = canvas_dots_across(canvas);
    for (int x = 0, winding = 0; x < across * canvas->area.width; x++) {
        const Vec place = {canvas->area.left + (x + 0.5) / across, (y + 0.5) / down};
        winding += windings[x];
        if (winding != 0 && !canvas_has_braille(canvas))
            canvas_mark(canvas, place, canvas->glyphs == GLYPHS_ASCII ? ':' : LIGHT_SHADE,
                        (Pen){colour, STYLE_SHAPE});
        else if (winding != 0 && (x + y) % 2 == 0)
            canvas_dot(canvas, place, colour);
    }
}

void canvas_shade(const Canvas *canvas, const Vec *corners, size_t count, Colour colour)
{
    const Polygon polygon = {corners, count};
    const Canvas cells = record_polygon(canvas, FIGURE_SHADE, polygon, colour);
    const int across = canvas_dots_across(canvas);
    const double down = canvas_has_braille(canvas) ? 4 : 1;
    int rows[2];
    rows_of_dots(canvas, bounds_of_polygon(polygon), down, rows);
    for (int y = rows[0]; y <= rows[1]; y++) {
        int windings[2 * SCREEN_MOST_CELLS + 1] = {0};
        for (size_t side = 0; side < count; side++) {
            const double x = crossing(&polygon, side, (y + 0.5) / down);
            if (!isnan(x))
                windings[lround(across * clamp(x - canvas->area.left, 0, canvas->area.width))] +=
                    corners[side].y > (y + 0.5) / down ? 1 : -1;
        }
        shade_row(&cells, windings, y, down, colour);
    }
}
