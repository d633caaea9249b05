#include "physics/solver/strategy.h"

/* Sweeps: so many finish an answer that a warm start has nearly given; so many cost less than any
 * factoring; and so many are the most that one solution may take, by sweeping and by factoring. */
enum { TRIAL_SWEEPS = 8, CHEAP_SWEEPS = 150, MOST_SWEEPS = 2500, MOST_COST = 20000 };

/* Each one-sided row may cost a factoring. */
enum { MOST_TO_PIVOT = 80 };

/* A tie that is missed by this share of the fastest speed cannot be met. */
static const double CONTRADICTION = 1e-3;

bool solvers_begin(Solvers *solvers, size_t bodies, size_t rows)
{
    return space_check(solvers->space, solver_begin(&solvers->iterative, bodies, rows) &&
                                           (solvers->space->movers.count == 0 ||
                                            ARRAY_RESERVE(solvers->walls, bodies + 1)));
}

uint32_t solvers_add_wall(Solvers *solvers, Id wall, Vec velocity)
{
    const uint32_t index = solver_add_body(&solvers->iterative, velocity, INFINITY);
    solvers->walls.items[index] = wall;
    return index;
}

static bool sweep(Solvers *solvers, Unknowns unknowns, double tolerance, size_t most)
{
    const size_t sweeps = solver_run(&solvers->iterative, unknowns, tolerance, most);
    solvers->space->work +=
        sweeps * (solvers->iterative.rows.count + solvers->iterative.ties.count);
    return sweeps <= most;
}

bool solvers_factor(Solvers *solvers, Unknowns unknowns, double tolerance, double most_cost)
{
    Space *space = solvers->space;
    Solver *solver = &solvers->iterative;
    Direct *direct = &solvers->direct;
    return !solver_is_general(solver) &&
           space_check(space, skyline_plan(&direct->matrix, solver)) &&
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

static Tie tie_for(const Row *row, Unknowns unknowns)
{
    const bool is_normal = unknowns == SOLVE_NORMAL;
    const Vec direction = is_normal ? row->normal : carom_perp(row->normal);
    const double grip = row->friction * row->normal_impulse;
    return (Tie){row->a,
                 row->b,
                 direction,
                 carom_scale(direction, -1),
                 is_normal ? row->target : 0,
                 .low = is_normal ? 0 : -grip,
                 .high = is_normal ? INFINITY : grip};
}

/* Pivoting passes over a tie that says nothing new, even if a driven wall makes it say otherwise.
 */
static bool ties_agree(const Pivoting *system, size_t ties)
{
    double fastest = 0;
    for (size_t i = 0; i < system->bodies.count; i++)
        fastest = greater(fastest, rough_length(system->bodies.items[i].velocity));
    for (size_t i = 0; i < ties; i++)
        fastest = greater(fastest, fabs(system->rows.items[i].tie.target));
    for (uint32_t i = 0; i < ties; i++)
        if (system->rows.items[i].tie.low == -INFINITY &&
            fabs(pivoting_surplus(system, i)) > CONTRADICTION * fastest)
            return false;
    return true;
}

bool solvers_pivot(Solvers *solvers, Unknowns unknowns, double noise)
{
    assert(unknowns != SOLVE_BOTH);
    Solver *solver = &solvers->iterative;
    Pivoting *system = &solvers->pivoting;
    const size_t ties = solver->ties.count;
    system->is_contradictory = false;
    if (solver->rows.count > MOST_TO_PIVOT ||
        !space_check(solvers->space,
                     pivoting_begin(system, solver->bodies.count, ties + solver->rows.count)))
        return false;
    for (size_t i = 0; i < solver->bodies.count; i++)
        system->bodies.items[system->bodies.count++] = solver->bodies.items[i];
    for (size_t i = 0; i < ties; i++)
        pivoting_add(system, solver->ties.items[i]);
    for (size_t i = 0; i < solver->rows.count; i++)
        pivoting_add(system, tie_for(&solver->rows.items[i], unknowns));
    system->work = 0;
    const bool is_solved =
        space_check(solvers->space, pivoting_plan(system)) && pivoting_search(system, noise);
    solvers->space->work += system->work;
    system->is_contradictory |= is_solved && !ties_agree(system, ties);
    if (!is_solved || system->is_contradictory)
        return false;
    for (size_t i = 0; i < solver->bodies.count; i++)
        solver->bodies.items[i].velocity = system->velocities.items[i];
    for (size_t i = 0; i < ties; i++)
        solver->ties.items[i].impulse = system->impulses.items[i];
    for (size_t i = 0; i < solver->rows.count; i++) {
        Row *row = &solver->rows.items[i];
        *(unknowns == SOLVE_NORMAL ? &row->normal_impulse : &row->tangent_impulse) =
            system->impulses.items[ties + i];
    }
    return true;
}
