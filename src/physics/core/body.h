/* A ball, as the engine keeps it. */
#ifndef PHYSICS_CORE_BODY_H
#define PHYSICS_CORE_BODY_H

#include "base/array.h"
#include "physics/core/motion.h"
#include "physics/core/shape.h"

#include <stdint.h>

/* A body's index, or a fixture's index plus FIRST_FIXTURE. Bodies are balls, and then movers. */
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

typedef enum {
    MODE_FLYING,
    MODE_SLIDING,  /* held by straight walls alone, moving or not: slide.c */
    MODE_RESTING,  /* in a pile: resting.c */
    MODE_ASLEEP,   /* was resting, and has stopped */
    MODE_ON_PATH,  /* its forces vary, or depend on those of others: groups/group.h */
    MODE_DRIVEN,   /* it carries walls, whatever they hit */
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
    Id next_in_chain;         /* of a full bucket */
    uint8_t mode;             /* a Mode */
    uint8_t exit_side;        /* the Side by which it will leave its cell */
    bool falling;             /* its acceleration is the world's gravity */
    bool in_moving_frame : 1; /* of the grid */
    uint8_t level : 2;        /* of the grid */
    bool ghost : 1;
    bool has_initial_gap : 1;
    bool curving : 1;    /* it is on a path, and that is no parabola */
    bool needs_path : 1; /* it has links or forces that vary, even when it touches nothing */
    bool sticky : 1;
} Body;

/* The rest of a ball. What a gas needs comes first. */
typedef struct {
    double check_time;    /* when it may next touch something */
    Id partner;           /* what that probably is; only a hint */
    uint32_t participant; /* while an instant is resolved, its index there plus one; otherwise 0 */
    double mass, restitution, friction;
    Vec acceleration;
    Vec free_acceleration;  /* what it would have if it touched nothing */
    double last_impact;     /* when it last lost energy in an impact */
    uint32_t rapid_impacts; /* such impacts in a row with next to no flight between them */
    uint32_t first_load;    /* in the ledger, or NO_LOAD */
    Id last_fixture;        /* that it struck or slid on */
    Id support;             /* while it slides, its segment */
    uint32_t member;        /* while it rests, its index in the resting set */
    Id next_asleep;         /* while it sleeps, the next in the ring of its island */
    uint32_t path;          /* while it is on one, the index of that */
    uint32_t particle;      /* while a group is formed, its index there; otherwise 0 */
    Vec friction_force;     /* while it rests or sleeps, the sum of those from other balls */
} Traits;

/* The gap of a pair so deep in each other that they take no notice until they part. */
#define GAP_IGNORED (-INFINITY)

/* The gap at which a pair counts as touching: see initial_gap.h. Two balls have an entry each. */
typedef struct {
    Id ball, other;
    double gap; /* 0 once they have parted */
} InitialGap;

#endif
