/* One round of an instant. */
#include "physics/collision/bounce.h"
#include "physics/impacts/instant.h"

typedef enum {
    ROUND_REBOUND,
    ROUND_MEND, /* of rods and joins */
    ROUND_STOP, /* of rigid touches */
} RoundKind;

/* In a large pile, which is approximate anyway, a round is solved to this share of its threshold.
 */
static const double PILE_TOLERANCE = 1e-3;

/* That one of the system's balls is in, or NULL. */
static const Pile *large_pile(const System *system)
{
    for (size_t i = 1; i < system->bodies.count; i++) {
        const Pile *pile = pile_of(system->space, system->owners.items[i]);
        if (pile && !pile_is_small(pile))
            return pile;
    }
    return NULL;
}

static Answer solve(Instant *instant, double fastest, bool is_stop)
{
    Solver *solver = instant->solver;
    const Pile *pile = large_pile(&solver->system);
    const double rows = (double)solver->system.rows.count;
    /* A stop that left a heavy ball moving would have to be made again and again. */
    const double sweeps = is_stop ? lesser(50 + rows, 250) * sweeps_for_masses(&solver->system)
                                  : lesser(50 + rows, 150);
    const Answer answer = pile && instant->links == 0
                              ? solver_approximate(solver, PILE_TOLERANCE * pile->threshold, sweeps)
                              : solver_solve(solver, PRODUCT_NOISE * fastest);
    if (answer == ANSWER_UNFINISHED)
        sweeps_balance(&solver->sweeps, false);
    return answer;
}

static bool feels_friction(const Touch *touch)
{
    return is_contact(touch) || (is_rough_track(&touch->constraint) && touch->impulse.x > 0);
}

/* Turns each contact's row across it, with the bounds that its normal impulse allows. Links hold
 * through this too, but have rebounded. Returns whether there is any friction to find. */
static bool load_friction(Instant *instant, double fastest)
{
    System *system = &instant->solver->system;
    bool any = false;
    EACH_ROW (row, system) {
        const Constraint *constraint = &touch_of(instant, row)->constraint;
        const double grip = friction_limit(constraint->friction, row->impulse);
        row->target = row->impulse = row->friction = row->friction_impulse = 0;
        if (!feels_friction(touch_of(instant, row))) {
            /* The side of a track that has borne nothing holds the cart both ways. */
            row->low = is_rough_track(constraint) ? -INFINITY : row->low;
            row->state = is_rough_track(constraint) ? ROW_ENFORCED : row->state;
            continue;
        }
        /* Friction opposes the slip that a contact came in with. Where the round's other impulses
         * have already turned that round, as in a corner, it has nothing left to do. */
        const double slip = carom_cross(constraint->normal,
                                        carom_sub(velocity_of(system->space, constraint->leg.a),
                                                  velocity_of(system->space, constraint->leg.b)));
        const double noise = SAME_DIRECTION * fastest;
        const bool is_reversed =
            fabs(slip) > noise && copysign(1, slip) * system_speeds(system, row).y < -noise;
        row->high = is_reversed ? 0 : grip;
        row->low = -row->high;
        row->state = row->high > 0 ? ROW_ENFORCED : ROW_IDLE;
        row->is_settled = row->high == 0;
        row->friction_is_settled = false;
        system->terms.items[row->first_term].direction = carom_perp(constraint->normal);
        any |= row->high > 0;
    }
    return any;
}

static double momentum_of(const System *system)
{
    double momentum = 0;
    for (size_t i = 1; i < system->bodies.count; i++)
        if (system->bodies.items[i].inverse_mass > 0)
            momentum += carom_length(system->bodies.items[i].velocity) /
                        system->bodies.items[i].inverse_mass;
    return momentum;
}

/* Friction is solved after the normal impulses, so that it can only take energy away. With no
 * rebound it cannot add any, and may be what jams, so in a stop or a sticky impact it is solved
 * along with them. */
static Answer find_impulses(Instant *instant, RoundKind kind, double fastest)
{
    System *system = &instant->solver->system;
    const bool has_walls = instant->space->movers.count > 0;
    const double momentum = has_walls ? momentum_of(system) : 0;
    EACH_ROW (row, system) {
        const Touch *touch = touch_of(instant, row);
        row->friction = kind == ROUND_STOP || touch->sticks ? touch->constraint.friction : 0;
        row->friction_is_settled = touch->sticks;
        row->low = touch->sticks ? -INFINITY : row->low;
        /* A rough contact that is opening may have two answers: to go on opening, or to jam. The
         * first guess decides, and a slight touch elsewhere should have a slight effect. */
        if (row->friction > 0 && row->low == 0 &&
            touch->constraint.speed > touch->constraint.speed_noise)
            row->state = ROW_AT_LOW;
    }
    const Answer answer = solve(instant, fastest, kind == ROUND_STOP);
    if (answer == ANSWER_NONE && kind == ROUND_REBOUND)
        return answer;
    if (has_walls && system_mark_stalled(system, momentum, answer == ANSWER_FINISHED))
        return ANSWER_NONE;
    EACH_ROW (row, system)
        touch_of(instant, row)->impulse = (Vec){row->impulse, row->friction_impulse};
    if (kind == ROUND_STOP || answer == ANSWER_NONE || !load_friction(instant, fastest))
        return answer;
    const Answer rubbing = solve(instant, fastest, false);
    if (has_walls && system_mark_stalled(system, momentum, rubbing == ANSWER_FINISHED))
        return ANSWER_NONE;
    EACH_ROW (row, system) {
        Touch *touch = touch_of(instant, row);
        *(feels_friction(touch) ? &touch->impulse.y : &touch->impulse.x) += row->impulse;
    }
    return answer;
}

/* A light ball has counted as heavier than it is, so the others have taken more momentum from it
 * than it had, and maybe more energy. This shifts and slows them all alike to mend that, which
 * keeps their touches stopped. */
static void conserve_momentum(System *system)
{
    const Space *space = system->space;
    bool is_free = true;
    for (size_t i = 0; i < system->terms.count; i++)
        is_free &= system->bodies.items[system->terms.items[i].b].inverse_mass > 0;
    double mass = 0;
    Vec momenta[2] = {{0, 0}, {0, 0}}; /* before and after */
    for (size_t i = 1; i < system->bodies.count; i++) {
        const double own = dynamics_of(space, system->owners.items[i])->mass;
        if (own == INFINITY)
            return;
        mass += own;
        momenta[0] = carom_add_scaled(momenta[0], velocity_of(space, system->owners.items[i]), own);
        momenta[1] = carom_add_scaled(momenta[1], system->bodies.items[i].velocity, own);
    }
    const Vec old_centre = carom_scale(momenta[0], is_free / mass);
    const Vec new_centre = carom_scale(momenta[1], is_free / mass);
    double before = 0;
    double after = 0;
    for (size_t i = 1; i < system->bodies.count; i++) {
        const Id body = system->owners.items[i];
        const double own = dynamics_of(space, body)->mass;
        before += own * square(carom_length(carom_sub(velocity_of(space, body), old_centre)));
        after +=
            own * square(carom_length(carom_sub(system->bodies.items[i].velocity, new_centre)));
    }
    for (size_t i = 1; i < system->bodies.count; i++)
        system->bodies.items[i].velocity =
            carom_add_scaled(old_centre, carom_sub(system->bodies.items[i].velocity, new_centre),
                             after > before ? sqrt(before / after) : 1);
}

/* An impulse does work at the mean of the speeds before and after it. */
static void record_link(Instant *instant, const Row *row, double fastest)
{
    const System *system = &instant->solver->system;
    const Touch *touch = touch_of(instant, row);
    if (is_rough_track(&touch->constraint)) { /* only its friction does any */
        const Vec sum =
            carom_add(velocity_of(system->space, touch->constraint.leg.a),
                      system->bodies.items[system->terms.items[row->first_term].a].velocity);
        instant->ledger->lost -= touch->impulse.y * carom_cross(touch->constraint.normal, sum) / 2;
        return;
    }
    const double mean = (touch->constraint.speed + system_speeds(system, row).x) / 2;
    if (fabs(mean) > SPEED_NOISE * fastest + touch->constraint.speed_noise)
        instant->ledger->lost -= touch->impulse.x * mean;
    EACH_TERM (term, system, row)
        instant->ledger->work +=
            touch->impulse.x * carom_dot(term->direction, term_driven_velocity(system, term));
    ledger_add_fixture_impulse(instant->ledger, touch->constraint.other, touch->impulse.x);
}

static void record_contact(Instant *instant, const Row *row, RoundKind kind)
{
    const System *system = &instant->solver->system;
    const Touch *touch = touch_of(instant, row);
    const Leg *leg = &touch->constraint.leg;
    const JacobianTerm *term = &system->terms.items[row->first_term];
    const Impulse impulse = {
        .ball = leg->a,
        .other = touch->constraint.other,
        .normal = touch->constraint.normal,
        .normal_impulse = touch->impulse.x,
        .tangent_impulse = touch->impulse.y,
        .restitution = touch->striking && kind == ROUND_REBOUND ? touch->restitution : 0,
        .before = {velocity_of(system->space, leg->a), velocity_of(system->space, leg->b)},
        .after = {system->bodies.items[term->a].velocity, system->bodies.items[term->b].velocity},
    };
    if (touch->striking && impulse.normal_impulse > 0)
        ledger_record_impact(instant->ledger, &impulse);
    else
        ledger_record_impulse(instant->ledger, &impulse);
}

/* Returns the kinetic energy that this takes. */
static double set_velocities(Instant *instant)
{
    const System *system = &instant->solver->system;
    double largest = 0;
    EACH_ROW (row, system)
        largest = greater(largest, manhattan_length(touch_of(instant, row)->impulse));
    const double fastest = system_fastest(system) + instant->fastest;
    double lost = 0;
    for (size_t i = 1; i < system->bodies.count; i++) {
        const Id body = system->owners.items[i];
        const SolverBody *solved = &system->bodies.items[i];
        if (solved->inverse_mass == 0)
            continue;
        ledger_catch_up(instant->ledger, body);
        const Vec before = body_of(instant->space, body)->velocity;
        const double noise = SPEED_NOISE * lesser(fastest, largest * solved->inverse_mass);
        const Vec after =
            manhattan_length(solved->velocity) <= noise ? (Vec){0, 0} : solved->velocity;
        lost += dynamics_of(instant->space, body)->mass *
                carom_dot(carom_sub(before, after), carom_add(before, after)) / 2;
        body_of(instant->space, body)->velocity = after;
        if (participant_of(instant, body))
            participant_of(instant, body)->struck_in = instant->round;
    }
    return lost;
}

/* If there is no answer, or a driven wall has stalled, it changes nothing. */
static Answer round_solve(Instant *instant, RoundKind kind)
{
    System *system = &instant->solver->system;
    Ledger *ledger = instant->ledger;
    for (size_t i = 1; i < system->bodies.count; i++)
        if (system->bodies.items[i].inverse_mass > 0)
            ledger_catch_up(ledger, system->owners.items[i]);
    const bool is_limited = kind == ROUND_STOP && system_limit_masses(system);
    const double fastest = system_fastest(system);
    instant->solver->pivoting.is_singular = false;
    const Answer answer = find_impulses(instant, kind, fastest);
    if (answer == ANSWER_NONE)
        return answer;
    massless_check_round(instant);
    if (is_limited)
        conserve_momentum(system);
    const double lost_less_work = ledger->lost - ledger->work;
    EACH_ROW (row, system) {
        if (is_contact(touch_of(instant, row)))
            record_contact(instant, row, kind);
        else
            record_link(instant, row, fastest);
    }
    const double lost = set_velocities(instant);
    /* Where large impulses cancel, the velocities are known better than they are. */
    if (kind == ROUND_STOP || instant->solver->pivoting.is_singular)
        ledger->lost = lost_less_work + ledger->work + lost;
    return answer;
}

/* After so many stopping rounds in one instant, what is left goes to a pile. */
enum { MOST_STOPS = 40 };

bool round_must_mend(const Instant *instant)
{
    EACH_TOUCH (touch, instant)
        if (touch->striking && touch->constraint.is_two_sided)
            return true;
    return false;
}

void round_apply(Instant *instant, const Impulse *impulse)
{
    bounce_apply(instant->ledger, impulse);
    participant_of(instant, impulse->ball)->struck_in = instant->round;
    Participant *other = participant_of(instant, body_behind(instant->space, impulse->other));
    if (other)
        other->struck_in = instant->round;
}

/* What is taut or rigid takes part unless it is opening. */
static bool takes_part(const Instant *instant, Touch *touch, RoundKind kind)
{
    Constraint *constraint = &touch->constraint;
    if (touch->is_joined || !(touch->striking || touch->is_taut || touch->rigid))
        return false;
    constraint_measure(instant->space, constraint, instant->space->now);
    if (constraint->is_two_sided || (kind == ROUND_STOP && touch->rigid))
        return true;
    if (touch->striking)
        return kind == ROUND_REBOUND;
    return constraint->speed <= constraint->speed_noise ||
           (touch->is_taut &&
            constraint->speed <= constraint_resting_speed(instant->space, constraint, REST_LOSSY));
}

static void load_system(Instant *instant, RoundKind kind)
{
    participants_begin_rows(instant);
    /* What sticks goes first, since a rebound that dragged it along would add energy. */
    bool any_sticks = false;
    EACH_TOUCH (touch, instant)
        any_sticks |= touch->striking && touch->sticks;
    EACH_TOUCH (touch, instant) {
        const bool rebounds =
            touch->striking && kind == ROUND_REBOUND && !touch->constraint.is_two_sided;
        if (!(any_sticks && rebounds && touch->restitution > 0) && takes_part(instant, touch, kind))
            participants_add_row(instant, touch)->target =
                rebounds ? -touch->restitution * touch->constraint.speed : 0;
    }
}

/* Rigid touches are stopped in a round of their own: mixed with rebounds, they could add energy. */
Answer round_take(Instant *instant)
{
    const Touch *only = NULL;
    size_t involved = 0;
    RoundKind kind = round_must_mend(instant) ? ROUND_MEND : ROUND_REBOUND;
    EACH_TOUCH (touch, instant) {
        kind = touch->rigid && touch->striking ? ROUND_STOP : kind;
        if (touch->rigid || touch->striking) {
            only = touch;
            involved++;
        }
    }
    if (involved == 1 && !only->rigid && instant->links == 0 &&
        (!is_fixture(only->constraint.other) || only->constraint.leg.b == NO_ID)) {
        const Constraint *contact = &only->constraint;
        const Impulse impulse =
            bounce_work_out(instant->space, contact->leg.a, contact->other, contact->normal,
                            (Surface){only->restitution, contact->friction});
        round_apply(instant, &impulse);
        return ANSWER_FINISHED;
    }
    instant->stops += kind == ROUND_STOP;
    load_system(instant, kind);
    const Answer answer = round_solve(instant, kind);
    /* With no room to rebound into, they must stop. */
    EACH_ROW (row, &instant->solver->system)
        touch_of(instant, row)->rigid |=
            answer == ANSWER_NONE && !touch_of(instant, row)->constraint.is_two_sided;
    if (kind == ROUND_REBOUND)
        return answer == ANSWER_NONE ? answer : ANSWER_FINISHED;
    return answer == ANSWER_FINISHED && instant->stops < MOST_STOPS ? answer : ANSWER_UNFINISHED;
}
