#include "physics/start_links.h"

#include "physics/events/sticking.h"
#include "physics/groups/dead_straight.h"
#include "physics/start_movers.h"

bool start_needs_extras(const CaromWorld *world)
{
    const Space *space = &world->space;
    bool needs =
        space->extras.count + space->links.count + space->movers.count > 0 || space->attraction > 0;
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
                                  .link = link};
    return ARRAY_PUSH(world->problems, problem) ? status : CAROM_NO_MEMORY;
}

static CaromStatus connect_link(CaromWorld *world, uint32_t index)
{
    Space *space = &world->space;
    Link *link = &space->links.items[index];
    if (link->kind == LINK_JOIN) {
        *link = sticking_link(space, link->ends[0],
                              link->fixture != NO_ID ? link->fixture : link->ends[1]);
    } else {
        const double distance = link_length(space, link, 0);
        const double radius = body_of(space, link->ends[0])->radius;
        if (link->kind == LINK_STRING && link->length >= 0 &&
            link->length < distance - TOUCHING_AT_START * radius)
            return refuse(world, CAROM_TOO_SHORT, index, distance);
        if (link->length < 0 || (link->kind == LINK_STRING && link->length < distance))
            link->length = distance;
    }
    Constraint constraints[MOST_LINK_CONSTRAINTS];
    const size_t count = constraints_of_link(space, index, 0, constraints);
    for (const Constraint *next = constraints; next < constraints + count; next++) {
        if (next->shape != CONSTRAINT_LINE &&
            (next->length < CAROM_SMALLEST ||
             (next->part > 0 && next->gap < -TOUCHING_AT_START * next->length)))
            return refuse(world, CAROM_INVALID, index, 0);
        world->starts_with_impact |=
            (next->is_two_sided || next->gap <= constraint_tolerance(space, next)) &&
            (next->is_two_sided ? fabs(next->speed) : -next->speed) >
                constraint_resting_speed(space, next, TYPED_REST);
    }
    space_connect_link(space, index);
    return CAROM_OK;
}

CaromStatus start_attraction(Space *space)
{
    for (Id ball = 0; ball < space->ball_count && space->attraction > 0; ball++) {
        Body *body = body_of(space, ball);
        body->needs_path = true;
        if (!body->ghost && space->attracting.count == CAROM_MAX_ATTRACTING)
            return CAROM_TOO_MANY;
        if (!body->ghost && !ARRAY_PUSH(space->attracting, ball))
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
    world->given_links = (uint32_t)space->links.count;
    for (uint32_t i = 0; i < world->given_links && status == CAROM_OK; i++)
        status = connect_link(world, i);
    start_pistons(world);
    world->own_links = (uint32_t)space->links.count - world->given_links;
    return status;
}

typedef struct {
    IdList found; /* a queue for a breadth-first search */
    ARRAY(bool) seen;
} Search;

/* Returns how many links there are in the body's connected group, not counting joins. */
static size_t count_links(const Space *space, Id body, Search *search)
{
    size_t links = 0;
    search->found.count = 0;
    search->found.items[search->found.count++] = body;
    search->seen.items[body] = true;
    for (size_t next = 0; next < search->found.count; next++) {
        const Id member = search->found.items[next];
        EACH_LINK (i, space, member) {
            const Link *link = &space->links.items[i];
            const Id other = link_other_end(link, member);
            links += link->ends[0] == member && link->kind < LINK_JOIN;
            if (is_dynamic(space, other) && !search->seen.items[other]) {
                search->seen.items[other] = true;
                search->found.items[search->found.count++] = other;
            }
        }
    }
    return links;
}

static CaromStatus check_group(CaromWorld *world, uint32_t link, Search *search)
{
    const Id body = world->space.links.items[link].ends[0];
    if (search->seen.items[body])
        return CAROM_OK;
    if (count_links(&world->space, body, search) > CAROM_MAX_LINKED)
        return refuse(world, CAROM_TOO_MANY, link, 0);
    world->grid.neighbours.count = 0;
    const uint32_t straight = dead_straight_find(&world->group, body);
    return straight == NO_LINK ? CAROM_OK : refuse(world, CAROM_NO_ANSWER, straight, 0);
}

CaromStatus start_check_groups(CaromWorld *world)
{
    const size_t bodies = world->space.bodies.count;
    if (world->given_links == 0)
        return CAROM_OK;
    Search search = {0};
    CaromStatus status = ARRAY_RESERVE(search.found, bodies) && ARRAY_RESIZE(search.seen, bodies)
                             ? CAROM_OK
                             : CAROM_NO_MEMORY;
    for (size_t i = 0; i < search.seen.count; i++)
        search.seen.items[i] = false;
    for (uint32_t i = 0; i < world->given_links && search.seen.items && status == CAROM_OK; i++)
        status = check_group(world, i, &search);
    ARRAY_FREE(search.found);
    ARRAY_FREE(search.seen);
    return status;
}
