#include "physics/forces/spring.h"

double spring_tension(const Link *spring, Motion span)
{
    const double stretch = carom_length(span.position) - spring->length;
    const double rate = carom_dot(carom_normalise(span.position), span.velocity);
    const double tension = spring->stiffness * stretch + spring->damping * rate;
    if (spring->kind == LINK_BUMPER)
        return stretch < 0 ? lesser(tension, 0) : 0;
    return tension;
}

double spring_energy(const Link *spring, Vec span)
{
    const double stretch = carom_length(span) - spring->length;
    return spring->kind == LINK_BUMPER && stretch > 0 ? 0 : spring->stiffness * square(stretch) / 2;
}

/* Whether it pushes in this step. */
static bool bumper_acts(Expansion *e, const Link *bumper, Series stretch, Series rate,
                        Series tension, double noise)
{
    const bool is_squeezed = stretch[0] < 0;
    const bool pushes = tension[0] < 0;
    if (series_is_complete(e)) {
        switch_past_zero(e, stretch, is_squeezed ? -1 : 1, noise);
        if (is_squeezed && bumper->damping > 0)
            switch_past_zero(e, tension, pushes ? -1 : 1,
                             bumper->stiffness * noise + bumper->damping * e->speed_noise);
    }
    /* A damped bumper may be left behind, and then loses what it still holds. */
    if (is_squeezed && !pushes)
        e->loss.term[e->k] -= bumper->stiffness * series_times(e, stretch, rate);
    return is_squeezed && pushes;
}

void spring_expand(Expansion *e, const Link *spring)
{
    Particle *a = particle_of(e, spring->ends[0]);
    Particle *b = particle_of(e, spring->ends[1]);
    const VecSeries span = series_difference(e, a->position.term, b->position.term, spring->anchor);
    if (spring->kind == LINK_SPRING && spring->length == 0 && spring->damping == 0) {
        particles_push(a, b, carom_scale(span[e->k], -spring->stiffness));
        return;
    }
    const VecSeries velocity =
        series_difference(e, a->velocity.term, b->velocity.term, (Vec){0, 0});
    const double noise = PRODUCT_NOISE * (spring->length + body_of(e->space, a->body)->radius +
                                          rough_length(a->position.term[0])) +
                         4 * DBL_EPSILON * e->space->now * rough_length(velocity[0]);
    const Polar polar = series_polar(e, span, velocity[0], noise);

    const Series stretch = series_of(e, polar.length[e->k] - series_constant(e, spring->length));
    const Series rate = series_of(e, series_dot(e, polar.direction, velocity));
    const Series tension =
        series_of(e, spring->stiffness * stretch[e->k] + spring->damping * rate[e->k]);
    if (spring->kind == LINK_BUMPER && !bumper_acts(e, spring, stretch, rate, tension, noise))
        return;
    particles_push(b, a, series_scale(e, polar.direction, tension));
    const double rounding =
        series_constant(e, 2 * DBL_EPSILON * spring->stiffness *
                               (spring->length + rough_length(a->position.term[0])));
    a->rounding += rounding;
    b->rounding += rounding;
    if (spring->damping > 0)
        e->loss.term[e->k] += spring->damping * series_times(e, rate, rate);
}
