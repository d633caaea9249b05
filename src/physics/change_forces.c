/* Changing the forces on balls, their temperature, and the settings of a world. */
#include "physics/build.h"
#include "physics/change.h"
#include "physics/core/maxwell.h"
#include "physics/sources.h"
#include "physics/stepped.h"

static bool forces_equal(const CaromForcesDef *a, const CaromForcesDef *b)
{
    return vec_equal(a->force, b->force) && a->static_friction == b->static_friction &&
           a->drag == b->drag && a->drag2 == b->drag2 && a->resistance == b->resistance &&
           a->sticky == b->sticky;
}

static bool can_take_forces(const CaromWorld *world, Id ball, const CaromForcesDef *def)
{
    return ball != NO_ID && (world->stage == STAGE_BUILDING || is_exact(world) ||
                             stepped_takes_forces(def, traits_of(&world->space, ball)->friction));
}

CaromStatus carom_world_set_forces(CaromWorld *world, size_t first, size_t count,
                                   const CaromForcesDef *def)
{
    Space *space = &world->space;
    const bool is_running = change_begin(world);
    bool is_valid = (is_running || world->stage == STAGE_BUILDING) && build_forces_are_valid(def) &&
                    first <= space->ball_count && count <= space->ball_count - first;
    for (size_t i = first; i < first + count && is_valid; i++)
        is_valid = can_take_forces(world, world_ball(world, i), def);
    if (!is_valid)
        return CAROM_INVALID;
    for (size_t i = first; i < first + count; i++) {
        const Id ball = world_ball(world, i);
        const CaromForcesDef old = space_forces_on(space, ball);
        if (forces_equal(&old, def))
            continue;
        if (!build_extras(world))
            return CAROM_NO_MEMORY;
        if (is_running)
            change_take(world, ball);
        build_forces(space, ball, def);
        if (is_running)
            continue;
        space_refresh_body(space, ball);
        ledger_set_acceleration(&world->ledger, ball, traits_of(space, ball)->free_acceleration);
    }
    return is_running ? change_finish(world) : CAROM_OK;
}

CaromStatus carom_world_set_temperature(CaromWorld *world, const size_t *balls, size_t count,
                                        double temperature)
{
    const Space *space = &world->space;
    double energy = 0;
    bool is_valid = is_unsigned(temperature) && change_begin(world);
    for (size_t i = 0; i < count && is_valid; i++) {
        const CaromBall ball = carom_world_ball(world, balls[i]);
        energy += ball.mass * carom_dot(ball.velocity, ball.velocity) / 2;
        is_valid = world_ball(world, balls[i]) != NO_ID;
    }
    if (!is_valid)
        return CAROM_INVALID;
    Warming warming = maxwell_warming(energy, count, temperature, world->def.seed);
    if (warming.factor == 1)
        return CAROM_OK;
    for (size_t i = 0; i < count; i++)
        change_take(world, world_ball(world, balls[i]));
    for (size_t i = 0; i < count && !space->out_of_memory; i++) {
        const Id ball = world_ball(world, balls[i]);
        Vec *velocity = &body_of(space, ball)->velocity;
        *velocity = maxwell_warm(&warming, *velocity, traits_of(space, ball)->mass);
    }
    return change_finish(world);
}

CaromStatus carom_world_set_gravity(CaromWorld *world, CaromVec2 gravity)
{
    Space *space = &world->space;
    if (!vec_is_valid(gravity) || !change_begin(world))
        return CAROM_INVALID;
    if (vec_equal(gravity, space->gravity))
        return CAROM_OK;
    change_drop_frame(world);
    change_take_all(world);
    for (Id body = 0; body < space->bodies.count; body++)
        body_of(space, body)->falling = false;
    space->gravity = world->def.gravity = gravity;
    return change_finish(world);
}

CaromStatus carom_world_set_attraction(CaromWorld *world, double attraction)
{
    Space *space = &world->space;
    if (!is_unsigned(attraction) || !change_begin(world))
        return CAROM_INVALID;
    if (attraction == space->masses.constant)
        return CAROM_OK;
    if (!sources_would_fit(space))
        return CAROM_TOO_MANY;
    if (!build_extras(world))
        return CAROM_NO_MEMORY;
    change_take_all(world);
    space->masses.constant = world->def.attraction = attraction;
    sources_list(space);
    return change_finish(world);
}

CaromStatus carom_world_set_peg_mass(CaromWorld *world, size_t peg, double mass)
{
    Space *space = &world->space;
    const Id id = build_find_fixture(world, CAROM_PEG, peg);
    const bool is_running = change_begin(world);
    if (id == NO_ID || (!is_running && world->stage != STAGE_BUILDING) ||
        (mass != 0 && (!size_is_valid(mass) || fixture_of(space, id)->carrier != NO_ID)))
        return CAROM_INVALID;
    Fixture *fixture = &space->fixtures.items[id - FIRST_FIXTURE];
    if (!sources_have_room(&space->masses, 0, fixture->mass == 0 && mass > 0))
        return CAROM_TOO_MANY;
    const bool acts = space->masses.constant > 0 && fixture->mass != mass;
    if (acts && is_running)
        change_take_all(world);
    fixture->mass = mass;
    if (acts && is_running)
        sources_list(space);
    return is_running ? change_finish(world) : CAROM_OK;
}
