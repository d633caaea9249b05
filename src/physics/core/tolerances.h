/* The tolerances that several parts of the engine share. Each is a pure number, a share of the
 * scene's own sizes or speeds, so that the engine works alike for molecules and for planets. */
#ifndef PHYSICS_CORE_TOLERANCES_H
#define PHYSICS_CORE_TOLERANCES_H

/* Rounding. A double keeps 1.1e-16 of a value, and each of these allows for the arithmetic that
 * lies behind one kind of number. */

/* A product of a few factors, such as a piece of work or the time of an event. */
#define PRODUCT_NOISE 1e-14
/* A relative velocity along a normal, against the speeds that it was worked out from. */
#define SPEED_NOISE 1e-13
/* The same on a path, whose series has been cut short. */
#define PATH_SPEED_NOISE 1e-12
/* A component of a vector that should vanish by symmetry, against its length. */
#define COMPONENT_NOISE 1e-12
/* A gap after a time of impact, which is the root of a quadratic, against the smaller radius. */
#define GAP_NOISE 1e-11
/* An acceleration along a normal, against those of the pair. The normal carries the gap's error. */
#define ACCELERATION_NOISE 1e-9
/* The sine of the angle between two directions that are meant to be the same. */
#define SAME_DIRECTION 1e-9
/* A speed and an acceleration so small that their products would underflow. */
#define UNDERFLOW_SPEED 1e-100
#define UNDERFLOW_ACCELERATION 1e-200

/* Rebound speeds at which a pressed pair comes to rest, in units of sqrt(acceleration * radius).
 * Lossy bounces die out so fast that they can be followed almost to the end. */
#define REST 3e-5
#define REST_LOSSY 1e-7
#define NEARLY_ELASTIC 0.95

/* Flight shorter than this share of a radius is as good as none. */
#define NO_ROOM 0.01

/* Things that are more than this times their reach apart do not touch, whatever the rounding. */
#define PAIR_NEAR 1.001

/* A point particle has a skin of this share of the scene's largest coordinate, which is thousands
 * of times their rounding. For its scales of speed and time it counts as so many skins in size. */
#define POINT_SKIN 0x1p-35
#define POINT_SIZE 0x1p28

/* People type three decimals. */

/* As shares of the smaller radius: the gap or overlap that counts as touching at the start, and the
 * overlap that does where overlaps are allowed. */
#define TOUCHING_AT_START 0.01
#define TOUCHING_IF_ALLOWED 0.1
/* How far a typed velocity may point off the slope that it is meant to follow, in radians, and how
 * fast a typed ball may be moving and still be meant to rest, in units of sqrt(g r). */
#define TYPED_ANGLE 1e-3
#define TYPED_REST 3e-3

/* A pile's contacts, which are solved in steps and so may overlap. As shares of the smaller radius:
 * the overlap that keeps a ball awake; that at which a pair gets an impact whatever the solver has
 * decided; how much deeper it may sink before each further check; and the overlap at which that
 * impact also brings on a step. */
#define SUNK 0.0095
#define MAX_PENETRATION 0.022
#define EXTRA_PENETRATION 0.001
#define DEEP_PENETRATION 0.029
/* The share of the restitution threshold at which a pair that deep may still approach. */
#define CREEP_SPEED 0.02

#endif
