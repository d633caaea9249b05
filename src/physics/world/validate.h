/* Checks what must be true of a world between events. The tests and the fuzzers call it. */
#ifndef PHYSICS_WORLD_VALIDATE_H
#define PHYSICS_WORLD_VALIDATE_H

#include <carom/world.h>

/* The first broken invariant, in words, or NULL. Takes time in proportion to the world's size. */
const char *world_validate(const CaromWorld *world);

#endif
