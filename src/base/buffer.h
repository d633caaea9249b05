/* A growing string. A zeroed buffer is empty. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

typedef struct {
    char *bytes; /* ends in a NUL that `length` does not count */
    size_t length, capacity;
    bool failed;
} Buffer;

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t count);
void buffer_add(Buffer *buffer, const char *text);
/* As UTF-8. */
void buffer_add_char(Buffer *buffer, uint32_t character);
/* Adds text from outside, with anything that could steer a terminal replaced. */
void buffer_add_safe(Buffer *buffer, const char *text);
PRINTF_LIKE(2) void buffer_printf(Buffer *buffer, const char *format, ...);

static inline const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

/* Keeps the first `length` bytes, and gives the rest of its memory back. */
void buffer_shorten(Buffer *buffer, size_t length);
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

#endif
