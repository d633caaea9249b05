#include "physics/fast/scan.h"

#include "base/lanes.h"
#include "physics/broadphase/residents.h"
#include "physics/collision/narrowphase.h"

#include <limits.h>

/* A wait carries its place in the list in its last bits, so that the least one tells its place. */
enum { PLACES = 1 << 20 };
static_assert(CAROM_MAX_BALLS < PLACES, "every place must fit");

/* time_to_meet_straight for two pairs, or NaN where they touch or will not meet. Whether they will
 * is a coin toss, so this takes no branch. */
static inline Lanes times_to_meet(LaneVec offset, LaneVec velocity, Lanes radii, LaneBits *near)
{
    const Lanes reach_squared = radii * radii;
    const Lanes distance_squared = lane_vec_dot(offset, offset);
    const Lanes opening = lane_vec_dot(offset, velocity);
    const Lanes miss = lane_vec_cross(offset, velocity);
    const Lanes root = lanes_sqrt(reach_squared * lane_vec_dot(velocity, velocity) - miss * miss);
    const Lanes wait = (distance_squared - reach_squared) / (root - opening);
    *near = distance_squared < PAIR_NEAR * PAIR_NEAR * reach_squared;
    return lanes_nan_where(lanes_nan_where(wait, *near), opening >= 0);
}

/* `count` is a multiple of LANES. */
static inline Scan watch_balls(const Grid *grid, double radius, const Motion *motion,
                               const Id *balls, size_t count)
{
    const LaneVec position = lane_vec(motion->position, motion->position);
    const LaneVec velocity = lane_vec(motion->velocity, motion->velocity);
    const LaneVec gravity = lane_vec(motion->acceleration, motion->acceleration);
    const bool weightless = vec_is_zero(motion->acceleration);
    Lanes soonest = lanes_of(INFINITY);
    Lanes soonest_with_place = soonest;
    LaneBits places = {0, 1};
    LaneBits touching = {0, 0};
    size_t falling = 0;
    for (size_t i = 0; i < count; i += LANES, places += LANES) {
        const Body *a = body_of(grid->space, balls[i]);
        const Body *b = body_of(grid->space, balls[i + 1]);
        const Lanes age = grid->space->now - (Lanes){a->time, b->time};
        const LaneVec its_velocity = lane_vec(a->velocity, b->velocity);
        LaneVec offset = lane_vec_sub(
            position, lane_vec_add_scaled(lane_vec(a->position, b->position), its_velocity, age));
        LaneVec relative = lane_vec_sub(velocity, its_velocity);
        if (!weightless) {
            offset = lane_vec_add_scaled(offset, gravity, -age * age / 2);
            relative = lane_vec_add_scaled(relative, gravity, -age);
        }
        LaneBits near;
        const Lanes wait =
            times_to_meet(offset, relative, radius + (Lanes){a->radius, b->radius}, &near);
        soonest = lanes_lesser(wait, soonest);
        soonest_with_place =
            lanes_lesser((Lanes)(((LaneBits)wait & -PLACES) | places), soonest_with_place);
        touching -= near;
        falling += (size_t)a->falling + b->falling;
    }
    const Lanes winner = lanes_lesser(soonest_with_place, lanes_of(soonest_with_place[1]));
    return (Scan){
        .wait = lesser(soonest[0], soonest[1]),
        .partner = balls[((LaneBits)winner)[0] & (PLACES - 1)],
        .exceptions = (unsigned)((size_t)(touching[0] + touching[1]) + count - falling),
    };
}

/* The ball cannot reach a segment before it reaches the segment's line. */
static inline void watch_proxy(const Grid *grid, double radius, const Motion *motion, Id id,
                               Scan *scan)
{
    if (id == THE_TREE || !is_segment(grid->space, id) || fixture_of(grid->space, id)->gone) {
        scan->exceptions += id == THE_TREE ? 2 : 1; /* the tree never passes for the thing struck */
        return;
    }
    double distance = 0;
    const Vec normal = line_normal(fixture_of(grid->space, id), motion->position, &distance);
    const double wait =
        time_to_close(greater(distance - radius, 0), carom_dot(motion->velocity, normal),
                      carom_dot(motion->acceleration, normal));
    scan->exceptions += distance < PAIR_NEAR * radius;
    if (wait < scan->wait) {
        scan->wait = wait;
        scan->partner = id;
    }
}

Scan scan_neighbours(Grid *grid, Id ball, const Motion *motion, Block block)
{
    const Body *body = body_of(grid->space, ball);
    IdList residents = {.items = residents_start(grid)};
    if (!residents.items)
        return (Scan){.exceptions = UINT_MAX};
    Id *end = copy_residents(grid, &grid->levels[0], block, residents.items);
    size_t found = (size_t)(end - residents.items);
    for (const Level *level = &grid->levels[1]; level < grid->levels + grid->level_count; level++)
        end = copy_residents(grid, level, block_around(grid_coarser_cell(grid, body, level)), end);
    residents.count = (size_t)(end - residents.items);
    /* The ball itself fills a spare lane. */
    const size_t spare = residents.count % LANES;
    residents.items[residents.count] = ball;
    Scan scan = watch_balls(grid, body->radius, motion, residents.items, residents.count + spare);
    scan.exceptions -= (unsigned)spare;

    for (uint32_t i = grid_bucket(grid, body->cell)->first_proxy; i != NO_PROXY;
         i = grid->proxies.items[i].next) {
        if (cell_equal(grid->proxies.items[i].cell, body->cell)) {
            watch_proxy(grid, body->radius, motion, grid->proxies.items[i].id, &scan);
            found++;
        }
    }
    for (size_t i = 0; i < grid->everywhere.count; i++)
        watch_proxy(grid, body->radius, motion, grid->everywhere.items[i], &scan);
    for (size_t i = 0; i < grid->space->moving_fixtures.count; i++) {
        const Id wall = grid->space->moving_fixtures.items[i];
        const Id carrier = fixture_of(grid->space, wall)->carrier;
        const Motion relative = motion_relative(*motion, motion_of(grid->space, carrier));
        watch_proxy(grid, body->radius, &relative,
                    body_of(grid->space, carrier)->curving ? THE_TREE : wall, &scan);
    }
    if (scan.exceptions <= 2) /* otherwise the general engine will search again, and report that */
        neighbours_count_search(grid, found, residents.count);
    return scan;
}
