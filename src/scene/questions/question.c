#include "scene/questions/question.h"

#include "base/number.h"
#include "scene/data/names.h"
#include "scene/expressions/typed.h"

/* A trial whose condition has not come true gets so much work, or so many times that of the longest
 * that has. If that leaves no answer, everything is tried again with more. */
static const double FIRST_WORK = 4e5;
static const double PATIENCE = 30;

enum { USUAL_POINTS = 21 };

Question question_empty(void)
{
    return (Question){
        .experiment.until = INFINITY, .most_work = FIRST_WORK, .nearest_miss = INFINITY};
}

void question_free(Question *question)
{
    experiment_free(&question->experiment);
    trial_free(&question->trial);
    ARRAY_FREE(question->roots.probes);
    ARRAY_FREE(question->newton.solutions);
    ARRAY_FREE(question->points);
    ARRAY_FREE(question->cells);
    *question = question_empty();
}

/* A unit after the second number serves for both, as in 10..30 km/h. */
static bool read_range(Cursor *cursor, const Parameter *parameter, Unknown *unknown)
{
    const Spot start = cursor->spot;
    const Unit si = dimension_unit(parameter->kind.dimension);
    const Purpose purpose = {unknown->name.text,
                             parameter->kind.certainty == KIND_TYPED ? si.text : NULL, 0};
    Expression ends[2];
    if (!parse_formula(cursor, purpose, &ends[0]))
        return false;
    const bool has_point = cursor_accept(cursor, '.');
    const bool has_points = has_point && cursor_accept(cursor, '.');
    if (has_points && !parse_formula(cursor, purpose, &ends[1]))
        return false;
    unknown->low =
        ends[0].terms[0].number * (has_points && !*ends[0].unit.text ? ends[1].unit.factor : 1);
    unknown->high = has_points ? ends[1].terms[0].number : NAN;
    if (!(unknown->low < unknown->high))
        report_error(cursor->report, start,
                     "a range goes from its lower end to its higher, like 0..90");
    return unknown->low < unknown->high;
}

bool question_read_unknown(Question *question, Cursor *cursor)
{
    Experiment *experiment = &question->experiment;
    cursor_skip_spaces(cursor);
    const Spot start = cursor->spot;
    const Span name = cursor_name(cursor, false);
    const Parameter *parameter = names_find_parameter(cursor->scene, name);
    bool is_repeated = false;
    for (size_t i = 0; i < experiment->unknown_count; i++)
        is_repeated |= span_equals(name, experiment->unknowns[i].name.text);
    if (!parameter || is_repeated || experiment->unknown_count == MOST_UNKNOWNS) {
        if (!parameter)
            report_error(cursor->report, start,
                         "the scene has no parameter '%s'; a line like 'let u = 1' makes one",
                         span_text(name).text);
        else
            report_error(cursor->report, start,
                         "name each unknown once, and no more than %d of them", MOST_UNKNOWNS);
        return false;
    }
    Unknown *unknown = &experiment->unknowns[experiment->unknown_count++];
    *unknown = (Unknown){line_of("%s", scene_string(cursor->scene, parameter->name)),
                         parameter->value, NAN, NAN};
    return !cursor_accept(cursor, '=') || read_range(cursor, parameter, unknown);
}

bool question_read_goal(Question *question, Cursor *cursor)
{
    const char *start = cursor->spot.at;
    Goal goal;
    if (!parse_goal(cursor, &goal))
        return false;
    question->roots.kind = goal.kind != GOAL_COMPARISON ? goal.kind : question->roots.kind;
    question->roots.holds_at = goal.holds_at;
    if (!ARRAY_PUSH(question->experiment.goals,
                    line_of("%.*s", (int)(cursor->spot.at - start), start)))
        report_out_of_memory(cursor->report);
    return !cursor->report->is_out_of_memory;
}

bool question_begin_solve(Question *question, Report *report)
{
    const Experiment *experiment = &question->experiment;
    question->roots.own = experiment->unknowns[0].value;
    question->roots.low = experiment->unknowns[0].low;
    question->roots.high = experiment->unknowns[0].high;
    if (experiment->goals.count != experiment->unknown_count)
        report_error(report, (Spot){0}, "give one goal for each unknown, like 'A.x = 30'");
    else if (experiment->unknown_count > 1 && question->roots.kind != GOAL_COMPARISON)
        report_error(report, (Spot){0},
                     "a largest or a smallest value can be sought for one unknown only");
    return report->errors == 0;
}

bool question_begin_sweep(Question *question, const Scene *scene, size_t points, Report *report)
{
    Unknown *unknown = &question->experiment.unknowns[0];
    const Parameter *parameter = names_find_parameter(scene, span_of(unknown->name.text));
    const SliderRange slider = slider_range(parameter);
    const bool goes_by_steps = points == 0 && !isnan(parameter->step) && isnan(unknown->low);
    unknown->high = isnan(unknown->low) ? slider.max : unknown->high;
    unknown->low = isnan(unknown->low) ? slider.min : unknown->low;
    const double span = unknown->high - unknown->low;
    const double count = goes_by_steps ? floor(span / slider.step + 1e-9) + 1
                                       : (double)(points > 0 ? points : USUAL_POINTS);
    const double step = goes_by_steps ? slider.step : span / greater(count - 1, 1);
    if (count > MOST_POINTS)
        report_error(report, (Spot){0}, "this passes the limit of %d points in a sweep",
                     MOST_POINTS);
    else if (!ARRAY_RESIZE(question->points, (size_t)count))
        report_out_of_memory(report);
    for (size_t i = 0; i < question->points.count; i++) {
        const double value = unknown->low + (double)i * step;
        question->points.items[i] = (Values){{fabs(value) < 1e-12 * span ? 0 : number_tidy(value)}};
    }
    question->has_points = true;
    return report->errors == 0;
}

static int compare_values(const void *a, const void *b)
{
    const double first = ((const Values *)a)->of[0];
    const double second = ((const Values *)b)->of[0];
    return (first > second) - (first < second);
}

/* With no range, only the one nearest to the scene's own value is wanted. */
static bool list_solutions(Question *question)
{
    const Roots *roots = &question->roots;
    ValuesList *points = &question->points;
    *points = question->newton.solutions;
    question->newton.solutions = (ValuesList){0};
    question->has_points = true;
    size_t index = 0;
    double root = NAN;
    while (!isnan(root = roots_solution(roots, &index))) {
        if (isnan(roots->low) && points->count > 0 &&
            fabs(root - roots->own) >= fabs(points->items[0].of[0] - roots->own))
            continue;
        points->count = isnan(roots->low) ? 0 : points->count;
        if (!ARRAY_PUSH(*points, (Values){{root}}))
            return false;
    }
    if (points->count > 1)
        qsort(points->items, points->count, sizeof *points->items, compare_values);
    return true;
}

static bool choose_values(Question *question)
{
    if (question->has_points) {
        const size_t row = question->cells.count / question_columns(question);
        question->values =
            row < question->points.count ? question->points.items[row] : question->values;
        return row < question->points.count;
    }
    if (question->experiment.unknown_count > 1)
        return newton_next(&question->newton, &question->experiment, &question->values);
    question->values.of[0] = roots_next(&question->roots);
    return !isnan(question->values.of[0]);
}

static bool add_row(Question *question, bool has_result)
{
    const Experiment *experiment = &question->experiment;
    bool is_added = true;
    for (size_t i = 0; i < experiment->unknown_count; i++)
        is_added &= ARRAY_PUSH(question->cells, question->values.of[i]);
    is_added &=
        ARRAY_PUSH(question->cells, has_result ? model_time(&question->trial.search.model) : NAN);
    for (size_t i = 0; i < experiment->measures.count; i++)
        is_added &= ARRAY_PUSH(
            question->cells,
            has_result ? trial_result(&question->trial, experiment->goals.count + i).value : NAN);
    question->nearest_miss = has_result ? 0 : question->nearest_miss;
    return is_added;
}

static bool take_result(Question *question, bool has_result)
{
    const Experiment *experiment = &question->experiment;
    Evaluation result = {NAN, 0, 0};
    Values miss = {{0}};
    double total = 0;
    for (size_t i = 0; i < experiment->goals.count; i++) {
        result = has_result ? trial_result(&question->trial, i) : result;
        miss.of[i] = result.value;
        total += fabs(result.value);
    }
    if (total < question->nearest_miss) {
        question->nearest_miss = total;
        question->nearest = question->values;
    }
    return experiment->unknown_count > 1
               ? newton_take(&question->newton, experiment, question->values, miss)
               : roots_take(&question->roots, question->values.of[0], result);
}

/* Returns whether there is anything more to try. */
static bool start_again(Question *question)
{
    const bool is_sweep = question->experiment.goals.count == 0;
    if (question->is_patient || !question->has_given_up ||
        (is_sweep ? question->nearest_miss == 0 : question->points.count > 0))
        return false;
    question->is_patient = true;
    question->most_work *= PATIENCE;
    question->has_points = is_sweep;
    question->cells.count = question->roots.probes.count = question->roots.spread =
        question->newton.starts = 0;
    if (!is_sweep)
        ARRAY_FREE(question->points);
    return true;
}

QuestionStatus question_work(Question *question, uint64_t budget)
{
    Trial *trial = &question->trial;
    if (!question->is_trying && !choose_values(question)) {
        if (!question->has_points)
            return list_solutions(question) ? QUESTION_PENDING : QUESTION_NO_MEMORY;
        return start_again(question) ? QUESTION_PENDING : QUESTION_DONE;
    }
    const TrialStatus status =
        question->is_trying
            ? trial_work(trial, budget)
            : trial_begin(trial, &question->experiment, question->values.of, question->most_work);
    question->is_trying = status == TRIAL_PENDING;
    if (question->is_trying)
        return QUESTION_PENDING;
    question->trials++;
    question->has_given_up |= status == TRIAL_GAVE_UP;
    if (status == TRIAL_DONE)
        question->most_work =
            greater(question->most_work, lesser(PATIENCE * trial->search.work,
                                                2 * trial->search.work + PATIENCE * FIRST_WORK));
    const bool is_taken =
        status != TRIAL_NO_MEMORY &&
        (question->has_points ? add_row : take_result)(question, status == TRIAL_DONE);
    trial_free(trial);
    return is_taken ? QUESTION_PENDING : QUESTION_NO_MEMORY;
}

Line question_why_unsolved(const Question *question)
{
    const Experiment *experiment = &question->experiment;
    Line values = {""};
    if (question->nearest_miss == INFINITY)
        return line_of("There is no solution, because no value that was tried gave a result.");
    if (question->roots.kind != GOAL_COMPARISON)
        return line_of("There is no best value, because it goes on improving; give %s a range.",
                       experiment->unknowns[0].name.text);
    for (size_t i = 0; i < experiment->unknown_count; i++)
        values = line_of("%s%s%s = %s", values.text, i > 0 ? " and " : "",
                         experiment->unknowns[i].name.text,
                         number_brief(question->nearest.of[i], 6).text);
    return line_of("There is no solution. The nearest miss is at %s, where the sides differ by %s.",
                   values.text, number_brief(question->nearest_miss, 4).text);
}
