/* The kinds of object in a scene, and the ids of objects. */
#ifndef SCENE_DATA_OBJECTS_H
#define SCENE_DATA_OBJECTS_H

#include "base/array.h"
#include "physics/core/shape.h"

#include <carom/forces.h>
#include <carom/formulas.h>

/* For a list whose rows each start with an enumerator, and so make both an enum and its table. */
#define AS_ENUMERATOR(id, ...) id,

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

typedef struct {
    const char *name, *example;
    Family family;
    size_t least_points, most_points; /* for a link, its ends count too */
    CaromLinkKind link_kind;
    bool is_closed;
} ObjectType;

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
