/* A pile that its forces hold still goes to sleep, and costs nothing until it is disturbed. */
#ifndef PHYSICS_CONTACTS_SLEEP_H
#define PHYSICS_CONTACTS_SLEEP_H

#include "physics/contacts/component.h"

/* Call it at each step, once the forces are known. */
bool sleep_is_due(const Component *component);

#endif
