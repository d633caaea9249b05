/* What a world has beyond balls and fixtures: links, movers, and the forces on single balls. */
#ifndef PHYSICS_CORE_LINK_H
#define PHYSICS_CORE_LINK_H

#include "physics/core/ball_forces.h"
#include "physics/core/body.h"
#include "physics/core/tape.h"

#include <carom/forces.h>

#define NO_LINK UINT32_MAX

typedef enum {
    LINK_SPRING = CAROM_SPRING,
    LINK_BUMPER = CAROM_BUMPER,
    LINK_ROD = CAROM_ROD,
    LINK_STRING = CAROM_STRING,
    LINK_JOIN = CAROM_JOIN,
    /* The engine adds these for itself. */
    LINK_GUIDE,  /* keeps a cart or a piston on its track */
    LINK_STOP,   /* keeps a piston from passing a wall */
    LINK_PULLEY, /* keeps a ball from passing a pulley of its string */
    LINK_READS,  /* keeps a ball in the island of one that its formula names */
} LinkKind;

/* A straight stretch between two bodies. Its span is the position of `a`, less that of `b`, less
 * the anchor. `b` is NO_ID for a fixed point, which is then the anchor. */
typedef struct {
    Id a, b;
    Vec anchor;
} Leg;

/* A leg of a link. Those of a lever all run from its base, and the first is the longest. */
typedef struct {
    Leg leg;
    Vec ratio;        /* of a lever's later leg to its first, as a complex number */
    double forces[2]; /* of the constraints that begin with it, while it is in a pile */
} LinkLeg;

typedef struct {
    LinkKind kind;
    uint32_t number;               /* by which the public functions know it, or NO_LINK */
    Id ends[2];                    /* the first gives way to forces; the second may be NO_ID */
    uint32_t first_leg, leg_count; /* only pulleys and levers make more than one */
    Id fixture;                    /* that a join or a stop is against, or NO_ID */
    uint32_t string;               /* whose pulley this is */
    Vec normal;                    /* of a join, a guide or a stop */
    bool has_pulleys, is_attached;
    double idle_length; /* of a string between its fixed points */
    double length, stiffness, damping, restitution;
    double friction; /* of a guide */
    double mass;     /* of a rod */
    Vec base;        /* of a rod: where its first leg starts, from that leg's `b` */
} Link;

static inline bool link_is_elastic(const Link *link)
{
    return link->kind == LINK_SPRING || link->kind == LINK_BUMPER || link->stiffness > 0;
}

/* Whether it acts by constraints, and so passes a jerk on at once. */
static inline bool link_is_rigid(const Link *link)
{
    return !link_is_elastic(link) && link->kind != LINK_READS;
}

/* A rod, or a string that cannot stretch. */
static inline bool link_is_tie(const Link *link)
{
    return link->kind < LINK_JOIN && link_is_rigid(link);
}

/* Whether its legs are the places of things on one rigid rod, and not stretches that follow on. */
static inline bool link_is_lever(const Link *link)
{
    return link->kind == LINK_ROD && link->leg_count > 1;
}

/* The fixture or the body that it ties this end to, or NO_ID. */
static inline Id link_far_end(const Link *link, Id end)
{
    return link->fixture != NO_ID ? link->fixture : link->ends[link->ends[0] == end];
}

/* An entry in a body's list of links. */
typedef struct {
    uint32_t link, next;
} Attachment;

/* Each body has these, if anything in its world needs them. */
typedef struct {
    Vec acceleration; /* its own; this, gravity and the force make up its free acceleration */
    CaromForcesDef forces;
    Vec origin; /* where the applied force had done `work` */
    double work;
    double typical_mass; /* for a ball with none: the least among the bodies that it is linked to */
    uint32_t first_attachment;
    uint32_t index; /* by which the public functions know a mover, or a ball added after one */
} Forcing;

typedef struct {
    CaromMoverDef def;
    Vec track;        /* along which it slides, if it has a mass */
    Vec centre;       /* where its weight acted before it had moved */
    Id body;          /* whose position is how far it has moved */
    Id first_fixture; /* or NO_ID */
    Id crushed;       /* a ball that it leaves no room, so that it must halt; or NO_ID */
    double halted_at; /* in time since the start, or INFINITY */
    bool is_on_rod;   /* it is half of a rod's mass, and carries no walls: see objects/links.h */
    bool is_removed;
} Mover;

static inline bool has_mass(const Mover *mover)
{
    return mover->def.mass < INFINITY;
}

static inline bool is_cart(const Mover *mover)
{
    return has_mass(mover) && !vec_is_zero(mover->def.track);
}

typedef struct {
    CaromFieldDef def; /* whose corners are these */
    Vec corners[CAROM_MAX_FIELD_CORNERS];
    uint32_t number;
} ForceField;

/* A ball or a peg that acts at a distance. */
typedef struct {
    Id id;
    double strength; /* its mass or its charge */
} Source;

/* The sources of one inverse-square law. The pegs come first. */
typedef struct {
    ARRAY(Source) list;
    size_t peg_count;
    double constant; /* positive for attraction; 0 if the law is off */
    bool is_electric;
} Sources;

#endif
