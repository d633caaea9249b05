#include "app/ui/draw.h"

#include "app/state/layout.h"
#include "app/ui/help.h"
#include "app/ui/lesson_menu.h"
#include "app/ui/sketch.h"
#include "app/ui/status.h"
#include "app/ui/step_view.h"
#include "render/panels/card.h"
#include "render/panels/large_digits.h"
#include "render/panels/panels.h"
#include "render/panels/time_bar.h"
#include "render/picture/compose.h"
#include "render/screen/paragraph.h"
#include "render/subject/wording.h"
#include "scene/expressions/typed.h"

enum { NARROW = 70 }; /* columns: the keys are then left to the hints */

static Line corner_text(const App *app)
{
    const size_t step = app->guide.step;
    const size_t steps = app->player.timeline.script->step_count;
    if (app->display.is_figure)
        return line_of("t = %s",
                       time_text(model_time(&app->player.shown), player_frame(&app->player)).text);
    if (steps == 0)
        return (Line){""};
    if (app->setup.watches || (step > 0 && app->display.width < NARROW))
        return step > 0 ? line_of("Step %zu of %zu", step, steps) : (Line){""};
    if (step == 0)
        return line_of("PgDn or ] starts the lesson");
    if (app->guide.is_busy)
        return line_of("Step %zu of %zu. PgDn skips ahead", step, steps);
    return line_of(step < steps ? "Step %zu of %zu. PgDn or ] goes on"
                                : "Step %zu of %zu. l for another lesson",
                   step, steps);
}

static void draw_time_bar(const App *app, Screen *screen, Area row, const Subject *subject)
{
    enum { MOST_MARKS = 64 };
    double times[MOST_MARKS];
    size_t count = 0;
    for (; count + 1 < app->guide.left.count && count < MOST_MARKS; count++)
        times[count] = app->guide.left.items[count + 1].bookmark.time;
    time_bar_draw(screen, row, subject, times, count);
}

static void draw_title(const App *app, Screen *screen, Area area)
{
    const char *title = app_title(app);
    const Line corner = corner_text(app);
    const int width = screen_width_of(screen, corner.text);
    const bool has_corner = width > 0 && area.width >= 1.5 * width;
    if (area.height == 0)
        return;
    screen_text(screen, area.left, area.top, area.width - (has_corner ? width + 1 : 0), title,
                BOLD_PEN);
    if (has_corner)
        screen_text(screen, area.width - width, area.top, width, corner.text,
                    app->display.is_figure ? PLAIN_PEN : (Pen){COLOUR_GREEN, STYLE_PLAIN});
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

static void draw_readout(const App *app, Screen *screen, Area area)
{
    const Model *model = &app->player.shown;
    Expression expression;
    if (!typed_expression(app->showing.readout.text, &model->script->catalogue, &expression,
                          &(Report){.count = 0}))
        return;
    const double value = expression_evaluate(&expression, model).value;
    large_digits_draw(
        screen, area, app->showing.readout.text,
        isfinite(value) ? scales_text(&app->scales, value, 4, expression.unit.text).text : "-");
}

static void draw_scene(const App *app, Screen *screen, Layout layout)
{
    Subject subject = app_subject(app);
    if (panels_among(subject.shown)) {
        subject.totals = model_totals(subject.model);
        subject.readings = readings_of_scene(subject.model, subject.totals);
    }
    draw_title(app, screen, layout.title);
    if (app->guide.step > 0)
        step_draw(app, screen, layout.notes);
    else
        draw_notes(subject.scene, screen, layout.notes);
    panels_draw(screen, &layout.panels, &subject);
    if (layout.readout.height > 0)
        draw_readout(app, screen, layout.readout);
    if (layout.time_bar.height > 0)
        draw_time_bar(app, screen, layout.time_bar, &subject);
    if (layout.results.height > 0)
        results_draw(app, screen, layout.results);
    if (layout.card.height > 0)
        card_draw(screen, layout.card, &subject);
    if (!layout.has_picture)
        return;
    picture_draw(screen, &layout.camera, &subject);
    sketch_draw(app, &layout.camera, screen);
}

void draw_screen(const App *app, Screen *screen)
{
    screen->line_drawing &= app_glyphs(app) != GLYPHS_ASCII;
    if (screen->width == 0 || screen->height == 0 || app->is_blank)
        return;
    const bool has_scene = app->mode != UI_HELP && app->mode != UI_LESSONS;
    const Layout layout = has_scene ? layout_of(app) : (Layout){.has_picture = false};
    if (app->mode == UI_HELP)
        help_draw(app, screen);
    else if (app->mode == UI_LESSONS)
        lesson_menu_draw(app, screen);
    else
        draw_scene(app, screen, layout);
    if (!app->display.is_figure)
        status_draw(app, screen, layout.time_bar);
}
