/* Scene colours as terminal colour numbers. */
#ifndef TERM_PALETTE_H
#define TERM_PALETTE_H

#include "scene/data/scene.h"

/* The terminal's default foreground, which shows whether its background is dark or light. */
enum { PALETTE_DEFAULT = -1 };
enum { PALETTE_SIZE = 256 };

typedef enum { BACKGROUND_UNKNOWN, BACKGROUND_DARK, BACKGROUND_LIGHT } Background;

/* With only its count of colours set, it suits a background that is not known. */
typedef struct {
    int colours;
    Background background;
    int legible[PALETTE_SIZE]; /* the nearest to each that stands out from a known background */
} Palette;

/* `rgb` is 0xRRGGBB. */
void palette_set_background(Palette *palette, int rgb);

/* Black, white and what is close to them become PALETTE_DEFAULT. */
int palette_number(const Palette *palette, Colour colour);

/* 0xRRGGBB, for a number that was chosen from 256 colours and is not the default. */
int palette_rgb(int number);

/* As the Web Content Accessibility Guidelines define it: from 1 to 21. */
double palette_contrast(int rgb, int other);

#endif
