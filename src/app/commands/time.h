/* The actions on time. An argument is 1 for forward or faster, and -1 for the reverse. */
#ifndef APP_COMMANDS_TIME_H
#define APP_COMMANDS_TIME_H

#include "app/commands/handler.h"

Handler timing_pause, timing_step, timing_find_impact, timing_change_speed, timing_ask_time,
    timing_restart;

#endif
