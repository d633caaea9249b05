#include "scene/data/objects.h"

#include "base/degrees.h"
#include "physics/core/tolerances.h"

#include <stdint.h>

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

void piece_take_in(Rect *rect, const Piece *piece)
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

/* Whether each segment is long enough for the arcs at its ends. */
static bool chain_fits(Chain chain)
{
    for (size_t i = 0; i < segments_in(chain); i++)
        if (!(straight_share(chain, i) >= -EXACT_FIT))
            return false;
    return true;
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
static void chain_add_pieces(Chain chain, PieceList *pieces)
{
    for (size_t i = 0; i < segments_in(chain); i++) {
        const Corner before = corner_at(chain, i);
        const Corner after = corner_at(chain, i + 1);
        const Vec start = carom_add_scaled(chain.points[i], before.out, before.setback);
        const Vec end =
            carom_add_scaled(chain.points[(i + 1) % chain.count], after.in, -after.setback);
        if (straight_share(chain, i) > EXACT_FIT)
            ARRAY_PUSH(*pieces, (Piece){SHAPE_SEGMENT, start, .end = end});
        if (after.setback > 0)
            ARRAY_PUSH(*pieces, arc_of(after, end, chain.round));
    }
}

static const char *round_fault(Chain chain)
{
    return chain_fits(chain) ? NULL : "a segment is too short for corners so round";
}

static Chain chain_of(Geometry geometry)
{
    return (Chain){geometry.points, geometry.count, false, geometry.round};
}

/* A polygon closes by itself, so a last point that repeats the first does not count. */
static Chain polygon_of(Geometry geometry)
{
    const bool repeats = points_coincide(geometry.points[0], geometry.points[geometry.count - 1]);
    return (Chain){geometry.points, geometry.count - repeats, true, geometry.round};
}

static Chain box_of(Geometry geometry, Vec corners[static 4])
{
    rect_corners(rect_between(geometry.points[0], geometry.points[1]), corners);
    return (Chain){corners, 4, true, geometry.round};
}

static const char *box_fault(Geometry geometry)
{
    Vec corners[4];
    if (geometry.count == 0)
        return NULL;
    const Vec size = rect_size(rect_between(geometry.points[0], geometry.points[1]));
    return lesser(size.x, size.y) < CAROM_SMALLEST ? "this rectangle has no area"
                                                   : round_fault(box_of(geometry, corners));
}

static const char *wall_fault(Geometry geometry)
{
    return points_coincide(geometry.points[0], geometry.points[1])
               ? "this segment has no length"
               : round_fault(chain_of(geometry));
}

static const char *polygon_fault(Geometry geometry)
{
    return polygon_of(geometry).count < 3 ? "a polygon takes at least 3 different points"
                                          : round_fault(polygon_of(geometry));
}

static const char *arc_fault(Geometry geometry)
{
    return fabs(geometry.to - geometry.from) < 1e-9 ? "this arc has no length" : NULL;
}

static const char *field_fault(Geometry geometry)
{
    if (geometry.count > 0 && (geometry.radius > 0 || !vec_is_zero(geometry.centre)))
        return "a field has either corners, or at= and r=";
    if (geometry.radius == 0 && !vec_is_zero(geometry.centre))
        return "a round field needs r= as well as at=";
    if (geometry.count == 1)
        return "a field takes two opposite corners, or three or more corners, or none";
    return geometry.count > 2 ? polygon_fault(geometry) : box_fault(geometry);
}

static void outline_wall(Geometry geometry, PieceList *pieces)
{
    chain_add_pieces(chain_of(geometry), pieces);
}

static void outline_polygon(Geometry geometry, PieceList *pieces)
{
    chain_add_pieces(polygon_of(geometry), pieces);
}

static void outline_box(Geometry geometry, PieceList *pieces)
{
    Vec corners[4];
    chain_add_pieces(box_of(geometry, corners), pieces);
}

static void outline_peg(Geometry geometry, PieceList *pieces)
{
    ARRAY_PUSH(*pieces,
               (Piece){SHAPE_DISC, geometry.centre, geometry.centre, .radius = geometry.radius});
}

static void outline_arc(Geometry geometry, PieceList *pieces)
{
    const bool is_whole = geometry.to - geometry.from >= 360;
    const Sector sector = {degrees_vector(1, geometry.from),
                           degrees_vector(1, is_whole ? geometry.from : geometry.to)};
    ARRAY_PUSH(*pieces, (Piece){SHAPE_ARC, geometry.centre, geometry.centre, geometry.radius,
                                .sector = sector});
}

#define LINK(name, example, kind, most_ends)                                                       \
    {                                                                                              \
        name, example, FAMILY_LINK, kind, .least_points = 2, .most_points = (most_ends)            \
    }

const ObjectType OBJECTS[OBJECT_COUNT] = {
    [OBJECT_BALL] = {"ball", "ball at=(0, 1)", FAMILY_BALL, .most_points = 0},
    [OBJECT_FILL] = {"fill", "fill (0, 0) (9, 9) n=20", FAMILY_FILL, .least_points = 2,
                     .most_points = 2, .fault = box_fault},
    [OBJECT_WALL] = {"wall", "wall (0, 3) (4, 0)", FAMILY_WALL, .least_points = 2,
                     .most_points = SIZE_MAX, .fault = wall_fault, .outline = outline_wall},
    [OBJECT_POLYGON] = {"polygon", "polygon (0, 0) (4, 0) (0, 3)", FAMILY_WALL, .least_points = 3,
                        .most_points = SIZE_MAX, .fault = polygon_fault, .outline = outline_polygon,
                        .is_closed = true},
    [OBJECT_BOX] = {"box", "box (0, 0) (16, 9)", FAMILY_WALL, .least_points = 2, .most_points = 2,
                    .fault = box_fault, .outline = outline_box, .is_closed = true},
    [OBJECT_PEG] = {"peg", "peg at=(0, 1)", FAMILY_WALL, .outline = outline_peg},
    [OBJECT_ARC] = {"arc", "arc at=(0, 2) r=2 from=180 to=360", FAMILY_WALL, .fault = arc_fault,
                    .outline = outline_arc},
    [OBJECT_PISTON] = {"piston", "piston (0, 4) (3, 4) m=10", FAMILY_WALL, .least_points = 2,
                       .most_points = 2, .fault = wall_fault, .outline = outline_wall},
    [OBJECT_SPRING] = LINK("spring", "spring A (0, 4) k=20", CAROM_SPRING, 2),
    [OBJECT_BUMPER] = LINK("bumper", "bumper A B k=20 length=2", CAROM_BUMPER, 2),
    [OBJECT_ROD] = LINK("rod", "rod A (0, 4)", CAROM_ROD, CAROM_MAX_LEGS + 1),
    [OBJECT_STRING] = LINK("string", "string A (0, 4)", CAROM_STRING, 1000),
    [OBJECT_JOIN] = LINK("join", "join A B", CAROM_JOIN, 2),
    [OBJECT_FIELD] = {"field", "field (0, 0) (4, 3) magnetic=0.5", FAMILY_FIELD,
                      .most_points = CAROM_MAX_FIELD_CORNERS, .fault = field_fault},
    [OBJECT_MARK] = {"mark", "mark label (0, 1) \"start\"", .family = FAMILY_MARK},
};
