#include "physics/sources.h"

bool sources_have_room(const Sources *sources, size_t balls, size_t pegs)
{
    return sources->constant == 0 ||
           (sources->list.count - sources->peg_count + balls <= CAROM_MAX_ATTRACTING &&
            sources->peg_count + pegs <= CAROM_MAX_ATTRACTING);
}

CaromStatus sources_list(Space *space)
{
    Sources *masses = &space->masses;
    masses->list.count = masses->peg_count = 0;
    if (masses->constant == 0)
        return CAROM_OK;
    for (Id i = 0; i < space->fixtures.count; i++)
        if (space->fixtures.items[i].mass > 0 && !space->fixtures.items[i].is_removed)
            SPACE_PUSH(space, masses->list,
                       (Source){FIRST_FIXTURE + i, space->fixtures.items[i].mass});
    masses->peg_count = masses->list.count;
    for (Id ball = 0; ball < space->bodies.count; ball++)
        if (!body_of(space, ball)->ghost)
            SPACE_PUSH(space, masses->list, (Source){ball, traits_of(space, ball)->mass});
    return sources_have_room(masses, 0, 0) ? CAROM_OK : CAROM_TOO_MANY;
}

bool sources_would_fit(const Space *space)
{
    size_t balls = 0;
    size_t pegs = 0;
    for (Id ball = 0; ball < space->bodies.count; ball++)
        balls += !body_of(space, ball)->ghost;
    for (size_t i = 0; i < space->fixtures.count; i++)
        pegs += space->fixtures.items[i].mass > 0 && !space->fixtures.items[i].is_removed;
    return sources_have_room(&(Sources){.constant = 1}, balls, pegs);
}
