#include "render/plot.h"

#include "base/number.h"
#include "base/unicode.h"
#include "render/charts.h"
#include "render/shapes.h"

enum { PLOT_LENGTH = 10 * TRACE_RATE };

static const Colour COLOURS[MOST_CURVES] = {COLOUR_CYAN, COLOUR_ORANGE, COLOUR_GREEN,
                                            COLOUR_MAGENTA};
static const char MARKS[MOST_CURVES] = {'*', 'o', '+', 'x'};

typedef struct {
    const Subject *subject;
    size_t count; /* of the curves */
    bool is_own, is_against;
    double first, samples; /* the index of the first, and how many */
    Rect range;
    double mean;
} Graph;

/* NAN if the trace does not have it. */
static Vec point_of(const Graph *graph, size_t curve, double index)
{
    const Subject *subject = graph->subject;
    const Sample *sample = trace_sample(subject->trace, index);
    if (!sample || (!graph->is_own && subject->plotted >= PLOT_X &&
                    sample->focus != focus_of(subject->selected)))
        return (Vec){NAN, NAN};
    const double *values = &sample->values[subject->plotted + curve];
    return (Vec){graph->is_against ? values[1] : trace_time(subject->trace, index), values[0]};
}

/* From zero, so that a constant looks constant. */
static Graph graph_of(const Subject *subject)
{
    const Trace *trace = subject->trace;
    const double latest = trace_index(trace, carom_world_time(subject->world));
    Graph graph = {subject, 1, subject->plotted == PLOT_COUNT,
                   .first = greater(latest - PLOT_LENGTH, 0)};
    graph.samples = latest - graph.first + 1;
    graph.is_against = graph.is_own && trace->curves.is_against;
    graph.count = graph.is_own && !graph.is_against ? trace->curves.count : 1;
    double sum = 0;
    int points = 0;
    for (int i = 0; i < graph.samples * (double)graph.count; i++) {
        const Vec point =
            point_of(&graph, (size_t)i % graph.count, graph.first + floor(i / (double)graph.count));
        if (isnan(point.x + point.y))
            continue;
        rect_take_in(&graph.range, point, 0);
        sum += point.y;
        points++;
    }
    graph.mean = points > 0 && graph.count == 1 && !graph.is_against ? sum / points : NAN;
    if (!graph.is_against) {
        graph.range.low.x = trace_time(trace, graph.first);
        graph.range.high.x =
            trace_time(trace, graph.first + clamp(latest, PLOT_LENGTH / 5.0, PLOT_LENGTH));
    }
    graph.range.high = (Vec){rect_size(graph.range).x > 0 ? graph.range.high.x : 1,
                             rect_size(graph.range).y > 0 ? graph.range.high.y : 1};
    return graph;
}

static Line plot_title(const Subject *subject)
{
    const Curves *curves = &subject->trace->curves;
    if (subject->plotted == PLOT_COUNT && curves->is_against)
        return line_of("%s against %s", curves->labels[0].text, curves->labels[1].text);
    if (subject->plotted == PLOT_COUNT)
        return curves->count == 1 ? curves->labels[0] : (Line){""};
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

/* Several curves are named along the top of the frame, each in its own colour and mark. */
static void draw_legend(Screen *screen, Area frame, const Graph *graph)
{
    const int room = (frame.width - 2) / (int)graph->count;
    for (int i = 0, left = frame.left + 1; i < (int)graph->count && graph->count > 1; i++) {
        const Line label =
            line_of(" %c%s ", MARKS[i], graph->subject->trace->curves.labels[i].text);
        left +=
            screen_text(screen, left, frame.top, room, label.text, (Pen){COLOURS[i], STYLE_BOLD});
    }
}

static void draw_curve(const Canvas *canvas, const Graph *graph, size_t curve)
{
    const Area area = canvas->area;
    const Vec size = rect_size(graph->range);
    const Pen pen = {COLOURS[curve], STYLE_PLAIN};
    Vec before = {NAN, NAN};
    Vec last = before;
    for (int i = 0; i < graph->samples; i++) {
        const Vec point = carom_sub(point_of(graph, curve, graph->first + i), graph->range.low);
        const Vec place = {area.left + (area.width - 0.01) * point.x / size.x,
                           area.top + 0.2 + (area.height - 0.4) * (1 - point.y / size.y)};
        if (canvas->glyphs == GLYPHS_ASCII)
            canvas_mark(canvas, place, (uint32_t)MARKS[curve], pen);
        else if (!isnan(before.x + before.y + place.x + place.y))
            canvas_line(canvas, before, place, STROKE_SOLID, pen.colour);
        before = place;
        last = isnan(place.x + place.y) ? last : place;
    }
    if (graph->count > 1)
        canvas_mark(canvas, last, (uint32_t)MARKS[curve], pen);
}

void plot_draw(Screen *screen, Area frame, const Subject *subject)
{
    const Graph graph = graph_of(subject);
    const Area area = screen_card(screen, frame, plot_title(subject).text);
    const NumberText top = number_brief(graph.range.high.y, 3);
    const NumberText bottom = number_brief(graph.range.low.y, 3);
    const int margin = (int)greater(utf8_width(top.text), utf8_width(bottom.text)) + 1;
    const Canvas canvas = {screen,
                           {area.left + margin, area.top, area.width - margin, area.height - 1},
                           subject->glyphs};
    const int last_row = area.top + area.height - 1;
    draw_legend(screen, frame, &graph);
    screen_text(screen, area.left, area.top, area.width, top.text, PLAIN_PEN);
    screen_text(screen, area.left, last_row - 1, area.width, bottom.text, PLAIN_PEN);
    chart_label_axis(
        screen, (Area){canvas.area.left, last_row, canvas.area.width, 1},
        line_of("%s", number_brief(graph.range.low.x, 3).text),
        line_of(graph.is_against ? "%s" : "%s s", number_brief(graph.range.high.x, 3).text),
        graph.mean);
    for (size_t curve = 0; curve < graph.count && curve < MOST_CURVES; curve++)
        draw_curve(&canvas, &graph, curve);
}
