/* Impacts at one instant are taken in rounds. A round solves together the touching pairs that
 * approach, and only those: generalized reflections (Smith, Kaufman, Vouga, Tamstorf and Grinspun,
 * 2012). One pair at a time would spoil a symmetric break, and all at once the cradle. */
#include "physics/instant.h"

#include "physics/predict.h"
#include "physics/round.h"
#include "physics/slide.h"

enum {
    MOST_ROUNDS = 4096,  /* at one look; the rest follow at the next, so that a budget can bite */
    COLLAPSE_BLOWS = 24, /* on one lossy pair in one instant: they will never end */
    JAM_BLOWS = 256,     /* the same for an elastic pair among collapsed ones */
    FIRST_ROOM_CHECK =
        8, /* rounds before asking whether there is room, and then at each doubling */
    COLLAPSE_RATTLES = 32, /* lossy impacts in a row on one ball, with next to no flight between */
};

/* Flight shorter than this share of a radius makes an impact a rattle: on a ball; on a fixture. */
static const double RATTLE_TRAVEL = 0.01;
static const double CHATTER_TRAVEL = 1e-5;

static void find_touches(CaromWorld *world, Party *party)
{
    const Id ball = party->ball;
    const Body *body = body_of(world, ball);
    const Vec position = motion_of(world, ball).position;
    const Neighbours neighbours = party->neighbours;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(world, neighbours, i);
        if (!is_fixture(other)) {
            const Vec offset = carom_sub(position, motion_of(world, other).position);
            const bool near = balls_are_near(offset, body->radius + body_of(world, other)->radius);
            if ((!near && !body->has_allowance) || traits_of(world, other)->party != 0)
                continue; /* an earlier party has listed its own touches */
        }
        const Pair pair = pair_of(world, ball, other);
        const Gap gap = pair_gap(&pair);
        if (!pair_touches(&pair, &gap) || pair_is_hidden(world, &pair, &gap, neighbours))
            continue;
        party->touches_segment |= is_segment(world, other);
        WORLD_PUSH(world, world->scratch.instant.touches,
                   (Touch){.ball = ball, .other = other, .normal = gap.normal});
    }
}

static void admit(CaromWorld *world, Id ball)
{
    Instant *instant = &world->scratch.instant;
    if (is_fixture(ball) || traits_of(world, ball)->party != 0)
        return;
    if (body_of(world, ball)->mode == MODE_ASLEEP)
        crowd_wake(world, ball);
    const Neighbours neighbours = neighbours_find(world, ball);
    const Party party = {
        .ball = ball, .arrival = motion_of(world, ball).velocity, .neighbours = neighbours};
    if (!WORLD_PUSH(world, instant->parties, party))
        return;
    traits_of(world, ball)->party = (uint32_t)instant->parties.count;
    find_touches(world, &instant->parties.items[instant->parties.count - 1]);
}

static bool rattles_without_end(CaromWorld *world, Id ball, const Gap *gap, double short_flight)
{
    Traits *traits = traits_of(world, ball);
    const double flight = -gap->speed * (world->now - traits->last_impact);
    traits->rattles = flight < short_flight ? traits->rattles + 1 : 0;
    traits->last_impact = world->now;
    return traits->rattles >= COLLAPSE_RATTLES;
}

static bool meets_crowd(const CaromWorld *world, const Pair *pair)
{
    return body_of(world, pair->ball)->mode == MODE_CROWDED ||
           body_of(world, pair->other)->mode == MODE_CROWDED;
}

/* Marks two balls for the crowd if their impact looks like one of an endless run. Against the crowd
 * even elastic ones count: a ball that carried its load by rattling would escape the ticks. */
static void watch_for_collapse(CaromWorld *world, const Pair *pair, const Gap *gap)
{
    const bool first = rattles_without_end(world, pair->ball, gap, RATTLE_TRAVEL * pair->size);
    const bool second = rattles_without_end(world, pair->other, gap, RATTLE_TRAVEL * pair->size);
    const bool lands_on_pile = !crowd_is_small(&world->crowd) &&
                               -gap->speed < world->crowd.gentle_speed && meets_crowd(world, pair);
    if (first || second || lands_on_pile)
        traits_of(world, pair->ball)->rattles = traits_of(world, pair->other)->rattles =
            COLLAPSE_RATTLES;
}

/* One wall can be bounced on to the end, but between two things a ball may chatter for ever, losing
 * a little each time. */
static void watch_for_chatter(CaromWorld *world, const Pair *pair, const Gap *gap)
{
    Traits *traits = traits_of(world, pair->ball);
    const double slip = fabs(carom_cross(gap->normal, pair->motion.velocity));
    const bool loses =
        pair->surface.restitution < 1 || (pair->surface.friction > 0 && slip > pair->speed_noise);
    if (loses && (!pair->fixture || traits->link != pair->other))
        rattles_without_end(world, pair->ball, gap, CHATTER_TRAVEL * pair->size);
    if (pair->fixture && body_of(world, pair->ball)->mode == MODE_FLYING)
        traits->link = pair->other;
}

/* Sets the touch up for the coming round. */
static void judge(CaromWorld *world, Touch *touch, bool any_rigid)
{
    const Pair pair = pair_of(world, touch->ball, touch->other);
    const Gap gap = pair_gap(&pair);
    touch->striking = pair_state(&pair, &gap) == PAIR_STRIKING;
    if (!touch->striking)
        return;
    const bool gentle = pair.crowded && -gap.speed <= pair.gentle_speed +
                                                          crowd_squeeze(world, pair.ball) +
                                                          crowd_squeeze(world, pair.other);
    touch->restitution = gentle ? 0 : pair.surface.restitution;
    touch->friction = pair.surface.friction;
    const bool lossy = touch->restitution < 1;
    if (!pair.fixture && !pair.crowded && (lossy || meets_crowd(world, &pair)))
        watch_for_collapse(world, &pair, &gap);
    else if (!pair.crowded && touch->blows == 0)
        watch_for_chatter(world, &pair, &gap);
    if (pair.crowded && gap.width < -CROWD_ALARM * pair.size)
        world->crowd.next_tick = world->now; /* its forces have gone badly stale */
    if ((touch->restitution == 0 && touch->blows > 0) ||
        (lossy && touch->blows >= COLLAPSE_BLOWS) ||
        ((any_rigid || touch->friction > 0) && touch->blows >= JAM_BLOWS))
        touch->rigid = true;
    touch->blows++;
}

/* Returns how many touches are striking, and brings their balls in. */
static size_t judge_all(CaromWorld *world, bool *any_rigid)
{
    Instant *instant = &world->scratch.instant;
    size_t striking = 0;
    /* Admitting a ball adds touches, which this loop then judges too. */
    for (size_t i = 0; i < instant->touches.count; i++) {
        Touch *touch = &instant->touches.items[i];
        judge(world, touch, *any_rigid);
        *any_rigid |= touch->rigid;
        if (touch->striking) {
            striking++;
            admit(world, touch->other);
        }
    }
    world->work += 2 * instant->touches.count;
    return striking;
}

static bool is_time_to_check_room(const Instant *instant, size_t round)
{
    if (round > 0 && (round < FIRST_ROOM_CHECK || (round & (round - 1)) != 0))
        return false;
    size_t on_fixtures = 0;
    for (size_t i = 0; i < instant->touches.count; i++)
        on_fixtures += is_fixture(instant->touches.items[i].other);
    return on_fixtures >= 2 && (round > 0 || instant->parties.count == 1);
}

static void take_rounds(CaromWorld *world)
{
    const Instant *instant = &world->scratch.instant;
    bool any_rigid = false;
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        if (judge_all(world, &any_rigid) == 0 || world->out_of_memory)
            return;
        if (is_time_to_check_room(instant, round))
            round_mark_blocked(world);
        if (!round_take(world) || instant->touches.count == 1)
            return;
    }
}

static void join_both(CaromWorld *world, Id ball, Id other)
{
    crowd_join(world, ball);
    if (!is_fixture(other))
        crowd_join(world, other);
}

/* Pairs that impacts and straight walls cannot keep apart go to the crowd. */
static void make_lasting_contacts(CaromWorld *world)
{
    const Instant *instant = &world->scratch.instant;
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Touch *touch = &instant->touches.items[i];
        const bool fall_alike = !is_fixture(touch->other) && body_of(world, touch->ball)->falling &&
                                body_of(world, touch->other)->falling;
        if (fall_alike && !touch->rigid)
            continue;
        const Pair pair = pair_of(world, touch->ball, touch->other);
        const Gap gap = pair_gap(&pair);
        const PairState state = pair_state(&pair, &gap);
        if (state == PAIR_PRESSED || (touch->rigid && state == PAIR_STRIKING))
            join_both(world, touch->ball, touch->other);
    }
}

void instant_resolve(CaromWorld *world, Id ball)
{
    Instant *instant = &world->scratch.instant;
    instant->parties.count = instant->touches.count = world->scratch.neighbours.count = 0;
    admit(world, ball);
    take_rounds(world);

    for (size_t i = 0; i < instant->parties.count; i++) {
        const Party *party = &instant->parties.items[i];
        const Mode mode = body_of(world, party->ball)->mode;
        if (mode == MODE_SLIDING || (mode == MODE_FLYING && party->touches_segment))
            slide_settle(world, party->ball, party->neighbours);
        if (mode == MODE_CROWDED && party->struck)
            crowd_disturb(world, party->ball,
                          carom_sub(body_of(world, party->ball)->velocity, party->arrival));
        else if (traits_of(world, party->ball)->rattles >= COLLAPSE_RATTLES)
            crowd_join(world, party->ball);
    }
    make_lasting_contacts(world);
    for (size_t i = 0; i < instant->parties.count; i++) {
        const Party *party = &instant->parties.items[i];
        traits_of(world, party->ball)->party = 0;
        predict(world, party->ball, party->neighbours);
    }
}
