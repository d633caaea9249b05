/* Forces beyond gravity and impacts: links, drag, applied forces, and walls that move.
 *
 * See world.h for the conventions. */
#ifndef CAROM_FORCES_H
#define CAROM_FORCES_H

#include <carom/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_LINKS 100000
#define CAROM_MAX_LINKED 128 /* links in one connected group */
#define CAROM_MAX_ATTRACTING                                                                       \
    64 /* balls that attract each other, and pegs that attract; likewise for charges */
#define CAROM_MAX_LEGS 16     /* stretches of one string that have a moving end, or of one lever */
#define CAROM_MAX_MOVING 1000 /* segments and arcs that move */

/* In place of a ball's index. */
#define CAROM_FIXED_POINT SIZE_MAX

/* In a pile, the forces from all the other balls are given as one. */
#define CAROM_REST_OF_PILE UINT32_MAX

/* What acts on a ball by itself. */
typedef struct CaromForcesDef {
    CaromVec2 force;        /* applied, and booked as work */
    double static_friction; /* counts as no less than the kinetic one */
    double drag, drag2;     /* times the speed, and times its square */
    double resistance;      /* against the velocity; it also holds the ball against as much */
    bool sticky;
    double charge;
    CaromFormula force_formula, acceleration_formula; /* vectors, whose effect is booked as work */
    CaromFormula potential_formula; /* in joules, of the ball's own place, mass and charge */
    double reserved[1];
} CaromForcesDef;

typedef enum CaromLinkKind {
    CAROM_SPRING,
    CAROM_BUMPER, /* a spring that only pushes */
    CAROM_ROD,
    CAROM_STRING,
    CAROM_JOIN /* of two things that have stuck together */
} CaromLinkKind;

typedef enum CaromAnchorKind { CAROM_AT_POINT, CAROM_AT_BALL, CAROM_AT_MOVER } CaromAnchorKind;

/* An end of a link, or a pulley on a string. */
typedef struct CaromAnchor {
    CaromAnchorKind kind;
    CaromFormula formula; /* of the time, for a point that moves */
    size_t index;         /* of the ball or the mover */
    CaromVec2 point;      /* on a mover: where that is, less the mover's displacement */
} CaromAnchor;

/* A rod with three or more anchors is a lever: one straight, rigid rod through them all, in any
 * order. They must be in line to three decimals, and all but one must give way to forces. */
typedef struct CaromLinkDef {
    CaromLinkKind kind;
    CaromKind other_kind;     /* of the second end; only a join can have a wall or a peg there */
    size_t ends[2];           /* indices, or CAROM_FIXED_POINT for one of them */
    CaromVec2 point;          /* that fixed point */
    const CaromVec2 *pulleys; /* of a string, from its first end to its second */
    size_t pulley_count;
    double length; /* of a spring or bumper at rest, or a string; negative for the starting one */
    double stiffness, damping; /* a string that has a stiffness is an elastic cord */
    double restitution;        /* of a string */
    const CaromAnchor
        *anchors; /* if there are any, they replace the ends, the point and the pulleys */
    size_t anchor_count;
    double mass; /* of a rod, spread evenly between its outermost anchors */
    double reserved[1];
} CaromLinkDef;

/* What a mover's formula gives, as a function of the time. */
typedef enum CaromDrive {
    CAROM_DRIVE_FORCE,
    CAROM_DRIVE_ACCELERATION,
    CAROM_DRIVE_VELOCITY,
    CAROM_DRIVE_POSITION
} CaromDrive;

/* What carries walls along, without turning. With a finite mass and a track it is a cart. With no
 * track it is a piston: it carries one segment, and moves only along that segment's normal. */
typedef struct CaromMoverDef {
    CaromVec2 velocity;
    CaromVec2 acceleration; /* of a driven wall */
    CaromVec2 force;        /* on a cart or a piston */
    double mass;            /* INFINITY for a driven wall */
    CaromVec2 track;        /* its direction */
    double track_friction;
    CaromFormula formula;
    CaromDrive drive; /* a force if it has a mass, and otherwise one of the others */
} CaromMoverDef;

typedef struct CaromLink {
    CaromLinkKind kind;
    CaromKind other_kind;
    size_t ends[2];        /* a fixed point comes second */
    double length;         /* at present, by way of any pulleys */
    double natural_length; /* as defined, or as found at the start */
    double tension;        /* negative when it pushes; a rod's is that at its middle */
    double energy;
    double angular_velocity; /* of its first stretch, anticlockwise in radians a second */
    double reserved[3];
} CaromLink;

/* A rod or a lever as a rigid body. The other forces on it are the opposites of those that
 * carom_world_forces lists for this link on its balls. */
typedef struct CaromRod {
    CaromVec2 ends[2];          /* its outermost anchors */
    CaromVec2 centre, velocity; /* of its own mass */
    double mass;
    double inertia; /* with its balls: about its pivot, or else about their centre of mass */
    bool has_pivot; /* an anchor that is not a ball */
    CaromVec2 pivot;
    CaromVec2 pivot_force; /* on the rod */
    double reserved[4];
} CaromRod;

typedef struct CaromMover {
    CaromVec2 displacement, velocity;
    double halted_at; /* when it left a ball no room, or INFINITY */
    CaromVec2 acceleration;
    double reserved[2];
} CaromMover;

typedef enum CaromForceKind {
    CAROM_WEIGHT, /* with the ball's own acceleration */
    CAROM_NORMAL,
    CAROM_FRICTION, /* resistance too */
    CAROM_LINK,
    CAROM_DRAG,
    CAROM_APPLIED,
    CAROM_ATTRACTION,
    CAROM_ELECTRIC,
    CAROM_MAGNETIC,
    CAROM_POTENTIAL /* from a potential that is given as a formula */
} CaromForceKind;

typedef struct CaromForce {
    CaromForceKind kind;
    size_t link; /* for CAROM_LINK */
    CaromVec2 force;
    CaromKind other_kind; /* of what the ball touches or is joined to */
    uint32_t other;       /* its index plus one, or 0 for none, or CAROM_REST_OF_PILE */
    double reserved[1];
} CaromForce;

CAROM_API CaromForcesDef carom_forces_def(void);
CAROM_API CaromLinkDef carom_link_def(CaromLinkKind kind);
CAROM_API CaromMoverDef carom_mover_def(void);

/* For so many balls that have been added. */
CAROM_API CaromStatus carom_world_set_forces(CaromWorld *world, size_t first, size_t count,
                                             const CaromForcesDef *def);
/* A peg with a mass attracts, where the world has attraction. 0 takes its mass away. */
CAROM_API CaromStatus carom_world_set_peg_mass(CaromWorld *world, size_t peg, double mass);
/* Its ends must have been added. */
CAROM_API CaromStatus carom_world_add_link(CaromWorld *world, const CaromLinkDef *def);
/* Walls are then put on it by the `mover` of their definition. */
CAROM_API CaromStatus carom_world_add_mover(CaromWorld *world, const CaromMoverDef *def);

/* The links that were added, and then a join for each time that something has stuck. */
CAROM_API size_t carom_world_link_count(const CaromWorld *world);
/* These give all zero for an index out of range. A rod has the index of its link. */
CAROM_API CaromLink carom_world_link(const CaromWorld *world, size_t index);
CAROM_API CaromRod carom_world_rod(const CaromWorld *world, size_t index);
CAROM_API CaromMover carom_world_mover(const CaromWorld *world, size_t index);

/* The forces on a ball, which sum to its mass times its acceleration. Writes the first `capacity`
 * of them, and returns how many there are. Those that are zero are left out. */
CAROM_API size_t carom_world_forces(const CaromWorld *world, size_t ball, CaromForce *forces,
                                    size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
