#include "render/panels.h"

#include "render/charts.h"
#include "render/plot.h"
#include "render/readouts.h"
#include "scene/fields.h"

/* From the top of the screen down. */
static const Panel PANELS[] = {
    {SHOW_BALL, 10, 10, .can_hide_outcome = true, .draw = readout_ball},
    {SHOW_TOTALS, 8, 9, .draw = readout_totals},
    {SHOW_MOMENTA, 8, 16, .can_hide_outcome = true, .draw = chart_momenta},
    {SHOW_PLOT, 8, 16, .uses_trace = true, .draw = plot_draw},
    {SHOW_HISTOGRAM, 8, 16, .draw = chart_histogram},
    {SHOW_PRESSURE, 5, 5, .uses_trace = true, .draw = readout_pressure},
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

void panels_draw(Screen *screen, Area area, const Subject *subject, const Show *priority)
{
    int heights[COUNT_OF(PANELS)] = {0};
    int spare = area.height;
    const char *left_out = NULL;
    int missing = 0;
    for (size_t i = 0; i < SHOW_COUNT; i++) {
        const Panel *panel = panel_find(priority[i]);
        if (!panel || !is_shown(subject->shown, panel->show))
            continue;
        if (panel->least_height <= spare) {
            spare -= heights[panel - PANELS] = panel->least_height;
        } else {
            left_out = SHOW_NAMES[panel->show];
            missing++;
        }
    }
    spare = grow(heights, spare);
    int top = area.top;
    for (size_t i = 0; i < COUNT_OF(PANELS); top += heights[i++])
        if (heights[i] > 0)
            draw_panel(&PANELS[i], screen, (Area){area.left, top, area.width, heights[i]}, subject);
    if (left_out)
        screen_text(screen, area.left + 1, spare > 0 ? top : top - 1, area.width - 2,
                    (missing > 1 ? line_of(" no room for %d more ", missing)
                                 : line_of(" no room for %s ", left_out))
                        .text,
                    PLAIN_PEN);
}
