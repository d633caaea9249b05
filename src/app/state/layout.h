/* Where everything goes on the screen. It follows from the state and the display alone, so that
 * commands and drawing agree without drawing having to leave anything behind. */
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
    View view; /* as it has come to be by following a ball or by widening, and no longer doing so */
} Layout;

Layout layout_of(const App *app);

/* Steps after so many take whatever division suits them. */
enum { MOST_PLANNED = 40 };

/* For a lesson whose steps, from the first, end with these things on view. */
LessonLayout layout_plan(const App *app, const ShowSet *shown, size_t count);

/* Columns for each metre. */
static inline double layout_scale(const App *app)
{
    return layout_of(app).camera.scale;
}

#endif
