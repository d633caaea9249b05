#include "physics/events/round_solve.h"

#include "physics/solver/conjugate_gradient.h"

/* A round is solved to this share of its fastest speed, which is all that a double has; in a pile,
 * which is approximate anyway, to this share of the restitution threshold. */
static const double EXACT_TOLERANCE = 1e-15;
static const double PILE_TOLERANCE = 1e-3;

/* After so many stopping rounds in one instant, friction is undoing each, and is solved along with
 * them. */
enum { SEPARATE_STOPS = 6 };

/* Friction opposes the slip that a contact came in with. Where the round's other impulses have
 * already turned that round, as in a corner, it has nothing left to do. */
static void excuse_reversed_slips(Instant *instant, double fastest)
{
    const Solver *solver = &instant->solvers->iterative;
    for (size_t i = 0; i < solver->rows.count; i++) {
        Row *row = &solver->rows.items[i];
        const Touch *touch = &instant->touches.items[instant->chosen.items[i]];
        const Vec before = carom_sub(instant_velocity(instant, touch->ball),
                                     instant_velocity(instant, touch->other));
        const Vec after =
            carom_sub(solver->bodies.items[row->a].velocity, solver->bodies.items[row->b].velocity);
        const double slip = carom_cross(row->normal, before);
        const double noise = SAME_DIRECTION * fastest;
        if (fabs(slip) > noise && copysign(1, slip) * carom_cross(row->normal, after) < -noise)
            row->friction = 0;
    }
}

static double mass_ratio(const Solver *solver)
{
    double least = INFINITY;
    double most = 0;
    for (size_t i = SOLVER_GROUND + 1; i < solver->bodies.count; i++) {
        least = lesser(least, solver->bodies.items[i].inverse_mass);
        most = greater(most, solver->bodies.items[i].inverse_mass);
    }
    return most / least;
}

/* With no rebound, friction cannot add energy, and it may be what jams. It is then solved along
 * with the normal impulses. */
static bool is_jam(const Instant *instant, bool stopping)
{
    return instant->is_jammed || (stopping && instant->stops > SEPARATE_STOPS);
}

static bool sweep_generally(Instant *instant, Unknowns unknowns, double fastest)
{
    Solver *solver = &instant->solvers->iterative;
    const size_t rows = solver->rows.count + solver->ties.count;
    const size_t sweeps =
        solver_run(solver, unknowns, PATH_SPEED_NOISE * fastest, round_sweeps(rows));
    instant->space->work += rows * sweeps;
    if (sweeps > round_sweeps(rows) && unknowns != SOLVE_TANGENT)
        solver_balance(solver, false);
    return sweeps <= round_sweeps(rows);
}

static bool solve_generally(Instant *instant, Unknowns unknowns, double fastest)
{
    return solvers_pivot(instant->solvers, unknowns, PRODUCT_NOISE * fastest) ||
           sweep_generally(instant, unknowns, fastest);
}

static bool bears_friction(const Solver *solver)
{
    for (size_t i = 0; i < solver->rows.count; i++)
        if (solver->rows.items[i].friction * solver->rows.items[i].normal_impulse > 0)
            return true;
    return false;
}

/* With links or driven walls. The links hold through friction's turn too, but have rebounded. */
static RoundAnswer solve_with_ties(Instant *instant, bool stopping, double fastest)
{
    Solver *solver = &instant->solvers->iterative;
    const bool solved = solve_generally(instant, SOLVE_NORMAL, fastest);
    if (is_jam(instant, stopping) && bears_friction(solver))
        return (RoundAnswer){sweep_generally(instant, SOLVE_BOTH, fastest), true};
    excuse_reversed_slips(instant, fastest);
    if (!bears_friction(solver))
        return (RoundAnswer){solved, true};
    Tie *tie = solver->ties.items;
    for (size_t i = 0; i < instant->limits.count; i++) {
        if (instant->limits.items[i].is_chosen) {
            instant->limits.items[i].impulse = tie->impulse;
            tie->impulse = tie->target = 0;
            tie++;
        }
    }
    return (RoundAnswer){solved, solve_generally(instant, SOLVE_TANGENT, fastest)};
}

/* Friction is solved after the normal impulses, so that it can only take energy away. */
static bool solve_chosen(Instant *instant, bool stopping, double fastest)
{
    Solver *solver = &instant->solvers->iterative;
    bool in_pile = !resting_is_small(instant->resting);
    for (size_t i = 0; i < instant->participants.count; i++)
        if (instant->participants.items[i].solver_index != SOLVER_GROUND)
            in_pile &=
                body_of(instant->space, instant->participants.items[i].ball)->mode == MODE_RESTING;
    const double tolerance =
        greater(EXACT_TOLERANCE * fastest,
                in_pile ? PILE_TOLERANCE * instant->space->restitution_threshold : 0);
    if (is_jam(instant, stopping))
        return solvers_run(instant->solvers, SOLVE_BOTH, tolerance,
                           (double)round_sweeps(solver->rows.count) / 4 * sqrt(mass_ratio(solver)));

    /* Long chains and unequal masses need factoring to be stopped. And where contacts share a load,
     * sweeps would divide it by their order, which friction would then show. */
    bool needs_factoring = stopping;
    for (size_t i = 0; i < solver->rows.count; i++)
        needs_factoring |= solver->rows.items[i].friction > 0;
    const size_t most = round_sweeps(solver->rows.count);
    const bool solved = (needs_factoring && !in_pile && solver->rows.count > 2 &&
                         solvers_factor(instant->solvers, SOLVE_NORMAL, tolerance, INFINITY)) ||
                        conjugate_gradient_solve(solver, tolerance, most, &instant->space->work);
    excuse_reversed_slips(instant, fastest);
    instant->space->work += solver->rows.count * solver_run(solver, SOLVE_TANGENT, tolerance, most);
    return solved;
}

RoundAnswer round_solve(Instant *instant, bool stopping, double fastest)
{
    return solver_is_general(&instant->solvers->iterative)
               ? solve_with_ties(instant, stopping, fastest)
               : (RoundAnswer){solve_chosen(instant, stopping, fastest), true};
}
