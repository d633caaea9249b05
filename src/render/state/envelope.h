/* The true range and integral of one value in each short stretch of a run. A graph that is drawn
 * from these cannot alias, however fast the value swings. */
#ifndef RENDER_STATE_ENVELOPE_H
#define RENDER_STATE_ENVELOPE_H

#include "base/array.h"
#include "base/numeric.h"

/* It is empty if it has no duration. */
typedef struct {
    double low, high, last;
    double integral, duration;
    double end; /* the time of `last` */
} Bin;

typedef struct {
    ARRAY(Bin) bins;
    double start, width;
} Bins;

typedef struct {
    Bins whole;  /* they widen as the run grows */
    Bins recent; /* they stay narrow, and the oldest go */
} Envelope;

/* Empties it. */
void envelope_reset(Envelope *envelope, double start, double width);
/* On failure it is empty. */
bool envelope_unshare(Envelope *envelope);
void envelope_free(Envelope *envelope);

/* How far a stretch that starts now may reach. Far from the goal, the recent bins are left out. */
double envelope_next_edge(const Envelope *envelope, double now, double goal);
/* A stretch that there is no memory for is left out. */
void envelope_add(Envelope *envelope, Bin stretch, double start, double goal);
void envelope_forget_from(Envelope *envelope, double time);

/* The finest bins that reach back to this time. */
const Bins *envelope_bins(const Envelope *envelope, double time);
bool bins_cover(const Bins *bins, double time);
void bin_merge(Bin *bin, Bin later);

#endif
