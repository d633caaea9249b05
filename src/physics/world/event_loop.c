/* The exact engine's loop: take the earliest event, deal with it, and predict again. */
#include "physics/fast/free_flight.h"
#include "physics/islands/drive.h"
#include "physics/islands/mode.h"
#include "physics/world/world.h"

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

/* Solves each island, so that its forces can be read before the first event. In a large world,
 * balls with no links or varying forces wait until then. */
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
    Id first = NO_ID;
    for (const NewBall *it = world->waiting.balls.items; it != ARRAY_END(world->waiting.balls);
         it++) {
        first = first == NO_ID && it->is_asleep ? it->ball : first;
        if (it->is_asleep)
            mode_join_pile(&world->ledger, it->ball, first);
    }
    if (first == NO_ID)
        return;
    pile_of(space, first)->was_asleep = true;
    step_pile(world, dynamics_of(space, first)->pile);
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
    EACH_FIXTURE (fixture, space)
        fixture->impulse = 0;
    preview_islands(world);
    predict_all(&world->scheduler, false);
    for (Id body = 0; body < space->bodies.count; body++)
        if (body_of(space, body)->mode != MODE_FLYING)
            event_loop_disturb(world, body);
    put_back_to_sleep(world);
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
        grid_drop_frame(&world->grid);
        predict_all(&world->scheduler, false);
    } else if (body->curving) {
        cross_on_path(world, ball);
    } else {
        const Block ahead = grid_cross(&world->grid, ball);
        if (world->skips_fast_path || !free_flight_cross(&world->grid, ball, ahead))
            predict_after_crossing(&world->scheduler, ball, ahead);
    }
}

static void renew_drives(CaromWorld *world)
{
    const Space *space = &world->space;
    EACH_MOVER (mover, space) {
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
    if (!space->is_crushing && grid_size_review_is_due(&world->grid) &&
        grid_size_review(&world->grid, body))
        predict_all(&world->scheduler, false);
}
