#include "physics/contacts/forces.h"

#include "physics/contacts/easing.h"
#include "physics/contacts/linked.h"
#include "physics/contacts/sleep.h"
#include "physics/solver/overload.h"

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
    {SIZE_MAX, 1.6e-4, 1e-3},
};

/* In steps: how long a member may bear no load before it leaves, and how long an island stays that
 * is small enough to be followed exactly. By then it will have gone to sleep, if it is going to. */
static const double LEAVE_DELAY = 6;
static const double LONGEST_STAY = 400;

/* Sweeps for each ball across a pile, and for each ball by which it is deeper than that. One that
 * needs more than the last figure has errors that add up, so it is solved more closely. */
static const double SWEEPS_FOR_WIDTH = 0.78;
static const double SWEEPS_FOR_DEPTH = 4;
static const double SWEEPS_OF_DEEP_PILE = 145;

/* A silo is so many times as deep as a square pile, and its overlaps get so many times the sweeps.
 */
static const double SILO_DEPTH = 3;
static const double SILO_EASING = 3;

/* A driven wall may bear so many times an island's weight, however slowly it moves. */
static const double MOST_LOAD_BY_WEIGHT = 1000;

static Vec unhindered_velocity(const RestingSet *resting, Id ball)
{
    return body_of(resting->space, ball)->needs_path
               ? linked_unhindered(resting, ball)
               : carom_add_scaled(body_of(resting->space, ball)->velocity,
                                  traits_of(resting->space, ball)->free_acceleration,
                                  resting->step);
}

/* Returns which impulses there are to find. */
static Unknowns load_solver(RestingSet *resting, const Island *island)
{
    const double step = resting->step;
    EACH_MEMBER (i, island) {
        const Id ball = island->members[i].ball;
        island->nodes[i].solver_index =
            island_add_body(resting, island, ball, unhindered_velocity(resting, ball));
    }
    Unknowns unknowns = SOLVE_NORMAL;
    EACH_MEMBER (i, island) {
        for (size_t c = 0; c < island->members[i].contact_count; c++) {
            const Contact *contact = contact_of(resting, &island->members[i], c);
            Row row = island_row(resting, island, i, contact, false);
            row.target = contact->target;
            row.friction = contact->friction;
            row.normal_impulse = contact->normal_force * step;
            row.tangent_impulse = contact->friction_force * step;
            solver_add_row(&island->solvers->iterative, row);
            if (contact->friction > 0)
                unknowns = SOLVE_BOTH;
        }
    }
    linked_add_ties(resting, island, 0);
    return unknowns;
}

static LoadLimit load_limit(const RestingSet *resting, const Island *island)
{
    LoadLimit limit = {0, 0};
    EACH_MEMBER (i, island) {
        const Id ball = island->members[i].ball;
        const double mass = traits_of(resting->space, ball)->mass;
        const Vec velocity = body_of(resting->space, ball)->velocity;
        const Vec gain = carom_sub(unhindered_velocity(resting, ball), velocity);
        limit.impulse +=
            mass * (MOST_LOAD * carom_length(velocity) + MOST_LOAD_BY_WEIGHT * carom_length(gain));
        limit.mass += MOST_LOAD * mass;
    }
    return limit;
}

/* The step is taken again once the wall has halted, with no memory of its push. */
static void forget_forces(RestingSet *resting, const Island *island)
{
    EACH_MEMBER (i, island) {
        for (size_t c = 0; c < island->members[i].contact_count; c++) {
            Contact *contact = contact_of(resting, &island->members[i], c);
            contact->normal_force = contact->friction_force = 0;
        }
        EACH_LINK (link, resting->space, island->members[i].ball)
            for (size_t part = 0; part < MOST_LINK_CONSTRAINTS; part++)
                resting->space->links.items[link].forces[part] = 0;
    }
    resting->next_step = resting->space->now;
}

static void bear(Member *member, double force, bool needs_solver, double now)
{
    member->load += force;
    member->last_needed = needs_solver ? greater(now, member->last_needed) : member->last_needed;
}

/* Has the ball reach this velocity by the end of the step. In a large set, whatever would take more
 * than the acceleration that it has unhindered happens at once. Braking evenly would let it sink
 * in, and a large force would go on pushing after an impact had stopped it. */
static void set_motion(RestingSet *resting, Id ball, Vec solved)
{
    const Vec velocity = body_of(resting->space, ball)->velocity;
    const Vec free_acceleration = traits_of(resting->space, ball)->free_acceleration;
    const Vec unhindered = carom_add_scaled(velocity, free_acceleration, resting->step);
    Vec acceleration =
        carom_add_scaled(free_acceleration, carom_sub(solved, unhindered), 1 / resting->step);
    const Vec own =
        body_of(resting->space, ball)->needs_path
            ? carom_scale(carom_sub(linked_unhindered(resting, ball), velocity), 1 / resting->step)
            : free_acceleration;
    const double most_squared = carom_dot(own, own);
    if (!resting_is_small(resting) && carom_dot(acceleration, acceleration) > most_squared) {
        acceleration =
            carom_scale(acceleration, sqrt(most_squared / carom_dot(acceleration, acceleration)));
        ledger_trim_velocity(resting->ledger, ball,
                             carom_add_scaled(solved, acceleration, -resting->step));
    }
    ledger_set_acceleration(resting->ledger, ball, acceleration);
}

static void take_contact_force(RestingSet *resting, const Island *island, uint32_t index,
                               Contact *contact, bool is_pile)
{
    Space *space = resting->space;
    Member *member = &island->members[index];
    const Id other =
        is_fixture(contact->other) ? dynamic_behind(space, contact->other) : contact->other;
    if (is_fixture(contact->other) && contact->normal_force > 0) {
        ledger_add_load(resting->ledger, member->ball,
                        (Load){contact->other, .force = contact->normal_force,
                               .friction = contact->friction_force, .normal = contact->normal});
    } else if (contact->friction_force != 0 && !is_fixture(contact->other)) {
        const Vec friction = carom_scale(carom_perp(contact->normal), contact->friction_force);
        traits_of(space, member->ball)->friction_force =
            carom_add(traits_of(space, member->ball)->friction_force, friction);
        traits_of(space, other)->friction_force =
            carom_sub(traits_of(space, other)->friction_force, friction);
    }
    /* A pile keeps its loose balls, so that they go to sleep with it, and nobody leaves with an
     * overlap still to push out. */
    const bool needed =
        ((!contact->flat || other != NO_ID) && (contact->normal_force > 0 || is_pile)) ||
        (island->nodes[index].sunk && contact->excess > 0);
    bear(member, contact->normal_force, needed, space->now);
    if (other != NO_ID)
        bear(&island->members[traits_of(space, other)->member], contact->normal_force, needed,
             space->now);
}

/* Turns the impulses into forces for the step. */
static void apply_forces(RestingSet *resting, const Island *island, bool is_pile)
{
    const Solver *solver = &island->solvers->iterative;
    const double rate = 1 / resting->step;
    const Row *row = solver->rows.items;
    EACH_MEMBER (i, island) {
        Member *member = &island->members[i];
        ledger_clear_loads(resting->ledger, member->ball);
        /* Its contacts with later members are still to come. */
        member->load = 0;
        traits_of(resting->space, member->ball)->friction_force = (Vec){0, 0};
        for (size_t c = 0; c < member->contact_count; c++, row++) {
            Contact *contact = contact_of(resting, member, c);
            contact->normal_force = row->normal_impulse * rate;
            contact->friction_force = row->tangent_impulse * rate;
            take_contact_force(resting, island, i, contact, is_pile);
        }
        set_motion(resting, member->ball,
                   solver->bodies.items[island->nodes[i].solver_index].velocity);
    }
    linked_take_forces(resting, island);
}

/* What is linked leaves all together, or not at all. */
static void choose_leavers(const RestingSet *resting, const Island *island)
{
    const double now = resting->space->now;
    bool all_idle = true;
    bool has_stayed = !island->is_sunk;
    EACH_MEMBER (i, island) {
        island->nodes[i].leaving =
            now - island->members[i].last_needed > LEAVE_DELAY * resting->step;
        all_idle &= island->nodes[i].leaving;
        has_stayed &= now - island->members[i].joined_at > LONGEST_STAY * resting->step &&
                      island->members[i].last_needed <= now;
    }
    const bool all_leave = !group_size_is_pile(island->group_size, resting->space) &&
                           !island->is_stretched && (all_idle || has_stayed);
    if (all_leave || island->group_size.linked > 0)
        EACH_MEMBER (i, island)
            island->nodes[i].leaving = all_leave;
}

/* News passes one ball in a sweep, so a pile needs as many as it is deep, and more by the root of
 * its ratio of masses. A small island can have plenty for nothing. */
static double sweeps_needed(const RestingSet *resting, const Island *island)
{
    const double size = (double)island->size;
    const bool is_chain = island->between_balls < island->size;
    const double depth = is_chain ? SWEEPS_FOR_DEPTH * size
                                  : greater(SWEEPS_FOR_WIDTH * sqrt(size),
                                            SWEEPS_FOR_DEPTH * (island->depth - sqrt(size)));
    const double for_masses = greater(sqrt(island->heaviest / island->lightest) / 2, 1);
    return greater(depth, lesser(8000 / size, 200)) * for_masses *
           greater(resting->sweep_factor, 1);
}

/* A silo that is left sunk while it lands would later be lifted by more than 0.1% of its energy. */
static double sweeps_for_easing(const Island *island, double sweeps)
{
    const bool is_silo = island->depth > SILO_DEPTH * sqrt((double)island->size);
    return sweeps * lesser(sweeps / SWEEPS_OF_DEEP_PILE, 1) * (is_silo ? SILO_EASING : 1);
}

static void survey(const RestingSet *resting, Island *island)
{
    const Space *space = resting->space;
    const Vec down =
        carom_normalise(traits_of(space, island->members[island->root].ball)->free_acceleration);
    double top = INFINITY;
    double bottom = -INFINITY;
    double diameters = 0;
    island->lightest = INFINITY;
    EACH_MEMBER (i, island) {
        const Member *member = &island->members[i];
        const Body *body = body_of(space, member->ball);
        const double mass = traits_of(space, member->ball)->mass;
        island->lightest = lesser(island->lightest, mass);
        island->heaviest = greater(island->heaviest, mass);
        top = lesser(top, carom_dot(body->position, down));
        bottom = greater(bottom, carom_dot(body->position, down));
        diameters += 2 * body->radius;
        island->size++;
        island->contacts += member->contact_count;
        island->is_sunk |= island->nodes[i].sunk;
        group_size_count(&island->group_size, space, member->ball);
        for (size_t c = 0; c < member->contact_count; c++) {
            const Id other = contact_of(resting, member, c)->other;
            island->between_balls += !is_fixture(other);
            island->is_driven |= is_fixture(other) && is_driving(space, body_behind(space, other));
        }
    }
    island->group_size.contacts = island->contacts;
    linked_survey(resting, island);
    island->lightest = greater(island->lightest, island->heaviest / MOST_MASS_RATIO);
    island->depth = (bottom - top) / diameters * (double)island->size;
}

void forces_solve_island(RestingSet *resting, Solvers *solvers, Node *nodes, uint32_t root)
{
    Island island = {solvers, resting->members.items, nodes, .root = root};
    survey(resting, &island);
    if (!island_begin(resting, &island))
        return;
    const Effort *effort = EFFORTS;
    while (island.size > effort->most_members)
        effort++;

    const Unknowns unknowns = load_solver(resting, &island);
    const double sweeps = sweeps_needed(resting, &island);
    const bool is_finished = solvers_run(solvers, unknowns,
                                         effort->tolerance * natural_speed(resting) /
                                             greater(sweeps / SWEEPS_OF_DEEP_PILE, 1),
                                         sweeps);
    /* Within its loose tolerance, a whole pile could be lifting itself. */
    if (!is_finished || effort->most_members == SIZE_MAX)
        solver_balance(&solvers->iterative, is_finished);
    if (island.is_driven && overload_mark(solvers, load_limit(resting, &island))) {
        forget_forces(resting, &island);
        return;
    }
    const bool is_pile = effort->most_members == SIZE_MAX && island.between_balls >= island.size &&
                         island.contacts > island.between_balls;
    apply_forces(resting, &island, is_pile);
    if (island.is_sunk || island.is_stretched)
        ease_overlaps(resting, &island, sweeps_for_easing(&island, sweeps));

    if (sleep_is_due(resting, &island, effort->sleep_speed * natural_speed(resting))) {
        sleep_begin(resting, &island);
        return;
    }
    choose_leavers(resting, &island);
}
