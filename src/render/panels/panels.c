#include "render/panels/panels.h"

#include "render/graphs/plot.h"
#include "render/graphs/well.h"
#include "render/panels/charts.h"
#include "render/panels/energy.h"
#include "render/panels/forces.h"
#include "render/panels/pressure.h"
#include "render/panels/readouts.h"
#include "render/panels/sliders.h"
#include "render/screen/paragraph.h"
#include "scene/statements/vocabulary.h"

/* From the top of the screen down. */
static const Panel PANELS[] = {
    {SHOW_SLIDERS, 0, 0, 34, sliders_rows, .can_hide_outcome = true, .draw = sliders_draw},
    {SHOW_BALL, 10, 10, 31, .can_hide_outcome = true, .draw = readout_ball},
    {SHOW_FORCES, 8, 18, 40, .draw = forces_draw_panel},
    {SHOW_TOTALS, 0, 0, 31, readout_totals_rows, .draw = readout_totals},
    {SHOW_ENERGY, 0, 0, 36, energy_rows, .uses_trace = true, .draw = energy_draw},
    {SHOW_MOMENTA, 8, 22, 31, .can_hide_outcome = true, .draw = chart_momenta},
    {SHOW_PLOT, 0, SCREEN_MOST_CELLS, 40, plot_rows, .uses_trace = true, .is_graph = true,
     .draw = plot_draw},
    {SHOW_WELL, 8, SCREEN_MOST_CELLS, 40, .is_graph = true, .draw = well_draw},
    {SHOW_MOTION, 12, SCREEN_MOST_CELLS, 40, .uses_trace = true, .is_graph = true,
     .draw = plot_motion},
    {SHOW_HISTOGRAM, 8, SCREEN_MOST_CELLS, 32, .is_graph = true, .draw = chart_histogram},
    {SHOW_PRESSURE, 5, 5, 31, .uses_trace = true, .draw = pressure_draw},
};

static int least_rows(const Panel *panel, const Subject *subject)
{
    return panel->rows ? panel->rows(subject) : panel->least_height;
}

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

Area panels_row_size(const Subject *subject)
{
    Area size = {0, 0, 0, 0};
    for (const Panel *panel = PANELS; panel < PANELS + COUNT_OF(PANELS); panel++) {
        if (is_shown(subject->shown, panel->show)) {
            size.width += panel->width;
            size.height = (int)greater(size.height, least_rows(panel, subject));
        }
    }
    return size;
}

/* Graphs share the spare width. With none, it goes to the margins once each panel has had some. */
PanelLayout panels_line_up(Area area, const Subject *subject)
{
    enum { MOST_GROWTH = 16 };
    const bool has_graph = any_graph_is_shown(subject->shown);
    PanelLayout layout = {.missing = 0};
    int growing = 0;
    for (const Panel *panel = PANELS; panel < PANELS + COUNT_OF(PANELS); panel++)
        growing += is_shown(subject->shown, panel->show) && panel->is_graph == has_graph;
    const int spare = area.width - panels_row_size(subject).width;
    const int growth = (int)lesser(spare / greater(growing, 1), has_graph ? spare : MOST_GROWTH);
    int left = area.left + (spare - growing * growth) / 2;
    for (const Panel *panel = PANELS; panel < PANELS + COUNT_OF(PANELS); panel++) {
        if (!is_shown(subject->shown, panel->show))
            continue;
        const int width = panel->width + (panel->is_graph == has_graph ? growth : 0);
        layout.frames[panel->show] =
            (Area){left, area.top, width,
                   (int)clamp(panel->most_height, least_rows(panel, subject), area.height)};
        left += width;
    }
    return layout;
}

PanelLayout panels_stack(Area area, const Subject *subject, const Show *priority)
{
    PanelLayout layout = {.missing = 0};
    int heights[COUNT_OF(PANELS)] = {0};
    int spare = area.height;
    for (size_t i = 0; i < SHOW_COUNT; i++) {
        const Panel *panel = panel_find(priority[i]);
        if (!panel || !is_shown(subject->shown, panel->show))
            continue;
        const int least = least_rows(panel, subject);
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
