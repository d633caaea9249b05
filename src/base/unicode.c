#include "base/unicode.h"

#include "base/array.h"

#include <limits.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>

#ifdef __APPLE__
#define UTF8_LOCALE "UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif

typedef struct {
    uint32_t first, last;
} Range;

/* Controls, line separators, the overrides of writing direction, and surrogates. */
static const Range UNSAFE[] = {{0x00, 0x1F},     {0x7F, 0x9F},     {0x2028, 0x202E},
                               {0x2066, 0x2069}, {0xD800, 0xDFFF}, {0x110000, UINT32_MAX}};

/* The blocks of punctuation, symbols, spaces and private use. */
static const Range NOT_LETTERS[] = {
    {0x00, 0x40},         {0x5B, 0x60},     {0x7B, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB9},
    {0xBB, 0xBF},         {0xD7, 0xD7},     {0xF7, 0xF7},     {0x0660, 0x066D}, {0x2000, 0x2BFF},
    {0x2E00, 0x2E7F},     {0x3000, 0x3004}, {0x3008, 0x303F}, {0xD800, 0xF8FF}, {0xFE00, 0xFE6F},
    {0xFEFF, 0xFF20},     {0xFF3B, 0xFF40}, {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FFFF},
    {0xE0000, UINT32_MAX}};

static bool is_in(const Range *ranges, size_t count, uint32_t character)
{
    for (size_t i = 0; i < count && ranges[i].first <= character; i++)
        if (character <= ranges[i].last)
            return true;
    return false;
}

bool unicode_start(void)
{
    return setlocale(LC_CTYPE, UTF8_LOCALE) != NULL;
}

uint32_t utf8_next(const char **text)
{
    if ((unsigned char)**text < 0x80)
        return (uint32_t) * (*text)++;
    wchar_t character = 0;
    const size_t count = mbrtowc(&character, *text, UTF8_MOST_BYTES, &(mbstate_t){0});
    *text += count <= UTF8_MOST_BYTES ? count : 1;
    return count <= UTF8_MOST_BYTES ? (uint32_t)character : UNICODE_INVALID;
}

size_t utf8_encode(uint32_t character, char bytes[static UTF8_MOST_BYTES])
{
    char encoded[MB_LEN_MAX];
    const size_t count = wcrtomb(encoded, (wchar_t)character, &(mbstate_t){0});
    if (count > UTF8_MOST_BYTES)
        return 0;
    memcpy(bytes, encoded, count);
    return count;
}

int utf8_width(const char *text)
{
    int width = 0;
    while (*text)
        width += unicode_width(utf8_next(&text));
    return width;
}

int utf8_fit(const char *text, int cells)
{
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        cells -= unicode_width(utf8_next(&next));
        if (cells < 0)
            break;
    }
    return (int)(end - text);
}

int unicode_width(uint32_t character)
{
    return abs(wcwidth((wchar_t)character)); /* an unknown character gives -1, and takes a cell */
}

uint32_t unicode_safe(uint32_t character)
{
    return is_in(UNSAFE, COUNT_OF(UNSAFE), character) ? UNICODE_REPLACEMENT : character;
}

bool unicode_is_letter(uint32_t character)
{
    return !is_in(NOT_LETTERS, COUNT_OF(NOT_LETTERS), character);
}
