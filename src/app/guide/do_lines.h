/* The `do` lines that name one of the player's actions, and the check of a lesson's steps. */
#ifndef APP_GUIDE_DO_LINES_H
#define APP_GUIDE_DO_LINES_H

#include "app/commands/table.h"

/* NULL if it is a statement or a phrase such as `go to`. Otherwise it gives the answer to the
 * action's prompt too. */
const Action *do_line_action(const Statement *line, Line *answer);

/* What follows `do`. */
static inline Line do_line_text(const Statement *line)
{
    return line_of("%.*s", (int)line->text.length, line->text.start);
}

/* Reports what is wrong with a script's steps. Returns whether nothing is. */
bool do_lines_check(const Script *script, Report *report);

#endif
