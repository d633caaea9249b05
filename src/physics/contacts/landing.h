/* A large pile takes a landing at once, at the start of a step, and its other forces evenly through
 * the step. The walls' impulses must be booked in the same way, or a step that is cut short would
 * leave part of the landing out. */
#ifndef PHYSICS_CONTACTS_LANDING_H
#define PHYSICS_CONTACTS_LANDING_H

#include "physics/contacts/component.h"

/* `momentum` is what the members have just been given at once. This takes it out of their loads on
 * fixed walls, each in proportion to its size, and books it as impulses on those walls. */
void landing_book(const Component *component, Vec momentum);

#endif
