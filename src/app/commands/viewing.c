/* What is on view, which ball is selected, what is plotted, and at what time. */
#include "app/commands/actions.h"
#include "render/picture/picture.h"
#include "scene/expressions/parser.h"

static const double ZOOM_STEP = 1.5;

void view_toggle(App *app, int argument)
{
    const Show show = (Show)argument;
    const Overlay *overlay = overlay_find(show);
    if (is_shown(app->showing.shown, show)) {
        app->showing.shown &= ~show_bit(show);
        return;
    }
    app_show(app, show);
    if (overlay)
        app_tell(app, overlay_message(overlay, app_scene(app), &app->player.timeline.trace));
}

void view_blank(App *app, int argument)
{
    app->is_blank = true;
    player_pause(&app->player, true);
}

void view_help(App *app, int argument)
{
    app->mode = UI_HELP;
    app->cursor = 0;
}

Vec arrow_direction(uint32_t key)
{
    return (Vec){(key == INPUT_RIGHT) - (key == INPUT_LEFT),
                 (key == INPUT_UP) - (key == INPUT_DOWN)};
}

void view_pan(App *app, int argument)
{
    enum { COLUMNS = 6 };
    app->view = layout_of(app).view;
    app->view.centre = carom_add_scaled(app->view.centre, arrow_direction((uint32_t)argument),
                                        COLUMNS / layout_scale(app));
}

void view_zoom(App *app, int argument)
{
    View *view = &app->view;
    if (!view->follows)
        *view = layout_of(app).view;
    view->zoom = clamp(view->zoom * pow(ZOOM_STEP, argument), 1 / MOST_ZOOM, MOST_ZOOM);
    if (argument > 0 && app_selected(app) != NO_BALL)
        view->centre = model_ball(app_model(app), app_selected(app)).position;
}

void view_fit(App *app, int argument)
{
    app->view = (View){app->view.home, rect_centre(app->view.home), 1, false};
}

void view_follow(App *app, int argument)
{
    if (app->view.follows)
        app->view = layout_of(app).view;
    else
        app->view.follows = select_some_ball(app);
}

void view_next_glyphs(App *app, int argument)
{
    static const char *const NAMES[GLYPHS_COUNT] = {
        [GLYPHS_ASCII] = "Drawing in ASCII.",
        [GLYPHS_BLOCKS] = "Drawing in half blocks.",
        [GLYPHS_BRAILLE] = "Drawing in braille.",
        [GLYPHS_SOLID] = "Drawing in solid shapes.",
        [GLYPHS_FINE] = "Drawing in fine shapes. If your font lacks them, press g again."};
    if (!app->display.has_unicode) {
        say(app, "The other glyph sets need a UTF-8 locale and terminal.");
        return;
    }
    app->own_glyphs = (app_glyphs(app) + 1) % GLYPHS_COUNT;
    app->has_own_glyphs = true;
    say(app, "%s", NAMES[app->own_glyphs]);
}

void view_hide_outcome(App *app, int argument)
{
    if (app->setup.watches && app->following.shared.showing.hides_outcome) {
        say(app, "The teacher has hidden the outcome.");
        return;
    }
    app->showing.hides_outcome = !app->showing.hides_outcome;
    if (app->player.impacts.count == 0)
        say(app, app->showing.hides_outcome
                     ? "The impact card will hide the outcome. n goes to the next impact."
                     : "The impact card will show the outcome. n goes to the next impact.");
}

void view_hide_notes(App *app, int argument)
{
    app->showing.hides_notes = !app->showing.hides_notes;
}

static bool answer_frame(App *app, const char *text, Report *report)
{
    return edit_make(app, (Edit){line_of("frame %s", text), .is_minor = true});
}

void view_ask_frame(App *app, int argument)
{
    const bool is_on_ground = reference_equal(app->player.timeline.trace.frame, THE_SCENE);
    const Line ball = app_selected(app) != NO_BALL ? selected_name(app) : line_of("centre");
    prompt_open(app, "See it from a ball, a cart, centre or ground",
                is_on_ground ? ball.text : "ground", answer_frame);
}

bool select_some_ball(App *app)
{
    if (app_scene(app)->ball_count == 0)
        say(app, "There are no balls. A adds one.");
    else
        app_select(app, focus_of(app_selected(app)));
    return app_scene(app)->ball_count > 0;
}

void select_next(App *app, int argument)
{
    const size_t count = app_scene(app)->ball_count;
    const bool had_none = app_selected(app) == NO_BALL;
    if (select_some_ball(app) && !(had_none && argument > 0))
        app_select(app, (app_selected(app) + (argument > 0 ? 1 : count - 1)) % count);
}

void select_none(App *app, int argument)
{
    if (app->view.follows)
        app->view = layout_of(app).view;
    app->showing.selected = 0;
    app->drag = (Drag){.kind = DRAG_NONE};
}

static bool select_typed(App *app, const char *text, Report *report)
{
    const Scene *scene = app_scene(app);
    size_t number = 0;
    Reference named = {OBJECT_BALL, 0};
    if (names_find(scene, span_of(text), &named) == NAME_UNKNOWN) {
        const bool is_number = typed_ordinal(text, scene, scene->last_number[OBJECT_BALL], &number);
        named = (Reference){OBJECT_BALL, is_number ? (uint32_t)number : 0};
    }
    const Range balls = names_locate(scene, named);
    if (balls.count == 0 || (named.kind != OBJECT_BALL && named.kind != OBJECT_FILL))
        return refuse(app, "No ball here has that name or number; the numbers run from 1 to %u.",
                      scene->last_number[OBJECT_BALL]);
    app_select(app, balls.first);
    return true;
}

void select_ask(App *app, int argument)
{
    prompt_open(app, "Ball's number or name", "", select_typed);
}

void time_pause(App *app, int argument)
{
    player_pause(&app->player, !app->player.paused);
}

void time_step(App *app, int argument)
{
    if (!player_step(&app->player, argument))
        say(app, "This is the start.");
}

void time_find_impact(App *app, int argument)
{
    player_find_impact(&app->player, argument,
                       app_selected(app) == NO_BALL ? 0 : app->showing.selected);
}

void time_change_speed(App *app, int argument)
{
    if (abs(app->player.speed + argument) <= PLAYER_MOST_SPEED)
        app->player.speed += argument;
    else
        say(app, argument > 0 ? "That is the fastest speed." : "That is the slowest speed.");
}

static bool go_to_time(App *app, const char *text, Report *report)
{
    Cursor cursor = cursor_on(text, &app_script(app)->final_scene, report);
    Moment moment;
    if (!parse_moment(&cursor, &moment))
        return false;
    if (!moment.is_condition && moment.time < app_start(app))
        return refuse(app, "The scene starts at %s s.", number_exact(app_start(app)).text);
    player_pause(&app->player, true);
    if (moment.is_condition)
        player_find_condition(&app->player, &moment.condition, false);
    else
        player_jump(&app->player, moment.time);
    return true;
}

void time_ask(App *app, int argument)
{
    prompt_open(app, "Go to a time (s), or a condition like A.vy = 0", "", go_to_time);
}

void time_restart(App *app, int argument)
{
    player_jump(&app->player, app_start(app));
    if (timeline_has_edits_after_start(&app->player.timeline))
        say(app, "Your edits replay at their times. T makes them hold from the start.");
}

void graph_next_plot(App *app, int argument)
{
    const bool has_curves = app->player.timeline.trace.curves.count > 0;
    if (is_shown(app->showing.shown, SHOW_PLOT))
        app->showing.plotted = (app->showing.plotted + 1) % (PLOT_COUNT + has_curves);
    app_show(app, SHOW_PLOT);
}

/* Adds the quantities of one object to the prompt's list, or with NULL those of the scene. */
static void list_quantities(App *app, const Label *owner)
{
    const unsigned family = owner ? 1U << OBJECTS[owner->kind].family : OF_SCENE;
    const Line prefix = owner ? line_of("%s.", label_name(app_scene(app), owner).text) : (Line){""};
    for (const QuantityType *type = QUANTITY_TYPES; type < QUANTITY_TYPES + QUANTITIES; type++)
        if (type->owners & family && (owner || type != &QUANTITY_TYPES[QUANTITY_T]))
            ARRAY_PUSH(app->prompt.choices, (Choice){line_of("%s%s", prefix.text, type->name),
                                                     line_of("%s", type->unit), NULL});
}

/* Lists only the first few objects of each family, from the selected ball on. Any can be typed. */
static void ask_quantity(App *app, const char *label, PromptHandler *answer)
{
    enum { MOST = 12 };
    const Scene *scene = app_scene(app);
    prompt_open(app, label, "", answer);
    list_quantities(app, NULL);
    for (size_t i = 0; i < scene->ball_count && i < MOST; i++) {
        const size_t ball = (focus_of(app_selected(app)) + i) % scene->ball_count;
        const SceneBall *entry = scene_ball(scene, ball);
        if (i == 0 || !entry->fill)
            list_quantities(app, &(Label){.name = entry->fill ? 0 : entry->label.name,
                                          .kind = OBJECT_BALL,
                                          .number = (uint32_t)scene_ball_number(scene, ball)});
    }
    for (size_t i = 0; i < scene->fills.count && i < MOST; i++)
        list_quantities(app, &scene->fills.items[i].label);
    for (size_t i = 0; i < scene->links.count && i < MOST; i++)
        if (scene->links.items[i].label.number > 0)
            list_quantities(app, &scene->links.items[i].label);
    for (size_t i = 0; i < scene->walls.count && i < MOST; i++)
        if (scene->walls.items[i].label.name || scene->walls.items[i].label.kind == OBJECT_PISTON)
            list_quantities(app, &scene->walls.items[i].label);
}

static bool answer_curves(App *app, const char *text, Report *report)
{
    const bool was_paused = app->player.paused;
    if (!edit_make(app, (Edit){line_of("plot %s", text), .is_minor = true}))
        return false;
    app_show(app, SHOW_PLOT);
    say(app, was_paused ? "9 gives the graph the whole screen." : "Space plays on.");
    return true;
}

void graph_ask_curves(App *app, int argument)
{
    ask_quantity(app, "Plot (Tab adds another; or X against Y)", answer_curves);
    app->prompt.takes_several = true;
}

static bool answer_readout(App *app, const char *text, Report *report)
{
    Expression expression;
    if (!typed_expression(text, &app_script(app)->final_scene, &expression, report))
        return false;
    app->showing.readout = line_of("%s", text);
    return true;
}

void graph_ask_readout(App *app, int argument)
{
    if (app->showing.readout.text[0])
        app->showing.readout = (Line){""};
    else
        ask_quantity(app, "Show in large digits", answer_readout);
}

void graph_toggle_recent(App *app, int argument)
{
    app->showing.plots_recent = !app->showing.plots_recent;
    say(app,
        app->showing.plots_recent ? "Graphs show the recent part." : "Graphs show the whole run.");
}

void graph_fill_screen(App *app, int argument)
{
    app->showing.fills_screen = !app->showing.fills_screen || !graphs_among(app->showing.shown);
    if (!graphs_among(app->showing.shown))
        app_show(app, SHOW_PLOT);
    if (app->showing.fills_screen)
        say(app, "9 brings the picture back.");
}
