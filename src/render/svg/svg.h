/* Screens as SVG, drawn from their figures and their text: one for a still, or several for an
 * animation. */
#ifndef RENDER_SVG_SVG_H
#define RENDER_SVG_SVG_H

#include "render/screen/screen.h"

typedef struct {
    size_t start; /* in the body */
    double time;
} SvgFrame;

/* A file in the making, which is empty when zeroed. */
typedef struct {
    Buffer definitions, body;
    Range *parts; /* runs of elements in the definitions, by the hash of their bytes */
    ARRAY(SvgFrame) frames;
    int width, height;
} Svg;

/* Adds a screen, which must have a figure. It shows from `time` seconds until the next frame. */
void svg_add_frame(Svg *svg, const Screen *screen, double time);

/* Appends the file, and frees the rest. With several frames, it loops after `duration`. */
void svg_finish(Svg *svg, double duration, Buffer *out);

#endif
