/* The overlays that draw a vector on each ball. */
#ifndef RENDER_ARROWS_H
#define RENDER_ARROWS_H

#include "render/picture.h"

void arrows_velocity(Picture *picture);
void arrows_momentum(Picture *picture);
void arrows_acceleration(Picture *picture);

#endif
