/* A resistance: a force of fixed size against a ball's velocity, which also holds it at rest
 * against any force up to that size. It is a row bounded by a disc. Inside the disc the ball is
 * held. On the rim the row lies along the way that the ball goes, and the force turns in one of two
 * ways:
 *
 *   It follows the velocity, as any other force law would.
 *   But at a creep, the least force across the row turns the velocity at once. The equations are
 *   stiff, and from rest they are singular. So that force is found as a constraint's is: it is
 *   whatever keeps the velocity and the force in line. */
#ifndef PHYSICS_SERIES_RESISTANCE_H
#define PHYSICS_SERIES_RESISTANCE_H

#include "physics/series/island.h"

static inline bool resistance_is_at_rest(const Island *island, Id ball, Vec velocity)
{
    return forcing_of(island->space, ball)->forces.resistance > 0 &&
           carom_length(velocity) <= island->series.speed_noise;
}

/* Gives each ball that has one its constraint afresh. */
void resistance_add_all(Island *island);

/* These three are for a ball at rest, and return whether the system must be solved again. The first
 * turns its row the way that it sets off, which settles it if links or walls allow no other. The
 * second then lets it push across too, and turns it until its force obeys the law. The third is for
 * a system with no answer, since a row that is still askew may be what jams it. */
typedef bool Revision(Island *island, ActiveConstraint *active);
Revision resistance_aim, resistance_revise, resistance_soften;

/* Before a series: takes the balls whose stiffness is more than so much as creeping, and returns
 * whether there are any. It raises the figure so that another call would leave one of them out.
 * Their series must be worked out again and again, since each term of the force depends a little
 * on the next. */
bool resistance_begin_series(Island *island, double *stiffness);
/* Between those tries, turns their velocities in the series. False if one is too far astray. */
bool resistance_align(Island *island);
/* Sets up a row for term k. */
void resistance_load(Island *island, ActiveConstraint *active, size_t k);
/* Whether the series of those that creep obey the law for so many spans, and for longer than the
 * steps that they would otherwise take. */
bool resistance_creep_holds(const Island *island, double reach);

/* Once the series is complete. */
void resistance_add_switches(Island *island, const ActiveConstraint *active);

#endif
