#include "physics/islands/dead_straight.h"

#include "physics/series/expand.h"
#include "physics/series/reactions.h"

/* Sets the particles going the way that they would set off: by their velocities, and by their
 * forces in the next moment, as far as the constraints allow. Returns the speed that counts as
 * none beside those, or 0 if nothing moves or no constraint is redundant. */
static double set_off(Island *island)
{
    SolverBody *bodies = island->system->bodies.items;
    Particle *particles = island->series.particles.items;
    system_limit_masses(island->system); /* or a very light ball would look like a flat position */
    expand_load(island, 0);
    EACH_ROW (row, island->system)
        row->target = row->friction = 0;
    for (size_t i = 1; i < island->system->bodies.count; i++)
        bodies[i].velocity = carom_add(bodies[i].velocity, particles[i].velocity.term[0]);
    const double negligible = square(TYPED_ANGLE) * system_fastest(island->system);
    if (!pivoting_factor(island->pivoting) || !island->pivoting->is_singular)
        return 0;
    pivoting_solve(island->pivoting, false);
    for (size_t i = 1; i < island->system->bodies.count; i++)
        particles[i].velocity.term[0] = bodies[i].velocity;
    return negligible;
}

/* That motion turns the links. If no accelerations can keep their lengths, one has to stretch. */
uint32_t dead_straight_find(Island *island)
{
    island->series.span = 1;
    expand_begin(island);
    const double negligible = reactions_begin(island) ? set_off(island) : 0;
    if (negligible == 0)
        return NO_LINK;
    expand_load(island, 0);
    double bending = 0;
    bool turns = false;
    EACH_CONSTRAINT (active, island) { /* a link that turns needs an acceleration of v^2 / length */
        const double needed = fabs(row_of(island, active)->target);
        bending = greater(bending, needed);
        turns = turns || needed * active->constraint.length > square(negligible);
    }
    if (!turns)
        return NO_LINK;
    for (size_t i = 0; i < island->system->bodies.count; i++)
        island->system->bodies.items[i].velocity = (Vec){0, 0};
    if (pivoting_search(island->pivoting, ACCELERATION_NOISE * bending) != PIVOTING_CONTRADICTION)
        return NO_LINK;
    uint32_t link = NO_LINK;
    double most = 0;
    EACH_CONSTRAINT (active, island) {
        const double force = fabs(row_of(island, active)->impulse);
        if (active->role == ROLE_LINK && !active->constraint.is_flat && force > most / 2)
            link = active->constraint.link;
        most = greater(most, force);
    }
    return link;
}
