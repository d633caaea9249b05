#include "physics/events/limits.h"

/* Snaps in one instant, after which a string no longer rebounds. */
enum { MOST_SNAPS = 24 };

static bool is_in_a_pile(const Space *space, const Constraint *constraint)
{
    return body_of(space, constraint->a)->mode == MODE_RESTING;
}

static double speed_noise(const Space *space, const Constraint *constraint)
{
    return constraint_resting_speed(space, constraint, REST_LOSSY);
}

void limits_add(Instant *instant, uint32_t link)
{
    Space *space = instant->space;
    Constraint constraints[MOST_LINK_CONSTRAINTS];
    const size_t count = constraints_of_link(space, link, space->now, constraints);
    for (const Constraint *next = constraints; next < constraints + count; next++) {
        const double margin = is_in_a_pile(space, next) ? TOUCHING_AT_START : instant->margin;
        if (next->is_two_sided ||
            next->gap <= constraint_tolerance(space, next) + margin * constraint_size(space, next))
            SPACE_PUSH(space, instant->limits, (Limit){.constraint = *next});
    }
}

size_t limits_judge(Instant *instant)
{
    const Space *space = instant->space;
    size_t striking = 0;
    for (size_t i = 0; i < instant->limits.count; i++) {
        Limit *limit = &instant->limits.items[i];
        const Constraint *constraint = &limit->constraint;
        constraint_measure(space, &limit->constraint, space->now);
        const double allowed = speed_noise(space, constraint) +
                               (is_in_a_pile(space, constraint) ? space->restitution_threshold : 0);
        limit->striking =
            (constraint->is_two_sided ? fabs(constraint->speed) : -constraint->speed) > allowed;
        limit->impacts += limit->striking;
        striking += limit->striking;
    }
    return striking;
}

bool limits_choose(const Instant *instant, Limit *limit, bool stopping, Tie *tie)
{
    const Constraint *constraint = &limit->constraint;
    constraint_measure(instant->space, &limit->constraint, instant->space->now);
    const bool rebounds = limit->striking && !stopping && limit->impacts <= MOST_SNAPS;
    *tie = (Tie){.on_a = constraint->on_a,
                 .on_b = constraint->on_b,
                 .target = rebounds ? -constraint->restitution * constraint->speed : 0,
                 .low = constraint->is_two_sided ? -INFINITY : 0,
                 .high = INFINITY};
    limit->impulse = 0;
    limit->is_chosen = constraint->is_two_sided || stopping ||
                       constraint->speed <= speed_noise(instant->space, constraint);
    return limit->is_chosen;
}

bool limits_need_mending(const Instant *instant)
{
    for (size_t i = 0; i < instant->limits.count; i++)
        if (instant->limits.items[i].striking && instant->limits.items[i].constraint.is_two_sided)
            return true;
    return false;
}
