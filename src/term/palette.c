#include "term/palette.h"

#include <limits.h>

/* The first 16 colours are made of these bits. A cube of 6 x 6 x 6 follows, and then the grays. */
enum { RED = 1, GREEN = 2, BLUE = 4, BRIGHT = 8 };
enum { CUBE_START = 16, GRAY_START = 232, MID_GRAY = 243 };

static const double LEAST_CONTRAST = 4.5;

/* The hues follow Okabe and Ito's palette for colour-blind viewers. Only a few of the 256 colours
 * have enough contrast on both black and white, so a known background gets livelier ones. Of the
 * basic colours, yellow is lost on white, and is not used. */
static const struct {
    int of_8, of_16;
    int of_256[3], darker[3]; /* for each Background */
} NAMED[COLOUR_NAME_COUNT] = {
    [COLOUR_RED] = {RED, RED, {131, 203, 160}, {124, 167, 88}},
    [COLOUR_ORANGE] = {RED, RED | BRIGHT, {130, 214, 130}, {166, 172, 94}},
    [COLOUR_YELLOW] = {PALETTE_DEFAULT,
                       PALETTE_DEFAULT,
                       {PALETTE_DEFAULT, 227, 94},
                       {136, 178, 58}},
    [COLOUR_GREEN] = {GREEN, GREEN, {29, 42, 29}, {35, 35, 22}},
    [COLOUR_CYAN] = {GREEN | BLUE, GREEN | BLUE, {63, 45, 25}, {32, 32, 24}},
    [COLOUR_BLUE] = {BLUE, BLUE | BRIGHT, {98, 111, 56}, {61, 69, 19}},
    [COLOUR_MAGENTA] = {RED | BLUE, RED | BLUE, {163, 213, 162}, {126, 170, 90}},
    [COLOUR_GRAY] = {PALETTE_DEFAULT, BRIGHT, {MID_GRAY, 249, 241}, {241, 244, 238}},
};

static int named_number(const Palette *palette, Colour colour)
{
    const Colour name = colour & ~COLOUR_DARKER;
    if (name == COLOUR_UNSET || name == COLOUR_WHITE || name == COLOUR_BLACK)
        return PALETTE_DEFAULT;
    if (palette->colours >= 256)
        return (colour == name ? NAMED[name].of_256 : NAMED[name].darker)[palette->background];
    return palette->colours >= 16 ? NAMED[name].of_16 : NAMED[name].of_8;
}

int palette_rgb(int number)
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

static int rgb_number(Colour colour, bool has_256)
{
    const double red = colour >> 16 & 0xFF;
    const double green = colour >> 8 & 0xFF;
    const double blue = colour & 0xFF;
    const double most = greater(red, greater(green, blue));
    if (most - lesser(red, lesser(green, blue)) < 40) /* a shade of gray */
        return has_256 && most > 90 && most < 190 ? MID_GRAY : PALETTE_DEFAULT;
    if (!has_256) {
        const int number =
            (red > most / 2) * RED + (green > most / 2) * GREEN + (blue > most / 2) * BLUE;
        return (number & (RED | GREEN)) == (RED | GREEN) ? PALETTE_DEFAULT : number;
    }
    /* The darkest colours are lightened, and the lightest dimmed. */
    const double brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
    const double lift = greater(70 - brightness, 0) * 1.4;
    const double dim = lesser(190 / brightness, 1);
    return CUBE_START + 36 * cube_step(red * dim + lift) + 6 * cube_step(green * dim + lift) +
           cube_step(blue * dim + lift);
}

int palette_number(const Palette *palette, Colour colour)
{
    const int number = colour < COLOUR_RGB ? named_number(palette, colour)
                                           : rgb_number(colour, palette->colours >= 256);
    const bool may_be_adjusted = number >= CUBE_START && palette->background != BACKGROUND_UNKNOWN;
    return may_be_adjusted ? palette->legible[number] : number;
}

static double luminance(int rgb)
{
    static const double WEIGHTS[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(WEIGHTS); i++, rgb >>= 8) {
        const double level = (rgb & 0xFF) / 255.0;
        sum += WEIGHTS[i] * (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
    }
    return sum;
}

double palette_contrast(int rgb, int other)
{
    const double ratio = (luminance(rgb) + 0.05) / (luminance(other) + 0.05);
    return greater(ratio, 1 / ratio);
}

static int distance_between(int rgb, int other)
{
    int sum = 0;
    for (; rgb > 0 || other > 0; rgb >>= 8, other >>= 8)
        sum += ((rgb & 0xFF) - (other & 0xFF)) * ((rgb & 0xFF) - (other & 0xFF));
    return sum;
}

static int nearest_legible(int wanted, int background)
{
    int nearest = PALETTE_DEFAULT;
    int least = INT_MAX;
    for (int number = CUBE_START; number < PALETTE_SIZE; number++) {
        const int distance = distance_between(palette_rgb(number), wanted);
        if (distance < least &&
            palette_contrast(palette_rgb(number), background) >= LEAST_CONTRAST) {
            least = distance;
            nearest = number;
        }
    }
    return nearest;
}

void palette_set_background(Palette *palette, int rgb)
{
    const bool is_dark = palette_contrast(rgb, 0) < palette_contrast(rgb, 0xFFFFFF);
    palette->background = is_dark ? BACKGROUND_DARK : BACKGROUND_LIGHT;
    for (int number = CUBE_START; number < PALETTE_SIZE; number++)
        palette->legible[number] = nearest_legible(palette_rgb(number), rgb);
}
