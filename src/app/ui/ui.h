/* The screen around the picture. */
#ifndef APP_UI_UI_H
#define APP_UI_UI_H

#include "app/commands/actions.h"

#define ADVICE_PEN ((Pen){COLOUR_GREEN, STYLE_PLAIN})

/* draw.c. It draws on a blank screen of the display's size. */
void app_draw(const App *app, Screen *screen);

/* status.c: the foot of the screen, with the status line and the hints, a message or a prompt. */
void status_draw(const App *app, Screen *screen, Area time_bar);

/* menus.c: the screens that take the place of the scene. */

void help_key(App *app, uint32_t key);
void help_draw(const App *app, Screen *screen);
/* How many columns of the help do not fit. */
size_t help_hidden_columns(const App *app);

void lesson_menu_key(App *app, uint32_t key);
void lesson_menu_mouse(App *app, Input input);
/* Loads the preview, or frees it once the menu has closed. */
void lesson_menu_work(App *app);
void lesson_menu_draw(const App *app, Screen *screen);

#endif
