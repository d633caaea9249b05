/* Reading a line of text. */
#ifndef SCENE_TEXT_CURSOR_H
#define SCENE_TEXT_CURSOR_H

#include "base/line.h"
#include "base/numeric.h"
#include "scene/text/report.h"

/* Reads words, numbers and points from one line of decoded text, as people type them. A function
 * that returns false has reported why. */

typedef struct {
    Spot spot; /* `at` is the next character */
    Report *report;
    const struct Scene *scene; /* whose names and parameters the text may use */
    bool is_timed;             /* it is in a change, whose values may read quantities */
    struct Mentions *mentions; /* lists the names, to be checked later; NULL to check them now */
} Cursor;

/* Some source text, as it was typed. */
typedef struct {
    const char *start;
    size_t length;
} Span;

Span span_of(const char *text);
bool span_equals(Span span, const char *text);
static inline const char *span_end(Span span)
{
    return span.start + span.length;
}

/* Cut short if it is long. */
Line span_text(Span span);

/* At the start of a text. */
Cursor cursor_on(const char *text, const struct Scene *scene, Report *report);

/* A short copy of some source text. */
typedef struct {
    char text[64];
} Word;

/* In lower case, as cursor_word would give it. */
Word span_word(Span span);

/* What cursor_peek gives for a character that has no ASCII twin. */
enum { CURSOR_FOREIGN = 0x7F };

/* The next character as lower-case ASCII: full-width forms, the minus sign and the many spaces
 * become their plain twins. The end of the line is \0. */
char cursor_peek(const Cursor *cursor);
void cursor_step(Cursor *cursor);
void cursor_skip_spaces(Cursor *cursor);
/* Skips spaces, and the character if it comes next. */
bool cursor_accept(Cursor *cursor, char expected);
/* Skips spaces; true at the end of the line or at a comment. */
bool cursor_at_end(Cursor *cursor);
/* Moves to the start of the next line. False, and unmoved, if there is none. */
bool cursor_next_line(Cursor *cursor);
/* Moves past a faulty value, so that later errors on the line can be found. */
void cursor_skip_value(Cursor *cursor);

/* Letters, digits, _ and -, in lower case. Empty if something else comes next. */
Word cursor_word(Cursor *cursor);
/* The same as it was typed, with or without hyphens. */
Span cursor_name(Cursor *cursor, bool takes_hyphens);
/* Steps past the word if it comes next. */
bool cursor_accept_word(Cursor *cursor, const char *word);
/* What comes next, in quotes, for a message. */
Word cursor_quote(const Cursor *cursor);

/* Skips spaces, and reports anything but the end of the line or a comment. */
bool cursor_expect_end(Cursor *cursor);

/* Where its comment or the spaces at its end begin. */
const char *cursor_end_of_statement(Cursor cursor);
/* The rest of the statement, without its comment or the spaces around it. */
Line cursor_rest(Cursor cursor);

/* A double quote, straight or curly. */
bool cursor_is_at_quote(const Cursor *cursor);
/* Reads text in double quotes, in which a # is no comment. */
bool cursor_quoted(Cursor *cursor, Span *text);

/* Steps past these very characters if they come next. */
bool cursor_accept_text(Cursor *cursor, const char *text);
/* Steps past a raised whole number, as in s⁻², if one comes next. */
bool cursor_accept_raised(Cursor *cursor, int *power);

static inline bool cursor_is_at_digit(const Cursor *cursor)
{
    return cursor_peek(cursor) >= '0' && cursor_peek(cursor) <= '9';
}

/* The same cursor at another place in its line. */
static inline Cursor cursor_at(Cursor cursor, const char *at)
{
    cursor.spot.at = at;
    return cursor;
}

/* Whether a word and an equals sign come next. */
bool cursor_is_at_option(Cursor cursor);

/* The text between two places, without the spaces at its end. */
static inline Span span_trimmed(const char *start, const char *end)
{
    while (end > start && end[-1] == ' ')
        end--;
    return (Span){start, (size_t)(end - start)};
}

/* Numbers as they are written out in digits. */

/* With or without a sign. */
bool number_read(Cursor *cursor, bool comma_is_decimal, double *value);

/* These report what stands at `start` as no number, or as too large if it is. */
bool number_refuse(const Cursor *start);
bool number_check(const Cursor *start, double value);

#endif
