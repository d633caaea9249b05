/* Numbers as they are written out in digits. */
#ifndef SCENE_TEXT_NUMBERS_H
#define SCENE_TEXT_NUMBERS_H

#include "scene/text/cursor.h"

/* With or without a sign. */
bool number_read(Cursor *cursor, bool comma_is_decimal, double *value);

/* These report what stands at `start` as no number, or as too large if it is. */
bool number_refuse(const Cursor *start);
bool number_check(const Cursor *start, double value);

#endif
