#include "physics/events/round.h"

#include "physics/collision/bounce.h"
#include "physics/events/halting.h"
#include "physics/events/limits.h"
#include "physics/solver/conjugate_gradient.h"
#include "physics/solver/overload.h"

/* To open a wedge of half-angle A at unit speed takes impulses of 1 / (2 A^2). Walls that are
 * closer to parallel than three decimals can tell leave no room. */
static const double MOST_PROBE_IMPULSE = 2e6;

/* The probe asks only yes or no. A touch blocks if it bears this share of the largest impulse. */
static const double PROBE_TOLERANCE = 1e-6;
static const double BLOCKING_SHARE = 0.02;

/* A round is solved to this share of its fastest speed, which is all that a double has; in a pile,
 * which is approximate anyway, to this share of the restitution threshold. */
static const double EXACT_TOLERANCE = 1e-15;
static const double PILE_TOLERANCE = 1e-3;

/* Stopping rounds in one instant: after so many, friction is undoing each, and is solved along with
 * them; and after so many more, what is left goes to the resting set. */
enum { SEPARATE_STOPS = 6, MOST_STOPS = 40 };

static size_t sweeps_for(size_t rows)
{
    return 200 + 4 * (rows < 200 ? rows : 200);
}

static Vec velocity_of(const Instant *instant, Id id)
{
    return motion_or_ground(instant->space, id == NO_ID ? id : body_behind(instant->space, id),
                            instant->space->now)
        .velocity;
}

static double speed_along(const Instant *instant, const Touch *touch)
{
    return carom_dot(
        carom_sub(velocity_of(instant, touch->ball), velocity_of(instant, touch->other)),
        touch->normal);
}

static bool begin(Instant *instant)
{
    for (size_t i = 0; i < instant->participants.count; i++)
        instant->participants.items[i].solver_index = SOLVER_GROUND;
    instant->chosen.count = 0;
    return space_check(instant->space, ARRAY_RESERVE(instant->chosen, instant->touches.count)) &&
           solvers_begin(instant->solvers,
                         instant->participants.count + instant->touches.count +
                             instant->limits.count,
                         instant->touches.count);
}

/* With `as_probe` the ball stands still and has unit mass, so that only the geometry counts. */
static uint32_t solver_index(Instant *instant, Id id, bool as_probe)
{
    id = id == NO_ID ? id : body_behind(instant->space, id);
    if (!as_probe && is_driving(instant->space, id))
        return solvers_add_wall(instant->solvers, id, velocity_of(instant, id));
    Participant *participant = id == NO_ID ? NULL : instant_participant(instant, id);
    if (!participant)
        return SOLVER_GROUND;
    if (participant->solver_index == SOLVER_GROUND) {
        ledger_catch_up(instant->ledger, id);
        participant->solver_index = solver_add_body(
            &instant->solvers->iterative, as_probe ? (Vec){0, 0} : velocity_of(instant, id),
            as_probe ? 1 : greater(traits_of(instant->space, id)->mass, instant->least_mass));
    }
    return participant->solver_index;
}

static void choose(Instant *instant, size_t index, double target, bool as_probe)
{
    const Touch *touch = &instant->touches.items[index];
    Row row = {.normal = touch->normal, .target = target, .friction = touch->friction};
    row.a = solver_index(instant, touch->ball, as_probe);
    row.b = solver_index(instant, touch->other, as_probe);
    solver_add_row(&instant->solvers->iterative, row);
    instant->chosen.items[instant->chosen.count++] = (Id)index;
}

/* Asks every touch to open at once. Where that cannot be done, the impulses grow without end. */
void round_mark_blocked(Instant *instant)
{
    Solver *solver = &instant->solvers->iterative;
    if (!begin(instant))
        return;
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Touch *touch = &instant->touches.items[i];
        if (is_fixture(touch->other) || instant_participant(instant, touch->other))
            choose(instant, i, 1, true);
    }
    const bool opens = conjugate_gradient_solve(
        solver, PROBE_TOLERANCE, sweeps_for(solver->rows.count), &instant->space->work);
    double largest = 0;
    for (size_t i = 0; i < solver->rows.count; i++)
        largest = greater(largest, solver->rows.items[i].normal_impulse);
    if (opens && largest < MOST_PROBE_IMPULSE)
        return;
    for (size_t i = 0; i < solver->rows.count; i++)
        if (solver->rows.items[i].normal_impulse > BLOCKING_SHARE * largest)
            instant->touches.items[instant->chosen.items[i]].rigid = true;
}

static void record_impulses(Instant *instant)
{
    const Solver *solver = &instant->solvers->iterative;
    for (size_t i = 0; i < solver->rows.count; i++) {
        const Row *row = &solver->rows.items[i];
        const Touch *touch = &instant->touches.items[instant->chosen.items[i]];
        const Impulse impulse = {
            .ball = touch->ball,
            .other = touch->other,
            .normal = touch->normal,
            .normal_impulse = row->normal_impulse,
            .tangent_impulse = row->tangent_impulse,
            .restitution = touch->rigid ? 0 : touch->restitution,
            .before = {velocity_of(instant, touch->ball), velocity_of(instant, touch->other)},
            .after = {solver->bodies.items[row->a].velocity, solver->bodies.items[row->b].velocity},
        };
        if (touch->striking && row->normal_impulse > 0)
            ledger_record_impact(instant->ledger, &impulse);
        else
            ledger_record_impulse(instant->ledger, &impulse);
    }
    const Tie *tie = solver->ties.items;
    for (size_t i = 0; i < instant->limits.count; i++) {
        const Limit *limit = &instant->limits.items[i];
        if (!limit->is_chosen)
            continue;
        const Vec before[] = {velocity_of(instant, limit->constraint.a),
                              velocity_of(instant, limit->constraint.b)};
        const Vec after[] = {solver->bodies.items[tie->a].velocity,
                             solver->bodies.items[tie->b].velocity};
        ledger_record_constraint(instant->ledger, &limit->constraint, limit->impulse + tie->impulse,
                                 before, after);
        tie++;
    }
}

/* Friction opposes the slip that a contact came in with. Where the round's other impulses have
 * already turned that round, as in a corner, it has nothing left to do. */
static void excuse_reversed_slips(Instant *instant, double fastest)
{
    const Solver *solver = &instant->solvers->iterative;
    for (size_t i = 0; i < solver->rows.count; i++) {
        Row *row = &solver->rows.items[i];
        const Touch *touch = &instant->touches.items[instant->chosen.items[i]];
        const Vec before =
            carom_sub(velocity_of(instant, touch->ball), velocity_of(instant, touch->other));
        const Vec after =
            carom_sub(solver->bodies.items[row->a].velocity, solver->bodies.items[row->b].velocity);
        const double slip = carom_cross(row->normal, before);
        const double noise = SAME_DIRECTION * fastest;
        if (fabs(slip) > noise && copysign(1, slip) * carom_cross(row->normal, after) < -noise)
            row->friction = 0;
    }
}

static double mass_ratio(const Solver *solver)
{
    double least = INFINITY;
    double most = 0;
    for (size_t i = SOLVER_GROUND + 1; i < solver->bodies.count; i++) {
        least = lesser(least, solver->bodies.items[i].inverse_mass);
        most = greater(most, solver->bodies.items[i].inverse_mass);
    }
    return most / least;
}

static bool solve_generally(Instant *instant, Unknowns unknowns, double fastest)
{
    Solver *solver = &instant->solvers->iterative;
    if (solvers_pivot(instant->solvers, unknowns, PRODUCT_NOISE * fastest))
        return true;
    const size_t rows = solver->rows.count + solver->ties.count;
    const size_t sweeps =
        solver_run(solver, unknowns, PATH_SPEED_NOISE * fastest, sweeps_for(rows));
    instant->space->work += rows * sweeps;
    if (sweeps > sweeps_for(rows) && unknowns == SOLVE_NORMAL)
        solver_balance(solver);
    return sweeps <= sweeps_for(rows);
}

/* With links or driven walls. The links hold through friction's turn too, but have rebounded. */
static bool solve_with_ties(Instant *instant, double fastest, bool *has_answer)
{
    Solver *solver = &instant->solvers->iterative;
    const bool solved = *has_answer = solve_generally(instant, SOLVE_NORMAL, fastest);
    excuse_reversed_slips(instant, fastest);
    bool has_friction = false;
    for (size_t i = 0; i < solver->rows.count; i++)
        has_friction |= solver->rows.items[i].friction * solver->rows.items[i].normal_impulse > 0;
    if (!has_friction)
        return solved;
    Tie *tie = solver->ties.items;
    for (size_t i = 0; i < instant->limits.count; i++) {
        if (instant->limits.items[i].is_chosen) {
            instant->limits.items[i].impulse = tie->impulse;
            tie->impulse = tie->target = 0;
            tie++;
        }
    }
    *has_answer &= solve_generally(instant, SOLVE_TANGENT, fastest);
    return solved;
}

/* Friction is solved after the normal impulses, so that it can only take energy away. */
static bool solve_chosen(Instant *instant, bool stopping, double fastest)
{
    Solver *solver = &instant->solvers->iterative;
    bool in_pile = !resting_is_small(instant->resting);
    for (size_t i = 0; i < instant->participants.count; i++)
        if (instant->participants.items[i].solver_index != SOLVER_GROUND)
            in_pile &=
                body_of(instant->space, instant->participants.items[i].ball)->mode == MODE_RESTING;
    const double tolerance =
        greater(EXACT_TOLERANCE * fastest,
                in_pile ? PILE_TOLERANCE * instant->space->restitution_threshold : 0);
    /* With no rebound, friction cannot add energy, and it may be what jams. */
    if (instant->is_jammed || (stopping && instant->stops > SEPARATE_STOPS))
        return solvers_run(instant->solvers, SOLVE_BOTH, tolerance,
                           (double)sweeps_for(solver->rows.count) / 4 * sqrt(mass_ratio(solver)));

    /* Long chains and unequal masses need factoring to be stopped. And where contacts share a load,
     * sweeps would divide it by their order, which friction would then show. */
    bool needs_factoring = stopping;
    for (size_t i = 0; i < solver->rows.count; i++)
        needs_factoring |= solver->rows.items[i].friction > 0;
    const size_t most = sweeps_for(solver->rows.count);
    const bool solved = (needs_factoring && !in_pile && solver->rows.count > 2 &&
                         solvers_factor(instant->solvers, SOLVE_NORMAL, tolerance, INFINITY)) ||
                        conjugate_gradient_solve(solver, tolerance, most, &instant->space->work);
    excuse_reversed_slips(instant, fastest);
    instant->space->work += solver->rows.count * solver_run(solver, SOLVE_TANGENT, tolerance, most);
    return solved;
}

/* A light ball counts as heavier in a stop. If it is very fast, that lends it energy, which must
 * not stay with the others. Slowing them all alike keeps the touches stopped. */
static void take_back_loan(Instant *instant)
{
    Solver *solver = &instant->solvers->iterative;
    double before = 0;
    double after = 0;
    bool is_lent = false;
    for (size_t i = 0; i < instant->participants.count; i++) {
        const Participant *participant = &instant->participants.items[i];
        if (participant->solver_index == SOLVER_GROUND)
            continue;
        const double mass = traits_of(instant->space, participant->ball)->mass;
        before += mass * square(carom_length(velocity_of(instant, participant->ball)));
        after +=
            mass * square(carom_length(solver->bodies.items[participant->solver_index].velocity));
        is_lent |= mass < instant->least_mass;
    }
    for (size_t i = 0; i < solver->bodies.count && is_lent && after > before; i++)
        solver->bodies.items[i].velocity =
            carom_scale(solver->bodies.items[i].velocity, sqrt(before / after));
}

static LoadLimit load_limit(const Instant *instant, double ratio)
{
    LoadLimit limit = {0, 0};
    for (size_t i = 0; i < instant->participants.count; i++) {
        const Id ball = instant->participants.items[i].ball;
        const double mass = ratio * traits_of(instant->space, ball)->mass;
        limit.impulse += mass * carom_length(velocity_of(instant, ball));
        limit.mass += mass;
    }
    return limit;
}

static bool apply_chosen(Instant *instant, bool stopping)
{
    const Solver *solver = &instant->solvers->iterative;
    double fastest = 0;
    for (size_t i = 0; i < solver->bodies.count; i++)
        fastest = greater(fastest, rough_length(solver->bodies.items[i].velocity));
    bool has_answer = true;
    const bool solved = solver_is_general(solver) ? solve_with_ties(instant, fastest, &has_answer)
                                                  : solve_chosen(instant, stopping, fastest);
    if (instant->space->movers.count > 0 &&
        overload_mark(instant->solvers,
                      load_limit(instant, has_answer ? MOST_PROBE_IMPULSE : MOST_LOAD)))
        return false;
    if (stopping && !solver_is_general(solver))
        take_back_loan(instant);
    const double lost_before = instant->ledger->lost;
    const double work_before = instant->ledger->work;
    record_impulses(instant);

    double lost = 0;
    for (size_t i = 0; i < instant->participants.count; i++) {
        Participant *participant = &instant->participants.items[i];
        if (participant->solver_index == SOLVER_GROUND)
            continue;
        const Vec before = velocity_of(instant, participant->ball);
        Vec after = solver->bodies.items[participant->solver_index].velocity;
        after = rough_length(after) <= SPEED_NOISE * fastest ? (Vec){0, 0} : after;
        lost += traits_of(instant->space, participant->ball)->mass *
                carom_dot(carom_sub(before, after), carom_add(before, after)) / 2;
        body_of(instant->space, participant->ball)->velocity = after;
        participant->struck_in = instant->round;
    }
    if (stopping) /* a factored answer has the velocities more exactly than the impulses */
        instant->ledger->lost = lost_before + lost + (instant->ledger->work - work_before);
    return solved;
}

static void bounce_alone(Instant *instant, const Touch *touch)
{
    bounce(instant->ledger, touch->ball, touch->other, touch->normal,
           (Surface){touch->restitution, touch->friction});
    instant_participant(instant, touch->ball)->struck_in = instant->round;
    if (!is_fixture(touch->other))
        instant_participant(instant, touch->other)->struck_in = instant->round;
}

static double heaviest_rigid(const Instant *instant)
{
    double heaviest = 0;
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Touch *touch = &instant->touches.items[i];
        if (touch->rigid)
            heaviest = greater(heaviest, traits_of(instant->space, touch->ball)->mass);
        if (touch->rigid && !is_fixture(touch->other))
            heaviest = greater(heaviest, traits_of(instant->space, touch->other)->mass);
    }
    return heaviest;
}

static bool choose_limits(Instant *instant, bool stopping, bool mending)
{
    for (size_t i = 0; i < instant->limits.count; i++) {
        Limit *limit = &instant->limits.items[i];
        Tie tie;
        limit->is_chosen = false;
        if ((mending && limit->striking && !limit->constraint.is_two_sided) ||
            !limits_choose(instant, limit, stopping, &tie))
            continue;
        tie.a = solver_index(instant, limit->constraint.a, false);
        tie.b = solver_index(instant, limit->constraint.b, false);
        if (!space_check(instant->space, solver_add_tie(&instant->solvers->iterative, tie)))
            return false;
    }
    return true;
}

/* Rigid touches are stopped in a round of their own: mixed with rebounds, they could add energy. */
bool round_take(Instant *instant)
{
    const Touch *only = NULL;
    size_t involved = 0;
    bool stopping = false;
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Touch *touch = &instant->touches.items[i];
        stopping |= touch->rigid && touch->striking;
        if (touch->rigid || touch->striking) {
            only = touch;
            involved++;
        }
    }
    if (involved == 1 && !only->rigid && instant->limits.count == 0 &&
        !is_moving_fixture(instant->space, only->other)) {
        bounce_alone(instant, only);
        return true;
    }
    if (!begin(instant))
        return false;
    instant->least_mass = stopping ? heaviest_rigid(instant) / MOST_MASS_RATIO : 0;
    instant->stops += stopping;
    const bool mending = !stopping && limits_need_mending(instant);
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Touch *touch = &instant->touches.items[i];
        if (touch->rigid || touch->is_held) {
            const double noise = COMPONENT_NOISE * rough_length(velocity_of(instant, touch->ball));
            if (stopping || (touch->is_held && instant->round == 1) ||
                speed_along(instant, touch) <= noise)
                choose(instant, i, 0, false);
        } else if (touch->striking && !stopping && !mending) {
            choose(instant, i, -touch->restitution * speed_along(instant, touch), false);
        }
    }
    return choose_limits(instant, stopping, mending) &&
           (apply_chosen(instant, stopping) || !stopping) && !halting_is_due(instant->space) &&
           instant->stops < MOST_STOPS;
}
