/* The tables that run prints of one run of a scene. */
#include "base/number.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/runner.h"
#include "scene/data/options.h"
#include "scene/expressions/expression.h"
#include "scene/expressions/parser.h"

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

/* Its point, normal and loss are differences, so a zero among them comes out as rounding: of the
 * distance that the ball has come, of a unit vector, and of the work that the impulse does. */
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

/* The start and each `every` after it, and then the end; or only the end. */
static double sample_time(const Runner *runner, double every, uint64_t index)
{
    if (every == 0)
        return runner->end;
    const double elapsed = (double)index * every;
    double time = index > 0 ? number_tidy(runner->start + elapsed) : runner->start;
    if (fabs(time) < 1e-15 * elapsed)
        time = 0; /* a negative start has cancelled out */
    return time < runner->end - 1e-14 * fabs(runner->end) ? time : runner->end;
}

static void print_rows(Runner *runner, Model *model, const Expression *measures)
{
    const Options *options = runner->options;
    if (options->table == TABLE_IMPACTS) {
        while (runner_advance(runner, model, runner->end, true))
            for (size_t i = 0; i < model_impact_count(model); i++)
                print_impact(model, model_impact(model, i));
        return;
    }
    double time = NAN;
    for (uint64_t index = 0; time != runner->end; index++) {
        time = sample_time(runner, options->number[FLAG_EVERY], index);
        runner_advance(runner, model, time, false);
        if (options->given[FLAG_MEASURE])
            print_measures(model, measures, options->values[FLAG_MEASURE].count);
        else
            (options->table == TABLE_STATES ? print_states : print_totals)(model);
    }
}

void print_table(Model *model, const Options *options)
{
    const char *const *typed = options->values[FLAG_MEASURE].items;
    const size_t count = options->values[FLAG_MEASURE].count;
    Expression *measures = xcalloc(count, sizeof *measures);
    Report report = {.count = 0};
    for (size_t i = 0; i < count; i++)
        typed_expression(typed[i], &model->script->final_scene, &measures[i], &report);
    require_no_errors(&report, FLAGS[FLAG_MEASURE].name);
    Runner runner = runner_begin(model, options);
    if (options->given[FLAG_EVERY] &&
        options->number[FLAG_EVERY] < 1e-13 * greater(fabs(runner.start), fabs(runner.end)))
        fail("--every is past the limit of the clock's 15 digits; sample less often");
    csv_cells(count > 0 ? "t" : HEADINGS[options->table]);
    for (size_t i = 0; i < count; i++)
        csv_heading(typed[i]);
    csv_end_row();
    print_rows(&runner, model, measures);
    free(measures);
}
