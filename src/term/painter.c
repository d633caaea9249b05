#include "term/painter.h"

#include "term/palette.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#ifdef HAVE_WIDE_CURSES
#define NCURSES_WIDECHAR 1
#endif
#include <curses.h>
#include <term.h>

enum {
    MOST_PAIRS = 256,
    DIRECT_COLOURS = 1 << 24,
    MOST_CELLS_AT_ONCE = 300, /* their bytes must fit in the smallest pipe of any system */
    TYPICAL_CELL_BYTES = 8,
};

typedef struct {
    short ink, paper;
} ColourPair;

struct Painter {
    SCREEN *terminal;
    FILE *sink;  /* that curses writes to */
    int source;  /* the other end of it */
    FILE *input; /* that curses reads from */
    int feed;
    Palette palette;
    ColourPair pairs[MOST_PAIRS];
    short pair_count;
    int usual_width, usual_height;
    Screen painted; /* what the terminal has */
    int next_row;   /* where an unfinished screen left off */
};

static void collect(const Painter *painter, Buffer *out)
{
    char bytes[4096];
    fflush(painter->sink);
    for (ssize_t count = 0; (count = read(painter->source, bytes, sizeof bytes)) > 0;)
        buffer_add_bytes(out, bytes, (size_t)count);
}

static const char *capability(const char *name)
{
    char writable[8]; /* older headers want it so */
    snprintf(writable, sizeof writable, "%s", name);
    return tigetstr(writable);
}

static SCREEN *open_terminal(const char *terminal, const Painter *painter)
{
    const char *const names[] = {terminal, "xterm-256color", "xterm", "vt100"};
    SCREEN *screen = NULL;
    for (size_t i = 0; i < COUNT_OF(names) && !screen; i++) {
        Line name = line_of("%s", names[i]);
        screen = newterm(name.text, painter->sink, painter->input);
    }
    return screen;
}

Painter *painter_create(const char *terminal, bool wants_colour, const char **why)
{
    int ends[2];
    Painter *painter = calloc(1, sizeof *painter);
    *why = "there is not enough memory, or too many files are open";
    if (!painter || pipe(ends) != 0) {
        free(painter);
        return NULL;
    }
    painter->source = ends[0];
    fcntl(painter->source, F_SETFL, O_NONBLOCK);
    painter->sink = fdopen(ends[1], "w");
    painter->feed = -1;
    if (pipe(ends) == 0) {
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        painter->input = fdopen(ends[0], "r");
        painter->feed = ends[1];
    }
    if (painter->sink && painter->input && *terminal)
        painter->terminal = open_terminal(terminal, painter);
    if (!painter->terminal || !capability("cup")) {
        *why = *terminal && !painter->terminal ? "this system has no terminal descriptions; copy "
                                                 "/lib/terminfo from another machine"
                                               : "TERM names no terminal that can move its cursor";
        painter_destroy(painter);
        return NULL;
    }
    repeat_char = NULL; /* mosh takes xterm's name, and lacks this */
    typeahead(-1);
    leaveok(stdscr, TRUE);
    if (wants_colour && has_colors() && start_color() == OK && use_default_colors() == OK)
        painter->palette.colours = COLORS;
    painter->pairs[painter->pair_count++] = (ColourPair){PALETTE_DEFAULT, PALETTE_DEFAULT};
    painter->usual_width = COLS;
    painter->usual_height = LINES;
    return painter;
}

void painter_destroy(Painter *painter)
{
    if (painter->terminal) {
        endwin();
        delscreen(painter->terminal);
    }
    if (painter->sink)
        fclose(painter->sink);
    if (painter->input)
        fclose(painter->input);
    close(painter->feed);
    close(painter->source);
    screen_free(&painter->painted);
    free(painter);
}

int painter_feed(const Painter *painter)
{
    return painter->feed;
}

bool painter_has_colour(const Painter *painter)
{
    return painter->palette.colours >= 8;
}

bool painter_has_many_colours(const Painter *painter)
{
    return painter->palette.colours >= 256;
}

void painter_set_background(Painter *painter, int rgb)
{
    palette_set_background(&painter->palette, rgb);
    /* What is in colour must be painted again, and no new cell is ever marked as a shape. */
    for (size_t i = 0; i < painter->painted.cells.count; i++)
        if (painter->painted.cells.items[i].pen.colour != COLOUR_UNSET)
            painter->painted.cells.items[i].pen.style |= STYLE_SHAPE;
}

bool painter_has_unicode(void)
{
#ifdef HAVE_WIDE_CURSES
    return true;
#else
    return false;
#endif
}

bool painter_has_mouse(const Painter *painter)
{
    return capability("kmous") != NULL;
}

const char *painter_question(const Painter *painter)
{
    const char *question = capability("u7");
    return question && strcmp(question, "\033[6n") == 0 ? question : NULL;
}

void painter_usual_size(const Painter *painter, int *width, int *height)
{
    *width = painter->usual_width;
    *height = painter->usual_height;
}

void painter_enter(Painter *painter, int width, int height, Buffer *out)
{
    resize_term(height, width);
    screen_reset(&painter->painted, width, height);
    painter->next_row = 0;
    erase();
    clearok(curscr, TRUE);
    refresh();
    curs_set(0);
    collect(painter, out);
}

void painter_leave(Painter *painter, Buffer *out)
{
    endwin();
    collect(painter, out);
}

/* A terminal with direct colour takes its numbers as red, green and blue. */
static void define_pair(const Painter *painter, ColourPair pair)
{
#ifdef HAVE_EXTENDED_PAIRS
    if (painter->palette.colours >= DIRECT_COLOURS) {
        init_extended_pair(painter->pair_count,
                           pair.ink == PALETTE_DEFAULT ? pair.ink : palette_rgb(pair.ink),
                           pair.paper == PALETTE_DEFAULT ? pair.paper : palette_rgb(pair.paper));
        return;
    }
#endif
    init_pair(painter->pair_count, pair.ink, pair.paper);
}

/* Pairs are handed out as they are needed. When they run out, the paper and then the ink go. */
static short pair_for(Painter *painter, ColourPair wanted)
{
    short plainer = 0;
    for (short i = 0; i < painter->pair_count; i++) {
        if (painter->pairs[i].ink == wanted.ink && painter->pairs[i].paper == wanted.paper)
            return i;
        if (painter->pairs[i].ink == wanted.ink && painter->pairs[i].paper == PALETTE_DEFAULT)
            plainer = i;
    }
    if (painter->pair_count >= MOST_PAIRS || painter->pair_count >= COLOR_PAIRS)
        return plainer;
    painter->pairs[painter->pair_count] = wanted;
    define_pair(painter, wanted);
    return painter->pair_count++;
}

static void put_cell(Painter *painter, int column, int row, ScreenCell cell)
{
    const ColourPair colours = {palette_number(&painter->palette, cell.pen.colour),
                                palette_number(&painter->palette, cell.background)};
    const short pair = pair_for(painter, colours);
    if (cell.background != COLOUR_UNSET && painter->pairs[pair].paper == PALETTE_DEFAULT)
        cell.character = FULL_BLOCK;
    const attr_t attributes = (cell.pen.style & STYLE_BOLD ? A_BOLD : A_NORMAL) |
                              (cell.pen.style & STYLE_REVERSE ? A_REVERSE : A_NORMAL);
#ifdef HAVE_WIDE_CURSES
    const wchar_t text[] = {(wchar_t)cell.character, (wchar_t)cell.marks[0], (wchar_t)cell.marks[1],
                            (wchar_t)cell.marks[2], 0};
    cchar_t glyph;
    if (setcchar(&glyph, text, attributes, pair, NULL) == OK)
        mvadd_wch(row, column, &glyph);
#else
    mvaddch(row, column, cell.character | attributes | (chtype)COLOR_PAIR(pair));
#endif
}

static ScreenCell as_shown(ScreenCell cell, bool in_colour)
{
    cell.pen.style &= STYLE_BOLD | STYLE_REVERSE;
    if (!in_colour) {
        cell.character = cell.background != COLOUR_UNSET ? FULL_BLOCK : cell.character;
        cell.pen.colour = cell.background = COLOUR_UNSET;
    }
    return cell;
}

static void write_waiting(const Painter *painter, size_t *waiting, Buffer *out)
{
    if (*waiting > 0) {
        refresh();
        collect(painter, out);
    }
    *waiting = 0;
}

/* Hands a row's changed cells to curses. `waiting` counts those that it has not yet written. */
static void paint_row(Painter *painter, const Screen *screen, int row, bool in_colour,
                      size_t *waiting, Buffer *out)
{
    for (int column = 0; column < screen->width; column++) {
        const ScreenCell cell = as_shown(*screen_cell(screen, column, row), in_colour);
        ScreenCell *old = screen_cell(&painter->painted, column, row);
        if (memcmp(&cell, old, sizeof cell) == 0)
            continue;
        *old = cell;
        if (cell.character != 0)
            put_cell(painter, column, row, cell);
        if (++*waiting >= MOST_CELLS_AT_ONCE)
            write_waiting(painter, waiting, out);
    }
}

bool painter_paint(Painter *painter, const Screen *screen, bool in_colour, int urgent_row,
                   size_t most_bytes, Buffer *out)
{
    if (screen->width != painter->painted.width || screen->height != painter->painted.height)
        return true; /* memory has run out for one of them */
    in_colour &= painter_has_colour(painter);
    size_t waiting = 0;
    for (int row = urgent_row; row < screen->height; row++)
        paint_row(painter, screen, row, in_colour, &waiting, out);
    const size_t full = out->length + most_bytes;
    while (painter->next_row < urgent_row && out->length <= full) {
        paint_row(painter, screen, painter->next_row++, in_colour, &waiting, out);
        /* Stop on the true size, since SSH adds about 40 bytes to a parcel however small. */
        if (out->length + waiting * TYPICAL_CELL_BYTES > full)
            write_waiting(painter, &waiting, out);
    }
    write_waiting(painter, &waiting, out);
    if (painter->next_row < urgent_row)
        return false;
    painter->next_row = 0;
    return true;
}

void painter_start_over(Painter *painter)
{
    painter->next_row = 0;
}
