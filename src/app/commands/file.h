/* Saving, opening and quitting, none of which may lose an edit unasked. */
#ifndef APP_COMMANDS_FILE_H
#define APP_COMMANDS_FILE_H

#include "app/commands/handler.h"

Handler filing_ask_path, filing_reload, filing_new_scene, filing_quit;

/* These two are for a prompt whose text is a path. The first says how it went. */
bool filing_write(App *app, const Buffer *text);
/* Saves at once, or once the user has agreed to overwrite a file that is there. */
void filing_unless_overwriting(App *app, void (*save)(App *app));

/* The second opens the one under the cursor. */
Handler filing_list_lessons, filing_open_lesson;

#endif
