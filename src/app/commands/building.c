#include "app/commands/building.h"

#include "app/commands/apply.h"
#include "app/commands/grab.h"
#include "app/commands/view.h"
#include "app/state/layout.h"
#include "app/state/prompt.h"
#include "scene/data/walls.h"
#include "scene/expressions/typed.h"
#include "scene/statements/placement.h"
#include "scene/statements/read.h"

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

static Line name_of_wall(const Scene *scene, const SceneWall *wall)
{
    return names_unambiguous(scene, names_called(scene, &wall->label).text, label_id(&wall->label));
}

/* The newest wall that is one straight slope, with what stands on it. */
typedef struct {
    const SceneWall *wall; /* NULL if there is none */
    Vec top;
    double length;
    size_t block, weight; /* a ball on it, and one under its top; or NO_BALL */
} Ramp;

static Ramp find_ramp(const App *app)
{
    const Scene *scene = app_scene(app);
    Ramp ramp = {.block = NO_BALL, .weight = NO_BALL};
    const Piece *slope = NULL;
    for (const SceneWall *wall = scene->walls.items; wall != ARRAY_END(scene->walls); wall++) {
        const Piece *piece = wall_piece(scene, wall, 0);
        if (wall->piece_count == 1 && piece->shape == SHAPE_SEGMENT &&
            piece->start.x != piece->end.x && piece->start.y != piece->end.y) {
            ramp.wall = wall;
            slope = piece;
        }
    }
    if (!slope || scene->links.count > 0 || scene->ball_count > 2)
        return (Ramp){.block = NO_BALL, .weight = NO_BALL};
    ramp.top = slope->start.y > slope->end.y ? slope->start : slope->end;
    ramp.length = piece_length(slope);
    for (size_t i = 0; i < scene->ball_count; i++) {
        const CaromBall ball = model_ball(&app->player.shown, i);
        if (piece_distance(slope, ball.position) <= ball.radius + 1e-6 * ramp.length)
            ramp.block = i;
        else if (ball.position.y < ramp.top.y)
            ramp.weight = i;
    }
    return ramp;
}

static Line point_text(Vec point)
{
    return line_of("(%s, %s)", number_brief(point.x, 12).text, number_brief(point.y, 12).text);
}

/* A block for an empty ramp, and then a weight to hang from its top. Both are point particles, so
 * that a string between them runs along the slope. */
static Line ball_for_ramp(const App *app, const Ramp *ramp)
{
    if (ramp->block == NO_BALL)
        return line_of("on=%s s=%s r=0 m=1 shape=block",
                       name_of_wall(app_scene(app), ramp->wall).text,
                       number_brief(ramp->length / 2, 2).text);
    const Vec below = {ramp->top.x, ramp->top.y - number_round_down(ramp->length / 4)};
    return line_of("at=%s r=0 m=1", point_text(below).text);
}

static Line string_over(const App *app, const Ramp *ramp)
{
    const Scene *scene = app_scene(app);
    return line_of("string %s %s %s", names_of_index(scene, CAROM_BALL, ramp->block).text,
                   point_text(ramp->top).text,
                   names_of_index(scene, CAROM_BALL, ramp->weight).text);
}

/* A new ball that would overlap a wall is set down on it. */
static Line set_down(const App *app, Line text)
{
    const Scene *scene = app_scene(app);
    Statement statement = {.point_count = 0};
    const bool is_read = statement_read_typed(text.text, scene, &statement, &(Report){.count = 0});
    const Value *at = is_read ? statement_option(&statement, "at") : NULL;
    const size_t nearest = at && !statement_option(&statement, "on")
                               ? placement_nearest_wall(scene, app_world(app), at->point)
                               : SIZE_MAX;
    if (nearest != SIZE_MAX) {
        const SceneWall *wall = &scene->walls.items[nearest];
        const Value *radius = statement_option(&statement, "r");
        if (piece_distance(wall_nearest_piece(scene, wall, at->point), at->point) <
            (radius ? radius->number : carom_ball_def().radius))
            text = line_of("%s on=%s", text.text, name_of_wall(scene, wall).text);
    }
    statement_free(&statement);
    return text;
}

/* A bare point, with or without its brackets, is enough for a ball. */
static Line statement_of(const App *app, const char *text)
{
    Line point;
    if (app->prompt.argument == OBJECT_BALL)
        return set_down(app, typed_point(text, app_scene(app), &point, &(Report){.count = 0})
                                 ? line_of("ball at=%s", point.text)
                                 : line_of("ball %s", text));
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
    const Ramp ramp = find_ramp(app);
    if (argument == OBJECT_BALL && ramp.wall && ramp.weight == NO_BALL) {
        apply_ask(app, "New ball", ball_for_ramp(app, &ramp), answer);
    } else if (argument == OBJECT_BALL) {
        while (grab_ball_at(app, middle) != NO_BALL &&
               middle.x < layout_present_view(app).centre.x + 40 * step)
            middle.x += step;
        apply_ask(app, "New ball", ball_at(app, middle), answer);
    } else if (argument == OBJECT_WALL) {
        /* A ball needs a floor to land on, but in an empty scene a ramp comes first. */
        const Vec end = {8, app_scene(app)->ball_count + app_scene(app)->walls.count > 0 ? -4 : 4};
        apply_ask(app, "New wall through",
                  wall_through(app, carom_add_scaled(middle, (Vec){-8, -4}, step),
                               carom_add_scaled(middle, end, step)),
                  answer);
    } else if (ramp.block != NO_BALL && ramp.weight != NO_BALL) {
        apply_ask(app, "New rod, string, spring or bumper", string_over(app, &ramp), answer);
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

const char *building_advice(const App *app)
{
    const Scene *scene = app_scene(app);
    if (!app->is_building || app->mode != UI_NORMAL || scene->links.count > 0)
        return NULL;
    const Ramp ramp = find_ramp(app);
    const bool has_mouse = app->setup.has_mouse;
    if (ramp.wall && model_time(&app->player.shown) == timeline_start(&app->player.timeline))
        return ramp.block == NO_BALL ? "Press A to put a block on the ramp."
               : ramp.weight == NO_BALL
                   ? "Press space to let it slide, or A to hang a weight under the top of the ramp."
                   : "Press J to tie the block to the weight, over a pulley.";
    if (scene->walls.count > 0)
        return NULL;
    if (scene->ball_count == 0)
        return has_mouse
                   ? "This scene has only gravity. Click to add a ball, or drag to add a ramp."
                   : "This scene has only gravity. Press A to add a ball, or W to add a ramp.";
    return has_mouse
               ? "Drag from a pivot to a ball to add a rod, or across empty space to add a wall."
               : "Press J to hang the ball from a rod or a string, or W to give it a floor.";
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
        apply_answer(app, set_down(app, line_of("ball %s", ball_at(app, from).text)));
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
