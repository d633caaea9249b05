/* Changing a world while it runs.
 *
 * A change acts at the world's present time, and disturbs only the islands that it touches. The
 * energy that it adds is booked as work. Changes with no advance between them act together, and
 * accelerations and forces are up to date after the next advance, even one to the same time.
 *
 * A call that is refused leaves the world exactly as it was, and so does one that sets what is
 * there already. CAROM_OVERLAP means that something would have no room: see carom_world_problems.
 *
 * The `insert` functions are the `add` functions of world.h and forces.h, but they also give
 * the first new index, unless `index` is NULL. Both work at any stage. The rest need a started
 * world. */
#ifndef CAROM_CHANGES_H
#define CAROM_CHANGES_H

#include <carom/forces.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It may take the index of a ball that has been removed. Nothing else reuses an index. */
CAROM_API CaromStatus carom_world_insert_ball(CaromWorld *world, const CaromBallDef *def,
                                              size_t *index);
CAROM_API CaromStatus carom_world_insert_fill(CaromWorld *world, const CaromFillDef *def,
                                              size_t *index);
CAROM_API CaromStatus carom_world_insert_wall(CaromWorld *world, const CaromVec2 *points,
                                              size_t count, const CaromWallDef *def, size_t *index);
CAROM_API CaromStatus carom_world_insert_polygon(CaromWorld *world, const CaromVec2 *points,
                                                 size_t count, const CaromWallDef *def,
                                                 size_t *index);
CAROM_API CaromStatus carom_world_insert_box(CaromWorld *world, CaromVec2 corner,
                                             CaromVec2 opposite, const CaromWallDef *def,
                                             size_t *index);
CAROM_API CaromStatus carom_world_insert_peg(CaromWorld *world, CaromVec2 centre, double radius,
                                             const CaromWallDef *def, size_t *index);
CAROM_API CaromStatus carom_world_insert_arc(CaromWorld *world, CaromVec2 centre, double radius,
                                             CaromVec2 from, CaromVec2 to, const CaromWallDef *def,
                                             size_t *index);
CAROM_API CaromStatus carom_world_insert_link(CaromWorld *world, const CaromLinkDef *def,
                                              size_t *index);
CAROM_API CaromStatus carom_world_insert_mover(CaromWorld *world, const CaromMoverDef *def,
                                               size_t *index);

/* The others keep their indices. Links go with what they end on, and walls with their mover. A ball
 * that has gone is all zero, and a link that has gone has fixed points for both of its ends. A
 * formula that names a ball has no value once that ball has gone. */
CAROM_API CaromStatus carom_world_remove_ball(CaromWorld *world, size_t index);
/* One segment or arc. */
CAROM_API CaromStatus carom_world_remove_wall(CaromWorld *world, size_t index);
CAROM_API CaromStatus carom_world_remove_peg(CaromWorld *world, size_t index);
CAROM_API CaromStatus carom_world_remove_link(CaromWorld *world, size_t index);
CAROM_API CaromStatus carom_world_remove_mover(CaromWorld *world, size_t index);

/* A ball that is moved loses its joins, and its rods take their new lengths. */
CAROM_API CaromStatus carom_world_set_position(CaromWorld *world, size_t ball, CaromVec2 position);
CAROM_API CaromStatus carom_world_set_velocity(CaromWorld *world, size_t ball, CaromVec2 velocity);
/* A ball with no mass can take one only if it is on a rod that has a mass. */
CAROM_API CaromStatus carom_world_apply_impulse(CaromWorld *world, size_t ball, CaromVec2 impulse);
/* To change anything else, get the ball's present definition, alter it, and set it. */
CAROM_API CaromBallDef carom_world_ball_def(const CaromWorld *world, size_t ball);
CAROM_API CaromStatus carom_world_set_ball(CaromWorld *world, size_t ball, const CaromBallDef *def);
/* Scales the velocities of these balls. Balls that are all at rest get Maxwell's velocities. */
CAROM_API CaromStatus carom_world_set_temperature(CaromWorld *world, const size_t *balls,
                                                  size_t count, double temperature);

/* Of one segment, arc or peg. One that changes its mover stays where it is. */
CAROM_API CaromStatus carom_world_set_surface(CaromWorld *world, CaromKind kind, size_t index,
                                              const CaromWallDef *def);
CAROM_API CaromStatus carom_world_set_peg(CaromWorld *world, size_t index, CaromVec2 centre,
                                          double radius);
CAROM_API CaromStatus carom_world_set_arc(CaromWorld *world, size_t index, CaromVec2 centre,
                                          double radius, CaromVec2 from, CaromVec2 to);
/* A driven mover cannot be given a mass, nor can one with a mass become driven. */
CAROM_API CaromStatus carom_world_set_mover(CaromWorld *world, size_t index,
                                            const CaromMoverDef *def);
/* Takes the length, stiffness, damping and restitution, or a rod's mass. A negative length keeps
 * the old one. */
CAROM_API CaromStatus carom_world_set_link(CaromWorld *world, size_t index,
                                           const CaromLinkDef *def);

CAROM_API CaromStatus carom_world_set_gravity(CaromWorld *world, CaromVec2 gravity);
CAROM_API CaromStatus carom_world_set_attraction(CaromWorld *world, double attraction);

#ifdef __cplusplus
}
#endif

#endif
