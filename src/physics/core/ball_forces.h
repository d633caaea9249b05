/* All that the engine needs to know of a CaromForcesDef, apart from the laws themselves. */
#ifndef PHYSICS_CORE_BALL_FORCES_H
#define PHYSICS_CORE_BALL_FORCES_H

#include "base/numeric.h"

#include <carom/forces.h>

static inline bool forces_are_in_range(const CaromForcesDef *def)
{
    const double sizes[] = {fabs(def->force.x), fabs(def->force.y), def->static_friction, def->drag,
                            def->drag2,         def->resistance,    fabs(def->charge)};
    bool are = true;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        are &= sizes[i] >= 0 && sizes[i] <= CAROM_LARGEST;
    return are;
}

static inline bool forces_equal(const CaromForcesDef *a, const CaromForcesDef *b)
{
    return vec_equal(a->force, b->force) && a->static_friction == b->static_friction &&
           a->drag == b->drag && a->drag2 == b->drag2 && a->resistance == b->resistance &&
           a->sticky == b->sticky && a->charge == b->charge &&
           a->force_formula == b->force_formula &&
           a->acceleration_formula == b->acceleration_formula &&
           a->potential_formula == b->potential_formula;
}

/* Whether they may change as the ball moves, so that its path is no parabola. */
static inline bool forces_vary(const CaromForcesDef *def)
{
    return def->drag > 0 || def->drag2 > 0 || def->resistance > 0 || def->charge != 0 ||
           (def->force_formula | def->acceleration_formula | def->potential_formula) != 0;
}

#endif
