/* Coulomb's law, for impulses and for forces. Friction gives what it would take to stop the slip,
 * up to a limit. */
#ifndef PHYSICS_CORE_FRICTION_H
#define PHYSICS_CORE_FRICTION_H

#include "base/numeric.h"

/* The limit. A join can pull, and grips then too. */
static inline double friction_limit(double coefficient, double normal)
{
    return coefficient * fabs(normal);
}

/* At a contact, where the slip is along a line. */
static inline double friction_on_line(double needed, double coefficient, double normal)
{
    const double limit = friction_limit(coefficient, normal);
    return clamp(needed, -limit, limit);
}

/* A resistance, against a slip in any direction of the plane. */
static inline Vec friction_in_plane(Vec needed, double limit)
{
    const double size = carom_length(needed);
    return size > limit ? carom_scale(needed, limit / size) : needed;
}

#endif
