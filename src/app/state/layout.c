#include "app/state/layout.h"

#include "app/state/step_text.h"
#include "render/panels/card.h"
#include "render/panels/large_digits.h"
#include "render/screen/paragraph.h"
#include "render/subject/vectors.h"

enum {
    LEAST_WIDTH_FOR_PANELS = 50,
    LEAST_HEIGHT_FOR_TIME_BAR = 16,
    RESULTS_WIDTH = 44,
    ROOMY_CARD = 80,
    WIDEST_CARD = 110
};

/* Cuts rows off the top of an area, and returns them. */
static Area take_rows(Area *area, int rows)
{
    area->top += rows;
    area->height -= rows;
    return (Area){area->left, area->top - rows, area->width, rows};
}

/* Notes may take a quarter of the room, and the card needs that room more. */
static int rows_for_notes(const App *app, Area area)
{
    const Scene *scene = app_scene(app);
    const int room = app->showing.hides_notes || (app->player.impacts.count > 0 && area.height < 28)
                         ? 0
                         : area.height / 4;
    int rows = 0;
    for (size_t i = 0; i < scene->notes.count && rows < room; i++)
        rows += screen_paragraph(NULL, area, scene_string(scene, scene->notes.items[i]), PLAIN_PEN);
    return rows < room ? rows : room;
}

/* A step leaves the picture half of the screen's rows, and one row to the title. It takes two at
 * least, so that the picture holds still from one step to the next. */
static int rows_for_step(const App *app, Area area)
{
    const int most = (int)greater(area.height - floor(app->display.height / 2.0), 1);
    StepText text = step_text(app, area.width, most);
    buffer_free(&text.text);
    return app->showing.hides_notes ? 0 : (int)clamp(text.rows, lesser(2, most), most);
}

Vec layout_centre(const App *app)
{
    return app->view.follows && app->selected < app_scene(app)->ball_count
               ? model_ball(&app->player.shown, app->selected).position
               : app->view.centre;
}

/* The card takes the foot of the picture. The rest keeps its scale, and slides to keep the impact
 * in view. */
static void make_room_for_card(Camera *camera, Vec contact)
{
    camera->area.height -= CARD_HEIGHT;
    const Area area = camera->area;
    const Vec place = camera_to_screen(camera, contact);
    const double margin = area.height / 3.0;
    const double row = clamp(place.y, area.top + margin, area.top + area.height - margin);
    camera->centre.y -= 2 * (place.y - row) / camera->scale;
    if (place.x < area.left || place.x >= area.left + area.width)
        camera->centre.x = contact.x;
}

/* Gives the whole area to the graph that was last asked for. False if none is on. */
static bool fill_with_graph(const App *app, Area area, PanelLayout *panels)
{
    for (size_t i = 0; i < SHOW_COUNT; i++) {
        const Panel *panel = panel_find(app->showing.panel_priority[i]);
        if (panel && panel->is_graph && is_shown(app->showing.shown, panel->show)) {
            panels->frames[panel->show] = area;
            return true;
        }
    }
    return false;
}

/* A card has numbers enough, so beside one the graphs come first. */
static void order_panels(const App *app, bool has_card, Show priority[static SHOW_COUNT])
{
    size_t count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < SHOW_COUNT; i++) {
            const Panel *panel = panel_find(app->showing.panel_priority[i]);
            if ((has_card && panel && panel->is_graph) == (pass == 0))
                priority[count++] = app->showing.panel_priority[i];
        }
    }
}

/* The scene's own view, with room for the arrows unless the user has zoomed in or is following a
 * ball. */
static Rect view_with_arrows(const App *app, const Subject *subject, Area area)
{
    static const double LABEL_ROOM = 2.5; /* in columns */
    Rect view = app->view.home;
    if (app->view.zoom == 1 && !app->view.follows)
        rect_take_in_rect(&view, vectors_reach(subject, view),
                          LABEL_ROOM / camera_fit(view, area).scale);
    return view;
}

/* The picture keeps the width that it can use, within reason, and a graph has the rest. */
static int width_of_column(const Subject *subject, Rect view, Area area)
{
    const double wanted = camera_fit(view, area).scale * rect_size(view).x + 4;
    return (int)(any_graph_is_shown(subject->shown)
                     ? clamp(area.width - wanted, greater(0.45 * area.width, 31), 0.62 * area.width)
                     : clamp(area.width - wanted, 31, clamp(0.45 * area.width, 31, 48)));
}

/* The rows for a strip of panels under the picture, or 0 if they are better beside it. A graph over
 * time gains by width, so for one the picture gives up a little. */
static int rows_of_strip(const Subject *subject, Rect view, Area area)
{
    const bool has_graph = any_graph_is_shown(subject->shown);
    Area least = panels_row_size(subject);
    if (is_shown(subject->shown, SHOW_FORCES)) /* its diagram grows with the screen */
        least.height = (int)greater(least.height, floor(area.height / 3.0));
    if (has_graph) /* and so does a graph, from what it needs at 24 rows */
        least.height =
            (int)greater(least.height, floor(least.height * lesser(area.height / 26.0, 1.6)));
    const double wanted = camera_fit(view, area).scale * rect_size(view).y / 2 + 2;
    const int rows =
        has_graph ? (int)greater(lesser(area.height - wanted, 0.65 * area.height), least.height)
                  : least.height;
    const double under = camera_fit(view, (Area){0, 0, area.width, area.height - rows}).scale;
    const double beside =
        camera_fit(view,
                   (Area){0, 0, area.width - width_of_column(subject, view, area) - 1, area.height})
            .scale;
    return least.width <= area.width && area.height - rows >= 4 &&
                   under >= (has_graph ? 0.8 : 1) * beside
               ? rows
               : 0;
}

/* Returns what is left for the picture. The card lies under that alone if it has room there. */
static Area place_panels_and_card(const App *app, const Subject *subject, Rect view, Area area,
                                  Layout *layout)
{
    const bool has_panels =
        any_panel_is_shown(subject->shown) && area.width >= LEAST_WIDTH_FOR_PANELS;
    const bool has_card = app->player.impacts.count > 0 && area.height >= CARD_HEIGHT;
    const int strip = has_panels && !has_card ? rows_of_strip(subject, view, area) : 0;
    if (strip > 0) {
        area.height -= strip;
        layout->panels =
            panels_line_up((Area){area.left, area.top + area.height, area.width, strip}, subject);
        return area;
    }
    const int width = width_of_column(subject, view, area);
    Area panels = {area.width - width, area.top, width, area.height};
    const int beside = has_panels ? area.width - width - 1 : area.width;
    if (has_card) {
        const int room = beside >= ROOMY_CARD ? beside : area.width;
        const int card = room < WIDEST_CARD ? room : WIDEST_CARD;
        layout->card =
            (Area){(room - card) / 2, area.top + area.height - CARD_HEIGHT, card, CARD_HEIGHT};
        panels.height -= room > beside ? CARD_HEIGHT : 0;
    }
    Show priority[SHOW_COUNT];
    order_panels(app, has_card, priority);
    if (has_panels && panels.height > 0)
        layout->panels = panels_stack(panels, subject, priority);
    area.width = beside;
    return area;
}

/* Which side the panels take goes by the arrows' lasting reach alone, so that they hold still. */
static void place_picture(const App *app, Area area, Layout *layout)
{
    Subject subject = app_subject(app);
    Rect steady = app->view.home;
    rect_take_in_rect(&steady, vectors_expected_reach(&subject), 0);
    if (layout->has_picture)
        area = place_panels_and_card(app, &subject, steady, area, layout);
    const Rect view = view_with_arrows(app, &subject, area);
    layout->camera = camera_fit(view, area);
    layout->camera.centre =
        carom_add(layout_centre(app), carom_sub(rect_centre(view), rect_centre(app->view.home)));
    if (!app->view.follows)
        layout->camera.centre = carom_add(layout->camera.centre, vectors_frame_shift(&subject));
    layout->camera.scale *= app->view.zoom;
}

Layout layout_of(const App *app)
{
    const Player *player = &app->player;
    Area area = {0, 0, app->display.width,
                 app->display.is_figure ? app->display.height
                                        : app_status_row(app->display.height)};
    Layout layout = {0};
    if (app->sole_panel != SHOW_COUNT) {
        layout.panels.frames[app->sole_panel] = area;
        return layout;
    }
    if (area.height >= 5) {
        layout.title = take_rows(&area, 1);
        layout.notes =
            take_rows(&area, (app->guide.step > 0 ? rows_for_step : rows_for_notes)(app, area));
    }
    if (app->display.height >= LEAST_HEIGHT_FOR_TIME_BAR && !app->display.is_figure &&
        area.height > app->display.height / 2)
        layout.time_bar = (Area){0, area.top + --area.height, area.width, 1};
    if (app->showing.readout.text[0] && player->impacts.count == 0 && area.height > 0)
        layout.readout =
            take_rows(&area, (int)lesser(large_digits_height(app->display.height, app_glyphs(app)),
                                         area.height - 1));
    if (app->showing.shows_answers) {
        const int width = (int)clamp(0.55 * area.width, lesser(RESULTS_WIDTH, area.width), 80);
        area.width -= width;
        layout.results = (Area){area.width, area.top, width, area.height};
    }
    layout.has_picture = !app->showing.fills_screen || player->impacts.count > 0 ||
                         !fill_with_graph(app, area, &layout.panels);
    place_picture(app, area, &layout);
    if (layout.card.height > 0)
        make_room_for_card(&layout.camera, player->impacts.items[player->impact_index].point);
    return layout;
}
