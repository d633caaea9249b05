/* The forces on a ball, as they are shown. */
#ifndef RENDER_SUBJECT_FREE_BODY_H
#define RENDER_SUBJECT_FREE_BODY_H

#include "render/subject/subject.h"

enum { MOST_SHOWN_FORCES = 10 };

typedef struct {
    const char *symbol, *name;
    Colour colour;
    Vec force;
} ShownForce;

typedef struct {
    ShownForce forces[MOST_SHOWN_FORCES]; /* the last may be the sum of many */
    size_t count;
    double largest;
    Vec net;
    Vec normal; /* the largest force from something that it touches */
} FreeBody;

FreeBody forces_on(const Subject *subject, size_t index);

/* Forces that point the same way are drawn side by side. This is how far to the left of its own
 * line one is drawn, in gaps between neighbours. */
double free_body_offset(const FreeBody *body, size_t index);

#endif
