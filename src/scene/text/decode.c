#include "scene/text/decode.h"

#include "base/unicode.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, DOS_END_OF_FILE = 0x1A, CHUNK = 4096 };

typedef struct {
    const char *name;
    size_t unit; /* bytes */
} Encoding;

static Encoding encoding_of(const Buffer *bytes)
{
    const char *start = buffer_text(bytes);
    if (bytes->length >= 4 &&
        (memcmp(start, "\xFF\xFE\0\0", 4) == 0 || memcmp(start, "\0\0\xFE\xFF", 4) == 0))
        return (Encoding){"UTF-32", 4};
    if (bytes->length >= 2 &&
        (memcmp(start, "\xFF\xFE", 2) == 0 || memcmp(start, "\xFE\xFF", 2) == 0))
        return (Encoding){"UTF-16", 2};
    /* With no mark, every other byte of UTF-16 is zero. */
    if (bytes->length >= 4 && !start[0] == !start[2] && !start[1] == !start[3] &&
        !start[0] != !start[1])
        return (Encoding){start[0] ? "UTF-16LE" : "UTF-16BE", 2};
    return (Encoding){"UTF-8", 1};
}

bool decode_looks_binary(const Buffer *bytes)
{
    const size_t unit = encoding_of(bytes).unit;
    if (unit == 1)
        return strlen(buffer_text(bytes)) < bytes->length;
    for (size_t i = 0; i + unit <= bytes->length; i += unit)
        if (memcmp(&bytes->bytes[i], "\0\0\0", unit) == 0)
            return true;
    return false;
}

/* `returns` counts those in a row so far: each ends a line, unless a newline follows them. */
static void add_cleaned(const char *chunk, bool is_last, size_t *returns, Buffer *text)
{
    while (*chunk) {
        const uint32_t character = utf8_next(&chunk);
        if (character == '\r') {
            ++*returns;
            continue;
        }
        for (*returns = character == '\n' ? 0 : *returns; *returns > 0; --*returns)
            buffer_add(text, "\n");
        if (character == '\n' || character == '\t')
            buffer_add_char(text, character);
        else if (character == '\f')
            buffer_add(text, " ");
        else if (character != BYTE_ORDER_MARK &&
                 !(character == DOS_END_OF_FILE && is_last && !*chunk))
            buffer_add_char(text, unicode_safe(character));
        const char *plain = chunk;
        while ((*chunk >= ' ' && *chunk <= '~') || *chunk == '\n')
            chunk++;
        buffer_add_bytes(text, plain, (size_t)(chunk - plain));
    }
}

/* Fills the chunk with UTF-8. False if it stopped at something that is not in the encoding. */
static bool convert(iconv_t converter, char **bytes, size_t *left, char chunk[static CHUNK])
{
    size_t room = CHUNK - 1;
    const bool is_valid =
        iconv(converter, bytes, left, &chunk, &room) != (size_t)-1 || errno == E2BIG;
    *chunk = '\0';
    return is_valid;
}

static bool is_open(iconv_t converter)
{
    return (intptr_t)converter != -1;
}

DecodeResult decode_text(const Buffer *bytes, Buffer *text)
{
    if (decode_looks_binary(bytes))
        return DECODE_BINARY;
    const Encoding encoding = encoding_of(bytes);
    iconv_t converter = iconv_open("UTF-8", encoding.name);
    if (!is_open(converter) && errno == EINVAL)
        return DECODE_NO_CONVERTER;
    iconv_t legacy = iconv_open("UTF-8", "WINDOWS-1252");
    DecodeResult result = DECODE_OK;
    char *next = bytes->bytes;
    char chunk[CHUNK];
    size_t returns = 0;
    text->failed |= !is_open(converter);
    for (size_t left = bytes->length; left >= encoding.unit && !text->failed;) {
        const bool is_valid = convert(converter, &next, &left, chunk);
        add_cleaned(chunk, left == 0, &returns, text);
        if (is_valid || left < encoding.unit)
            continue;
        if (encoding.unit == 1 && !is_open(legacy)) {
            result = DECODE_NO_CONVERTER;
            break;
        }
        if (encoding.unit > 1 || !convert(legacy, &(char *){next}, &(size_t){1}, chunk))
            snprintf(chunk, sizeof chunk, "\uFFFD");
        add_cleaned(chunk, false, &returns, text);
        next += encoding.unit;
        left -= encoding.unit;
        result = encoding.unit == 1 ? DECODE_GUESSED : result;
    }
    if (is_open(converter))
        iconv_close(converter);
    if (is_open(legacy))
        iconv_close(legacy);
    if (text->length == 0 || text->bytes[text->length - 1] != '\n')
        buffer_add(text, "\n");
    return result;
}
