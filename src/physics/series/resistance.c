#include "physics/series/resistance.h"

/* In the times that a resistance takes to turn a ball's velocity: a step that is held back by that
 * stiffness is at least this long, and a step at a creep must be this long to be worth its cost. */
static const double STIFF_STEP = 3;
static const double CREEPING_STEP = 30;

static Particle *ball_of(const Island *island, const ActiveConstraint *active)
{
    return particle_of(&island->series, active->constraint.leg.a);
}

static bool is_on_rim(const Island *island, const ActiveConstraint *active)
{
    return row_of(island, active)->state == ROW_AT_LOW;
}

static bool follows_velocity(const Island *island, const ActiveConstraint *active)
{
    return !active->is_at_rest && row_of(island, active)->friction_state == ROW_IDLE;
}

void resistance_add_all(Island *island)
{
    size_t kept = 0;
    EACH_CONSTRAINT (active, island)
        if (!is_resistance(active) && &island->constraints.items[kept++] != active)
            island->constraints.items[kept - 1] = *active;
    island->constraints.count = kept;
    EACH_PARTICLE (ball, &island->series) {
        if (forcing_of(island->space, ball->body)->forces.resistance == 0)
            continue;
        const Motion motion = motion_of(island->space, ball->body);
        const bool rests = resistance_is_at_rest(island, ball->body, motion.velocity);
        const Constraint line = {.leg = {ball->body, NO_ID, motion.position},
                                 .leg_count = 1,
                                 .other = NO_ID,
                                 .link = NO_LINK,
                                 .is_flat = true,
                                 .is_two_sided = true,
                                 .side = 1,
                                 .normal = rests ? (Vec){1, 0} : carom_normalise(motion.velocity)};
        island_add_constraint(island, &line, ROLE_RESISTANCE)->is_at_rest = rests;
    }
}

bool resistance_aim(Island *island, ActiveConstraint *active)
{
    Row *row = row_of(island, active);
    const Vec acceleration = *solution_of(island, ball_of(island, active));
    const bool is_astray =
        is_at_bound(row->state) &&
        fabs(carom_cross(active->constraint.normal, acceleration)) >
            lesser(island_noise(island), SAME_DIRECTION * carom_length(acceleration));
    const bool moves = carom_length(acceleration) > island_noise(island);
    if (!row->is_settled && !(is_astray && moves))
        return false;
    if (moves)
        active->constraint.normal = carom_normalise(acceleration);
    row->state = ROW_IDLE;
    row->is_settled = false;
    return true;
}

static double disc_noise(const Island *island, const ActiveConstraint *active)
{
    return COMPONENT_NOISE * row_of(island, active)->high +
           island_noise(island) / ball_of(island, active)->inverse_mass;
}

/* A step of Newton's method (Alart and Curnier, 1991). The force must be the point of the disc
 * that is nearest to what it would take to hold the ball. */
bool resistance_revise(Island *island, ActiveConstraint *active)
{
    Row *row = row_of(island, active);
    const JacobianTerm *term = &island->system->terms.items[row->first_term];
    const SolverBody *ball = &island->system->bodies.items[term->a];
    const Vec force = term_impulse(term, row->impulse, row->friction_impulse);
    const Vec needed = carom_add_scaled(force, ball->velocity, -1 / ball->inverse_mass);
    const double error = carom_length(carom_sub(force, friction_in_plane(needed, row->high)));
    const double noise = disc_noise(island, active);
    if (row->state == ROW_AT_LOW ? error + fabs(row->friction_impulse) <= 2 * noise
                                 : row->state != ROW_AT_HIGH && error <= noise)
        return false;
    if (row->friction_is_settled) {
        row->friction_is_settled = false;
        return true;
    }
    /* Links can drag it off, however little of the disc its force has used. */
    const bool is_dragged =
        carom_length(needed) < row->high && row->compliance == 0 && !is_at_bound(row->state);
    active->constraint.normal =
        carom_normalise(is_dragged ? ball->velocity : carom_scale(needed, -1));
    row->compliance = greater(carom_length(needed) / row->high - 1, 0) * ball->inverse_mass;
    row->state = ROW_AT_LOW;
    row->friction_state = ROW_IDLE;
    return true;
}

bool resistance_soften(Island *island, ActiveConstraint *active)
{
    Row *row = row_of(island, active);
    if (row->is_settled)
        return false;
    row->friction_is_settled = false;
    row->state = row->friction_state = ROW_ENFORCED;
    row->compliance = 2 * row->compliance + ball_of(island, active)->inverse_mass;
    return true;
}

/* As a share of the span. */
static double time_to_turn(const Island *island, const ActiveConstraint *active)
{
    const Particle *ball = ball_of(island, active);
    return carom_length(ball->velocity.term[0]) /
           (row_of(island, active)->high * ball->inverse_mass * island->series.span);
}

static bool creeps(const Island *island, const ActiveConstraint *active)
{
    return is_resistance(active) && !active->is_at_rest && !follows_velocity(island, active);
}

bool resistance_begin_series(Island *island, double *stiffness)
{
    EACH_CONSTRAINT (active, island) {
        if (!is_resistance(active))
            continue;
        Row *row = row_of(island, active);
        Particle *ball = ball_of(island, active);
        active->force = active->friction = (Polynomial){{0}};
        ball->velocity = (VecPolynomial){{ball->velocity.term[0]}};
        row->compliance = 0;
        if (!active->is_at_rest)
            row->friction_state = ROW_IDLE;
    }
    double least = INFINITY;
    EACH_CONSTRAINT (active, island) {
        const double own =
            !is_resistance(active) || active->is_at_rest ? 0 : 1 / time_to_turn(island, active);
        if (own > greater(*stiffness, STIFF_STEP) && pivoting_factor(island->pivoting) &&
            pivoting_engage(island->pivoting, &row_of(island, active)->friction_state, false))
            least = lesser(least, own);
    }
    *stiffness = least;
    return least < INFINITY;
}

/* A velocity that is off the force's line comes round to it within the time to turn. This gives
 * the impulse for that at once, if the way that it would have gone meanwhile is only rounding. */
bool resistance_align(Island *island)
{
    System *system = island->system;
    system_stand_still(system);
    EACH_ROW (row, system)
        row->target = row->slip_target = row->compliance = 0;
    EACH_CONSTRAINT (active, island) {
        if (!creeps(island, active))
            continue;
        const Vec velocity = ball_of(island, active)->velocity.term[0];
        const double wanted = carom_dot(active->constraint.normal, velocity) *
                              active->friction.term[0] / active->force.term[0];
        const Body *ball = body_of(island->space, active->constraint.leg.a);
        if (!(fabs(wanted) * time_to_turn(island, active) * island->series.span <=
              GAP_NOISE * ball->radius + DBL_EPSILON * manhattan_length(ball->position)))
            return false;
        row_of(island, active)->slip_target =
            wanted - carom_cross(active->constraint.normal, velocity);
    }
    if (!pivoting_factor(island->pivoting))
        return false;
    pivoting_solve(island->pivoting, false);
    EACH_PARTICLE (particle, &island->series)
        particle->velocity.term[0] =
            carom_add(particle->velocity.term[0], *solution_of(island, particle));
    return true;
}

static void load_against_velocity(Island *island, const ActiveConstraint *active, size_t k)
{
    Row *row = row_of(island, active);
    LegSeries *polar = &island->legs.items[row->first_term];
    polar_term(ball_of(island, active)->velocity.term, k, polar->length.term,
               polar->direction.term);
    row->low = -row->high * carom_dot(active->constraint.normal, polar->direction.term[k]);
    row->given_friction =
        -row->high * carom_cross(active->constraint.normal, polar->direction.term[k]);
}

/* Term j of the velocity, crossed with term k of the force. */
static double cross_term(const Island *island, const ActiveConstraint *active, size_t j, size_t k)
{
    const Vec velocity = ball_of(island, active)->velocity.term[j];
    return carom_cross(active->constraint.normal, velocity) * active->force.term[k] -
           carom_dot(active->constraint.normal, velocity) * active->friction.term[k];
}

/* The force keeps its size, which gives term k of its part along the row. It stays in line with the
 * velocity, so term k + 1 of their cross product is zero. That ties the force across the row to
 * the acceleration across it, as a compliance does. Terms that are still to come are small, and
 * are taken from the last try. */
static void load_in_line(Island *island, ActiveConstraint *active, size_t k)
{
    Row *row = row_of(island, active);
    double *along = active->force.term;
    const double *across = active->friction.term;
    const Vec *velocity = ball_of(island, active)->velocity.term;
    along[k] = 0;
    along[k] = row->low =
        k == 0 ? -sqrt(greater(square(row->high) - square(across[0]), 0))
               : (product_term(along, along, 0, k) + product_term(across, across, 0, k)) /
                     (-2 * along[0]);
    const double gain = carom_dot(active->constraint.normal, velocity[1]);
    double known =
        gain * across[k] - carom_cross(active->constraint.normal, velocity[k + 1]) * along[0];
    for (size_t j = 0; j <= k + 1; j++)
        known += cross_term(island, active, j, k + 1 - j);
    const double factor = (double)(k + 1) / (island->series.span * -along[0]);
    row->compliance = factor * gain;
    row->slip_target = factor * known;
}

void resistance_load(Island *island, ActiveConstraint *active, size_t k)
{
    row_of(island, active)->given_friction = row_of(island, active)->slip_target = 0;
    row_of(island, active)->low = -row_of(island, active)->high;
    if (follows_velocity(island, active))
        load_against_velocity(island, active, k);
    else if (is_on_rim(island, active))
        load_in_line(island, active, k);
    /* Where links all but hold it, a large force would be needed to mend the last digits. */
    if (k == 0 && active->is_at_rest && is_on_rim(island, active))
        row_of(island, active)->slip_target = active->slip;
}

/* How far the force is inside the rim. */
static Polynomial margin_of(const Island *island, const ActiveConstraint *active)
{
    const double size = row_of(island, active)->high;
    const double *along = active->force.term;
    const double *across = active->friction.term;
    Polynomial margin = {{size / 2}};
    for (size_t k = 0; k < ORDER; k++)
        margin.term[k] -=
            (product_term(along, along, 0, k) + product_term(across, across, 0, k)) / (2 * size);
    return margin;
}

/* The speed square to the force. */
static Polynomial straying_of(const Island *island, const ActiveConstraint *active)
{
    Polynomial straying = {{0}};
    for (size_t k = 0; k < ORDER; k++)
        for (size_t j = 0; j <= k; j++)
            straying.term[k] += cross_term(island, active, j, k - j) / row_of(island, active)->high;
    return straying;
}

static bool stays_within(Polynomial error, double reach, double noise)
{
    for (size_t k = 0; k < ORDER; k++)
        error.term[k] = fabs(error.term[k]);
    return polynomial_value(&error, reach) <= noise;
}

bool resistance_creep_holds(const Island *island, double reach)
{
    bool holds = true;
    EACH_CONSTRAINT (active, island) {
        if (!is_resistance(active))
            continue;
        const double needed = greater(reach, CREEPING_STEP * time_to_turn(island, active));
        if (!is_on_rim(island, active))
            holds &= margin_of(island, active).term[0] >= -disc_noise(island, active);
        else if (creeps(island, active))
            holds &=
                stays_within(straying_of(island, active), needed, island->series.speed_noise) &&
                stays_within(margin_of(island, active), needed, disc_noise(island, active));
    }
    return holds;
}

void resistance_add_switches(Island *island, const ActiveConstraint *active)
{
    Expansion *series = &island->series;
    if (follows_velocity(island, active)) {
        switch_at_zero(series, island->legs.items[row_of(island, active)->first_term].length.term,
                       1, series->speed_noise);
        return;
    }
    /* A part that is idle, redundant or found by tries does not keep the law by itself. */
    const Polynomial speed = island_speed(island, active, false);
    if (is_on_rim(island, active)) {
        switch_at_zero(series, speed.term, 1, series->speed_noise);
        switch_off_zero(series, straying_of(island, active).term, series->speed_noise);
        /* In the briefest steps, a larger error still changes no speed. */
        const double harmless = series->speed_noise / (MOST_GROWTH * series->span *
                                                       ball_of(island, active)->inverse_mass);
        switch_off_zero(series, margin_of(island, active).term,
                        disc_noise(island, active) + harmless);
    } else {
        switch_past_zero(series, margin_of(island, active).term, 1, disc_noise(island, active));
        switch_off_zero(series, speed.term, series->speed_noise);
        switch_off_zero(series, island_speed(island, active, true).term, series->speed_noise);
    }
}
