#include "term/pacer.h"

#include "base/numeric.h"

/* In seconds. */
static const double HEAD_START = 0.01;       /* so that the first query travels alone */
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

bool pacer_asks(const Pacer *pacer)
{
    return pacer->can_ask && !pacer->has_given_up && pacer_owed(pacer) < PACER_MOST_IN_FLIGHT;
}

bool pacer_wants_lone_query(const Pacer *pacer)
{
    return pacer->retiming == RETIMING_DUE && pacer_owed(pacer) == 0;
}

static bool is_measuring(const Pacer *pacer)
{
    return pacer->has_replied && !pacer->has_given_up;
}

static double measured_rate(const Pacer *pacer)
{
    return pacer->busy > 0 ? pacer->carried / pacer->busy : pacer->fallback;
}

double pacer_rate(const Pacer *pacer)
{
    const double rate = measured_rate(pacer);
    return lesser(is_measuring(pacer) ? rate : lesser(rate, pacer->fallback), pacer->limit);
}

/* A rate measured on a few bytes can be far too high, so trust grows with what has arrived. */
static double trusted_bytes(const Pacer *pacer)
{
    return FIRST_TRUST * pacer->fallback + 2 * pacer->delivered;
}

size_t pacer_packet_bytes(const Pacer *pacer)
{
    const double bytes = lesser(pacer_rate(pacer) * LONGEST_PACKET, trusted_bytes(pacer));
    return (size_t)clamp(bytes, SMALLEST_PACKET, LARGEST_PACKET);
}

void pacer_sent(Pacer *pacer, double now, size_t bytes)
{
    const double size = (double)bytes;
    const double budget = is_measuring(pacer) ? pacer->limit : pacer_rate(pacer);
    if (pacer_wants_lone_query(pacer))
        pacer->retiming = RETIMING_ASKED;
    if (pacer_asks(pacer))
        pacer->packets[pacer->asked++ % PACER_MOST_IN_FLIGHT] = (Packet){now, size};
    pacer->link_free = greater(pacer->link_free, now) + size / measured_rate(pacer);
    pacer->budget_free = greater(pacer->budget_free, now) + size / budget;
}

static Packet packet_of(const Pacer *pacer, size_t query)
{
    return pacer->packets[query % PACER_MOST_IN_FLIGHT];
}

/* Notes that no reply to an earlier query is still to come. */
static void acknowledge(Pacer *pacer, size_t query)
{
    pacer->answered = query;
    pacer->has_given_up &= pacer_owed(pacer) > 0;
}

void pacer_replied(Pacer *pacer, double now)
{
    const size_t query = pacer->answered;
    const Packet packet = packet_of(pacer, query);
    const bool is_overdue = pacer->has_given_up;
    if (pacer_owed(pacer) == 0)
        return;
    acknowledge(pacer, query + 1);
    if (is_overdue)
        return;
    pacer->probes = query >= pacer->probe_covers ? 0 : pacer->probes;
    pacer->round_trip =
        lesser(pacer->has_replied ? pacer->round_trip : INFINITY, now - packet.time);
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
    } else if (pacer->limit == INFINITY) {
        pacer->budget_free = now; /* the fallback no longer applies */
    }
    pacer->has_replied = true;
    pacer->last_reply = now;
    pacer->delivered += packet.bytes;

    pacer->link_free = now - pacer->round_trip;
    for (size_t i = pacer->answered; i < pacer->asked; i++)
        pacer->link_free = greater(pacer->link_free, packet_of(pacer, i).time) +
                           packet_of(pacer, i).bytes / measured_rate(pacer);
}

static double bytes_in_flight(const Pacer *pacer)
{
    double bytes = 0;
    for (size_t i = pacer->answered; i < pacer->asked; i++)
        bytes += packet_of(pacer, i).bytes;
    return bytes;
}

static bool must_await_reply(const Pacer *pacer)
{
    const bool is_retiming = pacer->retiming == RETIMING_DUE || pacer->retiming == RETIMING_ASKED;
    const bool is_unproven = pacer->busy == 0 || bytes_in_flight(pacer) > trusted_bytes(pacer);
    return is_retiming || is_unproven || !pacer_asks(pacer);
}

double pacer_probe_at(const Pacer *pacer)
{
    if (!pacer->has_replied || pacer_owed(pacer) == 0)
        return INFINITY;
    const double due = greater(pacer->link_free + pacer->round_trip, pacer->last_reply);
    const double again = pacer->probed_at + PROBE_AFTER * (double)pacer->probes + pacer->round_trip;
    return greater(due + PROBE_AFTER, pacer->probes > 0 ? again : 0);
}

void pacer_probed(Pacer *pacer, double now)
{
    pacer->probes++;
    pacer->probed_at = now;
    pacer->probe_covers = pacer->asked;
}

void pacer_probe_returned(Pacer *pacer, double now)
{
    pacer->probes -= pacer->probes > 0;
    if (pacer->answered >= pacer->probe_covers)
        return;
    acknowledge(pacer, pacer->probe_covers);
    pacer->last_reply = now;
    pacer->retiming = pacer->retiming == RETIMING_ASKED ? RETIMING_DUE : pacer->retiming;
}

double pacer_ready_at(Pacer *pacer, double now)
{
    const double by_budget = pacer->budget_free - ALLOWED_QUEUE;
    if (pacer_owed(pacer) == 0 || pacer->has_given_up)
        return by_budget;

    const Packet oldest = packet_of(pacer, pacer->answered);
    const double started = greater(oldest.time + pacer->round_trip, pacer->last_reply);
    const double due = started + oldest.bytes / measured_rate(pacer);
    pacer->has_given_up = now >= due + GIVE_UP_AFTER;
    if (pacer->has_given_up)
        return by_budget;
    if (!pacer->has_replied) {
        /* Never wait for a first reply, but do not flood a link that may be about to give one. */
        const double cautious = (bytes_in_flight(pacer) - trusted_bytes(pacer)) / CAUTIOUS_RATE;
        const double least = pacer->fallback < SLOW_RATE ? HEAD_START : 0;
        return greater(by_budget, oldest.time + clamp(cautious, least, FIRST_REPLY_GRACE));
    }
    /* A late reply means that the link is slower than was thought, so wait for it. */
    if (now > due + JITTER || must_await_reply(pacer))
        return due + GIVE_UP_AFTER;
    return greater(by_budget, pacer->link_free - ALLOWED_QUEUE);
}

/* Typical bytes for a frame at each level, relative to the plainest. */
static const double COSTS[] = {
    [QUALITY_FULL] = 4.9, [QUALITY_ASCII] = 1.9, [QUALITY_PLAIN_ASCII] = 1};

static const double SMOOTH_FPS = 15;
static const double HEADROOM = 1.6; /* to rise; the gap between the two thresholds stops flicker */
static const double FIRST_PATIENCE = 3; /* seconds that the level above must fit, before a rise */
static const double HOLD = 10;          /* seconds that a rise must last to have held */

static double cost(const Quality *quality, QualityLevel level)
{
    return COSTS[level == QUALITY_FULL && !quality->has_detail ? QUALITY_ASCII : level];
}

/* The best level that would give this frame rate, or else the plainest that there is. */
static QualityLevel best_level(const Quality *quality, double rate, double fps)
{
    QualityLevel best = QUALITY_FULL;
    const double most_cost = cost(quality, quality->level) * rate / (fps * quality->frame_bytes);
    if (cost(quality, best) > most_cost && quality->has_detail)
        best = QUALITY_ASCII;
    if (cost(quality, best) > most_cost && quality->has_colour)
        best = QUALITY_PLAIN_ASCII;
    return best;
}

static void change_to(Quality *quality, QualityLevel level, double now)
{
    if (level > quality->level && quality->has_just_risen && now - quality->changed_at < HOLD)
        quality->failed_rises++;
    quality->has_just_risen = level < quality->level;
    quality->level = level;
    quality->changed_at = quality->lacked_room_at = now;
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

    const double fps = lesser(SMOOTH_FPS, 0.8 * quality->fps);
    const QualityLevel affordable = best_level(quality, rate, fps);
    const QualityLevel comfortable = best_level(quality, rate, HEADROOM * fps);
    if (affordable > quality->level)
        change_to(quality, affordable, now);
    else if (comfortable >= quality->level)
        quality->lacked_room_at = now;
    else if (now - quality->lacked_room_at >= ldexp(FIRST_PATIENCE, quality->failed_rises))
        change_to(quality, comfortable, now);
}
