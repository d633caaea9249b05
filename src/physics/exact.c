#include "physics/exact.h"

#include "physics/flight.h"
#include "physics/foresee.h"
#include "physics/grid_size.h"
#include "physics/predict.h"
#include "physics/slide.h"

/* Has every ball that is held up find its support afresh. */
static void review_supports(CaromWorld *world)
{
    for (Id ball = 0; ball < world->bodies.count; ball++) {
        const Mode mode = body_of(world, ball)->mode;
        if (mode == MODE_ASLEEP)
            crowd_wake(world, ball);
        else if (mode == MODE_SLIDING)
            predict_look_now(world, ball);
        else if (mode == MODE_CROWDED)
            world->crowd.next_tick = world->now;
    }
    world->work += world->bodies.count;
}

void exact_start(CaromWorld *world)
{
    if (!world_check(world, queue_init(&world->queue, world->bodies.count)))
        return;
    for (Id ball = 0; ball < world->bodies.count; ball++) {
        if (vec_is_zero(traits_of(world, ball)->pull))
            continue;
        foresee_in_order(world, ball);
        /* Find its support now, but leave its velocity as given until the first look. */
        const Vec velocity = body_of(world, ball)->velocity;
        slide_settle(world, ball, neighbours_find_afresh(world, ball));
        body_of(world, ball)->velocity = velocity;
    }
    world->lost = 0;
    predict_all(world);
    review_supports(world);
}

static void attend(CaromWorld *world, Id ball)
{
    if (traits_of(world, ball)->look_time > world->now) {
        const Block ahead = grid_cross(world, ball);
        if (!flight_look_ahead(world, ball, ahead))
            predict_on(world, ball, ahead);
    } else if (!flight_look(world, ball)) {
        instant_resolve(world, ball);
    }
    if (world->bodies.count >= FORESEE_FROM_BALLS)
        foresee(world, ball);
}

void exact_take_event(CaromWorld *world)
{
    world->now = exact_next_time(world);
    if (world->now == world->next_vanishing) {
        world_remove_vanished(world, world->now);
        review_supports(world);
    } else if (world->now == world->crowd.next_tick) {
        tick_take(world);
    } else {
        attend(world, (Id)queue_first(&world->queue).ball);
    }
    if (grid_size_review_is_due(&world->grid) && grid_size_review(world))
        predict_all(world);
}
