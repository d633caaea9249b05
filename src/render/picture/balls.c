/* The balls, with their names and their arrows. */
#include "render/picture/picture.h"
#include "render/state/vectors.h"
#include "render/state/wording.h"

/* A ball is a speck below this radius, in columns. */
static const double SPECK_RADIUS = 0.6;

enum { SHADES = 8 };

/* When there are more specks than the glyphs can show, each cell is shaded by how many it holds. */
typedef struct {
    uint32_t count;
    Colour colour; /* of the majority, if there is one */
    uint32_t lead; /* its lead over the others so far */
} Tally;

static void draw_shades(const Canvas *canvas, const Tally *tallies)
{
    static const uint32_t *const RAMPS[GLYPHS_COUNT] = {
        [GLYPHS_ASCII] = U".:;+x%#@", [GLYPHS_BRAILLE] = U"⠂⠢⠪⡪⡫⣫⣻⣿"};
    const uint32_t *ramp = RAMPS[canvas->glyphs] ? RAMPS[canvas->glyphs] : U"░░░▒▒▓▓█";
    const Area area = canvas->area;
    const int cells = area.width * area.height;
    /* The middle shade is the density that the average ball finds around itself. */
    double sum = 0;
    double sum_of_squares = 0;
    for (int i = 0; i < cells; i++) {
        sum += tallies[i].count;
        sum_of_squares += square(tallies[i].count);
    }
    for (int i = 0; i < cells; i++) {
        const Tally tally = tallies[i];
        if (tally.count == 0)
            continue;
        const double darkest = greater(2 * sum_of_squares / sum, SHADES);
        const size_t shade = (size_t)clamp(ceil(SHADES * tally.count / darkest) - 1, 0, SHADES - 1);
        screen_put(canvas->screen, area.left + i % area.width, area.top + i / area.width,
                   ramp[shade], (Pen){tally.colour, STYLE_PLAIN});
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
    bool stands_out; /* and is not one of a crowd */
} Disc;

/* With `tallies`, it counts those that are in view instead. */
static void draw_discs(const Canvas *canvas, const Disc *discs, size_t count, Tally *tallies)
{
    const Area area = canvas->area;
    for (const Disc *disc = discs; disc < discs + count; disc++) {
        if (tallies && canvas_holds(canvas, disc->centre)) {
            Tally *tally = &tallies[((int)disc->centre.y - area.top) * area.width +
                                    (int)disc->centre.x - area.left];
            tally->count++;
            tally->colour = tally->lead == 0 ? disc->colour : tally->colour;
            tally->lead = tally->colour == disc->colour ? tally->lead + 1 : tally->lead - 1;
        } else if (!mark_if_outside(canvas, disc->centre, disc->radius, disc->colour)) {
            (disc->stands_out ? canvas_ball : canvas_disc)(canvas, disc->centre, disc->radius,
                                                           disc->colour);
        }
    }
}

/* It lies flat on what bears it, and is otherwise upright. */
static void draw_block(const Picture *picture, size_t ball, Disc disc)
{
    enum { MOST_TURNED = 200 };
    const Canvas *canvas = &picture->canvas;
    const Vec normal = picture->scene->ball_count <= MOST_TURNED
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
                           entry->def.radius * picture->scale > 1;
    return is_darker ? colour + COLOUR_DARKER : colour;
}

/* Balls are placed a batch at a time, so that reading one never waits on drawing the last. */
static void draw_balls(const Picture *picture, Tally *tallies, bool specks)
{
    const Scene *scene = picture->scene;
    Disc batch[128];
    size_t count = 0;
    for (size_t e = 0; e < scene->balls.count; e++) {
        const SceneBall *entry = &scene->balls.items[e];
        const bool stands_out = scene->ball_count <= TRACE_BALLS ||
                                (entry->fill == 0 && scene->balls.count <= TRACE_BALLS);
        const double radius = entry->def.radius * picture->scale;
        if ((radius < SPECK_RADIUS && !stands_out) != specks)
            continue;
        const size_t end = e + 1 < scene->balls.count ? entry[1].first : scene->ball_count;
        for (size_t i = entry->first; i < end; i++) {
            const Vec position = model_ball(picture->model, i).position;
            const Colour colour = tallies && entry->label.colour == COLOUR_UNSET
                                      ? COLOUR_CYAN
                                      : shade_of(picture, entry, i);
            const Disc disc = {picture_place(picture, position), radius, colour, stands_out};
            if (entry->is_block && !tallies)
                draw_block(picture, i, disc);
            else
                batch[count++] = disc;
            if (count == COUNT_OF(batch)) {
                draw_discs(&picture->canvas, batch, count, tallies);
                count = 0;
            }
        }
    }
    draw_discs(&picture->canvas, batch, count, tallies);
}

bool balls_draw_crowd(const Picture *picture)
{
    const Canvas *canvas = &picture->canvas;
    const size_t cells = (size_t)canvas->area.width * (size_t)canvas->area.height;
    if (picture->scene->ball_count <= (canvas_has_braille(canvas) ? 2 * cells : cells) ||
        canvas->figure)
        return false;
    Tally *tallies = xcalloc(cells, sizeof *tallies);
    draw_balls(picture, tallies, true);
    draw_shades(canvas, tallies);
    free(tallies);
    return true;
}

void balls_draw(const Picture *picture, bool specks)
{
    draw_balls(picture, NULL, specks);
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
    const bool fits = tag_fits_in(&picture->canvas, label.text, entry->def.radius * picture->scale);
    picture_tag(picture, label.text, (Pen){ball_colour(entry, index), STYLE_BOLD},
                model_ball(state->model, index).position, (Vec){0, fits ? 0 : 1},
                entry->def.radius);
}

static bool is_labelled_by_name(const Scene *scene, size_t ball)
{
    const SceneBall *entry = scene_ball(scene, ball);
    return (scene->named_count <= MOST_NAMES && is_named(entry) && entry->fill == 0) ||
           (scene->ball_count <= MOST_SIGNS && entry->forces.charge != 0);
}

void balls_add_labels(Picture *picture)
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
                             impact && impact_involves(impact, state->selected) ? NO_BALL
                                                                                : state->selected};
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
    const CaromBall ball = model_ball(picture->model, arrow->ball);
    const double column = 1 / picture->scale;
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
    const double side = (picture->canvas.figure ? 1 : 2.5) / picture->scale;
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
    if (carom_length(arrow->span) * picture->scale < SHORTEST)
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
    const Vec owner =
        arrow->ball == NO_BALL ? tail : model_ball(picture->model, arrow->ball).position;
    if (*arrow->label && rect_holds(bounds, picture_place(picture, owner)))
        tags_add(&picture->tags, arrow->label,
                 (Pen){arrow->colour, arrow->is_component ? STYLE_PLAIN : STYLE_BOLD},
                 (Vec){clamp(place.x, bounds.low.x, bounds.high.x - 0.5),
                       clamp(place.y, bounds.low.y, bounds.high.y - 0.5)},
                 (Vec){way.x, -way.y}, 0);
}

void balls_draw_arrows(Picture *picture)
{
    ArrowList list;
    vectors_list(picture->state, &list);
    for (size_t i = 0; i < list.count; i++)
        draw_arrow(picture, &list.items[i]);
}
