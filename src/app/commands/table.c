#include "app/commands/table.h"

#include "app/commands/apply.h"
#include "app/commands/building.h"
#include "app/commands/classroom.h"
#include "app/commands/edit.h"
#include "app/commands/file.h"
#include "app/commands/grab.h"
#include "app/commands/lesson.h"
#include "app/commands/slide.h"
#include "app/commands/solve.h"
#include "app/commands/view.h"
#include "app/state/prompt.h"

#include <string.h>

static bool answer_command(App *app, const char *text)
{
    const Action *action = action_named(text);
    if (action)
        action->run(app, action->argument);
    return action || apply_lines(app, text);
}

static void ask_command(App *app, int argument)
{
    apply_ask(app, "Statement or action", (Line){""}, answer_command);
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

/* The lessons come after the actions. */
static bool list_actions(const App *app, size_t index, Choice *choice)
{
    const char *help = "";
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT; action++) {
        help = action->help ? action->help : help;
        if (action->run && action_named(action->name) == action && index-- == 0) {
            *choice =
                (Choice){line_of("%s", action->name),
                         line_of("%s%s", line_in_cells(key_name(action->key).text, 7).text, help),
                         other_words(action)};
            return true;
        }
    }
    if (index >= app_lesson_count(app))
        return false;
    const Lesson *lesson = app_lesson(app, index);
    *choice = (Choice){line_of("lesson %s", lesson->name), line_of("%7s%s", "", lesson->title),
                       lesson->text};
    return true;
}

static bool answer_action(App *app, const char *text)
{
    const Action *action = action_named(text);
    if (action) {
        action->run(app, action->argument);
        return true;
    }
    for (size_t i = 0; i < app_lesson_count(app); i++) {
        if (strcmp(line_of("lesson %s", app_lesson(app, i)->name).text, text) == 0) {
            app->lesson_cursor = i;
            filing_open_lesson(app, 0);
            return true;
        }
    }
    app_say(app, line_of("No action or lesson has those words."));
    return false;
}

static void ask_action(App *app, int argument)
{
    prompt_open_list(app, "Find an action or a lesson", list_actions, answer_action);
}

#define HEADING(title)                                                                             \
    {                                                                                              \
        NULL, 0, 0, NULL, NULL, title                                                              \
    }

/* With no measurements to fit the scene to, it fits the view to the scene. */
static void fit(App *app, int argument)
{
    (sweep_measurements(&app->sweep)->match_count > 0 ? solving_ask_fit : viewing_fit)(app,
                                                                                       argument);
}

const Action ACTIONS[] = {
    HEADING("Lesson"),
    {"next-step", INPUT_PAGE_DOWN, 0, steps_next, "PgDn ]", "next step"},
    {"next-step", ']', 0, steps_next, NULL, NULL},
    {"previous-step", INPUT_PAGE_UP, 0, steps_previous, "PgUp [", "previous step"},
    {"previous-step", '[', 0, steps_previous, NULL, NULL},
    {"answer", 0, 0, predicting_ask, "Enter", "answer a question"},
    {"lessons", 'l', 0, filing_list_lessons, "l", "choose a lesson"},
    {"find", '/', 0, ask_action, "/", "find any action"},
    {"help", '?', 0, viewing_open_help, "?", "this help"},
    {"quit", 'q', 0, filing_quit, "q", "quit"},

    HEADING("Time"),
    {"pause", ' ', 0, timing_pause, "space", "pause, resume"},
    {"pause", INPUT_F5, 0, timing_pause, NULL, NULL},
    {"next-frame", '.', 1, timing_step, ". ,", "frame on, back"},
    {"previous-frame", ',', -1, timing_step, NULL, NULL},
    {"next-impact", 'n', 1, timing_find_impact, "n b", "next, last impact"},
    {"previous-impact", 'b', -1, timing_find_impact, NULL, NULL},
    {"hide-outcome", 'h', 0, viewing_hide_outcome, "h", "hide its outcome"},
    {"faster", '+', 1, timing_change_speed, "+ -", "faster, slower"},
    {"faster", '=', 1, timing_change_speed, NULL, NULL},
    {"slower", '-', -1, timing_change_speed, NULL, NULL},
    {"go-to", 't', 0, timing_ask_time, "t", "to time, condition"},
    {"restart", 'r', 0, timing_restart, "r", "restart"},

    HEADING("Sliders"),
    {"toggle-sliders", 'k', SHOW_SLIDERS, viewing_toggle, "k", "sliders"},
    {"slider-down", '<', -1, sliding_move, "< >", "move the slider"},
    {"slider-up", '>', 1, sliding_move, NULL, NULL},
    {"next-slider", 'j', 1, sliding_next, "j", "next slider"},
    {"previous-slider", 0, -1, sliding_next, NULL, NULL},
    {"solve", 'U', 0, solving_ask, "U", "solve for a slider"},
    {"fit", '~', 0, fit, "~", "fit to measurements"},

    HEADING("Building"),
    {"new-scene", 'C', 0, filing_new_scene, "C", "new, empty scene"},
    {"add-ball", 'A', OBJECT_BALL, building_ask, "A W", "add a ball, a wall"},
    {"add-wall", 'W', OBJECT_WALL, building_ask, NULL, NULL},
    {"add-link", 'J', OBJECT_ROD, building_ask, "J", "add a rod, spring"},
    {"erase-wall", 'E', 0, editing_ask_wall_to_erase, "E", "erase a wall, link"},
    {"set-gravity", 'G', ASKED_GRAVITY, editing_ask_statement, "G F", "gravity, friction"},
    {"set-friction", 'F', ASKED_FRICTION, editing_ask_statement, NULL, NULL},
    {"set-restitution", 'B', ASKED_RESTITUTION, editing_ask_statement, "B", "restitution"},
    {"command", ':', 0, ask_command, ":", "statement, action"},
    {"undo", 'u', 0, apply_undo, "u", "undo an edit"},
    {"edits-from-start", 'T', 0, apply_from_start, "T", "edits from start"},
    {"save", 'S', 0, filing_ask_path, "S O", "save, reopen"},
    {"reopen", 'O', 0, filing_reload, NULL, NULL},

    HEADING("A ball"),
    {"next-ball", INPUT_TAB, 1, viewing_select_next, "Tab", "select next ball"},
    {"previous-ball", INPUT_BACK_TAB, -1, viewing_select_next, NULL, NULL},
    {"select", '#', 0, viewing_ask_ball, "#", "select by number"},
    {"deselect", INPUT_ESCAPE, 0, viewing_select_none, "Esc", "select none"},
    {"grab", INPUT_ENTER, 0, grab_by_keys, "Enter", "move or throw it"},
    {"set-position", 'P', PROPERTY_POSITION, editing_ask_about_ball, "P V", "position, velocity"},
    {"set-velocity", 'V', PROPERTY_VELOCITY, editing_ask_about_ball, NULL, NULL},
    {"set-mass", 'M', PROPERTY_MASS, editing_ask_about_ball, "M R", "mass, radius"},
    {"set-radius", 'R', PROPERTY_RADIUS, editing_ask_about_ball, NULL, NULL},
    {"delete-ball", 'X', 0, editing_delete_ball, "X", "delete it"},

    HEADING("With --mouse"),
    {NULL, 0, 0, NULL, "click", "select, or add"},
    {NULL, 0, 0, NULL, "drag", "move a ball"},
    {NULL, 0, 0, NULL, "right", "drag to throw"},
    {NULL, 0, 0, NULL, "wheel", "zoom"},

    HEADING("A class"),
    {"show-answers", '!', 0, classroom_toggle_answers, "!", "show the answers"},
    {"ask-again", '@', 0, classroom_ask_again, "@", "ask again"},
    {"save-answers", '$', 0, classroom_ask_path, "$", "save the answers"},
    {"blank", '_', 0, viewing_blank, "_", "blank the screen"},
    {"rejoin", 'L', 0, viewing_rejoin, "L", "rejoin the teacher"},

    HEADING("View"),
    {"zoom-in", 'z', 1, viewing_zoom, "z Z", "zoom in, out"},
    {"zoom-out", 'Z', -1, viewing_zoom, NULL, NULL},
    {"pan-up", INPUT_UP, INPUT_UP, viewing_pan, "arrows", "pan"},
    {"pan-down", INPUT_DOWN, INPUT_DOWN, viewing_pan, NULL, NULL},
    {"pan-left", INPUT_LEFT, INPUT_LEFT, viewing_pan, NULL, NULL},
    {"pan-right", INPUT_RIGHT, INPUT_RIGHT, viewing_pan, NULL, NULL},
    {"follow", 'f', 0, viewing_follow, "f", "follow the ball"},
    {"frame", 'I', 0, measuring_ask_frame, "I", "frame of reference"},
    {"fit-view", '0', 0, viewing_fit, "0", "fit the scene"},
    {"next-glyphs", 'g', 0, viewing_next_glyphs, "g", "next glyph set"},
    {"toggle-notes", 'N', 0, viewing_hide_notes, "N", "notes"},

    HEADING("Overlays"),
    {"toggle-velocity", 'v', SHOW_VELOCITY, viewing_toggle, "v", "velocity"},
    {"toggle-momentum", 'm', SHOW_MOMENTUM, viewing_toggle, "m", "momentum"},
    {"toggle-acceleration", 'a', SHOW_ACCELERATION, viewing_toggle, "a", "acceleration"},
    {"toggle-forces", 'y', SHOW_FORCES, viewing_toggle, "y", "forces"},
    {"toggle-components", 'Y', SHOW_COMPONENTS, viewing_toggle, "Y", "components"},
    {"toggle-values", '%', SHOW_VALUES, viewing_toggle, "%", "sizes of arrows"},
    {"toggle-trails", 'w', SHOW_TRAILS, viewing_toggle, "w", "trails"},
    {"toggle-strobe", 's', SHOW_STROBE, viewing_toggle, "s", "strobe marks"},
    {"toggle-centre", 'c', SHOW_CENTRE, viewing_toggle, "c", "centre of mass"},
    {"toggle-axes", 'x', SHOW_AXES, viewing_toggle, "x", "axes"},
    {"toggle-geometry", 'o', SHOW_GEOMETRY, viewing_toggle, "o", "collision geometry"},
    {"toggle-exact", 'e', SHOW_EXACT, viewing_toggle, "e", "exact motion"},

    HEADING("Panels"),
    {"toggle-ball", '1', SHOW_BALL, viewing_toggle, "1", "the ball"},
    {"toggle-totals", '2', SHOW_TOTALS, viewing_toggle, "2", "totals"},
    {"toggle-momenta", '3', SHOW_MOMENTA, viewing_toggle, "3", "momenta"},
    {"toggle-plot", '4', SHOW_PLOT, viewing_toggle, "4", "plot"},
    {"next-plot", 'p', 0, viewing_next_plot, "p", "what it plots"},
    {"toggle-histogram", '5', SHOW_HISTOGRAM, viewing_toggle, "5", "speed histogram"},
    {"toggle-pressure", '6', SHOW_PRESSURE, viewing_toggle, "6", "pressure"},
    {"toggle-energy", '7', SHOW_ENERGY, viewing_toggle, "7", "energy bars"},
    {"toggle-motion", '8', SHOW_MOTION, viewing_toggle, "8", "x, v and a graphs"},
    {"toggle-well", '^', SHOW_WELL, viewing_toggle, "^", "potential energy"},
    {"toggle-area", '&', SHOW_AREA, viewing_toggle, "&", "area under a curve"},
    {"full-graph", '9', 0, measuring_fill_screen, "9", "full-screen graph"},
    {"choose-curves", 'Q', 0, measuring_ask_curves, "Q", "plot any quantity"},
    {"toggle-recent", 'H', 0, measuring_toggle_recent, "H", "whole run, recent"},
    {"large-readout", 'K', 0, measuring_ask_readout, "K", "large readout"},

    HEADING("Integrators"),
    {"next-integrator", 'i', 0, editing_next_integrator, "i", "next integrator"},
    {"halve-dt", 'd', -1, editing_scale_dt, "d D", "halve, double dt"},
    {"double-dt", 'D', 1, editing_scale_dt, NULL, NULL},
};

const size_t ACTION_COUNT = COUNT_OF(ACTIONS);

const Action *action_named(const char *name)
{
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT; action++)
        if (action->name && strcmp(action->name, name) == 0)
            return action;
    return NULL;
}

/* Some keys stand for another action while sliders are on view, or when a clicker is in use. */
static const char *other_meaning(const App *app, uint32_t key)
{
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
            return KEYS[i].with_clicker;
        if (KEYS[i].key == key && app_has_sliders(app))
            return KEYS[i].with_sliders;
    }
    return NULL;
}

const Action *action_for(const App *app, uint32_t key)
{
    if (other_meaning(app, key))
        return action_named(other_meaning(app, key));
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT && key != 0; action++)
        if (action->run && action->key == key)
            return action;
    return NULL;
}

void actions_run(App *app, uint32_t key)
{
    const Action *action = action_for(app, key);
    if (action)
        action->run(app, action->argument);
    else if (key > ' ' && key < INPUT_UP)
        app_say(app, line_of("That key does nothing here. ? lists the keys."));
}
