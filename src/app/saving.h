/* Saving, opening and quitting, none of which may lose an edit unasked. */
#ifndef APP_SAVING_H
#define APP_SAVING_H

#include "app/actions.h"

Handler saving_ask_path, saving_reload, saving_quit;

/* The argument is its index in LESSONS. */
Handler saving_open_lesson;

#endif
