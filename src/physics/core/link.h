/* What a world has beyond balls and fixtures: links, movers, and the forces on single balls. */
#ifndef PHYSICS_CORE_LINK_H
#define PHYSICS_CORE_LINK_H

#include "physics/core/body.h"

#include <carom/forces.h>

#define NO_LINK UINT32_MAX

/* A string has the most: its length, and a pulley for each ball to stop against. */
enum { MOST_LINK_CONSTRAINTS = 3 };

typedef enum {
    LINK_SPRING = CAROM_SPRING,
    LINK_BUMPER = CAROM_BUMPER,
    LINK_ROD = CAROM_ROD,
    LINK_STRING = CAROM_STRING,
    LINK_JOIN = CAROM_JOIN,
    LINK_GUIDE, /* keeps a piston on its normal */
    LINK_STOP,  /* keeps a piston from passing a wall */
} LinkKind;

/* Its span is the first end's position, less the second's, less the anchor. */
typedef struct {
    LinkKind kind;
    Id ends[2];       /* bodies; the second is NO_ID for a fixed point or a fixed wall */
    uint32_t next[2]; /* link of each end */
    Id fixture;       /* that a join or a stop is against, or NO_ID */
    Vec anchor;
    Vec normal;         /* of a join, a guide or a stop */
    Vec pulleys[2];     /* the nearest to each end */
    double idle_length; /* of the legs of a string that have no ball at either end */
    bool has_pulleys;
    double length, stiffness, damping, restitution;
    double forces[MOST_LINK_CONSTRAINTS]; /* of its constraints, while it is in the resting set */
} Link;

static inline bool link_is_elastic(const Link *link)
{
    return link->kind == LINK_SPRING || link->kind == LINK_BUMPER;
}

static inline uint32_t link_next(const Link *link, Id end)
{
    return link->next[link->ends[0] != end];
}

static inline Id link_other_end(const Link *link, Id end)
{
    return link->ends[link->ends[0] == end];
}

/* Each body has these, if anything in its world has any. */
typedef struct {
    Vec gravity; /* with its own acceleration; this and the force make up its free acceleration */
    Vec force;   /* applied */
    Vec origin;  /* from which that force's work is counted */
    double static_friction, drag, drag2, resistance;
    uint32_t first_link;
} Extras;

/* A mover has a body, after those of the balls, whose position is how far it has moved. */
typedef struct {
    CaromMoverDef def;
    Id first_fixture;   /* or NO_ID */
    double halted_at;   /* in time since the start, or INFINITY */
    bool is_overloaded; /* it must halt before time goes on: see solver/overload.h */
} Mover;

/* A peg with a mass. */
typedef struct {
    Id peg;
    double mass;
} Attractor;

#endif
