#include "physics/events/collapse.h"

/* The same as COLLAPSE_TRAVEL, on a fixture. */
static const double CHATTER_TRAVEL = 1e-5;

/* Two contacts whose normals have a cosine above this cannot hold a ball between them. */
static const double SAME_WALL = 0.99;

static bool count_rapid_impact(Instant *instant, Id ball, const Gap *gap, double short_flight)
{
    Traits *traits = traits_of(instant->space, ball);
    const double flight = -gap->speed * (instant->space->now - traits->last_impact);
    traits->rapid_impacts = flight < short_flight ? traits->rapid_impacts + 1 : 0;
    traits->last_impact = instant->space->now;
    return traits->rapid_impacts >= COLLAPSE_RAPID_IMPACTS;
}

static bool meets_resting(const Instant *instant, const Pair *pair)
{
    return body_of(instant->space, pair->ball)->mode == MODE_RESTING ||
           body_of(instant->space, pair->other)->mode == MODE_RESTING;
}

/* Marks two balls for the resting set if their impact looks like one of an endless run. Against
 * that set even elastic ones count: a ball that carried its load by chattering would escape the
 * solver. */
static void watch_for_collapse(Instant *instant, const Pair *pair, const Gap *gap)
{
    const bool first = count_rapid_impact(instant, pair->ball, gap, COLLAPSE_TRAVEL * pair->size);
    const bool second = count_rapid_impact(instant, pair->other, gap, COLLAPSE_TRAVEL * pair->size);
    const bool lands_on_pile = !resting_is_small(instant->resting) &&
                               -gap->speed < instant->space->restitution_threshold &&
                               meets_resting(instant, pair);
    if (first || second || lands_on_pile)
        traits_of(instant->space, pair->ball)->rapid_impacts =
            traits_of(instant->space, pair->other)->rapid_impacts = COLLAPSE_RAPID_IMPACTS;
}

/* The next piece of a finely divided curve counts too. */
static bool is_same_wall(const Space *space, const Pair *pair, const Gap *gap, Id last)
{
    if (!pair->fixture || last == NO_ID)
        return false;
    const Pair earlier = pair_as_drawn(space, pair->ball, last);
    return last == pair->other || carom_dot(pair_gap(&earlier).normal, gap->normal) > SAME_WALL;
}

/* Links can keep a ball rattling on one wall for ever. A free ball's last bounces are fewer. */
static void watch_for_rattle(Instant *instant, const Pair *pair, const Gap *gap)
{
    enum { MOST_RATTLES = 1500 };
    Traits *traits = traits_of(instant->space, pair->ball);
    Path *path = path_of(instant->space, pair->ball);
    const double flight = -gap->speed * (instant->space->now - traits->last_impact);
    path->rattles = flight < CHATTER_TRAVEL * pair->size ? path->rattles + 1 : 0;
    traits->last_impact = instant->space->now;
    if (path->rattles > MOST_RATTLES)
        traits->rapid_impacts = COLLAPSE_RAPID_IMPACTS;
}

/* One wall can be bounced on to the end, but between two things a ball may chatter for ever, losing
 * a little each time. */
static void watch_for_chatter(Instant *instant, const Pair *pair, const Gap *gap)
{
    Traits *traits = traits_of(instant->space, pair->ball);
    const double slip = fabs(carom_cross(gap->normal, pair->motion.velocity));
    const bool loses =
        pair->surface.restitution < 1 || (pair->surface.friction > 0 && slip > pair->speed_noise);
    if (loses && !is_same_wall(instant->space, pair, gap, traits->last_fixture))
        count_rapid_impact(instant, pair->ball, gap, CHATTER_TRAVEL * pair->size);
    else if (pair->fixture && body_of(instant->space, pair->ball)->mode == MODE_ON_PATH)
        watch_for_rattle(instant, pair, gap);
    const Mode mode = body_of(instant->space, pair->ball)->mode;
    if (pair->fixture && (mode == MODE_FLYING || mode == MODE_ON_PATH))
        traits->last_fixture = pair->other;
}

/* Resting balls that go on striking each other are caught under a much heavier one. */
static void watch_for_jam(Instant *instant, const Pair *pair, const Gap *gap)
{
    count_rapid_impact(instant, pair->ball, gap, COLLAPSE_TRAVEL * pair->size);
    if (!pair->fixture)
        count_rapid_impact(instant, pair->other, gap, COLLAPSE_TRAVEL * pair->size);
}

static bool is_resting_piston(const Space *space, const Pair *pair)
{
    return pair->fixture && pair->fixture->moves && is_in_pile(space, pair->fixture->carrier);
}

void collapse_watch(Instant *instant, const Pair *pair, const Gap *gap, bool is_lossy,
                    bool is_first)
{
    if (pair->resting)
        watch_for_jam(instant, pair, gap);
    else if (!pair->fixture && (is_lossy || meets_resting(instant, pair)))
        watch_for_collapse(instant, pair, gap);
    else if (is_resting_piston(instant->space, pair))
        count_rapid_impact(instant, pair->ball, gap, COLLAPSE_TRAVEL * pair->size);
    else if (is_first)
        watch_for_chatter(instant, pair, gap);
}
