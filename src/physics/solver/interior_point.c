#include "physics/solver/interior_point.h"

#include <string.h>

enum { MOST_STEPS = 60, USUAL_STEPS = 16, STEPS_TO_FIND_SLIP = 12, POLISHING_STEPS = 4 };

/* The share of the way to zero that a step may go. */
static const double BOUNDARY = 0.995;
/* It stops at this share of the problem's speed. Polishing finds the rest of the digits. */
static const double INTERIOR_TOLERANCE = 1e-8;
/* How far inside it starts, as a share of the problem's speed. Any closer, and friction would
 * keep stresses from step to step that make a heap creep. */
static const double MARGIN = 0.1;
/* The errors of contacts that approach add up along a deep pile, and those at walls add up in the
 * walls' impulses. That of two balls that are neither clearly apart nor clearly pressed does not,
 * and counts by this share. */
static const double DOUBT_SHARE = 0.05;
/* An edge weighs at most this many times the lightest ball, or the factor would lose that ball's
 * mass in rounding; and it need not weigh more than this many times what it could have to hold. */
static const double MOST_WEIGHT = 1e13;
static const double AMPLE_WEIGHT = 1e6;

/* An answer that leaves this share of the problem's speed has allowed for a slip that is not there.
 */
static const double MOST_APPROACH = 0.5;

#define EACH_EDGE(edge, method)                                                                    \
    for (Edge * (edge) = (method)->edges.items; (edge) != ARRAY_END((method)->edges); (edge)++)

/* In sweeps. Both factors are as measured. */
static double cost_of(const InteriorPoint *method)
{
    return USUAL_STEPS * (14 + 0.15 * method->matrix.cost / (double)method->system->rows.count);
}

static double speed_of(const Edge *edge, const Vec *velocities)
{
    return carom_dot(carom_sub(velocities[edge->a], velocities[edge->b]), edge->direction);
}

static size_t edges_of(const Row *row)
{
    return row->friction > 0 || row->low < 0 ? 2 : 1;
}

/* Of a row's body b, if that is a driven wall. */
static Vec wall_velocity(const System *system, const JacobianTerm *term)
{
    const SolverBody *body = &system->bodies.items[term->b];
    return body->inverse_mass == 0 ? body->velocity : (Vec){0, 0};
}

/* Both edges of a cone together would make a slipping contact part. Lowering their targets by the
 * slip undoes that, and leaves Coulomb's law (de Saxce and Feng, 1998). */
static void set_targets(const InteriorPoint *method)
{
    const Vec *velocities = method->velocities.items;
    Edge *edge = method->edges.items;
    EACH_ROW (row, method->system) {
        const JacobianTerm *term = &method->system->terms.items[row->first_term];
        const Vec wall = wall_velocity(method->system, term);
        const double slip = carom_cross(
            term->direction, carom_sub(carom_sub(velocities[edge->a], velocities[edge->b]), wall));
        for (size_t i = 0; i < edges_of(row); i++, edge++)
            edge->target = (i > 0 && row->low < 0 ? -row->target : row->target) +
                           carom_dot(edge->direction, wall) -
                           (method->allows_for_slip ? row->friction * fabs(slip) : 0);
    }
}

static void make_edges(InteriorPoint *method)
{
    const System *system = method->system;
    const SolverBody *bodies = system->bodies.items;
    Vec *free_velocities = method->free_velocities.items;
    for (size_t i = 0; i < system->bodies.count; i++)
        method->velocities.items[i] = free_velocities[i] =
            bodies[i].inverse_mass > 0 ? bodies[i].velocity : (Vec){0, 0};
    method->edges.count = 0;
    EACH_ROW (row, system) {
        const JacobianTerm *term = &system->terms.items[row->first_term];
        const Vec impulse = term_impulse(term, row->impulse, row->friction_impulse);
        free_velocities[term->a] =
            carom_add_scaled(free_velocities[term->a], impulse, -bodies[term->a].inverse_mass);
        free_velocities[term->b] =
            carom_add_scaled(free_velocities[term->b], impulse, bodies[term->b].inverse_mass);
        Edge edge = {term->a, bodies[term->b].inverse_mass > 0 ? term->b : GROUND,
                     term_impulse(term, 1, row->friction),
                     .mass = 1 / (bodies[term->a].inverse_mass + bodies[term->b].inverse_mass)};
        const double whole = fabs(row->impulse);
        const double skew =
            row->friction > 0 ? row->friction_impulse / row->friction : row->impulse;
        edge.impulse = greater(whole + skew, 0) / 2;
        method->edges.items[method->edges.count++] = edge;
        edge.direction = term_impulse(term, row->low < 0 ? -1 : 1, -row->friction);
        edge.impulse = greater(whole - skew, 0) / 2;
        if (edges_of(row) > 1)
            method->edges.items[method->edges.count++] = edge;
    }
    set_targets(method);
}

/* Finds each edge's excess. Returns the most by which a contact approaches, or both opens and bears
 * a load, as a speed. */
static double measure_error(const InteriorPoint *method)
{
    double worst = 0;
    double sum = 0;
    EACH_EDGE (edge, method) {
        edge->excess = speed_of(edge, method->velocities.items) - edge->target;
        const double doubt = lesser(edge->excess, edge->impulse / edge->mass);
        worst =
            greater(greater(-edge->excess, edge->b == GROUND ? doubt : DOUBT_SHARE * doubt), worst);
        sum += edge->excess + edge->impulse;
    }
    return isnan(sum) ? sum : worst;
}

/* Starts from the system's own impulses, moved inside by a margin. Returns the problem's speed:
 * that by which the worst contact would miss its target with no impulses. */
static double start(InteriorPoint *method)
{
    double total = 0;
    double lightest = INFINITY;
    for (size_t place = 0; place < method->matrix.ordering.order.count; place++) {
        const Id i = method->matrix.ordering.order.items[place];
        const double mass = 1 / method->system->bodies.items[i].inverse_mass;
        total += mass;
        lightest = lesser(lightest, mass);
    }
    method->most_weight =
        lesser(MOST_WEIGHT * lightest, AMPLE_WEIGHT * total * (double)method->velocities.count);
    measure_error(method);
    double speed = 0;
    EACH_EDGE (edge, method)
        speed = greater(speed, edge->target - speed_of(edge, method->free_velocities.items));
    if (speed == 0) { /* then the answer is no impulses at all */
        memcpy(method->velocities.items, method->free_velocities.items,
               ARRAY_BYTES(method->velocities));
        EACH_EDGE (edge, method)
            edge->impulse = 0;
        return 0;
    }
    const double surplus = MARGIN * speed;
    const double impulse = MARGIN * total * surplus;
    EACH_EDGE (edge, method) {
        const double opening = greater(edge->excess, 0);
        edge->surplus = opening + surplus * impulse / (impulse + edge->impulse);
        edge->impulse += impulse * surplus / (surplus + opening);
    }
    return speed;
}

static void factor(InteriorPoint *method)
{
    Skyline *matrix = &method->matrix;
    skyline_set_masses(matrix, method->system);
    EACH_EDGE (edge, method)
        skyline_add_spring(matrix, edge->a, edge->b, edge->direction, edge->weight);
    skyline_factor(matrix);
}

/* Leaves in `steps` the momentum that each body lacks of what it would have if it were free. */
static void begin_step(InteriorPoint *method)
{
    for (size_t i = 0; i < method->steps.count; i++) {
        const double inverse_mass = method->system->bodies.items[i].inverse_mass;
        const Vec lag = carom_sub(method->free_velocities.items[i], method->velocities.items[i]);
        method->steps.items[i] = carom_scale(lag, inverse_mass > 0 ? 1 / inverse_mass : 0);
    }
}

/* Sets what an edge's impulse_step would be if nothing moved, and pushes its bodies with that. */
static inline void push_toward(Edge *edge, Vec *steps, double surplus)
{
    edge->impulse_step = edge->weight * (surplus - edge->excess);
    const Vec impulse = carom_scale(edge->direction, edge->impulse + edge->impulse_step);
    steps[edge->a] = carom_add(steps[edge->a], impulse);
    steps[edge->b] = carom_sub(steps[edge->b], impulse);
}

static void take_step(InteriorPoint *method, double share)
{
    for (size_t i = 0; i < method->steps.count; i++)
        method->velocities.items[i] =
            carom_add_scaled(method->velocities.items[i], method->steps.items[i], share);
    EACH_EDGE (edge, method) {
        edge->impulse += share * edge->impulse_step;
        edge->surplus += share * edge->surplus_step;
    }
}

static double mean_product(const InteriorPoint *method, double share)
{
    double sum = 0;
    EACH_EDGE (edge, method)
        sum += (edge->impulse + share * edge->impulse_step) *
               (edge->surplus + share * edge->surplus_step);
    return sum / (double)method->edges.count;
}

/* A Newton step toward every product being `product`, corrected for the step before it. Returns the
 * share of it that can be taken. */
static double aim_at(InteriorPoint *method, double product)
{
    Vec *steps = method->steps.items;
    begin_step(method);
    EACH_EDGE (edge, method) {
        const double surplus = (product - edge->impulse_step * edge->surplus_step) / edge->impulse;
        edge->surplus_step = surplus - edge->surplus;
        push_toward(edge, steps, surplus);
    }
    skyline_solve(&method->matrix, steps);
    Lanes steepest = lanes_of(BOUNDARY);
    EACH_EDGE (edge, method) {
        edge->impulse_step -= edge->weight * speed_of(edge, steps);
        const double growth = edge->impulse_step / edge->impulse;
        edge->surplus_step -= edge->surplus * growth;
        steepest = lanes_greater(-(Lanes){growth, edge->surplus_step / edge->surplus}, steepest);
    }
    return BOUNDARY / greater(steepest[0], steepest[1]);
}

/* Returns the number of steps, which is MOST_STEPS if they did not suffice. */
static int follow_central_path(InteriorPoint *method, double tolerance)
{
    const double least_yield = 1 / method->most_weight;
    double untaken = 1; /* of the start's imbalance of momentum */
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        double product = 0;
        EACH_EDGE (edge, method) {
            edge->weight = edge->impulse / (edge->surplus + edge->impulse * least_yield);
            edge->impulse_step = edge->surplus_step = 0;
            product += edge->impulse * edge->surplus;
        }
        product /= (double)method->edges.count;
        factor(method);
        const double progress = mean_product(method, aim_at(method, 0)) / product;
        const double share = aim_at(method, product * progress * square(progress));
        take_step(method, share);
        untaken *= 1 - share;
        if (measure_error(method) <= tolerance && untaken < INTERIOR_TOLERANCE)
            return steps;
        if (steps < STEPS_TO_FIND_SLIP && method->edges.count > method->system->rows.count) {
            set_targets(method);
            measure_error(method);
        }
    }
    return MOST_STEPS;
}

static bool is_loaded(const Edge *edge)
{
    return edge->impulse > edge->surplus * edge->mass;
}

/* With the loaded edges known, the rest is a linear problem, and can be solved to rounding. */
static void polish(InteriorPoint *method)
{
    EACH_EDGE (edge, method) {
        edge->weight = is_loaded(edge) ? method->most_weight : 0;
        edge->impulse = is_loaded(edge) ? edge->impulse : 0;
        edge->surplus = edge->surplus_step = 0;
    }
    factor(method);
    for (int step = 0; step < POLISHING_STEPS; step++) {
        measure_error(method);
        begin_step(method);
        EACH_EDGE (edge, method)
            push_toward(edge, method->steps.items, 0);
        skyline_solve(&method->matrix, method->steps.items);
        EACH_EDGE (edge, method)
            edge->impulse_step -= edge->weight * speed_of(edge, method->steps.items);
        take_step(method, 1);
    }
}

static void report(const InteriorPoint *method)
{
    System *system = method->system;
    const Edge *edge = method->edges.items;
    EACH_ROW (row, system) {
        const double first = is_loaded(edge) ? edge->impulse : 0;
        const double second = edges_of(row) > 1 && is_loaded(&edge[1]) ? edge[1].impulse : 0;
        row->impulse = row->low < 0 ? edge[0].impulse - edge[1].impulse : first + second;
        row->friction_impulse = row->friction * (first - second);
        edge += edges_of(row);
    }
    for (size_t i = 0; i < system->bodies.count; i++)
        if (system->bodies.items[i].inverse_mass > 0)
            system->bodies.items[i].velocity = method->velocities.items[i];
}

/* Of the contacts that are rough. */
static double worst_approach(const InteriorPoint *method)
{
    const Edge *edge = method->edges.items;
    double worst = 0;
    EACH_ROW (row, method->system) {
        const JacobianTerm *term = &method->system->terms.items[row->first_term];
        const Vec relative =
            carom_sub(method->velocities.items[edge->a], method->velocities.items[edge->b]);
        if (row->friction > 0)
            worst = greater(worst,
                            row->target -
                                carom_dot(carom_sub(relative, wall_velocity(method->system, term)),
                                          term->direction));
        edge += edges_of(row);
    }
    return worst;
}

/* False if it finds no answer. `speed` gets that of the problem. */
static bool search(InteriorPoint *method, double tolerance, double *speed)
{
    make_edges(method);
    *speed = start(method);
    const int steps =
        *speed > 0 ? follow_central_path(method, greater(tolerance, INTERIOR_TOLERANCE * *speed))
                   : 0;
    method->system->space->cost +=
        (uint64_t)(cost_of(method) * (steps + 1) / USUAL_STEPS) * method->system->rows.count;
    return steps < MOST_STEPS;
}

static bool prepare(InteriorPoint *method, double most_sweeps)
{
    const System *system = method->system;
    const size_t bodies = system->bodies.count;
    EACH_ROW (row, system)
        if (row->term_count > 1 || row->high < INFINITY || (row->low < 0 && row->friction > 0))
            return false;
    skyline_plan(&method->matrix, system);
    if (!(cost_of(method) < most_sweeps))
        return false;
    skyline_allocate(&method->matrix, system);
    SPACE_RESERVE(system->space, method->edges, 2 * system->rows.count);
    SPACE_RESIZE(system->space, method->free_velocities, bodies);
    SPACE_RESIZE(system->space, method->velocities, bodies);
    SPACE_RESIZE(system->space, method->steps, bodies);
    return true;
}

bool interior_point_solve(InteriorPoint *method, double tolerance, double most_sweeps)
{
    double speed = 0;
    method->allows_for_slip = true;
    if (!prepare(method, most_sweeps) || !search(method, tolerance, &speed))
        return false;
    if (worst_approach(method) > MOST_APPROACH * speed + tolerance) {
        method->allows_for_slip = false; /* contacts that slip then part a little, which is safe */
        if (!search(method, tolerance, &speed))
            return false;
    }
    const double reachable = greater(tolerance, INTERIOR_TOLERANCE * speed);
    report(method);
    if (reachable > tolerance) {
        polish(method);
        if (measure_error(method) <= reachable)
            report(method);
    }
    return true;
}
