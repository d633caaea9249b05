/* What it takes to put balls and walls down among each other. */
#ifndef PHYSICS_OBJECTS_PLACING_H
#define PHYSICS_OBJECTS_PLACING_H

#include "physics/world/world.h"

/* Whether a ball with this index, or a fixture that stands where it is to be, has room in a world
 * that runs. These change nothing but its problems. Before the start they refuse nothing. */
CaromStatus overlaps_refuse_ball(CaromWorld *world, const CaromBallDef *def, size_t index);
CaromStatus overlaps_refuse_fixture(CaromWorld *world, const Fixture *fixture);

/* Lets a ball that has been put into a running world rest on what it all but touches. */
void overlaps_seat_ball(CaromWorld *world, Id ball);
/* At the start: does the same for every ball, and adds the overlaps to the world's problems.
 * Returns the status of the first problem that is not allowed. */
CaromStatus overlaps_check_start(CaromWorld *world);

/* A ball has one contact with a fixture, but it can touch both ends of an arc at once, as an egg
 * does in its cup. Such an arc is therefore cut into two halves, which share its number. This cuts
 * those that a ball of this radius calls for, and returns whether there were any. */
bool arcs_halve(Space *space, double radius);

/* Point particles. A centre that is exactly on a wall has no side, so each has a skin: a radius
 * that is far above rounding and far below anything that could be measured. It is lifted off the
 * walls by that much when it is put down, and readers are told where it would be without it. */

/* Chooses the skin from the size of the world, unless it has one. Returns it. */
double points_skin(Space *space);
/* Moves a point clear of what it lies on, to the side given: see CaromBallDef. */
void points_lift(CaromWorld *world, Id ball, Vec side);
/* Where a reader sees it. `side` gets the way from the walls that it lies on, or zero. */
Vec points_read(const Space *space, Id ball, double time, Vec *side);

#endif
