#include "physics/series/reactions.h"

#include "physics/series/expand.h"
#include "physics/series/hold.h"

enum { MOST_REVISIONS = 40 };

/* A contact at the limit of static friction has broken away if it accelerates by more than this
 * share of the island's noise. If it does not, others still hold it. */
static const double BREAKAWAY = 0.01;

/* An equation that brings the least pivot down to this share of what it was says nothing new. What
 * is left of its pivot is rounding, and would give forces of any size. */
static const double REDUNDANT = 1e-3;

/* Friction and resistance begin idle, so that they give only what nothing else can. */
static void add_row(Island *island, const ActiveConstraint *active)
{
    const Constraint *constraint = &active->constraint;
    Row *row = system_add_constraint(island->system, constraint, island->space->now);
    if (is_hold(active)) {
        row->high = extras_of(island->space, constraint->leg.a)->resistance;
        row->low = -row->high;
        row->state = ROW_IDLE;
    }
    const double slip = system_speeds(island->system, row).y;
    row->friction_is_settled =
        constraint->static_friction > 0 && fabs(slip) > island->series.speed_noise;
    row->friction = row->friction_is_settled ? constraint->friction : constraint->static_friction;
    row->friction_state = ROW_IDLE;
    if (row->friction_is_settled)
        row->friction_state = slip > 0 ? ROW_AT_LOW : ROW_AT_HIGH;
}

bool reactions_begin(Island *island)
{
    System *system = island->system;
    if (!system_begin(system, island->series.particles.count, island->constraints.count))
        return false;
    EACH_PARTICLE (particle, &island->series)
        system_add_body(system, particle->body, particle->velocity.term[0],
                        traits_of(island->space, particle->body)->mass);
    EACH_CONSTRAINT (active, island)
        add_row(island, active);
    return space_check(island->space, ARRAY_RESERVE(island->legs, system->terms.count)) &&
           !island->space->out_of_memory && pivoting_plan(island->pivoting);
}

/* Returns whether any contact has gone over to kinetic friction. */
static bool break_away(Island *island)
{
    bool any = false;
    EACH_CONSTRAINT (active, island) {
        Row *row = row_of(island, active);
        if (row->state == ROW_ENFORCED && is_at_bound(row->friction_state) &&
            row->friction > active->constraint.friction &&
            fabs(system_speeds(island->system, row).y - row->slip_target) >
                BREAKAWAY * island_noise(island)) {
            row->friction = active->constraint.friction;
            any = true;
        }
    }
    return any;
}

static bool search(Island *island)
{
    expand_load(island, 0);
    double scale = 0;
    EACH_PARTICLE (particle, &island->series)
        scale = greater(
            scale, manhattan_length(traits_of(island->space, particle->body)->free_acceleration) +
                       particle->gross * particle->inverse_mass);
    EACH_ROW (row, island->system)
        scale = greater(scale, fabs(row->target));
    island->acceleration_scale = scale;
    return !island->space->out_of_memory &&
           pivoting_search(island->pivoting, island_noise(island)) == PIVOTING_SOLVED;
}

/* A load that grows from nothing asks for no friction at first, but will at once. So idle friction
 * is engaged too, wherever nothing else would hold that motion. */
static void engage_idle_friction(Island *island)
{
    Pivoting *pivoting = island->pivoting;
    EACH_CONSTRAINT (active, island) {
        Row *row = row_of(island, active);
        if (pivoting->is_singular || row->state != ROW_ENFORCED ||
            row->friction_state != ROW_IDLE ||
            !(row->friction * row->impulse * system_response(island->system, row) >
              island_noise(island)))
            continue;
        const double least_pivot = pivoting->least_pivot;
        row->friction_state = ROW_ENFORCED;
        if (!pivoting_factor(pivoting) || pivoting->is_singular ||
            pivoting->least_pivot < REDUNDANT * least_pivot) {
            row->friction_state = ROW_IDLE;
            pivoting_factor(pivoting);
        }
    }
}

bool reactions_find(Island *island)
{
    hold_remove_all(island);
    expand_begin(island);
    if (!reactions_begin(island) || !search(island))
        return false;
    if (hold_add_all(island) && (!reactions_begin(island) || !search(island)))
        return false;
    for (int revision = 0; revision < MOST_REVISIONS && (hold_revise(island) || break_away(island));
         revision++)
        if (!search(island))
            return false;
    if (hold_take_back(island, BREAKAWAY * island_noise(island)) &&
        !(search(island) && hold_is_possible(island)))
        return false;
    engage_idle_friction(island);
    return true;
}
