/* Impacts at one instant are taken in rounds. A round solves together the touching pairs that
 * approach, and only those: generalized reflections (Smith, Kaufman, Vouga, Tamstorf and Grinspun,
 * 2012). One pair at a time would spoil a symmetric break, and all at once the cradle. */
#include "physics/events/simultaneous.h"

#include "physics/contacts/slide.h"
#include "physics/events/round.h"

enum {
    LARGEST_EXACT_SET = 64,  /* of resting balls; more are a pile */
    JAM_RAPID_IMPACTS = 128, /* on a resting ball */
    LARGEST_GROUP = 1000,    /* past which balls take part only once they are struck */
    MOST_ROUNDS = 4096, /* at one check; the rest follow at the next, so that a budget can bite */
    COLLAPSE_IMPACTS = 24, /* on one lossy pair in one instant: they will never end */
    JAM_IMPACTS = 256,     /* the same for an elastic pair among collapsed ones */
    FIRST_ROOM_CHECK =
        8, /* rounds before asking whether there is room, and then at each doubling */
    COLLAPSE_RAPID_IMPACTS =
        32, /* lossy impacts in a row on one ball, with next to no flight between */
};

/* Flight shorter than this share of a radius makes an impact a rapid one: on a ball; on a fixture.
 */
static const double COLLAPSE_TRAVEL = 0.01;
static const double CHATTER_TRAVEL = 1e-5;

/* Two contacts whose normals have a cosine above this cannot hold a ball between them. */
static const double SAME_WALL = 0.99;

static void find_touches(Instant *instant, Participant *participant)
{
    const Id ball = participant->ball;
    const Body *body = body_of(instant->space, ball);
    const Vec position = motion_of(instant->space, ball).position;
    const Neighbours neighbours = participant->neighbours;
    const double margin = instant->is_jammed ? COLLAPSE_TRAVEL : 0;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (!is_fixture(other)) {
            const Vec offset = carom_sub(position, motion_of(instant->space, other).position);
            const bool near = balls_are_near(
                offset, (1 + margin) * (body->radius + body_of(instant->space, other)->radius));
            if ((!near && !body->has_initial_gap) ||
                traits_of(instant->space, other)->participant != 0)
                continue; /* an earlier participant has listed its own touches */
        }
        const Pair pair = pair_of(instant->space, ball, other);
        const Gap gap = pair_gap(&pair);
        if (pair.ignored || gap.width > pair.tolerance + margin * pair.size ||
            pair_is_hidden(instant->space, &pair, &gap, neighbours))
            continue;
        participant->touches_segment |= is_segment(instant->space, other);
        SPACE_PUSH(instant->space, instant->touches,
                   (Touch){.ball = ball,
                           .other = other,
                           .normal = gap.normal,
                           .friction = pair.surface.friction,
                           .is_plastic = pair.surface.restitution == 0});
    }
}

static void admit(Instant *instant, Id ball)
{
    if (is_fixture(ball) || traits_of(instant->space, ball)->participant != 0)
        return;
    if (body_of(instant->space, ball)->mode == MODE_ASLEEP)
        resting_wake(instant->resting, ball);
    const Neighbours neighbours = neighbours_find(instant->scheduler->grid, ball);
    const Participant participant = {.ball = ball,

                                     .neighbours = neighbours};
    if (!SPACE_PUSH(instant->space, instant->participants, participant))
        return;
    traits_of(instant->space, ball)->participant = (uint32_t)instant->participants.count;
    find_touches(instant, &instant->participants.items[instant->participants.count - 1]);
}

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
    if (pair->fixture && body_of(instant->space, pair->ball)->mode == MODE_FLYING)
        traits->last_fixture = pair->other;
}

/* Resting balls that go on striking each other are caught under a much heavier one. */
static void watch_for_jam(Instant *instant, const Pair *pair, const Gap *gap)
{
    count_rapid_impact(instant, pair->ball, gap, COLLAPSE_TRAVEL * pair->size);
    if (!pair->fixture)
        count_rapid_impact(instant, pair->other, gap, COLLAPSE_TRAVEL * pair->size);
}

/* Sets the touch up for the coming round. */
static void judge(Instant *instant, Touch *touch, bool any_rigid)
{
    const Pair pair = pair_of(instant->space, touch->ball, touch->other);
    const Gap gap = pair_gap(&pair);
    touch->striking = pair_state(&pair, &gap) == PAIR_STRIKING;
    if (!touch->striking)
        return;
    const bool is_slow =
        pair.resting && -gap.speed <= pair.restitution_threshold +
                                          resting_squeeze(instant->resting, pair.ball) +
                                          resting_squeeze(instant->resting, pair.other);
    touch->restitution = is_slow ? 0 : pair.surface.restitution;
    const bool lossy = touch->restitution < 1;
    if (pair.resting)
        watch_for_jam(instant, &pair, &gap);
    else if (!pair.fixture && (lossy || meets_resting(instant, &pair)))
        watch_for_collapse(instant, &pair, &gap);
    else if (touch->impacts == 0)
        watch_for_chatter(instant, &pair, &gap);
    if (pair.resting && gap.width < -DEEP_PENETRATION * pair.size)
        instant->resting->next_step = instant->space->now; /* its forces have gone badly stale */
    if ((touch->restitution == 0 && touch->impacts > 0) ||
        (lossy && touch->impacts >= COLLAPSE_IMPACTS) ||
        ((any_rigid || touch->friction > 0) && touch->impacts >= JAM_IMPACTS))
        touch->rigid = true;
    touch->impacts++;
}

/* A group that is struck in two places must have both in its first round, so all of it takes part.
 * A pile is approximate anyway, and too large to go through at every impact. */
static bool takes_part_unstruck(const Instant *instant, Id id)
{
    if (is_fixture(id) || instant->participants.count >= LARGEST_GROUP)
        return false;
    const Mode mode = body_of(instant->space, id)->mode;
    return (mode == MODE_FLYING || mode == MODE_SLIDING ||
            instant->resting->members.count <= LARGEST_EXACT_SET);
}

/* A collapse would pass along touches with no restitution one at a time, and come back from each.
 * Where it ends is the same if they are all stopped at once. */
static void spread_collapse(Instant *instant)
{
    for (bool spreads = true; spreads;) {
        spreads = false;
        for (size_t n = 0; n < 2 * instant->touches.count; n++) { /* forward, and then back */
            Touch *touch =
                &instant->touches
                     .items[n < instant->touches.count ? n : 2 * instant->touches.count - 1 - n];
            Participant *first = instant_participant(instant, touch->ball);
            Participant *second = instant_participant(instant, touch->other);
            if (!second && !is_fixture(touch->other))
                continue;
            touch->rigid |=
                touch->is_plastic && (first->collapsed || (second && second->collapsed));
            if (!touch->rigid)
                continue;
            spreads |= !first->collapsed || (second && !second->collapsed);
            first->collapsed = true;
            if (second)
                second->collapsed = true;
        }
        instant->space->work += instant->touches.count;
    }
}

static bool has_changed(const Instant *instant, Id id)
{
    const Participant *participant = instant_participant(instant, id);
    return participant && participant->struck_in + 1 == instant->round;
}

/* Returns how many touches are striking, and brings their balls in. */
static size_t judge_all(Instant *instant, bool *any_rigid)
{
    size_t striking = 0;
    const size_t judged = instant->round > 1 ? instant->touches.count : 0;
    size_t brought_in = judged;
    /* Admitting a ball adds touches, which this loop then judges too. */
    for (size_t i = 0; i < instant->touches.count; i++) {
        Touch *touch = &instant->touches.items[i];
        if (i >= judged || touch->striking || has_changed(instant, touch->ball) ||
            has_changed(instant, touch->other))
            judge(instant, touch, *any_rigid);
        *any_rigid |= touch->rigid;
        if (touch->striking) {
            striking++;
            admit(instant, touch->other);
        }
        for (; striking > 0 && brought_in <= i; brought_in++)
            if (takes_part_unstruck(instant, instant->touches.items[brought_in].other))
                admit(instant, instant->touches.items[brought_in].other);
    }
    if (*any_rigid)
        spread_collapse(instant);
    instant->space->work += 2 * instant->touches.count;
    return striking;
}

static bool is_time_to_check_room(const Instant *instant, size_t round)
{
    if (round > 0 && (round < FIRST_ROOM_CHECK || (round & (round - 1)) != 0))
        return false;
    size_t on_fixtures = 0;
    for (size_t i = 0; i < instant->touches.count; i++)
        on_fixtures += is_fixture(instant->touches.items[i].other);
    return on_fixtures >= 2 && (round > 0 || instant->participants.count == 1);
}

static void take_rounds(Instant *instant)
{
    bool any_rigid = false;
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        instant->round = round + 1;
        if (judge_all(instant, &any_rigid) == 0 || instant->space->out_of_memory)
            return;
        if (is_time_to_check_room(instant, round))
            round_mark_blocked(instant);
        if (!round_take(instant) || instant->touches.count == 1)
            return;
    }
}

static void join_both(Instant *instant, Id ball, Id other)
{
    resting_join(instant->resting, ball);
    if (!is_fixture(other))
        resting_join(instant->resting, other);
}

/* A heavy ball would spend as many impacts on light ones as it outweighs them. So everything that
 * is all but touching is stopped at once, as those impacts would have stopped it in the end. */
static void stop_jam(Instant *instant)
{
    for (size_t i = 0; i < instant->touches.count; i++) {
        instant->touches.items[i].rigid = instant->touches.items[i].striking = true;
        admit(instant, instant->touches.items[i].other);
    }
    if (instant->space->out_of_memory)
        return;
    instant->round = 1;
    round_take(instant);
    for (size_t i = 0; i < instant->participants.count; i++) {
        resting_join(instant->resting, instant->participants.items[i].ball);
        traits_of(instant->space, instant->participants.items[i].ball)->rapid_impacts = 0;
    }
    instant->resting->next_step = instant->space->now;
}

/* Pairs that impacts and straight walls cannot keep apart go to the resting set. */
static void make_lasting_contacts(Instant *instant)
{
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Touch *touch = &instant->touches.items[i];
        const bool fall_alike = !is_fixture(touch->other) &&
                                body_of(instant->space, touch->ball)->falling &&
                                body_of(instant->space, touch->other)->falling;
        if (fall_alike && !touch->rigid)
            continue;
        const Pair pair = pair_of(instant->space, touch->ball, touch->other);
        const Gap gap = pair_gap(&pair);
        const PairState state = pair_state(&pair, &gap);
        if (state == PAIR_PRESSED || (touch->rigid && state == PAIR_STRIKING))
            join_both(instant, touch->ball, touch->other);
    }
}

void instant_resolve(Instant *instant, Id ball)
{
    instant->participants.count = instant->touches.count =
        instant->scheduler->grid->neighbours.count = 0;
    instant->stops = 0;
    instant->is_jammed = traits_of(instant->space, ball)->rapid_impacts >= JAM_RAPID_IMPACTS &&
                         body_of(instant->space, ball)->mode == MODE_RESTING;
    admit(instant, ball);
    if (instant->is_jammed)
        stop_jam(instant);
    else
        take_rounds(instant);

    for (size_t i = 0; i < instant->participants.count; i++) {
        const Participant *participant = &instant->participants.items[i];
        const Mode mode = body_of(instant->space, participant->ball)->mode;
        if (mode == MODE_SLIDING || (mode == MODE_FLYING && participant->touches_segment))
            slide_settle(instant->ledger, participant->ball, participant->neighbours);
        if (mode == MODE_RESTING && participant->struck_in > 0)
            resting_disturb(instant->resting, participant->ball);
        else if (mode != MODE_RESTING &&
                 traits_of(instant->space, participant->ball)->rapid_impacts >=
                     COLLAPSE_RAPID_IMPACTS)
            resting_join(instant->resting, participant->ball);
    }
    make_lasting_contacts(instant);
    for (size_t i = 0; i < instant->participants.count; i++) {
        const Participant *participant = &instant->participants.items[i];
        traits_of(instant->space, participant->ball)->participant = 0;
        predict(instant->scheduler, participant->ball, participant->neighbours);
    }
}
