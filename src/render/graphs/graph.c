#include "render/graphs/graph.h"

#include "base/number.h"
#include "render/state/wording.h"

enum { FEW_CELLS = 7 };

typedef struct {
    double low; /* the value at the middle of the first cell */
    double per_cell;
    int first_tick, tick_gap; /* in cells */
    double factor;            /* that the ticks' labels are in units of */
    double unit;              /* that `low` and `per_cell` are in */
} Axis;

/* A value's place, in cells from the middle of the first. */
static double axis_place(const Axis *axis, double value)
{
    return (value / axis->unit - axis->low) / axis->per_cell;
}

/* An axis with ticks `step` and `gap` cells apart. Its `per_cell` is INFINITY if the range does not
 * fit, or there would be only one tick. */
static Axis try_axis(double low, double high, int cells, double step, int gap)
{
    const double per_cell = step / gap;
    const double overhang = cells <= FEW_CELLS ? 0.45 : 1e-6; /* past the end cells' middles */
    const double first = floor(low / per_cell + overhang);
    const double spare = cells - 1 - (ceil(high / per_cell - overhang) - first);
    const double start = low == 0 ? first : first - (high == 0 ? spare : floor(spare / 2));
    const int first_tick = (int)(ceil(start / gap) * gap - start);
    const bool fits = spare >= 0 && first_tick + gap < cells;
    return (Axis){start * per_cell, fits ? per_cell : INFINITY, first_tick, gap, 1, 1};
}

/* The finest axis whose ticks are round numbers, from `least_gap` to `most_gap` cells apart. */
static Axis axis_fit(double low, double high, int cells, int least_gap, int most_gap)
{
    high = high > low ? high : low + greater(fabs(low), 1);
    const double spaces = greater(cells - 1, 1);
    Axis best = {low, INFINITY, 0, (int)spaces, 1, 1};
    double step = number_round_down((high - low) / spaces * least_gap);
    for (int tries = 0; tries < 7; tries++) {
        for (int gap = least_gap; gap <= most_gap; gap++) {
            const Axis axis = try_axis(low, high, cells, step, gap);
            best = axis.per_cell < best.per_cell ? axis : best;
        }
        step = number_round_up(1.5 * step);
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
    return line_of(*shown.text ? "%s (%s)" : "%s", label, number_unit(shown.text).text);
}

/* The curves that share a unit, with their axes. */
typedef struct {
    const Curve *curves[GRAPH_MOST_CURVES];
    size_t count;
    int legend_top;
    bool is_residual;
    Interval values; /* that its y axis has to take in */
    Canvas canvas;
    Axis x, y;
} Subplot;

Curve *graph_add_curve(Graph *graph, Line label, const char *unit)
{
    static const LineStyle STYLES[] = {{STROKE_CURVE, COLOUR_CYAN, "*"},
                                       {STROKE_CURVE, COLOUR_ORANGE, "o"},
                                       {STROKE_CURVE, COLOUR_GREEN, "+"},
                                       {STROKE_CURVE, COLOUR_MAGENTA, "x"}};
    const LineStyle style = STYLES[graph->count % COUNT_OF(STYLES)];
    graph->curves[graph->count] = (Curve){label, unit, .marker = {NAN, NAN}, .style = style};
    return &graph->curves[graph->count++];
}

static void take_in_curve(Interval *across, Interval *values, const Curve *curve)
{
    const PointList *lists[] = {&curve->points, &curve->earlier, &curve->data};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const GraphPoint *point = lists[i]->items; point != ARRAY_END(*lists[i]); point++) {
            if (isfinite(point->x + point->y)) {
                *across = interval_with(*across, point->x);
                *values = interval_with(interval_with(*values, point->low), point->high);
            }
        }
    }
    if (curve->is_shaded)
        *values = interval_with(*values, 0);
    if (curve->is_residual) /* zero goes in the middle */
        *values = interval_with(interval_with(*values, -values->low), -values->high);
}

/* The range that is given, or else that of the values. Zero is left out where they keep much
 * further from it than they vary, unless they are as good as constant. */
static Interval choose_range(Interval given, Interval values)
{
    static const double CONSTANT = 1e-4;
    const double size = greater(fabs(values.low), fabs(values.high));
    const double width = values.high - values.low;
    if (given.low < given.high)
        return given;
    if (!(width >= 0 && width < INFINITY))
        return (Interval){0, 1};
    return width > 0.4 * size || width <= CONSTANT * size ? interval_with(values, 0) : values;
}

/* Returns how many subplots there are. It also sets the range of x. */
static size_t group_by_unit(Graph *graph, Subplot plots[static GRAPH_MOST_CURVES])
{
    /* A figure may be printed without its colours, so the curves of a subplot differ in stroke. */
    static const Stroke IN_FIGURE[] = {STROKE_CURVE, STROKE_TRAIL, STROKE_DASHED, STROKE_DOTTED};
    const Interval nothing = {INFINITY, -INFINITY};
    Interval across = nothing;
    size_t count = 0;
    for (Curve *curve = graph->curves; curve < graph->curves + graph->count; curve++) {
        Subplot *plot = plots;
        while (plot < plots + count && (strcmp(plot->curves[0]->unit, curve->unit) != 0 ||
                                        plot->is_residual != curve->is_residual))
            plot++;
        if (plot == plots + count)
            plots[count++] =
                (Subplot){.is_residual = curve->is_residual, nothing, .canvas = graph->canvas};
        if (graph->canvas.is_figure && curve->style.stroke == STROKE_CURVE)
            curve->style.stroke = curve->data.count > 0 ? STROKE_THIN : IN_FIGURE[plot->count % 4];
        plot->curves[plot->count++] = curve;
        take_in_curve(&across, &plot->values, curve);
    }
    graph->x_range = choose_range(graph->x_range, across);
    return count;
}

/* Short times need no unit of their own, since any axis can take a prefix. */
static TimeUnit time_unit_of(const Graph *graph)
{
    return time_unit(graph->x_label.text[0] ? 1 : greater(graph->x_range.high, 1));
}

/* Sets the height of the subplot, and fits its y axis to that. */
static void fit_y(Subplot *plot, const Graph *graph, int rows)
{
    const Interval wanted = choose_range(graph->y_range, plot->values);
    const int least_gap = rows <= FEW_CELLS ? 1 : 2 + rows / 20;
    plot->y = axis_fit(wanted.low, wanted.high, rows, least_gap, 3 + rows / 6);
    plot->canvas.area.height = rows;
}

static Axis fit_x(const Graph *graph, const Axis *y, int cells)
{
    const Interval wanted = graph->x_range;
    const double spare = y->per_cell / 2 * (cells - 2) - (wanted.high - wanted.low);
    const double margin = graph->is_square ? greater(spare / 2, 0) : 0;
    const double unit = time_unit_of(graph).size;
    Axis axis = axis_fit((wanted.low - margin) / unit, (wanted.high + margin) / unit, cells,
                         (int)clamp(cells / 8.0, 6, 12), 24);
    axis.unit = unit;
    return axis;
}

static Vec place_of(const Subplot *plot, double x, double y)
{
    const Area area = plot->canvas.area;
    return (Vec){area.left + 0.5 + axis_place(&plot->x, x),
                 area_bottom(area) - 0.5 - axis_place(&plot->y, y)};
}

/* The axes are in line characters, which a figure has as true lines between these points. */
static void put_axis(Screen *screen, Area cells, const uint32_t *signs, Vec from, Vec to)
{
    figure_line(screen_figure(screen, screen_area(screen)), from, to, STROKE_FAINT, COLOUR_GRAY);
    screen_fill(screen, cells, signs[screen->line_drawing], (Pen){COLOUR_GRAY, STYLE_SHAPE});
}

/* The x axis runs along zero, or along the bottom if zero is left out. */
static int row_of_x_axis(const Subplot *plot)
{
    const Area area = plot->canvas.area;
    const double zero = axis_place(&plot->y, 0);
    return area_bottom(area) - 1 - (zero > 0 && zero < area.height - 0.5 ? (int)lround(zero) : 0);
}

/* A curve's dots replace the axis in their cells, so it goes on there as a dotted line. */
static void continue_x_axis(const Subplot *plot)
{
    const Canvas *canvas = &plot->canvas;
    for (int column = canvas->area.left; column < area_right(canvas->area); column += 2) {
        const Vec place = {column + 0.25, row_of_x_axis(plot) + 0.5};
        if (canvas_holds(canvas, place) && is_braille(canvas_cell(canvas, place)->character))
            canvas_dot(canvas, place, canvas_cell(canvas, place)->pen.colour);
    }
}

static void draw_axes(const Subplot *plot)
{
    Screen *screen = plot->canvas.screen;
    const Area area = plot->canvas.area;
    const int left = area.left - 1;
    const int level = row_of_x_axis(plot);
    const Vec origin = {left + 0.5, level + 0.5};
    put_axis(screen, (Area){left, area.top, 1, area.height}, U"|│", (Vec){origin.x, area.top},
             (Vec){origin.x, area_bottom(area)});
    put_axis(screen, (Area){area.left, level, area.width, 1}, U"-─", origin,
             (Vec){area_right(area), origin.y});
    for (int cell = plot->x.first_tick; cell < area.width; cell += plot->x.tick_gap) {
        const Vec tick = {area.left + cell + 0.5, origin.y};
        put_axis(screen, (Area){area.left + cell, level, 1, 1}, U"+┬", tick,
                 (Vec){tick.x, tick.y + 0.2});
    }
    for (int cell = plot->y.first_tick; cell < area.height; cell += plot->y.tick_gap) {
        const int row = area_bottom(area) - 1 - cell;
        const Vec tick = {origin.x, row + 0.5};
        screen_text_right(screen, (Area){0, row, left, 1}, axis_tick_text(&plot->y, cell).text,
                          PLAIN_PEN);
        put_axis(screen, (Area){left, row, 1, 1}, U"+┤", tick, (Vec){tick.x - 0.4, tick.y});
    }
}

/* The numbers stop short of the column `end`. */
static void label_x_axis(const Subplot *plot, int end)
{
    const Area area = plot->canvas.area;
    for (int cell = plot->x.first_tick; cell < area.width; cell += plot->x.tick_gap) {
        const NumberText text = axis_tick_text(&plot->x, cell);
        const int width = (int)strlen(text.text);
        const Area cells = {area.left + cell - width / 2, area_bottom(area), width, 1};
        if (area_right(cells) <= end)
            canvas_label(&plot->canvas, cells, (Vec){area.left + cell + 0.5, cells.top + 0.5},
                         text.text, PLAIN_PEN);
    }
}

static void draw_segment(const Subplot *plot, Vec from, Vec to, LineStyle style)
{
    from = place_of(plot, from.x, from.y);
    to = place_of(plot, to.x, to.y);
    if (plot->canvas.glyphs == GLYPHS_ASCII)
        canvas_signs(&plot->canvas, from, to, style.sign, style.colour);
    else
        canvas_line(&plot->canvas, from, to, style.stroke, style.colour);
}

/* Draws the points from `first` up to `end`. Where the value swung beyond the line between two of
 * them, an upright line shows its range. */
static void draw_points(const Subplot *plot, const GraphPoint *points, size_t first, size_t end,
                        LineStyle style)
{
    const double slack = 0.1 * plot->y.per_cell;
    for (size_t i = first; i < end; i++) {
        const GraphPoint point = points[i];
        const GraphPoint last =
            i > 0 && isfinite(points[i - 1].x + points[i - 1].y) ? points[i - 1] : point;
        if (!isfinite(point.x + point.y))
            continue;
        draw_segment(plot, (Vec){last.x, last.y}, (Vec){point.x, point.y}, style);
        if (point.low < lesser(last.y, point.y) - slack ||
            point.high > greater(last.y, point.y) + slack)
            draw_segment(plot, (Vec){point.x, point.low}, (Vec){point.x, point.high}, style);
    }
}

static void shade_under(const Subplot *plot, const Curve *curve, size_t past)
{
    Vec *corners = xcalloc(past + 2, sizeof *corners);
    size_t count = 0;
    for (size_t i = 0; i < past; i++)
        if (isfinite(curve->points.items[i].y))
            corners[count++] = place_of(plot, curve->points.items[i].x, curve->points.items[i].y);
    if (count > 0) {
        corners[count] = (Vec){corners[count - 1].x, place_of(plot, 0, 0).y};
        corners[count + 1] = (Vec){corners[0].x, corners[count].y};
        canvas_shade(&plot->canvas, corners, count + 2, curve->style.colour);
    }
    free(corners);
}

/* Whether each curve has its sign in the legend, and at its end. */
static bool shows_signs(const Subplot *plot)
{
    return plot->count > 1 && !plot->is_residual && !plot->canvas.is_figure;
}

static void draw_marker(const Subplot *plot, const Curve *curve)
{
    const Canvas *canvas = &plot->canvas;
    const Vec place = place_of(plot, curve->marker.x, curve->marker.y);
    if (!isnan(place.x + place.y)) {
        canvas_point(canvas, place, 0.5, screen_glyph(canvas->screen, U'●', '@'),
                     curve->style.colour);
    } else if (shows_signs(plot) && curve->points.count > curve->future) {
        const GraphPoint last = curve->points.items[curve->points.count - curve->future - 1];
        canvas_point(canvas, place_of(plot, last.x, last.y), 0, (uint32_t)*curve->style.sign,
                     curve->style.colour);
    }
}

/* Dense measurements are single dots, and sparse ones are large enough to tell from a curve. */
static void draw_data(const Subplot *plot, const Curve *curve, bool is_dense)
{
    const Canvas *canvas = &plot->canvas;
    const Colour colour = curve->points.count == 0 ? curve->style.colour : COLOUR_UNSET;
    for (const GraphPoint *point = curve->data.items; point != ARRAY_END(curve->data); point++) {
        const Vec place = place_of(plot, point->x, point->y);
        if (point->high > point->low)
            canvas_line(canvas, place_of(plot, point->x, point->low),
                        place_of(plot, point->x, point->high), STROKE_FAINT, colour);
        if (canvas->glyphs == GLYPHS_ASCII)
            canvas_mark(canvas, place, 'x', (Pen){colour, STYLE_BOLD | STYLE_ON_TOP});
        else if (is_dense)
            canvas_dot(canvas, place, colour);
        else
            canvas_spot(canvas, place, colour);
    }
}

static void draw_curves(const Subplot *plot, double cursor)
{
    static const LineStyle FUTURE = {STROKE_FAINT, COLOUR_GRAY, "."};
    static const LineStyle EARLIER = {STROKE_DOTTED, COLOUR_GRAY, "."};
    const Canvas *canvas = &plot->canvas;
    const double column = place_of(plot, cursor, 0).x;
    bool has_future = false;
    for (size_t i = 0; i < plot->count; i++) {
        const Curve *curve = plot->curves[i];
        const size_t past = curve->points.count - curve->future;
        if (curve->is_shaded)
            shade_under(plot, curve, past);
        draw_points(plot, curve->earlier.items, 0, curve->earlier.count, EARLIER);
        draw_points(plot, curve->points.items, past, curve->points.count, FUTURE);
        has_future |= curve->future > 0 || curve->data.count > 0;
    }
    if (has_future && !isnan(column))
        canvas_line(canvas, (Vec){column, canvas->area.top},
                    (Vec){column, area_bottom(canvas->area)}, STROKE_DOTTED, COLOUR_UNSET);
    /* A cell has one colour, so sparse measurements go last, or a good fit would hide them. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < plot->count; i++) {
            const Curve *curve = plot->curves[i];
            const bool is_dense =
                2 * (int)curve->data.count > canvas->area.width * (canvas->is_figure ? 4 : 1);
            const int data_pass = canvas->is_figure || is_dense ? 0 : 1;
            if (pass == data_pass)
                draw_data(plot, curve, is_dense);
            else
                draw_points(plot, curve->points.items, 0, curve->points.count - curve->future,
                            curve->style);
        }
    }
    for (size_t i = 0; i < plot->count; i++)
        draw_marker(plot, plot->curves[i]);
    if (!canvas->is_figure && plot->curves[0]->data.count == 0)
        continue_x_axis(plot);
}

/* Returns the rows that it takes. With `draws` false it only counts them. */
static int lay_out_legend(const Subplot *plot, Area frame, bool draws)
{
    Screen *screen = plot->canvas.screen;
    int used = 0;
    int row = 0;
    for (size_t i = 0; i < plot->count; i++) {
        const Curve *curve = plot->curves[i];
        Line name = curve->label;
        if (curve->is_residual && i == 0)
            name =
                line_of("%s: %s", axis_title(&plot->y, "Residuals", curve->unit).text, name.text);
        else if (!curve->is_residual && i + 1 == plot->count)
            name = axis_title(&plot->y, name.text, curve->unit);
        const Line entry = shows_signs(plot) ? line_of(" %s %s ", curve->style.sign, name.text)
                                             : line_of(" %s ", name.text);
        const int width = screen_width_of(screen, entry.text);
        if (used > 0 && used + width > frame.width) {
            row++;
            used = 0;
        }
        if (draws)
            screen_text(screen, frame.left + used, plot->legend_top + row, frame.width - used,
                        entry.text, (Pen){curve->style.colour, STYLE_BOLD});
        used += width;
    }
    return row + 1;
}

/* Whether the title of the x axis has a row of its own, under the numbers. */
static bool has_footer(const Graph *graph)
{
    return graph->canvas.area.height > GRAPH_LEAST_HEIGHT || graph->footnote.text[0];
}

/* Shares out the rows, and returns the width of the ticks' labels. Residuals get a half share. */
static int lay_out_subplots(Subplot *plots, size_t count, const Graph *graph)
{
    const Area frame = graph->canvas.area;
    int rows = frame.height - 1 - has_footer(graph);
    int shares = 0;
    for (Subplot *plot = plots; plot < plots + count; plot++) {
        fit_y(plot, graph, rows);
        rows -= lay_out_legend(plot, frame, false);
        shares += 2 - plot->is_residual;
    }
    for (size_t i = count; i-- > 0;) {
        Subplot *plot = &plots[i];
        const int height = rows * (2 - plot->is_residual) / shares;
        Subplot lower = *plot;
        fit_y(plot, graph, height);
        fit_y(&lower, graph, height - 1);
        /* A row that does not enlarge the curves is of more use to the subplots above. */
        if (i > 0 && height > 3 && lower.y.per_cell <= plot->y.per_cell)
            *plot = lower;
        shares -= 2 - plot->is_residual;
        rows -= plot->canvas.area.height;
    }
    int margin = 3;
    for (Subplot *plot = plots; plot < plots + count; plot++) {
        plot->legend_top = plot > plots ? area_bottom(plot[-1].canvas.area) : frame.top;
        plot->canvas.area.top = plot->legend_top + lay_out_legend(plot, frame, false);
        for (int cell = plot->y.first_tick; cell < plot->canvas.area.height;
             cell += plot->y.tick_gap)
            margin = (int)greater(margin, (double)strlen(axis_tick_text(&plot->y, cell).text));
    }
    return margin;
}

static void draw_footer(const Graph *graph, const Subplot *plot)
{
    Screen *screen = graph->canvas.screen;
    const Area frame = graph->canvas.area;
    const Area row = area_row(frame, frame.height - 1);
    const int right = area_right(frame);
    const char *time = has_footer(graph) ? "Time" : "t";
    const Line title = graph->x_label.text[0]
                           ? axis_title(&plot->x, graph->x_label.text, graph->x_unit)
                           : axis_title(&plot->x, time, time_unit_of(graph).name);
    const int left = right - screen_text_right(screen, row, title.text, PLAIN_PEN);
    label_x_axis(plot, has_footer(graph) ? right : left - 1);
    Line note = graph->footnote; /* is cut at a comma, since part of a number would be false */
    const int room = left - frame.left - 2;
    while (note.text[0] && screen_width_of(screen, note.text) > room) {
        char *comma = strrchr(note.text, ',');
        *(comma ? comma : note.text) = '\0';
    }
    screen_text(screen, frame.left + 1, row.top, room, note.text, BOLD_PEN);
}

void graph_finish(Graph *graph)
{
    Area *frame = &graph->canvas.area;
    const int title = screen_paragraph(graph->canvas.screen, area_inset(*frame, 1, 0),
                                       graph->title.text, BOLD_PEN);
    frame->top += title;
    frame->height -= title;
    Subplot plots[GRAPH_MOST_CURVES];
    const size_t count = group_by_unit(graph, plots);
    const int left = frame->left + 2 + lay_out_subplots(plots, count, graph);
    const int width = area_right(*frame) - 1 - left;
    const bool fits = count > 0 && width >= 4 && plots[0].canvas.area.height >= 2;
    for (Subplot *plot = plots; plot < plots + count && fits; plot++) {
        plot->canvas.area.left = left;
        plot->canvas.area.width = width;
        plot->x = fit_x(graph, &plots[0].y, width);
        draw_axes(plot);
        draw_curves(plot, graph->cursor);
        lay_out_legend(plot, *frame, true);
    }
    if (fits)
        draw_footer(graph, &plots[count - 1]);
    for (size_t i = 0; i < graph->count; i++) {
        ARRAY_FREE(graph->curves[i].points);
        ARRAY_FREE(graph->curves[i].earlier);
        ARRAY_FREE(graph->curves[i].data);
    }
}
