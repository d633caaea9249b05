/* Fixtures: the walls and pegs that balls strike. */
#ifndef PHYSICS_CORE_SHAPE_H
#define PHYSICS_CORE_SHAPE_H

#include "base/numeric.h"

#include <carom/world.h>

typedef enum { SHAPE_SEGMENT, SHAPE_DISC, SHAPE_ARC } Shape;

/* Anticlockwise between two unit vectors. If they are the same, it is the whole turn. */
typedef struct {
    Vec from, to;
} Sector;

/* A disc or an arc has its centre for both ends, and a segment has no radius. One that moves is
 * kept where it started, and a ball is seen from its carrier. */
typedef struct {
    Vec start, end;
    Vec direction; /* a unit vector */
    double length, radius;
    double restitution, friction; /* or CAROM_FROM_BALL */
    double until;                 /* in time since the start */
    double impulse;               /* along the normals, as far as it has been booked */
    uint32_t number;              /* its index among those of its CaromKind */
    uint32_t carrier;             /* its mover's body, or UINT32_MAX */
    Shape shape;
    bool gone; /* it has vanished, been removed, or lies wholly on other walls */
    bool is_removed;
    bool sticky, is_half;
    double mass;            /* of a peg that attracts, or 0 */
    double charge;          /* of a peg */
    double static_friction; /* or CAROM_FROM_BALL */
    double temperature;     /* negative unless it is hot */
    Sector sector;          /* of an arc */
    uint32_t other_half;    /* of an arc that has been cut in two, as an Id; otherwise UINT32_MAX */
} Fixture;

static inline bool is_peg(const Fixture *fixture)
{
    return fixture->shape == SHAPE_DISC;
}

static inline CaromKind shape_kind(Shape shape)
{
    return shape == SHAPE_DISC ? CAROM_PEG : CAROM_WALL;
}

static inline bool fixture_moves(const Fixture *fixture)
{
    return fixture->carrier != UINT32_MAX;
}

/* Whether it is there, and stays in one place. One that moves is everybody's neighbour. */
static inline bool fixture_is_placed(const Fixture *fixture)
{
    return !fixture->gone && !fixture_moves(fixture);
}

/* The normal of a segment's line that points toward a position, and how far away that is. */
static inline Vec line_normal(const Fixture *segment, Vec position, double *distance)
{
    const double height = carom_cross(segment->direction, carom_sub(position, segment->start));
    *distance = fabs(height);
    return carom_scale(carom_perp(segment->direction), copysign(1, height));
}

static inline bool sector_is_whole(Sector sector)
{
    return vec_equal(sector.from, sector.to);
}

static inline bool sector_holds(Sector sector, Vec direction)
{
    const bool is_past_start = carom_cross(sector.from, direction) >= 0;
    const bool is_before_end = carom_cross(direction, sector.to) >= 0;
    if (carom_cross(sector.from, sector.to) > 0)
        return is_past_start && is_before_end;
    return is_past_start || is_before_end;
}

/* The nearer of its two edges. */
static inline Vec sector_edge(Sector sector, Vec direction)
{
    return carom_dot(direction, carom_sub(sector.from, sector.to)) > 0 ? sector.from : sector.to;
}

static inline Vec arc_nearest(Vec centre, double radius, Sector sector, Vec point)
{
    const Vec direction = carom_normalise(carom_sub(point, centre));
    const bool is_over_face = !vec_is_zero(direction) && sector_holds(sector, direction);
    return carom_add_scaled(centre, is_over_face ? direction : sector_edge(sector, direction),
                            radius);
}

/* The nearest point of a wall, or the centre of a peg. */
static inline Vec fixture_nearest(const Fixture *fixture, Vec point)
{
    return fixture->shape == SHAPE_ARC
               ? arc_nearest(fixture->start, fixture->radius, fixture->sector, point)
               : carom_nearest_on_segment(point, fixture->start, fixture->end);
}

/* How far a point is from the fixture's surface; negative inside a disc. */
static inline double fixture_distance(const Fixture *fixture, Vec point)
{
    return carom_length(carom_sub(point, fixture_nearest(fixture, point))) -
           (is_peg(fixture) ? fixture->radius : 0);
}

#endif
