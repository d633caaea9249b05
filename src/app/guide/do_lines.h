/* Reads the action of a `do` line, and checks a lesson's steps. */
#ifndef APP_GUIDE_DO_LINES_H
#define APP_GUIDE_DO_LINES_H

#include "app/commands/table.h"
#include "scene/expressions/typed.h"
#include "scene/model/cues.h"

typedef enum {
    DO_SHOW,
    DO_HIDE,
    DO_GO_TO,
    DO_PLAY_UNTIL,
    DO_PLAY,
    DO_ACTION,
    DO_STATEMENT
} DoLineKind;

typedef struct {
    DoLineKind kind;
    ShowSet shows;
    Moment moment;
    const Action *action;
    Line text; /* the statement, or the answer to the action's prompt */
} DoLine;

/* False, having reported why, if it is none. */
bool do_line_read(Cursor cursor, DoLine *do_line);

/* Reports what is wrong with a script's steps. Returns whether nothing is. */
bool do_lines_check(const Script *script, Report *report);

#endif
