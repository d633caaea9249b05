#include "physics/groups/paths.h"

bool paths_are_parabolas(const Group *group)
{
    EACH_IN_GROUP (particle, group)
        for (size_t k = 1; k < ORDER; k++)
            if (!vec_is_zero(particle->acceleration[k]))
                return false;
    return true;
}

static bool nothing_moves(const Group *group)
{
    EACH_IN_GROUP (particle, group)
        if (!vec_is_zero(particle->velocity.term[0]) || !vec_is_zero(particle->acceleration[0]))
            return false;
    return true;
}

static Polynomial stretched(const Polynomial *series, double reach)
{
    Polynomial polynomial = *series;
    for (size_t k = ORDER; k < TERMS; k++)
        polynomial.term[k] = 0;
    polynomial_stretch(&polynomial, reach);
    return polynomial;
}

static void store_motion(const Group *group, const Particle *particle, GroupStep step, Path *path)
{
    double power = 1;
    double share = 1;
    double variation = 0;
    for (size_t k = 0; k < ORDER; k++) {
        path->acceleration[k] = carom_scale(particle->acceleration[k], power);
        variation += k > 0 ? rough_length(path->acceleration[k]) * share : 0;
        power *= step.reach;
        share *= step.used;
    }
    path->span = group->series.span * step.reach;
    path->spread = 2 * variation;
    path->speed_scale = group->speed_scale;
    path->acceleration_scale = group->acceleration_scale;
    path->short_steps = step.short_steps;
    path->formed_at = group->space->now;
    path->is_current = true;
    body_of(group->space, particle->body)->curving = variation > 0;
    traits_of(group->space, particle->body)->acceleration = path->acceleration[0];
}

/* Friction loses the power of its force on the slip, and a driven wall works at its own velocity.
 */
static void add_powers(Group *group, const Active *active, Polynomial *work)
{
    const Particle *other = &group->series.particles.items[active->b];
    for (size_t k = 0; k < ORDER && active_slips(group, active); k++)
        group->series.loss.term[k] -= dot_term(active->push.term, active->velocity.term, 0, k);
    for (size_t k = 0; k < ORDER && active->b > 0 && other->inverse_mass == 0; k++)
        work->term[k] += dot_term(active->push.term, other->velocity.term, 0, k);
}

static void store_reactions(Group *group, Id leader, double reach)
{
    Polynomial work = {{0}};
    for (size_t i = 0; i < group->actives.count; i++) {
        const Active *active = &group->actives.items[i];
        Reaction *reaction =
            active_is_closed(group, active) ? ledger_add_reaction(group->ledger, leader) : NULL;
        if (!reaction)
            continue;
        reaction->constraint = active->constraint;
        reaction->force = stretched(&active->force, reach);
        reaction->friction = stretched(&active->friction_force, reach);
        add_powers(group, active, &work);
    }
    path_of(group->space, leader)->loss = stretched(&group->series.loss, reach);
    path_of(group->space, leader)->work = stretched(&work, reach);
}

void paths_store(Group *group, GroupStep step)
{
    const Space *space = group->space;
    const Id leader = group->series.particles.items[1].body;
    const double wait = group->series.span * step.reach * step.used;
    const double end =
        nothing_moves(group) ? INFINITY : space->now + time_after_rounding(space->now, wait);
    Id last = leader;
    EACH_IN_GROUP (particle, group) {
        if (particle->inverse_mass == 0)
            continue;
        Path *path = path_of(space, particle->body);
        store_motion(group, particle, step, path);
        path->end = end;
        path->leader = path->next = leader;
        path_of(space, last)->next = particle->body;
        last = particle->body;
    }
    store_reactions(group, leader, step.reach);
}
