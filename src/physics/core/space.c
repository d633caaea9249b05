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

void space_attach_link(Space *space, uint32_t index)
{
    const Link *link = &space->links.items[index];
    for (size_t i = 0; i < link_body_count(link); i++) {
        const Id body = link_body(space, link, i);
        if (!is_dynamic(space, body))
            continue;
        uint32_t *first = &space->extras.items[body].first_attachment;
        const bool is_listed = *first != NO_LINK && space->attachments.items[*first].link == index;
        if (!is_listed && SPACE_PUSH(space, space->attachments, (Attachment){index, *first}))
            *first = (uint32_t)space->attachments.count - 1;
        body_of(space, body)->needs_path = true;
    }
}

void space_add_link(Space *space, Link link, Vec anchor)
{
    link.number = link.kind == LINK_JOIN ? (uint32_t)space->public_links.count : NO_LINK;
    link.first_leg = (uint32_t)space->legs.count;
    link.leg_count = 1;
    if (!SPACE_PUSH(space, space->legs, (Leg){link.ends[0], link.ends[1], anchor}) ||
        !SPACE_PUSH(space, space->links, link))
        return;
    if (link.number != NO_LINK)
        SPACE_PUSH(space, space->public_links, (uint32_t)space->links.count - 1);
    space_attach_link(space, (uint32_t)space->links.count - 1);
}

bool are_fastened(const Space *space, Id ball, Id other)
{
    EACH_LINK (link, space, ball) {
        const Id far = link->fixture != NO_ID ? link->fixture : link->ends[link->ends[0] == ball];
        if (far == other && (link->kind == LINK_ROD || link->kind == LINK_JOIN))
            return true;
    }
    return false;
}

void space_visit_partners(const Space *space, Id body, void (*visit)(void *context, Id partner),
                          void *context)
{
    EACH_LINK (link, space, body)
        for (size_t i = 0; i < link_body_count(link); i++)
            if (link_body(space, link, i) != NO_ID)
                visit(context, link_body(space, link, i));
    /* The first source stands for them all, so that an island of n takes time n and not n^2. */
    const Sources *sources = &space->masses;
    if (!is_source(space, sources, body))
        return;
    const Source *first = &sources->list.items[sources->peg_count];
    const size_t count = first->id == body ? sources->list.count - sources->peg_count : 1;
    for (size_t i = 0; i < count; i++)
        visit(context, first[i].id);
}

double link_length(const Space *space, const Link *link, double time)
{
    double length = link->idle_length;
    for (size_t i = 0; i < link->leg_count; i++)
        length += carom_length(leg_span(space, leg_of(space, link, i), time).position);
    return length;
}
