#include "render/screen/screen.h"

#include "base/unicode.h"
#include "scene/text/cursor.h"

#include <ctype.h>

void screen_reset(Screen *screen, int width, int height)
{
    ARRAY_RESIZE(screen->cells, (size_t)width * (size_t)height);
    screen->width = width;
    screen->height = height;
    for (size_t i = 0; i < screen->cells.count; i++)
        screen->cells.items[i] = (ScreenCell){.character = ' '};
}

void screen_free(Screen *screen)
{
    ARRAY_FREE(screen->cells);
    screen->width = screen->height = 0;
    if (screen->figure)
        buffer_free(&screen->figure->elements);
}

Area area_under(Area area, Rect rect)
{
    const int left = (int)clamp(rect.low.x, area.left, area_right(area));
    const int top = (int)clamp(rect.low.y, area.top, area_bottom(area));
    return (Area){left, top, (int)clamp(rect.high.x + 1, left, area_right(area)) - left,
                  (int)clamp(rect.high.y + 1, top, area_bottom(area)) - top};
}

void screen_put_cell(Screen *screen, int column, int row, ScreenCell cell)
{
    if (!area_holds(screen_area(screen), column, row))
        return;
    /* Half a wide character cannot be shown, so its other half goes too. */
    ScreenCell *old = screen_cell(screen, column, row);
    if (old->character == 0 && column > 0)
        old[-1].character = ' ';
    if (column + 1 < screen->width && old[1].character == 0)
        old[1].character = ' ';
    *old = cell;
}

void screen_put(Screen *screen, int column, int row, uint32_t character, Pen pen)
{
    screen_put_cell(screen, column, row, (ScreenCell){.character = character, .pen = pen});
}

void screen_fill(Screen *screen, Area area, uint32_t character, Pen pen)
{
    for (int row = area.top; row < area_bottom(area); row++)
        for (int column = area.left; column < area_right(area); column++)
            screen_put(screen, column, row, character, pen);
}

static uint32_t next_printable(const char **text)
{
    const uint32_t character = utf8_next(text);
    return character == '\t' ? ' ' : unicode_safe(character);
}

int screen_span(Screen *screen, Area row, const char *text, const char *end, Pen pen)
{
    int used = 0;
    ScreenCell *last = NULL;
    size_t marks = 0;
    while (text < end) {
        const uint32_t character = next_printable(&text);
        const int cells = unicode_width(character);
        const int at = row.left + used;
        if (used + cells > row.width)
            break;
        used += cells;
        if (cells == 0 && last && !screen->ascii_only && marks < COUNT_OF(last->marks))
            last->marks[marks++] = character;
        if (cells == 0 || !area_holds(screen_area(screen), at, row.top) ||
            at + cells > screen->width)
            continue;
        screen_fill(screen, (Area){at, row.top, cells, 1}, '?', pen);
        last = screen_cell(screen, at, row.top);
        marks = 0;
        if (character < 0x80 || !screen->ascii_only) {
            last[cells - 1].character = 0;
            last->character = character;
        }
    }
    return used;
}

/* Spells out signs such as the square root, if the screen lacks them. The caller frees `spelled`.
 */
static const char *as_shown(const Screen *screen, const char *text, Buffer *spelled)
{
    if (!screen || (screen->line_drawing && !screen->ascii_only))
        return text;
    buffer_add_plain(spelled, text);
    return buffer_text(spelled);
}

int screen_text(Screen *screen, int column, int row, int width, const char *text, Pen pen)
{
    Buffer spelled = {0};
    text = as_shown(screen, text, &spelled);
    const int used =
        screen_span(screen, (Area){column, row, width, 1}, text, text + strlen(text), pen);
    buffer_free(&spelled);
    return used;
}

int screen_width_of(const Screen *screen, const char *text)
{
    Buffer spelled = {0};
    const int width = utf8_width(as_shown(screen, text, &spelled));
    buffer_free(&spelled);
    return width;
}

int screen_text_right(Screen *screen, Area row, const char *text, Pen pen)
{
    const int indent = (int)greater(row.width - screen_width_of(screen, text), 0);
    return screen_text(screen, row.left + indent, row.top, row.width, text, pen);
}

Area screen_card(Screen *screen, Area area, const char *title)
{
    const uint32_t *parts = screen->line_drawing ? U"─│┌┐└┘" : U"-|++++";
    const Pen pen = {COLOUR_GRAY, STYLE_SHAPE};
    const int right = area_right(area) - 1;
    const int bottom = area_bottom(area) - 1;
    screen_fill(screen, area, parts[0], pen);
    screen_fill(screen, area_inset(area, 0, 1), parts[1], pen);
    screen_fill(screen, area_inset(area, 1, 1), ' ', PLAIN_PEN);
    screen_put(screen, area.left, area.top, parts[2], pen);
    screen_put(screen, right, area.top, parts[3], pen);
    screen_put(screen, area.left, bottom, parts[4], pen);
    screen_put(screen, right, bottom, parts[5], pen);
    const Rect border = {{area.left + 0.5, area.top + 0.5}, {right + 0.5, bottom + 0.5}};
    figure_blank(screen_figure(screen, area), border, true);

    const int used = screen_text(screen, area.left + 2, area.top, area.width - 4, title, BOLD_PEN);
    if (used > 0) {
        screen_put(screen, area.left + 1, area.top, ' ', PLAIN_PEN);
        screen_put(screen, area.left + 2 + used, area.top, ' ', PLAIN_PEN);
    }
    return area_inset(area, 2, 1);
}

void screen_write_cell(const ScreenCell *cell, Buffer *out)
{
    /* Plain text has no background colour to show the other half of a block in. */
    const bool has_two_colours = cell->background && cell->pen.style & STYLE_SHAPE;
    if (cell->character != 0)
        buffer_add_char(out, has_two_colours ? FULL_BLOCK : cell->character);
    for (size_t i = 0; i < COUNT_OF(cell->marks) && cell->marks[i] != 0; i++)
        buffer_add_char(out, cell->marks[i]);
}

void screen_write(const Screen *screen, Buffer *out)
{
    for (int row = 0; row < screen->height; row++) {
        int end = screen->width;
        while (end > 0 && screen_cell(screen, end - 1, row)->character == ' ')
            end--;
        for (int column = 0; column < end; column++)
            screen_write_cell(screen_cell(screen, column, row), out);
        buffer_add(out, "\n");
    }
}

/* Where a line may break, from the worst place to the best. */
typedef enum { BREAK_IN_TERM, BREAK_IN_FORMULA, BREAK_BEFORE_EQUALS, BREAK_BETWEEN_WORDS } Break;

/* The list has a space before and after each word. */
static bool is_one_of(Span word, const char *list)
{
    for (const char *found = list; word.length > 0 && (found = strchr(found + 1, word.start[0]));)
        if (found[-1] == ' ' && strncmp(found, word.start, word.length) == 0 &&
            found[word.length] == ' ')
            return true;
    return false;
}

/* A short word after a number is taken for its unit, as in 4 J or 6 kg m/s. */
static Break break_between(Span before, Span after, Break last)
{
    static const char OPERATORS[] = " = + - − × x ÷ / * · ≈ ~ < > ≤ ≥ ± +/- ";
    static const char FUNCTIONS[] = " sin cos tan ";
    const int end = before.length > 0 ? (unsigned char)span_end(before)[-1] : ' ';
    size_t letters = 0;
    while (isalpha((unsigned char)after.start[letters]))
        letters++;
    if (is_one_of(after, " = ≈ "))
        return BREAK_BEFORE_EQUALS;
    if (is_one_of(before, OPERATORS) || is_one_of(after, OPERATORS))
        return BREAK_IN_FORMULA;
    const bool follows_number = isdigit(end) || end >= 0x80;
    const bool follows_unit = last == BREAK_IN_TERM && isalpha(end);
    const bool is_unit = follows_number ? letters <= 3 : follows_unit && letters == 1;
    const bool is_factor = is_one_of(after, FUNCTIONS) && before.length <= 2; /* as in mg sin */
    return is_unit || is_factor || is_one_of(before, FUNCTIONS) ? BREAK_IN_TERM
                                                                : BREAK_BETWEEN_WORDS;
}

/* A line may also end after a wide character, since Chinese has no spaces. */
static const char *end_of_line(const char *text, int width)
{
    const char *start = text;
    const char *word = text;
    const char *best = NULL;
    Break quality = BREAK_IN_TERM;
    Break last = BREAK_BETWEEN_WORDS;
    int used_at_best = 0;
    for (int used = 0; *text;) {
        const char *here = text;
        const int cells = unicode_width(next_printable(&text));
        if (*here == ' ') {
            last = break_between((Span){word, (size_t)(here - word)},
                                 (Span){text, strcspn(text, " ")}, last);
            /* A worse place is still better than a line that is nearly empty. */
            if (last >= quality || (last == BREAK_BEFORE_EQUALS && 3 * used_at_best < width)) {
                best = here;
                quality = last;
                used_at_best = used;
            }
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
    Buffer spelled = {0};
    int lines = 0;
    text = as_shown(screen, text, &spelled);
    for (; *text && lines < SCREEN_MOST_CELLS; lines++) {
        const char *end = end_of_line(text, area.width);
        if (screen && lines < area.height)
            screen_span(screen, (Area){area.left, area.top + lines, area.width, 1}, text, end, pen);
        text = end + strspn(end, " ");
    }
    buffer_free(&spelled);
    return lines;
}
