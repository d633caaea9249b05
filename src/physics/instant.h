/* Everything that happens around one ball at one instant. */
#ifndef PHYSICS_INSTANT_H
#define PHYSICS_INSTANT_H

#include "physics/body.h"

#include <carom/world.h>

/* A ball that takes part. */
typedef struct {
    Id ball;
    Vec arrival; /* its velocity before this instant */
    Neighbours neighbours;
    uint32_t solver_index; /* 0 while it is not in the solver */
    bool struck;
    bool touches_segment;
} Party;

/* Two things that touch. */
typedef struct {
    Id ball, other;
    Vec normal;         /* toward `ball` */
    double restitution; /* and friction, for the coming blow */
    double friction;
    uint32_t blows; /* so far in this instant */
    bool striking;
    bool rigid; /* its blows would never end, so it no longer rebounds */
} Touch;

typedef struct {
    ARRAY(Party) parties;
    ARRAY(Touch) touches;
    IdList chosen; /* the touches of this round */
} Instant;

/* Resolves the ball's impacts and those that they set off, then predicts for all who took part. */
void instant_resolve(CaromWorld *world, Id ball);

#endif
