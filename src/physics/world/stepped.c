/* The way most games do it: move everything by one frame, then look for overlaps and mend them.
 * It is here to be read and compared with the exact engine, so it keeps its faults. Flight drifts
 * from the parabola, energy creeps, and a fast ball can jump over a wall between two frames. */
#include "physics/world/stepped.h"

#include "physics/collision/bounce.h"
#include "physics/collision/narrowphase.h"
#include "physics/forces/expansion.h"

bool stepped_takes_fixture(const Fixture *fixture)
{
    return fixture->shape != SHAPE_ARC && !fixture->sticky && fixture->temperature < 0 &&
           fixture->static_friction <= 0;
}

bool stepped_takes_forces(const CaromForcesDef *def, double friction)
{
    return def->resistance == 0 && !def->sticky && def->static_friction <= friction;
}

void stepped_find_forces(CaromWorld *world)
{
    Space *space = &world->space;
    for (Id ball = 0; ball < space->forcing.count; ball++) {
        if (!is_ball(space, ball))
            continue;
        Dynamics *dynamics = dynamics_of(space, ball);
        const Probe probe = forces_probe(space, ball, (ProbeRequest){.time = space->now});
        space_stop_for_formula(space, probe.broken, CAROM_NOT_FINITE);
        dynamics->acceleration =
            carom_add_scaled(dynamics->free_acceleration, probe.force, 1 / dynamics->mass);
        body_of(space, ball)->falling = false;
    }
}

static void move(CaromWorld *world, Id ball)
{
    const double dt = world->def.dt;
    Body *body = body_of(&world->space, ball);
    const Vec old_velocity = body->velocity;
    body->velocity =
        carom_add_scaled(old_velocity, dynamics_of(&world->space, ball)->acceleration, dt);

    /* This choice is the whole difference between the two integrators. */
    const Vec velocity = world->def.integrator == CAROM_EULER ? old_velocity : body->velocity;
    body->position = carom_add_scaled(body->position, velocity, dt);
    body->time = world->space.now;
    space_stop_for_formula(&world->space,
                           forces_jump_in_move(&world->space, ball, carom_scale(velocity, dt)),
                           CAROM_JUMP);
}

static void collide_with_ball(CaromWorld *world, Id ball, Id other)
{
    Body *a = body_of(&world->space, ball);
    Body *b = body_of(&world->space, other);
    const Vec offset = carom_sub(a->position, b->position);
    const double depth = a->radius + b->radius - carom_length(offset);
    if (depth <= 0)
        return;

    /* Push them apart without moving their centre of mass. */
    const Vec normal = vec_is_zero(offset) ? (Vec){0, 1} : carom_normalise(offset);
    const double mass_a = dynamics_of(&world->space, ball)->mass;
    const double mass_b = dynamics_of(&world->space, other)->mass;
    a->position = carom_add_scaled(a->position, normal, depth * mass_b / (mass_a + mass_b));
    b->position = carom_add_scaled(b->position, normal, -depth * mass_a / (mass_a + mass_b));

    if (carom_dot(carom_sub(a->velocity, b->velocity), normal) < 0)
        bounce(&world->ledger, ball, other, normal, pair_surface(&world->space, ball, other));
}

static void collide_with_fixture(CaromWorld *world, Id ball, Id other)
{
    Body *body = body_of(&world->space, ball);
    const Fixture *fixture = fixture_of(&world->space, other);
    const Vec nearest = carom_nearest_on_segment(body->position, fixture->start, fixture->end);
    const Vec offset = carom_sub(body->position, nearest);
    const double depth = body->radius + fixture->radius - carom_length(offset);
    if (depth <= 0)
        return;

    /* A centre right on the wall has no side, so it goes back the way it came. */
    Vec normal = carom_normalise(offset);
    if (vec_is_zero(normal)) {
        normal = is_peg(fixture) ? (Vec){0, 1} : carom_perp(fixture->direction);
        normal = carom_scale(normal, carom_dot(body->velocity, normal) > 0 ? -1 : 1);
    }
    body->position = carom_add_scaled(body->position, normal, depth);

    if (carom_dot(body->velocity, normal) < 0)
        bounce(&world->ledger, ball, other, normal, pair_surface(&world->space, ball, other));
}

static void collide(CaromWorld *world, Id ball)
{
    const bool has_initial_gap = body_of(&world->space, ball)->has_initial_gap;
    if (has_initial_gap)
        initial_gap_review(&world->space, ball);
    const Neighbours neighbours = neighbours_find_afresh(&world->grid, ball);
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (has_initial_gap && initial_gap_of(&world->space, ball, other) == GAP_IGNORED)
            continue;
        if (is_fixture(other))
            collide_with_fixture(world, ball, other);
        else if (other > ball) /* each pair once */
            collide_with_ball(world, ball, other);
    }
}

void stepped_take_frame(CaromWorld *world)
{
    for (Id ball = 0; ball < world->space.forcing.count; ball++) {
        const Probe probe =
            forces_probe(&world->space, ball, (ProbeRequest){.time = world->space.now});
        world->ledger.lost += probe.loss * world->def.dt;
        world->ledger.work +=
            carom_dot(probe.applied, body_of(&world->space, ball)->velocity) * world->def.dt;
    }
    world->frames++;
    world->space.now = (double)world->frames * world->def.dt;
    const double nearly_now = world->space.now + STEPPED_SLACK * world->def.dt;
    if (nearly_now >= world->space.next_vanishing)
        space_remove_vanished(&world->space, nearly_now);

    for (Id ball = 0; ball < world->space.bodies.count; ball++) {
        if (!is_ball(&world->space, ball))
            continue;
        grid_remove(&world->grid, ball);
        move(world, ball);
        grid_locate(&world->grid, ball);
        grid_insert(&world->grid, ball);
    }
    for (Id ball = 0; ball < world->space.bodies.count; ball++)
        if (is_ball(&world->space, ball))
            collide(world, ball);
    stepped_find_forces(world);
    world->space.cost++;
}
