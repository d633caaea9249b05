#include "scene/questions/roots.h"

#include <carom/world.h>

#include <float.h>

/* A range is first sampled at so many places, and at more for each root that those reveal. Some of
 * them crowd toward zero, through so many powers of ten. */
enum { FIRST_SAMPLES = 96, SAMPLES_FOR_A_ROOT = 24, MOST_SAMPLES = 1500, DECADES = 12 };
/* A level result gives no hint of a narrow feature, such as the angles that hit a small target. It
 * is scanned with so much work, or a tenth of that if there is a solution already. If there is
 * none, it is scanned at least this finely. */
static const double SCANNING_WORK = 2e7;
enum { LEAST_SCANNED = 750, MOST_SCANNED = 20000 };
/* With no range, it takes so many steps up and down from the scene's own value. They grow to a
 * factor of ten each, which spans all the sizes of a number. The negative values start later. */
enum { OUTWARD_STEPS = 90, NEGATIVE_DELAY = 12 };
/* With no range, absurd values may take for ever. So a trial gets more than the usual work only
 * beside one that needed it: so many times as much as that one, up to so many times the usual. Once
 * there is a root, so much work is spent on seeking a nearer one. */
static const double TIMES_NEIGHBOUR = 8;
static const double TIMES_USUAL = 30;
static const double NEARER_WORK = 1e7;
enum { MOST_IN_A_RANGE = 6000, MOST_WITH_NO_RANGE = 600 };

/* As shares of the unknown's size: how closely a root is found, a best value or the edge of the
 * values that have a result; and how wide a run of zeros may be and still count as one root. */
static const double ROOT_WIDTH = 1e-11;
static const double BEST_WIDTH = 1e-8;
static const double ONE_ROOT = 1e-4;
/* As such a share too: a zero is sharp if the miss leaves it within this distance. */
static const double NEARBY = 0.01;
/* As a share of the scale of the numbers that went into a result. */
static const double ROUNDING = 1e-12;

static bool has_range(const Roots *roots)
{
    return !isnan(roots->low);
}

static bool is_inequality(const Roots *roots)
{
    return roots->kind == GOAL_COMPARISON && roots->holds_at != SIDES_MET;
}

static const Trial *last_of(const Roots *roots)
{
    return ARRAY_END(roots->trials) - 1;
}

static double size_at(const Roots *roots, double at)
{
    return greater(fabs(at),
                   has_range(roots) ? 1e-12 * (roots->high - roots->low) : 1 / CAROM_LARGEST);
}

static bool is_narrow(const Roots *roots, const Trial *low, const Trial *high, double share)
{
    return high->at - low->at <= share * size_at(roots, low->at);
}

/* Something lies between two trials whose outcomes differ. */
static int outcome(const Roots *roots, const Trial *trial)
{
    static const unsigned SIDES[] = {SIDES_BELOW, SIDES_MET, SIDES_ABOVE};
    if (isnan(trial->miss))
        return 2;
    return is_inequality(roots) ? (roots->holds_at & SIDES[trial->sign + 1]) != 0 : trial->sign;
}

/* The miss that is sought. */
static double level_of(const Roots *roots)
{
    return roots->kind == GOAL_COMPARISON ? 0 : roots->trials.items[roots->best].miss;
}

static double rounding_of(const Roots *roots, const Trial *trial)
{
    return greater(trial->rounding, roots->noise);
}

/* The first trial that is not below this value. */
static Trial *trial_from(const Roots *roots, double at)
{
    Trial *low = roots->trials.items;
    for (const Trial *high = last_of(roots); low < high;) {
        Trial *middle = low + (high - low) / 2;
        if (middle->at < at)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* --- The gap between a trial and the next --- */

static bool is_open_bracket(const Roots *roots, const Trial *low)
{
    const bool is_rough = roots->kind != GOAL_COMPARISON || isnan(low->miss + low[1].miss);
    /* Where trials only grow steadily longer, the value at which they give up marks nothing. */
    const Trial *done = low->has_given_up ? low + 1 : low;
    if (isinf(low[1].at - low->at) ||
        (!has_range(roots) && (low->has_given_up || low[1].has_given_up) &&
         TIMES_NEIGHBOUR * done->work > low->work + low[1].work))
        return false;
    return outcome(roots, low) != outcome(roots, low + 1) &&
           !is_narrow(roots, low, low + 1, is_rough ? BEST_WIDTH : ROOT_WIDTH);
}

static bool is_level(const Roots *roots, const Trial *low)
{
    return isnan(low->miss) ? isnan(low[1].miss) && !low->has_given_up && !low[1].has_given_up
                            : fabs(low[1].miss - low->miss) <= rounding_of(roots, low);
}

/* How far the miss may stray from a straight line, to judge from how it bends on either side. */
static double interpolation_error(const Roots *roots, const Trial *low)
{
    const double width = low[1].at - low->at;
    const double slope = (low[1].miss - low->miss) / width;
    double most = NAN;
    for (const Trial *side = low - 1; side <= low + 1; side += 2) {
        const double step = side[1].at - side->at;
        const double change =
            fabs(side[1].miss - side->miss - slope * step) - 2 * rounding_of(roots, side);
        most = fmax(most, 2 * change / step / (step + width) * square(width));
    }
    return most;
}

/* It would have to turn back between the two, and to reach the level. */
static bool may_hide_root(const Roots *roots, const Trial *low)
{
    const double level = level_of(roots);
    const double error = interpolation_error(roots, low);
    return error > fabs(low[1].miss - low->miss) &&
           error > lesser(fabs(low->miss - level), fabs(low[1].miss - level)) &&
           !is_narrow(roots, low, low + 1,
                      roots->kind == GOAL_COMPARISON ? ROOT_WIDTH : BEST_WIDTH);
}

/* Across a pole the miss goes against its trend on either side, and by more. Beside one it takes
 * every large value, so there may be a root however far the trials are from the level. */
static bool may_hide_pole(const Roots *roots, const Trial *low)
{
    const double change = low[1].miss - low->miss;
    for (const Trial *side = low - 1; side <= low + 1; side += 2) {
        const double share = (side->miss - side[1].miss) / change;
        if (!(share > 0 && share < 1) || is_level(roots, side))
            return false;
    }
    return !is_narrow(roots, low, low + 1, BEST_WIDTH);
}

static double halfway(const Trial *low)
{
    const double ratio = low[1].at / low->at;
    const bool spans_orders = low->at != 0 && ratio > 0 && (ratio > 4 || ratio < 0.25);
    return spans_orders ? low->at * sqrt(ratio) : low->at + (low[1].at - low->at) / 2;
}

/* Aims just beyond where the root should be, so that both ends close in on it. */
static double within_bracket(const Roots *roots, const Trial *low)
{
    const Trial *high = low + 1;
    const double width = high->at - low->at;
    if (low->sign == 0 || high->sign == 0) {
        const Trial *zero = low->sign == 0 ? low : high;
        const ptrdiff_t way = zero == low ? 1 : -1;
        const double size = size_at(roots, zero->at);
        const double plateau =
            zero[-way].sign == 0 && !isnan(zero[-way].miss) ? fabs(zero->at - zero[-way].at) : 0;
        /* One trial that is near, but clear of rounding, shows whether the zero is sharp. */
        const double step =
            greater(8 * plateau, size * (width > NEARBY * size ? NEARBY : ROOT_WIDTH) / 3);
        return step < width / 2 ? zero->at + (double)way * step : halfway(low);
    }
    const double share = low->miss / (low->miss - high->miss);
    const double doubt =
        greater(ROOT_WIDTH * size_at(roots, low->at) / 3 / width,
                interpolation_error(roots, low) / fabs(high->miss - low->miss) / 4);
    const double aim = share < 0.5 ? share + doubt : share - doubt;
    return doubt < 0.1 ? low->at + aim * width : halfway(low);
}

/* --- What the trials show --- */

/* Toward a root the miss shrinks with the distance. Toward a jump or a pole it does not. */
static bool is_continuous(const Roots *roots, const Trial *low, const Trial *high)
{
    const double width = greater(high->at - low->at, ROOT_WIDTH * size_at(roots, low->at));
    double slope = 0;
    for (ptrdiff_t way = -1; way <= 1; way += 2) {
        const Trial *far = way < 0 ? low : high;
        while (isfinite(far[way].at) && fabs(far->at - low->at) < 1e4 * width)
            far += way;
        slope = greater(fabs(far->miss) / greater(fabs(far->at - low->at), 1e4 * width), slope);
    }
    return greater(fabs(low->miss), fabs(high->miss)) <= 1e3 * width * slope;
}

/* Whether the miss leaves the level briskly beyond this trial, as one that only fades into
 * rounding does not. */
static bool is_sharp(const Roots *roots, const Trial *inside, ptrdiff_t way)
{
    for (const Trial *next = inside + way;
         fabs(next->at - inside->at) <= NEARBY * size_at(roots, inside->at); next += way)
        if (fabs(next->miss - level_of(roots)) > 100 * greater(rounding_of(roots, inside), DBL_MIN))
            return true;
    return false;
}

/* Trials in a row that are all within rounding of the level. */
typedef struct {
    const Trial *first, *last;
} Plateau;

static Plateau plateau_around(const Trial *trial)
{
    Plateau plateau = {trial, trial};
    while (!isnan(plateau.first[-1].miss) && plateau.first[-1].sign == 0)
        plateau.first--;
    while (!isnan(plateau.last[1].miss) && plateau.last[1].sign == 0)
        plateau.last++;
    return plateau;
}

static bool spans_zero(Plateau plateau)
{
    return plateau.first->at <= 0 && plateau.last->at >= 0;
}

/* They are added from the lowest up. Of two that are as near, the sign of the scene's own value
 * decides. */
static void add_solution(Roots *roots, double at, bool is_edge)
{
    const Root *known = roots->solutions.items;
    if (!has_range(roots) && roots->solutions.count > 0) {
        const bool is_nearer =
            at <= roots->own ||
            at - roots->own < fabs(known->at - roots->own) * (at * roots->own > 0 ? 1 + 1e-9 : 1);
        if (is_edge == known->is_edge ? !is_nearer : is_edge)
            return;
        roots->solutions.count = 0;
    }
    /* Roots may pile up without end toward an edge, which then stands for the nearest of them. */
    while (roots->solutions.count > 0 &&
           at - ARRAY_END(roots->solutions)[-1].at < ONE_ROOT * fabs(at) &&
           is_edge != ARRAY_END(roots->solutions)[-1].is_edge) {
        if (!is_edge)
            return;
        roots->solutions.count--;
    }
    ARRAY_PUSH(roots->solutions, (Root){at, is_edge});
}

/* A narrow plateau is one root. A wide one is an interval with sharp edges, or else a root that is
 * blurred by rounding. */
static void solve_plateau(Roots *roots, Plateau plateau)
{
    const bool is_inner = isfinite(plateau.last[1].at - plateau.first[-1].at);
    const double middle = spans_zero(plateau) ? 0 : (plateau.first->at + plateau.last->at) / 2;
    const bool edges[] = {is_sharp(roots, plateau.first, -1), is_sharp(roots, plateau.last, 1)};
    if (is_open_bracket(roots, plateau.first - 1) || is_open_bracket(roots, plateau.last) ||
        (!is_inner && !has_range(roots) && plateau.first == plateau.last))
        return;
    if (is_narrow(roots, plateau.first, plateau.last, ONE_ROOT)) {
        if (is_continuous(roots, plateau.first, plateau.last))
            add_solution(roots,
                         is_inner                      ? middle
                         : isinf(plateau.first[-1].at) ? plateau.first->at
                                                       : plateau.last->at,
                         false);
        return;
    }
    if (edges[0])
        add_solution(roots, plateau.first->at, true);
    if (edges[1])
        add_solution(roots, plateau.last->at, true);
    if (!edges[0] && !edges[1] &&
        (middle == 0 ? !roots_hold_everywhere(roots)
                     : plateau.first[-1].sign * plateau.last[1].sign < 0))
        add_solution(roots, middle, false);
}

/* These two are for a narrow gap, with a result at each end. */
static void solve_equation(Roots *roots, const Trial *low)
{
    const bool crosses = low->sign * low[1].sign < 0;
    const bool touches = low[-1].sign == low->sign && low[1].sign == low->sign &&
                         fabs(low->miss) < fabs(low[-1].miss) &&
                         fabs(low->miss) <= fabs(low[1].miss);
    const double share = crosses ? low->miss / (low->miss - low[1].miss) : 0;
    if ((crosses || touches) && is_continuous(roots, low, low + 1))
        add_solution(roots, low->at + (low[1].at - low->at) * share, false);
}

static void solve_inequality(Roots *roots, const Trial *low)
{
    const Trial *zero = low->sign == 0 ? low : low + 1;
    const bool fades = zero->sign == 0 && !is_sharp(roots, zero, zero == low ? 1 : -1);
    if (outcome(roots, low) == outcome(roots, low + 1))
        return;
    if (fades && spans_zero(plateau_around(zero)))
        add_solution(roots, 0, false);
    /* Among results that are too irregular to follow, a jump may be mere rounding. */
    if (!fades && (!roots_are_incomplete(roots) || is_continuous(roots, low, low + 1)))
        add_solution(roots, low[outcome(roots, low + 1)].at, false);
}

/* With no range, a best value must be known to have worse ones on both sides. */
static void solve_for_best(Roots *roots)
{
    const Trial *best = &roots->trials.items[roots->best];
    const Plateau plateau = plateau_around(best);
    const bool is_wide = !is_narrow(roots, plateau.first, plateau.last, 10 * ONE_ROOT);
    if (is_wide && is_sharp(roots, plateau.first, -1))
        add_solution(roots, plateau.first->at, true);
    else if (is_wide && is_sharp(roots, plateau.last, 1))
        add_solution(roots, plateau.last->at, true);
    else if (has_range(roots) || (!plateau.first[-1].has_given_up && !plateau.last[1].has_given_up))
        add_solution(roots, spans_zero(plateau) ? 0 : best->at, false);
}

static void find_solutions(Roots *roots)
{
    roots->solutions.count = 0;
    if (roots->kind != GOAL_COMPARISON && roots->best > 0)
        solve_for_best(roots);
    for (const Trial *low = roots->trials.items + 1;
         low < last_of(roots) && roots->kind == GOAL_COMPARISON; low++) {
        if (!is_inequality(roots) && outcome(roots, low) == 0) {
            const Plateau plateau = plateau_around(low);
            solve_plateau(roots, plateau);
            low = plateau.last;
        } else if (!isnan(low->miss + low[1].miss) && is_narrow(roots, low, low + 1, ROOT_WIDTH)) {
            (is_inequality(roots) ? solve_inequality : solve_equation)(roots, low);
        }
    }
}

bool roots_are_incomplete(const Roots *roots)
{
    return roots->trials.count >= (has_range(roots) ? MOST_IN_A_RANGE : 2 * MOST_WITH_NO_RANGE);
}

bool roots_hold_everywhere(const Roots *roots)
{
    size_t results = 0;
    size_t holding = 0;
    for (size_t i = 0; i < roots->trials.count; i++) {
        results += isnan(roots->trials.items[i].miss) ? 0 : 1;
        holding += outcome(roots, &roots->trials.items[i]) == is_inequality(roots);
    }
    return holding > 1 && holding == results;
}

/* --- What to try next --- */

/* With no range, nothing need be tried that is further off than a solution, or beyond values that
 * are clearly worse than the best. */
static Interval worth_trying(const Roots *roots)
{
    if (!has_range(roots) && roots->kind != GOAL_COMPARISON && roots->best > 0) {
        const Plateau plateau = plateau_around(&roots->trials.items[roots->best]);
        return (Interval){plateau.first[-1].has_given_up ? -INFINITY : plateau.first[-1].at,
                          plateau.last[1].has_given_up ? INFINITY : plateau.last[1].at};
    }
    if (has_range(roots) || roots->solutions.count == 0 || roots->solutions.items->is_edge)
        return (Interval){-INFINITY, INFINITY};
    const double root = roots->solutions.items->at;
    return (Interval){lesser(root, 2 * roots->own - root), greater(root, 2 * roots->own - root)};
}

/* Irrational steps spread any number of these evenly, and no oscillation keeps in time with them.
 */
static double coarse_in_range(const Roots *roots, size_t index)
{
    const size_t round = index / 6;
    const size_t place = index % 6;
    const double least = clamp(0, roots->low, roots->high);
    if (index < 3)
        return (double[]){roots->low, roots->high, least}[index];
    if (place >= 4) {
        const bool goes_up = least == roots->low || (place == 5 && least != roots->high);
        const double depth = fmod((double)(2 * round + place) * sqrt(2), 1);
        return least + ((goes_up ? roots->high : roots->low) - least) *
                           pow(10, -0.5 - DECADES * depth * square(depth));
    }
    const double share = fmod((double)(4 * round + place) * (sqrt(5) - 1) / 2, 1);
    return roots->low + (roots->high - roots->low) * share;
}

/* Each step outward has a value above the scene's own and one below, and two of the other sign. */
static double coarse_with_no_range(const Roots *roots, size_t index)
{
    const size_t outward = index / 4;
    const bool is_mirrored = index % 4 >= 2;
    const size_t delay = is_mirrored && roots->own != 0 ? NEGATIVE_DELAY : 0;
    if (index == 0 || (is_mirrored && outward + 1 == NEGATIVE_DELAY))
        return index == 0 ? roots->own : 0;
    double exponent = outward < delay ? NAN : 0;
    for (size_t i = 0; i + delay < outward; i++)
        exponent += lesser(0.0437 * pow(1.4, (double)i), 2.3);
    const double at = (is_mirrored ? -1 : 1) * (roots->own + (roots->own == 0)) *
                      exp(index % 2 ? -exponent : exponent);
    return fabs(at) <= CAROM_LARGEST && fabs(at) >= 1 / CAROM_LARGEST ? at : NAN;
}

/* The first value beyond each end is wanted too, since a root may lie just short of that end. */
static double next_coarse(Roots *roots, Interval worth)
{
    size_t wanted = has_range(roots) ? FIRST_SAMPLES : 4 * (OUTWARD_STEPS + NEGATIVE_DELAY + 1);
    for (const Trial *low = roots->trials.items;
         low < last_of(roots) && has_range(roots) && wanted < MOST_SAMPLES; low++)
        wanted += low->sign * low[1].sign < 0 ? SAMPLES_FOR_A_ROOT : 0;
    while (roots->coarse_count < wanted) {
        const double at = (has_range(roots) ? coarse_in_range
                                            : coarse_with_no_range)(roots, roots->coarse_count++);
        roots->asked_coarse = at < worth.low    ? roots->trials.items[1].at > worth.low
                              : at > worth.high ? last_of(roots)[-1].at < worth.high
                                                : trial_from(roots, at)->at > at;
        if (roots->asked_coarse)
            return at;
    }
    return NAN;
}

/* Samples on through a range, but only where the result is level. */
static double next_to_scan(Roots *roots)
{
    const bool is_solved = roots->solutions.count > 0 && !roots_hold_everywhere(roots);
    const bool is_spent = roots->spare_work > SCANNING_WORK / (is_solved ? 10 : 1);
    while (roots->coarse_count < (!is_spent ? MOST_SCANNED : is_solved ? 0 : LEAST_SCANNED)) {
        const double at = coarse_in_range(roots, roots->coarse_count++);
        const Trial *high = trial_from(roots, at);
        roots->is_scanning = high->at > at && is_level(roots, high - 1);
        if (roots->is_scanning)
            return at;
    }
    return NAN;
}

double roots_work_allowed(const Roots *roots, double at)
{
    const Trial *from = trial_from(roots, at);
    double most = 0;
    for (const Trial *near = from - 1; near <= from + (from->at == at); near++)
        most = greater(most, isnan(near->miss) ? 0 : near->work);
    return clamp(TIMES_NEIGHBOUR * most, roots->usual_work, TIMES_USUAL * roots->usual_work);
}

/* Why a gap may need another trial, with the most pressing first. */
typedef enum {
    SEEK_ROOT,
    SEEK_HIDDEN_ROOT,
    SEEK_EDGE_OF_RESULTS,
    RETRY_LONGER,
    SEEK_POLE,
    SEEK_NEAREST_MISS,
    NO_REASON
} GapReason;

static GapReason reason_for_gap(const Roots *roots, const Trial *low)
{
    const Trial *best = &roots->trials.items[roots->best];
    const Trial *stopped = low + low[1].has_given_up;
    const bool has_results = !isnan(low->miss + low[1].miss);
    if (is_open_bracket(roots, low))
        return has_results ? SEEK_ROOT : SEEK_EDGE_OF_RESULTS;
    if (has_results && (has_range(roots) || roots->trials.count < MOST_WITH_NO_RANGE) &&
        may_hide_root(roots, low))
        return SEEK_HIDDEN_ROOT;
    if (!has_range(roots) && stopped->has_given_up && isnan(low->miss) != isnan(low[1].miss) &&
        roots_work_allowed(roots, stopped->at) > 1.1 * stopped->work)
        return RETRY_LONGER;
    if (!has_range(roots) && roots->kind == GOAL_COMPARISON && roots->solutions.count == 0 &&
        roots->trials.count < MOST_WITH_NO_RANGE && may_hide_pole(roots, low))
        return SEEK_POLE;
    return has_range(roots) && roots->solutions.count == 0 && has_results &&
                   (low == best || low + 1 == best) && !is_level(roots, low) &&
                   !is_narrow(roots, low, low + 1, 10 * BEST_WIDTH)
               ? SEEK_NEAREST_MISS
               : NO_REASON;
}

/* Of the gaps with the most pressing reason, it gives the widest in a range, and otherwise the
 * nearest. */
static GapReason find_gap(const Roots *roots, Interval worth, size_t *index)
{
    GapReason chosen = NO_REASON;
    double most = -INFINITY;
    for (const Trial *low = roots->trials.items + 1; low + 1 < last_of(roots); low++) {
        const GapReason reason =
            low[1].at > worth.low && low->at < worth.high ? reason_for_gap(roots, low) : NO_REASON;
        const double merit = has_range(roots)
                                 ? low[1].at - low->at
                                 : -greater(low->at - roots->own, roots->own - low[1].at);
        if (reason < chosen || (reason == chosen && merit >= most)) {
            chosen = reason;
            most = merit;
            *index = (size_t)(low - roots->trials.items);
        }
    }
    return chosen;
}

static bool seeks_nearer_root(const Roots *roots)
{
    return roots->kind == GOAL_COMPARISON && worth_trying(roots).high < INFINITY;
}

/* A range is sampled all over first, as is wherever a best value could be. The nearest root is
 * sought from the inside out, or far values could use up all the trials. */
double roots_next(Roots *roots)
{
    if (roots->trials.count == 0) {
        ARRAY_PUSH(roots->trials, (Trial){-INFINITY, NAN, .has_given_up = true});
        ARRAY_PUSH(roots->trials, (Trial){INFINITY, NAN, .has_given_up = true});
    }
    roots->asked_coarse = roots->is_scanning = false;
    find_solutions(roots);
    const Interval worth = worth_trying(roots);
    const double first =
        has_range(roots) || roots->kind != GOAL_COMPARISON ? next_coarse(roots, worth) : NAN;
    if (!isnan(first) || roots_are_incomplete(roots))
        return first;
    size_t index = 0;
    const GapReason reason = find_gap(roots, worth, &index);
    const Trial *low = &roots->trials.items[index];
    if (reason == SEEK_ROOT && roots->kind == GOAL_COMPARISON)
        return within_bracket(roots, low);
    if (seeks_nearer_root(roots) && roots->spare_work > NEARER_WORK + 10 * roots->usual_work)
        return NAN;
    /* Until there is a root, new values come before longer trials, and before refining a gap that
     * is further from the scene's own value than zero is. */
    const bool can_wait =
        reason > SEEK_HIDDEN_ROOT ||
        (reason == SEEK_HIDDEN_ROOT && fabs(low->at - roots->own) > fabs(roots->own));
    const double coarse = reason == NO_REASON || (can_wait && !seeks_nearer_root(roots))
                              ? next_coarse(roots, worth)
                              : NAN;
    if (!isnan(coarse) || reason == NO_REASON)
        return isnan(coarse) && has_range(roots) ? next_to_scan(roots) : coarse;
    return reason == RETRY_LONGER ? low[low[1].has_given_up].at : halfway(low);
}

/* --- Taking results --- */

/* A result that is all rounding, such as the sideways speed of a ball at rest, has no scale to show
 * that. It shows as a jump, which is tiny beside the results for values of about that size. */
static void estimate_noise(Roots *roots, const Trial *low)
{
    const double jump = fabs(low[1].miss - low->miss);
    const double size = size_at(roots, low->at);
    double largest = 0;
    if (low->sign == low[1].sign || !is_narrow(roots, low, low + 1, ROOT_WIDTH) || !(jump > 0) ||
        is_continuous(roots, low, low + 1))
        return;
    for (const Trial *other = roots->trials.items; other <= last_of(roots); other++)
        if (other->is_coarse && (has_range(roots) || fabs(log10(fabs(other->at) / size)) < 2))
            largest = greater(fabs(other->miss), largest);
    if (jump <= ROUNDING * largest)
        roots->noise = greater(roots->noise, 100 * jump);
}

static void find_signs(Roots *roots)
{
    double least = INFINITY;
    roots->best = 0;
    for (size_t i = 0; i < roots->trials.count; i++) {
        const double miss = roots->trials.items[i].miss;
        const double fault = roots->kind == GOAL_COMPARISON ? fabs(miss) : miss;
        roots->best = fault < least ? i : roots->best;
        least = lesser(fault, least);
    }
    for (Trial *trial = roots->trials.items; trial <= last_of(roots); trial++) {
        const double excess = trial->miss - level_of(roots);
        trial->sign = (excess > rounding_of(roots, trial)) - (excess < -rounding_of(roots, trial));
    }
}

void roots_take(Roots *roots, double at, Evaluation result, bool has_given_up, double work)
{
    roots->spare_work += roots->is_scanning || seeks_nearer_root(roots) ? work : 0;
    work = has_given_up ? greater(work, roots_work_allowed(roots, at)) : work;
    ARRAY_RESERVE(roots->trials, roots->trials.count + 1);
    Trial *trial = trial_from(roots, at);
    const size_t index = (size_t)(trial - roots->trials.items);
    if (trial->at > at)
        memmove(trial + 1, trial, (roots->trials.count++ - index) * sizeof *trial);
    *trial = (Trial){at,
                     roots->kind == GOAL_LARGEST ? -result.value : result.value,
                     ROUNDING * result.scale,
                     work,
                     has_given_up,
                     .is_coarse = roots->asked_coarse};
    if (roots->is_scanning && is_level(roots, trial - 1) && is_level(roots, trial)) {
        ARRAY_REMOVE(roots->trials, index); /* it shows nothing new */
        return;
    }
    find_signs(roots);
    if (roots->kind == GOAL_COMPARISON) {
        estimate_noise(roots, trial - 1);
        estimate_noise(roots, trial);
        find_signs(roots);
    }
}

bool roots_forget_given_up(Roots *roots)
{
    const size_t count = roots->trials.count;
    for (size_t i = count - 1; --i > 0;)
        if (roots->trials.items[i].has_given_up &&
            (has_range(roots) || roots->trials.items[i].at == roots->own))
            ARRAY_REMOVE(roots->trials, i);
    roots->coarse_count = 0;
    find_signs(roots);
    return roots->trials.count < count;
}
