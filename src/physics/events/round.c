#include "physics/events/round.h"

#include "physics/collision/bounce.h"
#include "physics/events/halting.h"
#include "physics/events/limits.h"
#include "physics/events/round_apply.h"
#include "physics/events/round_solve.h"
#include "physics/solver/conjugate_gradient.h"

/* The probe asks only yes or no. A touch blocks if it bears this share of the largest impulse. */
static const double PROBE_TOLERANCE = 1e-6;
static const double BLOCKING_SHARE = 0.02;

/* After so many stopping rounds in one instant, what is left goes to the resting set. */
enum { MOST_STOPS = 40 };

static double speed_along(const Instant *instant, const Touch *touch)
{
    return carom_dot(
        carom_sub(instant_velocity(instant, touch->ball), instant_velocity(instant, touch->other)),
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
        return solvers_add_wall(instant->solvers, id, instant_velocity(instant, id));
    Participant *participant = id == NO_ID ? NULL : instant_participant(instant, id);
    if (!participant)
        return SOLVER_GROUND;
    if (participant->solver_index == SOLVER_GROUND) {
        ledger_catch_up(instant->ledger, id);
        participant->solver_index = solver_add_body(
            &instant->solvers->iterative, as_probe ? (Vec){0, 0} : instant_velocity(instant, id),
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
    bool all_rigid = true;
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Touch *touch = &instant->touches.items[i];
        if (is_fixture(touch->other) || instant_participant(instant, touch->other)) {
            choose(instant, i, 1, true);
            all_rigid &= touch->rigid;
        }
    }
    if (all_rigid) /* the answer could change nothing */
        return;
    const bool opens = conjugate_gradient_solve(
        solver, PROBE_TOLERANCE, round_sweeps(solver->rows.count), &instant->space->work);
    double largest = 0;
    for (size_t i = 0; i < solver->rows.count; i++)
        largest = greater(largest, solver->rows.items[i].normal_impulse);
    if (opens && largest < MOST_WEDGE_IMPULSE)
        return;
    for (size_t i = 0; i < solver->rows.count; i++)
        if (solver->rows.items[i].normal_impulse > BLOCKING_SHARE * largest)
            instant->touches.items[instant->chosen.items[i]].rigid = true;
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
            const double noise =
                COMPONENT_NOISE * rough_length(instant_velocity(instant, touch->ball));
            if (stopping || (touch->is_held && instant->round == 1) ||
                speed_along(instant, touch) <= noise)
                choose(instant, i, 0, false);
        } else if (touch->striking && !stopping && !mending) {
            choose(instant, i, -touch->restitution * speed_along(instant, touch), false);
        }
    }
    return choose_limits(instant, stopping, mending) &&
           (round_apply(instant, stopping) || !stopping) && !halting_is_due(instant->space) &&
           instant->stops < MOST_STOPS;
}
