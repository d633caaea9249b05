#include "render/graphs/graph.h"

#include "base/number.h"
#include "render/canvas/canvas.h"
#include "render/state/wording.h"

enum { FEW_CELLS = 7 };

typedef struct {
    double low; /* the value at the middle of the first cell */
    double per_cell;
    int cells;
    int first_tick, tick_gap; /* in cells */
    double factor;            /* that the ticks' labels are in units of */
    double unit;              /* that `low` and `per_cell` are in */
} Axis;

/* In cells from the middle of the first. */
static double axis_place(const Axis *axis, double value)
{
    return (value / axis->unit - axis->low) / axis->per_cell;
}

/* Its `per_cell` is INFINITY if the range does not fit, or there would be only one tick. */
static Axis try_axis(double low, double high, int cells, double step, int gap)
{
    const double per_cell = step / gap;
    const double overhang = cells <= FEW_CELLS ? 0.45 : 1e-6; /* past the end cells' middles */
    const double first = floor(low / per_cell + overhang);
    const double spare = cells - 1 - (ceil(high / per_cell - overhang) - first);
    const double start = low == 0 ? first : first - (high == 0 ? spare : floor(spare / 2));
    const int first_tick = (int)(ceil(start / gap) * gap - start);
    const bool fits = spare >= 0 && first_tick + gap < cells;
    return (Axis){start * per_cell, fits ? per_cell : INFINITY, cells, first_tick, gap, 1, 1};
}

/* The gaps are the least and the most cells between ticks. */
static Axis axis_fit(double low, double high, int cells, int least_gap, int most_gap)
{
    high = high > low ? high : low + greater(fabs(low), 1);
    const double spaces = greater(cells - 1, 1);
    Axis best = {low, INFINITY, cells, 0, (int)spaces, 1, 1};
    for (int gap = least_gap; gap <= most_gap; gap++) {
        double step = number_round_down((high - low) / spaces * gap);
        for (int tries = 0; tries < 4; tries++) {
            const Axis axis = try_axis(low, high, cells, step, gap);
            best = axis.per_cell < best.per_cell ? axis : best;
            step = number_round_up(1.5 * step);
        }
    }
    best.per_cell = best.per_cell < INFINITY ? best.per_cell : (high - low) / spaces;
    const double size = greater(fabs(low), fabs(high));
    best.factor = size < 1e-2 || size >= 1e5 ? pow(1000, floor(log10(size) / 3)) : 1;
    return best;
}

static NumberText axis_tick_text(const Axis *axis, int cell)
{
    const double value = axis->low + cell * axis->per_cell;
    const double step = axis->tick_gap * axis->per_cell;
    const int digits = (int)clamp(log10(fabs(value) / step) + 2, 3, 9);
    return number_brief(zero_if_below(value, 1e-6 * step) / axis->factor, digits);
}

/* A factor becomes an everyday prefix if the unit takes one, and otherwise a power of ten. */
static Line axis_title(const Axis *axis, const char *label, const char *unit)
{
    const long power = lround(log10(axis->factor));
    const char *prefix = number_prefix((int)(power / 3), unit);
    const Line shown =
        prefix ? line_of("%s%s", prefix, unit)
               : line_of("%s%s%s", number_in_powers(axis->factor, 1).text, *unit ? " " : "", unit);
    return *shown.text ? line_of("%s (%s)", label, number_unit(shown.text).text)
                       : line_of("%s", label);
}

/* Zero is left out where the values keep much further from it than they vary, unless they are as
 * good as constant. */
static const double CONSTANT = 1e-4;

static const Colour COLOURS[] = {COLOUR_CYAN, COLOUR_ORANGE, COLOUR_GREEN, COLOUR_MAGENTA};
static const char SIGNS[] = "*o+x";
static const Pen AXIS_PEN = {COLOUR_GRAY, STYLE_SHAPE};

/* The curves of one unit. */
typedef struct {
    const Curve *curves[GRAPH_MOST_CURVES];
    size_t count, first_style;
    int legend_top;
    Canvas canvas;
    Axis x, y;
} Strip;

Colour graph_colour(size_t index)
{
    return COLOURS[index % COUNT_OF(COLOURS)];
}

Curve *graph_add_curve(Graph *graph, Line label, const char *unit)
{
    graph->curves[graph->count] = (Curve){label, unit, .marker = {NAN, NAN}};
    return &graph->curves[graph->count++];
}

static size_t sort_into_strips(const Graph *graph, Strip strips[static GRAPH_MOST_CURVES])
{
    size_t count = 0;
    for (const Curve *curve = graph->curves; curve < graph->curves + graph->count; curve++) {
        size_t strip = 0;
        while (strip < count && (strcmp(strips[strip].curves[0]->unit, curve->unit) != 0 ||
                                 strips[strip].curves[0]->is_residual != curve->is_residual))
            strip++;
        if (strip == count)
            strips[count++] = (Strip){.count = 0};
        strips[strip].curves[strips[strip].count++] = curve;
    }
    for (size_t i = 1; i < count && graph->count <= COUNT_OF(COLOURS); i++)
        strips[i].first_style = strips[i - 1].first_style + strips[i - 1].count;
    return count;
}

/* Short times need no unit of their own, since any axis can take a prefix. */
static TimeUnit time_unit_of(const Graph *graph)
{
    return time_unit(graph->x_label.text[0] ? 1 : greater(graph->x_range.high, 1));
}

static void take_in(Rect *range, const Curve *curve)
{
    const PointList *lists[] = {&curve->points, &curve->earlier, &curve->data};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            const GraphPoint point = lists[list]->items[i];
            if (isfinite(point.x + point.y))
                rect_take_in_rect(range, (Rect){{point.x, point.low}, {point.x, point.high}}, 0);
        }
    }
}

static Interval with_zero_if_near(Interval range, bool is_needed)
{
    const double size = greater(fabs(range.low), fabs(range.high));
    const double width = range.high - range.low;
    if (!(width >= 0))
        return (Interval){0, 1};
    const bool is_near = width > 0.4 * size || width <= CONSTANT * size;
    return is_near || is_needed ? (Interval){lesser(range.low, 0), greater(range.high, 0)} : range;
}

static void fit_y(Strip *strip, const Graph *graph)
{
    Rect range = RECT_OF_NOTHING;
    bool is_shaded = false;
    for (size_t i = 0; i < strip->count; i++) {
        take_in(&range, strip->curves[i]);
        is_shaded |= strip->curves[i]->is_shaded || strip->curves[i]->is_residual;
    }
    if (strip->curves[0]->is_residual) /* zero goes in the middle */
        rect_take_in_rect(&range, (Rect){{0, -range.high.y}, {0, -range.low.y}}, 0);
    const Interval wanted =
        graph->y_range.low < graph->y_range.high
            ? graph->y_range
            : with_zero_if_near((Interval){range.low.y, range.high.y}, is_shaded);
    const int rows = strip->canvas.area.height;
    strip->y = axis_fit(wanted.low, wanted.high, rows, rows <= FEW_CELLS ? 1 : 2 + rows / 20,
                        3 + rows / 6);
}

static Axis fit_x(const Graph *graph, const Strip *strip, int cells)
{
    Rect range = RECT_OF_NOTHING;
    for (size_t i = 0; i < graph->count; i++)
        take_in(&range, &graph->curves[i]);
    const bool is_given = graph->x_range.low < graph->x_range.high;
    Interval wanted =
        is_given ? graph->x_range : with_zero_if_near((Interval){range.low.x, range.high.x}, false);
    const double spare = strip->y.per_cell / 2 * (cells - 2) - (wanted.high - wanted.low);
    if (graph->is_square && spare > 0)
        wanted = (Interval){wanted.low - spare / 2, wanted.high + spare / 2};
    const double unit = time_unit_of(graph).size;
    Axis axis =
        axis_fit(wanted.low / unit, wanted.high / unit, cells, (int)clamp(cells / 8.0, 6, 12), 24);
    axis.unit = unit;
    return axis;
}

static Vec place_of(const Strip *strip, double x, double y)
{
    const Area area = strip->canvas.area;
    return (Vec){area.left + 0.5 + axis_place(&strip->x, x),
                 area.top + area.height - 0.5 - axis_place(&strip->y, y)};
}

/* The axes are in line characters, which a figure has as true lines. */
static void record_axis(Screen *screen, Vec from, Vec to)
{
    screen_record(screen, screen_area(screen),
                  (FigureShape){FIGURE_LINE, STROKE_FAINT, COLOUR_GRAY, from, .to = to});
}

static void rule(Screen *screen, Area cells, uint32_t drawn, char plain)
{
    const Rect ends = area_bounds(cells);
    const Vec half = cells.width == 1 ? (Vec){0.5, 0} : (Vec){0, 0.5};
    record_axis(screen, carom_add(ends.low, half), carom_sub(ends.high, half));
    screen_fill(screen, cells, screen_glyph(screen, drawn, plain), AXIS_PEN);
}

static void tick(Screen *screen, int column, int row, bool is_on_y)
{
    const Vec middle = {column + 0.5, row + 0.5};
    record_axis(screen, middle, carom_add(middle, is_on_y ? (Vec){-0.4, 0} : (Vec){0, 0.2}));
    screen_put(screen, column, row, screen_glyph(screen, is_on_y ? 0x2524 : 0x252C, '+'), AXIS_PEN);
}

/* The x axis runs along zero, or along the foot if zero is left out. */
static int row_of_x_axis(const Strip *strip)
{
    const Area area = strip->canvas.area;
    const double zero = axis_place(&strip->y, 0);
    return area.top + area.height - 1 -
           (zero > 0 && zero < area.height - 0.5 ? (int)lround(zero) : 0);
}

/* A curve's dots replace the axis in their cells, so it goes on there as a dotted line. */
static void mend_x_axis(const Strip *strip)
{
    Canvas canvas = strip->canvas;
    const int row = row_of_x_axis(strip);
    canvas.figure = NULL;
    for (int column = canvas.area.left; column < canvas.area.left + canvas.area.width;
         column += 2) {
        const ScreenCell *cell = screen_cell(canvas.screen, column, row);
        if (cell->character >> 8 == 0x28) /* Braille */
            canvas_dot(&canvas, (Vec){column + 0.25, row + 0.5}, cell->pen.colour);
    }
}

static void draw_axes(const Strip *strip)
{
    const Canvas *canvas = &strip->canvas;
    const Area area = canvas->area;
    const int foot = area.top + area.height - 1;
    const int row = row_of_x_axis(strip);
    rule(canvas->screen, (Area){area.left - 1, area.top, 1, area.height}, 0x2502, '|');
    rule(canvas->screen, (Area){area.left, row, area.width, 1}, 0x2500, '-');
    for (int cell = strip->x.first_tick; cell < area.width; cell += strip->x.tick_gap)
        tick(canvas->screen, area.left + cell, row, false);
    for (int cell = strip->y.first_tick; cell < area.height; cell += strip->y.tick_gap) {
        const NumberText text = axis_tick_text(&strip->y, cell);
        screen_text(canvas->screen, area.left - 1 - (int)strlen(text.text), foot - cell, area.width,
                    text.text, PLAIN_PEN);
        tick(canvas->screen, area.left - 1, foot - cell, true);
    }
}

/* The numbers stop short of the column `end`. */
static void label_x_axis(const Strip *strip, int end)
{
    const Area area = strip->canvas.area;
    for (int cell = strip->x.first_tick; cell < area.width; cell += strip->x.tick_gap) {
        const NumberText text = axis_tick_text(&strip->x, cell);
        const int width = (int)strlen(text.text);
        const int left = area.left + cell - width / 2;
        if (left + width <= end)
            canvas_label(&strip->canvas, (Area){left, area.top + area.height, width, 1},
                         (Vec){area.left + cell + 0.5, area.top + area.height + 0.5}, text.text,
                         PLAIN_PEN);
    }
}

typedef struct {
    Stroke stroke;
    Colour colour;
    char sign; /* in ASCII */
} Look;

static void draw_piece(const Canvas *canvas, Vec from, Vec to, Look look)
{
    if (canvas->glyphs != GLYPHS_ASCII) {
        canvas_line(canvas, from, to, look.stroke, look.colour);
        return;
    }
    const int steps =
        canvas_clip(canvas, &from, &to) ? (int)manhattan_length(carom_sub(to, from)) + 1 : 0;
    for (int step = 0; step < steps; step++)
        canvas_mark(canvas, carom_add_scaled(to, carom_sub(from, to), (double)step / steps),
                    (uint32_t)look.sign, (Pen){look.colour, STYLE_SHAPE});
}

static void draw_points(const Strip *strip, const GraphPoint *points, size_t count, Look look)
{
    for (size_t i = 0; i < count; i++) {
        const GraphPoint point = points[i];
        const GraphPoint last =
            i > 0 && isfinite(points[i - 1].x + points[i - 1].y) ? points[i - 1] : point;
        const double slack = 0.1 * strip->y.per_cell;
        if (!isfinite(point.x + point.y))
            continue;
        draw_piece(&strip->canvas, place_of(strip, last.x, last.y),
                   place_of(strip, point.x, point.y), look);
        if (point.low < lesser(last.y, point.y) - slack ||
            point.high > greater(last.y, point.y) + slack)
            draw_piece(&strip->canvas, place_of(strip, point.x, point.low),
                       place_of(strip, point.x, point.high), look);
    }
}

static void shade_under(const Strip *strip, const Curve *curve, Colour colour)
{
    Vec *corners = xcalloc(curve->past + 2, sizeof *corners);
    size_t count = 0;
    for (size_t i = 0; i < curve->past; i++)
        if (isfinite(curve->points.items[i].y))
            corners[count++] = place_of(strip, curve->points.items[i].x, curve->points.items[i].y);
    if (count > 0) {
        corners[count] = (Vec){corners[count - 1].x, place_of(strip, 0, 0).y};
        corners[count + 1] = (Vec){corners[0].x, corners[count].y};
        canvas_shade(&strip->canvas, corners, count + 2, colour);
    }
    free(corners);
}

static Look look_of(const Strip *strip, size_t index)
{
    /* A figure may be printed without its colours. */
    static const Stroke IN_FIGURE[] = {STROKE_CURVE, STROKE_TRAIL, STROKE_DASHED, STROKE_DOTTED};
    const size_t style = (strip->first_style + index) % COUNT_OF(COLOURS);
    const Stroke stroke =
        strip->canvas.figure ? IN_FIGURE[index % COUNT_OF(IN_FIGURE)] : STROKE_CURVE;
    const Curve *curve = strip->curves[index];
    const Stroke solid = curve->data.count > 0 && strip->canvas.figure ? STROKE_THIN : stroke;
    return (Look){curve->is_dashed ? STROKE_DASHED : solid,
                  curve->colour != COLOUR_UNSET ? curve->colour : COLOURS[style], SIGNS[style]};
}

static bool tells_by_signs(const Strip *strip)
{
    return strip->count > 1 && !strip->curves[0]->is_residual && !strip->canvas.figure;
}

static void draw_marker(const Strip *strip, size_t index)
{
    const Curve *curve = strip->curves[index];
    const Look look = look_of(strip, index);
    const Vec place = place_of(strip, curve->marker.x, curve->marker.y);
    if (!isnan(place.x + place.y)) {
        canvas_point(&strip->canvas, place, 0.5, screen_glyph(strip->canvas.screen, U'●', '@'),
                     look.colour);
    } else if (tells_by_signs(strip) && curve->past > 0) {
        const GraphPoint last = curve->points.items[curve->past - 1];
        canvas_point(&strip->canvas, place_of(strip, last.x, last.y), 0, (uint32_t)look.sign,
                     look.colour);
    }
}

static bool is_dense(const Strip *strip, const Curve *curve)
{
    return 2 * curve->data.count >
           (size_t)strip->canvas.area.width * (strip->canvas.figure ? 4 : 1);
}

/* Many are single dots, and few are large enough to tell from a curve. */
static void draw_data(const Strip *strip, const Curve *curve, Colour colour)
{
    const Canvas *canvas = &strip->canvas;
    for (const GraphPoint *point = curve->data.items; point != ARRAY_END(curve->data); point++) {
        const Vec place = place_of(strip, point->x, point->y);
        if (point->high > point->low)
            canvas_line(canvas, place_of(strip, point->x, point->low),
                        place_of(strip, point->x, point->high), STROKE_FAINT, colour);
        if (canvas->glyphs == GLYPHS_ASCII)
            canvas_mark(canvas, place, 'x', (Pen){colour, STYLE_BOLD | STYLE_ON_TOP});
        else
            (is_dense(strip, curve) ? canvas_dot : canvas_spot)(canvas, place, colour);
    }
}

static void draw_curves(const Strip *strip, double cursor)
{
    static const Look FAINT = {STROKE_FAINT, COLOUR_GRAY, '.'};
    static const Look EARLIER = {STROKE_DOTTED, COLOUR_GRAY, '.'};
    const Area area = strip->canvas.area;
    const double column = place_of(strip, cursor, 0).x;
    bool has_future = false;
    for (size_t i = 0; i < strip->count; i++) {
        const Curve *curve = strip->curves[i];
        const size_t from = curve->past > 0 ? curve->past - 1 : 0;
        if (curve->is_shaded)
            shade_under(strip, curve, look_of(strip, i).colour);
        draw_points(strip, curve->earlier.items, curve->earlier.count, EARLIER);
        if (curve->points.count > curve->past)
            draw_points(strip, &curve->points.items[from], curve->points.count - from, FAINT);
        has_future |= curve->points.count > curve->past || curve->data.count > 0;
    }
    if (has_future && !isnan(column))
        canvas_line(&strip->canvas, (Vec){column, area.top}, (Vec){column, area.top + area.height},
                    STROKE_DOTTED, COLOUR_UNSET);
    /* A cell has one colour, so a few measurements go last, or a good fit would hide them. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < strip->count; i++) {
            const Curve *curve = strip->curves[i];
            if (pass == (!strip->canvas.figure && !is_dense(strip, curve)))
                draw_data(strip, curve,
                          curve->points.count == 0 ? look_of(strip, i).colour : COLOUR_UNSET);
            else
                draw_points(strip, curve->points.items, curve->past, look_of(strip, i));
        }
    }
    for (size_t i = 0; i < strip->count; i++)
        draw_marker(strip, i);
}

/* Returns the rows that it takes. With `draws` false it only counts them. */
static int lay_out_legend(const Strip *strip, Area frame, bool draws)
{
    Screen *screen = strip->canvas.screen;
    const int room = frame.width;
    int used = 0;
    int row = 0;
    for (size_t i = 0; i < strip->count; i++) {
        const Look look = look_of(strip, i);
        const Curve *curve = strip->curves[i];
        Line name = curve->label;
        if (curve->is_residual && i == 0)
            name =
                line_of("%s: %s", axis_title(&strip->y, "Residuals", curve->unit).text, name.text);
        else if (!curve->is_residual && i + 1 == strip->count)
            name = axis_title(&strip->y, name.text, curve->unit);
        const Line entry = tells_by_signs(strip) ? line_of(" %c %s ", look.sign, name.text)
                                                 : line_of(" %s ", name.text);
        const int width = screen_width_of(screen, entry.text);
        row += used > 0 && used + width > room;
        used = used + width > room ? 0 : used;
        if (draws)
            screen_text(screen, frame.left + used, strip->legend_top + row, room - used, entry.text,
                        (Pen){look.colour, STYLE_BOLD});
        used += width;
    }
    return row + 1;
}

/* Whether the title of the x axis has a row of its own, under the numbers. */
static bool has_foot(const Graph *graph, Area frame)
{
    return frame.height > GRAPH_LEAST_HEIGHT || graph->footnote.text[0];
}

static int share_of(const Strip *strip)
{
    return strip->curves[0]->is_residual ? 1 : 2;
}

/* A row that does not enlarge the curves is of more use to the strips above. */
static void give_up_spare_row(Strip *strip, const Graph *graph)
{
    Strip lower = *strip;
    lower.canvas.area.height--;
    fit_y(&lower, graph);
    if (lower.canvas.area.height >= 3 && lower.y.per_cell <= strip->y.per_cell)
        *strip = lower;
}

/* Shares out the rows, and returns the width that the ticks' labels need. */
static int lay_out_strips(Strip *strips, size_t count, const Graph *graph, Area frame,
                          Canvas canvas)
{
    int top = frame.top +
              screen_paragraph(canvas.screen,
                               (Area){frame.left + 1, frame.top, frame.width - 1, frame.height},
                               graph->title.text, BOLD_PEN);
    int rows = frame.top + frame.height - 1 - has_foot(graph, frame) - top;
    int margin = 3;
    int shares = 0;
    for (Strip *strip = strips; strip < strips + count; strip++) {
        strip->canvas = canvas;
        strip->canvas.area.height = rows;
        fit_y(strip, graph);
        rows -= lay_out_legend(strip, frame, false);
        shares += share_of(strip);
    }
    for (size_t i = count; i-- > 0;) {
        strips[i].canvas.area.height = rows * share_of(&strips[i]) / shares;
        fit_y(&strips[i], graph);
        if (i > 0)
            give_up_spare_row(&strips[i], graph);
        shares -= share_of(&strips[i]);
        rows -= strips[i].canvas.area.height;
    }
    for (Strip *strip = strips; strip < strips + count; strip++) {
        strip->legend_top = top;
        strip->canvas.area.top = top + lay_out_legend(strip, frame, false);
        top = strip->canvas.area.top + strip->canvas.area.height;
        for (int cell = strip->y.first_tick; cell < strip->y.cells; cell += strip->y.tick_gap)
            margin = (int)greater(margin, (double)strlen(axis_tick_text(&strip->y, cell).text));
    }
    return margin;
}

static void draw_foot(Screen *screen, Area frame, const Graph *graph, const Strip *strip)
{
    const int row = frame.top + frame.height - 1;
    const int right = frame.left + frame.width;
    const Line title = graph->x_label.text[0]
                           ? axis_title(&strip->x, graph->x_label.text, graph->x_unit)
                           : axis_title(&strip->x, has_foot(graph, frame) ? "Time" : "t",
                                        time_unit_of(graph).name);
    const int left = right - screen_text_right(screen, (Area){frame.left, row, frame.width, 1},
                                               title.text, PLAIN_PEN);
    label_x_axis(strip, has_foot(graph, frame) ? right : left - 1);
    Line note = graph->footnote; /* loses whole parts, since a number that is cut would be false */
    const int room = left - frame.left - 2;
    while (note.text[0] && screen_width_of(screen, note.text) > room)
        *(strrchr(note.text, ',') ? strrchr(note.text, ',') : note.text) = '\0';
    screen_text(screen, frame.left + 1, row, room, note.text, BOLD_PEN);
}

void graph_draw(Screen *screen, Area frame, Glyphs glyphs, Graph *graph)
{
    Strip strips[GRAPH_MOST_CURVES];
    const size_t count = sort_into_strips(graph, strips);

    const int margin =
        lay_out_strips(strips, count, graph, frame, canvas_of(screen, frame, glyphs));
    const int left = frame.left + 2 + margin;
    const int width = frame.left + frame.width - 1 - left;
    const bool fits = count > 0 && width >= 4 && strips[0].canvas.area.height >= 2;
    for (Strip *strip = strips; strip < strips + count && fits; strip++) {
        strip->canvas.area.left = left;
        strip->canvas.area.width = width;
        strip->x = fit_x(graph, strips, width);
        draw_axes(strip);
        draw_curves(strip, graph->cursor);
        if (strip->canvas.area.height > 0 && strip->curves[0]->data.count == 0)
            mend_x_axis(strip);
        lay_out_legend(strip, frame, true);
    }
    if (fits)
        draw_foot(screen, frame, graph, &strips[count - 1]);
    for (size_t i = 0; i < graph->count; i++) {
        ARRAY_FREE(graph->curves[i].points);
        ARRAY_FREE(graph->curves[i].earlier);
        ARRAY_FREE(graph->curves[i].data);
    }
}
