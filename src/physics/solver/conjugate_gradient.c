#include "physics/solver/conjugate_gradient.h"

#include <float.h>

enum { ATTEMPTS = 3, MOST_STEPS = 200 };

/* A change of impulses that moves the balls less than this, in proportion, only squeezes them. */
static const double LEAST_YIELD = 1e-13;

static double inverse_mass_of(const Solver *solver, const Row *row)
{
    return solver->bodies.items[row->a].inverse_mass + solver->bodies.items[row->b].inverse_mass;
}

/* How much too slowly a loaded contact opens. What rounding could cause counts as nothing. */
static double shortfall(const Solver *solver, const Row *row)
{
    const Vec a = solver->bodies.items[row->a].velocity;
    const Vec b = solver->bodies.items[row->b].velocity;
    const double speed = row->target - carom_dot(carom_sub(a, b), row->normal);
    const double noise = 2 * DBL_EPSILON * (rough_length(a) + rough_length(b) + fabs(row->target));
    return row->normal_impulse > 0 && fabs(speed) > noise ? speed : 0;
}

static double error_energy(const Solver *solver)
{
    double energy = 0;
    for (size_t i = 0; i < solver->rows.count; i++) {
        const Row *row = &solver->rows.items[i];
        energy += square(shortfall(solver, row)) / inverse_mass_of(solver, row);
    }
    return energy;
}

/* Sets the direction in which to change the impulses, and each body's trend to what that would do
 * to it. Returns the energy of those trends, or 0 if it is next to nothing. */
static double aim(Solver *solver, double carry)
{
    Drift *drifts = solver->drifts.items;
    for (size_t i = 0; i < solver->bodies.count; i++)
        drifts[i].trend = (Vec){0, 0};
    double unopposed = 0;
    for (size_t i = 0; i < solver->rows.count; i++) {
        const Row *row = &solver->rows.items[i];
        double *direction = &solver->directions.items[i];
        *direction = shortfall(solver, row) / inverse_mass_of(solver, row) +
                     (carry > 0 ? carry * *direction : 0);
        const Vec impulse = carom_scale(row->normal, *direction);
        drifts[row->a].trend = carom_add_scaled(drifts[row->a].trend, impulse,
                                                solver->bodies.items[row->a].inverse_mass);
        drifts[row->b].trend = carom_add_scaled(drifts[row->b].trend, impulse,
                                                -solver->bodies.items[row->b].inverse_mass);
        unopposed += square(*direction) * inverse_mass_of(solver, row);
    }
    double energy = 0;
    for (size_t i = SOLVER_GROUND + 1; i < solver->bodies.count; i++)
        energy +=
            carom_dot(drifts[i].trend, drifts[i].trend) / solver->bodies.items[i].inverse_mass;
    return energy > LEAST_YIELD * unopposed ? energy : 0;
}

/* How far the direction can be followed before a contact would have to pull. */
static double longest_step(const Solver *solver)
{
    double step = INFINITY;
    for (size_t i = 0; i < solver->rows.count; i++)
        if (solver->directions.items[i] < 0)
            step =
                lesser(step, solver->rows.items[i].normal_impulse / -solver->directions.items[i]);
    return step;
}

static void take_step(Solver *solver, double step)
{
    for (size_t i = 0; i < solver->rows.count; i++) {
        Row *row = &solver->rows.items[i];
        const double normal_impulse = row->normal_impulse + step * solver->directions.items[i];
        row->normal_impulse =
            normal_impulse > 4 * DBL_EPSILON * row->normal_impulse ? normal_impulse : 0;
    }
    for (size_t i = 0; i < solver->bodies.count; i++) {
        SolverBody *body = &solver->bodies.items[i];
        body->velocity = carom_add_scaled(body->velocity, solver->drifts.items[i].trend, step);
    }
}

/* False if the contacts leave no room for what is asked of them. */
static bool descend(Solver *solver, uint64_t *work)
{
    double last_error = INFINITY;
    for (size_t steps = 0; steps < 4 + 2 * solver->rows.count && steps < MOST_STEPS; steps++) {
        const double error = error_energy(solver);
        if (error == 0)
            break;
        const double energy = aim(solver, error / last_error);
        if (energy == 0)
            return false;
        const double longest = longest_step(solver);
        take_step(solver, lesser(error / energy, longest));
        last_error = error / energy < longest ? error : INFINITY; /* else a contact has opened */
        *work += 4 * solver->rows.count;
    }
    return true;
}

bool conjugate_gradient_solve(Solver *solver, double tolerance, size_t most_sweeps, uint64_t *work)
{
    for (int attempt = 1;; attempt++) {
        const size_t sweeps = solver_run(solver, SOLVE_NORMAL, tolerance, most_sweeps);
        *work += sweeps * solver->rows.count;
        if (sweeps <= most_sweeps)
            return true;
        if (attempt == ATTEMPTS || !descend(solver, work))
            return false;
    }
}
