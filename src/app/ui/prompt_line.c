#include "app/ui/prompt_line.h"

#include "app/state/choices.h"
#include "base/unicode.h"

#include <string.h>

void prompt_draw(const Prompt *prompt, Screen *screen, int row)
{
    const int left = screen_text(screen, 0, row, screen->width * 2 / 3,
                                 line_of("%s: ", prompt->label.text).text, BOLD_PEN);
    /* Long text scrolls, so that the cursor stays in view. */
    Line shown = line_of("%s", prompt->text);
    for (char *end = strchr(shown.text, '\n'); end; end = strchr(end, '\n'))
        *end = '|';
    const char *start = shown.text;
    const char *cursor = &shown.text[prompt->cursor];
    while (start < cursor && utf8_width(start) - utf8_width(cursor) >= screen->width - left - 1)
        utf8_next(&start);
    const int used = screen_text(screen, left, row, screen->width - left, start,
                                 prompt->is_suggestion ? REVERSE_PEN : PLAIN_PEN);
    const int column = left + utf8_width(start) - utf8_width(cursor);
    if (!*cursor)
        screen_put(screen, left + used, row, '_', BOLD_PEN);
    else if (column < screen->width)
        screen_cell(screen, column, row)->pen = REVERSE_PEN;
}

void choices_draw(const App *app, Screen *screen, int bottom)
{
    enum { MOST_ROWS = 10, NAME_CELLS = 24 };
    Choice rows[MOST_ROWS];
    const size_t room = (size_t)clamp(bottom - 2, 1, MOST_ROWS);
    const size_t chosen = app->prompt.choice;
    const size_t first = chosen < room ? 0 : chosen + 1 - room;
    const int count = (int)choices_collect(app, first, rows, room);
    if (count == 0) {
        const Area inside = screen_card(screen, (Area){0, bottom - 3, screen->width, 3}, "");
        screen_text(screen, inside.left, inside.top, inside.width, "Nothing in the list matches.",
                    PLAIN_PEN);
        return;
    }
    Choice next;
    const bool has_more = choices_match(app, first + room, &next);
    const Area list = screen_card(screen, (Area){0, bottom - count - 2, screen->width, count + 2},
                                  has_more ? "There are more below. Type to narrow the list"
                                           : "Type to narrow the list; up and down choose");
    for (int i = 0; i < count; i++) {
        const bool is_chosen = first + (size_t)i == chosen;
        const Line line =
            line_of("%c%s %s", is_chosen ? '>' : ' ',
                    line_in_cells(rows[i].name.text, NAME_CELLS).text, rows[i].help.text);
        screen_text(screen, list.left, list.top + i, list.width, line.text,
                    is_chosen ? REVERSE_PEN : PLAIN_PEN);
    }
}
