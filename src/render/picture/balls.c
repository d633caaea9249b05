/* The balls, with their names and their arrows. */
#include "base/number.h"
#include "render/picture/picture.h"
#include "render/state/vectors.h"
#include "render/state/wording.h"

/* A ball is a speck below this radius, in columns. */
static const double SPECK_RADIUS = 0.6;

enum { SHADES = 8 };

/* When there are more specks than the glyphs can show, each cell is shaded by how many it holds. */
typedef struct {
    uint32_t count;
    Colour colour; /* of the majority if there is one, by the Boyer-Moore vote */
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
    const double darkest = greater(2 * sum_of_squares / sum, SHADES);
    for (int i = 0; i < cells; i++) {
        const int shade = (int)clamp(ceil(SHADES * tallies[i].count / darkest) - 1, 0, SHADES - 1);
        if (tallies[i].count > 0)
            screen_put(canvas->screen, area.left + i % area.width, area.top + i / area.width,
                       ramp[shade], (Pen){colour_or(tallies[i].colour, COLOUR_CYAN), STYLE_PLAIN});
    }
}

static void add_to_tally(Tally *tallies, Area area, Vec place, Colour colour)
{
    Tally *tally = &tallies[((int)place.y - area.top) * area.width + (int)place.x - area.left];
    tally->count++;
    tally->colour = tally->lead == 0 ? colour : tally->colour;
    tally->lead = tally->colour == colour ? tally->lead + 1 : tally->lead - 1;
}

/* A block lies flat on what bears it, and is otherwise upright. */
static Vec up_of_block(const Picture *picture, size_t ball)
{
    enum { MOST_TURNED = 200 };
    if (picture->scene->ball_count > MOST_TURNED)
        return (Vec){0, 1};
    const Vec normal = forces_on(picture->state, ball).normal;
    return vec_is_zero(normal) ? (Vec){0, 1} : carom_normalise(flip_y(normal));
}

/* Every other ball of one colour is darker, so that those which touch can be told apart. */
static Colour colour_of(const Picture *picture, const SceneBall *entry, size_t ball)
{
    const Colour colour = ball_colour(entry, ball);
    const bool is_darker = ball % 2 == 1 && picture->canvas.raster && entry->label.name == 0 &&
                           colour == entry->label.colour && colour < COLOUR_GRAY &&
                           entry->def.radius * picture->scale > 1;
    return is_darker ? colour + COLOUR_DARKER : colour;
}

/* Whether it is drawn large enough to see, and not as one of a crowd. */
static bool stands_out(const Scene *scene, const SceneBall *entry)
{
    return scene->ball_count <= TRACE_BALLS ||
           (entry->fill == 0 && scene->balls.count <= TRACE_BALLS);
}

/* A ball that is out of view is marked at the nearest edge, by a pointer toward it. */
static void draw_ball(const Picture *picture, const SceneBall *entry, size_t ball, Vec centre)
{
    const Canvas *canvas = &picture->canvas;
    const double radius = entry->def.radius * picture->scale;
    const Colour colour = colour_of(picture, entry, ball);
    const Vec edge = canvas_nearest(canvas, centre);
    const Vec beyond = in_columns(carom_sub(centre, edge));
    if (carom_dot(beyond, beyond) > square(radius))
        canvas_mark(canvas, edge, ascii_pointer(beyond), (Pen){colour, STYLE_BOLD});
    else if (entry->is_block)
        canvas_square(canvas, centre, radius, up_of_block(picture, ball), colour);
    else if (stands_out(picture->scene, entry))
        canvas_ball(canvas, centre, radius, colour);
    else
        canvas_disc(canvas, centre, radius, colour);
}

void balls_draw(const Picture *picture, bool specks)
{
    const Scene *scene = picture->scene;
    const Canvas *canvas = &picture->canvas;
    const Area area = canvas->area;
    const size_t cells = (size_t)area.width * (size_t)area.height;
    const bool is_crowded = scene->ball_count > (canvas_has_braille(canvas) ? 2 * cells : cells);
    Tally *tallies =
        specks && is_crowded && !canvas->is_figure ? xcalloc(cells, sizeof *tallies) : NULL;
    for (const SceneBall *entry = scene->balls.items; entry != ARRAY_END(scene->balls); entry++) {
        const bool is_small = entry->def.radius * picture->scale < SPECK_RADIUS;
        if (specks != (is_small && !stands_out(scene, entry)))
            continue;
        for (size_t i = 0; i < entry->count; i++) {
            const CaromBall ball = carom_world_ball(picture->model->world, entry->index + i);
            const Vec place = picture_place(picture, ball.position);
            if (tallies && canvas_holds(canvas, place))
                add_to_tally(tallies, area, place, entry->label.colour);
            else
                draw_ball(picture, entry, entry->first + i, place);
        }
    }
    if (tallies)
        draw_shades(canvas, tallies);
    free(tallies);
}

enum { MOST_NAMES = 40, MOST_SIGNS = 64 };

static bool is_named(const SceneBall *ball)
{
    return ball->label.name != 0 || ball->label.caption != 0;
}

/* Inside the ball if it fits, and otherwise above it. */
static void label_ball(Picture *picture, size_t index)
{
    const SceneBall *entry = scene_ball(picture->scene, index);
    const bool is_selected = index == picture->state->selected;
    const char *sign = charge_sign(entry->forces.charge);
    Line label = line_cut(short_name_of(picture->scene, index).text, 38);
    if (*sign && !is_named(entry) && !is_selected)
        label = line_of("%s", sign);
    else if (*sign && !entry->label.caption)
        label = line_of("%s (%s)", label.text, sign);
    label = is_selected ? line_of("[%s]", label.text) : label;
    const bool fits = tag_fits_in(&picture->canvas, label.text, entry->def.radius * picture->scale);
    picture_tag(picture, label.text, (Pen){ball_colour(entry, index), STYLE_BOLD},
                model_ball(picture->model, index).position, (Vec){0, fits ? 0 : 1},
                entry->def.radius);
}

static bool is_always_labelled(const Scene *scene, const SceneBall *entry)
{
    return (scene->named_count <= MOST_NAMES && is_named(entry) && entry->fill == 0) ||
           (scene->ball_count <= MOST_SIGNS && entry->forces.charge != 0);
}

void balls_add_labels(Picture *picture)
{
    const RenderState *state = picture->state;
    const Scene *scene = state->scene;
    for (const SceneBall *entry = scene->balls.items; entry != ARRAY_END(scene->balls); entry++)
        for (size_t i = 0; i < entry->count && is_always_labelled(scene, entry); i++)
            label_ball(picture, entry->first + i);
    const CaromImpact *impact = state->impact;
    const size_t struck = impact && impact->other_kind == CAROM_BALL ? impact->other : NO_BALL;
    const size_t striker = impact ? impact->ball : NO_BALL;
    const bool is_in_impact = state->selected == striker || state->selected == struck;
    const size_t others[] = {striker, struck, is_in_impact ? NO_BALL : state->selected};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i] != NO_BALL && !is_always_labelled(scene, scene_ball(scene, others[i])))
            label_ball(picture, others[i]);
    if (reference_equal(state->trace->frame, THE_CENTRE))
        ARRAY_PUSH(picture->captions, line_of("Seen from the centre of mass"));
    else if (!reference_equal(state->trace->frame, THE_SCENE))
        ARRAY_PUSH(picture->captions,
                   line_of("Seen from %s", object_name(scene, scene->settings.frame).text));
}

/* An arrow starts at the ball's rim, so that a short one is not lost inside it. A ball that is
 * about to strike has something in front of it, so its arrow ends at the rim instead. */
static Vec tail_of(const Picture *picture, const Arrow *arrow)
{
    if (arrow->ball == NO_BALL)
        return arrow->place;
    const CaromBall ball = model_ball(picture->model, arrow->ball);
    const double column = 1 / picture->scale;
    const Vec direction = carom_normalise(arrow->span);
    const double gap = picture->canvas.is_figure ? 0.1 : 0.3 + 0.5 * fabs(direction.y);
    const Vec to_rim = carom_scale(direction, greater(ball.radius, 0.5 * column) + gap * column);
    const double pitch = (picture->canvas.is_figure ? 1 : 3 + fabs(direction.x)) * column;
    const double aside = arrow->offset * greater(pitch, arrow->is_strand ? 2 * ball.radius : 0);
    if (outcome_is_hidden(picture->state, arrow->ball))
        return carom_sub(ball.position, carom_add(to_rim, arrow->span));
    return carom_add(ball.position, carom_add_scaled(to_rim, carom_perp(direction), -aside));
}

/* Draws all of an arrow, with its label at its head. Given the way that is `outward` from the
 * triangle, it draws a component instead, with its label beside its middle. */
static void draw_labelled_arrow(Picture *picture, const Arrow *arrow, const char *symbol, Vec tail,
                                Vec span, const Vec *outward)
{
    static const double SHORTEST = 0.25; /* in columns */
    const Canvas *canvas = &picture->canvas;
    if (carom_length(span) * picture->scale < SHORTEST)
        return;
    canvas_arrow(canvas, picture_place(picture, tail),
                 picture_place(picture, carom_add(tail, span)),
                 outward ? STROKE_DASHED : STROKE_THIN, arrow->colour);

    const double size =
        carom_length(arrow->vector) * (carom_length(span) / carom_length(arrow->span));
    const Line label = line_of(is_shown(picture->state->shown, SHOW_VALUES) ? "%s %s" : "%s",
                               symbol, number_with_unit(size, 3, arrow->unit).text);
    const Vec place = picture_place(picture, carom_add_scaled(tail, span, outward ? 0.5 : 1));
    const Vec owner =
        arrow->ball == NO_BALL ? tail : model_ball(picture->model, arrow->ball).position;
    if (*label.text && canvas_holds(canvas, picture_place(picture, owner)))
        tags_add(&picture->tags, label.text,
                 (Pen){arrow->colour, outward ? STYLE_PLAIN : STYLE_BOLD},
                 canvas_nearest(canvas, place), flip_y(outward ? *outward : span), 0);
}

/* The components go tip to tail, and make a right triangle with the arrow. An arrow that lies along
 * either axis needs none. */
static void draw_components(Picture *picture, const Arrow *arrow)
{
    const bool is_level = arrow->axis.y == 0;
    const Vec along = carom_scale(arrow->axis, carom_dot(arrow->span, arrow->axis));
    const Vec first = is_level ? along : carom_sub(arrow->span, along);
    const Vec second = carom_sub(arrow->span, first);
    const double shorter = lesser(carom_length(first), carom_length(second));
    if (shorter < 0.01 * carom_length(arrow->span))
        return;
    const Vec tail = tail_of(picture, arrow);
    const Vec corner = carom_add(tail, first);
    const Vec outward = carom_scale(second, -1);
    draw_labelled_arrow(picture, arrow, line_of(is_level ? "%sx" : "%s across", arrow->symbol).text,
                        tail, first, &outward);
    draw_labelled_arrow(picture, arrow, line_of(is_level ? "%sy" : "%s along", arrow->symbol).text,
                        corner, second, &first);
    const double side = (picture->canvas.is_figure ? 1 : 2.5) / picture->scale;
    if (shorter >= 3 * side)
        picture_right_angle(picture, corner, carom_scale(carom_normalise(first), -side),
                            carom_scale(carom_normalise(second), side), STROKE_TRAIL,
                            arrow->colour);
}

void balls_draw_arrows(Picture *picture)
{
    ArrowList list;
    vectors_list(picture->state, &list);
    for (const Arrow *arrow = list.items; arrow != ARRAY_END(list); arrow++) {
        draw_labelled_arrow(picture, arrow, arrow->symbol, tail_of(picture, arrow), arrow->span,
                            NULL);
        if (is_shown(picture->state->shown, SHOW_COMPONENTS))
            draw_components(picture, arrow);
    }
}
