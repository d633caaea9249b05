/* Applies a statement as an edit, and brings what is on view into line with it. */
#ifndef APP_COMMANDS_APPLY_H
#define APP_COMMANDS_APPLY_H

#include "app/commands/handler.h"

/* Pauses and applies it, or says why not. It holds from the start if that is asked for, or if the
 * statement cannot be timed. */
bool apply_edit(App *app, Edit edit);
/* The same for a prompt's answer, which it also acknowledges. */
bool apply_answer(App *app, Line statement);

/* The same for several lines, which make one edit: all of them, or none. */
bool apply_lines(App *app, const char *text);

/* What a statement can call the selected ball. */
Line apply_ball_name(const App *app);
/* A statement that gives the selected ball an option, like m=; or with NULL, removes it. */
Line apply_to_ball(const App *app, const char *option, const char *value);

/* Opens a prompt whose answer is an edit. */
void apply_ask(App *app, const char *label, Line suggestion, PromptHandler *answer);
/* Says why an edit was refused. Returns false. */
bool apply_refuse(App *app, const Report *report);

Handler apply_undo, apply_from_start;

#endif
