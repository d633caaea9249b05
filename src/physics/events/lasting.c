#include "physics/events/lasting.h"

#include "physics/contacts/slide.h"
#include "physics/events/collapse.h"
#include "physics/events/participants.h"
#include "physics/groups/form.h"

static void settle_alone(Instant *instant, const Participant *participant)
{
    const Id ball = participant->ball;
    const Mode mode = body_of(instant->space, ball)->mode;
    if (mode == MODE_SLIDING || (mode == MODE_FLYING && participant->touches_segment))
        slide_settle(instant->ledger, ball, participant->neighbours);
    if (mode == MODE_RESTING && participant->struck_in > 0)
        resting_disturb(instant->resting, ball);
    else if (mode != MODE_RESTING &&
             traits_of(instant->space, ball)->rapid_impacts >= COLLAPSE_RAPID_IMPACTS)
        resting_join(instant->resting, ball);
}

static void form_group(Instant *instant, Id seed)
{
    group_form(instant->group, seed);
    for (size_t i = 1; i < instant->group->series.particles.count; i++)
        participants_add_bystander(instant, instant->group->series.particles.items[i].body);
}

/* For a pair that impacts and straight walls cannot keep apart. */
static void make_contact(Instant *instant, const Touch *touch, bool may_be_exact)
{
    const Space *space = instant->space;
    const Id other = dynamic_behind(space, touch->other);
    may_be_exact &= !is_in_pile(space, touch->ball) &&
                    (other == NO_ID || (space->extras.count > 0 && !is_in_pile(space, other)));
    if (may_be_exact && body_of(space, touch->ball)->mode != MODE_ON_PATH)
        form_group(instant, touch->ball);
    if (may_be_exact && body_of(space, touch->ball)->mode == MODE_ON_PATH)
        return;
    resting_join(instant->resting, touch->ball);
    if (other != NO_ID)
        resting_join(instant->resting, other);
}

void lasting_settle(Instant *instant)
{
    const Space *space = instant->space;
    for (size_t i = 0; i < instant->participants.count; i++)
        ledger_dissolve_group(instant->ledger, instant->participants.items[i].ball);
    for (size_t i = 0; i < instant->participants.count; i++)
        settle_alone(instant, &instant->participants.items[i]);
    for (size_t i = 0; i < instant->participants.count && !space->out_of_memory; i++)
        if (group_is_due(space, instant->participants.items[i].ball))
            form_group(instant, instant->participants.items[i].ball);
    for (size_t i = 0; i < instant->touches.count && !space->out_of_memory; i++) {
        const Touch *touch = &instant->touches.items[i];
        const bool fall_alike = !is_fixture(touch->other) && body_of(space, touch->ball)->falling &&
                                body_of(space, touch->other)->falling;
        if (!touch->rigid && (fall_alike || body_of(space, touch->ball)->mode == MODE_ON_PATH))
            continue;
        const Pair pair = pair_of(space, touch->ball, touch->other);
        const Gap gap = pair_gap(&pair);
        const PairState state = pair_state(&pair, &gap);
        if (state == PAIR_PRESSED || (touch->rigid && state == PAIR_STRIKING))
            make_contact(instant, touch, state == PAIR_PRESSED);
    }
}
