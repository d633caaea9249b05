/* Where everything goes on the screen. The layout is computed from the state and the display alone,
 * so commands and drawing agree on it, and drawing stores nothing. */
#ifndef APP_STATE_LAYOUT_H
#define APP_STATE_LAYOUT_H

#include "app/state/app_state.h"
#include "render/panels/panels.h"
#include "render/state/state.h"

/* A part with no height is not shown. */
typedef struct {
    Area title, notes, readout, card, results, time_bar;
    PanelLayout panels;
    bool has_picture;
    Camera camera; /* with the area of the picture */
    View view;     /* a fixed view of what the camera shows, after any following or widening */
} Layout;

Layout layout_of(const App *app);

/* Any later step is laid out by itself. */
enum { MOST_PLANNED = 40 };

/* Finds one layout for a lesson, given what is on view at the end of each step. */
LessonLayout layout_plan(const App *app, const ShowSet *shown, size_t count);

/* Columns for each metre. */
static inline double layout_scale(const App *app)
{
    return layout_of(app).camera.scale;
}

#endif
