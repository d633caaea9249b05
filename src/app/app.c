#include "app/app.h"

#include "render/graphs/plot.h"
#include "render/picture/picture.h"
#include "render/state/wording.h"
#include "scene/run/run.h"

/* With more balls than this, the trace is kept only while something shows it. */
enum { ALWAYS_TRACED = 2000 };
enum { LARGEST_EXACT_PILE = 8 };
static const double MESSAGE_SECONDS = 6;

App *app_create(Model *model, const AppSetup *setup)
{
    App *app = xcalloc(1, sizeof *app);
    app->setup = *setup;
    app->sole_panel = SHOW_COUNT;
    app->display = (Display){.width = 80, .height = 24};
    app->source = line_of("%s", setup->source ? setup->source : "");
    app->lesson = setup->source_is_lesson ? lesson_find(setup->source) : NULL;
    app->mode = setup->own_lesson_count > 0 ? UI_LESSONS : UI_NORMAL;
    app_open(app, model);
    app->player.paused = setup->paused;
    if (setup->starts_lesson && setup->own_lesson_count == 0)
        steps_begin(app);
    return app;
}

void app_destroy(App *app)
{
    if (!app)
        return;
    app_close(app);
    app_forget_predictions(app);
    polls_free(&app->polls);
    trace_free(&app->earlier);
    model_free(&app->preview.model);
    ARRAY_FREE(app->prompt.choices);
    free(app);
}

void app_set_display(App *app, Display display)
{
    const bool is_resized = display.width != app->display.width ||
                            display.height != app->display.height ||
                            display.is_figure != app->display.is_figure;
    app->display = display;
    if (is_resized || !app->lesson_layout.is_made)
        app->lesson_layout = steps_plan_layout(app);
}

void app_was_seen(App *app)
{
    app->player.is_announced = true;
}

void app_pass_time(App *app, double seconds)
{
    if (!app_is_playing(app))
        return;
    if (!app_is_following(app))
        player_pass_time(&app->player, seconds);
    app->message_age += seconds;
    if (app->message_age > MESSAGE_SECONDS)
        app->message.text[0] = '\0';
}

/* Brings the exact motion to the frame shown. Returns whether there is more to do. */
static bool exact_work(App *app)
{
    ExactRun *exact = &app->exact;
    const double time = scene_state_time(app_scene(app), app_world(app));
    const bool is_wanted = is_shown(app->showing.shown, SHOW_EXACT) &&
                           app_scene(app)->settings.integrator != CAROM_EXACT;
    if (!is_wanted || exact->edits_version != edits_version(app_edits(app)) ||
        (exact->model.world && model_time(&exact->model) > time))
        model_free(&exact->model);
    exact->edits_version = edits_version(app_edits(app));
    exact->is_ready = false;
    if (!is_wanted)
        return false;
    const CaromStatus status =
        exact->model.world || model_start_exact(app_script(app), &exact->model)
            ? model_advance(&exact->model, time, WORK_SLICE)
            : CAROM_NO_MEMORY;
    exact->is_ready = status == CAROM_OK;
    if (status != CAROM_OK && status != CAROM_PENDING) {
        app->showing.shown &= ~show_bit(SHOW_EXACT);
        say(app, status == CAROM_INVALID
                     ? "The exact motion cannot be shown, because a change has no room in it."
                     : "The exact motion cannot be shown, because memory has run out.");
    }
    return status == CAROM_PENDING;
}

static bool shows_trace(const App *app)
{
    for (Show show = 0; show < SHOW_COUNT; show++) {
        const Overlay *overlay = overlay_find(show);
        const Panel *panel = panel_find(show);
        if (is_shown(app->showing.shown, show) &&
            ((overlay && overlay->uses_trace) || (panel && panel->uses_trace)))
            return true;
    }
    return false;
}

/* Says so once, when the motion becomes approximate. A large pile always is, and gets no message.
 */
static void announce_approximation(App *app)
{
    const CaromApproximation first = carom_world_approximation(app_world(app));
    const bool is_approximate = first.cause != CAROM_NOT_APPROXIMATE;
    if (is_approximate && !app->is_approximate && app_scene(app)->ball_count <= LARGEST_EXACT_PILE)
        say(app, "The motion is approximate from %s on: %s.", time_brief(first.time).text,
            carom_approximation_text(first.cause));
    app->is_approximate = is_approximate;
}

static void announce_halts(App *app)
{
    const Scene *scene = app_scene(app);
    for (size_t i = 0; i < scene->walls.count && scene->mover_count > 0; i++) {
        const SceneWall *wall = &scene->walls.items[i];
        const double time = wall_motion(wall, app_world(app)).halted_at;
        if (time > app->last_halt_time && time < INFINITY) {
            app->last_halt_time = time;
            say(app, "Warning: %s has halted, since it left a ball no room.",
                names_called(scene, &wall->label).text);
        }
    }
}

/* Replays the run if a graph needs a past that the trace lacks. */
static void update_focus(App *app)
{
    Timeline *timeline = &app->player.timeline;
    const Showing *showing = &app->showing;
    const bool counts_others = is_shown(showing->shown, SHOW_PLOT) &&
                               showing->plotted >= PLOT_RIGHT && showing->plotted < PLOT_COUNT;
    const bool has_changed = timeline->focus != focus_of(app_selected(app));
    timeline->focus = focus_of(app_selected(app));
    if (trace_choose_followed(&timeline->trace,
                              plot_values(&timeline->trace, showing->shown, showing->plotted),
                              timeline->focus) ||
        (has_changed && counts_others))
        player_rebuild_trace(&app->player);
}

bool app_work(App *app)
{
    Player *player = &app->player;
    player->timeline.is_tracing = app_scene(app)->ball_count <= ALWAYS_TRACED || shows_trace(app);
    update_focus(app);
    const bool is_moving = player_work(player);
    if (app_selected(app) == NO_BALL && app_is_grabbing(app))
        app->mode = UI_NORMAL;
    app->drag.carries_ball &= app_selected(app) != NO_BALL;
    announce_halts(app);
    announce_approximation(app);

    /* If a step's moment never comes, its text says so in place of a message. */
    const bool has_missed = app->guide.is_busy && player->failure == FAILURE_NEVER_TRUE;
    app->showing.wait_failed |= has_missed;
    app->guide.has_failed |= app->guide.is_busy && player->failure != FAILURE_NONE;
    app->following.is_stuck |= player->failure == FAILURE_STUCK;
    if (player->failure != FAILURE_NONE && !has_missed)
        app_tell(app, player->failure_message);
    player->failure = FAILURE_NONE;

    lesson_menu_work(app);
    bool has_more = solving_work(app) || has_missed || steps_work(app);
    has_more |= is_moving || sweep_work(app);
    has_more |= goal_work(app);
    class_work(app);
    return exact_work(app) || has_more;
}

/* Pasted text is never run as keys. Esc ends a paste whose own end was lost. */
static bool intercept_paste(App *app, uint32_t key)
{
    if (key != INPUT_PASTE_START && key != INPUT_PASTE_END && !app->is_pasting)
        return false;
    app->is_pasting = key != INPUT_PASTE_END && key != INPUT_ESCAPE;
    if (app->mode != UI_PROMPT)
        say(app, "To paste statements, press : first.");
    else if (key < INPUT_UP)
        prompt_paste(&app->prompt, key);
    return true;
}

/* Maps what a key sends under a Chinese or Japanese input method to its ASCII character. */
static uint32_t to_half_width(uint32_t key)
{
    static const uint32_t PAIRS[][2] = {{U'。', '.'},  {U'、', '/'}, {U'【', '['}, {U'】', ']'},
                                        {U'「', '['},  {U'」', ']'}, {U'《', '<'}, {U'》', '>'},
                                        {0x3000, ' '}, {U'¥', '$'},  {U'￥', '$'}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++)
        if (PAIRS[i][0] == key)
            return PAIRS[i][1];
    return key >= U'！' && key <= U'～' ? key - U'！' + '!' : key;
}

/* A student who watches goes on alone after any key that would alter what the teacher shows. */
static bool leaves_teacher(const App *app, uint32_t key, const Action *action)
{
    if (!app_is_following(app) || app->mode != UI_NORMAL ||
        app->following.presence == TEACHER_AWAITED)
        return false;
    if (key >= INPUT_PRESS)
        return key != INPUT_DRAG && key != INPUT_RELEASE;
    return action && !(action->flags & PASSIVE) &&
           (action->run != file_ask_save || app->setup.storage);
}

/* Any key cancels a search, unless it adds to a jump. Returns whether the key is used up. */
static bool cancel_search(App *app, uint32_t key, const Action *action)
{
    const bool goes_on = action && ((app->player.seek == SEEK_JUMP && action->run == time_step) ||
                                    (app->guide.is_busy && action->run == steps_next));
    app->sweep.is_busy &= key != INPUT_ESCAPE;
    if ((app->player.seek == SEEK_NONE && app->solving == SOLVING_NOTHING) ||
        app_is_following(app) || goes_on)
        return false;
    app->solving = SOLVING_NOTHING;
    player_interrupt(&app->player);
    say(app, "The search was interrupted.");
    return key == ' ' || key == INPUT_ESCAPE;
}

void app_input(App *app, Input input)
{
    /* The other modes leave keys to the actions. */
    static void (*const TAKES_KEYS[UI_MODES])(App *, uint32_t) = {[UI_HELP] = help_key,
                                                                  [UI_LESSONS] = lesson_menu_key,
                                                                  [UI_PROMPT] = prompt_key,
                                                                  [UI_CONFIRMING] = confirm_key,
                                                                  [UI_CHOOSING] = answer_key};
    if (intercept_paste(app, input.key))
        return;
    const uint32_t key = input.key = app->mode == UI_PROMPT ? input.key : to_half_width(input.key);
    const Action *action = action_for(app, key);
    if (app->is_blank || answer_intercept(app, input)) {
        app->is_blank &= key >= INPUT_PRESS;
        return;
    }
    if (leaves_teacher(app, key, action)) {
        app->following.is_detached = true;
        app->guide.is_busy = false;
        player_interrupt(&app->player);
    }
    if (key >= INPUT_PRESS) {
        (app->mode == UI_LESSONS ? lesson_menu_mouse : scene_mouse)(app, input);
        return;
    }
    app->message.text[0] = '\0';
    if (cancel_search(app, key, action) || (app_is_grabbing(app) && grab_key(app, key)))
        return;
    if (TAKES_KEYS[app->mode])
        TAKES_KEYS[app->mode](app, key);
    else if (action)
        action->run(app, action->argument);
    else if (key > ' ' && key < INPUT_UP)
        say(app, "That key does nothing here. ? lists the keys.");
}

bool app_go_to_step(App *app, size_t step, size_t most_slices, Report *report)
{
    const Guide *guide = &app->guide;
    bool has_work = true;
    for (size_t slices = 0; guide->is_busy || guide->step < step || has_work; slices++) {
        if (slices == most_slices) {
            report_warning(
                report, (Spot){0},
                "the steps after number %zu were not tried, since it takes long to get there",
                guide->step);
            return false;
        }
        if (!guide->is_busy && guide->step < step)
            steps_next(app, 0);
        app->mode = UI_NORMAL; /* nobody is there to answer a prompt */
        app->guide.skips_playing = app->player.is_announced = true;
        has_work = app_work(app);
        if (guide->has_failed) {
            const Statement *line = app_original(app)->lesson_lines.items[guide->next_line - 1];
            const Spot spot = statement_spot(line, line->text.start);
            if (app->showing.wait_failed)
                report_error(report, spot,
                             "this would fail in class: what it waits for does not happen");
            else
                report_error(report, spot, "this would fail in class: %s",
                             (app->refusal.text[0] ? app->refusal : app->message).text);
            return false;
        }
    }
    return true;
}

void app_show_alone(App *app, Show panel)
{
    app->sole_panel = panel;
    app->showing.shown |= show_bit(panel);
}
