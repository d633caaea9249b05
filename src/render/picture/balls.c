#include "render/picture/balls.h"

#include "render/canvas/ascii.h"
#include "render/subject/free_body.h"
#include "render/subject/wording.h"

/* Radii in columns. A ball is a speck below the first. Among a few, none is drawn smaller than the
 * second. */
static const double SPECK_RADIUS = 0.35;
static const double LEAST_RADIUS = 0.45;

enum { SHADES = 8 };

typedef struct {
    uint32_t count;
    Colour colour; /* of the majority, if there is one */
    uint32_t lead; /* its lead over the others so far */
} Tally;

/* When there are more specks than the glyphs can show, each cell is shaded by how many it holds. */
typedef struct {
    const Canvas *canvas;
    Tally *tallies;
} Density;

/* False if so many balls are better drawn one by one, or if memory runs out. */
static bool density_begin(Density *density, const Canvas *canvas, size_t balls)
{
    const size_t cells = (size_t)canvas->area.width * (size_t)canvas->area.height;
    const size_t drawable = canvas_has_braille(canvas) ? 2 * cells : cells;
    *density = (Density){
        canvas, balls > drawable && !canvas->screen->figure ? calloc(cells, sizeof(Tally)) : NULL};
    return density->tallies != NULL;
}

/* False if the place is out of view. */
static bool density_add(Density *density, Vec place, Colour colour)
{
    const Area area = density->canvas->area;
    int column = 0;
    int row = 0;
    if (!canvas_locate(density->canvas, place, &column, &row))
        return false;
    Tally *tally = &density->tallies[(row - area.top) * area.width + column - area.left];
    tally->count++;
    tally->colour = tally->lead == 0 ? colour : tally->colour;
    tally->lead = tally->colour == colour ? tally->lead + 1 : tally->lead - 1;
    return true;
}

/* Draws the shades, and frees the tallies. */
static void density_finish(Density *density)
{
    static const uint32_t RAMPS[GLYPHS_COUNT][SHADES] = {
        [GLYPHS_ASCII] = {'.', ':', ';', '+', 'x', '%', '#', '@'},
        [GLYPHS_BLOCKS] = {0x2591, 0x2591, 0x2591, 0x2592, 0x2592, 0x2593, 0x2593, FULL_BLOCK},
        [GLYPHS_SOLID] = {0x2591, 0x2591, 0x2591, 0x2592, 0x2592, 0x2593, 0x2593, FULL_BLOCK},
        [GLYPHS_FINE] = {0x2591, 0x2591, 0x2591, 0x2592, 0x2592, 0x2593, 0x2593, FULL_BLOCK},
        [GLYPHS_BRAILLE] = {0x2802, 0x2822, 0x282A, 0x286A, 0x286B, 0x28EB, 0x28FB, 0x28FF},
    };
    const Area area = density->canvas->area;
    const int cells = area.width * area.height;
    /* The middle shade is the density that the average ball finds around itself. */
    double sum = 0;
    double sum_of_squares = 0;
    for (int i = 0; i < cells; i++) {
        sum += density->tallies[i].count;
        sum_of_squares += square(density->tallies[i].count);
    }
    for (int i = 0; i < cells; i++) {
        const Tally tally = density->tallies[i];
        if (tally.count == 0)
            continue;
        const double darkest = greater(2 * sum_of_squares / sum, SHADES);
        const size_t shade = (size_t)clamp(ceil(SHADES * tally.count / darkest) - 1, 0, SHADES - 1);
        screen_put(density->canvas->screen, area.left + i % area.width, area.top + i / area.width,
                   RAMPS[density->canvas->glyphs][shade], (Pen){tally.colour, STYLE_PLAIN});
    }
    free(density->tallies);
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

/* It lies flat on what bears it, and is otherwise upright. */
static void draw_block(const Picture *picture, size_t ball, Disc disc)
{
    enum { MOST_TURNED = 200 };
    const Canvas *canvas = &picture->canvas;
    const Vec normal = picture->subject->scene->ball_count <= MOST_TURNED
                           ? forces_on(picture->subject, ball).normal
                           : (Vec){0, 0};
    const Vec up = vec_is_zero(normal) ? (Vec){0, 1} : carom_normalise((Vec){normal.x, -normal.y});
    if (!mark_if_outside(canvas, disc.centre, disc.radius, disc.colour))
        canvas_square(canvas, disc.centre, disc.radius, up, disc.colour);
}

/* Draws either the specks or the rest. Returns whether there are any of the other kind. */
static bool draw_balls(const Picture *picture, Density *density, bool specks)
{
    const Scene *scene = picture->subject->scene;
    Batch batch = {.count = 0};
    bool has_others = false;
    for (size_t e = 0; e < scene->balls.count; e++) {
        const SceneBall *entry = &scene->balls.items[e];
        const bool is_single = scene->ball_count <= TRACE_BALLS || entry->fill == 0;
        const double radius =
            greater(entry->radius * picture->camera->scale,
                    is_single && scene->balls.count <= TRACE_BALLS ? LEAST_RADIUS : 0);
        if ((radius < SPECK_RADIUS) != specks) {
            has_others = true;
            continue;
        }
        const size_t end = e + 1 < scene->balls.count ? entry[1].first : scene->ball_count;
        for (size_t i = entry->first; i < end; i++) {
            const Vec position = model_ball(picture->subject->model, i).position;
            Colour colour = density && entry->label.colour == COLOUR_UNSET ? COLOUR_CYAN
                                                                           : ball_colour(entry, i);
            if (picture->canvas.raster && entry->label.name == 0 && colour == entry->label.colour &&
                colour < COLOUR_GRAY && i % 2 == 1 && radius > 1.25)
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
