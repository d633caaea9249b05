/* The kinds of object in a scene, and the ids of objects. */
#ifndef SCENE_DATA_OBJECTS_H
#define SCENE_DATA_OBJECTS_H

#include "base/array.h"
#include "physics/core/shape.h"

#include <carom/forces.h>
#include <carom/formulas.h>

/* For a list whose rows each start with an enumerator, and so make both an enum and its table. */
#define AS_ENUMERATOR(id, ...) id,
#define AS_SECOND(id, second) second,
#define AS_STRUCT(id, ...) {__VA_ARGS__},

/* Kinds of one family are stored alike, and take much the same options. */
typedef enum {
    FAMILY_BALL,
    FAMILY_FILL,
    FAMILY_WALL,
    FAMILY_LINK,
    FAMILY_FIELD,
    FAMILY_MARK
} Family;

typedef struct {
    const char *name, *example;
    Family family;
    size_t least_points, most_points; /* for a link, its ends count too */
    CaromLinkKind link_kind;
    bool is_closed;
} ObjectType;

#define OBJECT_LIST(ROW)                                                                           \
    ROW(OBJECT_BALL, "ball", "ball at=(0, 1)", .family = FAMILY_BALL)                              \
    ROW(OBJECT_FILL, "fill", "fill (0, 0) (9, 9) n=20", FAMILY_FILL, 2, .most_points = 2)          \
    ROW(OBJECT_WALL, "wall", "wall (0, 3) (4, 0)", FAMILY_WALL, 2, .most_points = SIZE_MAX)        \
    ROW(OBJECT_POLYGON, "polygon", "polygon (0, 0) (4, 0) (0, 3)", FAMILY_WALL, 3, SIZE_MAX,       \
        .is_closed = true)                                                                         \
    ROW(OBJECT_BOX, "box", "box (0, 0) (16, 9)", FAMILY_WALL, 2, 2, .is_closed = true)             \
    ROW(OBJECT_PEG, "peg", "peg at=(0, 1)", .family = FAMILY_WALL)                                 \
    ROW(OBJECT_ARC, "arc", "arc at=(0, 2) r=2 from=180 to=360", .family = FAMILY_WALL)             \
    ROW(OBJECT_PISTON, "piston", "piston (0, 4) (3, 4) m=10", FAMILY_WALL, 2, .most_points = 2)    \
    ROW(OBJECT_SPRING, "spring", "spring A (0, 4) k=20", FAMILY_LINK, 2, 2,                        \
        .link_kind = CAROM_SPRING)                                                                 \
    ROW(OBJECT_BUMPER, "bumper", "bumper A B k=20 length=2", FAMILY_LINK, 2, 2,                    \
        .link_kind = CAROM_BUMPER)                                                                 \
    ROW(OBJECT_ROD, "rod", "rod A (0, 4)", FAMILY_LINK, 2, CAROM_MAX_LEGS + 1,                     \
        .link_kind = CAROM_ROD)                                                                    \
    ROW(OBJECT_STRING, "string", "string A (0, 4)", FAMILY_LINK, 2, 1000,                          \
        .link_kind = CAROM_STRING)                                                                 \
    ROW(OBJECT_JOIN, "join", "join A B", FAMILY_LINK, 2, 2, .link_kind = CAROM_JOIN)               \
    ROW(OBJECT_FIELD, "field", "field (0, 0) (4, 3) magnetic=0.5", FAMILY_FIELD,                   \
        .most_points = CAROM_MAX_FIELD_CORNERS)                                                    \
    ROW(OBJECT_MARK, "mark", "mark label (0, 1) \"start\"", .family = FAMILY_MARK)

typedef enum { OBJECT_LIST(AS_ENUMERATOR) OBJECT_COUNT } ObjectKind;

/* It is in options.c, with the other tables of the language. */
extern const ObjectType OBJECTS[OBJECT_COUNT];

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
