#include "physics/bounce.h"

Blow bounce_work_out(const CaromWorld *world, Id ball, Id other, Vec normal, Surface surface)
{
    /* Each takes a share of the change in relative velocity: the lighter, the larger. */
    const double mass = traits_of(world, ball)->mass;
    const Vec velocity = motion_of(world, ball).velocity;
    Vec other_velocity = {0, 0};
    double share = 1;
    double other_share = 0;
    if (!is_fixture(other)) {
        const double other_mass = traits_of(world, other)->mass;
        other_velocity = motion_of(world, other).velocity;
        share = other_mass / (mass + other_mass);
        other_share = mass / (mass + other_mass);
    }

    /* Friction takes at most mu times the normal change, and never reverses the slip. */
    const Vec relative = carom_sub(velocity, other_velocity);
    const Vec across = carom_perp(normal);
    const double rebound = -(1 + surface.restitution) * carom_dot(relative, normal);
    const double grip = surface.friction * rebound;
    const double brake = clamp(-carom_dot(relative, across), -grip, grip);
    const Vec change = carom_add_scaled(carom_scale(normal, rebound), across, brake);

    const double reduced_mass = mass * share;
    return (Blow){
        .ball = ball,
        .other = other,
        .normal = normal,
        .push = reduced_mass * rebound,
        .drag = reduced_mass * brake,
        .restitution = surface.restitution,
        .before = {velocity, other_velocity},
        .after = {carom_add_scaled(velocity, change, share),
                  carom_add_scaled(other_velocity, change, -other_share)},
    };
}

void bounce_apply(CaromWorld *world, const Blow *blow)
{
    books_catch_up(world, blow->ball);
    body_of(world, blow->ball)->velocity = blow->after[0];
    if (!is_fixture(blow->other)) {
        books_catch_up(world, blow->other);
        body_of(world, blow->other)->velocity = blow->after[1];
    }
    books_enter_impact(world, blow);
}
