/* Spells out the signs of mathematics for a screen that has only ASCII. */
#ifndef BASE_PLAIN_TEXT_H
#define BASE_PLAIN_TEXT_H

#include "base/buffer.h"

/* Any other character is added as it is. */
void buffer_add_plain(Buffer *buffer, const char *text);

#endif
