/* Saving, opening and quitting, none of which may lose an edit unasked. */
#ifndef APP_COMMANDS_FILE_H
#define APP_COMMANDS_FILE_H

#include "app/commands/handler.h"

Handler filing_ask_path, filing_reload, filing_new_scene, filing_quit;

/* Saves at the path that the prompt has, and says how it went. */
bool filing_write(App *app, const Buffer *text);

/* The second opens the one under the cursor. */
Handler filing_list_lessons, filing_open_lesson;

#endif
