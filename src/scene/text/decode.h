/* Turns a file's bytes, however an editor saved them, into text that is safe to show. */
#ifndef SCENE_TEXT_DECODE_H
#define SCENE_TEXT_DECODE_H

#include "base/text.h"

typedef enum {
    DECODE_OK,
    DECODE_GUESSED, /* not Unicode, so read as Windows-1252 */
    DECODE_BINARY,
} DecodeResult;

/* Appends UTF-8 whose every line ends in \n, and which has no other control character but tabs. */
DecodeResult decode_text(const Buffer *bytes, Buffer *text);

/* Whether the start of a file already shows that it is no text, so that reading can stop. */
bool decode_looks_binary(const Buffer *bytes);

#endif
