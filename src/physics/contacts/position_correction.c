#include "physics/contacts/position_correction.h"

#include "physics/collision/narrowphase.h"

/* The share of an overlap that one step removes. */
static const double CORRECTION_SHARE = 0.7;
/* In radii: the most that a step moves a ball, a move too small to do harm, and how closely the
 * moves are found. */
static const double MOST_CORRECTION = 0.2;
static const double HARMLESS_CORRECTION = 0.006;
static const double CORRECTION_TOLERANCE = 1e-4;

/* Steps at one instant, each of which has moved a ball as far as it may. */
enum { MOST_AT_ONCE = 16 };

static Vec shift_of(const System *system, Id id)
{
    const Id body = body_behind(system->space, id);
    return body != NO_ID && system_has(system, body)
               ? system->bodies.items[traits_of(system->space, body)->index].velocity
               : (Vec){0, 0};
}

/* Whether a shift of one ball against another brings them any closer. */
static bool may_close(const Space *space, Id ball, Id other, Vec shift)
{
    return carom_dot(shift, carom_sub(body_of(space, ball)->position,
                                      motion_of(space, other).position)) < 0;
}

/* How much of its shift a member can make without running into something. */
static double safe_share(const System *system, const Node *node)
{
    const Vec shift = shift_of(system, node->body);
    const double radii = manhattan_length(shift) / body_of(system->space, node->body)->radius;
    double share = MOST_CORRECTION / greater(radii, MOST_CORRECTION);
    for (size_t i = 0; i < node->neighbours.count && radii > HARMLESS_CORRECTION; i++) {
        const Id other = neighbour(node->neighbours, i);
        const Vec relative = carom_sub(shift, shift_of(system, other));
        if (!is_fixture(other) && !may_close(system->space, node->body, other, relative))
            continue;
        const Pair pair = pair_of(system->space, node->body, other);
        if (pair.ignored || manhattan_length(relative) <= HARMLESS_CORRECTION * pair.size)
            continue;
        const Gap gap = pair_gap(&pair);
        const double room =
            greater(gap.width + MAX_PENETRATION * pair.size, HARMLESS_CORRECTION / 2 * pair.size);
        share = lesser(share, room / greater(-carom_dot(relative, gap.normal), room));
    }
    return share;
}

static void add_link_row(const Component *component, Link *link, const Constraint *constraint,
                         void *context)
{
    System *system = &component->solver->system;
    const bool has_room = !constraint->is_two_sided && constraint->gap > 0;
    system_add_constraint(system, constraint, system->space->now)->target =
        -(has_room ? 1 : CORRECTION_SHARE) * constraint->gap;
}

/* Everything stands still, the driven walls too. */
static void load_system(const Component *component)
{
    System *system = &component->solver->system;
    EACH_MEMBER (i, component)
        system_index(system, component->nodes[i].body);
    component_add_contacts(component);
    component_visit_links(component, add_link_row, NULL);
    system_limit_masses(system);
    for (size_t i = 0; i < system->bodies.count; i++)
        system->bodies.items[i].velocity = (Vec){0, 0};
    Row *row = system->rows.items;
    EACH_MEMBER (i, component) {
        for (size_t c = 0; c < member_of(component, i)->contact_count; c++) {
            const double excess = contact_of(component->pile, member_of(component, i), c)->excess;
            (row++)->target = lesser(excess, CORRECTION_SHARE * excess);
        }
    }
}

void correct_overlaps(const Component *component, double sweeps)
{
    System *system = &component->solver->system;
    Pile *pile = component->pile;
    if (!system_begin(system, component->size, component->contacts + component->link_rows))
        return;
    load_system(component);
    solver_approximate(component->solver, CORRECTION_TOLERANCE * pile->least_radius, sweeps);
    double share = 1;
    bool is_cut_short = false;
    EACH_MEMBER (i, component)
        share = lesser(share, safe_share(system, &component->nodes[i]));
    EACH_MEMBER (i, component) {
        Node *node = &component->nodes[i];
        const Vec shift = carom_scale(shift_of(system, node->body), share);
        ledger_displace(component->ledger, node->body, shift);
        is_cut_short |= manhattan_length(shift) >
                        0.99 * MOST_CORRECTION * body_of(system->space, node->body)->radius;
        node->shifted = manhattan_length(shift) > EXTRA_PENETRATION * pile->least_radius;
    }
    /* A deep column that a blow has sunk is lifted at once, not seen to rise. */
    pile->corrections = is_cut_short ? pile->corrections + 1 : 0;
    if (pile->corrections % MOST_AT_ONCE != 0)
        pile->next_step = system->space->now;
}
