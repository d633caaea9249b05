#include "render/screen/screen.h"

#include "base/text.h"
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
    if (screen->figure) {
        ARRAY_FREE(screen->figure->shapes);
        ARRAY_FREE(screen->figure->corners);
        buffer_free(&screen->figure->text);
    }
}

void screen_record(const Screen *screen, Area clip, FigureShape shape)
{
    Figure *figure = screen->figure;
    if (!figure)
        return;
    if (memcmp(&clip, &figure->clip, sizeof clip) != 0)
        ARRAY_PUSH(figure->shapes, ((FigureShape){FIGURE_CLIP, .from = area_bounds(clip).low,
                                                  .to = area_bounds(clip).high}));
    figure->clip = clip;
    ARRAY_PUSH(figure->shapes, shape);
}

void screen_put(Screen *screen, int column, int row, uint32_t character, Pen pen)
{
    if (!area_holds(screen_area(screen), column, row))
        return;
    /* Half a wide character cannot be shown, so its other half goes too. */
    ScreenCell *cell = screen_cell(screen, column, row);
    if (cell->character == 0 && column > 0)
        cell[-1].character = ' ';
    if (column + 1 < screen->width && cell[1].character == 0)
        cell[1].character = ' ';
    *cell = (ScreenCell){.character = character, .pen = pen};
}

void screen_fill(Screen *screen, Area area, uint32_t character, Pen pen)
{
    for (int row = area.top; row < area.top + area.height; row++)
        for (int column = area.left; column < area.left + area.width; column++)
            screen_put(screen, column, row, character, pen);
}

static uint32_t next_printable(const char **text)
{
    const uint32_t character = utf8_next(text);
    return character == '\t' ? ' ' : unicode_safe(character);
}

static void add_mark(ScreenCell *cell, uint32_t mark)
{
    size_t count = 0;
    while (count < COUNT_OF(cell->marks) - 1 && cell->marks[count] != 0)
        count++;
    cell->marks[count] = mark;
}

int screen_span(Screen *screen, Area row, const char *text, const char *end, Pen pen)
{
    int used = 0;
    ScreenCell *last = NULL;
    while (text < end) {
        const uint32_t character = next_printable(&text);
        const int cells = unicode_width(character);
        const int at = row.left + used;
        if (used + cells > row.width)
            break;
        used += cells;
        if (cells == 0 && last && !screen->ascii_only)
            add_mark(last, character);
        if (cells == 0 || !area_holds(screen_area(screen), at, row.top) ||
            !area_holds(screen_area(screen), at + cells - 1, row.top))
            continue;
        screen_fill(screen, (Area){at, row.top, cells, 1}, '?', pen);
        last = screen_cell(screen, at, row.top);
        if (character < 0x80 || !screen->ascii_only) {
            last[cells - 1].character = 0;
            last->character = character;
        }
    }
    return used;
}

/* Spells out signs such as the square root, if the screen lacks them. The caller frees `spelt`. */
static const char *as_shown(const Screen *screen, const char *text, Buffer *spelt)
{
    if (!screen || (screen->line_drawing && !screen->ascii_only))
        return text;
    buffer_add_plain(spelt, text);
    return buffer_text(spelt);
}

int screen_text(Screen *screen, int column, int row, int width, const char *text, Pen pen)
{
    Buffer spelt = {0};
    text = as_shown(screen, text, &spelt);
    const int used =
        screen_span(screen, (Area){column, row, width, 1}, text, text + strlen(text), pen);
    buffer_free(&spelt);
    return used;
}

int screen_width_of(const Screen *screen, const char *text)
{
    Buffer spelt = {0};
    const int width = utf8_width(as_shown(screen, text, &spelt));
    buffer_free(&spelt);
    return width;
}

int screen_text_right(Screen *screen, Area row, const char *text, Pen pen)
{
    const int indent = (int)greater(row.width - screen_width_of(screen, text), 0);
    return screen_text(screen, row.left + indent, row.top, row.width, text, pen);
}

Area screen_card(Screen *screen, Area area, const char *title)
{
    static const uint32_t PARTS[2][6] = {{'-', '|', '+', '+', '+', '+'},
                                         {0x2500, 0x2502, 0x250C, 0x2510, 0x2514, 0x2518}};
    const uint32_t *parts = PARTS[screen->line_drawing];
    const Pen pen = {COLOUR_GRAY, STYLE_SHAPE};
    const int right = area.left + area.width - 1;
    const int bottom = area.top + area.height - 1;
    screen_record(screen, area,
                  (FigureShape){FIGURE_FRAME, .from = {area.left + 0.5, area.top + 0.5},
                                .to = {right + 0.5, bottom + 0.5}});
    screen_fill(screen, area, parts[0], pen);
    screen_fill(screen, (Area){area.left, area.top + 1, area.width, area.height - 2}, parts[1],
                pen);
    screen_fill(screen, (Area){area.left + 1, area.top + 1, area.width - 2, area.height - 2}, ' ',
                PLAIN_PEN);
    screen_put(screen, area.left, area.top, parts[2], pen);
    screen_put(screen, right, area.top, parts[3], pen);
    screen_put(screen, area.left, bottom, parts[4], pen);
    screen_put(screen, right, bottom, parts[5], pen);

    const int used = screen_text(screen, area.left + 2, area.top, area.width - 4, title, BOLD_PEN);
    if (used > 0) {
        screen_put(screen, area.left + 1, area.top, ' ', PLAIN_PEN);
        screen_put(screen, area.left + 2 + used, area.top, ' ', PLAIN_PEN);
    }
    return (Area){area.left + 2, area.top + 1, area.width - 4, area.height - 2};
}

void screen_write(const Screen *screen, Buffer *out)
{
    for (int row = 0; row < screen->height; row++) {
        int end = screen->width;
        while (end > 0 && screen_cell(screen, end - 1, row)->character == ' ')
            end--;
        for (int column = 0; column < end; column++) {
            const ScreenCell *cell = screen_cell(screen, column, row);
            /* Plain text has no background colour to show the other half of a block in. */
            if (cell->character != 0)
                buffer_add_char(out, cell->background && cell->pen.style & STYLE_SHAPE
                                         ? FULL_BLOCK
                                         : cell->character);
            for (size_t i = 0; i < COUNT_OF(cell->marks) && cell->marks[i] != 0; i++)
                buffer_add_char(out, cell->marks[i]);
        }
        buffer_add(out, "\n");
    }
}

/* How good a place for a break a space is. */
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
    static const char OPERATORS[] = " = + - − × x ÷ / * · ≈ ~ < > ≤ ≥ ± +/- ";
    const unsigned char end =
        before.length > 0 ? (unsigned char)before.start[before.length - 1] : ' ';
    if (is_one_of(after, " = ≈ "))
        return BREAK_BEFORE_EQUALS;
    if (is_one_of(after, " sin cos tan ") && before.length <= 2 && before.length > 0 &&
        !is_one_of(before, OPERATORS))
        return BREAK_IN_TERM;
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
    int used_at_best = 0;
    for (int used = 0; *text;) {
        const char *here = text;
        const uint32_t character = utf8_next(&text);
        const int cells = character == '\t' ? 1 : unicode_width(unicode_safe(character));
        if (character == ' ') {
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
    Buffer spelt = {0};
    int lines = 0;
    text = as_shown(screen, text, &spelt);
    for (; *text && lines < SCREEN_MOST_CELLS; lines++) {
        const char *end = end_of_line(text, area.width);
        if (screen && lines < area.height)
            screen_span(screen, (Area){area.left, area.top + lines, area.width, 1}, text, end, pen);
        text = end + strspn(end, " ");
    }
    buffer_free(&spelt);
    return lines;
}
