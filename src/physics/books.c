#include "physics/books.h"

void books_trim_velocity(CaromWorld *world, Id ball, Vec velocity)
{
    books_catch_up(world, ball);
    Body *body = body_of(world, ball);
    const Vec mean = carom_scale(carom_add(body->velocity, velocity), 0.5);
    const double energy = carom_dot(carom_sub(body->velocity, velocity), mean);
    if (fabs(energy) > 1e-14 * carom_dot(mean, mean)) /* more than rounding */
        world->lost += traits_of(world, ball)->mass * energy;
    body->velocity = velocity;
}

/* An impulse does work at the mean of the speeds before and after it. Along the normal the speed
 * after is taken from the restitution, so that an elastic impact loses exactly nothing. */
double books_enter_impulse(CaromWorld *world, const Blow *blow)
{
    const Vec before = carom_sub(blow->before[0], blow->before[1]);
    const Vec after = carom_sub(blow->after[0], blow->after[1]);
    const Vec mean = carom_scale(carom_add(before, after), 0.5);
    const double closing = -carom_dot(before, blow->normal);
    const double ideal = closing * (1 - blow->restitution) / 2;
    const double actual = -carom_dot(mean, blow->normal);
    const double noise = 1e-13 * (rough_length(blow->before[0]) + rough_length(blow->before[1]));
    const double lost = blow->push * (fabs(actual - ideal) <= noise ? ideal : actual) -
                        blow->drag * carom_dot(mean, carom_perp(blow->normal));
    world->lost += lost;
    if (is_segment(world, blow->other))
        world->wall_impulse += blow->push;
    return lost;
}

void books_enter_impact(CaromWorld *world, const Blow *blow)
{
    const double lost = books_enter_impulse(world, blow);
    world->impact_count++;
    if (!world->recording)
        return;
    const size_t first = blow->other < blow->ball; /* the lower ball is reported first */
    const Id ball = first ? blow->other : blow->ball;
    const Id other = first ? blow->ball : blow->other;
    const Vec normal = first ? carom_scale(blow->normal, -1) : blow->normal;
    const CaromImpact impact = {
        .time = world->def.time + world->now,
        .ball = ball,
        .other = public_index(world, other),
        .other_kind = kind_of(world, other),
        .point = carom_add_scaled(motion_of(world, ball).position, normal,
                                  -body_of(world, ball)->radius),
        .normal = normal,
        .impulse = blow->push,
        .lost = lost,
        .restitution = blow->restitution,
        .before = {blow->before[first], blow->before[1 - first]},
        .after = {blow->after[first], blow->after[1 - first]},
    };
    WORLD_PUSH(world, world->impacts, impact);
}
