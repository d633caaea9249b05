#include "scene/text/numbers.h"

#include <carom/world.h>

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
