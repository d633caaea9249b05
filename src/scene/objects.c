#include "scene/objects.h"

#include <stdint.h>

static const char *rectangle_fault(Geometry geometry)
{
    const Vec size = rect_size(rect_between(geometry.points[0], geometry.points[1]));
    return lesser(size.x, size.y) < CAROM_SMALLEST ? "this rectangle has no area" : NULL;
}

/* A polygon closes by itself, so a last point that repeats the first does not count. */
static size_t corner_count(Geometry geometry)
{
    return geometry.count -
           points_coincide(geometry.points[0], geometry.points[geometry.count - 1]);
}

static const char *polygon_fault(Geometry geometry)
{
    return corner_count(geometry) < 3 ? "a polygon takes at least 3 different points" : NULL;
}

static bool add_segments(const Vec *points, size_t count, size_t segments, PieceList *pieces)
{
    for (size_t i = 0; i < segments; i++)
        if (!ARRAY_PUSH(*pieces, (Piece){SHAPE_SEGMENT, points[i], points[(i + 1) % count], 0}))
            return false;
    return true;
}

static bool outline_wall(Geometry geometry, PieceList *pieces)
{
    return add_segments(geometry.points, geometry.count, geometry.count - 1, pieces);
}

static bool outline_polygon(Geometry geometry, PieceList *pieces)
{
    return add_segments(geometry.points, corner_count(geometry), corner_count(geometry), pieces);
}

static bool outline_box(Geometry geometry, PieceList *pieces)
{
    const Rect box = rect_between(geometry.points[0], geometry.points[1]);
    const Vec corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    return add_segments(corners, COUNT_OF(corners), COUNT_OF(corners), pieces);
}

static bool outline_peg(Geometry geometry, PieceList *pieces)
{
    return ARRAY_PUSH(*pieces,
                      (Piece){SHAPE_DISC, geometry.centre, geometry.centre, geometry.radius});
}

const ObjectType OBJECTS[OBJECT_COUNT] = {
    [OBJECT_BALL] = {"ball", "ball at=(0, 1)", FAMILY_BALL, .most_points = 0},
    [OBJECT_FILL] = {"fill", "fill (0, 0) (9, 9) n=20", FAMILY_FILL, .least_points = 2,
                     .most_points = 2, .fault = rectangle_fault},
    [OBJECT_WALL] = {"wall", "wall (0, 3) (4, 0)", FAMILY_WALL, .least_points = 2,
                     .most_points = SIZE_MAX, .outline = outline_wall},
    [OBJECT_POLYGON] = {"polygon", "polygon (0, 0) (4, 0) (0, 3)", FAMILY_WALL, .least_points = 3,
                        .most_points = SIZE_MAX, .fault = polygon_fault, .outline = outline_polygon,
                        .is_closed = true},
    [OBJECT_BOX] = {"box", "box (0, 0) (16, 9)", FAMILY_WALL, .least_points = 2, .most_points = 2,
                    .fault = rectangle_fault, .outline = outline_box, .is_closed = true},
    [OBJECT_PEG] = {"peg", "peg at=(0, 1)", FAMILY_WALL, .outline = outline_peg},
};
