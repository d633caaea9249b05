#include "render/panels/panels.h"

#include "render/graphs/plot.h"
#include "render/state/wording.h"
#include "scene/data/options.h"

enum { NAME_WIDTH = 8, VALUE_WIDTH = 10 };

/* The sliders have no frame, which leaves more rows for the picture. */
static Area tracks_in(Area frame)
{
    return (Area){frame.left + 1 + NAME_WIDTH, frame.top,
                  frame.width - 1 - NAME_WIDTH - VALUE_WIDTH, frame.height};
}

/* The parameter in a row. The list scrolls to keep the chosen one on view. */
static size_t parameter_in(Area frame, size_t chosen, int row)
{
    return (size_t)(greater((double)chosen + 1 - frame.height, 0) + row);
}

static int column_at(Area track, double share)
{
    return track.left + (int)lround(clamp(share, 0, 1) * (track.width - 1));
}

/* For a slider, and for the time bar. */
static void draw_track(Screen *screen, Area track, double share, char plain, Pen pen)
{
    const Vec start = {track.left + 0.5, track.top + 0.5};
    const int knob = column_at(track, share);
    Figure *figure = screen_figure(screen, track);
    figure_line(figure, start, (Vec){area_right(track) - 0.5, start.y}, STROKE_THIN, COLOUR_GRAY);
    figure_disc(figure, (Vec){start.x + share * (track.width - 1), start.y}, 0.45, pen.colour);
    pen.style |= STYLE_SHAPE;
    screen_fill(screen, track, screen_glyph(screen, U'─', plain), (Pen){COLOUR_GRAY, STYLE_SHAPE});
    track.width = knob - track.left;
    screen_fill(screen, track, screen_glyph(screen, U'═', '='), pen);
    screen_put(screen, knob, track.top, screen_glyph(screen, U'●', 'O'), pen);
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
    if (scene->parameters.count == 0)
        screen_paragraph(screen, area_inset(frame, 1, 0),
                         "There are no sliders. To make one, type :let k = 1", PLAIN_PEN);
    size_t index = parameter_in(frame, state->slider, 0);
    for (int row = 0; row < frame.height && index < scene->parameters.count; row++, index++) {
        const Parameter *parameter = &scene->parameters.items[index];
        const SliderRange range = slider_range(parameter);
        const Pen pen = index == state->slider ? (Pen){COLOUR_CYAN, STYLE_BOLD} : PLAIN_PEN;
        const double share = clamp((parameter->value - range.min) / (range.max - range.min), 0, 1);
        const NumberText value = number_with_unit(parameter->value / parameter->unit.factor, 4,
                                                  number_unit(parameter->unit.text).text);
        screen_put(screen, frame.left, frame.top + row, index == state->slider ? '>' : ' ', pen);
        screen_text(screen, frame.left + 1, frame.top + row, NAME_WIDTH - 1,
                    parameter_text(scene_string(scene, parameter->name)), pen);
        draw_track(screen, area_row(tracks_in(frame), row), share, '-', pen);
        screen_text_right(screen, area_row(frame, row), value.text, pen);
    }
}

bool sliders_hit(Area frame, const Scene *scene, size_t chosen, Vec place, size_t *parameter,
                 double *value)
{
    const Area track = tracks_in(frame);
    *parameter = parameter_in(frame, chosen, (int)clamp(place.y - frame.top, 0, frame.height));
    if (!area_holds(frame, (int)place.x, (int)place.y) || *parameter >= scene->parameters.count)
        return false;
    const SliderRange range = slider_range(&scene->parameters.items[*parameter]);
    const double share = (floor(place.x) - track.left) / (track.width - 1);
    *value = place.x < track.left - 1 ? scene->parameters.items[*parameter].value
                                      : range.min + (range.max - range.min) * share;
    return true;
}

enum { LABEL_WIDTH = 10, LEAST_SAMPLES = 2 * TRACE_RATE };

/* The time that the bar covers. It grows in steps, so that the marks hold still in between. */
static double span_of_bar(const Model *model, const Trace *trace)
{
    const double played = greater(trace->furthest, LEAST_SAMPLES) * trace->interval;
    return time_round_up(
        greater(greater(played, trace->duration), model_time(model) - trace->start));
}

static Area track_of_bar(Area row)
{
    return (Area){row.left + 1, row.top, (int)greater(row.width - LABEL_WIDTH - 1, 2), 1};
}

double time_bar_time(Area row, const Model *model, const Trace *trace, int column)
{
    const double share = clamp((column - row.left - 1.0) / (track_of_bar(row).width - 1), 0, 1);
    return trace_time(trace, round(share * span_of_bar(model, trace) / trace->interval));
}

/* `signs` has one for a screen that has only ASCII, and one for any other. */
static void mark_time(Screen *screen, Area row, const RenderState *state, double time,
                      const uint32_t *signs, Colour colour)
{
    const double share = (time - state->trace->start) / span_of_bar(state->model, state->trace);
    if (share <= 1)
        screen_put(screen, column_at(track_of_bar(row), share), row.top,
                   signs[screen->line_drawing], (Pen){colour, STYLE_BOLD});
}

void time_bar_draw(Screen *screen, Area row, const RenderState *state, const double *steps,
                   size_t step_count)
{
    const Trace *trace = state->trace;
    const Script *script = state->model->script;
    const Area track = track_of_bar(row);
    const double span = span_of_bar(state->model, trace);
    const double now = model_time(state->model);
    const Line end = line_of(" %s", time_brief(trace->start + span).text);
    const int indent = (int)lesser(track.width + 1, row.width - screen_width_of(screen, end.text));
    draw_track(screen, track, (now - trace->start) / span, '.', (Pen){COLOUR_CYAN, STYLE_PLAIN});
    screen_text(screen, row.left + indent, row.top, row.width, end.text, GRAY_PEN);

    /* Many impacts would cover the whole bar, and say nothing. */
    const Sample *latest = trace_sample(trace, trace->furthest);
    double impacts = 0;
    for (size_t i = 0; i <= trace->sparse.count && latest && latest->impacts <= track.width; i++) {
        const Sample *sample = i < trace->sparse.count ? &trace->sparse.items[i] : latest;
        if (sample->index >= 0 && sample->impacts > impacts) {
            mark_time(screen, row, state, trace_time(trace, sample->index), U"+┼", COLOUR_ORANGE);
            impacts = sample->impacts;
        }
    }
    for (size_t i = 0; i < script->changes.count; i++)
        mark_time(screen, row, state, script->changes.items[i].time, U"*♦", COLOUR_MAGENTA);
    for (size_t i = 0; i < step_count; i++)
        mark_time(screen, row, state, steps[i], U"|│", COLOUR_GREEN);
    mark_time(screen, row, state, now, U"O●", COLOUR_CYAN);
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
     .draw = motion_draw},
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
    Area all = {0};
    for (Show show = 0; panels >> show; show++) {
        const Area size = is_shown(panels, show) ? sizes->of[show] : (Area){0};
        all.width = in_row ? all.width + size.width : (int)greater(all.width, size.width);
        all.height = in_row ? (int)greater(all.height, size.height) : all.height + size.height;
    }
    return all;
}

/* Side by side, the panels share the spare width, as far as each can use it. */
static void place_in_row(PanelLayout *layout, Area area, const PanelSizes *sizes, ShowSet panels)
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

static void place_in_column(PanelLayout *layout, Area area, const PanelSizes *sizes, ShowSet panels,
                            const Show *priority)
{
    int spare = area.height;
    for (const Show *show = priority; show < priority + SHOW_COUNT; show++) {
        if (!is_shown(panels, *show))
            continue;
        /* A cramped graph is better than none. */
        const int wanted = sizes->of[*show].height;
        const int least = panel_find(*show)->is_graph
                              ? (int)clamp(spare, GRAPH_LEAST_HEIGHT - 3, wanted)
                              : wanted;
        layout->frames[*show].height = least <= spare ? least : 0;
        if (least > spare) {
            layout->left_out = *show;
            layout->missing++;
        }
        spare -= layout->frames[*show].height;
    }
    /* The spare rows go to each in turn. */
    for (size_t turn = 0; spare > 0 && turn < (size_t)area.height * COUNT_OF(PANELS); turn++) {
        const Panel *panel = &PANELS[turn % COUNT_OF(PANELS)];
        Area *frame = &layout->frames[panel->show];
        const bool grows = is_shown(panels, panel->show) && frame->height > 0 &&
                           frame->height < panel->most_height;
        frame->height += grows;
        spare -= grows;
    }
    for (const Panel *panel = PANELS; panel < PANELS + COUNT_OF(PANELS); panel++) {
        Area *frame = &layout->frames[panel->show];
        if (is_shown(panels, panel->show) && frame->height > 0) {
            *frame = (Area){area.left, area.top, (int)lesser(area.width, panel->most_width),
                            frame->height};
            area.top += frame->height;
        }
    }
    layout->rest = (Area){area.left, area.top, area.width, spare};
}

void panels_place(PanelLayout *layout, Area area, const PanelSizes *sizes, ShowSet panels,
                  const Show *priority)
{
    const Area row = panels_size(sizes, panels, true);
    const bool is_tall =
        panels_size(sizes, panels, false).height <= area.height && 3 * area.height > area.width;
    if (panels == 0)
        return;
    if (row.width <= area.width && row.height <= area.height && !is_tall)
        place_in_row(layout, area, sizes, panels);
    else
        place_in_column(layout, area, sizes, panels, priority);
}

void panels_draw(Screen *screen, const PanelLayout *layout, const RenderState *state)
{
    const Area rest = layout->rest;
    for (const Panel *panel = PANELS; panel < PANELS + COUNT_OF(PANELS); panel++) {
        const Area frame = layout->frames[panel->show];
        if (frame.height <= 0)
            continue;
        if (panel->needs_ball && state->scene->ball_count == 0)
            screen_card(screen, frame, "No ball");
        else if (panel->can_hide_outcome || !state->hides_outcome)
            panel->draw(screen, frame, state);
        else
            screen_paragraph(screen, screen_card(screen, frame, SHOW_NAMES[panel->show]),
                             "This would give the outcome away. h reveals it.", PLAIN_PEN);
    }
    Line note = line_of(" no room for %s ", SHOW_NAMES[layout->left_out]);
    if (layout->missing > 1)
        note = line_of(" no room for %d more ", layout->missing);
    if (layout->missing > 0)
        screen_text(screen, rest.left + 1, rest.top - (rest.height <= 0), rest.width - 2, note.text,
                    PLAIN_PEN);
}
