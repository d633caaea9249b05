/* Reads the action of a `do` line, and checks a lesson's steps. */
#ifndef APP_GUIDE_DIRECTIONS_H
#define APP_GUIDE_DIRECTIONS_H

#include "app/commands/table.h"
#include "scene/expressions/typed.h"
#include "scene/model/cues.h"

typedef enum {
    DIRECTION_SHOW,
    DIRECTION_HIDE,
    DIRECTION_GO_TO,
    DIRECTION_PLAY_UNTIL,
    DIRECTION_PLAY,
    DIRECTION_ACTION,
    DIRECTION_STATEMENT
} DirectionKind;

typedef struct {
    DirectionKind kind;
    ShowSet shows;
    Moment moment;
    const Action *action;
    Line text; /* the statement, or the answer to the action's prompt */
} Direction;

/* False, having reported why, if it is none. */
bool direction_read(Cursor cursor, Direction *direction);

/* Reports what is wrong with a script's steps. Returns whether nothing is. */
bool directions_check(const Script *script, Report *report);

#endif
