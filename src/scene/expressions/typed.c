#include "scene/expressions/typed.h"

static bool expect(Cursor *cursor, char expected)
{
    if (cursor_accept(cursor, expected))
        return true;
    report_error(cursor->report, cursor->spot,
                 "expected '%c' but found %s; a point is written like (1.5, -2)", expected,
                 cursor_quote(cursor).text);
    return false;
}

bool parse_point(Cursor *cursor, Vec *point)
{
    cursor_skip_spaces(cursor);
    const Spot start = cursor->spot;
    if (!expect(cursor, '('))
        return false;
    size_t commas = 0;
    bool semicolon = false;
    Cursor ahead = *cursor;
    for (long depth = 0; depth >= 0; cursor_step(&ahead)) {
        const char next = cursor_peek(&ahead);
        if (next == '\0' || next == '#' || next == '=')
            break;
        depth += (next == '(') - (next == ')');
        commas += depth == 0 && next == ',';
        semicolon |= depth == 0 && next == ';';
    }
    if (commas > 1 && !semicolon) {
        report_error(cursor->report, start,
                     "this point is ambiguous: it has %zu commas; write two numbers, like (0.5, "
                     "1.5) or (0,5; 1,5)",
                     commas);
        return false;
    }
    return parse_constant(cursor, semicolon, &point->x) && expect(cursor, semicolon ? ';' : ',') &&
           parse_constant(cursor, semicolon, &point->y) && expect(cursor, ')');
}

bool parse_moment(Cursor *cursor, Moment *moment)
{
    moment->is_condition = false;
    for (Cursor ahead = *cursor; !cursor_at_end(&ahead); cursor_step(&ahead))
        moment->is_condition |= cursor_peek(&ahead) == '=';
    return (moment->is_condition ? parse_condition(cursor, &moment->difference)
                                 : parse_number(cursor, &moment->time)) &&
           cursor_expect_end(cursor);
}

bool parse_braces(Cursor *cursor, Expression *expression)
{
    Cursor inside = *cursor;
    if (cursor_peek(cursor) != '{' || !cursor_accept(&inside, '{') ||
        !parse_expression(&inside, expression))
        return false;
    if (!cursor_accept(&inside, '}')) {
        report_error(inside.report, inside.spot, "expected '}' but found %s",
                     cursor_quote(&inside).text);
        return false;
    }
    *cursor = inside;
    return true;
}

bool typed_number(const char *text, const Scene *scene, double *value, Report *report)
{
    Cursor cursor = cursor_on(text, scene, report);
    return parse_number(&cursor, value) && cursor_expect_end(&cursor);
}

bool typed_ordinal(const char *text, const Scene *scene, size_t most, size_t *number)
{
    double value = 0;
    if (!typed_number(text, scene, &value, &(Report){.count = 0}) || value < 1 ||
        value > (double)most || value != floor(value))
        return false;
    *number = (size_t)value;
    return true;
}

bool typed_expression(const char *text, const Scene *scene, Expression *expression, Report *report)
{
    Cursor cursor = cursor_on(text, scene, report);
    return parse_expression(&cursor, expression) && cursor_expect_end(&cursor);
}

bool typed_condition(const char *text, const Scene *scene, Expression *difference, Report *report)
{
    Cursor cursor = cursor_on(text, scene, report);
    return parse_condition(&cursor, difference) && cursor_expect_end(&cursor);
}

/* Whether one pair of brackets holds all of it. */
static bool is_bracketed(Cursor cursor)
{
    cursor_skip_spaces(&cursor);
    if (cursor_peek(&cursor) != '(')
        return false;
    cursor_skip_value(&cursor);
    return cursor_at_end(&cursor);
}

bool typed_point(const char *text, const Scene *scene, Line *bracketed, Report *report)
{
    *bracketed = line_of(is_bracketed(cursor_on(text, scene, report)) ? "%s" : "(%s)", text);
    Cursor cursor = cursor_on(bracketed->text, scene, report);
    Vec point;
    return parse_point(&cursor, &point) && cursor_expect_end(&cursor);
}
