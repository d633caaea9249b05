#include "app/app.h"

#include "app/commands/classroom.h"
#include "app/commands/lesson.h"
#include "app/commands/solve.h"
#include "app/commands/view.h"
#include "app/guide/do_lines.h"
#include "app/guide/perform.h"
#include "app/history/player.h"
#include "app/state/step_text.h"
#include "app/ui/draw.h"
#include "app/ui/menus.h"
#include "render/graphs/plot.h"
#include "render/panels/panels.h"
#include "render/picture/overlays.h"
#include "render/state/wording.h"
#include "scene/data/names.h"

/* With more balls than this, the trace is kept only while something shows it. */
enum { ALWAYS_TRACED = 2000 };
enum { LARGEST_EXACT_PILE = 8 };
static const double MESSAGE_SECONDS = 6;

App *app_create(Model *model, const AppSetup *setup)
{
    App *app = xcalloc(1, sizeof *app);
    app->setup = *setup;
    app->check = app_check;
    app->sole_panel = SHOW_COUNT;
    app->display = (Display){.width = 80, .height = 24};
    app->source = line_of("%s", setup->source ? setup->source : "");
    app->file = app->source;
    app->lesson = setup->source_is_lesson ? lesson_find(setup->source) : NULL;
    app->mode = setup->own_lesson_count > 0 ? UI_LESSONS : UI_NORMAL;
    need_memory(app_open(app, model));
    app->player.paused = setup->paused;
    if (setup->starts_lesson && setup->own_lesson_count == 0)
        steps_begin(app);
    return app;
}

void app_destroy(App *app)
{
    if (!app)
        return;
    player_free(&app->player);
    exact_run_free(&app->reference);
    guide_free(&app->guide);
    quiz_free(&app->quiz);
    polls_free(&app->polls);
    sweep_free(&app->sweep);
    question_free(&app->solve);
    trace_free(&app->earlier);
    model_free(&app->preview.model);
    buffer_free(&app->following.scene);
    buffer_free(&app->following.edits);
    free(app);
}

void app_tell(App *app, Line message)
{
    app_say(app, message);
}

void app_warn(App *app, uint32_t line, const char *text)
{
    app_say(app, line_of("Warning, line %u: %s", line, line_as_sentence(text).text));
}

bool app_is_playing(const App *app)
{
    return !app_is_paused(app);
}

void app_set_display(App *app, Display display)
{
    const bool is_resized = display.width != app->display.width ||
                            display.height != app->display.height ||
                            display.is_figure != app->display.is_figure;
    app->display = display;
    if (is_resized || !app->plan.is_made)
        app->plan = plan_lesson(app);
}

void app_draw(const App *app, Screen *screen)
{
    draw_screen(app, screen);
}

void app_was_seen(App *app)
{
    app->player.is_announced = true;
}

void app_pass_time(App *app, double seconds)
{
    if (app_is_paused(app))
        return;
    if (!app_is_following(app))
        player_pass_time(&app->player, seconds);
    app->message_age += seconds;
    if (app->message_age > MESSAGE_SECONDS)
        app->message.text[0] = '\0';
}

void app_run_to(App *app, double time)
{
    player_run_to(&app->player, time);
}

/* Brings the exact reference to the frame shown. Returns whether there is more to do. */
static bool work_on_reference(App *app)
{
    if (!is_shown(app->showing.shown, SHOW_EXACT) ||
        app_scene(app)->settings.integrator == CAROM_EXACT) {
        exact_run_free(&app->reference);
        return false;
    }
    const CaromStatus status = exact_run_follow(&app->reference, &app->player.shown);
    if (status != CAROM_OK && status != CAROM_PENDING) {
        exact_run_free(&app->reference);
        app->showing.shown &= ~show_bit(SHOW_EXACT);
        app_say(
            app,
            line_of(status == CAROM_INVALID
                        ? "The exact motion cannot be shown, because a change has no room in it."
                        : "The exact motion cannot be shown, because memory has run out."));
    }
    return status == CAROM_PENDING;
}

static void announce(App *app, Notice notice)
{
    const bool is_any = app->selected == NO_BALL;
    const Line name = is_any ? (Line){""} : name_of(app_scene(app), CAROM_BALL, app->selected);
    switch (notice) {
    case NOTICE_NONE:
        break;
    case NOTICE_NO_NEXT_IMPACT:
        app_say(app, is_any ? line_of("There is no further impact.")
                            : line_of("%s has no further impact.", name.text));
        break;
    case NOTICE_NO_PREVIOUS_IMPACT:
        app_say(app, is_any ? line_of("There is no earlier impact.")
                            : line_of("%s has no earlier impact.", name.text));
        break;
    case NOTICE_NEVER_TRUE:
        app_say(app, line_of("That does not come true from here on. %s",
                             app->player.reason.text[0] ? app->player.reason.text
                                                        : "Press r to restart."));
        break;
    case NOTICE_GAVE_UP:
        app_say(app,
                line_of("That has not come true after a long search. %s", app->player.reason.text));
        break;
    case NOTICE_REFUSED_CHANGE:
        app_say(app, line_as_sentence(app->player.reason.text));
        break;
    case NOTICE_NO_MEMORY:
        app_say(app, line_of(NO_MEMORY " Press r to go back to the start."));
        break;
    }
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

/* It is said once for each run that comes to it. A pile is expected to be approximate. */
static void tell_of_approximation(App *app)
{
    const CaromApproximation first = carom_world_approximation(app_world(app));
    const bool is_approximate = first.cause != CAROM_NOT_APPROXIMATE;
    if (is_approximate && !app->is_approximate && app_scene(app)->ball_count <= LARGEST_EXACT_PILE)
        app_say(app, line_of("The motion is approximate from %s on: %s.",
                             time_brief(first.time).text, carom_approximation_text(first.cause)));
    app->is_approximate = is_approximate;
}

static void tell_of_halts(App *app)
{
    const Scene *scene = app_scene(app);
    for (size_t i = 0; i < scene->walls.count && scene->mover_count > 0; i++) {
        const SceneWall *wall = &scene->walls.items[i];
        const double time = wall_motion(wall, app_world(app)).halted_at;
        if (time > app->halts_told && time < INFINITY) {
            app->halts_told = time;
            app_say(app, line_of("Warning: %s has halted, since it left a ball no room.",
                                 names_called(scene, &wall->label).text));
        }
    }
}

/* A scene's measurements come into view once, when they have been read. A table that has no model
 * gets the whole screen. */
static void show_measurements(App *app)
{
    const Measurements *measurements = sweep_measurements(&app->sweep);
    if (app->has_shown_measurements || measurements->match_count == 0 ||
        measurements->rows.count == 0)
        return;
    app->has_shown_measurements = true;
    if (app->player.timeline.script->step_count == 0) /* a lesson chooses its own moment */
        viewing_show(app, SHOW_PLOT);
    app->showing.fills_screen |= measurements->matches[0].expression.count == 0;
    Trace *trace = &app->player.timeline.trace;
    Model start;
    if (measurements->has_run_for_each_row)
        return;
    trace->duration = measurements->rows.items[measurements->rows.count - 1].across - trace->start;
    if (app->framing.is_open && model_start(app->player.timeline.script, &start)) {
        app_fit_view_to(app, &start, trace->duration);
        model_free(&start);
    }
}

/* A graph needs the past of what it shows. */
static void update_focus(App *app)
{
    Timeline *timeline = &app->player.timeline;
    const Showing *showing = &app->showing;
    const bool counts_others = is_shown(showing->shown, SHOW_PLOT) &&
                               showing->plotted >= PLOT_RIGHT && showing->plotted < PLOT_COUNT;
    const bool has_changed = timeline->focus != focus_of(app->selected);
    timeline->focus = focus_of(app->selected);
    if (trace_choose_followed(&timeline->trace,
                              plot_values(&timeline->trace, showing->shown, showing->plotted),
                              timeline->focus) ||
        (has_changed && counts_others))
        player_retrace(&app->player);
}

bool app_work(App *app)
{
    Player *player = &app->player;
    player->timeline.is_tracing = app_scene(app)->ball_count <= ALWAYS_TRACED || shows_trace(app);
    update_focus(app);
    const size_t selected = app_selected_number(app);
    const bool more = player_work(player);
    app_select_number(app, selected);
    if (app->selected == NO_BALL && (app->mode == UI_MOVING || app->mode == UI_THROWING))
        app->mode = UI_NORMAL;
    tell_of_halts(app);
    tell_of_approximation(app);
    app->following.is_stuck |=
        player->notice == NOTICE_REFUSED_CHANGE || player->notice == NOTICE_NO_MEMORY;
    const bool has_missed = app->guide.is_busy && (player->notice == NOTICE_NEVER_TRUE ||
                                                   player->notice == NOTICE_GAVE_UP);
    app->showing.lacks_moment |= has_missed;
    app->guide.has_failed |= app->guide.is_busy && player->notice != NOTICE_NONE;
    announce(app, has_missed ? NOTICE_NONE : player->notice);
    player->notice = NOTICE_NONE;
    lesson_menu_work(app);
    const bool is_solving = solving_work(app);
    const bool has_acted = has_missed || is_solving || perform_work(app);
    const bool is_sweeping = !more && sweep_work(&app->sweep, &player->timeline);
    show_measurements(app);
    const bool seeks_goal = goal_work(app);
    classroom_work(app);
    return work_on_reference(app) || more || has_acted || is_solving || is_sweeping || seeks_goal;
}

bool app_check(const Model *model, Report *report)
{
    return do_lines_check(model->script, report);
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
        app->guide.hurries = app->player.is_announced = true;
        has_work = app_work(app);
        if (guide->has_failed) {
            const Statement *cue = app->player.timeline.original.script->cues.items[guide->cue - 1];
            const Spot spot = statement_spot(cue, cue->text.start);
            report_error(report, spot, "this would fail in class: %s",
                         app->showing.lacks_moment ? "what it waits for does not happen"
                         : app->refusal.text[0]    ? app->refusal.text
                                                   : app->message.text);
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

Progress app_progress(const App *app, Buffer *text)
{
    StepText said = text && app->guide.step > 0
                        ? step_text(app, SCREEN_MOST_CELLS, SCREEN_MOST_CELLS)
                        : (StepText){.count = 0};
    for (size_t i = 0; i < said.count; i++)
        buffer_printf(text, i > 0 ? "\n%s" : "%s", part_text(&said, &said.parts[i]));
    buffer_free(&said.text);
    return (Progress){app->guide.step, app->player.timeline.script->step_count, app->guide.is_busy,
                      app->mode != UI_NORMAL};
}

bool app_has_quit(const App *app)
{
    return app->has_quit;
}

bool app_has_own_glyphs(const App *app)
{
    return app->has_own_glyphs;
}

double app_playback(const App *app)
{
    return player_playback(&app->player);
}

const Model *app_model(const App *app)
{
    return &app->player.shown;
}
