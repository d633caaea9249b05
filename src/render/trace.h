/* The history for trails, strobe marks and plots, sampled at fixed times of the scene's clock.
 * A world's past never changes, so a sample stays true however it came to be taken. */
#ifndef RENDER_TRACE_H
#define RENDER_TRACE_H

#include "scene/expressions/curves.h"

enum {
    TRACE_LENGTH = 1200,
    TRACE_RATE = 60,    /* samples for each second as played at normal speed */
    TRACE_SPARSE = 600, /* samples that cover the whole run, however long */
    TRACE_BALLS = 32,   /* in a scene of more, only the ball in focus is traced */
};

/* A sample's values: those of Plotted, the scene's own curves, and the acceleration in focus. */
enum {
    TRACED_CURVES = PLOT_COUNT,
    TRACED_AX = TRACED_CURVES + MOST_CURVES + 1,
    TRACED_AY,
    TRACED_COUNT
};

typedef struct {
    double index; /* of the sample since the start; negative if the slot is empty */
    size_t ball_count, focus;
    Vec positions[TRACE_BALLS];
    Vec focus_position;
    size_t last_number; /* of a ball: with the count, it shows whether they are the same balls */
    double values[TRACED_COUNT];
    double wall_impulse, impacts;
} Sample;

typedef struct {
    double start, interval;
    Vec middle; /* of the scene */
    Curves curves;
    ARRAY(Sample) samples; /* the latest, in a ring */
    ARRAY(Sample) sparse;  /* every `stride`th from the start */
    double stride;
    double furthest;                  /* index */
    double least_energy, most_energy; /* of any one kind so far */
} Trace;

bool trace_init(Trace *trace);
/* Empties it, for a run of this script. */
void trace_reset(Trace *trace, const Script *script);
/* Onto one that is zeroed or initialised. False when memory runs out. */
bool trace_copy(const Trace *trace, Trace *copy);
void trace_free(Trace *trace);

const char *trace_unit(Plotted plotted);

/* The index of the last sample at or before a time. */
double trace_index(const Trace *trace, double time);
double trace_time(const Trace *trace, double index);

/* That of the sparse samples, once the trace has reached this index. */
double trace_stride(const Trace *trace, double index);

/* NULL if it was not taken, or has been overwritten. */
const Sample *trace_sample(const Trace *trace, double index);
void trace_record(Trace *trace, double index, const Model *model, size_t focus);
/* For when an edit changes what follows. */
void trace_forget_from(Trace *trace, double time);

#endif
