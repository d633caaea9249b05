/* The overlays that draw vectors on each ball. */
#ifndef RENDER_ARROWS_H
#define RENDER_ARROWS_H

#include "render/picture.h"

void arrows_velocity(Picture *picture);
void arrows_momentum(Picture *picture);
void arrows_acceleration(Picture *picture);
void arrows_forces(Picture *picture);

#endif
