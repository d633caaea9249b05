#include "physics/event_loop.h"

#include "physics/broadphase/grid_size.h"
#include "physics/broadphase/moving_frame.h"
#include "physics/contacts/slide.h"
#include "physics/events/halting.h"
#include "physics/events/simultaneous.h"
#include "physics/fast/free_flight.h"
#include "physics/fast/prefetch_events.h"
#include "physics/forces/net.h"
#include "physics/groups/form.h"

/* Has every ball that is held up find its support afresh. */
static void review_supports(CaromWorld *world)
{
    for (Id ball = 0; ball < world->space.bodies.count; ball++) {
        const Mode mode = body_of(&world->space, ball)->mode;
        if (mode == MODE_ASLEEP)
            resting_wake(&world->resting, ball);
        else if (mode == MODE_SLIDING || mode == MODE_ON_PATH)
            predict_check_now(&world->scheduler, ball);
        else if (mode == MODE_RESTING)
            world->resting.next_step = world->space.now;
    }
    world->space.work += world->space.bodies.count;
}

/* So that the forces can be read before the first event. Many plain balls are left until then. */
static void preview_groups(CaromWorld *world)
{
    enum { FEW_BALLS = 64 };
    const Space *space = &world->space;
    world->group.is_preview = true;
    for (Id ball = 0; ball < space->bodies.count && !space->out_of_memory; ball++) {
        const Body *body = body_of(space, ball);
        world->grid.neighbours.count = 0;
        if (is_dynamic(space, ball) && body->mode != MODE_ON_PATH &&
            (body->needs_path || space->ball_count <= FEW_BALLS))
            group_form(&world->group, ball);
    }
    world->group.is_preview = false;
}

void event_loop_start(CaromWorld *world)
{
    if (!space_check(&world->space, queue_init(&world->scheduler.queue, world->space.bodies.count)))
        return;
    for (Id ball = 0; ball < world->space.ball_count; ball++) {
        if (vec_is_zero(traits_of(&world->space, ball)->free_acceleration))
            continue;
        prefetch_in_order(&world->grid, ball);
        /* Find its support now, but leave its velocity as given until the first check. */
        const Vec velocity = body_of(&world->space, ball)->velocity;
        slide_settle(&world->ledger, ball, neighbours_find_afresh(&world->grid, ball));
        body_of(&world->space, ball)->velocity = velocity;
    }
    world->ledger.lost = 0;
    preview_groups(world);
    predict_all(&world->scheduler);
    review_supports(world);
}

/* A ball that was stuck to the wall must stop too, and no prediction would find that. */
static void follow_halt(CaromWorld *world)
{
    predict_all(&world->scheduler);
    review_supports(world);
    for (size_t i = 0; i < world->resting.members.count; i++) {
        const Id ball = world->resting.members.items[i].ball;
        if (extras_of(&world->space, ball)->first_link != NO_LINK)
            predict_check_now(&world->scheduler, ball);
    }
}

static bool halt_walls(CaromWorld *world, Id ball)
{
    if (world->space.movers.count == 0 || !halting_review(&world->instant, ball))
        return false;
    instant_stop(&world->instant, ball); /* or it would rattle for ever in the hair that is left */
    follow_halt(world);
    return true;
}

/* The time was only a bound, so the ball may have left its cell by any side, or not at all. */
static void cross_on_path(CaromWorld *world, Id ball)
{
    const Body *body = body_of(&world->space, ball);
    const Cell old = body->cell;
    grid_remove(&world->grid, ball);
    grid_locate(&world->grid, ball);
    grid_insert(&world->grid, ball);
    world->grid.crossings++;
    world->space.work += 4;
    if (body->level == 0 && cell_equal(body->cell, old))
        predict_schedule(&world->scheduler, ball, motion_of(&world->space, ball),
                         traits_of(&world->space, ball)->check_time);
    else if (body->level == 0 && cell_equal(body->cell, cell_beyond(old, body->exit_side, 1)))
        predict_on(&world->scheduler, ball, block_ahead(body->cell, body->exit_side, 1));
    else
        predict(&world->scheduler, ball, neighbours_find_afresh(&world->grid, ball));
}

static void attend(CaromWorld *world, Id ball)
{
    const bool is_crossing = traits_of(&world->space, ball)->check_time > world->space.now;
    if (is_crossing && body_of(&world->space, ball)->exit_side == SIDE_BOUNDARY) {
        moving_frame_drop(&world->grid);
        grid_rebuild(&world->grid, world->grid.levels[0].side);
        predict_all(&world->scheduler);
    } else if (is_crossing && body_of(&world->space, ball)->curving) {
        cross_on_path(world, ball);
    } else if (is_crossing) {
        const Block ahead = grid_cross(&world->grid, ball);
        if (world->skips_fast_path || !free_flight_cross(&world->scheduler, ball, ahead))
            predict_on(&world->scheduler, ball, ahead);
    } else if (world->skips_fast_path ||
               !free_flight_resolve(&world->scheduler, &world->ledger, ball)) {
        if (!halt_walls(world, ball))
            instant_resolve(&world->instant, ball);
    }
    if (world->space.bodies.count >= PREFETCH_FROM_BALLS)
        prefetch_events(&world->scheduler, ball);
}

/* The next member that a driven wall pressed on in the last step, or NO_ID. */
static Id find_driven_member(const CaromWorld *world, size_t *from)
{
    const Space *space = &world->space;
    const Load *loads = world->ledger.loads.items;
    while (*from < world->resting.members.count && space->movers.count > 0) {
        const Id ball = world->resting.members.items[(*from)++].ball;
        for (uint32_t i = traits_of(space, ball)->first_load; i != NO_LOAD; i = loads[i].next)
            if (is_driving(space, body_behind(space, loads[i].fixture)))
                return ball;
    }
    return NO_ID;
}

static void book_stored_energy(CaromWorld *world, double sign)
{
    const Space *space = &world->space;
    for (Id ball = 0; ball < space->ball_count && space->attractors.count > 0; ball++) {
        const double change = sign * net_stored_now(space, ball);
        world->ledger.work += change;
        world->ledger.lost += is_in_pile(space, ball) ? change : 0;
    }
}

/* A peg that vanishes takes its potential with it, which counts as work. */
static void remove_vanished(CaromWorld *world)
{
    book_stored_energy(world, -1);
    space_remove_vanished(&world->space, world->space.now);
    book_stored_energy(world, 1);
    review_supports(world);
}

static void take_step(CaromWorld *world)
{
    size_t from = 0;
    for (Id ball = 0; (ball = find_driven_member(world, &from)) != NO_ID;)
        halt_walls(world, ball);
    step_solve(&world->step);
    if (world->space.out_of_memory)
        return;
    predict_after_step(&world->scheduler, &world->step);
    step_finish(&world->step);
}

void event_loop_take(CaromWorld *world)
{
    assert(event_loop_next_time(world) >= world->space.now);
    world->space.now = event_loop_next_time(world);
    Id sample = 0;
    if (world->space.now == world->space.next_vanishing) {
        remove_vanished(world);
    } else if (world->space.now == world->resting.next_step) {
        take_step(world);
    } else {
        sample = (Id)queue_first(&world->scheduler.queue).ball;
        attend(world, sample);
    }
    if (world->space.movers.count > 0 && halting_is_due(&world->space)) {
        halting_take_overloaded(&world->instant);
        follow_halt(world);
    }
    if (grid_size_review_is_due(&world->grid) && grid_size_review(&world->grid, sample))
        predict_all(&world->scheduler);
}
