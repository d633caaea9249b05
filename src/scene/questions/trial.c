#include "scene/questions/trial.h"

#include "base/number.h"
#include "scene/data/names.h"
#include "scene/expressions/typed.h"
#include "scene/files/load.h"
#include "scene/run/changes.h"

bool parse_goal(Cursor *cursor, Goal *goal)
{
    const Spot start = cursor->spot;
    Condition condition;
    goal->kind = GOAL_COMPARISON;
    if (!names_find_parameter(cursor->scene, span_of("largest")) &&
        cursor_accept_word(cursor, "largest"))
        goal->kind = GOAL_LARGEST;
    else if (!names_find_parameter(cursor->scene, span_of("smallest")) &&
             cursor_accept_word(cursor, "smallest"))
        goal->kind = GOAL_SMALLEST;
    if (goal->kind != GOAL_COMPARISON)
        return parse_expression(cursor, &goal->expression);
    if (!parse_condition(cursor, &condition))
        return false;
    if (condition.count > 1)
        report_error(cursor->report, start,
                     "a goal is one comparison; give a goal of its own for each unknown");
    goal->holds_at = condition.comparisons[0].holds_at;
    goal->expression = condition.terms;
    return condition.count == 1;
}

/* A unit after the second number serves for both, as in 10..30 km/h. */
static bool read_range(Cursor *cursor, const Parameter *parameter, Unknown *unknown)
{
    const Spot start = cursor->spot;
    const Unit si = dimension_unit(parameter->kind.dimension);
    const Purpose purpose = {unknown->name.text,
                             parameter->kind.certainty == KIND_TYPED ? si.text : NULL, .live = 0};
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

bool experiment_read_unknown(Experiment *experiment, Cursor *cursor)
{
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
        problem.start.of[i] = unknown->value;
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

static void read_expressions(Trial *trial, const Experiment *experiment, const Scene *scene,
                             Report *report)
{
    const size_t goals = experiment->goals.count;
    ARRAY_RESIZE(trial->expressions, goals + experiment->measures.count);
    for (size_t i = 0; i < trial->expressions.count; i++) {
        Goal goal;
        if (i >= goals) {
            typed_expression(experiment->measures.items[i - goals].text, scene,
                             &trial->expressions.items[i], report);
            continue;
        }
        Cursor cursor = cursor_on(experiment->goals.items[i].text, scene, report);
        if (parse_goal(&cursor, &goal))
            trial->expressions.items[i] = goal.expression;
    }
}

TrialStatus trial_begin(Trial *trial, const Experiment *experiment, const double *values,
                        double most_work)
{
    Report report = {.count = 0};
    Buffer overrides = {0};
    Model model = {0};
    Condition ending = {.count = 0};
    *trial = (Trial){.is_searching = experiment->ending.text[0] != '\0'};
    buffer_add(&overrides, buffer_text(&experiment->overrides));
    experiment_write_values(experiment, values, &overrides);
    if (model_load_text(buffer_text(&experiment->text), overrides.bytes, &model, &report))
        read_expressions(trial, experiment, &model.script->catalogue, &report);
    if (report.errors == 0 && trial->is_searching)
        typed_condition(experiment->ending.text, &model.script->catalogue, &ending, &report);
    const bool has_begun =
        report.errors == 0 && search_begin(&trial->search, &model, &ending, experiment->until);
    trial->search.most_work = lesser(most_work, trial->search.most_work);
    model_free(&model);
    buffer_free(&overrides);
    return !has_begun || trial->search.end < trial->search.start ? TRIAL_FAILED : TRIAL_PENDING;
}

TrialStatus trial_work(Trial *trial, uint64_t budget)
{
    static const TrialStatus OUTCOMES[] = {[SEARCH_PENDING] = TRIAL_PENDING,
                                           [SEARCH_FOUND] = TRIAL_PENDING,
                                           [SEARCH_NEVER] = TRIAL_FAILED,
                                           [SEARCH_GAVE_UP] = TRIAL_GAVE_UP,
                                           [SEARCH_REFUSED] = TRIAL_FAILED};
    Search *search = &trial->search;
    if (trial->is_searching) {
        const SearchStatus status = search_work(search, budget);
        trial->is_searching = status != SEARCH_FOUND;
        search->end = status == SEARCH_FOUND ? model_time(&search->model) : search->end;
        return OUTCOMES[status];
    }
    const CaromStatus status =
        model_advance(&search->model, search->end,
                      (uint64_t)lesser(lesser(search->most_work, 1e18), (double)budget));
    search->work += (double)search->model.work;
    if (status == CAROM_PENDING && search->work > search->most_work)
        return TRIAL_GAVE_UP;
    if (status == CAROM_OK || status == CAROM_PENDING)
        return status == CAROM_OK ? TRIAL_DONE : TRIAL_PENDING;
    return TRIAL_FAILED;
}

void trial_free(Trial *trial)
{
    search_free(&trial->search);
    ARRAY_FREE(trial->expressions);
}
