/* The two screens that cover the picture: the help and the list of lessons. */
#ifndef APP_MENUS_H
#define APP_MENUS_H

#include "app/actions.h"

Handler menus_open_help, menus_open_lessons;

void menus_help_key(App *app, uint32_t key);
void menus_lesson_key(App *app, uint32_t key);

void menus_draw_help(App *app, Screen *screen, Area area);
void menus_draw_lessons(const App *app, Screen *screen, Area area);

#endif
