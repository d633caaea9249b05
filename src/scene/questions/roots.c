#include "scene/questions/roots.h"

#include <carom/world.h>

#include <float.h>

/* A range is first cut into so many parts, and tried at so many powers of ten toward zero. Where
 * the result is level, it may be cut into more. */
enum { PARTS = 48, DECADES = 12, LEVEL_PARTS = 500 };
/* With no range, it takes so many steps up and down from the scene's own value. They grow to a
 * factor of ten each, which spans all the sizes of a number. The negative values start later. */
enum { RINGS = 90, NEGATIVE_DELAY = 12, NEAR_DECADES = 3 };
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

static bool is_near_own(const Roots *roots, double at)
{
    return has_range(roots) || at == roots->own ||
           fabs(log10(fabs(at) / (fabs(roots->own) + (roots->own == 0)))) < NEAR_DECADES;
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
    /* In an open search, the value at which trials grow too long marks nothing in the scene. */
    if ((low->has_given_up || low[1].has_given_up) && !has_range(roots) &&
        !is_near_own(roots, low->at))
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

/* The run of attempts around this one that are all within rounding of the goal. */
static void find_run(const Roots *roots, const Attempt **first, const Attempt **last)
{
    while (*first > roots->attempts.items && outcome(roots, *first - 1) == 0)
        --*first;
    while (*last < last_of(roots) && outcome(roots, *last + 1) == 0)
        ++*last;
}

/* For the first or the last of a run. */
static Root root_of_run(const Roots *roots, const Attempt *attempt)
{
    const Attempt *first = attempt;
    const Attempt *last = attempt;
    find_run(roots, &first, &last);
    const bool is_inner = first > roots->attempts.items && last < last_of(roots);
    if ((first > roots->attempts.items && is_open_bracket(roots, first - 1)) ||
        (last < last_of(roots) && is_open_bracket(roots, last)) ||
        (!is_inner && !has_range(roots) && first == last))
        return NO_ROOT;
    const double middle = first->at <= 0 && last->at >= 0 ? 0 : (first->at + last->at) / 2;
    if (is_narrow(roots, first, last, ONE_ROOT)) {
        const double end = first == roots->attempts.items ? first->at : last->at;
        return attempt == first && is_continuous(roots, first, last)
                   ? (Root){is_inner ? middle : end, false}
                   : NO_ROOT;
    }
    const bool edges[] = {is_sharp(roots, first, -1), is_sharp(roots, last, 1)};
    if (edges[0] || edges[1])
        return edges[attempt == last] ? (Root){attempt->at, true} : NO_ROOT;
    const bool is_root =
        middle == 0 ? !roots_hold_everywhere(roots) : is_inner && first[-1].sign * last[1].sign < 0;
    return is_root && attempt == first ? (Root){middle, false} : NO_ROOT;
}

static Root root_of_inequality(const Roots *roots, const Attempt *low)
{
    const Attempt *high = low + 1;
    const Attempt *zero = low->sign == 0 ? low : high;
    if (outcome(roots, low) == outcome(roots, high))
        return NO_ROOT;
    if (zero->sign == 0 && !is_sharp(roots, zero, zero == low ? 1 : -1)) {
        const Attempt *first = zero;
        const Attempt *last = zero;
        while (first > roots->attempts.items && first[-1].sign == 0 && !isnan(first[-1].miss))
            first--;
        while (last < last_of(roots) && last[1].sign == 0 && !isnan(last[1].miss))
            last++;
        return first->at <= 0 && last->at >= 0 ? (Root){0, false} : NO_ROOT;
    }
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
    const Attempt *first = best;
    const Attempt *last = best;
    find_run(roots, &first, &last);
    return (Interval){first == roots->attempts.items || first[-1].has_given_up ? -INFINITY
                                                                               : first[-1].at,
                      last == last_of(roots) || last[1].has_given_up ? INFINITY : last[1].at};
}

static Root best_value(const Roots *roots)
{
    const Attempt *best = best_of(roots);
    if (!best)
        return NO_ROOT;
    const Attempt *first = best;
    const Attempt *last = best;
    find_run(roots, &first, &last);
    if (!is_narrow(roots, first, last, 10 * ONE_ROOT) && is_sharp(roots, first, -1))
        return (Root){first->at, true};
    if (!is_narrow(roots, first, last, 10 * ONE_ROOT) && is_sharp(roots, last, 1))
        return (Root){last->at, true};
    const Interval around = around_best(roots, best);
    if (!has_range(roots) && around.high - around.low == INFINITY)
        return NO_ROOT;
    return (Root){first->at <= 0 && last->at >= 0 ? 0 : best->at, false};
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
            root.at <= roots->own || root.at - roots->own < roots->own - nearest.at;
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
    if (has_range(roots))
        return (Interval){roots->low, roots->high};
    if (best_of(roots))
        return around_best(roots, best_of(roots));
    const Root root = roots_nearest(roots);
    const double mirror = 2 * roots->own - root.at;
    return isnan(root.at) || root.is_edge
               ? (Interval){-INFINITY, INFINITY}
               : (Interval){lesser(root.at, mirror), greater(root.at, mirror)};
}

/* Every other one is off the grid, so that no oscillation can keep in step with them. */
static double coarse_in_range(const Roots *roots, size_t index)
{
    if (index <= PARTS) {
        const double offset = index % 2 ? fmod((double)(index * index) * sqrt(2), 1) - 0.5 : 0;
        const double share = ((double)index + offset) / PARTS;
        return roots->low * (1 - share) + roots->high * share;
    }
    index -= PARTS + 1;
    const size_t decade = index / 2;
    const double size = greater(roots->high, -roots->low) / PARTS / pow(10, (double)decade + 0.5);
    return decade == DECADES ? 0 : index % 2 ? -size : size;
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

static size_t place_of(const Roots *roots, double at)
{
    size_t place = roots->attempts.count;
    while (place > 0 && roots->attempts.items[place - 1].at >= at)
        place--;
    return place;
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

static double next_coarse(Roots *roots, Interval worth)
{
    const size_t count =
        has_range(roots) ? PARTS + 2 * DECADES + 2 : 4 * (RINGS + NEGATIVE_DELAY + 1);
    while (roots->coarse_count < count) {
        const double at = (has_range(roots) ? coarse_in_range
                                            : coarse_with_no_range)(roots, roots->coarse_count++);
        if (helps_to_cover(roots, worth, at))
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

/* A level result gives no hint of a narrow feature, such as the angles that hit a small target. */
static bool is_wide_and_level(const Roots *roots, const Attempt *low)
{
    const bool is_level = isnan(low->miss)
                              ? isnan(low[1].miss) && !low->has_given_up && !low[1].has_given_up
                              : fabs(low[1].miss - low->miss) <= rounding_of(roots, low);
    return is_level && low[1].at - low->at > (roots->high - roots->low) / LEVEL_PARTS;
}

typedef enum { SEEK_ROOT, SEEK_EDGE_OF_RESULTS, SEEK_HIDDEN_ROOT, SEEK_ANY_CHANGE } Need;

static bool has_need(const Roots *roots, const Attempt *low, Need need, double level)
{
    if (need == SEEK_HIDDEN_ROOT)
        return may_hide_root(roots, low, level);
    if (need == SEEK_ANY_CHANGE)
        return is_wide_and_level(roots, low);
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
static double next_to_retry(Roots *roots)
{
    for (size_t i = 0; i < roots->attempts.count && roots->is_patient; i++) {
        const Attempt *attempt = &roots->attempts.items[i];
        const double at = attempt->at;
        if (attempt->has_given_up && !attempt->was_patient &&
            ((i > 0 && !isnan(attempt[-1].miss)) ||
             (attempt < last_of(roots) && !isnan(attempt[1].miss)))) {
            ARRAY_REMOVE(roots->attempts, i);
            return at;
        }
    }
    return NAN;
}

double roots_next(Roots *roots)
{
    const Interval worth = worth_trying(roots);
    const bool seeks_nearest = !has_range(roots) && roots->kind == GOAL_COMPARISON;
    const Attempt *bracket =
        roots_are_incomplete(roots) ? NULL : gap_in_need(roots, worth, SEEK_ROOT);
    const Attempt *hidden =
        !bracket && (has_range(roots) || roots->attempts.count < MOST_WITH_NO_RANGE)
            ? gap_in_need(roots, worth, SEEK_HIDDEN_ROOT)
            : NULL;
    /* The nearest root is sought from the inside out, or far values could use up all the trials. */
    const double coarse = (bracket || hidden) && seeks_nearest ? NAN : next_coarse(roots, worth);
    roots->asked_coarse = !isnan(coarse);
    if (roots->asked_coarse || roots_are_incomplete(roots))
        return coarse;
    if (bracket)
        return within_bracket(roots, bracket);
    if (hidden && seeks_nearest)
        return halfway(hidden);
    const double retry = worth.high - worth.low == INFINITY ? next_to_retry(roots) : NAN;
    if (!isnan(retry))
        return retry;
    const Attempt *gap = gap_in_need(roots, worth, SEEK_EDGE_OF_RESULTS);
    gap = gap ? gap : hidden;
    if (!gap && has_range(roots) &&
        (isnan(roots_nearest(roots).at) || roots_hold_everywhere(roots)))
        gap = gap_in_need(roots, worth, SEEK_ANY_CHANGE);
    return gap ? halfway(gap) : NAN;
}

bool roots_forget_given_up(Roots *roots)
{
    const size_t count = roots->attempts.count;
    const Root root = roots_nearest(roots);
    if (!isnan(root.at) && (has_range(roots) || !is_near_own(roots, root.at) ||
                            !roots->attempts.items[place_of(roots, roots->own)].has_given_up))
        return false;
    roots->attempts.count = roots->coarse_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Attempt attempt = roots->attempts.items[i];
        if (!attempt.has_given_up || !is_near_own(roots, attempt.at))
            roots->attempts.items[roots->attempts.count++] = attempt;
    }
    roots->is_patient = true;
    return true;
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

void roots_take(Roots *roots, double at, Evaluation result, bool has_given_up)
{
    const size_t place = place_of(roots, at);
    ARRAY_PUSH(roots->attempts, (Attempt){.at = at});
    Attempt *attempt = &roots->attempts.items[place];
    memmove(attempt + 1, attempt, (roots->attempts.count - 1 - place) * sizeof *attempt);
    *attempt = (Attempt){at,
                         roots->kind == GOAL_LARGEST ? -result.value : result.value,
                         ROUNDING * result.scale,
                         .is_coarse = roots->asked_coarse,
                         .has_given_up = has_given_up,
                         .was_patient = roots->is_patient};
    find_signs(roots);
    for (size_t i = place > 0 ? place - 1 : 0;
         i <= place && i + 1 < roots->attempts.count && roots->kind == GOAL_COMPARISON; i++)
        learn_noise(roots, &roots->attempts.items[i]);
    find_signs(roots);
}
