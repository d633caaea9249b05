/* A ball with no mass has no inertia, so the forces on it must always cancel. Where constraints fix
 * its motion, as at the end of a heavy rod, pivoting.c sees to that. But a knot between two
 * springs, or a pulley on a rope, can also move in ways that no constraint feels. In those ways it
 * is wherever the forces balance, and each term of its place is found from the stiffness of its
 * links.
 */
#ifndef PHYSICS_SERIES_BALANCE_H
#define PHYSICS_SERIES_BALANCE_H

#include "physics/series/island.h"

/* Finds those ways and that stiffness under the present forces, and whether there is any need. */
void balance_begin(Island *island);

/* After that: if the balls are out of balance, leaves a step of Newton's method in the system, as
 * velocities, and otherwise returns false. Unless it `descends`, the step may lead to a balance
 * that is unstable. */
bool balance_find_shifts(Island *island, bool descends);

/* Once term k has been solved for, gives the system's accelerations their free parts. */
void balance_set_accelerations(Island *island, size_t k);
/* Changes term k of the places so that term k of the forces will cancel. The last three terms of
 * the series must then be worked out again. */
void balance_correct(Island *island, size_t k);

/* Stops the world if the forces do not cancel now, and ends the step when they cease to. */
void balance_add_switches(Island *island);

#endif
