/* The split impulse: overlaps are corrected by a solution of their own, which moves the balls and
 * gives them no speed. Speed would add up along a deep pile, and throw its top off. */
#ifndef PHYSICS_CONTACTS_POSITION_CORRECTION_H
#define PHYSICS_CONTACTS_POSITION_CORRECTION_H

#include "physics/contacts/component.h"

void correct_overlaps(const Component *component, double sweeps);

#endif
