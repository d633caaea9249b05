#include "physics/islands/blame.h"

#include "physics/forces/table.h"
#include "physics/islands/gather.h"

/* In natural times, about one contact step. Over it, a force may change by that share of the
 * island's forces. */
static const double LOOK_AHEAD = 0.005;
static const double MOST_CHANGE = 0.1;

/* Whether an impact has ended the last step before its time. */
static bool was_cut_short(const Island *island)
{
    EACH_PARTICLE (particle, &island->series)
        if (body_of(island->space, particle->body)->mode == MODE_SERIES)
            return path_of(island->space, particle->body)->end > island->space->now;
    return false;
}

/* Whether contact steps can follow the forces. Looking ahead moves the clock and the places, so it
 * tells nothing about a formula that reads a velocity. */
static bool forces_change_slowly(const Island *island)
{
    const Space *space = island->space;
    const unsigned foreseen = READS_TIME | READS_PLACE | READS_BODY;
    if (formula_of(space, island->series.formula)->reads & ~foreseen)
        return false;
    const ProbeRequest present = {.time = space->now};
    const ProbeRequest later = {
        .time = space->now, .ahead = LOOK_AHEAD / island->rate + ACCELERATION_NOISE * space->now};
    EACH_PARTICLE (particle, &island->series) {
        if (particle->inverse_mass == 0)
            continue;
        const Probe probe = forces_probe(space, particle->body, later);
        const Vec change =
            carom_sub(probe.force, forces_probe(space, particle->body, present).force);
        if (probe.broken != 0 || !(manhattan_length(change) * particle->inverse_mass <=
                                   MOST_CHANGE * island->acceleration_scale))
            return false;
    }
    return true;
}

bool blame_formula(const Island *island, bool is_in_debt)
{
    Space *space = island->space;
    const CaromFormula formula = island->series.formula;
    if (formula == 0 || forces_change_slowly(island))
        return space->fault != CAROM_OK;
    const double gain_in_a_tick = island->acceleration_scale * DBL_EPSILON * space->now;
    if (is_in_debt && !was_cut_short(island) &&
        (formula_of(space, formula)->has_switches || gather_size(island).contacts == 0))
        space_blame(space, formula, CAROM_TOO_STIFF);
    else if (gain_in_a_tick > ACCELERATION_NOISE * island->speed_scale && island->speed_scale > 0)
        space_blame(space, formula, CAROM_NOT_FINITE);
    return space->fault != CAROM_OK;
}
