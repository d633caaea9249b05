/* Decides which constraints of an island bear a load, and which contacts stick or slip. */
#include "physics/series/balance.h"
#include "physics/series/resistance.h"

enum { MOST_AIMS = 4, MOST_REVISIONS = 100 };

/* A contact at the limit of static friction has broken away if it accelerates by more than this
 * share of the island's noise. If it does not, others still hold it. */
static const double BREAKAWAY = 0.01;

/* Friction and resistance begin idle, so that they give only what nothing else can. */
static void add_row(Island *island, const ActiveConstraint *active)
{
    const Constraint *constraint = &active->constraint;
    Row *row = system_add_constraint(island->system, constraint, island->space->now);
    const double slip = system_speeds(island->system, row).y;
    row->friction_is_settled =
        constraint->static_friction > 0 && fabs(slip) > island->series.speed_noise;
    row->friction = row->friction_is_settled ? constraint->friction : constraint->static_friction;
    row->friction_state = ROW_IDLE;
    if (row->friction_is_settled)
        row->friction_state = slip > 0 ? ROW_AT_LOW : ROW_AT_HIGH;
    if (is_resistance(active))
        resistance_begin_row(island, active);
}

void reactions_begin(Island *island)
{
    System *system = island->system;
    system_begin(system, island->series.particles.count, island->constraints.count);
    EACH_PARTICLE (particle, &island->series)
        system_add_body(system, particle->body, particle->velocity.term[0],
                        dynamics_of(island->space, particle->body)->mass);
    EACH_CONSTRAINT (active, island)
        add_row(island, active);
    SPACE_RESERVE(island->space, island->legs, system->terms.count);
    pivoting_plan(island->pivoting);
}

/* Returns whether any contact has gone over to kinetic friction. */
static bool break_away(Island *island)
{
    bool any = false;
    EACH_CONSTRAINT (active, island) {
        Row *row = row_of(island, active);
        if (row->state == ROW_ENFORCED && is_at_bound(row->friction_state) &&
            row->friction > active->constraint.friction &&
            fabs(system_speeds(island->system, row).y - row->slip_target) >
                BREAKAWAY * island_noise(island)) {
            row->friction = active->constraint.friction;
            any = true;
        }
    }
    return any;
}

static bool search(Island *island)
{
    expand_load(island, 0);
    double scale = 0;
    EACH_PARTICLE (particle, &island->series)
        scale = greater(
            scale,
            manhattan_length(dynamics_of(island->space, particle->body)->free_acceleration) +
                (particle->gross + forcing_of(island->space, particle->body)->forces.resistance) *
                    particle->inverse_mass);
    EACH_ROW (row, island->system)
        scale = greater(scale, fabs(row->target));
    island->acceleration_scale = scale;
    return pivoting_search(island->pivoting, island_noise(island)) == PIVOTING_SOLVED;
}

/* A load that grows from nothing asks for no friction at first, but will at once. */
static void engage_idle_friction(Island *island)
{
    EACH_CONSTRAINT (active, island) {
        Row *row = row_of(island, active);
        const double grip = friction_limit(row->friction, greater(row->impulse, 0));
        const bool holds = is_resistance(active) && active->is_at_rest;
        if (holds)
            pivoting_engage(island->pivoting, &row->state, false);
        if (holds || (row->state == ROW_ENFORCED &&
                      grip > system_impulse_for(island->system, row, island_noise(island))))
            pivoting_engage(island->pivoting, &row->friction_state,
                            holds && is_at_bound(row->state));
    }
}

static bool has_lost_its_spring(const Space *space, Id body)
{
    bool has_lost = false;
    if (body != NO_ID && is_massless(space, body))
        EACH_LINK (link, space, body)
            has_lost |= link_is_elastic(link) && spring_state(space, link, space->now).tension <= 0;
    return has_lost;
}

/* A light ball stops where its spring ceases to pull, but its stand-in mass would carry it on into
 * its string, and then no state suits that row. Slackens such strings, and returns whether any. */
static bool release_light_balls(Island *island)
{
    bool any = false;
    EACH_CONSTRAINT (active, island) {
        const Constraint *string = &active->constraint;
        Row *row = row_of(island, active);
        if (active->role != ROLE_LINK || string->is_two_sided)
            continue;
        for (size_t i = 0; i < string->leg_count && !row->is_settled; i++) {
            const Leg *leg = constraint_leg(island->space, string, i);
            if (has_lost_its_spring(island->space, leg->a) ||
                has_lost_its_spring(island->space, leg->b)) {
                row->state = ROW_AT_LOW;
                any = row->is_settled = true;
            }
        }
    }
    return any;
}

static bool find_states(Island *island, int most_aims)
{
    resistance_add_all(island);
    expand_begin(island);
    reactions_begin(island);
    for (int revision = 0;; revision++) {
        const bool is_solved = search(island);
        if (revision == MOST_REVISIONS ||
            (!is_solved && !release_light_balls(island) && !resistance_soften(island)))
            return false;
        if (is_solved && !(revision < most_aims && resistance_aim(island)) &&
            !resistance_revise(island) && !break_away(island))
            return true;
    }
}

bool reactions_find(Island *island)
{
    /* Newton's method may go astray from one first guess at the resistances, and not from another.
     */
    for (int most_aims = MOST_AIMS; !find_states(island, most_aims); most_aims--)
        if (most_aims == 1 || !resistance_holds_any(island))
            return false;
    EACH_CONSTRAINT (active, island) {
        const Row *row = row_of(island, active);
        active->load = (Vec){row->impulse, row->friction_impulse};
        active->slip = system_speeds(island->system, row).y;
    }
    for (size_t i = 1; i < island->system->bodies.count; i++)
        island->series.particles.items[i].acceleration[0] =
            island->system->bodies.items[i].velocity;
    engage_idle_friction(island);
    return true;
}

enum { MOST_PROJECTIONS = 10, MOST_BALANCINGS = 100 };

/* A gap of so many times its tolerance is more than rounding. A far smaller one adds up in a long
 * rattle, so it is booked too, unless the scene has lost exactly nothing. */
static const double REAL_ERROR = 100;
static const double BOOKED_ERROR = 0.1;

/* Of the kinetic energy. */
static const double MOST_GAIN = 1e-6;

/* Rounded places keep even a damped spring ringing, by about so many times their rounding. */
static const double RINGING = 8;

typedef enum { PROJECTION_DONE, PROJECTION_LARGE, PROJECTION_GAINS } Projection;

static double stored_energy(const Island *island)
{
    double energy = 0;
    EACH_PARTICLE (particle, &island->series)
        energy += forces_stored_energy(island->space, particle->body);
    return energy;
}

static Projection project_positions(Island *island)
{
    SolverBody *shifts = island->system->bodies.items;
    double error = 0;
    EACH_CONSTRAINT (active, island) {
        Row *row = row_of(island, active);
        /* Near a flat position of a linkage, chasing the last digit would only add noise. */
        const Constraint *constraint = &active->constraint;
        const double last_digit =
            2 * DBL_EPSILON *
            (manhattan_length(body_of(island->space, constraint->leg.a)->position) +
             constraint->length);
        row->target =
            is_resistance(active) || fabs(constraint->gap) <= last_digit ? 0 : -constraint->gap;
        row->slip_target = 0;
        if (row->state == ROW_ENFORCED && !is_resistance(active))
            error = greater(error, fabs(row->target) / active->constraint.tolerance);
    }
    for (size_t i = 0; i < island->system->bodies.count; i++)
        shifts[i].velocity = (Vec){0, 0};
    pivoting_solve(island->pivoting, false);

    /* Near a dead point, mending a small error takes a long way. Such an error is left. */
    for (size_t i = 1; i < island->system->bodies.count; i++)
        if (!(manhattan_length(shifts[i].velocity) <=
              NO_ROOM * length_scale(island->space, island->system->owners.items[i])) &&
            !is_massless(island->space, island->system->owners.items[i]))
            return PROJECTION_DONE;
    const bool is_booked = error > (island->ledger->lost != 0 ? BOOKED_ERROR : REAL_ERROR);
    const double before = is_booked ? stored_energy(island) : 0;
    bool is_large = false;
    for (size_t i = 1; i < island->system->bodies.count; i++) {
        const Id id = island->system->owners.items[i];
        Body *body = body_of(island->space, id);
        is_large |= manhattan_length(shifts[i].velocity) >
                    REAL_ERROR * GAP_NOISE * length_scale(island->space, id);
        if (is_booked && shifts[i].inverse_mass > 0)
            ledger_displace(island->ledger, id, shifts[i].velocity);
        else
            body->position = carom_add(body->position, shifts[i].velocity);
    }
    if (is_booked)
        island->ledger->lost += before - stored_energy(island);
    return is_large && error > REAL_ERROR ? PROJECTION_LARGE : PROJECTION_DONE;
}

/* Books the impulses on walls, and the work of those that move. False if the balls would gain more
 * than that: sliding friction goes with the normal impulse, and in a wedge can outdo it. */
static bool book_work(const Island *island)
{
    const SolverBody *bodies = island->system->bodies.items;
    double work = 0;
    EACH_ROW (row, island->system)
        EACH_TERM (term, island->system, row)
            work += carom_dot(term_impulse(term, row->impulse, row->friction_impulse),
                              term_driven_velocity(island->system, term));
    double gain = -work;
    double energy = 0;
    for (size_t i = 1; i < island->system->bodies.count; i++) {
        const Vec before = motion_of(island->space, island->system->owners.items[i]).velocity;
        const Vec after = bodies[i].velocity;
        const double mass = dynamics_of(island->space, island->system->owners.items[i])->mass;
        const double half_mass = mass < INFINITY ? mass / 2 : 0;
        gain += half_mass * carom_dot(carom_sub(after, before), carom_add(after, before));
        energy += half_mass * carom_dot(before, before);
    }
    if (gain > MOST_GAIN * energy)
        return false;
    EACH_CONSTRAINT (active, island)
        ledger_add_fixture_impulse(island->ledger, active->constraint.other,
                                   row_of(island, active)->impulse);
    island->ledger->work += work;
    island->ledger->lost += work;
    return true;
}

static bool is_broken(const Island *island)
{
    EACH_ROW (row, island->system)
        if (row->state == ROW_ENFORCED &&
            fabs(system_speeds(island->system, row).x) > island->series.speed_noise)
            return true;
    return false;
}

/* If the solver's bodies move with this one, which may be the ground, but for rounding, and are not
 * just setting off, makes them do so exactly. Such a remnant would never quite die out, and without
 * it a steady motion costs nothing. Returns whether they do. */
static bool move_as_one(const Island *island, size_t leader)
{
    SolverBody *bodies = island->system->bodies.items;
    const Expansion *series = &island->series;
    const Particle *particles = series->particles.items;
    const bool may_ring = series->rate > 0 && (leader != GROUND || series->decay_rate > 0);
    double power = 0;
    double mass = 0;
    Vec momentum = {0, 0};
    for (size_t i = 1; i < series->particles.count; i++) {
        const Vec relative = carom_sub(bodies[i].velocity, bodies[leader].velocity);
        const double ringing =
            may_ring ? RINGING * particles[i].rounding * particles[i].inverse_mass / series->rate
                     : 0;
        if (!(manhattan_length(relative) <= series->speed_noise + ringing))
            return false;
        const Vec gain = carom_sub(particles[i].acceleration[0], particles[leader].acceleration[0]);
        power += manhattan_length(gain) > island_noise(island) ? carom_dot(relative, gain) : 0;
        mass += 1 / bodies[i].inverse_mass;
        momentum = carom_add(momentum, carom_div(relative, bodies[i].inverse_mass));
    }
    const Vec common = bodies[leader].inverse_mass > 0
                           ? carom_add(bodies[leader].velocity, carom_div(momentum, mass))
                           : bodies[leader].velocity;
    for (size_t i = 1; i < series->particles.count && power <= 0; i++)
        bodies[i].velocity = common;
    return power <= 0;
}

static Projection project_velocities(Island *island)
{
    SolverBody *bodies = island->system->bodies.items;
    Particle *particles = island->series.particles.items;
    const size_t count = island->system->bodies.count;
    const double noise = island->series.speed_noise;
    for (size_t i = 1; i < count; i++)
        bodies[i].velocity = particles[i].velocity.term[0];
    EACH_ROW (row, island->system)
        row->target = 0;
    const bool was_broken = is_broken(island);
    pivoting_solve(island->pivoting, false);
    const bool is_mended = was_broken && !is_broken(island);
    bool is_real = false;
    size_t heaviest = 1;
    for (size_t i = 1; i < count; i++) {
        is_real |= manhattan_length(carom_sub(bodies[i].velocity, particles[i].velocity.term[0])) >
                   2 * noise;
        heaviest = bodies[i].inverse_mass < bodies[heaviest].inverse_mass ? i : heaviest;
    }
    if (is_real && !book_work(island))
        return PROJECTION_GAINS;
    if (!move_as_one(island, GROUND))
        move_as_one(island, heaviest);
    bool stops_or_starts = false;
    for (size_t i = 1; i < count; i++) {
        const Id id = particles[i].body;
        const Vec velocity = bodies[i].velocity;
        stops_or_starts |= resistance_is_at_rest(island, id, velocity) !=
                           resistance_is_at_rest(island, id, particles[i].velocity.term[0]);
        if (particles[i].inverse_mass > 0 && is_real)
            ledger_trim_velocity(island->ledger, id, velocity);
        else if (particles[i].inverse_mass > 0)
            body_of(island->space, id)->velocity = velocity;
    }
    return (is_real && is_mended) || stops_or_starts ? PROJECTION_LARGE : PROJECTION_DONE;
}

/* Puts the balls that have no mass where their forces balance. What their springs give up on the
 * way is lost, as it would be once a very small mass had stopped ringing. */
static bool find_balance(Island *island)
{
    const System *system = island->system;
    for (int tries = 0; tries < MOST_BALANCINGS; tries++) {
        expand_first(island);
        if (!balance_find_shifts(island))
            break;
        const double before = stored_energy(island);
        double work = 0;
        bool is_large = false;
        for (size_t i = 1; i < system->bodies.count; i++) {
            const Id id = system->owners.items[i];
            const Vec shift = system->bodies.items[i].velocity;
            body_of(island->space, id)->position =
                carom_add(body_of(island->space, id)->position, shift);
            work += carom_dot(forcing_of(island->space, id)->forces.force, shift);
            is_large |=
                manhattan_length(shift) > REAL_ERROR * GAP_NOISE * length_scale(island->space, id);
        }
        island->ledger->lost += is_large ? work + before - stored_energy(island) : 0;
        expand_begin(island);
        if (!is_large)
            break;
        if (island->constraints.count > 0 && pivoting_factor(island->pivoting))
            project_positions(island);
        if (!reactions_find(island))
            return false;
    }
    return true;
}

/* A stretch of string that has run right into a light pulley has no direction to balance it by. */
static void stop_if_string_runs_out(const Island *island)
{
    Space *space = island->space;
    EACH_CONSTRAINT (active, island) {
        const Constraint *string = &active->constraint;
        for (size_t i = 0; i < string->leg_count && string->leg_count > 1 && !string->is_flat;
             i++) {
            const Leg *leg = constraint_leg(space, string, i);
            const Id ball = leg->b != NO_ID && is_massless(space, leg->b) ? leg->b : leg->a;
            if (is_massless(space, ball) &&
                carom_length(leg_span(space, leg, space->now).position) <
                    NO_ROOM * body_of(space, ball)->radius)
                space_stop(space, ball, CAROM_UNBALANCED);
        }
    }
}

bool project(Island *island)
{
    island->is_projected = true;
    if (island->system->massless.count > 0)
        stop_if_string_runs_out(island);
    if (island->system->massless.count > 0 && !find_balance(island))
        return false;
    for (int tries = 0; tries < MOST_PROJECTIONS; tries++) {
        Projection projection =
            island->constraints.count > 0 ? project_positions(island) : PROJECTION_DONE;
        projection = projection == PROJECTION_DONE ? project_velocities(island) : projection;
        if (projection == PROJECTION_GAINS) {
            EACH_ROW (row, island->system)
                if (is_at_bound(row->friction_state))
                    row->friction = 0;
            if (!pivoting_factor(island->pivoting) ||
                project_velocities(island) == PROJECTION_GAINS)
                return false;
        }
        if (projection == PROJECTION_DONE)
            return true;
        if (!reactions_find(island))
            return false;
    }
    return false;
}
