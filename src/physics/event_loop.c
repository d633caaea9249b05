#include "physics/event_loop.h"

#include "physics/broadphase/grid_size.h"
#include "physics/broadphase/moving_frame.h"
#include "physics/contacts/slide.h"
#include "physics/events/simultaneous.h"
#include "physics/fast/free_flight.h"
#include "physics/fast/prefetch_events.h"

/* Has every ball that is held up find its support afresh. */
static void review_supports(CaromWorld *world)
{
    for (Id ball = 0; ball < world->space.bodies.count; ball++) {
        const Mode mode = body_of(&world->space, ball)->mode;
        if (mode == MODE_ASLEEP)
            resting_wake(&world->resting, ball);
        else if (mode == MODE_SLIDING)
            predict_check_now(&world->scheduler, ball);
        else if (mode == MODE_RESTING)
            world->resting.next_step = world->space.now;
    }
    world->space.work += world->space.bodies.count;
}

void event_loop_start(CaromWorld *world)
{
    if (!space_check(&world->space, queue_init(&world->scheduler.queue, world->space.bodies.count)))
        return;
    for (Id ball = 0; ball < world->space.bodies.count; ball++) {
        if (vec_is_zero(traits_of(&world->space, ball)->free_acceleration))
            continue;
        prefetch_in_order(&world->grid, ball);
        /* Find its support now, but leave its velocity as given until the first check. */
        const Vec velocity = body_of(&world->space, ball)->velocity;
        slide_settle(&world->ledger, ball, neighbours_find_afresh(&world->grid, ball));
        body_of(&world->space, ball)->velocity = velocity;
    }
    world->ledger.lost = 0;
    predict_all(&world->scheduler);
    review_supports(world);
}

static void attend(CaromWorld *world, Id ball)
{
    const bool is_crossing = traits_of(&world->space, ball)->check_time > world->space.now;
    if (is_crossing && body_of(&world->space, ball)->exit_side == SIDE_BOUNDARY) {
        moving_frame_drop(&world->grid);
        grid_rebuild(&world->grid, world->grid.levels[0].side);
        predict_all(&world->scheduler);
    } else if (is_crossing) {
        const Block ahead = grid_cross(&world->grid, ball);
        if (world->skips_fast_path || !free_flight_cross(&world->scheduler, ball, ahead))
            predict_on(&world->scheduler, ball, ahead);
    } else if (world->skips_fast_path ||
               !free_flight_resolve(&world->scheduler, &world->ledger, ball)) {
        instant_resolve(&world->instant, ball);
    }
    if (world->space.bodies.count >= PREFETCH_FROM_BALLS)
        prefetch_events(&world->scheduler, ball);
}

static void take_step(CaromWorld *world)
{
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
        space_remove_vanished(&world->space, world->space.now);
        review_supports(world);
    } else if (world->space.now == world->resting.next_step) {
        take_step(world);
    } else {
        sample = (Id)queue_first(&world->scheduler.queue).ball;
        attend(world, sample);
    }
    if (grid_size_review_is_due(&world->grid) && grid_size_review(&world->grid, sample))
        predict_all(&world->scheduler);
}
