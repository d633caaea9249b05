#include "physics/collision/bounce.h"

#include "physics/core/friction.h"

Impulse bounce_work_out(const Space *space, Id ball, Id other, Vec normal, Surface surface)
{
    /* Each takes a share of the change in relative velocity: the lighter, the larger. */
    const double mass = dynamics_of(space, ball)->mass;
    const Vec velocity = motion_at(space, ball, space->now).velocity;
    Vec other_velocity = {0, 0};
    double share = 1;
    double other_share = 0;
    if (!is_fixture(other)) {
        const double other_mass = dynamics_of(space, other)->mass;
        other_velocity = motion_at(space, other, space->now).velocity;
        const double total = mass + other_mass;
        share = total > 0 ? other_mass / total : 0.5;
        other_share = total > 0 ? mass / total : 0.5;
    }

    /* Friction takes at most mu times the normal change, and never reverses the slip. */
    const Vec relative = carom_sub(velocity, other_velocity);
    const Vec across = carom_perp(normal);
    const double rebound = -(1 + surface.restitution) * carom_dot(relative, normal);
    const double brake = surface.friction > 0 ? friction_on_line(-carom_dot(relative, across),
                                                                 surface.friction, rebound)
                                              : 0;
    const Vec change = carom_add_scaled(carom_scale(normal, rebound), across, brake);

    const double reduced_mass = mass * share;
    return (Impulse){
        .ball = ball,
        .other = other,
        .normal = normal,
        .normal_impulse = reduced_mass * rebound,
        .tangent_impulse = reduced_mass * brake,
        .restitution = surface.restitution,
        .before = {velocity, other_velocity},
        .after = {carom_add_scaled(velocity, change, share),
                  carom_add_scaled(other_velocity, change, -other_share)},
    };
}

void bounce_apply(Ledger *ledger, const Impulse *impulse)
{
    ledger_catch_up(ledger, impulse->ball);
    body_of(ledger->space, impulse->ball)->velocity = impulse->after[0];
    const Id other =
        is_fixture(impulse->other) ? dynamic_behind(ledger->space, impulse->other) : impulse->other;
    if (other != NO_ID) {
        ledger_catch_up(ledger, other);
        body_of(ledger->space, other)->velocity = impulse->after[1];
    }
    ledger_record_impact(ledger, impulse);
}
