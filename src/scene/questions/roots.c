#include "scene/questions/roots.h"

/* A range is first cut into so many parts. With none, it takes so many steps outward, each way. */
enum { PARTS = 48, STEPS_OUTWARD = 60, MOST_PROBES = 6000 };

/* As shares of the unknown's size: how closely a root is found, a best value or the edge of the
 * values that have a result; and how wide a run of zeros may be and still count as one root. */
static const double ROOT_WIDTH = 1e-11;
static const double BEST_WIDTH = 1e-8;
static const double ONE_ROOT = 1e-4;
/* As a share of the scale of the numbers that went into a result. */
static const double ROUNDING = 1e-12;

static double size_at(const Roots *roots, double at)
{
    const double span =
        isnan(roots->low) ? fabs(roots->own) + (roots->own == 0) : roots->high - roots->low;
    return greater(fabs(at), 1e-6 * span);
}

static bool is_narrow(const Roots *roots, const Attempt *low, const Attempt *high, double share)
{
    return high->at - low->at <= share * size_at(roots, low->at);
}

static bool is_equation(const Roots *roots)
{
    return roots->kind == GOAL_COMPARISON && roots->holds_at == SIDES_MET;
}

/* Something lies between two probes whose outcomes differ. */
static int outcome(const Roots *roots, const Attempt *probe)
{
    static const unsigned SIDES[] = {SIDES_BELOW, SIDES_MET, SIDES_ABOVE};
    if (isnan(probe->miss) || roots->kind != GOAL_COMPARISON)
        return isnan(probe->miss) ? 2 : 0;
    return is_equation(roots) ? probe->sign : (roots->holds_at & SIDES[probe->sign + 1]) != 0;
}

static const Attempt *best_probe(const Roots *roots)
{
    const Attempt *best = NULL;
    for (size_t i = 0; i < roots->probes.count; i++)
        if (roots->probes.items[i].miss < (best ? best->miss : INFINITY))
            best = &roots->probes.items[i];
    return best;
}

/* Whether the probe is lower than both its neighbours, and the dip may reach down to the level. */
static bool may_reach(const Roots *roots, const Attempt *probe, double level)
{
    const double sign = roots->kind == GOAL_COMPARISON ? probe->sign : 1;
    const double rises[] = {sign * (probe[-1].miss - probe->miss),
                            sign * (probe[1].miss - probe->miss)};
    return rises[0] > 0 && rises[1] >= 0 &&
           sign * probe->miss - 4 * greater(rises[0], rises[1]) < level;
}

static double undecided(const Roots *roots)
{
    const Attempt *probes = roots->probes.items;
    const bool seeks_best = roots->kind != GOAL_COMPARISON;
    const Attempt *best = seeks_best ? best_probe(roots) : NULL;
    for (size_t i = 1; i < roots->probes.count; i++) {
        const Attempt *probe = &probes[i];
        const bool is_rough = seeks_best || isnan(probe->miss + probe[-1].miss);
        const bool is_beside_best =
            (i == 1 && best == probes) || (i + 1 == roots->probes.count && best == probe);
        if ((outcome(roots, probe - 1) != outcome(roots, probe) || is_beside_best) &&
            !is_narrow(roots, probe - 1, probe, is_rough ? BEST_WIDTH : ROOT_WIDTH))
            return (probe[-1].at + probe->at) / 2;
        if (i + 1 < roots->probes.count && may_reach(roots, probe, best ? best->miss : 0) &&
            !is_narrow(roots, probe - 1, probe + 1, seeks_best ? BEST_WIDTH : ROOT_WIDTH))
            return (probe->at +
                    probe[probe->at - probe[-1].at > probe[1].at - probe->at ? -1 : 1].at) /
                   2;
    }
    return NAN;
}

static double outward(const Roots *roots, size_t index)
{
    const size_t step = (index + 1) / 2;
    const double distance = step == 0 ? 0 : 0.0437 * pow(1.4, (double)step - 1);
    return roots->own + (index % 2 ? 1 : -1) * distance * (fabs(roots->own) + (roots->own == 0));
}

double roots_next(Roots *roots)
{
    const bool has_range = !isnan(roots->low);
    if (has_range && roots->spread <= PARTS) {
        const double share = (double)roots->spread++ / PARTS;
        return roots->low * (1 - share) + roots->high * share;
    }
    if (!has_range && (roots->spread < 3 || roots->spread % 2 == 0))
        return outward(roots, roots->spread++);
    const Attempt *best = roots->kind != GOAL_COMPARISON ? best_probe(roots) : NULL;
    const bool goes_outward = !has_range && roots->spread <= (size_t)2 * STEPS_OUTWARD;
    if (goes_outward && best &&
        (best == roots->probes.items || best + 1 == ARRAY_END(roots->probes)))
        return outward(roots, roots->spread++);
    const double next = roots->probes.count < MOST_PROBES ? undecided(roots) : NAN;
    if (isnan(next) && goes_outward && isnan(roots_solution(roots, &(size_t){0})))
        return outward(roots, roots->spread++);
    return next;
}

bool roots_take(Roots *roots, double at, Evaluation result)
{
    const double miss = roots->kind == GOAL_LARGEST ? -result.value : result.value;
    const Attempt probe = {at, miss,
                           (miss > ROUNDING * result.scale) - (miss < -ROUNDING * result.scale)};
    if (!ARRAY_PUSH(roots->probes, probe))
        return false;
    size_t place = roots->probes.count - 1;
    for (; place > 0 && roots->probes.items[place - 1].at > at; place--)
        roots->probes.items[place] = roots->probes.items[place - 1];
    roots->probes.items[place] = probe;
    return true;
}

/* Across a root the step shrinks with the gap. Across a jump or a pole it does not. */
static bool is_continuous(const Roots *roots, const Attempt *low)
{
    const Attempt *const end = ARRAY_END(roots->probes);
    const double far = 1e6 * (low[1].at - low->at);
    const Attempt *before = low;
    const Attempt *after = low + 1;
    while (before > roots->probes.items && !isnan(before[-1].miss) && low->at - before->at < far)
        before--;
    while (after + 1 < end && !isnan(after[1].miss) && after->at - low->at < far)
        after++;
    return fabs(low[1].miss - low->miss) <= 0.01 * (fabs(after->miss) + fabs(before->miss));
}

/* An equation that holds over a stretch has a solution where it begins to, and where it stops. */
static double solution_in_zeros(const Roots *roots, size_t *index)
{
    const Attempt *probes = roots->probes.items;
    const size_t first = *index - 1;
    const bool begins = first == 0 || outcome(roots, &probes[first - 1]) != 0;
    while (*index < roots->probes.count && outcome(roots, &probes[*index]) == 0)
        ++*index;
    const size_t last = *index - 1;
    if (begins && is_narrow(roots, &probes[first], &probes[last], ONE_ROOT))
        return first == 0 || *index == roots->probes.count
                   ? probes[first == 0 ? 0 : last].at
                   : (probes[first].at + probes[last].at) / 2;
    if (begins && first > 0 && !isnan(probes[first - 1].miss)) {
        *index = first + 1;
        return probes[first].at;
    }
    return *index < roots->probes.count && !isnan(probes[*index].miss) ? probes[last].at : NAN;
}

static double solution_at(const Roots *roots, size_t *index)
{
    const Attempt *probe = &roots->probes.items[(*index)++];
    if (is_equation(roots) && outcome(roots, probe) == 0)
        return solution_in_zeros(roots, index);
    if (*index == roots->probes.count || isnan(probe->miss + probe[1].miss))
        return NAN;
    if (!is_equation(roots))
        return outcome(roots, probe) != outcome(roots, probe + 1)
                   ? probe[outcome(roots, probe + 1)].at
                   : NAN;
    if (probe->sign * probe[1].sign < 0 && is_continuous(roots, probe))
        return probe->at + (probe[1].at - probe->at) * probe->miss / (probe->miss - probe[1].miss);
    const bool touches = *index > 1 && may_reach(roots, probe, 0) &&
                         is_narrow(roots, probe - 1, probe + 1, ROOT_WIDTH) &&
                         is_continuous(roots, probe - 1) && is_continuous(roots, probe);
    return touches ? probe->at : NAN;
}

double roots_solution(const Roots *roots, size_t *index)
{
    if (roots->kind != GOAL_COMPARISON) {
        const Attempt *best = (*index)++ == 0 ? best_probe(roots) : NULL;
        const bool runs_away =
            best && isnan(roots->low) &&
            (best == roots->probes.items || best + 1 == ARRAY_END(roots->probes));
        return best && !runs_away ? best->at : NAN;
    }
    double solution = NAN;
    while (isnan(solution) && *index < roots->probes.count)
        solution = solution_at(roots, index);
    return solution;
}
