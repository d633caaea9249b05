#include "render/graphs/plot.h"

#include "render/state/wording.h"
#include "scene/data/names.h"

/* In samples: the recent part, and the least that the time axis covers. */
enum { RECENT = 10 * TRACE_RATE, LEAST_SPAN = 2 * TRACE_RATE };

/* The times that a graph shows. They grow by leaps, so that the curves hold still in between. */
static Interval series_times(const RenderState *state)
{
    static const double LEAPS[] = {1, 1.5, 2, 3, 4, 5, 6, 8, 10};
    const Trace *trace = state->trace;
    const double now = model_time(state->model);
    if (state->plots_recent) {
        const double first = greater(now - RECENT * trace->interval, trace->start);
        return (Interval){first, first + RECENT * trace->interval};
    }
    const double samples = greater(greater(trace->furthest, LEAST_SPAN),
                                   state->earlier ? state->earlier->furthest : 0);
    const double span = greater(samples * trace->interval, now - trace->start);
    const double unit = time_unit(span).size;
    const double power = unit * pow(10, floor(log10(span / unit)));
    size_t leap = 0;
    while (leap + 1 < COUNT_OF(LEAPS) && LEAPS[leap] * power < span * (1 - 1e-9))
        leap++;
    return (Interval){trace->start, trace->start + LEAPS[leap] * power};
}

typedef ARRAY(Bin) BinList;

/* All that a trace has of a value in some times: its samples where it was not followed exactly,
 * each with the trapezium since the one before, and then the finest bins that reach back so far. */
static BinList history_of(const RenderState *state, const Trace *trace, size_t value,
                          Interval times)
{
    static const Bins NONE = {.width = 1};
    const size_t focus = focus_of(state->selected);
    const bool is_of_focus = traced_is_of_focus(value);
    const Bins *bins = &trace->bins[value][BINS_RECENT];
    bins = bins_cover(bins, times.low) ? bins : &trace->bins[value][BINS_WHOLE];
    if (!(trace->followed >> value & 1) || (is_of_focus && trace->followed_focus != focus))
        bins = &NONE;
    BinList history = {0};
    const Sample *last = NULL;
    const double first = greater(trace_index(trace, times.low), 0);
    EACH_INDEX (index, trace, first, lesser(trace_index(trace, times.high), trace->furthest)) {
        const Sample *sample = trace_sample(trace, index);
        if (!sample || (is_of_focus && sample->focus != focus))
            continue;
        const double y = sample->values[value];
        const double time = trace_time(trace, index);
        const double step = last ? (index - last->index) * trace->interval : 0;
        const double gap = bins_cover(bins, time - step / 2) ? 0 : step;
        if (index == first || gap > 0 || !bins_cover(bins, time))
            ARRAY_PUSH(history,
                       (Bin){y, y, y, last ? gap * (y + last->values[value]) / 2 : 0, gap, time});
        last = sample;
    }
    for (size_t i = 0; i < bins->bins.count; i++)
        if (bins->bins.items[i].duration > 0)
            ARRAY_PUSH(history, bins->bins.items[i]);
    return history;
}

/* Merges that into so many columns, after one that has only the start. A sample with no value
 * breaks the curve. */
static void gather(const RenderState *state, const Trace *trace, size_t value, Interval times,
                   size_t count, const char *unit, PointList *points)
{
    BinList history = history_of(state, trace, value, times);
    Bin *columns = xcalloc(count + 1, sizeof(Bin));
    for (Bin *bin = history.items; bin != ARRAY_END(history); bin++) {
        const double share = (bin->end - times.low) / (times.high - times.low);
        bin->duration = 1; /* even a lone sample makes a point */
        if (share >= 0 && share <= 1 + 1e-9)
            bin_merge(&columns[(size_t)lesser(ceil(share * (double)count - 1e-6), (double)count)],
                      *bin);
    }
    const Scales *scales = &state->scales;
    for (const Bin *bin = columns; bin <= columns + count; bin++) {
        const double y = isnan(bin->low + bin->high) ? NAN : scales_tidy(scales, bin->last, unit);
        if (bin->duration > 0)
            ARRAY_PUSH(*points, (GraphPoint){bin->end, y, scales_tidy(scales, bin->low, unit),
                                             scales_tidy(scales, bin->high, unit)});
    }
    free(columns);
    ARRAY_FREE(history);
}

void series_over_time(const RenderState *state, size_t value, Interval times, size_t columns,
                      Curve *curve)
{
    gather(state, state->trace, value, times, columns, curve->unit, &curve->points);
    if (state->earlier)
        gather(state, state->earlier, value, times, columns, curve->unit, &curve->earlier);
    const double now = model_time(state->model) + 1e-6 * state->trace->interval;
    for (size_t i = 0; i < curve->points.count; i++)
        curve->future += curve->points.items[i].x > now;
}

/* One of the scene's own curves against the last. Returns how many points come after the present.
 */
static size_t gather_pairs(const RenderState *state, const Trace *trace, size_t value,
                           PointList *points)
{
    const Interval times = series_times(state);
    const size_t against = TRACED_CURVES + state->trace->curves.count;
    const double present = trace_index(trace, model_time(state->model));
    const double last = lesser(trace_index(trace, times.high), trace->furthest);
    size_t future = 0;
    EACH_INDEX (index, trace, greater(trace_index(trace, times.low), 0), last) {
        const Sample *sample = trace_sample(trace, index);
        if (sample)
            graph_add_point(points, sample->values[against], sample->values[value]);
        future += sample && index > present;
    }
    return future;
}

static size_t columns_in(const Screen *screen, Area frame)
{
    return (size_t)greater(frame.width, 1) * (screen->figure ? 4 : 2);
}

/* A lone quantity is put into words, and anything else stays as it was typed. */
static Line label_in_words(const RenderState *state, const Expression *expression, Line typed)
{
    const bool is_converted = expression->count == 3 && strstr(typed.text, " in ");
    if ((expression->count != 1 && !is_converted) || expression->terms[0].kind != TERM_QUANTITY ||
        expression->terms[0].source.number > 0)
        return typed;
    const Line words = quantity_words(expression->terms[0].quantity);
    const char *point = strchr(typed.text, '.');
    const Reference owner = expression->terms[0].owner;
    if (!point)
        return words;
    return reference_equal(owner, THE_CENTRE)
               ? line_of("%s of the centre", words.text)
               : line_of("%s of %s", words.text, called(state->scene, owner).text);
}

static Line label_of(const RenderState *state, size_t index)
{
    const Curves *curves = &state->trace->curves;
    return curves->is_labelled[index]
               ? curves->labels[index]
               : label_in_words(state, &curves->expressions[index], curves->labels[index]);
}

static Line built_in_label(const RenderState *state)
{
    const Scene *scene = state->scene;
    const Line name = scene->ball_count > 0 ? name_of(scene, CAROM_BALL, focus_of(state->selected))
                                            : (Line){"no ball"};
    if (state->plotted < PLOT_RIGHT)
        return line_of(state->plotted < PLOT_X ? "%s" : "%s of %s",
                       quantity_words(TRACED[state->plotted]).text, name.text);
    bool are_alike = true;
    for (const SceneBall *ball = scene->balls.items; ball != ARRAY_END(scene->balls); ball++)
        are_alike &= ball->def.mass == scene->balls.items->def.mass &&
                     ball->def.radius == scene->balls.items->def.radius;
    const bool is_right = state->plotted == PLOT_RIGHT;
    const NumberText place =
        number_brief(is_right ? state->trace->middle.x : state->trace->middle.y, 3);
    if (are_alike)
        return line_of(is_right ? "Number of balls right of x = %s m"
                                : "Number of balls below y = %s m",
                       place.text);
    return line_of(is_right ? "Balls like %s right of x = %s m" : "Balls like %s below y = %s m",
                   name.text, place.text);
}

/* The area under a curve from a time up to the present, and the mean that it gives. */
static Line summary_of(const RenderState *state, const Curve *curve, size_t value, double since)
{
    static const double NO_MEAN = 5e-4; /* a mean below this share of the height is rounding */
    const double now = model_time(state->model);
    BinList history = history_of(state, state->trace, value, (Interval){since, now});
    Bin sum = {0};
    for (const Bin *bin = history.items; bin != ARRAY_END(history); bin++) {
        const double inside = lesser(bin->end, now) - greater(bin->end - bin->duration, since);
        if (inside > 0 && bin->duration > 0 && !isnan(bin->integral))
            bin_merge(&sum, (Bin){bin->low, bin->high,
                                  .integral = bin->integral * inside / bin->duration, inside});
    }
    ARRAY_FREE(history);
    if (sum.duration == 0)
        return (Line){""};
    const double integral =
        zero_if_below(sum.integral, NO_MEAN * greater(sum.high, -sum.low) * sum.duration);
    const size_t length = strlen(curve->unit);
    Line unit = line_of("%s s", curve->unit);
    if (length > 2 && strcmp(&curve->unit[length - 2], "/s") == 0)
        unit = line_of("%.*s", (int)length - 2, curve->unit);
    else if (strcmp(curve->unit, "m/s^2") == 0 || strcmp(curve->unit, "W") == 0)
        unit = line_of(length == 1 ? "J" : "m/s");
    return line_of("area %s, mean %s", number_with_unit(integral, 4, unit.text).text,
                   number_with_unit(integral / sum.duration, 3, curve->unit).text);
}

/* The first curve may have its area shaded. */
static void add_over_time(Graph *graph, const RenderState *state, Curve *curve, size_t value,
                          size_t columns, bool is_first)
{
    graph->x_range = series_times(state);
    graph->cursor = model_time(state->model);
    series_over_time(state, value, graph->x_range, columns, curve);
    curve->is_shaded = is_first && is_shown(state->shown, SHOW_AREA);
    if (curve->is_shaded)
        graph->footnote = summary_of(state, curve, value, graph->x_range.low);
}

static Curve *add_own_curve(Graph *graph, const RenderState *state, size_t index)
{
    return graph_add_curve(graph, label_of(state, index),
                           state->trace->curves.expressions[index].unit.text);
}

static void fill_with_sweep(Graph *graph, const RenderState *state)
{
    const Curves *curves = &state->trace->curves;
    const Parameter *parameter = &state->scene->parameters.items[curves->parameter];
    const Question *sweep = state->sweep;
    const size_t columns = question_columns(sweep);
    const SliderRange range = slider_range(parameter);
    const double factor = parameter->unit.factor;
    graph->x_label =
        curves->is_labelled[curves->count]
            ? curves->labels[curves->count]
            : line_of("%s", parameter_text(scene_string(state->scene, parameter->name)));
    graph->x_unit = parameter->unit.text;
    graph->x_range = (Interval){range.min / factor, range.max / factor};
    for (size_t i = 0; i < curves->count; i++) {
        Curve *curve = add_own_curve(graph, state, i);
        Vec last = {NAN, NAN};
        for (size_t row = 0; row + columns <= sweep->cells.count && 2 + i < columns;
             row += columns) {
            const Vec point = {sweep->cells.items[row], sweep->cells.items[row + 2 + i]};
            const double share = row > 0 ? (parameter->value - last.x) / (point.x - last.x) : 0;
            last = row > 0 ? last : point;
            if (fabs(parameter->value - clamp(parameter->value, last.x, point.x)) <=
                1e-9 * range.step)
                curve->marker =
                    (Vec){parameter->value / factor, last.y + (point.y - last.y) * share};
            graph_add_point(&curve->points, point.x / factor, point.y);
            last = point;
        }
    }
}

static void fill_with_pairs(Graph *graph, const RenderState *state)
{
    const Curves *curves = &state->trace->curves;
    graph->x_label = label_of(state, curves->count);
    graph->x_unit = curves->expressions[curves->count].unit.text;
    graph->is_square =
        *graph->x_unit && strcmp(graph->x_unit, curves->expressions[0].unit.text) == 0;
    for (size_t i = 0; i < curves->count; i++) {
        Curve *curve = add_own_curve(graph, state, i);
        curve->future = gather_pairs(state, state->trace, TRACED_CURVES + i, &curve->points);
        if (state->earlier)
            gather_pairs(state, state->earlier, TRACED_CURVES + i, &curve->earlier);
        const size_t past = curve->points.count - curve->future;
        if (past > 0)
            curve->marker = (Vec){curve->points.items[past - 1].x, curve->points.items[past - 1].y};
        curve->is_shaded = i == 0 && is_shown(state->shown, SHOW_AREA);
    }
}

/* Curves that compare balls take those balls' colours, if that tells them all apart. */
static void colour_by_ball(Graph *graph, const RenderState *state)
{
    Colour colours[GRAPH_MOST_CURVES];
    for (size_t i = 0; i < graph->count; i++) {
        const Term *term = state->trace->curves.expressions[i].terms;
        const bool is_of_ball = term->kind == TERM_QUANTITY && term->owner.kind == OBJECT_BALL &&
                                term->owner.number > 0;
        const Range balls = is_of_ball ? names_locate(state->scene, term->owner) : (Range){0, 0};
        if (balls.count == 0)
            return;
        colours[i] = ball_colour(scene_ball(state->scene, balls.first), balls.first);
        for (size_t other = 0; other < i; other++)
            if (colours[i] == colours[other])
                return;
    }
    for (size_t i = 0; i < graph->count; i++)
        graph->curves[i].colour = colours[i];
}

static void fill_over_time(Graph *graph, const RenderState *state, size_t columns)
{
    const Plotted plotted = state->plotted;
    const char *unit = plotted < PLOT_RIGHT ? QUANTITY_TYPES[TRACED[plotted]].unit : "";
    if (plotted != PLOT_CURVES)
        add_over_time(graph, state, graph_add_curve(graph, built_in_label(state), unit), plotted,
                      columns, true);
    for (size_t i = 0; i < state->trace->curves.count && plotted == PLOT_CURVES; i++)
        add_over_time(graph, state, add_own_curve(graph, state, i), TRACED_CURVES + i, columns,
                      i == 0);
    if (graph->count > 1)
        colour_by_ball(graph, state);
}

/* Rows in one column of dots become one point: their mean, with their range as its bar. */
static void add_data(PointList *points, const Measurements *measurements, const MatchedData *match,
                     bool is_residual, double column)
{
    double start = -INFINITY;
    double count = 0;
    for (size_t i = 0; i < match->points.count; i++) {
        const DataPoint data = match->points.items[i];
        const double x = measurements->rows.items[i].across;
        const double y = data.measured - (is_residual ? data.model : 0);
        const double error = isnan(data.error) ? 0 : data.error;
        if (!isfinite(y))
            continue;
        if (count > 0 && x - start < column) {
            GraphPoint *last = &points->items[points->count - 1];
            count++;
            *last = (GraphPoint){last->x + (x - last->x) / count, last->y + (y - last->y) / count,
                                 lesser(last->low, y - error), greater(last->high, y + error)};
        } else {
            start = x;
            count = 1;
            ARRAY_PUSH(*points, ((GraphPoint){x, y, y - error, y + error}));
        }
    }
}

static void add_model(Curve *curve, const Measurements *measurements, const MatchedData *match,
                      double column)
{
    const bool has_curve = match->curve.count > 0;
    for (size_t i = 0; i < (has_curve ? match->curve.count : match->points.count); i++) {
        const double x = has_curve ? match->curve.items[i].x : measurements->rows.items[i].across;
        const double y = has_curve ? match->curve.items[i].y : match->points.items[i].model;
        const size_t count = curve->points.count;
        GraphPoint *last = count > 0 ? &curve->points.items[count - 1] : NULL;
        if (count > 0 && x - last->x < column)
            *last = (GraphPoint){last->x, last->y, lesser(last->low, y), greater(last->high, y)};
        else if (isfinite(y))
            graph_add_point(&curve->points, x, y);
    }
}

static bool shows_measurements(const RenderState *state)
{
    return state->measurements && state->measurements->rows.count > 0 &&
           state->trace->curves.count == 0 && state->plotted == state->scene->settings.plot.plotted;
}

static void fill_with_measurements(Graph *graph, const RenderState *state, size_t columns)
{
    const Measurements *measurements = state->measurements;
    const size_t count = (size_t)lesser((double)measurements->match_count, GRAPH_MOST_CURVES / 2.0);
    const double span = measurements->rows.items[measurements->rows.count - 1].across -
                        measurements->rows.items[0].across;
    graph->title = measurements->result;
    if (measurements->has_run_for_each_row || measurements->matches[0].expression.count == 0) {
        graph->x_label = measurements->across_label;
        graph->x_unit = measurements->across_unit.text;
    } else {
        graph->cursor = model_time(state->model);
        graph->x_range = state->plots_recent ? series_times(state) : graph->x_range;
    }
    const double shown = graph->x_range.high - graph->x_range.low;
    const double column = (shown > 0 ? lesser(shown, span) : span) / (double)columns;
    for (const MatchedData *match = measurements->matches; match < measurements->matches + count;
         match++) {
        Curve *curve =
            graph_add_curve(graph, label_in_words(state, &match->expression, match->label),
                            match->expression.unit.text);
        add_data(&curve->data, measurements, match, false, column);
        add_model(curve, measurements, match, column / 8);
    }
    for (size_t i = 0; i < count && measurements->matches[i].expression.count > 0; i++) {
        const MatchedData *match = &measurements->matches[i];
        const NumberText rms = isnan(match->rms)
                                   ? (NumberText){"-"}
                                   : number_with_unit(match->rms, 3, match->expression.unit.text);
        Curve *curve = graph_add_curve(graph, line_of(i == 0 ? "rms %s" : "%s", rms.text),
                                       match->expression.unit.text);
        curve->is_residual = true;
        curve->colour = graph->curves[i].colour;
        add_data(&curve->data, measurements, match, true, column);
    }
}

void plot_draw(Screen *screen, Area frame, const RenderState *state)
{
    const Curves *curves = &state->trace->curves;
    const bool is_own = state->plotted == PLOT_CURVES && curves->count > 0;
    Graph graph = EMPTY_GRAPH;
    if (shows_measurements(state))
        fill_with_measurements(&graph, state, columns_in(screen, frame) * (screen->figure ? 4 : 1));
    else if (is_own && curves->is_sweep)
        fill_with_sweep(&graph, state);
    else if (is_own && curves->is_against)
        fill_with_pairs(&graph, state);
    else
        fill_over_time(&graph, state, columns_in(screen, frame));
    graph_draw(screen, frame, state->glyphs, &graph);
}

double plot_width_share(const RenderState *state)
{
    const bool is_count = state->plotted == PLOT_RIGHT || state->plotted == PLOT_BELOW;
    return shows_measurements(state) ? 0.55 : 0.36 + 0.1 * is_count; /* a count has a long legend */
}

int plot_rows(const RenderState *state)
{
    const Curves *curves = &state->trace->curves;
    int rows = GRAPH_LEAST_HEIGHT + (shows_measurements(state) ? 6 : 0);
    for (size_t i = 1; i < curves->count && state->plotted == PLOT_CURVES; i++) {
        bool is_new = true;
        for (size_t other = 0; other < i; other++)
            is_new &=
                strcmp(curves->expressions[i].unit.text, curves->expressions[other].unit.text) != 0;
        rows += is_new ? 2 : 0;
    }
    return rows;
}

/* Whether the ball has moved along an axis so far. */
static bool has_moved(const RenderState *state, Plotted velocity)
{
    const Trace *trace = state->trace;
    for (size_t i = 0; i < trace->sparse.count; i++) {
        const Sample *sample = &trace->sparse.items[i];
        if (sample->index >= 0 && sample->focus == focus_of(state->selected) &&
            scales_tidy(&state->scales, sample->values[velocity], "m/s") != 0)
            return true;
    }
    return false;
}

/* The values for x, which those for y follow. */
static const size_t MOTION[] = {PLOT_X, PLOT_VX, TRACED_AX};

void plot_motion(Screen *screen, Area frame, const RenderState *state)
{
    const size_t last_axis = has_moved(state, PLOT_VY);
    const size_t first_axis = last_axis && !has_moved(state, PLOT_VX);
    Graph graph = EMPTY_GRAPH;
    for (size_t row = 0; row < COUNT_OF(MOTION); row++) {
        for (size_t axis = first_axis; axis <= last_axis; axis++) {
            const Quantity quantity = TRACED[MOTION[row] + axis];
            Line label = axis == first_axis ? quantity_words(quantity)
                                            : line_of("%s", QUANTITY_TYPES[quantity].name);
            if (row == 0 && axis == last_axis)
                label = line_of("%s of %s", label.text,
                                name_of(state->scene, CAROM_BALL, focus_of(state->selected)).text);
            Curve *curve = graph_add_curve(&graph, label, QUANTITY_TYPES[quantity].unit);
            if (last_axis > first_axis) { /* each axis keeps its colour */
                curve->colour = graph.curves[axis].colour;
                curve->sign = graph.curves[axis].sign;
            }
            add_over_time(&graph, state, curve, MOTION[row] + axis, columns_in(screen, frame),
                          row == 1 && axis == first_axis);
        }
    }
    graph_draw(screen, frame, state->glyphs, &graph);
}

uint32_t plot_values(const Trace *trace, ShowSet shown, Plotted plotted)
{
    uint32_t values =
        trace->curves.is_against ? 0 : ((1U << trace->curves.count) - 1) << TRACED_CURVES;
    if (is_shown(shown, SHOW_PLOT) && plotted < PLOT_RIGHT)
        values |= 1U << plotted;
    for (size_t row = 0; row < COUNT_OF(MOTION) && is_shown(shown, SHOW_MOTION); row++)
        values |= 3U << MOTION[row];
    return values;
}

/* What it would be if the ball alone were moved there. */
static double potential_at(const Model *model, size_t index, Vec place)
{
    const Scene *scene = &model->scene;
    const Reference ball = ball_id(scene, index);
    double energy = ball_potential(model, index, place);
    for (size_t i = 0; i < scene->links.count; i++) {
        const SceneLink *link = &scene->links.items[i];
        bool is_on_ball = false;
        double stretch = -model_link(model, i).natural_length;
        Vec last = {NAN, NAN};
        for (size_t a = 0; a < link->anchor_count && link->def.stiffness > 0; a++) {
            const bool is_own = reference_equal(link_anchor(scene, link, a)->object, ball);
            const Vec next = is_own ? place : anchor_place(model, link_anchor(scene, link, a));
            stretch += a > 0 ? carom_length(carom_sub(next, last)) : 0;
            is_on_ball |= is_own;
            last = next;
        }
        if (is_on_ball && (link->label.kind == OBJECT_SPRING ||
                           (stretch < 0) == (link->label.kind == OBJECT_BUMPER)))
            energy += link->def.stiffness * square(stretch) / 2;
    }
    return energy;
}

/* It is drawn along x, unless the ball only goes up and down. */
void well_draw(Screen *screen, Area frame, const RenderState *state)
{
    const size_t index = focus_of(state->selected);
    const CaromBall ball = ball_as_shown(state, index);
    const bool is_upright = ball.velocity.x == 0 && ball.acceleration.x == 0 &&
                            (ball.velocity.y != 0 || ball.acceleration.y != 0);
    const double here = potential_at(state->model, index, ball.position);
    const double total = here + ball.mass * carom_dot(ball.velocity, ball.velocity) / 2;
    const int points = (int)greater(4 * frame.width, 1);
    Graph graph = EMPTY_GRAPH;
    graph.x_label = quantity_words(is_upright ? QUANTITY_Y : QUANTITY_X);
    graph.x_unit = "m";
    graph.x_range = is_upright ? (Interval){state->view.low.y, state->view.high.y}
                               : (Interval){state->view.low.x, state->view.high.x};
    Curve *well = graph_add_curve(&graph, line_of("Potential energy"), "J");
    Curve *level = graph_add_curve(&graph, line_of("Total"), "J");
    Interval range = {here, total};
    for (int i = 0; i <= points; i++) {
        const double along =
            graph.x_range.low + (graph.x_range.high - graph.x_range.low) * i / points;
        const Vec place =
            is_upright ? (Vec){ball.position.x, along} : (Vec){along, ball.position.y};
        const double energy = potential_at(state->model, index, place);
        graph_add_point(&well->points, along, energy);
        range = isfinite(energy) ? interval_with(range, energy) : range;
    }
    /* Steep sides and poles are cut off, or they would flatten the part that the ball can reach. */
    const double room = greater(greater(fabs(total), fabs(here)), 1e-3 * (range.high - range.low));
    graph.y_range.low = greater(range.low, total - 20 * room);
    graph.y_range.high = lesser(
        range.high, total + greater(total - graph.y_range.low, (range.high - range.low) / 4));
    graph_add_point(&level->points, graph.x_range.low, total);
    graph_add_point(&level->points, graph.x_range.high, total);
    level->is_dashed = true;
    well->marker = (Vec){is_upright ? ball.position.y : ball.position.x, here};
    graph.footnote = line_of("kinetic %s", scales_text(&state->scales, total - here, 3, "J").text);
    graph_draw(screen, frame, state->glyphs, &graph);
}
