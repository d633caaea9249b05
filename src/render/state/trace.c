#include "render/state/trace.h"

#include "scene/expressions/expression.h"
#include "scene/run/run.h"

enum { MOST_BINS = 4096 };

static double index_at(const Bins *bins, double time)
{
    return floor((time - bins->start) / bins->width + 1e-9);
}

static bool is_near_goal(const Envelope *envelope, double now, double goal)
{
    return goal - now < MOST_BINS * envelope->recent.width;
}

/* How far a stretch that starts now may reach. Far from the goal, the recent bins are left out. */
static double envelope_next_edge(const Envelope *envelope, double now, double goal)
{
    const Bins *bins = is_near_goal(envelope, now, goal) ? &envelope->recent : &envelope->whole;
    return bins->start + (index_at(bins, now) + 1) * bins->width;
}

void bin_merge(Bin *bin, Bin later)
{
    if (bin->duration == 0)
        *bin = later;
    else if (later.duration > 0)
        *bin = (Bin){lesser(bin->low, later.low),    greater(bin->high, later.high), later.last,
                     bin->integral + later.integral, bin->duration + later.duration, later.end};
}

static void widen(Bins *whole)
{
    Bin *bins = whole->bins.items;
    for (size_t i = 0; i < whole->bins.count; i++) {
        if (i % 2 == 0)
            bins[i / 2] = bins[i];
        else
            bin_merge(&bins[i / 2], bins[i]);
    }
    whole->bins.count = (whole->bins.count + 1) / 2;
    whole->width *= 2;
}

/* Leaves that time in the middle, or at the start if all that it had is too old. */
static void slide(Bins *recent, double time)
{
    const double index = index_at(recent, time);
    const double shift = index >= MOST_BINS && index - MOST_BINS / 2.0 < (double)recent->bins.count
                             ? index - MOST_BINS / 2.0
                             : index;
    const size_t kept =
        shift > 0 && shift < (double)recent->bins.count ? recent->bins.count - (size_t)shift : 0;
    if (kept > 0)
        memmove(recent->bins.items, &recent->bins.items[(size_t)shift], kept * sizeof(Bin));
    recent->bins.count = kept;
    recent->start += shift * recent->width;
}

static void add_to(Bins *bins, Bin stretch, double start)
{
    const size_t index = (size_t)clamp(index_at(bins, start), 0, MOST_BINS - 1);
    while (bins->bins.count <= index)
        ARRAY_PUSH(bins->bins, (Bin){.duration = 0});
    bin_merge(&bins->bins.items[index], stretch);
}

static void envelope_add(Envelope *envelope, Bin stretch, double start, double goal)
{
    while (index_at(&envelope->whole, start) >= MOST_BINS)
        widen(&envelope->whole);
    add_to(&envelope->whole, stretch, start);
    const double index = index_at(&envelope->recent, start);
    const bool is_near = is_near_goal(envelope, start, goal);
    if (!is_near)
        envelope->recent.bins.count = 0;
    if (index < 0 || index >= MOST_BINS || !is_near)
        slide(&envelope->recent, start);
    if (is_near)
        add_to(&envelope->recent, stretch, start);
}

static void forget_bins_from(Bins *bins, double time)
{
    while (bins->bins.count > 0 &&
           (ARRAY_END(bins->bins)[-1].end > time || ARRAY_END(bins->bins)[-1].duration == 0))
        bins->bins.count--;
}

bool bins_cover(const Bins *bins, double time)
{
    const double index = index_at(bins, time);
    const double count = (double)bins->bins.count;
    return index >= 0 && index <= count && count > 0 &&
           bins->bins.items[(size_t)lesser(index, count - 1)].duration > 0;
}

const Quantity PLOTTED[PLOT_RIGHT] = {[PLOT_KINETIC] = QUANTITY_KINETIC,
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
                                      [PLOT_ENERGY] = QUANTITY_KINETIC};

void trace_init(Trace *trace)
{
    *trace = (Trace){.playback = 1};
    ARRAY_RESERVE(trace->samples, TRACE_LENGTH);
    ARRAY_RESERVE(trace->sparse, TRACE_SPARSE);
}

static void reset_envelopes(Trace *trace)
{
    trace->frontier = trace->start;
    memset(trace->sizes, 0, sizeof trace->sizes);
    for (size_t i = 0; i < TRACED_COUNT; i++) {
        Envelope *envelope = &trace->envelopes[i];
        envelope->whole.bins.count = envelope->recent.bins.count = 0;
        envelope->whole.start = envelope->recent.start = trace->start;
        envelope->whole.width = envelope->recent.width = trace->interval / 2;
    }
}

void trace_reset(Trace *trace, const Script *script)
{
    const Settings *settings = &script->start.settings;
    trace->start = settings->time;
    trace->interval = trace_playback(trace, &script->start) / TRACE_RATE;
    trace->samples.count = trace->sparse.count = 0;
    trace->stride = 1;
    trace->furthest = trace->least_energy = trace->most_energy = 0;
    trace->has_work = trace->has_heat = false;
    trace->followed = 0;
    trace->first_origin = (Vec){NAN, NAN};
    trace->frame = settings->frame;
    reset_envelopes(trace);
    trace->curves.count = 0;
    if (settings->plot.curves)
        trace->curves = *settings->plot.curves;
}

void trace_copy(const Trace *trace, Trace *copy)
{
    trace_free(copy);
    *copy = *trace;
    ARRAY_UNSHARE(copy->samples);
    ARRAY_UNSHARE(copy->sparse);
    for (size_t i = 0; i < TRACED_COUNT; i++) {
        ARRAY_UNSHARE(copy->envelopes[i].whole.bins);
        ARRAY_UNSHARE(copy->envelopes[i].recent.bins);
    }
}

void trace_free(Trace *trace)
{
    ARRAY_FREE(trace->samples);
    ARRAY_FREE(trace->sparse);
    for (size_t i = 0; i < TRACED_COUNT; i++) {
        ARRAY_FREE(trace->envelopes[i].whole.bins);
        ARRAY_FREE(trace->envelopes[i].recent.bins);
    }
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
    return place < trace->sparse.count && trace->sparse.items[place].index == index
               ? &trace->sparse.items[place]
               : NULL;
}

double trace_stride(const Trace *trace, double index)
{
    double stride = trace->stride;
    while (index / stride >= TRACE_SPARSE && stride < CAROM_LARGEST)
        stride *= 2;
    return stride;
}

static void keep_sparsely(Trace *trace, const Sample *sample)
{
    while (sample->index / trace->stride >= TRACE_SPARSE) {
        trace->stride *= 2;
        trace->sparse.count = (trace->sparse.count + 1) / 2;
        for (size_t i = 1; i < trace->sparse.count; i++)
            trace->sparse.items[i] = trace->sparse.items[2 * i];
    }
    if (fmod(sample->index, trace->stride) != 0)
        return;
    const size_t place = (size_t)(sample->index / trace->stride);
    while (trace->sparse.count <= place)
        trace->sparse.items[trace->sparse.count++].index = -1;
    trace->sparse.items[place] = *sample;
}

static void take_in_energies(Trace *trace, CaromTotals totals)
{
    const double kinds[] = {totals.kinetic,
                            gravity_energy(&totals),
                            totals.elastic,
                            totals.electric,
                            totals.formula,
                            totals.lost,
                            totals.work,
                            totals.heat,
                            totals.kinetic + totals.potential + totals.lost};
    trace->has_work |= totals.work != 0;
    trace->has_heat |= totals.heat != 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        trace->least_energy = lesser(trace->least_energy, kinds[i]);
        trace->most_energy = greater(trace->most_energy, kinds[i]);
    }
}

Rect trace_reach(const Trace *trace, const Model *model)
{
    Rect reach = RECT_OF_NOTHING;
    const double index = trace_index(trace, model_time(model));
    const Vec moved = carom_sub(trace_origin(trace, model), trace->first_origin);
    const double earlier[] = {index, index - 1, floor((index - 1) / trace->stride) * trace->stride};
    for (size_t i = 0; i < COUNT_OF(earlier); i++)
        if (trace_sample(trace, earlier[i]))
            rect_take_in_rect(&reach, trace_sample(trace, earlier[i])->reach, 0);
    for (size_t i = 0; i < model->scene.ball_count && model->scene.ball_count <= TRACE_BALLS; i++)
        rect_take_in(&reach,
                     carom_sub(model_ball(model, i).position, isnan(moved.x) ? (Vec){0, 0} : moved),
                     0);
    return reach;
}

void trace_record(Trace *trace, double index, const Model *model, size_t focus)
{
    const size_t slot = (size_t)fmod(index, TRACE_LENGTH);
    while (trace->samples.count <= slot)
        trace->samples.items[trace->samples.count++].index = -1;
    const CaromBall ball = model_ball(model, focus);
    const Rect reach = trace_reach(trace, model);
    Sample *sample = &trace->samples.items[slot];
    *sample = (Sample){.index = index,
                       .ball_count = model->scene.ball_count,
                       .focus = focus,
                       .focus_position = ball.position,
                       .reach = reach,
                       .origin = trace_origin(trace, model),
                       .last_number = model->scene.last_number[OBJECT_BALL]};
    const CaromTotals totals = model_totals(model);
    const Readings readings[] = {readings_of_scene(model, totals), readings_of_ball(ball)};
    sample->wall_impulse = totals.wall_impulse;
    sample->impacts = (double)totals.impacts;
    sample->values[TRACED_AX] = ball.acceleration.x;
    sample->values[TRACED_AY] = ball.acceleration.y;
    for (Plotted plotted = 0; plotted < PLOT_RIGHT; plotted++)
        sample->values[plotted] = readings[plotted >= PLOT_X].of[PLOTTED[plotted]];
    for (size_t i = 0;
         i < trace->curves.count + (trace->curves.count > 0 && trace->curves.is_against); i++)
        sample->values[TRACED_CURVES + i] =
            expression_evaluate(&trace->curves.expressions[i], model).value;
    for (size_t i = 0; i < sample->ball_count; i++) {
        const CaromBall other = model_ball(model, i);
        const bool is_alike = other.mass == ball.mass && other.radius == ball.radius;
        sample->values[PLOT_RIGHT] += is_alike & (other.position.x > trace->middle.x);
        sample->values[PLOT_BELOW] += is_alike & (other.position.y < trace->middle.y);
        if (sample->ball_count <= TRACE_BALLS)
            sample->positions[i] = other.position;
    }
    if (isnan(trace->first_origin.x))
        trace->first_origin = sample->origin;
    trace->furthest = greater(trace->furthest, index);
    take_in_energies(trace, totals);
    keep_sparsely(trace, sample);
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
    trace->frontier = clamp(time, trace->start, trace->frontier);
    for (size_t i = 0; i < TRACED_COUNT; i++) {
        forget_bins_from(&trace->envelopes[i].whole, time);
        forget_bins_from(&trace->envelopes[i].recent, time);
    }
    if (time <= trace->start)
        reset_envelopes(trace);
}

Vec trace_origin(const Trace *trace, const Model *model)
{
    return reference_equal(trace->frame, THE_SCENE) ? (Vec){0, 0}
                                                    : quantity_place(model, trace->frame);
}

bool trace_choose_followed(Trace *trace, uint32_t values, size_t focus)
{
    bool is_more = (values & ~trace->followed) != 0;
    for (size_t value = 0; value < TRACED_COUNT && focus != trace->followed_focus; value++)
        is_more |= values >> value & 1 && traced_is_of_focus(value);
    if (is_more)
        reset_envelopes(trace);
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
} Follower;

static void visit(void *context, const CurvePoint *point)
{
    Follower *follower = context;
    const double value = point->at.value;
    const double before = follower->last.at.value;
    if (!isnan(value + before))
        bin_merge(&follower->bin,
                  (Bin){lesser(value, before), greater(value, before), value, point->area,
                        point->time - follower->last.time, point->time});
    follower->last = *point;
}

static Term term_for(const Trace *trace, const Model *model, size_t value)
{
    const Reference ball = {OBJECT_BALL,
                            trace->followed_focus < model->scene.ball_count
                                ? (uint32_t)scene_ball_number(&model->scene, trace->followed_focus)
                                : BY_NAME - 1};
    const Quantity quantity =
        value >= TRACED_AX ? (Quantity)(QUANTITY_AX + value - TRACED_AX) : PLOTTED[value];
    return (Term){TERM_QUANTITY, .quantity = quantity,
                  .owner = traced_is_of_focus(value) ? ball : THE_SCENE};
}

static void follow_value(Trace *trace, const Model *model, size_t value, Vec times, double goal)
{
    const bool is_curve = value >= TRACED_CURVES && value < TRACED_AX;
    const Expression *curve = is_curve ? &trace->curves.expressions[value - TRACED_CURVES] : NULL;
    const Term term = is_curve ? (Term){.number = 0} : term_for(trace, model, value);
    Probe probe = {is_curve ? curve->terms : &term, is_curve ? curve->count : 1, model,
                   .sizes = &trace->sizes[value]};
    Follower follower = {.last.at.value = NAN};
    sample_stretch(&(Sampler){probe_evaluate, &probe, visit, &follower, WINDOW_MOST_PIECES},
                   times.x, times.y);
    envelope_add(&trace->envelopes[value], follower.bin, times.x, goal);
}

double trace_follow(Trace *trace, const Model *model, double stop, double goal)
{
    const double now = model_time(model);
    if (now < trace->frontier)
        return lesser(stop, trace->frontier);
    double end =
        lesser(lesser(stop, model_next_change(model)),
               model->window.is_open ? model->window.end : carom_world_next_event(model->world));
    for (size_t value = 0; value < TRACED_COUNT; value++)
        if (trace->followed >> value & 1)
            end = lesser(end, greater(envelope_next_edge(&trace->envelopes[value], now, goal),
                                      nextafter(now, INFINITY)));
    for (size_t value = 0; value < TRACED_COUNT && end > now; value++)
        if (trace->followed >> value & 1)
            follow_value(trace, model, value, (Vec){now, end}, goal);
    carom_world_coast(model->world, now);
    trace->frontier = lesser(stop, greater(end, nextafter(now, INFINITY)));
    return trace->frontier;
}

void trace_next_index(const Trace *trace, double *index)
{
    const bool is_dense =
        trace->furthest - *index < TRACE_LENGTH || trace_sample(trace, *index + 1);
    *index = greater(is_dense ? *index + 1 : (floor(*index / trace->stride) + 1) * trace->stride,
                     nextafter(*index, INFINITY));
}
