#include "render/subject/camera.h"

#include "render/subject/preview.h"
#include "scene/data/walls.h"
#include "scene/statements/marks.h"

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
        if (ball.radius > 0) /* it has not been removed */
            rect_take_in(rect, ball.position, ball.radius);
    }
}

typedef struct {
    Rect *view;
    const CaromWorld *start;
} Flight;

/* A thrown ball is followed until it is back at the height that it set out from. */
static bool take_in_flight(const CaromWorld *world, void *context)
{
    const Flight *flight = context;
    bool is_aloft = false;
    take_in_balls(flight->view, world);
    for (size_t i = 0; i < carom_world_ball_count(world) && carom_world_impact_count(world) == 0;
         i++) {
        const CaromBall ball = carom_world_ball(world, i);
        const CaromBall start = carom_world_ball(flight->start, i);
        is_aloft |= carom_dot(start.velocity, start.acceleration) < 0 &&
                    carom_dot(ball.acceleration, start.acceleration) > 0 &&
                    carom_dot(carom_sub(ball.position, start.position), start.acceleration) < 0;
    }
    return is_aloft;
}

/* The points of links and marks, and the fields. */
static void take_in_rest(Rect *view, const Model *model)
{
    const Scene *scene = &model->scene;
    for (const SceneLink *link = scene->links.items; link != ARRAY_END(scene->links); link++)
        for (size_t i = 0; i < link->anchor_count; i++)
            if (link_anchor(scene, link, i)->object.number == 0)
                rect_take_in(view, anchor_place(model, link_anchor(scene, link, i)), 0);
    for (const SceneField *field = scene->fields.items; field != ARRAY_END(scene->fields);
         field++) {
        for (size_t i = 0; i < field->point_count; i++)
            rect_take_in(view, scene->points.items[field->first_point + i], 0);
        if (field->radius > 0)
            rect_take_in(view, field->centre, field->radius);
    }
    for (size_t m = 0; m < scene->marks.count; m++) {
        const MarkPoints points = mark_points(model, &scene->marks.items[m]);
        for (size_t i = 0; i < points.count; i++)
            if (isfinite(manhattan_length(points.at[i])))
                rect_take_in(view, points.at[i], scene->marks.items[m].radius);
    }
}

Rect camera_default_view(const Model *model)
{
    const Scene *scene = &model->scene;
    const CaromWorld *world = model->world;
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
        held_in |= wall_is_closed(wall) && !wall_is_cart(wall) && wall->until == INFINITY &&
                   bounds.low.x <= balls.low.x && bounds.low.y <= balls.low.y &&
                   bounds.high.x >= balls.high.x && bounds.high.y >= balls.high.y;
    }
    take_in_rest(&view, model);
    if (view.low.x > view.high.x)
        return (Rect){{-8, -4.5}, {8, 4.5}};
    if (!held_in) {
        preview_run(scene, world, take_in_flight, &(Flight){&view, world});
        const double margin = 0.04 * greater(rect_size(view).x, rect_size(view).y);
        rect_take_in(&view, view.low, margin);
        rect_take_in(&view, view.high, margin);
    }
    return view;
}
