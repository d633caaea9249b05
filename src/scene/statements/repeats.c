/* The for statement and the {...} in a name are worked out in the text, before it is read. */

#include "base/number.h"
#include "scene/expressions/parser.h"
#include "scene/statements/read.h"

/* A kiosk has no memory for more. */
enum { MOST_REPEATS = 1000000, MOST_REPEATS_IN_A_KIOSK = 10000 };

typedef struct {
    const char *start; /* of the word `for` */
    Span name;
    double low, high;
    Cursor body;
} Loop;

/* Where the line's first loop starts, or NULL. It may follow `at`, `when` or `do`. */
static const char *find_loop(Cursor cursor)
{
    const char *end = cursor_end_of_statement(cursor);
    for (bool is_first = true; cursor.spot.at < end && cursor_peek(&cursor) != '"';
         is_first = false) {
        cursor_skip_spaces(&cursor);
        const char *start = cursor.spot.at;
        if (cursor_accept_word(&cursor, "for")) {
            Cursor ahead = cursor;
            const bool has_colon = memchr(start, ':', (size_t)(end - start)) != NULL;
            if (is_first ||
                (has_colon && cursor_name(&ahead, false).length > 0 && cursor_accept(&ahead, '=')))
                return start;
        } else if (cursor_name(&cursor, true).length == 0) {
            cursor_step(&cursor);
        }
    }
    return NULL;
}

static bool read_loop(Cursor cursor, Loop *loop)
{
    const Purpose count = {.unit = ""};
    cursor.spot.at = loop->start;
    const Spot start = cursor.spot;
    cursor_word(&cursor);
    loop->name = cursor_name(&cursor, false);
    const size_t errors_before = cursor.report->errors;
    if (loop->name.length == 0 || !cursor_accept(&cursor, '=') ||
        !parse_value(&cursor, count, &loop->low) || !cursor_accept(&cursor, '.') ||
        !cursor_accept(&cursor, '.') || !parse_value(&cursor, count, &loop->high) ||
        !cursor_accept(&cursor, ':') || cursor_at_end(&cursor)) {
        if (cursor.report->errors == errors_before)
            cursor_error(&cursor, "a repeat is written like for i = 1..9: ball at=(i, 0)");
        return false;
    }
    loop->body = cursor;
    const Keyword keyword = keyword_read(&cursor);
    if (loop->low != floor(loop->low) || loop->high != floor(loop->high))
        report_error(cursor.report, start, "a repeat counts in whole numbers, not from %s to %s",
                     number_exact(loop->low).text, number_exact(loop->high).text);
    else if (keyword.type == KEYWORD_LET ||
             (keyword_is_of_lesson(keyword) && keyword.type != KEYWORD_DO) ||
             (keyword.type == KEYWORD_SETTING && !keyword_can_be_timed(keyword)))
        report_error(cursor.report, loop->body.spot, "%s cannot be repeated",
                     cursor_quote(&loop->body).text);
    return cursor.report->errors == errors_before;
}

static void copy_to(const Cursor *cursor, const char *start, Buffer *out)
{
    buffer_add_bytes(out, start, (size_t)(cursor->spot.at - start));
}

/* The loop's name stays where it is an option, a quantity, a function, a unit or quoted text. */
static void write_body(const Loop *loop, double value, Buffer *out)
{
    Cursor cursor = loop->body;
    const char *end = cursor_end_of_statement(cursor);
    bool is_quoted = false;
    bool is_in_braces = false;
    for (char last = ' '; cursor.spot.at < end;) {
        const char *start = cursor.spot.at;
        const char next = cursor_peek(&cursor);
        const Span word = next == ' ' ? (Span){start, 0} : cursor_name(&cursor, false);
        Cursor ahead = cursor;
        const bool is_option =
            cursor_accept(&ahead, '=') && !memchr(start, ':', (size_t)(end - start));
        if (word.length == loop->name.length && memcmp(start, loop->name.start, word.length) == 0 &&
            (last != '.' || start[-2] == '.') && !is_option && cursor_peek(&cursor) != '(' &&
            (is_in_braces || (!is_quoted && cursor_peek(&cursor) != '{'))) {
            buffer_printf(out, value < 0 ? "(%.0f)" : "%.0f", value);
        } else {
            if (word.length == 0)
                cursor_step(&cursor);
            if ((next >= '0' && next <= '9') || next == ')')
                unit_read(&cursor, true, &(Unit){.factor = 1});
            copy_to(&cursor, start, out);
        }
        is_quoted ^= next == '"';
        is_in_braces = next == '{' || (is_in_braces && next != '}');
        last = next;
    }
}

static void write_loop(Cursor line, Loop *loop, size_t *count, Buffer *out)
{
    if (!read_loop(line, loop))
        return;
    const int most = memory_is_limited() ? MOST_REPEATS_IN_A_KIOSK : MOST_REPEATS;
    const double repeats = greater(loop->high - loop->low + 1, 0);
    const double bytes = repeats * (double)strcspn(line.spot.at, "\n") + (double)out->length;
    if (repeats + (double)*count > most || bytes > (double)SCENE_MOST_BYTES / 2) {
        line.spot.at = loop->start;
        cursor_error(&line, "this passes the limit of %d repeats, or 128 MiB of them, in a scene",
                     most);
        return;
    }
    *count += (size_t)repeats;
    for (size_t i = 0; i < (size_t)repeats; i++) {
        buffer_add_bytes(out, line.spot.at, (size_t)(loop->start - line.spot.at));
        write_body(loop, loop->low + (double)i, out);
        buffer_add(out, "\n");
    }
}

static void write_names(Cursor cursor, Buffer *out)
{
    const char *end = cursor_end_of_statement(cursor);
    for (bool is_quoted = false; cursor.spot.at < end;) {
        const char *start = cursor.spot.at;
        const char next = cursor_peek(&cursor);
        double value = 0;
        is_quoted ^= next == '"';
        cursor_step(&cursor);
        if (next != '{' || is_quoted) {
            copy_to(&cursor, start, out);
        } else if (!parse_value(&cursor, (Purpose){.unit = NULL}, &value)) {
            return;
        } else if (!cursor_accept(&cursor, '}') || value != floor(value)) {
            cursor_error(&cursor, "the braces in a name hold a whole number, like b{i+1}");
            return;
        } else {
            buffer_printf(out, "%.0f", value + 0.0);
        }
    }
    buffer_add(out, "\n");
}

/* Each pass opens the outermost loop of every line, and the last works out the names. */
static bool expand_once(Cursor cursor, size_t *count, Buffer *out)
{
    const size_t errors_before = cursor.report->errors;
    const uint32_t line = cursor.spot.line;
    bool has_loop = false;
    do {
        Loop loop = {.start = find_loop(cursor)};
        cursor.spot.line = line;
        has_loop |= loop.start != NULL;
        if (loop.start)
            write_loop(cursor, &loop, count, out);
        else
            write_names(cursor, out);
    } while (cursor.report->errors == errors_before && cursor_next_line(&cursor));
    return has_loop;
}

bool repeats_expand(Cursor line, size_t *count, Buffer *out)
{
    const size_t errors_before = line.report->errors;
    const size_t length = strcspn(line.spot.at, "\n");
    Cursor ahead = line;
    if (!memchr(line.spot.at, ':', length) && !memchr(line.spot.at, '{', length) &&
        !cursor_accept_word(&ahead, "for"))
        return false;
    ahead = line;
    const Keyword keyword = keyword_read(&ahead);
    const bool has_braces =
        memchr(line.spot.at, '{', (size_t)(cursor_end_of_statement(line) - line.spot.at));
    if (keyword_takes_text(keyword) || keyword.type == KEYWORD_UNKNOWN ||
        keyword.type == KEYWORD_LET || (!has_braces && !find_loop(line)))
        return false;
    buffer_add_bytes(out, line.spot.at, length);
    for (bool goes_on = true; goes_on && out->length > 0;) {
        Buffer next = {0};
        line.spot.at = line.spot.line_start = out->bytes;
        goes_on = expand_once(line, count, &next);
        buffer_free(out);
        *out = next;
        if (line.report->errors > errors_before)
            buffer_clear(out);
    }

    return true;
}
