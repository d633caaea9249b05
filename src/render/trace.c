#include "render/trace.h"

bool trace_init(Trace *trace, const Settings *settings)
{
    *trace = (Trace){.start = settings->time, .interval = settings->playback / TRACE_RATE};
    return ARRAY_RESERVE(trace->samples, TRACE_LENGTH);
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

void trace_record(Trace *trace, double index, const CaromWorld *world, CaromTotals totals,
                  size_t focus)
{
    const size_t slot = (size_t)fmod(index, TRACE_LENGTH);
    while (trace->samples.count <= slot)
        trace->samples.items[trace->samples.count++].index = -1;
    const CaromBall ball = carom_world_ball(world, focus);
    Sample *sample = &trace->samples.items[slot];
    *sample = (Sample){.index = index,
                       .ball_count = carom_world_ball_count(world),
                       .focus = focus,
                       .focus_position = ball.position,
                       .focus_velocity = ball.velocity,
                       .focus_mass = ball.mass,
                       .totals = totals};
    for (size_t i = 0; i < sample->ball_count; i++) {
        const CaromBall other = carom_world_ball(world, i);
        const bool is_alike = other.mass == ball.mass && other.radius == ball.radius;
        sample->right += is_alike & (other.position.x > trace->middle.x);
        sample->below += is_alike & (other.position.y < trace->middle.y);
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
