#include "physics/contacts/forces.h"

#include "physics/contacts/component.h"
#include "physics/forces/expansion.h"

/* A large pile takes a landing at once, at the start of a step, and its other forces evenly through
 * the step. The walls' impulses must be booked in the same way, or a step that is cut short would
 * leave part of the landing out. */

static bool is_on_fixed_wall(const Space *space, const Load *load)
{
    return load->is_contact && body_behind(space, load->fixture) == NO_ID;
}

/* `momentum` is what the members have just been given at once. This takes it out of their loads on
 * fixed walls, each in proportion to its size, and books it as impulses on those walls. */
static void landing_book(const Component *component, Vec momentum)
{
    Ledger *ledger = component->ledger;
    const double step = component->pile->step;
    /* The rows of a matrix that gives the walls' whole impulse along any direction. */
    Vec along_x = {0, 0};
    Vec along_y = {0, 0};
    EACH_MEMBER (i, component) {
        EACH_LOAD (load, ledger, component->nodes[i].body) {
            const double impulse = is_on_fixed_wall(ledger->space, load) ? load->force * step : 0;
            along_x = carom_add_scaled(along_x, load->normal, impulse * load->normal.x);
            along_y = carom_add_scaled(along_y, load->normal, impulse * load->normal.y);
        }
    }
    EACH_MEMBER (i, component) {
        EACH_LOAD (load, ledger, component->nodes[i].body) {
            const Vec normal = load->normal;
            const double whole =
                normal.x * carom_dot(along_x, normal) + normal.y * carom_dot(along_y, normal);
            if (!is_on_fixed_wall(ledger->space, load) || whole == 0)
                continue;
            const double sudden = clamp(carom_dot(momentum, normal) / whole, -1, 1) * load->force;
            ledger_add_fixture_impulse(ledger, load->fixture, sudden * step);
            ledger->loads.items[load - ledger->loads.items].force -= sudden;
        }
    }
}

/* How closely to solve, as shares of the pile's natural speed. A row is cheap however long it is.
 */
static const double SMALL_TOLERANCE = 1e-10;
static const double LARGE_TOLERANCE = 1.6e-4;

/* Sweeps for each ball across a pile, and for each ball by which it is deeper than that. One that
 * needs more than the last figure has errors that add up, so it is solved more closely. */
static const double SWEEPS_FOR_WIDTH = 0.78;
static const double SWEEPS_FOR_DEPTH = 4;
static const double SWEEPS_OF_DEEP_PILE = 145;

/* The shares of those that a square pile and the tallest get for their overlaps. */
static const double SWEEPS_FOR_OVERLAPS = 1. / 3;
static const double MOST_SWEEPS_FOR_OVERLAPS = 2;

/* A ball with no mass counts as this share of the least that it is linked to. */
static const double MASSLESS_SHARE = 0.01;

/* In judging a stall, a step's weight counts so many times: friction can multiply it. */
static const double WEIGHT_FACTOR = 30;

/* A long row is solved with so many times the sweeps, and so is a pile that was saved asleep, which
 * has no warm start. That is held if its contacts take away all but this share of its acceleration.
 */
static const double AMPLE_SWEEPS = 10;
static const double HELD = 0.2;
enum { MOST_WEDGINGS = 8 };

/* The forces that vary, as they act over the coming step. */
static Probe probe_for_step(const Space *space, const Pile *pile, Id body)
{
    return forces_probe(space, body, (ProbeRequest){.time = space->now, .ahead = pile->step / 2});
}

/* With the velocity that it would have after the step if it touched nothing. Drag makes it harder
 * to move, as a greater mass would. Returns the momentum that counts in judging a stall. */
static double add_body(const Component *component, Id body)
{
    const Space *space = component->ledger->space;
    const Dynamics *dynamics = dynamics_of(space, body);
    const double step = component->pile->step;
    const Vec velocity = body_of(space, body)->velocity;
    Vec gain = carom_scale(dynamics->free_acceleration, step);
    double mass = dynamics->mass;
    if (mass == 0) {
        mass = MASSLESS_SHARE * mass_scale(space, body);
        gain = carom_scale(forcing_of(space, body)->forces.force, step / mass);
    }
    if (body_of(space, body)->needs_path) {
        const Vec impulse = carom_scale(gain, mass);
        const Probe probe = probe_for_step(space, component->pile, body);
        /* This leaves 1 / (1 + x + x^2 / 2) of the velocity, which is nearly exp(-x). */
        const double x = probe.drag * step / mass;
        mass *= 1 + x * (1 + x) / (2 + x);
        /* Boris's rotation turns the velocity, where the magnetic force as it is now would add to
         * it. */
        const double half_turn = probe.turn_rate * step / 2;
        const Vec turning =
            carom_div(carom_add_scaled(probe.magnetic, carom_perp(probe.magnetic), -half_turn),
                      1 + square(half_turn));
        const Vec force = carom_add(probe.force, carom_sub(turning, probe.magnetic));
        gain = carom_div(carom_add_scaled(impulse, force, step), mass);
        space_stop_for_formula(component->ledger->space, probe.broken, CAROM_NOT_FINITE);
        space_stop_for_formula(component->ledger->space, probe.jumped, CAROM_JUMP);
    }
    system_add_body(&component->solver->system, body, carom_add(velocity, gain), mass);
    return dynamics->mass * (manhattan_length(velocity) + WEIGHT_FACTOR * manhattan_length(gain));
}

static void add_contact_rows(const Component *component, const Member *member)
{
    System *system = &component->solver->system;
    const Space *space = system->space;
    const uint32_t own = dynamics_of(space, member->body)->index;
    EACH_CONTACT (contact, component->pile, member) {
        const uint32_t other = is_fixture(contact->other)
                                   ? system_index(system, body_behind(space, contact->other))
                                   : dynamics_of(space, contact->other)->index;
        Row *row = system_add_contact(system, (JacobianTerm){own, other, contact->normal});
        row->target = contact->target;
        row->friction = contact->friction;
        row->impulse = contact->normal_force * component->pile->step;
        row->friction_impulse = contact->friction_force * component->pile->step;
    }
}

static void add_link_row(const Component *component, Link *link, const Constraint *constraint,
                         void *context)
{
    const Space *space = component->ledger->space;
    const Pile *pile = component->pile;
    /* A link must pull as it lies when the springs act, or they would drive the ball round. */
    Constraint ahead = *constraint;
    constraint_measure(space, &ahead, space->now + pile->step / 2);
    Row *row =
        system_add_constraint(&component->solver->system, &ahead, space->now + pile->step / 2);
    if (!constraint->is_two_sided)
        row->target = -greater(pile_room(pile, constraint->gap, constraint->speed), 0) / pile->step;
    row->friction = constraint->friction;
    /* One side of a track does for both. Sweeps could load the two against each other, and grip. */
    if (is_rough_track(constraint)) {
        row->target = 0;
        row->low = constraint->part == 0 ? -INFINITY : 0;
        row->high = -row->low;
    }
    row->impulse = *link_pile_force(space, link, constraint->part) * pile->step;
}

static void add_resistance_rows(const Component *component)
{
    const Space *space = component->ledger->space;
    EACH_MEMBER (i, component) {
        const Member *member = member_of(component, i);
        const double size =
            forcing_of(space, member->body)->forces.resistance * component->pile->step;
        if (size == 0)
            continue;
        const JacobianTerm along_x = {dynamics_of(space, member->body)->index, GROUND, {1, 0}};
        Row *row = system_add_contact(&component->solver->system, along_x);
        row_bound_by_disc(row, size);
        row->impulse = member->resistance.x * component->pile->step;
        row->friction_impulse = member->resistance.y * component->pile->step;
    }
}

static void take_resistances(const Component *component, const Row *row)
{
    const Space *space = component->ledger->space;
    EACH_MEMBER (i, component) {
        Member *member = member_of(component, i);
        Dynamics *dynamics = dynamics_of(space, member->body);
        if (forcing_of(space, member->body)->forces.resistance == 0)
            continue;
        member->resistance =
            carom_div((Vec){row->impulse, row->friction_impulse}, component->pile->step);
        dynamics->friction_force = carom_add(dynamics->friction_force, member->resistance);
        row++;
    }
}

static void begin_system(const Component *component)
{
    system_begin(&component->solver->system, component->size,
                 component->contacts + component->link_rows + component->resistances);
}

/* Returns the momentum that counts in judging a stall. */
static double load_system(const Component *component)
{
    const Space *space = component->ledger->space;
    System *system = &component->solver->system;
    const double step = component->pile->step;
    double momentum = 0;
    EACH_MEMBER (i, component)
        momentum += add_body(component, component->nodes[i].body);
    EACH_MEMBER (i, component)
        add_contact_rows(component, member_of(component, i));
    component_visit_links(component, add_link_row, NULL);
    if (component->resistances > 0)
        add_resistance_rows(component);
    for (size_t i = component->size + 1; i < system->bodies.count; i++)
        system->bodies.items[i].velocity =
            motion_at(space, system->owners.items[i], space->now + step).velocity;
    system_limit_masses(system);
    EACH_ROW (row, system)
        system_push(system, row, row->impulse, row->friction_impulse);
    return momentum;
}

/* The square of the greatest acceleration that a member would have if it touched nothing, or that a
 * wall that drives them has. */
static double most_unhindered(const Component *component)
{
    const Space *space = component->ledger->space;
    const System *system = &component->solver->system;
    if (space->forcing.count == 0) /* then there is only gravity */
        return carom_dot(space->gravity, space->gravity);
    double most = 0;
    for (size_t i = 1; i < system->bodies.count; i++) {
        const Id body = system->owners.items[i];
        const Dynamics *dynamics = dynamics_of(space, body);
        Vec own = dynamics->free_acceleration;
        if (body_of(space, body)->needs_path && i <= component->size) {
            own = carom_add_scaled(own, probe_for_step(space, component->pile, body).force,
                                   1 / mass_scale(space, body));
            most = greater(
                most, square(forcing_of(space, body)->forces.resistance / mass_scale(space, body)));
        }
        most = greater(most, carom_dot(own, own));
    }
    return most;
}

/* Has the body reach this velocity by the end of the step. In a large pile, whatever would take
 * more than the most that any member has unhindered happens at once. Braking evenly would let it
 * sink in, and a large force would go on pushing after an impact had stopped it. Returns the
 * momentum that it is given at once. */
static Vec set_motion(const Component *component, Id body, Vec solved, double most_squared)
{
    const Space *space = component->ledger->space;
    const Pile *pile = component->pile;
    const Dynamics *dynamics = dynamics_of(space, body);
    const Vec unhindered =
        carom_add_scaled(body_of(space, body)->velocity, dynamics->free_acceleration, pile->step);
    Vec acceleration = carom_add_scaled(dynamics->free_acceleration, carom_sub(solved, unhindered),
                                        1 / pile->step);
    const Vec before = body_of(space, body)->velocity;
    if (!pile_is_small(pile) && carom_dot(acceleration, acceleration) > most_squared) {
        acceleration =
            carom_scale(acceleration, sqrt(most_squared / carom_dot(acceleration, acceleration)));
        ledger_trim_velocity(component->ledger, body,
                             carom_add_scaled(solved, acceleration, -pile->step));
    }
    ledger_set_acceleration(component->ledger, body, acceleration);
    return carom_scale(carom_sub(body_of(space, body)->velocity, before), dynamics->mass);
}

static void bear(Member *member, double force, bool needs_solver, double now)
{
    member->load += force;
    member->last_needed = needs_solver ? now : member->last_needed;
}

/* `keeps_all` is for a heap, which keeps its loose balls so that they go to sleep with it. */
static void take_contact_force(const Component *component, uint32_t index, const Contact *contact,
                               bool keeps_all)
{
    Space *space = component->ledger->space;
    Member *member = member_of(component, index);
    const Id behind = body_behind(space, contact->other);
    const Id other = is_fixture(contact->other) && !is_dynamic(space, behind) ? NO_ID : behind;
    if (is_fixture(contact->other) && contact->normal_force > 0) {
        ledger_add_load(component->ledger, member->body,
                        (Load){contact->other, is_driving(space, behind) ? behind : NO_ID,
                               .is_contact = true, contact->normal_force, contact->friction_force,
                               contact->normal});
    } else if (contact->friction_force != 0 && !is_fixture(contact->other)) {
        const Vec friction = carom_scale(carom_perp(contact->normal), contact->friction_force);
        dynamics_of(space, member->body)->friction_force =
            carom_add(dynamics_of(space, member->body)->friction_force, friction);
        dynamics_of(space, other)->friction_force =
            carom_sub(dynamics_of(space, other)->friction_force, friction);
    }
    /* Nobody leaves with an overlap still to push out. */
    const bool needed =
        ((!contact->flat || other != NO_ID) && (contact->normal_force > 0 || keeps_all)) ||
        (component->nodes[index].sunk && contact->excess > 0);
    bear(member, contact->normal_force, needed, space->now);
    if (other != NO_ID)
        bear(member_of(component, dynamics_of(space, other)->member), contact->normal_force, needed,
             space->now);
}

static void take_link_force(const Component *component, Link *link, const Constraint *constraint,
                            void *context)
{
    const Space *space = component->ledger->space;
    const Row *row = (*(const Row **)context)++;
    const double force = *link_pile_force(space, link, constraint->part) =
        row->impulse / component->pile->step;
    const Id worker = is_driving(space, constraint->leg.b) ? constraint->leg.b : NO_ID;
    if (constraint->other != NO_ID || worker != NO_ID)
        ledger_add_load(
            component->ledger, constraint->leg.a,
            (Load){constraint->other, worker, .force = force, .normal = constraint->normal});
}

static void book_applied_force(const Component *component, Id body)
{
    const Vec force = probe_for_step(component->ledger->space, component->pile, body).applied;
    if (!vec_is_zero(force))
        ledger_add_load(
            component->ledger, body,
            (Load){NO_ID, body, .force = carom_length(force), .normal = carom_normalise(force)});
}

/* Turns the impulses into forces for the step. */
static void apply_forces(const Component *component)
{
    const Space *space = component->ledger->space;
    const System *system = &component->solver->system;
    const bool is_heap = component->size > SMALL_PILE &&
                         component->between_balls >= component->size &&
                         component->contacts > component->between_balls;
    const double rate = 1 / component->pile->step;
    const Row *row = system->rows.items;
    const SolverBody *solved = &system->bodies.items[1];
    const double most_squared = most_unhindered(component);
    Vec sudden = {0, 0};
    EACH_MEMBER (i, component) {
        Member *member = member_of(component, i);
        ledger_clear_loads(component->ledger, member->body);
        /* Its contacts with later members are still to come. */
        member->load = 0;
        dynamics_of(space, member->body)->friction_force = (Vec){0, 0};
        EACH_CONTACT (contact, component->pile, member) {
            contact->normal_force = row->impulse * rate;
            contact->friction_force = row++->friction_impulse * rate;
            take_contact_force(component, i, contact, is_heap);
        }
        if (space->formulas.count + space->fields.count > 0)
            book_applied_force(component, member->body);
        sudden = carom_add(sudden,
                           set_motion(component, member->body, (solved++)->velocity, most_squared));
    }
    if (!vec_is_zero(sudden))
        landing_book(component, sudden);
    component_visit_links(component, take_link_force, &row);
    if (component->resistances > 0)
        take_resistances(component, row);
}

/* The step is taken again once the wall has halted, with no memory of its push. */
static void forget_forces(const Component *component)
{
    Space *space = component->ledger->space;
    EACH_MEMBER (i, component) {
        EACH_CONTACT (contact, component->pile, member_of(component, i))
            contact->normal_force = contact->friction_force = 0;
        EACH_LINK (link, space, component->nodes[i].body)
            for (size_t part = 0; part < link_constraint_count(space, link); part++)
                *link_pile_force(space, link, part) = 0;
    }
    component->pile->next_step = space->now;
}

/* Each sweep carries a force one ball further, so a pile needs as many sweeps as it is deep, times
 * the square root of its ratio of masses. A longer step magnifies what they leave undone. A small
 * pile gets plenty, since they are cheap. */
static double sweeps_needed(const Component *component)
{
    const System *system = &component->solver->system;
    const double size = (double)component->size;
    const double growth = greater(component->pile->step / component->pile->full_step, 1);
    const bool is_chain = component->between_balls < component->size;
    const double depth = is_chain ? SWEEPS_FOR_DEPTH * size
                                  : greater(SWEEPS_FOR_WIDTH * sqrt(size * growth),
                                            SWEEPS_FOR_DEPTH * (component->depth - sqrt(size)));
    return greater(depth, lesser(8000 / size, 200)) * sweeps_for_masses(system) *
           greater(component->pile->sweep_factor, 1);
}

/* Overlaps need no exact answer. But those that are left in a tall pile add up, and lifting it out
 * of them later would give it energy, so the share grows with its height over its width. */
static double share_for_overlaps(const Component *component)
{
    const double aspect = square(component->depth) / (double)component->size;
    return lesser(SWEEPS_FOR_OVERLAPS * greater(aspect, 1), MOST_SWEEPS_FOR_OVERLAPS);
}

bool contact_forces_solve(const Component *component)
{
    Solver *solver = component->solver;
    begin_system(component);
    const double momentum = load_system(component);
    const bool is_large = component->size > SMALL_PILE;
    const bool is_row = !component->is_branched && component->link_rows == 0;
    const double sweeps = sweeps_needed(component) * (is_row && is_large ? AMPLE_SWEEPS : 1);
    const double tolerance = (is_large && !is_row ? LARGE_TOLERANCE : SMALL_TOLERANCE) *
                             pile_natural_speed(component->pile) /
                             greater(sweeps / SWEEPS_OF_DEEP_PILE, 1);
    const bool is_finished = solver_approximate(solver, tolerance, sweeps) == ANSWER_FINISHED;
    /* Within its loose tolerance, a whole pile could be lifting itself. */
    if (!is_finished || is_large)
        sweeps_balance(&solver->sweeps, is_finished);
    if (component->driven != NO_ID && system_mark_stalled(&solver->system, momentum, false)) {
        forget_forces(component);
        return false;
    }
    apply_forces(component);
    if (component->is_sunk || component->is_stretched)
        correct_overlaps(component, (is_large ? share_for_overlaps(component) : 1) * sweeps);
    return true;
}

bool contact_forces_hold(const Component *component)
{
    System *system = &component->solver->system;
    bool is_at_rest = component->driven == NO_ID;
    EACH_MEMBER (i, component)
        is_at_rest &= vec_is_zero(body_of(system->space, component->nodes[i].body)->velocity);
    if (!is_at_rest)
        return false;
    begin_system(component);
    load_system(component);
    const double unhindered = system_fastest(system);
    /* Friction allows many answers, and from a cold start the solver may find one that slips.
     * Making what slips also part wedges it tighter, until it finds one that holds, if there is
     * any. */
    for (int tries = 0; tries < MOST_WEDGINGS && system_fastest(system) > HELD * unhindered;
         tries++) {
        EACH_ROW (row, system)
            row->target += tries > 0 ? row->friction * fabs(system_speeds(system, row).y) *
                                           (row->impulse > 0) / MOST_WEDGINGS
                                     : 0;
        solver_approximate(component->solver, SMALL_TOLERANCE * pile_natural_speed(component->pile),
                           AMPLE_SWEEPS * sweeps_needed(component));
    }
    if (system_fastest(system) > HELD * unhindered)
        return false;
    for (size_t i = 0; i < system->bodies.count; i++)
        system->bodies.items[i].velocity = (Vec){0, 0};
    apply_forces(component);
    return true;
}
