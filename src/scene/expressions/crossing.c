/* Each comparison's difference is surveyed, which gives the moments at which its sides meet, jump
 * or part. Those of all the comparisons are then taken in order of time. */
#include "scene/expressions/crossing.h"

/* As shares of a scale: how far the sides must be apart to have parted, and two distances on the
 * way to a touch. */
static const double PARTED = 1e-11;
static const double NEAR[] = {1e-5, 1e-8};
/* Moments that differ by this share of the time are one instant. */
static const double SAME_TIME = 1e-11;

/* The order of things within an instant. */
typedef enum { PHASE_MEETING, PHASE_JUMP, PHASE_PARTING, PHASE_COUNT } Phase;

typedef struct {
    double time;
    Phase phase;
    size_t comparison;
    Sides sides;
} Turn;

typedef struct {
    Watch *watch;
    ARRAY(Turn) turns;
    bool is_out_of_memory;
    /* For the comparison in hand. */
    size_t index;
    bool is_equation;
    Track *track;
    Probing probing;
} Scan;

static void turn_to(Scan *scan, Sides sides, double time, Phase phase)
{
    scan->track->sides = sides;
    scan->is_out_of_memory |= !ARRAY_PUSH(scan->turns, (Turn){time, phase, scan->index, sides});
}

static Evaluation evaluate_at(void *context, double time)
{
    return probing_evaluate(&((Scan *)context)->probing, time);
}

static Sides side_of(const Knot *knot)
{
    return knot->at.value > 0 ? SIDES_ABOVE : SIDES_BELOW;
}

static bool is_touching(const Knot *knot)
{
    return fabs(knot->at.value) <= knot_tolerance(knot);
}

static bool is_apart(const Knot *knot)
{
    return fabs(knot->at.value) > PARTED * (knot->at.scale + fabs(knot->time) * knot->slope);
}

/* The first time at which the sides have met, when they have by the end. */
static double bisect(Scan *scan, double sign, double start, double end)
{
    enum { MOST_HALVINGS = 200 };
    for (int i = 0; i < MOST_HALVINGS; i++) {
        const double middle = start + (end - start) / 2;
        if (middle <= start || middle >= end)
            break;
        *(evaluate_at(scan, middle).value * sign > 0 ? &start : &end) = middle;
    }
    return end;
}

/* A difference that dies away takes as long over each factor of a thousand, where one that really
 * reaches zero takes less and less. Rounding would in the end make either look like a touch. */
static void watch_approach(Scan *scan, const Knot *knot)
{
    Track *track = scan->track;
    for (size_t i = 0; i < COUNT_OF(NEAR); i++)
        if (fabs(knot->at.value) > NEAR[i] * knot->at.scale)
            track->near_since[i] = NAN;
        else if (isnan(track->near_since[i]))
            track->near_since[i] = knot->time;
    const double first = track->near_since[1] - track->near_since[0];
    if (track->is_armed && is_touching(knot) && !is_touching(&track->last) && first > 0 &&
        knot->time - track->near_since[1] > 0.3 * first) {
        track->is_armed = false;
        scan->watch->only_approaches = true;
    }
}

static void cross(Scan *scan, const Knot *knot, double sign)
{
    const Knot *last = &scan->track->last;
    const bool wraps =
        knot->is_jump && fabs(knot->at.angles - last->at.angles) > 180 * (1 + SAME_TIME);
    if (wraps || (knot->is_jump && !scan->is_equation)) {
        turn_to(scan, side_of(knot), knot->time, PHASE_JUMP);
        return;
    }
    const double time = knot->is_jump ? knot->time : bisect(scan, sign, last->time, knot->time);
    turn_to(scan, SIDES_MET, time, knot->is_jump ? PHASE_JUMP : PHASE_MEETING);
    turn_to(scan, side_of(knot), time, PHASE_PARTING);
}

/* For sides that are apart. A touch is where they are nearest, which shows only at the next knot.
 */
static void follow(Scan *scan, const Knot *knot)
{
    Track *track = scan->track;
    const Knot *last = &track->last;
    const double sign = track->sides == SIDES_ABOVE ? 1 : -1;
    const bool was_touching = track->is_armed && is_touching(last);
    const bool goes_on =
        knot->is_jump ? is_touching(knot) : sign * knot->at.value < sign * last->at.value;
    if (was_touching && !goes_on)
        turn_to(scan, SIDES_MET, last->time, PHASE_MEETING);
    else if (sign * knot->at.value < -knot_tolerance(knot))
        cross(scan, knot, sign);
    else if (knot->is_jump && track->is_armed && is_touching(knot) && !was_touching &&
             knot->at.value != last->at.value)
        turn_to(scan, SIDES_MET, knot->time, PHASE_JUMP);
}

static void visit(void *context, const Knot *knot)
{
    Scan *scan = context;
    Track *track = scan->track;
    const bool has_value = !isnan(knot->at.value);
    if (track->sides == SIDES_ABSENT && has_value) {
        track->near_since[0] = track->near_since[1] = NAN;
        turn_to(scan, is_apart(knot) ? side_of(knot) : SIDES_EQUAL, knot->time, PHASE_JUMP);
    } else if (track->sides & (SIDES_BELOW | SIDES_ABOVE)) {
        watch_approach(scan, knot);
        follow(scan, knot);
    }
    if (!has_value && track->sides != SIDES_ABSENT)
        turn_to(scan, SIDES_ABSENT, knot->time, PHASE_PARTING);
    if (track->sides & (SIDES_EQUAL | SIDES_MET) && is_apart(knot))
        turn_to(scan, side_of(knot), knot->is_jump ? knot->time : track->last.time, PHASE_PARTING);
    track->is_armed =
        is_apart(knot) || (track->is_armed && track->sides & (SIDES_BELOW | SIDES_ABOVE));
    track->last = *knot;
    if (is_apart(knot) &&
        (scan->watch->nearest == 0 || fabs(knot->at.value) < scan->watch->nearest))
        scan->watch->nearest = fabs(knot->at.value);
}

static size_t end_of_stage(const Condition *condition, size_t first)
{
    size_t end = first + 1;
    while (end < condition->count && condition->comparisons[end].conjunction != JOIN_THEN)
        end++;
    return end;
}

static bool holds(const Condition *condition, size_t first, const Sides *sides)
{
    bool all = true;
    for (size_t i = first; i < end_of_stage(condition, first); i++) {
        if (condition->comparisons[i].conjunction == JOIN_OR && all)
            return true;
        all = (all || condition->comparisons[i].conjunction == JOIN_OR) &&
              (sides[i] & condition->comparisons[i].holds_at) != 0;
    }
    return all;
}

/* Applies the turns in order, until the condition comes true afresh. Returns when, or NAN. */
static double take_turns(const Scan *scan, const Condition *condition, Sides *sides)
{
    const Turn *const end = scan->turns.items + scan->turns.count;
    for (double done = -INFINITY;;) {
        double time = INFINITY;
        for (const Turn *turn = scan->turns.items; turn != end; turn++)
            time = turn->time > done ? lesser(time, turn->time) : time;
        if (time == INFINITY)
            return NAN;
        const double last = time + SAME_TIME * fabs(time);
        for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
            for (const Turn *turn = scan->turns.items; turn != end; turn++) {
                if (turn->time > done && turn->time <= last && turn->phase == phase) {
                    sides[turn->comparison] = turn->sides;
                    time = greater(time, turn->time);
                }
            }
            const bool was_true = scan->watch->is_true;
            scan->watch->is_true = holds(condition, scan->watch->stage, sides);
            if (scan->watch->is_true && !was_true)
                return time;
        }
        done = last;
    }
}

static void take_up(Scan *scan, const Condition *condition, size_t index)
{
    const Comparison *comparison = &condition->comparisons[index];
    scan->index = index;
    scan->is_equation = comparison->holds_at == SIDES_MET;
    scan->track = &scan->watch->tracks[index];
    scan->probing.terms = &condition->terms.terms[comparison->first];
    scan->probing.count = comparison->count;
    scan->probing.sizes = &scan->track->sizes;
}

/* Takes the tracks back from the stretch's end to where the stage came true. */
static void stop_at(Scan *scan, const Condition *condition, const Sides *sides, double time)
{
    Watch *watch = scan->watch;
    const size_t end = end_of_stage(condition, watch->stage);
    for (size_t i = watch->stage; i < end; i++) {
        take_up(scan, condition, i);
        Track *track = scan->track;
        track->sides = sides[i];
        track->last = (Knot){time, evaluate_at(scan, time), .slope = track->last.slope};
        track->is_armed = is_apart(&track->last);
    }
    if (watch->stage > 0 || end < condition->count)
        *watch = (Watch){.stage = end < condition->count ? end : 0};
}

Crossing crossing_find(Watch *watch, const Condition *condition, const Model *model, double start,
                       double end, bool is_last)
{
    const double now = model_time(model);
    const size_t stage_end = end_of_stage(condition, watch->stage);
    Scan scan = {watch, .probing.model = model};
    Sides sides[MOST_COMPARISONS] = {SIDES_ABSENT};
    for (size_t i = watch->stage; i < stage_end; i++) {
        take_up(&scan, condition, i);
        sides[i] = scan.track->sides;
        survey_run(&(Survey){evaluate_at, visit, &scan}, start, end);
        if (is_last && scan.track->is_armed && is_touching(&scan.track->last))
            turn_to(&scan, SIDES_MET, end, PHASE_MEETING);
    }
    const double time = take_turns(&scan, condition, sides);
    const bool has_stopped = !isnan(time);
    if (has_stopped)
        stop_at(&scan, condition, sides, clamp(time, start, end));
    carom_world_coast(model->world, now);
    ARRAY_FREE(scan.turns);
    return (Crossing){has_stopped ? clamp(time, start, end) : end, has_stopped,
                      has_stopped && stage_end == condition->count, scan.is_out_of_memory,
                      scan.probing.evaluations * expression_cost(&condition->terms, model)};
}
