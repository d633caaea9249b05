/* The screen: a grid of character cells in memory, on which everything is drawn first. */
#ifndef RENDER_SCREEN_SCREEN_H
#define RENDER_SCREEN_SCREEN_H

#include "render/screen/figure.h"

typedef struct {
    int left, top, width, height;
} Area;

enum { SCREEN_MOST_CELLS = 1000 }; /* across or down */

typedef enum {
    GLYPHS_ASCII,
    GLYPHS_BLOCKS,
    GLYPHS_BRAILLE,
    GLYPHS_SOLID,
    GLYPHS_FINE,
    GLYPHS_COUNT
} Glyphs;

typedef enum {
    STYLE_PLAIN = 0,
    STYLE_BOLD = 1,
    STYLE_REVERSE = 2,
    STYLE_SHAPE = 4,  /* the cell is part of a shape, and no text */
    STYLE_ON_TOP = 8, /* later lines pass behind it */
    STYLE_BODY = 16,  /* it is part of a solid body */
    STYLE_ARROW = 32,
} Style;

/* COLOUR_UNSET is the terminal's own colour. */
typedef struct {
    Colour colour;
    Style style;
} Pen;

#define PLAIN_PEN ((Pen){COLOUR_UNSET, STYLE_PLAIN})
#define BOLD_PEN ((Pen){COLOUR_UNSET, STYLE_BOLD})
#define GRAY_PEN ((Pen){COLOUR_GRAY, STYLE_PLAIN})
#define REVERSE_PEN ((Pen){COLOUR_UNSET, STYLE_REVERSE})

enum { UPPER_BLOCK = 0x2580, LOWER_BLOCK = 0x2584, FULL_BLOCK = 0x2588, BRAILLE_BLANK = 0x2800 };

typedef struct {
    uint32_t character; /* 0 in the second cell of a wide one */
    uint32_t marks[3];  /* combining characters, up to the first 0 */
    Pen pen;
    Colour background;
} ScreenCell;

typedef struct {
    int width, height;
    bool ascii_only;   /* other characters become question marks */
    bool line_drawing; /* frames may use the box-drawing characters */
    bool has_colour;   /* and reverse video, which plain text lacks */
    Figure *figure;    /* gets every shape too, unless it is NULL */
    ARRAY(ScreenCell) cells;
} Screen;

/* Sets the size and blanks every cell. */
void screen_reset(Screen *screen, int width, int height);
/* Also frees the shapes of its figure. */
void screen_free(Screen *screen);

static inline ScreenCell *screen_cell(const Screen *screen, int column, int row)
{
    return &screen->cells.items[(size_t)row * (size_t)screen->width + (size_t)column];
}

/* The column and the row just past an area. */
static inline int area_right(Area area)
{
    return area.left + area.width;
}

static inline int area_bottom(Area area)
{
    return area.top + area.height;
}

/* One row of an area, counted from 0. */
static inline Area area_row(Area area, int row)
{
    return (Area){area.left, area.top + row, area.width, 1};
}

/* What is left inside margins of so many columns and rows. */
static inline Area area_inset(Area area, int across, int down)
{
    return (Area){area.left + across, area.top + down, area.width - 2 * across,
                  area.height - 2 * down};
}

static inline bool area_holds(Area area, int column, int row)
{
    return column >= area.left && column < area_right(area) && row >= area.top &&
           row < area_bottom(area);
}

static inline Area screen_area(const Screen *screen)
{
    return (Area){0, 0, screen->width, screen->height};
}

static inline Rect area_bounds(Area area)
{
    return (Rect){{area.left, area.top}, {area_right(area), area_bottom(area)}};
}

/* The cells of the area that a rectangle touches. */
Area area_under(Area area, Rect rect);

/* `drawn` if the screen has the line-drawing characters, and otherwise `plain`. */
static inline uint32_t screen_glyph(const Screen *screen, uint32_t drawn, char plain)
{
    return screen->line_drawing ? drawn : (uint32_t)plain;
}

/* The screen's figure, clipped to an area; or NULL if it has none. */
static inline Figure *screen_figure(const Screen *screen, Area clip)
{
    return screen->figure ? figure_clip(screen->figure, area_bounds(clip)) : NULL;
}

/* Drawing off the screen does nothing. */
void screen_put_cell(Screen *screen, int column, int row, ScreenCell cell);
void screen_put(Screen *screen, int column, int row, uint32_t character, Pen pen);
void screen_fill(Screen *screen, Area area, uint32_t character, Pen pen);

/* Writes UTF-8 in at most `width` cells, and returns how many it took. */
int screen_text(Screen *screen, int column, int row, int width, const char *text, Pen pen);

/* The same, flush with the right of an area's first row. */
int screen_text_right(Screen *screen, Area row, const char *text, Pen pen);
/* The same for the text up to `end`, with no symbol spelled out. */
int screen_span(Screen *screen, Area row, const char *text, const char *end, Pen pen);

/* The cells that a text takes on this screen. */
int screen_width_of(const Screen *screen, const char *text);

/* Blanks the area and frames it. Returns what is inside, with a margin left and right. */
Area screen_card(Screen *screen, Area area, const char *title);

/* Appends a cell's character and its combining marks as UTF-8. */
void screen_write_cell(const ScreenCell *cell, Buffer *out);
/* Appends the screen as lines of UTF-8 without trailing spaces. */
void screen_write(const Screen *screen, Buffer *out);

/* Wraps the text, and returns how many lines it needs. With no screen it only counts them. */
int screen_paragraph(Screen *screen, Area area, const char *text, Pen pen);

#endif
