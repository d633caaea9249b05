#include "term/pacer.h"

#include "base/numeric.h"

#include <string.h>

/* In seconds. */
static const double HEAD_START = 0.01;       /* so that the first question travels alone */
static const double FIRST_REPLY_GRACE = 0.5; /* until then, assume that the link may be slow */
static const double GIVE_UP_AFTER = 4;       /* beyond the time that a reply should take */
static const double ALLOWED_QUEUE = 0.02;
static const double LONGEST_PACKET = 0.08; /* that one piece of a screen may take to send */
static const double FIRST_TRUST = 0.1; /* of output at the fallback rate, before any has arrived */
static const double JITTER = 0.05;
static const double PROBE_AFTER = 0.25;
static const double MEMORY = 1; /* of the measured rate */

/* In bytes a second. */
static const double CAUTIOUS_RATE = 6000;
static const double SLOW_RATE = 12000;

/* In bytes. */
static const double SMALLEST_PACKET = 200;
static const double LARGEST_PACKET = 1e7;

void pacer_init(Pacer *pacer, PacerSetup setup)
{
    *pacer = (Pacer){
        .setup = setup, .round_trip = INFINITY, .link_free = -INFINITY, .budget_free = -INFINITY};
}

bool pacer_asks(const Pacer *pacer)
{
    return pacer->setup.can_ask && pacer->overdue == 0 && pacer->count < PACER_MOST_IN_FLIGHT;
}

bool pacer_wants_bare_question(const Pacer *pacer)
{
    return pacer->retiming == RETIMING_DUE && pacer_owed(pacer) == 0;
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

/* A rate measured on a few bytes can be far too high, so trust grows with what has arrived. */
static double trusted_bytes(const Pacer *pacer)
{
    return FIRST_TRUST * pacer->setup.fallback + 2 * pacer->delivered;
}

size_t pacer_packet_bytes(const Pacer *pacer)
{
    const double bytes = lesser(pacer_rate(pacer) * LONGEST_PACKET, trusted_bytes(pacer));
    return (size_t)clamp(bytes, SMALLEST_PACKET, LARGEST_PACKET);
}

void pacer_sent(Pacer *pacer, double now, size_t bytes)
{
    const double size = (double)bytes;
    const double budget = is_measuring(pacer) ? pacer->setup.limit : pacer_rate(pacer);
    if (pacer_wants_bare_question(pacer))
        pacer->retiming = RETIMING_ASKED;
    if (pacer_asks(pacer)) {
        pacer->in_flight[pacer->count++] = (Packet){now, size};
        pacer->asked++;
    }
    pacer->link_free = greater(pacer->link_free, now) + size / measured_rate(pacer);
    pacer->budget_free = greater(pacer->budget_free, now) + size / budget;
}

void pacer_replied(Pacer *pacer, double now)
{
    if (pacer->overdue > 0 || pacer->count == 0) {
        pacer->overdue -= pacer->overdue > 0;
        return;
    }
    pacer->probes = pacer->asked - pacer->count >= pacer->probe_covers ? 0 : pacer->probes;
    const Packet packet = pacer->in_flight[0];
    memmove(pacer->in_flight, &pacer->in_flight[1], --pacer->count * sizeof packet);
    pacer->round_trip = lesser(pacer->round_trip, now - packet.time);
    if (pacer->has_replied) {
        /* The link was busy with this packet from when it could start until it was done. */
        const double busy = now - greater(packet.time + pacer->round_trip, pacer->last_reply);
        const double kept = exp(-(now - pacer->last_reply) / MEMORY);
        pacer->carried = pacer->carried * kept + packet.bytes;
        pacer->busy = pacer->busy * kept + greater(busy, 1e-5);
        if (pacer->retiming == RETIMING_ASKED)
            pacer->retiming = RETIMING_DONE;
        else if (pacer->retiming == RETIMING_NOT_NEEDED && measured_rate(pacer) < SLOW_RATE)
            pacer->retiming = RETIMING_DUE;
    } else if (pacer->setup.limit == INFINITY) {
        pacer->budget_free = now; /* the fallback no longer applies */
    }
    pacer->has_replied = true;
    pacer->last_reply = now;
    pacer->delivered += packet.bytes;

    pacer->link_free = now - pacer->round_trip;
    for (size_t i = 0; i < pacer->count; i++)
        pacer->link_free = greater(pacer->link_free, pacer->in_flight[i].time) +
                           pacer->in_flight[i].bytes / measured_rate(pacer);
}

static double bytes_in_flight(const Pacer *pacer)
{
    double bytes = 0;
    for (size_t i = 0; i < pacer->count; i++)
        bytes += pacer->in_flight[i].bytes;
    return bytes;
}

static bool must_hear_first(const Pacer *pacer)
{
    const bool is_retiming = pacer->retiming == RETIMING_DUE || pacer->retiming == RETIMING_ASKED;
    const bool is_unproven = pacer->busy == 0 || bytes_in_flight(pacer) > trusted_bytes(pacer);
    return is_retiming || is_unproven || pacer->count == PACER_MOST_IN_FLIGHT;
}

double pacer_probe_at(const Pacer *pacer)
{
    if (!pacer->has_replied || pacer_owed(pacer) == 0)
        return INFINITY;
    const double due = greater(pacer->link_free + pacer->round_trip, pacer->last_reply);
    return greater(due + PROBE_AFTER,
                   pacer->probes > 0
                       ? pacer->probed_at + PROBE_AFTER * (double)pacer->probes + pacer->round_trip
                       : -INFINITY);
}

void pacer_probed(Pacer *pacer, double now)
{
    pacer->probes++;
    pacer->probed_at = now;
    pacer->probe_covers = pacer->asked;
}

void pacer_probe_returned(Pacer *pacer, double now)
{
    const size_t later = pacer->asked - pacer->probe_covers;
    pacer->probes -= pacer->probes > 0;
    if (pacer_owed(pacer) <= later)
        return;
    const size_t kept = later < pacer->count ? later : pacer->count;
    memmove(pacer->in_flight, &pacer->in_flight[pacer->count - kept], kept * sizeof(Packet));
    pacer->count = kept;
    pacer->overdue = later - kept;
    pacer->last_reply = now;
    pacer->retiming = pacer->retiming == RETIMING_ASKED ? RETIMING_DUE : pacer->retiming;
}

double pacer_ready_at(Pacer *pacer, double now)
{
    const double by_budget = pacer->budget_free - ALLOWED_QUEUE;
    if (pacer->count == 0)
        return by_budget;

    const Packet oldest = pacer->in_flight[0];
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
        const double cautious = (bytes_in_flight(pacer) - trusted_bytes(pacer)) / CAUTIOUS_RATE;
        const double least = pacer->setup.fallback < SLOW_RATE ? HEAD_START : 0;
        return greater(by_budget, oldest.time + clamp(cautious, least, FIRST_REPLY_GRACE));
    }
    /* A late reply means that the link is slower than was thought, so wait for it. */
    if (now > due + JITTER || must_hear_first(pacer))
        return due + GIVE_UP_AFTER;
    return greater(by_budget, pacer->link_free - ALLOWED_QUEUE);
}

/* Typical bytes for a frame at each level, relative to the plainest. */
static const double COSTS[] = {
    [QUALITY_FULL] = 4.9, [QUALITY_ASCII] = 1.9, [QUALITY_PLAIN_ASCII] = 1};

static const double SMOOTH_FPS = 15;
static const double HEADROOM = 1.6; /* to rise; the gap between the two thresholds stops flicker */
static const double FIRST_PATIENCE = 3;
static const double HOLD = 10; /* seconds that a rise must last to have held */

void quality_init(Quality *quality, double fps, bool has_detail, bool has_colour)
{
    *quality = (Quality){.has_detail = has_detail,
                         .has_colour = has_colour,
                         .wanted_fps = lesser(SMOOTH_FPS, 0.8 * fps),
                         .roomy_since = INFINITY,
                         .patience = FIRST_PATIENCE};
}

static bool exists(const Quality *quality, QualityLevel level)
{
    return level == QUALITY_FULL ||
           (level == QUALITY_ASCII ? quality->has_detail : quality->has_colour);
}

static double cost(const Quality *quality, QualityLevel level)
{
    return COSTS[level == QUALITY_FULL && !quality->has_detail ? QUALITY_ASCII : level];
}

/* The best level that would give this frame rate, or else the plainest that there is. */
static QualityLevel best_level(const Quality *quality, double rate, double fps)
{
    QualityLevel best = QUALITY_FULL;
    for (QualityLevel level = QUALITY_FULL; level <= QUALITY_PLAIN_ASCII; level++) {
        if (!exists(quality, level))
            continue;
        best = level;
        if (quality->frame_bytes * cost(quality, level) / cost(quality, quality->level) * fps <=
            rate)
            break;
    }
    return best;
}

static void change_to(Quality *quality, QualityLevel level, double now)
{
    if (level > quality->level && quality->has_just_risen && now - quality->changed_at < HOLD)
        quality->patience *= 2;
    quality->has_just_risen = level < quality->level;
    quality->level = level;
    quality->changed_at = now;
    quality->roomy_since = INFINITY;
    quality->frames = 0;
}

void quality_observe(Quality *quality, double now, double frame_bytes, double rate)
{
    /* A full redraw counts only if it shows the link to be hopelessly slow for this level. */
    const bool is_redraw = quality->frames++ == 0;
    if (is_redraw && frame_bytes < 0.3 * rate)
        return;
    const double weight = quality->frames <= 2 ? 1 : 0.2;
    quality->frame_bytes += (frame_bytes - quality->frame_bytes) * weight;

    const QualityLevel affordable = best_level(quality, rate, quality->wanted_fps);
    const QualityLevel roomy = best_level(quality, rate, HEADROOM * quality->wanted_fps);
    quality->roomy_since = roomy < quality->level ? lesser(quality->roomy_since, now) : INFINITY;
    if (affordable > quality->level)
        change_to(quality, affordable, now);
    else if (now - quality->roomy_since >= quality->patience)
        change_to(quality, roomy, now);
}
