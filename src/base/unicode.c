#include "base/unicode.h"

#include "base/array.h"

typedef struct {
    uint32_t first, last;
} Range;

/* The common combining marks and joiners. */
static const Range ZERO_WIDTH[] = {
    {0x0300, 0x036F}, {0x0483, 0x0489}, {0x0591, 0x05BD}, {0x0610, 0x061A}, {0x064B, 0x065F},
    {0x0900, 0x0902}, {0x093C, 0x093C}, {0x0941, 0x0948}, {0x094D, 0x094D}, {0x0E31, 0x0E31},
    {0x0E34, 0x0E3A}, {0x0E47, 0x0E4E}, {0x1160, 0x11FF}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF},
    {0x200B, 0x200F}, {0x2060, 0x2064}, {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F},
    {0xFE20, 0xFE2F}, {0xFEFF, 0xFEFF}};

/* East Asian wide and full-width characters, and emoji. */
static const Range WIDE[] = {{0x1100, 0x115F},   {0x231A, 0x231B},   {0x2614, 0x2615},
                             {0x26BD, 0x26BE},   {0x2705, 0x2705},   {0x2B50, 0x2B50},
                             {0x2E80, 0x303E},   {0x3041, 0xA4CF},   {0xAC00, 0xD7A3},
                             {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},   {0xFF01, 0xFF60},
                             {0xFFE0, 0xFFE6},   {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF},
                             {0x1F7E0, 0x1F7EB}, {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD}};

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

uint32_t utf8_next(const char **text)
{
    static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return UNICODE_INVALID;
    const size_t more = 1U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x3FU >> more);
    for (size_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return UNICODE_INVALID;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    if (character < LEAST[more] || character >= UNICODE_INVALID)
        return UNICODE_INVALID;
    *text += more;
    return character;
}

size_t utf8_encode(uint32_t character, char bytes[static UTF8_MOST_BYTES])
{
    static const uint32_t LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t more = 0U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = more; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(LEADS[more] | character);
    return more + 1;
}

int utf8_width(const char *text)
{
    int width = 0;
    while (*text)
        width += unicode_width(utf8_next(&text));
    return width;
}

int unicode_width(uint32_t character)
{
    if (is_in(ZERO_WIDTH, COUNT_OF(ZERO_WIDTH), character))
        return 0;
    return is_in(WIDE, COUNT_OF(WIDE), character) ? 2 : 1;
}

uint32_t unicode_safe(uint32_t character)
{
    return is_in(UNSAFE, COUNT_OF(UNSAFE), character) ? UNICODE_REPLACEMENT : character;
}

bool unicode_is_letter(uint32_t character)
{
    return !is_in(NOT_LETTERS, COUNT_OF(NOT_LETTERS), character);
}
