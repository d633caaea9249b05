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

bool cursor_sees(Cursor cursor, const char *characters)
{
    cursor_skip_spaces(&cursor);
    return cursor_peek(&cursor) != '\0' && strchr(characters, cursor_peek(&cursor));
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
    const char *text = cursor->spot.at;
    if (next == CURSOR_FOREIGN) {
        const uint32_t character = utf8_next(&text);
        return unicode_is_letter(character) || unicode_is_subscript(character);
    }
    return (next >= 'a' && next <= 'z') || (next >= '0' && next <= '9') || next == '_' ||
           next == '-';
}

Word cursor_word(Cursor *cursor)
{
    Word word = {""};
    cursor_skip_spaces(cursor);
    for (size_t length = 0; continues_word(cursor); cursor_step(cursor))
        if (length + 1 < sizeof word.text)
            word.text[length++] = cursor_peek(cursor);
    return word;
}

Word span_word(Span span)
{
    const Line text = span_text(span);
    Cursor cursor = cursor_on(text.text, NULL, NULL);
    return cursor_word(&cursor);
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
    size_t count = 0;
    for (int digit = 0; digit < 10 && count < 3; digit++) {
        if (cursor_accept_text(&ahead, DIGITS[digit])) {
            size = 10 * size + digit;
            count++;
            digit = -1;
        }
    }
    if (count > 0) {
        *cursor = ahead;
        *power = sign * size;
    }
    return count > 0;
}

bool cursor_is_at_option(Cursor cursor)
{
    return cursor_name(&cursor, true).length > 0 && cursor_accept(&cursor, '=');
}

/* A number's characters, in the form that strtod reads. */
typedef struct {
    char text[400];
    size_t length;
} Digits;

/* Steps past any of these characters that come next, up to `most` of them, and returns how many. */
static size_t take(Cursor *cursor, const char *characters, size_t most, Digits *digits)
{
    size_t count = 0;
    for (char next = cursor_peek(cursor); count < most && next && strchr(characters, next);
         next = cursor_peek(cursor), count++) {
        if (++digits->length < sizeof digits->text)
            digits->text[digits->length - 1] = (char)(next == ',' ? '.' : next);
        cursor_step(cursor);
    }
    return count;
}

static const char DECIMAL_DIGITS[] = "0123456789";

/* Whether this character comes next, and then a digit, which after an e may have a sign. */
static bool leads_digit(Cursor cursor, char character)
{
    if (cursor_peek(&cursor) != character)
        return false;
    cursor_step(&cursor);
    if (character == 'e' && (cursor_peek(&cursor) == '-' || cursor_peek(&cursor) == '+'))
        cursor_step(&cursor);
    return cursor_is_at_digit(&cursor);
}

/* Two points make a range, as in 1..9. */
static bool is_at_point(Cursor cursor)
{
    const char next = cursor_peek(&cursor);
    cursor_step(&cursor);
    return next == '.' && cursor_peek(&cursor) != '.';
}

bool number_refuse(const Cursor *start)
{
    return cursor_error(
        start, "expected a finite number, like 2, -0.5, 1e-3, 2*pi/3 or 5 cm, but found %s",
        cursor_quote(start).text);
}

bool number_read(Cursor *cursor, bool comma_is_decimal, double *value)
{
    const Cursor start = cursor_skip_spaces(cursor);
    Digits digits = {.length = 0};
    take(cursor, "+-", 1, &digits);
    cursor_skip_spaces(cursor);
    const bool has_leading_zero = cursor_peek(cursor) == '0';
    const size_t whole = take(cursor, DECIMAL_DIGITS, SIZE_MAX, &digits);
    const bool has_comma = comma_is_decimal && leads_digit(*cursor, ',');
    take(cursor, ".,", has_comma || is_at_point(*cursor), &digits);
    const size_t decimals = take(cursor, DECIMAL_DIGITS, SIZE_MAX, &digits);
    const bool has_exponent = whole + decimals > 0 && leads_digit(*cursor, 'e');
    take(cursor, "e+-", has_exponent ? 2 : 0, &digits);
    take(cursor, DECIMAL_DIGITS, SIZE_MAX, &digits);
    const bool may_be_thousands = has_comma && whole >= 1 && whole <= 3 && !has_leading_zero &&
                                  decimals == 3 && !has_exponent;
    if (may_be_thousands || (comma_is_decimal && leads_digit(*cursor, ',')))
        return cursor_error(&start,
                            "%s is ambiguous: a comma could mark thousands or decimals; leave it "
                            "out, or write a decimal point",
                            cursor_quote(&start).text);
    if (whole + decimals == 0 || digits.length >= sizeof digits.text || is_at_point(*cursor))
        return number_refuse(&start);
    *value = strtod(digits.text, NULL);
    return true;
}

bool number_check(const Cursor *start, double value)
{
    return fabs(value) <= CAROM_LARGEST ||
           cursor_error(start, "%s is past the limit: a number's size is at most 1e40",
                        cursor_quote(start).text);
}
