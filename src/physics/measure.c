/* Reading a world. Nothing here writes to it. */
#include "physics/world.h"

/* A stepped world stays as its last whole frame left it. */
static double reading_time(const CaromWorld *world)
{
    return world->def.integrator == CAROM_EXACT ? world->clock - world->def.time : world->space.now;
}

double carom_world_time(const CaromWorld *world)
{
    return world->clock;
}

size_t carom_world_ball_count(const CaromWorld *world)
{
    return world->space.bodies.count;
}

uint64_t carom_world_impact_count(const CaromWorld *world)
{
    return world->ledger.impact_count;
}

CaromBall carom_world_ball(const CaromWorld *world, size_t index)
{
    if (index >= world->space.bodies.count)
        return (CaromBall){0};
    const Motion motion = motion_at(&world->space, (Id)index, reading_time(world));
    return (CaromBall){.position = motion.position,
                       .velocity = motion.velocity,
                       .acceleration = motion.acceleration,
                       .radius = world->space.bodies.items[index].radius,
                       .mass = world->space.traits.items[index].mass};
}

/* A sum that keeps what rounding drops from each addition (Knuth's two-sum). */
typedef struct {
    double total, dropped;
} Sum;

static void sum_add(Sum *sum, double term)
{
    const double total = sum->total + term;
    const double taken = total - sum->total;
    sum->dropped += (sum->total - (total - taken)) + (term - taken);
    sum->total = total;
}

static double sum_value(Sum sum)
{
    return sum.total + sum.dropped;
}

/* What a ball's loads on segments have run up since its own time. */
static double pending_wall_impulse(const CaromWorld *world, Id ball)
{
    const Load *loads = world->ledger.loads.items;
    double force = 0;
    for (uint32_t i = traits_of(&world->space, ball)->first_load; i != NO_LOAD; i = loads[i].next)
        force += is_segment(&world->space, loads[i].fixture) ? loads[i].force : 0;
    return force * (reading_time(world) - body_of(&world->space, ball)->time);
}

void carom_world_impulses(const CaromWorld *world, CaromKind kind, double *impulses)
{
    const Space *space = &world->space;
    const Load *loads = world->ledger.loads.items;
    for (size_t i = 0; i < space->fixtures.count; i++)
        if (shape_kind(space->fixtures.items[i].shape) == kind)
            impulses[space->fixtures.items[i].number] = space->fixtures.items[i].impulse;
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        const double elapsed = reading_time(world) - body_of(space, ball)->time;
        for (uint32_t i = traits_of(space, ball)->first_load; i != NO_LOAD; i = loads[i].next)
            if (kind_of(space, loads[i].fixture) == kind)
                impulses[public_index(space, loads[i].fixture)] += loads[i].force * elapsed;
    }
}

CaromTotals carom_world_totals(const CaromWorld *world)
{
    const double time = reading_time(world);
    CaromTotals totals = {.lost = world->ledger.lost,
                          .wall_impulse = world->ledger.wall_impulse,
                          .impacts = world->ledger.impact_count};
    Sum kinetic = {0, 0};
    Sum potential = {0, 0};
    Sum momentum_x = {0, 0};
    Sum momentum_y = {0, 0};
    for (Id ball = 0; ball < world->space.bodies.count; ball++) {
        const Traits *traits = traits_of(&world->space, ball);
        const Motion motion = motion_at(&world->space, ball, time);
        sum_add(&kinetic, traits->mass * carom_dot(motion.velocity, motion.velocity) / 2);
        sum_add(&potential, -traits->mass * carom_dot(traits->free_acceleration, motion.position));
        sum_add(&momentum_x, traits->mass * motion.velocity.x);
        sum_add(&momentum_y, traits->mass * motion.velocity.y);
        if (body_of(&world->space, ball)->mode != MODE_FLYING) {
            totals.lost += pending_loss(&world->space, ball, time);
            totals.wall_impulse += pending_wall_impulse(world, ball);
        }
    }
    totals.kinetic = sum_value(kinetic);
    totals.potential = sum_value(potential);
    totals.momentum = (Vec){sum_value(momentum_x), sum_value(momentum_y)};
    return totals;
}
