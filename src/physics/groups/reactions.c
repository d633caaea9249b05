#include "physics/groups/reactions.h"

#include "physics/forces/net.h"
#include "physics/groups/expand.h"
#include "physics/groups/hold.h"

enum { MOST_REVISIONS = 40 };

/* A contact at the limit of static friction has broken away if it accelerates by more than this
 * share of the group's noise. If it does not, others still hold it. */
static const double BREAKAWAY = 0.01;

double reactions_slip(const Group *group, const Active *active)
{
    const Particle *particles = group->series.particles.items;
    return carom_cross(active->constraint.on_a, carom_sub(particles[active->a].velocity.term[0],
                                                          particles[active->b].velocity.term[0]));
}

static void add_row(Group *group, Active *active)
{
    const double most = hold_limit(group, active);
    active->row = pivoting_add(
        group->system, (Tie){active->a, active->b, active->constraint.on_a, active->constraint.on_b,
                             .low = active->constraint.is_two_sided ? -most : 0, .high = most});
}

static void add_friction_row(Group *group, Active *active)
{
    const Vec along = carom_perp(active->constraint.on_a);
    const double slip = reactions_slip(group, active);
    active->friction_row = pivoting_add(
        group->system, (Tie){active->a, active->b, along, .on_b = carom_scale(along, -1)});
    Equation *row = &group->system->rows.items[active->friction_row];
    row->normal_row = active->row;
    row->is_settled = fabs(slip) > group->series.speed_noise;
    row->friction = row->is_settled ? active->friction : active->static_friction;
    if (row->is_settled)
        row->state = slip > 0 ? ROW_AT_LOW : ROW_AT_HIGH;
}

/* Of rows that say the same, the first takes the load. So what can bear any load comes first. */
bool reactions_begin(Group *group)
{
    Pivoting *system = group->system;
    Active *const first = group->actives.items;
    const size_t count = group->actives.count;
    if (!space_check(group->space,
                     pivoting_begin(system, group->series.particles.count, 2 * count) &&
                         net_reserve(&group->series)))
        return false;
    for (size_t i = 0; i < group->series.particles.count; i++)
        system->bodies.items[system->bodies.count++] =
            (SolverBody){.inverse_mass = group->series.particles.items[i].inverse_mass};
    for (size_t i = 0; i < count; i++) {
        first[i].friction_row = NO_ROW;
        if (first[i].role == ROLE_LINK && first[i].constraint.is_two_sided)
            add_row(group, &first[i]);
    }
    for (size_t i = 0; i < count; i++)
        if (!first[i].constraint.is_two_sided)
            add_row(group, &first[i]);
    for (size_t i = 0; i < count; i++)
        if (first[i].static_friction > 0)
            add_friction_row(group, &first[i]);
    for (size_t i = 0; i < count; i++)
        if (first[i].role == ROLE_HOLD || first[i].role == ROLE_HOLD_ACROSS)
            add_row(group, &first[i]);
    return space_check(group->space, pivoting_plan(system));
}

/* After term 0 has been loaded. */
static void measure_accelerations(Group *group)
{
    double scale = 0;
    EACH_IN_GROUP (particle, group)
        scale = greater(scale,
                        rough_length(traits_of(group->space, particle->body)->free_acceleration) +
                            particle->gross * particle->inverse_mass);
    for (size_t i = 0; i < group->system->rows.count; i++)
        scale = greater(scale, fabs(group->system->rows.items[i].tie.target));
    group->acceleration_scale = scale;
}

/* Returns whether any contact has gone over to kinetic friction. */
static bool break_away(Group *group)
{
    bool any = false;
    for (size_t i = 0; i < group->actives.count; i++) {
        const Active *active = &group->actives.items[i];
        if (active->role != ROLE_CONTACT || !active_slips(group, active))
            continue;
        Equation *row = &group->system->rows.items[active->friction_row];
        if (row->friction > active->friction &&
            fabs(pivoting_surplus(group->system, active->friction_row)) >
                BREAKAWAY * group_noise(group)) {
            row->friction = active->friction;
            any = true;
        }
    }
    return any;
}

static bool search(Group *group)
{
    expand_load(group, 0);
    measure_accelerations(group);
    return pivoting_search(group->system, group_noise(group));
}

bool reactions_find(Group *group)
{
    hold_remove_all(group);
    expand_begin(group);
    if (!reactions_begin(group) || !search(group))
        return false;
    if (hold_add_all(group) && (!reactions_begin(group) || !search(group)))
        return false;
    for (int revision = 0; revision < MOST_REVISIONS && (hold_revise(group) || break_away(group));
         revision++)
        if (!search(group))
            return false;
    return !hold_take_back(group, BREAKAWAY * group_noise(group)) || search(group);
}
