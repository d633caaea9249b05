/* What is on view, what is plotted, and at what time. */
#ifndef APP_COMMANDS_VIEW_H
#define APP_COMMANDS_VIEW_H

#include "app/commands/handler.h"

/* The argument is a Show. */
Handler viewing_toggle;
/* The argument is an arrow key. */
Handler viewing_pan;
/* The argument is 1 or -1. */
Handler viewing_zoom, viewing_select_next;

Handler viewing_rejoin, viewing_follow, viewing_fit, viewing_next_glyphs, viewing_next_plot,
    viewing_hide_outcome, viewing_hide_notes, viewing_ask_ball, viewing_select_none,
    viewing_open_help, viewing_blank;

/* Switches it on, and gives it the first claim to room. */
void viewing_show(App *app, Show show);

/* Selects the first ball if none is. False, having said so, if there are no balls. */
bool viewing_need_ball(App *app);

/* A unit vector, or zero if the key is no arrow. */
Vec arrow_direction(uint32_t key);

Handler timing_pause, timing_step, timing_find_impact, timing_change_speed, timing_ask_time,
    timing_restart;

Handler measuring_ask_curves, measuring_ask_readout, measuring_toggle_recent, measuring_fill_screen,
    measuring_ask_frame;

#endif
