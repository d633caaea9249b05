/* A primal-dual interior point method, with Mehrotra's predictor and corrector. It keeps every
 * impulse and every surplus of speed above zero, and drives their products down together, so it
 * never has to guess which contacts bear a load. That takes ten to thirty Newton steps. */
#include "physics/solver/direct.h"

enum { MOST_STEPS = 60, USUAL_STEPS = 16, STEPS_TO_FIND_SLIP = 12, POLISHING_STEPS = 4 };

/* The share of the way to zero that a step may go. */
static const double BOUNDARY = 0.995;
/* It stops at this share of the problem's speed. Polishing finds the rest of the digits. */
static const double INTERIOR_TOLERANCE = 1e-8;
/* A tie weighs at most this many times the lightest ball, or the factor would lose that ball's
 * mass in rounding; and it need not weigh more than this many times what it could have to hold. */
static const double MOST_WEIGHT = 1e13;
static const double AMPLE_WEIGHT = 1e6;

/* An answer that leaves this share of the problem's speed has allowed for a slip that is not there.
 */
static const double MOST_APPROACH = 0.5;

typedef struct {
    Direct *direct;
    Solver *solver;
    bool with_friction;
    bool allows_for_slip;
    double most_weight;
} Problem;

#define EACH_EDGE(edge, direct)                                                                    \
    for (Edge * (edge) = (direct)->edges.items;                                                    \
         (edge) < (direct)->edges.items + (direct)->edges.count; (edge)++)

double direct_cost(const Direct *direct, const Solver *solver)
{
    const double for_each_row = 14; /* in sweeps, as measured; and so is the other factor */
    return USUAL_STEPS * (for_each_row + 0.15 * direct->matrix.cost / (double)solver->rows.count);
}

bool direct_allocate(Direct *direct, const Solver *solver)
{
    const size_t bodies = solver->bodies.count;
    return skyline_allocate(&direct->matrix) &&
           ARRAY_RESERVE(direct->edges, 2 * solver->rows.count) &&
           ARRAY_RESIZE(direct->free_velocities, bodies) &&
           ARRAY_RESIZE(direct->velocities, bodies) && ARRAY_RESIZE(direct->steps, bodies);
}

static double speed_of(const Edge *edge, const Vec *velocities)
{
    return carom_dot(carom_sub(velocities[edge->a], velocities[edge->b]), edge->direction);
}

static bool is_rough(const Problem *problem, const Row *row)
{
    return problem->with_friction && row->friction > 0;
}

/* Both edges of a cone together would make a slipping contact part. Lowering their targets by the
 * slip undoes that, and leaves Coulomb's law (de Saxce and Feng, 1998). */
static void allow_for_slip(const Problem *problem)
{
    const Vec *velocities = problem->direct->velocities.items;
    Edge *edge = problem->direct->edges.items;
    for (size_t i = 0; i < problem->solver->rows.count && problem->allows_for_slip; i++, edge++) {
        const Row *row = &problem->solver->rows.items[i];
        if (!is_rough(problem, row))
            continue;
        const double slip =
            carom_cross(row->normal, carom_sub(velocities[row->a], velocities[row->b]));
        edge[0].target = edge[1].target = row->target - row->friction * fabs(slip);
        edge++;
    }
}

static void make_edges(const Problem *problem)
{
    Direct *direct = problem->direct;
    const SolverBody *bodies = problem->solver->bodies.items;
    Vec *free_velocities = direct->free_velocities.items;
    for (size_t i = 0; i < direct->velocities.count; i++)
        direct->velocities.items[i] = free_velocities[i] = bodies[i].velocity;
    direct->edges.count = 0;
    for (size_t i = 0; i < problem->solver->rows.count; i++) {
        const Row *row = &problem->solver->rows.items[i];
        const Vec impulse = row_impulse(row);
        free_velocities[row->a] =
            carom_add_scaled(free_velocities[row->a], impulse, -bodies[row->a].inverse_mass);
        free_velocities[row->b] =
            carom_add_scaled(free_velocities[row->b], impulse, bodies[row->b].inverse_mass);
        const Vec lean =
            carom_scale(carom_perp(row->normal), is_rough(problem, row) ? row->friction : 0);
        Edge edge = {row->a, row->b, carom_add(row->normal, lean), row->target,
                     .mass = 1 / (bodies[row->a].inverse_mass + bodies[row->b].inverse_mass)};
        direct->edges.items[direct->edges.count++] = edge;
        edge.direction = carom_sub(row->normal, lean);
        if (is_rough(problem, row))
            direct->edges.items[direct->edges.count++] = edge;
    }
    allow_for_slip(problem);
}

/* Starts well inside. Returns the speed by which the worst contact would miss its target. */
static double start(Problem *problem)
{
    Direct *direct = problem->direct;
    double total = 0;
    double lightest = INFINITY;
    for (size_t i = SOLVER_GROUND + 1; i < direct->velocities.count; i++) {
        const double mass = 1 / problem->solver->bodies.items[i].inverse_mass;
        direct->velocities.items[i] = direct->free_velocities.items[i];
        total += mass;
        lightest = lesser(lightest, mass);
    }
    problem->most_weight =
        lesser(MOST_WEIGHT * lightest, AMPLE_WEIGHT * total * (double)direct->velocities.count);
    double speed = 0;
    EACH_EDGE (edge, direct)
        speed = greater(speed, edge->target - speed_of(edge, direct->velocities.items));
    EACH_EDGE (edge, direct) {
        edge->surplus = speed + greater(speed_of(edge, direct->velocities.items) - edge->target, 0);
        edge->impulse = speed > 0 ? total * speed * (speed / edge->surplus) : 0;
    }
    return speed;
}

static void factor(const Problem *problem)
{
    Skyline *matrix = &problem->direct->matrix;
    skyline_set_masses(matrix, problem->solver);
    EACH_EDGE (edge, problem->direct)
        skyline_add_tie(matrix, edge->a, edge->b, edge->direction, edge->weight);
    skyline_factor(matrix);
}

/* Each edge's impulse_step comes in as what it would be if nothing moved. This finds how the bodies
 * do move, and corrects it. */
static void find_step(const Problem *problem)
{
    Direct *direct = problem->direct;
    Vec *steps = direct->steps.items;
    steps[SOLVER_GROUND] = (Vec){0, 0};
    for (size_t i = SOLVER_GROUND + 1; i < direct->steps.count; i++)
        steps[i] =
            carom_div(carom_sub(direct->free_velocities.items[i], direct->velocities.items[i]),
                      problem->solver->bodies.items[i].inverse_mass);
    EACH_EDGE (edge, direct) {
        const double impulse = edge->impulse + edge->impulse_step;
        steps[edge->a] = carom_add_scaled(steps[edge->a], edge->direction, impulse);
        steps[edge->b] = carom_add_scaled(steps[edge->b], edge->direction, -impulse);
    }
    skyline_solve(&direct->matrix, steps);
    EACH_EDGE (edge, direct)
        edge->impulse_step -= edge->weight * speed_of(edge, steps);
}

static void take_step(Direct *direct, double share)
{
    for (size_t i = 0; i < direct->steps.count; i++)
        direct->velocities.items[i] =
            carom_add_scaled(direct->velocities.items[i], direct->steps.items[i], share);
    EACH_EDGE (edge, direct) {
        edge->impulse += share * edge->impulse_step;
        edge->surplus += share * edge->surplus_step;
    }
}

static double mean_product(const Direct *direct, double share)
{
    double sum = 0;
    EACH_EDGE (edge, direct)
        sum += (edge->impulse + share * edge->impulse_step) *
               (edge->surplus + share * edge->surplus_step);
    return sum / (double)direct->edges.count;
}

/* A Newton step toward every product being `product`, corrected for the step before it. Returns the
 * share of it that can be taken. */
static double aim_at(const Problem *problem, double product)
{
    Direct *direct = problem->direct;
    EACH_EDGE (edge, direct) {
        const double surplus = (product - edge->impulse_step * edge->surplus_step) / edge->impulse;
        edge->impulse_step =
            edge->weight * (edge->target + surplus - speed_of(edge, direct->velocities.items));
        edge->surplus_step = surplus - edge->surplus;
    }
    find_step(problem);
    double steepest = BOUNDARY;
    EACH_EDGE (edge, direct) {
        const double growth = edge->impulse_step / edge->impulse;
        edge->surplus_step -= edge->surplus * growth;
        steepest = greater(steepest, greater(-growth, -edge->surplus_step / edge->surplus));
    }
    return BOUNDARY / steepest;
}

/* The most by which a contact approaches, or both opens and bears a load, as a speed. */
static double worst_error(const Direct *direct)
{
    double worst = 0;
    EACH_EDGE (edge, direct) {
        const double surplus = speed_of(edge, direct->velocities.items) - edge->target;
        const double error = fabs(lesser(surplus, edge->impulse / edge->mass));
        worst = error > worst || isnan(error) ? error : worst;
    }
    return worst;
}

/* Returns the number of steps, which is MOST_STEPS if they did not suffice. */
static int follow_central_path(const Problem *problem, double tolerance)
{
    Direct *direct = problem->direct;
    double untaken = 1; /* of the start's imbalance of momentum */
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        EACH_EDGE (edge, direct) {
            edge->weight = 1 / (edge->surplus / edge->impulse + 1 / problem->most_weight);
            edge->impulse_step = edge->surplus_step = 0;
        }
        factor(problem);
        const double product = mean_product(direct, 0);
        const double progress = mean_product(direct, aim_at(problem, 0)) / product;
        const double share = aim_at(problem, product * progress * square(progress));
        take_step(direct, share);
        untaken *= 1 - share;
        if (untaken < INTERIOR_TOLERANCE && worst_error(direct) <= tolerance)
            return steps;
        if (steps < STEPS_TO_FIND_SLIP)
            allow_for_slip(problem);
    }
    return MOST_STEPS;
}

static bool is_loaded(const Edge *edge)
{
    return edge->impulse > edge->surplus * edge->mass;
}

/* With the loaded edges known, the rest is a linear problem, and can be solved to rounding. */
static void polish(const Problem *problem)
{
    Direct *direct = problem->direct;
    EACH_EDGE (edge, direct) {
        edge->weight = is_loaded(edge) ? problem->most_weight : 0;
        edge->impulse = is_loaded(edge) ? edge->impulse : 0;
        edge->surplus = edge->surplus_step = 0;
    }
    factor(problem);
    for (int step = 0; step < POLISHING_STEPS; step++) {
        EACH_EDGE (edge, direct)
            edge->impulse_step =
                edge->weight * (edge->target - speed_of(edge, direct->velocities.items));
        find_step(problem);
        take_step(direct, 1);
    }
}

static void report(const Problem *problem)
{
    const Edge *edge = problem->direct->edges.items;
    for (size_t i = 0; i < problem->solver->rows.count; i++, edge++) {
        Row *row = &problem->solver->rows.items[i];
        const double first = is_loaded(edge) ? edge->impulse : 0;
        row->normal_impulse = first;
        row->tangent_impulse = 0;
        if (is_rough(problem, row)) {
            const double second = is_loaded(++edge) ? edge->impulse : 0;
            row->normal_impulse += second;
            row->tangent_impulse = row->friction * (first - second);
        }
    }
    for (size_t i = 0; i < problem->solver->bodies.count; i++)
        problem->solver->bodies.items[i].velocity = problem->direct->velocities.items[i];
}

static double worst_approach(const Problem *problem)
{
    const Vec *velocities = problem->direct->velocities.items;
    double worst = 0;
    for (size_t i = 0; i < problem->solver->rows.count; i++) {
        const Row *row = &problem->solver->rows.items[i];
        worst = greater(worst,
                        row->target - carom_dot(carom_sub(velocities[row->a], velocities[row->b]),
                                                row->normal));
    }
    return worst;
}

/* False if it finds no answer. `speed` gets that of the problem. */
static bool search(Problem *problem, double tolerance, double *speed, uint64_t *work)
{
    make_edges(problem);
    *speed = start(problem);
    const int steps =
        *speed > 0 ? follow_central_path(problem, greater(tolerance, INTERIOR_TOLERANCE * *speed))
                   : 0;
    *work += (uint64_t)(direct_cost(problem->direct, problem->solver) * (steps + 1) / USUAL_STEPS) *
             problem->solver->rows.count;
    return steps < MOST_STEPS;
}

bool direct_solve(Direct *direct, Solver *solver, bool with_friction, double tolerance,
                  uint64_t *work)
{
    Problem problem = {direct, solver, with_friction, .allows_for_slip = true};
    double speed = 0;
    if (!search(&problem, tolerance, &speed, work))
        return false;
    if (with_friction && worst_approach(&problem) > MOST_APPROACH * speed + tolerance) {
        problem.allows_for_slip = false; /* contacts that slip then part a little, which is safe */
        if (!search(&problem, tolerance, &speed, work))
            return false;
    }
    const double reachable = greater(tolerance, INTERIOR_TOLERANCE * speed);
    report(&problem);
    if (reachable > tolerance) {
        polish(&problem);
        if (worst_error(direct) <= reachable)
            report(&problem);
    }
    return true;
}
