#include "scene/questions/roots.h"

#include <carom/world.h>

#include <float.h>

/* A range is first sampled at so many places, and at more for each root that those reveal. Some of
 * them crowd toward zero, through so many powers of ten. */
enum { FIRST_SAMPLES = 96, SAMPLES_FOR_A_ROOT = 24, MOST_SAMPLES = 1500, DECADES = 12 };
/* A level result gives no hint of a narrow feature, such as the angles that hit a small target. It
 * is combed with so much work, or a tenth of that if there is a solution already. If there is none,
 * it is combed at least this finely. */
static const double COMBING_WORK = 2e7;
enum { LEAST_COMBED = 750, MOST_COMBED = 100000 };
/* With no range, it takes so many steps up and down from the scene's own value. They grow to a
 * factor of ten each, which spans all the sizes of a number. The negative values start later. */
enum { RINGS = 90, NEGATIVE_DELAY = 12 };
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
/* As a share of the scale of the numbers that went into a result. */
static const double ROUNDING = 1e-12;

static const Root NO_ROOT = {NAN, false};

static bool has_range(const Roots *roots)
{
    return !isnan(roots->low);
}

static bool is_inequality(const Roots *roots)
{
    return roots->kind == GOAL_COMPARISON && roots->holds_at != SIDES_MET;
}

static const Attempt *last_of(const Roots *roots)
{
    return ARRAY_END(roots->attempts) - 1;
}

static double size_at(const Roots *roots, double at)
{
    return greater(fabs(at),
                   has_range(roots) ? 1e-12 * (roots->high - roots->low) : 1 / CAROM_LARGEST);
}

static bool is_narrow(const Roots *roots, const Attempt *low, const Attempt *high, double share)
{
    return high->at - low->at <= share * size_at(roots, low->at);
}

/* Something lies between two attempts whose outcomes differ. */
static int outcome(const Roots *roots, const Attempt *attempt)
{
    static const unsigned SIDES[] = {SIDES_BELOW, SIDES_MET, SIDES_ABOVE};
    if (isnan(attempt->miss))
        return 2;
    return is_inequality(roots) ? (roots->holds_at & SIDES[attempt->sign + 1]) != 0 : attempt->sign;
}

static bool is_open_bracket(const Roots *roots, const Attempt *low)
{
    const bool is_rough = roots->kind != GOAL_COMPARISON || isnan(low->miss + low[1].miss);
    /* Where trials only grow steadily longer, the value at which they give up marks nothing. */
    const Attempt *done = low->has_given_up ? low + 1 : low;
    if (!has_range(roots) && (low->has_given_up || low[1].has_given_up) &&
        TIMES_NEIGHBOUR * done->work > low->work + low[1].work)
        return false;
    return outcome(roots, low) != outcome(roots, low + 1) &&
           !is_narrow(roots, low, low + 1, is_rough ? BEST_WIDTH : ROOT_WIDTH);
}

static const Attempt *best_of(const Roots *roots)
{
    const Attempt *best = NULL;
    for (size_t i = 0; i < roots->attempts.count && roots->kind != GOAL_COMPARISON; i++)
        if (roots->attempts.items[i].miss < (best ? best->miss : INFINITY))
            best = &roots->attempts.items[i];
    return best;
}

/* The miss that is sought. */
static double level_of(const Roots *roots)
{
    const Attempt *best = best_of(roots);
    return best ? best->miss : 0;
}

static double rounding_of(const Roots *roots, const Attempt *attempt)
{
    return greater(attempt->rounding, roots->noise);
}

/* --- What the attempts show --- */

/* Toward a root the miss shrinks with the distance. Toward a jump or a pole it does not. */
static bool is_continuous(const Roots *roots, const Attempt *low, const Attempt *high)
{
    const double width = greater(high->at - low->at, ROOT_WIDTH * size_at(roots, low->at));
    double slope = 0;
    for (ptrdiff_t way = -1; way <= 1; way += 2) {
        const Attempt *const end = way < 0 ? roots->attempts.items : last_of(roots);
        const Attempt *far = way < 0 ? low : high;
        while (far != end && fabs(far->at - low->at) < 1e4 * width)
            far += way;
        slope = greater(fabs(far->miss) / greater(fabs(far->at - low->at), 1e4 * width), slope);
    }
    return greater(fabs(low->miss), fabs(high->miss)) <= 1e3 * width * slope;
}

/* Whether the miss leaves zero briskly beyond this attempt, as one that only fades into rounding
 * does not. */
static bool is_sharp(const Roots *roots, const Attempt *inside, ptrdiff_t way)
{
    const Attempt *const end = way < 0 ? roots->attempts.items : last_of(roots);
    const double level = level_of(roots);
    for (const Attempt *next = inside; next != end;) {
        next += way;
        if (fabs(next->at - inside->at) > 0.01 * size_at(roots, inside->at))
            break;
        if (fabs(next->miss - level) > 100 * greater(rounding_of(roots, inside), DBL_MIN))
            return true;
    }
    return false;
}

/* Attempts in a row that are all within rounding of the goal. */
typedef struct {
    const Attempt *first, *last;
} Run;

static Run run_around(const Roots *roots, const Attempt *attempt)
{
    Run run = {attempt, attempt};
    while (run.first > roots->attempts.items && !isnan(run.first[-1].miss) &&
           run.first[-1].sign == 0)
        run.first--;
    while (run.last < last_of(roots) && !isnan(run.last[1].miss) && run.last[1].sign == 0)
        run.last++;
    return run;
}

static bool spans_zero(Run run)
{
    return run.first->at <= 0 && run.last->at >= 0;
}

/* For the first or the last of a run. */
static Root root_of_run(const Roots *roots, const Attempt *attempt)
{
    const Run run = run_around(roots, attempt);
    const bool is_inner = run.first > roots->attempts.items && run.last < last_of(roots);
    if ((run.first > roots->attempts.items && is_open_bracket(roots, run.first - 1)) ||
        (run.last < last_of(roots) && is_open_bracket(roots, run.last)) ||
        (!is_inner && !has_range(roots) && run.first == run.last))
        return NO_ROOT;
    const double middle = spans_zero(run) ? 0 : (run.first->at + run.last->at) / 2;
    if (is_narrow(roots, run.first, run.last, ONE_ROOT)) {
        const double end = run.first == roots->attempts.items ? run.first->at : run.last->at;
        return attempt == run.first && is_continuous(roots, run.first, run.last)
                   ? (Root){is_inner ? middle : end, false}
                   : NO_ROOT;
    }
    const bool edges[] = {is_sharp(roots, run.first, -1), is_sharp(roots, run.last, 1)};
    if (edges[0] || edges[1])
        return edges[attempt == run.last] ? (Root){attempt->at, true} : NO_ROOT;
    const bool is_root = middle == 0 ? !roots_hold_everywhere(roots)
                                     : is_inner && run.first[-1].sign * run.last[1].sign < 0;
    return is_root && attempt == run.first ? (Root){middle, false} : NO_ROOT;
}

static Root root_of_inequality(const Roots *roots, const Attempt *low)
{
    const Attempt *high = low + 1;
    const Attempt *zero = low->sign == 0 ? low : high;
    if (outcome(roots, low) == outcome(roots, high))
        return NO_ROOT;
    if (zero->sign == 0 && !is_sharp(roots, zero, zero == low ? 1 : -1))
        return spans_zero(run_around(roots, zero)) ? (Root){0, false} : NO_ROOT;
    /* Among results that are too irregular to follow, a jump may be mere rounding. */
    if (roots_are_incomplete(roots) && !is_continuous(roots, low, high))
        return NO_ROOT;
    return (Root){(outcome(roots, high) ? high : low)->at, false};
}

static Root root_at(const Roots *roots, const Attempt *low)
{
    const bool is_last = low == last_of(roots);
    if (!is_inequality(roots) && outcome(roots, low) == 0) {
        const bool is_within = low > roots->attempts.items && !is_last &&
                               outcome(roots, low - 1) == 0 && outcome(roots, low + 1) == 0;
        return is_within ? NO_ROOT : root_of_run(roots, low);
    }
    if (is_last || isnan(low->miss + low[1].miss) || !is_narrow(roots, low, low + 1, ROOT_WIDTH))
        return NO_ROOT;
    if (is_inequality(roots))
        return root_of_inequality(roots, low);
    if (low->sign * low[1].sign < 0 && is_continuous(roots, low, low + 1))
        return (Root){low->at + (low[1].at - low->at) * low->miss / (low->miss - low[1].miss),
                      false};
    const bool touches = low > roots->attempts.items && low[-1].sign == low->sign &&
                         low[1].sign == low->sign && fabs(low->miss) < fabs(low[-1].miss) &&
                         fabs(low->miss) <= fabs(low[1].miss) && is_continuous(roots, low, low + 1);
    return touches ? (Root){low->at, false} : NO_ROOT;
}

/* Between the nearest values that are clearly worse than the best. */
static Interval around_best(const Roots *roots, const Attempt *best)
{
    const Run run = run_around(roots, best);
    return (Interval){
        run.first == roots->attempts.items || run.first[-1].has_given_up ? -INFINITY
                                                                         : run.first[-1].at,
        run.last == last_of(roots) || run.last[1].has_given_up ? INFINITY : run.last[1].at};
}

static Root best_value(const Roots *roots)
{
    const Attempt *best = best_of(roots);
    if (!best)
        return NO_ROOT;
    const Run run = run_around(roots, best);
    if (!is_narrow(roots, run.first, run.last, 10 * ONE_ROOT) && is_sharp(roots, run.first, -1))
        return (Root){run.first->at, true};
    if (!is_narrow(roots, run.first, run.last, 10 * ONE_ROOT) && is_sharp(roots, run.last, 1))
        return (Root){run.last->at, true};
    const Interval around = around_best(roots, best);
    if (!has_range(roots) && around.high - around.low == INFINITY)
        return NO_ROOT;
    return (Root){spans_zero(run) ? 0 : best->at, false};
}

Root roots_solution(const Roots *roots, size_t *index)
{
    if (roots->kind != GOAL_COMPARISON)
        return (*index)++ == 0 ? best_value(roots) : NO_ROOT;
    Root root = NO_ROOT;
    while (isnan(root.at) && *index < roots->attempts.count)
        root = root_at(roots, &roots->attempts.items[(*index)++]);
    return root;
}

Root roots_nearest(const Roots *roots)
{
    Root nearest = NO_ROOT;
    size_t index = 0;
    for (Root root; !isnan((root = roots_solution(roots, &index)).at);) {
        const bool is_nearer =
            fabs(root.at - roots->own) <
                fabs(nearest.at - roots->own) * (root.at * roots->own > 0 ? 1 + 1e-9 : 1) ||
            root.at <= roots->own;
        if (isnan(nearest.at) || (root.is_edge == nearest.is_edge ? is_nearer : nearest.is_edge))
            nearest = root;
    }
    return nearest;
}

bool roots_are_incomplete(const Roots *roots)
{
    return roots->attempts.count >= (has_range(roots) ? MOST_IN_A_RANGE : 2 * MOST_WITH_NO_RANGE);
}

bool roots_hold_everywhere(const Roots *roots)
{
    size_t results = 0;
    size_t holding = 0;
    for (size_t i = 0; i < roots->attempts.count; i++) {
        results += isnan(roots->attempts.items[i].miss) ? 0 : 1;
        holding += outcome(roots, &roots->attempts.items[i]) == is_inequality(roots);
    }
    return holding > 1 && holding == results;
}

/* --- What to try next --- */

/* With no range, nothing need be tried that is further off than a solution. */
static Interval worth_trying(const Roots *roots)
{
    if (best_of(roots))
        return around_best(roots, best_of(roots));
    const Root root = roots_nearest(roots);
    const double mirror = 2 * roots->own - root.at;
    return isnan(root.at) || root.is_edge
               ? (Interval){-INFINITY, INFINITY}
               : (Interval){lesser(root.at, mirror), greater(root.at, mirror)};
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
    return roots->low * (1 - share) + roots->high * share;
}

static double ring_factor(size_t ring)
{
    double exponent = 0;
    for (size_t i = 0; i < ring; i++)
        exponent += lesser(0.0437 * pow(1.4, (double)i), 2.3);
    return exp(exponent);
}

/* Each ring has a value above the scene's own and one below, and two of the other sign. */
static double coarse_with_no_range(const Roots *roots, size_t index)
{
    const size_t ring = index / 4;
    const bool is_mirrored = index % 4 >= 2;
    if (index == 0 || (is_mirrored && ring + 1 == NEGATIVE_DELAY))
        return index == 0 ? roots->own : 0;
    if (is_mirrored && ring < NEGATIVE_DELAY && roots->own != 0)
        return NAN;
    const double factor =
        ring_factor(is_mirrored && roots->own != 0 ? ring - NEGATIVE_DELAY : ring);
    const double at = (is_mirrored ? -1 : 1) * (roots->own + (roots->own == 0)) *
                      (index % 2 ? 1 / factor : factor);
    return fabs(at) <= CAROM_LARGEST && fabs(at) >= 1 / CAROM_LARGEST ? at : NAN;
}

/* The index of the first attempt that is not below this value. */
static size_t place_of(const Roots *roots, double at)
{
    size_t low = 0;
    for (size_t high = roots->attempts.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (roots->attempts.items[middle].at < at)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool was_tried(const Roots *roots, double at)
{
    const size_t place = place_of(roots, at);
    return place < roots->attempts.count && roots->attempts.items[place].at == at;
}

/* The first value beyond each end is wanted too, since a root may lie just short of that end. */
static bool helps_to_cover(const Roots *roots, Interval worth, double at)
{
    if (at < worth.low)
        return roots->attempts.items[0].at > worth.low;
    return at > worth.high ? last_of(roots)->at < worth.high : !isnan(at) && !was_tried(roots, at);
}

static size_t coarse_wanted(const Roots *roots)
{
    size_t wanted = FIRST_SAMPLES;
    if (!has_range(roots))
        return (size_t)4 * (RINGS + NEGATIVE_DELAY + 1);
    for (size_t i = 1; i < roots->attempts.count && wanted < MOST_SAMPLES; i++)
        if (roots->attempts.items[i - 1].sign * roots->attempts.items[i].sign < 0)
            wanted += SAMPLES_FOR_A_ROOT;
    return wanted;
}

static double next_coarse(Roots *roots, Interval worth)
{
    for (const size_t wanted = coarse_wanted(roots); roots->coarse_count < wanted;) {
        const double at = (has_range(roots) ? coarse_in_range
                                            : coarse_with_no_range)(roots, roots->coarse_count++);
        roots->asked_coarse = helps_to_cover(roots, worth, at);
        if (roots->asked_coarse)
            return at;
    }
    return NAN;
}

static double halfway(const Attempt *low)
{
    const double ratio = low[1].at / low->at;
    const bool spans_orders = low->at != 0 && ratio > 0 && (ratio > 4 || ratio < 0.25);
    return spans_orders ? low->at * sqrt(ratio) : low->at + (low[1].at - low->at) / 2;
}

/* How far the miss may stray from a straight line between this attempt and the next, to judge from
 * how it bends beside them. */
static double straying(const Roots *roots, const Attempt *low)
{
    const double width = low[1].at - low->at;
    const double slope = (low[1].miss - low->miss) / width;
    double most = NAN;
    for (const Attempt *side = low > roots->attempts.items ? low - 1 : low + 1;
         side <= low + 1 && side < last_of(roots); side += 2) {
        const double step = side[1].at - side->at;
        const double change =
            fabs(side[1].miss - side->miss - slope * step) - 2 * rounding_of(roots, side);
        most = fmax(most, 2 * change / step / (step + width) * square(width));
    }
    return most;
}

/* Aims just beyond where the root should be, so that both ends close in on it. */
static double within_bracket(const Roots *roots, const Attempt *low)
{
    const Attempt *high = low + 1;
    const double width = high->at - low->at;
    const double least = ROOT_WIDTH * size_at(roots, low->at) / 3;
    if (roots->kind != GOAL_COMPARISON || isnan(low->miss + high->miss))
        return halfway(low);
    if (low->sign == 0 || high->sign == 0) {
        const Attempt *zero = low->sign == 0 ? low : high;
        const ptrdiff_t way = zero == low ? 1 : -1;
        const bool is_in_run =
            zero != (way > 0 ? roots->attempts.items : last_of(roots)) && zero[-way].sign == 0;
        const double step = greater(is_in_run ? 8 * fabs(zero->at - zero[-way].at) : 0,
                                    ROOT_WIDTH * size_at(roots, zero->at) / 3);
        return step < width / 2 ? zero->at + (double)way * step : halfway(low);
    }
    const double share = low->miss / (low->miss - high->miss);
    const double doubt =
        greater(least / width, straying(roots, low) / fabs(high->miss - low->miss) / 4);
    const double aim = share < 0.5 ? share + doubt : share - doubt;
    return doubt < 0.1 ? low->at + aim * width : halfway(low);
}

/* It would have to turn back between the two, and to reach the level. */
static bool may_hide_root(const Roots *roots, const Attempt *low, double level)
{
    const double stray = straying(roots, low);
    return stray > fabs(low[1].miss - low->miss) &&
           stray > lesser(fabs(low->miss - level), fabs(low[1].miss - level)) &&
           !is_narrow(roots, low, low + 1,
                      roots->kind == GOAL_COMPARISON ? ROOT_WIDTH : BEST_WIDTH);
}

/* Between this attempt and the next. */
static bool is_level(const Roots *roots, const Attempt *low)
{
    return isnan(low->miss) ? isnan(low[1].miss) && !low->has_given_up && !low[1].has_given_up
                            : fabs(low[1].miss - low->miss) <= rounding_of(roots, low);
}

/* Samples on, but only where the result is level. */
static double next_to_comb(Roots *roots)
{
    const bool is_solved = !isnan(roots_nearest(roots).at) && !roots_hold_everywhere(roots);
    const bool is_spent = roots->spare_work > COMBING_WORK / (is_solved ? 10 : 1);
    double level_width = 0;
    for (const Attempt *low = roots->attempts.items; low < last_of(roots); low++)
        level_width += is_level(roots, low) ? low[1].at - low->at : 0;
    if (level_width < (roots->high - roots->low) / MOST_COMBED)
        return NAN;
    while (roots->coarse_count < (!is_spent ? MOST_COMBED : is_solved ? 0 : LEAST_COMBED)) {
        const double at = coarse_in_range(roots, roots->coarse_count++);
        if (at > roots->low && at < roots->high && !was_tried(roots, at) &&
            is_level(roots, &roots->attempts.items[place_of(roots, at) - 1]))
            return at;
    }
    return NAN;
}

typedef enum { SEEK_ROOT, SEEK_EDGE_OF_RESULTS, SEEK_HIDDEN_ROOT } Need;

static bool has_need(const Roots *roots, const Attempt *low, Need need, double level)
{
    if (need == SEEK_HIDDEN_ROOT)
        return may_hide_root(roots, low, level);
    return is_open_bracket(roots, low) &&
           isnan(low->miss + low[1].miss) == (need == SEEK_EDGE_OF_RESULTS);
}

/* Of the gaps that have this need, the widest in a range, and otherwise the nearest. */
static const Attempt *gap_in_need(const Roots *roots, Interval worth, Need need)
{
    const double level = level_of(roots);
    const Attempt *chosen = NULL;
    double most = -INFINITY;
    for (size_t i = 0; i + 1 < roots->attempts.count; i++) {
        const Attempt *low = &roots->attempts.items[i];
        const double distance = greater(low->at - roots->own, roots->own - low[1].at);
        const double merit = has_range(roots) ? low[1].at - low->at : -distance;
        if (merit >= most && low[1].at > worth.low && low->at < worth.high &&
            has_need(roots, low, need, level)) {
            chosen = low;
            most = merit;
        }
    }
    return chosen;
}

/* With more patience, the values that have a result are extended a step at a time, until a trial
 * gives up again. Returns the next such value, which it forgets; or NAN. */
double roots_work_allowed(const Roots *roots, double at)
{
    const size_t place = place_of(roots, at);
    double most = 0;
    for (size_t i = place - (place > 0);
         i <= place + was_tried(roots, at) && i < roots->attempts.count; i++)
        most =
            greater(most, isnan(roots->attempts.items[i].miss) ? 0 : roots->attempts.items[i].work);
    return clamp(TIMES_NEIGHBOUR * most, roots->usual_work, TIMES_USUAL * roots->usual_work);
}

/* One that gave up beside a result, and now deserves more work. It is forgotten. Those with the
 * sign of the scene's own value come first. */
static double next_to_retry(Roots *roots, Interval worth)
{
    for (size_t passed = 0; passed + 1 < roots->attempts.count; passed++) {
        const size_t i = roots->own < 0 ? passed : roots->attempts.count - 2 - passed;
        const Attempt *low = &roots->attempts.items[i];
        const Attempt retried = low[low[1].has_given_up];
        if (retried.has_given_up && isnan(low->miss) != isnan(low[1].miss) &&
            low[1].at > worth.low && low->at < worth.high &&
            roots_work_allowed(roots, retried.at) > 1.1 * retried.work) {
            const size_t index = i + low[1].has_given_up;
            ARRAY_REMOVE(roots->attempts, index);
            return retried.at;
        }
    }
    return NAN;
}

/* Where there is no solution, it closes in on the nearest miss. */
static const Attempt *gap_at_nearest_miss(const Roots *roots)
{
    const Attempt *nearest = roots->attempts.items;
    for (const Attempt *other = nearest; other <= last_of(roots); other++)
        nearest = isnan(nearest->miss) || fabs(other->miss) < fabs(nearest->miss) ? other : nearest;
    for (const Attempt *low = nearest - (nearest > roots->attempts.items);
         low <= nearest && low < last_of(roots) && isnan(roots_nearest(roots).at); low++)
        if (!is_level(roots, low) && !is_narrow(roots, low, low + 1, 10 * BEST_WIDTH) &&
            !isnan(nearest->miss))
            return low;
    return NULL;
}

/* A range is covered first, and then the gaps are seen to. */
static double next_in_range(Roots *roots)
{
    const Interval worth = {roots->low, roots->high};
    const double coarse = next_coarse(roots, worth);
    if (roots->asked_coarse || roots_are_incomplete(roots))
        return coarse;
    const Attempt *gap = gap_in_need(roots, worth, SEEK_ROOT);
    if (gap)
        return within_bracket(roots, gap);
    gap = gap_in_need(roots, worth, SEEK_EDGE_OF_RESULTS);
    gap = gap ? gap : gap_in_need(roots, worth, SEEK_HIDDEN_ROOT);
    gap = gap ? gap : gap_at_nearest_miss(roots);
    roots->is_combing = !gap;
    return gap ? halfway(gap) : next_to_comb(roots);
}

/* The nearest root is sought from the inside out, or far values could use up all the trials. A best
 * value could be anywhere. */
static double next_with_no_range(Roots *roots)
{
    const Interval worth = worth_trying(roots);
    const bool seeks_root = roots->kind == GOAL_COMPARISON;
    double at = seeks_root ? NAN : next_coarse(roots, worth);
    roots->is_solved = seeks_root && worth.high < INFINITY;
    if (roots->asked_coarse || roots_are_incomplete(roots))
        return at;
    const Attempt *gap = gap_in_need(roots, worth, SEEK_ROOT);
    if (gap)
        return within_bracket(roots, gap);
    if (roots->is_solved && roots->spare_work > NEARER_WORK + 10 * roots->usual_work)
        return NAN;
    if (roots->attempts.count < MOST_WITH_NO_RANGE &&
        (gap = gap_in_need(roots, worth, SEEK_HIDDEN_ROOT)))
        return halfway(gap);
    /* Until there is a root, more ground is worth more than patience. */
    if (!roots->is_solved && !isnan(at = next_coarse(roots, worth)))
        return at;
    if ((gap = gap_in_need(roots, worth, SEEK_EDGE_OF_RESULTS)))
        return halfway(gap);
    at = next_to_retry(roots, worth);
    return isnan(at) ? next_coarse(roots, worth) : at;
}

double roots_next(Roots *roots)
{
    roots->asked_coarse = roots->is_combing = false;
    return has_range(roots) ? next_in_range(roots) : next_with_no_range(roots);
}

bool roots_forget_given_up(Roots *roots)
{
    const size_t count = roots->attempts.count;
    roots->attempts.count = roots->coarse_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Attempt attempt = roots->attempts.items[i];
        if (!attempt.has_given_up || (!has_range(roots) && attempt.at != roots->own))
            roots->attempts.items[roots->attempts.count++] = attempt;
    }
    return roots->attempts.count < count;
}

/* A result that is all rounding, such as the sideways speed of a ball at rest, has no scale to show
 * that. It shows as a jump, which is tiny beside the results for values of about that size. */
static void learn_noise(Roots *roots, const Attempt *low)
{
    const double jump = fabs(low[1].miss - low->miss);
    const double size = size_at(roots, low->at);
    double largest = 0;
    if (low->sign == low[1].sign || !is_narrow(roots, low, low + 1, ROOT_WIDTH) || !(jump > 0) ||
        is_continuous(roots, low, low + 1))
        return;
    for (const Attempt *other = roots->attempts.items; other <= last_of(roots); other++)
        if (other->is_coarse && (has_range(roots) || fabs(log10(fabs(other->at) / size)) < 2))
            largest = greater(fabs(other->miss), largest);
    if (jump <= ROUNDING * largest)
        roots->noise = greater(roots->noise, 100 * jump);
}

static void find_signs(Roots *roots)
{
    const double level = level_of(roots);
    for (size_t i = 0; i < roots->attempts.count; i++) {
        Attempt *attempt = &roots->attempts.items[i];
        const double rounding = rounding_of(roots, attempt);
        attempt->sign = (attempt->miss - level > rounding) - (attempt->miss - level < -rounding);
    }
}

void roots_take(Roots *roots, double at, Evaluation result, bool has_given_up, double work)
{
    const size_t place = place_of(roots, at);
    ARRAY_PUSH(roots->attempts, (Attempt){.at = at});
    Attempt *attempt = &roots->attempts.items[place];
    memmove(attempt + 1, attempt, (roots->attempts.count - 1 - place) * sizeof *attempt);
    *attempt = (Attempt){at,
                         roots->kind == GOAL_LARGEST ? -result.value : result.value,
                         ROUNDING * result.scale,
                         .work = work,
                         .is_coarse = roots->asked_coarse,
                         .has_given_up = has_given_up};
    roots->spare_work += roots->is_combing || roots->is_solved ? work : 0;
    if (roots->is_combing && is_level(roots, attempt - 1) && is_level(roots, attempt)) {
        ARRAY_REMOVE(roots->attempts, place); /* it shows nothing new */
        return;
    }

    find_signs(roots);
    for (size_t i = place > 0 ? place - 1 : 0;
         i <= place && i + 1 < roots->attempts.count && roots->kind == GOAL_COMPARISON; i++)
        learn_noise(roots, &roots->attempts.items[i]);
    find_signs(roots);
}
