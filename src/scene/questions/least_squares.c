/* Each step is the best within a trust region, in which an unknown is measured by its own size. */
#include "scene/questions/least_squares.h"

#include <assert.h>
#include <float.h>

enum { MOST_STEPS = 500, MOST_ROUGH_STEPS = 30, MOST_RETRIES = 8, MOST_SWEEPS = 40 };

/* As shares of an unknown's size: the increments that measure a slope, one way and both ways, and
 * the steps that are short enough to stop at. */
static const double INCREMENTS[] = {1e-7, 1e-5};
static const double SETTLED[] = {1e-6, 1e-10};
/* As a share of the scale: a smaller change in the residuals says little about a slope. */
static const double LEAST_CHANGE = 1e-11;
/* A combination of unknowns has no effect if theirs cancel to this share. */
static const double CANCELLED = 3e-8;

static double *column_of(const LeastSquares *solver, size_t unknown)
{
    return &solver->columns.items[unknown * solver->problem.residuals];
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static double within_bounds(const LeastSquares *solver, size_t unknown, double value)
{
    return clamp(value, solver->problem.low.of[unknown], solver->problem.high.of[unknown]);
}

void least_squares_begin(LeastSquares *solver, Problem problem, Values start)
{
    assert(problem.unknowns <= MOST_UNKNOWNS && problem.residuals > 0);
    *solver = (LeastSquares){.problem = problem,
                             .radius = 0.5,
                             .residuals = solver->residuals,
                             .columns = solver->columns};
    for (size_t i = 0; i < problem.unknowns; i++) {
        solver->next.of[i] = within_bounds(solver, i, start.of[i]);
        solver->sizes.of[i] = fabs(solver->next.of[i]) + (solver->next.of[i] == 0);
        solver->largest.of[i] = solver->sizes.of[i];
    }
    solver->best = solver->next;
    ARRAY_RESIZE(solver->residuals, problem.residuals);
    ARRAY_RESIZE(solver->columns, problem.residuals * problem.unknowns);
}

void least_squares_free(LeastSquares *solver)
{
    ARRAY_FREE(solver->residuals);
    ARRAY_FREE(solver->columns);
}

/* --- The singular value decomposition --- */

static void rotate(double *a, double *b, size_t count, double cosine, double sine)
{
    for (size_t i = 0; i < count; i++) {
        const double first = a[i];
        a[i] = cosine * first - sine * b[i];
        b[i] = sine * first + cosine * b[i];
    }
}

/* Turns two columns until they are at right angles. Returns false if they already were. */
static bool orthogonalise(LeastSquares *solver, size_t i, size_t j)
{
    const size_t rows = solver->problem.residuals;
    double *a = column_of(solver, i);
    double *b = column_of(solver, j);
    const double squares[] = {dot(a, a, rows), dot(b, b, rows)};
    const double product = dot(a, b, rows);
    if (!(fabs(product) > 1e-13 * sqrt(squares[0]) * sqrt(squares[1])))
        return false;
    const double cotangent = (squares[1] - squares[0]) / (2 * product); /* of twice the angle */
    const double tangent = copysign(1, cotangent) / (fabs(cotangent) + hypot(1, cotangent));
    const double cosine = 1 / hypot(1, tangent);
    rotate(a, b, rows, cosine, cosine * tangent);
    rotate(solver->directions[i].of, solver->directions[j].of, MOST_UNKNOWNS, cosine,
           cosine * tangent);
    return true;
}

/* An unknown's size is its value, unless that has come so near to zero as to hardly matter. One
 * that presses against a bound is left out. */
static void scale_column(LeastSquares *solver, size_t i)
{
    const size_t rows = solver->problem.residuals;
    const double value = solver->best.of[i];
    double *column = column_of(solver, i);
    const double norm = sqrt(dot(column, column, rows));
    const double slope = dot(column, solver->residuals.items, rows);
    solver->largest.of[i] = greater(solver->largest.of[i], fabs(value));
    solver->sizes.of[i] = greater(lesser(solver->scale / norm, solver->largest.of[i]), fabs(value));
    solver->sizes.of[i] = solver->sizes.of[i] > 0 ? solver->sizes.of[i] : solver->largest.of[i];
    solver->is_held[i] = (value <= solver->problem.low.of[i] && slope > 0) ||
                         (value >= solver->problem.high.of[i] && slope < 0);
    const double factor = solver->is_held[i] ? 0 : solver->sizes.of[i];
    for (size_t row = 0; row < rows; row++)
        column[row] *= factor;
    solver->norms.of[i] = norm * factor;
    solver->directions[i] = (Values){{0}};
    solver->directions[i].of[i] = 1;
}

/* By Jacobi's one-sided method. A direction that has no effect gets a singular value of 0. */
static void decompose(LeastSquares *solver)
{
    const size_t count = solver->problem.unknowns;
    const size_t rows = solver->problem.residuals;
    for (size_t i = 0; i < count; i++)
        scale_column(solver, i);
    bool has_turned = true;
    for (size_t sweep = 0; sweep < MOST_SWEEPS && has_turned; sweep++) {
        has_turned = false;
        for (size_t i = 0; i < count; i++)
            for (size_t j = i + 1; j < count; j++)
                has_turned |= orthogonalise(solver, i, j);
    }
    for (size_t k = 0; k < count; k++) {
        const double *column = column_of(solver, k);
        const double length = sqrt(dot(column, column, rows));
        double uncancelled = 0;
        for (size_t i = 0; i < count; i++)
            uncancelled += fabs(solver->directions[k].of[i]) * solver->norms.of[i];
        const bool has_effect = length > CANCELLED * uncancelled;
        solver->singular.of[k] = has_effect ? length : 0;
        solver->along.of[k] = has_effect ? dot(column, solver->residuals.items, rows) / length : 0;
    }
}

/* --- Steps --- */

static void drop_insignificant(LeastSquares *solver)
{
    const Problem *problem = &solver->problem;
    const double left = solver->cost - dot(solver->along.of, solver->along.of, problem->unknowns);
    const double variance =
        left / greater((double)problem->residuals - (double)problem->unknowns, 1);
    for (size_t k = 0; k < problem->unknowns; k++)
        solver->along.of[k] *= square(solver->along.of[k]) > 4 * variance;
}

/* That which would remove these components of the residuals, in the directions of V. */
static Values damped_step(const LeastSquares *solver, Values along)
{
    Values step = {{0}};
    for (size_t k = 0; k < solver->problem.unknowns; k++) {
        const double singular = solver->singular.of[k];
        step.of[k] = singular > 0 ? -along.of[k] / (singular + solver->damping / singular) : 0;
    }
    return step;
}

static double length_of(Values step)
{
    return sqrt(dot(step.of, step.of, MOST_UNKNOWNS));
}

static Values step_within_radius(LeastSquares *solver)
{
    Interval logarithm = {log(DBL_MIN), log(DBL_MAX)};
    solver->damping = 0;
    Values step = damped_step(solver, solver->along);
    const bool needs_damping = length_of(step) > solver->radius;
    while (needs_damping && logarithm.high - logarithm.low > 0.01) {
        const double middle = (logarithm.low + logarithm.high) / 2;
        solver->damping = exp(middle);
        step = damped_step(solver, solver->along);
        *(length_of(step) > solver->radius ? &logarithm.low : &logarithm.high) = middle;
    }
    return step;
}

/* Moves `next` on, as far as the bounds allow. */
static void add_step(LeastSquares *solver, Values step)
{
    for (size_t i = 0; i < solver->problem.unknowns; i++) {
        double change = 0;
        for (size_t k = 0; k < solver->problem.unknowns; k++)
            change += solver->directions[k].of[i] * step.of[k];
        solver->next.of[i] =
            within_bounds(solver, i, solver->next.of[i] + change * solver->sizes.of[i]);
    }
}

/* The change along U that the slopes predict at `next`. */
static Values predicted_change(const LeastSquares *solver)
{
    Values taken = {{0}};
    Values change = {{0}};
    for (size_t i = 0; i < solver->problem.unknowns; i++)
        taken.of[i] = (solver->next.of[i] - solver->best.of[i]) / solver->sizes.of[i];
    for (size_t k = 0; k < solver->problem.unknowns; k++)
        change.of[k] =
            solver->singular.of[k] * dot(solver->directions[k].of, taken.of, MOST_UNKNOWNS);
    return change;
}

/* A straight step climbs the side of a valley that curves. This brings it down again, by removing
 * what the slopes did not predict. Returns false if that would be no small correction. */
static bool correct_for_curvature(LeastSquares *solver, const double *residuals)
{
    const size_t rows = solver->problem.residuals;
    Values excess = predicted_change(solver);
    for (size_t k = 0; k < solver->problem.unknowns; k++) {
        const double *column = column_of(solver, k);
        const double change =
            dot(column, residuals, rows) - dot(column, solver->residuals.items, rows);
        excess.of[k] =
            solver->singular.of[k] > 0 ? change / solver->singular.of[k] - excess.of[k] : 0;
    }
    const Values correction = damped_step(solver, excess);
    solver->is_corrected = length_of(correction) < 0.2 * solver->step_length;
    if (solver->is_corrected)
        add_step(solver, correction);
    return solver->is_corrected;
}

/* For the unknown whose column is being measured, as far as its bounds allow. */
static void ask_at_offset(LeastSquares *solver, double offset)
{
    const size_t i = solver->column;
    solver->next = solver->best;
    solver->next.of[i] = within_bounds(solver, i, solver->best.of[i] + offset);
}

/* It goes toward the inside of a bound. */
static void begin_difference(LeastSquares *solver, double increment)
{
    const double value = solver->best.of[solver->column];
    solver->state = SOLVER_MEASURING;
    solver->increment =
        within_bounds(solver, solver->column, value + increment) == value ? -increment : increment;
    ask_at_offset(solver, solver->increment);
    solver->first_end = solver->next.of[solver->column];
}

static void begin_column(LeastSquares *solver, size_t column)
{
    solver->column = column;
    solver->retries = 0;
    begin_difference(solver, INCREMENTS[solver->is_central] * solver->sizes.of[column]);
}

static void propose_step(LeastSquares *solver)
{
    const Values step = step_within_radius(solver);
    solver->next = solver->best;
    add_step(solver, step);
    const Values change = predicted_change(solver);
    solver->predicted_gain =
        -2 * dot(change.of, solver->along.of, MOST_UNKNOWNS) - square(length_of(change));
    solver->step_length = length_of(step);
    solver->is_corrected = false;
    const bool is_settled =
        !(solver->step_length > SETTLED[solver->is_central]) ||
        fabs(solver->predicted_gain) <= square(SETTLED[solver->is_central] * 100) * solver->cost;
    if (is_settled && !solver->is_central && !solver->problem.is_rough) {
        solver->is_central = true;
        solver->radius = greater(solver->radius, 1e-3);
        begin_column(solver, 0);
    } else if (is_settled) {
        solver->state = SOLVER_SETTLED;
    } else {
        const size_t most = solver->problem.is_rough ? MOST_ROUGH_STEPS : MOST_STEPS;
        solver->state = solver->steps++ < most ? SOLVER_STEPPING : SOLVER_UNSETTLED;
    }
}

static void accept(LeastSquares *solver, const double *residuals, double cost, double scale)
{
    memcpy(solver->residuals.items, residuals, ARRAY_BYTES(solver->residuals));
    solver->best = solver->next;
    solver->cost = cost;
    solver->scale = scale;
    for (size_t i = 0; i < solver->problem.unknowns; i++)
        solver->sizes.of[i] = greater(solver->sizes.of[i], fabs(solver->best.of[i]));
    begin_column(solver, 0);
}

static void take_step(LeastSquares *solver, const double *residuals, double cost, double scale)
{
    const double gain_ratio = (solver->cost - cost) / solver->predicted_gain;
    if (gain_ratio < 0.75 && solver->damping > 0 && !solver->is_corrected && residuals &&
        correct_for_curvature(solver, residuals))
        return;
    if (!(cost < solver->cost) || gain_ratio < 0.25)
        solver->radius = solver->step_length / (cost < solver->cost ? 2 : 4);
    else if (gain_ratio > 0.75)
        solver->radius = greater(solver->radius, 2 * solver->step_length);
    if (cost < solver->cost)
        accept(solver, residuals, cost, scale);
    else
        propose_step(solver);
}

/* --- Slopes --- */

/* The column holds the residuals at the first end. With none at a second, the best values serve. */
static void finish_column(LeastSquares *solver, const double *second_end)
{
    const double width =
        solver->first_end - (second_end ? solver->next : solver->best).of[solver->column];
    double *column = column_of(solver, solver->column);
    second_end = second_end ? second_end : solver->residuals.items;
    for (size_t row = 0; row < solver->problem.residuals; row++)
        column[row] = width != 0 ? (column[row] - second_end[row]) / width : 0;
    if (solver->column + 1 < solver->problem.unknowns) {
        begin_column(solver, solver->column + 1);
        return;
    }
    decompose(solver);
    if (solver->problem.is_rough)
        drop_insignificant(solver);
    propose_step(solver);
}

/* Where the values are impossible it tries the other way, and where nothing changes, further. */
static void take_first_end(LeastSquares *solver, const double *residuals)
{
    const size_t i = solver->column;
    const double *base = solver->residuals.items;
    double change = 0;
    for (size_t row = 0; row < solver->problem.residuals && residuals; row++)
        change += square(residuals[row] - base[row]);
    const bool has_effect = sqrt(change) > LEAST_CHANGE * solver->scale;
    if (!has_effect && solver->retries++ < MOST_RETRIES) {
        begin_difference(solver, solver->increment * (residuals ? 1e3 : -1));
        return;
    }
    memcpy(column_of(solver, i), has_effect ? residuals : base, ARRAY_BYTES(solver->residuals));
    if (has_effect)
        solver->largest.of[i] = greater(solver->largest.of[i], fabs(solver->increment));
    if (!has_effect || !solver->is_central) {
        finish_column(solver, NULL);
        return;
    }
    solver->state = SOLVER_MEASURING_BACK;
    ask_at_offset(solver, -solver->increment);
}

void least_squares_take(LeastSquares *solver, const double *residuals, double scale)
{
    assert(least_squares_is_busy(solver));
    const double cost = residuals ? dot(residuals, residuals, solver->problem.residuals) : NAN;
    residuals = isfinite(cost) ? residuals : NULL;
    if (solver->state == SOLVER_STARTING && !residuals)
        solver->state = SOLVER_FAILED;
    else if (solver->state == SOLVER_STARTING)
        accept(solver, residuals, cost, scale);
    else if (solver->state == SOLVER_STEPPING)
        take_step(solver, residuals, cost, scale);
    else if (solver->state == SOLVER_MEASURING)
        take_first_end(solver, residuals);
    else
        finish_column(solver, residuals);
}

/* --- Results --- */

double least_squares_error(const LeastSquares *solver, size_t unknown)
{
    double variance = 0;
    for (size_t k = 0; k < solver->problem.unknowns; k++)
        if (solver->singular.of[k] > 0)
            variance += square(solver->directions[k].of[unknown] / solver->singular.of[k]);
    return solver->sizes.of[unknown] * sqrt(variance);
}

double least_squares_leverage(const LeastSquares *solver, size_t residual)
{
    double leverage = 0;
    for (size_t k = 0; k < solver->problem.unknowns; k++)
        if (solver->singular.of[k] > 0)
            leverage += square(column_of(solver, k)[residual] / solver->singular.of[k]);
    return leverage;
}

unsigned least_squares_undetermined(const LeastSquares *solver)
{
    unsigned bits = 0;
    for (size_t k = 0; k < solver->problem.unknowns; k++)
        for (size_t i = 0; i < solver->problem.unknowns && solver->singular.of[k] == 0; i++)
            bits |= (unsigned)(!solver->is_held[i] && fabs(solver->directions[k].of[i]) > 1e-3)
                    << i;
    return bits;
}
