#include "physics/core/space.h"

void space_remove_vanished(Space *space, double time)
{
    space->next_vanishing = INFINITY;
    EACH_FIXTURE (fixture, space) {
        fixture->gone |= fixture->until <= time;
        if (!fixture->gone)
            space->next_vanishing = lesser(space->next_vanishing, fixture->until);
    }
    space->cost += space->fixtures.count;
}

Forcing *forcing_to_change(Space *space, Id body)
{
    space_add_bodies(space, 0, true);
    return &space->forcing.items[body];
}

void space_add_bodies(Space *space, size_t count, bool needs_forcing)
{
    const size_t total = space->bodies.count + count;
    const size_t forced = needs_forcing || space->forcing.count > 0 ? total : 0;
    SPACE_RESERVE(space, space->forcing, forced);
    SPACE_RESERVE(space, space->dynamics, total);
    if (space->queue.count > 0)
        queue_reserve(space->storage, &space->queue, total);
    SPACE_RESIZE(space, space->bodies, total);
    space->dynamics.count = total;
    while (space->forcing.count < forced)
        space->forcing.items[space->forcing.count++] =
            (Forcing){.typical_mass = 1, .first_attachment = NO_LINK};
    for (Id body = (Id)(total - count); body < total; body++) {
        body_of(space, body)->radius = 1;
        space_clear_body(space, body);
    }
}

void space_clear_body(Space *space, Id body)
{
    *body_of(space, body) = (Body){.time = space->now,
                                   .radius = body_of(space, body)->radius,
                                   .mode = MODE_ABSENT,
                                   .ghost = true};
    *dynamics_of(space, body) = (Dynamics){.partner = NO_ID, .first_load = NO_LOAD, .mass = 1};
    if (body < space->forcing.count)
        space->forcing.items[body] = (Forcing){.typical_mass = 1,
                                               .first_attachment = NO_LINK,
                                               .index = forcing_of(space, body)->index};
}

void space_attach_link(Space *space, uint32_t index)
{
    Link *link = &space->links.items[index];
    if (link->is_attached)
        return;
    link->is_attached = true;
    EACH_END (body, space, link) {
        if (dynamics_of(space, body)->mass == INFINITY)
            continue;
        uint32_t *first = &forcing_to_change(space, body)->first_attachment;
        const bool is_listed = *first != NO_LINK && space->attachments.items[*first].link == index;
        if (!is_listed) {
            SPACE_PUSH(space, space->attachments, (Attachment){index, *first});
            *first = (uint32_t)space->attachments.count - 1;
        }
        body_of(space, body)->needs_path = true;
    }
}

void space_add_link(Space *space, Link link, Vec anchor)
{
    link.number = link.kind == LINK_JOIN ? (uint32_t)space->public_links.count : NO_LINK;
    link.first_leg = (uint32_t)space->legs.count;
    link.leg_count = 1;
    SPACE_PUSH(space, space->legs, (LinkLeg){.leg = {link.ends[0], link.ends[1], anchor}});
    SPACE_PUSH(space, space->links, link);
    if (link.number != NO_LINK)
        SPACE_PUSH(space, space->public_links, (uint32_t)space->links.count - 1);
    space_attach_link(space, (uint32_t)space->links.count - 1);
}

void space_detach_link(Space *space, uint32_t index)
{
    Link *link = &space->links.items[index];
    link->is_attached = false;
    EACH_END (body, space, link) {
        for (uint32_t *at = &space->forcing.items[body].first_attachment; *at != NO_LINK;) {
            Attachment *attachment = &space->attachments.items[*at];
            if (attachment->link == index)
                *at = attachment->next;
            else
                at = &attachment->next;
        }
    }
}

void space_remove_link(Space *space, uint32_t index)
{
    const Link *link = &space->links.items[index];
    if (link->number != NO_LINK)
        space->public_links.items[link->number] = NO_LINK;
    space_detach_link(space, index);
    space_remove_stops(space, index);
}

void space_remove_stops(Space *space, uint32_t index)
{
    const Link *link = &space->links.items[index];
    for (size_t i = 0; i < link_body_count(link) && link->has_pulleys; i++)
        EACH_LINK (stop, space, link_body(space, link, i))
            if (stop->kind == LINK_PULLEY && stop->string == index)
                space_detach_link(space, link_index(space, stop));
}

Fixture fixture_now(const Space *space, const Fixture *fixture)
{
    const Vec shift = motion_or_ground(space, fixture->carrier, space->now).position;
    Fixture now = *fixture;
    now.start = carom_add(now.start, shift);
    now.end = carom_add(now.end, shift);
    return now;
}

/* What would press a mover across a smooth track is left out, since the track takes all of it. */
static Vec effective_part(const Space *space, Id body, Vec vector)
{
    if (!is_mover(space, body) || mover_of(space, body)->is_on_rod ||
        mover_of(space, body)->def.track_friction > 0)
        return vector;
    const Vec track = mover_of(space, body)->track;
    return carom_scale(track, carom_dot(vector, track));
}

Vec space_gravity_on(const Space *space, Id body)
{
    return carom_add(effective_part(space, body, space->gravity),
                     forcing_of(space, body)->acceleration);
}

void space_refresh_body(Space *space, Id body)
{
    const Forcing *forcing = forcing_of(space, body);
    Dynamics *dynamics = dynamics_of(space, body);
    dynamics->free_acceleration =
        is_massless(space, body)
            ? (Vec){0, 0}
            : carom_add(
                  space_gravity_on(space, body),
                  carom_div(effective_part(space, body, forcing->forces.force), dynamics->mass));
    const bool is_attracted = space->masses.constant > 0 && !is_mover(space, body);
    body_of(space, body)->needs_path = forces_vary(&forcing->forces) ||
                                       forcing->first_attachment != NO_LINK || is_attracted ||
                                       is_massless(space, body);
}

bool are_fastened(const Space *space, Id ball, Id other)
{
    EACH_LINK (link, space, ball)
        if ((link->kind == LINK_ROD || link->kind == LINK_JOIN) &&
            (link_is_lever(link) ? link_has_body(space, link, other)
                                 : link_far_end(link, ball) == other))
            return true;
    return false;
}

bool sources_make_room(Space *space, Sources *sources, size_t balls, size_t pegs)
{
    if (sources->constant == 0 || balls + pegs == 0)
        return true;
    if (sources->list.count - sources->peg_count + balls > CAROM_MAX_ATTRACTING ||
        sources->peg_count + pegs > CAROM_MAX_ATTRACTING)
        return false;
    SPACE_RESERVE(space, sources->list, sources->list.count + balls + pegs);
    return true;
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

static void list_sources(Space *space, Sources *sources)
{
    sources->list.count = sources->peg_count = 0;
    if (sources->constant == 0 || (sources->is_electric && !space->has_charges))
        return;
    for (Id peg = FIRST_FIXTURE; peg < FIRST_FIXTURE + space->fixtures.count; peg++)
        if (strength_of(space, sources, peg) != 0)
            SPACE_PUSH(space, sources->list, (Source){peg, strength_of(space, sources, peg)});
    sources->peg_count = sources->list.count;
    for (Id ball = 0; ball < space->bodies.count; ball++)
        if (strength_of(space, sources, ball) != 0)
            SPACE_PUSH(space, sources->list, (Source){ball, strength_of(space, sources, ball)});
}

void sources_list(Space *space)
{
    list_sources(space, &space->masses);
    list_sources(space, &space->charges);
}

/* The first source stands for them all, so that an island of n takes time n and not n^2. */
static void visit_sources(const Sources *sources, Id body, void (*visit)(void *context, Id partner),
                          void *context)
{
    const Source *first = &sources->list.items[sources->peg_count];
    const size_t count = first->id == body ? sources->list.count - sources->peg_count : 1;
    for (size_t i = 0; i < count; i++)
        visit(context, first[i].id);
}

void space_visit_partners(const Space *space, Id body, void (*visit)(void *context, Id partner),
                          void *context)
{
    EACH_LINK (link, space, body)
        EACH_END (partner, space, link)
            visit(context, partner);
    if (is_source(space, &space->masses, body))
        visit_sources(&space->masses, body, visit, context);
    if (is_source(space, &space->charges, body))
        visit_sources(&space->charges, body, visit, context);
}

bool space_formula_suits(const Space *space, CaromFormula formula, bool is_vector, unsigned allowed)
{
    return formula == 0 || (formula <= space->formulas.count &&
                            formula_of(space, formula)->is_vector == is_vector &&
                            (formula_of(space, formula)->reads & ~allowed) == 0);
}

uint32_t space_new_path(Space *space)
{
    const uint32_t spare = space->spare_path;
    if (spare != NO_ID) {
        space->spare_path = space->paths.items[spare].next;
        return spare;
    }
    SPACE_RESERVE(space, space->paths, space->paths.count + 1);
    return (uint32_t)space->paths.count++;
}

double link_length(const Space *space, const Link *link, double time)
{
    double length = link->idle_length;
    for (size_t i = 0; i < (link_is_lever(link) ? 1 : link->leg_count); i++)
        length += carom_length(leg_span(space, leg_of(space, link, i), time).position);
    return length;
}
