/* Whether balls have room to move. Both tests here give every ball unit mass and stand it still, so
 * that only the geometry counts. */
#ifndef PHYSICS_IMPACTS_ROOM_H
#define PHYSICS_IMPACTS_ROOM_H

#include "physics/impacts/instant.h"

/* Makes rigid the touches that have no room to rebound into, as in a row from wall to wall. */
void room_mark_blocked(Instant *instant);

/* Marks the driven walls that are about to crush this body, or what it all but touches. An elastic
 * ball would rattle ever faster in its last hair of room, and a pile must not run out of it within
 * a step, so this looks a little ahead. It takes the instant's lists for its own. */
void room_look_ahead(Instant *instant, Id body);

#endif
