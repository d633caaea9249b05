#include "physics/groups/switches.h"

#include "physics/collision/curved_impact.h"
#include "physics/groups/expand.h"
#include "physics/groups/hold.h"

/* What the last terms may add to a step: of a ball's radius or its travel, of a switch, of the
 * loss, and of a constraint's force. */
static const double TRUNCATION = 1e-16;
static const double SWITCH_TRUNCATION = 1e-13;
static const double LOSS_TRUNCATION = 1e-11;
static const double FORCE_TRUNCATION = 1e-11;
static const double MOST_GROWTH = 1024;

static Polynomial gap_of(const Group *group, const Constraint *constraint)
{
    const VecPolynomial relative = expand_relative(group, constraint);
    Polynomial gap = {{0}};
    switch (constraint->shape) {
    case CONSTRAINT_LINE:
        gap = polynomial_along(&relative, constraint->anchors[0], constraint->on_a);
        break;
    case CONSTRAINT_CIRCLE:
        return polynomial_from_circle(&relative, constraint->anchors[0], constraint->length,
                                      constraint->side);
    case CONSTRAINT_PULLEY:
        gap.term[0] = 2 * constraint->length;
        for (size_t end = 0; end < 2; end++) {
            VecPolynomial leg =
                particle_of(&group->series, end == 0 ? constraint->a : constraint->b)->position;
            VecPolynomial direction;
            Polynomial length;
            leg.term[0] = carom_sub(leg.term[0], constraint->anchors[end]);
            for (size_t k = 0; k < ORDER; k++) {
                polar_term(leg.term, k, length.term, direction.term);
                gap.term[k] -= length.term[k];
            }
        }
        break;
    }
    gap.term[0] -= constraint->length;
    return gap;
}

static void watch_slack(Group *group, const Constraint *constraint)
{
    const Polynomial gap = gap_of(group, constraint);
    switch_at_zero(&group->series, gap.term, 1, constraint_tolerance(group->space, constraint));
}

/* For a constraint that the series may not keep by itself. */
static void watch_drift(Group *group, const Active *active)
{
    Polynomial drift = gap_of(group, &active->constraint);
    drift.term[0] = 0;
    switch_past_zero(&group->series, drift.term, 1, active->tolerance / 4);
    switch_past_zero(&group->series, drift.term, -1, active->tolerance / 4);
}

static double force_noise(const Group *group, const Active *active)
{
    return group_noise(group) / group->system->rows.items[active->row].response +
           COMPONENT_NOISE * (fabs(active->force.term[0]) + fabs(active->friction_force.term[0]));
}

static void watch_friction(Group *group, const Active *active)
{
    Expansion *series = &group->series;
    const Equation *row = &group->system->rows.items[active->friction_row];
    Polynomial margins[2];
    Polynomial slip;
    for (size_t k = 0; k < ORDER; k++) {
        margins[0].term[k] = row->friction * active->force.term[k] - active->friction_force.term[k];
        margins[1].term[k] = row->friction * active->force.term[k] + active->friction_force.term[k];
        slip.term[k] = 0;
        for (size_t j = 0; j <= k; j++)
            slip.term[k] +=
                carom_cross(active->directions[0].term[j], active->velocity.term[k - j]);
    }
    if (row->state == ROW_ENFORCED) {
        switch_past_zero(series, margins[0].term, 1, force_noise(group, active));
        switch_past_zero(series, margins[1].term, 1, force_noise(group, active));
    }
    if (row->state != ROW_ENFORCED && row->friction == active->friction) {
        switch_at_zero(series, slip.term, row->state == ROW_AT_LOW ? 1 : -1, series->speed_noise);
    } else if (row->state != ROW_ENFORCED ||
               pivoting_is_redundant(group->system, active->friction_row)) {
        switch_past_zero(series, slip.term, 1, series->speed_noise);
        switch_past_zero(series, slip.term, -1, series->speed_noise);
    }
}

static void watch_contact(Group *group, const Active *active)
{
    if (active->friction_row != NO_ROW)
        watch_friction(group, active);
    if (!is_fixture(active->constraint.other))
        return;
    const VecPolynomial relative = expand_relative(group, &active->constraint);
    Polynomial edges[2];
    for (size_t i = curved_region_edges(fixture_of(group->space, active->constraint.other),
                                        &active->gap, &relative, active->tolerance, edges);
         i-- > 0;)
        switch_at_zero(&group->series, edges[i].term, 1, active->tolerance);
}

void switches_add(Group *group, bool is_parabolic)
{
    for (size_t i = 0; i < group->slack.count; i++)
        watch_slack(group, &group->slack.items[i]);
    for (size_t i = 0; i < group->actives.count; i++) {
        const Active *active = &group->actives.items[i];
        if (active->role == ROLE_HOLD)
            hold_add_switches(group, active);
        if (active->role == ROLE_LINK && !active_is_closed(group, active))
            watch_slack(group, &active->constraint);
        if (active->role == ROLE_HOLD || active->role == ROLE_HOLD_ACROSS ||
            !active_is_closed(group, active))
            continue; /* an open contact is predicted like any other pair */
        if (!active->constraint.is_two_sided)
            switch_past_zero(&group->series, active->force.term, 1, force_noise(group, active));
        if (is_parabolic || pivoting_is_redundant(group->system, active->row))
            watch_drift(group, active);
        if (active->role == ROLE_CONTACT)
            watch_contact(group, active);
    }
}

/* The sizes of a series' first terms and of its last two. The tail must stay within `floor`, or
 * that share of the head. */
typedef struct {
    double head[3], tail[2];
    double floor, share;
} Decay;

static double sixteenth_root(double x)
{
    return sqrt(sqrt(sqrt(sqrt(x))));
}

/* `power` is that of the tail's first term, and is about sixteen. */
static double reach_of(const Decay *decay, int power, double reach)
{
    enum { MOST_TRIES = 12 };
    if (decay->tail[0] + decay->tail[1] == 0)
        return reach;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        const double allowed =
            decay->floor +
            decay->share * (decay->head[0] + (decay->head[1] + decay->head[2] * reach) * reach);
        double tail = decay->tail[0] + decay->tail[1] * reach;
        for (int i = 0; i < power; i++)
            tail *= reach;
        if (tail <= 2 * allowed)
            break;
        reach *= tail < INFINITY && allowed > 0 ? sixteenth_root(allowed / tail) : 1 / MOST_GROWTH;
    }
    return isfinite(decay->tail[0] + decay->tail[1]) ? reach : NAN;
}

static double reach_of_series(const Polynomial *series, double floor, double share, double reach)
{
    const double *term = series->term;
    const Decay decay = {{fabs(term[0]), fabs(term[1]), fabs(term[2])},
                         {fabs(term[ORDER - 2]), fabs(term[ORDER - 1])},
                         floor,
                         share};
    return reach_of(&decay, ORDER - 2, reach);
}

double switches_reach(const Group *group)
{
    double reach = MOST_GROWTH;
    double energy = DBL_MIN;
    EACH_IN_GROUP (particle, group) {
        const Vec *term = particle->position.term;
        const Decay decay = {{0, rough_length(term[1]), rough_length(term[2])},
                             {rough_length(term[TERMS - 2]), rough_length(term[TERMS - 1])},
                             TRUNCATION * body_of(group->space, particle->body)->radius,
                             TRUNCATION};
        reach = reach_of(&decay, TERMS - 2, reach);
        if (particle->inverse_mass > 0)
            energy += (square(group->speed_scale) +
                       group->acceleration_scale * body_of(group->space, particle->body)->radius) /
                      particle->inverse_mass;
    }
    reach = reach_of_series(&group->series.loss, SWITCH_TRUNCATION * energy / group->series.span,
                            LOSS_TRUNCATION, reach);
    for (size_t i = 0; i < group->series.switches.count; i++) {
        const Switch *next = &group->series.switches.items[i];
        reach = reach_of_series(&next->value, next->noise + DBL_MIN, SWITCH_TRUNCATION, reach);
    }
    /* A one-sided force is a switch. A two-sided one can vary with no sign of it in the motion. */
    for (size_t i = 0; i < group->actives.count; i++) {
        const Active *active = &group->actives.items[i];
        if (active->constraint.is_two_sided && active_is_closed(group, active))
            reach = reach_of_series(&active->force, force_noise(group, active) + DBL_MIN,
                                    FORCE_TRUNCATION, reach);
    }
    return reach;
}

double switches_first(Group *group, double reach)
{
    double first = 1;
    for (size_t i = 0; i < group->series.switches.count; i++) {
        Polynomial *value = &group->series.switches.items[i].value;
        polynomial_stretch(value, reach);
        first = lesser(polynomial_first_root(value), first);
    }
    return first;
}
