#include "physics/events/sticking.h"

#include "physics/events/limits.h"

bool sticking_applies(const Space *space, const Touch *touch)
{
    if (is_fixture(touch->other))
        return fixture_of(space, touch->other)->sticky;
    return body_of(space, touch->ball)->sticky || body_of(space, touch->other)->sticky;
}

void sticking_prepare(const Space *space, Touch *touch)
{
    if (!sticking_applies(space, touch))
        return;
    touch->restitution = 0;
    touch->friction = CAROM_LARGEST;
}

Link sticking_link(const Space *space, Id ball, Id other)
{
    const Pair pair = pair_as_drawn(space, ball, other);
    return (Link){LINK_JOIN,
                  {ball, body_behind(space, other)},
                  .fixture = is_fixture(other) ? other : NO_ID,
                  .anchor = pair.motion.position,
                  .normal = pair_gap(&pair).normal};
}

static bool are_joined(const Space *space, Id ball, Id other)
{
    EACH_LINK (i, space, ball) {
        const Link *link = &space->links.items[i];
        if (link->kind == LINK_JOIN &&
            (is_fixture(other) ? link->fixture : link_other_end(link, ball)) == other)
            return true;
    }
    return false;
}

void sticking_join(Instant *instant)
{
    Space *space = instant->space;
    for (size_t i = 0; i < instant->touches.count && space->extras.count > 0; i++) {
        Touch *touch = &instant->touches.items[i];
        if (!touch->striking || !sticking_applies(space, touch) || limits_need_mending(instant))
            continue;
        touch->is_joined = true;
        touch->striking = touch->rigid = touch->is_held = touch->is_plastic = false;
        if (are_joined(space, touch->ball, touch->other))
            continue;
        space_add_link(space, sticking_link(space, touch->ball, touch->other));
        if (space->out_of_memory)
            return;
        limits_add(instant, (uint32_t)space->links.count - 1);
        if (is_in_pile(space, touch->ball))
            instant->resting->next_step = space->now;
    }
}
