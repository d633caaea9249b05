#include "term/painter.h"

#include "term/palette.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>

enum {
    DIRECT_COLOURS = 1 << 24,
    MOST_CELLS_AT_ONCE = 300, /* their bytes must fit in the smallest pipe of any system */
    TYPICAL_CELL_BYTES = 8,
};

static struct {
    SCREEN *terminal;
    FILE *sink, *source; /* the pipe's ends: curses writes to the first, and never reads */
    Palette palette;
    Screen painted; /* what the terminal has */
    size_t waiting; /* cells that curses has been given, and has not yet written */
} painter;

static void drain_pipe(Buffer *out)
{
    char bytes[4096];
    fflush(painter.sink);
    for (ssize_t count = 0; (count = read(fileno(painter.source), bytes, sizeof bytes)) > 0;)
        buffer_add_bytes(out, bytes, (size_t)count);
}

const char *painter_open(const char *terminal, Abilities *abilities)
{
    const char *const names[] = {terminal, "xterm-256color", "xterm", "vt100"};
    int ends[2];
    if (pipe(ends) != 0)
        return "too many files are open for Carom to draw";
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    painter.source = fdopen(ends[0], "r");
    painter.sink = fdopen(ends[1], "w");
    need_memory(painter.source && painter.sink);
    for (size_t i = 0; i < COUNT_OF(names) && !painter.terminal; i++)
        painter.terminal = newterm(names[i], painter.sink, painter.source);
    if (!painter.terminal)
        return "this system has no terminal descriptions; copy /lib/terminfo from another machine";
    if (!*terminal || !cursor_address)
        return "TERM names no terminal that can move its cursor";

    repeat_char = NULL; /* mosh takes xterm's name, and lacks this */
    typeahead(-1);
    leaveok(stdscr, TRUE);
    if (abilities->wants_colour && has_colors() && start_color() == OK &&
        use_default_colors() == OK)
        painter.palette.colours = COLORS;
    abilities->width = COLS;
    abilities->height = LINES;
    abilities->colours = painter.palette.colours;
    abilities->has_mouse &= starts_with(key_mouse, "\033[M") || starts_with(key_mouse, "\033[<");
    abilities->reports_cursor = starts_with(user7, "\033[6n");
    return NULL;
}

void painter_close(void)
{
    endwin();
    delscreen(painter.terminal);
    fclose(painter.sink);
    fclose(painter.source);
    screen_free(&painter.painted);
    memset(&painter, 0, sizeof painter);
}

void painter_set_background(int rgb)
{
    palette_set_background(&painter.palette, rgb);
    /* Coloured cells must be painted again. paint_row clears this bit, so they will now differ. */
    for (size_t i = 0; i < painter.painted.cells.count; i++)
        if (painter.painted.cells.items[i].pen.colour != COLOUR_UNSET)
            painter.painted.cells.items[i].pen.style |= STYLE_SHAPE;
}

void painter_enter(int width, int height, Buffer *out)
{
    resize_term(height, width);
    screen_reset(&painter.painted, width, height);
    erase();
    clearok(curscr, TRUE);
    refresh();
    curs_set(0);
    drain_pipe(out);
}

void painter_leave(Buffer *out)
{
    endwin();
    drain_pipe(out);
}

/* A terminal with direct colour takes its numbers as red, green and blue. */
static int curses_colour(Colour colour)
{
    const int number = palette_number(&painter.palette, colour);
    const bool is_direct = painter.palette.colours >= DIRECT_COLOURS;
    return is_direct && number != PALETTE_DEFAULT ? palette_rgb(number) : number;
}

static void put_cell(int column, int row, ScreenCell cell)
{
    const int foreground = curses_colour(cell.pen.colour);
    const int background = curses_colour(cell.background);
    int pair = foreground == PALETTE_DEFAULT && background == PALETTE_DEFAULT
                   ? 0
                   : alloc_pair(foreground, background);
    if (cell.background != COLOUR_UNSET && background == PALETTE_DEFAULT)
        cell.character = FULL_BLOCK;
    const attr_t attributes = (cell.pen.style & STYLE_BOLD ? A_BOLD : A_NORMAL) |
                              (cell.pen.style & STYLE_REVERSE ? A_REVERSE : A_NORMAL);
    const wchar_t text[] = {(wchar_t)cell.character, (wchar_t)cell.marks[0], (wchar_t)cell.marks[1],
                            (wchar_t)cell.marks[2], 0};
    cchar_t glyph;
    if (setcchar(&glyph, text, attributes, 0, &pair) == OK)
        mvadd_wch(row, column, &glyph);
}

static void write_waiting(Buffer *out)
{
    if (painter.waiting > 0) {
        refresh();
        drain_pipe(out);
    }
    painter.waiting = 0;
}

/* Hands a row's changed cells to curses. */
static void paint_row(const Screen *screen, int row, Buffer *out)
{
    for (int column = 0; column < screen->width; column++) {
        ScreenCell cell = *screen_cell(screen, column, row);
        ScreenCell *old = screen_cell(&painter.painted, column, row);
        cell.pen.style &= STYLE_BOLD | STYLE_REVERSE;
        if (!screen->has_colour) {
            cell.character = cell.background != COLOUR_UNSET ? FULL_BLOCK : cell.character;
            cell.pen.colour = cell.background = COLOUR_UNSET;
        }
        if (memcmp(&cell, old, sizeof cell) == 0)
            continue;
        *old = cell;
        if (cell.character != 0)
            put_cell(column, row, cell);
        if (++painter.waiting >= MOST_CELLS_AT_ONCE)
            write_waiting(out);
    }
}

int painter_paint(const Screen *screen, int row, int urgent_row, size_t most_bytes, Buffer *out)
{
    for (int urgent = urgent_row; urgent < screen->height; urgent++)
        paint_row(screen, urgent, out);
    for (const size_t full = out->length + most_bytes; row < urgent_row && out->length <= full;
         row++) {
        paint_row(screen, row, out);
        /* Stop on the true size, since SSH adds about 40 bytes to a packet however small. */
        if (out->length + painter.waiting * TYPICAL_CELL_BYTES > full)
            write_waiting(out);
    }
    write_waiting(out);
    return row;
}
