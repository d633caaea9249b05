#include "base/plain_text.h"

#include "base/array.h"
#include "base/unicode.h"

#include <ctype.h>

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

/* What it is on the line, or \0. */
static char lowered(uint32_t character)
{
    static const uint32_t RAISED[] = {U'⁰', U'¹', U'²', U'³', U'⁴', U'⁵',
                                      U'⁶', U'⁷', U'⁸', U'⁹', U'⁻'};
    for (size_t i = 0; i < COUNT_OF(RAISED); i++)
        if (RAISED[i] == character)
            return "0123456789-"[i];
    return '\0';
}

/* A word that is spelt out is kept apart from the letters beside it, as in mu N and 2pi*r.
 */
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
        else if (lowered(character))
            buffer_printf(buffer, lowered(last) ? "%c" : "^%c", lowered(character));
        else if (unicode_is_subscript(character))
            buffer_add_char(buffer, character - U'₀' + '0');
        else
            buffer_add_bytes(buffer, start, (size_t)(text - start));
    }
}
