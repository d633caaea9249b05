#include "app/commands/view.h"

#include "app/commands/apply.h"
#include "app/state/layout.h"
#include "app/state/prompt.h"
#include "base/number.h"
#include "render/panels/panels.h"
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

/* Of each family; any others can be typed. */
enum { MOST_LISTED = 12 };

typedef struct {
    Label label;
    ObjectKind kind;
} Owner;

/* The ball in focus comes first. Returns how many. */
static size_t list_owners(const App *app, Owner owners[static 4 * MOST_LISTED])
{
    const Scene *scene = app_scene(app);
    size_t count = 0;
    for (size_t i = 0; i < scene->ball_count && i < MOST_LISTED; i++) {
        const size_t ball = (focus_of(app->selected) + i) % scene->ball_count;
        const SceneBall *entry = scene_ball(scene, ball);
        if (i == 0 || !entry->fill)
            owners[count++] = (Owner){{entry->fill ? 0 : entry->label.name,
                                       .number = (uint32_t)scene_ball_number(scene, ball)},
                                      OBJECT_BALL};
    }
    for (size_t i = 0; i < scene->fills.count && i < MOST_LISTED; i++)
        owners[count++] = (Owner){scene->fills.items[i].label, OBJECT_FILL};
    for (size_t i = 0; i < scene->links.count && i < MOST_LISTED; i++)
        if (scene->links.items[i].label.number > 0)
            owners[count++] =
                (Owner){scene->links.items[i].label, scene->links.items[i].label.kind};
    for (size_t i = 0; i < scene->walls.count && i < MOST_LISTED; i++)
        if (scene->walls.items[i].label.name || scene->walls.items[i].label.kind == OBJECT_PISTON)
            owners[count++] =
                (Owner){scene->walls.items[i].label, scene->walls.items[i].label.kind};
    return count;
}

static Line name_of_owner(const App *app, Owner owner)
{
    return names_unambiguous(app_scene(app), scene_string(app_scene(app), owner.label.name),
                             (Reference){owner.kind, owner.label.number});
}

/* Counts `index` down over the quantities of one owner, or with NULL of the scene. */
static bool find_quantity(const App *app, const Owner *owner, size_t *index, Choice *choice)
{
    const unsigned family = owner ? 1U << OBJECTS[owner->kind].family : OF_SCENE;
    for (const QuantityType *type = QUANTITY_TYPES; type < QUANTITY_TYPES + QUANTITIES; type++) {
        if (!(type->owners & family) || (!owner && type == &QUANTITY_TYPES[QUANTITY_T]) ||
            (*index)-- > 0)
            continue;
        *choice = (Choice){owner ? line_of("%s.%s", name_of_owner(app, *owner).text, type->name)
                                 : line_of("%s", type->name),
                           line_of("%s", type->unit), NULL};
        return true;
    }
    return false;
}

static bool list_quantities(const App *app, size_t index, Choice *choice)
{
    Owner owners[4 * MOST_LISTED];
    const size_t count = list_owners(app, owners);
    if (find_quantity(app, NULL, &index, choice))
        return true;
    for (size_t i = 0; i < count; i++)
        if (find_quantity(app, &owners[i], &index, choice))
            return true;
    return false;
}

static bool answer_curves(App *app, const char *text)
{
    const bool was_paused = app->player.paused;
    if (!apply_edit(app, (Edit){line_of("plot %s", text), .is_minor = true}))
        return false;
    viewing_show(app, SHOW_PLOT);
    app_say(app, line_of(was_paused ? "9 gives the graph the whole screen." : "Space plays on."));
    return true;
}

void measuring_ask_curves(App *app, int argument)
{
    prompt_open_list(app, "Plot (Tab adds another; or X against Y)", list_quantities,
                     answer_curves);
    app->prompt.takes_several = true;
}

static bool answer_readout(App *app, const char *text)
{
    Report report = {.count = 0};
    Expression expression;
    if (!typed_expression(text, &app->player.timeline.script->catalogue, &expression, &report)) {
        app_reject(app, &report);
        return false;
    }
    app->showing.readout = line_of("%s", text);
    return true;
}

void measuring_ask_readout(App *app, int argument)
{
    if (app->showing.readout.text[0])
        app->showing.readout = (Line){""};
    else
        prompt_open_list(app, "Show in large digits", list_quantities, answer_readout);
}

void measuring_toggle_recent(App *app, int argument)
{
    app->showing.plots_recent = !app->showing.plots_recent;
    app_say(app, line_of(app->showing.plots_recent ? "Graphs show the recent part."
                                                   : "Graphs show the whole run."));
}

void measuring_fill_screen(App *app, int argument)
{
    app->showing.fills_screen = !app->showing.fills_screen || !graphs_among(app->showing.shown);
    if (!graphs_among(app->showing.shown))
        viewing_show(app, SHOW_PLOT);
    if (app->showing.fills_screen)
        app_say(app, line_of("9 brings the picture back."));
}

static bool answer_frame(App *app, const char *text)
{
    return apply_edit(app, (Edit){line_of("frame %s", text), .is_minor = true});
}

void measuring_ask_frame(App *app, int argument)
{
    const bool is_on_ground = reference_equal(app->player.timeline.trace.frame, THE_SCENE);
    const Line ball = app->selected != NO_BALL ? apply_ball_name(app) : line_of("centre");
    prompt_open(app, "See it from a ball, a cart, centre or ground",
                is_on_ground ? ball : line_of("ground"), answer_frame);
}
