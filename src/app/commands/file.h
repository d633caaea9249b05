/* Saving, opening and quitting, none of which may lose an edit unasked. */
#ifndef APP_COMMANDS_FILE_H
#define APP_COMMANDS_FILE_H

#include "app/commands/handler.h"

Handler saving_ask_path, saving_reload, saving_new_scene, saving_quit;

/* The second opens the one under the cursor. */
Handler saving_list_lessons, saving_open_lesson;

#endif
