#include "physics/forces/attraction.h"

static Vec place_of(const Space *space, Id ball, double time, double ahead)
{
    const Motion motion = motion_at(space, ball, time);
    return carom_add_scaled(motion.position, motion.velocity, ahead);
}

/* `strength` is G times both masses. */
static void add(Attraction *sum, Vec offset, double strength, double share)
{
    const double distance = carom_length(offset);
    if (distance == 0)
        return;
    sum->force =
        carom_add_scaled(sum->force, carom_div(offset, distance), -strength / square(distance));
    sum->energy -= share * strength / distance;
}

Attraction attraction_on(const Space *space, Id ball, double time, double ahead)
{
    Attraction sum = {.energy = 0};
    if (space->attraction == 0 || is_carrier(space, ball))
        return sum;
    const Vec place = place_of(space, ball, time, ahead);
    const double own = space->attraction * traits_of(space, ball)->mass;
    for (size_t i = 0; i < space->attractors.count; i++) {
        const Fixture *peg = fixture_of(space, space->attractors.items[i].peg);
        if (!peg->gone)
            add(&sum, carom_sub(place, peg->start), own * space->attractors.items[i].mass, 1);
    }
    for (size_t i = 0; i < space->attracting.count && !body_of(space, ball)->ghost; i++) {
        const Id other = space->attracting.items[i];
        add(&sum, carom_sub(place, place_of(space, other, time, ahead)),
            own * traits_of(space, other)->mass, 0.5);
    }
    return sum;
}

static void attract(Expansion *e, Particle *a, Particle *b, Vec offset, double strength)
{
    const VecSeries span = series_difference(e, a->position.term, b->position.term, offset);
    const Series inverse_cube =
        series_inverse_cube_of_root(e, series_of(e, series_dot(e, span, span)));
    particles_push(a, b, carom_scale(series_scale(e, span, inverse_cube), -strength));
}

void attraction_expand(Expansion *e, Particle *ball)
{
    const Space *space = e->space;
    if (space->attraction == 0 || is_carrier(space, ball->body))
        return;
    const double own = space->attraction * traits_of(space, ball->body)->mass;
    for (size_t i = 0; i < space->attractors.count; i++) {
        const Fixture *peg = fixture_of(space, space->attractors.items[i].peg);
        if (!peg->gone)
            attract(e, ball, particle_of(e, NO_ID), peg->start,
                    own * space->attractors.items[i].mass);
    }
    for (size_t i = 0; i < space->attracting.count && !body_of(space, ball->body)->ghost; i++) {
        const Id other = space->attracting.items[i];
        if (other < ball->body)
            attract(e, ball, particle_of(e, other), (Vec){0, 0},
                    own * traits_of(space, other)->mass);
    }
}
