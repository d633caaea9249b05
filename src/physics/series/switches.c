#include "physics/series/switches.h"

#include "physics/collision/time_of_impact.h"
#include "physics/series/balance.h"
#include "physics/series/expand.h"
#include "physics/series/resistance.h"

static Polynomial gap_of(const Island *island, const Constraint *constraint)
{
    VecPolynomial span = island_relative(island, &constraint->leg);
    if (constraint->leg_count == 1 && !constraint->is_flat)
        return polynomial_from_circle(&span, constraint->leg.anchor, constraint->length,
                                      constraint->side);
    Polynomial gap = polynomial_along(&span, constraint->leg.anchor,
                                      constraint->is_flat ? constraint->normal : (Vec){0, 0});
    for (size_t i = 0; i < constraint->leg_count && !constraint->is_flat; i++) {
        const Leg *leg = constraint_leg(island->space, constraint, i);
        VecPolynomial direction;
        Polynomial length;
        span = island_relative(island, leg);
        span.term[0] = carom_sub(span.term[0], leg->anchor);
        for (size_t k = 0; k < ORDER; k++) {
            polar_term(span.term, k, length.term, direction.term);
            gap.term[k] += constraint->side * length.term[k];
        }
    }
    gap.term[0] -= constraint->side * constraint->length;
    return gap;
}

static void watch_slack(Island *island, const Constraint *constraint)
{
    switch_at_zero(&island->series, gap_of(island, constraint).term, 1, constraint->tolerance);
}

double force_noise(const Island *island, const ActiveConstraint *active)
{
    return system_impulse_for(island->system, row_of(island, active), island_noise(island)) +
           COMPONENT_NOISE * (fabs(active->force.term[0]) + fabs(active->friction.term[0]));
}

static void watch_friction(Island *island, const ActiveConstraint *active)
{
    Expansion *series = &island->series;
    const Row *row = row_of(island, active);
    for (int side = -1; side <= 1 && row->friction_state == ROW_ENFORCED; side += 2) {
        Polynomial margin;
        for (size_t k = 0; k < ORDER; k++)
            margin.term[k] =
                row->friction * active->force.term[k] + side * active->friction.term[k];
        switch_past_zero(series, margin.term, 1, force_noise(island, active));
    }
    if (is_at_bound(row->friction_state) && row->friction == active->constraint.friction)
        switch_at_zero(series, island_speed(island, active, true).term,
                       row->friction_state == ROW_AT_LOW ? 1 : -1, series->speed_noise);
    else if (row->friction_state != ROW_ENFORCED || island->pivoting->is_singular)
        switch_off_zero(series, island_speed(island, active, true).term, series->speed_noise);
}

static void watch_edges(Island *island, const ActiveConstraint *contact)
{
    const Constraint *constraint = &contact->constraint;
    const VecPolynomial relative = island_relative(island, &constraint->leg);
    Polynomial edges[2];
    for (size_t i = curved_region_edges(fixture_of(island->space, constraint->other), &contact->gap,
                                        &relative, constraint->tolerance, edges);
         i-- > 0;)
        switch_at_zero(&island->series, edges[i].term, 1, constraint->tolerance);
}

void switches_add(Island *island, bool is_parabolic)
{
    for (size_t i = 0; i < island->slack.count; i++)
        watch_slack(island, &island->slack.items[i]);
    EACH_CONSTRAINT (active, island) {
        const Constraint *constraint = &active->constraint;
        if (is_resistance(active))
            resistance_add_switches(island, active);
        if (active->role == ROLE_LINK && !is_closed(island, active))
            watch_slack(island, constraint);
        if (is_resistance(active) || !is_closed(island, active))
            continue;
        if (!constraint->is_two_sided)
            switch_past_zero(&island->series, active->force.term, 1, force_noise(island, active));
        /* The series may not keep it by itself. */
        if (is_parabolic || island->pivoting->is_singular)
            switch_off_zero(&island->series, island_speed(island, active, false).term,
                            island->series.speed_noise);
        if (constraint->static_friction > 0)
            watch_friction(island, active);
        if (active->role == ROLE_CONTACT && is_fixture(constraint->other))
            watch_edges(island, active);
    }
    balance_add_switches(island);
    space_check(island->space, !island->series.out_of_memory);
}
