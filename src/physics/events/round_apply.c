#include "physics/events/round_apply.h"

#include "physics/events/round_solve.h"
#include "physics/solver/overload.h"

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
            .before = {instant_velocity(instant, touch->ball),
                       instant_velocity(instant, touch->other)},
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
        const Vec before[] = {instant_velocity(instant, limit->constraint.a),
                              instant_velocity(instant, limit->constraint.b)};
        const Vec after[] = {solver->bodies.items[tie->a].velocity,
                             solver->bodies.items[tie->b].velocity};
        ledger_record_constraint(instant->ledger, &limit->constraint, limit->impulse + tie->impulse,
                                 before, after);
        tie++;
    }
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
        before += mass * square(carom_length(instant_velocity(instant, participant->ball)));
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
        limit.impulse += mass * carom_length(instant_velocity(instant, ball));
        limit.mass += mass;
    }
    return limit;
}

bool round_apply(Instant *instant, bool stopping)
{
    const Solver *solver = &instant->solvers->iterative;
    double fastest = 0;
    for (size_t i = 0; i < solver->bodies.count; i++)
        fastest = greater(fastest, rough_length(solver->bodies.items[i].velocity));
    const RoundAnswer answer = round_solve(instant, stopping, fastest);
    const double most_load =
        answer.has_normals && answer.has_friction ? MOST_WEDGE_IMPULSE : MOST_LOAD;
    if (instant->space->movers.count > 0 &&
        overload_mark(instant->solvers, load_limit(instant, most_load)))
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
        const Vec before = instant_velocity(instant, participant->ball);
        Vec after = solver->bodies.items[participant->solver_index].velocity;
        after = rough_length(after) <= SPEED_NOISE * fastest ? (Vec){0, 0} : after;
        lost += traits_of(instant->space, participant->ball)->mass *
                carom_dot(carom_sub(before, after), carom_add(before, after)) / 2;
        body_of(instant->space, participant->ball)->velocity = after;
        participant->struck_in = instant->round;
    }
    if (stopping) /* a factored answer has the velocities more exactly than the impulses */
        instant->ledger->lost = lost_before + lost + (instant->ledger->work - work_before);
    return answer.has_normals;
}
