#include "render/graphs/series.h"

#include "render/state/wording.h"

/* In samples: the recent part, and the least that the time axis covers. */
enum { RECENT = 10 * TRACE_RATE, LEAST_SPAN = 2 * TRACE_RATE };

Interval series_times(const RenderState *state)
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

/* NULL if there is none that counts. */
static const Sample *sample_for(const RenderState *state, const Trace *trace, Traced value,
                                double index)
{
    const Sample *sample = trace_sample(trace, index);
    return sample && (!value.is_of_focus || sample->focus == focus_of(state->selected)) ? sample
                                                                                        : NULL;
}

static const Bins *bins_for(const RenderState *state, const Trace *trace, Traced value,
                            double since)
{
    static const Bins NONE = {.width = 1};
    const bool is_followed =
        trace->followed >> value.index & 1 &&
        (!value.is_of_focus || trace->followed_focus == focus_of(state->selected));
    return is_followed ? envelope_bins(&trace->envelopes[value.index], since) : &NONE;
}

typedef struct {
    Bin *bins;
    size_t count;
    Interval times;
} Columns;

static void add_to_column(const Columns *columns, Bin bin)
{
    const double share =
        (bin.end - columns->times.low) / (columns->times.high - columns->times.low);
    if (share >= 0 && share <= 1 + 1e-9)
        bin_merge(&columns->bins[(size_t)lesser(ceil(share * (double)(columns->count - 1) - 1e-6),
                                                (double)(columns->count - 1))],
                  bin);
}

/* Where the value was not followed exactly, its samples stand in. One that has no value breaks the
 * curve. */
static void gather(const RenderState *state, const Trace *trace, Traced value, Columns columns,
                   const char *unit, PointList *points)
{
    const Bins *bins = bins_for(state, trace, value, columns.times.low);
    columns.bins = calloc(columns.count, sizeof(Bin));
    if (!columns.bins)
        return;
    const double first = greater(trace_index(trace, columns.times.low), 0);
    const double last = lesser(trace_index(trace, columns.times.high), trace->furthest);
    EACH_INDEX (index, trace, first, last) {
        const Sample *sample = sample_for(state, trace, value, index);
        const double time = trace_time(trace, index);
        if (sample && (index == first || !bins_cover(bins, time))) {
            const double y = sample->values[value.index];
            add_to_column(&columns, (Bin){y, y, y, 0, 1, time});
        }
    }
    for (size_t i = 0; i < bins->bins.count; i++)
        add_to_column(&columns, bins->bins.items[i]);
    const Scales *scales = &state->scales;
    for (const Bin *bin = columns.bins; bin < columns.bins + columns.count; bin++)
        if (bin->duration > 0)
            (void)ARRAY_TRY_PUSH(
                *points,
                ((GraphPoint){
                    bin->end,
                    isnan(bin->low + bin->high) ? NAN : scales_tidy(scales, bin->last, unit),
                    scales_tidy(scales, bin->low, unit), scales_tidy(scales, bin->high, unit)}));
    free(columns.bins);
}

void series_over_time(const RenderState *state, Traced value, Interval times, size_t columns,
                      Curve *curve)
{
    gather(state, state->trace, value, (Columns){NULL, columns + 1, times}, curve->unit,
           &curve->points);
    if (state->earlier)
        gather(state, state->earlier, value, (Columns){NULL, columns + 1, times}, curve->unit,
               &curve->earlier);
    const double now = model_time(state->model) + 1e-6 * state->trace->interval;
    while (curve->past < curve->points.count && curve->points.items[curve->past].x <= now)
        curve->past++;
}

/* Returns how many of them lead up to the present. */
static size_t gather_pairs(const RenderState *state, const Trace *trace,
                           const Traced values[static 2], Interval times, PointList *points)
{
    const double present = trace_index(trace, model_time(state->model));
    const double last = lesser(trace_index(trace, times.high), trace->furthest);
    size_t past = 0;
    EACH_INDEX (index, trace, greater(trace_index(trace, times.low), 0), last) {
        const Sample *sample = sample_for(state, trace, values[0], index);
        if (sample)
            graph_add_point(points, sample->values[values[0].index],
                            sample->values[values[1].index]);
        past = index <= present ? points->count : past;
    }
    return past;
}

void series_against(const RenderState *state, Traced value, Traced against, Interval times,
                    Curve *curve)
{
    const Traced values[] = {against, value};
    curve->past = gather_pairs(state, state->trace, values, times, &curve->points);
    if (state->earlier)
        gather_pairs(state, state->earlier, values, times, &curve->earlier);
    if (curve->past > 0)
        curve->marker =
            (Vec){curve->points.items[curve->past - 1].x, curve->points.items[curve->past - 1].y};
}

static void add_share(Integral *sum, Integral part, double share)
{
    sum->value += share * part.value;
    sum->duration += share * part.duration;
}

Integral series_integral(const RenderState *state, Traced value, double since)
{
    const Trace *trace = state->trace;
    const Bins *bins = bins_for(state, trace, value, since);
    const double now = model_time(state->model);
    Integral sum = {0, 0};
    for (size_t i = 0; i < bins->bins.count; i++) {
        const Bin bin = bins->bins.items[i];
        const double inside = lesser(bin.end, now) - greater(bin.end - bin.duration, since);
        if (bin.duration > 0 && inside > 0)
            add_share(&sum, (Integral){bin.integral, bin.duration},
                      lesser(inside / bin.duration, 1));
    }
    const Sample *last = NULL;
    EACH_INDEX (index, trace, greater(trace_index(trace, since), 0),
                lesser(trace_index(trace, now), trace->furthest)) {
        const Sample *sample = sample_for(state, trace, value, index);
        const double mean =
            sample && last ? (sample->values[value.index] + last->values[value.index]) / 2 : NAN;
        if (last && !isnan(mean) && !bins_cover(bins, trace_time(trace, (index + last->index) / 2)))
            add_share(&sum, (Integral){mean, 1}, (index - last->index) * trace->interval);
        last = sample ? sample : last;
    }
    return sum;
}
