/* The walls, pegs, carts and pistons, and the springs, rods and strings. */
#include "base/number.h"
#include "render/picture/picture.h"
#include "render/state/wording.h"

/* In columns: how far a solid wall is drawn toward its back, so that balls rest on it and not in
 * it; and the spacing of the signs that a belt is moving. */
static const double WALL_SETBACK = 0.25;
static const double CHEVRON_SPACING = 10;

enum { FEW_PEGS = 12 };

/* Fixed walls are lighter than anything that moves freely. */
static Colour colour_of(const SceneWall *wall)
{
    return colour_or(wall->label.colour, wall_is_cart(wall) ? COLOUR_YELLOW : COLOUR_GRAY);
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

/* How far toward its back a wall is drawn, in metres. */
static double setback_of(const Picture *picture, const SceneWall *wall)
{
    const bool is_set_back = canvas_has_braille(&picture->canvas) && !picture->canvas.is_figure &&
                             wall->label.kind != OBJECT_PISTON;
    return is_set_back ? WALL_SETBACK / picture->scale : 0;
}

/* Balls are outside a hill, and inside any other arc. */
static void draw_arc(const Picture *picture, const SceneWall *wall, const Piece *arc)
{
    const double sweep = piece_sweep(arc);
    const bool is_hill =
        !wall_is_closed(wall) && sweep < PI && piece_middle(arc).y > arc->start.y + arc->radius / 2;
    const double radius = arc->radius + (is_hill ? -1 : 1) * setback_of(picture, wall);
    canvas_arc(&picture->canvas, picture_place(picture, arc->start), radius * picture->scale,
               atan2(arc->sector.from.y, arc->sector.from.x), sweep, STROKE_WALL, colour_of(wall));
}

static void draw_peg(const Picture *picture, const SceneWall *wall, const Piece *disc)
{
    const Canvas *canvas = &picture->canvas;
    const double radius = disc->radius * picture->scale;
    const Vec centre = picture_place(picture, disc->start);
    if (!canvas->raster && (canvas->glyphs != GLYPHS_ASCII || radius < 1))
        canvas_ring(canvas, centre, radius, STROKE_THIN, colour_of(wall));
    else if (picture->scene->shape_counts[SHAPE_DISC] <= FEW_PEGS)
        canvas_ball(canvas, centre, radius, colour_of(wall));
    else
        canvas_disc(canvas, centre, radius, colour_of(wall));
}

/* A dashed track runs just under a cart, right across the picture. */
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

/* A belt, which is a wall that slides along itself, would look as if it stood still. */
static void draw_chevrons(const Picture *picture, const SceneWall *wall, const Piece *piece,
                          Vec velocity)
{
    const Vec along = carom_normalise(carom_sub(piece->end, piece->start));
    const double step = CHEVRON_SPACING / picture->scale;
    const double in_view = carom_dot(carom_sub(picture->camera->centre, piece->start), along);
    const double first = greater(floor(in_view / step) - 20, 0) + 0.5;
    if (!(fabs(carom_dot(velocity, along)) > 0.99 * carom_length(velocity)))
        return;
    for (int i = 0; i < 40 && (first + i) * step < piece_length(piece); i++) {
        const Vec point = carom_add_scaled(piece->start, along, (first + i) * step);
        canvas_mark(&picture->canvas, carom_add(picture_place(picture, point), (Vec){0, 1.2}),
                    ascii_pointer(flip_y(velocity)), (Pen){colour_of(wall), STYLE_BOLD});
    }
}

void wall_draw(const Picture *picture, const SceneWall *wall)
{
    const CaromMover motion = wall_motion(wall, picture->model->world);
    const Vec shift = motion.displacement;
    if (wall_is_cart(wall))
        draw_track(picture, wall, shift);
    /* Balls are inside a closed wall, and above an open one. */
    const Vec front =
        wall_is_closed(wall) && (wall->label.kind != OBJECT_POLYGON || !wall_is_cart(wall))
            ? carom_add(rect_centre(wall_bounds(picture->scene, wall)), shift)
            : carom_add(picture->camera->centre, (Vec){0, 1e4 / picture->scale});
    for (size_t i = 0; i < wall->piece_count; i++) {
        const Piece piece = piece_moved(*wall_piece(picture->scene, wall, i), shift);
        if (piece.shape == SHAPE_ARC)
            draw_arc(picture, wall, &piece);
        if (piece.shape == SHAPE_DISC)
            draw_peg(picture, wall, &piece);
        if (piece.shape != SHAPE_SEGMENT)
            continue;
        Vec back = carom_normalise(carom_perp(carom_sub(piece.end, piece.start)));
        back = carom_scale(back, copysign(setback_of(picture, wall),
                                          carom_dot(back, carom_sub(piece.start, front))));
        picture_line(picture, carom_add(piece.start, back), carom_add(piece.end, back),
                     wall->label.kind == OBJECT_PISTON ? STROKE_PISTON : STROKE_WALL,
                     colour_of(wall));
        if (wall->piece_count == 1 && !wall_is_free(wall))
            draw_chevrons(picture, wall, &piece, motion.velocity);
    }
    if (picture->canvas.glyphs == GLYPHS_ASCII)
        mark_square_corners(picture, wall, shift);
}

/* In columns: the least half-width of a spring, and the least radius of a movable pulley. */
static const double COIL_WIDTH = 1.1;
static const double LEAST_WHEEL = 1.5;

enum { COILS = 6, SAG_PIECES = 16 };

/* A zigzag with a fixed number of coils, so that it is seen to stretch. Places are in cells. */
static void draw_spring(const Canvas *canvas, Vec from, Vec to, double width, Colour colour)
{
    const Vec span = carom_sub(to, from);
    if (!canvas_has_braille(canvas)) {
        canvas_signs(canvas, from, to, fabs(span.x) > fabs(span.y) ? "\\/" : "Z", colour);
        return;
    }
    const Vec across = in_cells(carom_scale(carom_perp(carom_normalise(in_columns(span))), width));
    const int turns = 2 * (int)clamp(carom_length(in_columns(span)) / 2.5, 2, COILS);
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

/* A slack string hangs as a parabola of about its length. With no gravity it is only dashed. */
static void draw_slack(const Picture *picture, Vec from, Vec to, double slack, Colour colour)
{
    const Vec span = carom_sub(to, from);
    const Vec down = carom_normalise(picture->scene->settings.gravity);
    const double sag = sqrt(3 * carom_length(span) * slack / 8 + square(slack) / 4);
    Vec points[SAG_PIECES + 1];
    for (int i = 0; i <= SAG_PIECES; i++) {
        const double share = (double)i / SAG_PIECES;
        points[i] = carom_add_scaled(carom_add_scaled(from, span, share), down,
                                     4 * sag * share * (1 - share));
    }
    picture_path(picture, points, COUNT_OF(points), false, STROKE_DASHED, colour);
}

/* An end of a link, or a pulley on it, as it is now. */
typedef struct {
    Reference object; /* its number is 0 for a fixed point */
    Vec point;
    double radius; /* of its ball, or else 0 */
    double wheel;  /* the radius at which a movable pulley is drawn, or else 0 */
} Node;

/* Gives a blank node for an index past either end. */
static Node node_at(const Picture *picture, const SceneLink *link, size_t index)
{
    const Scene *scene = picture->scene;
    if (index >= link->anchor_count)
        return (Node){.radius = 0};
    const Anchor *anchor = link_anchor(scene, link, index);
    Node node = {anchor->object, anchor_place(picture->model, anchor), 0, 0};
    if (node.object.number > 0 && node.object.kind == OBJECT_BALL)
        node.radius = scene_ball(scene, scene_ball_from(scene, node.object.number))->def.radius;
    if (index > 0 && index + 1 < link->anchor_count && node.radius > 0)
        node.wheel = greater(node.radius, LEAST_WHEEL / picture->scale);
    return node;
}

/* A spring runs between the balls' rims. A bumper starts at its fixed end, and never stretches. */
static void draw_elastic(const Picture *picture, const SceneLink *link, CaromLink now)
{
    const bool is_bumper = link->label.kind == OBJECT_BUMPER;
    const bool is_reversed = is_bumper && node_at(picture, link, 1).object.number == 0;
    const Node base = node_at(picture, link, is_reversed);
    const Node tip = node_at(picture, link, !is_reversed);
    const Vec direction = carom_normalise(carom_sub(tip.point, base.point));
    const double length = is_bumper ? lesser(now.length, now.natural_length) : now.length;
    const Vec from = carom_add_scaled(base.point, direction, base.radius);
    const Vec to =
        carom_add_scaled(base.point, direction, greater(length - tip.radius, base.radius));
    const double width = 0.45 * greater(base.radius, tip.radius) * picture->scale;
    draw_spring(&picture->canvas, picture_place(picture, from), picture_place(picture, to),
                clamp(width, COIL_WIDTH, 4 * COIL_WIDTH), link->label.colour);
}

/* Pulleys have no size, so two strands may lie on one line. Each is drawn to one side of its
 * wheel, so that they can be counted. This is zero if the node is no wheel. */
static Vec strand_offset(const Picture *picture, const SceneLink *link, size_t index, bool leaves)
{
    const Node node = node_at(picture, link, index);
    if (node.wheel == 0)
        return (Vec){0, 0};
    const Vec other = node_at(picture, link, leaves ? index + 1 : index - 1).point;
    const Vec side = carom_perp(carom_normalise(carom_sub(other, node.point)));
    const Vec onward = carom_sub(node_at(picture, link, link->anchor_count - 1).point,
                                 node_at(picture, link, 0).point);
    double strands = 0;      /* at this wheel, which the string may pass more than once */
    double earlier = leaves; /* of those, before this one */
    for (size_t i = 0; i < link->anchor_count; i++) {
        const bool is_this_wheel =
            reference_equal(link_anchor(picture->scene, link, i)->object, node.object);
        strands += 2 * is_this_wheel;
        earlier += 2 * (is_this_wheel && i < index);
    }
    const double share = 2 * earlier / (strands - 1) - 1;
    return carom_scale(side, share * node.wheel * (carom_dot(side, onward) < 0 ? -1 : 1));
}

/* The strand that runs from the node before to this one. One with a wheel at an end moves aside as
 * a whole, and any other joins up with the strands beside it. */
static void ends_of_strand(const Picture *picture, const SceneLink *link, size_t last,
                           Vec ends[static 2])
{
    const Node from = node_at(picture, link, last - 1);
    const Node to = node_at(picture, link, last);
    if (from.wheel > 0 || to.wheel > 0) {
        ends[0] = ends[1] =
            strand_offset(picture, link, to.wheel > 0 ? last : last - 1, to.wheel == 0);
    } else {
        ends[0] = strand_offset(picture, link, last - 2, true);
        ends[1] = strand_offset(picture, link, last + 1, false);
    }
    ends[0] = carom_add(from.point, ends[0]);
    ends[1] = carom_add(to.point, ends[1]);
}

static void draw_fixed_point(const Picture *picture, Vec point, bool is_pulley, Colour colour)
{
    const uint32_t glyph =
        screen_glyph(picture->canvas.screen, is_pulley ? U'○' : U'■', is_pulley ? '@' : '#');
    canvas_point(&picture->canvas, picture_place(picture, point), is_pulley ? 0.6 : 0.4, glyph,
                 colour);
}

/* A beam, on a triangle if its pivot is between its ends. Without gravity it is seen from above, on
 * a pin. */
static void draw_lever(const Picture *picture, const SceneLink *link)
{
    const CaromRod rod = carom_world_rod(picture->model->world, link->index);
    const bool is_hinged = vec_equal(rod.pivot, rod.ends[0]) || vec_equal(rod.pivot, rod.ends[1]) ||
                           vec_is_zero(picture->scene->settings.gravity);
    const double height = 3.5 / picture->scale;
    const Vec stand[] = {rod.pivot, carom_add_scaled(rod.pivot, (Vec){-0.6, -1}, height),
                         carom_add_scaled(rod.pivot, (Vec){0.6, -1}, height)};
    if (rod.has_pivot && !is_hinged)
        picture_path(picture, stand, COUNT_OF(stand), true, STROKE_THIN, COLOUR_GRAY);
    picture_line(picture, rod.ends[0], rod.ends[1],
                 picture->canvas.is_figure ? STROKE_PISTON : STROKE_THICK, link->label.colour);
    if (rod.has_pivot && is_hinged)
        draw_fixed_point(picture, rod.pivot, false, link->label.colour);
}

static void draw_strands(const Picture *picture, const SceneLink *link)
{
    const CaromLink now = carom_world_link(picture->model->world, link->index);
    const ObjectKind kind = link->label.kind;
    const Colour colour = link->label.colour;
    const double slack = kind == OBJECT_STRING ? now.natural_length - now.length : 0;
    const bool is_elastic = kind == OBJECT_SPRING || kind == OBJECT_BUMPER;
    if (is_elastic)
        draw_elastic(picture, link, now);
    for (size_t i = 1; i < link->anchor_count; i++) {
        const Node node = node_at(picture, link, i);
        Vec ends[2];
        ends_of_strand(picture, link, i, ends);
        const double share =
            carom_length(carom_sub(ends[1], ends[0])) / greater(now.length, CAROM_SMALLEST);
        if (slack > 1e-3 * now.natural_length)
            draw_slack(picture, ends[0], ends[1], share * slack, colour);
        else if (!is_elastic)
            picture_line(picture, ends[0], ends[1], kind == OBJECT_ROD ? STROKE_THICK : STROKE_THIN,
                         colour);
        if (node.wheel > node.radius)
            picture_ring(picture, node.point, node.wheel, STROKE_THIN, colour);
        if (link_anchor(picture->scene, link, i - 1)->object.number == 0)
            draw_fixed_point(picture, ends[0], i > 1, colour);
        if (node.object.number == 0)
            draw_fixed_point(picture, ends[1], i + 1 < link->anchor_count, colour);
    }
}

void link_draw(const Picture *picture, const SceneLink *link)
{
    if (link->label.kind == OBJECT_ROD && link->anchor_count > 2)
        draw_lever(picture, link);
    else if (link->label.kind != OBJECT_JOIN)
        draw_strands(picture, link);
}

/* These two give NAN for a wall or link that is not drawn. */
static Vec middle_of_wall(const Picture *picture, const SceneWall *wall)
{
    const Vec middle = wall->label.kind == OBJECT_PEG
                           ? wall->centre
                           : piece_middle(wall_piece(picture->scene, wall, 0));
    return wall_stands(wall, model_time(picture->model))
               ? carom_add(middle, wall_motion(wall, picture->model->world).displacement)
               : (Vec){NAN, NAN};
}

static Vec middle_of_link(const Picture *picture, const SceneLink *link)
{
    const Vec sum = carom_add(node_at(picture, link, 0).point, node_at(picture, link, 1).point);
    return carom_scale(sum, link->label.kind == OBJECT_JOIN ? NAN : 0.5);
}

void apparatus_draw_numbers(const Picture *picture)
{
    const Scene *scene = picture->scene;
    const size_t walls = scene->walls.count;
    for (size_t i = 0; i < walls + scene->links.count; i++) {
        const Vec middle = i < walls ? middle_of_wall(picture, &scene->walls.items[i])
                                     : middle_of_link(picture, &scene->links.items[i - walls]);
        canvas_text(&picture->canvas, picture_place(picture, middle), line_of("%zu", i + 1).text,
                    REVERSE_PEN);
    }
}

void apparatus_add_labels(Picture *picture)
{
    const Scene *scene = picture->scene;
    for (const SceneWall *wall = scene->walls.items; wall != ARRAY_END(scene->walls); wall++) {
        const char *text =
            wall->label.caption ? caption_of(scene, wall->label) : charge_sign(wall->charge);
        const double radius = wall->label.kind == OBJECT_PEG ? wall->radius : 0;
        const Vec direction = {
            0, tag_fits_in(&picture->canvas, text, radius * picture->scale) ? 0 : -1};
        if (*text)
            picture_tag(picture, text, (Pen){colour_of(wall), STYLE_PLAIN},
                        middle_of_wall(picture, wall), direction, radius);
    }
    for (const SceneLink *link = scene->links.items; link != ARRAY_END(scene->links); link++)
        if (link->label.caption)
            picture_tag(picture, caption_of(scene, link->label),
                        (Pen){link->label.colour, STYLE_PLAIN}, middle_of_link(picture, link),
                        (Vec){0, -1}, 0);
}
