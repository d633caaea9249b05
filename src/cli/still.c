#include "cli/still.h"

#include "cli/film.h"
#include "cli/output.h"
#include "cli/screens.h"
#include "term/abilities.h"

static ExitStatus print_screen(App *app, const Options *options)
{
    const Abilities abilities = abilities_detect(&options->terminal, "", INFINITY);
    const Glyphs glyphs =
        options->terminal.glyphs_are_chosen ? options->terminal.glyphs : abilities.glyphs;
    Screen screen = {.line_drawing = abilities.line_drawing};
    Buffer text = {0};
    text.failed = !screen_reset(&screen, options->columns, options->rows);
    app_set_display(app, (Display){screen.width, screen.height, glyphs, .has_unicode = true,
                                   .is_figure = options->given[FLAG_PANEL]});
    app_draw(app, &screen);
    screen_write(&screen, &text);
    screen_free(&screen);
    return output_text(&text);
}

static ExitStatus save_figure(App *app, const Options *options)
{
    Film film;
    film_begin(&film, options);
    film_add_frame(&film, app, 0);
    const ExitStatus status = film_save(&film, 0);
    film_free(&film);
    return status;
}

ExitStatus still_draw(Model *model, const Options *options)
{
    Runner runner;
    if (!runner_begin(&runner, model, options))
        return EXIT_FAILED;
    App *app = screens_create_app(model, options);
    if (!app)
        return fail_for_memory();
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
