#include "physics/groups/project.h"

#include "physics/forces/drag.h"
#include "physics/forces/net.h"

/* A gap of so many times its tolerance is more than rounding. A far smaller one adds up in a long
 * rattle, so it is booked too, unless the scene has lost exactly nothing. */
static const double REAL_ERROR = 100;
static const double BOOKED_ERROR = 0.1;

/* Of the kinetic energy. */
static const double MOST_GAIN = 1e-6;

static double stored_energy(const Group *group)
{
    double energy = 0;
    EACH_IN_GROUP (particle, group)
        energy += net_stored_now(group->space, particle->body);
    return energy;
}

static void clear_targets(Pivoting *system)
{
    for (size_t i = 0; i < system->rows.count; i++)
        system->rows.items[i].tie.target = 0;
}

Projection project_positions(Group *group)
{
    Pivoting *system = group->system;
    double error = 0;
    clear_targets(system);
    for (size_t i = 0; i < group->actives.count; i++) {
        const Active *active = &group->actives.items[i];
        if (active->role != ROLE_LINK && active->role != ROLE_CONTACT)
            continue;
        system->rows.items[active->row].tie.target = -active->constraint.gap;
        if (active_is_closed(group, active) && !pivoting_is_redundant(system, active->row))
            error = greater(error, fabs(active->constraint.gap) / active->tolerance);
    }
    const bool is_booked = error > (group->ledger->lost != 0 ? BOOKED_ERROR : REAL_ERROR);
    for (size_t i = 0; i < system->bodies.count; i++)
        system->bodies.items[i].velocity = (Vec){0, 0};
    pivoting_solve(system, false);

    /* Near a dead point, mending a small error takes a long way. Such an error is left. */
    const Vec *shift = &system->velocities.items[1];
    EACH_IN_GROUP (particle, group)
        if (!(rough_length(*shift++) <=
              TOUCHING_AT_START * body_of(group->space, particle->body)->radius))
            return PROJECTION_DONE;
    const double before = is_booked ? stored_energy(group) : 0;
    shift = &system->velocities.items[1];
    EACH_IN_GROUP (particle, group) {
        Body *body = body_of(group->space, particle->body);
        if (is_booked && particle->inverse_mass > 0)
            ledger_displace(group->ledger, particle->body, *shift);
        else
            body->position = carom_add(body->position, *shift);
        shift++;
    }
    if (is_booked)
        group->ledger->lost += before - stored_energy(group);
    return error > REAL_ERROR ? PROJECTION_LARGE : PROJECTION_DONE;
}

/* Sliding friction goes with the normal impulse, and in a linkage can outdo it: Painleve's paradox.
 * Each impulse works at the mean of its speeds before and after. */
static bool gives_energy(const Pivoting *system)
{
    const SolverBody *bodies = system->bodies.items;
    const Vec *after = system->velocities.items;
    double gain = 0;
    double energy = 0;
    for (size_t i = 0; i < system->rows.count; i++) {
        const Tie *tie = &system->rows.items[i].tie;
        gain += system->impulses.items[i] *
                (tie_speed(tie, bodies[tie->a].velocity, bodies[tie->b].velocity) +
                 tie_speed(tie, after[tie->a], after[tie->b]));
    }
    for (size_t i = 1; i < system->bodies.count; i++)
        if (bodies[i].inverse_mass > 0)
            energy += carom_dot(bodies[i].velocity, bodies[i].velocity) / bodies[i].inverse_mass;
    return gain > MOST_GAIN * energy;
}

/* A driven wall does work on the rebound that it stops. */
static void book_driven_work(const Group *group)
{
    const Pivoting *system = group->system;
    for (size_t i = 0; i < system->rows.count; i++) {
        const Tie *tie = &system->rows.items[i].tie;
        if (system->bodies.items[tie->b].inverse_mass > 0)
            continue;
        const double work = -system->impulses.items[i] *
                            carom_dot(tie->on_b, system->bodies.items[tie->b].velocity);
        group->ledger->work += work;
        group->ledger->lost += work;
    }
}

Projection project_velocities(Group *group)
{
    Pivoting *system = group->system;
    Particle *particles = group->series.particles.items;
    clear_targets(system);
    for (size_t i = 1; i < system->bodies.count; i++)
        system->bodies.items[i].velocity = motion_of(group->space, particles[i].body).velocity;
    pivoting_solve(system, false);
    bool is_real = false;
    bool is_still = true;
    for (size_t i = 1; i < system->bodies.count; i++) {
        is_real |=
            rough_length(carom_sub(system->velocities.items[i], system->bodies.items[i].velocity)) >
            2 * group->series.speed_noise;
        is_still &= rough_length(system->velocities.items[i]) <= group->series.speed_noise;
    }
    if (is_real && gives_energy(system))
        return PROJECTION_JAMMED;
    if (is_real)
        book_driven_work(group);
    bool changes_hold = false;
    for (size_t i = 1; i < system->bodies.count; i++) {
        const Vec velocity = is_still ? (Vec){0, 0} : system->velocities.items[i];
        const bool was_held = resistance_holds(&group->series, &particles[i]);
        particles[i].velocity.term[0] = velocity;
        changes_hold |= resistance_holds(&group->series, &particles[i]) != was_held;
        if (particles[i].inverse_mass > 0 && is_real)
            ledger_trim_velocity(group->ledger, particles[i].body, velocity);
        else if (particles[i].inverse_mass > 0)
            body_of(group->space, particles[i].body)->velocity = velocity;
    }
    return is_real || changes_hold ? PROJECTION_LARGE : PROJECTION_DONE;
}
