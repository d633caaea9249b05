#include "physics/impacts/settle.h"

#include "physics/impacts/participants.h"
#include "physics/islands/mode.h"
#include "physics/islands/progress.h"

static void choose_mode(Instant *instant, Id seed)
{
    mode_choose(instant->island, seed);
    for (size_t i = 1; i < instant->island->series.particles.count; i++)
        participants_add_bystander(instant, instant->island->series.particles.items[i].body);
}

/* `jam_rate` is INFINITY for what joins a pile that is there, or a heap that is about to be one. */
static void join_pile(Instant *instant, Leg leg, double jam_rate)
{
    if (jam_rate < INFINITY && !pile_of(instant->space, leg.a) && !pile_of(instant->space, leg.b))
        space_note_approximation(instant->space, leg.a, CAROM_ENDLESS_EVENTS);
    const Id other = is_dynamic(instant->space, leg.b) ? leg.b : NO_ID;
    participants_add_bystander(instant, other);
    mode_jam(instant->ledger, leg.a, other, jam_rate);
}

/* For a pair that impacts and straight walls have not kept apart. */
static void make_lasting(Instant *instant, Constraint contact, bool is_rigid)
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
        if (meets_pile || progress_add_debt(space, leg.a, PENALTY, rate))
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

/* The quick ways come first, and most balls need no other. */
void settle_participants(Instant *instant)
{
    Space *space = instant->space;

    for (size_t i = 0; i < instant->touches.count; i++)
        if (instant->touches.items[i].jam > 0)
            join_pile(instant, instant->touches.items[i].constraint.leg,
                      instant->touches.items[i].jam);
    bool touches_wall = false;
    EACH_TOUCH (touch, instant)
        touches_wall |= is_contact(touch) && is_segment(space, touch->constraint.other);
    for (size_t i = 0; i < instant->participants.count; i++) {
        const Participant *participant = &instant->participants.items[i];
        const Mode mode = body_of(space, participant->body)->mode;
        if (mode == MODE_SLIDING || (mode == MODE_FLYING && touches_wall))
            mode_choose_alone(instant->ledger, participant->body, participant->neighbours);
        else if (mode == MODE_PILE && participant->struck_in > 0)
            pile_disturb(space, participant->body);
    }
    for (size_t i = 0; i < instant->participants.count && !space->out_of_memory; i++)
        if (mode_is_due(space, instant->participants.items[i].body))
            choose_mode(instant, instant->participants.items[i].body);
    for (size_t i = 0; i < instant->touches.count && !space->out_of_memory; i++) {
        const Touch *touch = &instant->touches.items[i];
        if (is_contact(touch) && !touch->is_joined)
            make_lasting(instant, touch->constraint, touch->rigid);
    }
}
