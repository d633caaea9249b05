/* Gives movers their bodies and their walls, and keeps each cart and piston on its track. */
#ifndef PHYSICS_OBJECTS_MOVERS_H
#define PHYSICS_OBJECTS_MOVERS_H

#include "physics/world/world.h"

/* Returns its body, which is absent until it carries a wall. */
Id movers_add(CaromWorld *world, const CaromMoverDef *def);
/* Whether it can carry so many such fixtures, besides those that it has. */
bool movers_can_carry(const Mover *mover, const Fixture *fixture, size_t count);
/* Puts a fixture that stands still on a mover. The first brings the mover into the world. */
void movers_load(CaromWorld *world, Mover *mover, Id id);
/* Takes it off any mover that it is on, where it has got to. */
void movers_unload(Space *space, Id id);
/* Brings one that carries no walls into the world, as the moving point of a link. False if no
 * formula gives its position. */
bool movers_place_point(CaromWorld *world, Id body);
/* Has a mover's body, which is up to date, follow its definition from now on. */
void movers_set_motion(CaromWorld *world, Mover *mover);

/* Whether a wall, as it stands or once stood, lies across this piston's way. */
bool movers_meets(const Space *space, const Mover *mover, const Fixture *wall);
/* Gives a cart its guide, and a piston its stops too, in place of any that it had. */
void movers_guide(Space *space, const Mover *mover);

#endif
