/* The objects of a scene, and their shapes. */
#ifndef SCENE_DATA_OBJECTS_H
#define SCENE_DATA_OBJECTS_H

#include "base/array.h"
#include "physics/core/shape.h"

#include <carom/forces.h>
#include <carom/formulas.h>

/* The pieces that walls are made of. */

/* A segment; or a disc or an arc, with its centre for both ends. */
typedef struct {
    Shape shape;
    Vec start, end;
    double radius;
    Sector sector;  /* of an arc */
    uint32_t index; /* in the world; users number it from 1 */
} Piece;

typedef ARRAY(Piece) PieceList;

/* Of a segment or an arc; for a disc, its centre. */
static inline Vec piece_nearest(const Piece *piece, Vec point)
{
    return piece->shape == SHAPE_ARC
               ? arc_nearest(piece->start, piece->radius, piece->sector, point)
               : carom_nearest_on_segment(point, piece->start, piece->end);
}

/* 0 unless it is a disc. */
static inline double piece_thickness(const Piece *piece)
{
    return piece->shape == SHAPE_DISC ? piece->radius : 0;
}

/* The middle of a segment or of an arc's curve; for a disc, its centre. */
Vec piece_middle(const Piece *piece);
/* In radians, above 0 and up to a whole turn. */
double piece_sweep(const Piece *arc);
/* Of a segment or of an arc's curve. */
double piece_length(const Piece *piece);
void piece_take_in(Rect *rect, const Piece *piece);

/* How far a point is from the piece's surface; negative inside a disc. */
static inline double piece_distance(const Piece *piece, Vec point)
{
    return carom_length(carom_sub(point, piece_nearest(piece, point))) - piece_thickness(piece);
}

static inline Piece piece_moved(Piece piece, Vec displacement)
{
    piece.start = carom_add(piece.start, displacement);
    piece.end = carom_add(piece.end, displacement);
    return piece;
}

/* A chain of points, with its corners sharp or rounded. */
typedef struct {
    const Vec *points;
    size_t count;
    bool is_closed;
    double round; /* the radius of each corner, or 0 */
} Chain;

/* The kinds of object in a scene. A kind of wall only has to say what pieces it is made of:
 * building, drawing and measuring all go by the pieces. */

typedef enum {
    OBJECT_BALL,
    OBJECT_FILL,
    OBJECT_WALL,
    OBJECT_POLYGON,
    OBJECT_BOX,
    OBJECT_PEG,
    OBJECT_ARC,
    OBJECT_PISTON,
    OBJECT_SPRING,
    OBJECT_BUMPER,
    OBJECT_ROD,
    OBJECT_STRING,
    OBJECT_JOIN,
    OBJECT_FIELD,
    OBJECT_MARK,
    OBJECT_COUNT
} ObjectKind;

/* Kinds of one family are stored alike, and take much the same options. */
typedef enum {
    FAMILY_BALL,
    FAMILY_FILL,
    FAMILY_WALL,
    FAMILY_LINK,
    FAMILY_FIELD,
    FAMILY_MARK
} Family;

/* What a statement says of where its object is. */
typedef struct {
    const Vec *points;
    size_t count;
    Vec centre;
    double radius;
    double from, to; /* degrees */
    double round;    /* the radius of its corners */
} Geometry;

typedef struct {
    const char *name, *example;
    Family family;
    CaromLinkKind link_kind;
    bool is_closed;
    size_t least_points, most_points; /* for a link, its ends count too */
    /* What is wrong with the geometry, or NULL. The member may be NULL too. */
    const char *(*fault)(Geometry geometry);
    /* For a wall: appends its pieces. */
    void (*outline)(Geometry geometry, PieceList *pieces);
} ObjectType;

extern const ObjectType OBJECTS[OBJECT_COUNT];

static inline bool points_coincide(Vec a, Vec b)
{
    return carom_length(carom_sub(a, b)) < CAROM_SMALLEST;
}

/* The id of an object, as users write it in ball2. Numbers count from 1 and are never used again.
 * A statement may name an object before it has a number, so there the id may be that of a name. */
typedef struct {
    ObjectKind kind;
    uint32_t number;
} Reference;

/* Added to the index of a name, in place of a number. */
#define BY_NAME ((uint32_t)1 << 31)

static inline Family family_of(Reference object)
{
    return OBJECTS[object.kind].family;
}

static inline bool reference_equal(Reference a, Reference b)
{
    return a.kind == b.kind && a.number == b.number;
}

#endif
