#include "render/plot.h"

#include "base/unicode.h"
#include "render/graph.h"

#include "render/captions.h"
#include <string.h>

static Line label_of(const Curves *curves, size_t curve)
{
    const char *unit = curves->expressions[curve].unit.text;
    return *unit ? line_of("%s (%s)", curves->labels[curve].text, unit) : curves->labels[curve];
}

static Line plot_title(const Subject *subject)
{
    const Curves *curves = &subject->trace->curves;
    if (subject->plotted == PLOT_CURVES)
        return curves->count == 1 ? label_of(curves, 0) : (Line){""};
    static const char *const TITLES[PLOT_COUNT] = {
        [PLOT_KINETIC] = "Kinetic energy (J)",
        [PLOT_POTENTIAL] = "Potential energy (J)",
        [PLOT_MECHANICAL] = "Kinetic + potential (J)",
        [PLOT_LOST] = "Lost energy (J)",
        [PLOT_PX] = "Total px (kg m/s)",
        [PLOT_PY] = "Total py (kg m/s)",
        [PLOT_X] = "x (m)",
        [PLOT_Y] = "y (m)",
        [PLOT_VX] = "vx (m/s)",
        [PLOT_VY] = "vy (m/s)",
        [PLOT_SPEED] = "Speed (m/s)",
        [PLOT_ENERGY] = "Kinetic (J)",
    };
    if (subject->plotted < PLOT_X || subject->scene->ball_count == 0)
        return line_of("%s", TITLES[subject->plotted]);
    const Line name = name_of(subject->scene, CAROM_BALL, focus_of(subject->selected));
    const Vec middle = subject->trace->middle;
    if (subject->plotted == PLOT_RIGHT)
        return line_of("Count like %s, x > %s", name.text, number_brief(middle.x, 3).text);
    if (subject->plotted == PLOT_BELOW)
        return line_of("Count like %s, y < %s", name.text, number_brief(middle.y, 3).text);
    return line_of("%s of %s", TITLES[subject->plotted], name.text);
}

static Graph graph_of(const Subject *subject)
{
    const Curves *curves = &subject->trace->curves;
    if (subject->plotted != PLOT_CURVES)
        return (Graph){1,
                       {subject->plotted},
                       {trace_unit(subject->plotted)},
                       AGAINST_TIME,
                       .is_of_focus = subject->plotted >= PLOT_X};
    Graph graph = {curves->count,
                   .against = curves->is_against ? TRACED_CURVES + curves->count : AGAINST_TIME};
    for (size_t i = 0; i < graph.count; i++) {
        graph.values[i] = TRACED_CURVES + i;
        graph.units[i] = curves->expressions[i].unit.text;
    }
    return graph;
}

/* A unit that they share is given once. */
static void name_curves(Screen *screen, Area frame, const Curves *curves, const Graph *graph)
{
    Line labels[MOST_CURVES];
    for (size_t i = 0; i < graph->count; i++) {
        const bool is_last_of_unit =
            i + 1 == graph->count || strcmp(graph->units[i], graph->units[i + 1]) != 0;
        labels[i] = is_last_of_unit ? label_of(curves, i) : curves->labels[i];
    }
    graph_legend(screen, (Area){frame.left + 1, frame.top, frame.width - 2, frame.height}, labels,
                 graph->count);
}

void plot_draw(Screen *screen, Area frame, const Subject *subject)
{
    const Graph graph = graph_of(subject);
    const double mean =
        graph_draw(screen, screen_card(screen, frame, plot_title(subject).text), subject, &graph);
    if (graph.count > 1)
        name_curves(screen, frame, &subject->trace->curves, &graph);
    else if (graph.against != AGAINST_TIME)
        screen_text(
            screen, frame.left + 1, frame.top + frame.height - 1, frame.width - 2,
            line_of(" against %s ", label_of(&subject->trace->curves, graph.count).text).text,
            BOLD_PEN);
    else if (!isnan(mean))
        screen_text(screen, frame.left + 1, frame.top + frame.height - 1, frame.width - 2,
                    line_of(" mean %s ", number_with_unit(mean, 3, graph.units[0]).text).text,
                    PLAIN_PEN);
}

/* Whether the ball has moved along an axis so far. */
static bool has_moved(const Subject *subject, Plotted velocity)
{
    const Trace *trace = subject->trace;
    for (size_t i = 0; i < trace->sparse.count; i++) {
        const Sample *sample = &trace->sparse.items[i];
        if (sample->index >= 0 && sample->focus == focus_of(subject->selected) &&
            scales_tidy(&subject->scales, sample->values[velocity], "m/s") != 0)
            return true;
    }
    return false;
}

void plot_motion(Screen *screen, Area frame, const Subject *subject)
{
    static const struct {
        const char *names[2], *unit;
        size_t first;
    } ROWS[] = {{{"x", "y"}, "m", PLOT_X},
                {{"vx", "vy"}, "m/s", PLOT_VX},
                {{"ax", "ay"}, "m/s^2", TRACED_AX}};
    const bool has_ball = subject->scene->ball_count > 0;
    Area area = screen_card(
        screen, frame,
        has_ball ? line_of("Motion of %s",
                           name_of(subject->scene, CAROM_BALL, focus_of(subject->selected)).text)
                       .text
                 : "No ball");
    const size_t last_axis = has_moved(subject, PLOT_VY);
    const size_t first_axis = last_axis && !has_moved(subject, PLOT_VX);
    for (size_t row = 0; row < COUNT_OF(ROWS) && has_ball; row++) {
        const bool is_last = row + 1 == COUNT_OF(ROWS);
        const int height = is_last ? area.height : (area.height - 1) / (int)(COUNT_OF(ROWS) - row);
        Graph graph = {.against = AGAINST_TIME, .is_of_focus = true, .shares_time_axis = !is_last};
        Line labels[2];
        for (size_t axis = first_axis; axis <= last_axis; axis++) {
            labels[graph.count] = axis == last_axis
                                      ? line_of("%s (%s)", ROWS[row].names[axis], ROWS[row].unit)
                                      : line_of("%s", ROWS[row].names[axis]);
            graph.values[graph.count] = ROWS[row].first + axis;
            graph.units[graph.count++] = ROWS[row].unit;
        }
        graph_legend(screen, (Area){area.left + 4, area.top, area.width - 4, 1}, labels,
                     graph.count);
        graph_draw(screen, (Area){area.left, area.top + 1, area.width, height - 1}, subject,
                   &graph);
        area.top += height;
        area.height -= height;
    }
}
