/* The history for trails, strobe marks and plots, sampled at fixed times of the scene's clock.
 * A world's past never changes, so a sample stays true however it came to be taken. */
#ifndef RENDER_STATE_TRACE_H
#define RENDER_STATE_TRACE_H

#include "scene/data/statement.h"
#include "scene/model/model.h"

/* The true range and integral of one value in a short stretch of a run. A graph that is drawn from
 * these cannot alias, however fast the value swings. It is empty if it has no duration. */
typedef struct {
    double low, high, last;
    double integral, duration;
    double end; /* the time of `last` */
} Bin;

typedef ARRAY(Bin) BinList;

void bin_merge(Bin *bin, Bin later);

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
    Rect reach;         /* of those positions so far, as the frame sees them */
    Vec origin;         /* of the frame that the picture is seen from */
    size_t last_number; /* of a ball: with the count, it shows whether they are the same balls */
    double values[TRACED_COUNT];
    double wall_impulse, impacts;
} Sample;

typedef ARRAY(Sample) SampleList;

typedef struct {
    double start, interval;
    double playback; /* for a scene that gives none */
    double duration; /* of the action, as far as that was foreseen */
    Vec middle;      /* of the scene */
    Curves curves;
    SampleList samples; /* the latest, in a ring */
    SampleList sparse;  /* every `stride`th from the start */
    double stride;
    double furthest;         /* the highest index so far */
    Interval energies;       /* of any one kind so far */
    bool has_work, has_heat; /* at any time so far */
    Reference frame;
    Vec first_origin; /* of the frame, or NAN before the first sample */

    /* Between the samples, the values that are on a graph are followed exactly. */
    uint32_t followed; /* a bit for each of a sample's values */
    size_t followed_focus;
    double followed_until;      /* the time up to which that has been done */
    BinList bins[TRACED_COUNT]; /* in order of time */
    Sizes sizes[TRACED_COUNT];
} Trace;

/* Empties the trace for a run of this script, but keeps its playback, duration and middle. */
void trace_reset(Trace *trace, const Script *script);
/* `copy` must be zeroed or in use. */
void trace_copy(const Trace *trace, Trace *copy);
void trace_free(Trace *trace);

/* The scene's seconds that pass in a real one, at normal speed. */
static inline double trace_playback(const Trace *trace, const Scene *scene)
{
    return scene->settings.has_playback ? scene->settings.playback : trace->playback;
}

/* The quantity that each value is, but for the two counts and the scene's own curves. */
extern const Quantity TRACED[TRACED_COUNT];

/* Whether one of a sample's values depends on which ball is in focus. */
static inline bool traced_is_of_focus(size_t value)
{
    return (value >= PLOT_X && value < TRACED_CURVES) || value >= TRACED_AX;
}

/* The index of the last sample at or before a time. */
double trace_index(const Trace *trace, double time);
double trace_time(const Trace *trace, double index);

/* The stride that the sparse samples will have once the trace has reached this index. */
double trace_stride(const Trace *trace, double index);

/* NULL if it was not taken, or has been overwritten. */
const Sample *trace_sample(const Trace *trace, double index);
void trace_record(Trace *trace, double index, const Model *model, size_t focus);
/* For when an edit changes what follows. */
void trace_forget_from(Trace *trace, double time);

/* Sets which values to follow. Returns whether any is new, so that its past is missing. */
bool trace_choose_followed(Trace *trace, uint32_t values, size_t focus);
bool trace_follows(const Trace *trace, const Model *model);
/* Follows the smooth motion of a model that has finished its present instant, as far as `stop` at
 * most, and returns where it got to. `goal` is the time that the run is heading for. */
double trace_follow(Trace *trace, const Model *model, double stop, double goal);

/* The bounds of where the balls have been up to now. Empty if there are too many to trace. */
Rect trace_reach(const Trace *trace, const Model *model);

/* Where the frame of reference is now, or (0, 0) for the ground's. */
Vec trace_origin(const Trace *trace, const Model *model);
/* How far it has moved since the start. */
Vec trace_frame_shift(const Trace *trace, const Model *model);

/* Moves on to the next index that may have a sample, since only the latest are all kept. */
void trace_next_index(const Trace *trace, double *index);

#define EACH_INDEX(index, trace, first, last)                                                      \
    for (double(index) = (first); (index) <= (last); trace_next_index(trace, &(index)))

static inline Reference ball_id(const Scene *scene, size_t ball)
{
    return (Reference){OBJECT_BALL, (uint32_t)scene_ball_number(scene, ball)};
}

/* The part of the potential energy that is gravity's. */
static inline double gravity_energy(const CaromTotals *totals)
{
    return totals->potential - totals->elastic - totals->electric - totals->formula;
}

#endif
