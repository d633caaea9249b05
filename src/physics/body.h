/* The things in a world: balls, which move, and fixtures, which do not. */
#ifndef PHYSICS_BODY_H
#define PHYSICS_BODY_H

#include "base/array.h"
#include "physics/motion.h"

#include <stdint.h>

/* A ball's index, or a fixture's index plus FIRST_FIXTURE. */
typedef uint32_t Id;
typedef ARRAY(Id) IdList;

#define FIRST_FIXTURE ((Id)1 << 30)
#define NO_ID UINT32_MAX

static inline bool is_fixture(Id id)
{
    return id >= FIRST_FIXTURE;
}

/* Some ids in world->scratch.neighbours, which may move as it grows. */
typedef struct {
    uint32_t first, count;
} Neighbours;

typedef enum {
    MODE_FLYING,
    MODE_SLIDING,  /* held by straight walls alone, moving or not: slide.c */
    MODE_CROWDED,  /* in curved contact, and solved at ticks: crowd.c */
    MODE_ASLEEP,   /* was crowded, and has stopped */
    MODE_UNPLACED, /* waits for its fill */
} Mode;

typedef struct {
    int32_t x, y;
} Cell;

/* What a neighbour needs to know about a ball: exactly one cache line. */
typedef struct {
    Vec position, velocity; /* at `time`, when its motion last changed */
    double time;
    double radius;
    Cell cell;
    Id next_in_chain;  /* of a full bucket */
    uint8_t mode;      /* a Mode */
    uint8_t exit_side; /* the Side by which it will leave its cell */
    bool falling;      /* its acceleration is the world's gravity */
    bool ghost : 1;
    bool has_allowance : 1;
} Body;

/* The rest of a ball. What a gas needs comes first. */
typedef struct {
    double look_time; /* when it may next touch something */
    Id partner;       /* what that probably is; only a hint */
    uint32_t party;   /* while an instant is resolved, its index there plus one; otherwise 0 */
    double mass, restitution, friction;
    Vec acceleration;
    Vec pull;           /* the acceleration that it would have in free flight */
    double wall_force;  /* what it presses on segments with */
    double last_impact; /* when it last lost energy in an impact */
    uint32_t rattles;   /* such impacts in a row with next to no flight between them */
    /* Flying: the last fixture that it struck. Sliding: its segment. Crowded: its index in
     * the crowd. Asleep: the next of its group. */
    uint32_t link;
} Traits;

/* A segment, or a peg: a segment of no length with a radius. */
typedef struct {
    Vec start, end;
    Vec direction; /* a unit vector */
    double length, radius;
    double restitution, friction; /* or CAROM_FROM_BALL */
    double until;                 /* in time since the start */
    uint32_t number;              /* its index among the segments, or among the pegs */
    bool gone;
} Fixture;

static inline bool is_peg(const Fixture *fixture)
{
    return fixture->radius > 0;
}

/* The normal of a segment's line that points toward a position, and how far away that is. */
static inline Vec line_normal(const Fixture *segment, Vec position, double *distance)
{
    const double height = carom_cross(segment->direction, carom_sub(position, segment->start));
    *distance = fabs(height);
    return carom_scale(carom_perp(segment->direction), copysign(1, height));
}

#endif
