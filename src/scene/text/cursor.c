#include "scene/text/cursor.h"

#include "base/unicode.h"

#include <carom/world.h>

#include <stdlib.h>
#include <string.h>

Span span_of(const char *text)
{
    return (Span){text, strlen(text)};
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
    if (character == 0xD7 || character == 0xB7 || character == 0x22C5 ||
        character == 0xF7) /* times and over */
        return character == 0xF7 ? '/' : '*';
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

void cursor_skip_spaces(Cursor *cursor)
{
    while (cursor_peek(cursor) == ' ')
        cursor_step(cursor);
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

void cursor_skip_value(Cursor *cursor)
{
    cursor_skip_spaces(cursor);
    const bool is_point = cursor_peek(cursor) == '(';
    for (long depth = 0; cursor_peek(cursor) != '\0';) {
        const char next = cursor_peek(cursor);
        cursor_step(cursor);
        depth += (next == '(') - (next == ')');
        if (depth <= 0 && (is_point || next == ' '))
            break;
    }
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
    if (cursor_at_end(cursor))
        return true;
    report_error(cursor->report, cursor->spot, "expected nothing more, but found %s",
                 cursor_quote(cursor).text);
    return false;
}

Word cursor_quote(const Cursor *cursor)
{
    enum { LONGEST = 40 };
    Cursor end = *cursor;
    if (cursor_peek(&end) == '\0')
        return (Word){"the end of the line"};
    do
        cursor_step(&end);
    while (!strchr(" =();", cursor_peek(&end)) && end.spot.at - cursor->spot.at < LONGEST);
    Word word = {"'"};
    const size_t length = (size_t)(end.spot.at - cursor->spot.at);
    memcpy(&word.text[1], cursor->spot.at, length);
    word.text[length + 1] = '\'';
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

bool cursor_is_at_quote(const Cursor *cursor)
{
    return cursor_peek(cursor) == '"';
}

bool cursor_quoted(Cursor *cursor, Span *text)
{
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    cursor_step(cursor);
    text->start = cursor->spot.at;
    while (cursor_peek(cursor) != '\0' && !cursor_is_at_quote(cursor))
        cursor_step(cursor);
    text->length = (size_t)(cursor->spot.at - text->start);
    if (!cursor_is_at_quote(&start) || !cursor_is_at_quote(cursor)) {
        report_error(start.report, start.spot,
                     "expected text between double quotes, like \"speed\"");
        return false;
    }
    cursor_step(cursor);
    return true;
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

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static void take(Cursor *cursor, Digits *digits, char character)
{
    if (digits->length + 1 < sizeof digits->text)
        digits->text[digits->length] = character;
    digits->length++;
    cursor_step(cursor);
}

static size_t take_digits(Cursor *cursor, Digits *digits)
{
    const size_t before = digits->length;
    for (char next = cursor_peek(cursor); is_digit(next); next = cursor_peek(cursor))
        take(cursor, digits, next);
    return digits->length - before;
}

static void take_sign(Cursor *cursor, Digits *digits)
{
    if (cursor_peek(cursor) == '-' || cursor_peek(cursor) == '+')
        take(cursor, digits, cursor_peek(cursor));
}

static bool comma_then_digit(const Cursor *cursor)
{
    Cursor ahead = *cursor;
    cursor_step(&ahead);
    return cursor_peek(cursor) == ',' && is_digit(cursor_peek(&ahead));
}

/* Two points make a range, as in 1..9. */
static bool is_at_point(const Cursor *cursor)
{
    Cursor ahead = *cursor;
    cursor_step(&ahead);
    return cursor_peek(cursor) == '.' && cursor_peek(&ahead) != '.';
}

static bool is_at_exponent(const Cursor *cursor)
{
    Cursor ahead = *cursor;
    cursor_step(&ahead);
    if (cursor_peek(&ahead) == '-' || cursor_peek(&ahead) == '+')
        cursor_step(&ahead);
    return cursor_peek(cursor) == 'e' && is_digit(cursor_peek(&ahead));
}

bool number_refuse(const Cursor *start)
{
    report_error(start->report, start->spot,
                 "expected a finite number, like 2, -0.5, 1e-3, 2*pi/3 or 5 cm, but found %s",
                 cursor_quote(start).text);
    return false;
}

bool number_read(Cursor *cursor, bool comma_is_decimal, double *value)
{
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    Digits digits = {.length = 0};
    take_sign(cursor, &digits);
    cursor_skip_spaces(cursor);
    const bool leading_zero = cursor_peek(cursor) == '0';
    const size_t whole = take_digits(cursor, &digits);
    const bool has_comma = comma_is_decimal && comma_then_digit(cursor);
    size_t decimals = 0;
    if (has_comma || is_at_point(cursor)) {
        take(cursor, &digits, '.');
        decimals = take_digits(cursor, &digits);
    }
    const bool complete = whole + decimals > 0;
    const bool has_exponent = complete && is_at_exponent(cursor);
    if (has_exponent) {
        take(cursor, &digits, 'e');
        take_sign(cursor, &digits);
        take_digits(cursor, &digits);
    }
    if ((has_comma && whole >= 1 && whole <= 3 && !leading_zero && decimals == 3 &&
         !has_exponent) ||
        (comma_is_decimal && comma_then_digit(cursor))) {
        report_error(cursor->report, start.spot,
                     "%s is ambiguous: a comma could mark thousands or decimals; leave it out, or "
                     "write a decimal point",
                     cursor_quote(&start).text);
        return false;
    }
    if (!complete || digits.length >= sizeof digits.text || is_at_point(cursor))
        return number_refuse(&start);
    *value = strtod(digits.text, NULL);
    return true;
}

bool number_check(const Cursor *start, double value)
{
    if (fabs(value) <= CAROM_LARGEST)
        return true;
    report_error(start->report, start->spot,
                 "%s is past the limit: a number's size is at most 1e40", cursor_quote(start).text);
    return false;
}
