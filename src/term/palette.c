#include "term/palette.h"

enum { RED = 1, GREEN = 2, BLUE = 4, CUBE_START = 16, MID_GRAY = 244 };

/* The 256-colour numbers follow Okabe and Ito's palette for colour-blind viewers, held to the
 * middle brightness that shows on dark and light backgrounds alike. */
static const short NAMED[COLOUR_NAME_COUNT][2] = {
    [COLOUR_UNSET] = {PALETTE_DEFAULT, PALETTE_DEFAULT},
    [COLOUR_RED] = {RED, 160},
    [COLOUR_ORANGE] = {RED | GREEN, 208},
    [COLOUR_YELLOW] = {RED | GREEN, 178},
    [COLOUR_GREEN] = {GREEN, 36},
    [COLOUR_CYAN] = {GREEN | BLUE, 39},
    [COLOUR_BLUE] = {BLUE, 27},
    [COLOUR_MAGENTA] = {RED | BLUE, 169},
    [COLOUR_GRAY] = {PALETTE_DEFAULT, MID_GRAY},
    [COLOUR_WHITE] = {PALETTE_DEFAULT, PALETTE_DEFAULT},
    [COLOUR_BLACK] = {PALETTE_DEFAULT, PALETTE_DEFAULT},
};

/* The steps of the colour cube are 0, 95, 135, 175, 215 and 255. */
static int cube_step(double level)
{
    return level < 48 ? 0 : (int)clamp((level - 35) / 40, 1, 5);
}

short palette_number(Colour colour, int colours)
{
    const bool rich = colours >= 256;
    if (colour < COLOUR_RGB)
        return NAMED[colour][rich];
    const double red = colour >> 16 & 0xFF;
    const double green = colour >> 8 & 0xFF;
    const double blue = colour & 0xFF;
    const double most = greater(red, greater(green, blue));
    if (most - lesser(red, lesser(green, blue)) < 40) /* a shade of gray */
        return rich && most > 90 && most < 190 ? MID_GRAY : PALETTE_DEFAULT;
    if (!rich) {
        const int number =
            (red > most / 2) * RED + (green > most / 2) * GREEN + (blue > most / 2) * BLUE;
        return (short)(number == (RED | GREEN | BLUE) ? PALETTE_DEFAULT : number);
    }
    /* The darkest colours are lightened, and the lightest dimmed. */
    const double brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
    const double lift = greater(70 - brightness, 0) * 1.4;
    const double dim = lesser(190 / brightness, 1);
    return (short)(CUBE_START + 36 * cube_step(red * dim + lift) +
                   6 * cube_step(green * dim + lift) + cube_step(blue * dim + lift));
}
