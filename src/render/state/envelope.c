#include "render/state/envelope.h"

enum { MOST_BINS = 4096 };

void envelope_reset(Envelope *envelope, double start, double width)
{
    Bins *const both[] = {&envelope->whole, &envelope->recent};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        both[i]->bins.count = 0;
        both[i]->start = start;
        both[i]->width = width;
    }
}

bool envelope_unshare(Envelope *envelope)
{
    const bool has_whole = ARRAY_UNSHARE(envelope->whole.bins);
    return ARRAY_UNSHARE(envelope->recent.bins) && has_whole;
}

void envelope_free(Envelope *envelope)
{
    ARRAY_FREE(envelope->whole.bins);
    ARRAY_FREE(envelope->recent.bins);
}

static double index_at(const Bins *bins, double time)
{
    return floor((time - bins->start) / bins->width + 1e-9);
}

static bool is_near_goal(const Envelope *envelope, double now, double goal)
{
    return goal - now < MOST_BINS * envelope->recent.width;
}

double envelope_next_edge(const Envelope *envelope, double now, double goal)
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
        if (!ARRAY_PUSH(bins->bins, (Bin){.duration = 0}))
            return;
    bin_merge(&bins->bins.items[index], stretch);
}

void envelope_add(Envelope *envelope, Bin stretch, double start, double goal)
{
    while (index_at(&envelope->whole, start) >= MOST_BINS)
        widen(&envelope->whole);
    add_to(&envelope->whole, stretch, start);
    const double index = index_at(&envelope->recent, start);
    if (index < 0 || index >= MOST_BINS || !is_near_goal(envelope, start, goal)) {
        envelope->recent.bins.count *= is_near_goal(envelope, start, goal);
        slide(&envelope->recent, start);
    }
    if (is_near_goal(envelope, start, goal))
        add_to(&envelope->recent, stretch, start);
}

void envelope_forget_from(Envelope *envelope, double time)
{
    Bins *const both[] = {&envelope->whole, &envelope->recent};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        Bins *bins = both[i];
        while (bins->bins.count > 0 && (bins->bins.items[bins->bins.count - 1].end > time ||
                                        bins->bins.items[bins->bins.count - 1].duration == 0))
            bins->bins.count--;
    }
}

bool bins_cover(const Bins *bins, double time)
{
    const double index = index_at(bins, time);
    const double count = (double)bins->bins.count;
    return index >= 0 && index <= count && count > 0 &&
           bins->bins.items[(size_t)lesser(index, count - 1)].duration > 0;
}

const Bins *envelope_bins(const Envelope *envelope, double time)
{
    return bins_cover(&envelope->recent, time) ? &envelope->recent : &envelope->whole;
}
