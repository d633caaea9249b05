#include "app/ui/draw.h"

#include "app/state/layout.h"
#include "app/ui/menus.h"
#include "app/ui/status.h"
#include "render/card.h"
#include "render/large_digits.h"
#include "render/panels.h"
#include "render/time_bar.h"
#include "render/world_picture.h"
#include "scene/typed.h"

static void draw_title(const App *app, Screen *screen, Area area)
{
    const char *title = scene_string(app_scene(app), app_scene(app)->settings.title);
    if (!*title)
        title = app->source.text[0] ? app->source.text : "Carom";
    if (area.height > 0)
        screen_text(screen, area.left, area.top, area.width, title, BOLD_PEN);
}

static void draw_notes(const Scene *scene, Screen *screen, Area area)
{
    for (size_t i = 0; i < scene->notes.count && area.height > 0; i++) {
        const int lines =
            screen_paragraph(screen, area, scene_string(scene, scene->notes.items[i]), PLAIN_PEN);
        if (lines > area.height || (lines == area.height && i + 1 < scene->notes.count))
            screen_text(screen, area.width - 3, area.top + area.height - 1, 3, "...", BOLD_PEN);
        area.top += lines;
        area.height -= lines;
    }
}

static Subject subject_of(const App *app)
{
    const Player *player = &app->player;
    const bool reference_fits =
        app->reference.is_ready && app->reference.source.users == app_scene(app)->users;
    const bool prompting = app->mode == UI_PROMPT;
    Subject subject = {
        .model = &player->shown,
        .scene = app_scene(app),
        .world = app_world(app),
        .exact = reference_fits && is_shown(app->shown, SHOW_EXACT) ? app->reference.world : NULL,
        .trace = &player->timeline.trace,
        .shown = app->shown,
        .glyphs = app_glyphs(app),
        .selected = app->selected < app_scene(app)->ball_count ? app->selected : NO_BALL,
        .scales = app->scales,
        .plots_recent = app->plots_recent,
        .plotted = app->plotted,
        .numbers_walls = prompting && app->prompt.numbers_walls,
        .impact = player->impacts.count > 0 ? &player->impacts.items[player->impact_index] : NULL,
        .impact_number = player->impact_index,
        .impact_total = player->impacts.count,
        .hides_outcome = app->hides_outcome,
    };
    if (app->mode == UI_THROWING)
        subject.shown |= show_bit(SHOW_VELOCITY);
    if (prompting && app->prompt.shows_axes)
        subject.shown |= show_bit(SHOW_AXES);
    if (any_panel_is_shown(app->shown)) {
        subject.totals = model_totals(&player->shown);
        subject.readings = readings_of_scene(&player->shown, subject.totals);
    }
    return subject;
}

static void draw_grab(const App *app, const Camera *camera, Screen *screen)
{
    const Grab *grab = &app->grab;
    if (!grab->active || !grab->has_moved || app->selected == NO_BALL)
        return;
    const Canvas canvas = canvas_of(screen, camera->area, app_glyphs(app));
    const CaromBall ball = carom_world_ball(app_world(app), app->selected);
    if (grab->throws)
        canvas_arrow(&canvas, camera_to_screen(camera, ball.position),
                     camera_to_screen(camera, grab->pointer), COLOUR_GREEN);
    else
        canvas_ring(&canvas, camera_to_screen(camera, carom_add(grab->pointer, grab->grip)),
                    ball.radius * camera->scale, STROKE_DOTTED, COLOUR_UNSET);
}

static void draw_readout(const App *app, Screen *screen, Area area)
{
    const Model *model = &app->player.shown;
    Expression expression;
    if (!typed_expression(app->readout.text, &model->script->catalogue, &expression,
                          &(Report){.count = 0}))
        return;
    const double value = expression_evaluate(&expression, model).value;
    large_digits_draw(screen, area, app->readout.text,
                      isfinite(value)
                          ? scales_text(&app->scales, value, 4, expression_unit(&expression)).text
                          : "-");
}

static void draw_scene(const App *app, Screen *screen)
{
    const Layout layout = layout_of(app);
    const Subject subject = subject_of(app);
    draw_title(app, screen, layout.title);
    draw_notes(subject.scene, screen, layout.notes);
    panels_draw(screen, &layout.panels, &subject);
    if (layout.readout.height > 0)
        draw_readout(app, screen, layout.readout);
    if (layout.time_bar.height > 0)
        time_bar_draw(screen, layout.time_bar, &subject, NULL, 0);
    if (layout.card.height > 0)
        card_draw(screen, layout.card, &subject);
    if (!layout.has_picture)
        return;
    picture_draw(screen, &layout.camera, &subject);
    draw_grab(app, &layout.camera, screen);
}

void draw_screen(const App *app, Screen *screen)
{
    screen->line_drawing &= app_glyphs(app) != GLYPHS_ASCII;
    if (screen->width == 0 || screen->height == 0)
        return;
    if (app->mode == UI_HELP)
        menus_draw_help(app, screen);
    else if (app->mode == UI_LESSONS)
        menus_draw_lessons(app, screen);
    else
        draw_scene(app, screen);
    status_draw(app, screen);
}
