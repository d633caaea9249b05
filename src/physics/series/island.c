#include "physics/series/island.h"

VecPolynomial island_relative(const Island *island, const Leg *leg)
{
    VecPolynomial relative = particle_of(&island->series, leg->a)->position;
    const VecPolynomial *second = &particle_of(&island->series, leg->b)->position;
    for (size_t k = 0; k < TERMS; k++)
        relative.term[k] = carom_sub(relative.term[k], second->term[k]);
    return relative;
}

Polynomial island_speed(const Island *island, const ActiveConstraint *active, bool is_slip)
{
    const Particle *particles = island->series.particles.items;
    Polynomial speed = {{0}};
    EACH_TERM (term, island->system, row_of(island, active)) {
        const bool is_flat = active->constraint.is_flat;
        const Vec *direction =
            is_flat ? &term->direction : series_of_term(island, term)->direction.term;
        for (size_t k = 0; k < ORDER; k++) {
            Vec velocity =
                carom_sub(particles[term->a].velocity.term[k], particles[term->b].velocity.term[k]);
            velocity = is_slip ? carom_scale(carom_perp(velocity), -1) : velocity;
            for (size_t j = 0; j < (is_flat ? 1 : ORDER - k); j++)
                speed.term[j + k] += carom_dot(direction[j], velocity);
        }
    }
    return speed;
}
