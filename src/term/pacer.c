#include "term/pacer.h"

#include "base/numeric.h"

#include <string.h>

/* In seconds. */
static const double FIRST_REPLY_GRACE = 0.5; /* until then, assume that the link may be slow */
static const double GIVE_UP_AFTER = 4;       /* beyond the time that a reply should take */
static const double ALLOWED_QUEUE = 0.02;
static const double JITTER = 0.05;
static const double MEMORY = 1; /* of the measured rate */

static const double CAUTIOUS_RATE = 6000;

void pacer_init(Pacer *pacer, PacerSetup setup)
{
    *pacer = (Pacer){
        .setup = setup, .round_trip = INFINITY, .link_free = -INFINITY, .budget_free = -INFINITY};
}

bool pacer_asks(const Pacer *pacer)
{
    return pacer->setup.can_ask && pacer->overdue == 0 && pacer->count < PACER_MOST_IN_FLIGHT;
}

static bool is_measuring(const Pacer *pacer)
{
    return pacer->has_replied && pacer->overdue == 0;
}

static double measured_rate(const Pacer *pacer)
{
    return pacer->busy > 0 ? pacer->carried / pacer->busy : pacer->setup.fallback;
}

double pacer_rate(const Pacer *pacer)
{
    const double rate = measured_rate(pacer);
    return lesser(is_measuring(pacer) ? rate : lesser(rate, pacer->setup.fallback),
                  pacer->setup.limit);
}

void pacer_sent(Pacer *pacer, double now, size_t bytes)
{
    const double size = (double)bytes;
    const double budget = is_measuring(pacer) ? pacer->setup.limit : pacer_rate(pacer);
    if (pacer_asks(pacer))
        pacer->in_flight[pacer->count++] = (Parcel){now, size};
    pacer->link_free = greater(pacer->link_free, now) + size / measured_rate(pacer);
    pacer->budget_free = greater(pacer->budget_free, now) + size / budget;
}

void pacer_replied(Pacer *pacer, double now)
{
    if (pacer->overdue > 0 || pacer->count == 0) {
        pacer->overdue -= pacer->overdue > 0;
        return;
    }
    const Parcel parcel = pacer->in_flight[0];
    memmove(pacer->in_flight, &pacer->in_flight[1], --pacer->count * sizeof parcel);
    pacer->round_trip = lesser(pacer->round_trip, now - parcel.time);
    if (pacer->has_replied) {
        /* The link was busy with this parcel from when it could start until it was done. */
        const double busy = now - greater(parcel.time + pacer->round_trip, pacer->last_reply);
        const double kept = exp(-(now - pacer->last_reply) / MEMORY);
        pacer->carried = pacer->carried * kept + parcel.bytes;
        pacer->busy = pacer->busy * kept + greater(busy, 1e-5);
    } else if (pacer->setup.limit == INFINITY) {
        pacer->budget_free = now; /* the fallback no longer applies */
    }
    pacer->has_replied = true;
    pacer->last_reply = now;

    pacer->link_free = now - pacer->round_trip;
    for (size_t i = 0; i < pacer->count; i++)
        pacer->link_free = greater(pacer->link_free, pacer->in_flight[i].time) +
                           pacer->in_flight[i].bytes / measured_rate(pacer);
}

double pacer_ready_at(Pacer *pacer, double now)
{
    const double by_budget = pacer->budget_free - ALLOWED_QUEUE;
    if (pacer->count == 0)
        return by_budget;

    const Parcel oldest = pacer->in_flight[0];
    const double started = pacer->has_replied
                               ? greater(oldest.time + pacer->round_trip, pacer->last_reply)
                               : oldest.time;
    const double due = started + oldest.bytes / measured_rate(pacer);
    if (now >= due + GIVE_UP_AFTER) {
        pacer->overdue = pacer->count;
        pacer->count = 0;
        return by_budget;
    }
    if (!pacer->has_replied) {
        /* Never wait for a first reply, but do not flood a link that may be about to give one. */
        double sent = 0;
        for (size_t i = 0; i < pacer->count; i++)
            sent += pacer->in_flight[i].bytes;
        const double cautious = oldest.time + (sent - pacer->setup.fallback / 10) / CAUTIOUS_RATE;
        return greater(by_budget, lesser(cautious, oldest.time + FIRST_REPLY_GRACE));
    }
    /* A late reply means that the link is slower than was thought, so wait for it. */
    if (pacer->busy == 0 || now > due + JITTER || pacer->count == PACER_MOST_IN_FLIGHT)
        return due + GIVE_UP_AFTER;
    return greater(by_budget, pacer->link_free - ALLOWED_QUEUE);
}
