#include "app/state/layout.h"

#include "app/state/step_text.h"
#include "render/card.h"
#include "render/large_digits.h"

enum {
    LEAST_WIDTH_FOR_PANELS = 50,
    LEAST_HEIGHT_FOR_TIME_BAR = 16,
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

/* Two rows at least, so that the picture holds still from one step to the next. */
static int rows_for_step(const App *app, Area area)
{
    Buffer text = {0};
    step_text(app, &text);
    const int rows = screen_paragraph(NULL, area, buffer_text(&text), PLAIN_PEN);
    buffer_free(&text);
    return app->showing.hides_notes ? 0 : (int)clamp(rows, 2, floor(area.height / 2.0));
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

/* Returns what is left for the picture. The card lies under that alone if it has room there. */
static Area place_panels_and_card(const App *app, Area area, Layout *layout)
{
    const bool has_panels =
        any_panel_is_shown(app->showing.shown) && area.width >= LEAST_WIDTH_FOR_PANELS;
    const int width =
        (int)(any_graph_is_shown(app->showing.shown) ? clamp(0.4 * area.width, 31, 90)
                                                     : clamp(area.width / 4.0, 31, 48));
    Area panels = {area.width - width, area.top, width, area.height};
    const int beside = has_panels ? area.width - width - 1 : area.width;
    if (app->player.impacts.count > 0 && area.height >= CARD_HEIGHT) {
        const int room = beside >= ROOMY_CARD ? beside : area.width;
        const int card = room < WIDEST_CARD ? room : WIDEST_CARD;
        layout->card =
            (Area){(room - card) / 2, area.top + area.height - CARD_HEIGHT, card, CARD_HEIGHT};
        panels.height -= room > beside ? CARD_HEIGHT : 0;
    }
    Show priority[SHOW_COUNT];
    order_panels(app, layout->card.height > 0, priority);
    if (has_panels && panels.height > 0)
        layout->panels = panels_lay_out(panels, app_scene(app), app->showing.shown, priority);
    area.width = beside;
    return area;
}

Layout layout_of(const App *app)
{
    const Player *player = &app->player;
    Area area = {0, 0, app->display.width,
                 app->display.is_figure ? app->display.height
                                        : app_status_row(app->display.height)};
    Layout layout = {0};
    if (area.height >= 5) {
        layout.title = take_rows(&area, 1);
        layout.notes =
            take_rows(&area, (app->guide.step > 0 ? rows_for_step : rows_for_notes)(app, area));
    }
    if (app->display.height >= LEAST_HEIGHT_FOR_TIME_BAR && !app->display.is_figure)
        layout.time_bar = (Area){0, area.top + --area.height, area.width, 1};
    if (app->showing.readout.text[0] && player->impacts.count == 0 && area.height > 0)
        layout.readout =
            take_rows(&area, (int)lesser(large_digits_height(app->display.height, app_glyphs(app)),
                                         area.height - 1));
    layout.has_picture = !app->showing.fills_screen || player->impacts.count > 0 ||
                         !fill_with_graph(app, area, &layout.panels);
    if (layout.has_picture)
        area = place_panels_and_card(app, area, &layout);
    layout.camera = camera_fit(app->view.home, area);
    layout.camera.centre = layout_centre(app);
    layout.camera.scale *= app->view.zoom;
    if (layout.card.height > 0)
        make_room_for_card(&layout.camera, player->impacts.items[player->impact_index].point);
    return layout;
}
