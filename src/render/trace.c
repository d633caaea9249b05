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

bool trace_init(Trace *trace)
{
    *trace = (Trace){0};
    return ARRAY_RESERVE(trace->samples, TRACE_LENGTH);
}

void trace_reset(Trace *trace, const Script *script)
{
    const Settings *settings = &script->start.settings;
    Report report = {.count = 0};
    Cursor cursor =
        cursor_on(scene_string(&script->start, settings->plot.curves), &script->catalogue, &report);
    trace->start = settings->time;
    trace->interval = settings->playback / TRACE_RATE;
    trace->samples.count = 0;
    if (settings->plot.curves == 0 || !curves_parse(&cursor, &trace->curves))
        trace->curves.count = 0;
}

void trace_free(Trace *trace)
{
    ARRAY_FREE(trace->samples);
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
    const Sample *sample = &trace->samples.items[slot];
    return slot < trace->samples.count && sample->index == index ? sample : NULL;
}

void trace_record(Trace *trace, double index, const Model *model, size_t focus)
{
    const CaromWorld *world = model->world;
    const size_t slot = (size_t)fmod(index, TRACE_LENGTH);
    while (trace->samples.count <= slot)
        trace->samples.items[trace->samples.count++].index = -1;
    const CaromBall ball = carom_world_ball(world, focus);
    Sample *sample = &trace->samples.items[slot];
    *sample = (Sample){.index = index,
                       .ball_count = carom_world_ball_count(world),
                       .focus = focus,
                       .focus_position = ball.position,
                       .last_number = model->scene.last_number[OBJECT_BALL]};
    const CaromTotals totals = model_totals(model);
    const Readings readings[] = {readings_of_scene(model, totals), readings_of_ball(ball)};
    sample->wall_impulse = totals.wall_impulse;
    for (Plotted plotted = 0; plotted < PLOT_RIGHT; plotted++)
        sample->values[plotted] = readings[plotted >= PLOT_X].of[PLOTTED[plotted]];
    for (size_t i = 0; i < trace->curves.count; i++)
        sample->values[PLOT_COUNT + i] =
            expression_evaluate(&trace->curves.expressions[i], model).value;
    for (size_t i = 0; i < sample->ball_count; i++) {
        const CaromBall other = carom_world_ball(world, i);
        const bool is_alike = other.mass == ball.mass && other.radius == ball.radius;
        sample->values[PLOT_RIGHT] += is_alike & (other.position.x > trace->middle.x);
        sample->values[PLOT_BELOW] += is_alike & (other.position.y < trace->middle.y);
        if (sample->ball_count <= TRACE_BALLS)
            sample->positions[i] = other.position;
    }
}

void trace_forget_from(Trace *trace, double time)
{
    for (size_t i = 0; i < trace->samples.count; i++)
        if (trace_time(trace, trace->samples.items[i].index) >= time)
            trace->samples.items[i].index = -1;
}
