#include "physics/series/reactions.h"

#include "physics/series/expand.h"
#include "physics/series/resistance.h"

enum { MOST_AIMS = 4, MOST_REVISIONS = 100 };

/* A contact at the limit of static friction has broken away if it accelerates by more than this
 * share of the island's noise. If it does not, others still hold it. */
static const double BREAKAWAY = 0.01;

/* Friction and resistance begin idle, so that they give only what nothing else can. */
static void add_row(Island *island, const ActiveConstraint *active)
{
    const Constraint *constraint = &active->constraint;
    Row *row = system_add_constraint(island->system, constraint, island->space->now);
    const double slip = system_speeds(island->system, row).y;
    row->friction_is_settled =
        constraint->static_friction > 0 && fabs(slip) > island->series.speed_noise;
    row->friction = row->friction_is_settled ? constraint->friction : constraint->static_friction;
    row->friction_state = ROW_IDLE;
    if (row->friction_is_settled)
        row->friction_state = slip > 0 ? ROW_AT_LOW : ROW_AT_HIGH;
    if (is_resistance(active))
        resistance_begin_row(island, active);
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
            scale,
            manhattan_length(traits_of(island->space, particle->body)->free_acceleration) +
                (particle->gross + extras_of(island->space, particle->body)->forces.resistance) *
                    particle->inverse_mass);
    EACH_ROW (row, island->system)
        scale = greater(scale, fabs(row->target));
    island->acceleration_scale = scale;
    return !island->space->out_of_memory &&
           pivoting_search(island->pivoting, island_noise(island)) == PIVOTING_SOLVED;
}

/* A load that grows from nothing asks for no friction at first, but will at once. */
static void engage_idle_friction(Island *island)
{
    EACH_CONSTRAINT (active, island) {
        Row *row = row_of(island, active);
        const double grip = friction_limit(row->friction, greater(row->impulse, 0));
        const bool holds = is_resistance(active) && active->is_at_rest;
        if (holds)
            pivoting_engage(island->pivoting, &row->state, false);
        if (holds || (row->state == ROW_ENFORCED &&
                      grip > system_impulse_for(island->system, row, island_noise(island))))
            pivoting_engage(island->pivoting, &row->friction_state,
                            holds && is_at_bound(row->state));
    }
}

bool reactions_find(Island *island)
{
    resistance_add_all(island);
    expand_begin(island);
    if (!reactions_begin(island))
        return false;
    for (int revision = 0;; revision++) {
        const bool is_solved = search(island);
        if (island->space->out_of_memory || revision == MOST_REVISIONS ||
            (!is_solved && !resistance_soften(island)))
            return false;
        if (is_solved && !(revision < MOST_AIMS && resistance_aim(island)) &&
            !resistance_revise(island) && !break_away(island))
            break;
    }
    EACH_CONSTRAINT (active, island) {
        const Row *row = row_of(island, active);
        active->load = (Vec){row->impulse, row->friction_impulse};
        active->slip = system_speeds(island->system, row).y;
    }
    engage_idle_friction(island);
    return true;
}
