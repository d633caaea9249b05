#include "render/panels.h"

#include "render/charts.h"
#include "render/forces.h"
#include "render/plot.h"
#include "render/pressure.h"
#include "render/readouts.h"
#include "render/sliders.h"
#include "scene/statements/vocabulary.h"

/* From the top of the screen down. */
static const Panel PANELS[] = {
    {SHOW_SLIDERS, 3, 3, .can_hide_outcome = true, .draw = sliders_draw},
    {SHOW_BALL, 10, 10, .can_hide_outcome = true, .draw = readout_ball},
    {SHOW_FORCES, 7, 24, .draw = forces_draw_panel},
    {SHOW_TOTALS, 8, 10, .draw = readout_totals},
    {SHOW_ENERGY, 6, 9, .uses_trace = true, .draw = chart_energy},
    {SHOW_MOMENTA, 8, 28, .can_hide_outcome = true, .draw = chart_momenta},
    {SHOW_PLOT, 8, SCREEN_MOST_CELLS, .uses_trace = true, .is_graph = true, .draw = plot_draw},
    {SHOW_MOTION, 12, SCREEN_MOST_CELLS, .uses_trace = true, .is_graph = true, .draw = plot_motion},
    {SHOW_HISTOGRAM, 8, SCREEN_MOST_CELLS, .is_graph = true, .draw = chart_histogram},
    {SHOW_PRESSURE, 5, 5, .uses_trace = true, .draw = pressure_draw},
};

const Panel *panel_find(Show show)
{
    for (size_t i = 0; i < COUNT_OF(PANELS); i++)
        if (PANELS[i].show == show)
            return &PANELS[i];
    return NULL;
}

bool any_panel_is_shown(ShowSet shown)
{
    for (size_t i = 0; i < COUNT_OF(PANELS); i++)
        if (is_shown(shown, PANELS[i].show))
            return true;
    return false;
}

bool any_graph_is_shown(ShowSet shown)
{
    for (size_t i = 0; i < COUNT_OF(PANELS); i++)
        if (PANELS[i].is_graph && is_shown(shown, PANELS[i].show))
            return true;
    return false;
}

static void draw_panel(const Panel *panel, Screen *screen, Area frame, const Subject *subject)
{
    if (panel->can_hide_outcome || !subject->impact || !subject->hides_outcome)
        panel->draw(screen, frame, subject);
    else
        screen_paragraph(screen, screen_card(screen, frame, SHOW_NAMES[panel->show]),
                         "This would give the outcome away. h reveals it.", PLAIN_PEN);
}

/* Gives out the spare rows in turn. Returns how many are left. */
static int grow(int heights[static COUNT_OF(PANELS)], int spare)
{
    for (int before = 0; before != spare;) {
        before = spare;
        for (size_t i = 0; i < COUNT_OF(PANELS) && spare > 0; i++) {
            if (heights[i] > 0 && heights[i] < PANELS[i].most_height) {
                heights[i]++;
                spare--;
            }
        }
    }
    return spare;
}

PanelLayout panels_lay_out(Area area, const Scene *scene, ShowSet shown, const Show *priority)
{
    enum { MOST_SLIDERS = 6 };
    PanelLayout layout = {.missing = 0};
    int heights[COUNT_OF(PANELS)] = {0};
    int spare = area.height;
    for (size_t i = 0; i < SHOW_COUNT; i++) {
        const Panel *panel = panel_find(priority[i]);
        if (!panel || !is_shown(shown, panel->show))
            continue;
        const int least = panel->show == SHOW_SLIDERS
                              ? 2 + (int)clamp((double)scene->parameters.count, 1, MOST_SLIDERS)
                              : panel->least_height;
        if (least <= spare) {
            spare -= heights[panel - PANELS] = least;
        } else {
            layout.left_out = panel->show;
            layout.missing++;
        }
    }
    spare = grow(heights, spare);
    int top = area.top;
    for (size_t i = 0; i < COUNT_OF(PANELS); top += heights[i++])
        layout.frames[PANELS[i].show] = (Area){area.left, top, area.width, heights[i]};
    layout.rest = (Area){area.left, top, area.width, spare};
    return layout;
}

void panels_draw(Screen *screen, const PanelLayout *layout, const Subject *subject)
{
    const Area rest = layout->rest;
    for (size_t i = 0; i < COUNT_OF(PANELS); i++)
        if (layout->frames[PANELS[i].show].height > 0)
            draw_panel(&PANELS[i], screen, layout->frames[PANELS[i].show], subject);
    if (layout->missing > 0)
        screen_text(
            screen, rest.left + 1, rest.height > 0 ? rest.top : rest.top - 1, rest.width - 2,
            (layout->missing > 1 ? line_of(" no room for %d more ", layout->missing)
                                 : line_of(" no room for %s ", SHOW_NAMES[layout->left_out]))
                .text,
            PLAIN_PEN);
}
