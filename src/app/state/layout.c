#include "app/state/layout.h"

#include "render/card.h"
#include "render/panels.h"

enum { LEAST_WIDTH_FOR_PANELS = 50, WIDEST_CARD = 110 };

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
    const int room = app->hides_notes || (app->player.impacts.count > 0 && area.height < 28)
                         ? 0
                         : area.height / 4;
    int rows = 0;
    for (size_t i = 0; i < scene->notes.count && rows < room; i++)
        rows += screen_paragraph(NULL, area, scene_string(scene, scene->notes.items[i]), PLAIN_PEN);
    return rows < room ? rows : room;
}

Vec layout_centre(const App *app)
{
    return app->view.follows && app->selected < app_scene(app)->ball_count
               ? carom_world_ball(app_world(app), app->selected).position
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

Layout layout_of(const App *app)
{
    const Player *player = &app->player;
    Area area = {0, 0, app->display.width, app_status_row(app->display.height)};
    Layout layout = {0};
    if (area.height >= 5) {
        layout.title = take_rows(&area, 1);
        layout.notes = take_rows(&area, rows_for_notes(app, area));
    }
    if (player->impacts.count > 0 && area.height >= CARD_HEIGHT) {
        const int width = area.width < WIDEST_CARD ? area.width : WIDEST_CARD;
        layout.card = (Area){(area.width - width) / 2, area.top + area.height - CARD_HEIGHT, width,
                             CARD_HEIGHT};
    }
    if (any_panel_is_shown(app->shown) && area.width >= LEAST_WIDTH_FOR_PANELS) {
        const int width = (int)clamp(area.width / 4.0, 31, 48);
        layout.panels =
            (Area){area.width - width, area.top, width, area.height - layout.card.height};
        area.width -= width + 1;
    }
    layout.camera = camera_fit(app->view.home, area);
    layout.camera.centre = layout_centre(app);
    layout.camera.scale *= app->view.zoom;
    if (layout.card.height > 0)
        make_room_for_card(&layout.camera, player->impacts.items[player->impact_index].point);
    return layout;
}
