#include "scene/questions/equations.h"

/* The first starts lie within a factor of ten of the scene's values, and the rest ever further. */
enum { NEAR_STARTS = 16, MOST_STARTS = 36, MOST_STEPS = 150 };

/* As shares of a size: the miss that meets a goal, and the gap within which two solutions are one.
 */
static const double MET = 1e-9;
static const double SAME = 1e-5;

/* The first is the scene's own value, and the rest are spread evenly by irrational steps. */
static double starting_value(const Unknown *unknown, size_t index, size_t start)
{
    static const double PRIMES[MOST_UNKNOWNS] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    const double share = fmod((double)start * sqrt(PRIMES[index]), 1);
    if (!isnan(unknown->low))
        return start == 0 ? clamp(unknown->value, unknown->low, unknown->high)
                          : unknown->low + share * (unknown->high - unknown->low);
    /* If the scene's value has led nowhere, everyday sizes are as good a guess as any. */
    const double centre = unknown->value == 0 || start >= NEAR_STARTS ? 1 : unknown->value;
    const double decades = start < NEAR_STARTS ? 1 : (double)(start + 1 - NEAR_STARTS);
    return start == 0 ? unknown->value : centre * pow(10, decades * (2 * share - 1));
}

bool equations_next(const Equations *equations, const Experiment *experiment, Values *values)
{
    size_t ranges = 0;
    for (size_t i = 0; i < experiment->unknown_count; i++) {
        ranges += isnan(experiment->unknowns[i].low) ? 0 : 1;
        values->of[i] = equations->is_solving
                            ? equations->solver.next.of[i]
                            : starting_value(&experiment->unknowns[i], i, equations->starts);
    }
    if (equations->solutions.count > 0 || ranges == experiment->unknown_count)
        return equations->is_solving || (ranges > 0 && equations->starts < NEAR_STARTS);
    return equations->is_solving || equations->starts < MOST_STARTS;
}

static bool begin(Equations *equations, const Experiment *experiment, const Evaluation *misses)
{
    Problem problem = experiment_problem(experiment, experiment->unknown_count);
    equations_next(equations, experiment, &problem.start);
    for (size_t i = 0; i < experiment->unknown_count; i++)
        equations->weights.of[i] = misses[i].scale > 0 ? 1 / misses[i].scale : 1;
    equations->starts++;
    return least_squares_begin(&equations->solver, &problem);
}

/* A least sum of squares need not be zero, and goals that say the same thing fix no one solution.
 */
static bool is_solution(const Equations *equations)
{
    const LeastSquares *solver = &equations->solver;
    double sensitivity = 0;
    for (size_t i = 0; i < solver->problem.unknowns; i++)
        sensitivity = greater(sensitivity, solver->norms.of[i]);
    for (size_t i = 0; i < solver->problem.unknowns; i++)
        if (!(fabs(solver->residuals.items[i]) <=
              MET * greater(equations->roundings.of[i], sensitivity)))
            return false;
    return least_squares_undetermined(solver) == 0;
}

static bool keep_solution(Equations *equations)
{
    const LeastSquares *solver = &equations->solver;
    for (size_t known = 0; known < equations->solutions.count; known++) {
        double gap = 0;
        for (size_t i = 0; i < solver->problem.unknowns; i++)
            gap += fabs(solver->best.of[i] - equations->solutions.items[known].of[i]) /
                   solver->sizes.of[i];
        if (gap < SAME)
            return true;
    }
    return ARRAY_PUSH(equations->solutions, solver->best);
}

bool equations_take(Equations *equations, const Experiment *experiment, const Evaluation *misses)
{
    LeastSquares *solver = &equations->solver;
    if (!equations->is_solving && !begin(equations, experiment, misses))
        return false;
    Values residuals = {{0}};
    Values scales = {{0}};
    double scale = 0;
    for (size_t i = 0; i < experiment->unknown_count; i++) {
        residuals.of[i] = misses[i].value * equations->weights.of[i];
        scales.of[i] = misses[i].scale * equations->weights.of[i];
        scale = hypot(scale, scales.of[i]);
    }
    const double cost = solver->cost;
    least_squares_take(solver, residuals.of, scale);
    equations->roundings = solver->cost != cost ? scales : equations->roundings;
    equations->is_solving = least_squares_is_busy(solver) && solver->steps < MOST_STEPS;
    return solver->state != SOLVER_SETTLED || !is_solution(equations) || keep_solution(equations);
}

void equations_free(Equations *equations)
{
    least_squares_free(&equations->solver);
    ARRAY_FREE(equations->solutions);
    *equations = (Equations){.starts = 0};
}
