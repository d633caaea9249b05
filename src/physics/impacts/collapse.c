#include "physics/impacts/collapse.h"

#include "physics/islands/mode.h"
#include "physics/islands/progress.h"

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
    return -speed * (space->now - traits_of(space, ball)->debt_time) < NO_ROOM * size;
}

static double natural_rate(double acceleration, double speed, double size)
{
    return (sqrt(acceleration * size) - speed) / size;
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
    const bool rattles = is_rapid(space, pair->ball, gap->speed, pair->size);
    if (rattles && !pile && other != NO_ID && instant->crowd == CROWD_UNKNOWN)
        instant->crowd = is_crowded(instant, pair->ball) ? CROWD_FOUND : CROWD_NONE;
    const double work = rattles && (pile || instant->crowd == CROWD_FOUND) ? PENALTY : 1;
    const double rate = natural_rate(pair->acceleration_scale, gap->speed, pair_scale(pair));
    bool jams = progress_add_debt(space, pair->ball, work, rate);
    if (other != NO_ID)
        jams |= progress_add_debt(space, other, work, rate);
    /* What lands softly on a large pile is part of it at once. */
    if (pile && !pile_is_small(pile) && -gap->speed < pile->threshold)
        jams = true;
    if (jams && !pair->pile)
        touch->jam = work == 1 && !pile ? rate : INFINITY;
}

/* A string is a contact turned inside out: it opens and shuts at the least blow. So a long rope
 * that rattles is a crowd too, and its rapid, lossy snaps add up in the same way. */
void collapse_watch_snap(const Instant *instant, Touch *touch)
{
    const Space *space = instant->space;
    const Constraint *string = &touch->constraint;
    const Id ball = string->leg.a;
    if (instant->strings <= FEW_LOOSE || string->is_two_sided || string->restitution == 1 ||
        pile_of(space, ball) || !is_rapid(space, ball, string->speed, string->size))
        return;
    const double rate =
        natural_rate(acceleration_scale_of(space, ball), string->speed, string->size);
    if (progress_add_debt(space, ball, PENALTY, rate))
        touch->jam = rate;
}

bool collapse_is_deep(const Space *space, Id body)
{
    return pile_of(space, body) && traits_of(space, body)->debt > 4 * MOST_DEBT;
}
