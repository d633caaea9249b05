/* The table of actions, and the prompts that find an action or a lesson by its name. */
#include "app/commands/actions.h"

enum { KEY_CELLS = 7 };

static bool answer_command(App *app, const char *text, Report *report)
{
    const Action *action = action_named(text);
    if (action)
        action->run(app, action->argument);
    return action || edit_lines(app, text);
}

static void ask_command(App *app, int argument)
{
    edit_ask(app, "Statement or action", "", answer_command);
    app->prompt.takes_lines = true;
}

static Line key_name(uint32_t key)
{
    static const struct {
        uint32_t key;
        const char *name;
    } NAMES[] = {{' ', "space"},          {INPUT_TAB, "Tab"},       {INPUT_BACK_TAB, "S-Tab"},
                 {INPUT_ENTER, "Enter"},  {INPUT_ESCAPE, "Esc"},    {INPUT_UP, "up"},
                 {INPUT_DOWN, "down"},    {INPUT_LEFT, "left"},     {INPUT_RIGHT, "right"},
                 {INPUT_PAGE_UP, "PgUp"}, {INPUT_PAGE_DOWN, "PgDn"}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (NAMES[i].key == key)
            return line_of("%s", NAMES[i].name);
    return line_of("%c", key ? (char)key : ' ');
}

/* Words that a newcomer might look for, beside an action's own. */
static const char *other_words(const Action *action)
{
    static const char *const WORDS[][2] = {
        {"add-link", "pendulum rope string cord bumper hang pivot pulley"},
        {"add-wall", "floor ramp slope"},
        {"new-scene", "build pendulum"},
        {"toggle-sliders", "parameter"},
        {"choose-curves", "graph"},
        {"toggle-plot", "graph"}};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strcmp(action->name, WORDS[i][0]) == 0)
            return WORDS[i][1];
    return "";
}

/* A built-in lesson is marked as such if one of the teacher's has the same name. */
static void list_lessons(App *app, bool is_among_actions)
{
    const size_t own = app->setup.own_lesson_count;
    for (size_t index = 0; index < app_lesson_count(app); index++) {
        const Lesson *lesson = app_lesson(app, index);
        bool is_taken = false;
        for (size_t i = 0; i < own && index >= own; i++)
            is_taken |= strcmp(app_lesson(app, i)->name, lesson->name) == 0;
        const Line name = line_of(is_taken ? "%s (built in)" : "%s", lesson->name);
        const Line help = line_of("%*s%s (%s)", is_among_actions ? KEY_CELLS : 0, "", lesson->title,
                                  lesson->topic);
        ARRAY_PUSH(app->prompt.choices,
                   (Choice){is_among_actions ? line_of("lesson %s", name.text) : name, help,
                            lesson->text});
    }
}

/* The list has any actions first, and then all the lessons. */
static bool answer_search(App *app, const char *name, Report *report)
{
    const ChoiceList *list = &app->prompt.choices;
    const size_t actions = list->count - app_lesson_count(app);
    size_t row = 0;
    while (row < list->count && strcmp(list->items[row].name.text, name) != 0)
        row++;
    if (row == list->count)
        return refuse(app, "Nothing in the list has those words.");
    if (row < actions)
        return answer_command(app, name, report);
    file_open_lesson(app, row - actions);
    return true;
}

void ask_lesson(App *app)
{
    prompt_open(app, "Find a lesson", "", answer_search);
    list_lessons(app, false);
}

static void ask_action(App *app, int argument)
{
    const char *help = "";
    prompt_open(app, "Find an action or a lesson", "", answer_search);
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT; action++) {
        help = action->help ? action->help : help;
        const Line text = line_of("%-*s%s", KEY_CELLS, key_name(action->key).text, help);
        if (action->run && action_named(action->name) == action)
            ARRAY_PUSH(app->prompt.choices,
                       (Choice){line_of("%s", action->name), text, other_words(action)});
    }
    list_lessons(app, true);
}

const Action ACTIONS[] = {
    {.help = "Lesson"},
    {"next-step", INPUT_PAGE_DOWN, 0, steps_next, "PgDn ]", "next step", USER_ONLY | PASSIVE},
    {"next-step", ']', 0, steps_next, NULL, NULL, USER_ONLY | PASSIVE},
    {"previous-step", INPUT_PAGE_UP, 0, steps_previous, "PgUp [", "previous step",
     USER_ONLY | PASSIVE},
    {"previous-step", '[', 0, steps_previous, NULL, NULL, USER_ONLY | PASSIVE},
    {"answer", 0, 0, answer_ask, "Enter", "answer a question", USER_ONLY},
    {"lessons", 'l', 0, file_list_lessons, "l", "choose a lesson", USER_ONLY},
    {"find", '/', 0, ask_action, "/", "find any action", USER_ONLY},
    {"help", '?', 0, view_help, "?", "this help", PASSIVE},
    {"quit", 'q', 0, file_quit, "q", "quit", USER_ONLY | PASSIVE},

    {.help = "Time"},
    {"pause", ' ', 0, time_pause, "space", "pause, resume", 0},
    {"pause", INPUT_F5, 0, time_pause, NULL, NULL, 0},
    {"next-frame", '.', 1, time_step, ". ,", "frame on, back", 0},
    {"previous-frame", ',', -1, time_step, NULL, NULL, 0},
    {"next-impact", 'n', 1, time_find_impact, "n b", "next, last impact", 0},
    {"previous-impact", 'b', -1, time_find_impact, NULL, NULL, 0},
    {"hide-outcome", 'h', 0, view_hide_outcome, "h", "hide its outcome", PASSIVE},
    {"faster", '+', 1, time_change_speed, "+ -", "faster, slower", 0},
    {"faster", '=', 1, time_change_speed, NULL, NULL, 0},
    {"slower", '-', -1, time_change_speed, NULL, NULL, 0},
    {"go-to", 't', 0, time_ask, "t", "to time, condition", 0},
    {"restart", 'r', 0, time_restart, "r", "restart", 0},

    {.help = "Sliders"},
    {"toggle-sliders", 'k', SHOW_SLIDERS, view_toggle, "k", "sliders", 0},
    {"slider-down", '<', -1, slider_move, "< >", "move the slider", 0},
    {"slider-up", '>', 1, slider_move, NULL, NULL, 0},
    {"next-slider", 'j', 1, slider_next, "j", "next slider", 0},
    {"previous-slider", 0, -1, slider_next, NULL, NULL, 0},
    {"solve", 'U', 0, solve_ask, "U", "solve for a slider", 0},
    {"fit", '~', 0, fit_ask, "~", "fit to a table", 0},

    {.help = "Building"},
    {"new-scene", 'C', 0, file_new_scene, "C", "new, empty scene", USER_ONLY},
    {"add-ball", 'A', OBJECT_BALL, build_ask, "A W", "add a ball, a wall", 0},
    {"add-wall", 'W', OBJECT_WALL, build_ask, NULL, NULL, 0},
    {"add-link", 'J', OBJECT_ROD, build_ask, "J", "add a rod, spring", 0},
    {"erase-wall", 'E', 0, edit_ask_wall_to_erase, "E", "erase a wall, link", 0},
    {"set-gravity", 'G', ASK_GRAVITY, edit_ask_value, "G F", "gravity, friction", 0},
    {"set-friction", 'F', ASK_FRICTION, edit_ask_value, NULL, NULL, 0},
    {"set-restitution", 'B', ASK_RESTITUTION, edit_ask_value, "B", "restitution", 0},
    {"command", ':', 0, ask_command, ":", "statement, action", USER_ONLY},
    {"undo", 'u', 0, edit_undo, "u", "undo an edit", 0},
    {"edits-from-start", 'T', 0, edit_from_start, "T", "edits from start", 0},
    {"save", 'S', 0, file_ask_save, "S O", "save, reopen", USER_ONLY},
    {"reopen", 'O', 0, file_reopen, NULL, NULL, USER_ONLY},

    {.help = "A ball"},
    {"next-ball", INPUT_TAB, 1, select_next, "Tab", "select next ball", 0},
    {"previous-ball", INPUT_BACK_TAB, -1, select_next, NULL, NULL, 0},
    {"select", '#', 0, select_ask, "#", "select by number", 0},
    {"deselect", INPUT_ESCAPE, 0, select_none, "Esc", "select none", 0},
    {"grab", INPUT_ENTER, 0, grab_ball, "Enter", "move or throw it", 0},
    {"set-position", 'P', ASK_POSITION, edit_ask_value, "P V", "position, velocity", 0},
    {"set-velocity", 'V', ASK_VELOCITY, edit_ask_value, NULL, NULL, 0},
    {"set-mass", 'M', ASK_MASS, edit_ask_value, "M R", "mass, radius", 0},
    {"set-radius", 'R', ASK_RADIUS, edit_ask_value, NULL, NULL, 0},
    {"delete-ball", 'X', 0, edit_delete_ball, "X", "delete it", 0},

    {.help = "With --mouse"},
    {.label = "click", .help = "select, or add"},
    {.label = "drag", .help = "move a ball"},
    {.label = "right", .help = "drag to throw"},
    {.label = "wheel", .help = "zoom"},

    {.help = "A class"},
    {"show-answers", '!', 0, class_toggle_answers, "!", "show the answers", USER_ONLY | PASSIVE},
    {"ask-again", '@', 0, class_ask_again, "@", "ask again", USER_ONLY | PASSIVE},
    {"save-answers", '$', 0, file_ask_save_answers, "$", "save the answers", USER_ONLY | PASSIVE},
    {"blank", '_', 0, view_blank, "_", "blank the screen", USER_ONLY},
    {"rejoin", 'L', 0, class_rejoin, "L", "rejoin the teacher", PASSIVE},

    {.help = "View"},
    {"zoom-in", 'z', 1, view_zoom, "z Z", "zoom in, out", 0},
    {"zoom-out", 'Z', -1, view_zoom, NULL, NULL, 0},
    {"pan-up", INPUT_UP, INPUT_UP, view_pan, "arrows", "pan", 0},
    {"pan-down", INPUT_DOWN, INPUT_DOWN, view_pan, NULL, NULL, 0},
    {"pan-left", INPUT_LEFT, INPUT_LEFT, view_pan, NULL, NULL, 0},
    {"pan-right", INPUT_RIGHT, INPUT_RIGHT, view_pan, NULL, NULL, 0},
    {"follow", 'f', 0, view_follow, "f", "follow the ball", 0},
    {"frame", 'I', 0, view_ask_frame, "I", "frame of reference", 0},
    {"fit-view", '0', 0, view_fit, "0", "fit the scene", 0},
    {"next-glyphs", 'g', 0, view_next_glyphs, "g", "next glyph set", PASSIVE},
    {"toggle-notes", 'N', 0, view_hide_notes, "N", "notes", 0},

    {.help = "Overlays"},
    {"toggle-velocity", 'v', SHOW_VELOCITY, view_toggle, "v", "velocity", 0},
    {"toggle-momentum", 'm', SHOW_MOMENTUM, view_toggle, "m", "momentum", 0},
    {"toggle-acceleration", 'a', SHOW_ACCELERATION, view_toggle, "a", "acceleration", 0},
    {"toggle-forces", 'y', SHOW_FORCES, view_toggle, "y", "forces", 0},
    {"toggle-components", 'Y', SHOW_COMPONENTS, view_toggle, "Y", "components", 0},
    {"toggle-values", '%', SHOW_VALUES, view_toggle, "%", "sizes of arrows", 0},
    {"toggle-trails", 'w', SHOW_TRAILS, view_toggle, "w", "trails", 0},
    {"toggle-strobe", 's', SHOW_STROBE, view_toggle, "s", "strobe marks", 0},
    {"toggle-centre", 'c', SHOW_CENTRE, view_toggle, "c", "centre of mass", 0},
    {"toggle-axes", 'x', SHOW_AXES, view_toggle, "x", "axes", 0},
    {"toggle-geometry", 'o', SHOW_GEOMETRY, view_toggle, "o", "collision geometry", 0},
    {"toggle-exact", 'e', SHOW_EXACT, view_toggle, "e", "exact motion", 0},

    {.help = "Panels"},
    {"toggle-ball", '1', SHOW_BALL, view_toggle, "1", "the ball", 0},
    {"toggle-totals", '2', SHOW_TOTALS, view_toggle, "2", "totals", 0},
    {"toggle-momenta", '3', SHOW_MOMENTA, view_toggle, "3", "momenta", 0},
    {"toggle-plot", '4', SHOW_PLOT, view_toggle, "4", "plot", 0},
    {"next-plot", 'p', 0, graph_next_plot, "p", "what it plots", 0},
    {"toggle-histogram", '5', SHOW_HISTOGRAM, view_toggle, "5", "speed histogram", 0},
    {"toggle-pressure", '6', SHOW_PRESSURE, view_toggle, "6", "pressure", 0},
    {"toggle-energy", '7', SHOW_ENERGY, view_toggle, "7", "energy bars", 0},
    {"toggle-motion", '8', SHOW_MOTION, view_toggle, "8", "x, v and a graphs", 0},
    {"toggle-well", '^', SHOW_WELL, view_toggle, "^", "potential energy", 0},
    {"toggle-area", '&', SHOW_AREA, view_toggle, "&", "area under a curve", 0},
    {"full-graph", '9', 0, graph_fill_screen, "9", "full-screen graph", 0},
    {"choose-curves", 'Q', 0, graph_ask_curves, "Q", "plot any quantity", 0},
    {"toggle-recent", 'H', 0, graph_toggle_recent, "H", "whole run, recent", 0},
    {"large-readout", 'K', 0, graph_ask_readout, "K", "large readout", 0},

    {.help = "Integrators"},
    {"next-integrator", 'i', 0, edit_next_integrator, "i", "next integrator", 0},
    {"halve-dt", 'd', -1, edit_scale_dt, "d D", "halve, double dt", 0},
    {"double-dt", 'D', 1, edit_scale_dt, NULL, NULL, 0},
};

const size_t ACTION_COUNT = COUNT_OF(ACTIONS);

const Action *action_named(const char *name)
{
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT; action++)
        if (action->name && strcmp(action->name, name) == 0)
            return action;
    return NULL;
}

const Action *action_for(const App *app, uint32_t key)
{
    /* Some keys stand for another action while sliders are on view, or when a clicker is in use. */
    static const struct {
        uint32_t key;
        const char *with_sliders, *with_clicker;
    } KEYS[] = {{INPUT_LEFT, "slider-down", "previous-step"},
                {INPUT_RIGHT, "slider-up", "next-step"},
                {INPUT_UP, "previous-slider", "previous-step"},
                {INPUT_DOWN, "next-slider", "next-step"},
                {'.', NULL, "blank"},
                {'b', NULL, "blank"},
                {INPUT_ESCAPE, NULL, "pause"}};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (KEYS[i].key == key && app->setup.has_clicker)
            return action_named(KEYS[i].with_clicker);
        if (KEYS[i].key == key && KEYS[i].with_sliders && app_has_sliders(app))
            return action_named(KEYS[i].with_sliders);
    }
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT && key != 0; action++)
        if (action->run && action->key == key)
            return action;
    return NULL;
}
