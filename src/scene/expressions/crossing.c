/* Each comparison's difference is sampled, which gives the moments at which its sides meet, jump
 * or part. Those of all the comparisons are then taken in order of time. */
#include "scene/expressions/crossing.h"

/* As shares of a scale: how far the sides must be apart to have parted, and two distances on the
 * way to a touch. */
static const double PARTED = 1e-11;
static const double NEAR[] = {1e-5, 1e-8};
/* A difference shows no rounding if its stretches join to this share of its own size. */
static const double CLEAN_JOIN = 1e-3;
/* An excursion may be missed if it is expected to have no more clearance than this. */
static const double LEAST_CLEARANCE = 1e4;

/* The order of things within an instant. */
typedef enum { PHASE_MEETING, PHASE_JUMP, PHASE_PARTING, PHASE_COUNT } Phase;

typedef struct {
    double time;
    Phase phase;
    size_t comparison;
    Sides sides;
    double clearance; /* of the excursion that this ends */
} SignChange;

typedef struct {
    ConditionState *watch;
    ARRAY(SignChange) turns;
    bool repeats;
    /* For the comparison in hand. */
    size_t index;
    bool is_equation;
    ComparisonState *track;
    Probe probe;
} Scan;

static void turn_to(Scan *scan, Sides sides, double time, Phase phase)
{
    ComparisonState *track = scan->track;
    ARRAY_PUSH(scan->turns, (SignChange){time, phase, scan->index, sides, track->clearance});
    track->sides = sides;
    track->clearance = 0;
}

static Evaluation evaluate_at(Scan *scan, double time)
{
    Subexpressions parts;
    return probe_evaluate(&scan->probe, time, &parts);
}

static Sides side_of(const CurvePoint *sample)
{
    return sample->at.value > 0 ? SIDES_ABOVE : SIDES_BELOW;
}

static bool is_touching(const CurvePoint *sample)
{
    return fabs(sample->at.value) <= sample_tolerance(sample);
}

static double clearance_of(const CurvePoint *sample)
{
    return fabs(sample->at.value) /
           (PARTED * (sample->at.scale + fabs(sample->time) * sample->slope));
}

static bool is_apart(const CurvePoint *sample)
{
    return clearance_of(sample) > 1;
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

static bool joins_cleanly(const CurvePoint *last, const CurvePoint *sample)
{
    return fabs(sample->at.value - last->at.value) < CLEAN_JOIN * fabs(last->at.value) &&
           fabs(sample->curvature - last->curvature) < CLEAN_JOIN * fabs(last->curvature);
}

/* A difference that dies away takes as long over each factor of a thousand, where one that really
 * reaches zero takes less and less. Rounding would in the end make either look like a touch. After
 * that only a crossing counts, and one that is smaller than rounding might be counts only if no
 * rounding has shown, as in a swing that is almost critically damped. */
static void watch_approach(Scan *scan, const CurvePoint *sample)
{
    ComparisonState *track = scan->track;
    for (size_t i = 0; i < COUNT_OF(NEAR); i++)
        if (fabs(sample->at.value) > NEAR[i] * sample->at.scale)
            track->near_since[i] = NAN;
        else if (isnan(track->near_since[i]))
            track->near_since[i] = sample->time;
    track->is_clean =
        isnan(track->near_since[1]) || sample->time == track->near_since[1] ||
        (track->is_clean && (!sample->is_jump || joins_cleanly(&track->last, sample)));
    const double first = track->near_since[1] - track->near_since[0];
    if (track->is_armed && is_touching(sample) && !is_touching(&track->last) && first > 0 &&
        sample->time - track->near_since[1] > 0.3 * first) {
        track->is_armed = false;
        scan->watch->only_approaches = true;
    }
}

static void cross(Scan *scan, const CurvePoint *sample, double sign)
{
    const CurvePoint *last = &scan->track->last;
    if (sample_wraps(sample, last) || (sample->is_jump && !scan->is_equation)) {
        turn_to(scan, side_of(sample), sample->time, PHASE_JUMP);
        return;
    }
    const double time =
        sample->is_jump ? sample->time : bisect(scan, sign, last->time, sample->time);
    turn_to(scan, SIDES_MET, time, sample->is_jump ? PHASE_JUMP : PHASE_MEETING);
    turn_to(scan, side_of(sample), time, PHASE_PARTING);
}

/* For sides that are apart. A touch is where they are nearest, which shows only at the next sample.
 */
static void follow(Scan *scan, const CurvePoint *sample)
{
    ComparisonState *track = scan->track;
    const CurvePoint *last = &track->last;
    const double sign = track->sides == SIDES_ABOVE ? 1 : -1;
    const bool was_touching = track->is_armed && is_touching(last);
    const bool goes_on =
        sample->is_jump ? is_touching(sample) : sign * sample->at.value < sign * last->at.value;
    const bool is_exact = !track->is_armed && track->is_clean && scan->watch->only_approaches;
    if (was_touching && !goes_on)
        turn_to(scan, SIDES_MET, last->time, PHASE_MEETING);
    else if (sign * sample->at.value < (is_exact ? 0 : -sample_tolerance(sample)))
        cross(scan, sample, sign);
    else if (sample->is_jump && track->is_armed && is_touching(sample) && !was_touching &&
             sample->at.value != last->at.value)
        turn_to(scan, SIDES_MET, sample->time, PHASE_JUMP);
}

static void visit(void *context, const CurvePoint *sample)
{
    Scan *scan = context;
    ComparisonState *track = scan->track;
    const bool has_value = !isnan(sample->at.value);
    if (track->sides == SIDES_ABSENT && has_value) {
        track->near_since[0] = track->near_since[1] = NAN;
        turn_to(scan, is_apart(sample) ? side_of(sample) : SIDES_EQUAL, sample->time, PHASE_JUMP);
    } else if (track->sides & (SIDES_BELOW | SIDES_ABOVE)) {
        watch_approach(scan, sample);
        follow(scan, sample);
    }
    if (!has_value && track->sides != SIDES_ABSENT)
        turn_to(scan, SIDES_ABSENT, sample->time, PHASE_PARTING);
    if (track->sides & (SIDES_EQUAL | SIDES_MET) && is_apart(sample))
        turn_to(scan, side_of(sample), sample->is_jump ? sample->time : track->last.time,
                PHASE_PARTING);
    track->is_armed =
        is_apart(sample) || (track->is_armed && track->sides & (SIDES_BELOW | SIDES_ABOVE));
    track->clearance = greater(clearance_of(sample), track->clearance);
    track->last = *sample;
    if (is_apart(sample) &&
        (scan->watch->nearest == 0 || fabs(sample->at.value) < scan->watch->nearest))
        scan->watch->nearest = fabs(sample->at.value);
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

/* Each bounce that an event makes may be smaller than the last, so that there are endlessly many in
 * a finite time. That shows when one is too small to see, and the sides go straight through. */
static bool proves_endless(ComparisonState *track, const SignChange *turn, Sides before)
{
    const Excursion last = track->excursion;
    if (turn->sides == SIDES_MET && before & (SIDES_BELOW | SIDES_ABOVE)) {
        track->is_dying_out = before == last.side && turn->clearance < last.clearance &&
                              square(turn->clearance) / last.clearance < LEAST_CLEARANCE;
        track->excursion = (Excursion){before, turn->clearance, last.end, turn->time};
    }
    return before == SIDES_MET && track->is_dying_out && turn->sides != last.side &&
           turn->sides != SIDES_ABSENT && turn->time - last.end < last.end - last.start;
}

/* Applies the turns in order, until the condition comes true afresh. Returns when, or NAN. */
static double take_turns(const Scan *scan, const Condition *condition, Sides *sides)
{
    ConditionState *watch = scan->watch;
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
                    watch->is_endless |=
                        scan->repeats && proves_endless(&watch->comparisons[turn->comparison], turn,
                                                        sides[turn->comparison]);
                    sides[turn->comparison] = turn->sides;
                    time = greater(time, turn->time);
                }
            }
            const bool was_true = watch->is_true;
            watch->is_true = holds(condition, watch->stage, sides);
            if ((watch->is_true && !was_true) || watch->is_endless)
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
    scan->track = &scan->watch->comparisons[index];
    scan->probe.terms = &condition->terms.terms[comparison->first];
    scan->probe.count = comparison->count;
    scan->probe.sizes = &scan->track->sizes;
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
        track->last = (CurvePoint){time, evaluate_at(scan, time), .slope = track->last.slope};
        track->is_armed = is_apart(&track->last);
        track->clearance = clearance_of(&track->last);
    }
    if ((watch->stage > 0 || end < condition->count) && !watch->is_endless)
        *watch = (ConditionState){.stage = end < condition->count ? end : 0};
}

Crossing crossing_find(ConditionState *watch, const Condition *condition, const Model *model,
                       Stretch stretch)
{
    const double now = model_time(model);
    const Interval times = stretch.times;
    const size_t stage_end = end_of_stage(condition, watch->stage);
    Scan scan = {watch, .repeats = stretch.repeats,
                 .probe = {.model = model, .totals = stretch.totals}};
    const Sampler sampler = {probe_evaluate, &scan.probe, visit, &scan, stretch.most_pieces};
    Sides sides[MOST_COMPARISONS] = {SIDES_ABSENT};
    Crossing crossing = {.time = times.high};
    for (size_t i = watch->stage; i < stage_end && !crossing.is_too_long; i++) {
        take_up(&scan, condition, i);
        sides[i] = scan.track->sides;
        crossing.is_too_long = !sample_difference(&sampler, times.low, times.high);
        if (stretch.is_last && scan.track->is_armed && is_touching(&scan.track->last))
            turn_to(&scan, SIDES_MET, times.high, PHASE_MEETING);
    }
    const double time = crossing.is_too_long ? NAN : take_turns(&scan, condition, sides);
    if (!isnan(time)) {
        crossing = (Crossing){clamp(time, times.low, times.high), true,
                              .is_found = stage_end == condition->count || watch->is_endless};
        stop_at(&scan, condition, sides, crossing.time);
    }
    carom_world_coast(model->world, now);
    ARRAY_FREE(scan.turns);
    const bool has_totals = stretch.totals && stretch.totals->count > 0;
    crossing.work =
        scan.probe.evaluations * (has_totals ? 1 : expression_cost(&condition->terms, model));
    return crossing;
}
