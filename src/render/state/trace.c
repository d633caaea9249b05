#include "render/state/trace.h"

#include "scene/expressions/expression.h"
#include "scene/run/run.h"
#include "scene/run/window.h"

enum { BINS_IN_RUN = 2048 };

void bin_merge(Bin *bin, Bin later)
{
    if (bin->duration == 0)
        *bin = later;
    else if (later.duration > 0)
        *bin = (Bin){lesser(bin->low, later.low),    greater(bin->high, later.high), later.last,
                     bin->integral + later.integral, bin->duration + later.duration, later.end};
}

/* A recent bin is half a sample wide. Old ones are wider by a power of two, so that their edges are
 * also edges of the narrow ones, and about BINS_IN_RUN of them cover the run. */
static double bin_width(const Trace *trace, double now, double age)
{
    const double narrow = trace->interval / 2;
    const double doublings = ceil(log2(greater((now - trace->start) / narrow / BINS_IN_RUN, 1)));
    return age < BINS_IN_RUN * narrow ? narrow : narrow * exp2(doublings);
}

/* Appends a bin, or merges it into the last if both end between the same multiples of the width. */
static void add_bin(const Trace *trace, BinList *bins, Bin bin, double width)
{
    const double edge =
        trace->start + width * (ceil((bin.end - trace->start) / width - 1e-9) - 1 + 1e-9);
    if (bins->count > 0 && ARRAY_END(*bins)[-1].end > edge)
        bin_merge(&ARRAY_END(*bins)[-1], bin);
    else if (bin.duration > 0)
        ARRAY_PUSH(*bins, bin);
}

const Quantity TRACED[TRACED_COUNT] = {
    [PLOT_KINETIC] = QUANTITY_KINETIC,
    [PLOT_POTENTIAL] = QUANTITY_POTENTIAL,
    [PLOT_MECHANICAL] = QUANTITY_MECHANICAL,
    [PLOT_LOST] = QUANTITY_LOST,
    [PLOT_PX] = QUANTITY_PX,
    [PLOT_PY] = QUANTITY_PY,
    [PLOT_X] = QUANTITY_X,
    [PLOT_Y] = QUANTITY_Y,
    [PLOT_VX] = QUANTITY_VX,
    [PLOT_VY] = QUANTITY_VY,
    [PLOT_SPEED] = QUANTITY_SPEED,
    [PLOT_ENERGY] = QUANTITY_KINETIC,
    [TRACED_AX] = QUANTITY_AX,
    [TRACED_AY] = QUANTITY_AY,
};

static void clear_bins(Trace *trace)
{
    trace->followed_until = trace->start;
    memset(trace->sizes, 0, sizeof trace->sizes);
    for (size_t i = 0; i < TRACED_COUNT; i++)
        ARRAY_FREE(trace->bins[i]);
}

void trace_reset(Trace *trace, const Script *script)
{
    const Settings *settings = &script->start.settings;
    trace_free(trace);
    *trace =
        (Trace){.playback = trace->playback, .duration = trace->duration, .middle = trace->middle};
    trace->start = trace->followed_until = settings->time;
    trace->interval = trace_playback(trace, &script->start) / TRACE_RATE;
    trace->stride = 1;
    trace->frame = settings->frame;
    trace->first_origin = (Vec){NAN, NAN};
    if (settings->plot.curves)
        trace->curves = *settings->plot.curves;
}

void trace_copy(const Trace *trace, Trace *copy)
{
    trace_free(copy);
    *copy = *trace;
    ARRAY_UNSHARE(copy->samples);
    ARRAY_UNSHARE(copy->sparse);
    for (size_t i = 0; i < TRACED_COUNT; i++)
        ARRAY_UNSHARE(copy->bins[i]);
}

void trace_free(Trace *trace)
{
    ARRAY_FREE(trace->samples);
    ARRAY_FREE(trace->sparse);
    clear_bins(trace);
}

double trace_index(const Trace *trace, double time)
{
    return floor((time - trace->start) / trace->interval + 1e-6);
}

double trace_time(const Trace *trace, double index)
{
    return trace->start + index * trace->interval;
}

const Sample *trace_sample(const Trace *trace, double index)
{
    if (index < 0)
        return NULL;
    const size_t slot = (size_t)fmod(index, TRACE_LENGTH);
    if (slot < trace->samples.count && trace->samples.items[slot].index == index)
        return &trace->samples.items[slot];
    const size_t place = (size_t)lesser(index / trace->stride, TRACE_SPARSE);
    if (place < trace->sparse.count && trace->sparse.items[place].index == index)
        return &trace->sparse.items[place];
    return NULL;
}

double trace_stride(const Trace *trace, double index)
{
    double stride = trace->stride;
    while (index / stride >= TRACE_SPARSE && stride < CAROM_LARGEST)
        stride *= 2;
    return stride;
}

/* Any slots before it that the list lacks are added, empty. */
static void put_sample(SampleList *list, size_t slot, const Sample *sample)
{
    while (list->count <= slot)
        ARRAY_PUSH(*list, (Sample){.index = -1});
    list->items[slot] = *sample;
}

static void store_sample(Trace *trace, const Sample *sample)
{
    put_sample(&trace->samples, (size_t)fmod(sample->index, TRACE_LENGTH), sample);
    while (sample->index / trace->stride >= TRACE_SPARSE) {
        trace->stride *= 2;
        trace->sparse.count = (trace->sparse.count + 1) / 2;
        for (size_t i = 1; i < trace->sparse.count; i++)
            trace->sparse.items[i] = trace->sparse.items[2 * i];
    }
    if (fmod(sample->index, trace->stride) == 0)
        put_sample(&trace->sparse, (size_t)(sample->index / trace->stride), sample);
    trace->furthest = greater(trace->furthest, sample->index);
}

Rect trace_reach(const Trace *trace, const Model *model)
{
    Rect reach = RECT_OF_NOTHING;
    const double index = trace_index(trace, model_time(model));
    const Vec moved = trace_frame_shift(trace, model);
    const double earlier[] = {index, index - 1, floor((index - 1) / trace->stride) * trace->stride};
    for (size_t i = 0; i < COUNT_OF(earlier); i++)
        if (trace_sample(trace, earlier[i]))
            rect_take_in_rect(&reach, trace_sample(trace, earlier[i])->reach, 0);
    for (size_t i = 0; i < model->scene.ball_count && model->scene.ball_count <= TRACE_BALLS; i++)
        rect_take_in(&reach, carom_sub(model_ball(model, i).position, moved), 0);
    return reach;
}

void trace_record(Trace *trace, double index, const Model *model, size_t focus)
{
    const CaromBall ball = model_ball(model, focus);
    const CaromTotals totals = model_totals(model);
    const Readings readings[] = {readings_of_scene(model, totals), readings_of_ball(ball)};
    const Curves *curves = &trace->curves;
    Sample sample = {index, model->scene.ball_count, focus, .reach = trace_reach(trace, model)};
    sample.origin = trace_origin(trace, model);
    sample.last_number = model->scene.last_number[OBJECT_BALL];
    sample.wall_impulse = totals.wall_impulse;
    sample.impacts = (double)totals.impacts;
    for (size_t value = 0; value < TRACED_COUNT; value++)
        if (value < PLOT_RIGHT || value >= TRACED_AX)
            sample.values[value] = readings[traced_is_of_focus(value)].of[TRACED[value]];
    for (size_t i = 0; i < curves->count + (curves->count > 0 && curves->is_against); i++)
        sample.values[TRACED_CURVES + i] =
            expression_evaluate(&curves->expressions[i], model).value;
    for (size_t i = 0; i < sample.ball_count; i++) {
        const CaromBall other = model_ball(model, i);
        const bool is_alike = other.mass == ball.mass && other.radius == ball.radius;
        sample.values[PLOT_RIGHT] += is_alike & (other.position.x > trace->middle.x);
        sample.values[PLOT_BELOW] += is_alike & (other.position.y < trace->middle.y);
        if (sample.ball_count <= TRACE_BALLS)
            sample.positions[i] = other.position;
    }
    if (isnan(trace->first_origin.x))
        trace->first_origin = sample.origin;
    const double gravity = gravity_energy(&totals);
    const double sum = totals.kinetic + totals.potential + totals.lost;
    const double energies[] = {totals.kinetic,  gravity,        totals.elastic,
                               totals.electric, totals.formula, totals.lost,
                               totals.work,     totals.heat,    sum};
    for (size_t i = 0; i < COUNT_OF(energies); i++)
        trace->energies = interval_with(trace->energies, energies[i]);
    trace->has_work |= totals.work != 0;
    trace->has_heat |= totals.heat != 0;
    store_sample(trace, &sample);
}

void trace_forget_from(Trace *trace, double time)
{
    for (size_t i = 0; i < trace->samples.count; i++)
        if (trace_time(trace, trace->samples.items[i].index) >= time)
            trace->samples.items[i].index = -1;
    while (trace->sparse.count > 0 &&
           trace_time(trace, (double)(trace->sparse.count - 1) * trace->stride) >= time)
        trace->sparse.count--;
    trace->furthest = clamp(trace_index(trace, time), 0, trace->furthest);
    trace->followed_until = clamp(time, trace->start, trace->followed_until);
    for (BinList *bins = trace->bins; bins < trace->bins + TRACED_COUNT; bins++)
        while (bins->count > 0 && ARRAY_END(*bins)[-1].end > time)
            bins->count--;
    if (time <= trace->start)
        clear_bins(trace);
}

Vec trace_origin(const Trace *trace, const Model *model)
{
    return reference_equal(trace->frame, THE_SCENE) ? (Vec){0, 0}
                                                    : quantity_place(model, trace->frame);
}

Vec trace_frame_shift(const Trace *trace, const Model *model)
{
    const Vec shift = carom_sub(trace_origin(trace, model), trace->first_origin);
    return isnan(shift.x) ? (Vec){0, 0} : shift;
}

bool trace_choose_followed(Trace *trace, uint32_t values, size_t focus)
{
    bool is_more = (values & ~trace->followed) != 0;
    for (size_t value = 0; value < TRACED_COUNT && focus != trace->followed_focus; value++)
        is_more |= values >> value & 1 && traced_is_of_focus(value);
    if (is_more)
        clear_bins(trace);
    trace->followed = values;
    trace->followed_focus = focus;
    return is_more && trace->furthest > 0;
}

bool trace_follows(const Trace *trace, const Model *model)
{
    return trace->followed != 0 && model->scene.ball_count <= TRACE_BALLS;
}

typedef struct {
    Bin bin;
    CurvePoint last;
} BinBuilder;

static void add_point(void *context, const CurvePoint *point)
{
    BinBuilder *builder = context;
    const double value = point->at.value;
    const double before = builder->last.at.value;
    if (!isnan(value + before))
        bin_merge(&builder->bin, (Bin){lesser(value, before), greater(value, before), value,
                                       point->area, point->time - builder->last.time, point->time});
    builder->last = *point;
}

/* The range and the integral of one value between two times. */
static Bin follow_value(Trace *trace, const Model *model, size_t value, double from, double to)
{
    Term term = {TERM_QUANTITY, .quantity = TRACED[value], .owner = THE_SCENE};
    if (traced_is_of_focus(value))
        term.owner = trace->followed_focus < model->scene.ball_count
                         ? ball_id(&model->scene, trace->followed_focus)
                         : (Reference){OBJECT_BALL, BY_NAME - 1};
    Probe probe = {&term, 1, model, .sizes = &trace->sizes[value]};
    if (value >= TRACED_CURVES && value < TRACED_AX) {
        probe.terms = trace->curves.expressions[value - TRACED_CURVES].terms;
        probe.count = trace->curves.expressions[value - TRACED_CURVES].count;
    }
    BinBuilder builder = {.last.at.value = NAN};
    Sampler sampler = {probe_evaluate, &probe, add_point, &builder, WINDOW_MOST_PIECES, AIM_SHAPE};
    sample_stretch(&sampler, from, to);
    return builder.bin;
}

double trace_follow(Trace *trace, const Model *model, double stop, double goal)
{
    const double now = model_time(model);
    const double next = nextafter(now, INFINITY);
    if (now < trace->followed_until)
        return lesser(stop, trace->followed_until);
    /* The stretch stays within one bin, which is wide if it will be old at the goal. */
    const double width = bin_width(trace, now, goal - now);
    const double edge = trace->start + width * (floor((now - trace->start) / width + 1e-9) + 1);
    const double event =
        model->window.is_open ? model->window.end : carom_world_next_event(model->world);
    const double end =
        lesser(lesser(stop, greater(edge, next)), lesser(event, model_next_change(model)));
    for (size_t value = 0; value < TRACED_COUNT && end > now; value++) {
        BinList *bins = &trace->bins[value];
        if (trace->followed >> value & 1)
            add_bin(trace, bins, follow_value(trace, model, value, now, end), width);
        if (bins->count > 3 * (size_t)BINS_IN_RUN) { /* the old ones are merged, in place */
            const size_t count = bins->count;
            bins->count = 0;
            for (const Bin *bin = bins->items; bin < bins->items + count; bin++)
                add_bin(trace, bins, *bin, bin_width(trace, now, now - bin->end));
        }
    }
    carom_world_coast(model->world, now);
    trace->followed_until = lesser(stop, greater(end, next));
    return trace->followed_until;
}

void trace_next_index(const Trace *trace, double *index)
{
    const bool is_dense =
        trace->furthest - *index < TRACE_LENGTH || trace_sample(trace, *index + 1);
    const double stride = is_dense ? 1 : trace->stride;
    *index = greater((floor(*index / stride) + 1) * stride, nextafter(*index, INFINITY));
}
