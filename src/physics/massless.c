#include "physics/massless.h"

/* Bodies are marked in their `participant`, which is free between events. */
static void list(CaromWorld *world, Id body)
{
    Space *space = &world->space;
    if (is_dynamic(space, body) && traits_of(space, body)->participant == 0 &&
        SPACE_PUSH(space, world->nearby, body))
        traits_of(space, body)->participant = 1;
}

/* Lists the ball's group, and returns its least mass. */
static double list_group(CaromWorld *world, Id ball)
{
    const Space *space = &world->space;
    double least = INFINITY;
    size_t next = world->nearby.count;
    for (list(world, ball); next < world->nearby.count; next++) {
        const Id body = world->nearby.items[next];
        least = is_massless(space, body) ? least : lesser(least, traits_of(space, body)->mass);
        EACH_LINK (link, space, body)
            for (size_t i = 0; i < link_body_count(link) && link->kind != LINK_READS; i++)
                list(world, link_body(space, link, i));
    }
    return least;
}

Id massless_find_scales(CaromWorld *world)
{
    Space *space = &world->space;
    Id lone = NO_ID;
    world->nearby.count = 0;
    for (Id ball = 0; ball < space->extras.count && space->has_massless; ball++) {
        const size_t first = world->nearby.count;
        const double least = is_massless(space, ball) ? list_group(world, ball) : INFINITY;
        for (size_t i = first; i < world->nearby.count; i++)
            space->extras.items[world->nearby.items[i]].typical_mass = least < INFINITY ? least : 1;
        lone = lone == NO_ID && world->nearby.count > first && least == INFINITY ? ball : lone;
    }
    for (size_t i = 0; i < world->nearby.count; i++)
        traits_of(space, world->nearby.items[i])->participant = 0;
    return lone;
}
