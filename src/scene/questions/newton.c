#include "scene/questions/newton.h"

enum { MOST_STARTS = 16, MOST_ROUNDS = 40 };

/* As shares of an unknown's size: the nudge that measures a slope, the step that is small enough to
 * stop at, and the distance within which two solutions are one. */
static const double NUDGE = 1e-6;
static const double SETTLED = 1e-9;
static const double SAME = 1e-5;
static const double LEAST_SHARE = 1e-3;

static double size_of(const Unknown *unknown, double value)
{
    const double span = isnan(unknown->low) ? fabs(unknown->value) + (unknown->value == 0)
                                            : unknown->high - unknown->low;
    return greater(fabs(value), 1e-3 * span);
}

static double within_range(const Unknown *unknown, double value)
{
    return isnan(unknown->low) ? value : clamp(value, unknown->low, unknown->high);
}

/* The first is the scene's own value, and the rest are spread evenly by irrational steps. */
static double starting_value(const Unknown *unknown, size_t index, size_t start)
{
    static const double PRIMES[MOST_UNKNOWNS] = {2, 3, 5, 7, 11, 13};
    const double share = fmod((double)start * sqrt(PRIMES[index]), 1);
    if (start == 0)
        return within_range(unknown, unknown->value);
    return isnan(unknown->low) ? (unknown->value + (unknown->value == 0)) * pow(10, 2 * share - 1)
                               : unknown->low + share * (unknown->high - unknown->low);
}

bool newton_next(Newton *newton, const Experiment *experiment, Values *values)
{
    bool has_range = false;
    for (size_t i = 0; i < experiment->unknown_count; i++) {
        const Unknown *unknown = &experiment->unknowns[i];
        const double base = newton->base.of[i];
        has_range |= !isnan(unknown->low);
        if (!newton->has_base)
            values->of[i] = starting_value(unknown, i, newton->starts);
        else if (newton->column < experiment->unknown_count)
            values->of[i] = base + (i == newton->column) *
                                       (base >= unknown->high ? -NUDGE : NUDGE) *
                                       size_of(unknown, base);
        else
            values->of[i] = within_range(unknown, base + newton->share * newton->step.of[i]);
    }
    return newton->has_base ||
           (newton->starts < MOST_STARTS && (has_range || newton->solutions.count == 0));
}

/* The step that the slopes say would remove this miss, by Gauss-Jordan elimination. */
static Values correction(const Newton *newton, size_t count, Values miss)
{
    double rows[MOST_UNKNOWNS][MOST_UNKNOWNS + 1] = {{0}};
    bool is_used[MOST_UNKNOWNS] = {false};
    size_t pivots[MOST_UNKNOWNS] = {0};
    Values step = {{0}};
    for (size_t row = 0; row < count; row++)
        for (size_t i = 0; i <= count; i++)
            rows[row][i] = i < count ? newton->slopes[row][i] : -miss.of[row];
    for (size_t column = 0; column < count; column++) {
        size_t pivot = 0;
        for (size_t row = 0; row < count; row++)
            pivot = is_used[pivot] ||
                            (!is_used[row] && fabs(rows[row][column]) > fabs(rows[pivot][column]))
                        ? row
                        : pivot;
        is_used[pivots[column] = pivot] = true;
        for (size_t row = 0; row < count; row++) {
            const double factor = rows[row][column] / rows[pivot][column];
            for (size_t i = 0; i <= count && row != pivot; i++)
                rows[row][i] -= factor * rows[pivot][i];
        }
    }
    for (size_t i = 0; i < count; i++)
        step.of[i] = rows[pivots[i]][count] / rows[pivots[i]][i];
    return step;
}

/* NAN if it has no value. */
static double length_of(const Newton *newton, const Experiment *experiment, Values step)
{
    double sum = 0;
    for (size_t i = 0; i < experiment->unknown_count; i++)
        sum += square(step.of[i] / size_of(&experiment->unknowns[i], newton->base.of[i]));
    return sqrt(sum);
}

static bool keep_solution(Newton *newton, const Experiment *experiment)
{
    Values solution = newton->base;
    for (size_t i = 0; i < experiment->unknown_count; i++)
        solution.of[i] += newton->step.of[i];
    for (size_t known = 0; known < newton->solutions.count; known++) {
        Values gap = solution;
        for (size_t i = 0; i < experiment->unknown_count; i++)
            gap.of[i] -= newton->solutions.items[known].of[i];
        if (length_of(newton, experiment, gap) < SAME)
            return true;
    }
    return ARRAY_PUSH(newton->solutions, solution);
}

bool newton_take(Newton *newton, const Experiment *experiment, Values values, Values miss)
{
    const size_t count = experiment->unknown_count;
    const size_t column = newton->column;
    if (newton->has_base && column < count) {
        for (size_t row = 0; row < count; row++)
            newton->slopes[row][column] = (miss.of[row] - newton->miss.of[row]) /
                                          (values.of[column] - newton->base.of[column]);
        if (++newton->column < count)
            return true;
        newton->step = correction(newton, count, newton->miss);
        const double length = length_of(newton, experiment, newton->step);
        newton->share = 1;
        newton->has_base = isfinite(length) && length > SETTLED && ++newton->rounds < MOST_ROUNDS;
        return !(length <= SETTLED) || keep_solution(newton, experiment);
    }
    /* A step is good if the next would be shorter. That does not depend on the goals' units. */
    if (newton->has_base && !(length_of(newton, experiment, correction(newton, count, miss)) <
                              length_of(newton, experiment, newton->step))) {
        newton->share /= 2;
        newton->has_base = newton->share > LEAST_SHARE;
        return true;
    }
    newton->rounds *= newton->has_base;
    newton->starts += !newton->has_base;
    newton->has_base = true;
    newton->base = values;
    newton->miss = miss;
    newton->column = 0;
    return true;
}
