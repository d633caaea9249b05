#include "app/actions.h"
#include "app/editing.h"
#include "app/menus.h"
#include "app/state.h"

/* With more balls than this, the trace is kept only while something shows it. */
enum { ALWAYS_TRACED = 2000 };
static const double MESSAGE_SECONDS = 6;

static void drop_twin(Twin *twin)
{
    carom_world_destroy(twin->world);
    shared_scene_release(twin->source);
    *twin = (Twin){0};
}

bool app_open(App *app, Model *model)
{
    Player player;
    if (!player_init(&player, model, app->setup.history_bytes)) {
        player_free(&player);
        return false;
    }
    player_free(&app->player);
    app->player = player;
    drop_twin(&app->twin);

    const Scene *scene = app_scene(app);
    const Rect home = camera_default_view(scene, app_world(app));
    app->view = (View){home, rect_centre(home), 1, false, camera_fit(home, (Area){0, 0, 80, 20})};
    app->arrows = arrow_scales_for(app_world(app), scene, home);
    app->shown = scene->settings.shown;
    app->plotted = scene->settings.plotted;
    app->player.timeline.trace.middle = rect_centre(home);
    app->selected = NO_BALL;
    app->has_unsaved_edits = app->drag.active = false;
    for (size_t i = 0; i < PANEL_COUNT; i++)
        app->panel_priority[i] = (Show)(SHOW_BALL + i);
    return true;
}

App *app_create(Model *model, const AppSetup *setup)
{
    App *app = calloc(1, sizeof *app);
    if (!app) {
        model_free(model);
        return NULL;
    }
    app->setup = *setup;
    app->source = line_of("%s", setup->source ? setup->source : "");
    app->source_is_lesson = setup->source_is_lesson;
    if (!app_open(app, model)) {
        app_destroy(app);
        return NULL;
    }
    app->player.paused = setup->paused;
    return app;
}

void app_destroy(App *app)
{
    if (!app)
        return;
    player_free(&app->player);
    drop_twin(&app->twin);
    free(app);
}

void app_say(App *app, Line message)
{
    app->message = message;
    app->message_age = 0;
}

/* Keys that add to a jump under way. Any other calls an errand off. */
static bool continues_errand(const App *app, uint32_t key)
{
    return app->player.errand == ERRAND_JUMP && (key == ',' || key == '.');
}

void app_input(App *app, Input input)
{
    if (input.key >= INPUT_PRESS) {
        if (app->mode == UI_WATCHING)
            editing_mouse(app, input);
        return;
    }
    app->message.text[0] = '\0';
    if (app->player.errand != ERRAND_NONE && !continues_errand(app, input.key)) {
        player_interrupt(&app->player);
        app_say(app, line_of("Interrupted."));
        if (input.key == ' ' || input.key == INPUT_ESCAPE)
            return;
    }
    switch (app->mode) {
    case UI_HELP:
        menus_help_key(app, input.key);
        break;
    case UI_LESSONS:
        menus_lesson_key(app, input.key);
        break;
    case UI_PROMPT:
        prompt_key(app, input.key);
        break;
    case UI_QUESTION:
        question_key(app, input.key);
        break;
    case UI_MOVING:
    case UI_THROWING:
        editing_grab_key(app, input.key);
        break;
    case UI_WATCHING:
        actions_run(app, input.key);
        break;
    }
}

bool app_is_paused(const App *app)
{
    return app->player.paused || app->mode != UI_WATCHING;
}

void app_pass_time(App *app, double seconds)
{
    if (app_is_paused(app))
        return;
    player_pass_time(&app->player, seconds);
    app->message_age += seconds;
    if (app->message_age > MESSAGE_SECONDS)
        app->message.text[0] = '\0';
}

void app_run_to(App *app, double time)
{
    player_run_to(&app->player, time);
}

/* Brings the exact twin to the frame shown. Returns whether there is more to do. */
static bool work_on_twin(App *app)
{
    Twin *twin = &app->twin;
    const Scene *scene = app_scene(app);
    const bool wanted =
        is_shown(app->shown, SHOW_EXACT) && scene->settings.integrator != CAROM_EXACT;
    const double time = wanted ? scene_state_time(scene, app_world(app)) : 0;
    if (twin->world && (!wanted || twin->source != app->player.shown.shared ||
                        carom_world_time(twin->world) > time))
        drop_twin(twin);
    if (!wanted)
        return false;
    CaromStatus status = CAROM_OK;
    if (!twin->world) {
        Scene exact = *scene;
        exact.settings.integrator = CAROM_EXACT;
        twin->source = app->player.shown.shared;
        twin->source->users++;
        status = scene_resume(&exact, &twin->world);
    }
    if (status == CAROM_OK)
        status = carom_world_advance(twin->world, greater(time, scene->settings.time),
                                     TIMELINE_WORK_SLICE);
    twin->is_ready = status == CAROM_OK;
    if (status != CAROM_OK && status != CAROM_PENDING) {
        drop_twin(twin);
        app->shown &= ~show_bit(SHOW_EXACT);
        app_say(app, line_of("The exact motion cannot be shown: %s.", carom_status_text(status)));
    }
    return status == CAROM_PENDING;
}

static void announce(App *app, News news)
{
    const Line whose =
        app->selected == NO_BALL
            ? line_of("There is")
            : line_of("%s has", name_of(app_scene(app), CAROM_BALL, app->selected).text);
    if (news == NEWS_NO_MEMORY)
        app_say(app, line_of("Out of memory. r goes back to the start."));
    else
        app_say(app, line_of("%s no %s impact.", whose.text,
                             news == NEWS_NO_NEXT_IMPACT ? "further" : "earlier"));
}

bool app_work(App *app)
{
    const ShowSet traced = show_bit(SHOW_TRAILS) | show_bit(SHOW_STROBE) | show_bit(SHOW_PLOT) |
                           show_bit(SHOW_PRESSURE);
    Player *player = &app->player;
    player->timeline.is_tracing =
        app_scene(app)->ball_count <= ALWAYS_TRACED || (app->shown & traced) != 0;
    player->timeline.focus = focus_of(app->selected);
    const bool more = player_work(player);
    if (app->selected >= app_scene(app)->ball_count)
        app->selected = NO_BALL; /* the ball does not exist at this time */
    if (player->news != NEWS_NONE)
        announce(app, player->news);
    player->news = NEWS_NONE;
    return work_on_twin(app) || more;
}

bool app_has_quit(const App *app)
{
    return app->has_quit;
}

bool app_has_own_glyphs(const App *app)
{
    return app->has_own_glyphs;
}

const CaromWorld *app_world(const App *app)
{
    return app->player.shown.world;
}
