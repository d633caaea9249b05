/* The list of lessons by topic, with a preview of the one under the cursor. */
#ifndef APP_UI_LESSON_MENU_H
#define APP_UI_LESSON_MENU_H

#include "app/state/state.h"

void lesson_menu_key(App *app, uint32_t key);
void lesson_menu_mouse(App *app, Input input);
/* Loads the preview, or frees it once the menu has closed. */
void lesson_menu_work(App *app);
void lesson_menu_draw(const App *app, Screen *screen);

#endif
