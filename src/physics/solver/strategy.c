#include "physics/solver/strategy.h"

/* Sweeps: so many finish an answer that a warm start has nearly given; so many cost less than any
 * factoring; and so many are the most that one solution may take, by sweeping and by factoring. */
enum { TRIAL_SWEEPS = 8, CHEAP_SWEEPS = 150, MOST_SWEEPS = 2500, MOST_COST = 20000 };

static bool sweep(Solvers *solvers, Unknowns unknowns, double tolerance, size_t most)
{
    const size_t sweeps = solver_run(&solvers->iterative, unknowns, tolerance, most);
    solvers->space->work += sweeps * solvers->iterative.rows.count;
    return sweeps <= most;
}

bool solvers_factor(Solvers *solvers, Unknowns unknowns, double tolerance, double most_cost)
{
    Space *space = solvers->space;
    Solver *solver = &solvers->iterative;
    Direct *direct = &solvers->direct;
    return space_check(space, skyline_plan(&direct->matrix, solver)) &&
           direct_cost(direct, solver) < lesser(most_cost, MOST_COST) &&
           space_check(space, direct_allocate(direct, solver)) &&
           direct_solve(direct, solver, unknowns == SOLVE_BOTH, tolerance, &space->work);
}

bool solvers_run(Solvers *solvers, Unknowns unknowns, double tolerance, double sweeps)
{
    if (sweeps > CHEAP_SWEEPS && (sweep(solvers, unknowns, tolerance, TRIAL_SWEEPS) ||
                                  solvers_factor(solvers, unknowns, tolerance, 2 * sweeps)))
        return true;
    return sweep(solvers, unknowns, tolerance, (size_t)lesser(sweeps, MOST_SWEEPS));
}
