/* The overlays that mark points in front of the balls. */
#ifndef RENDER_PICTURE_MARKERS_H
#define RENDER_PICTURE_MARKERS_H

#include "render/picture/picture.h"

void marker_centre_of_mass(Picture *picture);
void marker_collision_test(Picture *picture);
void marker_exact_motion(Picture *picture);
/* The point of contact and the normal. */
void marker_impact(Picture *picture);

#endif
