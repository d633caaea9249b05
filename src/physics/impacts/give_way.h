/* A ball with no mass cannot take an impulse, so it gives way to a string until something holds it
 * from straight opposite. A light pulley that is pulled askew swings round at once, and its string
 * is then slack for a little longer. */
#ifndef PHYSICS_IMPACTS_GIVE_WAY_H
#define PHYSICS_IMPACTS_GIVE_WAY_H

#include "physics/impacts/instant.h"

/* Swings such a ball among the participants into line. Returns whether there was one, and then the
 * touches are out of date. */
bool give_way_swing(Instant *instant);

/* Whether a ball with no mass is free to follow this touch, so that nothing rebounds. */
bool give_way_takes_up(const Instant *instant, const Touch *touch);

/* Stops the world if the impulses of the round that has been solved do not cancel on such a ball.
 */
void give_way_check_round(const Instant *instant);

#endif
