#include "app/state/state.h"

#include "render/camera.h"

void reference_free(Reference *reference)
{
    carom_world_destroy(reference->world);
    shared_scene_release(reference->source);
    *reference = (Reference){0};
}

void app_say(App *app, Line message)
{
    app->message = message;
    app->message_age = 0;
}

void app_fit_view(App *app)
{
    const Rect home = camera_default_view(app_scene(app), app_world(app));
    app->view = (View){home, rect_centre(home), 1, false};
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
    reference_free(&app->reference);

    const Scene *scene = app_scene(app);
    app_fit_view(app);
    app->arrows = arrow_scales_for(app_world(app), scene, app->view.home);
    app->shown = scene->settings.shown;
    app->plotted = scene->settings.plotted;
    app->player.timeline.trace.middle = app->view.centre;
    app->selected = NO_BALL;
    app->saved_edit = 0;
    app->grab.active = false;
    for (size_t i = 0; i < SHOW_COUNT; i++)
        app->panel_priority[i] = (Show)i;
    return true;
}
