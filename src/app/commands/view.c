#include "app/commands/view.h"

#include "app/state/layout.h"
#include "app/state/prompt.h"
#include "base/number.h"
#include "render/picture/overlays.h"
#include "scene/data/names.h"
#include "scene/data/options.h"
#include "scene/expressions/typed.h"

#include <string.h>

static const double ZOOM_STEP = 1.5;

static void put_first(App *app, Show panel)
{
    size_t place = 0;
    while (app->showing.panel_priority[place] != panel)
        place++;
    memmove(&app->showing.panel_priority[1], app->showing.panel_priority, place * sizeof panel);
    app->showing.panel_priority[0] = panel;
}

void viewing_show(App *app, Show show)
{
    app->showing.shown |= show_bit(show);
    put_first(app, show);
}

void viewing_toggle(App *app, int argument)
{
    const Show show = (Show)argument;
    const Overlay *overlay = overlay_find(show);
    app->showing.shown ^= show_bit(show);
    put_first(app, show);
    if (overlay && is_shown(app->showing.shown, show))
        app_say(app, overlay->legend ? overlay->legend(app_scene(app), &app->player.timeline.trace)
                                     : line_of("%s", overlay->text));
}

void viewing_blank(App *app, int argument)
{
    app->is_blank = true;
    player_pause(&app->player, true);
}

void viewing_open_help(App *app, int argument)
{
    app->mode = UI_HELP;
    app->help_column = 0;
}

void viewing_next_plot(App *app, int argument)
{
    if (is_shown(app->showing.shown, SHOW_PLOT))
        app->showing.plotted =
            (app->showing.plotted + 1) %
            (app->player.timeline.trace.curves.count > 0 ? PLOT_COUNT + 1 : PLOT_COUNT);
    viewing_show(app, SHOW_PLOT);
}

Vec arrow_direction(uint32_t key)
{
    return (Vec){(key == INPUT_RIGHT) - (key == INPUT_LEFT),
                 (key == INPUT_UP) - (key == INPUT_DOWN)};
}

void viewing_pan(App *app, int argument)
{
    enum { COLUMNS = 6 };
    View *view = &app->view;
    app->view = layout_present_view(app);
    view->centre = carom_add_scaled(view->centre, arrow_direction((uint32_t)argument),
                                    COLUMNS / layout_scale(app));
}

void viewing_zoom(App *app, int argument)
{
    View *view = &app->view;
    if (!view->follows)
        *view = layout_present_view(app);
    view->zoom = clamp(view->zoom * pow(ZOOM_STEP, argument), 1 / MOST_ZOOM, MOST_ZOOM);
    if (argument > 0 && app->selected != NO_BALL)
        view->centre = model_ball(&app->player.shown, app->selected).position;
}

void viewing_fit(App *app, int argument)
{
    app->view.centre = rect_centre(app->view.home);
    app->view.zoom = 1;
    app->view.follows = false;
}

bool viewing_need_ball(App *app)
{
    if (app_scene(app)->ball_count == 0) {
        app_say(app, line_of("There are no balls. A adds one."));
        return false;
    }
    app->selected = focus_of(app->selected);
    return true;
}

void viewing_follow(App *app, int argument)
{
    if (app->view.follows)
        app->view = layout_present_view(app);
    else
        app->view.follows = viewing_need_ball(app);
}

void viewing_next_glyphs(App *app, int argument)
{
    static const char *const NAMES[GLYPHS_COUNT] = {
        [GLYPHS_ASCII] = "Drawing in ASCII.",
        [GLYPHS_BLOCKS] = "Drawing in half blocks.",
        [GLYPHS_BRAILLE] = "Drawing in braille.",
        [GLYPHS_SOLID] = "Drawing in solid shapes.",
        [GLYPHS_FINE] = "Drawing in fine shapes. If your font lacks them, press g again."};
    if (!app->display.has_unicode) {
        app_say(app, line_of("The other glyph sets need a UTF-8 locale and terminal."));
        return;
    }
    app->own_glyphs = (app_glyphs(app) + 1) % GLYPHS_COUNT;
    app->has_own_glyphs = true;
    app_say(app, line_of("%s", NAMES[app->own_glyphs]));
}

void viewing_hide_outcome(App *app, int argument)
{
    if (app->setup.watches && app->following.shared.showing.hides_outcome) {
        app_say(app, line_of("The teacher has hidden the outcome."));
        return;
    }
    app->showing.hides_outcome = !app->showing.hides_outcome;
    if (app->player.impacts.count == 0)
        app_say(app,
                line_of(app->showing.hides_outcome
                            ? "The impact card will hide the outcome. n goes to the next impact."
                            : "The impact card will show the outcome. n goes to the next impact."));
}

void viewing_rejoin(App *app, int argument)
{
    Following *following = &app->following;
    if (!app->setup.watches)
        app_say(app, line_of("There is no teacher to rejoin; carom watch follows one."));
    if (!following->is_alone)
        return;
    following->is_alone = false;
    following->needs_file = true;
    buffer_clear(&following->scene);
}

void viewing_hide_notes(App *app, int argument)
{
    app->showing.hides_notes = !app->showing.hides_notes;
}

void viewing_select_next(App *app, int argument)
{
    const size_t count = app_scene(app)->ball_count;
    const bool had_none = app->selected == NO_BALL;
    if (viewing_need_ball(app) && !(had_none && argument > 0))
        app->selected = (app->selected + (argument > 0 ? 1 : count - 1)) % count;
}

void viewing_select_none(App *app, int argument)
{
    if (app->view.follows)
        app->view = layout_present_view(app);
    app->selected = NO_BALL;
    app->grab.active = false;
}

static bool select_typed(App *app, const char *text)
{
    const Scene *scene = app_scene(app);
    size_t number = 0;
    Reference named = {OBJECT_BALL, 0};
    if (names_find(scene, span_of(text), &named) == NAME_UNKNOWN) {
        const bool is_number = typed_ordinal(text, scene, scene->last_number[OBJECT_BALL], &number);
        named = (Reference){OBJECT_BALL, is_number ? (uint32_t)number : 0};
    }
    const Range balls = names_locate(scene, named);
    if (balls.count > 0 && (named.kind == OBJECT_BALL || named.kind == OBJECT_FILL)) {
        app->selected = balls.first;
        return true;
    }
    app_say(app, line_of("No ball here has that name or number; the numbers run from 1 to %u.",
                         scene->last_number[OBJECT_BALL]));
    return false;
}

void viewing_ask_ball(App *app, int argument)
{
    prompt_open(app, "Ball's number or name", (Line){""}, select_typed);
}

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
