/* The force laws. Each adds the present term of its forces on all the particles, and returns
 * whether it acts on any of them. table.c lists them. */
#ifndef PHYSICS_FORCES_LAWS_H
#define PHYSICS_FORCES_LAWS_H

#include "physics/forces/expansion.h"

typedef bool ForceLaw(Expansion *e);

ForceLaw law_of_attraction; /* inverse_square.c */
ForceLaw law_of_charges;
ForceLaw law_of_fields;   /* fields.c */
ForceLaw law_of_formulas; /* formulas.c */
ForceLaw law_of_drag;     /* drag.c */
ForceLaw law_of_springs;  /* spring.c */

/* What a spring, a bumper or a cord does at one moment. */
typedef struct {
    double tension, energy;
} SpringState;

SpringState spring_state(const Space *space, const Link *spring, double time);

#endif
