#include "physics/series/step.h"

#include "physics/collision/narrowphase.h"
#include "physics/series/balance.h"
#include "physics/series/resistance.h"

/* Switches: the moments at which the constraints change state. */

/* How a leg's first body lies from its second. */
static VecPolynomial relative_of(const Island *island, const Leg *leg)
{
    VecPolynomial relative = particle_of(&island->series, leg->a)->position;
    const VecPolynomial *second = &particle_of(&island->series, leg->b)->position;
    for (size_t k = 0; k < TERMS; k++)
        relative.term[k] = carom_sub(relative.term[k], second->term[k]);
    return relative;
}

static Polynomial gap_of(const Island *island, const Constraint *constraint)
{
    VecPolynomial span = relative_of(island, &constraint->leg);
    if (constraint->leg_count == 1 && !constraint->is_flat)
        return polynomial_from_circle(&span, constraint->leg.anchor, constraint->length,
                                      constraint->side);
    Polynomial gap = polynomial_along(&span, constraint->leg.anchor,
                                      constraint->is_flat ? constraint->normal : (Vec){0, 0});
    for (size_t i = 0; i < constraint->leg_count && !constraint->is_flat; i++) {
        const Leg *leg = constraint_leg(island->space, constraint, i);
        VecPolynomial direction;
        Polynomial length;
        span = relative_of(island, leg);
        span.term[0] = carom_sub(span.term[0], leg->anchor);
        for (size_t k = 0; k < ORDER; k++) {
            polar_term(span.term, k, length.term, direction.term);
            gap.term[k] += constraint->side * length.term[k];
        }
    }
    gap.term[0] -= constraint->side * constraint->length;
    return gap;
}

static void watch_slack(Island *island, const Constraint *constraint)
{
    switch_at_zero(&island->series, gap_of(island, constraint).term, 1, constraint->tolerance);
}

static void watch_friction(Island *island, const ActiveConstraint *active)
{
    Expansion *series = &island->series;
    const Row *row = row_of(island, active);
    for (int side = -1; side <= 1 && row->friction_state == ROW_ENFORCED; side += 2) {
        Polynomial margin;
        for (size_t k = 0; k < ORDER; k++)
            margin.term[k] =
                row->friction * active->force.term[k] + side * active->friction.term[k];
        switch_past_zero(series, margin.term, 1, force_noise(island, active));
    }
    if (is_at_bound(row->friction_state) && row->friction == active->constraint.friction)
        switch_at_zero(series, island_speed(island, active, true).term,
                       row->friction_state == ROW_AT_LOW ? 1 : -1, series->speed_noise);
    else if (row->friction_state != ROW_ENFORCED || island->pivoting->is_singular)
        switch_off_zero(series, island_speed(island, active, true).term, series->speed_noise);
}

static void watch_edges(Island *island, const ActiveConstraint *contact)
{
    const Constraint *constraint = &contact->constraint;
    const VecPolynomial relative = relative_of(island, &constraint->leg);
    Polynomial edges[2];
    for (size_t i = curved_region_edges(fixture_of(island->space, constraint->other), &contact->gap,
                                        &relative, constraint->tolerance, edges);
         i-- > 0;)
        switch_at_zero(&island->series, edges[i].term, 1, constraint->tolerance);
}

/* To those that the forces have added. An open contact is predicted like any other pair. */
static void switches_add(Island *island, bool is_parabolic)
{
    for (size_t i = 0; i < island->slack.count; i++)
        watch_slack(island, &island->slack.items[i]);
    EACH_CONSTRAINT (active, island) {
        const Constraint *constraint = &active->constraint;
        if (is_resistance(active))
            resistance_add_switches(island, active);
        if (active->role == ROLE_LINK && !is_closed(island, active))
            watch_slack(island, constraint);
        if (is_resistance(active) || !is_closed(island, active))
            continue;
        if (!constraint->is_two_sided)
            switch_past_zero(&island->series, active->force.term, 1, force_noise(island, active));
        /* The series may not keep it by itself. */
        if (is_parabolic || island->pivoting->is_singular)
            switch_off_zero(&island->series, island_speed(island, active, false).term,
                            island->series.speed_noise);
        if (constraint->static_friction > 0)
            watch_friction(island, active);
        if (active->role == ROLE_CONTACT && is_fixture(constraint->other))
            watch_edges(island, active);
    }
    balance_add_switches(island);
}

/* The length of a step */

/* In decay times. Over a longer step a series no longer makes a remnant of motion die out, and the
 * motion would never become steady. */
static const double MOST_DECAY = 4;

/* How far an acceleration may change within a step, in accelerations that matter over that step. */
static const double MOST_CHANGE = 2;
/* The later half of a series must still be small over a step this many times as long. */
static const double CONVERGENCE_MARGIN = 4;
/* A formula whose last terms are this share of the accelerations' is what limits their series. */
static const double LEADING_SHARE = 0.1;

/* In seconds, or in spans if those are shorter. Its fifteenth power does not underflow. */
static const double FIRST_MOMENT = 1e-20;

/* How far to step, in distances to a faint pole, and the share of the speed that it may put
 * wrong. Nearly all of that is against the constraints, and projection takes it out again. */
static const double PAST_POLE = 2;
static const double POLE_ERROR = 1e-6;
/* A pivot goes as the square of the angle from a flat position. */
static const double NEARLY_FLAT = 0.05;

/* A series with only every third or fourth term may end in a gap. So the two terms before its last
 * two are limited as well, to this many times as much. */
static const double GAP_MARGIN = 1e5;

static double sixteenth_root(double x)
{
    return sqrt(sqrt(sqrt(sqrt(x))));
}

/* Lowers a reach until term `power`, which is about sixteen, and the next are within `floor`, or
 * that share of the first three. */
static double reach_of(const double *term, int power, double floor, double share, double reach)
{
    enum { MOST_TRIES = 12 };
    const double last[] = {fabs(term[power]), fabs(term[power + 1])};
    for (int tries = 0; tries < MOST_TRIES && last[0] + last[1] != 0; tries++) {
        const double allowed =
            floor + share * (fabs(term[0]) + (fabs(term[1]) + fabs(term[2]) * reach) * reach);
        double tail = last[0] + last[1] * reach;
        for (int i = 0; i < power; i++)
            tail *= reach;
        if (tail <= 2 * allowed)
            break;
        reach *= tail < INFINITY && allowed > 0 ? sixteenth_root(allowed / tail) : 1 / MOST_GROWTH;
    }
    return isfinite(last[0] + last[1]) ? reach : NAN;
}

double step_reach_of(const Polynomial *series, double floor, double share, double reach)
{
    reach = reach_of(series->term, ORDER - 2, floor, share, reach);
    return reach_of(series->term, ORDER - 4, GAP_MARGIN * floor, GAP_MARGIN * share, reach);
}

/* The sum of the terms from `first` on. */
static double sum_from(const Accelerations *accelerations, size_t first, double reach)
{
    double sum = 0;
    for (size_t k = ORDER; k-- > 0;)
        sum = sum * reach + (k >= first ? accelerations->size[k] : 0);
    return sum;
}

void step_fit_switches(const Expansion *series, SeriesStep *step)
{
    for (size_t i = 0; i < series->switches.count; i++) {
        const Switch *next = &series->switches.items[i];
        const double reach =
            step_reach_of(&next->value, next->noise + DBL_MIN, SWITCH_TRUNCATION, step->reach);
        step->limiter = reach >= step->reach || next->formula == 0 ? step->limiter : next->formula;
        step->reach = reach;
    }
}

/* Impacts are predicted from a parabola, with a margin for the change in the accelerations. Nothing
 * else limits the step under a force like t, whose series is exact. And a series may have gaps, in
 * which its last terms fall, so all its later half must be small. */
double step_reach_of_accelerations(const Accelerations *accelerations, double reach)
{
    while (true) {
        const double step = accelerations->span * reach;
        const double allowed =
            MOST_CHANGE *
            (accelerations->size[0] + (accelerations->speed + accelerations->radius / step) / step);
        if (!(sum_from(accelerations, 1, reach) > allowed ||
              sum_from(accelerations, ORDER / 2 - 1, CONVERGENCE_MARGIN * reach) > allowed))
            return reach;
        reach /= 2;
    }
}

static Accelerations accelerations_of(const Island *island)
{
    Accelerations all = {
        .span = island->series.span, .speed = island->speed_scale, .radius = INFINITY};
    EACH_PARTICLE (particle, &island->series) {
        all.radius = lesser(all.radius, body_of(island->space, particle->body)->radius);
        for (size_t k = 0; k < ORDER; k++)
            all.size[k] += manhattan_length(particle->acceleration[k]);
    }
    return all;
}

/* It may be more than 1, and is NaN if the series has overflowed. */
static void find_reach(const Island *island, SeriesStep *step)
{
    const Expansion *series = &island->series;
    double energy = DBL_MIN;
    EACH_PARTICLE (particle, series) {
        const double radius = body_of(island->space, particle->body)->radius;
        const Vec *term = particle->position.term;
        double travel[TERMS]; /* reach_of reads only these */
        travel[0] = 0;
        for (size_t k = 1; k <= 2; k++) {
            travel[k] = manhattan_length(term[k]);
            travel[TERMS - k] = manhattan_length(term[TERMS - k]);
        }
        step->reach = reach_of(travel, TERMS - 2, TRUNCATION * radius, TRUNCATION, step->reach);
        if (particle->inverse_mass > 0)
            energy += (square(island->speed_scale) + island->acceleration_scale * radius) /
                      particle->inverse_mass;
    }
    const double least_power = SWITCH_TRUNCATION * energy / series->span;
    step->reach = step_reach_of(&series->loss, least_power, FORCE_TRUNCATION, step->reach);
    step->reach = step_reach_of(&series->work, least_power, FORCE_TRUNCATION, step->reach);
    step_fit_switches(series, step);
    /* A one-sided force is a switch. A two-sided one can vary with no sign of it in the motion. */
    EACH_CONSTRAINT (active, island) {
        if (!active->constraint.is_two_sided || !is_closed(island, active))
            continue;
        const double noise = force_noise(island, active) + DBL_MIN;
        step->reach = step_reach_of(&active->force, noise, FORCE_TRUNCATION, step->reach);
        if (is_resistance(active))
            step->reach = step_reach_of(&active->friction, noise, FORCE_TRUNCATION, step->reach);
    }
}

/* The ratio of one term of the accelerations to the next. */
static double ratio_of_terms(const Island *island, size_t k)
{
    double product = 0;
    double next = 0;
    EACH_PARTICLE (particle, &island->series) {
        product += carom_dot(particle->acceleration[k], particle->acceleration[k + 1]);
        next += carom_dot(particle->acceleration[k + 1], particle->acceleration[k + 1]);
    }
    return product / next;
}

/* Whether the equations are far nearer to singular at this share of the span than they are now. */
static bool is_flat_at(const Island *island, double share)
{
    double pivots[2] = {0, 0};
    const size_t redundant = island->pivoting->redundant;
    for (size_t pass = 0; pass < 2; pass++) { /* the second puts the rows back */
        EACH_CONSTRAINT (active, island) {
            if (active->constraint.is_flat || !is_closed(island, active))
                continue;
            EACH_TERM (term, island->system, row_of(island, active)) {
                term->direction = (Vec){0, 0};
                for (size_t k = pass == 0 ? ORDER / 2 : 1; k-- > 0;)
                    term->direction = carom_add_scaled(
                        series_of_term(island, term)->direction.term[k], term->direction, share);
            }
        }
        if (pivoting_factor(island->pivoting) && island->pivoting->redundant <= redundant)
            pivots[pass] = island->pivoting->least_pivot;
    }
    return pivots[0] < pivots[1] / 4;
}

/* A linkage passes smoothly through a flat position, but its equations are singular there. Rounding
 * gives its series a faint pole at that moment, which ever shorter steps would only magnify. The
 * last terms then have a steady ratio, which tells where the pole is. Beyond it the true terms
 * shrink, and then the pole's grow. If the series can be cut where those are still small, it steps
 * over the pole. */
static void step_past_flat_position(Island *island, SeriesStep *step)
{
    const double pole = ratio_of_terms(island, ORDER - 2);
    const double past = PAST_POLE * pole;
    if (!(past > step->reach && fabs(ratio_of_terms(island, ORDER - 5) - pole) < pole / 10))
        return;
    const double allowed = POLE_ERROR * island->speed_scale / island->series.span;
    size_t order = 0;
    double least = INFINITY;
    double power = past;
    for (size_t k = 1; k + 1 < ORDER; k++) {
        double error = 0;
        power *= past;
        EACH_PARTICLE (particle, &island->series)
            error =
                greater(error, power * (manhattan_length(particle->acceleration[k]) +
                                        manhattan_length(particle->acceleration[k + 1]) * past));
        /* Friction that jams has a true pole, even where the motion has none. */
        EACH_CONSTRAINT (active, island)
            if (is_at_bound(row_of(island, active)->friction_state))
                error = greater(error, power * fabs(active->friction.term[k]) *
                                           system_response(island->system, row_of(island, active)));
        least = lesser(error, least);
        order = error < allowed && error > PAST_POLE * least ? k : order;
    }
    if (order == 0 || !is_flat_at(island, pole))
        return;
    expand_all(island, order);
    switches_add(island, false);
    step->reach = past;
}

void step_shorten(Expansion *series, const MotionScales *scales, SeriesStep *step)
{
    step->used = 1;
    for (size_t i = 0; i < series->switches.count; i++) {
        Polynomial value = series->switches.items[i].value;
        polynomial_stretch(&value, step->reach * step->used);
        const double root = polynomial_first_root(&value);
        step->limiter = root < 1 ? series->switches.items[i].formula : step->limiter;
        step->used *= lesser(root, 1);
    }
    /* A switch that starts at zero has its root there, and yet the step must have a length. A
     * formula may act on any scale of time, whatever the span is. */
    const double least =
        series->formulas.count > 0 ? FIRST_MOMENT / greater(series->span, 1) : DBL_EPSILON;
    step->used = greater(step->used, least / step->reach);
    for (size_t i = 0; i < series->formulas.count; i++) {
        const FormulaUse *use = &series->formulas.items[i];
        while (step->reach > LEAST_REACH &&
               !formula_holds(series, use, scales, step->reach * step->used))
            *step = (SeriesStep){step->reach * step->used / 2, 1, use->formula};
    }
}

bool step_is_stalled(const Expansion *series, SeriesStep step)
{
    bool is_stalled =
        !(series->span * step.reach >= step_tick(series->space, 0, 0)) && series->space->now > 0;
    for (size_t i = 0; i < series->formulas.count && is_stalled; i++)
        is_stalled = formula_has_value(series, &series->formulas.items[i]);
    return is_stalled;
}

/* The formula that the last terms of the accelerations come from, or 0. */
static CaromFormula leading_formula(const Expansion *series, const Accelerations *accelerations)
{
    CaromFormula leader = 0;
    double most = LEADING_SHARE * (accelerations->size[ORDER - 2] + accelerations->size[ORDER - 1]);
    for (size_t i = 0; i < series->formulas.count; i++) {
        const FormulaUse *use = &series->formulas.items[i];
        const double tail =
            use->weight * (manhattan_length(formula_acting(series, use, ORDER - 2)) +
                           manhattan_length(formula_acting(series, use, ORDER - 1)));
        leader = tail > most ? use->formula : leader;
        most = greater(tail, most);
    }
    return leader;
}

static MotionScales scales_of(const Island *island)
{
    double place = 0;
    EACH_PARTICLE (particle, &island->series)
        place = greater(place, manhattan_length(body_of(island->space, particle->body)->position));
    return (MotionScales){island->speed_scale, island->acceleration_scale,
                          step_tick(island->space, place, island->speed_scale), false, false};
}

/* Compares a potential with the work that its force has done, unless a change has cut the last step
 * short. They differ at a jump. They also do a little at the corner of a well, where rounding hides
 * the force, and the ball then gets the impulse that it has missed. Returns whether it has. */
static bool review_potential(const Island *island, const FormulaUse *use)
{
    Space *space = island->space;
    const Expansion *e = &island->series;
    if (!use->is_derived || body_of(space, use->body)->mode != MODE_SERIES)
        return false;
    Path *path = path_of(space, use->body);
    if (path->watched.high != path->end || !(space->now > path->watched.low))
        return false;
    Rounded surplus = formula_surplus(
        e, use, 0,
        polynomial_value(&path->potential, (space->now - path->watched.low) / path->span));
    const MotionScales scales = {.speed = greater(island->speed_scale, path->speed_scale),
                                 .acceleration =
                                     greater(island->acceleration_scale, path->acceleration_scale)};
    Vec *velocity = &body_of(space, use->body)->velocity;
    const Vec uphill = carom_normalise(formula_acting(e, use, 0));
    const double climb = carom_dot(*velocity, uphill);
    const double excess = 2 * surplus.value * use->weight; /* in the square of its speed */
    const bool matters =
        fabs(excess) > FORCE_TRUNCATION * square(scales.speed) && !is_massless(space, use->body);
    const bool mends =
        matters && fabs(surplus.value) > surplus.noise && fabs(excess) < NO_ROOM * square(climb);
    if (formula_is_jump(e, use,
                        (Rounded){surplus.value - (mends ? path->surplus : 0), surplus.noise},
                        &scales)) {
        space_stop_for_formula(space, use->formula, CAROM_JUMP);
        return false;
    }
    particle_of(e, use->body)->surplus = matters ? surplus.value : 0; /* in case it must wait */
    if (mends) {
        *velocity = carom_add_scaled(*velocity, uphill,
                                     copysign(sqrt(square(climb) - excess), climb) - climb);
        path->potential.term[0] += surplus.value;
    }
    return mends;
}

/* The way that the last constraint which bears on a particle lets it move, or zero. */
static Vec track_of(const Island *island, const Particle *particle)
{
    const size_t index = (size_t)(particle - island->series.particles.items);
    Vec track = {0, 0};
    EACH_CONSTRAINT (active, island) {
        if (is_resistance(active) || !is_closed(island, active))
            continue;
        EACH_TERM (term, island->system, row_of(island, active))
            track = term->a == index || term->b == index ? carom_perp(term->direction) : track;
    }
    return track;
}

/* A charge that an edge has caught loses what is left of its speed across it, unless a constraint
 * has a say in that speed. */
static void settle_charge(const Island *island, const Particle *ball)
{
    const Vec normal = ball->place.normal;
    if (!ball->place.is_caught ||
        fabs(carom_cross(track_of(island, ball), normal)) > SAME_DIRECTION)
        return;
    const Vec velocity = body_of(island->space, ball->body)->velocity;
    ledger_trim_velocity(island->ledger, ball->body,
                         carom_add_scaled(velocity, normal, -carom_dot(velocity, normal)));
}

/* Over the present span. */
static SeriesStep try_step(Island *island, const MotionScales *scales)
{
    Expansion *series = &island->series;
    const Accelerations accelerations = accelerations_of(island);
    const bool is_steady = sum_from(&accelerations, 1, 1) == 0;
    /* Rounding in a force that grows from nothing is judged against what it grows to. */
    const bool had_no_force = scales->acceleration == 0;
    if (had_no_force)
        island->acceleration_scale =
            sum_from(&accelerations, 1, step_reach_of_accelerations(&accelerations, 1));
    switches_add(island, is_steady);
    const double most = is_steady
                            ? MOST_GROWTH
                            : lesser(MOST_DECAY / (series->decay_rate * series->span), MOST_GROWTH);
    SeriesStep step = {most, 1, leading_formula(series, &accelerations)};
    find_reach(island, &step);
    step.reach = step_reach_of_accelerations(&accelerations, step.reach);
    if (!(step.reach > LEAST_REACH))
        return step;
    if (island->constraints.count > 0 && island->pivoting->least_pivot < NEARLY_FLAT)
        step_past_flat_position(island, &step);
    step_shorten(series, scales, &step);
    if (had_no_force) /* only this much of the series is true */
        island->acceleration_scale =
            lesser(island->acceleration_scale, sum_from(&accelerations, 1, step.reach * step.used));
    return step;
}

/* Makes a stalled step one tick, with the formulas held. False if the forces are too great. */
static bool hold_for_a_tick(Island *island, SeriesStep *step)
{
    Expansion *series = &island->series;
    const double tick = step_tick(island->space, 0, 0);
    const double speed =
        island->speed_scale + sqrt(island->acceleration_scale * accelerations_of(island).radius);
    if (!(island->acceleration_scale * tick <= MOST_GAIN_IN_A_TICK * speed))
        return false;
    *step = (SeriesStep){1, 1, step->limiter};
    series->span = tick;
    series->holds_formulas = true;
    expand_all(island, ORDER);
    series->holds_formulas = false;
    for (size_t i = 0; i < series->formulas.count; i++)
        if (formula_is_at_pole(series, &series->formulas.items[i]))
            space_stop_for_formula(island->space, series->formulas.items[i].formula,
                                   CAROM_NOT_FINITE);
    return true;
}

SeriesStep step_find(Island *island)
{
    SeriesStep step = {.reach = NAN};
    EACH_PARTICLE (particle, &island->series) {
        particle->surplus = 0;
        if (island->space->fields.count > 0)
            settle_charge(island, particle);
    }
    /* A series that diverges would swell these. */
    const MotionScales scales = scales_of(island);
    for (int tries = 0; tries < MOST_RESCALINGS && !(step.reach > LEAST_REACH); tries++) {
        island->series.span *= tries > 0 ? LEAST_REACH : 1;
        expand_begin(island);
        expand_all(island, ORDER);
        step = try_step(island, &scales);
    }
    return step;
}

bool step_must_repeat(Island *island, SeriesStep step)
{
    if (formulas_break_ties(&island->series, step.reach))
        return true;
    bool any = false;
    for (size_t i = 0; i < island->series.formulas.count; i++)
        any |= review_potential(island, &island->series.formulas.items[i]);
    return any;
}

bool step_can_be_taken(Island *island, SeriesStep *step)
{
    Space *space = island->space;
    const Expansion *series = &island->series;
    if (step->limiter != 0 && step_is_stalled(series, *step) && hold_for_a_tick(island, step))
        return true;
    if (step->reach > LEAST_REACH && series->span * step->reach >= 2 * DBL_EPSILON * space->now)
        return true;
    space_stop_for_formula(space, step->limiter, CAROM_NOT_FINITE);
    return false;
}

/* Storing it, as the paths and reactions that the rest of the engine reads */

static bool nothing_moves(const Island *island)
{
    EACH_PARTICLE (particle, &island->series)
        if (body_of(island->space, particle->body)->follows_formula ||
            !vec_is_zero(particle->velocity.term[0]) || !vec_is_zero(particle->acceleration[0]))
            return false;
    return !island->series.is_timed;
}

static Polynomial stretched(const Polynomial *series, double reach)
{
    Polynomial polynomial = *series;
    for (size_t k = ORDER; k < TERMS; k++)
        polynomial.term[k] = 0;
    polynomial_stretch(&polynomial, reach);
    return polynomial;
}

/* A formula may stop a ball one way while it moves on in the other. What is left of that speed
 * would one day count, and its root might have no value. */
static double without_remnant(const Island *island, double speed, double acceleration)
{
    const bool has_stopped = island->series.formulas.count > 0 && acceleration == 0;
    return has_stopped && fabs(speed) <= island->series.speed_noise ? 0 : speed;
}

static void store_motion(const Island *island, const Particle *particle, SeriesStep step,
                         Path *path)
{
    path_set(path, particle->acceleration, island->series.span, step.reach, step.used);
    Vec *velocity = &body_of(island->space, particle->body)->velocity;
    const bool may_change = island->is_projected || is_massless(island->space, particle->body);
    if (may_change &&
        !vec_equal(*velocity, particle->velocity.term[0])) /* it creeps, or is light */
        ledger_trim_velocity(island->ledger, particle->body, particle->velocity.term[0]);
    if (may_change)
        *velocity = (Vec){without_remnant(island, velocity->x, path->acceleration[0].x),
                          without_remnant(island, velocity->y, path->acceleration[0].y)};
    path->speed_scale = island->speed_scale;
    path->acceleration_scale = island->acceleration_scale;

    path->track = island->space->fields.count > 0 ? track_of(island, particle) : (Vec){0, 0};
    path->limiter = step.limiter;
    path->watched = (Interval){INFINITY, INFINITY};
    path->is_current = true;
    body_of(island->space, particle->body)->curving = path->spread > 0;
    dynamics_of(island->space, particle->body)->acceleration = path->acceleration[0];
}

/* Friction and resistance lose the power of their force on the slip. */
static void add_loss(Island *island, const ActiveConstraint *active)
{
    const Row *row = row_of(island, active);
    const bool resists = is_resistance(active) && is_at_bound(row->state);
    const bool rubs = row->friction > 0 && is_at_bound(row->friction_state);
    if (!resists && !rubs)
        return;
    const Polynomial slip = island_speed(island, active, true);
    const Polynomial speed = resists ? island_speed(island, active, false) : (Polynomial){{0}};
    for (size_t k = 0; k < ORDER; k++)
        island->series.loss.term[k] -= product_term(active->friction.term, slip.term, 0, k) +
                                       product_term(active->force.term, speed.term, 0, k);
}

static void store_reactions(Island *island, Id leader, double reach)
{
    EACH_CONSTRAINT (active, island) {
        if (!is_closed(island, active))
            continue;
        Reaction *reaction = ledger_add_reaction(island->ledger, &active->constraint);
        reaction->force = stretched(&active->force, reach);
        reaction->friction = stretched(&active->friction, reach);
        add_loss(island, active);
    }
    /* A driven wall works against the forces on it. What rounding leaves of those on a ball with no
     * mass does work too, which is booked unless the scene has lost exactly nothing. */
    Polynomial work = island->series.work;
    EACH_PARTICLE (body, &island->series) {
        const bool loses = is_massless(island->space, body->body) && island->ledger->lost != 0;
        for (size_t k = 0; k < ORDER && (loses || body->inverse_mass == 0); k++) {
            const double power = dot_term(body->force, body->velocity.term, 0, k);
            island->series.loss.term[k] += loses ? power : 0;
            work.term[k] -= loses ? 0 : power;
        }
    }
    path_of(island->space, leader)->loss = stretched(&island->series.loss, reach);
    path_of(island->space, leader)->work = stretched(&work, reach);
}

/* What a potential comes to by the work that its force does, so that the next step can tell whether
 * it has jumped. */
static void store_potential(const Expansion *e, const FormulaUse *use, double reach)
{
    const Particle *ball = particle_of(e, use->body);
    Path *path = path_of(e->space, use->body);
    path->potential = (Polynomial){{formula_surplus(e, use, 0, ball->surplus).value}};
    Vec slope[ORDER];
    for (size_t k = 0; k < ORDER; k++) {
        slope[k] = formula_acting(e, use, k);
        path->potential.term[k + 1] =
            e->span * RECIPROCAL[k + 1] * dot_term(slope, ball->velocity.term, 0, k);
    }
    polynomial_stretch(&path->potential, reach);
    path->surplus = ball->surplus;
    path->watched = (Interval){e->space->now, path->end};
}

void paths_store(Island *island, SeriesStep step)
{
    const Space *space = island->space;
    const Id leader = island->series.particles.items[1].body;
    const double wait = island->series.span * step.reach * step.used;
    double end =
        nothing_moves(island) ? INFINITY : space->now + time_after_rounding(space->now, wait);
    EACH_PARTICLE (driven, &island->series)
        if (body_of(space, driven->body)->follows_formula)
            end = lesser(end, greater(path_of(space, driven->body)->end, space->now));
    Id last = leader;
    EACH_PARTICLE (particle, &island->series) {
        if (particle->inverse_mass == 0)
            continue;
        Path *path = path_of(space, particle->body);
        store_motion(island, particle, step, path);
        path->end = end;
        path->leader = path->next = leader;
        path_of(space, last)->next = particle->body;
        last = particle->body;
    }
    store_reactions(island, leader, step.reach);
    for (size_t i = 0; i < island->series.formulas.count; i++)
        if (island->series.formulas.items[i].is_derived)
            store_potential(&island->series, &island->series.formulas.items[i], step.reach);
}
