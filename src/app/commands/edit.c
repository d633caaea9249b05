#include "app/commands/edit.h"

#include "app/commands/view.h"
#include "app/state/layout.h"
#include "app/state/prompt.h"
#include "base/number.h"
#include "scene/fields.h"

#include <stdio.h>

/* What is on view follows a statement that names it, even if the scene said the same before. */
static void follow_settings(App *app, SettingSet given)
{
    const Settings *settings = &app_scene(app)->settings;
    if (given >> SETTING_SHOW & 1)
        app->shown = settings->shown;
    if (given >> SETTING_PLOT & 1)
        app->plotted = settings->plotted;
    if (given >> SETTING_VIEW & 1)
        app_fit_view(app);
}

static const Edit *last_edit(const App *app)
{
    const Timeline *timeline = &app->player.timeline;
    return &timeline->edits.items[timeline->edits.count - 1].edit;
}

bool editing_apply(App *app, Edit edit)
{
    Line why;
    if (!player_edit(&app->player, &edit, &why)) {
        app_say(app, line_of("Not changed: %s", line_as_sentence(why.text).text));
        return false;
    }
    player_pause(&app->player, true);
    follow_settings(app, edit_settings(&edit));
    if (app->arrows.acceleration == 0)
        app->arrows.acceleration =
            arrow_scales_for(app_world(app), app_scene(app), app->view.home).acceleration;
    return true;
}

/* Whether any contact would go by the scene's friction, or else by its restitution. */
static bool uses_setting(const Scene *scene, bool of_friction)
{
    bool is_inherited = false;
    for (size_t i = 0; i < scene->balls.count; i++)
        is_inherited |= (of_friction ? scene->balls.items[i].friction
                                     : scene->balls.items[i].restitution) == SCENE_UNSET;
    bool is_imposed = scene->ball_count == 1 && scene->walls.count > 0;
    for (size_t i = 0; i < scene->walls.count; i++)
        is_imposed &= (of_friction ? scene->walls.items[i].friction
                                   : scene->walls.items[i].restitution) != SCENE_UNSET;
    return scene->ball_count == 0 || (is_inherited && !is_imposed);
}

static const char *outcome_of(const Scene *scene, SettingSet given)
{
    if ((given >> SETTING_FRICTION & 1) && !uses_setting(scene, true))
        return "Nothing here uses that friction: the balls or the walls have their own.";
    if ((given >> SETTING_RESTITUTION & 1) && !uses_setting(scene, false))
        return "Nothing here uses that restitution: the balls or the walls have their own.";
    if (given >> SETTING_SEED & 1)
        return "That seed will place only the fills that you add from now on.";
    return "Done. Space plays on; u takes it back.";
}

static bool apply_statement(App *app, const char *keyword, const char *rest, bool is_minor)
{
    Edit edit = {.kind = EDIT_STATEMENT, .is_minor = is_minor};
    snprintf(edit.statement, sizeof edit.statement, "%s %s", keyword, rest);
    const size_t balls = app_scene(app)->ball_count;
    if (!editing_apply(app, edit))
        return false;
    if (app_scene(app)->ball_count == balls + 1)
        app->selected = balls;
    app_say(app, line_of("%s", outcome_of(app_scene(app), edit_settings(&edit))));
    return true;
}

bool editing_any_statement(App *app, const char *text)
{
    return apply_statement(app, "", text, false);
}

static bool refuse(App *app, const Report *report)
{
    app_say(app, line_of("Not changed: %s", line_as_sentence(report_headline(report)->text).text));
    return false;
}

static Line point_text(Vec point, int digits)
{
    return line_of("(%s, %s)", number_brief(point.x, digits).text,
                   number_brief(point.y, digits).text);
}

static bool answer_about_ball(App *app, const char *text)
{
    Edit edit = {.kind = (EditKind)app->prompt.argument, .index = app->selected};
    Report report = {.count = 0};
    const bool read = edit.kind == EDIT_POSITION || edit.kind == EDIT_VELOCITY
                          ? read_typed_point(text, &edit.vector, &report)
                          : read_typed_number(text, &edit.number, &report) &&
                                value_check(VALUE_SIZE, "it", edit.number, (Spot){0}, &report);
    return read ? editing_apply(app, edit) : refuse(app, &report);
}

void editing_ask_about_ball(App *app, int argument)
{
    enum { DIGITS = 6 };
    if (!viewing_need_ball(app))
        return;
    const CaromBall ball = carom_world_ball(app_world(app), app->selected);
    if (argument == EDIT_POSITION)
        prompt_open(app, "Position (m)", point_text(ball.position, DIGITS), answer_about_ball);
    else if (argument == EDIT_VELOCITY)
        prompt_open(app, "Velocity (m/s)", point_text(ball.velocity, DIGITS), answer_about_ball);
    else
        prompt_open(
            app, argument == EDIT_MASS ? "Mass (kg)" : "Radius (m)",
            line_of("%s", number_exact(argument == EDIT_MASS ? ball.mass : ball.radius).text),
            answer_about_ball);
    app->prompt.argument = argument;
}

static const struct {
    const char *label, *keyword;
} STATEMENTS[] = {
    [STATEMENT_BALL] = {"New ball", "ball"},
    [STATEMENT_WALL] = {"New wall through", "wall"},
    [STATEMENT_GRAVITY] = {"Gravity (m/s^2)", "gravity"},
    [STATEMENT_RESTITUTION] = {"Restitution (0 to 1)", "restitution"},
    [STATEMENT_FRICTION] = {"Friction coefficient", "friction"},
};

static bool answer_statement(App *app, const char *text)
{
    const Statement statement = (Statement)app->prompt.argument;
    Report report = {.count = 0};
    Vec point;
    /* A bare point, with or without its brackets, is enough for gravity or for a ball. */
    if ((statement == STATEMENT_GRAVITY || statement == STATEMENT_BALL) &&
        read_typed_point(text, &point, &report))
        return apply_statement(app, STATEMENTS[statement].keyword,
                               line_of("%s(%s, %s)", statement == STATEMENT_BALL ? "at=" : "",
                                       number_exact(point.x).text, number_exact(point.y).text)
                                   .text,
                               false);
    return apply_statement(app, STATEMENTS[statement].keyword, text, false);
}

/* Something that would work, in round numbers near the middle of the view. */
static Line suggestion(const App *app, Statement statement)
{
    const Settings *settings = &app_scene(app)->settings;
    const double step = number_round_down(4 / layout_scale(app));
    const Vec middle = {round(layout_centre(app).x / step) * step,
                        round(layout_centre(app).y / step) * step};
    switch (statement) {
    case STATEMENT_BALL:
        return line_of("at=%s v=(0, 0) r=%s m=1", point_text(middle, 6).text,
                       number_brief(step, 3).text);
    case STATEMENT_WALL:
        return line_of("%s %s", point_text(carom_add(middle, (Vec){-4 * step, -2 * step}), 6).text,
                       point_text(carom_add(middle, (Vec){4 * step, -2 * step}), 6).text);
    case STATEMENT_GRAVITY:
        return point_text(settings->gravity, 6);
    case STATEMENT_RESTITUTION:
        return line_of("%s", number_exact(settings->restitution).text);
    case STATEMENT_FRICTION:
        return line_of("%s", number_exact(settings->friction).text);
    }
    return (Line){""};
}

void editing_ask_statement(App *app, int argument)
{
    prompt_open(app, STATEMENTS[argument].label, suggestion(app, (Statement)argument),
                answer_statement);
    app->prompt.argument = argument;
    app->prompt.shows_axes = argument == STATEMENT_BALL || argument == STATEMENT_WALL;
}

void editing_delete_ball(App *app, int argument)
{
    if (app->selected == NO_BALL) {
        app_say(app, line_of("Select a ball with Tab first."));
        return;
    }
    const Line name = name_of(app_scene(app), CAROM_BALL, app->selected);
    if (editing_apply(app, (Edit){.kind = EDIT_DELETE_BALL, .index = app->selected})) {
        viewing_select_none(app, 0);
        app_say(app, line_of("Deleted %s; u brings it back.", name.text));
    }
}

static bool erase_wall(App *app, const char *text)
{
    const size_t count = app_scene(app)->walls.count;
    Report report = {.count = 0};
    double number = 0;
    if (read_typed_number(text, &number, &report) && number >= 1 && number <= (double)count)
        return editing_apply(app, (Edit){.kind = EDIT_DELETE_WALL, .index = (size_t)number - 1});
    app_say(app, line_of("Type one of the numbers in the picture, from 1 to %zu.", count));
    return false;
}

void editing_ask_wall_to_erase(App *app, int argument)
{
    if (app_scene(app)->walls.count == 0) {
        app_say(app, line_of("There are no walls. W adds one."));
        return;
    }
    prompt_open(app, "Number of the wall or peg to erase", (Line){""}, erase_wall);
    app->prompt.numbers_walls = true;
}

/* Integrators are compared from the same start, so this goes back there, unless that would discard
 * later edits. It is no change that anyone would want to be asked about saving. */
static void change_stepping(App *app, const char *keyword, const char *value)
{
    Player *player = &app->player;
    const Timeline *timeline = &player->timeline;
    const bool was_paused = player->paused;
    if (!timeline_has_edits_after_start(timeline)) {
        player_jump(player, timeline_start(timeline));
        player->is_announced = true;
        while (player_work(player))
            continue;
    }
    if (!apply_statement(app, keyword, value, true))
        return;
    const Settings *settings = &app_scene(app)->settings;
    player_pause(player, was_paused);
    app_say(app,
            line_of("The integrator is %s, and a frame is %s s.",
                    INTEGRATOR_NAMES[settings->integrator], number_brief(settings->dt, 4).text));
}

void editing_next_integrator(App *app, int argument)
{
    /* From the crudest to the best. */
    static const CaromIntegrator NEXT[] = {[CAROM_EULER] = CAROM_SEMI_IMPLICIT,
                                           [CAROM_SEMI_IMPLICIT] = CAROM_EXACT,
                                           [CAROM_EXACT] = CAROM_EULER};
    change_stepping(app, "integrator", INTEGRATOR_NAMES[NEXT[app_scene(app)->settings.integrator]]);
    app->shown |= show_bit(SHOW_EXACT);
}

void editing_scale_dt(App *app, int argument)
{
    change_stepping(app, "dt", number_exact(ldexp(app_scene(app)->settings.dt, argument)).text);
}

void editing_undo(App *app, int argument)
{
    if (app->player.timeline.edits.count == 0) {
        app_say(app, line_of("There is no edit to take back."));
        return;
    }
    const SettingSet given = edit_settings(last_edit(app));
    player_undo(&app->player);
    follow_settings(app, given);
    app_say(app, line_of("Took the last edit back."));
}
