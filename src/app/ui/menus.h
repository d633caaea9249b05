/* The screens that take the place of the scene: the keys, and the list of lessons. */
#ifndef APP_UI_MENUS_H
#define APP_UI_MENUS_H

#include "app/state/state.h"

void help_key(App *app, uint32_t key);
void help_draw(const App *app, Screen *screen);
/* How many of its columns do not fit. */
int help_hidden_columns(const App *app);

void lesson_menu_key(App *app, uint32_t key);
void lesson_menu_mouse(App *app, Input input);
/* Loads the preview, or frees it once the menu has closed. */
void lesson_menu_work(App *app);
void lesson_menu_draw(const App *app, Screen *screen);

#endif
