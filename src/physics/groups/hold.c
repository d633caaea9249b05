#include "physics/groups/hold.h"

#include "physics/forces/drag.h"
#include "physics/groups/gather.h"

/* A ball is held again if this share of the resistance that is not yet turned against its motion
 * would stop it. The rest allows for what it drags along. */
static const double AMPLE_SHARE = 0.01;

bool hold_add_all(Group *group)
{
    const size_t before = group->actives.count;
    for (size_t i = 1; i < group->series.particles.count; i++) {
        const Particle *particle = &group->series.particles.items[i];
        if (!resistance_holds(&group->series, particle))
            continue;
        const Vec way = group->system->velocities.items[i];
        Constraint line = {CONSTRAINT_LINE,
                           particle->body,
                           NO_ID,
                           NO_ID,
                           NO_LINK,
                           .is_two_sided = true,
                           .anchors = {particle->position.term[0]},
                           .on_a = vec_is_zero(way) ? (Vec){1, 0} : carom_normalise(way)};
        constraint_measure(group->space, &line, group->space->now);
        gather_active(group, &line, ROLE_HOLD);
        line.on_a = carom_perp(line.on_a);
        line.on_b = carom_perp(line.on_b);
        gather_active(group, &line, ROLE_HOLD_ACROSS);
    }
    return group->actives.count > before;
}

void hold_remove_all(Group *group)
{
    size_t kept = 0;
    for (size_t i = 0; i < group->actives.count; i++) {
        const Role role = group->actives.items[i].role;
        if (role == ROLE_HOLD || role == ROLE_HOLD_ACROSS)
            continue;
        if (kept < i)
            group->actives.items[kept] = group->actives.items[i];
        kept++;
    }
    group->actives.count = kept;
}

double hold_limit(const Group *group, const Active *active)
{
    return active->role == ROLE_HOLD || active->role == ROLE_HOLD_ACROSS
               ? extras_of(group->space, active->constraint.a)->resistance
               : INFINITY;
}

static void turn(Active *hold, Vec way)
{
    Active *across = hold + 1;
    hold->constraint.on_a = way;
    hold->constraint.on_b = carom_scale(way, -1);
    across->constraint.on_a = carom_perp(hold->constraint.on_a);
    across->constraint.on_b = carom_perp(hold->constraint.on_b);
}

static bool revise(Group *group, Active *hold)
{
    Pivoting *system = group->system;
    Active *across = hold + 1;
    Equation *across_row = &system->rows.items[across->row];
    const Vec resistance =
        carom_add_scaled(carom_scale(hold->constraint.on_a, system->impulses.items[hold->row]),
                         across->constraint.on_a, system->impulses.items[across->row]);
    const bool was_let_go = across_row->is_settled;
    if (!was_let_go && group_state(group, hold->row) == ROW_ENFORCED &&
        across_row->state == ROW_ENFORCED &&
        carom_length(resistance) <=
            hold_limit(group, hold) + pivoting_tolerance(system, across->row, group_noise(group)))
        return false;
    across_row->is_settled = true;
    across_row->state = ROW_AT_LOW;
    across_row->tie.low = 0;
    const Vec push = carom_sub(carom_scale(system->velocities.items[hold->a],
                                           traits_of(group->space, hold->constraint.a)->mass),
                               resistance);
    const Vec way = vec_is_zero(push) ? hold->constraint.on_a : carom_normalise(push);
    if (was_let_go && fabs(carom_cross(way, hold->constraint.on_a)) <= COMPONENT_NOISE)
        return false;
    turn(hold, way);
    return true;
}

bool hold_revise(Group *group)
{
    bool any = false;
    for (size_t i = 0; i < group->actives.count && !group->space->out_of_memory; i++)
        if (group->actives.items[i].role == ROLE_HOLD)
            any |= revise(group, &group->actives.items[i]);
    return any;
}

bool hold_take_back(Group *group, double least)
{
    bool any = false;
    for (size_t i = 0; i < group->actives.count; i++) {
        Active *hold = &group->actives.items[i];
        if (hold->role != ROLE_HOLD || !group->system->rows.items[hold[1].row].is_settled)
            continue;
        const Vec acceleration = group->system->velocities.items[hold->a];
        const Vec way = carom_normalise(acceleration);
        const double unused =
            hold_limit(group, hold) * (1 - fabs(carom_dot(way, hold->constraint.on_a)));
        if (carom_length(acceleration) >
            least + AMPLE_SHARE * unused * group->system->bodies.items[hold->a].inverse_mass)
            continue;
        if (carom_length(acceleration) > least)
            turn(hold, way);
        for (const Active *part = hold; part <= hold + 1; part++) {
            group->system->rows.items[part->row].state = ROW_ENFORCED;
            group->system->rows.items[part->row].is_settled = true;
        }
        any = true;
    }
    return any;
}

void hold_add_switches(Group *group, const Active *hold)
{
    Expansion *series = &group->series;
    const Active *across = hold + 1;
    const double most = hold_limit(group, hold);
    if (group_state(group, hold->row) == ROW_ENFORCED) {
        Polynomial margin;
        for (size_t k = 0; k < ORDER; k++)
            margin.term[k] = ((k == 0 ? square(most) : 0) -
                              product_term(hold->force.term, hold->force.term, 0, k) -
                              product_term(across->force.term, across->force.term, 0, k)) /
                             (2 * most);
        switch_past_zero(series, margin.term, 1,
                         COMPONENT_NOISE * most +
                             group_noise(group) *
                                 traits_of(group->space, hold->constraint.a)->mass);
    }
    if (group_state(group, across->row) == ROW_ENFORCED)
        return;
    const VecPolynomial *velocity = &series->particles.items[hold->a].velocity;
    const Polynomial onward = polynomial_along(velocity, (Vec){0, 0}, hold->constraint.on_a);
    const Polynomial stray = polynomial_along(velocity, (Vec){0, 0}, across->constraint.on_a);
    switch_at_zero(series, onward.term, group_state(group, hold->row) == ROW_AT_HIGH ? -1 : 1,
                   series->speed_noise);
    switch_past_zero(series, stray.term, 1, series->speed_noise);
    switch_past_zero(series, stray.term, -1, series->speed_noise);
}
