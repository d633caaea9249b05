#include "render/screen/paragraph.h"

#include "base/plain_text.h"
#include "base/unicode.h"
#include "scene/text/cursor.h"

#include <ctype.h>

/* How good a place for a break a space is. */
typedef enum { BREAK_IN_TERM, BREAK_IN_FORMULA, BREAK_BEFORE_EQUALS, BREAK_BETWEEN_WORDS } Break;

static bool is_one_of(Span word, const char *list)
{
    return word.length > 0 && word.length < 8 &&
           strstr(list, line_of(" %.*s ", (int)word.length, word.start).text);
}

static size_t letters_in(Span word)
{
    size_t count = 0;
    while (count < word.length && isalpha((unsigned char)word.start[count]))
        count++;
    return count;
}

/* A short word after a number is taken for its unit, as in 4 J or 6 kg m/s. */
static Break break_between(Span before, Span after, Break last)
{
    static const char OPERATORS[] = " = + - − × x ÷ / * · ≈ ~ < > ≤ ≥ ";
    const unsigned char end =
        before.length > 0 ? (unsigned char)before.start[before.length - 1] : ' ';
    if (is_one_of(after, " = ≈ "))
        return BREAK_BEFORE_EQUALS;
    if (is_one_of(before, OPERATORS) || is_one_of(after, OPERATORS))
        return BREAK_IN_FORMULA;
    const bool is_unit = isdigit(end) || end >= 0x80
                             ? letters_in(after) <= 3
                             : last == BREAK_IN_TERM && isalpha(end) && letters_in(after) == 1;
    return is_unit || is_one_of(before, " sin cos tan ") ? BREAK_IN_TERM : BREAK_BETWEEN_WORDS;
}

/* A line may also end after a wide character, since Chinese has no spaces. */
static const char *end_of_line(const char *text, int width)
{
    const char *start = text;
    const char *word = text;
    const char *best = NULL;
    Break quality = BREAK_IN_TERM;
    Break last = BREAK_BETWEEN_WORDS;
    for (int used = 0; *text;) {
        const char *here = text;
        const uint32_t character = utf8_next(&text);
        const int cells = character == '\t' ? 1 : unicode_width(unicode_safe(character));
        if (character == ' ') {
            last = break_between((Span){word, (size_t)(here - word)},
                                 (Span){text, strcspn(text, " ")}, last);
            best = last >= quality ? here : best;
            quality = last >= quality ? last : quality;
            word = text;
        }
        used += cells;
        if (used > width && here > start)
            return best && best > start ? best : here;
        best = cells == 2 ? text : best;
    }
    return text;
}

int screen_paragraph(Screen *screen, Area area, const char *text, Pen pen)
{
    Buffer spelt = {0};
    int lines = 0;
    if (screen && screen_is_plain(screen)) {
        buffer_add_plain(&spelt, text);
        text = buffer_text(&spelt);
    }
    for (; *text && lines < SCREEN_MOST_CELLS; lines++) {
        const char *end = end_of_line(text, area.width);
        if (screen && lines < area.height)
            screen_span(screen, (Area){area.left, area.top + lines, area.width, 1}, text, end, pen);
        text = end + strspn(end, " ");
    }
    buffer_free(&spelt);
    return lines;
}
