/* The whole screen: the title, a step's text, the class's answers, the picture, and outlines of
 * what the user is about to add or move. */
#include "app/state/step_text.h"
#include "app/ui/ui.h"
#include "render/canvas/canvas.h"
#include "render/panels/panels.h"
#include "render/picture/picture.h"
#include "render/state/wording.h"
#include "scene/expressions/parser.h"
#include "scene/statements/apply.h"
#include "scene/statements/read.h"

static void draw_step(const App *app, Screen *screen, Area area)
{
    static const Pen PENS[] = {[PART_RIGHT] = {COLOUR_GREEN, STYLE_BOLD},
                               [PART_WRONG] = {COLOUR_ORANGE, STYLE_BOLD},
                               [PART_WORKING] = {COLOUR_CYAN, STYLE_PLAIN},
                               [PART_CHOSEN] = {COLOUR_UNSET, STYLE_REVERSE},
                               [PART_ADVICE] = {COLOUR_GREEN, STYLE_PLAIN}};
    StepText text = step_text(app, area.width, area.height);
    for (const StepPart *part = text.parts; part < text.parts + text.count; part++) {
        const int indent = part_indent(part->kind);
        const Line letter =
            line_of(part->kind == PART_CHOSEN ? ">%c)" : " %c)", 'a' + (int)part->choice);
        const int top = area.top + part->top;
        if (part->kind == PART_WORKING)
            screen_fill(screen, (Area){area.left, top, 1, part->rows},
                        screen_glyph(screen, 0x2502, '|'), PENS[PART_WORKING]);
        else if (indent > 0 && part->rows > 0)
            screen_text(screen, area.left, top, indent, letter.text, BOLD_PEN);
        screen_paragraph(screen, (Area){area.left + indent, top, area.width - indent, part->rows},
                         part_text(&text, part), PENS[part->kind]);
    }
    if (text.is_cut && area.height > 0)
        screen_text(screen, area.left + area.width - 3, area.top + text.rows - 1, 3, "...",
                    BOLD_PEN);
    buffer_free(&text.text);
}

static Line row_label(const Results *results, const Step *step, size_t row)
{
    const double low = results->low + ((double)row - 1) * results->width;
    const double noise = 1e-9 * results->width;
    const NumberText from = number_brief(zero_if_below(low, noise), 4);
    const NumberText to = number_brief(zero_if_below(low + results->width, noise), 4);
    if (step->guess == 0)
        return line_of("%c)", 'a' + (int)row);
    if (row == 0)
        return line_of("under %s", to.text);
    return row + 1 < RESULT_ROWS ? line_of("%s to %s", from.text, to.text)
                                 : line_of("%s or more", from.text);
}

/* The answers of a class, as bars. */
typedef struct {
    Results results;
    size_t rows, most;
    int pitch;      /* screen rows for each bar */
    unsigned right; /* a bit for each right row, once they have been revealed */
    bool is_of_guesses;
} Chart;

static void draw_round(const App *app, Screen *screen, Area area, const Chart *chart, size_t round)
{
    enum { COUNT_WIDTH = 4 };
    const size_t *counts = chart->results.counts[round];
    const double scale = (area.width - COUNT_WIDTH - 1) / (double)chart->most;
    Canvas canvas = canvas_begin(screen, area, app_glyphs(app));
    size_t total = 0;
    for (size_t row = 0; row < chart->rows; row++) {
        const int top = area.top + 1 + (int)row * chart->pitch;
        const Colour colour = chart->right >> row & 1 ? COLOUR_GREEN : COLOUR_CYAN;
        total += counts[row];
        canvas_text(&canvas, (Vec){area.left, top}, line_of("%3zu", counts[row]).text, BOLD_PEN);
        canvas_rectangle(&canvas,
                         (Rect){{area.left + COUNT_WIDTH, top},
                                {area.left + COUNT_WIDTH + scale * (double)counts[row], top + 1}},
                         colour);
    }
    canvas_finish(&canvas);
    const size_t number = chart->results.last_round + 1 + round - chart->results.rounds;
    const Line heading = chart->results.rounds > 1 ? line_of("Round %zu: %zu", number, total)
                                                   : line_of("%zu answered", total);
    screen_text(screen, area.left, area.top, area.width, heading.text, BOLD_PEN);
    if (chart->is_of_guesses && total > 0)
        canvas_text(&canvas, (Vec){area.left, area.top + 1 + (int)chart->rows * chart->pitch},
                    line_of("median %s", number_brief(chart->results.medians[round], 3).text).text,
                    PLAIN_PEN);
}

static void draw_results(const App *app, Screen *screen, Area frame)
{
    Chart chart = {app_results(app), .most = 1};
    const Step step = app_step(app, chart.results.step);
    chart.is_of_guesses = step.guess != 0;
    chart.rows = chart.is_of_guesses ? RESULT_ROWS : step.choice_count;
    chart.pitch = frame.height >= 4 + 2 * (int)chart.rows ? 2 : 1;
    if (step_asks(&step) && chart.results.step < app->guide.step && !app->guide.is_busy) {
        const double truth = app_prediction(app, chart.results.step)->truth;
        chart.right = chart.is_of_guesses && isfinite(truth)
                          ? 1U << results_row(&chart.results, truth)
                          : step.right;
    }
    frame.height =
        (int)lesser(frame.height, 3 + chart.is_of_guesses + chart.pitch * (int)chart.rows);
    const Area area = screen_card(screen, frame, "What the class thinks");
    int margin = 0;
    for (size_t row = 0; row < chart.rows && 1 + (int)row * chart.pitch < area.height; row++) {
        const bool is_right = chart.right >> row & 1;
        const Line label =
            line_of("%s%s", row_label(&chart.results, &step, row).text, is_right ? " *" : "");
        const Pen pen = is_right ? (Pen){COLOUR_GREEN, STYLE_BOLD} : PLAIN_PEN;
        const int top = area.top + 1 + (int)row * chart.pitch;
        margin =
            (int)greater(margin, screen_text(screen, area.left, top, area.width, label.text, pen));
        for (size_t round = 0; round < chart.results.rounds; round++)
            if (chart.results.counts[round][row] > chart.most)
                chart.most = chart.results.counts[round][row];
    }
    const int width = (area.width - margin - 1) / (int)greater((double)chart.results.rounds, 1);
    Area column = {area.left + margin + 1, area.top, width, area.height};
    for (size_t round = 0; round < chart.results.rounds && width > 6 && area.height > 0; round++) {
        draw_round(app, screen, column, &chart, round);
        column.left += width;
    }
}

static Line corner_text(const App *app)
{
    enum { NARROW = 70 }; /* columns, below which only the hints name the keys */
    const size_t step = app->guide.step;
    const size_t steps = app_script(app)->step_count;
    if (app->display.is_figure)
        return line_of("t = %s", time_text(app_time(app), player_frame(&app->player)).text);
    if (steps == 0 || app->setup.watches || (step > 0 && app->display.width < NARROW))
        return step > 0 ? line_of("Step %zu of %zu", step, steps) : (Line){""};
    if (step == 0)
        return line_of("PgDn or ] starts the lesson");
    if (app->guide.is_busy)
        return line_of("Step %zu of %zu. PgDn skips ahead", step, steps);
    return line_of(step < steps ? "Step %zu of %zu. PgDn or ] goes on"
                                : "Step %zu of %zu. l for another lesson",
                   step, steps);
}

static void draw_time_bar(const App *app, Screen *screen, Area row, const RenderState *state)
{
    enum { MOST_MARKS = 64 };
    double times[MOST_MARKS];
    size_t count = 0;
    for (; count + 1 < app->guide.checkpoints.count && count < MOST_MARKS; count++)
        times[count] = app->guide.checkpoints.items[count + 1].bookmark.time;
    time_bar_draw(screen, row, state, times, count);
}

static void draw_title(const App *app, Screen *screen, Area area)
{
    const Line corner = corner_text(app);
    const int width = screen_width_of(screen, corner.text);
    const bool has_corner = width > 0 && area.width >= 1.5 * width;
    screen_text(screen, area.left, area.top, area.width - (has_corner ? width + 1 : 0),
                app_title(app), BOLD_PEN);
    if (has_corner)
        screen_text_right(screen, area, corner.text,
                          app->display.is_figure ? PLAIN_PEN : ADVICE_PEN);
}

static void draw_readout(const App *app, Screen *screen, Area area)
{
    const Model *model = app_model(app);
    Expression expression;
    if (!typed_expression(app->showing.readout.text, &model->script->final_scene, &expression,
                          &(Report){0}))
        return;
    const double value = expression_evaluate(&expression, model).value;
    large_digits_draw(
        screen, area, app->showing.readout.text,
        isfinite(value) ? scales_text(&app->scales, value, 4, expression.unit.text).text : "-");
}

static void draw_line(const Canvas *canvas, const Camera *camera, Vec from, Vec to)
{
    canvas_line(canvas, camera_to_screen(camera, from), camera_to_screen(camera, to), STROKE_DASHED,
                COLOUR_GREEN);
}

/* It has a least size, so that a point particle can be seen. */
static void draw_ring(const Canvas *canvas, const Camera *camera, Vec centre, double radius)
{
    canvas_ring(canvas, camera_to_screen(camera, centre), greater(radius * camera->scale, 1.5),
                STROKE_THIN, COLOUR_GREEN);
}

/* Outlines the objects that `after` has and the present scene lacks. */
static void draw_additions(const App *app, const Canvas *canvas, const Camera *camera,
                           const Scene *after)
{
    const Scene *before = app_scene(app);
    for (size_t i = before->balls.count; i < after->balls.count; i++)
        draw_ring(canvas, camera, after->balls.items[i].def.position,
                  after->balls.items[i].def.radius);
    for (size_t w = before->walls.count; w < after->walls.count; w++) {
        for (size_t i = 0; i < after->walls.items[w].piece_count; i++) {
            const Piece *piece = wall_piece(after, &after->walls.items[w], i);
            if (piece->shape == SHAPE_SEGMENT)
                draw_line(canvas, camera, piece->start, piece->end);
        }
    }
    for (size_t l = before->links.count; l < after->links.count; l++) {
        Vec last = {0, 0};
        for (size_t i = 0; i < after->links.items[l].anchor_count; i++) {
            const Anchor *anchor = link_anchor(after, &after->links.items[l], i);
            const Vec next =
                anchor->object.number > 0 ? anchor_place(app_model(app), anchor) : anchor->point;
            draw_line(canvas, camera, i > 0 ? last : next, next);
            last = next;
        }
    }
}

static void draw_statement(const App *app, const Canvas *canvas, const Camera *camera)
{
    enum { QUICK_TO_COPY = 5000 };
    const Line text = build_statement(app);
    Report report = {0};
    Statement statement = {0};
    Scene copy;
    if (!text.text[0] || app_scene(app)->balls.count > QUICK_TO_COPY)
        return;
    scene_copy(app_scene(app), &copy);
    if (statement_read_typed(text.text, &copy, &statement, &report) &&
        statement.keyword.type == KEYWORD_OBJECT && statement.keyword.object != OBJECT_FILL &&
        statement_try(&statement, (Target){&copy, app_model(app), .report = &report},
                      &(Outcome){0}))
        draw_additions(app, canvas, camera, &copy);
    statement_free(&statement);
    scene_free(&copy);
}

static void draw_outlines(const App *app, const Camera *camera, Screen *screen)
{
    const Canvas canvas = canvas_of(screen, camera->area, app_glyphs(app));
    const Drag *drag = &app->drag;
    screen_paragraph(screen, camera->area, build_advice(app), ADVICE_PEN);
    draw_statement(app, &canvas, camera);
    if (drag->kind == DRAG_BUILD)
        draw_line(&canvas, camera, drag->grip, drag->pointer);
    if (!drag->carries_ball)
        return;
    const CaromBall ball = model_ball(app_model(app), app_selected(app));
    if (drag->kind == DRAG_THROW)
        canvas_arrow(&canvas, camera_to_screen(camera, ball.position),
                     camera_to_screen(camera, drag->pointer), STROKE_THIN, COLOUR_GREEN);
    else
        draw_ring(&canvas, camera, carom_add(drag->pointer, drag->grip), ball.radius);
}

/* Returns where the time bar is. */
static Area draw_scene(const App *app, Screen *screen)
{
    const Layout layout = layout_of(app);
    RenderState state = app_render_state(app);
    if (panels_among(state.shown))
        state.totals = model_totals(state.model);
    if (layout.title.height > 0)
        draw_title(app, screen, layout.title);
    draw_step(app, screen, layout.notes);
    panels_draw(screen, &layout.panels, &state);
    if (layout.readout.height > 0)
        draw_readout(app, screen, layout.readout);
    if (layout.time_bar.height > 0)
        draw_time_bar(app, screen, layout.time_bar, &state);
    if (layout.results.height > 0)
        draw_results(app, screen, layout.results);
    if (layout.card.height > 0)
        card_draw(screen, layout.card, &state);
    if (layout.has_picture) {
        picture_draw(screen, &layout.camera, &state);
        draw_outlines(app, &layout.camera, screen);
    }
    return layout.time_bar;
}

void app_draw(const App *app, Screen *screen)
{
    screen->line_drawing &= app_glyphs(app) != GLYPHS_ASCII;
    if (screen->width == 0 || screen->height == 0 || app->is_blank)
        return;
    Area time_bar = {0};
    if (app->mode == UI_HELP)
        help_draw(app, screen);
    else if (app->mode == UI_LESSONS)
        lesson_menu_draw(app, screen);
    else
        time_bar = draw_scene(app, screen);
    if (!app->display.is_figure)
        status_draw(app, screen, time_bar);
}
