#include "physics/islands/projection.h"

#include "physics/islands/gather.h"
#include "physics/series/balance.h"
#include "physics/series/resistance.h"

enum { MOST_PROJECTIONS = 10, MOST_BALANCINGS = 100 };

/* A gap of so many times its tolerance is more than rounding. A far smaller one adds up in a long
 * rattle, so it is booked too, unless the scene has lost exactly nothing. */
static const double REAL_ERROR = 100;
static const double BOOKED_ERROR = 0.1;

/* Of the kinetic energy. */
static const double MOST_GAIN = 1e-6;

typedef enum { PROJECTION_DONE, PROJECTION_LARGE, PROJECTION_GAINS } Projection;

/* Places. The system's velocities stand for shifts here. */

static double stored_energy(const Island *island)
{
    double energy = 0;
    EACH_PARTICLE (particle, &island->series)
        energy += forces_stored_energy(island->space, particle->body);
    return energy;
}

/* Whether a body is shifted by more than this share of its size. */
static bool is_shifted(const Island *island, const Particle *particle, double share)
{
    return !(manhattan_length(*solution_of(island, particle)) <=
             share * length_scale(island->space, particle->body));
}

static bool has_real_shift(const Island *island)
{
    EACH_PARTICLE (particle, &island->series)
        if (is_shifted(island, particle, REAL_ERROR * GAP_NOISE))
            return true;
    return false;
}

static Projection project_positions(Island *island)
{
    Space *space = island->space;
    double error = 0;
    EACH_CONSTRAINT (active, island) {
        Row *row = row_of(island, active);
        /* Near a flat position of a linkage, chasing the last digit would only add noise. */
        const Constraint *constraint = &active->constraint;
        const double place = manhattan_length(body_of(space, constraint->leg.a)->position);
        const double last_digit = 2 * DBL_EPSILON * (place + constraint->length);
        row->target =
            is_resistance(active) || fabs(constraint->gap) <= last_digit ? 0 : -constraint->gap;
        row->slip_target = 0;
        if (row->state == ROW_ENFORCED)
            error =
                greater(error, row->target != 0 ? fabs(row->target) / constraint->tolerance : 0);
    }
    system_stand_still(island->system);
    pivoting_solve(island->pivoting, false);

    /* Near a dead point, mending a small error takes a long way. Such an error is left, but a
     * large one must not pass in silence. */
    EACH_PARTICLE (particle, &island->series)
        if (is_shifted(island, particle, NO_ROOM) && !is_massless(space, particle->body))
            return error > NO_ROOM / GAP_NOISE ? PROJECTION_LARGE : PROJECTION_DONE;
    const bool is_booked = error > (island->ledger->lost != 0 ? BOOKED_ERROR : REAL_ERROR);
    const double before = is_booked ? stored_energy(island) : 0;
    EACH_PARTICLE (particle, &island->series) {
        Body *body = body_of(space, particle->body);
        if (is_booked && particle->inverse_mass > 0)
            ledger_displace(island->ledger, particle->body, *solution_of(island, particle));
        else
            body->position = carom_add(body->position, *solution_of(island, particle));
    }
    if (is_booked)
        island->ledger->lost += before - stored_energy(island);
    return error > REAL_ERROR && has_real_shift(island) ? PROJECTION_LARGE : PROJECTION_DONE;
}

/* Velocities */

/* Books the impulses on walls, and the work of those that move. False if the balls would gain more
 * than that: sliding friction goes with the normal impulse, and in a wedge can outdo it. */
static bool book_work(const Island *island)
{
    double work = 0;
    EACH_ROW (row, island->system)
        EACH_TERM (term, island->system, row)
            work += carom_dot(term_impulse(term, row->impulse, row->friction_impulse),
                              term_driven_velocity(island->system, term));
    double gain = -work;
    double energy = 0;
    EACH_PARTICLE (particle, &island->series) {
        const Vec before = motion_of(island->space, particle->body).velocity;
        const Vec after = *solution_of(island, particle);
        const double mass = dynamics_of(island->space, particle->body)->mass;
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
            may_ring ? RINGING * series_rounding(series, &particles[i]) / series->rate : 0;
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
    const SolverBody *bodies = island->system->bodies.items;
    EACH_PARTICLE (particle, &island->series)
        *solution_of(island, particle) = particle->velocity.term[0];
    EACH_ROW (row, island->system)
        row->target = 0;
    const bool was_broken = is_broken(island);
    pivoting_solve(island->pivoting, false);
    const bool is_mended = was_broken && !is_broken(island);
    bool is_real = false;
    size_t heaviest = 1;
    for (size_t i = 1; i < island->system->bodies.count; i++) {
        const Vec before = island->series.particles.items[i].velocity.term[0];
        is_real |= manhattan_length(carom_sub(bodies[i].velocity, before)) >
                   2 * island->series.speed_noise;
        heaviest = bodies[i].inverse_mass < bodies[heaviest].inverse_mass ? i : heaviest;
    }
    if (is_real && !book_work(island))
        return PROJECTION_GAINS;
    /* On a curve that stands still, each place has its own tangent, however near they are. */
    bool is_on_curve = false;
    EACH_CONSTRAINT (active, island)
        is_on_curve |= !active->constraint.is_flat && active->constraint.leg.b == NO_ID &&
                       active->role == ROLE_CONTACT && is_closed(island, active);
    if (!move_as_one(island, GROUND) && !is_on_curve)
        move_as_one(island, heaviest);
    bool stops_or_starts = false;
    EACH_PARTICLE (particle, &island->series) {
        const Id id = particle->body;
        const Vec velocity = *solution_of(island, particle);
        stops_or_starts |= resistance_is_at_rest(island, id, velocity) !=
                           resistance_is_at_rest(island, id, particle->velocity.term[0]);
        if (particle->inverse_mass > 0 && is_real)
            ledger_trim_velocity(island->ledger, id, velocity);
        else if (particle->inverse_mass > 0)
            body_of(island->space, id)->velocity = velocity;
    }
    return (is_real && is_mended) || stops_or_starts ? PROJECTION_LARGE : PROJECTION_DONE;
}

/* Balls with no mass */

/* Moves them by this share of their shifts. */
static void shift_massless(Island *island, double share, bool is_booked)
{
    double lost = is_booked ? stored_energy(island) : 0;
    EACH_PARTICLE (particle, &island->series) {
        Body *body = body_of(island->space, particle->body);
        const Vec shift = carom_scale(*solution_of(island, particle), share);
        body->position = carom_add(body->position, shift);
        lost += carom_dot(forcing_of(island->space, particle->body)->forces.force, shift);
    }
    island->ledger->lost += is_booked ? lost - stored_energy(island) : 0;
    expand_begin(island);
}

/* Puts them where their forces balance, or against what is in the way. What their springs give up
 * meanwhile is lost, as it would be once a very small mass had stopped ringing. */
static bool find_balance(Island *island)
{
    for (int tries = 0; tries < MOST_BALANCINGS; tries++) {
        balance_begin(island);
        if (!balance_find_shifts(island, false))
            break;
        if (!has_real_shift(island)) { /* rounding alone must not make a spring buckle */
            shift_massless(island, 1, island->ledger->lost != 0);
            break;
        }
        balance_find_shifts(island, true);
        const double share = gather_obstacles(island);
        if (share > 0) {
            shift_massless(island, share, true);
            if (island->constraints.count > 0 && pivoting_factor(island->pivoting))
                project_positions(island);
            gather_drop_opened(island);
        }
        if (island->meets_pile || !reactions_find(island))
            return false;
    }
    return true;
}

bool project(Island *island)
{
    island->is_projected = true;
    if (!find_balance(island))
        return false;
    for (int tries = 0; tries < MOST_PROJECTIONS; tries++) {
        Projection projection =
            island->constraints.count > 0 ? project_positions(island) : PROJECTION_DONE;
        projection = projection == PROJECTION_DONE ? project_velocities(island) : projection;
        if (projection == PROJECTION_DONE)
            return true;
        if (projection == PROJECTION_GAINS) {
            EACH_ROW (row, island->system)
                if (is_at_bound(row->friction_state))
                    row->friction = 0;
            if (!pivoting_factor(island->pivoting) ||
                project_velocities(island) == PROJECTION_GAINS)
                return false;
        }
        if (!reactions_find(island))
            return false;
    }
    return false;
}
