#include "render/world_picture.h"

#include "render/ascii.h"
#include "render/density.h"
#include "render/labels.h"
#include "render/markers.h"
#include "render/overlays.h"

static void mark_square_corners(const Picture *picture, const SceneWall *wall)
{
    const Scene *scene = picture->subject->scene;
    for (size_t i = 0; i + !wall_is_closed(wall) < wall->piece_count; i++) {
        const Piece *piece = wall_piece(scene, wall, i);
        const Vec in = carom_sub(piece->end, piece->start);
        const Vec out =
            carom_sub(wall_piece(scene, wall, (i + 1) % wall->piece_count)->end, piece->end);
        if (in.x * in.y == 0 && carom_dot(in, out) == 0)
            canvas_mark(&picture->canvas, picture_place(picture, piece->end), '+',
                        (Pen){wall->label.colour, STYLE_PLAIN});
    }
}

static void draw_piece(const Picture *picture, const Piece *piece, Colour colour)
{
    switch (piece->shape) {
    case SHAPE_SEGMENT:
        picture_line(picture, piece->start, piece->end, STROKE_SOLID, colour);
        break;
    case SHAPE_DISC:
        canvas_ring(&picture->canvas, picture_place(picture, piece->start),
                    piece->radius * picture->camera->scale, STROKE_SOLID, colour);
        break;
    }
}

static void draw_walls(const Picture *picture)
{
    const Scene *scene = picture->subject->scene;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        if (!wall_stands(wall, carom_world_time(picture->subject->world)))
            continue;
        for (size_t i = 0; i < wall->piece_count; i++)
            draw_piece(picture, wall_piece(scene, wall, i), wall->label.colour);
        if (picture->canvas.glyphs == GLYPHS_ASCII)
            mark_square_corners(picture, wall);
    }
}

static void number_walls(const Picture *picture)
{
    const Scene *scene = picture->subject->scene;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        const Piece *piece = wall_piece(scene, wall, 0);
        const Vec middle = rect_centre(rect_between(piece->start, piece->end));
        if (wall_stands(wall, carom_world_time(picture->subject->world)))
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

typedef struct {
    Vec centre;
    double radius;
    Colour colour;
} Disc;

/* Balls are placed a batch at a time, so that reading one never waits on drawing the last. */
typedef struct {
    Disc discs[128];
    size_t count;
} Batch;

static void draw_batch(const Canvas *canvas, Density *density, Batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const Disc disc = batch->discs[i];
        if (density && density_add(density, disc.centre, disc.colour))
            continue;
        if (!mark_if_outside(canvas, disc.centre, disc.radius, disc.colour))
            canvas_disc(canvas, disc.centre, disc.radius, disc.colour);
    }
    batch->count = 0;
}

/* Draws either the specks or the rest. Returns whether there are any of the other kind. */
static bool draw_balls(const Picture *picture, Density *density, bool specks)
{
    const Scene *scene = picture->subject->scene;
    Batch batch = {.count = 0};
    bool has_others = false;
    for (size_t e = 0; e < scene->balls.count; e++) {
        const SceneBall *entry = &scene->balls.items[e];
        const double radius = entry->radius * picture->camera->scale;
        if ((radius < DENSITY_RADIUS) != specks) {
            has_others = true;
            continue;
        }
        const size_t end = e + 1 < scene->balls.count ? entry[1].first : scene->ball_count;
        for (size_t i = entry->first; i < end; i++) {
            const Vec position = carom_world_ball(picture->subject->world, i).position;
            batch.discs[batch.count++] =
                (Disc){picture_place(picture, position), radius,
                       density && entry->label.colour == COLOUR_UNSET ? COLOUR_CYAN
                                                                      : ball_colour(entry, i)};
            if (batch.count == COUNT_OF(batch.discs))
                draw_batch(&picture->canvas, density, &batch);
        }
    }
    draw_batch(&picture->canvas, density, &batch);
    return has_others;
}

void picture_draw(Screen *screen, const Camera *camera, const Subject *subject)
{
    Picture picture = {subject, camera, {screen, camera->area, subject->glyphs}, 0};
    if (camera->area.width <= 0 || camera->area.height <= 0)
        return;
    overlays_draw(&picture, DEPTH_BEHIND_WALLS);
    Density density;
    const bool is_dense = density_begin(&density, &picture.canvas, subject->scene->ball_count);
    bool has_discs = false;
    if (is_dense) {
        has_discs = draw_balls(&picture, &density, true);
        density_finish(&density);
    }
    draw_walls(&picture);
    overlays_draw(&picture, DEPTH_BEHIND_BALLS);
    if (!is_dense)
        has_discs = draw_balls(&picture, NULL, true);
    if (has_discs)
        draw_balls(&picture, NULL, false);
    overlays_draw(&picture, DEPTH_IN_FRONT);
    marker_impact(&picture);
    labels_draw(&picture);
    if (subject->numbers_walls)
        number_walls(&picture);
}
