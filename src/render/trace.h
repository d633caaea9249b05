/* Recent history for trails, strobe marks and plots, sampled at fixed times of the scene's clock.
 * A world's past never changes, so a sample stays true however it came to be taken. */
#ifndef RENDER_TRACE_H
#define RENDER_TRACE_H

#include "scene/curves.h"

enum {
    TRACE_LENGTH = 1200,
    TRACE_RATE = 60,  /* samples for each second as played at normal speed */
    TRACE_BALLS = 32, /* in a scene of more, only the ball in focus is traced */
};

typedef struct {
    double index; /* of the sample since the start; negative if the slot is empty */
    size_t ball_count, focus;
    Vec positions[TRACE_BALLS];
    Vec focus_position;
    size_t last_number; /* of a ball: with the count, it shows whether they are the same balls */
    double values[PLOT_COUNT + MOST_CURVES]; /* by Plotted, and then the scene's own curves */
    double wall_impulse;
} Sample;

typedef struct {
    double start, interval;
    Vec middle; /* of the scene */
    Curves curves;
    ARRAY(Sample) samples;
} Trace;

bool trace_init(Trace *trace);
/* Empties it, for a run of this script. */
void trace_reset(Trace *trace, const Script *script);
void trace_free(Trace *trace);

/* The index of the last sample at or before a time. */
double trace_index(const Trace *trace, double time);
double trace_time(const Trace *trace, double index);

/* NULL if it was not taken, or has been overwritten. */
const Sample *trace_sample(const Trace *trace, double index);
void trace_record(Trace *trace, double index, const Model *model, size_t focus);
/* For when an edit changes what follows. */
void trace_forget_from(Trace *trace, double time);

#endif
