#include "app/commands/edit.h"

#include "app/commands/apply.h"
#include "app/commands/view.h"
#include "base/number.h"
#include "scene/data/names.h"
#include "scene/data/options.h"
#include "scene/expressions/typed.h"

#include "render/state/wording.h"

#include <string.h>

static Line point_text(Vec point, int digits)
{
    return line_of("(%s, %s)", number_brief(point.x, digits).text,
                   number_brief(point.y, digits).text);
}

/* Whatever reads as a point is one. Otherwise a velocity may be given by speed= and angle=. */
static bool answer_about_ball(App *app, const char *text)
{
    static const char *const OPTION_NAMES[] = {[PROPERTY_POSITION] = "at=",
                                               [PROPERTY_VELOCITY] = "v=",
                                               [PROPERTY_MASS] = "m=",
                                               [PROPERTY_RADIUS] = "r="};
    const Property property = (Property)app->prompt.argument;
    const char *option = OPTION_NAMES[property];
    Report report = {.count = 0};
    Line value = line_of("%s", text);
    Cursor cursor = cursor_on(text, NULL, NULL);
    double number = 0;
    if (app->selected == NO_BALL)
        return true;
    if (property == PROPERTY_VELOCITY &&
        (cursor_accept_word(&cursor, "speed") || cursor_accept_word(&cursor, "angle")) &&
        cursor_accept(&cursor, '='))
        option = "";
    else if (property == PROPERTY_POSITION || property == PROPERTY_VELOCITY)
        typed_point(text, app_scene(app), &value, &report);
    else
        typed_number(text, app_scene(app), &number, &report);
    return report.errors > 0 ? apply_refuse(app, &report)
                             : apply_answer(app, apply_to_ball(app, option, value.text));
}

void editing_ask_about_ball(App *app, int argument)
{
    enum { DIGITS = 6 };
    if (!viewing_need_ball(app))
        return;
    const CaromBall ball = model_ball(&app->player.shown, app->selected);
    if (argument == PROPERTY_POSITION)
        apply_ask(app, "Position (m)", point_text(ball.position, DIGITS), answer_about_ball);
    else if (argument == PROPERTY_VELOCITY)
        apply_ask(app, "Velocity (m/s), or speed= angle=", point_text(ball.velocity, DIGITS),
                  answer_about_ball);
    else
        apply_ask(
            app, argument == PROPERTY_MASS ? "Mass (kg)" : "Radius (m)",
            line_of("%s", number_exact(argument == PROPERTY_MASS ? ball.mass : ball.radius).text),
            answer_about_ball);
    app->prompt.argument = argument;
}

static const struct {
    const char *label, *keyword;
} ASKED[] = {
    [ASKED_GRAVITY] = {"Gravity (m/s^2), or its size", "gravity"},
    [ASKED_RESTITUTION] = {"Restitution (0 to 1)", "restitution"},
    [ASKED_FRICTION] = {"Friction coefficient", "friction"},
};

/* Gravity may be a point, with or without its brackets, or just a size. */
static bool answer_statement(App *app, const char *text)
{
    const AskedSetting statement = (AskedSetting)app->prompt.argument;
    Report report = {.count = 0};
    Line point;
    double size = 0;
    if (statement != ASKED_GRAVITY)
        return apply_answer(app, line_of("%s %s", ASKED[statement].keyword, text));
    if (typed_point(text, app_scene(app), &point, &report))
        return apply_answer(app, line_of("gravity %s", point.text));
    if (!typed_number(text, app_scene(app), &size, &(Report){.count = 0}))
        return apply_refuse(app, &report);
    const bool is_plain = text[strspn(text, "0123456789.")] == '\0';
    return apply_answer(app,
                        line_of(is_plain ? "gravity (0, -%s)" : "gravity (0, -abs(%s))", text));
}

void editing_ask_statement(App *app, int argument)
{
    const Settings *settings = &app_scene(app)->settings;
    const double value = argument == ASKED_FRICTION ? settings->friction : settings->restitution;
    apply_ask(app, ASKED[argument].label,
              argument == ASKED_GRAVITY ? point_text(settings->gravity, 6)
                                        : line_of("%s", number_exact(value).text),
              answer_statement);
    app->prompt.argument = argument;
}

void editing_delete_ball(App *app, int argument)
{
    if (app->selected == NO_BALL) {
        app_say(app, line_of("Select a ball with Tab first."));
        return;
    }
    const Line name = name_of(app_scene(app), CAROM_BALL, app->selected);
    if (apply_edit(app, (Edit){.statement = apply_to_ball(app, NULL, NULL)})) {
        viewing_select_none(app, 0);
        app_say(app, line_of("%s was deleted. Press u to bring it back.", name.text));
    }
}

/* The picture numbers the walls, and after them the links. */
static Reference numbered_in_picture(const Scene *scene, size_t index)
{
    if (index < scene->walls.count)
        return (Reference){scene->walls.items[index].label.kind,
                           scene->walls.items[index].label.number};
    const SceneLink *link = &scene->links.items[index - scene->walls.count];
    return (Reference){link->label.kind, link->label.number};
}

static bool erase_wall(App *app, const char *text)
{
    const Scene *scene = app_scene(app);
    const size_t count = scene->walls.count + scene->links.count;
    size_t number = 0;
    if (typed_ordinal(text, scene, count, &number))
        return apply_answer(
            app, line_of("remove %s", names_numbered(numbered_in_picture(scene, number - 1)).text));
    app_say(app, line_of("Type one of the numbers in the picture, from 1 to %zu.", count));
    return false;
}

void editing_ask_wall_to_erase(App *app, int argument)
{
    if (app_scene(app)->walls.count + app_scene(app)->links.count == 0) {
        app_say(app, line_of("There are no walls. W adds one."));
        return;
    }
    apply_ask(app, "Number of the wall, peg or link to erase", (Line){""}, erase_wall);
    app->prompt.numbers_walls = true;
}

/* Integrators are compared from the same start, so this goes back there, unless there are later
 * edits to be seen. It is no change that anyone would want to be asked about saving. */
static void change_stepping(App *app, const char *keyword, const char *value)
{
    Player *player = &app->player;
    const bool was_paused = player->paused;
    if (!apply_edit(app, (Edit){line_of("%s %s", keyword, value), .is_minor = true}))
        return;
    const Settings *settings = &app_scene(app)->settings;
    if (!timeline_has_edits_after_start(&player->timeline)) {
        player_pause(player, was_paused);
        player_run_to(player, settings->time);
    }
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
    app->showing.shown |= show_bit(SHOW_EXACT);
}

void editing_scale_dt(App *app, int argument)
{
    change_stepping(app, "dt", number_exact(ldexp(app_scene(app)->settings.dt, argument)).text);
}
