#include "cli/figures.h"

#include "base/unicode.h"
#include "cli/files.h"
#include "cli/output.h"
#include "cli/play.h"
#include "render/svg/svg.h"
#include "term/abilities.h"
#include "term/painter.h"

typedef struct {
    const Options *options;
    Screen screen;
    Figure figure;
    Svg svg;
    Painter *painter; /* for an asciicast, and otherwise NULL */
    Buffer text;      /* of the file */
} Film;

static void add_event(Film *film, double time, char type, const char *text)
{
    buffer_printf(&film->text, "[%.3f, \"%c\", \"", time, type);
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            buffer_printf(&film->text, "\\u%04x", (unsigned)*text);
        else
            buffer_add_bytes(&film->text, text, 1);
    }
    buffer_add(&film->text, "\"]\n");
}

/* For the file that the options name. False, having said why, if it cannot be made. */
static bool film_begin(Film *film, const Options *options)
{
    static const char TERMINAL[] = "screen-256color"; /* every player knows its few sequences */
    const char *why = NULL;
    *film = (Film){.options = options};
    if (!options_write_to(options, ".cast"))
        return true;
    /* Curses takes its first size from these, and would set a scrolling region to suit. */
    setenv("COLUMNS", line_of("%d", options->columns).text, 1);
    setenv("LINES", line_of("%d", options->rows).text, 1);
    film->painter = painter_create(TERMINAL, true, &why);
    if (!film->painter) {
        fail("cannot record: %s", why);
        return false;
    }
    painter_set_background(film->painter, 0); /* the players of recordings are dark */
    Buffer bytes = {0};
    buffer_printf(&film->text, "{\"version\": 2, \"width\": %d, \"height\": %d}\n",
                  options->columns, options->rows);
    painter_enter(film->painter, options->columns, options->rows, &bytes);
    add_event(film, 0, 'o', buffer_text(&bytes));
    buffer_free(&bytes);
    return true;
}

Display figure_display(const Options *options, Glyphs glyphs)
{
    return (Display){options->columns, options->rows, glyphs, true, NULL, .is_figure = true};
}

/* Times are in seconds of the recording. */
static void film_add_frame(Film *film, App *app, double time)
{
    const Options *options = film->options;
    Screen *screen = &film->screen;
    const Glyphs best = painter_has_unicode() || !film->painter ? GLYPHS_SOLID : GLYPHS_ASCII;
    const Glyphs glyphs =
        film->painter && options->terminal.glyphs_are_chosen ? options->terminal.glyphs : best;
    screen_reset(screen, options->columns, options->rows);
    figure_free(&film->figure);
    screen->figure = film->painter ? NULL : &film->figure;
    screen->line_drawing = screen->has_colour = true;
    app_set_display(app, figure_display(options, glyphs));
    app_draw(app, screen);
    if (!film->painter) {
        svg_add_frame(&film->svg, screen, time);
        return;
    }
    Buffer bytes = {0};
    painter_start_over(film->painter);
    painter_paint(film->painter, screen, true, screen->height, SIZE_MAX / 2, &bytes);
    if (bytes.length > 0)
        add_event(film, time, 'o', bytes.bytes);
    buffer_free(&bytes);
}

static void film_add_marker(Film *film, const char *label, double time)
{
    if (film->painter)
        add_event(film, time, 'm', label);
}

static size_t film_bytes(const Film *film)
{
    return film->text.length + film->svg.body.length + film->svg.definitions.length;
}

ExitStatus figure_save(const Buffer *text, const Options *options)
{
    Buffer why = {0};
    ExitStatus status = EXIT_DONE;
    if (!FILE_STORAGE.save(options->output, text, &why))
        status = fail("%s: %s", options->output, buffer_text(&why));
    buffer_free(&why);
    return status;
}

static ExitStatus film_save(Film *film, double duration)
{
    if (film->painter) /* it never leaves the screen, or a player would end on a blank one */
        add_event(film, duration, 'o', "\033[m");
    else
        svg_write(&film->svg, duration, &film->text);
    return figure_save(&film->text, film->options);
}

static void film_free(Film *film)
{
    if (film->painter)
        painter_destroy(film->painter);
    screen_free(&film->screen);
    figure_free(&film->figure);
    svg_free(&film->svg);
    buffer_free(&film->text);
}

static ExitStatus print_screen(App *app, const Options *options)
{
    const Abilities abilities = abilities_detect(&options->terminal, "", INFINITY);
    const Glyphs glyphs =
        options->terminal.glyphs_are_chosen ? options->terminal.glyphs : abilities.glyphs;
    Screen screen = {.line_drawing = abilities.line_drawing};
    Buffer text = {0};
    screen_reset(&screen, options->columns, options->rows);
    app_set_display(app, (Display){screen.width, screen.height, glyphs, .has_unicode = true,
                                   .is_figure = options->given[FLAG_PANEL]});
    app_draw(app, &screen);
    screen_write(&screen, &text);
    screen_free(&screen);
    return output_text(&text);
}

void figure_write(App *app, const Options *options, Buffer *svg)
{
    Film film = {.options = options};
    film_add_frame(&film, app, 0);
    svg_write(&film.svg, 0, svg);
    film_free(&film);
}

static ExitStatus save_figure(App *app, const Options *options)
{
    Buffer svg = {0};
    figure_write(app, options, &svg);
    const ExitStatus status = figure_save(&svg, options);
    buffer_free(&svg);
    return status;
}

ExitStatus still_draw(Model *model, const Options *options)
{
    Runner runner;
    if (!runner_begin(&runner, model, options))
        return EXIT_FAILED;
    App *app = screens_create_app(model, options);
    if (options->given[FLAG_PANEL])
        app_show_alone(app, options->panel);
    const bool is_there = options->given[FLAG_STEP] ? screens_go_to_step(app, options)
                                                    : screens_advance(app, &runner, runner.end);
    if (options->given[FLAG_PANEL]) /* a step may have hidden it */
        app_show_alone(app, options->panel);
    runner_end(&runner);
    const ExitStatus status =
        is_there ? (options->output ? save_figure : print_screen)(app, options) : EXIT_FAILED;
    app_destroy(app);
    return status;
}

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
