/* Recent history for trails, strobe marks and plots, sampled at fixed times of the scene's clock.
 * A world's past never changes, so a sample stays true however it came to be taken. */
#ifndef RENDER_TRACE_H
#define RENDER_TRACE_H

#include "scene/scene.h"

enum {
    TRACE_LENGTH = 1200,
    TRACE_RATE = 60,  /* samples for each second as played at normal speed */
    TRACE_BALLS = 32, /* in a scene of more, only the ball in focus is traced */
};

typedef struct {
    double index; /* of the sample since the start; negative if the slot is empty */
    size_t ball_count, focus;
    Vec positions[TRACE_BALLS];
    Vec focus_position, focus_velocity;
    double focus_mass;
    size_t right, below; /* balls like the one in focus, on those sides of the middle */
    CaromTotals totals;
} Sample;

typedef struct {
    double start, interval;
    Vec middle; /* of the scene */
    ARRAY(Sample) samples;
} Trace;

bool trace_init(Trace *trace, const Settings *settings);
void trace_free(Trace *trace);

/* The index of the last sample at or before a time. */
double trace_index(const Trace *trace, double time);
double trace_time(const Trace *trace, double index);

/* NULL if it was not taken, or has been overwritten. */
const Sample *trace_sample(const Trace *trace, double index);
void trace_record(Trace *trace, double index, const CaromWorld *world, CaromTotals totals,
                  size_t focus);
/* For when an edit changes what follows. */
void trace_forget_from(Trace *trace, double time);

#endif
