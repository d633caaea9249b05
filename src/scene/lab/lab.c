#include "scene/lab/lab.h"

#include "base/number.h"
#include "scene/run/run.h"

/* Sides of a `keep` are equal within this share of the cells that went into them. */
static const double EQUAL = 1e-12;

/* In the engine's units: of comparing one row. */
enum { ROW_WORK = 20 };
enum { CURVE_POINTS = 600 };

/* --- The statements --- */

static bool is_lone(const Expression *expression, TermKind kind)
{
    return expression->count == 1 && expression->terms[0].kind == kind;
}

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
    for (size_t i = 0; i < script->lab.count; i++) {
        const Statement *statement = script->lab.items[i];
        if (statement->keyword.type == KEYWORD_MATCH && statement->parameter > 0 &&
            span_equals(modelled(statement)->text, name))
            return true;
    }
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
        const bool is_time = is_lone(&left, TERM_QUANTITY) &&
                             left.terms[0].quantity == QUANTITY_T && !match->condition;
        size_t *count = match->parameter > 0 ? &matches->setting_count : &matches->comparison_count;
        if (is_time ? matches->time != NULL : *count == MOST_MATCHES) {
            report_error(report, match->spot,
                         "this passes the limit of one match for the time, %d for parameters and "
                         "%d for quantities",
                         MOST_MATCHES, MOST_MATCHES);
            return false;
        }
        if ((match->parameter > 0 || is_time) &&
            (statement_option(match, "error") || has_ending(match))) {
            report_error(
                report, match->spot,
                "this match sets a value for each row, so it takes no error=, until or when");
            return false;
        }
        if (is_time)
            matches->time = match;
        else
            (match->parameter > 0 ? matches->settings : matches->comparisons)[(*count)++] = match;
    }
    return true;
}

/* --- The columns --- */

/* An angle goes by the scene's setting, but an angular velocity is always in radians. */
static ColumnUse use_with_unit(size_t index, Unit unit, const Scene *scene)
{
    const bool wants_degrees = dimension_is_pure(unit.dimension) && !scene_is_in_radians(scene);
    const double power =
        (wants_degrees ? -unit.dimension.halves[RADIAN] : unit.dimension.halves[DEGREE]) / 2.0;
    return unit.text[0] ? (ColumnUse){index, unit.factor * pow(PI / 180, power), unit.offset}
                        : (ColumnUse){index, 1, 0};
}

static Unit unit_of_column(const Lab *lab, const Scene *scene, const Term *term)
{
    const Column *column = &scene->symbols->columns.items[term->index];
    return column->unit.text[0]
               ? column->unit
               : heading_read(
                     lab->table->columns.items[lab->columns.items[term->index].index].heading)
                     .unit;
}

/* Its text is empty unless the match measures one column, as it is. */
static Unit unit_measured(const Lab *lab, const Scene *scene, const Statement *match)
{
    const Expression right = statement_expression(match, measured(match));
    return is_lone(&right, TERM_COLUMN) ? unit_of_column(lab, scene, right.terms)
                                        : (Unit){.factor = 1};
}

static bool find_columns(Lab *lab, const Scene *scene, const Term *terms, size_t count, Spot spot,
                         Report *report)
{
    for (size_t i = 0; i < count; i++) {
        const Term *term = &terms[i];
        if (term->kind != TERM_COLUMN || lab->columns.items[term->index].index != SIZE_MAX)
            continue;
        const Column *column = &scene->symbols->columns.items[term->index];
        const char *typed = scene_string(scene, column->heading);
        const size_t index = lab->columns.items[term->index].index =
            table_find(lab->table, typed, spot, report);
        if (index == SIZE_MAX)
            return false;
        lab->columns.items[term->index] =
            use_with_unit(index, unit_of_column(lab, scene, term), scene);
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

static bool check_unit(Unit unit, InferredDimension wanted, Spot spot, Report *report)
{
    if (!unit.text[0] || wanted.certainty < KIND_KNOWN ||
        dimension_equal(unit.dimension, wanted.dimension))
        return true;
    report_error(report, spot,
                 "this needs %s, but the column is in %s; if its heading is wrong, write the right "
                 "unit after the bracket",
                 dimension_name(wanted.dimension).text, unit.text);
    return false;
}

static bool open_columns(Lab *lab, const Script *script, Report *report)
{
    const Scene *scene = &script->start;
    ARRAY_RESIZE(lab->columns, scene->symbols->columns.count);
    for (size_t i = 0; i < lab->columns.count; i++)
        lab->columns.items[i].index = SIZE_MAX;
    bool is_sound = true;
    for (size_t i = 0; i < script->lab.count && is_sound; i++) {
        const Statement *statement = script->lab.items[i];
        const Condition *condition = statement->condition;
        is_sound = find_columns(lab, scene, statement->terms.items, statement->terms.count,
                                statement->spot, report) &&
                   (!condition || find_columns(lab, scene, condition->terms.terms,
                                               condition->terms.count, statement->spot, report));
        if (!is_sound || statement->keyword.type != KEYWORD_MATCH)
            continue;
        is_sound = check_unit(unit_measured(lab, scene, statement), modelled(statement)->kind,
                              statement->spot, report);
    }
    return is_sound;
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
    const Spot spot = timed->spot;
    if (index == SIZE_MAX) {
        report_error(report, spot,
                     matches->setting_count > 0
                         ? "say when each row's run ends, with 'until T' or 'when CONDITION' at "
                           "the end of this line; the columns are %s"
                         : "no single column is called t or time, so say which has the time, as in "
                           "'match t = [1]'; the columns are %s",
                     table_list_columns(lab->table).text);
        return false;
    }
    const Unit unit = heading_read(lab->table->columns.items[index].heading).unit;
    lab->time = use_with_unit(index, unit, scene);
    return table_trusts(lab->table, index, spot, report) &&
           check_unit(unit, (InferredDimension){dimension_of("s"), .certainty = KIND_KNOWN}, spot,
                      report);
}

/* --- The rows --- */

typedef struct {
    const Lab *lab;
    size_t row;
    double time;
    double *largest; /* of the leaves that have been read, or NAN if one was a gap */
} RowReader;

static double cell_of(const Lab *lab, ColumnUse column, size_t row)
{
    return column.index == SIZE_MAX
               ? NAN
               : table_cell(lab->table, row, column.index) * column.factor + column.offset;
}

static double read_leaf(const void *context, const Term *leaf)
{
    const RowReader *reader = context;
    const double value =
        leaf->kind == TERM_COLUMN
            ? cell_of(reader->lab, reader->lab->columns.items[leaf->index], reader->row)
            : reader->time;
    *reader->largest = isnan(*reader->largest) ? NAN : greater(*reader->largest, fabs(value));
    return value;
}

/* Of an expression in columns and t. NAN if there is none or it needs a cell that is a gap, and
 * INFINITY if the cells are there but give no value. */
static double value_in_row(const Lab *lab, const Statement *match, const Value *value, size_t row,
                           double time)
{
    Expression expression;
    double largest = 0;
    if (!value)
        return NAN;
    statement_part(match, value, 0, &expression);
    const double result = terms_value(expression.terms, expression.count, read_leaf,
                                      &(RowReader){lab, row, time, &largest});
    return isnan(largest) ? NAN : isfinite(result) ? result : INFINITY;
}

static double time_of_row(const Lab *lab, const Matches *matches, size_t row)
{
    return matches->time ? value_in_row(lab, matches->time, measured(matches->time), row, NAN)
                         : cell_of(lab, lab->time, row);
}

static bool row_meets(const Lab *lab, const Condition *condition, size_t row, double time)
{
    bool all = true;
    for (const Comparison *part = condition->comparisons;
         part < condition->comparisons + condition->count; part++) {
        if (part->conjunction == JOIN_OR && all)
            return true;
        double largest = 0;
        const double gap = terms_value(&condition->terms.terms[part->first], part->count, read_leaf,
                                       &(RowReader){lab, row, time, &largest});
        const Sides sides = fabs(gap) <= EQUAL * largest ? SIDES_MET
                            : gap > 0                    ? SIDES_ABOVE
                                                         : SIDES_BELOW;
        all = (all || part->conjunction == JOIN_OR) && !isnan(gap + largest) &&
              part->holds_at & sides;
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

/* `across` is what it is plotted against. One that lacks that is left out. */
static void add_row(Measurements *measurements, double across, size_t row)
{
    if (!isnan(across))
        ARRAY_PUSH(measurements->rows, (DataRow){across, row});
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

static void open_rows(Lab *lab, const Script *script, const Matches *matches)
{
    Measurements *measurements = &lab->measurements;
    const bool has_time = matches->time || lab->time.index != SIZE_MAX;
    StatementList keeps = {0};
    for (size_t i = 0; i < script->lab.count; i++)
        if (script->lab.items[i]->keyword.type == KEYWORD_KEEP)
            ARRAY_PUSH(keeps, script->lab.items[i]);
    for (size_t row = 0; row < lab->table->lines.count; row++) {
        const double time = time_of_row(lab, matches, row);
        double across = has_time ? time : (double)row + 1;
        for (size_t i = matches->setting_count; i-- > 0 && !isnan(across);)
            across =
                value_in_row(lab, matches->settings[i], measured(matches->settings[i]), row, time);
        for (size_t i = 0; i < keeps.count; i++)
            across = row_meets(lab, keeps.items[i]->condition, row, time) ? across : NAN;
        add_row(measurements, across, row);
    }
    ARRAY_FREE(keeps);
    sort_rows(measurements->rows.items, measurements->rows.count);
    measurements->across_label = line_of(has_time ? "t" : "row");
    measurements->across_unit = dimension_unit(dimension_of(has_time ? "s" : ""));
}

static bool check_point(const Lab *lab, const Scene *scene, const Statement *match, DataPoint point,
                        size_t row, Report *report)
{
    const Spot spot = match->spot;
    const bool is_early = !has_ending(match) && point.time < scene->settings.time;
    if (isfinite(point.measured) && !isinf(point.time) && !isinf(point.error) &&
        !(point.error <= 0) && !is_early)
        return true;
    const Line place = table_place(lab->table, lab->table->lines.items[row]);
    if (point.error <= 0)
        report_error(report, spot, "the error must be more than 0, but it is %s for %s",
                     number_brief(point.error, 4).text, place.text);
    else if (is_early)
        report_error(report, spot,
                     "%s is at t = %s s, before the scene starts; start it sooner with 'time', or "
                     "leave such rows out with 'keep t >= %s'",
                     place.text, number_brief(point.time, 6).text,
                     number_exact(scene->settings.time).text);
    else
        report_error(report, spot,
                     "this has no finite value for %s; leave such rows out with 'keep'",
                     place.text);
    return false;
}

/* The unit that a match's values are shown in. If their kind is unknown, the column's heading may
 * tell. */
static Unit unit_shown(const Lab *lab, const Scene *scene, const Statement *match)
{
    const InferredDimension kind = modelled(match)->kind;
    Dimension dimension =
        kind.certainty >= KIND_LIKELY ? kind.dimension : unit_measured(lab, scene, match).dimension;
    if (dimension_is_pure(dimension) && dimension.halves[DEGREE] + dimension.halves[RADIAN] != 0)
        dimension = dimension_of(scene_is_in_radians(scene) ? "rad" : "deg");
    return dimension_unit(dimension);
}

/* With no model's value as yet. A gap in its error or its ending is a gap in the measurement. */
static DataPoint point_of(const Lab *lab, const Statement *match, size_t row, double time)
{
    const Value *error = statement_option(match, "error");
    const Value *until = statement_option(match, "until");
    DataPoint point = {time, value_in_row(lab, match, measured(match), row, time),
                       value_in_row(lab, match, error, row, time), NAN};
    if ((error && isnan(point.error)) ||
        (until && isnan(value_in_row(lab, match, until, row, time))))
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
        const size_t row = measurements->rows.items[i].index;
        const DataPoint point = point_of(lab, match, row, time_of_row(lab, matches, row));
        if (!isnan(point.measured) && !check_point(lab, scene, match, point, row, report))
            return false;
        has_points |= !isnan(point.measured);
        ARRAY_PUSH(data->points, point);
    }
    if (!has_points)
        report_error(report, match->spot,
                     "no row is left for this match, once the gaps and 'keep' have had theirs");
    return has_points;
}

static Line label_of(const DataTable *table, size_t column)
{
    const char *heading = table->columns.items[column].heading;
    return heading[0] ? line_of("%s", heading) : line_of("[%zu]", column + 1);
}

static void add_bare_column(Lab *lab, size_t column)
{
    Measurements *measurements = &lab->measurements;
    MatchedData *match = &measurements->matches[measurements->match_count++];
    *match = (MatchedData){label_of(lab->table, column), .expression.unit.factor = 1, .rms = NAN};
    ARRAY_RESIZE(match->points, measurements->rows.count);
    for (size_t i = 0; i < measurements->rows.count; i++) {
        const DataRow row = measurements->rows.items[i];
        match->points.items[i] =
            (DataPoint){row.across, table_cell(lab->table, row.index, column), NAN, NAN};
    }
}

/* A table that nothing is matched with is shown as it is, against its time or its first column. */
static void open_bare(Lab *lab, Spot spot, Report *report)
{
    const DataTable *table = lab->table;
    Measurements *measurements = &lab->measurements;
    size_t across = table_time_column(table);
    for (size_t i = 0; i < table->columns.count && across == SIZE_MAX; i++)
        across = table->columns.items[i].numbers > 0 ? i : across;
    for (size_t row = 0; row < table->lines.count; row++)
        add_row(measurements, table_cell(table, row, across), row);
    sort_rows(measurements->rows.items, measurements->rows.count);
    measurements->across_label = label_of(table, across);
    measurements->across_unit = (Unit){.factor = 1};
    for (size_t i = 0; i < table->columns.count && measurements->match_count < MOST_CURVES; i++) {
        Report doubts = {.count = 0};
        if (table->columns.items[i].numbers == 0)
            continue;
        if (!table_trusts(table, i, spot, &doubts))
            report_warning(report, spot, "%s", report_headline(&doubts)->text);
        else if (i != across)
            add_bare_column(lab, i);
    }
}

static bool open_matches(Lab *lab, const Script *script, Report *report)
{
    const Scene *scene = &script->start;
    Matches matches;
    if (!list_matches(script, &matches, report) || !open_columns(lab, script, report) ||
        !open_time(lab, scene, &matches, report))
        return false;
    if (matches.comparison_count > 0)
        open_rows(lab, script, &matches);
    else
        open_bare(lab, script->lab.items[0]->spot, report);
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
    if (script->lab.count == 0)
        return true;
    if (table->lines.count == 0)
        report_error(report, script->lab.items[0]->spot,
                     "there is no table of measurements; name one with 'data \"FILE\"' or --data, "
                     "or type it in 'row' lines");
    else if (open_matches(lab, script, report))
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

/* A failure with no error to show for it was the library's lack of memory. */
static WorkStatus fail_with(LabRun *run, const Report *report)
{
    const Finding *finding = report_headline(report);
    if (report->errors == 0)
        run->fault = line_of("There is not enough memory.");
    else if (finding->line > 0 && !finding->in_override)
        run->fault = line_of("Line %u has a fault: %s.", finding->line, finding->text);
    else
        run->fault = line_of("The scene is refused: %s.", finding->text);
    return WORK_FAILED;
}

/* With the parameters that a row of the table sets, unless that is SIZE_MAX. */
static WorkStatus load(LabRun *run, size_t row)
{
    Report report = {.count = 0};
    Buffer lets = {0};
    for (size_t i = 0; row != SIZE_MAX && i < run->matches.setting_count; i++) {
        const Statement *match = run->matches.settings[i];
        const double time = time_of_row(run->lab, &run->matches, row);
        buffer_printf(&lets, "let %s = %s\n", span_text(modelled(match)->text).text,
                      number_exact(value_in_row(run->lab, match, measured(match), row, time)).text);
    }
    model_free(&run->start);
    const bool is_loaded = experiment_load(run->experiment, run->values.of, buffer_text(&lets),
                                           &run->start, &report) &&
                           list_matches(run->start.script, &run->matches, &report);
    buffer_free(&lets);
    run->work += LOAD_WORK;
    return is_loaded ? WORK_PENDING : fail_with(run, &report);
}

/* A parameter may shift the times, or even reorder them. */
static WorkStatus begin(LabRun *run)
{
    const Measurements *measurements = &run->lab->measurements;
    if (load(run, SIZE_MAX) == WORK_FAILED)
        return WORK_FAILED;
    for (size_t i = 0; i < run->choice.count; i += run->choice.stride)
        ARRAY_PUSH(
            run->order,
            (DataRow){time_of_row(run->lab, &run->matches, measurements->rows.items[i].index), i});
    if (!measurements->has_run_for_each_row)
        sort_rows(run->order.items, run->order.count);
    return WORK_PENDING;
}

static size_t row_in_hand(const LabRun *run)
{
    return run->lab->measurements.rows.items[run->order.items[run->done].index].index;
}

static DataPoint *point_in_hand(const LabRun *run, size_t match)
{
    return &run->lab->measurements.matches[match].points.items[run->order.items[run->done].index];
}

/* A measured angle may have gone round any number of times, so the model's is brought near it. */
static double model_value(const LabRun *run, size_t match, double near)
{
    const Statement *statement = run->matches.comparisons[match];
    Expression expression;
    statement_part(statement, modelled(statement), 0, &expression);
    const double value = expression_evaluate(&expression, &run->search.model).value;
    const double turn = scene_is_in_radians(&run->start.scene) ? 2 * PI : 360;
    return is_angle(&expression) && isfinite(near) ? value + turn * round((near - value) / turn)
                                                   : value;
}

/* The measurement is read again, since it may use the parameters. */
static void compare(LabRun *run, size_t match, bool has_ended)
{
    DataPoint *point = point_in_hand(run, match);
    const double time = run->order.items[run->done].across;
    const bool is_gap = isnan(point->measured);
    if (!is_gap) {
        *point = point_of(run->lab, run->matches.comparisons[match], row_in_hand(run), time);
        point->measured = isnan(point->measured) ? INFINITY : point->measured;
    }
    point->time = has_ended ? model_time(&run->search.model) : time;
    point->model = has_ended ? model_value(run, match, point->measured) : NAN;
    if (!is_gap && isnan(point->model) && run->missing_row == SIZE_MAX) {
        run->missing_row = row_in_hand(run);
        run->missing_match = match;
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

/* With no ending, it runs until that time. */
static bool begin_search(LabRun *run, const Condition *ending, double until)
{
    if (search_begin(&run->search, &run->start, ending ? ending : &(Condition){.count = 0},
                     ending ? INFINITY : until))
        return true;
    fail_with(run, &(Report){.count = 0});
    return false;
}

/* INFINITY if no more points are wanted. */
static double next_curve_time(const LabRun *run)
{
    const size_t done = run->lab->measurements.matches[0].curve.count;
    if (!run->choice.wants_curves || run->order.count >= CURVE_POINTS || done == CURVE_POINTS)
        return INFINITY;
    const double first = greater(run->order.items[0].across, model_time(&run->start));
    const double last = ARRAY_END(run->order)[-1].across;
    return lesser(first + (last - first) * (double)done / (CURVE_POINTS - 1), last);
}

static void extend_curve(LabRun *run, size_t match)
{
    MatchedData *data = &run->lab->measurements.matches[match];
    const double near =
        data->curve.count > 0 ? ARRAY_END(data->curve)[-1].y : point_in_hand(run, match)->measured;
    ARRAY_PUSH(data->curve, (Vec){model_time(&run->search.model), model_value(run, match, near)});
}

/* Goes on to the next row or the next point of the curves, whichever is first. */
static WorkStatus work_on_shared_run(LabRun *run, uint64_t budget)
{
    const double time = run->order.items[run->done].across;
    const bool is_for_curves = next_curve_time(run) <= time;
    bool is_needed = is_for_curves;
    for (size_t i = 0; i < run->matches.comparison_count; i++)
        is_needed |= !isnan(point_in_hand(run, i)->measured);
    if (!run->search.model.world && !begin_search(run, NULL, 0))
        return WORK_FAILED;
    run->search.end =
        is_for_curves ? greater(next_curve_time(run), model_time(&run->search.model)) : time;
    const SearchStatus status = is_needed ? advance(run, budget) : SEARCH_FOUND;
    if (status != SEARCH_FOUND)
        return status == SEARCH_PENDING ? WORK_PENDING : WORK_FAILED;
    for (size_t i = 0; i < run->matches.comparison_count && is_needed; i++)
        if (is_for_curves)
            extend_curve(run, i);
        else
            compare(run, i, true);
    run->done += !is_for_curves;
    return WORK_PENDING;
}

static WorkStatus work_on_own_run(LabRun *run, uint64_t budget)
{
    if (!run->search.model.world) {
        if (run->match == 0 && load(run, row_in_hand(run)) == WORK_FAILED)
            return WORK_FAILED;
        const Statement *match = run->matches.comparisons[run->match];
        const Value *until = statement_option(match, "until");
        const double time = run->order.items[run->done].across;
        if (!begin_search(run, match->condition,
                          until ? value_in_row(run->lab, match, until, row_in_hand(run), time)
                                : time))
            return WORK_FAILED;
    }
    const SearchStatus status =
        isnan(point_in_hand(run, run->match)->measured) ? SEARCH_NEVER : advance(run, budget);
    if (status == SEARCH_PENDING || status == SEARCH_REFUSED)
        return status == SEARCH_PENDING ? WORK_PENDING : WORK_FAILED;
    compare(run, run->match, status == SEARCH_FOUND);
    search_free(&run->search);
    run->match = (run->match + 1) % run->matches.comparison_count;
    run->done += run->match == 0;
    return WORK_PENDING;
}

static double rms_of(const LabRun *run, const MatchedData *match)
{
    double squares = 0;
    double count = 0;
    for (const DataRow *row = run->order.items; row != ARRAY_END(run->order); row++) {
        const double residual =
            match->points.items[row->index].measured - match->points.items[row->index].model;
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
    WorkStatus status = run->start.world ? WORK_PENDING : begin(run);
    while (status == WORK_PENDING && run->done < run->order.count &&
           run->matches.comparison_count > 0) {
        if (run->work > lesser(stop, run->most_work))
            return run->work > run->most_work ? WORK_FAILED : WORK_PENDING;
        status =
            (measurements->has_run_for_each_row ? work_on_own_run : work_on_shared_run)(run, slice);
    }
    for (size_t i = 0; i < measurements->match_count && status == WORK_PENDING; i++)
        measurements->matches[i].rms = rms_of(run, &measurements->matches[i]);
    return status == WORK_PENDING ? WORK_DONE : status;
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
