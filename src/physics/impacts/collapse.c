#include "physics/impacts/collapse.h"

#include "physics/islands/mode.h"
#include "physics/islands/progress.h"

static bool is_listed(const Id *list, size_t count, Id id)
{
    while (count > 0 && list[count - 1] != id)
        count--;
    return count > 0;
}

/* Whether the balls that all but touch this one, and each other, would make a pile. */
static bool is_crowded(const Instant *instant, Id ball)
{
    const Space *space = instant->space;
    Id found[MOST_CONTACTS + 2] = {ball};
    size_t count = 1;
    IslandSize size = {.loose = is_loose(space, ball)};
    for (size_t next = 0; next < count; next++) {
        const Vec position = motion_of(space, found[next]).position;
        const double radius = body_of(space, found[next])->radius;
        const Neighbours neighbours = neighbours_find(instant->scheduler->grid, found[next]);
        for (size_t i = 0; i < neighbours.count; i++) {
            const Id other = neighbour(neighbours, i);
            if (is_fixture(other) || is_listed(found, count, other) ||
                !balls_are_near(carom_sub(position, motion_of(space, other).position),
                                (1 + NO_ROOM) * (radius + body_of(space, other)->radius)))
                continue;
            found[count++] = other;
            size.loose += is_loose(space, other);
            size.contacts++;
            if (is_in_pile(space, other) || mode_is_pile(size))
                return true;
        }
    }
    return false;
}

/* A lossy impact costs one event. But where a pile is involved or is about to form, there is no
 * exact answer to pay for, and rapid impacts soon add up. Against a pile even elastic ones count: a
 * ball that carried its load by chattering would escape the solver. */
void collapse_watch(Instant *instant, Touch *touch, const Pair *pair, const Gap *gap)
{
    const Space *space = instant->space;
    const Id other = dynamic_behind(space, pair->other);
    const Pile *pile = pile_of(space, pile_of(space, pair->ball) ? pair->ball : other);
    const double slip = fabs(carom_cross(gap->normal, pair->motion.velocity));
    if (!pile && touch->restitution == 1 &&
        (pair->surface.friction == 0 || slip <= pair->speed_noise))
        return;
    const double flight = -gap->speed * (space->now - traits_of(space, pair->ball)->debt_time);
    const bool is_rapid = flight < NO_ROOM * pair->size;
    if (is_rapid && !pile && other != NO_ID && instant->crowd == CROWD_UNKNOWN)
        instant->crowd = is_crowded(instant, pair->ball) ? CROWD_FOUND : CROWD_NONE;
    const double work = is_rapid && (pile || instant->crowd == CROWD_FOUND) ? PENALTY : 1;
    const double rate = (sqrt(pair->acceleration_scale * pair->size) - gap->speed) / pair->size;
    bool jams = progress_add_debt(space, pair->ball, work, rate);
    if (other != NO_ID)
        jams |= progress_add_debt(space, other, work, rate);
    /* What lands softly on a large pile is part of it at once. */
    if (pile && !pile_is_small(pile) && -gap->speed < pile->threshold)
        jams = true;
    if (jams && !pair->pile)
        touch->jam = work == 1 && !pile ? rate : INFINITY;
}

bool collapse_is_deep(const Space *space, Id body)
{
    return pile_of(space, body) && traits_of(space, body)->debt > 4 * MOST_DEBT;
}
