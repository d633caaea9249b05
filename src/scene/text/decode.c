/* The C library's iconv is not used, since it loads shared libraries even into a static program. */
#include "scene/text/decode.h"

#include "base/unicode.h"

#include <string.h>
#include <wchar.h>

enum { BYTE_ORDER_MARK = 0xFEFF, DOS_END_OF_FILE = 0x1A };

/* Bytes 0x80 to 0x9F. The rest of Windows-1252 is the same as Unicode. */
static const wchar_t WINDOWS_1252[] = L"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

typedef struct {
    const char *next, *end;
    size_t unit; /* bytes: 1 for UTF-8, 2 for UTF-16 and 4 for UTF-32 */
    bool is_big_endian, has_guessed;
} Decoder;

static Decoder decoder_of(const Buffer *bytes)
{
    const char *start = buffer_text(bytes);
    Decoder decoder = {start, start + bytes->length, .unit = 1};
    const bool is_long = bytes->length >= 4;
    if (is_long && (memcmp(start, "\xFF\xFE\0\0", 4) == 0 || memcmp(start, "\0\0\xFE\xFF", 4) == 0))
        decoder.unit = 4;
    /* With no mark, every other byte of UTF-16 is zero. */
    else if (strncmp(start, "\xFF\xFE", 2) == 0 || strncmp(start, "\xFE\xFF", 2) == 0 ||
             (is_long && !start[0] == !start[2] && !start[1] == !start[3] &&
              !start[0] != !start[1]))
        decoder.unit = 2;
    decoder.is_big_endian = start[0] == '\0' || start[0] == '\xFE';
    return decoder;
}

static bool has_more(const Decoder *decoder)
{
    return (size_t)(decoder->end - decoder->next) >= decoder->unit;
}

static uint32_t next_unit(Decoder *decoder)
{
    uint32_t value = 0;
    for (size_t i = 0; i < decoder->unit; i++)
        value |= (uint32_t)(unsigned char)*decoder->next++
                 << 8 * (decoder->is_big_endian ? decoder->unit - 1 - i : i);
    return value;
}

static uint32_t next_character(Decoder *decoder)
{
    if (decoder->unit == 1) {
        const unsigned char byte = (unsigned char)*decoder->next;
        const uint32_t character = utf8_next(&decoder->next);
        if (character != UNICODE_INVALID)
            return character;
        decoder->has_guessed = true;
        return byte >= 0x80 && byte < 0xA0 ? (uint32_t)WINDOWS_1252[byte - 0x80] : byte;
    }
    const uint32_t first = next_unit(decoder);
    Decoder after = *decoder;
    const uint32_t second = first >> 10 == 0xD800 >> 10 && has_more(&after) ? next_unit(&after) : 0;
    if (second >> 10 != 0xDC00 >> 10)
        return first;
    *decoder = after; /* a pair of surrogates */
    return 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
}

bool decode_looks_binary(const Buffer *bytes)
{
    Decoder decoder = decoder_of(bytes);
    if (decoder.unit == 1)
        return strlen(decoder.next) < bytes->length;
    while (has_more(&decoder))
        if (next_unit(&decoder) == 0)
            return true;
    return false;
}

DecodeResult decode_text(const Buffer *bytes, Buffer *text)
{
    if (decode_looks_binary(bytes))
        return DECODE_BINARY;
    Decoder decoder = decoder_of(bytes);
    size_t returns = 0; /* in a row: each ends a line, unless a newline follows them */
    while (has_more(&decoder)) {
        const uint32_t character = next_character(&decoder);
        if (character == '\r') {
            returns++;
            continue;
        }
        for (returns = character == '\n' ? 0 : returns; returns > 0; returns--)
            buffer_add(text, "\n");
        if (character == '\n' || character == '\t' || character == '\f')
            buffer_add_char(text, character == '\f' ? ' ' : character);
        else if (character != BYTE_ORDER_MARK &&
                 (character != DOS_END_OF_FILE || has_more(&decoder)))
            buffer_add_char(text, unicode_safe(character));
        /* Most of a large file is plain ASCII, which is copied in runs. */
        const char *run = decoder.next;
        while (decoder.unit == 1 && *decoder.next >= ' ' && *decoder.next <= '~')
            decoder.next++;
        buffer_add_bytes(text, run, (size_t)(decoder.next - run));
    }
    if (text->length == 0 || text->bytes[text->length - 1] != '\n')
        buffer_add(text, "\n");
    return decoder.has_guessed ? DECODE_GUESSED : DECODE_OK;
}
