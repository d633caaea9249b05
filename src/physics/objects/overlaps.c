#include "physics/objects/overlaps.h"

#include "physics/broadphase/neighbours.h"

/* `distance` is from a ball's centre to the other's surface. Returns the depth, or 0 if they count
 * as touching. */
static double overlap(double distance, double radius, double other_radius)
{
    const double depth = radius - distance;
    const double size = radius > 0 ? lesser(radius, other_radius) : GAP_NOISE * other_radius;
    return depth > TOUCHING_AT_START * (1 + GAP_NOISE) * size ? depth : 0;
}

static double overlap_with_fixture(const Fixture *fixture, Vec position, double radius)
{
    return fixture->gone ? 0
                         : overlap(fixture_distance(fixture, position), radius,
                                   is_peg(fixture) ? fixture->radius : radius);
}

static CaromStatus refuse(CaromWorld *world, size_t ball, CaromKind kind, size_t other,
                          double depth)
{
    world->problems.count = 0;
    return ARRAY_TRY_PUSH(world->problems,
                          (CaromProblem){CAROM_OVERLAP, kind, ball, other, .depth = depth})
               ? CAROM_OVERLAP
               : CAROM_NO_MEMORY;
}

CaromStatus overlaps_refuse_ball(CaromWorld *world, const CaromBallDef *def, size_t index, Id self)
{
    const Space *space = &world->space;
    world->nearby.count = 0;
    if (!def->ghost)
        query_balls(&world->grid, (Capsule){def->position, def->position, def->radius}, false,
                    &world->nearby);
    for (size_t i = 0; i < world->nearby.count; i++) {
        const Id other = world->nearby.items[i];
        const Body *body = body_of(space, other);
        const double depth = overlap(
            carom_length(carom_sub(motion_of(space, other).position, def->position)) - body->radius,
            def->radius, body->radius);
        if (depth > 0 && other != self && !body->ghost)
            return refuse(world, index, CAROM_BALL, public_index(space, other), depth);
    }
    for (size_t i = 0; i < space->fixtures.count; i++) {
        const Fixture *fixture = &space->fixtures.items[i];
        const double depth = overlap_with_fixture(
            fixture, carom_sub(def->position, fixture_shift(space, fixture)), def->radius);
        if (depth > 0)
            return refuse(world, index, shape_kind(fixture->shape), fixture->number, depth);
    }
    return CAROM_OK;
}

CaromStatus overlaps_refuse_fixture(CaromWorld *world, const Fixture *fixture)
{
    const Space *space = &world->space;
    query_balls(&world->grid, (Capsule){fixture->start, fixture->end, fixture->radius}, true,
                &world->nearby);
    for (size_t i = 0; i < world->nearby.count; i++) {
        const Id ball = world->nearby.items[i];
        const double depth = overlap_with_fixture(fixture, motion_of(space, ball).position,
                                                  body_of(space, ball)->radius);
        if (depth > 0)
            return refuse(world, public_index(space, ball), shape_kind(fixture->shape),
                          fixture->number, depth);
    }
    return CAROM_OK;
}
