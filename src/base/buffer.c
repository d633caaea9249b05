#include "base/buffer.h"

#include "base/memory.h"
#include "base/unicode.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void make_room(Buffer *buffer, size_t extra)
{
    const size_t needed = buffer->length + extra + 1;
    if (needed <= buffer->capacity)
        return;
    buffer->capacity = needed + needed / 4 + 64;
    buffer->bytes = xrealloc(buffer->bytes, buffer->capacity);
}

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t count)
{
    make_room(buffer, count);
    memcpy(buffer->bytes + buffer->length, bytes, count);
    buffer->length += count;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_add(Buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, uint32_t character)
{
    char bytes[UTF8_MOST_BYTES];
    buffer_add_bytes(buffer, bytes, utf8_encode(character, bytes));
}

void buffer_add_safe(Buffer *buffer, const char *text)
{
    while (*text)
        buffer_add_char(buffer, unicode_safe(utf8_next(&text)));
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        return;
    make_room(buffer, (size_t)length);
    va_start(arguments, format);
    vsnprintf(buffer->bytes + buffer->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->length += (size_t)length;
}

void buffer_shorten(Buffer *buffer, size_t length)
{
    if (length >= buffer->length)
        return;
    buffer->length = length;
    buffer->bytes[length] = '\0';
    buffer->capacity = length + 1;
    buffer->bytes = xrealloc(buffer->bytes, buffer->capacity);
}

void buffer_clear(Buffer *buffer)
{
    buffer->length = 0;
    if (buffer->bytes)
        buffer->bytes[0] = '\0';
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
