#include "app/actions.h"

#include "app/editing.h"
#include "app/menus.h"
#include "app/saving.h"
#include "app/timing.h"
#include "app/viewing.h"

#define HEADING(title)                                                                             \
    {                                                                                              \
        0, 0, NULL, NULL, title                                                                    \
    }

const Action ACTIONS[] = {
    HEADING("Time"),
    {' ', 0, timing_pause, "space", "pause, resume"},
    {'.', 1, timing_step, ". ,", "frame on, back"},
    {',', -1, timing_step, NULL, NULL},
    {'n', 1, timing_find_impact, "n b", "next, last impact"},
    {'b', -1, timing_find_impact, NULL, NULL},
    {'h', 0, viewing_hide_outcome, "h", "hide its outcome"},
    {'+', 1, timing_change_speed, "+ -", "faster, slower"},
    {'=', 1, timing_change_speed, NULL, NULL},
    {'-', -1, timing_change_speed, NULL, NULL},
    {'t', 0, timing_ask_time, "t", "go to a time"},
    {'r', 0, timing_restart, "r", "restart"},
    {'i', 0, editing_next_integrator, "i", "next integrator"},
    {'d', -1, editing_scale_dt, "d D", "halve, double dt"},
    {'D', 1, editing_scale_dt, NULL, NULL},

    HEADING("View"),
    {'z', 1, viewing_zoom, "z Z", "zoom in, out"},
    {'Z', -1, viewing_zoom, NULL, NULL},
    {INPUT_UP, INPUT_UP, viewing_pan, "arrows", "pan"},
    {INPUT_DOWN, INPUT_DOWN, viewing_pan, NULL, NULL},
    {INPUT_LEFT, INPUT_LEFT, viewing_pan, NULL, NULL},
    {INPUT_RIGHT, INPUT_RIGHT, viewing_pan, NULL, NULL},
    {'f', 0, viewing_follow, "f", "follow the ball"},
    {'0', 0, viewing_fit, "0", "fit the scene"},
    {'g', 0, viewing_next_glyphs, "g", "next glyph set"},
    {'N', 0, viewing_hide_notes, "N", "notes"},

    HEADING("Overlays"),
    {'v', SHOW_VELOCITY, viewing_toggle, "v", "velocity"},
    {'m', SHOW_MOMENTUM, viewing_toggle, "m", "momentum"},
    {'a', SHOW_ACCELERATION, viewing_toggle, "a", "acceleration"},
    {'w', SHOW_TRAILS, viewing_toggle, "w", "trails"},
    {'s', SHOW_STROBE, viewing_toggle, "s", "strobe marks"},
    {'c', SHOW_CENTRE, viewing_toggle, "c", "centre of mass"},
    {'x', SHOW_AXES, viewing_toggle, "x", "axes"},
    {'o', SHOW_GEOMETRY, viewing_toggle, "o", "collision geometry"},
    {'e', SHOW_EXACT, viewing_toggle, "e", "exact motion"},

    HEADING("Panels"),
    {'1', SHOW_BALL, viewing_toggle, "1", "the ball"},
    {'2', SHOW_TOTALS, viewing_toggle, "2", "totals"},
    {'3', SHOW_MOMENTA, viewing_toggle, "3", "momenta"},
    {'4', SHOW_PLOT, viewing_toggle, "4", "plot"},
    {'p', 0, viewing_next_plot, "p", "what it plots"},
    {'5', SHOW_HISTOGRAM, viewing_toggle, "5", "speed histogram"},
    {'6', SHOW_PRESSURE, viewing_toggle, "6", "pressure"},

    HEADING("What if"),
    {INPUT_TAB, 1, viewing_select_next, "Tab", "select next ball"},
    {INPUT_BACK_TAB, -1, viewing_select_next, NULL, NULL},
    {'#', 0, viewing_ask_ball, "#", "select by number"},
    {INPUT_ESCAPE, 0, viewing_select_none, "Esc", "select none"},
    {INPUT_ENTER, 0, editing_grab, "Enter", "move or throw it"},
    {'P', EDIT_POSITION, editing_ask_about_ball, "P V", "position, velocity"},
    {'V', EDIT_VELOCITY, editing_ask_about_ball, NULL, NULL},
    {'M', EDIT_MASS, editing_ask_about_ball, "M R", "mass, radius"},
    {'R', EDIT_RADIUS, editing_ask_about_ball, NULL, NULL},
    {'X', 0, editing_delete_ball, "X", "delete it"},
    {'A', STATEMENT_BALL, editing_ask_statement, "A W", "add a ball, a wall"},
    {'W', STATEMENT_WALL, editing_ask_statement, NULL, NULL},
    {'E', 0, editing_ask_wall_to_erase, "E", "erase a wall"},
    {'G', STATEMENT_GRAVITY, editing_ask_statement, "G", "gravity"},
    {'B', STATEMENT_RESTITUTION, editing_ask_statement, "B", "restitution"},
    {'F', STATEMENT_FRICTION, editing_ask_statement, "F", "friction"},
    {':', STATEMENT_ANY, editing_ask_statement, ":", "any statement"},
    {'u', 0, editing_undo, "u", "undo an edit"},

    HEADING("Carom"),
    {'l', 0, menus_open_lessons, "l", "lessons"},
    {'S', 0, saving_ask_path, "S", "save this state"},
    {'O', 0, saving_reload, "O", "reopen the file"},
    {'?', 0, menus_open_help, "?", "this help"},
    {'q', 0, saving_quit, "q", "quit"},
};

const size_t ACTION_COUNT = COUNT_OF(ACTIONS);

void actions_run(App *app, uint32_t key)
{
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT; action++) {
        if (action->run && action->key == key) {
            action->run(app, action->argument);
            return;
        }
    }
    if (key > ' ' && key < INPUT_UP)
        app_say(app, line_of("That key does nothing here. ? lists the keys."));
}
