#include "physics/contacts/island.h"

/* How hard to solve an island, and when it may sleep. Speeds are shares of the set's natural
 * speed, the least radius for each full step. */
typedef struct {
    size_t most_members;
    double tolerance;
    double sleep_speed;
} Effort;

/* A few balls may be a textbook problem, or balanced and about to topple. A pile is neither. */
static const Effort EFFORTS[] = {
    {4, 1e-14, 1e-8},
    {16, 1e-9, 1e-5},
    {SIZE_MAX, 2e-5, 1e-3},
};

/* In full steps: how long an island must be still to sleep, and how long if it is stuck with a deep
 * overlap. In steps: how long a member may bear no load before it leaves. */
static const double SLEEP_DELAY = 40;
static const double STUCK_DELAY = 2400;
static const double LEAVE_DELAY = 6;

typedef struct {
    Solver *solver;
    Member *members;
    Node *nodes;
    uint32_t root;
    size_t size, contacts;
    double lightest, heaviest;
} Island;

#define EACH_MEMBER(i, island)                                                                     \
    for (uint32_t i = (island)->root; (i) != NO_MEMBER; (i) = (island)->nodes[i].next)

static double natural_speed(const RestingSet *resting)
{
    return resting->least_radius / resting->full_step;
}

static Contact *contact_of(const RestingSet *resting, const Member *member, size_t index)
{
    return &resting->contacts.items[member->first_contact + index];
}

/* Returns which impulses there are to find. */
static Unknowns load_solver(RestingSet *resting, const Island *island)
{
    Solver *solver = island->solver;
    const double step = resting->step;
    EACH_MEMBER (i, island) {
        const Id ball = island->members[i].ball;
        const Traits *traits = traits_of(resting->space, ball);
        const Vec unhindered = carom_add_scaled(body_of(resting->space, ball)->velocity,
                                                traits->free_acceleration, step);
        island->nodes[i].solver_index = solver_add_body(solver, unhindered, traits->mass);
    }
    Unknowns unknowns = SOLVE_NORMAL;
    EACH_MEMBER (i, island) {
        for (size_t c = 0; c < island->members[i].contact_count; c++) {
            const Contact *contact = contact_of(resting, &island->members[i], c);
            const Row row = {
                .a = island->nodes[i].solver_index,
                .b = is_fixture(contact->other)
                         ? SOLVER_GROUND
                         : island->nodes[traits_of(resting->space, contact->other)->member]
                               .solver_index,
                .normal = contact->normal,
                .target = contact->target,
                .friction = contact->friction,
                .normal_impulse = contact->normal_force * step,
                .tangent_impulse = contact->friction_force * step,
            };
            solver_add_row(solver, row);
            if (contact->friction > 0)
                unknowns = SOLVE_BOTH;
        }
    }
    return unknowns;
}

static void bear(Member *member, double force, bool needs_solver, double now)
{
    member->load += force;
    member->last_needed = needs_solver ? now : member->last_needed;
}

/* Spreads each impulse over the step as a constant force. */
static void apply_forces(RestingSet *resting, const Island *island, bool is_pile)
{
    const Solver *solver = island->solver;
    const double step = resting->step;
    const double rate = 1 / step;
    const Row *row = solver->rows.items;
    EACH_MEMBER (i, island) {
        Member *member = &island->members[i];
        double wall_force = 0;
        member->load = 0; /* its contacts with later members are still to come */
        for (size_t c = 0; c < member->contact_count; c++, row++) {
            Contact *contact = contact_of(resting, member, c);
            contact->normal_force = row->normal_impulse * rate;
            contact->friction_force = row->tangent_impulse * rate;
            if (is_segment(resting->space, contact->other))
                wall_force += contact->normal_force;
            /* A pile keeps its loose balls, so that they go to sleep with it, and nobody leaves
             * with an overlap still to push out. */
            const bool needed = (!contact->flat && (contact->normal_force > 0 || is_pile)) ||
                                (island->nodes[i].sunk && contact->target > 0);
            bear(member, contact->normal_force, needed, resting->space->now);
            if (!is_fixture(contact->other))
                bear(&island->members[traits_of(resting->space, contact->other)->member],
                     contact->normal_force, needed, resting->space->now);
        }
        const Vec free_acceleration = traits_of(resting->space, member->ball)->free_acceleration;
        const Vec unhindered = carom_add_scaled(body_of(resting->space, member->ball)->velocity,
                                                free_acceleration, step);
        const Vec solved = solver->bodies.items[island->nodes[i].solver_index].velocity;
        ledger_set_forces(resting->ledger, member->ball,
                          carom_add_scaled(free_acceleration, carom_sub(solved, unhindered), rate),
                          wall_force);
    }
}

/* Whether it is moving as a whole in a way that no wall opposes, as a heap on a smooth floor can.
 * However slow that is, it would not die out. */
static bool glides(const RestingSet *resting, const Island *island)
{
    Vec momentum = {0, 0};
    Vec support = {0, 0};
    double stoppable = 0;
    EACH_MEMBER (i, island) {
        const Member *member = &island->members[i];
        const double mass = traits_of(resting->space, member->ball)->mass;
        momentum =
            carom_add_scaled(momentum, body_of(resting->space, member->ball)->velocity, mass);
        stoppable += mass * EFFORTS[0].sleep_speed * natural_speed(resting);
        for (size_t c = 0; c < member->contact_count; c++) {
            const Contact *contact = contact_of(resting, member, c);
            if (!is_fixture(contact->other) || contact->normal_force == 0)
                continue;
            if (fabs(carom_cross(support, contact->normal)) > SAME_DIRECTION)
                return false;
            support = contact->normal;
            stoppable += contact->friction * contact->normal_force * resting->step;
        }
    }
    return (vec_is_zero(support) ? carom_length(momentum) : fabs(carom_cross(support, momentum))) >
           stoppable;
}

static bool is_ready_to_sleep(const RestingSet *resting, const Island *island, double sleep_speed)
{
    double last_moved = -INFINITY;
    bool sunk = false;
    EACH_MEMBER (i, island) {
        Member *member = &island->members[i];
        const Vec velocity = body_of(resting->space, member->ball)->velocity;
        if (carom_dot(velocity, velocity) > square(sleep_speed))
            member->last_moved = resting->space->now;
        last_moved = greater(last_moved, member->last_moved);
        sunk |= island->nodes[i].sunk;
    }
    if (last_moved < resting->space->now && glides(resting, island))
        last_moved = island->members[island->root].last_moved = resting->space->now;
    return resting->space->now - last_moved >
           (sunk ? STUCK_DELAY : SLEEP_DELAY) * resting->full_step;
}

static void put_to_sleep(RestingSet *resting, const Island *island)
{
    EACH_MEMBER (i, island) {
        const Id ball = island->members[i].ball;
        const uint32_t next = island->nodes[i].next;
        ledger_trim_velocity(resting->ledger, ball, (Vec){0, 0});
        ledger_set_forces(resting->ledger, ball, (Vec){0, 0},
                          traits_of(resting->space, ball)->wall_force);
        body_of(resting->space, ball)->mode = MODE_ASLEEP;
        traits_of(resting->space, ball)->next_asleep =
            island->members[next != NO_MEMBER ? next : island->root].ball;
    }
}

/* A pile needs sweeps in proportion to its depth, and to the root of its ratio of masses. A small
 * island can have plenty for nothing. */
static size_t most_sweeps(const RestingSet *resting, const Island *island)
{
    const double size = (double)island->size;
    const double for_masses = clamp(sqrt(island->heaviest / island->lightest) / 2, 1, 12);
    const double sweeps = lesser(greater(0.78 * sqrt(size), 8000 / size), 200) * for_masses;
    return (size_t)(sweeps * greater(resting->sweep_factor, 1));
}

void island_solve(RestingSet *resting, Solver *solver, Node *nodes, uint32_t root)
{
    Island island = {solver, resting->members.items, nodes, root, 0, 0, INFINITY, 0};
    EACH_MEMBER (i, &island) {
        const double mass = traits_of(resting->space, island.members[i].ball)->mass;
        island.lightest = lesser(island.lightest, mass);
        island.heaviest = greater(island.heaviest, mass);
        island.size++;
        island.contacts += island.members[i].contact_count;
    }
    if (!space_check(resting->space, solver_begin(solver, island.size, island.contacts)))
        return;
    const Effort *effort = EFFORTS;
    while (island.size > effort->most_members)
        effort++;

    const Unknowns unknowns = load_solver(resting, &island);
    resting->space->work +=
        island.contacts * solver_run(solver, unknowns, effort->tolerance * natural_speed(resting),
                                     most_sweeps(resting, &island));
    apply_forces(resting, &island, effort->most_members == SIZE_MAX);

    if (is_ready_to_sleep(resting, &island, effort->sleep_speed * natural_speed(resting))) {
        put_to_sleep(resting, &island);
        return;
    }
    EACH_MEMBER (i, &island)
        island.nodes[i].leaving =
            resting->space->now - island.members[i].last_needed > LEAVE_DELAY * resting->step;
}
