#include "physics/impacts/round.h"

#include "physics/collision/bounce.h"
#include "physics/impacts/participants.h"
#include "physics/impacts/round_solve.h"

/* After so many stopping rounds in one instant, what is left goes to a pile. */
enum { MOST_STOPS = 40 };

bool round_must_mend(const Instant *instant)
{
    EACH_TOUCH (touch, instant)
        if (touch->striking && touch->constraint.is_two_sided)
            return true;
    return false;
}

static void bounce_alone(Instant *instant, const Touch *touch)
{
    const Constraint *contact = &touch->constraint;
    bounce(instant->ledger, contact->leg.a, contact->other, contact->normal,
           (Surface){touch->restitution, contact->friction});
    participant_of(instant, contact->leg.a)->struck_in = instant->round;
    if (contact->leg.b != NO_ID)
        participant_of(instant, contact->leg.b)->struck_in = instant->round;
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

static bool load_system(Instant *instant, RoundKind kind)
{
    if (!participants_begin_rows(instant))
        return false;
    EACH_TOUCH (touch, instant) {
        const bool rebounds =
            touch->striking && kind == ROUND_REBOUND && !touch->constraint.is_two_sided;
        if (takes_part(instant, touch, kind))
            participants_add_row(instant, touch)->target =
                rebounds ? -touch->restitution * touch->constraint.speed : 0;
    }
    return !instant->space->out_of_memory;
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
        !is_moving_fixture(instant->space, only->constraint.other)) {
        bounce_alone(instant, only);
        return ANSWER_FINISHED;
    }
    instant->stops += kind == ROUND_STOP;
    if (!load_system(instant, kind))
        return ANSWER_UNFINISHED;
    const Answer answer = round_solve(instant, kind);
    /* With no room to rebound into, they must stop. */
    EACH_ROW (row, &instant->solver->system)
        touch_of(instant, row)->rigid |=
            answer == ANSWER_NONE && !touch_of(instant, row)->constraint.is_two_sided;
    if (kind == ROUND_REBOUND)
        return answer == ANSWER_NONE ? answer : ANSWER_FINISHED;
    return answer == ANSWER_FINISHED && instant->stops < MOST_STOPS ? answer : ANSWER_UNFINISHED;
}
