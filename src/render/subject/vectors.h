/* The arrows that are to be drawn on the balls. Those of one kind share one scale. */
#ifndef RENDER_SUBJECT_VECTORS_H
#define RENDER_SUBJECT_VECTORS_H

#include "render/subject/subject.h"

typedef struct {
    size_t ball;
    Vec span; /* in metres */
    Colour colour;
    bool is_component;
    char label[48];
    double offset; /* to one side, in gaps between arrows that point the same way */
} Arrow;

typedef struct {
    Arrow items[400];
    size_t count;
} ArrowList;

/* For the overlays that are switched on. The longest come first, so that none hides another. */
void vectors_list(const Subject *subject, ArrowList *list);

/* How far those of some overlays reach in the first seconds. */
Rect vectors_reach(const Subject *subject, ShowSet shown);

/* How far the frame of reference has moved since the start. */
Vec vectors_frame_shift(const Subject *subject);

#endif
