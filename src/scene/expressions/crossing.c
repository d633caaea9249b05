/* Each comparison's difference is surveyed, which gives the moments at which its sides meet, jump
 * or part. Those of all the comparisons are then taken in order of time. */
#include "scene/expressions/crossing.h"

/* As shares of a scale: how far the sides must be apart to have parted, and two distances on the
 * way to a touch. */
static const double PARTED = 1e-11;
static const double NEAR[] = {1e-5, 1e-8};

/* The order of things within an instant. */
typedef enum { PHASE_MEETING, PHASE_JUMP, PHASE_PARTING, PHASE_COUNT } Phase;

typedef struct {
    double time;
    Phase phase;
    size_t comparison;
    Sides sides;
} SignChange;

typedef struct {
    ConditionState *watch;
    ARRAY(SignChange) turns;
    bool is_out_of_memory;
    /* For the comparison in hand. */
    size_t index;
    bool is_equation;
    ComparisonState *track;
    Probing probing;
} Scan;

static void turn_to(Scan *scan, Sides sides, double time, Phase phase)
{
    scan->track->sides = sides;
    scan->is_out_of_memory |=
        !ARRAY_PUSH(scan->turns, (SignChange){time, phase, scan->index, sides});
}

static Evaluation evaluate_at(void *context, double time)
{
    return probing_evaluate(&((Scan *)context)->probing, time);
}

static Sides side_of(const SurveyPoint *point)
{
    return point->at.value > 0 ? SIDES_ABOVE : SIDES_BELOW;
}

static bool is_touching(const SurveyPoint *point)
{
    return fabs(point->at.value) <= knot_tolerance(point);
}

static bool is_apart(const SurveyPoint *point)
{
    return fabs(point->at.value) > PARTED * (point->at.scale + fabs(point->time) * point->slope);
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
static void watch_approach(Scan *scan, const SurveyPoint *point)
{
    ComparisonState *track = scan->track;
    for (size_t i = 0; i < COUNT_OF(NEAR); i++)
        if (fabs(point->at.value) > NEAR[i] * point->at.scale)
            track->near_since[i] = NAN;
        else if (isnan(track->near_since[i]))
            track->near_since[i] = point->time;
    const double first = track->near_since[1] - track->near_since[0];
    if (track->is_armed && is_touching(point) && !is_touching(&track->last) && first > 0 &&
        point->time - track->near_since[1] > 0.3 * first) {
        track->is_armed = false;
        scan->watch->only_approaches = true;
    }
}

static void cross(Scan *scan, const SurveyPoint *point, double sign)
{
    const SurveyPoint *last = &scan->track->last;
    const bool wraps =
        point->is_jump && fabs(point->at.angles - last->at.angles) > 180 * (1 + SAME_TIME);
    if (wraps || (point->is_jump && !scan->is_equation)) {
        turn_to(scan, side_of(point), point->time, PHASE_JUMP);
        return;
    }
    const double time = point->is_jump ? point->time : bisect(scan, sign, last->time, point->time);
    turn_to(scan, SIDES_MET, time, point->is_jump ? PHASE_JUMP : PHASE_MEETING);
    turn_to(scan, side_of(point), time, PHASE_PARTING);
}

/* For sides that are apart. A touch is where they are nearest, which shows only at the next point.
 */
static void follow(Scan *scan, const SurveyPoint *point)
{
    ComparisonState *track = scan->track;
    const SurveyPoint *last = &track->last;
    const double sign = track->sides == SIDES_ABOVE ? 1 : -1;
    const bool was_touching = track->is_armed && is_touching(last);
    const bool goes_on =
        point->is_jump ? is_touching(point) : sign * point->at.value < sign * last->at.value;
    if (was_touching && !goes_on)
        turn_to(scan, SIDES_MET, last->time, PHASE_MEETING);
    else if (sign * point->at.value < -knot_tolerance(point))
        cross(scan, point, sign);
    else if (point->is_jump && track->is_armed && is_touching(point) && !was_touching &&
             point->at.value != last->at.value)
        turn_to(scan, SIDES_MET, point->time, PHASE_JUMP);
}

static void visit(void *context, const SurveyPoint *point)
{
    Scan *scan = context;
    ComparisonState *track = scan->track;
    const bool has_value = !isnan(point->at.value);
    if (track->sides == SIDES_ABSENT && has_value) {
        track->near_since[0] = track->near_since[1] = NAN;
        turn_to(scan, is_apart(point) ? side_of(point) : SIDES_EQUAL, point->time, PHASE_JUMP);
    } else if (track->sides & (SIDES_BELOW | SIDES_ABOVE)) {
        watch_approach(scan, point);
        follow(scan, point);
    }
    if (!has_value && track->sides != SIDES_ABSENT)
        turn_to(scan, SIDES_ABSENT, point->time, PHASE_PARTING);
    if (track->sides & (SIDES_EQUAL | SIDES_MET) && is_apart(point))
        turn_to(scan, side_of(point), point->is_jump ? point->time : track->last.time,
                PHASE_PARTING);
    track->is_armed =
        is_apart(point) || (track->is_armed && track->sides & (SIDES_BELOW | SIDES_ABOVE));
    track->last = *point;
    if (is_apart(point) &&
        (scan->watch->nearest == 0 || fabs(point->at.value) < scan->watch->nearest))
        scan->watch->nearest = fabs(point->at.value);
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
    const SignChange *const end = ARRAY_END(scan->turns);
    for (double done = -INFINITY;;) {
        double time = INFINITY;
        for (const SignChange *turn = scan->turns.items; turn != end; turn++)
            time = turn->time > done ? lesser(time, turn->time) : time;
        if (time == INFINITY)
            return NAN;
        const double last = time + SAME_TIME * fabs(time);
        for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
            for (const SignChange *turn = scan->turns.items; turn != end; turn++) {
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
    ConditionState *watch = scan->watch;
    const size_t end = end_of_stage(condition, watch->stage);
    for (size_t i = watch->stage; i < end; i++) {
        take_up(scan, condition, i);
        ComparisonState *track = scan->track;
        track->sides = sides[i];
        track->last = (SurveyPoint){time, evaluate_at(scan, time), .slope = track->last.slope};
        track->is_armed = is_apart(&track->last);
    }
    if (watch->stage > 0 || end < condition->count)
        *watch = (ConditionState){.stage = end < condition->count ? end : 0};
}

Crossing crossing_find(ConditionState *watch, const Condition *condition, const Model *model,
                       double start, double end, bool is_last)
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
