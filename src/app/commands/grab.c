#include "app/commands/grab.h"

#include "app/commands/edit.h"
#include "app/commands/view.h"
#include "app/state/layout.h"
#include "base/number.h"

void grab_by_keys(App *app, int argument)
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

bool grab_key(App *app, uint32_t key)
{
    const Vec direction = arrow_direction(key);
    const CaromBall ball = carom_world_ball(app_world(app), app->selected);
    const double step = 2 / layout_scale(app);
    if (key == INPUT_TAB) {
        app->mode = app->mode == UI_MOVING ? UI_THROWING : UI_MOVING;
    } else if (vec_is_zero(direction)) {
        app->mode = UI_WATCHING;
        return key == INPUT_ENTER || key == INPUT_ESCAPE;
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
    return true;
}

/* The ball nearest the pointer, if it is within a cell or two. */
static size_t ball_at(const App *app, Vec pointer)
{
    size_t nearest = NO_BALL;
    double least = 2 / layout_scale(app);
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
    const Grab *grab = &app->grab;
    const Vec centre = carom_world_ball(app_world(app), app->selected).position;
    Edit edit = {.kind = EDIT_POSITION,
                 .index = app->selected,
                 .vector = carom_add(grab->pointer, grab->grip)};
    if (grab->throws) {
        edit.kind = EDIT_VELOCITY;
        edit.vector = carom_div(carom_sub(grab->pointer, centre), app->arrows.velocity);
    }
    if (editing_apply(app, edit) && grab->throws)
        player_pause(&app->player, false);
}

void grab_mouse(App *app, Input input)
{
    Grab *grab = &app->grab;
    const Camera camera = layout_of(app).camera;
    const Vec pointer = camera_to_world(&camera, (Vec){input.column + 0.5, input.row + 0.5});
    if (input.key == INPUT_WHEEL_UP || input.key == INPUT_WHEEL_DOWN) {
        viewing_zoom(app, input.key == INPUT_WHEEL_UP ? 1 : -1);
    } else if (input.key == INPUT_PRESS || input.key == INPUT_RIGHT_PRESS) {
        app->selected = ball_at(app, pointer);
        *grab = (Grab){
            .active = app->selected != NO_BALL,
            .throws = input.key == INPUT_RIGHT_PRESS,
            .grip = carom_sub(carom_world_ball(app_world(app), app->selected).position, pointer)};
    } else if (grab->active && app->selected != NO_BALL) {
        grab->pointer = pointer;
        grab->has_moved |= input.key == INPUT_DRAG;
        grab->active = input.key == INPUT_DRAG;
        if (grab->active)
            player_pause(&app->player, true);
        else if (grab->has_moved)
            drop(app);
    }
}
