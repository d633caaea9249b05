/* Where everything goes on the screen. It follows from the state and the display alone, so that
 * commands and drawing agree without drawing having to leave anything behind. */
#ifndef APP_STATE_LAYOUT_H
#define APP_STATE_LAYOUT_H

#include "app/state/state.h"
#include "render/panels/panels.h"
#include "render/subject/camera.h"

/* A part with no height is not shown. */
typedef struct {
    Area title, notes, readout, card, results, time_bar;
    PanelLayout panels;
    bool has_picture;
    Camera camera; /* with the area of the picture */
} Layout;

Layout layout_of(const App *app);

/* The world's point at the middle of the view. */
Vec layout_centre(const App *app);

/* Columns for each metre. */
static inline double layout_scale(const App *app)
{
    return layout_of(app).camera.scale;
}

#endif
