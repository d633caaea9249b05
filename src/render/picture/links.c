#include "render/picture/links.h"

/* In columns: the least half-width of a spring, and the least radius of a movable pulley. */
static const double COIL_WIDTH = 1.1;
static const double LEAST_WHEEL = 1.5;

enum { COILS = 6, SAG_PIECES = 16 };

/* A zigzag with a fixed number of coils, so that it is seen to stretch. Places are on the screen.
 */
static void draw_spring(const Canvas *canvas, Vec from, Vec to, double width, Colour colour)
{
    const Vec span = carom_sub(to, from);
    if (!canvas_has_braille(canvas)) {
        const int steps = (int)lesser(ceil(greater(fabs(span.x), fabs(span.y))), SCREEN_MOST_CELLS);
        for (int i = 0; i <= steps; i++) {
            const Vec place = carom_add_scaled(from, span, steps > 0 ? (double)i / steps : 0);
            const uint32_t slant = fmod(floor(place.x), 2) == 0 ? '\\' : '/';
            canvas_mark(canvas, place, fabs(span.x) > fabs(span.y) ? slant : 'Z',
                        (Pen){colour, STYLE_SHAPE});
        }
        return;
    }
    const Vec across = in_cells(carom_scale(carom_perp(carom_normalise(as_seen(span))), width));
    const int turns = 2 * (int)clamp(carom_length(as_seen(span)) / 2.5, 2, COILS);
    Vec last = from;
    for (int i = 0; i <= turns + 2; i++) {
        const bool is_coil = i > 0 && i <= turns;
        const double share = i == turns + 2 ? 1 : 0.08 + 0.84 * clamp((i - 0.5) / turns, 0, 1);
        const Vec next = carom_add_scaled(carom_add_scaled(from, span, share), across,
                                          is_coil ? 1 - 2 * (i % 2) : 0);
        canvas_line(canvas, last, next, STROKE_TRAIL, colour);
        last = next;
    }
}

/* A parabola of about the length that there is. With no gravity it is only dashed. */
static void draw_slack(const Picture *picture, Vec from, Vec to, double slack, Colour colour)
{
    const Vec span = carom_sub(to, from);
    const Vec down = carom_normalise(picture->state->scene->settings.gravity);
    const double sag = sqrt(3 * carom_length(span) * slack / 8 + square(slack) / 4);
    Vec last = from;
    for (int i = 1; i <= SAG_PIECES; i++) {
        const double share = (double)i / SAG_PIECES;
        const Vec next = carom_add_scaled(carom_add_scaled(from, span, share), down,
                                          4 * sag * share * (1 - share));
        picture_line(picture, last, next, STROKE_DASHED, colour);
        last = next;
    }
}

static Vec point_of(const Picture *picture, const SceneLink *link, size_t index)
{
    return anchor_place(picture->state->model, link_anchor(picture->state->scene, link, index));
}

static double radius_at(const Picture *picture, const SceneLink *link, size_t index)
{
    const Scene *scene = picture->state->scene;
    const Reference end = link_anchor(scene, link, index)->object;
    return end.number > 0 && end.kind == OBJECT_BALL
               ? scene_ball(scene, scene_ball_from(scene, end.number))->def.radius
               : 0;
}

/* It runs between the balls' rims. A bumper is fixed at its first end, and has its own length. */
static void draw_elastic(const Picture *picture, const SceneLink *link, CaromLink now)
{
    const size_t base = link->label.kind == OBJECT_BUMPER &&
                        link_anchor(picture->state->scene, link, 1)->object.number == 0;
    const Vec from = point_of(picture, link, base);
    const Vec way = carom_normalise(carom_sub(point_of(picture, link, 1 - base), from));
    const double length =
        link->label.kind == OBJECT_BUMPER ? lesser(now.length, now.natural_length) : now.length;
    const double start = radius_at(picture, link, base);
    const double end = greater(length - radius_at(picture, link, 1 - base), start);
    draw_spring(
        &picture->canvas, picture_place(picture, carom_add_scaled(from, way, start)),
        picture_place(picture, carom_add_scaled(from, way, end)),
        clamp(0.45 * greater(start, radius_at(picture, link, 1 - base)) * picture->camera->scale,
              COIL_WIDTH, 4 * COIL_WIDTH),
        link->label.colour);
}

static bool is_wheel(const Picture *picture, const SceneLink *link, size_t index)
{
    return index > 0 && index + 1 < link->anchor_count && radius_at(picture, link, index) > 0;
}

static double wheel_radius(const Picture *picture, const SceneLink *link, size_t index)
{
    return greater(radius_at(picture, link, index), LEAST_WHEEL / picture->camera->scale);
}

/* Pulleys have no size, so two stretches may lie on one line. Each is drawn to one side of its
 * wheel, so that they can be counted. `way` is -1 for the stretch that arrives. */
static Vec offset_at_wheel(const Picture *picture, const SceneLink *link, size_t wheel, int way)
{
    const Reference own = link_anchor(picture->state->scene, link, wheel)->object;
    const Vec centre = point_of(picture, link, wheel);
    const Vec side = carom_perp(carom_normalise(
        carom_sub(point_of(picture, link, way < 0 ? wheel - 1 : wheel + 1), centre)));
    const Vec onward =
        carom_sub(point_of(picture, link, link->anchor_count - 1), point_of(picture, link, 0));
    double passes = 0;
    double earlier = 0;
    for (size_t i = 0; i < link->anchor_count; i++) {
        const bool is_own =
            reference_equal(link_anchor(picture->state->scene, link, i)->object, own);
        passes += is_own;
        earlier += is_own && i < wheel;
    }
    const double share = (2 * (2 * earlier + (way > 0)) + 1 - 2 * passes) / (2 * passes - 1);
    return carom_scale(side, share * wheel_radius(picture, link, wheel) *
                                 (carom_dot(side, onward) < 0 ? -1 : 1));
}

static void ends_of_stretch(const Picture *picture, const SceneLink *link, size_t last,
                            Vec ends[static 2])
{
    ends[0] = ends[1] = (Vec){0, 0};
    if (is_wheel(picture, link, last)) {
        ends[0] = ends[1] = offset_at_wheel(picture, link, last, -1);
    } else if (is_wheel(picture, link, last - 1)) {
        ends[0] = ends[1] = offset_at_wheel(picture, link, last - 1, 1);
    } else { /* it joins up with the stretches beside it */
        if (last > 1 && is_wheel(picture, link, last - 2))
            ends[0] = offset_at_wheel(picture, link, last - 2, 1);
        if (is_wheel(picture, link, last + 1))
            ends[1] = offset_at_wheel(picture, link, last + 1, -1);
    }
    ends[0] = carom_add(point_of(picture, link, last - 1), ends[0]);
    ends[1] = carom_add(point_of(picture, link, last), ends[1]);
}

static void draw_fixed_point(const Picture *picture, const SceneLink *link, Vec point,
                             bool is_pulley)
{
    const Vec place = picture_place(picture, point);
    const Screen *screen = picture->canvas.screen;
    canvas_record(&picture->canvas, (FigureShape){FIGURE_DISC, STROKE_THIN, link->label.colour,
                                                  place, .radius = is_pulley ? 0.6 : 0.4});
    canvas_mark(&picture->canvas, place,
                is_pulley ? screen_glyph(screen, 0x25CB, '@') : screen_glyph(screen, 0x25A0, '#'),
                (Pen){link->label.colour, STYLE_BOLD | STYLE_SHAPE | STYLE_ON_TOP});
}

/* A beam, on a triangle if its pivot is between its ends. Without gravity it is seen from above, on
 * a pin. */
static void draw_lever(const Picture *picture, const SceneLink *link)
{
    static const double STAND = 3.5; /* in columns */
    const CaromRod rod = carom_world_rod(picture->state->world, link->index);
    const bool is_hinged = vec_equal(rod.pivot, rod.ends[0]) || vec_equal(rod.pivot, rod.ends[1]) ||
                           vec_is_zero(picture->state->scene->settings.gravity);
    const Vec top = picture_place(picture, rod.pivot);
    const Vec corners[] = {top, carom_add(top, in_cells((Vec){-0.6 * STAND, STAND})),
                           carom_add(top, in_cells((Vec){0.6 * STAND, STAND}))};
    for (size_t i = 0; i < COUNT_OF(corners) && rod.has_pivot && !is_hinged; i++)
        canvas_line(&picture->canvas, corners[i], corners[(i + 1) % COUNT_OF(corners)], STROKE_THIN,
                    COLOUR_GRAY);
    picture_line(picture, rod.ends[0], rod.ends[1],
                 picture->canvas.figure ? STROKE_PISTON : STROKE_THICK, link->label.colour);
    if (rod.has_pivot && is_hinged)
        draw_fixed_point(picture, link, rod.pivot, false);
}

static void draw_link(const Picture *picture, const SceneLink *link, CaromLink now)
{
    const Scene *scene = picture->state->scene;
    const double slack = link->label.kind == OBJECT_STRING ? now.natural_length - now.length : 0;
    const bool is_elastic = link->label.kind == OBJECT_SPRING || link->label.kind == OBJECT_BUMPER;
    if (is_elastic)
        draw_elastic(picture, link, now);
    for (size_t i = 1; i < link->anchor_count; i++) {
        Vec ends[2];
        ends_of_stretch(picture, link, i, ends);
        if (slack > 1e-3 * now.natural_length)
            draw_slack(picture, ends[0], ends[1],
                       slack * carom_length(carom_sub(ends[1], ends[0])) /
                           greater(now.length, CAROM_SMALLEST),
                       link->label.colour);
        else if (!is_elastic)
            picture_line(picture, ends[0], ends[1],
                         link->label.kind == OBJECT_ROD ? STROKE_THICK : STROKE_THIN,
                         link->label.colour);
        if (is_wheel(picture, link, i) &&
            wheel_radius(picture, link, i) > radius_at(picture, link, i))
            canvas_ring(&picture->canvas, picture_place(picture, point_of(picture, link, i)),
                        wheel_radius(picture, link, i) * picture->camera->scale, STROKE_THIN,
                        link->label.colour);
        for (size_t end = 0; end < 2; end++)
            if (link_anchor(scene, link, i - 1 + end)->object.number == 0)
                draw_fixed_point(picture, link, ends[end],
                                 i + end > 1 && i + end < link->anchor_count);
    }
}

void links_draw(const Picture *picture)
{
    const Scene *scene = picture->state->scene;
    for (size_t i = 0; i < scene->links.count; i++)
        if (scene->links.items[i].label.kind == OBJECT_ROD &&
            scene->links.items[i].anchor_count > 2)
            draw_lever(picture, &scene->links.items[i]);
        else if (scene->links.items[i].label.kind != OBJECT_JOIN)
            draw_link(picture, &scene->links.items[i], model_link(picture->state->model, i));
}
