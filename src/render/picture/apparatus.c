/* The walls, pegs, carts and pistons, and the springs, rods and strings. */
#include "base/number.h"
#include "render/picture/picture.h"
#include "render/state/wording.h"

/* In columns: how far a solid wall is drawn toward its back, so that balls rest on it and not in
 * it; and the spacing of the signs that a belt is moving. */
static const double WALL_SETBACK = 0.25;
static const double CHEVRON_SPACING = 10;

enum { MOST_CHORDS = 720, FEW_PEGS = 12 };

/* Fixed walls are lighter than anything that moves freely. */
static Colour colour_of(const SceneWall *wall)
{
    if (wall->label.colour != COLOUR_UNSET)
        return wall->label.colour;
    return wall_is_cart(wall) ? COLOUR_YELLOW : COLOUR_GRAY;
}

static void mark_square_corners(const Picture *picture, const SceneWall *wall, Vec shift)
{
    const Scene *scene = picture->scene;
    for (size_t i = 0; i + !wall_is_closed(wall) < wall->piece_count; i++) {
        const Piece *piece = wall_piece(scene, wall, i);
        const Piece *next = wall_piece(scene, wall, i + 1 < wall->piece_count ? i + 1 : 0);
        const Vec in = carom_sub(piece->end, piece->start);
        if (piece->shape == SHAPE_SEGMENT && next->shape == SHAPE_SEGMENT && in.x * in.y == 0 &&
            carom_dot(in, carom_sub(next->end, piece->end)) == 0)
            canvas_mark(&picture->canvas, picture_place(picture, carom_add(piece->end, shift)), '+',
                        (Pen){colour_of(wall), STYLE_SHAPE});
    }
}

/* Its back is the side away from `front`. */
static void draw_segment(const Picture *picture, const SceneWall *wall, Vec from, Vec to, Vec front)
{
    Vec back = carom_normalise(carom_perp(carom_sub(to, from)));
    const bool is_set_back = canvas_has_braille(&picture->canvas) && !picture->canvas.figure &&
                             wall->label.kind != OBJECT_PISTON;
    back = carom_scale(back, is_set_back ? copysign(WALL_SETBACK / picture->scale,
                                                    carom_dot(back, carom_sub(from, front)))
                                         : 0);
    picture_line(picture, carom_add(from, back), carom_add(to, back),
                 wall->label.kind == OBJECT_PISTON ? STROKE_PISTON : STROKE_WALL, colour_of(wall));
}

static void draw_arc(const Picture *picture, const SceneWall *wall, const Piece *arc)
{
    const double sweep = piece_sweep(arc);
    const double start = atan2(arc->sector.from.y, arc->sector.from.x);
    const int chords = (int)clamp(4 * sweep * sqrt(arc->radius * picture->scale), 2, MOST_CHORDS);
    Vec last = carom_add_scaled(arc->start, arc->sector.from, arc->radius);
    for (int i = 1; i <= chords; i++) {
        const Vec next = carom_add_scaled(
            arc->start, (Vec){cos(start + sweep * i / chords), sin(start + sweep * i / chords)},
            arc->radius);
        const bool is_hill = !wall_is_closed(wall) &&
                             piece_middle(arc).y > arc->start.y + arc->radius / 2 && sweep < PI;
        draw_segment(picture, wall, last, next,
                     is_hill ? carom_sub(carom_scale(next, 2), arc->start) : arc->start);
        last = next;
    }
}

static void draw_peg(const Picture *picture, const SceneWall *wall, const Piece *disc)
{
    const Canvas *canvas = &picture->canvas;
    const double radius = disc->radius * picture->scale;
    const bool stands_out = picture->scene->shape_counts[SHAPE_DISC] <= FEW_PEGS;
    if (canvas->raster || (canvas->glyphs == GLYPHS_ASCII && radius >= 1))
        (stands_out ? canvas_ball : canvas_disc)(canvas, picture_place(picture, disc->start),
                                                 radius, colour_of(wall));
    else
        picture_ring(picture, disc->start, disc->radius, STROKE_THIN, colour_of(wall));
}

/* It runs just under the cart, right across the picture. */
static void draw_track(const Picture *picture, const SceneWall *cart, Vec shift)
{
    const Vec along = degrees_vector(1, cart->along);
    const Vec down = carom_scale(carom_perp(along), along.x < 0 ? 1 : -1);
    Vec corners[4];
    double depth = -INFINITY;
    rect_corners(wall_bounds(picture->scene, cart), corners);
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        depth = greater(depth, carom_dot(down, carom_add(shift, corners[i])));
    const Vec centre = picture->camera->centre;
    const Vec middle =
        carom_add_scaled(centre, down, depth - carom_dot(centre, down) + 1.5 / picture->scale);
    const Vec reach = carom_scale(along, SCREEN_MOST_CELLS / picture->scale);
    picture_line(picture, carom_sub(middle, reach), carom_add(middle, reach), STROKE_DASHED,
                 COLOUR_GRAY);
}

/* A wall that slides along itself would look as if it stood still. */
static void draw_chevrons(const Picture *picture, const SceneWall *wall, const Piece *piece,
                          Vec velocity)
{
    const Vec along = carom_normalise(carom_sub(piece->end, piece->start));
    const double step = CHEVRON_SPACING / picture->scale;
    const double in_view = carom_dot(carom_sub(picture->camera->centre, piece->start), along);
    const double first = greater(floor(in_view / step) - 20, 0) + 0.5;
    if (wall_is_free(wall) || wall->piece_count > 1 ||
        !(fabs(carom_dot(velocity, along)) > 0.99 * carom_length(velocity)))
        return;
    for (int i = 0;
         i < 40 && (first + i) * step < carom_length(carom_sub(piece->end, piece->start)); i++) {
        const Vec point = carom_add_scaled(piece->start, along, (first + i) * step);
        const Vec place = carom_add(picture_place(picture, point), (Vec){0, 1.2});
        canvas_mark(&picture->canvas, place, ascii_pointer((Vec){velocity.x, -velocity.y}),
                    (Pen){colour_of(wall), STYLE_BOLD});
    }
}

void walls_draw(const Picture *picture)
{
    const Scene *scene = picture->scene;
    const Camera *camera = picture->camera;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        if (!wall_stands(wall, carom_world_time(picture->model->world)))
            continue;
        const CaromMover motion = wall_motion(wall, picture->model->world);
        const Vec shift = motion.displacement;
        if (wall_is_cart(wall))
            draw_track(picture, wall, shift);
        /* Balls are inside a closed wall, and above an open one. */
        const Vec front =
            wall_is_closed(wall) && (wall->label.kind != OBJECT_POLYGON || !wall_is_cart(wall))
                ? carom_add(rect_centre(wall_bounds(scene, wall)), shift)
                : (Vec){camera->centre.x, camera->centre.y + 1e4 / camera->scale};
        for (size_t i = 0; i < wall->piece_count; i++) {
            const Piece piece = piece_moved(*wall_piece(scene, wall, i), shift);
            if (piece.shape == SHAPE_SEGMENT)
                draw_segment(picture, wall, piece.start, piece.end, front);
            else
                (piece.shape == SHAPE_ARC ? draw_arc : draw_peg)(picture, wall, &piece);
            if (piece.shape == SHAPE_SEGMENT && wall->def.mover > 0)
                draw_chevrons(picture, wall, &piece, motion.velocity);
        }
        if (picture->canvas.glyphs == GLYPHS_ASCII)
            mark_square_corners(picture, wall, shift);
    }
}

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
    const Vec down = carom_normalise(picture->scene->settings.gravity);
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
    return anchor_place(picture->model, link_anchor(picture->scene, link, index));
}

static double radius_at(const Picture *picture, const SceneLink *link, size_t index)
{
    const Scene *scene = picture->scene;
    const Reference end = link_anchor(scene, link, index)->object;
    return end.number > 0 && end.kind == OBJECT_BALL
               ? scene_ball(scene, scene_ball_from(scene, end.number))->def.radius
               : 0;
}

/* It runs between the balls' rims. A bumper is fixed at its first end, and has its own length. */
static void draw_elastic(const Picture *picture, const SceneLink *link, CaromLink now)
{
    const size_t base = link->label.kind == OBJECT_BUMPER &&
                        link_anchor(picture->scene, link, 1)->object.number == 0;
    const Vec from = point_of(picture, link, base);
    const Vec way = carom_normalise(carom_sub(point_of(picture, link, 1 - base), from));
    const double length =
        link->label.kind == OBJECT_BUMPER ? lesser(now.length, now.natural_length) : now.length;
    const double start = radius_at(picture, link, base);
    const double end = greater(length - radius_at(picture, link, 1 - base), start);
    const double radius = greater(start, radius_at(picture, link, 1 - base)) * picture->scale;
    draw_spring(&picture->canvas, picture_place(picture, carom_add_scaled(from, way, start)),
                picture_place(picture, carom_add_scaled(from, way, end)),
                clamp(0.45 * radius, COIL_WIDTH, 4 * COIL_WIDTH), link->label.colour);
}

static bool is_wheel(const Picture *picture, const SceneLink *link, size_t index)
{
    return index > 0 && index + 1 < link->anchor_count && radius_at(picture, link, index) > 0;
}

static double wheel_radius(const Picture *picture, const SceneLink *link, size_t index)
{
    return greater(radius_at(picture, link, index), LEAST_WHEEL / picture->scale);
}

/* Pulleys have no size, so two stretches may lie on one line. Each is drawn to one side of its
 * wheel, so that they can be counted. `way` is -1 for the stretch that arrives. */
static Vec offset_at_wheel(const Picture *picture, const SceneLink *link, size_t wheel, int way)
{
    const Reference own = link_anchor(picture->scene, link, wheel)->object;
    const Vec centre = point_of(picture, link, wheel);
    const Vec side = carom_perp(carom_normalise(
        carom_sub(point_of(picture, link, way < 0 ? wheel - 1 : wheel + 1), centre)));
    const Vec onward =
        carom_sub(point_of(picture, link, link->anchor_count - 1), point_of(picture, link, 0));
    double passes = 0;
    double earlier = 0;
    for (size_t i = 0; i < link->anchor_count; i++) {
        const bool is_own = reference_equal(link_anchor(picture->scene, link, i)->object, own);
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
    const uint32_t glyph =
        screen_glyph(picture->canvas.screen, is_pulley ? U'○' : U'■', is_pulley ? '@' : '#');
    canvas_point(&picture->canvas, picture_place(picture, point), is_pulley ? 0.6 : 0.4, glyph,
                 link->label.colour);
}

/* A beam, on a triangle if its pivot is between its ends. Without gravity it is seen from above, on
 * a pin. */
static void draw_lever(const Picture *picture, const SceneLink *link)
{
    static const double STAND = 3.5; /* in columns */
    const CaromRod rod = carom_world_rod(picture->model->world, link->index);
    const bool is_hinged = vec_equal(rod.pivot, rod.ends[0]) || vec_equal(rod.pivot, rod.ends[1]) ||
                           vec_is_zero(picture->scene->settings.gravity);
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
    const Scene *scene = picture->scene;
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
            picture_ring(picture, point_of(picture, link, i), wheel_radius(picture, link, i),
                         STROKE_THIN, link->label.colour);
        for (size_t end = 0; end < 2; end++)
            if (link_anchor(scene, link, i - 1 + end)->object.number == 0)
                draw_fixed_point(picture, link, ends[end],
                                 i + end > 1 && i + end < link->anchor_count);
    }
}

void links_draw(const Picture *picture)
{
    const Scene *scene = picture->scene;
    for (size_t i = 0; i < scene->links.count; i++)
        if (scene->links.items[i].label.kind == OBJECT_ROD &&
            scene->links.items[i].anchor_count > 2)
            draw_lever(picture, &scene->links.items[i]);
        else if (scene->links.items[i].label.kind != OBJECT_JOIN)
            draw_link(picture, &scene->links.items[i], model_link(picture->model, i));
}

/* Of a wall, or after those a link. It is NAN for one that is not to be seen. */
static Vec middle_of(const Picture *picture, size_t index)
{
    const Scene *scene = picture->scene;
    const Model *model = picture->model;
    if (index < scene->walls.count) {
        const SceneWall *wall = &scene->walls.items[index];
        const Vec middle = wall->label.kind == OBJECT_PEG
                               ? wall->centre
                               : piece_middle(wall_piece(scene, wall, 0));
        return wall_stands(wall, model_time(model))
                   ? carom_add(middle, wall_motion(wall, model->world).displacement)
                   : (Vec){NAN, NAN};
    }
    const SceneLink *link = &scene->links.items[index - scene->walls.count];
    return link->label.kind == OBJECT_JOIN
               ? (Vec){NAN, NAN}
               : rect_centre(rect_between(anchor_place(model, link_anchor(scene, link, 0)),
                                          anchor_place(model, link_anchor(scene, link, 1))));
}

void apparatus_draw_numbers(const Picture *picture)
{
    const Scene *scene = picture->scene;
    for (size_t i = 0; i < scene->walls.count + scene->links.count; i++)
        canvas_text(&picture->canvas, picture_place(picture, middle_of(picture, i)),
                    line_of("%zu", i + 1).text, REVERSE_PEN);
}

void apparatus_add_labels(Picture *picture)
{
    const Scene *scene = picture->scene;
    for (size_t i = 0; i < scene->walls.count + scene->links.count; i++) {
        const bool is_wall = i < scene->walls.count;
        const SceneWall *wall = is_wall ? &scene->walls.items[i] : NULL;
        const Label label =
            is_wall ? wall->label : scene->links.items[i - scene->walls.count].label;
        const bool is_peg = is_wall && label.kind == OBJECT_PEG;
        const char *text = label.caption ? scene_string(scene, label.caption)
                                         : charge_sign(is_peg ? wall->charge : 0);
        const double radius = is_peg ? wall->radius : 0;
        const bool fits = tag_fits_in(&picture->canvas, text, radius * picture->scale);
        if (*text)
            picture_tag(picture, text, (Pen){is_wall ? colour_of(wall) : label.colour, STYLE_PLAIN},
                        middle_of(picture, i), (Vec){0, fits ? 0 : -1}, radius);
    }
}
