#include "physics/events/participants.h"

#include "physics/collision/joints.h"
#include "physics/events/limits.h"

static bool is_held(const Space *space, const Pair *pair, const Gap *gap)
{
    bool is_tied = false;
    EACH_LINK (i, space, pair->ball)
        is_tied |= !link_is_elastic(&space->links.items[i]);
    return is_tied && pair->fixture &&
           fabs(gap->speed) <=
               REST_LOSSY * sqrt(pair->acceleration_scale * pair->size) + pair->speed_noise;
}

static void find_touches(Instant *instant, Participant *participant)
{
    const Id ball = participant->ball;
    const Body *body = body_of(instant->space, ball);
    const Vec position = motion_of(instant->space, ball).position;
    const Neighbours neighbours = participant->neighbours;
    const double margin = instant->margin;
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
                           .is_plastic = pair.surface.restitution == 0,
                           .is_held = is_held(instant->space, &pair, &gap)});
    }
}

/* NULL if it takes part already, or cannot. */
static Participant *add(Instant *instant, Id body)
{
    if (!is_dynamic(instant->space, body) || traits_of(instant->space, body)->participant != 0)
        return NULL;
    if (body_of(instant->space, body)->mode == MODE_ASLEEP)
        resting_wake(instant->resting, body);
    const Participant participant = {.ball = body,
                                     .neighbours = neighbours_find(instant->scheduler->grid, body)};
    if (!SPACE_PUSH(instant->space, instant->participants, participant))
        return NULL;
    traits_of(instant->space, body)->participant = (uint32_t)instant->participants.count;
    return &instant->participants.items[instant->participants.count - 1];
}

void participants_add_bystander(Instant *instant, Id body)
{
    add(instant, body);
}

static void add_with_touches(Instant *instant, Id body)
{
    Participant *participant = add(instant, body);
    if (participant)
        find_touches(instant, participant);
}

/* A piston has no neighbours, so this goes through every ball. */
static void add_balls_on_piston(Instant *instant, Id piston)
{
    Space *space = instant->space;
    const Id face = space->movers.items[piston - space->ball_count].first_fixture;
    const Vec shift = motion_of(space, piston).position;
    for (Id ball = 0; ball < space->ball_count && !fixture_of(space, face)->gone; ball++) {
        const double distance = fixture_distance(fixture_of(space, face),
                                                 carom_sub(motion_of(space, ball).position, shift));
        if (distance <= (PAIR_NEAR + instant->margin) * body_of(space, ball)->radius)
            add_with_touches(instant, ball);
    }
    space->work += space->ball_count;
}

static void trace(Instant *instant, Id body)
{
    const Space *space = instant->space;
    if (body_of(space, body)->mode == MODE_ON_PATH)
        add_with_touches(instant, path_of(space, body)->next);
    EACH_LINK (i, space, body) {
        add_with_touches(instant, link_other_end(&space->links.items[i], body));
        if (space->links.items[i].ends[0] == body)
            limits_add(instant, i);
    }
    /* One ball of a gas is the usual case, and is not worth the search. */
    if (is_carrier(space, body) && (instant->touches.count > 1 || instant->margin > 0))
        add_balls_on_piston(instant, body);
}

void participants_admit(Instant *instant, Id id)
{
    const Space *space = instant->space;
    add_with_touches(instant, body_behind(space, id));
    while (instant->traced < instant->participants.count) {
        trace(instant, instant->participants.items[instant->traced++].ball);
        for (; instant->touches_traced < instant->touches.count && space->movers.count > 0;
             instant->touches_traced++)
            if (is_fixture(instant->touches.items[instant->touches_traced].other))
                add_with_touches(
                    instant,
                    body_behind(space, instant->touches.items[instant->touches_traced].other));
    }
}

void participants_begin(Instant *instant, Id body, double margin)
{
    instant->participants.count = instant->touches.count = instant->limits.count = 0;
    instant->traced = instant->touches_traced = instant->scheduler->grid->neighbours.count = 0;
    instant->margin = margin;
    participants_admit(instant, body);
}

void participants_end(Instant *instant)
{
    for (size_t i = 0; i < instant->participants.count; i++)
        traits_of(instant->space, instant->participants.items[i].ball)->participant = 0;
}
