#include "render/graphs/plot.h"

#include "render/state/wording.h"
#include "scene/data/names.h"

/* In samples: the recent part, and the least that the time axis covers. */
enum { RECENT = 10 * TRACE_RATE, LEAST_SPAN = 2 * TRACE_RATE };

/* The times that a graph shows. They grow in steps, so that the curves hold still in between. */
static Interval times_shown(const RenderState *state)
{
    static const double STEPS[] = {1, 1.5, 2, 3, 4, 5, 6, 8, 10};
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
    size_t step = 0;
    while (step + 1 < COUNT_OF(STEPS) && STEPS[step] * power < span * (1 - 1e-9))
        step++;
    return (Interval){trace->start, trace->start + STEPS[step] * power};
}

/* The bins of one value over some times, in order. Where it was not followed exactly, each sample
 * stands in as a bin, with its area by the trapezium rule. */
static BinList history_of(const RenderState *state, const Trace *trace, size_t value,
                          Interval times)
{
    const size_t focus = focus_of(state->selected);
    const bool is_of_focus = traced_is_of_focus(value);
    const bool is_followed =
        trace->followed >> value & 1 && (!is_of_focus || trace->followed_focus == focus);
    const Bin *end = ARRAY_END(trace->bins[value]);
    const Bin *bin = is_followed ? trace->bins[value].items : end;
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
        const double area = last ? step * (y + last->values[value]) / 2 : 0;
        for (; bin != end && bin->end < time - 0.6 * step; bin++)
            ARRAY_PUSH(history, *bin);
        if (!last || bin == end || bin->end - bin->duration > time - 0.4 * step)
            ARRAY_PUSH(history, (Bin){y, y, y, area, step, time});
        last = sample;
    }
    for (; bin != end && bin->end - bin->duration < times.high; bin++)
        ARRAY_PUSH(history, *bin);
    return history;
}

/* Merges a value's history into `count` points, after one for the start. A sample with no value
 * breaks the curve. */
static void resample(const RenderState *state, const Trace *trace, size_t value, Interval times,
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
    const double noise = scales_noise(&state->scales, unit);
    for (const Bin *bin = columns; bin <= columns + count; bin++) {
        const double y = isnan(bin->low + bin->high) ? NAN : zero_if_below(bin->last, noise);
        if (bin->duration > 0)
            ARRAY_PUSH(*points, (GraphPoint){bin->end, y, zero_if_below(bin->low, noise),
                                             zero_if_below(bin->high, noise)});
    }
    free(columns);
    ARRAY_FREE(history);
}

void series_over_time(const RenderState *state, size_t value, Interval times, size_t columns,
                      Curve *curve)
{
    resample(state, state->trace, value, times, columns, curve->unit, &curve->points);
    if (state->earlier)
        resample(state, state->earlier, value, times, columns, curve->unit, &curve->earlier);
    const double now = model_time(state->model) + 1e-6 * state->trace->interval;
    for (size_t i = 0; i < curve->points.count; i++)
        curve->future += curve->points.items[i].x > now;
}

/* Plots one of the scene's curves against its last one. Returns how many points are in the future.
 */
static size_t add_pairs(const RenderState *state, const Trace *trace, size_t value,
                        PointList *points)
{
    const Interval times = times_shown(state);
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

/* How many points a curve over time needs. */
static size_t columns_in(const Graph *graph)
{
    return (size_t)greater(graph->canvas.area.width, 1) * (graph->canvas.is_figure ? 4 : 2);
}

/* A lone quantity is put into words, and anything else stays as it was typed. */
static Line label_in_words(const RenderState *state, const Expression *expression, Line typed)
{
    const Term *term = expression->terms;
    const bool is_converted = expression->count == 3 && strstr(typed.text, " in ");
    if ((expression->count != 1 && !is_converted) || term->kind != TERM_QUANTITY ||
        term->source.number > 0)
        return typed;
    const Line words = quantity_words(term->quantity);
    if (!strchr(typed.text, '.'))
        return words;
    if (reference_equal(term->owner, THE_CENTRE))
        return line_of("%s of the centre", words.text);
    return line_of("%s of %s", words.text, object_name(state->scene, term->owner).text);
}

static Line curve_label(const RenderState *state, size_t index)
{
    const Curves *curves = &state->trace->curves;
    if (curves->is_labelled[index])
        return curves->labels[index];
    return label_in_words(state, &curves->expressions[index], curves->labels[index]);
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
    const Vec middle = state->trace->middle;
    const NumberText place = number_brief(is_right ? middle.x : middle.y, 3);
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
    else if (strcmp(curve->unit, "m/s^2") == 0)
        unit = line_of("m/s");
    else if (strcmp(curve->unit, "W") == 0)
        unit = line_of("J");
    return line_of(
        "area %s, mean %s", number_with_unit(integral, 4, number_unit(unit.text).text).text,
        number_with_unit(integral / sum.duration, 3, number_unit(curve->unit).text).text);
}

static void fill_over_time(Graph *graph, const RenderState *state, Curve *curve, size_t value)
{
    graph->x_range = times_shown(state);
    graph->cursor = model_time(state->model);
    series_over_time(state, value, graph->x_range, columns_in(graph), curve);
    if (curve->is_shaded)
        graph->footnote = summary_of(state, curve, value, graph->x_range.low);
}

/* A curve against a parameter, with its marker at the parameter's present value. */
static void fill_with_sweep(Graph *graph, const RenderState *state, Curve *curve, size_t index)
{
    const Curves *curves = &state->trace->curves;
    const Parameter *parameter = &state->scene->parameters.items[curves->parameter];
    const size_t columns = question_columns(state->sweep);
    const double *cells = state->sweep->cells.items;
    const SliderRange range = slider_range(parameter);
    const double factor = parameter->unit.factor;
    const double now = parameter->value / factor;
    const char *name = parameter_text(scene_string(state->scene, parameter->name));
    graph->x_label =
        curves->is_labelled[curves->count] ? curves->labels[curves->count] : line_of("%s", name);
    graph->x_unit = parameter->unit.text;
    graph->x_range = (Interval){range.min / factor, range.max / factor};
    curve->is_shaded = false;
    Vec last = {NAN, NAN};
    for (size_t row = 0; row + columns <= state->sweep->cells.count && 2 + index < columns;
         row += columns) {
        const Vec point = {cells[row] / factor, cells[row + 2 + index]};
        if (fabs(now - point.x) <= 1e-9 * range.step / factor)
            curve->marker = point;
        else if (last.x < now && now < point.x && isnan(curve->marker.x))
            curve->marker =
                (Vec){now, last.y + (point.y - last.y) * (now - last.x) / (point.x - last.x)};
        graph_add_point(&curve->points, point.x, point.y);
        last = point;
    }
}

static void fill_with_pairs(Graph *graph, const RenderState *state, Curve *curve, size_t value)
{
    const Curves *curves = &state->trace->curves;
    graph->x_label = curve_label(state, curves->count);
    graph->x_unit = curves->expressions[curves->count].unit.text;
    graph->is_square = *graph->x_unit && strcmp(graph->x_unit, graph->curves[0].unit) == 0;
    curve->future = add_pairs(state, state->trace, value, &curve->points);
    if (state->earlier)
        add_pairs(state, state->earlier, value, &curve->earlier);
    const size_t past = curve->points.count - curve->future;
    if (past > 0)
        curve->marker = (Vec){curve->points.items[past - 1].x, curve->points.items[past - 1].y};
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
        graph->curves[i].style.colour = colours[i];
}

static void add_own_curves(Graph *graph, const RenderState *state)
{
    const Curves *curves = &state->trace->curves;
    for (size_t i = 0; i < curves->count; i++) {
        Curve *curve =
            graph_add_curve(graph, curve_label(state, i), curves->expressions[i].unit.text);
        curve->is_shaded = i == 0 && is_shown(state->shown, SHOW_AREA);
        if (curves->is_sweep)
            fill_with_sweep(graph, state, curve, i);
        else if (curves->is_against)
            fill_with_pairs(graph, state, curve, TRACED_CURVES + i);
        else
            fill_over_time(graph, state, curve, TRACED_CURVES + i);
    }
    if (curves->count > 1 && !curves->is_sweep && !curves->is_against)
        colour_by_ball(graph, state);
}

/* Points in one column of dots become one: their mean, with their range as its bar. */
static void merge_columns(PointList *points, double column)
{
    const size_t count = points->count;
    points->count = 0;
    for (size_t i = 0; i < count;) {
        const double start = points->items[i].x;
        GraphPoint mean = points->items[i++];
        for (int n = 2; i < count && points->items[i].x - start < column; n++) {
            const GraphPoint next = points->items[i++];
            mean = (GraphPoint){mean.x + (next.x - mean.x) / n, mean.y + (next.y - mean.y) / n,
                                lesser(mean.low, next.low), greater(mean.high, next.high)};
        }
        points->items[points->count++] = mean;
    }
}

/* The measurements and the model's curve, or else the residuals. */
static void add_match(Curve *curve, const Measurements *measurements, const MatchedData *match,
                      double column)
{
    for (size_t i = 0; i < match->points.count; i++) {
        const DataPoint data = match->points.items[i];
        const double x = measurements->rows.items[i].across;
        const double y = data.measured - (curve->is_residual ? data.model : 0);
        const double error = isnan(data.error) ? 0 : data.error;
        if (isfinite(y))
            ARRAY_PUSH(curve->data, (GraphPoint){x, y, y - error, y + error});
        if (!curve->is_residual && match->curve.count == 0 && isfinite(data.model))
            graph_add_point(&curve->points, x, data.model);
    }
    for (size_t i = 0; i < match->curve.count && !curve->is_residual; i++)
        if (isfinite(match->curve.items[i].y))
            graph_add_point(&curve->points, match->curve.items[i].x, match->curve.items[i].y);
    merge_columns(&curve->data, column);
    merge_columns(&curve->points, column / 8);
}

static bool shows_measurements(const RenderState *state)
{
    return state->measurements && state->measurements->rows.count > 0 &&
           state->trace->curves.count == 0 && state->plotted == state->scene->settings.plot.plotted;
}

static void add_measurements(Graph *graph, const RenderState *state)
{
    const Measurements *measurements = state->measurements;
    const MatchedData *matches = measurements->matches;
    const size_t count = (size_t)lesser((double)measurements->match_count, GRAPH_MOST_CURVES / 2.0);
    const double span = measurements->rows.items[measurements->rows.count - 1].across -
                        measurements->rows.items[0].across;
    graph->title = measurements->result;
    if (measurements->has_run_for_each_row || matches[0].expression.count == 0) {
        graph->x_label = measurements->across_label;
        graph->x_unit = measurements->across_unit.text;
    } else {
        graph->cursor = model_time(state->model);
        graph->x_range = state->plots_recent ? times_shown(state) : graph->x_range;
    }
    const double shown = graph->x_range.high - graph->x_range.low;
    const double columns = (double)columns_in(graph) * (graph->canvas.is_figure ? 4 : 1);
    const double column = (shown > 0 ? lesser(shown, span) : span) / columns;
    for (const MatchedData *match = matches; match < matches + count; match++) {
        const Line label = label_in_words(state, &match->expression, match->label);
        Curve *curve = graph_add_curve(graph, label, match->expression.unit.text);
        add_match(curve, measurements, match, column);
    }
    for (size_t i = 0; i < count && matches[i].expression.count > 0; i++) {
        const char *unit = matches[i].expression.unit.text;
        const NumberText rms = number_with_unit(matches[i].rms, 3, unit);
        const Line label =
            line_of(i == 0 ? "rms %s" : "%s", isnan(matches[i].rms) ? "-" : rms.text);
        Curve *curve = graph_add_curve(graph, label, unit);
        curve->is_residual = true;
        curve->style = graph->curves[i].style;
        add_match(curve, measurements, &matches[i], column);
    }
}

void plot_draw(Screen *screen, Area frame, const RenderState *state)
{
    const Plotted plotted = state->plotted;
    Graph graph = graph_begin(screen, frame, state->glyphs);
    if (shows_measurements(state)) {
        add_measurements(&graph, state);
    } else if (plotted == PLOT_CURVES) {
        add_own_curves(&graph, state);
    } else {
        const char *unit = plotted < PLOT_RIGHT ? QUANTITY_TYPES[TRACED[plotted]].unit : "";
        Curve *curve = graph_add_curve(&graph, built_in_label(state), unit);
        curve->is_shaded = is_shown(state->shown, SHOW_AREA);
        fill_over_time(&graph, state, curve, plotted);
    }
    graph_finish(&graph);
}

double plot_width_share(const RenderState *state)
{
    const bool is_count = state->plotted == PLOT_RIGHT || state->plotted == PLOT_BELOW;
    return shows_measurements(state) ? 0.55 : 0.36 + 0.1 * is_count; /* a count has a long legend */
}

int plot_rows(const RenderState *state)
{
    const Expression *curves = state->trace->curves.expressions;
    int rows = GRAPH_LEAST_HEIGHT + (shows_measurements(state) ? 6 : 0);
    for (size_t i = 1; i < state->trace->curves.count && state->plotted == PLOT_CURVES; i++) {
        bool is_new = true; /* a new unit needs a subplot */
        for (size_t other = 0; other < i; other++)
            is_new &= strcmp(curves[i].unit.text, curves[other].unit.text) != 0;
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

/* The values along x. Each is followed by the one along y. */
static const size_t MOTION[] = {PLOT_X, PLOT_VX, TRACED_AX};

void motion_draw(Screen *screen, Area frame, const RenderState *state)
{
    const size_t last_axis = has_moved(state, PLOT_VY);
    const size_t first_axis = last_axis && !has_moved(state, PLOT_VX);
    Graph graph = graph_begin(screen, frame, state->glyphs);
    for (size_t row = 0; row < COUNT_OF(MOTION); row++) {
        for (size_t axis = first_axis; axis <= last_axis; axis++) {
            const Quantity quantity = TRACED[MOTION[row] + axis];
            Line label = axis == first_axis ? quantity_words(quantity)
                                            : line_of("%s", QUANTITY_TYPES[quantity].name);
            if (row == 0 && axis == last_axis)
                label = line_of("%s of %s", label.text,
                                name_of(state->scene, CAROM_BALL, focus_of(state->selected)).text);
            Curve *curve = graph_add_curve(&graph, label, QUANTITY_TYPES[quantity].unit);
            if (last_axis > first_axis) /* each axis keeps its colour */
                curve->style = graph.curves[axis].style;
            curve->is_shaded = row == 1 && axis == first_axis && is_shown(state->shown, SHOW_AREA);
            fill_over_time(&graph, state, curve, MOTION[row] + axis);
        }
    }
    graph_finish(&graph);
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

/* The ball's potential energy if it alone were moved there. */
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

/* The potential is drawn along x, unless the ball only goes up and down. */
void well_draw(Screen *screen, Area frame, const RenderState *state)
{
    const size_t index = focus_of(state->selected);
    const CaromBall ball = ball_as_shown(state, index);
    const bool is_upright = ball.velocity.x == 0 && ball.acceleration.x == 0 &&
                            (ball.velocity.y != 0 || ball.acceleration.y != 0);
    const double here = potential_at(state->model, index, ball.position);
    const double total = here + ball.mass * carom_dot(ball.velocity, ball.velocity) / 2;
    const Rect view = state->view;
    const int points = (int)greater(4 * frame.width, 1);
    Graph graph = graph_begin(screen, frame, state->glyphs);
    graph.x_label = quantity_words(is_upright ? QUANTITY_Y : QUANTITY_X);
    graph.x_unit = "m";
    graph.x_range =
        is_upright ? (Interval){view.low.y, view.high.y} : (Interval){view.low.x, view.high.x};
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
    level->style.stroke = STROKE_DASHED;
    well->marker = (Vec){is_upright ? ball.position.y : ball.position.x, here};
    graph.footnote = line_of("kinetic %s", scales_text(&state->scales, total - here, 3, "J").text);
    graph_finish(&graph);
}
