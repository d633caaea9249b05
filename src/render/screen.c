#include "render/screen.h"

#include "base/unicode.h"

#include <string.h>

enum { MICRO_SIGN = 0xB5 };

bool screen_reset(Screen *screen, int width, int height)
{
    const bool allocated = ARRAY_RESIZE(screen->cells, (size_t)width * (size_t)height);
    screen->width = allocated ? width : 0;
    screen->height = allocated ? height : 0;
    for (size_t i = 0; allocated && i < screen->cells.count; i++)
        screen->cells.items[i] = (ScreenCell){.character = ' '};
    return allocated;
}

void screen_free(Screen *screen)
{
    ARRAY_FREE(screen->cells);
    screen->width = screen->height = 0;
}

static bool is_on(const Screen *screen, int column, int row)
{
    return area_holds((Area){0, 0, screen->width, screen->height}, column, row);
}

void screen_put(Screen *screen, int column, int row, uint32_t character, Pen pen)
{
    if (!is_on(screen, column, row))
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

static uint32_t printable(uint32_t character)
{
    return character == '\t' ? ' ' : unicode_safe(character);
}

static int put_text(Screen *screen, int column, int row, int width, const char *text,
                    const char *end, Pen pen)
{
    int used = 0;
    ScreenCell *last = NULL;
    while (text < end) {
        uint32_t character = printable(utf8_next(&text));
        character = character == MICRO_SIGN && screen->ascii_only ? 'u' : character;
        const int cells = unicode_width(character);
        const int at = column + used;
        if (used + cells > width)
            break;
        used += cells;
        if (cells == 0 && last && !screen->ascii_only)
            last->mark = character;
        if (cells == 0 || !is_on(screen, at, row) || !is_on(screen, at + cells - 1, row))
            continue;
        screen_fill(screen, (Area){at, row, cells, 1}, '?', pen);
        last = screen_cell(screen, at, row);
        if (character < 0x80 || !screen->ascii_only) {
            last[cells - 1].character = 0;
            last->character = character;
        }
    }
    return used;
}

int screen_text(Screen *screen, int column, int row, int width, const char *text, Pen pen)
{
    return put_text(screen, column, row, width, text, text + strlen(text), pen);
}

/* A line may end at a space, or after a wide character, since Chinese has no spaces. */
static const char *end_of_line(const char *text, int width)
{
    const char *start = text;
    const char *last_break = NULL;
    for (int used = 0; *text;) {
        const char *here = text;
        const int cells = unicode_width(printable(utf8_next(&text)));
        if (*here == ' ')
            last_break = here;
        used += cells;
        if (used > width && here > start)
            return last_break ? last_break : here;
        if (cells == 2)
            last_break = text;
    }
    return text;
}

int screen_paragraph(Screen *screen, Area area, const char *text, Pen pen)
{
    int lines = 0;
    for (; *text && lines < SCREEN_MOST_CELLS; lines++) {
        const char *end = end_of_line(text, area.width);
        if (screen && lines < area.height)
            put_text(screen, area.left, area.top + lines, area.width, text, end, pen);
        text = end + strspn(end, " ");
    }
    return lines;
}

Area screen_card(Screen *screen, Area area, const char *title)
{
    static const uint32_t PARTS[2][6] = {{'-', '|', '+', '+', '+', '+'},
                                         {0x2500, 0x2502, 0x250C, 0x2510, 0x2514, 0x2518}};
    const uint32_t *parts = PARTS[screen->line_drawing];
    const Pen pen = {COLOUR_GRAY, STYLE_SHAPE};
    if (screen->figure)
        figure_add(
            screen->figure, area_bounds(area),
            (FigureShape){FIGURE_FRAME,
                          STROKE_THIN,
                          COLOUR_GRAY,
                          {area.left + 0.5, area.top + 0.5},
                          .to = {area.left + area.width - 0.5, area.top + area.height - 0.5}});
    const int right = area.left + area.width - 1;
    const int bottom = area.top + area.height - 1;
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
    return card_inside(area);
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
                buffer_add_char(out, cell->background ? FULL_BLOCK : cell->character);
            if (cell->mark != 0)
                buffer_add_char(out, cell->mark);
        }
        buffer_add(out, "\n");
    }
}
