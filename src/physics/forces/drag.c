/* Drag: against a ball's velocity, in proportion to its speed and to the square of that. */
#include "physics/forces/expansion.h"

bool law_of_drag(Expansion *e)
{
    bool acts = false;
    EACH_PARTICLE (ball, e) {
        const Forcing *forcing = forcing_of(e->space, ball->body);
        if (forcing->forces.drag == 0 && forcing->forces.drag2 == 0)
            continue;
        const VecSeries velocity = series_velocity(e, ball->body);
        Vec force = carom_scale(velocity[e->k], -forcing->forces.drag);
        if (forcing->forces.drag2 > 0)
            force = carom_add_scaled(force, series_scale(e, velocity, series_speed(e, velocity)),
                                     -forcing->forces.drag2);
        series_push(e, ball->body, force);
        e->loss.term[e->k] -= series_dot(e, series_of_vector(e, force), velocity);
        const double by_speed = forcing->forces.drag2 * carom_length(velocity[0]);
        const double damping = forcing->forces.drag + 2 * by_speed;
        if (e->probe) {
            e->probe->drag += forcing->forces.drag + by_speed;
        } else if (e->k == 0) {
            series_note_stiffness(e, ball, 0, damping);
            if (vec_is_zero(velocity[0])) /* a force this weak cannot make it leave rest */
                series_note_rounding(e, ball, damping * e->speed_noise / RINGING);
        }
        acts = true;
    }
    return acts;
}
