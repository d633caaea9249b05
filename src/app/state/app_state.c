#include "app/state/app_state.h"

const Lesson *app_lesson(const App *app, size_t index)
{
    const size_t own = app->setup.own_lesson_count;
    return index < own ? &app->setup.own_lessons[index] : &LESSONS[index - own];
}

const char *app_title(const App *app)
{
    const char *title = scene_string(app_scene(app), app_scene(app)->settings.title);
    if (*title)
        return title;
    return app->source.text[0] ? app->source.text : "Carom";
}

Checkpoint checkpoint_of(const App *app)
{
    Checkpoint checkpoint = {*app_edits(app),     player_bookmark(&app->player),
                             app->guide.step_end, app->view,
                             app->showing,        .speed = app->player.speed};
    ARRAY_UNSHARE(checkpoint.edits);
    if (app->showing.compares)
        trace_copy(&app->earlier, &checkpoint.earlier);
    return checkpoint;
}

void checkpoint_free(Checkpoint *checkpoint)
{
    ARRAY_FREE(checkpoint->edits);
    trace_free(&checkpoint->earlier);
}

void app_forget_predictions(App *app)
{
    for (size_t i = 0; i < app->predictions.count; i++)
        buffer_free(&app->predictions.items[i].asked);
    ARRAY_FREE(app->predictions);
}

void app_close(App *app)
{
    for (size_t i = 0; i < app->guide.checkpoints.count; i++)
        checkpoint_free(&app->guide.checkpoints.items[i]);
    ARRAY_FREE(app->guide.checkpoints);
    search_free(&app->goal.search);
    player_free(&app->player);
    model_free(&app->exact.model);
    question_free(&app->sweep.question);
    question_free(&app->solve);
    fit_free(&app->fit);
    lab_run_free(&app->lab_work.run);
    experiment_free(&app->lab_work.experiment);
    lab_free(&app->lab_work.lab);
    table_free(&app->lab_work.table);
}

/* A scene that shows nothing else gets trails, unless it has walls or links to judge motion by. */
static ShowSet shown_at_first(const Scene *scene)
{
    const size_t walls = scene->shape_counts[SHAPE_SEGMENT] + scene->shape_counts[SHAPE_ARC];
    const bool has_landmarks = scene->fields.count == 0 && walls + scene->links.count > 0;
    const bool is_bare = scene->settings.shown == 0 && !scene_has_view(scene);
    return is_bare && !has_landmarks && scene->ball_count > 0 && scene->ball_count <= TRACE_BALLS
               ? show_bit(SHOW_TRAILS)
               : scene->settings.shown;
}

static void set_framing(App *app, Framing framing)
{
    app->view = (View){framing.view, rect_centre(framing.view), 1, false};
    app->framing = framing;
}

void app_open(App *app, Model *model)
{
    app_close(app);
    set_framing(app, preview_framing(model, 0));
    player_init(&app->player, model, &app->framing, app->setup.history_bytes);
    app->player.timeline.trace.middle = app->view.centre;
    app->scenes_opened++;

    /* The user's own choices carry over to the new scene, but those of a lesson do not. */
    app->showing = (Showing){.shown = shown_at_first(app_scene(app)),
                             .plots_recent = app->showing.plots_recent,
                             .hides_outcome = app->showing.hides_outcome && app->guide.step == 0,
                             .hides_notes = app->showing.hides_notes};
    for (Show show = 0; show < SHOW_COUNT; show++)
        app->showing.panel_priority[show] = show;
    app_reset_plot(app);
    app->scales = scales_for(app_model(app), &app->framing);

    /* A watcher keeps them for as long as the teacher's lesson is the same. */
    if (!app_is_following(app) || app->following.lesson != app->following.shared.lesson)
        app_forget_predictions(app);
    app->following.lesson = app_is_following(app) ? app->following.shared.lesson : 0;
    while (app->predictions.count <= app_script(app)->step_count)
        ARRAY_PUSH(app->predictions, (Prediction){.truth = NAN});
    app->guide = (Guide){0};
    app->goal = (GoalSearch){.met_at = INFINITY};
    app->exact.is_ready = false;
    app->sweep = (Sweep){0};
    app->lab_work = (LabWork){0};
    app->solving = SOLVING_NOTHING;
    app->drag = (Drag){.kind = DRAG_NONE};
    app->saved_hash = app->saved_edit = app->slider = app->slider_edit = 0;
    app->is_building = app->lesson_layout.is_made = false;
    app->last_halt_time = app_time(app);
}

void app_tell(App *app, Line message)
{
    app->message = message;
    app->refusal.text[0] = '\0';
    app->message_age = 0;
}

void app_select(App *app, size_t ball)
{
    app->showing.selected = ball == NO_BALL ? 0 : scene_ball_number(app_scene(app), ball);
}

bool app_has_own_selection(const App *app)
{
    return app_selected(app) != NO_BALL && app->showing.selected != app->guide.step_end.selected;
}

void app_show(App *app, Show show)
{
    Show *priority = app->showing.panel_priority;
    size_t place = 0;
    while (priority[place] != show)
        place++;
    memmove(&priority[1], priority, place * sizeof show);
    priority[0] = show;
    app->showing.shown |= show_bit(show);
}

void app_reset_plot(App *app)
{
    const bool has_curves = app->player.timeline.trace.curves.count > 0;
    app->showing.plotted = has_curves ? PLOT_CURVES : app_scene(app)->settings.plot.plotted;
}

void app_fit_view(App *app, const Model *model, double duration)
{
    set_framing(app, preview_framing(model, duration));
    app->scales.arrow = scales_arrow_for(app->view.home);
    for (ArrowKind kind = 0; kind < ARROW_KINDS; kind++)
        app->scales.reach[kind] = RECT_OF_NOTHING;
}

RenderState app_render_state(const App *app)
{
    const Player *player = &app->player;
    const Model *model = app_model(app);
    const ExactRun *exact = &app->exact;
    const bool has_exact = is_shown(app->showing.shown, SHOW_EXACT) && exact->is_ready &&
                           exact->edits_version == edits_version(app_edits(app)) &&
                           exact->model.scene.ball_count == model->scene.ball_count;
    const bool prompting = app->mode == UI_PROMPT;
    return (RenderState){
        .model = model,
        .scene = &model->scene,
        .world = model->world,
        .exact = has_exact ? &exact->model : NULL,
        .trace = &player->timeline.trace,
        .shown = app->showing.shown | (app->mode == UI_THROWING ? show_bit(SHOW_VELOCITY) : 0) |
                 (prompting && app->prompt.shows_axes ? show_bit(SHOW_AXES) : 0),
        .glyphs = app_glyphs(app),
        .selected = app_selected(app),
        .scales = app->scales,
        .view = app->view.home,
        .earlier = app->showing.compares ? &app->earlier : NULL,
        .sweep = &app->sweep.question,
        .measurements = app_measurements(app)->match_count > 0 ? app_measurements(app) : NULL,
        .slider = app->slider,
        .plots_recent = app->showing.plots_recent,
        .plotted = app->showing.plotted,
        .has_scale_bar = !scene_has_view(&model->scene) && model->script->step_count == 0,
        .numbers_walls = prompting && app->prompt.numbers_walls,
        .impact = player->impacts.count > 0 ? &player->impacts.items[player->impact_index] : NULL,
        .impact_number = player->impact_index,
        .impact_total = player->impacts.count,
        .hides_outcome = app->showing.hides_outcome && player->impacts.count > 0,
    };
}

bool app_is_asking(const App *app)
{
    const Step step = app_step(app, app->guide.step);
    return !app->guide.is_busy && step_asks(&step);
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
