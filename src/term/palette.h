/* Scene colours as terminal colour numbers. */
#ifndef TERM_PALETTE_H
#define TERM_PALETTE_H

#include "scene/data/scene.h"

/* The terminal's own ink, which shows on its background whether that is dark or light. */
enum { PALETTE_DEFAULT = -1 };

/* For a terminal with this many colours. Black, white and what is close to them become its ink. */
short palette_number(Colour colour, int colours);

/* 0xRRGGBB, for a number that was chosen from 256 colours and is not the default. */
int palette_rgb(short number);

#endif
