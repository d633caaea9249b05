/* Impacts at one instant are taken in rounds. A round solves together the touching pairs that
 * approach, and only those: generalized reflections (Smith, Kaufman, Vouga, Tamstorf and Grinspun,
 * 2012). Taking one pair at a time would spoil a symmetric pool break, and taking all touching
 * pairs at once would spoil Newton's cradle. */
#include "physics/impacts/instant.h"
#include "physics/islands/mode.h"
#include "physics/islands/progress.h"

/* Impacts add to the balls' backlogs, to catch a run of them that would never end. */

static bool is_listed(const Id *list, size_t count, Id id)
{
    while (count > 0 && list[count - 1] != id)
        count--;
    return count > 0;
}

/* Whether the balls that all but touch this one, and each other, would make a heap. */
static bool is_crowded(const Instant *instant, Id ball)
{
    const Space *space = instant->space;
    Id found[CONTACTS_FOR_EACH * MOST_LOOSE + 2] = {ball};
    size_t count = 1;
    IslandSize size = {.loose = is_loose(space, ball)};
    for (size_t next = 0; next < count; next++) {
        const Vec position = motion_of(space, found[next]).position;
        const double radius = body_of(space, found[next])->radius;
        const Neighbours neighbours = neighbours_find(instant->scheduler->grid, found[next]);
        for (size_t i = 0, touches = 0; i < neighbours.count; i++) {
            const Id other = neighbour(neighbours, i);
            if (is_fixture(other) ||
                !balls_are_near(carom_sub(position, motion_of(space, other).position),
                                (1 + NO_ROOM) * (radius + body_of(space, other)->radius)))
                continue;
            size.is_branched |= ++touches > 2;
            if (is_listed(found, count, other))
                continue;
            found[count++] = other;
            size.loose += is_loose(space, other);
            size.contacts++;
            if (is_in_pile(space, other) || mode_is_heap(size))
                return true;
        }
    }
    return mode_is_heap(size);
}

/* Whether a gap that closes at this speed, which is negative, was all but shut at the ball's last
 * event. */
static bool is_rapid(const Space *space, Id ball, double speed, double size)
{
    return -speed * (space->now - dynamics_of(space, ball)->backlog_time) < NO_ROOM * size;
}

static double natural_rate(double acceleration, double speed, double size)
{
    return (sqrt(acceleration * size) - speed) / size;
}

/* For a touch that is striking, once its restitution is known. A lossy impact costs one event. But
 * where a pile is involved or is about to form, there is no exact answer to pay for, and rapid
 * impacts soon add up. Against a pile even elastic ones count: a ball that carried its load by
 * chattering would escape the solver. */
static void count_impact(Instant *instant, Touch *touch, const Pair *pair, const Gap *gap)
{
    const Space *space = instant->space;
    const Id other = dynamic_behind(space, pair->other);
    const Pile *pile = pile_of(space, pile_of(space, pair->ball) ? pair->ball : other);
    const double slip = fabs(carom_cross(gap->normal, pair->motion.velocity));
    if (!pile && touch->restitution == 1 &&
        (pair->surface.friction == 0 || slip <= pair->speed_noise))
        return;
    const bool rattles = is_rapid(space, pair->ball, gap->speed, pair->size);
    if (rattles && !pile && other != NO_ID && instant->crowd == CROWD_UNKNOWN)
        instant->crowd = is_crowded(instant, pair->ball) ? CROWD_FOUND : CROWD_NONE;
    const double work = rattles && (pile || instant->crowd == CROWD_FOUND) ? PENALTY : 1;
    const double rate = natural_rate(pair->acceleration_scale, gap->speed, pair_scale(pair));
    bool jams = progress_add_backlog(space, pair->ball, work, rate);
    if (other != NO_ID)
        jams |= progress_add_backlog(space, other, work, rate);
    /* What lands softly on a large pile is part of it at once. */
    if (pile && !pile_is_small(pile) && -gap->speed < pile->threshold)
        jams = true;
    if (jams && !pair->pile)
        touch->jam = work == 1 && !pile ? rate : INFINITY;
}

/* The same for a link that is about to snap taut. A string is a contact turned inside out: it opens
 * and shuts at the least blow. So a long rope that rattles is a crowd too, and its rapid, lossy
 * snaps add up in the same way. */
static void count_snap(const Instant *instant, Touch *touch)
{
    const Space *space = instant->space;
    const Constraint *string = &touch->constraint;
    const Id ball = string->leg.a;
    if (instant->strings <= FEW_LOOSE || string->is_two_sided || string->restitution == 1 ||
        pile_of(space, ball) || !is_rapid(space, ball, string->speed, string->size))
        return;
    const double rate =
        natural_rate(acceleration_scale_of(space, ball), string->speed, string->size);
    if (progress_add_backlog(space, ball, PENALTY, rate))
        touch->jam = rate;
}

/* After the impacts of an instant: has each participant's island, which has been dissolved, choose
 * how it goes on. */

static void choose_mode(Instant *instant, Id seed)
{
    mode_choose(instant->island, seed);
    for (size_t i = 1; i < instant->island->series.particles.count; i++)
        participants_add(instant, instant->island->series.particles.items[i].body);
}

/* `jam_rate` is INFINITY for what joins a pile that is there, or a heap that is about to be one. */
static void join_pile(Instant *instant, Leg leg, double jam_rate)
{
    if (jam_rate < INFINITY && !pile_of(instant->space, leg.a) && !pile_of(instant->space, leg.b)) {
        for (size_t i = 0; i < instant->participants.count; i++)
            mode_stop_if_light(instant->space, instant->participants.items[i].body);
        if (instant->space->fault == CAROM_OK && !is_crowded(instant, leg.a))
            space_note_approximation(instant->space, leg.a, CAROM_ENDLESS_EVENTS);
    }
    const Id other = is_dynamic(instant->space, leg.b) ? leg.b : NO_ID;
    participants_add(instant, other);
    mode_jam(instant->ledger, leg.a, other, jam_rate);
}

/* For a pair that impacts and straight walls have not kept apart. */
static void keep_in_contact(Instant *instant, Constraint contact, bool is_rigid)
{
    const Space *space = instant->space;
    const Leg leg = contact.leg;
    const bool fall_alike = !is_fixture(contact.other) && body_of(space, leg.a)->falling &&
                            body_of(space, leg.b)->falling;
    const bool meets_pile = pile_of(space, leg.a) || (leg.b != NO_ID && is_in_pile(space, leg.b));
    const bool share_pile = meets_pile && pile_of(space, leg.a) == pile_of(space, leg.b);
    if (!is_rigid &&
        (fall_alike || share_pile || (body_of(space, leg.a)->mode == MODE_SERIES && !meets_pile)))
        return;
    const Pair pair = pair_of(space, leg.a, contact.other);
    const Gap gap = pair_gap(&pair);
    const PairState state = pair_state(&pair, &gap);
    if (is_rigid && state == PAIR_STRIKING) {
        /* Bringing another contact to rest may have done it, and one more impact will settle it. */
        const double rate = sqrt(pair.acceleration_scale / pair_scale(&pair));
        if (meets_pile || progress_add_backlog(space, leg.a, PENALTY, rate))
            join_pile(instant, leg, rate);
    } else if (state == PAIR_PRESSED && meets_pile) {
        join_pile(instant, leg, INFINITY);
    } else if (state == PAIR_PRESSED && body_of(space, leg.a)->mode != MODE_SERIES) {
        choose_mode(instant, leg.a);
        /* Two walls may press on it in a way that slide.c does not follow. */
        const Pair again = pair_of(space, leg.a, contact.other);
        const Gap its_gap = pair_gap(&again);
        if (!again.on_path && pair_state(&again, &its_gap) == PAIR_PRESSED)
            join_pile(instant, leg, sqrt(pair.acceleration_scale / pair.size));
    }
}

/* Tries flying or sliding alone first, which is cheap and is all that most balls need. */
static void settle_participants(Instant *instant)
{
    Space *space = instant->space;

    bool touches_wall = false;
    EACH_TOUCH (touch, instant) {
        if (touch->jam > 0)
            join_pile(instant, touch->constraint.leg, touch->jam);
        touches_wall |= is_contact(touch) && is_segment(space, touch->constraint.other);
    }
    for (size_t i = 0; i < instant->participants.count; i++) {
        const Participant *participant = &instant->participants.items[i];
        const Mode mode = body_of(space, participant->body)->mode;
        if (mode == MODE_SLIDING || (mode == MODE_FLYING && touches_wall))
            mode_choose_alone(instant->ledger, participant->body, participant->neighbours);
        else if (mode == MODE_PILE && participant->struck_in > 0)
            pile_disturb(space, participant->body);
    }
    for (size_t i = 0; i < instant->participants.count; i++)
        if (mode_is_due(space, instant->participants.items[i].body))
            choose_mode(instant, instant->participants.items[i].body);
    EACH_TOUCH (touch, instant)
        if (is_contact(touch) && !touch->is_joined)
            keep_in_contact(instant, touch->constraint, touch->rigid);
}

enum {
    LARGEST_GROUP = 1000, /* past which balls take part only once they are struck */
    DEEP_COLLAPSE = 8,    /* stopping rounds, after which the balls of a pile take part unstruck */
    MOST_WORK = 1500000, /* at one check; the rest follows at the next, so that a budget can bite */
    /* Impacts on one lossy pair in one instant, after which they are taken never to end. */
    MOST_IMPACTS = 500,
    MOST_IMPACTS_IN_A_CROWD = 24,
    MOST_SWINGS = 50, /* of light balls, each of which may put another out of line */
};

/* Impacts that have died down to this share of the first have reached their limit. */
static const double DIED_DOWN = 1e-10;

static void classify_link(const Instant *instant, Touch *touch)
{
    const Space *space = instant->space;
    Constraint *link = &touch->constraint;
    const Pile *pile = pile_of(space, link->leg.a);
    constraint_measure(space, link, space->now);
    const double closing = link->is_two_sided ? fabs(link->speed) : -link->speed;
    touch->striking =
        closing > constraint_resting_speed(space, link, REST_LOSSY) + (pile ? pile->threshold : 0);
    const bool rests = closing * link->restitution <=
                       constraint_resting_speed(space, link, resting_share(link->restitution));
    touch->restitution =
        rests || (touch->striking && massless_can_follow(instant, touch)) ? 0 : link->restitution;
    if (touch->striking)
        count_snap(instant, touch);
}

static void classify_contact(Instant *instant, Touch *touch)
{
    Space *space = instant->space;
    const Pair pair = pair_of(space, touch->constraint.leg.a, touch->constraint.other);
    const Gap gap = pair_gap(&pair);
    touch->constraint.speed = gap.speed;
    touch->striking = !touch->is_joined && pair_state(&pair, &gap) == PAIR_STRIKING;
    if (!touch->striking)
        return;
    const bool is_slow = pair.pile && -gap.speed <= pair.pile->threshold +
                                                        pile_squeeze(space, pair.ball) +
                                                        pile_squeeze(space, pair.other);
    touch->restitution =
        is_slow || massless_can_follow(instant, touch) ? 0 : pair_restitution(&pair, &gap);
    /* A fall through the rounding of a gap gives this speed, and could keep a ball rattling between
     * two things for ever. */
    const bool is_rounding = square(gap.speed) < 4 * pair.tolerance * pair.acceleration_scale;
    touch->rigid |=
        is_rounding && instant->touches.count > 1 && !pair.pile && pair.surface.restitution < 1;
    sticking_prepare(space, touch);
    count_impact(instant, touch, &pair, &gap);
    if (pair.pile && gap.width < -DEEP_PENETRATION * pair.size) /* its forces have gone stale */
        pile_step_by(space, pile_of(space, pair.ball), space->now);
}

/* Sets the touch up for the coming round. */
static void classify(Instant *instant, Touch *touch, bool any_rigid)
{
    if (is_contact(touch))
        classify_contact(instant, touch);
    else
        classify_link(instant, touch);
    if (!touch->striking || touch->constraint.is_two_sided)
        return;
    const double closing = -touch->constraint.speed;
    const bool is_crowd = instant->crowd == CROWD_FOUND ||
                          pile_of(instant->space, touch->constraint.leg.a) ||
                          instant->touches.count > MOST_CONTACTS;
    const bool loses = touch->restitution < 1;
    instant->fastest = greater(instant->fastest, closing);
    if (touch->impacts > 0 && (loses || any_rigid || touch->constraint.friction > 0))
        touch->rigid |=
            touch->restitution == 0 || closing < DIED_DOWN * instant->fastest ||
            touch->impacts >= (is_crowd && loses ? MOST_IMPACTS_IN_A_CROWD : MOST_IMPACTS);
    touch->impacts++;
}

/* A group that is struck in two places must have both in its first round, so all of it takes part.
 * A pile is approximate anyway, and too large to go through at every impact. But a collapse that
 * runs deep into one with no restitution would be solved afresh for each layer that it reached. */
static bool takes_part_unstruck(const Instant *instant, const Touch *touch)
{
    const Id id = touch->constraint.leg.b;
    if (id == NO_ID || instant->participants.count >= LARGEST_GROUP)
        return false;
    const Pile *pile = pile_of(instant->space, id);
    return !pile || pile->members.count <= MOST_CONTACTS || is_mover(instant->space, id) ||
           (touch->constraint.restitution == 0 && instant->stops >= DEEP_COLLAPSE);
}

/* Returns whether it has marked a ball as collapsed that was not before. */
static bool spread_along(const Instant *instant, Touch *touch)
{
    Participant *first = participant_of(instant, touch->constraint.leg.a);
    Participant *second = participant_of(instant, touch->constraint.leg.b);
    if (touch->is_joined || (!second && is_dynamic(instant->space, touch->constraint.leg.b)))
        return false;
    const bool is_reached = first->collapsed || (second && second->collapsed);
    touch->rigid |= is_reached && touch->constraint.restitution == 0;
    if (!touch->rigid)
        return false;
    const bool is_new = !first->collapsed || (second && !second->collapsed);
    first->collapsed = true;
    if (second)
        second->collapsed = true;
    return is_new;
}

/* A collapse would pass along touches with no restitution one at a time, and come back from each.
 * Where it ends is the same if they are all stopped at once. */
static void spread_collapse(Instant *instant)
{
    for (bool spreads = true; spreads;) {
        spreads = false;
        EACH_TOUCH (touch, instant)
            spreads |= spread_along(instant, touch);
        for (size_t i = instant->touches.count; i-- > 0;)
            spreads |= spread_along(instant, &instant->touches.items[i]);
        instant->space->cost += instant->touches.count;
    }
}

static bool has_changed(const Instant *instant, Id body)
{
    const Participant *participant = participant_of(instant, body);
    return participant && participant->struck_in + 1 == instant->round;
}

/* Returns how many touches are striking, and brings their balls in. */
static size_t classify_all(Instant *instant, bool *any_rigid)
{
    size_t striking = 0;
    const size_t classified = instant->round > 1 ? instant->touches.count : 0;
    size_t brought_in = classified;
    /* Admitting a ball adds touches, which this loop then classifies too. */
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Leg leg = instant->touches.items[i].constraint.leg;
        if (leg.b != NO_ID && is_massless(instant->space, leg.b))
            participants_admit(instant, leg.b); /* its links decide whether it gives way */
        Touch *touch = &instant->touches.items[i];
        if (i >= classified || touch->striking || !is_contact(touch) ||
            has_changed(instant, leg.a) || has_changed(instant, leg.b))
            classify(instant, touch, *any_rigid);
        *any_rigid |= touch->rigid;
        if (touch->striking) {
            striking++;
            participants_admit(instant, leg.b);
        }
        for (; striking > 0 && brought_in <= i; brought_in++)
            if (takes_part_unstruck(instant, &instant->touches.items[brought_in]))
                participants_admit(instant, instant->touches.items[brought_in].constraint.leg.b);
        if (striking > 0)
            participants_search_pistons(instant);
    }
    if (*any_rigid)
        spread_collapse(instant);
    instant->space->cost += 2 * instant->touches.count;
    return striking;
}

/* At once for a lone ball, and otherwise after 8 rounds and at each doubling. */
static bool is_time_to_check_room(const Instant *instant, size_t round)
{
    if (round > 0 && (round < 8 || (round & (round - 1)) != 0))
        return false;
    size_t on_fixtures = 0;
    EACH_TOUCH (touch, instant)
        on_fixtures += !is_dynamic(instant->space, touch->constraint.leg.b);
    return round > 0 ? on_fixtures >= 2 || instant->links > 0
                     : on_fixtures >= 2 && instant->participants.count == 1;
}

/* Returns whether there were any. */
static bool take_rounds(Instant *instant)
{
    const uint64_t last_work = instant->space->cost + MOST_WORK;
    bool any_rigid = false;
    for (instant->round = 1; instant->space->cost < last_work; instant->round++) {
        if (classify_all(instant, &any_rigid) == 0)
            return instant->round > 1;
        if (hot_walls_strike(instant))
            continue;
        if (is_time_to_check_room(instant, instant->round - 1))
            instant_mark_blocked(instant);
        const Answer answer = round_take(instant);
        if (answer != ANSWER_NONE)
            sticking_join(instant);
        if (answer == ANSWER_UNFINISHED || instant->space->is_crushing ||
            (instant->touches.count == 1 && instant->links == 0))
            break;
    }
    return true;
}

/* If a wall has stalled, it must halt first, and the stop that follows will settle them. */
static void finish(Instant *instant)
{
    for (size_t i = 0; i < instant->participants.count; i++)
        ledger_dissolve_island(instant->ledger, instant->participants.items[i].body);
    if (!instant->space->is_crushing)
        settle_participants(instant);
    participants_end(instant);
    for (size_t i = 0; i < instant->participants.count; i++)
        predict(instant->scheduler, instant->participants.items[i].body,
                instant->participants.items[i].neighbours);
}

/* Whether a series can go on as it is, when a check has found no impact. Starting it again would
 * make its rounding depend on whatever had caused the check. */
static bool is_undisturbed(const Instant *instant, Id body)
{
    const Space *space = instant->space;
    if (body_of(space, body)->mode != MODE_SERIES || !path_of(space, body)->is_current ||
        path_of(space, body)->end <= space->now)
        return false;
    EACH_TOUCH (touch, instant) {
        const Constraint *contact = &touch->constraint;
        if (!is_contact(touch) ||
            predict_is_held(instant->scheduler, contact->leg.a, contact->other))
            continue;
        const Pair pair = pair_of(space, contact->leg.a, contact->other);
        const Gap gap = pair_gap(&pair);
        if (pair_state(&pair, &gap) == PAIR_PRESSED)
            return false;
    }
    return true;
}

void instant_resolve(Instant *instant, Id body)
{
    Space *space = instant->space;
    /* A member of a pile may go on being struck, as it is under a much heavier ball. */
    if (pile_of(space, body) && dynamics_of(space, body)->backlog > 4 * MOST_BACKLOG) {
        instant_stop(instant, body);
        return;
    }
    participants_begin(instant, body, 0);
    size_t swings = 0;
    for (; swings < MOST_SWINGS && massless_swing(instant); swings++) {
        participants_end(instant);
        participants_begin(instant, body, 0);
    }
    if (!take_rounds(instant) && swings == 0 && is_undisturbed(instant, body)) {
        participants_end(instant);
        predict(instant->scheduler, body, instant->participants.items[0].neighbours);
        return;
    }
    bool is_driven = false;
    EACH_TOUCH (touch, instant)
        is_driven |= is_driving(space, touch->constraint.leg.b);
    finish(instant);
    if (is_driven && !space->is_crushing)
        instant_find_crushing(instant, body);
}

/* A heavy ball would spend as many impacts on light ones as it outweighs them. So everything that
 * is all but touching is stopped at once, as those impacts would have stopped it in the end. */
void instant_stop(Instant *instant, Id body)
{
    Space *space = instant->space;
    participants_begin(instant, body, NO_ROOM);
    for (size_t i = 0; i < instant->touches.count; i++) {
        Touch *touch = &instant->touches.items[i];
        const Id other = touch->constraint.leg.b;
        /* The far reaches of a large pile are left to its next step, which follows at once. But a
         * wall that moves may be squeezing all of it. */
        if (instant->participants.count >= LARGEST_GROUP && space->movers.count == 0 &&
            pile_of(space, other) && !participant_of(instant, other))
            continue;
        touch->rigid = touch->striking = !touch->constraint.is_two_sided;
        touch->jam = is_contact(touch) ? INFINITY : 0;
        participants_admit(instant, other);
        participants_search_pistons(instant);
    }
    instant->round = 1;
    round_take(instant);
    for (size_t i = 0; i < instant->participants.count; i++) {
        const Id member = instant->participants.items[i].body;
        dynamics_of(space, member)->backlog = 0;
        if (pile_of(space, member))
            pile_step_by(space, pile_of(space, member), space->now);
    }
    finish(instant);
}
