#include "physics/forces/drag.h"

Vec drag_force(const Extras *extras, Vec velocity)
{
    return carom_scale(velocity, -(extras->drag + extras->drag2 * carom_length(velocity)));
}

Vec drag_slow_down(const Extras *extras, double mass, Vec velocity, double dt)
{
    const double speed = carom_length(velocity);
    const double left = greater(speed - extras->resistance / mass * dt, 0) /
                        (1 + (extras->drag + extras->drag2 * speed) / mass * dt);
    return speed > 0 ? carom_scale(velocity, left / speed) : velocity;
}

void drag_expand(Expansion *e, Particle *ball)
{
    const Extras *extras = extras_of(e->space, ball->body);
    const VecSeries velocity = ball->velocity.term;
    const double resistance = resistance_holds(e, ball) ? 0 : extras->resistance;
    if (extras->drag == 0 && extras->drag2 == 0 && resistance == 0)
        return;
    Vec *force = series_vector_slot(e);
    force[e->k] = carom_scale(velocity[e->k], -extras->drag);
    if (extras->drag2 > 0 || resistance > 0) {
        /* From rest it sets off along its acceleration, which is known from the second term on. */
        const Polar polar = series_polar(e, velocity, velocity[e->k > 0], e->speed_noise);
        force[e->k] = carom_add_scaled(force[e->k], polar.direction[e->k], -resistance);
        force[e->k] =
            carom_add_scaled(force[e->k], series_scale(e, velocity, polar.length), -extras->drag2);
    }
    particle_push(ball, force[e->k]);
    e->loss.term[e->k] -= series_dot(e, force, velocity);
}
