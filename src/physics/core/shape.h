/* Fixtures: the things that balls strike and that do not move. */
#ifndef PHYSICS_CORE_SHAPE_H
#define PHYSICS_CORE_SHAPE_H

#include "base/numeric.h"

#include <carom/world.h>

typedef enum { SHAPE_SEGMENT, SHAPE_DISC } Shape;

/* A disc has its centre for both ends, and a segment has no radius. */
typedef struct {
    Vec start, end;
    Vec direction; /* a unit vector */
    double length, radius;
    double restitution, friction; /* or CAROM_FROM_BALL */
    double until;                 /* in time since the start */
    double impulse;               /* along the normals, as far as it has been booked */
    uint32_t number;              /* its index among those of its CaromKind */
    Shape shape;
    bool gone;
} Fixture;

static inline CaromKind shape_kind(Shape shape)
{
    switch (shape) {
    case SHAPE_SEGMENT:
        break;
    case SHAPE_DISC:
        return CAROM_PEG;
    }
    return CAROM_WALL;
}

static inline bool is_peg(const Fixture *fixture)
{
    return fixture->shape == SHAPE_DISC;
}

/* The normal of a segment's line that points toward a position, and how far away that is. */
static inline Vec line_normal(const Fixture *segment, Vec position, double *distance)
{
    const double height = carom_cross(segment->direction, carom_sub(position, segment->start));
    *distance = fabs(height);
    return carom_scale(carom_perp(segment->direction), copysign(1, height));
}

#endif
