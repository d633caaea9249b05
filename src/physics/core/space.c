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

void space_connect_link(Space *space, uint32_t index)
{
    Link *link = &space->links.items[index];
    for (size_t i = 0; i < COUNT_OF(link->ends); i++) {
        if (!is_dynamic(space, link->ends[i]))
            continue;
        link->next[i] = space->extras.items[link->ends[i]].first_link;
        space->extras.items[link->ends[i]].first_link = index;
        body_of(space, link->ends[i])->needs_path = true;
    }
}

void space_add_link(Space *space, Link link)
{
    if (SPACE_PUSH(space, space->links, link))
        space_connect_link(space, (uint32_t)space->links.count - 1);
}

double link_length(const Space *space, const Link *link, double time)
{
    if (!link->has_pulleys)
        return carom_length(link_span(space, link, time).position);
    double length = link->idle_length;
    for (size_t end = 0; end < 2 && link->ends[end] != NO_ID; end++)
        length += carom_length(
            carom_sub(motion_at(space, link->ends[end], time).position, link->pulleys[end]));
    return length;
}
