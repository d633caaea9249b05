#include "physics/core/ledger.h"

static void book_impulse(Ledger *ledger, Id fixture, double impulse)
{
    ledger->space->fixtures.items[fixture - FIRST_FIXTURE].impulse += impulse;
    if (is_segment(ledger->space, fixture))
        ledger->wall_impulse += impulse;
}

void ledger_book_loads(Ledger *ledger, Id ball)
{
    const double elapsed = ledger->space->now - body_of(ledger->space, ball)->time;
    for (uint32_t i = traits_of(ledger->space, ball)->first_load; i != NO_LOAD;
         i = ledger->loads.items[i].next)
        book_impulse(ledger, ledger->loads.items[i].fixture,
                     ledger->loads.items[i].force * elapsed);
}

void ledger_clear_loads(Ledger *ledger, Id ball)
{
    ledger_catch_up(ledger, ball);
    for (uint32_t *first = &traits_of(ledger->space, ball)->first_load; *first != NO_LOAD;) {
        const uint32_t index = *first;
        *first = ledger->loads.items[index].next;
        ledger->loads.items[index].next = ledger->spare_load;
        ledger->spare_load = index;
    }
}

void ledger_add_load(Ledger *ledger, Id ball, Id fixture, double force)
{
    uint32_t index = ledger->spare_load;
    if (index != NO_LOAD)
        ledger->spare_load = ledger->loads.items[index].next;
    else if (SPACE_PUSH(ledger->space, ledger->loads, (Load){0}))
        index = (uint32_t)ledger->loads.count - 1;
    else
        return;
    ledger->loads.items[index] = (Load){fixture, traits_of(ledger->space, ball)->first_load, force};
    traits_of(ledger->space, ball)->first_load = index;
}

void ledger_trim_velocity(Ledger *ledger, Id ball, Vec velocity)
{
    ledger_catch_up(ledger, ball);
    Body *body = body_of(ledger->space, ball);
    const Vec mean = carom_scale(carom_add(body->velocity, velocity), 0.5);
    const double energy = carom_dot(carom_sub(body->velocity, velocity), mean);
    if (fabs(energy) > PRODUCT_NOISE * carom_dot(mean, mean)) /* more than rounding */
        ledger->lost += traits_of(ledger->space, ball)->mass * energy;
    body->velocity = velocity;
}

void ledger_displace(Ledger *ledger, Id ball, Vec displacement)
{
    Body *body = body_of(ledger->space, ball);
    const Traits *traits = traits_of(ledger->space, ball);
    assert(body->time == ledger->space->now);
    body->position = carom_add(body->position, displacement);
    ledger->lost += traits->mass * carom_dot(traits->free_acceleration, displacement);
}

/* An impulse does work at the mean of the speeds before and after it. Along the normal the speed
 * after is taken from the restitution, so that an elastic impact loses exactly nothing. */
double ledger_record_impulse(Ledger *ledger, const Impulse *impulse)
{
    const Vec before = carom_sub(impulse->before[0], impulse->before[1]);
    const Vec after = carom_sub(impulse->after[0], impulse->after[1]);
    const Vec mean = carom_scale(carom_add(before, after), 0.5);
    const double closing = -carom_dot(before, impulse->normal);
    const double ideal = closing * (1 - impulse->restitution) / 2;
    const double actual = -carom_dot(mean, impulse->normal);
    const double noise =
        SPEED_NOISE * (rough_length(impulse->before[0]) + rough_length(impulse->before[1]));
    const double lost = impulse->normal_impulse * (fabs(actual - ideal) <= noise ? ideal : actual) -
                        impulse->tangent_impulse * carom_dot(mean, carom_perp(impulse->normal));
    ledger->lost += lost;
    if (is_fixture(impulse->other))
        book_impulse(ledger, impulse->other, impulse->normal_impulse);
    return lost;
}

void ledger_record_impact(Ledger *ledger, const Impulse *impulse)
{
    const double lost = ledger_record_impulse(ledger, impulse);
    ledger->impact_count++;
    if (!ledger->recording)
        return;
    const size_t first = impulse->other < impulse->ball; /* the lower ball is reported first */
    const Id ball = first ? impulse->other : impulse->ball;
    const Id other = first ? impulse->ball : impulse->other;
    const Vec normal = first ? carom_scale(impulse->normal, -1) : impulse->normal;
    const CaromImpact impact = {
        .time = ledger->start_time + ledger->space->now,
        .ball = ball,
        .other = public_index(ledger->space, other),
        .other_kind = kind_of(ledger->space, other),
        .point = carom_add_scaled(motion_of(ledger->space, ball).position, normal,
                                  -body_of(ledger->space, ball)->radius),
        .normal = normal,
        .impulse = impulse->normal_impulse,
        .lost = lost,
        .restitution = impulse->restitution,
        .before = {impulse->before[first], impulse->before[1 - first]},
        .after = {impulse->after[first], impulse->after[1 - first]},
    };
    SPACE_PUSH(ledger->space, ledger->impacts, impact);
}
