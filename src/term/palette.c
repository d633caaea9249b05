#include "term/palette.h"

enum {
    RED = 1,
    GREEN = 2,
    BLUE = 4,
    BRIGHT = 8,
    CUBE_START = 16,
    GRAY_START = 232,
    MID_GRAY = 244
};

/* The 256-colour numbers follow Okabe and Ito's palette for colour-blind viewers, held to the
 * middle brightness that shows on dark and light backgrounds alike. Of the basic colours, yellow is
 * lost on white, and is not used. */
static const struct {
    short of_8, of_16, of_256, darker;
} NAMED[COLOUR_NAME_COUNT] = {
    [COLOUR_UNSET] = {PALETTE_DEFAULT, PALETTE_DEFAULT, PALETTE_DEFAULT, MID_GRAY},
    [COLOUR_RED] = {RED, RED, 160, 124},
    [COLOUR_ORANGE] = {RED, RED | BRIGHT, 208, 130},
    [COLOUR_YELLOW] = {PALETTE_DEFAULT, PALETTE_DEFAULT, 178, 136},
    [COLOUR_GREEN] = {GREEN, GREEN, 36, 29},
    [COLOUR_CYAN] = {GREEN | BLUE, GREEN | BLUE, 39, 31},
    [COLOUR_BLUE] = {BLUE, BLUE | BRIGHT, 27, 61},
    [COLOUR_MAGENTA] = {RED | BLUE, RED | BLUE, 169, 126},
    [COLOUR_GRAY] = {PALETTE_DEFAULT, BRIGHT, MID_GRAY, 241},
    [COLOUR_WHITE] = {PALETTE_DEFAULT, PALETTE_DEFAULT, PALETTE_DEFAULT, MID_GRAY},
    [COLOUR_BLACK] = {PALETTE_DEFAULT, PALETTE_DEFAULT, PALETTE_DEFAULT, MID_GRAY},
};

static short named_number(Colour colour, int colours)
{
    const Colour name = colour & ~COLOUR_DARKER;
    if (colours >= 256)
        return (short)(colour == name ? NAMED[name].of_256 : NAMED[name].darker);
    return (short)(colours >= 16 ? NAMED[name].of_16 : NAMED[name].of_8);
}

int palette_rgb(short number)
{
    if (number >= GRAY_START)
        return 0x010101 * (8 + 10 * (number - GRAY_START));
    int rgb = 0;
    for (int place = 36; place > 0; place /= 6) {
        const int step = (number - CUBE_START) / place % 6;
        rgb = rgb << 8 | (step > 0 ? 55 + 40 * step : 0);
    }
    return rgb;
}

/* The steps of the colour cube are 0, 95, 135, 175, 215 and 255. */
static int cube_step(double level)
{
    return level < 48 ? 0 : (int)clamp((level - 35) / 40, 1, 5);
}

short palette_number(Colour colour, int colours)
{
    const bool rich = colours >= 256;
    if (colour < COLOUR_RGB)
        return named_number(colour, colours);
    const double red = colour >> 16 & 0xFF;
    const double green = colour >> 8 & 0xFF;
    const double blue = colour & 0xFF;
    const double most = greater(red, greater(green, blue));
    if (most - lesser(red, lesser(green, blue)) < 40) /* a shade of gray */
        return rich && most > 90 && most < 190 ? MID_GRAY : PALETTE_DEFAULT;
    if (!rich) {
        const int number =
            (red > most / 2) * RED + (green > most / 2) * GREEN + (blue > most / 2) * BLUE;
        return (short)((number & (RED | GREEN)) == (RED | GREEN) ? PALETTE_DEFAULT : number);
    }
    /* The darkest colours are lightened, and the lightest dimmed. */
    const double brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
    const double lift = greater(70 - brightness, 0) * 1.4;
    const double dim = lesser(190 / brightness, 1);
    return (short)(CUBE_START + 36 * cube_step(red * dim + lift) +
                   6 * cube_step(green * dim + lift) + cube_step(blue * dim + lift));
}
