/* The screen: a grid of character cells in memory. Everything is drawn here first. */
#ifndef RENDER_SCREEN_SCREEN_H
#define RENDER_SCREEN_SCREEN_H

#include "base/line.h"
#include "render/screen/figure.h"

enum { SCREEN_MOST_CELLS = 1000 }; /* a side */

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
#define REVERSE_PEN ((Pen){COLOUR_UNSET, STYLE_REVERSE})

enum { UPPER_BLOCK = 0x2580, LOWER_BLOCK = 0x2584, FULL_BLOCK = 0x2588, BRAILLE_BLANK = 0x2800 };

typedef struct {
    uint32_t character; /* 0 in the second cell of a wide one */
    uint32_t marks[3];  /* combining characters, up to the first 0 */
    Pen pen;
    Colour background;
} ScreenCell;

typedef struct {
    int left, top, width, height;
} Area;

typedef struct {
    int width, height;
    bool ascii_only;   /* other characters become question marks */
    bool line_drawing; /* frames may use the box-drawing characters */
    bool has_colour;   /* and reverse video, which plain text lacks */
    Figure *figure;    /* gets every shape too, unless it is NULL */
    ARRAY(ScreenCell) cells;
} Screen;

/* Sets the size and blanks every cell. When memory runs out the screen has no cells. */
bool screen_reset(Screen *screen, int width, int height);
void screen_free(Screen *screen);

static inline ScreenCell *screen_cell(const Screen *screen, int column, int row)
{
    return &screen->cells.items[(size_t)row * (size_t)screen->width + (size_t)column];
}

static inline bool area_holds(Area area, int column, int row)
{
    return column >= area.left && column < area.left + area.width && row >= area.top &&
           row < area.top + area.height;
}

static inline Rect area_bounds(Area area)
{
    return (Rect){{area.left, area.top}, {area.left + area.width, area.top + area.height}};
}

/* The first if the screen has the line-drawing characters, and otherwise the second. */
static inline uint32_t screen_glyph(const Screen *screen, uint32_t drawn, char plain)
{
    return screen->line_drawing ? drawn : (uint32_t)plain;
}

/* Drawing off the screen does nothing. */
void screen_put(Screen *screen, int column, int row, uint32_t character, Pen pen);
void screen_fill(Screen *screen, Area area, uint32_t character, Pen pen);

/* Writes UTF-8 in at most `width` cells, and returns how many it took. */
int screen_text(Screen *screen, int column, int row, int width, const char *text, Pen pen);

/* The same for some of a text, with no sign spelt out. */
int screen_span(Screen *screen, Area row, const char *text, const char *end, Pen pen);

/* Whether signs such as the square root have to be spelt out. */
static inline bool screen_is_plain(const Screen *screen)
{
    return screen->ascii_only || !screen->line_drawing;
}

/* The cells that a text takes on this screen. */
int screen_width_of(const Screen *screen, const char *text);

/* Blanks the area and frames it. Returns what is inside, with a margin left and right. */
Area screen_card(Screen *screen, Area area, const char *title);

static inline Area card_inside(Area frame)
{
    return (Area){frame.left + 2, frame.top + 1, frame.width - 4, frame.height - 2};
}

/* Appends the screen as lines of UTF-8 without trailing spaces. */
void screen_write(const Screen *screen, Buffer *out);

#endif
