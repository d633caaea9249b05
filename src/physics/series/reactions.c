/* Decides which constraints of an island bear a load, and which contacts stick or slip. */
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
    if (is_resistance(active)) { /* one on a ball at rest gives nothing until it has been aimed */
        row_bound_by_disc(row, forcing_of(island->space, constraint->leg.a)->forces.resistance);
        row->state = active->is_at_rest ? ROW_IDLE : ROW_AT_LOW;
        row->is_settled = row->friction_is_settled = true;
    }
}

void reactions_begin(Island *island)
{
    System *system = island->system;
    system_begin(system, island->series.particles.count, island->constraints.count);
    EACH_PARTICLE (particle, &island->series)
        system_add_body(system, particle->body, particle->velocity.term[0],
                        dynamics_of(island->space, particle->body)->mass);
    EACH_CONSTRAINT (active, island)
        add_row(island, active);
    SPACE_RESERVE(island->space, island->legs, system->terms.count);
    pivoting_plan(island->pivoting);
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
            manhattan_length(dynamics_of(island->space, particle->body)->free_acceleration) +
                (particle->gross + forcing_of(island->space, particle->body)->forces.resistance) *
                    particle->inverse_mass);
    EACH_ROW (row, island->system)
        scale = greater(scale, fabs(row->target));
    island->acceleration_scale = scale;
    return pivoting_search(island->pivoting, island_noise(island)) == PIVOTING_SOLVED;
}

/* A load that grows from nothing asks for no friction at first, but will at once. */
static void engage_idle_friction(Island *island)
{
    EACH_CONSTRAINT (active, island) {
        Row *row = row_of(island, active);
        const double grip = friction_limit(row->friction, greater(row->impulse, 0));
        const bool holds = active->is_at_rest;
        if (holds)
            pivoting_engage(island->pivoting, &row->state, false);
        if (holds || (row->state == ROW_ENFORCED &&
                      grip > system_impulse_for(island->system, row, island_noise(island))))
            pivoting_engage(island->pivoting, &row->friction_state,
                            holds && is_at_bound(row->state));
    }
}

/* When a ball with no mass ceases to be pressed, it stays where its other forces cancel. But its
 * stand-in mass would carry it on, and then no state suits that row. This lets go of the one that
 * would have to pull the hardest, and returns whether there is one. */
static bool release_massless(Island *island)
{
    System *system = island->system;
    EACH_ROW (row, system)
        if (!row->is_settled && system_acts_on_massless(system, row))
            row->state = ROW_ENFORCED;
    if (system->massless.count == 0 || !pivoting_factor(island->pivoting))
        return false;
    pivoting_solve(island->pivoting, true);
    Row *worst = NULL;
    EACH_ROW (row, system)
        if (row->low == 0 && row->impulse < (worst ? worst->impulse : 0) &&
            system_acts_on_massless(system, row))
            worst = row;
    if (worst) {
        worst->state = ROW_AT_LOW;
        worst->is_settled = true;
    }
    return worst != NULL;
}

/* Returns whether it has changed any. */
static bool revise_resistances(Island *island, Revision *revision)
{
    bool any = false;
    EACH_CONSTRAINT (active, island)
        any |= active->is_at_rest && revision(island, active);
    return any;
}

static bool find_states(Island *island, int most_aims)
{
    resistance_add_all(island);
    expand_begin(island);
    reactions_begin(island);
    for (int revision = 0; revision < MOST_REVISIONS; revision++) {
        if (!search(island)) {
            if (!release_massless(island) && !revise_resistances(island, resistance_soften))
                return false;
        } else if (!(revision < most_aims && revise_resistances(island, resistance_aim)) &&
                   !revise_resistances(island, resistance_revise) && !break_away(island)) {
            return true;
        }
    }
    return false;
}

bool reactions_find(Island *island)
{
    /* Newton's method may go astray from one first guess at the resistances, but not another. */
    for (int most_aims = MOST_AIMS; !find_states(island, most_aims); most_aims--) {
        bool holds_any = false;
        EACH_CONSTRAINT (active, island)
            holds_any |= active->is_at_rest;
        if (most_aims == 1 || !holds_any)
            return false;
    }
    EACH_CONSTRAINT (active, island) {
        const Row *row = row_of(island, active);
        active->load = (Vec){row->impulse, row->friction_impulse};
        active->slip = system_speeds(island->system, row).y;
    }
    EACH_PARTICLE (particle, &island->series)
        particle->acceleration[0] = *solution_of(island, particle);
    engage_idle_friction(island);
    return true;
}
