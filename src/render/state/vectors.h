/* The forces on a ball, and the arrows that are to be drawn. Those of one kind share one scale. */
#ifndef RENDER_STATE_VECTORS_H
#define RENDER_STATE_VECTORS_H

#include "render/state/state.h"

enum { MOST_SHOWN_FORCES = 10 };

typedef struct {
    const char *symbol, *name;
    Vec vector;
    Colour colour;
    bool is_strand;     /* of a string that goes round the ball */
    bool is_from_lever; /* or from a rod that has a mass */
    const char *unit;
    size_t ball; /* or NO_BALL, for a force on a rod */
    Vec place;   /* at which it acts on a rod */
    Vec span;    /* as it is drawn, in metres */
    Vec axis;    /* along which it is resolved into components; or zero */
    /* Parallel forces are drawn side by side. This is the shift to the left, in spacings. */
    double offset;
} Arrow;

typedef struct {
    Arrow forces[MOST_SHOWN_FORCES]; /* the last may be the sum of many */
    size_t count;
    Vec net;
    Vec normal; /* the largest force from something that it touches */
} FreeBody;

FreeBody forces_on(const RenderState *state, size_t index);

typedef struct {
    Arrow items[400];
    size_t count;
} ArrowList;

/* For the overlays that are switched on. The longest come first, so that none hides another. */
void vectors_list(const RenderState *state, ArrowList *list);

/* The bounds of the arrows of some overlays, in the first seconds. */
Rect vectors_reach(const RenderState *state, ShowSet shown);

#endif
