/* Impacts at one instant are taken in rounds. A round solves together the touching pairs that
 * approach, and only those: generalized reflections (Smith, Kaufman, Vouga, Tamstorf and Grinspun,
 * 2012). One pair at a time would spoil a symmetric break, and all at once the cradle. */
#include "physics/events/simultaneous.h"

#include "physics/events/collapse.h"
#include "physics/events/hot_wall.h"
#include "physics/events/lasting.h"
#include "physics/events/limits.h"
#include "physics/events/participants.h"
#include "physics/events/round.h"
#include "physics/events/sticking.h"

enum {
    LARGEST_EXACT_SET = 64,  /* of resting balls; more are a pile */
    JAM_RAPID_IMPACTS = 128, /* on a resting ball */
    DEEP_COLLAPSE = 8,       /* stopping rounds in one instant */
    LARGEST_GROUP = 1000,    /* past which balls take part only once they are struck */
    MOST_ROUNDS = 4096, /* at one check; the rest follow at the next, so that a budget can bite */
    COLLAPSE_IMPACTS = 24, /* on one lossy pair in one instant: they will never end */
    JAM_IMPACTS = 256,     /* the same for an elastic pair among collapsed ones */
    FIRST_ROOM_CHECK =
        8, /* rounds before asking whether there is room, and then at each doubling */
};

/* Sets the touch up for the coming round. */
static void judge(Instant *instant, Touch *touch, bool any_rigid)
{
    const Pair pair = pair_of(instant->space, touch->ball, touch->other);
    const Gap gap = pair_gap(&pair);
    touch->striking = !touch->is_joined && pair_state(&pair, &gap) == PAIR_STRIKING;
    if (!touch->striking)
        return;
    const bool is_slow =
        pair.resting && -gap.speed <= pair.restitution_threshold +
                                          resting_squeeze(instant->resting, pair.ball) +
                                          resting_squeeze(instant->resting, pair.other);
    touch->restitution = is_slow || touch->is_held ? 0 : pair.surface.restitution;
    sticking_prepare(instant->space, touch);
    const bool lossy = touch->restitution < 1;
    collapse_watch(instant, &pair, &gap, lossy, touch->impacts == 0);
    if (pair.resting && gap.width < -DEEP_PENETRATION * pair.size)
        instant->resting->next_step = instant->space->now; /* its forces have gone badly stale */
    if ((touch->restitution == 0 && touch->impacts > 0) ||
        (lossy && touch->impacts >= COLLAPSE_IMPACTS) ||
        ((any_rigid || touch->friction > 0) && touch->impacts >= JAM_IMPACTS))
        touch->rigid = true;
    touch->impacts++;
}

/* A group that is struck in two places must have both in its first round, so all of it takes part.
 * A pile is approximate anyway, and too large to go through at every impact. But a collapse that
 * runs deep into one with no restitution would be solved afresh for each layer that it reached. */
static bool takes_part_unstruck(const Instant *instant, const Touch *touch)
{
    const Id id = touch->other;
    if (is_fixture(id) || instant->participants.count >= LARGEST_GROUP)
        return false;
    const Mode mode = body_of(instant->space, id)->mode;
    return (mode == MODE_FLYING || mode == MODE_SLIDING || mode == MODE_ON_PATH ||
            instant->resting->members.count <= LARGEST_EXACT_SET ||
            (touch->is_plastic && instant->stops >= DEEP_COLLAPSE));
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
            if (!first || (!second && !is_fixture(touch->other)))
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
    size_t striking = limits_judge(instant);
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
            participants_admit(instant, touch->other);
        }
        for (; striking > 0 && brought_in <= i; brought_in++)
            if (takes_part_unstruck(instant, &instant->touches.items[brought_in]))
                participants_admit(instant, instant->touches.items[brought_in].other);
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
        if (hot_walls_strike(instant))
            continue;
        if (is_time_to_check_room(instant, round))
            round_mark_blocked(instant);
        const bool is_solved = round_take(instant);
        sticking_join(instant);
        if (!is_solved)
            break;
        if (instant->touches.count == 1 && instant->limits.count == 0)
            return;
    }
    instant->room_checks.next = 0; /* a driven wall may be the cause */
}

/* A heavy ball would spend as many impacts on light ones as it outweighs them. So everything that
 * is all but touching is stopped at once, as those impacts would have stopped it in the end. */
static void stop_jam(Instant *instant)
{
    for (size_t i = 0; i < instant->touches.count; i++) {
        instant->touches.items[i].rigid = instant->touches.items[i].striking = true;
        participants_admit(instant, instant->touches.items[i].other);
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

static void resolve(Instant *instant, Id ball, bool is_jammed)
{
    instant->stops = 0;
    instant->is_jammed = is_jammed;
    participants_begin(instant, ball, instant->is_jammed ? COLLAPSE_TRAVEL : 0);
    if (instant->is_jammed)
        stop_jam(instant);
    else
        take_rounds(instant);
    lasting_settle(instant);
    participants_end(instant);
    for (size_t i = 0; i < instant->participants.count && !instant->space->out_of_memory; i++)
        predict(instant->scheduler, instant->participants.items[i].ball,
                instant->participants.items[i].neighbours);
}

void instant_resolve(Instant *instant, Id ball)
{
    resolve(instant, ball,
            traits_of(instant->space, ball)->rapid_impacts >= JAM_RAPID_IMPACTS &&
                body_of(instant->space, ball)->mode == MODE_RESTING);
}

void instant_stop(Instant *instant, Id ball)
{
    resolve(instant, ball, true);
}
