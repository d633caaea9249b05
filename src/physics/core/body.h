/* A ball, as the engine keeps it. */
#ifndef PHYSICS_CORE_BODY_H
#define PHYSICS_CORE_BODY_H

#include "base/array.h"
#include "physics/core/motion.h"
#include "physics/core/shape.h"

#include <assert.h>
#include <stdint.h>

/* A body's index, or a fixture's index plus FIRST_FIXTURE. A body is a ball or a mover. */
typedef uint32_t Id;
typedef ARRAY(Id) IdList;

#define FIRST_FIXTURE ((Id)1 << 30)
#define NO_ID UINT32_MAX
#define NO_LOAD UINT32_MAX

static inline bool is_fixture(Id id)
{
    return id >= FIRST_FIXTURE;
}

/* A stretch of a list, whose items may move as it grows. */
typedef struct {
    const IdList *list;
    uint32_t first, count;
    bool uses_tree; /* only the nearest fixtures are listed; the others are in the fixture tree */
} Neighbours;

static inline Id neighbour(Neighbours neighbours, size_t index)
{
    return neighbours.list->items[neighbours.first + index];
}

/* How a body's motion is worked out. Only islands/mode.c changes it. */
typedef enum {
    MODE_FLYING,  /* a parabola */
    MODE_SLIDING, /* a parabola along a straight wall, or at rest on one or two */
    MODE_SERIES,  /* a Taylor series, shared with its island */
    MODE_PILE,    /* contact steps, shared with its pile */
    MODE_ASLEEP,  /* its pile has come to rest */
    MODE_DRIVEN,  /* it carries walls, whatever they hit */
    MODE_ABSENT,  /* it has no place yet, or has been removed */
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
    Id next_in_chain;      /* of a full bucket */
    uint8_t mode;          /* a Mode */
    uint8_t exit_side : 3; /* the Side by which it will leave its cell */
    bool is_mover : 1;
    bool is_point : 1;        /* its radius is only a skin: see objects/placing.h */
    bool follows_formula : 1; /* it is driven, along a path of its own */
    bool falling;             /* its acceleration is the world's gravity */
    bool in_moving_frame : 1; /* of the grid */
    uint8_t level : 2;        /* of the grid */
    bool ghost : 1;
    bool has_initial_gap : 1;
    bool curving : 1;    /* it is on a path, and that is no parabola */
    bool needs_path : 1; /* it has links or forces that vary, even when it touches nothing */
    bool sticky : 1;
} Body;

static_assert(sizeof(Body) == 64, "a larger body would straddle two cache lines");

/* The rest of a ball. What a gas needs comes first. */
typedef struct {
    double check_time;    /* when it may next touch something */
    Id partner;           /* what that probably is; only a hint */
    uint32_t participant; /* while an instant is resolved, its index there plus one; otherwise 0 */
    double mass, restitution, friction;
    Vec acceleration;
    Vec free_acceleration; /* what it would have if it touched nothing */
    double backlog_time;   /* see islands/progress.h */
    float backlog;
    uint32_t first_load; /* in the ledger, or NO_LOAD */
    uint32_t index;      /* in the solver, if that says so too: see solver/system.h */
    union {
        Id support;     /* the segment that it slides on */
        uint32_t path;  /* that it follows */
        uint32_t pile;  /* that it is in */
        Id next_asleep; /* in the ring of its sleeping island */
    };
    uint32_t member;    /* its index in its pile */
    Vec friction_force; /* in a pile, the sum of those from other balls */
} Dynamics;

/* The gap of a pair so deep in each other that they take no notice until they part. */
#define GAP_IGNORED (-INFINITY)

/* The gap at which a pair counts as touching: see narrowphase.h. Two balls have an entry each. */
typedef struct {
    Id ball, other;
    double gap; /* 0 once they have parted */
} InitialGap;

#endif
