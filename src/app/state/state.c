#include "app/state/state.h"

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

static void take_view(App *app, Framing framing)
{
    app->view = (View){framing.view, rect_centre(framing.view), 1, false};
    app->framing = framing;
}

void app_fit_view_to(App *app, const Model *model, double duration)
{
    take_view(app, preview_framing(model, duration));
    app->scales.arrow = scales_arrow_for(app->view.home);
    for (ArrowKind kind = 0; kind < ARROW_KINDS; kind++)
        app->scales.reach[kind] = RECT_OF_NOTHING;
}

void app_complete_scales(App *app)
{
    if (app->scales.acceleration > 0 && app->scales.force > 0)
        return;
    const Scales now = scales_for(&app->player.shown, &app->framing);
    app->scales.acceleration = now.acceleration;
    app->scales.force = now.force;
}

/* In open space or in a field, a trail is all there is to judge the motion by. */
static ShowSet first_shown(const Scene *scene)
{
    const bool has_landmarks =
        scene->fields.count == 0 &&
        scene->shape_counts[SHAPE_SEGMENT] + scene->shape_counts[SHAPE_ARC] + scene->links.count >
            0;
    const bool is_bare = scene->settings.shown == 0 && !scene_has_view(scene);
    return is_bare && !has_landmarks && scene->ball_count > 0 && scene->ball_count <= TRACE_BALLS
               ? show_bit(SHOW_TRAILS)
               : scene->settings.shown;
}

bool app_open(App *app, Model *model)
{
    Player player;
    Quiz quiz;
    const bool has_quiz = quiz_init(&quiz, model->script);
    const Framing framing = preview_framing(model, 0);
    if (!player_init(&player, model, &framing, app->setup.history_bytes) || !has_quiz) {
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
    app->has_shown_measurements = app->is_solving = app->is_building = app->showing.shows_answers =
        false;
    if (app->guide.step > 0)
        app->showing.hides_outcome = false;
    guide_free(&app->guide);

    const Scene *scene = app_scene(app);
    take_view(app, framing);
    app->plan = (Plan){.is_made = false};
    app->scales = scales_for(&app->player.shown, &framing);
    app->showing.shown = first_shown(scene);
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

RenderState app_render_state(const App *app)
{
    const Player *player = &app->player;
    const bool reference_fits = exact_run_fits(&app->reference, &player->shown);
    const bool prompting = app->mode == UI_PROMPT;
    RenderState state = {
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
        .measurements = sweep_measurements(&app->sweep)->match_count > 0
                            ? sweep_measurements(&app->sweep)
                            : NULL,
        .slider = app->slider,
        .plots_recent = app->showing.plots_recent,
        .plotted = app->showing.plotted,
        .has_scale_bar =
            !scene_has_view(app_scene(app)) && player->timeline.script->step_count == 0,
        .numbers_walls = prompting && app->prompt.numbers_walls,
        .impact = player->impacts.count > 0 ? &player->impacts.items[player->impact_index] : NULL,
        .impact_number = player->impact_index,
        .impact_total = player->impacts.count,
        .hides_outcome = app->showing.hides_outcome,
    };
    if (app->mode == UI_THROWING)
        state.shown |= show_bit(SHOW_VELOCITY);
    if (prompting && app->prompt.shows_axes)
        state.shown |= show_bit(SHOW_AXES);
    return state;
}
