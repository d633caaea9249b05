#include "scene/questions/question.h"

#include "base/number.h"
#include "scene/expressions/parser.h"
#include "scene/files/load.h"

/* A trial whose condition has not come true gets so much work, or so many times that of the longest
 * that has. If that leaves no answer, those that gave up are tried again with so many times more.
 */
static const double FIRST_WORK = 4e5;
static const double WORK_FACTOR = 30;
/* A solve with no range tries absurd values too, which may take for ever. Its trials first get so
 * much work for each ball, and then so many times the work of the scene as it stands. */
static const double WORK_FOR_A_BALL = 3e4;
static const double TIMES_OWN_WORK = 10;

enum { USUAL_POINTS = 21 };

/* --- Posing a question --- */

/* A unit after the second number serves for both, as in 10..30 km/h. */
static bool read_range(Cursor *cursor, const Parameter *parameter, Unknown *unknown)
{
    const Cursor start = *cursor;
    const Unit si = dimension_unit(parameter->kind.dimension);
    const Purpose purpose = {parameter->kind.certainty == KIND_TYPED ? si.text : NULL, .live = 0};
    Expression ends[2];
    if (!parse_formula(cursor, purpose, &ends[0]))
        return false;
    const bool has_point = cursor_accept(cursor, '.');
    if (has_point && cursor_accept(cursor, '.')) {
        if (!parse_formula(cursor, purpose, &ends[1]))
            return false;
        unknown->low = ends[0].terms[0].number * (*ends[0].unit.text ? 1 : ends[1].unit.factor);
        unknown->high = ends[1].terms[0].number;
    }
    return unknown->low < unknown->high ||
           cursor_error(&start, "a range goes from its lower end to its higher, like 0..90");
}

bool experiment_read_unknown(Experiment *experiment, Cursor *cursor)
{
    const Cursor start = cursor_skip_spaces(cursor);
    const Span name = cursor_name(cursor, false);
    const Parameter *parameter = names_find_parameter(cursor->scene, name);
    bool has_room = experiment->unknown_count < MOST_UNKNOWNS;
    for (size_t i = 0; i < experiment->unknown_count; i++)
        has_room &= !span_equals(name, experiment->unknowns[i].name.text);
    if (!parameter)
        return cursor_error(&start,
                            "the scene has no parameter '%s'; a line like 'let u = 1' makes one",
                            span_text(name).text);
    if (!has_room)
        return cursor_error(&start, "name each unknown once, and no more than %d of them",
                            MOST_UNKNOWNS);
    Unknown *unknown = &experiment->unknowns[experiment->unknown_count++];
    *unknown = (Unknown){line_of("%s", scene_string(cursor->scene, parameter->name)),
                         parameter->value, NAN, NAN};
    return !cursor_accept(cursor, '=') || read_range(cursor, parameter, unknown);
}

void experiment_write_values(const Experiment *experiment, const double *values, Buffer *out)
{
    for (size_t i = 0; i < experiment->unknown_count; i++)
        buffer_printf(out, "let %s = %s\n", experiment->unknowns[i].name.text,
                      number_exact(values[i]).text);
}

Problem experiment_problem(const Experiment *experiment, size_t residuals)
{
    Problem problem = {experiment->unknown_count, residuals, .is_rough = false};
    for (size_t i = 0; i < experiment->unknown_count; i++) {
        const Unknown *unknown = &experiment->unknowns[i];
        problem.low.of[i] = isnan(unknown->low) ? -INFINITY : unknown->low;
        problem.high.of[i] = isnan(unknown->low) ? INFINITY : unknown->high;
    }
    return problem;
}

void experiment_free(Experiment *experiment)
{
    buffer_free(&experiment->text);
    buffer_free(&experiment->overrides);
    ARRAY_FREE(experiment->goals);
    ARRAY_FREE(experiment->measures);
}

bool experiment_load(const Experiment *experiment, const double *values, const char *more,
                     Model *model, Report *report)
{
    Buffer overrides = {0};
    buffer_add(&overrides, buffer_text(&experiment->overrides));
    experiment_write_values(experiment, values, &overrides);
    buffer_add(&overrides, more);
    const bool is_loaded =
        model_load_text(buffer_text(&experiment->text), buffer_text(&overrides), model, report);
    buffer_free(&overrides);
    return is_loaded;
}

Question question_empty(void)
{
    return (Question){
        .experiment.until = INFINITY, .most_work = FIRST_WORK, .nearest_miss = INFINITY};
}

void question_free(Question *question)
{
    experiment_free(&question->experiment);
    search_free(&question->search);
    least_squares_free(&question->solver);
    ARRAY_FREE(question->expressions);
    ARRAY_FREE(question->roots.trials);
    ARRAY_FREE(question->roots.solutions);
    ARRAY_FREE(question->points);
    ARRAY_FREE(question->cells);
    *question = question_empty();
}

static bool accept_superlative(Cursor *cursor, const char *word)
{
    return !names_find_parameter(cursor->scene, span_of(word)) && cursor_accept_word(cursor, word);
}

/* For a comparison, the expression is the left side less the right. */
static bool parse_goal(Cursor *cursor, Roots *roots, Expression *expression)
{
    const Cursor start = *cursor;
    const bool is_largest = accept_superlative(cursor, "largest");
    Condition condition;
    if (is_largest || accept_superlative(cursor, "smallest")) {
        roots->kind = is_largest ? GOAL_LARGEST : GOAL_SMALLEST;
        return parse_expression(cursor, expression);
    }
    if (!parse_condition(cursor, &condition))
        return false;
    roots->holds_at = condition.comparisons[0].holds_at;
    *expression = condition.terms;
    return condition.count == 1 ||
           cursor_error(&start,
                        "a goal is one comparison; give a goal of its own for each unknown");
}

bool question_read_goal(Question *question, Cursor *cursor)
{
    const char *start = cursor->spot.at;
    if (!parse_goal(cursor, &question->roots, &(Expression){.count = 0}))
        return false;
    ARRAY_PUSH(question->experiment.goals, line_of("%.*s", (int)(cursor->spot.at - start), start));
    return true;
}

bool question_begin_solve(Question *question, const Scene *scene, Report *report)
{
    const Experiment *experiment = &question->experiment;
    for (size_t i = 0; i < experiment->unknown_count; i++)
        question->unbounded_count += isnan(experiment->unknowns[i].low) != 0;
    if (question->unbounded_count > 0)
        question->most_work = WORK_FOR_A_BALL * (double)(scene->ball_count + 3);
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
    const Unknown *unknown = &question->experiment.unknowns[0];
    const Parameter *parameter = names_find_parameter(scene, span_of(unknown->name.text));
    const SliderRange slider = slider_range(parameter);
    const bool goes_by_steps = points == 0 && !isnan(parameter->step) && isnan(unknown->low);
    const double low = isnan(unknown->low) ? slider.min : unknown->low;
    const double span = (isnan(unknown->low) ? slider.max : unknown->high) - low;
    const double count = goes_by_steps ? floor(span / slider.step + 1e-9) + 1
                                       : (double)(points > 0 ? points : USUAL_POINTS);
    const double step = goes_by_steps ? slider.step : span / greater(count - 1, 1);
    if (count > MOST_POINTS)
        return report_error(report, (Spot){0}, "this passes the limit of %d points in a sweep",
                            MOST_POINTS);
    for (size_t i = 0; i < (size_t)count; i++)
        ARRAY_PUSH(question->points,
                   (Values){{number_tidy(zero_if_below(low + (double)i * step, 1e-12 * span))}});
    question->has_points = true;
    return report->errors == 0;
}

/* --- Several unknowns --- */

/* The first starts lie within a factor of ten of the scene's values, and the rest ever further. */
enum { NEAR_STARTS = 16, MOST_STARTS = 36, MOST_STEPS = 150 };

/* As shares of a size: the miss that meets a goal, and the gap within which two solutions are one.
 */
static const double MET = 1e-9;
static const double SAME = 1e-5;

/* The first is the scene's own value, and the rest are spread evenly by irrational steps. */
static double starting_value(const Unknown *unknown, size_t index, size_t start)
{
    static const double PRIMES[MOST_UNKNOWNS] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    const double share = fmod((double)start * sqrt(PRIMES[index]), 1);
    if (!isnan(unknown->low))
        return start == 0 ? clamp(unknown->value, unknown->low, unknown->high)
                          : unknown->low + share * (unknown->high - unknown->low);
    /* If the scene's value has led nowhere, everyday sizes are as good a guess as any. */
    const double centre = unknown->value == 0 || start >= NEAR_STARTS ? 1 : unknown->value;
    const double decades = start < NEAR_STARTS ? 1 : (double)(start + 1 - NEAR_STARTS);
    return start == 0 ? unknown->value : centre * pow(10, decades * (2 * share - 1));
}

/* False once it has finished. */
static bool next_of_several(Question *question)
{
    const Experiment *experiment = &question->experiment;
    for (size_t i = 0; i < experiment->unknown_count; i++)
        question->values.of[i] =
            question->is_solving ? question->solver.next.of[i]
                                 : starting_value(&experiment->unknowns[i], i, question->starts);
    /* Within ranges it looks for every solution, and with none it stops at the first. */
    if (question->points.count > 0 && question->unbounded_count == experiment->unknown_count)
        return question->is_solving;
    const bool goes_far = question->points.count == 0 && question->unbounded_count > 0;
    return question->is_solving || question->starts < (goes_far ? MOST_STARTS : NEAR_STARTS);
}

/* A least sum of squares need not be zero, and goals that say the same thing fix no one solution.
 */
static bool is_new_solution(const Question *question)
{
    const LeastSquares *solver = &question->solver;
    const size_t count = solver->problem.unknowns;
    double sensitivity = 0;
    for (size_t i = 0; i < count; i++)
        sensitivity = greater(sensitivity, solver->norms.of[i]);
    for (size_t i = 0; i < count; i++)
        if (!(fabs(solver->residuals.items[i]) <=
              MET * greater(question->roundings.of[i], sensitivity)))
            return false;
    for (const Values *known = question->points.items; known != ARRAY_END(question->points);
         known++) {
        double gap = 0;
        for (size_t i = 0; i < count; i++)
            gap += fabs(solver->best.of[i] - known->of[i]) / solver->sizes.of[i];
        if (gap < SAME)
            return false;
    }
    return least_squares_undetermined(solver) == 0;
}

static void take_several(Question *question, const Evaluation *misses)
{
    LeastSquares *solver = &question->solver;
    const size_t count = question->experiment.unknown_count;
    if (!question->is_solving) {
        for (size_t i = 0; i < count; i++)
            question->weights.of[i] = misses[i].scale > 0 ? 1 / misses[i].scale : 1;
        least_squares_begin(solver, experiment_problem(&question->experiment, count),
                            question->values);
        question->starts++;
    }
    Values residuals = {{0}};
    Values scales = {{0}};
    double scale = 0;
    for (size_t i = 0; i < count; i++) {
        residuals.of[i] = misses[i].value * question->weights.of[i];
        scales.of[i] = misses[i].scale * question->weights.of[i];
        scale = hypot(scale, scales.of[i]);
    }
    const double cost = solver->cost;
    least_squares_take(solver, residuals.of, scale);
    question->roundings = solver->cost != cost ? scales : question->roundings;
    question->is_solving = least_squares_is_busy(solver) && solver->steps < MOST_STEPS;
    if (solver->state == SOLVER_SETTLED && is_new_solution(question))
        ARRAY_PUSH(question->points, solver->best);
}

/* --- Trials --- */

static int compare_values(const void *a, const void *b)
{
    const double first = ((const Values *)a)->of[0];
    const double second = ((const Values *)b)->of[0];
    return (first > second) - (first < second);
}

static void list_solutions(Question *question)
{
    const Roots *roots = &question->roots;
    for (size_t i = 0; i < roots->solutions.count; i++)
        ARRAY_PUSH(question->points, (Values){{roots->solutions.items[i].at}});
    if (question->points.count > 1)
        qsort(question->points.items, question->points.count, sizeof(Values), compare_values);
    question->has_points = true;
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
        return next_of_several(question);
    question->roots.usual_work = question->most_work;
    question->values.of[0] = roots_next(&question->roots);
    return !isnan(question->values.of[0]);
}

/* Whether this trial is a second try of the scene's own value, after the first gave up. */
static bool is_retry_of_own(const Question *question)
{
    return question->is_second_round && question->values.of[0] == question->roots.own;
}

static double work_allowed(const Question *question)
{
    if (question->unbounded_count == 0)
        return question->experiment.until < INFINITY ? INFINITY : question->most_work;
    if (is_retry_of_own(question))
        return WORK_FACTOR * question->most_work;
    if (question->has_points)
        return INFINITY;
    return question->experiment.unknown_count > 1
               ? question->most_work
               : roots_work_allowed(&question->roots, question->values.of[0]);
}

/* From the work of a trial that came to its end. */
static void raise_work_limit(Question *question, double work)
{
    double limit = 0;
    if (question->unbounded_count == 0)
        limit = lesser(WORK_FACTOR * work, 2 * work + WORK_FACTOR * FIRST_WORK);
    else if (is_retry_of_own(question))
        limit = TIMES_OWN_WORK * work;
    question->most_work = greater(question->most_work, limit);
}

/* False if the scene is impossible with these values. */
static bool begin_trial(Question *question)
{
    const Experiment *experiment = &question->experiment;
    Search *search = &question->search;
    Report report = {.count = 0};
    Condition ending = {.count = 0};
    Model model;
    if (!experiment_load(experiment, question->values.of, "", &model, &report))
        return false;
    const Scene *scene = &model.script->final_scene;
    ARRAY_RESIZE(question->expressions, experiment->goals.count + experiment->measures.count);
    Expression *next = question->expressions.items;
    for (size_t i = 0; i < experiment->goals.count; i++) {
        Cursor cursor = cursor_on(experiment->goals.items[i].text, scene, &report);
        parse_goal(&cursor, &question->roots, next++);
    }
    for (size_t i = 0; i < experiment->measures.count; i++)
        typed_expression(experiment->measures.items[i].text, scene, next++, &report);
    if (experiment->ending.text[0])
        typed_condition(experiment->ending.text, scene, &ending, &report);
    const bool has_begun =
        report.errors == 0 && search_begin(search, &model, &ending, experiment->until);
    search->most_work = lesser(work_allowed(question), search->most_work);
    model_free(&model);
    return has_begun && search->end >= search->start;
}

static Evaluation result_of(const Question *question, size_t expression, SearchStatus status)
{
    return status == SEARCH_FOUND ? expression_evaluate(&question->expressions.items[expression],
                                                        &question->search.model)
                                  : (Evaluation){NAN, 0, 0};
}

static void add_row(Question *question, SearchStatus status)
{
    const Experiment *experiment = &question->experiment;
    const bool has_result = status == SEARCH_FOUND;
    for (size_t i = 0; i < experiment->unknown_count; i++)
        ARRAY_PUSH(question->cells, question->values.of[i]);
    ARRAY_PUSH(question->cells, has_result ? model_time(&question->search.model) : NAN);
    for (size_t i = 0; i < experiment->measures.count; i++)
        ARRAY_PUSH(question->cells, result_of(question, experiment->goals.count + i, status).value);
    if (has_result && !question->approximation.text[0])
        question->approximation = model_approximation(&question->search.model);
    question->nearest_miss = has_result ? 0 : question->nearest_miss;
}

static void take_result(Question *question, SearchStatus status)
{
    Evaluation misses[MOST_UNKNOWNS] = {{0}};
    double total = 0;
    for (size_t i = 0; i < question->experiment.goals.count; i++) {
        misses[i] = result_of(question, i, status);
        total += fabs(misses[i].value);
    }
    if (total < question->nearest_miss) {
        question->nearest_miss = total;
        question->nearest = question->values;
    }
    if (question->experiment.unknown_count > 1)
        take_several(question, misses);
    else
        roots_take(&question->roots, question->values.of[0], misses[0], status == SEARCH_GAVE_UP,
                   LOAD_WORK + question->search.work);
}

/* With more work, if trials gave up and there is no answer. Returns whether there is more to
 * try. */
static bool start_again(Question *question)
{
    const size_t goals = question->experiment.goals.count;
    const bool has_answer = goals == 0 ? question->nearest_miss == 0 : question->points.count > 0;
    if (has_answer || question->is_second_round || !question->has_given_up ||
        (goals == 1 && !roots_forget_given_up(&question->roots)))
        return false;
    question->is_second_round = true;
    question->most_work *= WORK_FACTOR;
    question->has_points = goals == 0;
    question->cells.count = question->starts = 0;
    return true;
}

WorkStatus question_work(Question *question, uint64_t budget)
{
    if (!question->is_trying && !choose_values(question)) {
        if (question->has_points)
            return start_again(question) ? WORK_PENDING : WORK_DONE;
        list_solutions(question);
        return WORK_PENDING;
    }
    const SearchStatus status = question->is_trying || begin_trial(question)
                                    ? search_run(&question->search, budget)
                                    : SEARCH_REFUSED;
    question->is_trying = status == SEARCH_PENDING;
    if (question->is_trying)
        return WORK_PENDING;
    raise_work_limit(question, status == SEARCH_FOUND ? question->search.work : 0);
    (question->has_points ? add_row : take_result)(question, status);
    question->has_given_up |= status == SEARCH_GAVE_UP;
    question->trials++;
    search_free(&question->search);
    question->search.work = 0;
    return WORK_PENDING;
}

/* --- What to tell the user --- */

Line question_remark(const Question *question)
{
    const char *name = question->experiment.unknowns[0].name.text;
    if (roots_are_incomplete(&question->roots))
        return line_of("The result changes too irregularly with %s to be sure of every solution; "
                       "give it a narrower range.",
                       name);
    for (size_t i = 0; i < question->roots.solutions.count; i++)
        if (question->roots.solutions.items[i].is_edge)
            return line_of(
                "The goal is met over a whole interval, and %s = %s is the edge of that interval.",
                name, number_brief(question->roots.solutions.items[i].at, 6).text);
    return question->approximation;
}

static Line where_it_looked(const Question *question)
{
    const Roots *roots = &question->roots;
    Interval tried = {INFINITY, -INFINITY};
    if (question->experiment.unknown_count > 1)
        return line_of("It looked from %zu starting points.", question->starts);
    for (size_t i = 1; i + 1 < roots->trials.count; i++)
        if (!isnan(roots->trials.items[i].miss) || question->nearest_miss == INFINITY)
            tried = interval_with(tried, roots->trials.items[i].at);
    return line_of(question->nearest_miss == INFINITY
                       ? "It looked at %s from %s to %s."
                       : "It looked at %s from %s to %s, where the scene gives a result.",
                   question->experiment.unknowns[0].name.text, number_brief(tried.low, 4).text,
                   number_brief(tried.high, 4).text);
}

Line question_why_unsolved(const Question *question)
{
    const Experiment *experiment = &question->experiment;
    const char *name = experiment->unknowns[0].name.text;
    Line nearest = {""};
    for (size_t i = 0; i < experiment->unknown_count; i++)
        nearest = line_of("%s%s%s = %s", nearest.text, i > 0 ? ", " : "",
                          experiment->unknowns[i].name.text,
                          number_brief(question->nearest.of[i], 5).text);
    Line reason = line_of(
        "The search found no solution. The nearest miss is at %s, where the sides differ by %s.",
        nearest.text, number_brief(question->nearest_miss, 4).text);
    if (question->nearest_miss == INFINITY)
        reason = line_of(
            question->has_given_up && question->unbounded_count > 0 && experiment->until < INFINITY
                ? "The search found no solution, because each run takes too long; give a range."
                : "The search found no solution, because no value that was tried gave a result.");
    else if (roots_hold_everywhere(&question->roots))
        reason = line_of(
            "There is no solution to single out, because every value of %s does as well.", name);
    else if (question->roots.kind != GOAL_COMPARISON)
        reason =
            line_of("There is no best value, because it goes on improving; give %s a range.", name);
    else if (roots_are_incomplete(&question->roots))
        reason = line_of("There is no solution to be trusted, because the result is chaotic or is "
                         "lost in rounding.");
    return line_of("%s %s", reason.text, where_it_looked(question).text);
}
