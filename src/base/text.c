#include "base/text.h"

#include "base/array.h"
#include "base/unicode.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

static void reserve(Buffer *buffer, size_t extra)
{
    const size_t needed = buffer->length + extra + 1;
    if (needed <= buffer->capacity)
        return;
    buffer->capacity = needed + needed / 4 + 64;
    buffer->bytes = xrealloc(buffer->bytes, buffer->capacity);
}

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t count)
{
    reserve(buffer, count);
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

void buffer_add_xml(Buffer *buffer, const char *text)
{
    while (*text) {
        const uint32_t character =
            *text == '\t' ? utf8_next(&text) : unicode_safe(utf8_next(&text));
        if (character == '<' || character == '>' || character == '&')
            buffer_printf(buffer, "&#%u;", character);
        else /* XML forbids U+FFFE and U+FFFF */
            buffer_add_char(buffer, (character | 1) == 0xFFFF ? UNICODE_REPLACEMENT : character);
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    need_memory(length >= 0);
    reserve(buffer, (size_t)length);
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

static const struct {
    uint32_t character;
    const char *spelling;
} SPELLINGS[] = {
    {U'°', " deg"},  {U'±', "+/-"},    {U'µ', "u"},     {U'·', "*"},    {U'¼', "(1/4)"},
    {U'½', "(1/2)"}, {U'¾', "(3/4)"},  {U'×', "x"},     {U'÷', "/"},    {U'Δ', "delta "},
    {U'Σ', "sum "},  {U'Ω', "Omega"},  {U'α', "alpha"}, {U'β', "beta"}, {U'γ', "gamma"},
    {U'θ', "theta"}, {U'λ', "lambda"}, {U'μ', "mu"},    {U'π', "pi"},   {U'ρ', "rho"},
    {U'τ', "tau"},   {U'φ', "phi"},    {U'ω', "omega"}, {U'–', "-"},    {U'—', "-"},
    {U'‘', "'"},     {U'’', "'"},      {U'“', "\""},    {U'”', "\""},   {U'…', "..."},
    {U'′', "'"},     {U'→', "->"},     {U'−', "-"},     {U'√', "sqrt"}, {U'∞', "infinity"},
    {U'≈', "~"},     {U'≠', "!="},     {U'≤', "<="},    {U'≥', ">="},
};

/* The digit or minus sign that a superscript stands for, or else \0. */
static char from_superscript(uint32_t character)
{
    for (size_t i = 0; i < 11; i++)
        if (U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻"[i] == character)
            return "0123456789-"[i];
    return '\0';
}

/* A word that is spelt out is kept apart from the letters beside it, as in mu N and 2pi*r. */
void buffer_add_plain(Buffer *buffer, const char *text)
{
    bool was_word = false;
    for (uint32_t last = ' ', character = 0; *text; last = character) {
        const char *start = text;
        size_t i = 0;
        character = utf8_next(&text);
        while (i < COUNT_OF(SPELLINGS) && SPELLINGS[i].character != character)
            i++;
        const char *spelling = i < COUNT_OF(SPELLINGS) ? SPELLINGS[i].spelling : "";
        const bool is_word =
            strlen(spelling) > 1 && isalpha(spelling[0]) && isalpha(spelling[strlen(spelling) - 1]);
        if (is_word ? was_word || (last < 0x80 && isalpha((int)last))
                    : was_word && character < 0x80 && isalpha((int)character))
            buffer_add(buffer, last == U'π' ? "*" : " ");
        was_word = is_word;
        if (*spelling)
            buffer_add(buffer, spelling);
        else if (from_superscript(character))
            buffer_printf(buffer, from_superscript(last) ? "%c" : "^%c",
                          from_superscript(character));
        else if (unicode_is_subscript(character))
            buffer_add_char(buffer, character - U'₀' + '0');
        else
            buffer_add_bytes(buffer, start, (size_t)(text - start));
    }
}

Line line_of(const char *format, ...)
{
    Line line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    return line;
}

Line line_cut(const char *text, int cells)
{
    return line_of("%.*s", utf8_fit(text, cells), text);
}

Line line_in_cells(const char *text, int cells)
{
    const Line cut = line_cut(text, cells);
    return line_of("%s%*s", cut.text, cells - utf8_width(cut.text), "");
}

Line line_as_sentence(const char *text)
{
    return line_of(!*text || strchr(".?!", text[strlen(text) - 1]) ? "%s" : "%s.", text);
}

enum { LONGEST_WORD = 24 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool alike(char a, char b)
{
    return (a | ' ') == (b | ' '); /* whatever the letter case */
}

/* The Damerau-Levenshtein distance: insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void spelling_consider(Spelling *spelling, const char *word)
{
    const size_t typed_length = strlen(spelling->typed);
    const size_t length = strlen(word);
    if (typed_length > LONGEST_WORD || length > LONGEST_WORD)
        return;
    size_t distance = edit_distance(spelling->typed, typed_length, word, length);
    if (typed_length >= 3 && strncmp(spelling->typed, word, typed_length) == 0)
        distance = least(distance, 1); /* an abbreviation */
    /* Any further apart, and they are more likely two words with different meanings. */
    const size_t most = typed_length >= 5 && alike(spelling->typed[0], word[0]) ? 2 : 1;
    const bool close = distance <= most && distance < length;
    if (close && (!spelling->best || distance < spelling->distance)) {
        spelling->best = word;
        spelling->distance = distance;
    }
}
