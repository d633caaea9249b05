/* UTF-8 text, by way of the C library's own tables, which curses uses too. */
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_MOST_BYTES = 4, UNICODE_REPLACEMENT = 0xFFFD, UNICODE_INVALID = 0x110000 };

/* Call it first. Carom's text is UTF-8 whatever the user's locale, so this sets LC_CTYPE to that.
 * False if the system has no such locale, and then only ASCII works. */
bool unicode_start(void);

/* Reads one character from NUL-terminated text and steps past it. A byte that starts no valid
 * sequence gives UNICODE_INVALID. */
uint32_t utf8_next(const char **text);
/* Returns the number of bytes. */
size_t utf8_encode(uint32_t character, char bytes[static UTF8_MOST_BYTES]);
/* In terminal cells. */
int utf8_width(const char *text);
/* The bytes of the longest start of the text that fits in so many cells. */
int utf8_fit(const char *text, int cells);

/* 0, 1 or 2 terminal cells. */
int unicode_width(uint32_t character);
/* The character, or a replacement if it is invalid or could steer a terminal. */
uint32_t unicode_safe(uint32_t character);
/* In any script, marks included. Beyond ASCII it errs toward yes. This decides what a name in a
 * scene may be, so it must not vary with the C library. */
bool unicode_is_letter(uint32_t character);

static inline bool unicode_is_subscript(uint32_t character)
{
    return character >= 0x2080 && character <= 0x2089;
}

#endif
