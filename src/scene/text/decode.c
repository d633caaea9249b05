/* The C library's iconv is not used, since it loads shared libraries even into a static program. */
#include "scene/text/decode.h"

#include "base/unicode.h"

#include <string.h>
#include <wchar.h>

enum { BYTE_ORDER_MARK = 0xFEFF, DOS_END_OF_FILE = 0x1A };

/* Bytes 0x80 to 0x9F. The rest of Windows-1252 is the same as Unicode. */
static const wchar_t WINDOWS_1252[] = L"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

/* In bytes: 1 for UTF-8, 2 for UTF-16 and 4 for UTF-32. */
static size_t unit_size(const Buffer *bytes)
{
    const char *start = buffer_text(bytes);
    const bool is_long = bytes->length >= 4;
    if (is_long && (memcmp(start, "\xFF\xFE\0\0", 4) == 0 || memcmp(start, "\0\0\xFE\xFF", 4) == 0))
        return 4;
    if (strncmp(start, "\xFF\xFE", 2) == 0 || strncmp(start, "\xFE\xFF", 2) == 0)
        return 2;
    /* With no mark, every other byte of UTF-16 is zero. */
    return is_long && !start[0] == !start[2] && !start[1] == !start[3] && !start[0] != !start[1]
               ? 2
               : 1;
}

/* A code unit of UTF-16 or UTF-32; or 0 past the end. */
static uint32_t unit_at(const Buffer *bytes, size_t offset, size_t size)
{
    const bool is_big_endian = bytes->bytes[0] == '\0' || bytes->bytes[0] == '\xFE';
    uint32_t unit = 0;
    for (size_t i = 0; i < size && offset + size <= bytes->length; i++)
        unit = unit << 8 | (unsigned char)bytes->bytes[offset + (is_big_endian ? i : size - 1 - i)];
    return unit;
}

bool decode_looks_binary(const Buffer *bytes)
{
    const size_t size = unit_size(bytes);
    for (size_t offset = 0; size > 1 && offset + size <= bytes->length; offset += size)
        if (unit_at(bytes, offset, size) == 0)
            return true;
    return size == 1 && strlen(buffer_text(bytes)) < bytes->length;
}

/* Steps past one character. A byte that is no UTF-8 is read as Windows-1252. */
static uint32_t next_character(const Buffer *bytes, size_t size, size_t *offset,
                               DecodeResult *result)
{
    if (size > 1) {
        const uint32_t first = unit_at(bytes, *offset, size);
        const uint32_t second = unit_at(bytes, *offset + size, size);
        const bool are_surrogates = first >> 10 == 0xD800 >> 10 && second >> 10 == 0xDC00 >> 10;
        *offset += are_surrogates ? 2 * size : size;
        return are_surrogates ? 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF)) : first;
    }
    const char *next = &bytes->bytes[*offset];
    const unsigned char byte = (unsigned char)*next;
    const uint32_t character = utf8_next(&next);
    *offset = (size_t)(next - bytes->bytes);
    if (character != UNICODE_INVALID)
        return character;
    *result = DECODE_GUESSED;
    return byte >= 0x80 && byte < 0xA0 ? (uint32_t)WINDOWS_1252[byte - 0x80] : byte;
}

DecodeResult decode_text(const Buffer *bytes, Buffer *text)
{
    const size_t size = unit_size(bytes);
    DecodeResult result = DECODE_OK;
    if (decode_looks_binary(bytes))
        return DECODE_BINARY;
    uint32_t last = 0;
    for (size_t offset = 0; offset + size <= bytes->length;) {
        const uint32_t character = next_character(bytes, size, &offset, &result);
        if (character == '\r' || (character == '\n' && last != '\r'))
            buffer_add(text, "\n");
        else if (character == '\t' || character == '\f')
            buffer_add(text, character == '\t' ? "\t" : " ");
        else if (character != '\n' && character != BYTE_ORDER_MARK && character != DOS_END_OF_FILE)
            buffer_add_char(text, unicode_safe(character));

        /* Most of a large file is plain ASCII, which is copied in runs. */
        const size_t start = offset;
        while (size == 1 && bytes->bytes[offset] >= ' ' && bytes->bytes[offset] <= '~')
            offset++;
        buffer_add_bytes(text, &bytes->bytes[start], offset - start);
        last = offset > start ? 0 : character;
    }
    if (text->length == 0 || text->bytes[text->length - 1] != '\n')
        buffer_add(text, "\n");
    return result;
}
