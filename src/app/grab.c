/* Moving and throwing a ball by hand: with the arrow keys, or with the mouse. */
#include "app/editing.h"
#include "app/state.h"
#include "app/viewing.h"
#include "base/number.h"
#include "render/canvas.h"

void editing_grab(App *app, int argument)
{
    if (!viewing_need_ball(app))
        return;
    player_pause(&app->player, true);
    app->mode = UI_MOVING;
}

/* Steps are round numbers, so that what the class reads off stays tidy. */
static Vec nudged(Vec value, Vec direction, double step)
{
    const Vec moved = carom_add_scaled(value, direction, number_round_down(step));
    const double noise = 1e-9 * step;
    return (Vec){fabs(moved.x) < noise ? 0 : moved.x, fabs(moved.y) < noise ? 0 : moved.y};
}

void editing_grab_key(App *app, uint32_t key)
{
    const Vec direction = arrow_direction(key);
    const CaromBall ball = carom_world_ball(app_world(app), app->selected);
    const double step = 2 / app->view.camera.scale;
    if (key == INPUT_TAB) {
        app->mode = app->mode == UI_MOVING ? UI_THROWING : UI_MOVING;
    } else if (vec_is_zero(direction)) {
        app->mode = UI_WATCHING;
        if (key != INPUT_ENTER && key != INPUT_ESCAPE)
            actions_run(app, key);
    } else if (app->mode == UI_MOVING) {
        editing_apply(app, (Edit){.kind = EDIT_POSITION,
                                  .index = app->selected,
                                  .vector = nudged(ball.position, direction, step)});
    } else {
        editing_apply(
            app, (Edit){.kind = EDIT_VELOCITY,
                        .index = app->selected,
                        .vector = nudged(ball.velocity, direction, step / app->arrows.velocity)});
    }
}

/* The ball nearest the pointer, if it is within a cell or two. */
static size_t ball_at(const App *app, Vec pointer)
{
    size_t nearest = NO_BALL;
    double least = 2 / app->view.camera.scale;
    for (size_t i = 0; i < app_scene(app)->ball_count; i++) {
        const CaromBall ball = carom_world_ball(app_world(app), i);
        const double gap = carom_length(carom_sub(ball.position, pointer)) - ball.radius;
        if (gap < least) {
            least = gap;
            nearest = i;
        }
    }
    return nearest;
}

static void drop(App *app)
{
    const Drag *drag = &app->drag;
    const Vec centre = carom_world_ball(app_world(app), app->selected).position;
    Edit edit = {.kind = EDIT_POSITION,
                 .index = app->selected,
                 .vector = carom_add(drag->pointer, drag->grip)};
    if (drag->throws) {
        edit.kind = EDIT_VELOCITY;
        edit.vector = carom_div(carom_sub(drag->pointer, centre), app->arrows.velocity);
    }
    if (editing_apply(app, edit) && drag->throws)
        player_pause(&app->player, false);
}

void editing_mouse(App *app, Input input)
{
    Drag *drag = &app->drag;
    const Vec pointer =
        camera_to_world(&app->view.camera, (Vec){input.column + 0.5, input.row + 0.5});
    if (input.key == INPUT_WHEEL_UP || input.key == INPUT_WHEEL_DOWN) {
        viewing_zoom(app, input.key == INPUT_WHEEL_UP ? 1 : -1);
    } else if (input.key == INPUT_PRESS || input.key == INPUT_RIGHT_PRESS) {
        app->selected = ball_at(app, pointer);
        *drag = (Drag){
            .active = app->selected != NO_BALL,
            .throws = input.key == INPUT_RIGHT_PRESS,
            .grip = carom_sub(carom_world_ball(app_world(app), app->selected).position, pointer)};
    } else if (drag->active && app->selected != NO_BALL) {
        drag->pointer = pointer;
        drag->has_moved |= input.key == INPUT_DRAG;
        drag->active = input.key == INPUT_DRAG;
        if (drag->active)
            player_pause(&app->player, true);
        else if (drag->has_moved)
            drop(app);
    }
}

void editing_draw_drag(const App *app, Screen *screen)
{
    const Drag *drag = &app->drag;
    if (!drag->active || !drag->has_moved || app->selected == NO_BALL)
        return;
    const Camera *camera = &app->view.camera;
    const Canvas canvas = {screen, camera->area, app->glyphs};
    const CaromBall ball = carom_world_ball(app_world(app), app->selected);
    if (drag->throws)
        canvas_arrow(&canvas, camera_to_screen(camera, ball.position),
                     camera_to_screen(camera, drag->pointer), 'v', COLOUR_GREEN);
    else
        canvas_ring(&canvas, camera_to_screen(camera, carom_add(drag->pointer, drag->grip)),
                    ball.radius * camera->scale, STROKE_DOTTED, COLOUR_UNSET);
}
