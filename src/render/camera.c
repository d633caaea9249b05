#include "render/camera.h"

#include "scene/walls.h"

/* In seconds as played, and in work: the first frame must not wait for a long preview. */
static const double PREVIEW = 2.5;
enum { PREVIEW_SAMPLES = 20, PREVIEW_WORK = 10000, MOST_TO_PREVIEW = 2000 };

Camera camera_fit(Rect view, Area area)
{
    /* A cell to spare puts walls at the edge of the view in the middle of the outermost cells. */
    const Vec size = rect_size(view);
    const double across = greater(area.width - 1, 0.5) / greater(size.x, CAROM_SMALLEST);
    const double down = 2 * greater(area.height - 1, 0.5) / greater(size.y, CAROM_SMALLEST);
    return (Camera){area, rect_centre(view), lesser(across, down)};
}

Vec camera_to_world(const Camera *camera, Vec place)
{
    const Vec middle = camera_to_screen(camera, camera->centre);
    return (Vec){camera->centre.x + (place.x - middle.x) / camera->scale,
                 camera->centre.y - 2 * (place.y - middle.y) / camera->scale};
}

static void take_in_balls(Rect *rect, const CaromWorld *world)
{
    for (size_t i = 0; i < carom_world_ball_count(world); i++) {
        const CaromBall ball = carom_world_ball(world, i);
        rect_take_in(rect, ball.position, ball.radius);
    }
}

static void take_in_flight(Rect *rect, const Scene *scene, const CaromWorld *world)
{
    const double span = PREVIEW * scene->settings.playback;
    CaromWorld *preview = NULL;
    if (scene->ball_count > MOST_TO_PREVIEW || carom_world_clone(world, &preview) != CAROM_OK)
        return;
    for (int sample = 1; sample <= PREVIEW_SAMPLES; sample++) {
        carom_world_advance(preview, carom_world_time(world) + span * sample / PREVIEW_SAMPLES,
                            PREVIEW_WORK);
        take_in_balls(rect, preview);
    }
    carom_world_destroy(preview);
}

Rect camera_default_view(const Scene *scene, const CaromWorld *world)
{
    if (scene_has_view(scene))
        return scene->settings.view;
    Rect view = RECT_OF_NOTHING;
    take_in_balls(&view, world);
    const Rect balls = view;
    bool held_in = false;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        const Rect bounds = wall_bounds(scene, wall);
        rect_take_in(&view, bounds.low, 0);
        rect_take_in(&view, bounds.high, 0);
        held_in |= wall_is_closed(wall) && wall->until == INFINITY && bounds.low.x <= balls.low.x &&
                   bounds.low.y <= balls.low.y && bounds.high.x >= balls.high.x &&
                   bounds.high.y >= balls.high.y;
    }
    if (view.low.x > view.high.x)
        return (Rect){{-8, -4.5}, {8, 4.5}};
    if (!held_in) {
        take_in_flight(&view, scene, world);
        const double margin = 0.04 * greater(rect_size(view).x, rect_size(view).y);
        rect_take_in(&view, view.low, margin);
        rect_take_in(&view, view.high, margin);
    }
    return view;
}
