/* Strings: growing ones, short ones by value, and the spelling of words. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* False if the text is NULL. */
static inline bool starts_with(const char *text, const char *start)
{
    return text && strncmp(text, start, strlen(start)) == 0;
}

/* A growable string, which is empty when zeroed. */
typedef struct {
    char *bytes; /* ends in a NUL that `length` does not count */
    size_t length, capacity;
} Buffer;

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t count);
void buffer_add(Buffer *buffer, const char *text);
/* As UTF-8. */
void buffer_add_char(Buffer *buffer, uint32_t character);
/* Adds text from outside, with anything that could steer a terminal replaced. */
void buffer_add_safe(Buffer *buffer, const char *text);
/* The same for a line of XML or HTML, with <, > and & escaped too. */
void buffer_add_xml(Buffer *buffer, const char *text);
/* Spells out the signs of mathematics, for a screen that has only ASCII. */
void buffer_add_plain(Buffer *buffer, const char *text);
PRINTF_LIKE(2) void buffer_printf(Buffer *buffer, const char *format, ...);

static inline const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

/* Keeps the first `length` bytes, and gives the rest of its memory back. */
void buffer_shorten(Buffer *buffer, size_t length);
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

/* A short string that is passed by value. What does not fit is cut off. */
typedef struct {
    char text[1024];
} Line;

PRINTF_LIKE(1) Line line_of(const char *format, ...);

/* As much of the text as fits in so many cells. */
Line line_cut(const char *text, int cells);
/* The same, with spaces to fill them. */
Line line_in_cells(const char *text, int cells);
/* With a full stop, unless it has an ending of its own. */
Line line_as_sentence(const char *text);

/* Finds the known word that a misspelt one was meant to be. Start with only `typed` set. */
typedef struct {
    const char *typed;
    const char *best; /* NULL while nothing is close enough */
    size_t distance;
} Spelling;

void spelling_consider(Spelling *spelling, const char *word);

#endif
