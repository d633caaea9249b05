/* The picture of the world: walls, balls, and what is drawn on them. */
#ifndef RENDER_PICTURE_PICTURE_H
#define RENDER_PICTURE_PICTURE_H

#include "render/canvas/canvas.h"
#include "render/state/state.h"

void picture_draw(Screen *screen, const Camera *camera, const RenderState *state);

/* A picture while it is being drawn. */
typedef struct {
    const RenderState *state;
    const Model *model; /* these two are the state's */
    const Scene *scene;
    const Camera *camera;
    double scale; /* the camera's */
    Canvas canvas;
    Vec origin;           /* of the frame of reference, at present */
    ARRAY(Line) captions; /* for the top of the picture */
    Tags tags;
} Picture;

typedef struct {
    Show show;
    bool is_in_front; /* of the balls */
    bool uses_trace;
    const char *text; /* what to say when it is switched on; a %s is the strobe's period */
    void (*draw)(Picture *picture); /* or NULL */
} Overlay;

/* NULL if the Show is only a panel. */
const Overlay *overlay_find(Show show);
Line overlay_message(const Overlay *overlay, const Scene *scene, const Trace *trace);

/* Drawing in the world's coordinates. */

static inline Vec picture_place(const Picture *picture, Vec point)
{
    return camera_to_screen(picture->camera, point);
}

void picture_line(const Picture *picture, Vec from, Vec to, Stroke stroke, Colour colour);
/* Through each point in turn, and back to the first if it is closed. */
void picture_path(const Picture *picture, const Vec *points, size_t count, bool is_closed,
                  Stroke stroke, Colour colour);
/* The small square that marks a right angle, with these two sides from the corner. */
void picture_right_angle(const Picture *picture, Vec corner, Vec a, Vec b, Stroke stroke,
                         Colour colour);
void picture_ring(const Picture *picture, Vec centre, double radius, Stroke stroke, Colour colour);
/* A label in this direction from a body of this radius, or on the body if the direction is zero. */
void picture_tag(Picture *picture, const char *text, Pen pen, Vec point, Vec direction,
                 double radius);
/* Where a ball was at a sample, as the present frame of reference sees it; or NAN. */
Vec picture_past(const Picture *picture, const Trace *trace, double index, size_t ball);

/* The parts. */

/* Either the specks, which are the very small balls of a crowd, or all the rest. If there are too
 * many specks to draw, each cell is shaded by their density. */
void balls_draw(const Picture *picture, bool specks);
/* For the selected ball, those in an impact and, unless there are many, those with names. */
void balls_add_labels(Picture *picture);
void balls_draw_arrows(Picture *picture);

void wall_draw(const Picture *picture, const SceneWall *wall);
void link_draw(const Picture *picture, const SceneLink *link);
/* For the walls and links that have been given one, and the signs of charged pegs. */
void apparatus_add_labels(Picture *picture);
/* The numbers by which they are erased: first the walls, and then the links. */
void apparatus_draw_numbers(const Picture *picture);
void field_draw(Picture *picture, const SceneField *field);

/* The shaded ones lie behind everything else, and the arrows in front of the balls. */
typedef enum { MARKS_LINES, MARKS_SHADED, MARKS_ARROWS } MarkLayer;

void marks_draw(Picture *picture, MarkLayer layer);

/* Draws the overlays that are switched on, behind the balls or in front. The scale bar and the
 * measurements go behind too, and the present impact in front. */
void overlays_draw(Picture *picture, bool in_front);

#endif
