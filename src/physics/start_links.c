#include "physics/start.h"

#include "physics/impacts/sticking.h"
#include "physics/islands/dead_straight.h"
#include "physics/islands/gather.h"

bool start_needs_extras(const CaromWorld *world)
{
    const Space *space = &world->space;
    bool needs = space->extras.count + space->links.count + space->movers.count > 0 ||
                 world->def.attraction > 0;
    for (size_t i = 0; i < space->fixtures.count; i++) {
        const Fixture *fixture = &space->fixtures.items[i];
        needs |= fixture->sticky || fixture->temperature >= 0 ||
                 fixture->static_friction != CAROM_FROM_BALL || fixture->shape == SHAPE_ARC;
    }
    return needs;
}

static CaromStatus refuse(CaromWorld *world, CaromStatus status, uint32_t link, double distance)
{
    world->problems.count = 0;
    const CaromProblem problem = {.status = status,
                                  .ball = world->space.links.items[link].ends[0],
                                  .depth = distance,
                                  .link = world->space.links.items[link].number};
    return ARRAY_PUSH(world->problems, problem) ? status : CAROM_NO_MEMORY;
}

/* A ball stops against the pulley that its string runs over. False if it starts inside one. */
static bool add_pulley_stops(Space *space, uint32_t string)
{
    for (size_t i = 0; i < space->links.items[string].leg_count; i++) {
        const Leg leg = *leg_of(space, &space->links.items[string], i);
        const double radius = body_of(space, leg.a)->radius;
        if (carom_length(leg_span(space, &leg, space->now).position) <
            (1 - TOUCHING_AT_START) * radius)
            return false;
        space_add_link(
            space, (Link){LINK_PULLEY, .ends = {leg.a, NO_ID}, .fixture = NO_ID, .length = radius},
            leg.anchor);
    }
    return true;
}

static CaromStatus connect_link(CaromWorld *world, uint32_t index)
{
    Space *space = &world->space;
    Link *link = &space->links.items[index];
    if (link->kind == LINK_JOIN) {
        const Vec anchor = sticking_set_up(space, link);
        space->legs.items[link->first_leg] = (Leg){link->ends[0], link->ends[1], anchor};
    } else {
        const double distance = link_length(space, link, space->now);
        const double radius = body_of(space, link->ends[0])->radius;
        if (link->kind == LINK_STRING && link->length >= 0 &&
            link->length < distance - TOUCHING_AT_START * radius)
            return refuse(world, CAROM_TOO_SHORT, index, distance);
        if (link->length < 0 || (link->kind == LINK_STRING && link->length < distance))
            link->length = distance;
    }
    for (size_t i = 0; i < link_constraint_count(space, link); i++) {
        const Constraint next = link_constraint(space, link, i, space->now);
        if (!next.is_flat && next.length < CAROM_SMALLEST)
            return refuse(world, CAROM_INVALID, index, 0);
        world->starts_with_impact |= (next.is_two_sided || next.gap <= next.tolerance) &&
                                     (next.is_two_sided ? fabs(next.speed) : -next.speed) >
                                         constraint_resting_speed(space, &next, TYPED_REST);
    }
    space_attach_link(space, index);
    return !link->has_pulleys || add_pulley_stops(space, index)
               ? CAROM_OK
               : refuse(world, CAROM_INVALID, index, 0);
}

CaromStatus start_attraction(Space *space)
{
    for (Id ball = 0; ball < space->ball_count && space->masses.constant > 0; ball++) {
        Body *body = body_of(space, ball);
        body->needs_path = true;
        if (!body->ghost &&
            space->masses.list.count - space->masses.peg_count == CAROM_MAX_ATTRACTING)
            return CAROM_TOO_MANY;
        if (!body->ghost &&
            !ARRAY_PUSH(space->masses.list, (Source){ball, traits_of(space, ball)->mass}))
            return CAROM_NO_MEMORY;
    }
    return CAROM_OK;
}

CaromStatus start_links(CaromWorld *world)
{
    Space *space = &world->space;
    for (Id body = 0; body < space->extras.count; body++)
        space->extras.items[body].origin = body_of(space, body)->position;
    CaromStatus status = CAROM_OK;
    for (uint32_t i = 0; i < space->public_links.count && status == CAROM_OK; i++)
        status = connect_link(world, i);
    start_pistons(world);

    return status;
}

/* Marks the members as seen, in their `participant`. */
static CaromStatus check_island(CaromWorld *world, uint32_t first)
{
    const Space *space = &world->space;
    size_t links = 0;
    world->grid.neighbours.count = 0;
    gather_from(&world->island, space->links.items[first].ends[0]);
    if (space->out_of_memory)
        return CAROM_NO_MEMORY;
    EACH_PARTICLE (particle, &world->island.series) {
        traits_of(space, particle->body)->participant = 1;
        EACH_LINK (link, space, particle->body)
            links += link->ends[0] == particle->body && link->kind < LINK_JOIN;
    }
    if (links > CAROM_MAX_LINKED)
        return refuse(world, CAROM_TOO_MANY, first, 0);
    const uint32_t straight = dead_straight_find(&world->island);
    return straight == NO_LINK ? CAROM_OK : refuse(world, CAROM_NO_ANSWER, straight, 0);
}

CaromStatus start_check_islands(CaromWorld *world)
{
    const Space *space = &world->space;
    CaromStatus status = CAROM_OK;
    for (uint32_t i = 0; i < space->public_links.count && status == CAROM_OK; i++)
        if (traits_of(space, space->links.items[i].ends[0])->participant == 0)
            status = check_island(world, i);
    for (Id body = 0; body < space->bodies.count && space->links.count > 0; body++)
        traits_of(space, body)->participant = 0;
    return status;
}
