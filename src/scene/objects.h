/* The kinds of object in a scene. A kind of wall only has to say what pieces it is made of:
 * building, drawing and measuring all go by the pieces. */
#ifndef SCENE_OBJECTS_H
#define SCENE_OBJECTS_H

#include "base/array.h"
#include "physics/core/shape.h"

typedef enum {
    OBJECT_BALL,
    OBJECT_FILL,
    OBJECT_WALL,
    OBJECT_POLYGON,
    OBJECT_BOX,
    OBJECT_PEG,
    OBJECT_COUNT
} ObjectKind;

/* Kinds of one family are stored alike, and take much the same options. */
typedef enum { FAMILY_BALL, FAMILY_FILL, FAMILY_WALL } Family;

/* A segment, or a disc with its centre for both ends. */
typedef struct {
    Shape shape;
    Vec start, end;
    double radius;
} Piece;

typedef ARRAY(Piece) PieceList;

/* What a statement says of where its object is. */
typedef struct {
    const Vec *points;
    size_t count;
    Vec centre;
    double radius;
} Geometry;

typedef struct {
    const char *name, *example;
    Family family;
    bool is_closed;
    size_t least_points, most_points;
    /* What is wrong with the geometry, or NULL. The member may be NULL too. */
    const char *(*fault)(Geometry geometry);
    /* For a wall: appends its pieces. False when memory runs out. */
    bool (*outline)(Geometry geometry, PieceList *pieces);
} ObjectType;

extern const ObjectType OBJECTS[OBJECT_COUNT];

static inline bool points_coincide(Vec a, Vec b)
{
    return carom_length(carom_sub(a, b)) < CAROM_SMALLEST;
}

/* How far a point is from the piece's surface; negative inside a disc. */
static inline double piece_distance(const Piece *piece, Vec point)
{
    return carom_length(
               carom_sub(point, carom_nearest_on_segment(point, piece->start, piece->end))) -
           piece->radius;
}

#endif
