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
/* How soon the sides then go through, in durations of the last excursion. A ball that bounces
 * almost as high again, and then falls as far below, takes 1.2 of them. */
static const double LONGEST_SINKING = 2;

/* The order of things within an instant. */
typedef enum { PHASE_MEETING, PHASE_JUMP, PHASE_PARTING, PHASE_COUNT } Phase;

typedef struct {
    double time;
    Phase phase;
    size_t comparison;
    Sides sides;
    double clearance;  /* of the excursion that this ends */
    bool is_departure; /* the sides have come clearly apart, after a time within rounding */
} SignChange;

typedef struct {
    ConditionState *state;
    ARRAY(SignChange) changes;
    bool repeats;
    /* For the comparison in hand. */
    size_t index;
    bool is_equation;
    ComparisonState *current;
    Probe probe;
} Scan;

static void change_to(Scan *scan, Sides sides, double time, Phase phase)
{
    ComparisonState *current = scan->current;
    ARRAY_PUSH(scan->changes,
               (SignChange){time, phase, scan->index, sides, .clearance = current->clearance});
    current->sides = sides;
    current->clearance = 0;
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
static void check_approach(Scan *scan, const CurvePoint *sample)
{
    ComparisonState *current = scan->current;
    for (size_t i = 0; i < COUNT_OF(NEAR); i++)
        if (fabs(sample->at.value) > NEAR[i] * sample->at.scale)
            current->near_since[i] = NAN;
        else if (isnan(current->near_since[i]))
            current->near_since[i] = sample->time;
    current->is_clean =
        isnan(current->near_since[1]) || sample->time == current->near_since[1] ||
        (current->is_clean && (!sample->is_jump || joins_cleanly(&current->last, sample)));
    const double first = current->near_since[1] - current->near_since[0];
    if (current->is_armed && is_touching(sample) && !is_touching(&current->last) && first > 0 &&
        sample->time - current->near_since[1] > 0.3 * first) {
        current->is_armed = false;
        scan->state->only_approaches = true;
    }
}

static void cross(Scan *scan, const CurvePoint *sample, double sign)
{
    const CurvePoint *last = &scan->current->last;
    if (sample_wraps(sample, last) || (sample->is_jump && !scan->is_equation)) {
        change_to(scan, side_of(sample), sample->time, PHASE_JUMP);
        return;
    }
    const double time =
        sample->is_jump ? sample->time : bisect(scan, sign, last->time, sample->time);
    change_to(scan, SIDES_MET, time, sample->is_jump ? PHASE_JUMP : PHASE_MEETING);
    change_to(scan, side_of(sample), time, PHASE_PARTING);
}

/* For sides that are apart. A touch is where they are nearest, which shows only at the next sample.
 */
static void follow(Scan *scan, const CurvePoint *sample)
{
    ComparisonState *current = scan->current;
    const CurvePoint *last = &current->last;
    const double sign = current->sides == SIDES_ABOVE ? 1 : -1;
    const bool was_touching = current->is_armed && is_touching(last);
    const bool goes_on =
        sample->is_jump ? is_touching(sample) : sign * sample->at.value < sign * last->at.value;
    const bool is_exact = !current->is_armed && current->is_clean && scan->state->only_approaches;
    if (was_touching && !goes_on)
        change_to(scan, SIDES_MET, last->time, PHASE_MEETING);
    else if (sign * sample->at.value < (is_exact ? 0 : -sample_tolerance(sample)))
        cross(scan, sample, sign);
    else if (sample->is_jump && current->is_armed && is_touching(sample) && !was_touching &&
             sample->at.value != last->at.value)
        change_to(scan, SIDES_MET, sample->time, PHASE_JUMP);
}

static void visit(void *context, const CurvePoint *sample)
{
    Scan *scan = context;
    ComparisonState *current = scan->current;
    const bool has_value = !isnan(sample->at.value);
    const Sides before = current->sides;
    if (current->sides == SIDES_ABSENT && has_value) {
        current->near_since[0] = current->near_since[1] = NAN;
        change_to(scan, is_apart(sample) ? side_of(sample) : SIDES_EQUAL, sample->time, PHASE_JUMP);
    } else if (current->sides & (SIDES_BELOW | SIDES_ABOVE)) {
        check_approach(scan, sample);
        follow(scan, sample);
    }
    if (!has_value && current->sides != SIDES_ABSENT)
        change_to(scan, SIDES_ABSENT, sample->time, PHASE_PARTING);
    const bool has_sunk = current->is_dying_out && current->sides == before && !current->is_armed;
    if ((current->sides & (SIDES_EQUAL | SIDES_MET) || has_sunk) && is_apart(sample)) {
        change_to(scan, side_of(sample), sample->is_jump ? sample->time : current->last.time,
                  PHASE_PARTING);
        ARRAY_END(scan->changes)[-1].is_departure = true;
    }
    current->is_armed =
        is_apart(sample) || (current->is_armed && current->sides & (SIDES_BELOW | SIDES_ABOVE));
    current->clearance = greater(clearance_of(sample), current->clearance);
    current->last = *sample;
    if (is_apart(sample) &&
        (scan->state->nearest == 0 || fabs(sample->at.value) < scan->state->nearest))
        scan->state->nearest = fabs(sample->at.value);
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
static bool proves_endless(ComparisonState *current, const SignChange *change, Sides before)
{
    const Excursion last = current->excursion;
    const bool was_apart = before & (SIDES_BELOW | SIDES_ABOVE);
    const bool has_met = was_apart && change->sides == SIDES_MET;
    const bool jumps_back = was_apart && before != last.side && change->sides == last.side;
    if ((has_met || jumps_back) && change->clearance > 1) {
        current->is_dying_out = before == last.side && change->clearance < last.clearance &&
                                square(change->clearance) / last.clearance < LEAST_CLEARANCE;
        current->excursion = (Excursion){before, change->clearance, last.end, change->time};
    } else if (has_met && before == last.side) {
        current->is_dying_out = true; /* its size is lost in rounding */
        current->excursion = (Excursion){before, last.clearance, last.end, change->time};
    }
    /* Going through at the meeting itself is only the crossing that fires the event. */
    const bool has_parted = change->is_departure || (change->sides & (SIDES_BELOW | SIDES_ABOVE) &&
                                                     change->time > last.end);
    return has_parted && current->is_dying_out && change->sides != last.side &&
           change->time - last.end < LONGEST_SINKING * (last.end - last.start);
}

/* Applies the changes in order, until the condition comes true afresh. Returns when, or NAN. */
static double apply_changes(const Scan *scan, const Condition *condition, Sides *sides)
{
    ConditionState *state = scan->state;
    const SignChange *const end = ARRAY_END(scan->changes);
    for (double done = -INFINITY;;) {
        double time = INFINITY;
        for (const SignChange *change = scan->changes.items; change != end; change++)
            time = change->time > done ? lesser(time, change->time) : time;
        if (time == INFINITY)
            return NAN;
        const double last = time + SAME_TIME * fabs(time);
        for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
            for (const SignChange *change = scan->changes.items; change != end; change++) {
                if (change->time > done && change->time <= last && change->phase == phase) {
                    state->is_endless |=
                        scan->repeats && proves_endless(&state->comparisons[change->comparison],
                                                        change, sides[change->comparison]);
                    sides[change->comparison] = change->sides;
                    time = greater(time, change->time);
                }
            }
            const bool was_true = state->is_true;
            state->is_true = holds(condition, state->stage, sides);
            if ((state->is_true && !was_true) || state->is_endless)
                return time;
        }
        done = last;
    }
}

static void select_comparison(Scan *scan, const Condition *condition, size_t index)
{
    const Comparison *comparison = &condition->comparisons[index];
    scan->index = index;
    scan->is_equation = comparison->holds_at == SIDES_MET;
    scan->current = &scan->state->comparisons[index];
    scan->probe.terms = &condition->terms.terms[comparison->first];
    scan->probe.count = comparison->count;
    scan->probe.sizes = &scan->current->sizes;
}

/* Takes the comparisons back from the stretch's end to where the stage came true. */
static void stop_at(Scan *scan, const Condition *condition, const Sides *sides, double time)
{
    ConditionState *state = scan->state;
    const size_t end = end_of_stage(condition, state->stage);
    for (size_t i = state->stage; i < end; i++) {
        select_comparison(scan, condition, i);
        ComparisonState *current = scan->current;
        current->sides = sides[i];
        current->last = (CurvePoint){time, evaluate_at(scan, time), .slope = current->last.slope};
        current->is_armed = is_apart(&current->last);
        current->clearance = clearance_of(&current->last);
    }
    if ((state->stage > 0 || end < condition->count) && !state->is_endless)
        *state = (ConditionState){.stage = end < condition->count ? end : 0};
}

Crossing crossing_find(ConditionState *state, const Condition *condition, const Model *model,
                       Stretch stretch)
{
    const double now = model_time(model);
    const Interval times = stretch.times;
    const size_t stage_end = end_of_stage(condition, state->stage);
    Scan scan = {state, .repeats = stretch.repeats,
                 .probe = {.model = model, .totals = stretch.totals}};
    const Sampler sampler = {probe_evaluate, &scan.probe,         visit,
                             &scan,          stretch.most_pieces, AIM_SIGN};
    Sides sides[MOST_COMPARISONS] = {SIDES_ABSENT};
    Crossing crossing = {.time = times.high};
    for (size_t i = state->stage; i < stage_end && !crossing.is_too_long; i++) {
        select_comparison(&scan, condition, i);
        sides[i] = scan.current->sides;
        crossing.is_too_long = !sample_stretch(&sampler, times.low, times.high);
        if (stretch.is_last && scan.current->is_armed && is_touching(&scan.current->last))
            change_to(&scan, SIDES_MET, times.high, PHASE_MEETING);
    }
    const double time = crossing.is_too_long ? NAN : apply_changes(&scan, condition, sides);
    if (!isnan(time)) {
        crossing = (Crossing){clamp(time, times.low, times.high), true,
                              .is_found = stage_end == condition->count || state->is_endless};
        stop_at(&scan, condition, sides, crossing.time);
    }
    carom_world_coast(model->world, now);
    ARRAY_FREE(scan.changes);
    crossing.work = scan.probe.work;
    return crossing;
}

/* --- Forecasts --- */

/* As a share of a scale. Sides that are further apart have nothing worth noting in their state. */
static const double FAR = 1e-3;
enum { MOST_FORECAST_PIECES = 8 };

/* False unless it reads only the time and a few balls that were falling before this instant. */
static bool list_falling_balls(const Expression *terms, const Model *model, Forecast *forecast)
{
    forecast->ball_count = 0;
    for (const Term *term = terms->terms; term < terms->terms + terms->count; term++) {
        if (!term_can_be_forecast(term))
            return false;
        if (term->kind != TERM_QUANTITY || term->owner.number == 0)
            continue;
        const Range range = names_locate(&model->scene, term->owner);
        const size_t ball = index_in_world(&model->scene, range.first);
        size_t place = 0;
        while (place < forecast->ball_count && forecast->balls[place] != ball)
            place++;
        if (range.count == 0 || place == COUNT_OF(forecast->balls) ||
            carom_world_free_since(model->world, ball) >= model_time(model))
            return false;
        forecast->balls[place] = ball;
        forecast->ball_count += place == forecast->ball_count;
    }
    return true;
}

/* The context is the side that every sample so far has been far to, or else SIDES_ABSENT. */
static void visit_forecast(void *context, const CurvePoint *sample)
{
    Sides *side = context;
    if (!(fabs(sample->at.value) > FAR * sample->at.scale) || !is_apart(sample) ||
        side_of(sample) != *side)
        *side = SIDES_ABSENT;
}

bool crossing_forecast(const ConditionState *state, const Condition *condition, const Model *model,
                       Forecast *forecast)
{
    if (!list_falling_balls(&condition->terms, model, forecast))
        return false;
    for (size_t i = state->stage; i < end_of_stage(condition, state->stage); i++) {
        const Comparison *comparison = &condition->comparisons[i];
        Sizes sizes = state->comparisons[i].sizes;
        Sides side = state->comparisons[i].sides;
        Probe probe = {&condition->terms.terms[comparison->first], comparison->count, model, &sizes,
                       .is_forecast = true};
        const Sampler sampler = {probe_evaluate,       &probe,  visit_forecast, &side,
                                 MOST_FORECAST_PIECES, AIM_SIGN};
        if (!sample_stretch(&sampler, forecast->times.low, forecast->times.high) ||
            side == SIDES_ABSENT)
            return false;
    }
    return true;
}
