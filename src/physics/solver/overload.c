#include "physics/solver/overload.h"

static bool mark(Solvers *solvers, uint32_t index, double impulse, LoadLimit limit)
{
    const SolverBody *body = &solvers->iterative.bodies.items[index];
    if (index == SOLVER_GROUND || body->inverse_mass > 0 ||
        impulse <= limit.impulse + limit.mass * carom_length(body->velocity))
        return false;
    Space *space = solvers->space;
    space->movers.items[solvers->walls.items[index] - space->ball_count].is_overloaded = true;
    return true;
}

bool overload_mark(Solvers *solvers, LoadLimit limit)
{
    Solver *solver = &solvers->iterative;
    bool is_overloaded = false;
    for (size_t i = 0; i < solver->rows.count; i++)
        is_overloaded |= mark(solvers, solver->rows.items[i].b,
                              carom_length(row_impulse(&solver->rows.items[i])), limit);
    for (size_t i = 0; i < solver->ties.count; i++)
        is_overloaded |=
            mark(solvers, solver->ties.items[i].b, fabs(solver->ties.items[i].impulse), limit);
    return is_overloaded;
}
