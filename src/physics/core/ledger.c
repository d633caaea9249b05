#include "physics/core/ledger.h"

void ledger_add_fixture_impulse(Ledger *ledger, Id other, double impulse)
{
    if (other == NO_ID || !is_fixture(other))
        return;
    ledger->space->fixtures.items[other - FIRST_FIXTURE].impulse += impulse;
    if (kind_of(ledger->space, other) == CAROM_WALL)
        ledger->wall_impulse += impulse;
}

/* The energy that contact forces have taken from a ball between its own time and `time`. */
static double taken_by_contacts(const Space *space, Id ball, double time)
{
    const Body *body = body_of(space, ball);
    const Dynamics *dynamics = dynamics_of(space, ball);
    const Motion motion = {body->position, body->velocity, dynamics->acceleration};
    const Vec resistance = carom_sub(dynamics->free_acceleration, dynamics->acceleration);
    const Vec displacement = motion_displacement(motion, time - body->time);
    const double work = carom_dot(resistance, displacement);
    /* A smooth wall pushes square to the motion, and takes exactly nothing. */
    const double rounding = PRODUCT_NOISE * manhattan_length(dynamics->free_acceleration) *
                            manhattan_length(displacement);
    return fabs(work) > rounding ? dynamics->mass * work : 0;
}

static double work_of_load(const Space *space, const Load *load, double since, double time)
{
    if (load->worker == NO_ID)
        return 0;
    const Vec force = carom_add_scaled(carom_scale(load->normal, load->force),
                                       carom_perp(load->normal), load->friction);
    return carom_dot(force,
                     motion_displacement(motion_at(space, load->worker, since), time - since));
}

static double since_path_began(const Space *space, Id body, const Polynomial *rate, double time)
{
    const double span = path_of(space, body)->span;
    return span * polynomial_integral(rate, (time - body_of(space, body)->time) / span);
}

Pending ledger_pending(const Ledger *ledger, Id ball, double time)
{
    const Space *space = ledger->space;
    const Body *body = body_of(space, ball);
    if (body->mode == MODE_SERIES && path_of(space, ball)->leader == ball)
        return (Pending){since_path_began(space, ball, &path_of(space, ball)->loss, time),
                         since_path_began(space, ball, &path_of(space, ball)->work, time)};
    if (body->mode == MODE_FLYING || body->mode == MODE_DRIVEN || body->mode == MODE_SERIES)
        return (Pending){0, 0};
    double work = 0;
    EACH_LOAD (load, ledger, ball)
        work += work_of_load(space, load, body->time, time);
    return (Pending){taken_by_contacts(space, ball, time) + work, work};
}

double ledger_pending_impulse(const Ledger *ledger, const Reaction *reaction, double time)
{
    return since_path_began(ledger->space, reaction->constraint.leg.a, &reaction->force, time);
}

Motion ledger_book_pending(Ledger *ledger, Id ball)
{
    const Space *space = ledger->space;
    Body *body = body_of(space, ball);
    const Pending pending = ledger_pending(ledger, ball, space->now);
    const Motion motion = motion_of(space, ball);
    ledger->lost += pending.lost;
    ledger->work += pending.work;
    EACH_LOAD (load, ledger, ball)
        ledger_add_fixture_impulse(ledger, load->fixture, load->force * (space->now - body->time));
    if (body->mode != MODE_SERIES)
        return motion;
    EACH_REACTION (reaction, ledger, ball)
        ledger_add_fixture_impulse(ledger, reaction->constraint.other,
                                   ledger_pending_impulse(ledger, reaction, space->now));
    body->curving = false;
    dynamics_of(space, ball)->acceleration = motion.acceleration;
    return motion;
}

void ledger_dissolve_body(Ledger *ledger, Id body)
{
    ledger_catch_up(ledger, body);
    body_of(ledger->space, body)->curving = false;
    Path *path = path_of(ledger->space, body);
    while (path->first_reaction != NO_LOAD) {
        Reaction *reaction = &ledger->reactions.items[path->first_reaction];
        const uint32_t next = reaction->next;
        reaction->constraint.leg.a = NO_ID;
        reaction->next = ledger->spare_reaction;
        ledger->spare_reaction = path->first_reaction;
        path->first_reaction = next;
    }
    path->is_current = false;
    path->leader = NO_ID;
    path->next = body;
}

void ledger_dissolve_island(Ledger *ledger, Id body)
{
    const Space *space = ledger->space;
    while (body_of(space, body)->mode == MODE_SERIES && path_of(space, body)->is_current) {
        const Id next = path_of(space, body)->next;
        ledger_dissolve_body(ledger, body);
        body = next;
    }
}

Reaction *ledger_add_reaction(Ledger *ledger, const Constraint *constraint)
{
    if (ledger->spare_reaction == NO_LOAD) {
        SPACE_PUSH(ledger->space, ledger->reactions, (Reaction){.next = NO_LOAD});
        ledger->spare_reaction = (uint32_t)ledger->reactions.count - 1;
    }
    const uint32_t index = ledger->spare_reaction;
    ledger->spare_reaction = ledger->reactions.items[index].next;
    Reaction *reaction = &ledger->reactions.items[index];
    reaction->constraint = *constraint;
    reaction->next = path_of(ledger->space, constraint->leg.a)->first_reaction;
    path_of(ledger->space, constraint->leg.a)->first_reaction = index;
    return reaction;
}

void ledger_clear_loads(Ledger *ledger, Id ball)
{
    ledger_catch_up(ledger, ball);
    for (uint32_t *first = &dynamics_of(ledger->space, ball)->first_load; *first != NO_LOAD;) {
        const uint32_t index = *first;
        *first = ledger->loads.items[index].next;
        ledger->loads.items[index].next = ledger->spare_load;
        ledger->spare_load = index;
    }
}

void ledger_add_load(Ledger *ledger, Id ball, Load load)
{
    if (ledger->spare_load == NO_LOAD) {
        SPACE_PUSH(ledger->space, ledger->loads, (Load){.next = NO_LOAD});
        ledger->spare_load = (uint32_t)ledger->loads.count - 1;
    }
    const uint32_t index = ledger->spare_load;
    ledger->spare_load = ledger->loads.items[index].next;
    load.next = dynamics_of(ledger->space, ball)->first_load;
    ledger->loads.items[index] = load;
    dynamics_of(ledger->space, ball)->first_load = index;
}

void ledger_trim_velocity(Ledger *ledger, Id ball, Vec velocity)
{
    ledger_catch_up(ledger, ball);
    Body *body = body_of(ledger->space, ball);
    const Vec mean = carom_scale(carom_add(body->velocity, velocity), 0.5);
    const double energy = carom_dot(carom_sub(body->velocity, velocity), mean);
    if (fabs(energy) > PRODUCT_NOISE * carom_dot(mean, mean)) /* more than rounding */
        ledger->lost += dynamics_of(ledger->space, ball)->mass * energy;
    body->velocity = velocity;
}

void ledger_displace(Ledger *ledger, Id ball, Vec displacement)
{
    Body *body = body_of(ledger->space, ball);
    const Dynamics *dynamics = dynamics_of(ledger->space, ball);
    assert(body->time == ledger->space->now);
    body->position = carom_add(body->position, displacement);
    ledger->lost += dynamics->mass * carom_dot(dynamics->free_acceleration, displacement);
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
        SPEED_NOISE * (manhattan_length(impulse->before[0]) + manhattan_length(impulse->before[1]));
    const double taken =
        impulse->normal_impulse * (fabs(actual - ideal) <= noise ? ideal : actual) -
        impulse->tangent_impulse * carom_dot(mean, carom_perp(impulse->normal));
    const double lost = impulse->is_thermal ? 0 : taken;
    ledger->lost += lost;
    ledger->heat -= taken - lost;
    if (!is_fixture(impulse->other))
        return lost;
    ledger_add_fixture_impulse(ledger, impulse->other, impulse->normal_impulse);
    if (is_driving(ledger->space, body_behind(ledger->space, impulse->other)))
        ledger->work += impulse->normal_impulse * carom_dot(impulse->before[1], impulse->normal) +
                        impulse->tangent_impulse * carom_cross(impulse->normal, impulse->before[1]);
    return lost;
}

void ledger_record_impact(Ledger *ledger, const Impulse *impulse)
{
    const double lost = ledger_record_impulse(ledger, impulse);
    ledger->impact_count++;
    if (!ledger->recording)
        return;
    const size_t first = /* the lower ball is reported first */
        !is_fixture(impulse->other) &&
        public_index(ledger->space, impulse->other) < public_index(ledger->space, impulse->ball);
    const Id ball = first ? impulse->other : impulse->ball;
    const Id other = first ? impulse->ball : impulse->other;
    const Vec normal = first ? carom_scale(impulse->normal, -1) : impulse->normal;
    const CaromImpact impact = {
        .time = ledger->space->start_time + ledger->space->now,
        .ball = public_index(ledger->space, ball),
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
