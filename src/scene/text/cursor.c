#include "scene/text/cursor.h"

#include "base/unicode.h"

#include <carom/world.h>

#include <stdio.h>
#include <stdlib.h>

Span span_trimmed(const char *start, const char *end)
{
    while (end > start && end[-1] == ' ')
        end--;
    return (Span){start, (size_t)(end - start)};
}

size_t span_find(Span span, const char *const *words)
{
    size_t index = 0;
    while (words[index] && !span_equals(span, words[index]))
        index++;
    return index;
}

bool span_equals(Span span, const char *text)
{
    return strncmp(text, span.start, span.length) == 0 && text[span.length] == '\0';
}

Line span_text(Span span)
{
    enum { LONGEST = 200, CELLS = 40 };
    return line_cut(
        line_of("%.*s", span.length < LONGEST ? (int)span.length : LONGEST, span.start).text,
        CELLS);
}

Cursor cursor_on(const char *text, const struct Scene *scene, Report *report)
{
    return (Cursor){{.line = 1, .line_start = text, .at = text}, report, .scene = scene};
}

bool cursor_error(const Cursor *cursor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add(cursor->report, cursor->spot, false, format, arguments);
    va_end(arguments);
    return false;
}

static char fold(uint32_t character)
{
    if (character >= 0xFF01 && character <= 0xFF5E) /* full-width ASCII */
        character -= 0xFF01 - '!';
    if (character >= 'A' && character <= 'Z')
        return (char)(character - 'A' + 'a');
    if (character == '\n')
        return '\0';
    if (character < 0x80)
        return (char)(character == '\t' ? ' ' : character);
    if (character == 0x2212 || (character >= 0x2010 && character <= 0x2013)) /* minus, dashes */
        return '-';
    if (character == 0xA0 || (character >= 0x2000 && character <= 0x200B) || character == 0x202F ||
        character == 0x2060 || character == 0x3000)
        return ' ';
    if (character == 0x201C || character == 0x201D) /* curly quotes */
        return '"';
    if (character == 0xD7 || character == 0xB7 || character == 0x22C5) /* times */
        return '*';
    if (character == 0xF7)
        return '/';
    return character == 0x3001 ? ',' : CURSOR_FOREIGN; /* the ideographic comma */
}

char cursor_peek(const Cursor *cursor)
{
    const char *text = cursor->spot.at;
    if (*text >= ' ' && *text < 'A') /* digits and punctuation are most of a large file */
        return *text;
    return fold(utf8_next(&text));
}

void cursor_step(Cursor *cursor)
{
    const unsigned char byte = (unsigned char)*cursor->spot.at;
    if (byte >= 0x80)
        utf8_next(&cursor->spot.at);
    else if (byte != '\n' && byte != '\0')
        cursor->spot.at++;
}

Cursor cursor_skip_spaces(Cursor *cursor)
{
    while (cursor_peek(cursor) == ' ')
        cursor_step(cursor);
    return *cursor;
}

static bool is_one_of(char character, const char *characters)
{
    return character != '\0' && strchr(characters, character);
}

bool cursor_sees(Cursor cursor, const char *characters)
{
    cursor_skip_spaces(&cursor);
    return is_one_of(cursor_peek(&cursor), characters);
}

bool cursor_accept(Cursor *cursor, char expected)
{
    cursor_skip_spaces(cursor);
    if (cursor_peek(cursor) != expected)
        return false;
    cursor_step(cursor);
    return true;
}

bool cursor_at_end(Cursor *cursor)
{
    cursor_skip_spaces(cursor);
    return cursor_peek(cursor) == '\0' || cursor_peek(cursor) == '#';
}

bool cursor_next_line(Cursor *cursor)
{
    const char *end = strchr(cursor->spot.at, '\n');
    if (!end || end[1] == '\0')
        return false;
    cursor->spot.line++;
    cursor->spot.at = cursor->spot.line_start = end + 1;
    return true;
}

static bool continues_word(const Cursor *cursor)
{
    const char next = cursor_peek(cursor);
    if (next != CURSOR_FOREIGN)
        return (next >= 'a' && next <= 'z') || (next >= '0' && next <= '9') || next == '_' ||
               next == '-';
    const uint32_t character = utf8_next(&(const char *){cursor->spot.at});
    return unicode_is_letter(character) || unicode_is_subscript(character);
}

Word span_word(Span span)
{
    const char *end = span_end(span);
    Word word = {""};
    for (size_t i = 0; i + 1 < sizeof word.text && span.start < end; i++)
        word.text[i] = fold(utf8_next(&span.start));
    return word;
}

Word cursor_word(Cursor *cursor)
{
    return span_word(cursor_name(cursor, true));
}

Span cursor_name(Cursor *cursor, bool takes_hyphens)
{
    cursor_skip_spaces(cursor);
    const char *start = cursor->spot.at;
    while (continues_word(cursor) && (takes_hyphens || cursor_peek(cursor) != '-'))
        cursor_step(cursor);
    return (Span){start, (size_t)(cursor->spot.at - start)};
}

bool cursor_accept_word(Cursor *cursor, const char *word)
{
    Cursor ahead = *cursor;
    cursor_skip_spaces(&ahead);
    if (cursor_peek(&ahead) != word[0] || strcmp(cursor_word(&ahead).text, word) != 0)
        return false;
    *cursor = ahead;
    return true;
}

bool cursor_expect_end(Cursor *cursor)
{
    return cursor_at_end(cursor) ||
           cursor_error(cursor, "expected nothing more, but found %s", cursor_quote(cursor).text);
}

bool cursor_expect(Cursor *cursor, char sign, const char *example)
{
    return cursor_accept(cursor, sign) ||
           cursor_error(cursor, "expected '%c' but found %s; write it like %s", sign,
                        cursor_quote(cursor).text, example);
}

Word cursor_quote(const Cursor *cursor)
{
    enum { LONGEST = 40 };
    Cursor end = *cursor;
    Word word = {"the end of the line"};
    do
        cursor_step(&end);
    while (!strchr(" =();", cursor_peek(&end)) && end.spot.at - cursor->spot.at < LONGEST);
    if (cursor_peek(cursor) != '\0')
        snprintf(word.text, sizeof word.text, "'%.*s'", (int)(end.spot.at - cursor->spot.at),
                 cursor->spot.at);
    return word;
}

const char *cursor_end_of_statement(Cursor cursor)
{
    const char *end = cursor.spot.at;
    bool is_quoted = false;
    for (char last = ' '; cursor_peek(&cursor) != '\0';) {
        const char next = cursor_peek(&cursor);
        if (next == '#' && !is_quoted && last != '=') /* after = it starts a colour */
            break;
        is_quoted ^= next == '"';
        cursor_step(&cursor);
        if (next != ' ') {
            last = next;
            end = cursor.spot.at;
        }
    }
    return end;
}

Line cursor_rest(Cursor cursor)
{
    cursor_skip_spaces(&cursor);
    const char *start = cursor.spot.at;
    return line_of("%.*s", (int)(cursor_end_of_statement(cursor) - start), start);
}

bool cursor_quoted(Cursor *cursor, Span *text)
{
    const Cursor start = cursor_skip_spaces(cursor);
    const bool is_opened = cursor_accept(cursor, '"');
    text->start = cursor->spot.at;
    while (cursor_peek(cursor) != '\0' && cursor_peek(cursor) != '"')
        cursor_step(cursor);
    text->length = (size_t)(cursor->spot.at - text->start);
    return (is_opened && cursor_accept(cursor, '"')) ||
           cursor_error(&start, "expected text between double quotes, like \"speed\"");
}

bool cursor_accept_text(Cursor *cursor, const char *text)
{
    const bool is_next = strncmp(cursor->spot.at, text, strlen(text)) == 0;
    cursor->spot.at += is_next ? strlen(text) : 0;
    return is_next;
}

bool cursor_accept_raised(Cursor *cursor, int *power)
{
    static const char *const DIGITS[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (cursor_peek(cursor) != CURSOR_FOREIGN)
        return false;
    Cursor ahead = *cursor;
    const int sign = cursor_accept_text(&ahead, "⁻") ? -1 : 1;
    int size = 0;
    for (int count = 0; count < 3; count++) {
        int digit = 0;
        while (digit < 10 && !cursor_accept_text(&ahead, DIGITS[digit]))
            digit++;
        if (digit == 10)
            return count > 0;
        size = 10 * size + digit;
        *power = sign * size;
        *cursor = ahead;
    }
    return true;
}

bool cursor_is_at_option(Cursor cursor)
{
    return cursor_name(&cursor, true).length > 0 && cursor_accept(&cursor, '=');
}

bool number_refuse(const Cursor *start)
{
    return cursor_error(
        start, "expected a finite number, like 2, -0.5, 1e-3, 2*pi/3 or 5 cm, but found %s",
        cursor_quote(start).text);
}

bool number_read(Cursor *cursor, bool comma_is_decimal, double *value)
{
    static const char DIGITS[] = "0123456789";
    const Cursor start = cursor_skip_spaces(cursor);
    const double sign = !cursor_accept(cursor, '+') && cursor_accept(cursor, '-') ? -1 : 1;
    char text[400] = ""; /* what may be part of it, as strtod reads that */
    Cursor ahead = cursor_skip_spaces(cursor);
    for (size_t i = 0; i + 1 < sizeof text && is_one_of(cursor_peek(&ahead), "0123456789.,e+-");
         i++) {
        text[i] = cursor_peek(&ahead);
        cursor_step(&ahead);
    }

    const size_t whole = strspn(text, DIGITS);
    const size_t decimals =
        comma_is_decimal && text[whole] == ',' ? strspn(&text[whole + 1], DIGITS) : 0;
    if (decimals > 0)
        text[whole] = '.';
    else if (strncmp(&text[whole], "..", 2) == 0) /* a range, as in 1..9 */
        text[whole] = '\0';
    char *end = text;
    *value = whole > 0 || *text == '.' ? sign * strtod(text, &end) : 0;
    const size_t length = (size_t)(end - text);
    for (size_t i = 0; i < length; i++)
        cursor_step(cursor);

    const bool may_be_thousands =
        decimals == 3 && whole >= 1 && whole <= 3 && *text != '0' && length == whole + 4;
    if (may_be_thousands || (comma_is_decimal && *end == ',' && strspn(end + 1, DIGITS) > 0))
        return cursor_error(&start,
                            "%s is ambiguous: a comma could mark thousands or decimals; leave it "
                            "out, or write a decimal point",
                            cursor_quote(&start).text);
    return (length > 0 && length + 1 < sizeof text && (*end != '.' || end[1] == '.')) ||
           number_refuse(&start);
}

bool number_check(const Cursor *start, double value)
{
    return fabs(value) <= CAROM_LARGEST ||
           cursor_error(start, "%s is past the limit: a number's size is at most 1e40",
                        cursor_quote(start).text);
}
