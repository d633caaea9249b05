/* A constraint: a gap that must stay at zero, or at least at zero. Contacts, rods, strings, joins
 * and pistons all come down to it, and solver/system.h turns it into a row for the solvers. */
#ifndef PHYSICS_CORE_CONSTRAINT_H
#define PHYSICS_CORE_CONSTRAINT_H

#include "physics/core/space.h"

/* A flat one has the gap normal . span - length. Any other has side * (distance - length), where
 * the distance is summed over its legs. One that pins a body to a lever is flat, and its second leg
 * is the lever's first: it takes away `ratio` times that leg's span. */
typedef struct {
    Leg leg;                        /* the first */
    uint32_t second_leg, leg_count; /* among those of links; a contact has just the one */
    Id other;                       /* what `leg.a` touches or is joined to, or NO_ID */
    uint32_t link;                  /* that it comes from, or NO_LINK */
    uint8_t part;                   /* which of that link's constraints it is */
    bool is_flat, is_two_sided;
    double length, side;
    Vec ratio;
    double restitution, friction, static_friction;
    double size;                   /* the smaller radius */
    double tolerance, speed_noise; /* a gap and a speed that are no more than rounding */

    /* As last measured. */
    Vec normal; /* of the first leg: the way that a positive force pushes `leg.a` */
    double gap, speed;
} Constraint;

static inline const Leg *constraint_leg(const Space *space, const Constraint *constraint,
                                        size_t index)
{
    return index == 0 ? &constraint->leg
                      : &space->legs.items[constraint->second_leg + index - 1].leg;
}

/* As `normal`, for the leg with this index and this span. */
static inline Vec constraint_direction(const Constraint *constraint, size_t index, Vec span)
{
    if (!constraint->is_flat)
        return carom_scale(carom_normalise(span), constraint->side);
    return index == 0 ? constraint->normal
                      : carom_add_scaled(carom_scale(constraint->normal, -constraint->ratio.x),
                                         carom_perp(constraint->normal), constraint->ratio.y);
}

static inline bool is_rough_track(const Constraint *constraint)
{
    return constraint->link != NO_LINK && constraint->friction > 0;
}

/* The force that a unit one in the constraint puts on a body, or on the ground for NO_ID. */
Vec constraint_gradient(const Space *space, const Constraint *constraint, Id body, double time);

void constraint_measure(const Space *space, Constraint *constraint, double time);

/* Rounded coordinates turn a line of this length by so many radians. */
static inline double direction_noise(double coordinates, double length)
{
    return lesser(4 * DBL_EPSILON * coordinates / length, TYPED_ANGLE);
}

/* The size of the accelerations that a body has, or has just had. Accepts NO_ID. */
double acceleration_scale_of(const Space *space, Id body);

static inline double resting_share(double restitution)
{
    return restitution > NEARLY_ELASTIC ? REST : REST_LOSSY;
}

/* A rebound slower than this, against an acceleration of `press`, is as good as over. `share` is
 * one of the REST figures. A rebound that would not clear the rounding of the coordinates is over
 * too. */
static inline double resting_speed(double share, double press, double size, double tolerance)
{
    return sqrt(press * (square(share) * size + greater(tolerance - GAP_NOISE * size, 0) / 16));
}

/* The same for a link's constraint, under all the accelerations of its bodies. */
double constraint_resting_speed(const Space *space, const Constraint *constraint, double share);

/* A spring has none, and a join has two. So has a rough track, which is a contact on either side.
 * A lever has one for its length, and two for each leg after its first. */
size_t link_constraint_count(const Space *space, const Link *link);
/* The leg that one of them begins with, and where its force is kept in a pile. */
LinkLeg *link_leg_of_part(const Space *space, const Link *link, size_t part);
static inline double *link_pile_force(const Space *space, const Link *link, size_t part)
{
    return &link_leg_of_part(space, link, part)->forces[part % 2];
}
/* Measured at that time. For an elastic link, part 0 is what would keep it from storing energy. */
Constraint link_constraint(const Space *space, const Link *link, size_t part, double time);

#endif
