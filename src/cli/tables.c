#include "cli/tables.h"

#include "base/number.h"
#include "cli/output.h"
#include "scene/fields.h"

#include <stdio.h>

static const char *const HEADERS[] = {
    [TABLE_STATES] = "t,ball,name,x,y,vx,vy,r,m",
    [TABLE_TOTALS] = "t,kinetic,potential,lost,px,py,impacts,wall_impulse",
    [TABLE_IMPACTS] = "t,ball,other_kind,other,other_name,x,y,nx,ny,impulse,lost",
};

static void print_numbers(const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        putchar(',');
        fputs(number_exact(numbers[i]).text, stdout);
    }
}

static void print_states(const Model *model)
{
    const NumberText time = number_exact(carom_world_time(model->world));
    for (size_t i = 0; i < model->scene.ball_count && !ferror(stdout); i++) {
        const CaromBall ball = carom_world_ball(model->world, i);
        const double numbers[] = {ball.position.x, ball.position.y, ball.velocity.x,
                                  ball.velocity.y, ball.radius,     ball.mass};
        printf("%s,%zu,%s", time.text, i + 1, scene_name(&model->scene, CAROM_BALL, i));
        print_numbers(numbers, COUNT_OF(numbers));
        putchar('\n');
    }
}

static void print_totals(const Model *model)
{
    const CaromTotals totals = carom_world_totals(model->world);
    const double numbers[] = {totals.kinetic,     totals.potential,  totals.lost,
                              totals.momentum.x,  totals.momentum.y, (double)totals.impacts,
                              totals.wall_impulse};
    fputs(number_exact(carom_world_time(model->world)).text, stdout);
    print_numbers(numbers, COUNT_OF(numbers));
    putchar('\n');
}

static void print_impact(const Scene *scene, const CaromImpact *impact)
{
    const double numbers[] = {impact->point.x,  impact->point.y, impact->normal.x,
                              impact->normal.y, impact->impulse, impact->lost};
    const bool stepped = scene->settings.integrator != CAROM_EXACT;
    printf("%s,%zu,%s,%zu,%s",
           number_exact(stepped ? number_tidy(impact->time) : impact->time).text, impact->ball + 1,
           KIND_NAMES[impact->other_kind], impact->other + 1,
           scene_name(scene, impact->other_kind, impact->other));
    print_numbers(numbers, COUNT_OF(numbers));
    putchar('\n');
}

static CaromStatus print_impacts(const Model *model, Runner *runner)
{
    CaromStatus status = CAROM_IMPACT;
    while (status == CAROM_IMPACT && !ferror(stdout)) {
        status = runner_advance(runner, runner->end, true);
        const CaromImpact *impacts = NULL;
        const size_t count = carom_world_impacts(model->world, &impacts);
        for (size_t i = 0; i < count && status == CAROM_IMPACT; i++)
            print_impact(&model->scene, &impacts[i]);
    }
    return status == CAROM_IMPACT ? CAROM_OK : status;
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

static CaromStatus print_samples(const Model *model, const Options *options, Runner *runner)
{
    for (uint64_t index = 0; !ferror(stdout); index++) {
        const double time = sample_time(runner, options->every, index);
        const CaromStatus status = runner_advance(runner, time, false);
        if (status != CAROM_OK)
            return status;
        if (time == runner->end)
            runner_end(runner);
        if (options->table == TABLE_STATES)
            print_states(model);
        else
            print_totals(model);
        if (time == runner->end)
            break;
    }
    return CAROM_OK;
}

ExitStatus tables_print(const Model *model, const Options *options)
{
    Runner runner;
    if (!runner_begin(&runner, model, options))
        return EXIT_FAILED;
    if (options->every > 0 &&
        options->every < 1e-13 * greater(fabs(runner.start), fabs(runner.end)))
        return fail("--every is past the limit of the clock's 15 digits; sample less often");
    puts(HEADERS[options->table]);
    const CaromStatus status = options->table == TABLE_IMPACTS
                                   ? print_impacts(model, &runner)
                                   : print_samples(model, options, &runner);
    runner_end(&runner);
    const ExitStatus written = output_finish();
    return status == CAROM_OK ? written : EXIT_FAILED;
}
