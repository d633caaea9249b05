/* Connects a link to its bodies, once they have their places. Each refusal is put in the world's
 * problems. */
#ifndef PHYSICS_OBJECTS_LINKS_H
#define PHYSICS_OBJECTS_LINKS_H

#include "physics/world/world.h"

/* Gives it its length, or a join its direction, from where its ends are now. It changes nothing
 * but the link and its legs. */
CaromStatus links_measure(CaromWorld *world, Link *link);
/* Then puts it in its bodies' lists, with a stop at each pulley. */
void links_connect(CaromWorld *world, uint32_t index);

/* How near a ball can come to a pulley of its string. */
double links_pulley_reach(const Space *space, Id ball);

/* Refuses the island of this link's first end if it has too many links, or no answer. The island's
 * paths end here. */
CaromStatus links_check_island(CaromWorld *world, const Link *link);

CaromStatus links_refuse(CaromWorld *world, CaromStatus status, const Link *link, double distance);

/* Calls `visit` for each ball that these forces' formulas name, or with NO_ID if there is no such
 * ball. */
void links_visit_named(const Space *space, const CaromForcesDef *def,
                       void (*visit)(void *context, Id ball), void *context);
/* Whether the balls that name each other stay within their limit, if these balls get these forces.
 */
bool links_have_room_for_names(CaromWorld *world, size_t first, size_t count,
                               const CaromForcesDef *def);
/* Keeps a ball in one island with those that its formulas name, and with no others for that reason.
 */
void links_tie_to_named(Space *space, Id ball);

/* Balls with no mass: light pulleys, knots and ends. See also series/balance.h. */

/* Gives each its typical mass, from the bodies that it is linked to. Returns one that is linked to
 * no mass at all, or NO_ID. */
Id massless_find_scales(CaromWorld *world);

#endif
