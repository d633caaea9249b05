#include "scene/questions/question.h"

#include "base/number.h"
#include "scene/data/names.h"
#include "scene/expressions/typed.h"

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
static bool equations_next(const Equations *equations, const Experiment *experiment, Values *values)
{
    size_t ranges = 0;
    for (size_t i = 0; i < experiment->unknown_count; i++) {
        ranges += isnan(experiment->unknowns[i].low) ? 0 : 1;
        values->of[i] = equations->is_solving
                            ? equations->solver.next.of[i]
                            : starting_value(&experiment->unknowns[i], i, equations->starts);
    }
    if (equations->solutions.count > 0 || ranges == experiment->unknown_count)
        return equations->is_solving || (ranges > 0 && equations->starts < NEAR_STARTS);
    return equations->is_solving || equations->starts < MOST_STARTS;
}

static void begin(Equations *equations, const Experiment *experiment, const Evaluation *misses)
{
    Problem problem = experiment_problem(experiment, experiment->unknown_count);
    equations_next(equations, experiment, &problem.start);
    for (size_t i = 0; i < experiment->unknown_count; i++)
        equations->weights.of[i] = misses[i].scale > 0 ? 1 / misses[i].scale : 1;
    equations->starts++;
    least_squares_begin(&equations->solver, &problem);
}

/* A least sum of squares need not be zero, and goals that say the same thing fix no one solution.
 */
static bool is_solution(const Equations *equations)
{
    const LeastSquares *solver = &equations->solver;
    double sensitivity = 0;
    for (size_t i = 0; i < solver->problem.unknowns; i++)
        sensitivity = greater(sensitivity, solver->norms.of[i]);
    for (size_t i = 0; i < solver->problem.unknowns; i++)
        if (!(fabs(solver->residuals.items[i]) <=
              MET * greater(equations->roundings.of[i], sensitivity)))
            return false;
    return least_squares_undetermined(solver) == 0;
}

static void keep_solution(Equations *equations)
{
    const LeastSquares *solver = &equations->solver;
    for (size_t known = 0; known < equations->solutions.count; known++) {
        double gap = 0;
        for (size_t i = 0; i < solver->problem.unknowns; i++)
            gap += fabs(solver->best.of[i] - equations->solutions.items[known].of[i]) /
                   solver->sizes.of[i];
        if (gap < SAME)
            return;
    }
    ARRAY_PUSH(equations->solutions, solver->best);
}

/* Takes the goals' differences at those values. */
static void equations_take(Equations *equations, const Experiment *experiment,
                           const Evaluation *misses)
{
    LeastSquares *solver = &equations->solver;
    if (!equations->is_solving)
        begin(equations, experiment, misses);
    Values residuals = {{0}};
    Values scales = {{0}};
    double scale = 0;
    for (size_t i = 0; i < experiment->unknown_count; i++) {
        residuals.of[i] = misses[i].value * equations->weights.of[i];
        scales.of[i] = misses[i].scale * equations->weights.of[i];
        scale = hypot(scale, scales.of[i]);
    }
    const double cost = solver->cost;
    least_squares_take(solver, residuals.of, scale);
    equations->roundings = solver->cost != cost ? scales : equations->roundings;
    equations->is_solving = least_squares_is_busy(solver) && solver->steps < MOST_STEPS;
    if (solver->state == SOLVER_SETTLED && is_solution(equations))
        keep_solution(equations);
}

static void equations_free(Equations *equations)
{
    least_squares_free(&equations->solver);
    ARRAY_FREE(equations->solutions);
    *equations = (Equations){.starts = 0};
}

/* A trial whose condition has not come true gets so much work, or so many times that of the longest
 * that has. If that leaves no answer, those that gave up are tried again with more. */
static const double FIRST_WORK = 4e5;
static const double PATIENCE = 30;
/* A solve with no range tries absurd values too, which may take for ever. Its trials first get so
 * much work for each ball, and then so many times the work of the scene as it stands. */
static const double WORK_FOR_A_BALL = 3e4;
static const double TIMES_OWN_WORK = 10;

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
    ARRAY_FREE(question->roots.attempts);
    equations_free(&question->equations);
    ARRAY_FREE(question->points);
    ARRAY_FREE(question->cells);
    *question = question_empty();
}

bool question_read_goal(Question *question, Cursor *cursor)
{
    const char *start = cursor->spot.at;
    Goal goal;
    if (!parse_goal(cursor, &goal))
        return false;
    question->roots.kind = goal.kind != GOAL_COMPARISON ? goal.kind : question->roots.kind;
    question->roots.holds_at = goal.holds_at;
    ARRAY_PUSH(question->experiment.goals, line_of("%.*s", (int)(cursor->spot.at - start), start));
    return true;
}

static bool is_unbounded_solve(const Question *question)
{
    const Experiment *experiment = &question->experiment;
    bool lacks_range = false;
    for (size_t i = 0; i < experiment->unknown_count; i++)
        lacks_range |= isnan(experiment->unknowns[i].low);
    return lacks_range && experiment->goals.count > 0;
}

bool question_begin_solve(Question *question, const Scene *scene, Report *report)
{
    const Experiment *experiment = &question->experiment;
    if (is_unbounded_solve(question))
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
    else
        ARRAY_RESIZE(question->points, (size_t)count);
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

static void add_root(Question *question, Root root)
{
    question->gives_edge |= root.is_edge;
    if (!isnan(root.at))
        ARRAY_PUSH(question->points, (Values){{root.at}});
}

static void list_solutions(Question *question)
{
    const Roots *roots = &question->roots;
    ValuesList *points = &question->points;
    question->has_points = true;
    if (question->experiment.unknown_count > 1) {
        *points = question->equations.solutions;
        question->equations.solutions = (ValuesList){0};
        if (points->count > 1)
            qsort(points->items, points->count, sizeof *points->items, compare_values);
    } else if (isnan(roots->low)) {
        add_root(question, roots_nearest(roots));
    } else {
        size_t index = 0;
        for (Root root; !isnan((root = roots_solution(roots, &index)).at);)
            add_root(question, root);
    }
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
        return equations_next(&question->equations, &question->experiment, &question->values);
    question->roots.usual_work = question->most_work;
    question->values.of[0] = roots_next(&question->roots);
    return !isnan(question->values.of[0]);
}

static void add_row(Question *question, bool has_result)
{
    const Experiment *experiment = &question->experiment;
    for (size_t i = 0; i < experiment->unknown_count; i++)
        ARRAY_PUSH(question->cells, question->values.of[i]);
    ARRAY_PUSH(question->cells, has_result ? model_time(&question->trial.search.model) : NAN);
    for (size_t i = 0; i < experiment->measures.count; i++)
        ARRAY_PUSH(question->cells,
                   has_result ? trial_result(&question->trial, experiment->goals.count + i).value
                              : NAN);
    if (has_result && !question->approximation.text[0])
        question->approximation = model_approximation(&question->trial.search.model);
    question->nearest_miss = has_result ? 0 : question->nearest_miss;
}

static void take_result(Question *question, TrialStatus status)
{
    const Experiment *experiment = &question->experiment;
    Evaluation misses[MOST_UNKNOWNS] = {{0}};
    double total = 0;
    for (size_t i = 0; i < experiment->goals.count; i++) {
        misses[i] =
            status == TRIAL_DONE ? trial_result(&question->trial, i) : (Evaluation){NAN, 0, 0};
        total += fabs(misses[i].value);
    }
    if (total < question->nearest_miss) {
        question->nearest_miss = total;
        question->nearest = question->values;
    }
    if (experiment->unknown_count > 1)
        equations_take(&question->equations, experiment, misses);
    else
        roots_take(&question->roots, question->values.of[0], misses[0], status == TRIAL_GAVE_UP,
                   LOAD_WORK + question->trial.search.work);
}

static double work_allowed(const Question *question)
{
    const bool has_end = question->experiment.until < INFINITY;
    if (!is_unbounded_solve(question))
        return has_end ? INFINITY : question->most_work;
    if (question->is_patient && question->values.of[0] == question->roots.own)
        return PATIENCE * question->most_work;
    if (question->has_points)
        return INFINITY;
    return question->experiment.unknown_count > 1
               ? question->most_work
               : roots_work_allowed(&question->roots, question->values.of[0]);
}

static void learn_work(Question *question, TrialStatus status)
{
    const double work = status == TRIAL_DONE ? question->trial.search.work : 0;
    question->has_given_up |= status == TRIAL_GAVE_UP;
    if (!is_unbounded_solve(question))
        question->most_work =
            greater(question->most_work, lesser(PATIENCE * work, 2 * work + PATIENCE * FIRST_WORK));
    else if (question->is_patient && question->values.of[0] == question->roots.own)
        question->most_work = greater(question->most_work, TIMES_OWN_WORK * work);
    question->trials++;
}

/* Returns whether there is anything more to try. */
static bool start_again(Question *question)
{
    const bool is_sweep = question->experiment.goals.count == 0;
    if (question->is_patient || !question->has_given_up)
        return false;
    if (question->experiment.goals.count == 1 ? !roots_forget_given_up(&question->roots)
        : is_sweep                            ? question->nearest_miss == 0
                                              : question->points.count > 0)
        return false;
    question->is_patient = true;
    question->most_work *= PATIENCE;
    question->has_points = is_sweep;
    question->gives_edge = false;
    question->cells.count = 0;
    equations_free(&question->equations);
    if (!is_sweep)
        ARRAY_FREE(question->points);
    return true;
}

QuestionStatus question_work(Question *question, uint64_t budget)
{
    Trial *trial = &question->trial;
    if (!question->is_trying && !choose_values(question)) {
        if (question->has_points)
            return start_again(question) ? QUESTION_PENDING : QUESTION_DONE;
        list_solutions(question);
        return QUESTION_PENDING;
    }
    const TrialStatus status = question->is_trying
                                   ? trial_work(trial, budget)
                                   : trial_begin(trial, &question->experiment, question->values.of,
                                                 work_allowed(question));
    question->is_trying = status == TRIAL_PENDING;
    if (question->is_trying)
        return QUESTION_PENDING;
    learn_work(question, status);
    if (question->has_points)
        add_row(question, status == TRIAL_DONE);
    else
        take_result(question, status);
    trial_free(trial);
    return QUESTION_PENDING;
}

Line question_remark(const Question *question)
{
    const char *name = question->experiment.unknowns[0].name.text;
    if (roots_are_incomplete(&question->roots))
        return line_of("The result changes too irregularly with %s to be sure of every solution; "
                       "give it a narrower range.",
                       name);
    if (question->gives_edge)
        return line_of(
            "The goal is met over a whole interval of %s, so this gives the edge of that interval.",
            name);
    return question->approximation;
}

static Line where_it_looked(const Question *question)
{
    const Roots *roots = &question->roots;
    Interval tried = {INFINITY, -INFINITY};
    if (question->experiment.unknown_count > 1)
        return line_of("It looked from %zu starting points.", question->equations.starts);
    for (size_t i = 0; i < roots->attempts.count; i++) {
        if (!isnan(roots->attempts.items[i].miss) || question->nearest_miss == INFINITY) {
            tried.low = lesser(tried.low, roots->attempts.items[i].at);
            tried.high = roots->attempts.items[i].at;
        }
    }
    return line_of(question->nearest_miss == INFINITY
                       ? "It looked at %s from %s to %s."
                       : "It looked at %s from %s to %s, where the scene gives a result.",
                   question->experiment.unknowns[0].name.text, number_brief(tried.low, 4).text,
                   number_brief(tried.high, 4).text);
}

static Line nearest_miss(const Question *question)
{
    const Experiment *experiment = &question->experiment;
    Line values = {""};
    for (size_t i = 0; i < experiment->unknown_count; i++)
        values = line_of("%s%s%s = %s", values.text, i > 0 ? " and " : "",
                         experiment->unknowns[i].name.text,
                         number_brief(question->nearest.of[i], 5).text);
    return line_of(
        "The search found no solution. The nearest miss is at %s, where the sides differ by %s.",
        values.text, number_brief(question->nearest_miss, 4).text);
}

Line question_why_unsolved(const Question *question)
{
    const char *name = question->experiment.unknowns[0].name.text;
    Line reason = nearest_miss(question);
    if (question->nearest_miss == INFINITY)
        reason = line_of(
            question->has_given_up && is_unbounded_solve(question) &&
                    question->experiment.until < INFINITY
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
