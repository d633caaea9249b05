#include "scene/lab/lab.h"

#include "base/number.h"

/* Sides of a `keep` are equal within this share of the cells that went into them. */
static const double EQUAL = 1e-12;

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

static void read_option(const Statement *statement, const char *name, Expression *expression)
{
    const Value *value = statement_option(statement, name);
    expression->count = 0;
    if (value)
        statement_part(statement, value, 0, expression);
}

static bool has_ending(const MatchRule *rule)
{
    return rule->until.count > 0 || rule->statement->condition;
}

/* NULL if there is no room for it. */
static MatchRule *place_for(const Statement *statement, MatchRules *rules)
{
    const Expression left = statement_expression(statement, &statement->values.items[0]);
    if (statement->parameter > 0)
        return rules->setting_count < MOST_MATCHES ? &rules->settings[rules->setting_count++]
                                                   : NULL;
    if (is_lone(&left, TERM_QUANTITY) && left.terms[0].quantity == QUANTITY_T &&
        !statement->condition)
        return rules->time.statement ? NULL : &rules->time;
    return rules->comparison_count < MOST_MATCHES ? &rules->comparisons[rules->comparison_count++]
                                                  : NULL;
}

bool lab_sets_parameter(const Script *script, const char *name)
{
    for (size_t i = 0; i < script->lab.count; i++) {
        const Statement *statement = script->lab.items[i];
        if (statement->keyword.type == KEYWORD_MATCH && statement->parameter > 0 &&
            span_equals(statement->values.items[0].text, name))
            return true;
    }
    return false;
}

bool lab_rules(const Script *script, MatchRules *rules, Report *report)
{
    rules->comparison_count = rules->setting_count = 0;
    rules->time.statement = NULL;
    for (size_t i = 0; i < script->lab.count; i++) {
        const Statement *statement = script->lab.items[i];
        if (statement->keyword.type != KEYWORD_MATCH)
            continue;
        MatchRule *rule = place_for(statement, rules);
        if (!rule) {
            report_error(report, statement->spot,
                         "this passes the limit of one match for the time, %d for parameters and "
                         "%d for quantities",
                         MOST_MATCHES, MOST_MATCHES);
            return false;
        }
        rule->statement = statement;
        statement_part(statement, &statement->values.items[0], 0, &rule->model);
        statement_part(statement, &statement->values.items[1], 0, &rule->measured);
        rule->is_angle = is_angle(&rule->model);
        read_option(statement, "error", &rule->error);
        read_option(statement, "until", &rule->until);
        if ((statement->parameter > 0 || rule == &rules->time) &&
            (rule->error.count > 0 || has_ending(rule))) {
            report_error(
                report, statement->spot,
                "this match sets a value for each row, so it takes no error=, until or when");
            return false;
        }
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
        const Expression measured = statement_expression(statement, &statement->values.items[1]);
        if (is_lone(&measured, TERM_COLUMN))
            is_sound = check_unit(unit_of_column(lab, scene, measured.terms),
                                  statement->values.items[0].kind, statement->spot, report);
    }
    return is_sound;
}

static bool open_time(Lab *lab, const Scene *scene, const MatchRules *rules, Report *report)
{
    const size_t index = rules->time.statement ? SIZE_MAX : table_time_column(lab->table);
    const MatchRule *needy = NULL;
    for (size_t i = rules->comparison_count; i-- > 0;)
        needy = has_ending(&rules->comparisons[i]) ? needy : &rules->comparisons[i];
    lab->time.index = SIZE_MAX;
    if (!needy || rules->time.statement)
        return true;
    const Spot spot = needy->statement->spot;
    if (index == SIZE_MAX) {
        report_error(report, spot,
                     rules->setting_count > 0
                         ? "say when each row's run ends, with 'until T' or 'when CONDITION' at "
                           "the end of this line; the columns are %s"
                         : "no single column is called t or time, so say which has the time, as in "
                           "'match t = [1]'; the columns are %s",
                     table_list_columns(lab->table).text);
        return false;
    }
    const Unit unit = heading_read(lab->table->columns.items[index].heading).unit;
    lab->time = use_with_unit(index, unit, scene);
    return table_find(lab->table, line_of("%zu", index + 1).text, spot, report) != SIZE_MAX &&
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

/* It is INFINITY if the cells are there, but give no value. */
double lab_value(const Lab *lab, const Expression *expression, size_t row, double time)
{
    double largest = 0;
    const double value = terms_value(expression->terms, expression->count, read_leaf,
                                     &(RowReader){lab, row, time, &largest});
    return isnan(largest) ? NAN : isfinite(value) ? value : INFINITY;
}

double lab_time(const Lab *lab, const MatchRules *rules, size_t row)
{
    return rules->time.statement ? lab_value(lab, &rules->time.measured, row, NAN)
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

static void keep_rows(Lab *lab, const MatchRules *rules, const Condition *condition)
{
    Measurements *measurements = &lab->measurements;
    size_t kept = 0;
    for (size_t i = 0; i < measurements->rows.count; i++) {
        const DataRow row = measurements->rows.items[i];
        if (row_meets(lab, condition, row.index, lab_time(lab, rules, row.index)))
            measurements->rows.items[kept++] = row;
    }
    measurements->rows.count = kept;
}

/* What it is plotted against, or NAN if it lacks something that its run needs. */
static double across_of(const Lab *lab, const MatchRules *rules, size_t row, double time)
{
    double across = rules->time.statement || lab->time.index != SIZE_MAX ? time : (double)row + 1;
    for (size_t i = rules->setting_count; i-- > 0 && !isnan(across);)
        across = lab_value(lab, &rules->settings[i].measured, row, time);
    return across;
}

static int compare_rows(const void *a, const void *b)
{
    const DataRow *first = a;
    const DataRow *second = b;
    if (first->across != second->across)
        return first->across < second->across ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

/* One with nothing to be plotted against is left out. */
static void add_row(Measurements *measurements, double across, size_t row)
{
    if (!isnan(across))
        ARRAY_PUSH(measurements->rows, (DataRow){across, row});
}

static void sort_rows(Measurements *measurements)
{
    if (measurements->rows.count > 1)
        qsort(measurements->rows.items, measurements->rows.count, sizeof(DataRow), compare_rows);
}

static void open_rows(Lab *lab, const Script *script, const MatchRules *rules)
{
    for (size_t row = 0; row < lab->table->lines.count; row++)
        add_row(&lab->measurements, across_of(lab, rules, row, lab_time(lab, rules, row)), row);
    for (size_t i = 0; i < script->lab.count; i++)
        if (script->lab.items[i]->keyword.type == KEYWORD_KEEP)
            keep_rows(lab, rules, script->lab.items[i]->condition);
    sort_rows(&lab->measurements);
}

static bool check_point(const Lab *lab, const Scene *scene, const MatchRule *rule, DataPoint point,
                        size_t row, Report *report)
{
    const Spot spot = rule->statement->spot;
    const bool is_early = !has_ending(rule) && point.time < scene->settings.time;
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

/* The unit that values of this kind are shown in. Failing that, the column's heading may tell. */
static Unit unit_of(InferredDimension kind, const Lab *lab, const Scene *scene,
                    const Expression *measured)
{
    Dimension dimension = kind.certainty >= KIND_LIKELY ? kind.dimension : (Dimension){{0}};
    if (kind.certainty < KIND_LIKELY && is_lone(measured, TERM_COLUMN) &&
        unit_of_column(lab, scene, measured->terms).text[0])
        dimension = unit_of_column(lab, scene, measured->terms).dimension;
    if (dimension_is_pure(dimension) && dimension.halves[DEGREE] + dimension.halves[RADIAN] != 0)
        dimension = dimension_of(scene_is_in_radians(scene) ? "rad" : "deg");
    return dimension_unit(dimension);
}

static bool open_match(Lab *lab, const Scene *scene, const MatchRules *rules, const MatchRule *rule,
                       Report *report)
{
    Measurements *measurements = &lab->measurements;
    MatchedData *match = &measurements->matches[measurements->match_count++];
    *match =
        (MatchedData){span_text(rule->statement->values.items[0].text), rule->model, .rms = NAN};
    match->expression.unit = unit_of(rule->model.kind, lab, scene, &rule->measured);
    ARRAY_RESIZE(match->points, measurements->rows.count);
    size_t count = 0;
    for (size_t i = 0; i < measurements->rows.count; i++) {
        const size_t row = measurements->rows.items[i].index;
        const double time = lab_time(lab, rules, row);
        DataPoint point = {time, lab_value(lab, &rule->measured, row, time), NAN, NAN};
        point.error = rule->error.count > 0 ? lab_value(lab, &rule->error, row, time) : NAN;
        if ((rule->error.count > 0 && isnan(point.error)) ||
            (rule->until.count > 0 && isnan(lab_value(lab, &rule->until, row, time))))
            point.measured = NAN;
        if (!isnan(point.measured) && !check_point(lab, scene, rule, point, row, report))
            return false;
        count += isnan(point.measured) ? 0 : 1;
        match->points.items[i] = point;
    }
    if (count == 0)
        report_error(report, rule->statement->spot,
                     "no row is left for this match, once the gaps and 'keep' have had theirs");
    return count > 0;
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
    sort_rows(measurements);
    measurements->across_label = label_of(table, across);
    measurements->across_unit = (Unit){.factor = 1};
    for (size_t i = 0; i < table->columns.count && measurements->match_count < MOST_CURVES; i++) {
        Report doubts = {.count = 0};
        if (table->columns.items[i].numbers == 0)
            continue;
        if (table_find(table, line_of("%zu", i + 1).text, spot, &doubts) == SIZE_MAX)
            report_warning(report, spot, "%s", report_headline(&doubts)->text);
        else if (i != across)
            add_bare_column(lab, i);
    }
}

static bool open_rules(Lab *lab, const Script *script, const MatchRules *rules, Report *report)
{
    Measurements *measurements = &lab->measurements;
    const Scene *scene = &script->start;
    if (!open_columns(lab, script, report) || !open_time(lab, scene, rules, report))
        return false;
    if (rules->comparison_count > 0)
        open_rows(lab, script, rules);
    else
        open_bare(lab, script->lab.items[0]->spot, report);
    for (size_t i = 0; i < rules->comparison_count; i++) {
        measurements->has_run_for_each_row |=
            rules->setting_count > 0 || has_ending(&rules->comparisons[i]);
        if (!open_match(lab, scene, rules, &rules->comparisons[i], report))
            return false;
    }
    if (rules->setting_count > 0) {
        const Value *left = &rules->settings[0].statement->values.items[0];
        measurements->across_label = span_text(left->text);
        measurements->across_unit = unit_of(left->kind, lab, scene, &rules->settings[0].measured);
    } else if (rules->comparison_count > 0) {
        const bool has_time = rules->time.statement || lab->time.index != SIZE_MAX;
        measurements->across_label = line_of(has_time ? "t" : "row");
        measurements->across_unit = dimension_unit(dimension_of(has_time ? "s" : ""));
    }
    return true;
}

bool lab_open(Lab *lab, const Script *script, const DataTable *table, Report *report)
{
    lab_free(lab);
    lab->table = table;
    if (script->lab.count == 0)
        return true;
    if (table->lines.count == 0) {
        report_error(report, script->lab.items[0]->spot,
                     "there is no table of measurements; name one with 'data \"FILE\"' or --data, "
                     "or type it in 'row' lines");
        return false;
    }
    MatchRules *rules = xcalloc(1, sizeof *rules);
    const bool is_open = lab_rules(script, rules, report) && open_rules(lab, script, rules, report);
    free(rules);
    if (!is_open)
        lab_free(lab);
    return is_open;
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
