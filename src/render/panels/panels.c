#include "render/panels/panels.h"

#include "render/graphs/plot.h"
#include "render/state/wording.h"
#include "scene/data/options.h"

enum { NAME_WIDTH = 8, VALUE_WIDTH = 10 };

/* The list scrolls to keep the one in hand on view. */
static size_t first_shown(Area inside, size_t in_hand)
{
    return inside.height > 0 ? (size_t)greater((double)in_hand + 1 - inside.height, 0) : 0;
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
    const Vec start = {track.left + 0.5, track.top + 0.5};
    const double place = share * (track.width - 1);
    const int knob = (int)lround(place);
    screen_record(screen, track,
                  (FigureShape){FIGURE_LINE, STROKE_THIN, COLOUR_GRAY, start,
                                .to = {start.x + track.width - 1, start.y}});
    pen.style |= STYLE_SHAPE;
    screen_fill(screen, track, screen_glyph(screen, 0x2500, '-'), (Pen){COLOUR_GRAY, STYLE_SHAPE});
    screen_fill(screen, (Area){track.left, track.top, knob, 1}, screen_glyph(screen, 0x2550, '='),
                pen);
    screen_put(screen, track.left + knob, track.top, screen_glyph(screen, 0x25CF, 'O'), pen);
    screen_record(screen, track,
                  (FigureShape){FIGURE_DISC, STROKE_THIN, pen.colour,
                                .from = {start.x + place, start.y}, .radius = 0.45});
}

static int sliders_rows(const RenderState *state)
{
    enum { MOST_ROWS = 6 };
    const size_t count = state->scene->parameters.count;
    return count > 0 ? (int)lesser((double)count, MOST_ROWS) : 2;
}

static void draw_sliders(Screen *screen, Area frame, const RenderState *state)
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
        screen_text_right(screen, (Area){area.left, top, area.width, 1}, value.text, pen);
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
} TimeBar;

static int column_of(const TimeBar *bar, double time)
{
    return bar->row.left + 1 +
           (int)lround(clamp((time - bar->start) / bar->span, 0, 1) * (cells_in(bar->row) - 1));
}

static void mark(const TimeBar *bar, double time, uint32_t character, Colour colour)
{
    if (time <= bar->start + bar->span)
        screen_put(bar->screen, column_of(bar, time), bar->row.top, character,
                   (Pen){colour, STYLE_BOLD});
}

/* Many would cover the whole bar, and say nothing. */
static void mark_impacts(const TimeBar *bar, const Trace *trace)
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
    const TimeBar bar = {screen, row, trace->start, span_of_bar(state->model, trace)};
    const double now = carom_world_time(state->world);
    const Pen gray = {COLOUR_GRAY, STYLE_PLAIN};
    const Line end = line_of(" %s", time_brief(bar.start + bar.span).text);
    screen_fill(screen, (Area){row.left + 1, row.top, cells_in(row), 1},
                screen_glyph(screen, 0x2500, '.'), gray);
    screen_fill(screen, (Area){row.left + 1, row.top, column_of(&bar, now) - row.left - 1, 1},
                screen_glyph(screen, 0x2550, '='), (Pen){COLOUR_CYAN, STYLE_PLAIN});
    const int indent =
        (int)lesser(cells_in(row) + 1, row.width - screen_width_of(screen, end.text));
    screen_text(screen, row.left + indent, row.top, row.width, end.text, gray);
    mark_impacts(&bar, trace);
    for (size_t i = 0; i < script->changes.count; i++)
        mark(&bar, script->changes.items[i].time, screen_glyph(screen, 0x2666, '*'),
             COLOUR_MAGENTA);
    for (size_t i = 0; i < step_count; i++)
        mark(&bar, steps[i], screen_glyph(screen, 0x2502, '|'), COLOUR_GREEN);
    mark(&bar, now, screen_glyph(screen, 0x25CF, 'O'), COLOUR_CYAN);
}

enum { ANY = SCREEN_MOST_CELLS };

/* From the top of the screen down. */
static const Panel PANELS[] = {
    {SHOW_SLIDERS, 0, 0, 28, 48, .rows = sliders_rows, .can_hide_outcome = true,
     .draw = draw_sliders},
    {SHOW_BALL, 10, 0, 31, 40, .needs_ball = true, .can_hide_outcome = true,
     .draw = draw_ball_panel},
    {SHOW_FORCES, 0, 16, 26, 44, .rows = forces_rows, .needs_ball = true, .draw = draw_forces},
    {SHOW_TOTALS, 0, 0, 31, 40, .rows = totals_rows, .draw = draw_totals},
    {SHOW_ENERGY, 0, 0, 32, 60, .rows = energy_rows, .uses_trace = true, .draw = draw_energy},
    {SHOW_MOMENTA, 8, 22, 31, 60, .can_hide_outcome = true, .draw = draw_momenta},
    {SHOW_PLOT, 0, ANY, 32, ANY, .rows = plot_rows, .uses_trace = true, .is_graph = true,
     .draw = plot_draw},
    {SHOW_WELL, GRAPH_LEAST_HEIGHT + 1, ANY, 32, ANY, .is_graph = true, .needs_ball = true,
     .draw = well_draw},
    {SHOW_MOTION, 14, ANY, 32, ANY, .uses_trace = true, .is_graph = true, .needs_ball = true,
     .draw = plot_motion},
    {SHOW_HISTOGRAM, GRAPH_LEAST_HEIGHT, ANY, 32, ANY, .is_graph = true, .draw = draw_histogram},
    {SHOW_PRESSURE, 5, 0, 28, 40, .uses_trace = true, .draw = draw_pressure},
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
    if (panel->needs_ball && state->scene->ball_count == 0)
        screen_card(screen, frame, "No ball");
    else if (panel->can_hide_outcome || !state->impact || !state->hides_outcome)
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
    const Line note = layout->missing > 1
                          ? line_of(" no room for %d more ", layout->missing)
                          : line_of(" no room for %s ", SHOW_NAMES[layout->left_out]);
    if (layout->missing > 0)
        screen_text(screen, rest.left + 1, rest.top - (rest.height <= 0), rest.width - 2, note.text,
                    PLAIN_PEN);
}
