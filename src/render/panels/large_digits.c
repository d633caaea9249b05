#include "render/panels/large_digits.h"

#include "base/unicode.h"

#include <string.h>

enum { FONT_HEIGHT = 5, FONT_WIDTH = 3, TALL_SCREEN = 34 };

/* Each octal digit is one row of three dots, from the top down. */
static const char CHARACTERS[] = "0123456789.-e";
static const unsigned FONT[] = {075557, 026227, 071747, 071317, 055711, 074717, 074757,
                                071111, 075757, 075717, 000004, 000700, 007743};

int large_digits_height(int screen_height, Glyphs glyphs)
{
    return screen_height >= TALL_SCREEN || glyphs == GLYPHS_ASCII ? FONT_HEIGHT + 1
                                                                  : (FONT_HEIGHT + 1) / 2;
}

static bool has_dot(char character, int x, int y)
{
    const char *found = strchr(CHARACTERS, character);
    return found && y < FONT_HEIGHT &&
           (FONT[found - CHARACTERS] >> (FONT_WIDTH * (FONT_HEIGHT - y) - 1 - x) & 1);
}

static int width_of(char character)
{
    return character == '.' ? 2 : FONT_WIDTH + 1;
}

/* A dot is half a cell if the area is low, and otherwise two cells. */
static void draw_character(Screen *screen, Area area, char character)
{
    static const uint32_t HALVES[] = {' ', UPPER_BLOCK, LOWER_BLOCK, FULL_BLOCK};
    const bool is_low = area.height <= FONT_HEIGHT;
    const int stretch = is_low ? 1 : 2;
    for (int row = 0; row < area.height; row++) {
        for (int column = 0; column < FONT_WIDTH * stretch; column++) {
            const int x = column / stretch;
            const uint32_t block = is_low ? HALVES[has_dot(character, x, 2 * row) +
                                                   2 * has_dot(character, x, 2 * row + 1)]
                                          : HALVES[has_dot(character, x, row) ? 3 : 0];
            if (block != ' ')
                screen_put(screen, area.left + column, area.top + row,
                           screen_glyph(screen, block, '#'), (Pen){COLOUR_CYAN, STYLE_PLAIN});
        }
    }
}

void large_digits_draw(Screen *screen, Area area, const char *name, const char *number_and_unit)
{
    const int stretch = area.height <= FONT_HEIGHT ? 1 : 2;
    const char *unit = number_and_unit + strcspn(number_and_unit, " ");
    const int middle = area.top + (area.height - 1) / 2;
    int width = utf8_width(name) + 3 + utf8_width(unit);
    for (const char *next = number_and_unit; next < unit; next++)
        width += width_of(*next) * stretch;
    if (width > area.width) {
        screen_text(screen, area.left, middle, area.width,
                    line_of("%s = %s", name, number_and_unit).text, BOLD_PEN);
        return;
    }
    area.left += (area.width - width) / 2;
    area.left +=
        screen_text(screen, area.left, middle, area.width, line_of("%s = ", name).text, BOLD_PEN);
    for (const char *next = number_and_unit; next < unit; area.left += width_of(*next++) * stretch)
        draw_character(screen, area, *next);
    screen_text(screen, area.left - 1, middle, area.width, unit, BOLD_PEN);
}
