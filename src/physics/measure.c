/* Reading a world. Nothing here writes to it. */
#include "physics/forces/net.h"
#include "physics/world.h"

double carom_world_time(const CaromWorld *world)
{
    return world->clock;
}

size_t carom_world_ball_count(const CaromWorld *world)
{
    return world->space.ball_count;
}

uint64_t carom_world_impact_count(const CaromWorld *world)
{
    return world->ledger.impact_count;
}

CaromBall carom_world_ball(const CaromWorld *world, size_t index)
{
    if (index >= world->space.ball_count)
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
        force += kind_of(&world->space, loads[i].fixture) == CAROM_WALL ? loads[i].force : 0;
    return force * (reading_time(world) - body_of(&world->space, ball)->time);
}

/* The fixture that a reaction is against, if it is in use and that is of this kind; else NO_ID. */
static Id pressed_fixture(const CaromWorld *world, const Reaction *reaction, CaromKind kind)
{
    const Id other = reaction->constraint.other;
    return reaction->constraint.a != NO_ID && other != NO_ID && is_fixture(other) &&
                   kind_of(&world->space, other) == kind
               ? other
               : NO_ID;
}

void carom_world_impulses(const CaromWorld *world, CaromKind kind, double *impulses)
{
    const Space *space = &world->space;
    const Load *loads = world->ledger.loads.items;
    for (size_t i = 0; i < space->fixtures.count; i++)
        if (shape_kind(space->fixtures.items[i].shape) == kind)
            impulses[space->fixtures.items[i].number] = 0;
    for (size_t i = 0; i < space->fixtures.count; i++)
        if (shape_kind(space->fixtures.items[i].shape) == kind)
            impulses[space->fixtures.items[i].number] +=
                space->fixtures.items[i].impulse; /* of both halves */
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        const double elapsed = reading_time(world) - body_of(space, ball)->time;
        for (uint32_t i = traits_of(space, ball)->first_load; i != NO_LOAD; i = loads[i].next)
            if (kind_of(space, loads[i].fixture) == kind)
                impulses[public_index(space, loads[i].fixture)] += loads[i].force * elapsed;
    }
    for (size_t i = 0; i < world->ledger.reactions.count; i++) {
        const Reaction *reaction = &world->ledger.reactions.items[i];
        const Id fixture = pressed_fixture(world, reaction, kind);
        if (fixture != NO_ID)
            impulses[public_index(space, fixture)] +=
                ledger_pending_impulse(&world->ledger, reaction, reading_time(world));
    }
}

/* A piston's position is how far it has moved, so this is what it started with. */
static double starting_potential(const Space *space, Id carrier)
{
    const Fixture *piston =
        fixture_of(space, space->movers.items[carrier - space->ball_count].first_fixture);
    return -traits_of(space, carrier)->mass *
           carom_dot(space->gravity, carom_add(piston->start, piston->end)) / 2;
}

static void add_extras(const CaromWorld *world, Id body, Vec position, CaromTotals *totals)
{
    const Extras *extras = extras_of(&world->space, body);
    const StoredEnergy stored = net_stored_energy(&world->space, body, reading_time(world));
    totals->work += carom_dot(extras->force, carom_sub(position, extras->origin));
    totals->elastic += stored.elastic;
    totals->attraction += stored.attraction;
    if (is_in_pile(&world->space, body))
        totals->lost -= stored.elastic + stored.attraction;
}

CaromTotals carom_world_totals(const CaromWorld *world)
{
    const Space *space = &world->space;
    const double time = reading_time(world);
    CaromTotals totals = {.lost = world->ledger.lost,
                          .wall_impulse = world->ledger.wall_impulse,
                          .impacts = world->ledger.impact_count,
                          .work = world->ledger.work,
                          .heat = world->ledger.heat};
    Sum kinetic = {0, 0};
    Sum potential = {0, 0};
    Sum momentum_x = {0, 0};
    Sum momentum_y = {0, 0};
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        if (!is_dynamic(space, ball))
            continue;
        const Traits *traits = traits_of(space, ball);
        const Motion motion = motion_at(space, ball, time);
        const Vec gravity = ball < space->extras.count ? extras_of(space, ball)->gravity
                                                       : traits->free_acceleration;
        sum_add(&kinetic, traits->mass * carom_dot(motion.velocity, motion.velocity) / 2);
        sum_add(&potential, -traits->mass * carom_dot(gravity, motion.position));
        if (is_carrier(space, ball))
            sum_add(&potential, starting_potential(space, ball));
        sum_add(&momentum_x, traits->mass * motion.velocity.x);
        sum_add(&momentum_y, traits->mass * motion.velocity.y);
        if (space->extras.count > 0 && world->stage == STAGE_RUNNING)
            add_extras(world, ball, motion.position, &totals);
        if (body_of(space, ball)->mode != MODE_FLYING) {
            const Pending pending = ledger_pending(&world->ledger, ball, time);
            totals.lost += pending.lost;
            totals.work += pending.work;
            totals.wall_impulse += pending_wall_impulse(world, ball);
        }
    }
    for (size_t i = 0; i < world->ledger.reactions.count; i++)
        if (pressed_fixture(world, &world->ledger.reactions.items[i], CAROM_WALL) != NO_ID)
            totals.wall_impulse +=
                ledger_pending_impulse(&world->ledger, &world->ledger.reactions.items[i], time);
    totals.kinetic = sum_value(kinetic);
    totals.potential = sum_value(potential) + totals.elastic + totals.attraction;
    totals.momentum = (Vec){sum_value(momentum_x), sum_value(momentum_y)};
    return totals;
}
