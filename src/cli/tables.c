/* CSV, and the tables that run prints of one run of a scene. */
#include "base/number.h"
#include "cli/commands.h"
#include "scene/data/options.h"
#include "scene/expressions/expression.h"

#include <stdio.h>

static bool is_in_row;

void csv_text(const char *text)
{
    if (is_in_row)
        putchar(options.decimal_comma.given ? ';' : ',');
    else
        progress_wipe_for_output();
    fputs(text, stdout);
    is_in_row = true;
}

void csv_cells(const char *list)
{
    Line cells = line_of("%s", list);
    for (char *rest = cells.text; rest;)
        csv_text(strsep(&rest, ","));
}

void csv_number(double number)
{
    NumberText cell = {""};
    if (!isnan(number))
        cell = number_exact(options.digits.given ? number_round(number, (int)options.digits.number)
                                                 : number);
    char *point = options.decimal_comma.given ? strchr(cell.text, '.') : NULL;
    if (point)
        *point = ',';
    csv_text(cell.text);
}

/* Brackets keep a spreadsheet from taking a sign for a formula. A valid expression has no quotes.
 */
void csv_heading(const char *text)
{
    Cursor cursor = cursor_on(text, NULL, NULL);
    cursor_skip_spaces(&cursor);
    const bool has_sign = cursor_peek(&cursor) == '-' || cursor_peek(&cursor) == '+';
    const char *start = cursor.spot.at;
    const char *quote = strpbrk(start, ",;\t") ? "\"" : "";
    csv_text(quote);
    printf(has_sign ? "(%.*s)%s" : "%.*s%s", (int)(cursor_end_of_statement(cursor) - start), start,
           quote);
}

void csv_end_row(void)
{
    putchar('\n');
    is_in_row = false;
    if (ferror(stdout))
        output_finish();
}

static const char *const HEADINGS[] = {
    [TABLE_STATES] = "t,ball,name,x,y,vx,vy,r,m",
    [TABLE_TOTALS] = "t,kinetic,potential,lost,px,py,impacts,wall_impulse",
    [TABLE_IMPACTS] = "t,ball,other_kind,other,other_name,x,y,nx,ny,impulse,lost",
};

static void print_numbers(const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        csv_number(numbers[i]);
}

/* A count is never rounded. */
static void print_count(uint64_t count)
{
    csv_text(number_exact((double)count).text);
}

static void print_states(const Model *model)
{
    for (size_t i = 0; i < model->scene.ball_count; i++) {
        const CaromBall ball = model_ball(model, i);
        const double numbers[] = {ball.position.x, ball.position.y, ball.velocity.x,
                                  ball.velocity.y, ball.radius,     ball.mass};
        csv_number(model_time(model));
        print_count(scene_ball_number(&model->scene, i));
        csv_text(scene_name(&model->scene, CAROM_BALL, i));
        print_numbers(numbers, COUNT_OF(numbers));
        csv_end_row();
    }
}

static void print_totals(const Model *model)
{
    const CaromTotals totals = model_totals(model);
    const double numbers[] = {model_time(model), totals.kinetic,    totals.potential,
                              totals.lost,       totals.momentum.x, totals.momentum.y};
    print_numbers(numbers, COUNT_OF(numbers));
    print_count(totals.impacts);
    csv_number(totals.wall_impulse);
    csv_end_row();
}

static void print_measures(const Model *model, const Expression *measures, size_t count)
{
    csv_number(model_time(model));
    for (size_t i = 0; i < count; i++)
        csv_number(expression_evaluate(&measures[i], model).value);
    csv_end_row();
}

/* An impact's point, normal and loss are differences, so a true zero comes out as rounding noise.
 * That scales with the distance that the ball has come, with 1, and with the impulse's work. */
static void print_impact(const Model *model, CaromImpact impact)
{
    static const double ROUNDING = 1e-14;
    static const double OF_DIRECTION = 1e-12;
    const Scene *scene = &model->scene;
    const double speed = carom_length(impact.before[0]) + carom_length(impact.before[1]);
    const double noise = ROUNDING * (manhattan_length(impact.point) + speed * fabs(impact.time) +
                                     model_ball(model, impact.ball).radius);
    const double numbers[] = {zero_if_below(impact.point.x, noise),
                              zero_if_below(impact.point.y, noise),
                              zero_if_below(impact.normal.x, OF_DIRECTION),
                              zero_if_below(impact.normal.y, OF_DIRECTION),
                              impact.impulse,
                              zero_if_below(impact.lost, ROUNDING * impact.impulse * speed)};
    csv_number(scene->settings.integrator != CAROM_EXACT ? number_tidy(impact.time) : impact.time);
    print_count(scene_ball_number(scene, impact.ball));
    csv_text(KIND_NAMES[impact.other_kind]);
    print_count(impact.other_kind == CAROM_BALL ? scene_ball_number(scene, impact.other)
                                                : impact.other + 1);
    csv_text(scene_name(scene, impact.other_kind, impact.other));
    print_numbers(numbers, COUNT_OF(numbers));
    csv_end_row();
}

/* The time of a row: the start, each `every` after it, and the end. With no `every`, only the end.
 */
static double sample_time(Interval span, double every, uint64_t index)
{
    if (every == 0)
        return span.high;
    const double elapsed = (double)index * every;
    double time = index > 0 ? number_tidy(span.low + elapsed) : span.low;
    if (fabs(time) < 1e-15 * elapsed)
        time = 0; /* a negative start has cancelled out */
    return time < span.high - 1e-14 * fabs(span.high) ? time : span.high;
}

static void print_rows(Interval span, Model *model, const Expression *measures)
{
    if (options.table.number == TABLE_IMPACTS) {
        while (runner_advance(model, span.high, true))
            for (size_t i = 0; i < model_impact_count(model); i++)
                print_impact(model, model_impact(model, i));
        return;
    }
    double time = NAN;
    for (uint64_t index = 0; time != span.high; index++) {
        time = sample_time(span, options.every.number, index);
        if (time == span.high && options.when.given && options.measure.given) {
            runner_advance(model, measures_just_before(model, time), false);
            measures_warn_of_jumps(model, measures, time);
        }
        runner_advance(model, time, false);
        if (options.measure.given)
            print_measures(model, measures, options.measure.values.count);
        else if (options.table.number == TABLE_STATES)
            print_states(model);
        else
            print_totals(model);
    }
}

void print_table(Model *model)
{
    const char *const *typed = options.measure.values.items;
    const size_t count = options.measure.values.count;
    Expression *measures = measures_read(model);
    const Interval span = runner_begin(model);
    if (options.every.given &&
        options.every.number < 1e-13 * greater(fabs(span.low), fabs(span.high)))
        fail("--every is past the limit of the clock's 15 digits; sample less often");
    csv_cells(count > 0 ? "t" : HEADINGS[(Table)options.table.number]);
    for (size_t i = 0; i < count; i++)
        csv_heading(typed[i]);
    csv_end_row();
    print_rows(span, model, measures);
    free(measures);
}
