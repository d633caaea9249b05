#include "physics/impacts/sticking.h"

#include "physics/impacts/participants.h"
#include "physics/impacts/round.h"
#include "physics/islands/mode.h"

/* So rough that only a graze slips, and the join then stops that. */
static const double STICKING_FRICTION = 1e4;

static bool sticks(const Space *space, const Touch *touch)
{
    const Constraint *contact = &touch->constraint;
    if (!is_contact(touch))
        return false;
    if (is_fixture(contact->other))
        return fixture_of(space, contact->other)->sticky;
    return body_of(space, contact->leg.a)->sticky || body_of(space, contact->other)->sticky;
}

void sticking_prepare(const Space *space, Touch *touch)
{
    if (!sticks(space, touch))
        return;
    touch->restitution = 0;
    touch->constraint.friction = STICKING_FRICTION;
    touch->sticks = true;
}

Vec sticking_set_up(const Space *space, Link *join)
{
    const Id other = join->fixture != NO_ID ? join->fixture : join->ends[1];
    const Pair pair = pair_as_drawn(space, join->ends[0], other);
    join->ends[1] = body_behind(space, other);
    join->normal = pair_gap(&pair).normal;
    join->length = 0;
    return pair.motion.position;
}

void sticking_join(Instant *instant)
{
    Space *space = instant->space;
    for (size_t i = 0; i < instant->touches.count && !space->out_of_memory; i++) {
        Touch *touch = &instant->touches.items[i];
        if (!touch->striking || !touch->sticks || round_must_mend(instant))
            continue;
        touch->is_joined = true;
        touch->striking = touch->rigid = touch->is_taut = false;
        const Constraint *contact = &touch->constraint;
        Link join = {LINK_JOIN, .ends = {contact->leg.a, contact->leg.b},
                     .fixture = is_fixture(contact->other) ? contact->other : NO_ID};
        const Vec anchor = sticking_set_up(space, &join);
        space_add_link(space, join, anchor);
        if (space->out_of_memory)
            return;
        participants_add_link(instant, &space->links.items[space->links.count - 1]);
        const Id other = is_dynamic(space, join.ends[1]) ? join.ends[1] : NO_ID;
        if (!pile_of(space, join.ends[0]) && !pile_of(space, other))
            continue;
        mode_join_pile(instant->ledger, join.ends[0], other);
        if (!space->out_of_memory)
            pile_step_by(space, pile_of(space, join.ends[0]), space->now);
    }
}
