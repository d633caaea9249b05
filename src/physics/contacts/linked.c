#include "physics/contacts/linked.h"

#include "physics/forces/drag.h"
#include "physics/forces/net.h"

/* The error in a link's length that is mended, as a share of the smaller radius. */
static const double STRETCHED = 5e-4;

Vec linked_unhindered(const RestingSet *resting, Id ball)
{
    const Space *space = resting->space;
    const Traits *traits = traits_of(space, ball);
    const Vec force = net_force_at_a_distance(space, ball, space->now, resting->step / 2);
    const Vec velocity = carom_add_scaled(
        body_of(space, ball)->velocity,
        carom_add_scaled(traits->free_acceleration, force, 1 / traits->mass), resting->step);
    return drag_slow_down(extras_of(space, ball), traits->mass, velocity, resting->step);
}

typedef struct {
    const Space *space;
    const Island *island;
    uint32_t member, link;
    Constraint constraints[MOST_LINK_CONSTRAINTS];
    size_t count, taken;
} Walk;

static Walk walk_begin(const RestingSet *resting, const Island *island)
{
    return (Walk){
        resting->space, island, resting->space->links.count > 0 ? island->root : NO_MEMBER,
        .link = extras_of(resting->space, island->members[island->root].ball)->first_link};
}

/* Each constraint of the island's links in turn, and then NULL. */
static const Constraint *walk_next(Walk *walk)
{
    while (walk->taken == walk->count && walk->member != NO_MEMBER) {
        const Id ball = walk->island->members[walk->member].ball;
        if (walk->link == NO_LINK) {
            walk->member = walk->island->nodes[walk->member].next;
            if (walk->member != NO_MEMBER)
                walk->link =
                    extras_of(walk->space, walk->island->members[walk->member].ball)->first_link;
            continue;
        }
        const Link *link = &walk->space->links.items[walk->link];
        walk->taken = 0;
        walk->count =
            link->ends[0] == ball
                ? constraints_of_link(walk->space, walk->link, walk->space->now, walk->constraints)
                : 0;
        walk->link = link_next(link, ball);
    }
    return walk->taken < walk->count ? &walk->constraints[walk->taken++] : NULL;
}

void linked_survey(const RestingSet *resting, Island *island)
{
    Walk walk = walk_begin(resting, island);
    for (const Constraint *next = walk_next(&walk); next; next = walk_next(&walk)) {
        island->ties++;
        island->is_stretched |= (next->is_two_sided ? fabs(next->gap) : -next->gap) >
                                STRETCHED * constraint_size(resting->space, next);
        island->is_driven |= next->is_two_sided && is_driving(resting->space, next->b);
    }
}

void linked_add_ties(const RestingSet *resting, const Island *island, double easing)
{
    Walk walk = walk_begin(resting, island);
    for (const Constraint *next = walk_next(&walk); next; next = walk_next(&walk)) {
        const double room = next->is_two_sided ? 0 : greater(next->gap, 0);
        /* A link must pull as it lies when the springs act, or they would drive the ball round. */
        Constraint ahead = *next;
        if (easing == 0)
            constraint_measure(resting->space, &ahead, resting->space->now + resting->step / 2);
        Tie tie = {.on_a = ahead.on_a,
                   .on_b = ahead.on_b,
                   .low = next->is_two_sided ? -INFINITY : 0,
                   .high = INFINITY};
        tie.a = island_index(resting, island, next->a, easing > 0);
        tie.b = island_index(resting, island, next->b, easing > 0);
        if (easing > 0) {
            tie.target = room > 0 ? -room : -easing * next->gap;
        } else {
            tie.target =
                next->is_two_sided
                    ? 0
                    : -greater(resting_room(resting, next->gap, next->speed), 0) / resting->step;
            tie.impulse =
                resting->space->links.items[next->link].forces[next->part] * resting->step;
        }
        space_check(resting->space, solver_add_tie(&island->solvers->iterative, tie));
    }
}

void linked_take_forces(RestingSet *resting, const Island *island)
{
    const Tie *tie = island->solvers->iterative.ties.items;
    Walk walk = walk_begin(resting, island);
    for (const Constraint *next = walk_next(&walk); next && !resting->space->out_of_memory;
         next = walk_next(&walk), tie++) {
        Link *link = &resting->space->links.items[next->link];
        const double force = link->forces[next->part] = tie->impulse / resting->step;
        if (link->kind == LINK_JOIN && link->fixture != NO_ID && next->part == 1)
            ledger_add_load(resting->ledger, next->a,
                            (Load){link->fixture, .force = link->forces[0], .friction = force,
                                   .normal = link->normal, .is_join = true});
        else if (link->kind == LINK_STOP && force > 0 && is_driving(resting->space, next->b))
            ledger_add_load(resting->ledger, next->a,
                            (Load){link->fixture, .force = force, .normal = link->normal});
    }
}
