#include "physics/solver/solver.h"

/* Sweeps: so many finish an answer that a warm start has nearly given; so many cost less than any
 * factoring; and so many are the most that one solution may take, by sweeping and by factoring. */
enum { TRIAL_SWEEPS = 8, CHEAP_SWEEPS = 150, MOST_SWEEPS = 2500, MOST_COST = 20000 };

Answer solver_approximate(Solver *solver, double tolerance, double sweeps)
{
    const bool is_finished =
        (sweeps > CHEAP_SWEEPS && (sweeps_run(&solver->sweeps, tolerance, TRIAL_SWEEPS) ||
                                   interior_point_solve(&solver->interior_point, tolerance,
                                                        lesser(2 * sweeps, MOST_COST)))) ||
        sweeps_run(&solver->sweeps, tolerance, (size_t)lesser(2 * sweeps, MOST_SWEEPS));
    return is_finished ? ANSWER_FINISHED : ANSWER_UNFINISHED;
}

/* Whether every row would be content if all that has a mass stood still. */
static bool allows_rest(const System *system)
{
    EACH_ROW (row, system)
        if (row->target != 0)
            return false;
    for (size_t i = 0; i < system->bodies.count; i++) {
        const SolverBody *body = &system->bodies.items[i];
        if (body->inverse_mass == 0 && !vec_is_zero(body->velocity))
            return false;
    }
    return true;
}

Answer solver_solve(Solver *solver, double noise)
{
    /* In a wedge, friction may allow both a slip that goes on and a huge impulse that stops it. The
     * first guess is the slip, so that a slight touch has a slight effect. */
    EACH_ROW (row, &solver->system) {
        const double slip = row->friction > 0 ? system_speeds(&solver->system, row).y : 0;
        row->friction_state = fabs(slip) <= noise ? ROW_IDLE : slip > 0 ? ROW_AT_LOW : ROW_AT_HIGH;
        row->friction_state = row->friction_is_settled ? ROW_ENFORCED : row->friction_state;
    }
    pivoting_plan(&solver->pivoting);
    const PivotingResult result = pivoting_search(&solver->pivoting, noise);
    if (result == PIVOTING_SOLVED)
        return ANSWER_FINISHED;
    /* Friction that jams looks like a contradiction, but there is an answer if all can stop. */
    if (result == PIVOTING_CONTRADICTION && !allows_rest(&solver->system))
        return ANSWER_NONE;
    return solver_approximate(solver, noise, MOST_COST);
}
