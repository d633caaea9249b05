#include "scene/expressions/curves.h"

#include "scene/data/names.h"

bool parse_quoted(Cursor *cursor, Span *text)
{
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    report_needs_format(cursor->report, 3);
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

static bool read_curve(Cursor *cursor, Curves *curves, size_t index)
{
    cursor_skip_spaces(cursor);
    Span typed = {cursor->spot.at, 0};
    if (!parse_expression(cursor, &curves->expressions[index]))
        return false;
    typed = span_trimmed(typed.start, cursor->spot.at);
    if (index < MOST_CURVES)
        curves->texts[index] = line_of("%.*s", (int)typed.length, typed.start);
    curves->is_labelled[index] = cursor_accept_word(cursor, "as");
    if (curves->is_labelled[index] && !parse_quoted(cursor, &typed))
        return false;
    curves->labels[index] = span_text(typed);
    return true;
}

static bool read_against(Cursor *cursor, Curves *curves)
{
    cursor_skip_spaces(cursor);
    Cursor name = *cursor;
    const Spot start = cursor->spot;
    const Parameter *parameter = names_find_parameter(cursor->scene, cursor_name(&name, false));
    if (!read_curve(cursor, curves, curves->count))
        return false;
    curves->is_sweep = cursor_accept_word(cursor, "when");
    report_needs_format(cursor->report, curves->count > 1 || curves->is_sweep ? 3 : 2);
    if (!curves->is_sweep)
        return true;
    if (!parameter || !(cursor_accept_word(&name, "when") || cursor_accept_word(&name, "as") ||
                        cursor_accept_word(&name, "in"))) {
        report_error(cursor->report, start,
                     "a sweep is against one of the scene's parameters, as given by let");
        return false;
    }
    curves->parameter = (size_t)(parameter - cursor->scene->parameters.items);
    curves->ending = cursor_rest(*cursor);
    return parse_condition(cursor, &(Condition){.count = 0});
}

bool curves_parse(Cursor *cursor, Curves *curves)
{
    curves->count = 0;
    curves->is_sweep = false;
    do {
        if (curves->count == MOST_CURVES) {
            cursor_skip_spaces(cursor);
            report_error(cursor->report, cursor->spot, "a plot has at most %d curves", MOST_CURVES);
            return false;
        }
        if (!read_curve(cursor, curves, curves->count++))
            return false;
    } while (cursor_accept(cursor, ';'));
    curves->is_against = cursor_accept_word(cursor, "against");
    return (!curves->is_against || read_against(cursor, curves)) && cursor_expect_end(cursor);
}
