#include "scene/data/walls.h"

#include "base/number.h"
#include "physics/core/tolerances.h"

double piece_sweep(const Piece *arc)
{
    const double angle = atan2(carom_cross(arc->sector.from, arc->sector.to),
                               carom_dot(arc->sector.from, arc->sector.to));
    return angle > 0 ? angle : angle + 2 * PI;
}

double piece_length(const Piece *piece)
{
    return piece->shape == SHAPE_ARC ? piece->radius * piece_sweep(piece)
                                     : carom_length(carom_sub(piece->end, piece->start));
}

Vec piece_middle(const Piece *piece)
{
    if (piece->shape != SHAPE_ARC)
        return carom_scale(carom_add(piece->start, piece->end), 0.5);
    const Vec chord = carom_sub(piece->sector.from, piece->sector.to);
    const Vec direction = vec_is_zero(chord) ? carom_scale(piece->sector.from, -1)
                                             : carom_normalise(carom_perp(chord));
    return carom_add_scaled(piece->start, direction, piece->radius);
}

static void piece_take_in(Rect *rect, const Piece *piece)
{
    if (piece->shape != SHAPE_ARC) {
        rect_take_in(rect, piece->start, piece->radius);
        rect_take_in(rect, piece->end, piece->radius);
        return;
    }
    const Vec extremes[] = {piece->sector.from, piece->sector.to, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(extremes); i++)
        if (sector_holds(piece->sector, extremes[i]))
            rect_take_in(rect, carom_add_scaled(piece->start, extremes[i], piece->radius), 0);
}

/* A chain of points, with its corners sharp or rounded. */
typedef struct {
    const Vec *points;
    size_t count;
    bool is_closed;
    double round; /* the radius of each corner, or 0 */
} Chain;

/* Arcs that are meant to meet, as at the end of a stadium, must do so in spite of rounding. */
static const double EXACT_FIT = 1e-9;

static Vec span_of_segment(Chain chain, size_t i)
{
    return carom_sub(chain.points[(i + 1) % chain.count], chain.points[i % chain.count]);
}

static size_t segments_in(Chain chain)
{
    return chain.count - !chain.is_closed;
}

typedef struct {
    Vec in, out;
    double setback; /* of the arc's ends from the corner; 0 if there is no arc */
} Corner;

static Corner corner_at(Chain chain, size_t i)
{
    if (chain.round == 0 || (!chain.is_closed && (i == 0 || i + 1 == chain.count)))
        return (Corner){.setback = 0};
    Corner corner = {carom_normalise(span_of_segment(chain, i + chain.count - 1)),
                     carom_normalise(span_of_segment(chain, i)), 0};
    const double chord = carom_length(carom_sub(corner.out, corner.in));
    if (chord > SAME_DIRECTION) /* the radius times the tangent of half the turn */
        corner.setback = chain.round * chord / carom_length(carom_add(corner.out, corner.in));
    return corner;
}

/* The share of a segment that stays straight. */
static double straight_share(Chain chain, size_t i)
{
    return 1 - (corner_at(chain, i).setback + corner_at(chain, i + 1).setback) /
                   carom_length(span_of_segment(chain, i));
}

static Piece arc_of(Corner corner, Vec arrival, double radius)
{
    const double side = copysign(1, carom_cross(corner.in, corner.out));
    const Vec first = carom_scale(carom_perp(corner.in), -side);
    const Vec last = carom_scale(carom_perp(corner.out), -side);
    const Vec centre = carom_add_scaled(arrival, first, -radius);
    return (Piece){SHAPE_ARC, centre, centre, radius,
                   .sector = side > 0 ? (Sector){first, last} : (Sector){last, first}};
}

/* Appends them in order along the chain.  */
static void chain_add_pieces(Chain chain, Scene *scene)
{
    for (size_t i = 0; i < segments_in(chain); i++) {
        const Corner before = corner_at(chain, i);
        const Corner after = corner_at(chain, i + 1);
        const Vec start = carom_add_scaled(chain.points[i], before.out, before.setback);
        const Vec end =
            carom_add_scaled(chain.points[(i + 1) % chain.count], after.in, -after.setback);
        if (straight_share(chain, i) > EXACT_FIT)
            ARRAY_PUSH(scene->pieces, (Piece){SHAPE_SEGMENT, start, .end = end});
        if (after.setback > 0)
            ARRAY_PUSH(scene->pieces, arc_of(after, end, chain.round));
    }
}

/* `corners` is room for those of a box. A polygon closes by itself, so a last point that repeats
 * the first does not count. A peg or an arc has no points. */
static Chain chain_of(const Scene *scene, const SceneWall *wall, Vec corners[static 4])
{
    Chain chain = {corners, wall->point_count, OBJECTS[wall->label.kind].is_closed, wall->round};
    if (chain.count == 0)
        return chain;
    chain.points = &scene->points.items[wall->first_point];
    if (wall->label.kind == OBJECT_BOX) {
        rect_corners(rect_between(chain.points[0], chain.points[1]), corners);
        return (Chain){corners, 4, true, wall->round};
    }
    chain.count -=
        chain.is_closed && points_coincide(chain.points[0], chain.points[chain.count - 1]);
    return chain;
}

static const char TOO_FEW_CORNERS[] = "a polygon takes at least 3 different points";

const char *rectangle_fault(Vec corner, Vec opposite)
{
    const Vec size = rect_size(rect_between(corner, opposite));
    return lesser(size.x, size.y) < CAROM_SMALLEST
               ? "this rectangle has no area; give two opposite corners"
               : NULL;
}

const char *field_fault(const Scene *scene, const SceneField *field)
{
    Vec corners[CAROM_MAX_FIELD_CORNERS];
    const size_t count = field_corners(scene, field, corners);
    if (field->point_count > 0 && (field->def.radius > 0 || !vec_is_zero(field->def.centre)))
        return "a field has either corners, or at= and r=";
    if (field->def.radius == 0 && !vec_is_zero(field->def.centre))
        return "a round field needs r= as well as at=";
    if (field->point_count == 1)
        return "a field takes two opposite corners, or three or more corners, or none";
    if (field->point_count == 2)
        return rectangle_fault(corners[0], corners[2]);
    return count == 2 ? TOO_FEW_CORNERS : NULL;
}

static const char *fault_in_motion(const SceneWall *wall)
{
    const bool is_accelerated =
        wall->acceleration_formula || !vec_is_zero(wall->motion.acceleration);
    if (wall_is_free(wall) && (is_accelerated || wall->velocity_formula))
        return "a wall with a mass is moved by forces, so it takes force=, and neither a= nor a "
               "formula for v=";
    if (!wall_is_free(wall) && (wall->force_formula || !vec_is_zero(wall->motion.force) ||
                                wall->along != 0 || wall->motion.track_friction > 0))
        return "force=, along= and track_friction= are for a cart, so give this wall a mass with "
               "m=";
    return wall->velocity_formula && is_accelerated
               ? "a formula for v= fixes the acceleration too, so leave out a="
               : NULL;
}

const char *wall_fault(const Scene *scene, const SceneWall *wall)
{
    Vec corners[4] = {{0, 0}};
    const Chain chain = chain_of(scene, wall, corners);
    if (wall->label.kind == OBJECT_ARC && fabs(wall->to - wall->from) < 1e-9)
        return "this arc has no length; write it like arc at=(0, 2) r=2 from=180 to=360";
    if (wall->label.kind == OBJECT_BOX && rectangle_fault(corners[0], corners[2]))
        return rectangle_fault(corners[0], corners[2]);
    if (chain.is_closed && chain.count < 3)
        return TOO_FEW_CORNERS;
    if (chain.count == 2 && points_coincide(chain.points[0], chain.points[1]))
        return "this segment has no length; give two different points";
    for (size_t i = 0; chain.count > 0 && i < segments_in(chain); i++)
        if (!(straight_share(chain, i) >= -EXACT_FIT))
            return "a segment is too short for corners so round";
    return fault_in_motion(wall);
}

static void add_pieces(Scene *scene, const SceneWall *wall)
{
    Vec corners[4];
    Piece round = {SHAPE_DISC, wall->centre, wall->centre, .radius = wall->radius};
    if (wall->label.kind == OBJECT_ARC) {
        round.shape = SHAPE_ARC;
        round.sector.from = degrees_vector(1, wall->from);
        round.sector.to = wall_is_closed(wall) ? round.sector.from : degrees_vector(1, wall->to);
    }
    if (wall->point_count > 0)
        chain_add_pieces(chain_of(scene, wall, corners), scene);
    else
        ARRAY_PUSH(scene->pieces, round);
}

void wall_make_pieces(Scene *scene, SceneWall *wall)
{
    const SceneWall old = *wall;
    wall->first_piece = (uint32_t)scene->pieces.count;
    add_pieces(scene, wall);
    wall->piece_count = (uint32_t)scene->pieces.count - wall->first_piece;
    scene->piece_count += (size_t)wall->piece_count - old.piece_count;
    for (size_t i = 0; i < wall->piece_count && i < old.piece_count; i++)
        scene->pieces.items[wall->first_piece + i].index = wall_piece(scene, &old, i)->index;
    if (wall->piece_count <= old.piece_count) {
        memcpy(&scene->pieces.items[old.first_piece], wall_piece(scene, wall, 0),
               wall->piece_count * sizeof(Piece));
        scene->pieces.count = wall->first_piece;
        wall->first_piece = old.first_piece;
    }
}

void walls_recount(Scene *scene)
{
    scene->mover_count = 0;
    memset(scene->shape_counts, 0, sizeof scene->shape_counts);
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        scene->mover_count += wall->def.mover > 0;
        for (size_t i = 0; i < wall->piece_count; i++) {
            const Piece *piece = wall_piece(scene, wall, i);
            const bool is_peg = piece->shape == SHAPE_DISC;
            scene->shape_counts[piece->shape]++;
            if (piece->index >= scene->owners[is_peg].count)
                ARRAY_RESIZE(scene->owners[is_peg], (size_t)piece->index + 1);
            scene->owners[is_peg].items[piece->index] = (uint32_t)w;
        }
    }
}

const Piece *wall_nearest_piece(const Scene *scene, const SceneWall *wall, Vec point)
{
    const Piece *nearest = wall_piece(scene, wall, 0);
    for (size_t i = 1; i < wall->piece_count; i++)
        if (piece_distance(wall_piece(scene, wall, i), point) < piece_distance(nearest, point))
            nearest = wall_piece(scene, wall, i);
    return nearest;
}

Rect wall_bounds(const Scene *scene, const SceneWall *wall)
{
    Rect bounds = RECT_OF_NOTHING;
    for (size_t i = 0; i < wall->piece_count; i++)
        piece_take_in(&bounds, wall_piece(scene, wall, i));
    return bounds;
}

Vec wall_middle(const Scene *scene, const SceneWall *wall)
{
    if (wall->point_count == 0)
        return wall_piece(scene, wall, 0)->start;
    /* Rounding a corner shortens a segment, and must not move its middle. */
    const Vec *points = &scene->points.items[wall->first_point];
    const Rect ends = rect_between(points[0], points[1]);
    return (Vec){rect_centre(ends).x,
                 wall->label.kind == OBJECT_BOX ? ends.low.y : rect_centre(ends).y};
}

/* An arc's lies towards its middle, at the radius times the chord over the length. */
static Vec piece_centroid(const Piece *piece)
{
    if (piece->shape != SHAPE_ARC)
        return piece_middle(piece);
    const Vec chord = carom_sub(piece->sector.from, piece->sector.to);
    return carom_add_scaled(piece->start, carom_perp(chord), piece->radius / piece_sweep(piece));
}

Vec wall_centroid(const Scene *scene, const SceneWall *wall)
{
    Vec moment = {0, 0};
    double length = 0;
    for (size_t i = 0; i < wall->piece_count; i++) {
        const Piece *piece = wall_piece(scene, wall, i);
        moment = carom_add_scaled(moment, piece_centroid(piece), piece_length(piece));
        length += piece_length(piece);
    }
    return carom_div(moment, length);
}
