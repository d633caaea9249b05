#include "physics/objects/sources.h"

bool sources_have_room(const Sources *sources, size_t balls, size_t pegs)
{
    return sources->constant == 0 ||
           (sources->list.count - sources->peg_count + balls <= CAROM_MAX_ATTRACTING &&
            sources->peg_count + pegs <= CAROM_MAX_ATTRACTING);
}

static double strength_of(const Space *space, const Sources *sources, Id id)
{
    if (is_fixture(id)) {
        const Fixture *peg = fixture_of(space, id);
        const double own = sources->is_electric ? peg->charge : peg->mass;
        return peg->is_removed ? 0 : own;
    }
    const double own =
        sources->is_electric ? forcing_of(space, id)->forces.charge : dynamics_of(space, id)->mass;
    return body_of(space, id)->ghost ? 0 : own;
}

static bool list(Space *space, Sources *sources)
{
    sources->list.count = sources->peg_count = 0;
    if (sources->constant == 0 || (sources->is_electric && !space->has_charges))
        return true;
    for (Id peg = FIRST_FIXTURE; peg < FIRST_FIXTURE + space->fixtures.count; peg++)
        if (strength_of(space, sources, peg) != 0)
            SPACE_PUSH(space, sources->list, (Source){peg, strength_of(space, sources, peg)});
    sources->peg_count = sources->list.count;
    for (Id ball = 0; ball < space->bodies.count; ball++)
        if (strength_of(space, sources, ball) != 0)
            SPACE_PUSH(space, sources->list, (Source){ball, strength_of(space, sources, ball)});
    return sources_have_room(sources, 0, 0);
}

CaromStatus sources_refuse(Space *space, const Sources *sources, Id culprit)
{
    return space_refuse(space, sources->is_electric ? CAROM_MANY_CHARGES : CAROM_MANY_MASSES,
                        culprit);
}

CaromStatus sources_list(Space *space)
{
    const bool masses_fit = list(space, &space->masses);
    if (list(space, &space->charges) && masses_fit)
        return CAROM_OK;
    const Sources *full = masses_fit ? &space->charges : &space->masses;
    const size_t first_extra =
        CAROM_MAX_ATTRACTING + (full->peg_count > CAROM_MAX_ATTRACTING ? 0 : full->peg_count);
    return sources_refuse(space, full, full->list.items[first_extra].id);
}

bool sources_would_fit(const Space *space, const Sources *sources)
{
    size_t balls = 0;
    size_t pegs = 0;
    for (Id ball = 0; ball < space->bodies.count; ball++)
        balls += strength_of(space, sources, ball) != 0;
    for (Id peg = FIRST_FIXTURE; peg < FIRST_FIXTURE + space->fixtures.count; peg++)
        pegs += strength_of(space, sources, peg) != 0;
    return sources_have_room(&(Sources){.constant = 1}, balls, pegs);
}
