/* A world of balls, walls and pegs.
 *
 * Create it, add objects, start it, then advance and read it. Units are SI. Balls, segments and
 * pegs are each indexed from 0 in the order added. Worlds share nothing, and no function prints,
 * exits or reads a clock.
 *
 * Get each ...Def from its function and then set fields: later releases give meaning to the
 * reserved space and add values to the enums. */
#ifndef CAROM_WORLD_H
#define CAROM_WORLD_H

#include <carom/vec2.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define CAROM_API __attribute__((visibility("default")))
#else
#define CAROM_API
#endif

#define CAROM_MAX_BALLS 1000000
#define CAROM_MAX_FIXTURES 100000 /* segments and pegs together */
#define CAROM_LARGEST 1e40        /* the size of any number */
#define CAROM_SMALLEST 1e-40      /* a segment's length, dt, or a radius or mass that is not 0 */

/* A wall's restitution or friction, when the ball's value is to be used. */
#define CAROM_FROM_BALL (-1.0)

/* A work budget that never runs out. */
#define CAROM_UNLIMITED UINT64_MAX

typedef struct CaromWorld CaromWorld;

/* As given by carom_world_insert_formula, or 0 for none. See formulas.h. */
typedef uint32_t CaromFormula;

typedef enum CaromStatus {
    CAROM_OK,
    CAROM_PENDING,     /* the work budget ran out; call again to go on */
    CAROM_IMPACT,      /* stopped at an impact; see carom_world_impacts */
    CAROM_INVALID,     /* a value out of range, or a call out of order */
    CAROM_TOO_MANY,    /* past a limit on objects or on overlapping pairs */
    CAROM_OVERLAP,     /* see carom_world_problems */
    CAROM_NO_ROOM,     /* a fill does not fit; see carom_world_problems */
    CAROM_NO_MEMORY,   /* after this a started world can only be destroyed */
    CAROM_TOO_SHORT,   /* a string does not reach; see carom_world_problems */
    CAROM_NO_ANSWER,   /* links would need an endless tension; see carom_world_problems */
    CAROM_NOT_FINITE,  /* a formula has lost its finite value; see carom_world_fault */
    CAROM_TOO_STIFF,   /* a formula changes too fast to be followed */
    CAROM_JUMP,        /* a formula that must be continuous has jumped; see carom_world_fault */
    CAROM_NO_MASS,     /* a light ball is linked to nothing with a mass; see carom_world_problems */
    CAROM_NOT_IN_LINE, /* the anchors of a lever are not; see carom_world_problems */
    CAROM_UNBALANCED,  /* the forces on a light ball cannot cancel; see carom_world_fault_ball */
    CAROM_MASS_RATIO,  /* linked masses differ too much; see carom_world_fault_ball */
    CAROM_POINT_IN_PILE, /* a point particle is caught in a pile; see carom_world_fault_ball */
} CaromStatus;

typedef enum CaromIntegrator { CAROM_EXACT, CAROM_SEMI_IMPLICIT, CAROM_EULER } CaromIntegrator;

typedef enum CaromKind { CAROM_BALL, CAROM_WALL, CAROM_PEG } CaromKind;

typedef struct CaromWorldDef {
    CaromVec2 gravity;
    double time;   /* the clock at the start */
    double dt;     /* the step of the stepped integrators */
    uint64_t seed; /* for fills */
    CaromIntegrator integrator;
    bool allow_overlap;  /* deeply overlapping pairs ignore each other until they part */
    double attraction;   /* Newton's constant, or 0 */
    bool exact_touching; /* at the start a small gap is a gap, except under a ball that `is_seated`
                          */
    double coulomb;      /* Coulomb's constant; with 0, charges feel only fields */
    double reserved[5];
} CaromWorldDef;

typedef struct CaromBallDef {
    CaromVec2 position, velocity;
    CaromVec2 acceleration; /* added to gravity */
    double radius;          /* 0 for a point particle, which runs on the walls themselves */
    double mass;            /* 0 for a light pulley, knot or end, which must be linked to a mass */
    double restitution;     /* 0 to 1; two balls use the smaller value, as for friction */
    double friction;
    bool ghost; /* hits walls and pegs, passes through balls */
    /* For a point particle that is put on a wall: a direction toward the side that it is on. If
     * this is zero, it is the side that its weight presses on, or else its other forces, or else
     * that which it moves to, or else that toward the middle of the world. */
    CaromVec2 side;
    double reserved[1];
    bool is_seated, is_asleep; /* at the start; see CaromBall */
} CaromBallDef;

typedef struct CaromFillDef {
    CaromBallDef ball;          /* its position is not used */
    CaromVec2 corner, opposite; /* of the rectangle that holds the balls */
    size_t count;
    double speed;         /* added to each ball's velocity, in a random direction */
    double temperature;   /* of Maxwell's velocities, which are added too */
    const size_t *inside; /* segments and arcs, added already, that close around them */
    size_t inside_count;
    double reserved[1];
} CaromFillDef;

/* The surface of a wall or a peg. */
typedef struct CaromWallDef {
    double restitution, friction; /* or CAROM_FROM_BALL */
    double until;                 /* the time at which it vanishes, or INFINITY */
    double static_friction;       /* or CAROM_FROM_BALL, which yields to its own `friction` */
    double temperature;           /* of balls that leave it; negative for an ordinary wall */
    uint32_t mover;               /* the index of its mover plus one, or 0; see forces.h */
    bool sticky;
    double reserved[1];
} CaromWallDef;

typedef struct CaromBall {
    CaromVec2 position, velocity;
    CaromVec2 acceleration; /* from all forces, lasting contacts included */
    double radius, mass;
    bool is_seated; /* it rests on something that it was put very near to, and not exactly on */
    bool is_asleep; /* in a pile that has come to rest */
    bool exists;    /* false once it has been removed, and for an index out of range */
    double reserved[1];
} CaromBall;

typedef struct CaromTotals {
    double kinetic, potential;
    double lost; /* summed from what each impulse and contact force took */
    CaromVec2 momentum;
    double wall_impulse; /* normal impulse on all segments, resting weight included */
    uint64_t impacts;
    double work, heat;          /* put in by applied forces and moving walls, and by hot walls */
    double elastic, attraction; /* their shares of the potential */
    double electric, formula;   /* and those of charges, and of potentials given as formulas */
    double reserved[2];
} CaromTotals;

typedef struct CaromImpact {
    double time;
    size_t ball; /* of two balls, the lower index */
    size_t other;
    CaromKind other_kind;
    CaromVec2 point;
    CaromVec2 normal; /* toward `ball` */
    double impulse;   /* along the normal */
    double lost;
    double restitution;
    CaromVec2 before[2], after[2]; /* velocities of `ball` and of `other` */
    double reserved[4];
} CaromImpact;

#define CAROM_MAX_DEFLECTIONS 16

/* A ball whose motion has been changed, and how it would be now if it had gone on falling freely.
 */
typedef struct CaromDeflection {
    size_t ball;
    CaromVec2 offset; /* from where it is */
    CaromVec2 velocity;
} CaromDeflection;

/* Something that carom_world_start found, or that a change was refused for. */
typedef struct CaromProblem {
    CaromStatus status; /* CAROM_OVERLAP, or CAROM_NO_ROOM for the fill that starts at `ball` */
    CaromKind other_kind;
    size_t ball, other;
    double depth; /* of the overlap; or the distance that a string must span */
    size_t link;  /* for any other status */
    double reserved[1];
} CaromProblem;

/* Which limit a call would have passed, or what a stepped integrator cannot take. */
typedef enum CaromReason {
    CAROM_NO_REASON,
    CAROM_MANY_BALLS,
    CAROM_MANY_FIXTURES,
    CAROM_MANY_MOVING,
    CAROM_MANY_LINKS,
    CAROM_MANY_LINKED,
    CAROM_MANY_LEGS,
    CAROM_MANY_NAMED,
    CAROM_MANY_MASSES,
    CAROM_MANY_CHARGES,
    CAROM_MANY_OVERLAPS,
    CAROM_MANY_FORMULAS,
    CAROM_MANY_FIELDS,
    CAROM_STEPPED_MOVER,
    CAROM_STEPPED_LINK,
    CAROM_STEPPED_WALL,
    CAROM_STEPPED_BALL
} CaromReason;

typedef struct CaromRefusal {
    CaromReason reason;
    CaromKind kind;
    size_t index; /* of the ball, the segment or the peg at fault, or SIZE_MAX */
    size_t link;  /* likewise */
    double reserved[2];
} CaromRefusal;

typedef enum CaromApproximationCause {
    CAROM_NOT_APPROXIMATE,
    CAROM_FRICTION_PARADOX, /* Coulomb's law leaves the forces no answer */
    CAROM_ENDLESS_EVENTS,   /* impacts or switches follow each other without end */
    CAROM_SQUEEZED,         /* a ball is between things over 1e8 times as heavy */
    CAROM_FLAT_LINKAGE,     /* links or contacts are loaded while they lie exactly in line */
} CaromApproximationCause;

/* A moment from which a few balls could not be followed exactly. */
typedef struct CaromApproximation {
    CaromApproximationCause cause;
    size_t ball; /* one of them */
    double time;
    double reserved[2];
} CaromApproximation;

CAROM_API CaromWorldDef carom_world_def(void);
CAROM_API CaromBallDef carom_ball_def(void);
CAROM_API CaromFillDef carom_fill_def(void);
CAROM_API CaromWallDef carom_wall_def(void);
CAROM_API const char *carom_status_text(CaromStatus status);
CAROM_API const char *carom_reason_text(CaromReason reason);
CAROM_API const char *carom_approximation_text(CaromApproximationCause cause);

/* On failure *world is NULL. */
CAROM_API CaromStatus carom_world_create(const CaromWorldDef *def, CaromWorld **world);
/* The copy has the same future, to the last bit. */
CAROM_API CaromStatus carom_world_clone(const CaromWorld *world, CaromWorld **copy);
/* Accepts NULL. */
CAROM_API void carom_world_destroy(CaromWorld *world);

/* These work at any stage; after the start, each is a change, as in changes.h. A call that fails
 * adds nothing. */
CAROM_API CaromStatus carom_world_add_ball(CaromWorld *world, const CaromBallDef *def);
CAROM_API CaromStatus carom_world_add_fill(CaromWorld *world, const CaromFillDef *def);
CAROM_API CaromStatus carom_world_add_wall(CaromWorld *world, const CaromVec2 *points, size_t count,
                                           const CaromWallDef *def);
CAROM_API CaromStatus carom_world_add_polygon(CaromWorld *world, const CaromVec2 *points,
                                              size_t count, const CaromWallDef *def);
/* Its segments are the bottom, right, top and left. */
CAROM_API CaromStatus carom_world_add_box(CaromWorld *world, CaromVec2 corner, CaromVec2 opposite,
                                          const CaromWallDef *def);
CAROM_API CaromStatus carom_world_add_peg(CaromWorld *world, CaromVec2 centre, double radius,
                                          const CaromWallDef *def);
/* Anticlockwise from one direction to the other; the whole circle if they are the same. It is
 * indexed among the segments. */
CAROM_API CaromStatus carom_world_add_arc(CaromWorld *world, CaromVec2 centre, double radius,
                                          CaromVec2 from, CaromVec2 to, const CaromWallDef *def);

/* Places the fills and checks for overlaps. Call it once. */
CAROM_API CaromStatus carom_world_start(CaromWorld *world);
/* The first problems found by the start, allowed overlaps included. The world owns the array. */
CAROM_API size_t carom_world_problems(const CaromWorld *world, const CaromProblem **problems);
/* Why a call has just given CAROM_TOO_MANY or CAROM_INVALID. An object that was refused
 * is named by the index that it would have had. */
CAROM_API CaromRefusal carom_world_refusal(const CaromWorld *world);

/* Moves the clock forward to `until`, or returns CAROM_PENDING after about `budget` units of work
 * (a unit is about one pair test). How a span is divided never changes the result. */
CAROM_API CaromStatus carom_world_advance(CaromWorld *world, double until, uint64_t budget);
/* The same, but stops just after the next impact and returns CAROM_IMPACT. */
CAROM_API CaromStatus carom_world_advance_to_impact(CaromWorld *world, double until,
                                                    uint64_t budget);
/* The impacts of that instant. The array lasts until the next advance. */
CAROM_API size_t carom_world_impacts(const CaromWorld *world, const CaromImpact **impacts);

/* The first so far, or all zero. A pile of many balls is always approximate, and does not count. */
CAROM_API CaromApproximation carom_world_approximation(const CaromWorld *world);
/* The ball that has stopped the world, when an advance gives a status that refers here. The world
 * can still be read, and a change lets it try again. */
CAROM_API size_t carom_world_fault_ball(const CaromWorld *world);

/* The units of work that the last advance took. */
CAROM_API uint64_t carom_world_work(const CaromWorld *world);

/* Until this time every ball moves smoothly. Nothing need happen then; INFINITY if nothing will. */
CAROM_API double carom_world_next_event(const CaromWorld *world);
/* Moves the clock either way between the last event and the next, without taking that one. */
CAROM_API CaromStatus carom_world_coast(CaromWorld *world, double time);

/* Since when a ball has felt nothing but the world's gravity, at the latest; INFINITY if it feels
 * more than that now. */
CAROM_API double carom_world_free_since(const CaromWorld *world, size_t ball);
/* Lists the balls whose motion has been changed since the call that set `*seen`, which starts as 0.
 * Returns how many, or SIZE_MAX if any ball may have changed in any way. */
CAROM_API size_t carom_world_deflections(const CaromWorld *world, uint64_t *seen,
                                         CaromDeflection deflections[CAROM_MAX_DEFLECTIONS]);

/* How far a point particle stays from what it strikes, or 0 if the world has none. */
CAROM_API double carom_world_skin(const CaromWorld *world);

CAROM_API double carom_world_time(const CaromWorld *world);
/* One more than the highest index, so it counts those that have been removed. */
CAROM_API size_t carom_world_ball_count(const CaromWorld *world);
/* All zero for an index out of range. */
CAROM_API CaromBall carom_world_ball(const CaromWorld *world, size_t index);
/* Takes time in proportion to the number of balls. */
CAROM_API CaromTotals carom_world_totals(const CaromWorld *world);
/* In constant time: the totals' lost, work, heat, wall_impulse and impacts, less what steady forces
 * have added since each ball's last event. */
CAROM_API CaromTotals carom_world_booked_totals(const CaromWorld *world);
/* How many segments and arcs, or how many pegs, it has had. */
CAROM_API size_t carom_world_fixture_count(const CaromWorld *world, CaromKind kind);
/* Writes the normal impulse so far, resting weight included, on each segment or on each peg. */
CAROM_API void carom_world_impulses(const CaromWorld *world, CaromKind kind, double *impulses);
/* The totals' count of impacts, in constant time. */
CAROM_API uint64_t carom_world_impact_count(const CaromWorld *world);
/* The memory that a clone would take. */
CAROM_API size_t carom_world_bytes(const CaromWorld *world);

#ifdef __cplusplus
}
#endif

#endif
