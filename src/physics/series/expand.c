/* The Taylor series of an island's motion, under its forces and constraints. */
#include "physics/series/balance.h"
#include "physics/series/resistance.h"

/* The net force counts as none below this share of the forces that it is the sum of. */
static const double BALANCED = 16 * DBL_EPSILON;

/* A series with a ball that creeps is worked out at most so many times, or until it holds for so
 * many spans. */
enum { MOST_TRIES = 8 };
static const double AMPLE_REACH = 2;

void expand_begin(Island *island)
{
    EACH_PARTICLE (particle, &island->series) {
        const Motion motion = motion_of(island->space, particle->body);
        particle->position.term[0] = motion.position;
        particle->velocity.term[0] = motion.velocity;
    }
    EACH_CONSTRAINT (active, island)
        constraint_measure(island->space, &active->constraint, island->space->now);
}

/* Term k of the direction of a leg that turns, which needs only the positions. */
static void expand_direction(const Island *island, const Constraint *constraint,
                             const JacobianTerm *term, size_t index, size_t k)
{
    const Particle *particles = island->series.particles.items;
    LegSeries *leg = series_of_term(island, term);
    Vec span = carom_sub(particles[term->a].position.term[k], particles[term->b].position.term[k]);
    if (constraint->leg_count == 1) { /* its length is constant, so there is no root to take */
        const double length = constraint->length + constraint->side * constraint->gap;
        leg->direction.term[k] =
            k == 0 ? term->direction : carom_scale(span, constraint->side / length);
        return;
    }
    if (k == 0)
        span = carom_sub(span, constraint_leg(island->space, constraint, index)->anchor);
    leg->span.term[k] = carom_scale(span, constraint->side);
    polar_term(leg->span.term, k, leg->length.term, leg->direction.term);
}

/* The speed along a constraint stays zero. Term k + 1 of that says what term k of the
 * accelerations must be, and the earlier terms of its force already push on the bodies. */
static void load_constraint(Island *island, const ActiveConstraint *active, size_t k)
{
    Row *row = row_of(island, active);
    const double factor = -(double)(k + 1) / island->series.span;
    size_t index = 0;
    row->target = row->slip_target = 0;
    EACH_TERM (term, island->system, row) {
        Particle *a = &island->series.particles.items[term->a];
        Particle *b = &island->series.particles.items[term->b];
        const Vec *direction = series_of_term(island, term)->direction.term;
        Vec *velocity = series_of_term(island, term)->velocity.term;
        if (k == 0)
            expand_direction(island, &active->constraint, term, index, 0);
        expand_direction(island, &active->constraint, term, index++, k + 1);
        velocity[k] = carom_sub(a->velocity.term[k], b->velocity.term[k]);
        row->target += factor * dot_term(direction, velocity, 1, k + 1);
        Vec push = scaled_term(direction, active->force.term, 1, k);
        if (row->friction > 0) {
            push = carom_add(push, carom_perp(scaled_term(direction, active->friction.term, 1, k)));
            for (size_t j = 1; j <= k + 1; j++)
                row->slip_target += factor * carom_cross(direction[j], velocity[k + 1 - j]);
        }
        particle_push(a, k, push);
        particle_push(b, k, carom_scale(push, -1));
    }
}

/* Term k of what a particle has whatever the forces are. */
static Vec given_acceleration(const Island *island, const Particle *particle, size_t k)
{
    const Space *space = island->space;
    const Id id = particle->body;
    const double span = island->series.span;
    if (particle->inverse_mass > 0 || !body_of(space, id)->curving)
        return k == 0 ? dynamics_of(space, id)->free_acceleration : (Vec){0, 0};
    const VecPolynomial ahead = path_ahead(path_of(space, id), motion_of(space, id),
                                           space->now - body_of(space, id)->time, span);
    return carom_scale(ahead.term[k + 2], (double)((k + 1) * (k + 2)) / square(span));
}

void expand_load(Island *island, size_t k)
{
    Expansion *series = &island->series;
    series->k = k;
    EACH_PARTICLE (particle, series)
        particle->position.term[k + 1] =
            carom_scale(particle->velocity.term[k], series->span * RECIPROCAL[k + 1]);
    forces_expand(series);
    space_stop_for_formula(island->space, series->broken, CAROM_NOT_FINITE);
    island->space->cost += series->pad.count / TERMS / 4;
    EACH_CONSTRAINT (active, island) {
        if (k == 0)
            system_aim(island->system, row_of(island, active), &active->constraint,
                       island->space->now);
        if (!active->constraint.is_flat && (k == 0 || is_closed(island, active)))
            load_constraint(island, active, k);
    }
    SolverBody *body = &island->system->bodies.items[1];
    Massless *light = island->system->massless.items;
    EACH_PARTICLE (particle, series) {
        const Vec given = given_acceleration(island, particle, k);
        if (is_massless(island->space, particle->body)) {
            if (k == 0)
                particle_push(particle, 0, forcing_of(island->space, particle->body)->forces.force);
            (light++)->gain = carom_scale(particle->force[k], body->inverse_mass);
        }
        body->velocity = carom_add_scaled(given, particle->force[k], body->inverse_mass);
        body++;
    }
}

static void take_forces(Island *island, ActiveConstraint *active, size_t k)
{
    const Row *row = row_of(island, active);
    active->force.term[k] = row->impulse;
    active->friction.term[k] = row->friction_impulse;
    EACH_TERM (term, island->system, row) {
        const Vec force = term_impulse(term, row->impulse, row->friction_impulse);
        particle_push(&island->series.particles.items[term->a], k, force);
        particle_push(&island->series.particles.items[term->b], k, carom_scale(force, -1));
    }
}

/* Rows that say the same keep the shares of the load that reactions.c gave them. */
static void solve_term(Island *island, size_t k, bool is_left_out)
{
    const bool keeps_shares = k == 0 && island->pivoting->is_singular;
    EACH_CONSTRAINT (active, island) {
        row_of(island, active)->impulse = keeps_shares ? active->load.x : 0;
        row_of(island, active)->friction_impulse = keeps_shares ? active->load.y : 0;
    }
    if (is_left_out)
        system_stand_still(island->system);
    else if (island->constraints.count > 0)
        pivoting_improve(island->pivoting, true);
}

static bool has_compliance(const System *system)
{
    EACH_ROW (row, system)
        if (row->compliance != 0 && row->friction_state == ROW_ENFORCED)
            return true;
    return false;
}

/* Whether the particles move as one, and their accelerations are only what rounded places and
 * speeds give. To drop some of those alone would drive the rest. */
static bool has_settled(const Island *island)
{
    const Expansion *series = &island->series;
    const double ringing = series->decay_rate > 0 ? RINGING : 1;
    EACH_PARTICLE (particle, series) {
        const double rounding =
            (BALANCED + island->direction_noise) * particle->gross * particle->inverse_mass +
            ringing * series_rounding(series, particle);
        if (!(manhattan_length(*solution_of(island, particle)) <= rounding) ||
            !vec_equal(particle->velocity.term[0], series->particles.items[1].velocity.term[0]))
            return false;
    }
    return true;
}

/* Returns whether the rows' states suit it, which is looked into only if `checks_states`. */
static bool expand_term(Island *island, size_t k, bool is_left_out, bool checks_states)
{
    expand_load(island, k);
    EACH_CONSTRAINT (active, island)
        if (is_resistance(active))
            resistance_load(island, active, k);
    /* Projection has turned the constraints a little, and a compliance differs by term. */
    if (island->constraints.count > 0 && (k == 0 || has_compliance(island->system)))
        pivoting_factor(island->pivoting);
    solve_term(island, k, is_left_out);
    const bool states_hold =
        !checks_states || pivoting_states_hold(island->pivoting, island_noise(island));
    EACH_CONSTRAINT (active, island)
        take_forces(island, active, k);
    if (island->balance.is_needed)
        balance_set_accelerations(island, k);
    const bool is_settled = k == 0 && has_settled(island);
    EACH_PARTICLE (particle, &island->series) {
        const Vec acceleration = *solution_of(island, particle);
        const bool is_none = is_settled || manhattan_length(acceleration) <=
                                               BALANCED * particle->gross * particle->inverse_mass;
        particle->acceleration[k] = is_none ? (Vec){0, 0} : acceleration;
        particle->velocity.term[k + 1] =
            carom_scale(particle->acceleration[k], island->series.span * RECIPROCAL[k + 1]);
    }
    return states_hold;
}

void expand_first(Island *island)
{
    resistance_begin_series(island, &(double){INFINITY}); /* so that none creeps */
    expand_term(island, 0, false, false);
}

static bool expand_terms(Island *island, size_t order, bool checks_states)
{
    bool states_hold = true;
    for (size_t k = 0; k < ORDER; k++) {
        const size_t switches = island->series.switches.count;
        states_hold &= expand_term(island, k, k >= order, checks_states && k == 0);
        if (!island->balance.is_needed || k == 0 || k >= order)
            continue;
        balance_correct(island, k);
        island->series.switches.count = switches;
        for (size_t again = k > 1 ? k - 2 : 0; again <= k; again++)
            expand_term(island, again, false, false);
    }
    EACH_PARTICLE (particle, &island->series)
        particle->position.term[TERMS - 1] = carom_scale(
            particle->velocity.term[ORDER], island->series.span * RECIPROCAL[TERMS - 1]);
    island->space->cost += 24 * (island->series.particles.count + island->constraints.count);
    return states_hold;
}

static bool expand_creeping(Island *island, size_t order)
{
    for (int tries = 1; tries <= MOST_TRIES; tries++) {
        const bool states_hold = expand_terms(island, order, true);
        const bool is_last = tries == MOST_TRIES;
        if (states_hold && resistance_creep_holds(island, is_last ? 0 : AMPLE_REACH))
            return true;
        if (!resistance_align(island))
            break;
    }
    return false;
}

void expand_all(Island *island, size_t order)
{
    balance_begin(island);
    for (double stiffness = 0; resistance_begin_series(island, &stiffness); expand_begin(island))
        if (expand_creeping(island, order))
            return;
    expand_terms(island, order, false);
}

Polynomial island_speed(const Island *island, const ActiveConstraint *active, bool is_slip)
{
    const Particle *particles = island->series.particles.items;
    Polynomial speed = {{0}};
    EACH_TERM (term, island->system, row_of(island, active)) {
        const bool is_flat = active->constraint.is_flat;
        const Vec *direction =
            is_flat ? &term->direction : series_of_term(island, term)->direction.term;
        for (size_t k = 0; k < ORDER; k++) {
            Vec velocity =
                carom_sub(particles[term->a].velocity.term[k], particles[term->b].velocity.term[k]);
            velocity = is_slip ? carom_scale(carom_perp(velocity), -1) : velocity;
            for (size_t j = 0; j < (is_flat ? 1 : ORDER - k); j++)
                speed.term[j + k] += carom_dot(direction[j], velocity);
        }
    }
    return speed;
}
