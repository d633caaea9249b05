#include "render/graph.h"

#include "base/unicode.h"
#include "render/shapes.h"

/* In samples: the recent part, and the least that the time axis covers. */
enum { RECENT = 10 * TRACE_RATE, LEAST_SPAN = 2 * TRACE_RATE };
enum { MARGIN = 6, TICK_COLUMNS = 9 };

static const Colour COLOURS[MOST_CURVES] = {COLOUR_CYAN, COLOUR_ORANGE, COLOUR_GREEN,
                                            COLOUR_MAGENTA};
static const char MARKS[MOST_CURVES] = {'*', 'o', '+', 'x'};

typedef struct {
    const Subject *subject;
    const Graph *graph;
    Canvas canvas;
    double first, last, present; /* indices of samples */
    Rect range;
    Vec ticks;
} Frame;

/* NAN if the trace does not have it. */
static Vec point_of(const Frame *frame, const Trace *trace, size_t curve, double index)
{
    const Graph *graph = frame->graph;
    const Sample *sample = trace_sample(trace, index);
    if (!sample || (graph->is_of_focus && sample->focus != focus_of(frame->subject->selected)))
        return (Vec){NAN, NAN};
    return (Vec){graph->against == AGAINST_TIME ? trace_time(trace, index)
                                                : sample->values[graph->against],
                 scales_tidy(&frame->subject->scales, sample->values[graph->values[curve]],
                             graph->units[curve])};
}

/* Only the latest samples are all there. */
static double index_after(const Frame *frame, const Trace *trace, double index)
{
    const bool is_dense =
        frame->last - index < TRACE_LENGTH && frame->last - frame->first < 4 * TRACE_LENGTH;
    const double stride = is_dense ? 1 : trace_stride(trace, frame->last);
    return greater((floor(index / stride) + 1) * stride, nextafter(index, INFINITY));
}

static double take_in(Frame *frame, const Trace *trace)
{
    double sum = 0;
    double span = 0;
    double index = frame->first;
    while (index <= frame->last) {
        const double next = index_after(frame, trace, index);
        for (size_t curve = 0; curve < frame->graph->count; curve++) {
            const Vec point = point_of(frame, trace, curve, index);
            if (!isfinite(point.x + point.y))
                continue;
            rect_take_in(&frame->range, point, 0);
            sum += curve == 0 && index <= frame->present ? point.y * (next - index) : 0;
            span += curve == 0 && index <= frame->present ? next - index : 0;
        }
        index = next;
    }
    return sum / span;
}

/* Widens a range to round ends, and returns the step between its ticks. */
static double round_out(double *low, double *high, double most_ticks)
{
    *high = *high > *low ? *high : *low + 1;
    const double step = number_round_up((*high - *low) / greater(most_ticks, 1.01));
    const double end_step = most_ticks < 4 ? number_round_down(step / 2) : step;
    *low = floor(*low / end_step + 1e-9) * end_step;
    *high = ceil(*high / end_step - 1e-9) * end_step;
    return step;
}

static Vec place_of(const Frame *frame, Vec point)
{
    const Area area = frame->canvas.area;
    const Vec size = rect_size(frame->range);
    return (Vec){area.left + 0.25 + (area.width - 0.5) * (point.x - frame->range.low.x) / size.x,
                 area.top + 0.5 + (area.height - 1) * (frame->range.high.y - point.y) / size.y};
}

/* Like 20k or 5n. */
static Line tick_text(double value)
{
    Line text = line_of("%s", number_with_unit(value, 3, "#").text);
    char *end = text.text;
    for (const char *next = text.text; *next; next++)
        if (*next != ' ' && *next != '#')
            *end++ = *next;
    *end = '\0';
    return text;
}

static void label_row(const Frame *frame, double value, int *last_row)
{
    const Canvas *canvas = &frame->canvas;
    const int row = (int)place_of(frame, (Vec){0, value}).y;
    const Line text = tick_text(value);
    if (row == *last_row)
        return;
    *last_row = row;
    screen_fill(canvas->screen, (Area){canvas->area.left - MARGIN, row, MARGIN - 1, 1}, ' ',
                PLAIN_PEN);
    screen_text(canvas->screen, canvas->area.left - 1 - utf8_width(text.text), row, MARGIN + 1,
                text.text, PLAIN_PEN);
    screen_put(canvas->screen, canvas->area.left - 1, row,
               screen_glyph(canvas->screen, 0x2524, '+'), (Pen){COLOUR_GRAY, STYLE_PLAIN});
}

static void draw_value_axis(const Frame *frame)
{
    const Canvas *canvas = &frame->canvas;
    const Area area = canvas->area;
    const Pen pen = {COLOUR_GRAY, STYLE_PLAIN};
    screen_fill(canvas->screen, (Area){area.left - 1, area.top, 1, area.height},
                screen_glyph(canvas->screen, 0x2502, '|'), pen);
    int last_row = -1;
    const double lowest = ceil(frame->range.low.y / frame->ticks.y - 1e-9);
    for (int i = 0; (lowest + i) * frame->ticks.y <= frame->range.high.y + 1e-9 * frame->ticks.y &&
                    i <= area.height;
         i++)
        label_row(frame, (lowest + i) * frame->ticks.y, &last_row);
    if (area.height < 8) {
        label_row(frame, frame->range.high.y, &last_row);
        label_row(frame, frame->range.low.y, &last_row);
    }
    const double zero = place_of(frame, (Vec){0, 0}).y;
    screen_fill(canvas->screen, (Area){area.left, (int)zero, area.width, 1},
                screen_glyph(canvas->screen, 0x2500, '-'), pen);
}

static void draw_lower_axis(const Frame *frame)
{
    const Canvas *canvas = &frame->canvas;
    const Area area = canvas->area;
    const double lowest = ceil(frame->range.low.x / frame->ticks.x - 1e-9);
    int free_from = 0;
    for (int i = 0; (lowest + i) * frame->ticks.x <= frame->range.high.x + 1e-9 * frame->ticks.x &&
                    i <= area.width;
         i++) {
        const double value = (lowest + i) * frame->ticks.x;
        const bool is_last = value + frame->ticks.x > frame->range.high.x + 1e-9 * frame->ticks.x;
        const Line text = is_last && frame->graph->against == AGAINST_TIME
                              ? line_of("%s", number_with_unit(value, 4, "s").text)
                              : tick_text(value);
        const Vec place = place_of(frame, (Vec){value, 0});
        const int left = (int)lesser(place.x - (utf8_width(text.text) - 1) / 2.0,
                                     area.left + area.width - utf8_width(text.text) + 1);
        canvas_mark(canvas, place, screen_glyph(canvas->screen, 0x252C, '+'),
                    (Pen){COLOUR_GRAY, STYLE_PLAIN});
        if (!frame->graph->shares_time_axis && left >= free_from)
            free_from = left + 1 +
                        screen_text(canvas->screen, left, area.top + area.height, area.width,
                                    text.text, PLAIN_PEN);
    }
}

static void draw_piece(const Canvas *canvas, Vec from, Vec to, size_t curve, bool is_faint)
{
    /* A figure may be printed without its colours. */
    static const Stroke IN_FIGURE[MOST_CURVES] = {STROKE_CURVE, STROKE_DASHED, STROKE_THIN,
                                                  STROKE_DOTTED};
    const Pen pen = {is_faint ? COLOUR_GRAY : COLOURS[curve], STYLE_SHAPE};
    const Stroke stroke = canvas->screen->figure ? IN_FIGURE[curve] : STROKE_CURVE;
    if (canvas->glyphs != GLYPHS_ASCII) {
        canvas_line(canvas, from, to, is_faint ? STROKE_THIN : stroke, pen.colour);
        return;
    }
    const int steps = (int)fabs(to.y - from.y) + 1;
    for (int step = 0; step < steps; step++)
        canvas_mark(canvas, carom_add_scaled(to, carom_sub(from, to), (double)step / steps),
                    is_faint ? '.' : (uint32_t)MARKS[curve], pen);
}

/* Draws the samples from one index to another, and returns the place of the last. */
static Vec draw_curve(const Frame *frame, const Trace *trace, size_t curve, Vec indices,
                      bool is_faint)
{
    const Canvas *canvas = &frame->canvas;
    Vec last = {NAN, NAN};
    bool is_broken = true;
    double index = indices.x;
    while (index <= indices.y) {
        const Vec place = place_of(frame, point_of(frame, trace, curve, index));
        const bool is_there = isfinite(place.x + place.y);
        const bool is_final = index_after(frame, trace, index) > indices.y;
        if (is_there &&
            (is_broken || is_final || rough_length(as_seen(carom_sub(place, last))) > 0.3)) {
            draw_piece(canvas, is_broken ? place : last, place, curve, is_faint);
            last = place;
        }
        /* A sample that was never kept is bridged, but one with no value breaks the curve. */
        is_broken = !is_there && (is_broken || trace_sample(trace, index));
        index = index_after(frame, trace, index);
    }
    return last;
}

static void draw_cursor(const Frame *frame)
{
    const Canvas *canvas = &frame->canvas;
    const double column = place_of(frame, (Vec){carom_world_time(frame->subject->world), 0}).x;
    for (int row = canvas->area.top; row < canvas->area.top + canvas->area.height; row++)
        canvas_mark(canvas, (Vec){column, row}, screen_glyph(canvas->screen, 0x250A, ':'),
                    PLAIN_PEN);
}

/* The values run from zero, so that a constant looks constant. */
static double fit(Frame *frame)
{
    const Subject *subject = frame->subject;
    const Trace *trace = subject->trace;
    const Area area = frame->canvas.area;
    frame->present = greater(trace_index(trace, carom_world_time(subject->world)), 0);
    frame->last =
        greater(frame->present,
                greater(trace->furthest, subject->earlier ? subject->earlier->furthest : 0));
    frame->first = subject->plots_recent ? greater(frame->present - RECENT, 0) : 0;
    frame->last = subject->plots_recent ? lesser(frame->last, frame->first + RECENT)
                                        : lesser(frame->last, 1e15);
    frame->first = lesser(frame->first, frame->last);
    frame->present = lesser(frame->present, frame->last);
    if (subject->earlier)
        take_in(frame, subject->earlier);
    const double mean = take_in(frame, trace);
    Rect *range = &frame->range;
    frame->ticks.y = round_out(&range->low.y, &range->high.y, (area.height - 1) / 2.0);
    if (frame->graph->against != AGAINST_TIME) {
        frame->ticks.x =
            round_out(&range->low.x, &range->high.x, (double)area.width / TICK_COLUMNS);
        return mean;
    }
    /* The axis grows by leaps, so that the curves hold still in between. */
    const double span = subject->plots_recent
                            ? RECENT * trace->interval
                            : number_round_up(greater(frame->last, LEAST_SPAN) * trace->interval);
    range->low.x = trace_time(trace, frame->first);
    range->high.x = range->low.x + span;
    frame->ticks.x = number_round_up(span / greater((double)area.width / TICK_COLUMNS, 2));
    frame->ticks.x = subject->plots_recent || fmod(span / frame->ticks.x + 1e-9, 1) < 1e-6
                         ? frame->ticks.x
                         : span / 5;
    return mean;
}

double graph_draw(Screen *screen, Area area, const Subject *subject, const Graph *graph)
{
    const Area inside = {area.left + MARGIN, area.top, area.width - MARGIN,
                         area.height - !graph->shares_time_axis};
    Frame frame = {subject, graph, .canvas = canvas_of(screen, inside, subject->glyphs)};
    if (inside.width < 2 || inside.height < 2)
        return NAN;
    const double mean = fit(&frame);
    draw_value_axis(&frame);
    draw_lower_axis(&frame);
    if (graph->against == AGAINST_TIME)
        draw_cursor(&frame);
    for (size_t curve = 0; curve < graph->count; curve++) {
        if (subject->earlier)
            draw_curve(&frame, subject->earlier, curve, (Vec){frame.first, frame.last}, true);
        draw_curve(&frame, subject->trace, curve, (Vec){frame.present, frame.last}, true);
    }
    for (size_t curve = 0; curve < graph->count && curve < MOST_CURVES; curve++) {
        const Vec end =
            draw_curve(&frame, subject->trace, curve, (Vec){frame.first, frame.present}, false);
        if (graph->count > 1 || graph->against != AGAINST_TIME)
            canvas_mark(&frame.canvas, end, graph->count > 1 ? (uint32_t)MARKS[curve] : '@',
                        (Pen){COLOURS[curve], STYLE_BOLD | STYLE_ON_TOP});
    }
    return mean;
}

void graph_legend(Screen *screen, Area area, const Line *labels, size_t count)
{
    int wanted = 0;
    for (size_t i = 0; i < count; i++)
        wanted += utf8_width(labels[i].text) + 4;
    const size_t on_top = wanted > area.width && area.height > 1 ? (count + 1) / 2 : count;
    int used = 0;
    for (size_t i = 0; i < count && i < MOST_CURVES; i++) {
        const size_t still_to_come = (i < on_top ? on_top : count) - i - 1;
        used = i == on_top ? 0 : used;
        used += screen_text(screen, area.left + used, area.top + (i < on_top ? 0 : area.height - 1),
                            area.width - used - 6 * (int)still_to_come,
                            line_of(" %c %s ", MARKS[i], labels[i].text).text,
                            (Pen){COLOURS[i], STYLE_BOLD});
    }
}
