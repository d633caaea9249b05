#include "cli/output.h"

#include "base/number.h"
#include "base/unicode.h"
#include "scene/text/cursor.h"

#include <carom/world.h>

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

ExitStatus fail(const char *format, ...)
{
    char message[2048]; /* not a Buffer, since the message may be that memory has run out */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    char safe[UTF8_MOST_BYTES * sizeof message];
    size_t length = 0;
    for (const char *next = message; *next;)
        length += utf8_encode(unicode_safe(utf8_next(&next)), &safe[length]);
    fprintf(stderr, "carom: %.*s\n", (int)length, safe);
    return EXIT_FAILED;
}

ExitStatus output_report(const Report *report, const char *source)
{
    Buffer text = {0};
    report_write(report, source, &text);
    fputs(buffer_text(&text), stderr);
    buffer_free(&text);
    return report->errors > 0 ? EXIT_FAILED : EXIT_DONE;
}

ExitStatus output_text(Buffer *text)
{
    fwrite(buffer_text(text), 1, text->length, stdout);
    buffer_free(text);
    return output_finish();
}

ExitStatus output_finish(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_DONE;
    if (errno == EPIPE)
        return EXIT_FAILED; /* the reader has had enough, as under head(1): nothing to say */
    return fail("cannot write the output: %s", strerror(errno));
}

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
