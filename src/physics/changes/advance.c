/* Moving the clock. Events happen when they are due, whatever times are asked for, and a reader
 * evaluates each ball's parabola without writing to it. That is why looking changes nothing. */
#include "physics/changes/change.h"

/* A saved state is already past its own instant, and must read back unchanged. So its first events
 * wait until the clock has moved. */
static bool defers_first_events(const CaromWorld *world)
{
    return world->def.time != 0 && !world->starts_with_impact;
}

/* The latest event time that counts as reached at `until`. An impact due at 2 may be computed as
 * 2.0000000000000004, and the state at its own instant must be the one after it. */
static double last_due(const CaromWorld *world, double until)
{
    const double elapsed = until - world->def.time;
    if (elapsed == 0 && defers_first_events(world))
        return -1;
    const double rounding = PRODUCT_NOISE * elapsed + DBL_EPSILON * fabs(until);
    return elapsed + rounding + (is_exact(world) ? 0 : STEPPED_SLACK * world->def.dt);
}

static double next_time(const CaromWorld *world)
{
    return is_exact(world) ? next_event_time(world) : (double)(world->frames + 1) * world->def.dt;
}

/* Walls that vanish or halt change the world as a caller would. */
static void take_event(CaromWorld *world)
{
    Space *space = &world->space;
    assert(next_event_time(world) >= space->now);
    space->now = next_event_time(world);
    if (space->now == space->next_vanishing)
        change_remove_vanished(world);
    else
        event_loop_take(world);
    while (space->is_crushing)
        change_halt_stalled(world);
}

static CaromStatus advance(CaromWorld *world, double until, uint64_t budget, bool stop_at_impact)
{
    if (world->stage != STAGE_RUNNING || !(until >= world->clock && until <= CAROM_LARGEST))
        return CAROM_INVALID;
    if (world->storage.has_run_out)
        return CAROM_NO_MEMORY;
    world->ledger.recording = stop_at_impact;
    world->ledger.impacts.count = 0;
    world->space.cost = 0;

    double due = last_due(world, until);
    while (world->space.fault == CAROM_OK && next_time(world) <= due &&
           world->space.cost <= budget) {
        if (is_exact(world))
            take_event(world);
        else
            stepped_take_frame(world);
        if (world->ledger.impacts.count > 0) {
            /* Go on only to the end of this instant, and never without a budget. */
            until = clamp(world->ledger.impacts.items[0].time, world->clock, until);
            due = last_due(world, until);
            budget = budget == CAROM_UNLIMITED ? world->space.cost + 10000000 : budget;
        }
    }
    const bool is_cut_short = world->space.fault != CAROM_OK || next_time(world) <= due;
    world->clock =
        is_cut_short ? clamp(world->def.time + world->space.now, world->clock, until) : until;
    if (world->space.fault != CAROM_OK)
        return world->space.fault;
    if (world->ledger.impacts.count > 0)
        return CAROM_IMPACT;
    return is_cut_short ? CAROM_PENDING : CAROM_OK;
}

CaromStatus carom_world_advance(CaromWorld *world, double until, uint64_t budget)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    return advance(world, until, budget, false);
}

CaromStatus carom_world_advance_to_impact(CaromWorld *world, double until, uint64_t budget)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    return advance(world, until, budget, true);
}

uint64_t carom_world_work(const CaromWorld *world)
{
    return world->space.cost;
}

double carom_world_next_event(const CaromWorld *world)
{
    if (world->stage != STAGE_RUNNING)
        return INFINITY;
    const double start = world->def.time;
    const double earliest = defers_first_events(world) ? nextafter(start, INFINITY) : start;
    return greater(greater(start + next_time(world), earliest), world->clock);
}

CaromStatus carom_world_coast(CaromWorld *world, double time)
{
    if (world->stage != STAGE_RUNNING ||
        !(time <= lesser(carom_world_next_event(world), CAROM_LARGEST)) || time < world->def.time ||
        greater(last_due(world, time), 0) < world->space.now)
        return CAROM_INVALID;
    world->clock = time;
    return CAROM_OK;
}

size_t carom_world_impacts(const CaromWorld *world, const CaromImpact **impacts)
{
    *impacts = world->ledger.impacts.items;
    return world->ledger.impacts.count;
}
