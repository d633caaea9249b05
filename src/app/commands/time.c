#include "app/commands/time.h"

#include "app/state/prompt.h"
#include "base/number.h"
#include "scene/expressions/typed.h"

void timing_pause(App *app, int argument)
{
    player_pause(&app->player, !app->player.paused);
}

void timing_step(App *app, int argument)
{
    if (!player_step(&app->player, argument))
        app_say(app, line_of("This is the start."));
}

void timing_find_impact(App *app, int argument)
{
    player_find_impact(&app->player, argument, app->selected);
}

void timing_change_speed(App *app, int argument)
{
    if (abs(app->player.speed + argument) <= PLAYER_MOST_SPEED)
        app->player.speed += argument;
    else
        app_say(app, line_of(argument > 0 ? "That is the fastest speed."
                                          : "That is the slowest speed."));
}

static bool go_to_time(App *app, const char *text)
{
    Report report = {.count = 0};
    const double start = timeline_start(&app->player.timeline);
    Cursor cursor = cursor_on(text, &app->player.timeline.script->catalogue, &report);
    Moment moment;
    if (!parse_moment(&cursor, &moment)) {
        app_reject(app, &report);
        return false;
    }
    if (moment.is_condition) {
        player_find_condition(&app->player, &moment.condition);
        return true;
    }
    if (moment.time < start) {
        app_say(app, line_of("The scene starts at %s s.", number_exact(start).text));
        return false;
    }
    player_pause(&app->player, true);
    player_jump(&app->player, moment.time);
    return true;
}

void timing_ask_time(App *app, int argument)
{
    prompt_open(app, "Go to a time (s), or a condition like A.vy = 0", (Line){""}, go_to_time);
}

void timing_restart(App *app, int argument)
{
    const Timeline *timeline = &app->player.timeline;
    player_jump(&app->player, timeline_start(timeline));
    if (timeline_has_edits_after_start(timeline))
        app_say(app,
                line_of("Your edits replay at their times. T makes them hold from the start."));
}
