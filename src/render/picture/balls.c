#include "render/picture/balls.h"

#include "render/canvas/canvas.h"
#include "render/state/vectors.h"
#include "render/state/wording.h"

/* A ball is a speck below this radius, in columns. */
static const double SPECK_RADIUS = 0.6;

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
    bool stands_out; /* and is not one of a crowd */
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
            (disc.stands_out ? canvas_ball : canvas_disc)(canvas, disc.centre, disc.radius,
                                                          disc.colour);
    }
    batch->count = 0;
}

/* It lies flat on what bears it, and is otherwise upright. */
static void draw_block(const Picture *picture, size_t ball, Disc disc)
{
    enum { MOST_TURNED = 200 };
    const Canvas *canvas = &picture->canvas;
    const Vec normal = picture->state->scene->ball_count <= MOST_TURNED
                           ? forces_on(picture->state, ball).normal
                           : (Vec){0, 0};
    const Vec up = vec_is_zero(normal) ? (Vec){0, 1} : carom_normalise((Vec){normal.x, -normal.y});
    if (!mark_if_outside(canvas, disc.centre, disc.radius, disc.colour))
        canvas_square(canvas, disc.centre, disc.radius, up, disc.colour);
}

/* Every other ball of one colour is darker, so that those which touch can be told apart. */
static Colour shade_of(const Picture *picture, const SceneBall *entry, size_t ball)
{
    const Colour colour = ball_colour(entry, ball);
    const bool is_darker = ball % 2 == 1 && picture->canvas.raster && entry->label.name == 0 &&
                           colour == entry->label.colour && colour < COLOUR_GRAY &&
                           entry->def.radius * picture->camera->scale > 1;
    return is_darker ? colour + COLOUR_DARKER : colour;
}

/* Draws either the specks or the rest. */
static void draw_balls(const Picture *picture, Density *density, bool specks)
{
    const Scene *scene = picture->state->scene;
    Batch batch = {.count = 0};
    for (size_t e = 0; e < scene->balls.count; e++) {
        const SceneBall *entry = &scene->balls.items[e];
        const bool stands_out = scene->ball_count <= TRACE_BALLS ||
                                (entry->fill == 0 && scene->balls.count <= TRACE_BALLS);
        const double radius = entry->def.radius * picture->camera->scale;
        if ((radius < SPECK_RADIUS && !stands_out) != specks)
            continue;
        const size_t end = e + 1 < scene->balls.count ? entry[1].first : scene->ball_count;
        for (size_t i = entry->first; i < end; i++) {
            const Vec position = model_ball(picture->state->model, i).position;
            const Colour colour = density && entry->label.colour == COLOUR_UNSET
                                      ? COLOUR_CYAN
                                      : shade_of(picture, entry, i);
            const Disc disc = {picture_place(picture, position), radius, colour, stands_out};
            if (entry->is_block && !density)
                draw_block(picture, i, disc);
            else
                batch.discs[batch.count++] = disc;
            if (batch.count == COUNT_OF(batch.discs))
                draw_batch(&picture->canvas, density, &batch);
        }
    }
    draw_batch(&picture->canvas, density, &batch);
}

bool balls_draw_crowd(const Picture *picture)
{
    Density density;
    if (!density_begin(&density, &picture->canvas, picture->state->scene->ball_count))
        return false;
    draw_balls(picture, &density, true);
    density_finish(&density);
    return true;
}

void balls_draw_specks(const Picture *picture)
{
    draw_balls(picture, NULL, true);
}

void balls_draw(const Picture *picture)
{
    draw_balls(picture, NULL, false);
}

enum { MOST_NAMES = 40, MOST_SIGNS = 64 };

static bool is_named(const SceneBall *ball)
{
    return ball->label.name != 0 || ball->label.caption != 0;
}

/* Inside the ball if it fits, and otherwise above it. */
static void label_ball(Picture *picture, size_t index)
{
    const RenderState *state = picture->state;
    const SceneBall *entry = scene_ball(state->scene, index);
    const Line own = line_cut(short_name_of(state->scene, index).text, 38);
    const bool is_bare = entry->forces.charge != 0 && !is_named(entry) && index != state->selected;
    const Line name =
        is_bare ? line_of("%s", charge_sign(entry->forces.charge))
                : line_of(entry->forces.charge != 0 && !entry->label.caption ? "%s (%s)" : "%s",
                          own.text, charge_sign(entry->forces.charge));
    const Line label = index == state->selected ? line_of("[%s]", name.text) : name;
    const double radius = entry->def.radius * picture->camera->scale;
    const bool fits = tag_fits_in(&picture->canvas, label.text, radius);
    tags_add(&picture->tags, label.text, (Pen){ball_colour(entry, index), STYLE_BOLD},
             picture_place(picture, model_ball(state->model, index).position),
             (Vec){0, fits ? 0 : -1}, radius);
}

static bool is_labelled_by_name(const Scene *scene, size_t ball)
{
    const SceneBall *entry = scene_ball(scene, ball);
    return (scene->named_count <= MOST_NAMES && is_named(entry) && entry->fill == 0) ||
           (scene->ball_count <= MOST_SIGNS && entry->forces.charge != 0);
}

void labels_add(Picture *picture)
{
    const RenderState *state = picture->state;
    const Scene *scene = state->scene;
    const bool has_few = scene->ball_count <= MOST_SIGNS;
    const bool has_names = scene->named_count > 0 && scene->named_count <= MOST_NAMES;
    for (size_t i = 0; i < (has_few ? scene->ball_count : scene->balls.count * has_names); i++) {
        const size_t ball = has_few ? i : scene->balls.items[i].first;
        if (is_labelled_by_name(scene, ball))
            label_ball(picture, ball);
    }
    if (!reference_equal(state->trace->frame, THE_SCENE))
        picture_caption(picture,
                        reference_equal(state->trace->frame, THE_CENTRE)
                            ? line_of("Seen from the centre of mass")
                            : line_of("Seen from %s", called(scene, scene->settings.frame).text));
    const CaromImpact *impact = state->impact;
    const size_t others[] = {impact ? impact->ball : NO_BALL,
                             impact && impact->other_kind == CAROM_BALL ? impact->other : NO_BALL,
                             ball_is_in_impact(state, state->selected) ? NO_BALL : state->selected};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i] != NO_BALL && !is_labelled_by_name(scene, others[i]))
            label_ball(picture, others[i]);
}

/* From the ball's rim, so that a short arrow is not lost inside it. A ball that is about to strike
 * has something in front of it, so its arrow comes up from behind. */
static Vec tail_of(const Picture *picture, const Arrow *arrow)
{
    if (arrow->ball == NO_BALL)
        return arrow->place;
    const CaromBall ball = model_ball(picture->state->model, arrow->ball);
    const double column = 1 / picture->camera->scale;
    const Vec whole = arrow->is_component ? arrow->whole : arrow->span;
    const Vec way = carom_normalise(whole);
    const double gap = picture->canvas.figure ? 0.1 : 0.3 + 0.5 * fabs(way.y);
    const Vec to_rim = carom_scale(way, greater(ball.radius, 0.5 * column) + gap * column);
    const double pitch = (picture->canvas.figure ? 1 : 3 + fabs(way.x)) * column;
    const double aside = arrow->offset * greater(pitch, arrow->is_strand ? 2 * ball.radius : 0);
    const Vec offset = outcome_is_hidden(picture->state, arrow->ball)
                           ? carom_scale(carom_add(to_rim, whole), -1)
                           : carom_add_scaled(to_rim, carom_perp(way), -aside);
    return carom_add(carom_add(ball.position, offset), arrow->start);
}

/* A small square where the second component starts, if the triangle has room for it. */
static void mark_right_angle(const Picture *picture, const Arrow *second, Vec corner)
{
    const double side = (picture->canvas.figure ? 1 : 2.5) / picture->camera->scale;
    if (lesser(carom_length(second->start), carom_length(second->span)) < 3 * side)
        return;
    const Vec back = carom_scale(carom_normalise(second->start), -side);
    const Vec along = carom_scale(carom_normalise(second->span), side);
    const Vec inner = carom_add(corner, carom_add(back, along));
    picture_line(picture, carom_add(corner, back), inner, STROKE_TRAIL, second->colour);
    picture_line(picture, carom_add(corner, along), inner, STROKE_TRAIL, second->colour);
}

static void draw_arrow(Picture *picture, const Arrow *arrow)
{
    static const double SHORTEST = 0.25; /* in columns */
    if (carom_length(arrow->span) * picture->camera->scale < SHORTEST)
        return;
    const Vec tail = tail_of(picture, arrow);
    const Vec head = picture_place(picture, carom_add(tail, arrow->span));
    canvas_styled_arrow(&picture->canvas, picture_place(picture, tail), head,
                        arrow->is_component ? STROKE_DASHED : STROKE_THIN, arrow->colour);

    mark_right_angle(picture, arrow, tail);

    /* A component is named beside its middle, outside the triangle. */
    const Vec middle = picture_place(picture, carom_add_scaled(tail, arrow->span, 0.5));
    const Vec other = carom_sub(arrow->whole, arrow->span);
    const Vec way = carom_normalise(
        arrow->is_component ? carom_scale(other, vec_is_zero(arrow->start) ? -1 : 1) : arrow->span);
    const Vec place = arrow->is_component ? middle : head;
    const Rect bounds = area_bounds(picture->canvas.area);
    if (*arrow->label &&
        rect_holds(
            bounds,
            picture_place(picture, arrow->ball == NO_BALL
                                       ? tail
                                       : model_ball(picture->state->model, arrow->ball).position)))
        tags_add(&picture->tags, arrow->label,
                 (Pen){arrow->colour, arrow->is_component ? STYLE_PLAIN : STYLE_BOLD},
                 (Vec){clamp(place.x, bounds.low.x, bounds.high.x - 0.5),
                       clamp(place.y, bounds.low.y, bounds.high.y - 0.5)},
                 (Vec){way.x, -way.y}, 0);
}

void arrows_draw(Picture *picture)
{
    ArrowList list;
    vectors_list(picture->state, &list);
    for (size_t i = 0; i < list.count; i++)
        draw_arrow(picture, &list.items[i]);
}
