/* Hooke's law, with damping along the spring. A bumper is a spring that only pushes. */
#ifndef PHYSICS_FORCES_SPRING_H
#define PHYSICS_FORCES_SPRING_H

#include "physics/forces/series.h"

/* `span` is the link's. */
double spring_tension(const Link *spring, Motion span);
double spring_energy(const Link *spring, Vec span);

void spring_expand(Expansion *e, const Link *spring);

#endif
