/* The overlays: what a teacher draws behind the balls, and in front of them. */
#ifndef RENDER_PICTURE_OVERLAYS_H
#define RENDER_PICTURE_OVERLAYS_H

#include "render/picture/picture.h"

void backdrop_scale_bar(Picture *picture);
/* The places at which a ball was measured to be. */
void backdrop_measurements(Picture *picture);

/* The point of contact and the normal. */
void marker_impact(Picture *picture);

typedef enum { DEPTH_BEHIND, DEPTH_IN_FRONT, DEPTH_COUNT } Depth;

typedef struct {
    Show show;
    bool uses_trace;
    const char *text; /* what to say when it is switched on */
    void (*draw[DEPTH_COUNT])(Picture *picture);
    /* In place of the text, if that depends on the scene. */
    Line (*legend)(const Scene *scene, const Trace *trace);
} Overlay;

/* NULL if that is only a panel. */
const Overlay *overlay_find(Show show);

/* Draws what the overlays that are switched on have at this depth. */
void overlays_draw(Picture *picture, Depth depth);

#endif
