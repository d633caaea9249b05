#include "physics/solver/ordering.h"

#include <string.h>

static bool joins_two(const System *system, const JacobianTerm *term)
{
    return system->bodies.items[term->a].inverse_mass > 0 &&
           system->bodies.items[term->b].inverse_mass > 0;
}

static void list_neighbours(Ordering *ordering, const System *system)
{
    Id *ends = ordering->neighbours_end.items;
    const JacobianTerm *terms = system->terms.items;
    memset(ends, 0, system->bodies.count * sizeof *ends);
    for (const JacobianTerm *term = terms; term < terms + system->terms.count; term++) {
        ends[term->a] += joins_two(system, term);
        ends[term->b] += joins_two(system, term);
    }
    for (Id body = 0, total = 0; body < system->bodies.count; body++) {
        const Id count = ends[body];
        ends[body] = total;
        total += count;
    }
    for (const JacobianTerm *term = terms; term < terms + system->terms.count; term++) {
        if (joins_two(system, term)) {
            ordering->neighbours.items[ends[term->a]++] = term->b;
            ordering->neighbours.items[ends[term->b]++] = term->a;
        }
    }
}

/* Places, breadth first, the bodies that are joined to `start` and have no place. The places run
 * downward from `top`. Returns the lowest. */
static Id place_from(Ordering *ordering, Id start, Id top)
{
    Id *order = ordering->order.items;
    Id *place = ordering->place.items;
    Id lowest = top - 1;
    order[lowest] = start;
    place[start] = lowest;
    for (Id next = top; next-- > lowest;) {
        const Id *ends = &ordering->neighbours_end.items[order[next]];
        for (Id i = ends[-1]; i < ends[0]; i++) {
            const Id other = ordering->neighbours.items[i];
            if (place[other] == NO_ID) {
                order[--lowest] = other;
                place[other] = lowest;
            }
        }
    }
    return lowest;
}

bool ordering_find(Ordering *ordering, const System *system)
{
    const size_t bodies = system->bodies.count;
    if (!ARRAY_RESERVE(ordering->neighbours, 2 * system->terms.count) ||
        !ARRAY_RESERVE(ordering->neighbours_end, bodies) ||
        !ARRAY_RESERVE(ordering->order, bodies) || !ARRAY_RESERVE(ordering->place, bodies))
        return false;
    list_neighbours(ordering, system);
    Id top = 0;
    for (Id body = 0; body < bodies; body++) {
        ordering->place.items[body] = NO_ID;
        top += system->bodies.items[body].inverse_mass > 0;
    }
    ordering->order.count = top;
    for (Id body = 0; body < bodies; body++) {
        if (ordering->place.items[body] != NO_ID || system->bodies.items[body].inverse_mass == 0)
            continue;
        /* A first search ends at the far end of the group, which is the best place to start. */
        const Id lowest = place_from(ordering, body, top);
        for (Id i = lowest; i < top; i++)
            ordering->place.items[ordering->order.items[i]] = NO_ID;
        top = place_from(ordering, ordering->order.items[lowest], top);
    }
    return true;
}
