#include "physics/contacts/easing.h"

#include "physics/collision/narrowphase.h"
#include "physics/contacts/linked.h"

/* The share of an overlap that one step eases. */
static const double EASING = 0.7;
/* In radii: the most that a step moves a ball, a move too small to do harm, and how closely the
 * moves are found. */
static const double MOST_EASING = 0.2;
static const double HARMLESS_EASING = 0.006;
static const double EASING_TOLERANCE = 1e-4;

/* Steps at one instant, each of which has moved a ball as far as it may. */
enum { MOST_AT_ONCE = 16 };

static Vec shift_of(const RestingSet *resting, const Island *island, Id id)
{
    id = body_behind(resting->space, id);
    if (id == NO_ID || body_of(resting->space, id)->mode != MODE_RESTING)
        return (Vec){0, 0};
    const Node *node = &island->nodes[traits_of(resting->space, id)->member];
    return node->root == island->root
               ? island->solvers->iterative.bodies.items[node->solver_index].velocity
               : (Vec){0, 0};
}

/* How much of its shift a member can make without running into something. */
static double safe_share(const RestingSet *resting, const Island *island, uint32_t member)
{
    const Id ball = island->members[member].ball;
    const Vec shift = shift_of(resting, island, ball);
    const double radii = rough_length(shift) / body_of(resting->space, ball)->radius;
    const Neighbours neighbours = island->nodes[member].neighbours;
    double share = MOST_EASING / greater(radii, MOST_EASING);
    for (size_t i = 0; i < neighbours.count && radii > HARMLESS_EASING; i++) {
        const Id other = neighbour(neighbours, i);
        const Vec relative = carom_sub(shift, shift_of(resting, island, other));
        const Pair pair = pair_of(resting->space, ball, other);
        if (pair.ignored || rough_length(relative) <= HARMLESS_EASING * pair.size)
            continue;
        const Gap gap = pair_gap(&pair);
        const double room =
            greater(gap.width + MAX_PENETRATION * pair.size, HARMLESS_EASING / 2 * pair.size);
        share = lesser(share, room / greater(-carom_dot(relative, gap.normal), room));
    }
    return share;
}

void ease_overlaps(RestingSet *resting, const Island *island, double sweeps)
{
    Solver *solver = &island->solvers->iterative;
    if (!island_begin(resting, island))
        return;
    EACH_MEMBER (i, island)
        island->nodes[i].solver_index =
            island_add_body(resting, island, island->members[i].ball, (Vec){0, 0});
    EACH_MEMBER (i, island) {
        for (size_t c = 0; c < island->members[i].contact_count; c++) {
            const Contact *contact = contact_of(resting, &island->members[i], c);
            Row row = island_row(resting, island, i, contact, true);
            row.target = lesser(contact->excess, EASING * contact->excess);
            solver_add_row(solver, row);
        }
    }
    linked_add_ties(resting, island, EASING);
    solvers_run(island->solvers, SOLVE_NORMAL, EASING_TOLERANCE * resting->least_radius, sweeps);
    double share = 1;
    bool is_cut_short = false;
    EACH_MEMBER (i, island)
        share = lesser(share, safe_share(resting, island, i));
    EACH_MEMBER (i, island) {
        const Id ball = island->members[i].ball;
        const Vec shift = carom_scale(shift_of(resting, island, ball), share);
        ledger_displace(resting->ledger, ball, shift);
        is_cut_short |=
            rough_length(shift) > 0.99 * MOST_EASING * body_of(resting->space, ball)->radius;
        island->nodes[i].shifted = rough_length(shift) > EXTRA_PENETRATION * resting->least_radius;
    }
    /* A deep column that a blow has sunk is lifted at once, not seen to rise. */
    resting->easings = is_cut_short ? resting->easings + 1 : 0;
    if (resting->easings % MOST_AT_ONCE != 0)
        resting->next_step = resting->space->now;
}
