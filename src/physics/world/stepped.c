/* The way most games do it: move everything by one frame, then look for overlaps and mend them.
 * It is here to be read and compared with the exact engine, so it keeps its faults. Flight drifts
 * from the parabola, energy creeps, and a fast ball can jump over a wall between two frames. */
#include "physics/collision/bounce.h"
#include "physics/collision/narrowphase.h"
#include "physics/forces/expansion.h"
#include "physics/world/world.h"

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
    grid_relocate(&world->grid, ball);
    space_stop_for_formula(&world->space,
                           forces_jump_in_move(&world->space, ball, carom_scale(velocity, dt)),
                           CAROM_JUMP);
}

static void bounce(CaromWorld *world, Id ball, Id other, Vec normal)
{
    const Impulse impulse = bounce_work_out(&world->space, ball, other, normal,
                                            pair_surface(&world->space, ball, other));
    bounce_apply(&world->ledger, &impulse);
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
        bounce(world, ball, other, normal);
}

static void collide_with_fixture(CaromWorld *world, Id ball, Id other)
{
    Body *body = body_of(&world->space, ball);
    const Fixture *fixture = fixture_of(&world->space, other);
    const Vec offset = carom_sub(body->position, fixture_nearest(fixture, body->position));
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
        bounce(world, ball, other, normal);
}

static void collide(CaromWorld *world, Id ball)
{
    initial_gap_review(&world->space, ball, false);
    const Neighbours neighbours = neighbours_find_afresh(&world->grid, ball);
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (initial_gap_of(&world->space, ball, other) == GAP_IGNORED)
            continue;
        if (is_fixture(other))
            collide_with_fixture(world, ball, other);
        else if (other > ball) /* each pair once */
            collide_with_ball(world, ball, other);
    }
}

void stepped_take_frame(CaromWorld *world)
{
    Space *space = &world->space;
    const double dt = world->def.dt;
    for (Id ball = 0; ball < space->forcing.count; ball++) {
        const Probe probe = forces_probe(space, ball, (ProbeRequest){.time = space->now});
        world->ledger.lost += probe.loss * dt;
        world->ledger.work += carom_dot(probe.applied, body_of(space, ball)->velocity) * dt;
    }
    space->now = (double)++world->frames * dt;
    if (space->now + STEPPED_SLACK * dt >= space->next_vanishing)
        space_remove_vanished(space, space->now + STEPPED_SLACK * dt);

    for (Id ball = 0; ball < space->bodies.count; ball++)
        if (is_ball(space, ball))
            move(world, ball);
    for (Id ball = 0; ball < space->bodies.count; ball++)
        if (is_ball(space, ball))
            collide(world, ball);
    stepped_find_forces(world);
    space->cost++;
}
