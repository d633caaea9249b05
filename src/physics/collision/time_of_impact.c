#include "physics/collision/time_of_impact.h"

/* A search that has not ended by then resumes at the next check. */
enum { MOST_ADVANCES = 40 };

/* A safe step for a pair that touches and needs nothing done yet. */
static double step_while_touching(const Pair *pair, const Gap *gap)
{
    const double opening = gap->acceleration + gap->centripetal;
    if (gap->speed < 0 && opening > 0 && gap->centripetal > 0)
        return -2 * gap->speed / opening; /* to the far side of a graze */
    if (gap->acceleration >= 0)
        return INFINITY;
    /* Back to the surface or, if the rebound will not clear an overlap, to the top of it. */
    const double depth = gap->width < -pair->tolerance ? -gap->width : 0;
    const double clearance = greater(square(gap->speed) + 2 * gap->acceleration * depth, 0);
    const double flight = (gap->speed + sqrt(clearance)) / -gap->acceleration;
    /* Swinging clear of a curve starts at no speed, so that step must risk the tolerance. */
    const bool is_pressed = opening < -ACCELERATION_NOISE * pair->acceleration_scale;
    return is_pressed ? flight : greater(flight, sqrt(2 * pair->tolerance / -gap->acceleration));
}

/* Segments, pegs and balls are convex, so the motion along the present normal never overstates the
 * gap. Its first root is therefore a safe step: take it, find the new normal, and repeat. On a face
 * one step is exact, and elsewhere the correct digits double with each. */
double time_of_impact(Pair pair, Gap gap, double horizon)
{
    const Motion start = pair.motion;
    double time = 0;
    bool was_apart = false;
    for (int advance = 0; advance < MOST_ADVANCES; advance++) {
        const PairState state = pair_state(&pair, &gap);
        if (state == PAIR_STRIKING && was_apart && gap.width > 0) /* the last digits */
            return time + lesser(gap.width / -gap.speed, time);
        /* A pair in a pile may arrive slowly, and must then be watched as it sinks. */
        if (state == PAIR_STRIKING || state == PAIR_PRESSED || (pair.pile && state != PAIR_APART))
            return time;
        was_apart = state == PAIR_APART;
        time += was_apart ? time_to_close(gap.width, gap.speed, gap.acceleration)
                          : step_while_touching(&pair, &gap);
        if (time >= horizon)
            return INFINITY;
        pair.motion = motion_after(start, time);
        gap = pair_gap(&pair);
    }
    return time;
}

double time_to_sink(const Pair *pair, const Gap *gap)
{
    const double room =
        greater(gap->width + MAX_PENETRATION * pair->size, EXTRA_PENETRATION * pair->size);
    return time_to_close(room, gap->speed, gap->acceleration + 2 * lesser(gap->centripetal, 0));
}
