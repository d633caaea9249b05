#include "physics/groups/expand.h"

#include "physics/forces/net.h"

/* The net force counts as none below this share of the forces that it is the sum of. */
static const double BALANCED = 16 * DBL_EPSILON;

void expand_begin(Group *group)
{
    EACH_IN_GROUP (particle, group) {
        const Motion motion = motion_of(group->space, particle->body);
        particle->position.term[0] = motion.position;
        particle->velocity.term[0] = motion.velocity;
    }
    for (size_t i = 0; i < group->actives.count; i++)
        constraint_measure(group->space, &group->actives.items[i].constraint, group->space->now);
}

static Tie *tie_of(const Group *group, uint32_t row)
{
    return &group->system->rows.items[row].tie;
}

/* Term k of the gradients, which needs only the positions. */
static void expand_directions(Active *active, const Particle *a, const Particle *b, size_t k)
{
    const Constraint *constraint = &active->constraint;
    Vec *direction = active->directions[0].term;
    switch (constraint->shape) {
    case CONSTRAINT_LINE:
        direction[k] = k == 0 ? constraint->on_a : (Vec){0, 0};
        break;
    case CONSTRAINT_CIRCLE: /* the distance is constant, so there is no need to take a root */
        direction[k] =
            k == 0 ? constraint->on_a
                   : carom_scale(carom_sub(a->position.term[k], b->position.term[k]),
                                 constraint->side /
                                     (constraint->length + constraint->side * constraint->gap));
        break;
    case CONSTRAINT_PULLEY:
        for (size_t leg = 0; leg < 2; leg++) {
            const Vec position = (leg == 0 ? a : b)->position.term[k];
            active->legs[leg].term[k] =
                carom_sub(k == 0 ? constraint->anchors[leg] : (Vec){0, 0}, position);
            polar_term(active->legs[leg].term, k, active->lengths[leg].term,
                       active->directions[leg].term);
        }
        break;
    }
}

/* The speed along a constraint stays zero. Term k + 1 of that says what term k of the accelerations
 * must be, and the earlier terms of its force already push on the bodies. */
static void load_active(Group *group, Active *active, size_t k)
{
    Particle *a = &group->series.particles.items[active->a];
    Particle *b = &group->series.particles.items[active->b];
    const Vec *direction = active->directions[0].term;
    const double factor = -(double)(k + 1) / group->series.span;
    Tie *tie = tie_of(group, active->row);
    if (k == 0) {
        expand_directions(active, a, b, 0);
        tie->on_a = active->constraint.on_a;
        tie->on_b = active->constraint.on_b;
    }
    expand_directions(active, a, b, k + 1);
    active->velocity.term[k] = carom_sub(a->velocity.term[k], b->velocity.term[k]);
    Vec push = {0, 0};
    double across = 0;
    if (active->constraint.shape == CONSTRAINT_PULLEY) {
        tie->target = factor * (dot_term(direction, a->velocity.term, 1, k + 1) +
                                dot_term(active->directions[1].term, b->velocity.term, 1, k + 1));
        particle_push(a, scaled_term(direction, active->force.term, 1, k));
        particle_push(b, scaled_term(active->directions[1].term, active->force.term, 1, k));
    } else if (active->constraint.shape == CONSTRAINT_CIRCLE) {
        tie->target = factor * dot_term(direction, active->velocity.term, 1, k + 1);
        push = scaled_term(direction, active->force.term, 1, k);
        if (active->friction_row != NO_ROW) {
            push = carom_add(push,
                             carom_perp(scaled_term(direction, active->friction_force.term, 1, k)));
            for (size_t j = 1; j <= k + 1; j++)
                across += carom_cross(direction[j], active->velocity.term[k + 1 - j]);
        }
        particles_push(a, b, push);
    }
    active->push.term[k] = push;
    if (active->friction_row == NO_ROW)
        return;
    tie = tie_of(group, active->friction_row);
    tie->on_a = carom_perp(direction[0]);
    tie->on_b = carom_scale(tie->on_a, -1);
    tie->target = factor * across;
}

void expand_load(Group *group, size_t k)
{
    Expansion *series = &group->series;
    series->k = k;
    if (k == 0)
        series->switches.count = 0;
    EACH_IN_GROUP (particle, group)
        particle->position.term[k + 1] =
            carom_scale(particle->velocity.term[k], series->span * RECIPROCAL[k + 1]);
    net_expand(series);
    for (size_t i = 0; i < group->actives.count; i++)
        if (k == 0 || active_is_closed(group, &group->actives.items[i]))
            load_active(group, &group->actives.items[i], k);
    SolverBody *body = &group->system->bodies.items[1];
    EACH_IN_GROUP (particle, group) {
        const Vec uniform =
            k == 0 ? traits_of(group->space, particle->body)->free_acceleration : (Vec){0, 0};
        *body++ = (SolverBody){carom_add_scaled(uniform, particle->force, particle->inverse_mass),
                               particle->inverse_mass};
    }
}

static void take_forces(Group *group, Active *active, size_t k)
{
    const double *forces = group->system->impulses.items;
    const double force = active->force.term[k] = forces[active->row];
    const double friction = active->friction_force.term[k] =
        active->friction_row != NO_ROW ? forces[active->friction_row] : 0;
    const Vec normal = active->constraint.on_a;
    if (!active_is_closed(group, active))
        return;
    active->push.term[k] =
        carom_add(active->push.term[k],
                  carom_add_scaled(carom_scale(normal, force), carom_perp(normal), friction));
    group->series.particles.items[active->a].gross += fabs(force) + fabs(friction);
    group->series.particles.items[active->b].gross += fabs(force) + fabs(friction);
}

void expand_all(Group *group)
{
    const double span = group->series.span;
    for (size_t k = 0; k < ORDER; k++) {
        expand_load(group, k);
        if (k == 0) /* projection has turned the constraints a little */
            pivoting_factor(group->system);
        pivoting_solve(group->system, k == 0);
        for (size_t i = 0; i < group->actives.count; i++)
            take_forces(group, &group->actives.items[i], k);
        const Vec *solved = &group->system->velocities.items[1];
        EACH_IN_GROUP (particle, group) {
            const double rounding =
                (BALANCED * particle->gross + particle->rounding) * particle->inverse_mass;
            particle->acceleration[k] = rough_length(*solved) <= rounding ? (Vec){0, 0} : *solved;
            particle->velocity.term[k + 1] =
                carom_scale(particle->acceleration[k], span * RECIPROCAL[k + 1]);
            solved++;
        }
    }
    EACH_IN_GROUP (particle, group)
        particle->position.term[TERMS - 1] =
            carom_scale(particle->velocity.term[ORDER], span * RECIPROCAL[TERMS - 1]);
    group->space->work += 8 * (group->series.particles.count + group->actives.count);
}

VecPolynomial expand_relative(const Group *group, const Constraint *constraint)
{
    VecPolynomial relative = particle_of(&group->series, constraint->a)->position;
    const VecPolynomial *second = &particle_of(&group->series, constraint->b)->position;
    for (size_t k = 0; k < TERMS; k++)
        relative.term[k] = carom_sub(relative.term[k], second->term[k]);
    return relative;
}
