/* The two screens that cover the picture: the help and the list of lessons. */
#ifndef APP_UI_MENUS_H
#define APP_UI_MENUS_H

#include "app/state/state.h"

void menus_help_key(App *app, uint32_t key);
void menus_lesson_key(App *app, uint32_t key);

void menus_draw_help(const App *app, Screen *screen);
void menus_draw_lessons(const App *app, Screen *screen);

/* How many columns of the help do not fit. */
int menus_hidden_help(const App *app);

#endif
