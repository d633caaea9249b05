#include "render/graphs/axis.h"

#include "base/number.h"
#include "base/numeric.h"

#include <stdlib.h>

/* Its `per_cell` is INFINITY if the range does not fit, or there would be only one tick. */
static Axis try_axis(double low, double high, int cells, double step, int gap)
{
    const double per_cell = step / gap;
    const double first = floor(low / per_cell + 1e-6);
    const double spare = cells - 1 - (ceil(high / per_cell - 1e-6) - first);
    const double start = low == 0 ? first : first - (high == 0 ? spare : floor(spare / 2));
    const int first_tick = (int)(ceil(start / gap) * gap - start);
    return (Axis){start * per_cell,
                  spare >= 0 && first_tick + gap < cells ? per_cell : INFINITY,
                  cells,
                  first_tick,
                  gap,
                  1,
                  1};
}

Axis axis_fit(double low, double high, int cells, int least_gap, int most_gap)
{
    high = high > low ? high : low + greater(fabs(low), 1);
    const double spaces = greater(cells - 1, 1);
    Axis best = {low, INFINITY, cells, 0, (int)spaces, 1, 1};
    for (int gap = least_gap; gap <= most_gap; gap++) {
        double step = number_round_down((high - low) / spaces * gap);
        for (int tries = 0; tries < 4; tries++) {
            const Axis axis = try_axis(low, high, cells, step, gap);
            best = axis.per_cell < best.per_cell ? axis : best;
            step = number_round_up(1.5 * step);
        }
    }
    best.per_cell = best.per_cell < INFINITY ? best.per_cell : (high - low) / spaces;
    const double size = greater(fabs(low), fabs(high));
    best.factor = size < 1e-2 || size >= 1e5 ? pow(1000, floor(log10(size) / 3)) : 1;
    return best;
}

Line axis_tick_text(const Axis *axis, int cell)
{
    const double value = axis->low + cell * axis->per_cell;
    const double step = axis->tick_gap * axis->per_cell;
    const int digits = (int)clamp(log10(fabs(value) / step) + 2, 3, 9);
    return line_of("%s",
                   number_brief(fabs(value) < 1e-6 * step ? 0 : value / axis->factor, digits).text);
}

/* A factor becomes an everyday prefix if the unit takes one, and otherwise a power of ten. */
Line axis_title(const Axis *axis, const char *label, const char *unit)
{
    const long power = lround(log10(axis->factor));
    const char *prefix = number_prefix((int)(power / 3), unit);
    const Line shown =
        prefix ? line_of("%s%s", prefix, unit)
               : line_of("%s%s%s", number_in_powers(axis->factor, 1).text, *unit ? " " : "", unit);
    return *shown.text ? line_of("%s (%s)", label, number_unit(shown.text).text)
                       : line_of("%s", label);
}
