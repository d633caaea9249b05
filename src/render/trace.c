#include "render/trace.h"

/* The quantity that each of the plot's own names stands for. The last two are counts. */
static const Quantity PLOTTED[PLOT_RIGHT] = {[PLOT_KINETIC] = QUANTITY_KINETIC,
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

const char *trace_unit(Plotted plotted)
{
    return plotted < PLOT_RIGHT ? QUANTITY_TYPES[PLOTTED[plotted]].unit : "";
}

bool trace_init(Trace *trace)
{
    *trace = (Trace){0};
    return ARRAY_RESERVE(trace->samples, TRACE_LENGTH) &&
           ARRAY_RESERVE(trace->sparse, TRACE_SPARSE);
}

void trace_reset(Trace *trace, const Script *script)
{
    const Settings *settings = &script->start.settings;
    Report report = {.count = 0};
    Cursor cursor =
        cursor_on(scene_string(&script->start, settings->plot.curves), &script->catalogue, &report);
    trace->start = settings->time;
    trace->interval = settings->playback / TRACE_RATE;
    trace->samples.count = trace->sparse.count = 0;
    trace->stride = 1;
    trace->furthest = trace->least_energy = trace->most_energy = 0;
    if (settings->plot.curves == 0 || !curves_parse(&cursor, &trace->curves))
        trace->curves.count = 0;
}

bool trace_copy(const Trace *trace, Trace *copy)
{
    Trace old = *copy;
    *copy = *trace;
    const bool has_samples = ARRAY_UNSHARE(copy->samples);
    const bool has_sparse = ARRAY_UNSHARE(copy->sparse);
    trace_free(&old);
    return has_samples && has_sparse;
}

void trace_free(Trace *trace)
{
    ARRAY_FREE(trace->samples);
    ARRAY_FREE(trace->sparse);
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
    const double kinds[] = {totals.kinetic, totals.potential - totals.elastic - totals.attraction,
                            totals.elastic, totals.attraction,
                            totals.lost,    totals.work,
                            totals.heat};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        trace->least_energy = lesser(trace->least_energy, kinds[i]);
        trace->most_energy = greater(trace->most_energy, kinds[i]);
    }
}

void trace_record(Trace *trace, double index, const Model *model, size_t focus)
{
    const size_t slot = (size_t)fmod(index, TRACE_LENGTH);
    while (trace->samples.count <= slot)
        trace->samples.items[trace->samples.count++].index = -1;
    const CaromBall ball = model_ball(model, focus);
    Sample *sample = &trace->samples.items[slot];
    *sample = (Sample){.index = index,
                       .ball_count = model->scene.ball_count,
                       .focus = focus,
                       .focus_position = ball.position,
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
}
