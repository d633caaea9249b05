#include "render/picture/balls.h"

#include "render/canvas/ascii.h"
#include "render/canvas/density.h"
#include "render/subject/free_body.h"
#include "render/subject/wording.h"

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

/* It lies flat on what bears it, and is otherwise upright. */
static void draw_block(const Picture *picture, size_t ball, Disc disc)
{
    enum { MOST_TURNED = 200 };
    const Canvas *canvas = &picture->canvas;
    const Vec normal = picture->subject->scene->ball_count <= MOST_TURNED
                           ? forces_on(picture->subject, ball).normal
                           : (Vec){0, 0};
    const Vec up =
        carom_scale(vec_is_zero(normal) ? (Vec){0, 1} : carom_normalise((Vec){normal.x, -normal.y}),
                    disc.radius);
    Vec corners[4];
    Vec corner = carom_add(up, carom_perp(up));
    for (size_t i = 0; i < COUNT_OF(corners); i++, corner = carom_perp(corner))
        corners[i] = carom_add(disc.centre, in_cells(corner));
    if (mark_if_outside(canvas, disc.centre, disc.radius, disc.colour))
        return;
    canvas_polygon(canvas, corners, COUNT_OF(corners), (Paint){disc.colour, WEIGHT_BODY});
    if (canvas->glyphs == GLYPHS_ASCII)
        canvas_mark(canvas, disc.centre, '#', (Pen){disc.colour, STYLE_SHAPE | STYLE_ON_TOP});
    else if (!canvas->figure && disc.radius < 0.6)
        canvas_disc(canvas, disc.centre, 0, disc.colour);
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
            const Vec position = model_ball(picture->subject->model, i).position;
            Colour colour = density && entry->label.colour == COLOUR_UNSET ? COLOUR_CYAN
                                                                           : ball_colour(entry, i);
            if (picture->canvas.raster && entry->label.name == 0 && colour == entry->label.colour &&
                colour < COLOUR_GRAY && i % 2 == 1 && radius > 0.9)
                colour += COLOUR_DARKER;
            const Disc disc = {picture_place(picture, position), radius, colour};
            if (entry->is_block && !density)
                draw_block(picture, i, disc);
            else
                batch.discs[batch.count++] = disc;
            if (batch.count == COUNT_OF(batch.discs))
                draw_batch(&picture->canvas, density, &batch);
        }
    }
    draw_batch(&picture->canvas, density, &batch);
    return has_others;
}

bool balls_draw_crowd(const Picture *picture)
{
    Density density;
    if (!density_begin(&density, &picture->canvas, picture->subject->scene->ball_count))
        return false;
    draw_balls(picture, &density, true);
    density_finish(&density);
    return true;
}

void balls_draw(const Picture *picture, bool with_specks)
{
    if (!with_specks || draw_balls(picture, NULL, true))
        draw_balls(picture, NULL, false);
}
