#include "scene/decode.h"

#include "base/unicode.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, DOS_END_OF_FILE = 0x1A };

typedef struct {
    const char *next, *end;
    size_t unit; /* bytes in a code unit: 1, 2 or 4 */
    bool big_endian;
    bool windows_1252;
} Decoder;

static Decoder decoder_for(const Buffer *bytes)
{
    const char *start = buffer_text(bytes);
    Decoder decoder = {.next = start, .end = start + bytes->length, .unit = 1};
    if (bytes->length >= 4 &&
        (memcmp(start, "\xFF\xFE\0\0", 4) == 0 || memcmp(start, "\0\0\xFE\xFF", 4) == 0)) {
        decoder.unit = 4;
        decoder.big_endian = start[0] == 0;
    } else if (bytes->length >= 2 &&
               (memcmp(start, "\xFF\xFE", 2) == 0 || memcmp(start, "\xFE\xFF", 2) == 0)) {
        decoder.unit = 2;
        decoder.big_endian = start[0] == '\xFE';
    } else if (bytes->length >= 4 && !start[0] == !start[2] && !start[1] == !start[3] &&
               !start[0] != !start[1]) {
        decoder.unit = 2; /* UTF-16 with no mark: every other byte is zero */
        decoder.big_endian = start[0] == 0;
    }
    return decoder;
}

static bool has_more(const Decoder *decoder)
{
    return (size_t)(decoder->end - decoder->next) >= decoder->unit;
}

static uint32_t next_unit(Decoder *decoder)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < decoder->unit; i++)
        unit = unit << 8 |
               (unsigned char)decoder->next[decoder->big_endian ? i : decoder->unit - 1 - i];
    decoder->next += decoder->unit;
    return unit;
}

static uint32_t from_windows_1252(uint32_t byte)
{
    static const uint16_t DIFFERENT[] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? DIFFERENT[byte - 0x80] : byte;
}

static uint32_t next_character(Decoder *decoder)
{
    if (decoder->unit == 1) {
        const unsigned char byte = (unsigned char)*decoder->next;
        const uint32_t character = utf8_next(&decoder->next);
        if (character != UNICODE_INVALID)
            return character;
        decoder->windows_1252 = true;
        return from_windows_1252(byte);
    }
    const uint32_t unit = next_unit(decoder);
    if (unit < 0xD800 || unit > 0xDBFF || !has_more(decoder))
        return unit;
    Decoder ahead = *decoder;
    const uint32_t low = next_unit(&ahead);
    if (low < 0xDC00 || low > 0xDFFF)
        return unit;
    *decoder = ahead;
    return 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
}

bool decode_looks_binary(const Buffer *bytes)
{
    Decoder decoder = decoder_for(bytes);
    if (decoder.unit == 1)
        return memchr(decoder.next, 0, bytes->length) != NULL;
    while (has_more(&decoder))
        if (next_unit(&decoder) == 0)
            return true;
    return false;
}

static void copy_plain_ascii(Decoder *decoder, Buffer *text)
{
    const char *start = decoder->next;
    while ((*decoder->next >= ' ' && *decoder->next <= '~') || *decoder->next == '\n')
        decoder->next++;
    buffer_add_bytes(text, start, (size_t)(decoder->next - start));
}

DecodeResult decode_text(const Buffer *bytes, Buffer *text)
{
    if (decode_looks_binary(bytes))
        return DECODE_BINARY;
    Decoder decoder = decoder_for(bytes);
    size_t returns = 0; /* in a row: each ends a line, unless a newline follows them */
    while (has_more(&decoder)) {
        const uint32_t character = next_character(&decoder);
        if (character == '\r') {
            returns++;
            continue;
        }
        for (returns = character == '\n' ? 0 : returns; returns > 0; returns--)
            buffer_add(text, "\n");
        if (character == '\n' || character == '\t')
            buffer_add_char(text, character);
        else if (character == '\f')
            buffer_add(text, " ");
        else if (character != BYTE_ORDER_MARK &&
                 (character != DOS_END_OF_FILE || has_more(&decoder)))
            buffer_add_char(text, unicode_safe(character));
        if (decoder.unit == 1)
            copy_plain_ascii(&decoder, text);
    }
    if (text->length == 0 || text->bytes[text->length - 1] != '\n')
        buffer_add(text, "\n");
    return decoder.windows_1252 ? DECODE_GUESSED : DECODE_OK;
}
