#include "cli/csv.h"

#include "base/number.h"
#include "scene/text/cursor.h"

#include <stdio.h>
#include <string.h>

void csv_text(const Options *options, const char *text, bool is_first)
{
    if (!is_first)
        putchar(options->given[FLAG_DECIMAL_COMMA] ? ';' : ',');
    fputs(text, stdout);
}

void csv_number(const Options *options, double number, bool is_first)
{
    NumberText cell = {""};
    if (!isnan(number))
        cell =
            number_exact(options->digits > 0 ? number_round(number, (int)options->digits) : number);
    char *point = options->given[FLAG_DECIMAL_COMMA] ? strchr(cell.text, '.') : NULL;
    if (point)
        *point = ',';
    csv_text(options, cell.text, is_first);
}

/* Brackets keep a spreadsheet from taking it for a formula. A sound expression has no quotes. */
void csv_heading(const Options *options, const char *text, bool is_first)
{
    Cursor cursor = cursor_on(text, NULL, NULL);
    cursor_skip_spaces(&cursor);
    const bool has_sign = cursor_peek(&cursor) == '-' || cursor_peek(&cursor) == '+';
    const char *start = cursor.spot.at;
    const char *quote = strpbrk(start, ",;\t") ? "\"" : "";
    csv_text(options, quote, is_first);
    printf(has_sign ? "(%.*s)%s" : "%.*s%s", (int)(cursor_end_of_statement(cursor) - start), start,
           quote);
}
