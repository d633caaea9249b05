#include "app/commands/build.h"

#include "app/commands/apply.h"
#include "app/commands/grab.h"
#include "app/commands/view.h"
#include "app/state/layout.h"
#include "app/state/prompt.h"
#include "scene/expressions/typed.h"

/* A round length of a few columns. */
static double grid_step(const App *app)
{
    return number_round_down(4 / layout_scale(app));
}

static Line point_on_grid(const App *app, Vec point)
{
    const double step = grid_step(app) / 2;
    return line_of("(%s, %s)", number_brief(round(point.x / step) * step + 0.0, 6).text,
                   number_brief(round(point.y / step) * step + 0.0, 6).text);
}

static Line ball_at(const App *app, Vec point)
{
    return line_of("at=%s v=(0, 0) r=%s m=1", point_on_grid(app, point).text,
                   number_brief(grid_step(app), 3).text);
}

static Line rod_to(const App *app, Vec pivot)
{
    return line_of("rod %s %s", apply_ball_name(app).text, point_on_grid(app, pivot).text);
}

static Line wall_through(const App *app, Vec from, Vec to)
{
    return line_of("%s %s", point_on_grid(app, from).text, point_on_grid(app, to).text);
}

/* A bare point, with or without its brackets, is enough for a ball. */
static Line statement_of(const App *app, const char *text)
{
    Line point;
    if (app->prompt.argument == OBJECT_BALL)
        return typed_point(text, app_scene(app), &point, &(Report){.count = 0})
                   ? line_of("ball at=%s", point.text)
                   : line_of("ball %s", text);
    return line_of(app->prompt.argument == OBJECT_WALL ? "wall %s" : "%s", text);
}

static bool answer(App *app, const char *text)
{
    return apply_answer(app, statement_of(app, text));
}

static bool is_prompting(const App *app)
{
    return app->mode == UI_PROMPT && app->prompt.answer == answer;
}

Line building_statement(const App *app)
{
    return is_prompting(app) ? statement_of(app, app->prompt.text) : (Line){""};
}

/* It suggests something that would work, in round numbers. A rod is at a slant, so that it swings.
 */
void building_ask(App *app, int argument)
{
    const double step = grid_step(app);
    Vec middle = layout_present_view(app).centre;
    if (argument == OBJECT_BALL) {
        while (grab_ball_at(app, middle) != NO_BALL &&
               middle.x < layout_present_view(app).centre.x + 40 * step)
            middle.x += step;
        apply_ask(app, "New ball", ball_at(app, middle), answer);
    } else if (argument == OBJECT_WALL) {
        apply_ask(app, "New wall through",
                  wall_through(app, carom_add_scaled(middle, (Vec){-8, -4}, step),
                               carom_add_scaled(middle, (Vec){8, -4}, step)),
                  answer);
    } else if (viewing_need_ball(app)) {
        const Vec ball = model_ball(&app->player.shown, app->selected).position;
        apply_ask(app, "New rod, string, spring or bumper",
                  rod_to(app, carom_add_scaled(ball, (Vec){-4, 4}, step)), answer);
    } else {
        return;
    }
    app->prompt.argument = argument;
    app->prompt.shows_axes = true;
}

static void click_at_prompt(App *app, Vec point)
{
    Prompt *prompt = &app->prompt;
    const bool is_wall = prompt->argument == OBJECT_WALL;
    Line text = line_of(" %s", point_on_grid(app, point).text);
    if (!is_wall && prompt->is_suggestion)
        text = (prompt->argument == OBJECT_BALL ? ball_at : rod_to)(app, point);
    const bool is_whole = !is_wall && prompt->is_suggestion;
    for (const char *next = text.text; *next; next++)
        prompt_paste(prompt, (uint32_t)*next);
    if (is_whole)
        prompt_key(app, INPUT_ENTER);
}

static void finish_drag(App *app, Vec from, Vec to)
{
    const size_t ball = grab_ball_at(app, to);
    app->selected = ball;
    app->prompt.is_switched = true;
    if (ball != NO_BALL)
        apply_answer(app, rod_to(app, from));
    else if (carom_length(carom_sub(to, from)) < grid_step(app))
        apply_answer(app, line_of("ball %s", ball_at(app, from).text));
    else
        apply_answer(app, line_of("wall %s", wall_through(app, from, to).text));
}

bool building_mouse(App *app, Input input)
{
    Grab *grab = &app->grab;
    if (!is_prompting(app) && !(app->is_building && app->mode == UI_NORMAL))
        return false;
    const Camera camera = layout_of(app).camera;
    const Vec pointer = camera_to_world(&camera, (Vec){input.column + 0.5, input.row + 0.5});
    const bool is_pressed =
        input.key == INPUT_PRESS && area_holds(camera.area, input.column, input.row);
    if (is_prompting(app)) {
        if (is_pressed)
            click_at_prompt(app, pointer);
    } else if (is_pressed && grab_ball_at(app, pointer) == NO_BALL) {
        *grab = (Grab){.builds = true, .grip = pointer, .pointer = pointer};
        player_pause(&app->player, true);
    } else if (grab->builds && (input.key == INPUT_DRAG || input.key == INPUT_RELEASE)) {
        grab->pointer = pointer;
        grab->builds = input.key == INPUT_DRAG;
        if (!grab->builds)
            finish_drag(app, grab->grip, pointer);
    } else {
        return false;
    }
    return true;
}
