#include "app/state/layout.h"

#include "app/state/step_text.h"
#include "render/panels/panels.h"
#include "render/state/vectors.h"

enum {
    LEAST_PICTURE_WIDTH = 18,
    LEAST_PICTURE_HEIGHT = 4,
    LEAST_COLUMN = 28, /* of text */
    GOOD_COLUMN = 40,
    GUTTER = 2,
    SHARED_STATUS_WIDTH = 48, /* from here on, the time bar is in the status line */
    RESULTS_WIDTH = 44,
    WIDEST_CARD = 110,
    NO_FIT = 10 * SCREEN_MOST_CELLS
};

/* What one step has to show beside the picture. */
typedef struct {
    StepText text;
    ShowSet panels;
    int rows; /* of the text, at the width that is being tried */
} Contents;

/* An area to be split, and what it must hold. */
typedef struct {
    Area area;
    Rect view;
    PanelSizes sizes;
    Contents *steps;
    size_t count;
} Space;

typedef struct {
    Area text, panels, picture;
} Regions;

/* Cuts rows off the top of an area, and returns them. */
static Area take_rows(Area *area, int rows)
{
    area->top += rows;
    area->height -= rows;
    return (Area){area->left, area->top - rows, area->width, rows};
}

static Regions regions_of(Area area, Split split)
{
    Regions regions = {area, area, area};
    Area *picture = &regions.picture;
    if (split.has_text_beside) {
        regions.text.width = split.text;
        picture->left += split.text + GUTTER;
        picture->width -= split.text + GUTTER;
    } else {
        regions.text = take_rows(picture, split.text);
    }
    if (split.has_panels_under) {
        picture->height -= split.panels;
        regions.panels = (Area){picture->left, area_bottom(*picture), picture->width, split.panels};
    } else {
        picture->width -= split.panels + (split.panels > 0);
        regions.panels =
            (Area){area_right(*picture) + 1, picture->top, split.panels, picture->height};
    }
    return regions;
}

/* The rows that some panels need in a strip of this width. */
static int rows_in(const PanelSizes *sizes, ShowSet panels, int width)
{
    const Area row = panels_size(sizes, panels, true);
    const Area column = panels_size(sizes, panels, false);
    if (row.width <= width)
        return row.height;
    return column.width <= width ? column.height : NO_FIT;
}

/* Chooses which of a step's panels go under its text, so that the others take least from the
 * picture. Returns the rows or the columns that those others need, or NO_FIT. */
static int assign_panels(const Space *space, Split split, const Contents *step, ShowSet *with_text)
{
    const ShowSet graphs = graphs_among(step->panels);
    const ShowSet choices[] = {0, step->panels & ~graphs, graphs, step->panels};
    const int available = split.panels;
    split.panels = 0;
    const Regions regions = regions_of(space->area, split);
    int least = NO_FIT;
    for (size_t i = 0; i < COUNT_OF(choices) && least > available; i++) {
        const ShowSet others = step->panels & ~choices[i];
        const Area column = panels_size(&space->sizes, others, false);
        const int beside = column.height <= regions.picture.height ? column.width : NO_FIT;
        const int size =
            split.has_panels_under ? rows_in(&space->sizes, others, regions.picture.width) : beside;
        if (size < least && step->rows + rows_in(&space->sizes, choices[i], regions.text.width) <=
                                regions.text.height) {
            least = size;
            *with_text = choices[i];
        }
    }
    return least;
}

/* The scale of the picture, or 0 if its area is too small to use. */
static double scale_in(const Space *space, Split split)
{
    const Area picture = regions_of(space->area, split).picture;
    return picture.width >= LEAST_PICTURE_WIDTH && picture.height >= LEAST_PICTURE_HEIGHT
               ? camera_fit(space->view, picture).scale
               : 0;
}

static void try_text_size(const Space *space, bool is_beside, int text, Split *best)
{
    for (int is_under = 1; is_under >= 0; is_under--) {
        const Split bare = {is_beside, is_under, .text = text};
        Split split = bare;
        for (size_t i = 0; i < space->count; i++)
            split.panels = (int)greater(
                split.panels, assign_panels(space, bare, &space->steps[i], &(ShowSet){0}));
        const double scale = split.scale = scale_in(space, split);
        const bool is_better_column = is_beside && best->has_text_beside && text <= GOOD_COLUMN &&
                                      split.panels <= best->panels;
        if (scale > best->scale || (scale == best->scale && scale > 0 && is_better_column))
            *best = split;
    }
}

static void wrap_texts(const Space *space, int width)
{
    for (Contents *step = space->steps; step < space->steps + space->count; step++)
        step->rows = (int)lesser(step_text_rows(&step->text, width),
                                 step->text.is_cut ? step->text.rows : NO_FIT);
}

/* Finds the split that draws the scene largest, and holds what every step needs. Its scale is 0
 * if there is none. */
static Split best_split(const Space *space, bool may_be_beside)
{
    Split best = {0};
    ShowSet panels = 0;
    int rows = 0;
    wrap_texts(space, space->area.width);
    for (size_t i = 0; i < space->count; i++) {
        panels |= space->steps[i].panels;
        rows = (int)greater(rows, space->steps[i].rows);
    }
    for (int text = rows; text <= rows + (space->count > 1 ? 4 : 0); text++)
        try_text_size(space, false, text, &best);
    for (int width = (int)clamp(space->area.width / 4.0, LEAST_COLUMN, GOOD_COLUMN);
         may_be_beside && width <= 0.55 * space->area.width; width += 1 + space->area.width / 60) {
        wrap_texts(space, width);
        try_text_size(space, true, width, &best);
    }
    /* A graph gets what the picture cannot use. */
    const double most = best.has_panels_under ? 0.65 * space->area.height : 0.6 * space->area.width;
    for (Split wider = best; best.scale > 0 && wider.panels > 0 && graphs_among(panels) &&
                             ++wider.panels <= most && scale_in(space, wider) == best.scale;)
        best = wider;
    return best;
}

/* For when not everything fits: the text has at most half the rows, and the panels a column. */
static Split crowded_split(const Space *space)
{
    const int width = panels_size(&space->sizes, space->steps->panels, false).width;
    wrap_texts(space, space->area.width);
    return (Split){false, false, (int)lesser(space->steps->rows, ceil(space->area.height / 2.0)),
                   width + LEAST_PICTURE_WIDTH <= space->area.width ? width : 0, 0};
}

/* Places the title and the time bar, and returns the area that is left between them. */
static Area place_bars(const App *app, Layout *layout)
{
    const Display display = app->display;
    Area area = {0, 0, display.width,
                 display.is_figure ? display.height : app_status_row(display.height)};
    if (area.height >= 5 && app->sole_panel == SHOW_COUNT)
        layout->title = take_rows(&area, 1);
    if (display.is_figure || app->sole_panel != SHOW_COUNT)
        return area;
    const int width = (int)greater(0.42 * area.width, area.width - 80);
    if (area.width >= SHARED_STATUS_WIDTH)
        layout->time_bar = (Area){area.width - width, area_bottom(area), width, 1};
    else if (display.height >= 20)
        layout->time_bar = (Area){0, area.top + --area.height, area.width, 1};
    return area;
}

/* The scene's view, with room for the arrows that come and go, and for their labels. */
static Rect view_with_arrows(const App *app, const RenderState *state, ShowSet shown,
                             bool is_lesson)
{
    const Rect home = app->view.home;
    Rect view = home;
    rect_take_in_rect(&view, vectors_reach(state, shown), 0.1 * app->scales.arrow);
    if (!is_lesson)
        return view;
    /* A lesson's author has chosen its view, so arrows may widen that only a little. */
    Rect most = home;
    rect_take_in_rect(&most, home, 0.3 * app->scales.arrow);
    return (Rect){rect_between(view.low, most.low).high, rect_between(view.high, most.high).low};
}

LessonLayout layout_plan(const App *app, const ShowSet *shown, size_t count)
{
    const RenderState state = app_render_state(app);
    Contents steps[MOST_PLANNED];
    LessonLayout plan = {.is_made = true};
    for (size_t i = 0; i < count; i++) {
        steps[i] = (Contents){step_text_longest(app, i + 1), panels_among(shown[i]), 0};
        plan.shown |= shown[i];
    }
    const Space space = {
        place_bars(app, &(Layout){0}), view_with_arrows(app, &state, plan.shown, true),
        panels_measure(&state, plan.shown, (Area){0, 0, app->display.width, app->display.height}),
        steps, count};
    plan.split = best_split(&space, true);
    for (size_t i = 0; i < count; i++)
        buffer_free(&steps[i].text.text);
    return plan;
}

static StepText present_text(const App *app, Area area)
{
    if (app->showing.hides_notes || area.height < 4 ||
        (app->guide.step == 0 && app->player.impacts.count > 0 && area.height < 19))
        return (StepText){.count = 0};
    return step_text(app, area.width, app->guide.step > 0 ? SCREEN_MOST_CELLS : area.height / 4);
}

/* The graph that replaces the picture, or SHOW_COUNT if there is none. */
static Show full_screen_graph(const App *app)
{
    const Showing *showing = &app->showing;
    for (size_t i = 0; i < SHOW_COUNT && showing->fills_screen && app->player.impacts.count == 0;
         i++)
        if (is_shown(graphs_among(showing->shown), showing->panel_priority[i]))
            return showing->panel_priority[i];
    return SHOW_COUNT;
}

/* Beside an impact's card the graphs come first, since the card has the numbers. */
static void order_panels(const App *app, Show priority[static SHOW_COUNT])
{
    const ShowSet first = app->player.impacts.count > 0 ? graphs_among(app->showing.shown) : 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < SHOW_COUNT; i++)
            if (is_shown(first, app->showing.panel_priority[i]) == (pass == 0))
                *priority++ = app->showing.panel_priority[i];
}

/* The lesson's own split, unless what is on view does not fit it. */
static Split choose_split(const App *app, const Space *space, bool has_full_area,
                          ShowSet *with_text)
{
    const bool has_step = app->guide.step > 0 && space->steps->text.count > 0;
    Split split = app->lesson_layout.split;
    if (has_step && split.scale > 0 && has_full_area) {
        wrap_texts(space, regions_of(space->area, split).text.width);
        if (assign_panels(space, split, space->steps, with_text) <= split.panels)
            return split;
    }
    split = best_split(space, has_step && !app->showing.shows_answers);
    split = split.scale > 0 ? split : crowded_split(space);
    wrap_texts(space, regions_of(space->area, split).text.width);
    *with_text = 0;
    if (split.scale > 0)
        assign_panels(space, split, space->steps, with_text);
    return split;
}

/* Places the text and the panels, and fits the view to the picture. The picture may then spread
 * over room that they leave empty. */
static void place_picture(const App *app, const RenderState *state, Area area, bool has_full_area,
                          Layout *layout)
{
    const Show full = full_screen_graph(app);
    const ShowSet planned = app->guide.step > 0 ? app->lesson_layout.shown : 0;
    const ShowSet allowed = full == SHOW_COUNT ? state->shown : show_bit(SHOW_SLIDERS);
    Contents step = {present_text(app, area), panels_among(state->shown & allowed), 0};
    Space space = {
        area, view_with_arrows(app, state, state->shown | planned, app->guide.step > 0),
        panels_measure(state, step.panels, (Area){0, 0, app->display.width, app->display.height}),
        &step, 1};
    if (app->showing.shows_answers) {
        const int width = (int)clamp(0.55 * area.width, lesser(RESULTS_WIDTH, area.width), 80);
        layout->notes = take_rows(&space.area, crowded_split(&space).text);
        space.area.width -= width;
        layout->results = (Area){space.area.width, space.area.top, width, space.area.height};
        step.text.count = 0;
    }
    ShowSet with_text = 0;
    Show priority[SHOW_COUNT];
    Split split = choose_split(app, &space, has_full_area, &with_text);
    Regions regions = regions_of(space.area, split);
    order_panels(app, priority);
    if (step.text.count > 0) {
        const int rows = rows_in(&space.sizes, with_text, regions.text.width);
        const int spare = regions.text.height - step.rows - rows;
        const int for_graph = graphs_among(with_text) ? (int)greater(spare - 3, 0) : 0;
        layout->notes = take_rows(&regions.text, regions.text.height - rows - for_graph);
    }
    panels_place(&layout->panels, regions.text, &space.sizes, with_text, priority);
    if (split.panels > 0)
        panels_place(&layout->panels, regions.panels, &space.sizes, step.panels & ~with_text,
                     priority);
    regions.picture.height -= state->has_scale_bar;
    layout->camera = camera_fit(space.view, regions.picture);
    split.panels = step.panels == with_text ? 0 : split.panels;
    camera_set_area(&layout->camera, regions_of(space.area, split).picture);
    layout->has_picture = full == SHOW_COUNT;
    if (!layout->has_picture)
        layout->panels.frames[full] = layout->camera.area;
    buffer_free(&step.text.text);
}

/* Until the user zooms or pans, the view of an unbounded scene widens to keep its balls in sight.
 */
static void apply_zoom_and_pan(const App *app, const RenderState *state, Layout *layout)
{
    Camera *camera = &layout->camera;
    const Camera fitted = *camera;
    const Vec home = rect_centre(app->view.home);
    const bool follows = app->view.follows && state->selected != NO_BALL;
    View view = app->view;
    if (app->framing.is_open && view.zoom == 1 && !view.follows && vec_equal(view.centre, home))
        camera_widen(camera, trace_reach(state->trace, state->model));
    view.centre = follows ? model_ball(state->model, state->selected).position : view.centre;
    layout->view =
        (View){view.home, carom_add(view.centre, carom_sub(camera->centre, fitted.centre)),
               view.zoom * (camera->scale / fitted.scale), false};
    camera->centre =
        carom_add(carom_add_scaled(view.centre, carom_sub(camera->centre, home), 1 / view.zoom),
                  follows ? (Vec){0, 0} : trace_frame_shift(state->trace, state->model));
    camera->scale *= view.zoom;
}

/* The card takes the foot of the screen. The picture keeps its scale, and slides to keep the impact
 * in view. */
static void place_card(const App *app, const RenderState *state, Area area, Layout *layout)
{
    const Camera whole = layout->camera;
    const int width = (int)lesser(area.width, WIDEST_CARD);
    area.height -= CARD_HEIGHT;
    layout->card = (Area){(area.width - width) / 2, area_bottom(area), width, CARD_HEIGHT};
    layout->panels = (PanelLayout){.missing = 0};
    layout->notes.height = 0;
    place_picture(app, state, area, false, layout);
    Camera *camera = &layout->camera;
    const Area picture = camera->area;
    *camera = (Camera){picture, whole.centre, whole.scale};
    const Vec place = camera_to_screen(camera, state->impact->point);
    const double margin = picture.height / 3.0;
    const double row = clamp(place.y, picture.top + margin, area_bottom(picture) - margin);
    camera->centre.y -= 2 * (place.y - row) / camera->scale;
    if (place.x < picture.left || place.x >= area_right(picture))
        camera->centre.x = state->impact->point.x;
}

Layout layout_of(const App *app)
{
    const RenderState state = app_render_state(app);
    Layout layout = {.view = app->view};
    Area area = place_bars(app, &layout);
    if (app->sole_panel != SHOW_COUNT) {
        layout.panels.frames[app->sole_panel] = area;
        return layout;
    }
    const int digits = large_digits_height(app->display.height, app_glyphs(app));
    if (app->showing.readout.text[0] && !state.impact && area.height > 0)
        layout.readout = take_rows(&area, (int)lesser(digits, area.height - 1));
    place_picture(app, &state, area, layout.readout.height == 0, &layout);
    apply_zoom_and_pan(app, &state, &layout);
    if (state.impact && area.height >= CARD_HEIGHT)
        place_card(app, &state, area, &layout);
    return layout;
}
