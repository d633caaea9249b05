/* Turns definitions into the engine's own records. Adding to a world before its start and
 * changing one that runs both go through these. */
#ifndef PHYSICS_CHANGES_BUILD_H
#define PHYSICS_CHANGES_BUILD_H

#include "physics/world/world.h"

/* The first fixture that the public functions know by this index, or NO_ID. */
Id build_find_fixture(const CaromWorld *world, CaromKind kind, size_t index);

CaromStatus build_check_ball(CaromWorld *world, const CaromBallDef *def);
/* That of its body. A point has its skin, once the world has started. */
double build_radius(CaromWorld *world, const CaromBallDef *def);
/* Appends so many balls, which are absent. */
CaromStatus build_balls(CaromWorld *world, const CaromBallDef *def, size_t count);
/* Makes an absent ball of a body, whatever it was. */
void build_ball(CaromWorld *world, Id ball, const CaromBallDef *def);
/* Appends a fill's balls, and fills in how to place them. */
CaromStatus build_fill(CaromWorld *world, const CaromFillDef *def, Fill *fill);

bool build_surface_is_valid(const CaromWorld *world, const CaromWallDef *def);
/* All but its mover. */
void build_surface(const CaromWorld *world, Fixture *fixture, const CaromWallDef *def);

/* These give a fixture with only its geometry, and no shape can be made of bad numbers. */
bool build_segment(Vec start, Vec end, Fixture *fixture);
bool build_disc(Vec centre, double radius, Fixture *fixture);
bool build_arc(Vec centre, double radius, Vec from, Vec to, Fixture *fixture);

bool build_forces_are_valid(const CaromWorld *world, const CaromForcesDef *def);
void build_forces(Space *space, Id ball, const CaromForcesDef *def);

/* Fills in a link, and writes its legs past the end of the space's. Nothing is added until
 * build_keep_link, but for a mover for each point that moves. Before the start, a leg holds a
 * mover's index plus FIRST_FIXTURE, since it has no body yet. */
CaromStatus build_link(CaromWorld *world, const CaromLinkDef *def, Link *link);
/* Returns its index among all the links. */
uint32_t build_keep_link(Space *space, const Link *link);

bool build_mover_is_valid(const Space *space, const CaromMoverDef *def);

#endif
