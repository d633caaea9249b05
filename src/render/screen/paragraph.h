/* Text on several lines. It breaks between words, but not inside a quantity or a formula. */
#ifndef RENDER_SCREEN_PARAGRAPH_H
#define RENDER_SCREEN_PARAGRAPH_H

#include "render/screen/screen.h"

/* Returns how many lines all of it needs. With no screen it only counts. */
int screen_paragraph(Screen *screen, Area area, const char *text, Pen pen);

#endif
