/* A motion that repeats has many false minima, where the model is whole cycles out of step with the
 * measurements. So unless fitting all the rows at once leaves only scatter, it also fits a short
 * span, and doubles that until it takes in all the rows. The best of these attempts is refined. */
#include "scene/lab/fit.h"

#include "base/number.h"

#include <float.h>
#include <stdio.h>

/* The first span of each attempt, in rows for each parameter; 0 stands for all of them. */
static const size_t FIRST_SPANS[] = {0, 3, 12};
enum { REFINING = COUNT_OF(FIRST_SPANS) };

/* An attempt thins the rows to about so many. */
enum { ROWS_IN_AN_ATTEMPT = 1000, MOST_REWEIGHTINGS = 12 };

/* An attempt ends once so many steps leave more than this share of its cost. */
enum { STEPS_BETWEEN_CHECKS = 8 };
static const double LEAST_GAIN = 0.99;

/* Trial values that take so many times the work of the scene's own are treated as impossible. */
static const double WORK_FACTOR = 30;
static const double LEAST_WORK = 1e6;

/* The weights have settled once they change by less than this share. */
static const double SETTLED_WEIGHT = 1e-5;
/* As a share of the measurements' size: residuals that are no larger are the model's rounding. */
static const double ROUNDING = 1e-9;

/* Of one match, over the chosen rows. */
typedef struct {
    double count;
    double size, spread; /* the measurements' root mean square, and their standard deviation */
    double squares;      /* the sum of those of the solver's residuals */
    double correlation;  /* between each of those and the next */
    double freedom;      /* the count, less what has been spent on the parameters */
    bool has_errors;
} Statistics;

static const char *name_of(const Fit *fit, size_t unknown)
{
    return fit->experiment.unknowns[unknown].name.text;
}

PRINTF_LIKE(2) static WorkStatus fail(Fit *fit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fit->remarks[0].text, sizeof(Line), format, arguments);
    va_end(arguments);
    fit->remark_count = 1;
    return WORK_FAILED;
}

static void warn(Fit *fit, Line remark)
{
    fit->remarks[fit->remark_count++] = remark;
}

static Statistics describe_measurements(const Fit *fit, size_t match)
{
    const DataPoint *points = fit->lab.measurements.matches[match].points.items;
    Statistics statistics = {.count = 0};
    double mean = 0;
    for (size_t i = 0; i < fit->choice.count; i += fit->choice.stride) {
        if (isnan(points[i].measured))
            continue;
        const double step = points[i].measured - mean;
        mean += step / ++statistics.count;
        statistics.spread += step * (points[i].measured - mean);
        statistics.has_errors = !isnan(points[i].error);
    }
    statistics.spread = sqrt(statistics.spread / statistics.count);
    statistics.size = hypot(mean, statistics.spread);
    return statistics;
}

/* The solver has the residuals of one match after another. */
static void describe_residuals(const Fit *fit, Statistics statistics[static MOST_MATCHES])
{
    const double *residuals = fit->solver.residuals.items;
    for (size_t match = 0, next = 0; match < fit->lab.measurements.match_count; match++) {
        Statistics *own = &statistics[match];
        *own = describe_measurements(fit, match);
        own->freedom = own->count;
        for (size_t i = 0; i < (size_t)own->count; i++, next++) {
            own->squares += square(residuals[next]);
            own->correlation += i > 0 ? residuals[next] * residuals[next - 1] : 0;
            own->freedom -= least_squares_leverage(&fit->solver, next);
        }
        const bool is_rounding =
            sqrt(own->squares / own->count) <=
            (own->has_errors ? 1e-6 : ROUNDING * own->size * fit->weights[match]);
        own->correlation = is_rounding || !(own->squares > 0) ? 0 : own->correlation / own->squares;
    }
}

/* By chance, independent residuals pass this about one time in a hundred. */
static bool has_pattern(const Statistics *statistics)
{
    return statistics->correlation > greater(0.3, 2 / sqrt(statistics->count));
}

static WorkStatus begin_solver(Fit *fit, Values start, size_t rows)
{
    const bool is_thinned = fit->attempt < REFINING && rows > (size_t)2 * ROWS_IN_AN_ATTEMPT;
    fit->choice = (RowChoice){rows, is_thinned ? rows / ROWS_IN_AN_ATTEMPT : 1, false};
    size_t count = 0;
    for (size_t match = 0; match < fit->lab.measurements.match_count; match++)
        count += (size_t)describe_measurements(fit, match).count;
    /* A span with nothing but gaps gets one residual, which is always 0. */
    Problem problem = experiment_problem(&fit->experiment, count + (count == 0));
    fit->checked_steps = 0;
    fit->checked_cost = INFINITY;
    problem.is_rough = rows < fit->lab.measurements.rows.count;
    least_squares_begin(&fit->solver, problem, start);
    ARRAY_RESIZE(fit->residuals, problem.residuals);
    return WORK_PENDING;
}

static WorkStatus begin_attempt(Fit *fit, size_t attempt)
{
    const size_t rows = fit->lab.measurements.rows.count;
    const size_t span =
        attempt < REFINING ? FIRST_SPANS[attempt] * (fit->experiment.unknown_count + 1) : 0;
    fit->attempt = span < rows ? attempt : REFINING;
    Values start = fit->values;
    for (size_t i = 0; i < fit->experiment.unknown_count && fit->attempt < REFINING; i++)
        start.of[i] = fit->experiment.unknowns[i].value;
    return begin_solver(fit, start, span > 0 && span < rows ? span : rows);
}

bool fit_begin(Fit *fit, const Script *script, const DataTable *table, Report *report)
{
    if (!lab_open(&fit->lab, script, table, report))
        return false;
    const Measurements *measurements = &fit->lab.measurements;
    if (measurements->match_count == 0 || measurements->matches[0].expression.count == 0)
        return report_error(
            report, (Spot){0},
            "there is nothing to fit; a line like 'match A.y = [y]' compares the scene "
            "with a table");
    for (size_t i = 0; i < fit->experiment.unknown_count; i++)
        if (lab_sets_parameter(script, name_of(fit, i)))
            return report_error(report, (Spot){0},
                                "%s takes its value from each row, so it cannot be fitted",
                                name_of(fit, i));
    fit->choice = lab_all_rows(&fit->lab, false);
    double count = 0;
    bool needs_scatter = false;
    for (size_t match = 0; match < measurements->match_count; match++) {
        const Statistics statistics = describe_measurements(fit, match);
        const double size = statistics.spread > 0 ? statistics.spread : statistics.size;
        fit->weights[match] = size > 0 ? 1 / size : 1;
        count += statistics.count;
        needs_scatter |= !statistics.has_errors;
    }
    if (count < (double)(fit->experiment.unknown_count + needs_scatter))
        return report_error(
            report, (Spot){0},
            "there are too few measurements to fit so many parameters; that takes at least %zu",
            fit->experiment.unknown_count + needs_scatter);
    fit->most_work = fit->least_cost = INFINITY;
    begin_attempt(fit, 0);
    return true;
}

void fit_free(Fit *fit)
{
    lab_run_free(&fit->run);
    lab_free(&fit->lab);
    least_squares_free(&fit->solver);
    experiment_free(&fit->experiment);
    ARRAY_FREE(fit->residuals);
    memset(fit, 0, sizeof *fit);
}

static void take_residuals(Fit *fit)
{
    const Measurements *measurements = &fit->lab.measurements;
    double *next = fit->residuals.items;
    double squares = 0;
    *next = 0;
    for (size_t match = 0; match < measurements->match_count; match++) {
        for (size_t i = 0; i < fit->choice.count; i += fit->choice.stride) {
            const DataPoint *point = &measurements->matches[match].points.items[i];
            const double weight = isnan(point->error) ? fit->weights[match] : 1 / point->error;
            if (isnan(point->measured))
                continue;
            *next++ = weight > 0 ? (point->measured - point->model) * weight : NAN;
            squares += square(point->measured * weight) + square(point->model * weight);
        }
    }
    least_squares_take(&fit->solver, fit->residuals.items, sqrt(squares / 2));
}

static WorkStatus end_attempt(Fit *fit)
{
    const LeastSquares *solver = &fit->solver;
    const Measurements *measurements = &fit->lab.measurements;
    const size_t rows = measurements->rows.count;
    if (solver->state == SOLVER_FAILED)
        return begin_attempt(fit, fit->attempt + 1);
    if (fit->choice.count < rows)
        return begin_solver(fit, solver->best,
                            2 * fit->choice.count < rows ? 2 * fit->choice.count : rows);
    Statistics statistics[MOST_MATCHES] = {{.count = 0}};
    describe_residuals(fit, statistics);
    bool leaves_only_scatter =
        solver->state == SOLVER_SETTLED && least_squares_undetermined(solver) == 0;
    for (size_t match = 0; match < measurements->match_count; match++)
        leaves_only_scatter &=
            !has_pattern(&statistics[match]) &&
            statistics[match].squares <
                (statistics[match].has_errors ? 2 : 0.01) * statistics[match].count;
    const bool is_confirmed = fabs(solver->cost - fit->least_cost) <= 1e-4 * solver->cost;
    if (solver->cost < fit->least_cost && !is_confirmed) {
        fit->least_cost = solver->cost;
        fit->values = solver->best;
    }
    const bool is_enough =
        leaves_only_scatter || is_confirmed || measurements->has_run_for_each_row;
    return begin_attempt(fit, is_enough ? REFINING : fit->attempt + 1);
}

static WorkStatus refuse_undetermined(Fit *fit, unsigned bits)
{
    Line others = {""};
    size_t last = 0;
    for (; bits >> last > 1; last++)
        if (bits >> last & 1)
            others = line_of("%s%s%s", others.text, others.text[0] ? ", " : "", name_of(fit, last));
    if (!others.text[0])
        return fail(
            fit, "The measurements say nothing about %s, since it makes no difference to the fit.",
            name_of(fit, last));
    return fail(fit,
                "The measurements cannot tell %s and %s apart, since other values fit just as "
                "well. Give one of them its value, and fit the rest.",
                others.text, name_of(fit, last));
}

static void add_warnings(Fit *fit, const Statistics *statistics)
{
    if (fit->run.approximation.text[0])
        warn(fit, fit->run.approximation);
    for (size_t i = 0; i < fit->experiment.unknown_count; i++) {
        if (fit->solver.is_held[i]) {
            warn(fit, line_of("The fit stopped with %s at %s, the end of its range, so it has no "
                              "standard error.",
                              name_of(fit, i), number_brief(fit->values.of[i], 6).text));
            fit->errors.of[i] = NAN;
        }
    }
    for (size_t match = 0; match < fit->lab.measurements.match_count; match++) {
        const Statistics *own = &statistics[match];
        const char *label = fit->lab.measurements.matches[match].label.text;
        const double scatter = sqrt(own->squares / own->freedom);
        const double factor = sqrt((1 + own->correlation) / (1 - own->correlation));
        if (has_pattern(own))
            warn(fit, line_of("The residuals of %s follow a pattern, so the model misses "
                              "something, and the errors are too small, perhaps by a factor of %s.",
                              label, number_brief(factor, 2).text));
        else if (own->has_errors && scatter > 1.5 + 3 / sqrt(own->freedom))
            warn(fit, line_of("The residuals of %s are %s times its error=, so the errors "
                              "are too small.",
                              label, number_brief(scatter, 2).text));
    }
}

/* A match with no error= is weighted by its own scatter, which shows only once it has been fitted.
 * Weights that all change alike leave the fit as it is, and only scale the errors. */
static WorkStatus end_refining(Fit *fit)
{
    const LeastSquares *solver = &fit->solver;
    if (solver->state == SOLVER_FAILED)
        return fail(
            fit, "The model has no value for some of the rows, near the values that fit the rest.");
    fit->values = solver->best;
    if (least_squares_undetermined(solver) != 0)
        return refuse_undetermined(fit, least_squares_undetermined(solver));
    if (solver->state == SOLVER_UNSETTLED)
        return fail(
            fit,
            "The fit does not settle. Start it from better values, or give the parameters ranges.");
    Statistics statistics[MOST_MATCHES] = {{.count = 0}};
    describe_residuals(fit, statistics);
    Interval scatters = {INFINITY, 0};
    for (size_t match = 0; match < fit->lab.measurements.match_count; match++) {
        const Statistics *own = &statistics[match];
        if (!own->has_errors && own->freedom < 1e-6)
            return fail(fit,
                        "There are too few measurements of %s to show their scatter. Give that "
                        "match an error=.",
                        fit->lab.measurements.matches[match].label.text);
        const double least =
            DBL_EPSILON * (own->size > 0 ? own->size * fit->weights[match] : fit->weights[match]);
        const double scatter =
            own->has_errors ? 1 : greater(sqrt(own->squares / own->freedom), least);
        scatters = interval_with(scatters, scatter);
        fit->weights[match] /= scatter;
    }
    if (scatters.high > scatters.low * (1 + SETTLED_WEIGHT) &&
        fit->reweightings++ < MOST_REWEIGHTINGS)
        return begin_attempt(fit, REFINING);
    for (size_t i = 0; i < fit->experiment.unknown_count; i++)
        fit->errors.of[i] = scatters.high * least_squares_error(solver, i);
    add_warnings(fit, statistics);
    return WORK_DONE;
}

static WorkStatus refuse_start(Fit *fit)
{
    const LabRun *run = &fit->run;
    const DataTable *table = fit->lab.table;
    if (run->missing_row == SIZE_MAX)
        return fail(fit, "The fit cannot start from the scene's values. %s", run->fault.text);
    return fail(fit, "The fit cannot start, because %s has no value for %s.",
                fit->lab.measurements.matches[run->missing_match].label.text,
                table_place(table, table->lines.items[run->missing_row]).text);
}

/* Crawling to the very bottom of a false minimum would be wasted. */
static bool has_stalled(Fit *fit)
{
    const LeastSquares *solver = &fit->solver;
    if (fit->attempt == REFINING || solver->state != SOLVER_STEPPING ||
        solver->steps < fit->checked_steps + STEPS_BETWEEN_CHECKS)
        return false;
    const bool has_gained = solver->cost < LEAST_GAIN * fit->checked_cost;
    fit->checked_steps = solver->steps;
    fit->checked_cost = solver->cost;
    return !has_gained;
}

WorkStatus fit_work(Fit *fit, uint64_t budget)
{
    if (!fit->is_running)
        lab_run_begin(&fit->run, &fit->lab, &fit->experiment, fit->solver.next, fit->choice,
                      fit->most_work);
    const WorkStatus status = lab_run_work(&fit->run, budget);
    fit->is_running = status == WORK_PENDING;
    if (fit->is_running)
        return WORK_PENDING;
    if (status == WORK_DONE)
        take_residuals(fit);
    else
        least_squares_take(&fit->solver, NULL, 0);
    if (fit->runs++ == 0) {
        if (fit->solver.state == SOLVER_FAILED)
            return refuse_start(fit);
        fit->most_work = WORK_FACTOR * fit->run.work * (double)fit->choice.stride + LEAST_WORK;
    }
    if (least_squares_is_busy(&fit->solver) && !has_stalled(fit))
        return WORK_PENDING;
    return fit->attempt < REFINING ? end_attempt(fit) : end_refining(fit);
}

/* The error has two digits, and the value stops at the same place. */
static Line with_error(double value, double error)
{
    if (!(error > 1e-9 * fabs(value)))
        return line_of("%s", number_brief(value, 6).text);
    const int last = (int)floor(log10(number_round(error, 2))) - 1;
    const int leading = (int)floor(log10(greater(fabs(value), error)));
    if (leading >= -3 && leading <= 5 && last <= 0)
        return line_of("%.*f ± %.*f", -last, value, -last, error);
    const double power = pow(10, leading);
    return line_of("(%.*f ± %.*f)e%d", leading - last, value / power, leading - last, error / power,
                   leading);
}

Line fit_result(const Fit *fit, const Scene *scene)
{
    Line result = {""};
    for (size_t i = 0; i < fit->experiment.unknown_count; i++) {
        const Parameter *parameter = names_find_parameter(scene, span_of(name_of(fit, i)));
        const Unit unit = parameter->unit.text[0] ? parameter->unit : (Unit){.factor = 1};
        const char *shown =
            unit.text[0] || !parameter->implied_unit ? unit.text : parameter->implied_unit;
        result = line_of("%s%s%s = %s%s%s", result.text, i > 0 ? "; " : "", name_of(fit, i),
                         with_error((fit->values.of[i] - unit.offset) / unit.factor,
                                    fit->errors.of[i] / unit.factor)
                             .text,
                         shown[0] ? " " : "", number_unit(shown).text);
    }
    return result;
}
