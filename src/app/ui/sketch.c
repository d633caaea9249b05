#include "app/ui/sketch.h"

#include "app/commands/building.h"
#include "render/canvas/shapes.h"
#include "render/screen/screen.h"
#include "scene/statements/apply.h"
#include "scene/statements/read.h"

static void draw_line(const Canvas *canvas, const Camera *camera, Vec from, Vec to)
{
    canvas_line(canvas, camera_to_screen(camera, from), camera_to_screen(camera, to), STROKE_DASHED,
                COLOUR_GREEN);
}

static void draw_ring(const Canvas *canvas, const Camera *camera, Vec centre, double radius)
{
    canvas_ring(canvas, camera_to_screen(camera, centre), radius * camera->scale, STROKE_THIN,
                COLOUR_GREEN);
}

/* `after` is the scene with the statement applied. */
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
            const Vec next = anchor->object.number > 0 ? anchor_place(&app->player.shown, anchor)
                                                       : anchor->point;
            draw_line(canvas, camera, i > 0 ? last : next, next);
            last = next;
        }
    }
}

static void draw_statement(const App *app, const Canvas *canvas, const Camera *camera)
{
    enum { QUICK_TO_COPY = 5000 };
    const Line text = building_statement(app);
    Report report = {.count = 0};
    Statement statement = {.point_count = 0};
    Scene copy;
    if (!text.text[0] || app_scene(app)->balls.count > QUICK_TO_COPY)
        return;
    scene_copy(app_scene(app), &copy);
    if (statement_read_typed(text.text, &copy, &statement, &report) &&
        statement.keyword.type == KEYWORD_OBJECT && statement.keyword.object != OBJECT_FILL &&
        statement_try(&statement, (Target){&copy, &app->player.shown, .report = &report},
                      &(Outcome){.needs_room = false}))
        draw_additions(app, canvas, camera, &copy);
    statement_free(&statement);
    scene_free(&copy);
}

void sketch_draw(const App *app, const Camera *camera, Screen *screen)
{
    const Canvas canvas = canvas_of(screen, camera->area, app_glyphs(app));
    const Grab *grab = &app->grab;
    const char *advice = building_advice(app);
    if (advice)
        screen_paragraph(screen, camera->area, advice, (Pen){COLOUR_GREEN, STYLE_PLAIN});
    draw_statement(app, &canvas, camera);
    if (grab->builds)
        draw_line(&canvas, camera, grab->grip, grab->pointer);
    if (!grab->active || !grab->has_moved || app->selected == NO_BALL)
        return;
    const CaromBall ball = model_ball(&app->player.shown, app->selected);
    if (grab->throws)
        canvas_arrow(&canvas, camera_to_screen(camera, ball.position),
                     camera_to_screen(camera, grab->pointer), COLOUR_GREEN);
    else
        draw_ring(&canvas, camera, carom_add(grab->pointer, grab->grip), ball.radius);
}
