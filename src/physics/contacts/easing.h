/* The split impulse: overlaps are eased by a solution of their own, which moves the balls and gives
 * them no speed. Speed would add up along a deep pile, and throw its top off. */
#ifndef PHYSICS_CONTACTS_EASING_H
#define PHYSICS_CONTACTS_EASING_H

#include "physics/contacts/component.h"

void ease_overlaps(const Component *component, double sweeps);

#endif
