#include "physics/island.h"

#include "physics/books.h"

/* How hard to solve an island, and when it may sleep. Speeds are shares of the crowd's natural
 * speed, the least radius for each full tick. */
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

/* In full ticks: how long an island must be still to sleep, and how long if it is stuck with a deep
 * overlap. In ticks: how long a member may bear no load before it leaves. */
static const double SLEEP_DELAY = 40;
static const double STUCK_DELAY = 2400;
static const double LEAVE_DELAY = 6;

typedef struct {
    Member *members;
    Place *places;
    uint32_t leader;
    size_t size, contacts;
    double lightest, heaviest;
} Island;

#define EACH_MEMBER(i, island)                                                                     \
    for (uint32_t i = (island)->leader; (i) != NO_MEMBER; (i) = (island)->places[i].next)

static double natural_speed(const Crowd *crowd)
{
    return crowd->least_radius / crowd->pace;
}

static Contact *contact_of(const CaromWorld *world, const Member *member, size_t index)
{
    return &world->crowd.contacts.items[member->first_contact + index];
}

/* Returns which impulses there are to find. */
static Unknowns load_solver(CaromWorld *world, const Island *island)
{
    Solver *solver = &world->scratch.solver;
    const double tick = world->crowd.tick;
    EACH_MEMBER (i, island) {
        const Id ball = island->members[i].ball;
        const Traits *traits = traits_of(world, ball);
        const Vec unhindered = carom_add_scaled(body_of(world, ball)->velocity, traits->pull, tick);
        island->places[i].solver_index = solver_add_body(solver, unhindered, traits->mass);
    }
    Unknowns unknowns = SOLVE_PUSH;
    EACH_MEMBER (i, island) {
        for (size_t c = 0; c < island->members[i].contact_count; c++) {
            const Contact *contact = contact_of(world, &island->members[i], c);
            const Row row = {
                .a = island->places[i].solver_index,
                .b = is_fixture(contact->other)
                         ? SOLVER_GROUND
                         : island->places[traits_of(world, contact->other)->link].solver_index,
                .normal = contact->normal,
                .target = contact->target,
                .friction = contact->friction,
                .push = contact->push * tick,
                .drag = contact->drag * tick,
            };
            solver_add_row(solver, row);
            if (contact->friction > 0)
                unknowns = SOLVE_BOTH;
        }
    }
    return unknowns;
}

static void bear(Member *member, double force, bool needs_crowd, double now)
{
    member->load += force;
    member->last_needed = needs_crowd ? now : member->last_needed;
}

/* Spreads each impulse over the tick as a constant force. */
static void apply_forces(CaromWorld *world, const Island *island, bool is_pile)
{
    const Solver *solver = &world->scratch.solver;
    const double tick = world->crowd.tick;
    const double rate = 1 / tick;
    const Row *row = solver->rows.items;
    EACH_MEMBER (i, island) {
        Member *member = &island->members[i];
        double wall_force = 0;
        member->load = 0; /* its contacts with later members are still to come */
        for (size_t c = 0; c < member->contact_count; c++, row++) {
            Contact *contact = contact_of(world, member, c);
            contact->push = row->push * rate;
            contact->drag = row->drag * rate;
            if (is_segment(world, contact->other))
                wall_force += contact->push;
            /* A pile keeps its loose balls, so that they go to sleep with it, and nobody leaves
             * with an overlap still to push out. */
            const bool needed = (!contact->flat && (contact->push > 0 || is_pile)) ||
                                (island->places[i].sunk && contact->target > 0);
            bear(member, contact->push, needed, world->now);
            if (!is_fixture(contact->other))
                bear(&island->members[traits_of(world, contact->other)->link], contact->push,
                     needed, world->now);
        }
        const Vec pull = traits_of(world, member->ball)->pull;
        const Vec unhindered = carom_add_scaled(body_of(world, member->ball)->velocity, pull, tick);
        const Vec solved = solver->bodies.items[island->places[i].solver_index].velocity;
        books_set_forces(world, member->ball,
                         carom_add_scaled(pull, carom_sub(solved, unhindered), rate), wall_force);
    }
}

/* Whether it is moving as a whole in a way that no wall opposes, as a heap on a smooth floor can.
 * However slow that is, it would not die out. */
static bool glides(const CaromWorld *world, const Island *island)
{
    Vec momentum = {0, 0};
    Vec support = {0, 0};
    double stoppable = 0;
    EACH_MEMBER (i, island) {
        const Member *member = &island->members[i];
        const double mass = traits_of(world, member->ball)->mass;
        momentum = carom_add_scaled(momentum, body_of(world, member->ball)->velocity, mass);
        stoppable += mass * EFFORTS[0].sleep_speed * natural_speed(&world->crowd);
        for (size_t c = 0; c < member->contact_count; c++) {
            const Contact *contact = contact_of(world, member, c);
            if (!is_fixture(contact->other) || contact->push == 0)
                continue;
            if (fabs(carom_cross(support, contact->normal)) > 1e-9)
                return false;
            support = contact->normal;
            stoppable += contact->friction * contact->push * world->crowd.tick;
        }
    }
    return (vec_is_zero(support) ? carom_length(momentum) : fabs(carom_cross(support, momentum))) >
           stoppable;
}

static bool is_ready_to_sleep(const CaromWorld *world, const Island *island, double sleep_speed)
{
    double last_stir = -INFINITY;
    bool sunk = false;
    EACH_MEMBER (i, island) {
        Member *member = &island->members[i];
        const Vec velocity = body_of(world, member->ball)->velocity;
        if (carom_dot(velocity, velocity) > square(sleep_speed))
            member->last_stir = world->now;
        last_stir = greater(last_stir, member->last_stir);
        sunk |= island->places[i].sunk;
    }
    if (last_stir < world->now && glides(world, island))
        last_stir = island->members[island->leader].last_stir = world->now;
    return world->now - last_stir > (sunk ? STUCK_DELAY : SLEEP_DELAY) * world->crowd.pace;
}

static void put_to_sleep(CaromWorld *world, const Island *island)
{
    EACH_MEMBER (i, island) {
        const Id ball = island->members[i].ball;
        const uint32_t next = island->places[i].next;
        books_trim_velocity(world, ball, (Vec){0, 0});
        books_set_forces(world, ball, (Vec){0, 0}, traits_of(world, ball)->wall_force);
        body_of(world, ball)->mode = MODE_ASLEEP;
        traits_of(world, ball)->link =
            island->members[next != NO_MEMBER ? next : island->leader].ball;
    }
}

/* A pile needs sweeps in proportion to its depth, and to the root of its ratio of masses. A small
 * island can have plenty for nothing. */
static size_t most_sweeps(const Crowd *crowd, const Island *island)
{
    const double size = (double)island->size;
    const double for_masses = clamp(sqrt(island->heaviest / island->lightest) / 2, 1, 12);
    const double sweeps = lesser(greater(0.78 * sqrt(size), 8000 / size), 200) * for_masses;
    return (size_t)(sweeps * greater(crowd->strain, 1));
}

void island_solve(CaromWorld *world, uint32_t leader)
{
    const Crowd *crowd = &world->crowd;
    Island island = {
        crowd->members.items, world->scratch.tick.places.items, leader, 0, 0, INFINITY, 0};
    EACH_MEMBER (i, &island) {
        const double mass = traits_of(world, island.members[i].ball)->mass;
        island.lightest = lesser(island.lightest, mass);
        island.heaviest = greater(island.heaviest, mass);
        island.size++;
        island.contacts += island.members[i].contact_count;
    }
    if (!world_check(world, solver_begin(&world->scratch.solver, island.size, island.contacts)))
        return;
    const Effort *effort = EFFORTS;
    while (island.size > effort->most_members)
        effort++;

    const Unknowns unknowns = load_solver(world, &island);
    world->work += island.contacts * solver_run(&world->scratch.solver, unknowns,
                                                effort->tolerance * natural_speed(crowd),
                                                most_sweeps(crowd, &island));
    apply_forces(world, &island, effort->most_members == SIZE_MAX);

    if (is_ready_to_sleep(world, &island, effort->sleep_speed * natural_speed(crowd))) {
        put_to_sleep(world, &island);
        return;
    }
    EACH_MEMBER (i, &island)
        island.places[i].leaving =
            world->now - island.members[i].last_needed > LEAVE_DELAY * crowd->tick;
}
