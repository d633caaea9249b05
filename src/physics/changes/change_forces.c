/* Changing the forces on balls, their temperature, and the settings of a world. */
#include "physics/changes/build.h"
#include "physics/changes/change.h"
#include "physics/core/maxwell.h"
#include "physics/objects/links.h"
#include "physics/objects/sources.h"
#include "physics/world/stepped.h"

/* For a world that runs. */
static CaromStatus check_forces(CaromWorld *world, size_t first, size_t count,
                                const CaromForcesDef *def)
{
    Space *space = &world->space;
    size_t new_charges = 0;
    for (size_t i = first; i < first + count; i++) {
        const Id ball = world_ball(world, i);
        if (!is_exact(world) && !stepped_takes_forces(def, dynamics_of(space, ball)->friction))
            return space_refuse(space, CAROM_STEPPED_BALL, NO_ID);
        new_charges += def->charge != 0 && !body_of(space, ball)->ghost &&
                       forcing_of(space, ball)->forces.charge == 0;
    }
    if (!sources_have_room(&space->charges, new_charges, 0))
        return sources_refuse(space, &space->charges, NO_ID);
    return links_have_room_for_names(world, first, count, def)
               ? CAROM_OK
               : space_refuse(space, CAROM_MANY_NAMED, NO_ID);
}

static void take_partner(void *world, Id body)
{
    change_take(world, body);
}

static void change_running_ball(CaromWorld *world, Id ball, const CaromForcesDef *def)
{
    Space *space = &world->space;
    change_take(world, ball);
    if (forcing_of(space, ball)->forces.charge != def->charge)
        change_take_sources(world);
    links_visit_named(space, def, take_partner, world);
    build_forces(space, ball, def);
    links_tie_to_named(space, ball);
}

CaromStatus carom_world_set_forces(CaromWorld *world, size_t first, size_t count,
                                   const CaromForcesDef *def)
{
    Space *space = &world->space;
    const bool is_running = change_begin(world);
    bool is_valid = (is_running || world->stage == STAGE_BUILDING) &&
                    build_forces_are_valid(world, def) && first <= space->ball_count &&
                    count <= space->ball_count - first;
    for (size_t i = first; i < first + count && is_valid; i++)
        is_valid = world_ball(world, i) != NO_ID;
    if (!is_valid)
        return CAROM_INVALID;
    const CaromStatus room = is_running ? check_forces(world, first, count, def) : CAROM_OK;
    if (room != CAROM_OK)
        return room;
    bool is_recharged = false;
    for (size_t i = first; i < first + count; i++) {
        const Id ball = world_ball(world, i);
        const CaromForcesDef old = forcing_of(space, ball)->forces;
        if (forces_equal(&old, def))
            continue;
        if (!world_give_forcing(world))
            return CAROM_NO_MEMORY;
        is_recharged |= old.charge != def->charge;
        if (is_running) {
            change_running_ball(world, ball, def);
            continue;
        }
        build_forces(space, ball, def);
        space_refresh_body(space, ball);
        ledger_set_acceleration(&world->ledger, ball, dynamics_of(space, ball)->free_acceleration);
    }
    if (is_running && is_recharged)
        sources_list(space);
    return is_running ? change_finish(world) : CAROM_OK;
}

CaromStatus carom_world_set_temperature(CaromWorld *world, const size_t *balls, size_t count,
                                        double temperature)
{
    const Space *space = &world->space;
    double energy = 0;
    bool is_valid = is_non_negative(temperature) && change_begin(world);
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
        *velocity = maxwell_warm(&warming, *velocity, mass_scale(space, ball));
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

static CaromStatus set_constant(CaromWorld *world, Sources *sources, double constant)
{
    if (!is_non_negative(sources->is_electric ? -constant : constant) || !change_begin(world))
        return CAROM_INVALID;
    if (constant == sources->constant)
        return CAROM_OK;
    if (!sources_would_fit(&world->space, sources))
        return sources_refuse(&world->space, sources, NO_ID);
    if (!world_give_forcing(world))
        return CAROM_NO_MEMORY;
    change_take_all(world);
    sources->constant = constant;
    sources_list(&world->space);
    return change_finish(world);
}

CaromStatus carom_world_set_attraction(CaromWorld *world, double attraction)
{
    return set_constant(world, &world->space.masses, attraction);
}

CaromStatus carom_world_set_coulomb(CaromWorld *world, double constant)
{
    return set_constant(world, &world->space.charges, -constant);
}

static CaromStatus set_strength(CaromWorld *world, size_t peg, const Sources *sources,
                                double strength)
{
    Space *space = &world->space;
    const Id id = build_find_fixture(world, CAROM_PEG, peg);
    const bool is_running = change_begin(world);
    if (id == NO_ID || (!is_running && world->stage != STAGE_BUILDING) ||
        (strength != 0 && (!size_is_valid(sources->is_electric ? fabs(strength) : strength) ||
                           fixture_of(space, id)->carrier != NO_ID)))
        return CAROM_INVALID;
    Fixture *fixture = &space->fixtures.items[id - FIRST_FIXTURE];
    double *own = sources->is_electric ? &fixture->charge : &fixture->mass;
    if (!sources_have_room(sources, 0, *own == 0 && strength != 0))
        return sources_refuse(&world->space, sources, NO_ID);
    const bool acts = is_running && sources->constant != 0 && *own != strength;
    if (acts)
        change_take_all(world);
    *own = strength;
    space->has_charges |= fixture->charge != 0;
    if (acts)
        sources_list(space);
    return is_running ? change_finish(world) : CAROM_OK;
}

CaromStatus carom_world_set_peg_mass(CaromWorld *world, size_t peg, double mass)
{
    return set_strength(world, peg, &world->space.masses, mass);
}

CaromStatus carom_world_set_peg_charge(CaromWorld *world, size_t peg, double charge)
{
    return set_strength(world, peg, &world->space.charges, charge);
}
