#include "app/commands/grab.h"

#include "app/commands/apply.h"
#include "app/commands/view.h"
#include "app/state/layout.h"
#include "base/number.h"
#include "render/panels/controls.h"
#include "scene/statements/placement.h"

void grab_by_keys(App *app, int argument)
{
    if (!viewing_need_ball(app))
        return;
    player_pause(&app->player, true);
    app->mode = UI_MOVING;
}

static bool set_vector(App *app, const char *option, Vec v)
{
    const Line point = line_of("(%s, %s)", number_exact(number_tidy(v.x)).text,
                               number_exact(number_tidy(v.y)).text);
    return apply_edit(app, (Edit){.statement = apply_to_ball(app, option, point.text)});
}

static void land(App *app, Vec position)
{
    const Scene *scene = app_scene(app);
    const size_t wall = placement_nearest_wall(scene, app_world(app), position);
    if (wall == SIZE_MAX) {
        app_say(app, line_of("There is no wall or peg to land it on."));
        return;
    }
    const Line name = names_numbered(
        (Reference){scene->walls.items[wall].label.kind, scene->walls.items[wall].label.number});
    apply_edit(app, (Edit){.statement = apply_to_ball(app, "on=", name.text)});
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
    const CaromBall ball = model_ball(&app->player.shown, app->selected);
    const double step = 2 / layout_scale(app);
    if (key == INPUT_TAB) {
        app->mode = app->mode == UI_MOVING ? UI_THROWING : UI_MOVING;
    } else if (key == 'L') {
        land(app, ball.position);
    } else if (vec_is_zero(direction)) {
        app->mode = UI_NORMAL;
        return key == INPUT_ENTER || key == INPUT_ESCAPE;
    } else if (app->mode == UI_MOVING) {
        set_vector(app, "at=", nudged(ball.position, direction, step));
    } else {
        set_vector(app, "v=",
                   nudged(ball.velocity, direction, step / scales_velocity_arrow(&app->scales)));
    }
    return true;
}

size_t grab_ball_at(const App *app, Vec pointer)
{
    size_t nearest = NO_BALL;
    double least = 2 / layout_scale(app);
    for (size_t i = 0; i < app_scene(app)->ball_count; i++) {
        const CaromBall ball = model_ball(&app->player.shown, i);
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
    const Vec centre = model_ball(&app->player.shown, app->selected).position;
    if (!grab->throws)
        set_vector(app, "at=", carom_add(grab->pointer, grab->grip));
    else if (set_vector(
                 app, "v=",
                 carom_div(carom_sub(grab->pointer, centre), scales_velocity_arrow(&app->scales))))
        player_pause(&app->player, false);
}

static void scrub(App *app, Area bar, Input input)
{
    Player *player = &app->player;
    app->grab = (Grab){.scrubs = input.key != INPUT_RELEASE};
    if (!app->grab.scrubs)
        return;
    player_pause(player, true);
    player_jump(player, time_bar_time(bar, &player->shown, &player->timeline.trace, input.column));
}

void grab_mouse(App *app, Input input)
{
    Grab *grab = &app->grab;
    const Layout layout = layout_of(app);
    const Camera camera = layout.camera;
    const Vec pointer = camera_to_world(&camera, (Vec){input.column + 0.5, input.row + 0.5});
    if (input.key == INPUT_WHEEL_UP || input.key == INPUT_WHEEL_DOWN) {
        viewing_zoom(app, input.key == INPUT_WHEEL_UP ? 1 : -1);
    } else if (input.key == INPUT_PRESS ? area_holds(layout.time_bar, input.column, input.row)
                                        : grab->scrubs && input.key != INPUT_RIGHT_PRESS) {
        scrub(app, layout.time_bar, input);
    } else if (input.key == INPUT_PRESS || input.key == INPUT_RIGHT_PRESS) {
        app->selected = grab_ball_at(app, pointer);
        *grab = (Grab){
            .active = app->selected != NO_BALL,
            .throws = input.key == INPUT_RIGHT_PRESS,
            .grip = carom_sub(model_ball(&app->player.shown, app->selected).position, pointer)};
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
