#include "render/world_picture.h"

#include "render/ascii.h"
#include "render/captions.h"
#include "render/density.h"
#include "render/labels.h"
#include "render/markers.h"
#include "render/overlays.h"
#include "render/scenery.h"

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
            const Vec position = model_ball(picture->subject->model, i).position;
            Colour colour = density && entry->label.colour == COLOUR_UNSET ? COLOUR_CYAN
                                                                           : ball_colour(entry, i);
            if (picture->canvas.raster && entry->label.name == 0 && colour == entry->label.colour &&
                colour < COLOUR_GRAY && i % 2 == 1 && radius > 0.5)
                colour += COLOUR_DARKER;
            batch.discs[batch.count++] = (Disc){picture_place(picture, position), radius, colour};
            if (batch.count == COUNT_OF(batch.discs))
                draw_batch(&picture->canvas, density, &batch);
        }
    }
    draw_batch(&picture->canvas, density, &batch);
    return has_others;
}

void picture_draw(Screen *screen, const Camera *camera, const Subject *subject)
{
    Picture picture = {subject, camera, canvas_of(screen, camera->area, subject->glyphs),
                       .captions = 0};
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
    scenery_draw_links(&picture);
    Raster raster;
    if (subject->glyphs == GLYPHS_SOLID && raster_begin(&raster, camera->area))
        picture.canvas.raster = &raster;
    scenery_draw_walls(&picture);
    /* Solid walls and balls go on the screen together, so arrows must come after both. */
    if (!picture.canvas.raster)
        overlays_draw(&picture, DEPTH_BEHIND_BALLS);
    if (!is_dense)
        has_discs = draw_balls(&picture, NULL, true);
    if (has_discs)
        draw_balls(&picture, NULL, false);
    if (picture.canvas.raster) {
        raster_finish(&raster, screen);
        picture.canvas.raster = NULL;
        overlays_draw(&picture, DEPTH_BEHIND_BALLS);
    }
    overlays_draw(&picture, DEPTH_IN_FRONT);
    marker_impact(&picture);
    labels_add(&picture);
    tags_draw(&picture.tags, &picture.canvas);
    if (subject->numbers_walls)
        scenery_draw_numbers(&picture);
}
