/* The actions that change the world: "what if?" */
#ifndef APP_EDITING_H
#define APP_EDITING_H

#include "app/actions.h"
#include "app/edit.h"

typedef enum {
    STATEMENT_BALL,
    STATEMENT_WALL,
    STATEMENT_GRAVITY,
    STATEMENT_RESTITUTION,
    STATEMENT_FRICTION,
    STATEMENT_ANY,
} Statement;

/* The argument is an EditKind. */
Handler editing_ask_about_ball;
/* The argument is a Statement. */
Handler editing_ask_statement;
/* The argument is the power of two. */
Handler editing_scale_dt;

Handler editing_delete_ball, editing_ask_wall_to_erase, editing_next_integrator, editing_undo;

/* Pauses and applies the edit, or says why not. */
bool editing_apply(App *app, Edit edit);

/* Moving and throwing, by key and by mouse: grab.c. */
Handler editing_grab;
void editing_grab_key(App *app, uint32_t key);
void editing_mouse(App *app, Input input);
void editing_draw_drag(const App *app, Screen *screen);

#endif
