#include "render/picture.h"

#include "render/ascii.h"
#include "render/density.h"
#include "render/labels.h"
#include "render/overlays.h"

void picture_caption(Picture *picture, Line text)
{
    const Area area = picture->canvas.area;
    canvas_text(&picture->canvas, (Vec){area.left + 6, area.top + picture->captions++},
                line_of(" %s ", text.text).text, PLAIN_PEN);
}

static bool stands(const Picture *picture, const SceneWall *wall)
{
    return wall->until > carom_world_time(picture->subject->world);
}

static void mark_square_corners(const Picture *picture, const SceneWall *wall)
{
    const Scene *scene = picture->subject->scene;
    for (size_t i = 0; i + !wall_is_closed(wall) < wall_segment_count(wall); i++) {
        const Vec corner = wall_point(scene, wall, i + 1);
        const Vec in = carom_sub(corner, wall_point(scene, wall, i));
        const Vec out = carom_sub(wall_point(scene, wall, i + 2), corner);
        if (in.x * in.y == 0 && carom_dot(in, out) == 0)
            canvas_mark(&picture->canvas, picture_place(picture, corner), '+',
                        (Pen){wall->label.colour, STYLE_PLAIN});
    }
}

static void draw_walls(const Picture *picture)
{
    const Scene *scene = picture->subject->scene;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        if (!stands(picture, wall))
            continue;
        if (wall->shape == SHAPE_PEG)
            canvas_ring(&picture->canvas, picture_place(picture, wall_point(scene, wall, 0)),
                        wall->radius * picture->camera->scale, STROKE_SOLID, wall->label.colour);
        for (size_t i = 0; i < wall_segment_count(wall); i++)
            picture_line(picture, wall_point(scene, wall, i), wall_point(scene, wall, i + 1),
                         STROKE_SOLID, wall->label.colour);
        if (picture->canvas.glyphs == GLYPHS_ASCII)
            mark_square_corners(picture, wall);
    }
}

static void number_walls(const Picture *picture)
{
    const Scene *scene = picture->subject->scene;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        const Vec middle =
            rect_centre(rect_between(wall_point(scene, wall, 0), wall_point(scene, wall, 1)));
        if (stands(picture, wall))
            canvas_text(&picture->canvas, picture_place(picture, middle),
                        line_of("%zu", w + 1).text, REVERSE_PEN);
    }
}

/* A ball that is out of view is marked at the nearest edge, by a pointer toward it. */
static bool mark_if_outside(const Canvas *canvas, Vec centre, double radius, Colour colour)
{
    const Area area = canvas->area;
    const Vec edge = {clamp(centre.x, area.left, area.left + area.width - 0.01),
                      clamp(centre.y, area.top, area.top + area.height - 0.01)};
    const Vec beyond = {centre.x - edge.x, 2 * (centre.y - edge.y)};
    if (carom_dot(beyond, beyond) <= square(radius))
        return false;
    canvas_mark(canvas, edge, ascii_pointer(beyond), (Pen){colour, STYLE_BOLD});
    return true;
}

/* Balls are placed a batch at a time, so that reading one never waits on the drawing of the last. */
enum { BATCH = 128 };

static void draw_batch(const Picture *picture, Density *density, const SceneBall *entry,
                       size_t first, size_t count)
{
    const double radius = entry->radius * picture->camera->scale;
    Vec centres[BATCH];
    for (size_t i = 0; i < count; i++)
        centres[i] =
            picture_place(picture, carom_world_ball(picture->subject->world, first + i).position);
    for (size_t i = 0; i < count; i++) {
        const Colour colour = ball_colour(entry, density ? 0 : first + i);
        if (density && density_add(density, centres[i], colour))
            continue;
        if (!mark_if_outside(&picture->canvas, centres[i], radius, colour))
            canvas_disc(&picture->canvas, centres[i], radius, colour);
    }
}

static void draw_balls(const Picture *picture, Density *density, bool small_ones)
{
    const Scene *scene = picture->subject->scene;
    for (size_t e = 0; e < scene->balls.count; e++) {
        const SceneBall *entry = &scene->balls.items[e];
        if ((entry->radius * picture->camera->scale < DENSITY_RADIUS) != small_ones)
            continue;
        const size_t end = e + 1 < scene->balls.count ? entry[1].first : scene->ball_count;
        for (size_t i = entry->first; i < end; i += BATCH)
            draw_batch(picture, density, entry, i, end - i < BATCH ? end - i : BATCH);
    }
}

void picture_draw(Screen *screen, const Camera *camera, const Subject *subject)
{
    Picture picture = {subject, camera, {screen, camera->area, subject->glyphs}, 0};
    if (camera->area.width <= 0 || camera->area.height <= 0)
        return;
    overlays_draw_behind(&picture);
    Density density;
    const bool is_dense = density_begin(&density, &picture.canvas, subject->scene->ball_count);
    if (is_dense) {
        draw_balls(&picture, &density, true);
        density_finish(&density);
    }
    draw_walls(&picture);
    if (is_shown(subject->shown, SHOW_AXES))
        overlays_draw_axes(&picture);
    overlays_draw_arrows(&picture);
    if (!is_dense)
        draw_balls(&picture, NULL, true);
    draw_balls(&picture, NULL, false);
    overlays_draw_in_front(&picture);
    overlays_mark_impact(&picture);
    labels_draw(&picture);
    if (subject->numbers_walls)
        number_walls(&picture);
}
