#include "physics/core/space.h"

void space_remove_vanished(Space *space, double time)
{
    space->next_vanishing = INFINITY;
    for (size_t i = 0; i < space->fixtures.count; i++) {
        Fixture *fixture = &space->fixtures.items[i];
        fixture->gone |= fixture->until <= time;
        if (!fixture->gone)
            space->next_vanishing = lesser(space->next_vanishing, fixture->until);
    }
    space->work += space->fixtures.count;
}
