/* Everything that the picture and the panels are drawn from. */
#ifndef RENDER_STATE_STATE_H
#define RENDER_STATE_STATE_H

#include "render/screen/screen.h"
#include "render/state/preview.h"
#include "render/state/trace.h"
#include "scene/lab/lab.h"
#include "scene/questions/question.h"

/* Maps the world onto part of the screen. A cell is taken to be twice as tall as it is wide. */
typedef struct {
    Area area;
    Vec centre;   /* the world's point at the middle of the area */
    double scale; /* columns for each metre */
} Camera;

/* Shows all of `view`, as large as it will go. */
Camera camera_fit(Rect view, Area area);

/* A direction of the world as one on the screen, whose rows count downward. */
static inline Vec flip_y(Vec direction)
{
    return (Vec){direction.x, -direction.y};
}

/* A displacement, and a point, in columns and rows with fractions. */
static inline Vec camera_span(const Camera *camera, Vec span)
{
    return (Vec){span.x * camera->scale, -span.y * camera->scale / 2};
}

static inline Vec camera_to_screen(const Camera *camera, Vec point)
{
    return carom_add(rect_centre(area_bounds(camera->area)),
                     camera_span(camera, carom_sub(point, camera->centre)));
}

Vec camera_to_world(const Camera *camera, Vec place);

/* What it shows of the world, inside a margin of so many cells. */
Rect camera_view(const Camera *camera, double margin);

/* Shows more or less of the world, and moves nothing on the screen. */
void camera_set_area(Camera *camera, Area area);

/* Zooms out, if it must, to keep `reach` in view. */
void camera_widen(Camera *camera, Rect reach);

#define NO_BALL SIZE_MAX

typedef struct {
    const Model *model;
    const Scene *scene; /* these two are the model's */
    const CaromWorld *world;
    const Model *exact; /* the same start under the exact engine, or NULL */
    const Trace *trace;
    const Trace *earlier; /* of the run before a parameter was changed, or NULL */
    CaromTotals totals;   /* set only while a panel needs them */
    ShowSet shown;
    Glyphs glyphs;
    size_t selected; /* or NO_BALL */
    Scales scales;
    Rect view; /* that fits the scene */
    Plotted plotted;
    bool plots_recent;                /* and not the whole run */
    const Question *sweep;            /* for a plot against a parameter */
    const Measurements *measurements; /* or NULL if the scene has none */
    size_t slider;                    /* the chosen parameter */
    bool numbers_walls, has_scale_bar;

    /* The impact that the clock is stopped at, or NULL. Any others of that instant follow it. */
    const CaromImpact *impact;
    size_t impact_number, impact_total;
    bool hides_outcome; /* never set without an impact */
} RenderState;

/* The ball that panels and overlays are about: the selected one, or else the first. */
static inline size_t focus_of(size_t selected)
{
    return selected == NO_BALL ? 0 : selected;
}

static inline bool impact_involves(const CaromImpact *impact, size_t ball)
{
    return ball == impact->ball || (impact->other_kind == CAROM_BALL && ball == impact->other);
}

/* Whether the class is predicting what this ball will do at this instant. */
bool outcome_is_hidden(const RenderState *state, size_t ball);

/* Whether it gets arrows, and a ring for its exact motion. In a crowd only the focus does. */
bool ball_has_overlays(const RenderState *state, size_t ball);

/* The ball with its rounding noise set to zero. While the class predicts an impact, it has its
 * velocity from before that. */
CaromBall ball_as_shown(const RenderState *state, size_t index);

/* Adds a statement's text, with the present values in its braces. With no model, a number of the
 * usual width stands in for each value. */
void braces_fill(const Statement *statement, const Model *model, const Scales *scales,
                 Buffer *text);

/* The value of an expression in braces, with its rounding noise set to zero. */
double braces_value(const Expression *expression, const Model *model, const Scales *scales);

#endif
