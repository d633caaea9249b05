/* Finds an island: a body and all that is tied to it by links, by forces at a distance, and by
 * contacts that press. Balls that only touch are not in it. */
#ifndef PHYSICS_ISLANDS_GATHER_H
#define PHYSICS_ISLANDS_GATHER_H

#include "physics/series/island.h"

/* The largest island that is followed exactly, and the largest that is however it rattles. A loose
 * ball in a tube has three contacts, so a long stack may have more than the most for a linkage. */
enum { MOST_LOOSE = 32, MOST_CONTACTS = 64, CONTACTS_FOR_EACH = 4, FEW_LOOSE = 8 };

typedef struct {
    size_t loose; /* bodies that only contacts tie to the rest */
    size_t contacts;
    bool is_branched;            /* a ball touches three others */
    bool has_extreme_mass_ratio; /* a ball is squeezed by others so heavy that rounding loses its
                                    own mass */
} IslandSize;

static inline bool is_loose(const Space *space, Id body)
{
    return forcing_of(space, body)->first_attachment == NO_LINK &&
           !is_source(space, &space->masses, body) && !is_source(space, &space->charges, body);
}

/* Empties the island, and takes in this body and all that is linked to it, with their constraints.
 * The paths that they were on end here. */
void gather_from(Island *island, Id seed);

/* After a solution: makes contacts of the balls that press on each other, and takes them in.
 * Returns whether there were any. */
bool gather_pressing(Island *island);

/* For balls with no mass that are about to be moved, by the shifts in the system: returns the share
 * of those that they can go before they meet something or a string holds them. If that is 0, the
 * island has taken that constraint in, and must be solved again. */
double gather_obstacles(Island *island);
/* Once they have moved: drops the constraints that they have left. It must be solved again. */
void gather_drop_opened(Island *island);

IslandSize gather_size(const Island *island);

/* Links that lie dead straight between fixed points cannot give way sideways without stretching,
 * and cannot hold a sideways load with any finite tension. Such a scene has no answer. */

/* A link that is so placed and loaded, or NO_LINK, of an island that has just been gathered. */
uint32_t dead_straight_find(Island *island);

#endif
