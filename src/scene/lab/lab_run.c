#include "scene/lab/lab_run.h"

#include "base/number.h"
#include "scene/files/load.h"
#include "scene/run/changes.h"

/* In the engine's units: of comparing one row. */
enum { ROW_WORK = 20 };
enum { CURVE_POINTS = 600 };

void lab_run_begin(LabRun *run, Lab *lab, const Experiment *experiment, Values values,
                   RowChoice choice, double most_work)
{
    lab_run_free(run);
    *run =
        (LabRun){lab, experiment, values, choice, .most_work = most_work, .missing_row = SIZE_MAX};
}

void lab_run_free(LabRun *run)
{
    model_free(&run->start);
    search_free(&run->search);
    ARRAY_FREE(run->order);
    free(run->rules);
    run->rules = NULL;
}

static TrialStatus lack_memory(LabRun *run)
{
    run->fault = line_of("There is not enough memory.");
    return TRIAL_FAILED;
}

static TrialStatus fail_with(LabRun *run, const Report *report)
{
    const Finding *finding = report_headline(report);
    if (report->errors == 0)
        return lack_memory(run);
    run->fault = finding->line > 0 && !finding->in_override
                     ? line_of("On line %u, %s.", finding->line, finding->text)
                     : line_of("The scene is refused, since %s.", finding->text);
    return TRIAL_FAILED;
}

static TrialStatus explain(LabRun *run)
{
    Report report = {.count = 0};
    model_explain(&run->search.model, &report);
    return fail_with(run, &report);
}

/* With the parameters that a row of the table sets, unless that is SIZE_MAX. */
static TrialStatus load(LabRun *run, size_t row)
{
    const Experiment *experiment = run->experiment;
    Report report = {.count = 0};
    Buffer overrides = {0};
    Model model = {0};
    buffer_add(&overrides, buffer_text(&experiment->overrides));
    experiment_write_values(experiment, run->values.of, &overrides);
    for (size_t i = 0; row != SIZE_MAX && i < run->rules->setting_count; i++) {
        const MatchRule *rule = &run->rules->settings[i];
        const double value =
            lab_value(run->lab, &rule->measured, row, lab_time(run->lab, run->rules, row));
        buffer_printf(&overrides, "let %s = %s\n",
                      span_text(rule->statement->values.items[0].text).text,
                      number_exact(value).text);
    }
    const bool is_loaded =
        model_load_text(buffer_text(&experiment->text), buffer_text(&overrides), &model, &report);
    buffer_free(&overrides);
    model_free(&run->start);
    run->start = model;
    run->work += LOAD_WORK;
    return is_loaded && lab_rules(model.script, run->rules, &report) ? TRIAL_PENDING
                                                                     : fail_with(run, &report);
}

static int compare_times(const void *a, const void *b)
{
    const double first = ((const DataRow *)a)->across;
    const double second = ((const DataRow *)b)->across;
    return (first > second) - (first < second);
}

/* A parameter may shift the times, or even reorder them. */
static TrialStatus begin(LabRun *run)
{
    const Measurements *measurements = &run->lab->measurements;
    run->rules = xcalloc(1, sizeof *run->rules);
    const TrialStatus status = load(run, SIZE_MAX);
    bool is_sorted = true;
    for (size_t i = 0; i < run->choice.count && status == TRIAL_PENDING; i += run->choice.stride) {
        const double time = lab_time(run->lab, run->rules, measurements->rows.items[i].index);
        is_sorted &= i == 0 || !(time < ARRAY_END(run->order)[-1].across);
        ARRAY_PUSH(run->order, (DataRow){time, i});
    }
    if (!is_sorted && !measurements->has_run_for_each_row)
        qsort(run->order.items, run->order.count, sizeof(DataRow), compare_times);
    return status;
}

static bool has_gap(const LabRun *run, size_t match)
{
    return isnan(run->lab->measurements.matches[match]
                     .points.items[run->order.items[run->done].index]
                     .measured);
}

/* A measured angle may have gone round any number of times, so the model's is brought near it. */
static double model_value(const MatchRule *rule, const Model *model, double near)
{
    const double value = expression_evaluate(&rule->model, model).value;
    const double turn = scene_is_in_radians(&model->scene) ? 2 * PI : 360;
    return rule->is_angle && isfinite(near) ? value + turn * round((near - value) / turn) : value;
}

/* `model` is NULL if the run never came to its end. */
static void compare(LabRun *run, size_t match, const Model *model)
{
    const MatchRule *rule = &run->rules->comparisons[match];
    const DataRow own = run->order.items[run->done];
    const size_t row = run->lab->measurements.rows.items[own.index].index;
    DataPoint *point = &run->lab->measurements.matches[match].points.items[own.index];
    const bool is_gap = isnan(point->measured);
    if (!is_gap) {
        const double measured = lab_value(run->lab, &rule->measured, row, own.across);
        point->measured = isnan(measured) ? INFINITY : measured;
        point->error =
            rule->error.count > 0 ? lab_value(run->lab, &rule->error, row, own.across) : NAN;
    }
    point->time = model ? model_time(model) : own.across;
    point->model = model ? model_value(rule, model, point->measured) : NAN;
    if (!is_gap && isnan(point->model) && run->missing_row == SIZE_MAX) {
        run->missing_row = row;
        run->missing_match = match;
    }
}

static TrialStatus advance(LabRun *run, double until, uint64_t budget)
{
    Model *model = &run->search.model;
    if (!(until >= model_time(model) && until <= CAROM_LARGEST)) {
        run->fault =
            line_of("A row's time, %s s, is outside the scene's run.", number_brief(until, 6).text);
        return TRIAL_FAILED;
    }
    const CaromStatus status = model_advance(model, until, budget);
    run->work += (double)model->work + ROW_WORK;
    if (!run->approximation.text[0] &&
        carom_world_approximation(model->world).cause != CAROM_NOT_APPROXIMATE)
        run->approximation = model_approximation(model);
    if (status == CAROM_OK || status == CAROM_PENDING)
        return status == CAROM_OK ? TRIAL_DONE : TRIAL_PENDING;
    return explain(run);
}

/* INFINITY if no more are wanted. */
static double next_curve_time(const LabRun *run)
{
    if (!run->choice.wants_curves || run->order.count >= CURVE_POINTS ||
        run->curve_done == CURVE_POINTS)
        return INFINITY;
    const double first = greater(run->order.items[0].across, model_time(&run->start));
    const double last = ARRAY_END(run->order)[-1].across;
    return lesser(first + (last - first) * (double)run->curve_done / (CURVE_POINTS - 1), last);
}

static TrialStatus extend_curves(LabRun *run, uint64_t budget)
{
    const Model *model = &run->search.model;
    const TrialStatus status =
        advance(run, greater(next_curve_time(run), model_time(model)), budget);
    for (size_t i = 0; i < run->rules->comparison_count && status == TRIAL_DONE; i++) {
        const MatchRule *rule = &run->rules->comparisons[i];
        MatchedData *match = &run->lab->measurements.matches[i];
        const double near = match->points.items[run->order.items[run->done].index].measured;
        const double before = match->curve.count > 0 ? ARRAY_END(match->curve)[-1].y : near;
        ARRAY_PUSH(match->curve, (Vec){model_time(model), model_value(rule, model, before)});
    }
    run->curve_done += status == TRIAL_DONE;
    return status == TRIAL_DONE ? TRIAL_PENDING : status;
}

static TrialStatus work_on_shared_run(LabRun *run, uint64_t budget)
{
    const size_t matches = run->rules->comparison_count;
    if (!run->is_under_way && !model_clone(&run->start, &run->search.model))
        return lack_memory(run);
    run->is_under_way = true;
    if (next_curve_time(run) <= run->order.items[run->done].across)
        return extend_curves(run, budget);
    bool is_needed = false;
    for (size_t i = 0; i < matches; i++)
        is_needed |= !has_gap(run, i);
    const TrialStatus status =
        is_needed ? advance(run, run->order.items[run->done].across, budget) : TRIAL_DONE;
    if (status != TRIAL_DONE)
        return status;
    for (size_t i = 0; i < matches && is_needed; i++)
        compare(run, i, &run->search.model);
    run->done++;
    return TRIAL_PENDING;
}

static TrialStatus begin_own_run(LabRun *run)
{
    const DataRow own = run->order.items[run->done];
    const size_t row = run->lab->measurements.rows.items[own.index].index;
    const TrialStatus status = run->match == 0 ? load(run, row) : TRIAL_PENDING;
    if (status != TRIAL_PENDING)
        return status;
    const MatchRule *rule = &run->rules->comparisons[run->match];
    const Condition *ending = rule->statement->condition;
    const double until =
        rule->until.count > 0 ? lab_value(run->lab, &rule->until, row, own.across) : own.across;
    search_free(&run->search);
    run->is_under_way = true;
    run->is_searching = ending != NULL;
    return search_begin(&run->search, &run->start, ending ? ending : &(Condition){.count = 0},
                        ending ? INFINITY : until)
               ? TRIAL_PENDING
               : lack_memory(run);
}

static TrialStatus work_on_own_run(LabRun *run, uint64_t budget)
{
    Search *search = &run->search;
    TrialStatus status = TRIAL_DONE;
    bool has_ended = !has_gap(run, run->match);
    if (!run->is_under_way)
        return begin_own_run(run);
    if (has_ended && run->is_searching) {
        const double before = search->work;
        const SearchStatus found = search_work(search, budget);
        run->work += search->work - before;
        run->is_searching = found == SEARCH_PENDING;
        search->end = run->is_searching ? search->end : model_time(&search->model);
        if (found == SEARCH_REFUSED)
            return explain(run);
        if (found == SEARCH_PENDING || found == SEARCH_FOUND)
            return TRIAL_PENDING;
        has_ended = false;
    }
    if (has_ended && (status = advance(run, search->end, budget)) != TRIAL_DONE)
        return status;
    compare(run, run->match, has_ended ? &search->model : NULL);
    run->is_under_way = false;
    run->match = (run->match + 1) % run->rules->comparison_count;
    run->done += run->match == 0;
    return TRIAL_PENDING;
}

static void finish(LabRun *run)
{
    Measurements *measurements = &run->lab->measurements;
    for (size_t m = 0; m < measurements->match_count; m++) {
        MatchedData *match = &measurements->matches[m];
        double squares = 0;
        double count = 0;
        for (const DataRow *row = run->order.items; row != ARRAY_END(run->order); row++) {
            const DataPoint *point = &match->points.items[row->index];
            const double residual = point->measured - point->model;
            squares += isnan(residual) ? 0 : square(residual);
            count += isnan(residual) ? 0 : 1;
        }
        match->rms = sqrt(squares / count);
    }
}

TrialStatus lab_run_work(LabRun *run, uint64_t budget)
{
    const double stop = run->work + (double)budget;
    const uint64_t slice = (uint64_t)lesser(lesser((double)budget, run->most_work), 1e18);
    TrialStatus status = run->rules ? TRIAL_PENDING : begin(run);
    while (status == TRIAL_PENDING && run->done < run->order.count &&
           run->rules->comparison_count > 0) {
        if (run->work > lesser(stop, run->most_work))
            return run->work > run->most_work ? TRIAL_GAVE_UP : TRIAL_PENDING;
        status = (run->lab->measurements.has_run_for_each_row ? work_on_own_run
                                                              : work_on_shared_run)(run, slice);
    }
    if (status != TRIAL_PENDING)
        return status;
    finish(run);
    return TRIAL_DONE;
}
