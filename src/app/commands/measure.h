/* The actions that choose what the graphs and the large readout show, and the frame of reference.
 */
#ifndef APP_COMMANDS_MEASURE_H
#define APP_COMMANDS_MEASURE_H

#include "app/commands/handler.h"

Handler measuring_ask_curves, measuring_ask_readout, measuring_toggle_recent, measuring_fill_screen,
    measuring_ask_frame;

#endif
