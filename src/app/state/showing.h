/* What is on view, which a step restores and a teacher shares. */
#ifndef APP_STATE_SHOWING_H
#define APP_STATE_SHOWING_H

#include "render/state/state.h"

#define MOST_ZOOM 1e9

/* The part of the world on view. */
typedef struct {
    Rect home;  /* what fits the scene */
    Vec centre; /* unless it follows the selected ball */
    double zoom;
    bool follows;
} View;

/* What is switched on. */
typedef struct {
    ShowSet shown;
    Show panel_priority[SHOW_COUNT];
    Plotted plotted;
    bool plots_recent;
    bool fills_screen; /* with the graph last asked for */
    bool hides_outcome, hides_notes;
    bool shows_answers; /* of the class */
    bool compares;      /* with the earlier run */
    bool lacks_moment;  /* that the step waited for, so that its text would be false */
    Line readout;       /* the expression shown in large digits, if any */
} Showing;

#endif
