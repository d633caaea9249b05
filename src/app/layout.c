/* Puts the screen together: title and notes, picture, panels, card, status line and hints. */
#include "app/editing.h"
#include "app/menus.h"
#include "app/state.h"
#include "app/status.h"
#include "render/card.h"
#include "render/picture.h"

enum { LEAST_WIDTH_FOR_PANELS = 50, WIDEST_CARD = 110 };

static void take_rows(Area *area, int rows)
{
    area->top += rows;
    area->height -= rows;
}

static void draw_heading(const App *app, Screen *screen, Area *area)
{
    const Scene *scene = app_scene(app);
    const char *title = scene_string(scene, scene->settings.title);
    if (area->height < 5)
        return;
    if (!*title)
        title = app->source.text[0] ? app->source.text : "Carom";
    screen_text(screen, 0, area->top, area->width, title, BOLD_PEN);
    take_rows(area, 1);

    /* Notes may take a quarter of the room, and the card needs that room more. */
    int room = app->hides_notes || (app->player.impacts.count > 0 && area->height < 28)
                   ? 0
                   : area->height / 4;
    for (size_t i = 0; i < scene->notes.count && room > 0; i++) {
        const int lines = screen_paragraph(screen, (Area){0, area->top, area->width, room},
                                           scene_string(scene, scene->notes.items[i]), PLAIN_PEN);
        if (lines > room || (lines == room && i + 1 < scene->notes.count))
            screen_text(screen, area->width - 3, area->top + room - 1, 3, "...", BOLD_PEN);
        take_rows(area, lines < room ? lines : room);
        room -= lines;
    }
}

static Subject subject_of(const App *app)
{
    const Player *player = &app->player;
    const bool twin_fits = app->twin.is_ready && app->twin.source == player->shown.shared;
    const bool prompting = app->mode == UI_PROMPT;
    Subject subject = {
        .scene = app_scene(app),
        .world = app_world(app),
        .exact = twin_fits && is_shown(app->shown, SHOW_EXACT) ? app->twin.world : NULL,
        .trace = &player->timeline.trace,
        .shown = app->shown,
        .glyphs = app->glyphs,
        .selected = app->selected < app_scene(app)->ball_count ? app->selected : NO_BALL,
        .arrows = app->arrows,
        .plotted = app->plotted,
        .numbers_walls = prompting && app->prompt.numbers_walls,
        .impact = player->impacts.count > 0 ? &player->impacts.items[player->impact_index] : NULL,
        .impact_number = player->impact_index,
        .impact_total = player->impacts.count,
        .hides_outcome = app->hides_outcome,
    };
    if (subject.impact && app->hides_outcome) /* these would give the answer away */
        subject.shown &= ~(show_bit(SHOW_TOTALS) | show_bit(SHOW_PLOT));
    if (app->mode == UI_THROWING)
        subject.shown |= show_bit(SHOW_VELOCITY);
    if (prompting && app->prompt.shows_axes)
        subject.shown |= show_bit(SHOW_AXES);
    if (any_panel_is_shown(app->shown))
        subject.totals = moment_totals(&player->shown);
    return subject;
}

static void aim_camera(App *app, const Subject *subject, Area area)
{
    View *view = &app->view;
    if (view->follows && subject->selected != NO_BALL)
        view->centre = carom_world_ball(subject->world, subject->selected).position;
    view->camera = camera_fit(view->home, area);
    view->camera.centre = view->centre;
    view->camera.scale *= view->zoom;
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

static void draw_scene(App *app, Screen *screen, Area area)
{
    draw_heading(app, screen, &area);
    const Subject subject = subject_of(app);
    const bool has_card = subject.impact && area.height >= CARD_HEIGHT;
    Area picture = area;
    if (any_panel_is_shown(app->shown) && area.width >= LEAST_WIDTH_FOR_PANELS) {
        const int width = (int)clamp(area.width / 4.0, 31, 48);
        picture.width -= width + 1;
        panels_draw(
            screen,
            (Area){area.width - width, area.top, width, area.height - (has_card ? CARD_HEIGHT : 0)},
            &subject, app->panel_priority);
    }
    aim_camera(app, &subject, picture);
    if (has_card) {
        make_room_for_card(&app->view.camera, subject.impact->point);
        const int width = area.width < WIDEST_CARD ? area.width : WIDEST_CARD;
        card_draw(screen,
                  (Area){(area.width - width) / 2, area.top + area.height - CARD_HEIGHT, width,
                         CARD_HEIGHT},
                  &subject);
    }
    picture_draw(screen, &app->view.camera, &subject);
    editing_draw_drag(app, screen);
}

void app_draw(App *app, Screen *screen, const Display *display)
{
    app->player.is_announced = true;
    app->has_unicode = display->has_unicode;
    if (!app->has_own_glyphs)
        app->glyphs = display->glyphs;
    screen->line_drawing &= app->glyphs != GLYPHS_ASCII;
    if (screen->width == 0 || screen->height == 0)
        return;
    const Area above_status = {0, 0, screen->width, app_status_row(screen->height)};
    if (app->mode == UI_HELP)
        menus_draw_help(app, screen, above_status);
    else if (app->mode == UI_LESSONS)
        menus_draw_lessons(app, screen, above_status);
    else
        draw_scene(app, screen, above_status);
    status_draw(app, screen, display);
}
