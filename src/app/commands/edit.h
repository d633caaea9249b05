/* The actions that change the world: "what if?" */
#ifndef APP_COMMANDS_EDIT_H
#define APP_COMMANDS_EDIT_H

#include "app/commands/handler.h"
#include "app/history/edit.h"

typedef enum {
    STATEMENT_BALL,
    STATEMENT_WALL,
    STATEMENT_GRAVITY,
    STATEMENT_RESTITUTION,
    STATEMENT_FRICTION,
} Statement;

/* The argument is an EditKind. */
Handler editing_ask_about_ball;
/* The argument is a Statement. */
Handler editing_ask_statement;
/* Applies a line typed after the colon. */
bool editing_any_statement(App *app, const char *text);
/* The argument is the power of two. */
Handler editing_scale_dt;

Handler editing_delete_ball, editing_ask_wall_to_erase, editing_next_integrator, editing_undo;

/* Pauses and applies the edit, or says why not. */
bool editing_apply(App *app, Edit edit);

#endif
