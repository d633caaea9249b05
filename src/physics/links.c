#include "physics/links.h"

#include "physics/impacts/sticking.h"
#include "physics/islands/dead_straight.h"
#include "physics/islands/gather.h"

CaromStatus links_refuse(CaromWorld *world, CaromStatus status, const Link *link, double distance)
{
    world->problems.count = 0;
    const CaromProblem problem = {.status = status,
                                  .ball = public_index(&world->space, link->ends[0]),
                                  .depth = distance,
                                  .link = link->number};
    return ARRAY_PUSH(world->problems, problem) ? status : CAROM_NO_MEMORY;
}

static bool is_inside_pulley(const Space *space, const Link *string)
{
    for (size_t i = 0; i < string->leg_count && string->has_pulleys; i++) {
        const Leg *leg = leg_of(space, string, i);
        if (carom_length(leg_span(space, leg, space->now).position) <
            (1 - TOUCHING_AT_START) * body_of(space, leg->a)->radius)
            return true;
    }
    return false;
}

CaromStatus links_measure(CaromWorld *world, Link *link)
{
    Space *space = &world->space;
    if (link->kind == LINK_JOIN) {
        const Vec anchor = sticking_set_up(space, link);
        space->legs.items[link->first_leg] = (Leg){link->ends[0], link->ends[1], anchor};
        return CAROM_OK;
    }
    const double distance = link_length(space, link, space->now);
    const double radius = body_of(space, link->ends[0])->radius;
    if (link->kind == LINK_STRING && link->length >= 0 &&
        link->length < distance - TOUCHING_AT_START * radius)
        return links_refuse(world, CAROM_TOO_SHORT, link, distance);
    if (link->length < 0 || link->kind == LINK_ROD ||
        (link->kind == LINK_STRING && link->length < distance))
        link->length = distance;
    const bool has_no_direction =
        !link_is_elastic(link) && link->length - link->idle_length < CAROM_SMALLEST;
    return has_no_direction || is_inside_pulley(space, link)
               ? links_refuse(world, CAROM_INVALID, link, 0)
               : CAROM_OK;
}

void links_connect(CaromWorld *world, uint32_t index)
{
    Space *space = &world->space;
    space_attach_link(space, index);
    /* A ball stops against the pulley that its string runs over. */
    const Link string = space->links.items[index];
    for (size_t i = 0; i < string.leg_count && string.has_pulleys; i++) {
        const Leg leg = *leg_of(space, &string, i);
        space_add_link(space,
                       (Link){LINK_PULLEY, .ends = {leg.a, NO_ID}, .fixture = NO_ID,
                              .string = index, .length = body_of(space, leg.a)->radius},
                       leg.anchor);
    }
}

CaromStatus links_check_island(CaromWorld *world, const Link *link)
{
    const Space *space = &world->space;
    size_t links = 0;
    world->grid.neighbours.count = 0;
    gather_from(&world->island, link->ends[0]);
    if (space->out_of_memory)
        return CAROM_NO_MEMORY;
    EACH_PARTICLE (particle, &world->island.series)
        EACH_LINK (next, space, particle->body)
            links += next->ends[0] == particle->body && next->kind < LINK_JOIN;
    if (links > CAROM_MAX_LINKED)
        return links_refuse(world, CAROM_TOO_MANY, link, 0);
    const uint32_t straight =
        world->island.meets_pile ? NO_LINK : dead_straight_find(&world->island);
    return straight == NO_LINK
               ? CAROM_OK
               : links_refuse(world, CAROM_NO_ANSWER, &space->links.items[straight], 0);
}
