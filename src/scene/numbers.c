/* The cursor's numbers and points. */
#include "scene/cursor.h"

#include <carom/world.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static bool refuse_number(Cursor *cursor, const Cursor *start)
{
    report_error(cursor->report, start->spot,
                 "expected a finite number with no unit, like 2, -0.5, 1e-3 or 1/60, but found %s",
                 cursor_quote(start).text);
    return false;
}

static bool read_decimal(Cursor *cursor, bool comma_is_decimal, double *value)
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
    if (has_comma || cursor_peek(cursor) == '.') {
        take(cursor, &digits, '.');
        decimals = take_digits(cursor, &digits);
    }
    bool complete = whole + decimals > 0;
    const bool has_exponent = complete && cursor_peek(cursor) == 'e';
    if (has_exponent) {
        take(cursor, &digits, 'e');
        take_sign(cursor, &digits);
        complete = take_digits(cursor, &digits) > 0;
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
    if (!complete || digits.length >= sizeof digits.text || !strchr(" #,;)/", cursor_peek(cursor)))
        return refuse_number(cursor, &start);
    *value = strtod(digits.text, NULL);
    return true;
}

static bool read_fraction(Cursor *cursor, bool comma_is_decimal, double *value)
{
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    double divisor = 1;
    if (!read_decimal(cursor, comma_is_decimal, value))
        return false;
    Cursor ahead = *cursor;
    if (cursor_accept(&ahead, '/')) {
        *cursor = ahead;
        if (!read_decimal(cursor, comma_is_decimal, &divisor))
            return false;
    }
    if (divisor == 0) {
        report_error(cursor->report, start.spot, "this divides by zero; write a finite number");
        return false;
    }
    *value /= divisor;
    if (fabs(*value) <= CAROM_LARGEST)
        return true;
    report_error(cursor->report, start.spot,
                 "%s is past the limit: a number's size is at most 1e40",
                 cursor_quote(&start).text);
    return false;
}

bool cursor_number(Cursor *cursor, double *value)
{
    return read_fraction(cursor, true, value);
}

static bool expect(Cursor *cursor, char expected)
{
    if (cursor_accept(cursor, expected))
        return true;
    report_error(cursor->report, cursor->spot,
                 "expected '%c' but found %s; a point is written like (1.5, -2)", expected,
                 cursor_quote(cursor).text);
    return false;
}

bool cursor_point(Cursor *cursor, Vec *point)
{
    cursor_skip_spaces(cursor);
    const Spot start = cursor->spot;
    if (!expect(cursor, '('))
        return false;
    size_t commas = 0;
    bool semicolon = false;
    for (Cursor ahead = *cursor;; cursor_step(&ahead)) {
        const char next = cursor_peek(&ahead);
        if (!is_digit(next) && strchr("()#=", next))
            break;
        commas += next == ',';
        semicolon |= next == ';';
    }
    if (commas > 1 && !semicolon) {
        report_error(cursor->report, start,
                     "this point is ambiguous: it has %zu commas; write two numbers, like "
                     "(0.5, 1.5) or (0,5; 1,5)",
                     commas);
        return false;
    }
    return read_fraction(cursor, semicolon, &point->x) && expect(cursor, semicolon ? ';' : ',') &&
           read_fraction(cursor, semicolon, &point->y) && expect(cursor, ')');
}

static Cursor cursor_on(const char *text, Report *report)
{
    return (Cursor){{.line = 1, .line_start = text, .at = text}, report};
}

static bool expect_nothing_more(Cursor *cursor)
{
    cursor_skip_spaces(cursor);
    if (*cursor->spot.at == '\0')
        return true;
    report_error(cursor->report, cursor->spot, "expected nothing more, but found %s",
                 cursor_quote(cursor).text);
    return false;
}

bool read_typed_number(const char *text, double *value, Report *report)
{
    Cursor cursor = cursor_on(text, report);
    return cursor_number(&cursor, value) && expect_nothing_more(&cursor);
}

bool read_typed_point(const char *text, Vec *point, Report *report)
{
    char bracketed[300];
    Cursor cursor = cursor_on(text, report);
    if (!cursor_accept(&cursor, '(')) {
        snprintf(bracketed, sizeof bracketed, "(%s)", text);
        text = bracketed;
    }
    cursor = cursor_on(text, report);
    return cursor_point(&cursor, point) && expect_nothing_more(&cursor);
}
