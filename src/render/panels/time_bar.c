#include "render/panels/time_bar.h"

#include "render/subject/wording.h"

enum { LABEL_WIDTH = 10, LEAST_SAMPLES = 2 * TRACE_RATE };

/* It grows by leaps, so that the marks hold still in between. */
static double span_of_bar(const Model *model, const Trace *trace)
{
    const double played = greater(trace->furthest, LEAST_SAMPLES) * trace->interval;
    return time_round_up(
        greater(greater(played, trace->duration), model_time(model) - trace->start));
}

static int cells_in(Area row)
{
    return (int)greater(row.width - LABEL_WIDTH - 1, 2);
}

double time_bar_time(Area row, const Model *model, const Trace *trace, int column)
{
    const double share = clamp((column - row.left - 1.0) / (cells_in(row) - 1), 0, 1);
    return trace_time(trace, round(share * span_of_bar(model, trace) / trace->interval));
}

typedef struct {
    Screen *screen;
    Area row;
    double start, span;
} Bar;

static int column_of(const Bar *bar, double time)
{
    return bar->row.left + 1 +
           (int)lround(clamp((time - bar->start) / bar->span, 0, 1) * (cells_in(bar->row) - 1));
}

static void mark(const Bar *bar, double time, uint32_t character, Colour colour)
{
    if (time <= bar->start + bar->span)
        screen_put(bar->screen, column_of(bar, time), bar->row.top, character,
                   (Pen){colour, STYLE_BOLD});
}

/* Those of a gas would cover the whole bar, and say nothing. */
static void mark_impacts(const Bar *bar, const Trace *trace)
{
    enum { MOST_MARKED = 300 };
    const Sample *last = NULL;
    const Sample *latest = trace_sample(trace, trace->furthest);
    for (size_t i = 0; i <= trace->sparse.count && latest && latest->impacts <= MOST_MARKED; i++) {
        const Sample *sample = i < trace->sparse.count ? &trace->sparse.items[i] : latest;
        if (sample->index >= 0 && sample->impacts > (last ? last->impacts : 0))
            mark(bar, trace_time(trace, sample->index), screen_glyph(bar->screen, 0x253C, '+'),
                 COLOUR_ORANGE);
        last = sample->index >= 0 ? sample : last;
    }
}

void time_bar_draw(Screen *screen, Area row, const Subject *subject, const double *steps,
                   size_t step_count)
{
    const Trace *trace = subject->trace;
    const Script *script = subject->model->script;
    const Bar bar = {screen, row, trace->start, span_of_bar(subject->model, trace)};
    const double now = carom_world_time(subject->world);
    const Line end = time_brief(bar.start + bar.span);
    screen_fill(screen, (Area){row.left + 1, row.top, cells_in(row), 1},
                screen_glyph(screen, 0x2500, '.'), (Pen){COLOUR_GRAY, STYLE_PLAIN});
    screen_fill(screen, (Area){row.left + 1, row.top, column_of(&bar, now) - row.left - 1, 1},
                screen_glyph(screen, 0x2550, '='), (Pen){COLOUR_CYAN, STYLE_PLAIN});
    screen_text(screen, row.left + cells_in(row) + 2, row.top, LABEL_WIDTH, end.text,
                (Pen){COLOUR_GRAY, STYLE_PLAIN});
    mark_impacts(&bar, trace);
    for (size_t i = 0; i < script->changes.count; i++)
        mark(&bar, script->changes.items[i].time, screen_glyph(screen, 0x2666, '*'),
             COLOUR_MAGENTA);
    for (size_t i = 0; i < step_count; i++)
        mark(&bar, steps[i], screen_glyph(screen, 0x2502, '|'), COLOUR_GREEN);
    mark(&bar, now, screen_glyph(screen, 0x25CF, 'O'), COLOUR_CYAN);
}
