#include "scene/lab/lab.h"

#include "base/number.h"
#include "scene/run/run.h"

/* Sides of a `keep` are equal within this share of the cells that went into them. */
static const double EQUAL = 1e-12;

enum { ROW_WORK = 20 }; /* of one comparison, in the engine's units */
enum { CURVE_POINTS = 600 };

/* --- The statements --- */

static bool is_angle(const Expression *expression)
{
    size_t angles = 0;
    for (const Term *term = expression->terms; term < expression->terms + expression->count;
         term++) {
        const CaromOperation operation = term->operation;
        if (term->kind == TERM_QUANTITY && term->quantity == QUANTITY_ANGLE)
            angles++;
        else if (term->kind != TERM_NUMBER && operation != CAROM_OP_ADD &&
                 operation != CAROM_OP_SUBTRACT && operation != CAROM_OP_NEGATE)
            return false;
    }
    return angles > 0;
}

/* The two sides of a match. */
static const Value *modelled(const Statement *match)
{
    return &match->values.items[0];
}

static const Value *measured(const Statement *match)
{
    return &match->values.items[1];
}

static bool has_ending(const Statement *match)
{
    return match->condition || statement_option(match, "until");
}

bool lab_sets_parameter(const Script *script, const char *name)
{
    for (size_t i = 0; i < script->lab.count; i++)
        if (script->lab.items[i]->parameter > 0 &&
            span_equals(modelled(script->lab.items[i])->text, name))
            return true;
    return false;
}

/* False, having reported why, if they contradict each other or are too many. */
static bool list_matches(const Script *script, Matches *matches, Report *report)
{
    *matches = (Matches){.time = NULL};
    for (size_t i = 0; i < script->lab.count; i++) {
        const Statement *match = script->lab.items[i];
        if (match->keyword.type != KEYWORD_MATCH)
            continue;
        const Expression left = statement_expression(match, modelled(match));
        const bool is_time = left.count == 1 && left.terms[0].kind == TERM_QUANTITY &&
                             left.terms[0].quantity == QUANTITY_T && !match->condition;
        size_t *count = match->parameter > 0 ? &matches->setting_count : &matches->comparison_count;
        if (is_time ? matches->time != NULL : *count == MOST_MATCHES)
            return report_error(
                report, match->spot,
                "this passes the limit of one match for the time, %d for parameters and "
                "%d for quantities",
                MOST_MATCHES, MOST_MATCHES);
        if ((match->parameter > 0 || is_time) &&
            (statement_option(match, "error") || has_ending(match)))
            return report_error(
                report, match->spot,
                "this match sets a value for each row, so it takes no error=, until or when");
        if (is_time)
            matches->time = match;
        else
            (match->parameter > 0 ? matches->settings : matches->comparisons)[(*count)++] = match;
    }
    return true;
}

/* --- The columns --- */

/* The unit is the one that is typed, or else the heading's. An angle goes by the scene's setting,
 * but an angular velocity is always in radians. */
static ColumnUse use_column(const Lab *lab, size_t index, Unit typed, const Scene *scene)
{
    const Unit unit =
        typed.text[0] ? typed : heading_read(lab->table->columns.items[index].heading).unit;
    const bool wants_degrees = dimension_is_pure(unit.dimension) && !scene_is_in_radians(scene);
    const double power =
        (wants_degrees ? -unit.dimension.halves[RADIAN] : unit.dimension.halves[DEGREE]) / 2.0;
    ColumnUse use = {index, unit};
    use.unit.factor *= pow(PI / 180, power);
    return use;
}

/* Its text is empty unless the match measures one column, as it is. */
static Unit unit_measured(const Lab *lab, const Statement *match)
{
    const Expression right = statement_expression(match, measured(match));
    return right.count == 1 && right.terms[0].kind == TERM_COLUMN
               ? lab->columns.items[right.terms[0].index].unit
               : (Unit){.factor = 1};
}

static bool find_columns(Lab *lab, const Scene *scene, const Term *terms, size_t count, Spot spot,
                         Report *report)
{
    for (size_t i = 0; i < count; i++) {
        if (terms[i].kind != TERM_COLUMN || lab->columns.items[terms[i].index].index != SIZE_MAX)
            continue;
        const Column *column = &scene->symbols->columns.items[terms[i].index];
        const char *typed = scene_string(scene, column->heading);
        const size_t index = table_find(lab->table, typed, spot, report);
        if (index == SIZE_MAX)
            return false;
        lab->columns.items[terms[i].index] = use_column(lab, index, column->unit, scene);
        const Span odd = heading_read(lab->table->columns.items[index].heading).odd_unit;
        if (odd.length > 0 && !column->unit.text[0])
            report_warning(report, spot,
                           "the heading of column [%s] has '%s', which is no unit that Carom "
                           "knows, so the numbers are not converted; to say what they are in, "
                           "write a unit after the bracket",
                           typed, span_text(odd).text);
    }
    return true;
}

static bool check_unit(Unit unit, Dimension wanted, Spot spot, Report *report)
{
    if (!unit.text[0] || dimension_equal(unit.dimension, wanted))
        return true;
    return report_error(
        report, spot,
        "this needs %s, but the column is in %s; if its heading is wrong, write the right "
        "unit after the bracket",
        dimension_name(wanted).text, unit.text);
}

static bool open_columns(Lab *lab, const Script *script, Report *report)
{
    const Scene *scene = &script->start;
    while (lab->columns.count < scene->symbols->columns.count)
        ARRAY_PUSH(lab->columns, (ColumnUse){.index = SIZE_MAX});
    for (size_t i = 0; i < script->lab.count; i++) {
        const Statement *line = script->lab.items[i];
        const Expression *tested = line->condition ? &line->condition->terms : NULL;
        if (!find_columns(lab, scene, line->terms.items, line->terms.count, line->spot, report) ||
            (tested && !find_columns(lab, scene, tested->terms, tested->count, line->spot, report)))
            return false;
        if (line->keyword.type == KEYWORD_MATCH && modelled(line)->kind.certainty >= KIND_KNOWN &&
            !check_unit(unit_measured(lab, line), modelled(line)->kind.dimension, line->spot,
                        report))
            return false;
    }
    return true;
}

static bool open_time(Lab *lab, const Scene *scene, const Matches *matches, Report *report)
{
    const size_t index = table_time_column(lab->table);
    const Statement *timed = NULL;
    for (size_t i = matches->comparison_count; i-- > 0;)
        timed = has_ending(matches->comparisons[i]) ? timed : matches->comparisons[i];
    lab->time.index = SIZE_MAX;
    if (!timed || matches->time)
        return true;
    if (index == SIZE_MAX)
        return report_error(
            report, timed->spot,
            matches->setting_count > 0
                ? "say when each row's run ends, with 'until T' or 'when CONDITION' at "
                  "the end of this line; the columns are %s"
                : "no single column is called t or time, so say which has the time, as in "
                  "'match t = [1]'; the columns are %s",
            table_list_columns(lab->table).text);
    lab->time = use_column(lab, index, (Unit){.factor = 1}, scene);
    return table_trusts(lab->table, index, timed->spot, report) &&
           check_unit(lab->time.unit, dimension_of("s"), timed->spot, report);
}

/* --- The rows --- */

/* A row of the table, as an expression in columns and t reads it. */
typedef struct {
    const Lab *lab;
    size_t index;
    double time;
    double *largest; /* of the leaves that have been read, or NAN if one was a gap */
} Row;

static double cell_of(const Row *row, const ColumnUse *column)
{
    return table_cell(row->lab->table, row->index, column->index) * column->unit.factor +
           column->unit.offset;
}

static double read_leaf(const void *context, const Term *leaf)
{
    const Row *row = context;
    const double value =
        leaf->kind == TERM_COLUMN ? cell_of(row, &row->lab->columns.items[leaf->index]) : row->time;
    *row->largest = isnan(*row->largest) ? NAN : greater(*row->largest, fabs(value));
    return value;
}

/* NAN if there is no such expression or it needs a cell that is a gap, and INFINITY if the cells
 * are there but give no value. */
static double value_in(Row row, const Statement *match, const Value *value)
{
    Expression expression;
    if (!value)
        return NAN;
    statement_part(match, value, 0, &expression);
    row.largest = &(double){0};
    const double result = terms_value(expression.terms, expression.count, read_leaf, &row);
    return isnan(*row.largest) ? NAN : isfinite(result) ? result : INFINITY;
}

static Row row_at(const Lab *lab, const Matches *matches, size_t index)
{
    Row row = {lab, index, .time = NAN};
    if (matches->time)
        row.time = value_in(row, matches->time, measured(matches->time));
    else if (lab->time.index != SIZE_MAX)
        row.time = cell_of(&row, &lab->time);
    return row;
}

static bool row_meets(Row row, const Condition *condition)
{
    bool all = true;
    for (size_t i = 0; i < condition->count; i++) {
        const Comparison *part = &condition->comparisons[i];
        if (part->conjunction == JOIN_OR && all)
            return true;
        row.largest = &(double){0};
        const double gap =
            terms_value(&condition->terms.terms[part->first], part->count, read_leaf, &row);
        const Sides side = gap > 0 ? SIDES_ABOVE : SIDES_BELOW;
        all = (all || part->conjunction == JOIN_OR) && !isnan(gap + *row.largest) &&
              part->holds_at & (fabs(gap) <= EQUAL * *row.largest ? SIDES_MET : side);
    }
    return all;
}

static int compare_rows(const void *a, const void *b)
{
    const DataRow *first = a;
    const DataRow *second = b;
    if (first->across != second->across)
        return first->across < second->across ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

/* They are nearly always in order already. */
static void sort_rows(DataRow *rows, size_t count)
{
    size_t sorted = 1;
    while (sorted < count && !(rows[sorted].across < rows[sorted - 1].across))
        sorted++;
    if (sorted < count)
        qsort(rows, count, sizeof *rows, compare_rows);
}

/* A row is left out if it lacks what it is plotted against. */
static void open_rows(Lab *lab, const Script *script, const Matches *matches)
{
    Measurements *measurements = &lab->measurements;
    const bool has_time = matches->time || lab->time.index != SIZE_MAX;
    StatementList keeps = {0};
    for (size_t i = 0; i < script->lab.count; i++)
        if (script->lab.items[i]->keyword.type == KEYWORD_KEEP)
            ARRAY_PUSH(keeps, script->lab.items[i]);
    for (size_t index = 0; index < lab->table->lines.count; index++) {
        const Row row = row_at(lab, matches, index);
        double across = has_time ? row.time : (double)index + 1;
        for (size_t i = matches->setting_count; i-- > 0 && !isnan(across);)
            across = value_in(row, matches->settings[i], measured(matches->settings[i]));
        for (size_t i = 0; i < keeps.count; i++)
            across = row_meets(row, keeps.items[i]->condition) ? across : NAN;
        if (!isnan(across))
            ARRAY_PUSH(measurements->rows, (DataRow){across, index});
    }
    ARRAY_FREE(keeps);
    sort_rows(measurements->rows.items, measurements->rows.count);
    measurements->across_label = line_of(has_time ? "t" : "row");
    measurements->across_unit = dimension_unit(dimension_of(has_time ? "s" : ""));
}

static bool check_point(Row row, const Statement *match, DataPoint point, double start,
                        Report *report)
{
    const bool is_early = !has_ending(match) && point.time < start;
    if (isfinite(point.measured) && !isinf(point.time) && !isinf(point.error) &&
        !(point.error <= 0) && !is_early)
        return true;
    const Line place = table_place(row.lab->table, row.lab->table->lines.items[row.index]);
    if (point.error <= 0)
        return report_error(report, match->spot,
                            "the error must be more than 0, but it is %s for %s",
                            number_brief(point.error, 4).text, place.text);
    if (is_early)
        return report_error(
            report, match->spot,
            "%s is at t = %s s, before the scene starts; start it sooner with 'time', or "
            "leave such rows out with 'keep t >= %s'",
            place.text, number_brief(point.time, 6).text, number_exact(start).text);
    return report_error(report, match->spot,
                        "this has no finite value for %s; leave such rows out with 'keep'",
                        place.text);
}

/* The unit that a match's values are shown in. If their kind is unknown, the column's heading may
 * tell. */
static Unit unit_shown(const Lab *lab, const Scene *scene, const Statement *match)
{
    const InferredDimension kind = modelled(match)->kind;
    Dimension dimension =
        kind.certainty >= KIND_LIKELY ? kind.dimension : unit_measured(lab, match).dimension;
    if (dimension_is_pure(dimension) && dimension.halves[DEGREE] + dimension.halves[RADIAN] != 0)
        dimension = dimension_of(scene_is_in_radians(scene) ? "rad" : "deg");
    return dimension_unit(dimension);
}

/* With no model's value as yet. A gap in its error or its ending is a gap in the measurement. */
static DataPoint point_of(Row row, const Statement *match)
{
    const Value *error = statement_option(match, "error");
    const Value *until = statement_option(match, "until");
    DataPoint point = {row.time, value_in(row, match, measured(match)), value_in(row, match, error),
                       NAN};
    if ((error && isnan(point.error)) || (until && isnan(value_in(row, match, until))))
        point.measured = NAN;
    return point;
}

static bool open_match(Lab *lab, const Scene *scene, const Matches *matches, const Statement *match,
                       Report *report)
{
    Measurements *measurements = &lab->measurements;
    MatchedData *data = &measurements->matches[measurements->match_count++];
    *data = (MatchedData){span_text(modelled(match)->text),
                          statement_expression(match, modelled(match)), .rms = NAN};
    data->expression.unit = unit_shown(lab, scene, match);
    measurements->has_run_for_each_row |= matches->setting_count > 0 || has_ending(match);
    bool has_points = false;
    for (size_t i = 0; i < measurements->rows.count; i++) {
        const Row row = row_at(lab, matches, measurements->rows.items[i].index);
        const DataPoint point = point_of(row, match);
        if (!isnan(point.measured) && !check_point(row, match, point, scene->settings.time, report))
            return false;
        has_points |= !isnan(point.measured);
        ARRAY_PUSH(data->points, point);
    }
    return has_points ||
           report_error(report, match->spot,
                        "this match has no rows, because each has a gap or is left out by 'keep'");
}

static Line label_of(const DataTable *table, size_t column)
{
    const char *heading = table->columns.items[column].heading;
    return heading[0] ? line_of("%s", heading) : line_of("[%zu]", column + 1);
}

/* A table that nothing is matched with is shown as it is, against its time or its first column. */
static void open_unmatched(Lab *lab, Spot spot, Report *report)
{
    const DataTable *table = lab->table;
    Measurements *measurements = &lab->measurements;
    size_t across = table_time_column(table);
    for (size_t i = 0; i < table->columns.count && across == SIZE_MAX; i++)
        across = table->columns.items[i].numbers > 0 ? i : across;
    for (size_t row = 0; row < table->lines.count; row++)
        if (!isnan(table_cell(table, row, across)))
            ARRAY_PUSH(measurements->rows, (DataRow){table_cell(table, row, across), row});
    sort_rows(measurements->rows.items, measurements->rows.count);
    measurements->across_label = label_of(table, across);
    measurements->across_unit = (Unit){.factor = 1};
    for (size_t i = 0; i < table->columns.count && measurements->match_count < MOST_CURVES; i++) {
        Report doubts = {.count = 0};
        if (table->columns.items[i].numbers > 0 && !table_trusts(table, i, spot, &doubts))
            report_warning(report, spot, "%s", report_headline(&doubts)->text);
        if (table->columns.items[i].numbers == 0 || doubts.errors > 0 || i == across)
            continue;
        MatchedData *data = &measurements->matches[measurements->match_count++];
        *data = (MatchedData){label_of(table, i), .expression.unit.factor = 1, .rms = NAN};
        for (const DataRow *row = measurements->rows.items; row != ARRAY_END(measurements->rows);
             row++)
            ARRAY_PUSH(data->points,
                       (DataPoint){row->across, table_cell(table, row->index, i), NAN, NAN});
    }
}

static bool open_matches(Lab *lab, const Script *script, Report *report)
{
    const Scene *scene = &script->start;
    Matches matches;
    if (lab->table->lines.count == 0)
        return report_error(
            report, script->lab.items[0]->spot,
            "there is no table of measurements; name one with 'data \"FILE\"' or --data, "
            "or type it in 'row' lines");
    if (!list_matches(script, &matches, report) || !open_columns(lab, script, report) ||
        !open_time(lab, scene, &matches, report))
        return false;
    if (matches.comparison_count > 0)
        open_rows(lab, script, &matches);
    else
        open_unmatched(lab, script->lab.items[0]->spot, report);
    for (size_t i = 0; i < matches.comparison_count; i++)
        if (!open_match(lab, scene, &matches, matches.comparisons[i], report))
            return false;
    if (matches.setting_count > 0) {
        lab->measurements.across_label = span_text(modelled(matches.settings[0])->text);
        lab->measurements.across_unit = unit_shown(lab, scene, matches.settings[0]);
    }
    return true;
}

bool lab_open(Lab *lab, const Script *script, const DataTable *table, Report *report)
{
    lab_free(lab);
    lab->table = table;
    if (script->lab.count == 0 || open_matches(lab, script, report))
        return true;
    lab_free(lab);
    return false;
}

void lab_free(Lab *lab)
{
    for (size_t i = 0; i < lab->measurements.match_count; i++) {
        ARRAY_FREE(lab->measurements.matches[i].points);
        ARRAY_FREE(lab->measurements.matches[i].curve);
    }
    ARRAY_FREE(lab->measurements.rows);
    ARRAY_FREE(lab->columns);
    memset(lab, 0, sizeof *lab);
}

/* --- The model's values --- */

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
}

/* Returns false. A failure with no error to show for it was the library's lack of memory. */
static bool fail_with(LabRun *run, const Report *report)
{
    const Finding *finding = report_headline(report);
    if (report->errors == 0)
        run->fault = line_of("There is not enough memory.");
    else if (finding->line > 0 && !finding->in_override)
        run->fault = line_of("Line %u has a fault: %s.", finding->line, finding->text);
    else
        run->fault = line_of("The scene is refused: %s.", finding->text);
    return false;
}

/* Its time is that of the scene before any row has set a parameter. */
static Row current_row(const LabRun *run)
{
    const DataRow stop = run->order.items[run->done];
    return (Row){run->lab, run->lab->measurements.rows.items[stop.index].index,
                 .time = stop.across};
}

/* With the parameters that the current row sets, once the scene has been read without them. */
static bool load(LabRun *run)
{
    Report report = {.count = 0};
    Buffer lets = {0};
    for (size_t i = 0; i < run->matches.setting_count; i++) {
        const Statement *match = run->matches.settings[i];
        buffer_printf(&lets, "let %s = %s\n", span_text(modelled(match)->text).text,
                      number_exact(value_in(current_row(run), match, measured(match))).text);
    }
    model_free(&run->start);
    const bool is_loaded = experiment_load(run->experiment, run->values.of, buffer_text(&lets),
                                           &run->start, &report) &&
                           list_matches(run->start.script, &run->matches, &report);
    buffer_free(&lets);
    run->work += LOAD_WORK;
    return is_loaded || fail_with(run, &report);
}

/* A parameter may shift the times, or even reorder them. */
static void list_row_times(LabRun *run)
{
    const Measurements *measurements = &run->lab->measurements;
    Interval times = {INFINITY, -INFINITY};
    for (size_t i = 0; i < run->choice.count; i += run->choice.stride) {
        const double time = row_at(run->lab, &run->matches, measurements->rows.items[i].index).time;
        times = interval_with(times, time);
        ARRAY_PUSH(run->order, (DataRow){time, i});
    }
    if (measurements->has_run_for_each_row)
        return;
    const bool needs_curves = run->choice.wants_curves && run->order.count < CURVE_POINTS;
    times.low = greater(times.low, model_time(&run->start));
    for (int i = 0; i < CURVE_POINTS && needs_curves; i++)
        ARRAY_PUSH(
            run->order,
            (DataRow){times.low + (times.high - times.low) * i / (CURVE_POINTS - 1), SIZE_MAX});
    sort_rows(run->order.items, run->order.count);
}

/* A measured angle may have gone round any number of times, so the model's is brought near it. */
static double model_value(const LabRun *run, double near)
{
    const Statement *statement = run->matches.comparisons[run->match];
    Expression expression;
    statement_part(statement, modelled(statement), 0, &expression);
    const double value = expression_evaluate(&expression, &run->search.model).value;
    const double turn = scene_is_in_radians(&run->start.scene) ? 2 * PI : 360;
    return is_angle(&expression) && isfinite(near) ? value + turn * round((near - value) / turn)
                                                   : value;
}

/* The measurement is read again, since it may use the parameters. */
static void compare(LabRun *run, DataPoint *point, bool has_ended)
{
    const Row row = current_row(run);
    const bool is_gap = isnan(point->measured);
    if (!is_gap) {
        *point = point_of(row, run->matches.comparisons[run->match]);
        point->measured = isnan(point->measured) ? INFINITY : point->measured;
    }
    point->time = has_ended ? model_time(&run->search.model) : row.time;
    point->model = has_ended ? model_value(run, point->measured) : NAN;
    if (!is_gap && isnan(point->model) && run->missing_row == SIZE_MAX) {
        run->missing_row = row.index;
        run->missing_match = run->match;
    }
}

/* To the search's end or its condition. After SEARCH_REFUSED, the run has a fault. */
static SearchStatus advance(LabRun *run, uint64_t budget)
{
    Search *search = &run->search;
    if (!(search->end >= model_time(&search->model) && search->end <= CAROM_LARGEST)) {
        run->fault = line_of("A row's time, %s s, is outside the scene's run.",
                             number_brief(search->end, 6).text);
        return SEARCH_REFUSED;
    }
    const double before = search->work;
    const SearchStatus status = search_run(search, budget);
    run->work += search->work - before + ROW_WORK;
    if (!run->approximation.text[0] &&
        carom_world_approximation(search->model.world).cause != CAROM_NOT_APPROXIMATE)
        run->approximation = model_approximation(&search->model);
    if (status == SEARCH_REFUSED) {
        Report report = {.count = 0};
        model_explain(&search->model, &report);
        fail_with(run, &report);
    }
    return status;
}

/* Sets the search's end for the current comparison. That takes a new search unless all share one.
 */
static bool prepare_search(LabRun *run)
{
    const bool is_shared = !run->lab->measurements.has_run_for_each_row;
    double end = run->order.items[run->done].across;
    run->search.end = is_shared ? end : run->search.end;
    if (run->search.model.world)
        return true;
    if (!is_shared && run->match == 0 && !load(run))
        return false;
    const Statement *match = run->matches.comparisons[run->match];
    const Value *until = statement_option(match, "until");
    end = match->condition ? INFINITY : until ? value_in(current_row(run), match, until) : end;
    return search_begin(&run->search, &run->start, match->condition, end) ||
           fail_with(run, &(Report){.count = 0});
}

/* A run that all the rows share also gives the model beside a gap, if it stops there anyway. */
static bool needs_model(const LabRun *run)
{
    const Measurements *measurements = &run->lab->measurements;
    const size_t row = run->order.items[run->done].index;
    bool is_needed = row == SIZE_MAX;
    for (size_t i = 0; i < measurements->match_count && !is_needed; i++)
        is_needed = (i == run->match || !measurements->has_run_for_each_row) &&
                    !isnan(measurements->matches[i].points.items[row].measured);
    return is_needed;
}

/* False if the run has a fault. */
static bool work_on_comparison(LabRun *run, uint64_t budget)
{
    MatchedData *data = &run->lab->measurements.matches[run->match];
    const size_t row = run->order.items[run->done].index;
    if (!prepare_search(run))
        return false;
    const SearchStatus status = needs_model(run) ? advance(run, budget) : SEARCH_NEVER;
    if (status == SEARCH_PENDING || status == SEARCH_REFUSED)
        return status == SEARCH_PENDING;
    if (row == SIZE_MAX) {
        const double near =
            data->curve.count > 0 ? ARRAY_END(data->curve)[-1].y : data->points.items[0].measured;
        ARRAY_PUSH(data->curve, (Vec){model_time(&run->search.model), model_value(run, near)});
    } else {
        compare(run, &data->points.items[row], status == SEARCH_FOUND);
    }
    if (run->lab->measurements.has_run_for_each_row)
        search_free(&run->search);
    run->match = (run->match + 1) % run->matches.comparison_count;
    run->done += run->match == 0;
    return true;
}

static double rms_of(const MatchedData *match, RowChoice choice)
{
    double squares = 0;
    double count = 0;
    for (size_t i = 0; i < choice.count; i += choice.stride) {
        const double residual = match->points.items[i].measured - match->points.items[i].model;
        squares += isnan(residual) ? 0 : square(residual);
        count += isnan(residual) ? 0 : 1;
    }
    return sqrt(squares / count);
}

WorkStatus lab_run_work(LabRun *run, uint64_t budget)
{
    Measurements *measurements = &run->lab->measurements;
    const double stop = run->work + (double)budget;
    const uint64_t slice = (uint64_t)lesser(lesser((double)budget, run->most_work), 1e18);
    if (!run->start.world) {
        if (!load(run))
            return WORK_FAILED;
        list_row_times(run);
    }
    while (run->done < run->order.count && run->matches.comparison_count > 0) {
        if (run->work > lesser(stop, run->most_work))
            return run->work > run->most_work ? WORK_FAILED : WORK_PENDING;
        if (!work_on_comparison(run, slice))
            return WORK_FAILED;
    }
    for (size_t i = 0; i < measurements->match_count; i++)
        measurements->matches[i].rms = rms_of(&measurements->matches[i], run->choice);
    return WORK_DONE;
}

/* --- The scene's text --- */

static bool starts_with_word(Cursor line, const char *word)
{
    return cursor_accept_word(&line, word);
}

void source_leave_out_rows(const char *text, Buffer *out)
{
    Cursor line = cursor_on(text, NULL, NULL);
    do {
        buffer_add_bytes(out, line.spot.at,
                         starts_with_word(line, "row") ? 0 : strcspn(line.spot.at, "\n"));
        buffer_add(out, "\n");
    } while (cursor_next_line(&line));
}

void source_carry_rows(const Lab *lab, Buffer *text)
{
    if (!lab->table || !lab->table->name.text[0])
        return;
    Buffer out = {0};
    Cursor line = cursor_on(buffer_text(text), NULL, NULL);
    do {
        const size_t length = strcspn(line.spot.at, "\n");
        if (!starts_with_word(line, "data") && !starts_with_word(line, "row") && *line.spot.at)
            buffer_printf(&out, "%.*s\n", (int)length, line.spot.at);
    } while (cursor_next_line(&line));
    bool is_used[TABLE_MOST_COLUMNS] = {false};
    for (size_t i = 0; i < lab->table->columns.count; i++)
        is_used[i] = lab->columns.count == 0 || i == lab->time.index;
    for (size_t i = 0; i < lab->columns.count; i++)
        if (lab->columns.items[i].index != SIZE_MAX)
            is_used[lab->columns.items[i].index] = true;
    table_write_rows(lab->table, is_used, &out);
    buffer_free(text);
    *text = out;
}
