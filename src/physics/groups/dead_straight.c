#include "physics/groups/dead_straight.h"

#include "physics/groups/expand.h"
#include "physics/groups/gather.h"
#include "physics/groups/reactions.h"

/* Shares of the terms in a sum, and of a unit force, that are more than rounding. */
static const double STRETCHES = 1e-6;
static const double BEARS = 1e-7;

/* How fast a constraint's gap would curve, if its bodies moved in straight lines at these rates. */
static double curvature(const Group *group, const Active *active, const Vec *rates)
{
    const Constraint *constraint = &active->constraint;
    const Particle *particles = group->series.particles.items;
    switch (constraint->shape) {
    case CONSTRAINT_LINE:
        break;
    case CONSTRAINT_CIRCLE:
        return constraint->side *
               square(
                   carom_cross(constraint->on_a, carom_sub(rates[active->a], rates[active->b]))) /
               constraint->length;
    case CONSTRAINT_PULLEY:
        return -square(carom_cross(constraint->on_a, rates[active->a])) /
                   carom_length(
                       carom_sub(particles[active->a].position.term[0], constraint->anchors[0])) -
               square(carom_cross(constraint->on_b, rates[active->b])) /
                   carom_length(
                       carom_sub(particles[active->b].position.term[0], constraint->anchors[1]));
    }
    return 0;
}

/* The system holds a set of forces that balance each other. If the gaps, weighted by those, must
 * shrink, and no string can go slack to allow it, something has to stretch. */
static bool must_stretch(const Group *group, const Vec *rates, double scale)
{
    double sum = 0;
    double size = 0;
    for (size_t i = 0; i < group->actives.count; i++) {
        const Active *active = &group->actives.items[i];
        const double force = group->system->impulses.items[active->row];
        sum += force * curvature(group, active, rates);
        size += active->constraint.shape == CONSTRAINT_LINE
                    ? 0
                    : fabs(force) * square(scale) / active->constraint.length;
    }
    for (size_t i = 0; i < group->actives.count; i++) {
        const Active *active = &group->actives.items[i];
        if (!active->constraint.is_two_sided &&
            group->system->impulses.items[active->row] * copysign(1, sum) > BEARS)
            return false;
    }
    return fabs(sum) > square(STRETCHES) * size;
}

static uint32_t find_among_links(Group *group)
{
    Pivoting *system = group->system;
    double scale = 0;
    expand_load(group, 0);
    for (size_t i = 0; i < system->rows.count; i++)
        system->rows.items[i].tie.target = 0;
    /* The way that it would set off: by its velocity, and by its forces in the next moment. */
    for (size_t i = 1; i < system->bodies.count; i++) {
        SolverBody *body = &system->bodies.items[i];
        body->velocity =
            carom_add(body->velocity, group->series.particles.items[i].velocity.term[0]);
        scale = greater(scale, rough_length(body->velocity));
    }
    pivoting_factor(system);
    pivoting_solve(system, false);
    for (size_t i = 0; i < group->actives.count; i++) {
        const Active *active = &group->actives.items[i];
        if (!pivoting_is_redundant(system, active->row) ||
            active->constraint.shape == CONSTRAINT_LINE)
            continue;
        pivoting_balance(system, active->row);
        if (must_stretch(group, system->velocities.items, scale))
            return active->constraint.link;
    }
    return NO_LINK;
}

uint32_t dead_straight_find(Group *group, Id seed)
{
    gather_from(group, seed);
    if (group->series.particles.count == 0)
        return NO_LINK;
    for (size_t i = 0; i < group->actives.count; i++)
        group->actives.items[i].static_friction = 0;
    group->series.span = 1;
    group->series.speed_noise = 0;
    expand_begin(group);
    const uint32_t link =
        !group->space->out_of_memory && reactions_begin(group) ? find_among_links(group) : NO_LINK;
    gather_finish(group);
    return link;
}
