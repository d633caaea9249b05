/* Adding balls, links and walls, and moving or throwing a ball: by key, or with the mouse. */
#include "app/commands/actions.h"
#include "render/panels/panels.h"
#include "scene/data/walls.h"
#include "scene/expressions/parser.h"
#include "scene/statements/apply.h"
#include "scene/statements/read.h"

/* A round length of a few columns. */
static double grid_step(const App *app)
{
    return number_round_down(4 / layout_scale(app));
}

static Line point_on_grid(const App *app, Vec point)
{
    const double step = grid_step(app) / 2;
    return point_text((Vec){round(point.x / step) * step + 0.0, round(point.y / step) * step + 0.0},
                      6);
}

static Line ball_at(const App *app, Vec point)
{
    return line_of("at=%s v=(0, 0) r=%s m=1", point_on_grid(app, point).text,
                   number_brief(grid_step(app), 3).text);
}

static Line rod_to(const App *app, Vec pivot)
{
    return line_of("rod %s %s", selected_name(app).text, point_on_grid(app, pivot).text);
}

static Line wall_through(const App *app, Vec from, Vec to)
{
    return line_of("%s %s", point_on_grid(app, from).text, point_on_grid(app, to).text);
}

/* The ball nearest the pointer if it is within a cell or two, and otherwise NO_BALL. */
static size_t ball_near(const App *app, Vec pointer)
{
    size_t nearest = NO_BALL;
    double least = 2 / layout_scale(app);
    for (size_t i = 0; i < app_scene(app)->ball_count; i++) {
        const CaromBall ball = model_ball(app_model(app), i);
        const double gap = carom_length(carom_sub(ball.position, pointer)) - ball.radius;
        if (gap < least) {
            least = gap;
            nearest = i;
        }
    }
    return nearest;
}

/* The newest wall that is one straight slope, with what stands on it. */
typedef struct {
    const SceneWall *wall; /* NULL if there is none */
    Vec top, foot;
    double length;
    size_t block, weight; /* a ball on it, and one under its top; or NO_BALL */
} Ramp;

static Ramp find_ramp(const App *app)
{
    const Scene *scene = app_scene(app);
    Ramp ramp = {.block = NO_BALL, .weight = NO_BALL};
    const Piece *slope = NULL;
    if (scene->links.count > 0 || scene->ball_count > 2)
        return ramp;
    for (const SceneWall *wall = scene->walls.items; wall != ARRAY_END(scene->walls); wall++) {
        const Piece *piece = wall_piece(scene, wall, 0);
        if (wall->piece_count == 1 && piece->shape == SHAPE_SEGMENT &&
            piece->start.x != piece->end.x && piece->start.y != piece->end.y) {
            ramp.wall = wall;
            slope = piece;
        }
    }
    if (!slope)
        return ramp;
    ramp.top = slope->start.y > slope->end.y ? slope->start : slope->end;
    ramp.foot = slope->start.y > slope->end.y ? slope->end : slope->start;
    ramp.length = piece_length(slope);
    for (size_t i = 0; i < scene->ball_count; i++) {
        const CaromBall ball = model_ball(app_model(app), i);
        if (piece_distance(slope, ball.position) <= ball.radius + 1e-6 * ramp.length)
            ramp.block = i;
        else if (ball.position.y < ramp.top.y)
            ramp.weight = i;
    }
    return ramp;
}

/* Whether both numbers are as short as someone would type, but for rounding. */
static bool is_round(Vec v)
{
    const Vec rounded = {number_round(v.x, 5), number_round(v.y, 5)};
    return manhattan_length(carom_sub(v, rounded)) <= 1e-12 * manhattan_length(v);
}

/* The point at a depth under the top of the ramp. It must be exact, for a string to run along the
 * slope, so a top that is round only in polar form is given in that form. */
static Line ramp_point(const Scene *scene, const Ramp *ramp, double depth)
{
    const Vec origins[] = {{0, 0}, ramp->foot};
    for (size_t i = 0; i < COUNT_OF(origins) && !is_round(ramp->top); i++) {
        const Vec way = carom_sub(ramp->top, origins[i]);
        const Vec polar = {carom_length(way), degrees_of(way)};
        const Vec offset = {origins[i].x, origins[i].y - depth};
        const Line text =
            line_of("polar(%s, %s%s)", number_brief(polar.x, 5).text, number_brief(polar.y, 5).text,
                    scene_is_in_radians(scene) ? " deg" : "");
        if (is_round(polar))
            return vec_is_zero(offset) ? text
                                       : line_of("%s + %s", text.text, point_text(offset, 12).text);
    }
    return point_text((Vec){ramp->top.x, ramp->top.y - depth}, 12);
}

/* Adds on= to the statement of a new ball that would overlap a wall. */
static Line place_on_wall(const App *app, Line text)
{
    const Scene *scene = app_scene(app);
    Statement statement = {0};
    const bool is_read = statement_read_typed(text.text, scene, &statement, &(Report){0});
    const Value *at = is_read ? statement_option(&statement, "at") : NULL;
    const size_t nearest = at && !statement_option(&statement, "on")
                               ? placement_nearest_wall(scene, app_world(app), at->point)
                               : SIZE_MAX;
    if (nearest != SIZE_MAX) {
        const SceneWall *wall = &scene->walls.items[nearest];
        const Value *radius = statement_option(&statement, "r");
        if (piece_distance(wall_nearest_piece(scene, wall, at->point), at->point) <
            (radius ? radius->number : carom_ball_def().radius))
            text = line_of("%s on=%s", text.text, label_name(scene, &wall->label).text);
    }
    statement_free(&statement);
    return text;
}

/* A bare point, with or without its brackets, is enough for a ball. */
static Line statement_of(const App *app, const char *text)
{
    Line point;
    if (app->prompt.argument == OBJECT_BALL)
        return place_on_wall(app, typed_point(text, app_scene(app), &point, &(Report){0})
                                      ? line_of("ball at=%s", point.text)
                                      : line_of("ball %s", text));
    return line_of(app->prompt.argument == OBJECT_WALL ? "wall %s" : "%s", text);
}

static bool answer_object(App *app, const char *text, Report *report)
{
    return edit_answer(app, statement_of(app, text));
}

static bool is_prompting(const App *app)
{
    return app->mode == UI_PROMPT && app->prompt.answer == answer_object;
}

Line build_statement(const App *app)
{
    return is_prompting(app) ? statement_of(app, app->prompt.text) : (Line){""};
}

/* The suggestions would work as they are, and are in round numbers. An empty ramp gets a block, and
 * then a weight to hang from its top. Both are point particles, so that a string between them runs
 * along the slope. */
static Line suggest_ball(const App *app, Vec middle, double step)
{
    const Ramp ramp = find_ramp(app);
    if (ramp.wall && ramp.weight == NO_BALL && ramp.block == NO_BALL)
        return line_of("on=%s s=%s r=0 m=1 shape=block",
                       label_name(app_scene(app), &ramp.wall->label).text,
                       number_brief(ramp.length / 2, 2).text);
    if (ramp.wall && ramp.weight == NO_BALL)
        return line_of("at=%s r=0 m=1",
                       ramp_point(app_scene(app), &ramp, number_round_down(ramp.length / 4)).text);
    for (int i = 0; i < 40 && ball_near(app, middle) != NO_BALL; i++)
        middle.x += step;
    return ball_at(app, middle);
}

/* A ball needs a floor to land on, but in an empty scene a ramp comes first. */
static Line suggest_wall(const App *app, Vec middle, double step)
{
    const Vec end = {8, app_scene(app)->ball_count + app_scene(app)->walls.count > 0 ? -4 : 4};
    return wall_through(app, carom_add_scaled(middle, (Vec){-8, -4}, step),
                        carom_add_scaled(middle, end, step));
}

/* A rod is at a slant, so that it swings. */
static Line suggest_link(const App *app, double step)
{
    const Scene *scene = app_scene(app);
    const Ramp ramp = find_ramp(app);
    const Vec ball = model_ball(app_model(app), app_selected(app)).position;
    if (ramp.block == NO_BALL || ramp.weight == NO_BALL)
        return rod_to(app, carom_add_scaled(ball, (Vec){-4, 4}, step));
    return line_of("string %s %s %s", names_of_index(scene, CAROM_BALL, ramp.block).text,
                   ramp_point(scene, &ramp, 0).text,
                   names_of_index(scene, CAROM_BALL, ramp.weight).text);
}

void build_ask(App *app, int argument)
{
    const double step = grid_step(app);
    const Vec middle = layout_of(app).view.centre;
    if (argument == OBJECT_BALL)
        edit_ask(app, "New ball", suggest_ball(app, middle, step).text, answer_object);
    else if (argument == OBJECT_WALL)
        edit_ask(app, "New wall through", suggest_wall(app, middle, step).text, answer_object);
    else if (select_some_ball(app))
        edit_ask(app, "New rod, string, spring or bumper", suggest_link(app, step).text,
                 answer_object);
    app->prompt.argument = argument;
    app->prompt.shows_axes = true;
}

const char *build_advice(const App *app)
{
    const Scene *scene = app_scene(app);
    if (app->is_building && is_prompting(app) && app->prompt.argument == OBJECT_WALL)
        return "Type its ends. A ramp of 5 m at 30 degrees is (0, 0) polar(5, 30).";
    if (!app->is_building || app->mode != UI_NORMAL)
        return "";
    const Ramp ramp = find_ramp(app);
    const bool is_at_start = app_time(app) == app_start(app);
    const bool has_mouse = app->setup.has_mouse;
    if (scene->links.count > 0)
        return is_at_start && app->showing.shown == 0
                   ? "Press space to let go, M to set the selected ball's mass, or F for friction."
                   : "";
    if (ramp.wall && is_at_start && ramp.block == NO_BALL)
        return "Press A to put a block on the ramp.";
    if (ramp.wall && is_at_start && ramp.weight == NO_BALL)
        return "Press space to let it slide, or A to hang a weight under the top of the ramp.";
    if (ramp.wall && is_at_start)
        return "Press J to tie the block to the weight, over a pulley.";
    if (scene->walls.count > 0)
        return "";
    if (scene->ball_count == 0)
        return has_mouse
                   ? "This scene has only gravity. Click to add a ball, or drag to add a ramp."
                   : "This scene has only gravity. Press A to add a ball, or W to add a ramp.";
    return has_mouse
               ? "Drag from a pivot to a ball to add a rod, or across empty space to add a wall."
               : "Press J to hang the ball from a rod or a string, or W to give it a floor.";
}

/* In a lesson, Enter with no ball selected is more likely to be meant as "go on". */
void grab_ball(App *app, int argument)
{
    if (app->guide.step > 0 && app_selected(app) == NO_BALL) {
        say(app, "Page Down goes on. To move a ball, select it with Tab first.");
    } else if (select_some_ball(app)) {
        player_pause(&app->player, true);
        app->mode = UI_MOVING;
    }
}

/* Gives an option of the selected ball a new value. */
static bool set_vector(App *app, const char *option, Vec v)
{
    const Line statement =
        line_of("change %s %s=(%s, %s)", selected_name(app).text, option,
                number_exact(number_tidy(v.x)).text, number_exact(number_tidy(v.y)).text);
    return edit_make(app, (Edit){.statement = statement});
}

static bool land_on_wall(App *app, Vec place)
{
    const Scene *scene = app_scene(app);
    const size_t wall = placement_nearest_wall(scene, app_world(app), place);
    if (wall == SIZE_MAX)
        return refuse(app, "There is no wall or peg to land it on.");
    const Line name = names_numbered(label_id(&scene->walls.items[wall].label));
    return edit_make(
        app, (Edit){.statement = line_of("change %s on=%s", selected_name(app).text, name.text)});
}

/* Steps are round numbers, so that what the class reads off stays tidy. */
static Vec nudged(Vec value, Vec direction, double step)
{
    const Vec moved = carom_add_scaled(value, direction, number_round_down(step));
    return (Vec){zero_if_below(moved.x, 1e-9 * step), zero_if_below(moved.y, 1e-9 * step)};
}

bool grab_key(App *app, uint32_t key)
{
    const Vec direction = arrow_direction(key);
    const CaromBall ball = model_ball(app_model(app), app_selected(app));
    const double step = 2 / layout_scale(app);
    if (key == INPUT_TAB)
        app->mode = app->mode == UI_MOVING ? UI_THROWING : UI_MOVING;
    else if (key == 'L')
        land_on_wall(app, ball.position);
    else if (vec_is_zero(direction))
        app->mode = UI_NORMAL;
    else if (app->mode == UI_MOVING)
        set_vector(app, "at", nudged(ball.position, direction, step));
    else
        set_vector(app, "v",
                   nudged(ball.velocity, direction, step / scales_velocity_arrow(&app->scales)));
    return app->mode != UI_NORMAL || key == INPUT_ENTER || key == INPUT_ESCAPE;
}

/* A click gives a point to the prompt, and is enough for a ball or a rod. */
static void click_at_prompt(App *app, Vec point)
{
    Prompt *prompt = &app->prompt;
    const bool is_whole = prompt->argument != OBJECT_WALL && prompt->is_suggestion;
    const Line text = is_whole ? (prompt->argument == OBJECT_BALL ? ball_at : rod_to)(app, point)
                               : line_of(" %s", point_on_grid(app, point).text);
    for (const char *next = text.text; *next; next++)
        prompt_paste(prompt, (uint32_t)*next);
    if (is_whole)
        prompt_key(app, INPUT_ENTER);
}

/* In a new scene, a click on empty space adds a ball, and a drag adds a rod to a ball or a wall. */
static void build_by_drag(App *app, Vec from, Vec to)
{
    app_select(app, ball_near(app, to));
    app->prompt.is_switched = true;
    if (app_selected(app) != NO_BALL)
        edit_answer(app, rod_to(app, from));
    else if (carom_length(carom_sub(to, from)) < grid_step(app))
        edit_answer(app, place_on_wall(app, line_of("ball %s", ball_at(app, from).text)));
    else
        edit_answer(app, line_of("wall %s", wall_through(app, from, to).text));
}

static void drop_ball(App *app)
{
    const Drag *drag = &app->drag;
    const Vec arrow =
        carom_sub(drag->pointer, model_ball(app_model(app), app_selected(app)).position);
    if (drag->kind == DRAG_BALL)
        set_vector(app, "at", carom_add(drag->pointer, drag->grip));
    else if (set_vector(app, "v", carom_div(arrow, scales_velocity_arrow(&app->scales))))
        player_pause(&app->player, false);
}

/* Moves the slider under the mouse. A drag stays with the one that it began on. */
static bool slide(App *app, const Layout *layout, Input input)
{
    size_t parameter = 0;
    double value = 0;
    if (!sliders_hit(layout->panels.frames[SHOW_SLIDERS], app_scene(app), app->slider,
                     (Vec){input.column, input.row}, &parameter, &value) ||
        (input.key != INPUT_PRESS && parameter != app->slider))
        return false;
    app->slider_edit = parameter == app->slider ? app->slider_edit : 0;
    app->slider = parameter;
    slider_set(app, value);
    return true;
}

static Drag begin_drag(App *app, const Layout *layout, Input input, Vec pointer)
{
    const size_t ball = ball_near(app, pointer);
    const bool is_left = input.key == INPUT_PRESS;
    if (is_left && app->is_building && ball == NO_BALL &&
        area_holds(layout->camera.area, input.column, input.row))
        return (Drag){DRAG_BUILD, .grip = pointer};
    if (is_left && slide(app, layout, input))
        return (Drag){.kind = DRAG_SLIDER};
    if (is_left && area_holds(layout->time_bar, input.column, input.row))
        return (Drag){.kind = DRAG_TIME};
    app_select(app, ball);
    if (ball == NO_BALL)
        return (Drag){.kind = DRAG_NONE};
    return (Drag){is_left ? DRAG_BALL : DRAG_THROW,
                  .grip = carom_sub(model_ball(app_model(app), ball).position, pointer)};
}

static void drag_mouse(App *app, const Layout *layout, Input input, Vec pointer)
{
    Player *player = &app->player;
    Drag *drag = &app->drag;
    if (input.key == INPUT_PRESS || input.key == INPUT_RIGHT_PRESS)
        *drag = begin_drag(app, layout, input, pointer);
    drag->pointer = pointer;
    drag->carries_ball |=
        input.key == INPUT_DRAG && (drag->kind == DRAG_BALL || drag->kind == DRAG_THROW);
    if (drag->carries_ball || drag->kind == DRAG_BUILD || drag->kind == DRAG_TIME)
        player_pause(player, true);
    if (input.key == INPUT_RELEASE) {
        if (drag->carries_ball)
            drop_ball(app);
        else if (drag->kind == DRAG_BUILD)
            build_by_drag(app, drag->grip, drag->pointer);
        *drag = (Drag){.kind = DRAG_NONE};
    } else if (drag->kind == DRAG_TIME) {
        player_jump(player, time_bar_time(layout->time_bar, &player->shown, &player->timeline.trace,
                                          input.column));
    } else if (drag->kind == DRAG_SLIDER && input.key == INPUT_DRAG) {
        slide(app, layout, input);
    }
}

void scene_mouse(App *app, Input input)
{
    const Layout layout = layout_of(app);
    const Vec pointer = camera_to_world(&layout.camera, (Vec){input.column + 0.5, input.row + 0.5});
    const bool is_in_picture = area_holds(layout.camera.area, input.column, input.row);
    if (is_prompting(app) && input.key == INPUT_PRESS && is_in_picture)
        click_at_prompt(app, pointer);
    else if (app->mode == UI_NORMAL && input.key >= INPUT_WHEEL_UP)
        view_zoom(app, input.key == INPUT_WHEEL_UP ? 1 : -1);
    else if (app->mode == UI_NORMAL)
        drag_mouse(app, &layout, input, pointer);
}
