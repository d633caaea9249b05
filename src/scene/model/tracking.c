#include "scene/model/tracking.h"

#include "base/number.h"

/* Two peaks are alike if they differ by no more than a share of the swing and of the time between
 * them. A cycle that dies away is recognised only if it is short, and has been seen twice. */
static const double ALIKE = 1e-6;
static const double NEARLY_ALIKE = 1e-3;
static const double ROUGHLY_ALIKE = 0.1;
enum { MOST_PEAKS_IN_A_ROUGH_CYCLE = 4 };

/* The share of a cycle by which rounding can move a peak whose rise is as large as its scale. */
static const double BLUR = 1e-12;

/* As a share of the time. */
static const double ABRUPT = 1e-7;

static bool counts_cycles(Summary summary)
{
    return summary == READOUT_PERIOD || summary == READOUT_FREQUENCY;
}

static double time_between(const Peak *now, const Peak *then)
{
    const double between_rises = now->rise_time - then->rise_time;
    return isnan(between_rises) ? now->time - then->time : between_rises;
}

/* How many of the latest peaks in a row are like those so many before them. */
static size_t count_repeats(const ReadoutState *state, size_t lag, double share)
{
    const Peak *peaks = state->peaks;
    const double cycle = time_between(&peaks[0], &peaks[lag]);
    double swing = 0;
    for (size_t i = 0; i <= lag; i++)
        swing = greater(peaks[i].rise, swing);
    const double height = share * swing + SAME_TIME * state->scale;
    const double time = greater(share, NEARLY_ALIKE) * cycle;
    size_t count = 0;
    for (; count + lag < state->peak_count; count++) {
        const Peak *now = &peaks[count];
        const Peak *then = &peaks[count + lag];
        if (fabs(now->height - then->height) > height || fabs(now->rise - then->rise) > height ||
            fabs(time_between(now, then) - cycle) > time)
            break;
    }
    return count;
}

/* The fewest peaks in a cycle that accounts for the most of the past; or 0 if nothing repeats. */
static size_t peaks_in_a_cycle(const ReadoutState *state, bool is_rough)
{
    const size_t most = is_rough ? MOST_PEAKS_IN_A_ROUGH_CYCLE : MOST_PEAKS;
    size_t best = 0;
    size_t covered = 0;
    for (size_t lag = 1; lag < state->peak_count && lag <= most; lag++) {
        const size_t repeats = count_repeats(state, lag, is_rough ? ROUGHLY_ALIKE : ALIKE);
        if (repeats >= (is_rough ? lag : 1) && repeats + lag > covered) {
            best = lag;
            covered = repeats + lag;
        }
    }
    /* Rounding can make a multiple of the cycle fit better by chance. */
    for (size_t lag = 1; lag < best; lag++)
        if (best % lag == 0 && count_repeats(state, lag, NEARLY_ALIKE) + lag >= covered)
            return lag;
    return best;
}

static double period_of(const ReadoutState *state)
{
    if (state->peak_count < 2)
        return NAN;
    size_t lag = peaks_in_a_cycle(state, false);
    if (lag > 0)
        return time_between(&state->peaks[0], &state->peaks[lag]);
    lag = peaks_in_a_cycle(state, true);
    return state->peaks[0].time - state->peaks[lag > 0 ? lag : 1].time;
}

/* As a swing dies away, rounding blurs its peaks. So the period that sharper peaks gave stands
 * until a cycle differs from it by more than the blur, and is clear enough to be recognised. */
static void update_period(ReadoutState *state)
{
    const double period = period_of(state);
    const double blur = state->peaks[0].rise > 0 ? BLUR * state->scale / state->peaks[0].rise : 0;
    if (isnan(period + state->value) ||
        (blur < NEARLY_ALIKE && fabs(period - state->value) > blur * period))
        state->value = period;
}

static void add_peak(ReadoutState *state, Peak peak)
{
    memmove(state->peaks + 1, state->peaks, (MOST_PEAKS - 1) * sizeof peak);
    state->peaks[0] = peak;
    state->peak_count += state->peak_count < MOST_PEAKS;
    update_period(state);
}

/* An angle that swings through 180 degrees wraps each way in turn. One that goes round and round
 * has no maximum, so its wraps mark its cycles. */
static void take_wrap(ReadoutState *state, const CurvePoint *sample)
{
    const double wrap = state->last.at.value - sample->at.value;
    if (wrap * state->last_wrap < 0) {
        size_t kept = 0;
        for (size_t i = 0; i < state->peak_count; i++)
            if (state->peaks[i].rise != 0)
                state->peaks[kept++] = state->peaks[i];
        state->peak_count = kept;
        update_period(state);
    } else if (fabs(wrap) > sample_tolerance(sample)) {
        add_peak(state, (Peak){sample->time, fabs(sample->at.value), 0, NAN});
    }
    state->unwrapped += wrap;
    state->last_wrap = wrap;
}

/* Where the engine starts afresh from a rounded position, a value may jump by far more than its own
 * rounding. Such a jump is tiny beside the smooth change just before it. */
static void estimate_rounding(ReadoutState *state, const CurvePoint *sample)
{
    const double jump = sample->is_jump ? fabs(sample->at.value - state->last.at.value) : 0;
    if (jump <= ALIKE * state->last.slope * state->last.elapsed)
        state->sizes.whole = greater(state->sizes.whole, 4 * jump / TOUCH);
}

/* A turn counts once the value has come back from it by more than rounding. */
static void follow_turns(ReadoutState *state, const CurvePoint *sample)
{
    if (sample_wraps(sample, &state->last) && !isnan(state->last.at.value))
        take_wrap(state, sample);
    estimate_rounding(state, sample);
    const double value = sample->at.value + state->unwrapped;
    const double change = value - state->furthest;
    state->area +=
        sample->area +
        sample->elapsed * (state->unwrapped - (state->trend > 0 ? state->trough : state->furthest));
    if (change * state->trend <= 0) {
        if (fabs(change) <= greater(sample_tolerance(sample), TOUCH * state->sizes.whole))
            return;
        /* A level top that ends in a jump has no better time than the jump's. */
        if (sample->time - state->last.time <= ABRUPT * fabs(sample->time))
            state->turn.time = sample->time;
        if (state->trend > 0)
            add_peak(state, state->turn);
        if (state->trend < 0)
            state->trough = state->furthest;
        state->trend = change > 0 ? 1 : -1;
    }
    state->furthest = value;
    state->area = state->trend > 0 ? state->area : 0;
    state->scale = greater(state->scale, sample->at.scale);
    state->turn = (Peak){sample->time, sample->at.value, value - state->trough,
                         sample->time - state->area / (value - state->trough)};
}

static void follow_cycles(ReadoutState *state, const CurvePoint *sample)
{
    if (!state->has_value) {
        state->furthest = sample->at.value;
        state->value = state->trough = NAN;
    } else if (!isnan(sample->at.value)) {
        follow_turns(state, sample);
    }
}

/* An angle has no value where its vector passes through zero, and it jumps there. That ends a top
 * which it has not yet come down from. */
static void pass_through_zero(ReadoutState *state, double time)
{
    if (state->trend > 0 && state->furthest - (state->last.at.value + state->unwrapped) <=
                                sample_tolerance(&state->last))
        state->turn.time = time;
}

void readout_visit(ReadoutState *state, Summary summary, const CurvePoint *sample)
{
    const Evaluation at = sample->at;
    bool is_taken = !state->has_value; /* as the readout's own value */
    if (counts_cycles(summary)) {
        if (isnan(at.angles)) {
            pass_through_zero(state, sample->time);
            return;
        }
        follow_cycles(state, sample);
        is_taken = false;
    } else if (summary == READOUT_INTEGRAL || summary == READOUT_MEAN) {
        state->value += isnan(at.value) ? 0 : sample->area;
        state->scale += isnan(at.value) ? 0 : at.scale * sample->elapsed;
        state->duration += isnan(at.value) ? 0 : sample->elapsed;
        is_taken = false;
    } else if (summary == READOUT_MAX || summary == READOUT_MIN) {
        is_taken |= summary == READOUT_MAX ? at.value > state->value : at.value < state->value;
    } else { /* the first sample of an instant is from before anything has happened in it */
        is_taken |= sample->time - state->taken_at > SAME_TIME * fabs(sample->time);
    }
    if (is_taken) {
        state->value = at.value;
        state->scale = at.scale;
        state->taken_at = sample->time;
    }
    state->has_value |= !isnan(at.value);
    state->last = *sample;
}

Evaluation readout_value(const ReadoutState *state, Summary summary)
{
    const double value = state->value;
    const double clock = fabs(state->peaks[0].time); /* which sets the rounding of a period */
    if (!state->has_value)
        return (Evaluation){NAN, 0, 0};
    if (summary == READOUT_PERIOD)
        return (Evaluation){value, clock, 0};
    if (summary == READOUT_FREQUENCY)
        return (Evaluation){1 / value, clock / square(value), 0};
    if (summary != READOUT_MEAN)
        return (Evaluation){value, state->scale, 0};
    return state->duration > 0
               ? (Evaluation){value / state->duration, state->scale / state->duration, 0}
               : (Evaluation){state->last.at.value, state->last.at.scale, 0};
}

/* --- Saving and restoring --- */

/* Writes the value or reads another, and returns what it is to be. CAROM_LARGEST stands for NAN. */
static double transfer(Transfer *pass, double value)
{
    if (pass->out) {
        const double number = clamp(value, -CAROM_LARGEST, CAROM_LARGEST / 2);
        buffer_printf(pass->out, " %s", number_exact(isnan(value) ? CAROM_LARGEST : number).text);
        return value;
    }
    value = pass->next != pass->end ? pass->next++->number : NAN;
    pass->has_failed |= !(fabs(value) <= CAROM_LARGEST);
    return value == CAROM_LARGEST ? NAN : value;
}

static size_t transfer_count(Transfer *pass, size_t value, size_t most)
{
    const double number = transfer(pass, (double)value);
    pass->has_failed |= !(number >= 0 && number <= (double)most && number == floor(number));
    return pass->has_failed ? 0 : (size_t)number;
}

/* The list ends in NULL. */
static void transfer_all(Transfer *pass, double *const *numbers)
{
    for (; *numbers; numbers++)
        **numbers = transfer(pass, **numbers);
}

static void transfer_peak(Transfer *pass, Peak *peak)
{
    transfer_all(pass,
                 (double *[]){&peak->time, &peak->height, &peak->rise, &peak->rise_time, NULL});
}

void readout_transfer(Transfer *pass, ReadoutState *state, Summary summary)
{
    Evaluation *last = &state->last.at;
    state->has_value = transfer_count(pass, state->has_value, 1);
    if (!state->has_value)
        return;
    transfer_all(pass, (double *[]){&state->value, &state->scale, NULL});
    if (summary == READOUT_INTEGRAL || summary == READOUT_MEAN)
        transfer_all(pass, (double *[]){&state->duration, &last->value, NULL});
    if (summary == READOUT_BEFORE)
        state->taken_at = transfer(pass, state->taken_at);
    if (!counts_cycles(summary))
        return;
    state->trend = (int)transfer_count(pass, (size_t)state->trend + 1, 2) - 1;
    transfer_all(pass, (double *[]){&last->value, &last->scale, &last->angles, &state->unwrapped,
                                    &state->last_wrap, &state->furthest, &state->trough,
                                    &state->area, NULL});
    state->sizes.whole = last->scale;
    transfer_peak(pass, &state->turn);
    state->peak_count = transfer_count(pass, state->peak_count, MOST_PEAKS);
    for (size_t i = 0; i < state->peak_count; i++)
        transfer_peak(pass, &state->peaks[i]);
}

static void transfer_comparison(Transfer *pass, ComparisonState *state)
{
    CurvePoint *last = &state->last;
    Excursion *excursion = &state->excursion;
    state->sides = (Sides)transfer_count(pass, state->sides, SIDES_MET);
    if (state->sides == SIDES_ABSENT)
        return;
    state->is_armed = transfer_count(pass, state->is_armed, 1);
    state->is_dying_out = transfer_count(pass, state->is_dying_out, 1);
    transfer_all(pass, (double *[]){&last->time, &last->at.value, &last->at.scale, &last->at.angles,
                                    &last->slope, &state->near_since[0], &state->near_since[1],
                                    &state->clearance, NULL});
    state->sizes.whole = last->at.scale;
    excursion->side = (Sides)transfer_count(pass, excursion->side, SIDES_ABOVE);
    if (excursion->side != SIDES_ABSENT)
        transfer_all(pass,
                     (double *[]){&excursion->clearance, &excursion->start, &excursion->end, NULL});
}

void condition_transfer(Transfer *pass, ConditionState *state, size_t comparisons)
{
    state->is_true = transfer_count(pass, state->is_true, 1);
    state->is_due = transfer_count(pass, state->is_due, 1);
    state->is_spent = transfer_count(pass, state->is_spent, 1);
    state->stage = transfer_count(pass, state->stage, comparisons - 1);
    for (size_t i = state->stage; i < comparisons && !state->is_spent; i++)
        transfer_comparison(pass, &state->comparisons[i]);
}
