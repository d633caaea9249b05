/* Labels in a picture. They are placed last, each as near to what it names as it can be without
 * covering that, or another label. */
#ifndef RENDER_CANVAS_TAGS_H
#define RENDER_CANVAS_TAGS_H

#include "render/canvas/canvas.h"

enum { MOST_TAGS = 160 };

typedef struct {
    char text[96];
    Pen pen;
    Vec anchor;
    Vec way; /* in which it would best lie from there, as the eye sees it; zero for on it */
    double clearance; /* in columns, around the anchor */
    Area area;        /* once it is placed */
    Vec centre;       /* of that, before it was rounded to cells */
} Tag;

typedef struct {
    Tag items[MOST_TAGS];
    size_t count;
} Tags;

/* Does nothing if there are too many. */
void tags_add(Tags *tags, const char *text, Pen pen, Vec anchor, Vec way, double clearance);

void tags_draw(Tags *tags, const Canvas *canvas);

#endif
