#include "app/state/state.h"

#include "render/subject/camera.h"

void app_say(App *app, Line message)
{
    app->message = message;
    app->refusal.text[0] = '\0';
    app->message_age = 0;
}

void app_reject(App *app, const Report *report)
{
    app_say(app, line_of("That was not taken: %s",
                         line_as_sentence(report_headline(report)->text).text));
}

size_t app_selected_number(const App *app)
{
    return app->selected < app_scene(app)->ball_count
               ? scene_ball_number(app_scene(app), app->selected)
               : 0;
}

void app_select_number(App *app, size_t number)
{
    app->selected = number > 0 ? scene_ball_from(app_scene(app), number) : NO_BALL;
    if (number == 0 || app_selected_number(app) != number)
        app->selected = NO_BALL;
}

void app_reset_plot(App *app)
{
    app->showing.plotted = app->player.timeline.trace.curves.count > 0
                               ? PLOT_CURVES
                               : app_scene(app)->settings.plot.plotted;
}

void app_fit_view(App *app)
{
    const Rect home = camera_default_view(&app->player.shown);
    app->view = (View){home, rect_centre(home), 1, false};
}

bool app_open(App *app, Model *model)
{
    Player player;
    Quiz quiz;
    const bool has_quiz = quiz_init(&quiz, model->script);
    if (!player_init(&player, model, app->setup.history_bytes) || !has_quiz) {
        player_free(&player);
        quiz_free(&quiz);
        return false;
    }
    quiz_free(&app->quiz);
    app->quiz = quiz;
    player_free(&app->player);
    app->player = player;
    app->scenes_opened++;
    exact_run_free(&app->reference);
    sweep_free(&app->sweep);
    app->is_solving = app->is_building = app->showing.shows_answers = false;
    if (app->guide.step > 0)
        app->showing.hides_outcome = false;
    guide_free(&app->guide);

    const Scene *scene = app_scene(app);
    app_fit_view(app);
    app->scales = scales_for(app_world(app), scene, app->view.home);
    app->showing.shown = scene->settings.shown;
    app_reset_plot(app);
    app->player.timeline.trace.middle = app->view.centre;
    app->selected = NO_BALL;
    app->saved_edit = 0;
    app->grab = (Grab){.active = false};
    app->showing.readout = (Line){""};
    app->showing.fills_screen = app->showing.compares = app->showing.lacks_moment = false;
    app->slider = app->slider_edit = 0;
    app->halts_told = model_time(&app->player.shown);
    for (size_t i = 0; i < SHOW_COUNT; i++)
        app->showing.panel_priority[i] = (Show)i;
    return true;
}

Poll *app_current_poll(const App *app)
{
    return app->polls.count > 0 && app_is_asking(app)
               ? polls_find(&app->polls, app->scenes_opened, app->guide.step, 0)
               : NULL;
}

uint64_t app_poll_number(const App *app)
{
    const Poll *poll = app_current_poll(app);
    if (app->setup.watches)
        return app->following.shared.step == app->guide.step ? app->following.shared.poll : 0;
    return poll ? app->setup.first_poll + (uint64_t)(poll - app->polls.items) : 0;
}

Results app_results(const App *app)
{
    const size_t step = app->guide.step;
    if (app->setup.watches)
        return app->following.shared.results;
    return polls_results(&app->polls, app->scenes_opened,
                         app_is_asking(app) || step == 0 ? step : step - 1);
}

Subject app_subject(const App *app)
{
    const Player *player = &app->player;
    const bool reference_fits = exact_run_fits(&app->reference, &player->shown);
    const bool prompting = app->mode == UI_PROMPT;
    Subject subject = {
        .model = &player->shown,
        .scene = app_scene(app),
        .world = app_world(app),
        .exact = reference_fits && is_shown(app->showing.shown, SHOW_EXACT) ? &app->reference.model
                                                                            : NULL,
        .trace = &player->timeline.trace,
        .shown = app->showing.shown,
        .glyphs = app_glyphs(app),
        .selected = app->selected < app_scene(app)->ball_count ? app->selected : NO_BALL,
        .scales = app->scales,
        .view = app->view.home,
        .earlier = app->showing.compares ? &app->earlier : NULL,
        .sweep = &app->sweep.question,
        .slider = app->slider,
        .plots_recent = app->showing.plots_recent,
        .plotted = app->showing.plotted,
        .numbers_walls = prompting && app->prompt.numbers_walls,
        .impact = player->impacts.count > 0 ? &player->impacts.items[player->impact_index] : NULL,
        .impact_number = player->impact_index,
        .impact_total = player->impacts.count,
        .hides_outcome = app->showing.hides_outcome,
    };
    if (app->mode == UI_THROWING)
        subject.shown |= show_bit(SHOW_VELOCITY);
    if (prompting && app->prompt.shows_axes)
        subject.shown |= show_bit(SHOW_AXES);
    return subject;
}
