/* Reads words and numbers from a line of decoded text, as people type them. */
#ifndef SCENE_TEXT_CURSOR_H
#define SCENE_TEXT_CURSOR_H

#include "base/numeric.h"
#include "base/text.h"
#include "scene/text/report.h"

#include <ctype.h>
#include <string.h>

/* Some source text, as it was typed. */
typedef struct {
    const char *start;
    size_t length;
} Span;

static inline Span span_of(const char *text)
{
    return (Span){text, strlen(text)};
}

static inline const char *span_end(Span span)
{
    return span.start + span.length;
}

/* The text between two places, without the spaces at its end. */
Span span_trimmed(const char *start, const char *end);
bool span_equals(Span span, const char *text);
/* Its index among words that end in NULL, or else that of the NULL. */
size_t span_find(Span span, const char *const *words);
/* Cut short if it is long. */
Line span_text(Span span);

/* A short copy of some source text. */
typedef struct {
    char text[64];
} Word;

/* As cursor_peek would give each character. */
Word span_word(Span span);

typedef struct {
    Spot spot; /* `at` is the next character */
    Report *report;
    const struct Scene *scene; /* whose names and parameters the text may use */
    bool is_timed;             /* it is in a change, whose values may read quantities */
    bool reads_starts;         /* it places something, and may name where an earlier ball starts */
    struct Mentions *mentions; /* lists the names, to be checked later; NULL to check them now */
} Cursor;

/* At the start of a text. */
Cursor cursor_on(const char *text, const struct Scene *scene, Report *report);

/* The same cursor at another place in its line. */
static inline Cursor cursor_at(Cursor cursor, const char *at)
{
    cursor.spot.at = at;
    return cursor;
}

/* Reports an error there, and returns false. */
PRINTF_LIKE(2) bool cursor_error(const Cursor *cursor, const char *format, ...);
/* What comes next, in quotes, for a message. */
Word cursor_quote(const Cursor *cursor);

/* The next character as lower-case ASCII: full-width forms, the minus sign and the many spaces
 * become their plain twins. One that has no twin is CURSOR_FOREIGN, and the end of the line is \0.
 */
char cursor_peek(const Cursor *cursor);
enum { CURSOR_FOREIGN = 0x7F };
/* Whether the first character after any spaces is one of these. */
bool cursor_sees(Cursor cursor, const char *characters);
/* Whether a word and an equals sign come next. */
bool cursor_is_at_option(Cursor cursor);

static inline bool cursor_is_at_digit(const Cursor *cursor)
{
    return isdigit((unsigned char)cursor_peek(cursor));
}

void cursor_step(Cursor *cursor);
/* Returns the cursor as it then is. */
Cursor cursor_skip_spaces(Cursor *cursor);
/* Moves to the start of the next line. False, and unmoved, if there is none. */
bool cursor_next_line(Cursor *cursor);

/* These step past something if it comes next. The first two skip any spaces before it. */
bool cursor_accept(Cursor *cursor, char expected);
bool cursor_accept_word(Cursor *cursor, const char *word);
bool cursor_accept_text(Cursor *cursor, const char *text);
/* A raised whole number, as in s⁻². */
bool cursor_accept_raised(Cursor *cursor, int *power);

/* Letters, digits, _ and perhaps hyphens. Empty if something else comes next. */
Span cursor_name(Cursor *cursor, bool takes_hyphens);
/* The same with hyphens, in lower case. */
Word cursor_word(Cursor *cursor);

/* Skips spaces; true at the end of the line or at a comment. */
bool cursor_at_end(Cursor *cursor);
/* Where its comment or the spaces at its end begin. */
const char *cursor_end_of_statement(Cursor cursor);
/* The rest of the statement, without its comment or the spaces around it. */
Line cursor_rest(Cursor cursor);

/* From here on, a function that returns false has reported why. */

bool cursor_expect_end(Cursor *cursor);
/* `example` shows how the sign is used. */
bool cursor_expect(Cursor *cursor, char sign, const char *example);
/* Reads text in double quotes, straight or curly, in which a # is no comment. */
bool cursor_quoted(Cursor *cursor, Span *text);

/* One that is written in digits, with or without a sign. */
bool number_read(Cursor *cursor, bool comma_is_decimal, double *value);
/* These report what stands at `start` as no number, or as too large if it is. */
bool number_refuse(const Cursor *start);
bool number_check(const Cursor *start, double value);

#endif
