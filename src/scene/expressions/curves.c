#include "scene/expressions/curves.h"

bool curves_parse(Cursor *cursor, Curves *curves)
{
    curves->count = 0;
    curves->is_against = false;
    do {
        cursor_skip_spaces(cursor);
        const Spot start = cursor->spot;
        if (curves->count == MOST_CURVES) {
            report_error(cursor->report, start, "a plot has at most %d curves", MOST_CURVES);
            return false;
        }
        if (!parse_expression(cursor, &curves->expressions[curves->count]))
            return false;
        Span label = {start.at, (size_t)(cursor->spot.at - start.at)};
        while (label.start[label.length - 1] == ' ')
            label.length--;
        curves->labels[curves->count++] = span_text(label);
        curves->is_against |= curves->count == 1 && cursor_accept_word(cursor, "against");
    } while (curves->is_against ? curves->count == 1 : cursor_accept(cursor, ';'));
    return cursor_expect_end(cursor);
}
