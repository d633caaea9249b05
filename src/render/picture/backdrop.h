/* The overlays that lie behind the balls. */
#ifndef RENDER_PICTURE_BACKDROP_H
#define RENDER_PICTURE_BACKDROP_H

#include "render/picture/picture.h"

void backdrop_origin_lines(Picture *picture);
void backdrop_scale_bar(Picture *picture);
void backdrop_rulers(Picture *picture);
void backdrop_trails(Picture *picture);
void backdrop_strobe(Picture *picture);

/* In seconds. */
double backdrop_strobe_interval(const Trace *trace);

#endif
