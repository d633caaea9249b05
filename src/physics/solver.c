/* Projected Gauss-Seidel: mend each contact in turn, over and over. Alone that passes news down a
 * deep pile too slowly, so each sweep also carries on in the direction of the earlier ones: the
 * nonsmooth nonlinear conjugate gradient method of Silcowitz-Hansen, Niebe and Erleben (2010). */
#include "physics/solver.h"

bool solver_begin(Solver *solver, size_t bodies, size_t rows)
{
    solver->bodies.count = solver->rows.count = 0;
    return ARRAY_RESERVE(solver->bodies, bodies + 1) && ARRAY_RESERVE(solver->rows, rows) &&
           ARRAY_PUSH(solver->bodies, (SolverBody){0});
}

static inline void apply(SolverBody *a, SolverBody *b, Vec impulse)
{
    const Vec for_a = carom_add(a->velocity, carom_scale(impulse, a->inverse_mass));
    const Vec for_b = carom_sub(b->velocity, carom_scale(impulse, b->inverse_mass));
    a->velocity = for_a;
    b->velocity = for_b;
}

void solver_add_row(Solver *solver, const Row *row)
{
    SolverBody *a = &solver->bodies.items[row->a];
    SolverBody *b = &solver->bodies.items[row->b];
    Row *added = &solver->rows.items[solver->rows.count++];
    *added = *row;
    added->mass = 1 / (a->inverse_mass + b->inverse_mass);
    apply(
        a, b,
        carom_add_scaled(carom_scale(row->normal, row->push), carom_perp(row->normal), row->drag));
}

/* Moves one impulse on by `carry` of its trend. carry_on has done the same for the velocities. */
static inline void follow_trend(double *impulse, double *trend, double change, double carry)
{
    const double step = carry * *trend;
    *impulse += step;
    *trend = step + change;
}

static void carry_on(Solver *solver, double carry)
{
    for (size_t i = 0; i < solver->bodies.count; i++) {
        SolverBody *body = &solver->bodies.items[i];
        const Vec step = carom_scale(body->trend, carry);
        body->trend = carom_add(step, carom_sub(body->velocity, body->before));
        body->velocity = body->before = carom_add(body->velocity, step);
    }
}

static inline double wanted_push(Row *row, Vec relative, double carry)
{
    follow_trend(&row->push, &row->push_trend, row->push_change, carry);
    const double wanted = row->mass * (row->target - carom_dot(relative, row->normal));
    row->push_change = greater(wanted, -row->push); /* a contact never pulls */
    row->push += row->push_change;
    return row->push_change;
}

static inline double wanted_drag(Row *row, Vec relative, double carry)
{
    follow_trend(&row->drag, &row->drag_trend, row->drag_change, carry);
    const double grip = row->friction * row->push;
    const double wanted = row->drag - row->mass * carom_cross(row->normal, relative);
    row->drag_change = clamp(wanted, -grip, grip) - row->drag;
    row->drag += row->drag_change;
    return row->drag_change;
}

/* These two return the energy of their change, which measures how far the answer still is. */
static inline double mend_push(SolverBody *bodies, Row *row, double carry)
{
    SolverBody *a = &bodies[row->a];
    SolverBody *b = &bodies[row->b];
    const double push = wanted_push(row, carom_sub(a->velocity, b->velocity), carry);
    const double energy = square(push) * (a->inverse_mass + b->inverse_mass);
    apply(a, b, carom_scale(row->normal, push));
    return energy;
}

static inline double mend_with_drag(SolverBody *bodies, Row *row, bool with_push, double carry)
{
    SolverBody *a = &bodies[row->a];
    SolverBody *b = &bodies[row->b];
    const Vec relative = carom_sub(a->velocity, b->velocity);
    const double push = with_push ? wanted_push(row, relative, carry) : 0;
    const double drag = wanted_drag(row, relative, carry);
    const double energy = (square(push) + square(drag)) * (a->inverse_mass + b->inverse_mass);
    apply(a, b, carom_add_scaled(carom_scale(row->normal, push), carom_perp(row->normal), drag));
    return energy;
}

/* Neighbouring rows share a ball, so each would wait for the one before. Taking every STRIDEth row
 * lets the processor work on several at once. */
enum { STRIDE = 4 };

static double sweep(Solver *solver, Unknowns unknowns, double carry)
{
    SolverBody *bodies = solver->bodies.items;
    Row *rows = solver->rows.items;
    const size_t count = solver->rows.count;
    double energy = 0;
    for (size_t first = 0; first < STRIDE; first++) {
        if (unknowns == SOLVE_PUSH)
            for (size_t i = first; i < count; i += STRIDE)
                energy += mend_push(bodies, &rows[i], carry);
        else
            for (size_t i = first; i < count; i += STRIDE)
                energy += mend_with_drag(bodies, &rows[i], unknowns == SOLVE_BOTH, carry);
    }
    return energy;
}

static void forget_trends(Solver *solver)
{
    for (size_t i = 0; i < solver->bodies.count; i++) {
        solver->bodies.items[i].before = solver->bodies.items[i].velocity;
        solver->bodies.items[i].trend = (Vec){0, 0};
    }
    for (size_t i = 0; i < solver->rows.count; i++) {
        Row *row = &solver->rows.items[i];
        row->push_change = row->drag_change = row->push_trend = row->drag_trend = 0;
    }
}

size_t solver_run(Solver *solver, Unknowns unknowns, double tolerance, size_t most)
{
    if (solver->rows.count == 0)
        return 0;
    forget_trends(solver);
    double lightest = INFINITY;
    for (size_t i = 0; i < solver->rows.count; i++)
        lightest = lesser(lightest, solver->rows.items[i].mass);
    double carry = 0;
    double last_energy = 0;
    for (size_t sweeps = 1;; sweeps++) {
        const double energy = sweep(solver, unknowns, carry);
        if (energy <= lightest * square(tolerance))
            return sweeps;
        if (sweeps >= most)
            return most + 1;
        carry = energy < last_energy ? energy / last_energy : 0;
        last_energy = energy;
        carry_on(solver, carry);
    }
}
