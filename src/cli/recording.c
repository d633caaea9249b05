#include "cli/recording.h"

#include "base/unicode.h"
#include "cli/film.h"
#include "cli/output.h"
#include "cli/screens.h"

enum { MOST_BYTES = 256 << 20, MANY_BALLS = 300 };
/* In seconds, and for the last, cells a second. */
static const double LONGEST = 3600;
static const double LAST_HOLD = 1;
static const double READING_RATE = 25;
static const double USUAL_FPS = 15;
static const double FPS_FOR_MANY = 10;

typedef struct {
    App *app;
    Film film;
    Runner runner;
    double period;
    size_t frames;
} Recording;

static double clock_of(const Recording *recording)
{
    return (double)recording->frames * recording->period;
}

static bool shoot(Recording *recording)
{
    film_add_frame(&recording->film, recording->app, clock_of(recording));
    recording->frames++;
    if (film_bytes(&recording->film) <= MOST_BYTES && clock_of(recording) <= LONGEST)
        return true;
    fail("this passes the limit of an hour or 256 MiB for a recording; end it sooner, or lower "
         "--fps or --size");
    return false;
}

static bool record_span(Recording *recording)
{
    Runner *runner = &recording->runner;
    const double playback = app_playback(recording->app);
    if ((runner->end - runner->start) / playback > LONGEST) {
        fail("this passes the limit of an hour for a recording; end it sooner, or raise playback");
        return false;
    }
    for (double time = -INFINITY; time < runner->end;) {
        time = lesser(runner->start + clock_of(recording) * playback, runner->end);
        if (!screens_advance(recording->app, runner, time) || !shoot(recording))
            return false;
    }
    return true;
}

static bool play_frame(Recording *recording)
{
    if (app_progress(recording->app, NULL).is_asking) /* and nobody is there to answer */
        app_input(recording->app, (Input){.key = INPUT_ESCAPE});
    app_pass_time(recording->app, recording->period);
    do {
        app_was_seen(recording->app);
        if (!runner_watch(&recording->runner, app_model(recording->app)))
            return false;
    } while (app_work(recording->app));
    return shoot(recording);
}

/* It stays long enough to be read. */
static bool record_step(Recording *recording)
{
    App *app = recording->app;
    Buffer text = {0};
    app_input(app, (Input){.key = INPUT_PAGE_DOWN});
    film_add_marker(&recording->film, line_of("Step %zu", app_progress(app, NULL).step).text,
                    clock_of(recording));
    bool goes_on = true;
    while (goes_on && app_progress(app, NULL).is_busy)
        goes_on = play_frame(recording);
    app_progress(app, &text);
    const double until =
        clock_of(recording) + LAST_HOLD + utf8_width(buffer_text(&text)) / READING_RATE;
    buffer_free(&text);
    while (goes_on && clock_of(recording) < until)
        goes_on = play_frame(recording);
    return goes_on;
}

ExitStatus recording_make(Model *model, const Options *options)
{
    const bool has_end = options->given[FLAG_UNTIL] || options->condition;
    const size_t steps = has_end ? 0 : model->script->step_count;
    Recording recording = {.period =
                               1 / (options->given[FLAG_FPS] ? options->terminal.fps : USUAL_FPS)};
    if (!options->given[FLAG_FPS] && model->scene.ball_count > MANY_BALLS)
        recording.period = 1 / FPS_FOR_MANY;
    if (!has_end && steps == 0)
        return fail("this scene has no steps, so say when to stop with --until or --when");
    if (!runner_begin(&recording.runner, model, options))
        return EXIT_FAILED;
    recording.app = screens_create_app(model, options);
    if (!recording.app)
        return fail_for_memory();
    bool is_made = film_begin(&recording.film, options) && (!has_end || record_span(&recording));
    for (size_t step = 0; step < steps && is_made; step++)
        is_made = record_step(&recording);
    runner_end(&recording.runner);
    const ExitStatus status =
        is_made ? film_save(&recording.film, clock_of(&recording) + LAST_HOLD) : EXIT_FAILED;
    film_free(&recording.film);
    app_destroy(recording.app);
    return status;
}
