#include "physics/world/event_loop.h"

#include "physics/fast/free_flight.h"
#include "physics/forces/expansion.h"
#include "physics/impacts/instant.h"
#include "physics/islands/drive.h"
#include "physics/islands/mode.h"

void event_loop_disturb(CaromWorld *world, Id body)
{
    Space *space = &world->space;
    if (!is_dynamic(space, body))
        return;
    if (is_in_pile(space, body)) {
        mode_join_pile(&world->ledger, body, NO_ID);
        pile_step_by(space, pile_of(space, body), space->now);
        return;
    }
    if (body_of(space, body)->mode == MODE_SERIES)
        path_of(space, body)->end = space->now;
    predict_check_now(&world->scheduler, body);
}

/* Has the balls that lean on a fixture or are joined to it find their support afresh. */
static void disturb_near(CaromWorld *world, Id fixture)
{
    const Space *space = &world->space;
    for (Id body = 0; body < space->bodies.count; body++) {
        bool is_near = false;
        EACH_LINK (link, space, body)
            is_near |= link->fixture == fixture;
        if (!is_near && is_ball(space, body) && body_of(space, body)->mode != MODE_FLYING) {
            const Pair pair = pair_as_drawn(space, body, fixture);
            is_near = pair_gap(&pair).width <= TOUCHING_IF_ALLOWED * pair.size;
        }
        if (is_near)
            event_loop_disturb(world, body);
    }
    world->space.cost += space->bodies.count;
}

/* So that the forces can be read before the first event. Many plain balls are left until then. */
static void preview_islands(CaromWorld *world)
{
    const Space *space = &world->space;
    for (Id body = 0; body < space->bodies.count; body++) {
        const Body *own = body_of(space, body);
        world->grid.neighbours.count = 0;
        if (!is_dynamic(space, body) || dynamics_of(space, body)->participant != 0 ||
            (!own->needs_path && space->ball_count > MOST_CONTACTS))
            continue;
        mode_preview(&world->island, body);
        EACH_PARTICLE (particle, &world->island.series)
            dynamics_of(space, particle->body)->participant =
                own->needs_path || own->mode == MODE_SERIES;
    }
    for (Id body = 0; body < space->bodies.count; body++)
        dynamics_of(space, body)->participant = 0;
}

static void step_pile(CaromWorld *world, uint32_t pile)
{
    pile_step_take(&world->step, pile);
    predict_after_step(&world->scheduler, &world->step);
    for (size_t i = 0; i < world->step.driven.count && !world->space.is_crushing; i++)
        instant_find_crushing(&world->instant, world->step.driven.items[i]);
}

/* Those that were saved asleep take one step, which finds their forces and moves none of them. */
static void put_back_to_sleep(CaromWorld *world)
{
    Space *space = &world->space;
    const IdList *sleepers = &world->sleepers;
    for (size_t i = 0; i < sleepers->count; i++)
        mode_join_pile(&world->ledger, sleepers->items[i], sleepers->items[0]);
    if (sleepers->count == 0)
        return;
    pile_of(space, sleepers->items[0])->was_asleep = true;
    step_pile(world, dynamics_of(space, sleepers->items[0])->pile);
}

void event_loop_start(CaromWorld *world)
{
    Space *space = &world->space;
    queue_reserve(space->storage, &space->queue, space->bodies.count);
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        if (!is_ball(space, ball) || vec_is_zero(dynamics_of(space, ball)->free_acceleration))
            continue;
        prefetch_in_order(&world->grid, ball);
        /* Find its support now, but leave its velocity as given until the first check. */
        const Vec velocity = body_of(space, ball)->velocity;
        mode_choose_alone(&world->ledger, ball, neighbours_find_afresh(&world->grid, ball));
        body_of(space, ball)->velocity = velocity;
    }
    world->ledger.lost = world->ledger.wall_impulse = 0;
    for (size_t i = 0; i < space->fixtures.count; i++)
        space->fixtures.items[i].impulse = 0;
    preview_islands(world);
    predict_all(&world->scheduler);
    for (Id body = 0; body < space->bodies.count; body++)
        if (body_of(space, body)->mode != MODE_FLYING)
            event_loop_disturb(world, body);
    put_back_to_sleep(world);
}

static void halt(CaromWorld *world, Mover *mover)
{
    Space *space = &world->space;
    EACH_CARRIED (fixture, space, mover->body)
        disturb_near(world, fixture);
    /* What it has done for the balls on it must be booked while it still moves. */
    for (Id body = 0; body < space->bodies.count; body++)
        if (pile_of(space, body) || body == mover->body)
            ledger_catch_up(&world->ledger, body);
    Dynamics *dynamics = dynamics_of(space, mover->body);
    body_of(space, mover->body)->velocity = (Vec){0, 0};
    dynamics->acceleration = dynamics->free_acceleration =
        space->forcing.items[mover->body].acceleration = (Vec){0, 0};
    body_of(space, mover->body)->falling = false;
    mover->def.formula = 0;
    drive_renew(&world->island, mover);
    mover->halted_at = space->now;
    mover->crushed = NO_ID;
}

/* The balls stop too, or they would bounce for ever in the tiny gap that is left. */
static void halt_stalled_walls(CaromWorld *world)
{
    Space *space = &world->space;
    while (space->is_crushing) {
        Id crushed = NO_ID;
        space->is_crushing = false;
        for (Mover *mover = space->movers.items; mover != ARRAY_END(space->movers); mover++) {
            crushed = mover->crushed != NO_ID ? mover->crushed : crushed;
            if (mover->crushed != NO_ID)
                halt(world, mover);
        }
        if (crushed != NO_ID)
            instant_stop(&world->instant, crushed);
        predict_all(&world->scheduler);
    }
}

/* The time was only a bound, so the ball may have left its cell by any side, or not at all. */
static void cross_on_path(CaromWorld *world, Id ball)
{
    const Body *body = body_of(&world->space, ball);
    const Cell old = body->cell;
    grid_relocate(&world->grid, ball);
    world->grid.crossings++;
    world->space.cost += 4;
    if (body->level == 0 && cell_equal(body->cell, old))
        predict_schedule(&world->scheduler, ball, motion_of(&world->space, ball),
                         dynamics_of(&world->space, ball)->check_time);
    else if (body->level == 0 && cell_equal(body->cell, cell_beyond(old, body->exit_side, 1)))
        predict_after_crossing(&world->scheduler, ball,
                               block_ahead(body->cell, body->exit_side, 1));
    else
        predict(&world->scheduler, ball, neighbours_find_afresh(&world->grid, ball));
}

static void cross(CaromWorld *world, Id ball)
{
    const Body *body = body_of(&world->space, ball);
    if (body->exit_side == SIDE_BOUNDARY) {
        moving_frame_drop(&world->grid);
        grid_rebuild(&world->grid, world->grid.levels[0].side);
        predict_all(&world->scheduler);
    } else if (body->curving) {
        cross_on_path(world, ball);
    } else {
        const Block ahead = grid_cross(&world->grid, ball);
        if (world->skips_fast_path || !free_flight_cross(&world->grid, ball, ahead))
            predict_after_crossing(&world->scheduler, ball, ahead);
    }
}

static bool has_active_pegs(const Space *space)
{
    return space->masses.peg_count + space->charges.peg_count > 0;
}

static void book_stored_energy(CaromWorld *world, double sign)
{
    const Space *space = &world->space;
    for (Id ball = 0; ball < space->bodies.count && has_active_pegs(space); ball++) {
        const double change =
            is_dynamic(space, ball) ? sign * forces_stored_energy(space, ball) : 0;
        world->ledger.work += change;
        world->ledger.lost += is_in_pile(space, ball) ? change : 0;
    }
}

/* A peg that vanishes takes its potential with it, which counts as work. */
static void remove_vanished(CaromWorld *world)
{
    Space *space = &world->space;
    for (Id i = 0; i < space->fixtures.count; i++)
        if (!space->fixtures.items[i].gone && space->fixtures.items[i].until <= space->now)
            disturb_near(world, FIRST_FIXTURE + i);
    for (Id ball = 0; ball < space->bodies.count && has_active_pegs(space); ball++)
        event_loop_disturb(world, ball);
    book_stored_energy(world, -1);
    space_remove_vanished(space, space->now);
    book_stored_energy(world, 1);
}

static void renew_drives(CaromWorld *world)
{
    const Space *space = &world->space;
    for (const Mover *mover = space->movers.items; mover != ARRAY_END(space->movers); mover++) {
        if (!body_of(space, mover->body)->follows_formula ||
            path_of(space, mover->body)->end > space->now)
            continue;
        ledger_catch_up(&world->ledger, mover->body);
        drive_renew(&world->island, mover);
        predict_for_mover(&world->scheduler, mover->body);
    }
}

void event_loop_take(CaromWorld *world)
{
    Space *space = &world->space;
    assert(event_loop_next_time(world) >= space->now);
    space->now = event_loop_next_time(world);
    if (space->now == space->next_vanishing) {
        remove_vanished(world);
        return;
    }
    if (space->now == space->next_drive) {
        renew_drives(world);
        return;
    }
    const Id body = (Id)queue_first(&space->queue).ball;
    const Pile *pile = pile_of(space, body);
    if (pile && pile->next_step <= space->now)
        step_pile(world, dynamics_of(space, body)->pile);
    else if (dynamics_of(space, body)->check_time > space->now)
        cross(world, body);
    else if (world->skips_fast_path || !free_flight_resolve(&world->grid, &world->ledger, body))
        instant_resolve(&world->instant, body);
    if (space->bodies.count >= PREFETCH_FROM_BALLS)
        prefetch_events(&world->grid, body);
    if (space->is_crushing)
        halt_stalled_walls(world);
    if (grid_size_review_is_due(&world->grid) && grid_size_review(&world->grid, body))
        predict_all(&world->scheduler);
}
