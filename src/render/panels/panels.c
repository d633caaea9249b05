#include "render/panels/panels.h"

#include "render/graphs/graph.h"
#include "render/graphs/plot.h"
#include "render/panels/charts.h"
#include "render/panels/controls.h"
#include "render/panels/readouts.h"
#include "render/screen/screen.h"
#include "scene/data/options.h"

enum { ANY = SCREEN_MOST_CELLS };

/* From the top of the screen down. */
static const Panel PANELS[] = {
    {SHOW_SLIDERS, 0, 0, 28, 48, .rows = sliders_rows, .can_hide_outcome = true,
     .draw = sliders_draw},
    {SHOW_BALL, 10, 0, 31, 40, .can_hide_outcome = true, .draw = readout_ball},
    {SHOW_FORCES, 0, 16, 26, 44, .rows = forces_rows, .draw = forces_draw_panel},
    {SHOW_TOTALS, 0, 0, 31, 40, .rows = readout_totals_rows, .draw = readout_totals},
    {SHOW_ENERGY, 0, 0, 32, 60, .rows = energy_rows, .uses_trace = true, .draw = energy_draw},
    {SHOW_MOMENTA, 8, 22, 31, 60, .can_hide_outcome = true, .draw = chart_momenta},
    {SHOW_PLOT, 0, ANY, 32, ANY, .rows = plot_rows, .uses_trace = true, .is_graph = true,
     .draw = plot_draw},
    {SHOW_WELL, GRAPH_LEAST_HEIGHT + 1, ANY, 32, ANY, .is_graph = true, .draw = well_draw},
    {SHOW_MOTION, 14, ANY, 32, ANY, .uses_trace = true, .is_graph = true, .draw = plot_motion},
    {SHOW_HISTOGRAM, GRAPH_LEAST_HEIGHT, ANY, 32, ANY, .is_graph = true, .draw = chart_histogram},
    {SHOW_PRESSURE, 5, 0, 28, 40, .uses_trace = true, .draw = pressure_draw},
};

const Panel *panel_find(Show show)
{
    for (size_t i = 0; i < COUNT_OF(PANELS); i++)
        if (PANELS[i].show == show)
            return &PANELS[i];
    return NULL;
}

ShowSet panels_among(ShowSet shown)
{
    ShowSet panels = 0;
    for (size_t i = 0; i < COUNT_OF(PANELS); i++)
        panels |= show_bit(PANELS[i].show);
    return panels & shown;
}

ShowSet graphs_among(ShowSet shown)
{
    ShowSet graphs = 0;
    for (size_t i = 0; i < COUNT_OF(PANELS); i++)
        graphs |= PANELS[i].is_graph ? show_bit(PANELS[i].show) : 0;
    return graphs & shown;
}

static void draw_panel(const Panel *panel, Screen *screen, Area frame, const RenderState *state)
{
    if (panel->can_hide_outcome || !state->impact || !state->hides_outcome)
        panel->draw(screen, frame, state);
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

PanelSizes panels_measure(const RenderState *state, ShowSet panels, Area screen)
{
    PanelSizes sizes = {0};
    for (const Panel *panel = PANELS; panel < PANELS + COUNT_OF(PANELS); panel++) {
        if (!is_shown(panels, panel->show))
            continue;
        Area *size = &sizes.of[panel->show];
        const double share = panel->show == SHOW_PLOT ? plot_width_share(state) : 0.36;
        size->width = (int)greater(panel->least_width, panel->is_graph ? share * screen.width : 0);
        size->height =
            (int)greater(panel->rows ? panel->rows(state) : panel->least_height,
                         panel->most_height > 0 && screen.height >= 36 ? 0.38 * screen.height : 0);
    }
    return sizes;
}

Area panels_size(const PanelSizes *sizes, ShowSet panels, bool in_row)
{
    Area sum = {0};
    Area most = {0};
    for (Show show = 0; panels >> show; show++) {
        const Area size = is_shown(panels, show) ? sizes->of[show] : (Area){0};
        sum = (Area){0, 0, sum.width + size.width, sum.height + size.height};
        most = (Area){0, 0, (int)greater(most.width, size.width),
                      (int)greater(most.height, size.height)};
    }
    return in_row ? (Area){0, 0, sum.width, most.height} : (Area){0, 0, most.width, sum.height};
}

/* They share the spare width, as far as each can use it. */
static void line_up(PanelLayout *layout, Area area, const PanelSizes *sizes, ShowSet panels)
{
    const ShowSet growing = graphs_among(panels) ? graphs_among(panels) : panels;
    const int share =
        (area.width - panels_size(sizes, panels, true).width) / __builtin_popcount(growing);
    for (const Panel *panel = PANELS; panel < PANELS + COUNT_OF(PANELS); panel++) {
        if (!is_shown(panels, panel->show))
            continue;
        const Area least = sizes->of[panel->show];
        const int width = (int)lesser(least.width + (is_shown(growing, panel->show) ? share : 0),
                                      panel->most_width);
        layout->frames[panel->show] = (Area){
            area.left, area.top, width, (int)clamp(panel->most_height, least.height, area.height)};
        area.left += width;
    }
}

static void stack(PanelLayout *layout, Area area, const PanelSizes *sizes, ShowSet panels,
                  const Show *priority)
{
    int heights[COUNT_OF(PANELS)] = {0};
    int spare = area.height;
    for (size_t i = 0; i < SHOW_COUNT; i++) {
        if (!is_shown(panels, priority[i]))
            continue;
        const Panel *panel = panel_find(priority[i]);
        /* A cramped graph is better than none. */
        const int least = panel->is_graph ? (int)clamp(spare, GRAPH_LEAST_HEIGHT - 3,
                                                       sizes->of[panel->show].height)
                                          : sizes->of[panel->show].height;
        if (least <= spare) {
            spare -= heights[panel - PANELS] = least;
        } else {
            layout->left_out = panel->show;
            layout->missing++;
        }
    }
    spare = grow(heights, spare);
    for (size_t i = 0; i < COUNT_OF(PANELS); area.top += heights[i++])
        if (heights[i] > 0)
            layout->frames[PANELS[i].show] = (Area){
                area.left, area.top, (int)lesser(area.width, PANELS[i].most_width), heights[i]};
    layout->rest = (Area){area.left, area.top, area.width, spare};
}

void panels_place(PanelLayout *layout, Area area, const PanelSizes *sizes, ShowSet panels,
                  const Show *priority)
{
    const Area row = panels_size(sizes, panels, true);
    const bool is_tall =
        panels_size(sizes, panels, false).height <= area.height && 3 * area.height > area.width;
    if (panels != 0 && row.width <= area.width && row.height <= area.height && !is_tall)
        line_up(layout, area, sizes, panels);
    else if (panels != 0)
        stack(layout, area, sizes, panels, priority);
}

void panels_draw(Screen *screen, const PanelLayout *layout, const RenderState *state)
{
    const Area rest = layout->rest;
    for (size_t i = 0; i < COUNT_OF(PANELS); i++)
        if (layout->frames[PANELS[i].show].height > 0)
            draw_panel(&PANELS[i], screen, layout->frames[PANELS[i].show], state);
    if (layout->missing > 0)
        screen_text(
            screen, rest.left + 1, rest.height > 0 ? rest.top : rest.top - 1, rest.width - 2,
            (layout->missing > 1 ? line_of(" no room for %d more ", layout->missing)
                                 : line_of(" no room for %s ", SHOW_NAMES[layout->left_out]))
                .text,
            PLAIN_PEN);
}
