#include "render/panels/controls.h"

#include "render/canvas/canvas.h"
#include "render/screen/screen.h"
#include "render/state/wording.h"

enum { NAME_WIDTH = 8, VALUE_WIDTH = 10 };

/* The list scrolls to keep the one in hand on view. */
static size_t first_shown(Area inside, size_t in_hand)
{
    return inside.height > 0 && in_hand >= (size_t)inside.height
               ? in_hand + 1 - (size_t)inside.height
               : 0;
}

/* They have no frame, since its rows would come out of the stage. */
static Area list_in(Area frame)
{
    return (Area){frame.left + 1, frame.top, frame.width - 1, frame.height};
}

static Area track_in(Area inside)
{
    return (Area){inside.left + NAME_WIDTH, inside.top, inside.width - NAME_WIDTH - VALUE_WIDTH,
                  inside.height};
}

static void draw_track(Screen *screen, Area track, double share, Pen pen)
{
    const Canvas canvas = canvas_of(screen, track, GLYPHS_ASCII);
    const Vec start = {track.left + 0.5, track.top + 0.5};
    const double place = share * (track.width - 1);
    const int knob = (int)lround(place);
    canvas_record(&canvas, (FigureShape){FIGURE_LINE, STROKE_THIN, COLOUR_GRAY, start,
                                         .to = {start.x + track.width - 1, start.y}});
    canvas_record(
        &canvas,
        (FigureShape){
            FIGURE_DISC, STROKE_THIN, pen.colour, {start.x + place, start.y}, .radius = 0.45});
    pen.style |= STYLE_SHAPE;
    screen_fill(screen, track, screen_glyph(screen, 0x2500, '-'), (Pen){COLOUR_GRAY, STYLE_SHAPE});
    screen_fill(screen, (Area){track.left, track.top, knob, 1}, screen_glyph(screen, 0x2550, '='),
                pen);
    screen_put(screen, track.left + knob, track.top, screen_glyph(screen, 0x25CF, 'O'), pen);
}

int sliders_rows(const RenderState *state)
{
    enum { MOST_ROWS = 6 };
    return state->scene->parameters.count > 0
               ? (int)lesser((double)state->scene->parameters.count, MOST_ROWS)
               : 2;
}

void sliders_draw(Screen *screen, Area frame, const RenderState *state)
{
    const Scene *scene = state->scene;
    const Area area = list_in(frame);
    const Area track = track_in(area);
    if (scene->parameters.count == 0)
        screen_paragraph(screen, area, "There are no sliders. To make one, type :let k = 1",
                         PLAIN_PEN);
    for (size_t i = first_shown(area, state->slider), row = 0;
         i < scene->parameters.count && (int)row < area.height; i++, row++) {
        const Parameter *parameter = &scene->parameters.items[i];
        const SliderRange range = slider_range(parameter);
        const int top = area.top + (int)row;
        const Pen pen = {i == state->slider ? COLOUR_CYAN : COLOUR_UNSET,
                         i == state->slider ? STYLE_BOLD : STYLE_PLAIN};
        const double share = clamp((parameter->value - range.min) / (range.max - range.min), 0, 1);
        const NumberText value = number_with_unit(parameter->value / parameter->unit.factor, 4,
                                                  number_unit(parameter->unit.text).text);
        screen_put(screen, area.left - 1, top, i == state->slider ? '>' : ' ', pen);
        screen_text(screen, area.left, top, NAME_WIDTH - 1,
                    parameter_text(scene_string(scene, parameter->name)), pen);
        draw_track(screen, (Area){track.left, top, track.width, 1}, share, pen);
        screen_text(screen, area.left + area.width - screen_width_of(screen, value.text), top,
                    area.width, value.text, pen);
    }
}

bool sliders_hit(Area frame, const Scene *scene, size_t in_hand, Vec place, size_t *parameter,
                 double *value)
{
    const Area inside = list_in(frame);
    const Area track = track_in(inside);
    if (!area_holds(inside, (int)place.x, (int)place.y))
        return false;
    *parameter = first_shown(inside, in_hand) + (size_t)(place.y - inside.top);
    if (*parameter >= scene->parameters.count)
        return false;
    const SliderRange range = slider_range(&scene->parameters.items[*parameter]);
    *value =
        range.min + (range.max - range.min) * (floor(place.x) - track.left) / (track.width - 1);
    *value = place.x < track.left - 1 ? scene->parameters.items[*parameter].value : *value;
    return true;
}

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

/* Many would cover the whole bar, and say nothing. */
static void mark_impacts(const Bar *bar, const Trace *trace)
{
    const Sample *last = NULL;
    const Sample *latest = trace_sample(trace, trace->furthest);
    for (size_t i = 0; i <= trace->sparse.count && latest && latest->impacts <= cells_in(bar->row);
         i++) {
        const Sample *sample = i < trace->sparse.count ? &trace->sparse.items[i] : latest;
        if (sample->index >= 0 && sample->impacts > (last ? last->impacts : 0))
            mark(bar, trace_time(trace, sample->index), screen_glyph(bar->screen, 0x253C, '+'),
                 COLOUR_ORANGE);
        last = sample->index >= 0 ? sample : last;
    }
}

void time_bar_draw(Screen *screen, Area row, const RenderState *state, const double *steps,
                   size_t step_count)
{
    const Trace *trace = state->trace;
    const Script *script = state->model->script;
    const Bar bar = {screen, row, trace->start, span_of_bar(state->model, trace)};
    const double now = carom_world_time(state->world);
    const Line end = line_of(" %s", time_brief(bar.start + bar.span).text);
    screen_fill(screen, (Area){row.left + 1, row.top, cells_in(row), 1},
                screen_glyph(screen, 0x2500, '.'), (Pen){COLOUR_GRAY, STYLE_PLAIN});
    screen_fill(screen, (Area){row.left + 1, row.top, column_of(&bar, now) - row.left - 1, 1},
                screen_glyph(screen, 0x2550, '='), (Pen){COLOUR_CYAN, STYLE_PLAIN});
    screen_text(screen,
                (int)lesser(row.left + cells_in(row) + 1,
                            row.left + row.width - screen_width_of(screen, end.text)),
                row.top, row.width, end.text, (Pen){COLOUR_GRAY, STYLE_PLAIN});
    mark_impacts(&bar, trace);
    for (size_t i = 0; i < script->changes.count; i++)
        mark(&bar, script->changes.items[i].time, screen_glyph(screen, 0x2666, '*'),
             COLOUR_MAGENTA);
    for (size_t i = 0; i < step_count; i++)
        mark(&bar, steps[i], screen_glyph(screen, 0x2502, '|'), COLOUR_GREEN);
    mark(&bar, now, screen_glyph(screen, 0x25CF, 'O'), COLOUR_CYAN);
}
