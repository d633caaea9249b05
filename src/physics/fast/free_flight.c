#include "physics/fast/free_flight.h"

#include "base/lanes.h"
#include "physics/collision/bounce.h"

/* What a small ball in free fall will meet first. A gas spends half of its time finding that. */
typedef struct {
    double wait;
    Id partner;   /* a hint: of two that come at nearly the same time, it may be either */
    bool is_sure; /* nothing touches the ball, and all that is near is plain */
} Scan;

/* A wait carries its place in the list in its last bits, so that the least one tells its place. */
enum { PLACES = 1 << 20 };
static_assert(CAROM_MAX_BALLS < PLACES, "every place must fit");

/* time_to_meet_straight for two pairs, or NaN where they will not meet. Whether they will is a coin
 * toss, so this takes no branch. */
static inline Lanes times_to_meet(LaneVec offset, LaneVec velocity, Lanes radii, Lanes *least_room)
{
    const Lanes reach_squared = radii * radii;
    const Lanes distance_squared = lane_vec_dot(offset, offset);
    const Lanes opening = lane_vec_dot(offset, velocity);
    const Lanes miss = lane_vec_cross(offset, velocity);
    const Lanes root = lanes_sqrt(reach_squared * lane_vec_dot(velocity, velocity) - miss * miss);
    *least_room = lanes_lesser(*least_room, distance_squared - square(PAIR_NEAR) * reach_squared);
    return lanes_nan_where((distance_squared - reach_squared) / (root - opening), opening >= 0);
}

/* If `count` is odd, the list goes on with one of its balls again. */
static ALWAYS_INLINE Scan scan_balls(const Space *space, double radius, const Motion *motion,
                                     const Id *balls, size_t count, bool weightless)
{
    const LaneVec position = lane_vec(motion->position, motion->position);
    const LaneVec velocity = lane_vec(motion->velocity, motion->velocity);
    const LaneVec gravity = lane_vec(motion->acceleration, motion->acceleration);
    Lanes soonest = lanes_of(INFINITY);
    Lanes soonest_with_place = soonest;
    Lanes least_room = soonest;
    LaneBits places = {0, 1};
    bool all_fall = true;
    for (size_t i = 0; i < count; i += LANES, places += LANES) {
        const Body *a = body_of(space, balls[i]);
        const Body *b = body_of(space, balls[i + 1]);
        const Lanes age = space->now - (Lanes){a->time, b->time};
        const LaneVec its_velocity = lane_vec(a->velocity, b->velocity);
        LaneVec offset = lane_vec_add_scaled(
            lane_vec_sub(lane_vec(a->position, b->position), position), its_velocity, age);
        LaneVec relative = lane_vec_sub(its_velocity, velocity);
        if (!weightless) {
            offset = lane_vec_add_scaled(offset, gravity, age * age / 2);
            relative = lane_vec_add_scaled(relative, gravity, age);
        }
        const Lanes wait =
            times_to_meet(offset, relative, radius + (Lanes){a->radius, b->radius}, &least_room);
        soonest = lanes_lesser(wait, soonest);
        soonest_with_place =
            lanes_lesser((Lanes)(((LaneBits)wait & -PLACES) | places), soonest_with_place);
        all_fall = all_fall & a->falling & b->falling;
    }
    return (Scan){
        .wait = lanes_least(soonest),
        .partner = balls[((LaneBits)lanes_of(lanes_least(soonest_with_place)))[0] & (PLACES - 1)],
        .is_sure = all_fall && lanes_least(least_room) >= 0,
    };
}

/* The ball cannot reach a segment before it reaches the segment's line. */
static inline void scan_fixture(const Space *space, double radius, const Motion *motion, Id id,
                                Id struck, Scan *scan)
{
    if (id == THE_TREE || !is_segment(space, id) || fixture_of(space, id)->gone) {
        scan->is_sure = false;
        return;
    }
    double distance = 0;
    const Vec normal = line_normal(fixture_of(space, id), motion->position, &distance);
    const double wait =
        time_to_close(greater(distance - radius, 0), carom_dot(motion->velocity, normal),
                      carom_dot(motion->acceleration, normal));
    scan->is_sure &= distance >= PAIR_NEAR * radius || id == struck;
    if (wait < scan->wait) {
        scan->wait = wait;
        scan->partner = id;
    }
}

/* Small balls are sought only in the block, which must not list the ball itself. Nothing may touch
 * it but the wall that it has just `struck`. */
static ALWAYS_INLINE Scan scan_neighbours(Grid *grid, const Body *body, const Motion *motion,
                                          Block block, Id struck)
{
    const Space *space = grid->space;
    Id *balls = residents_start(grid);
    Id *end = copy_residents(grid, &grid->levels[0], block, balls);
    size_t found = (size_t)(end - balls);
    for (size_t i = 1; i < grid->level_count; i++) {
        const Level *level = &grid->levels[i];
        end = copy_residents(grid, level, block_around(grid_coarser_cell(grid, body, level)), end);
    }
    const size_t count = (size_t)(end - balls);
    *end = balls[0];
    Scan scan = vec_is_zero(motion->acceleration)
                    ? scan_balls(space, body->radius, motion, balls, count, true)
                    : scan_balls(space, body->radius, motion, balls, count, false);

    for (uint32_t i = grid_bucket(grid, body->cell)->first_proxy; i != NO_PROXY;
         i = grid->proxies.items[i].next) {
        if (cell_equal(grid->proxies.items[i].cell, body->cell)) {
            scan_fixture(space, body->radius, motion, grid->proxies.items[i].id, struck, &scan);
            found++;
        }
    }
    for (size_t i = 0; i < grid->everywhere.count; i++)
        scan_fixture(space, body->radius, motion, grid->everywhere.items[i], struck, &scan);
    for (size_t i = 0; i < space->moving_fixtures.count; i++) {
        const Id wall = space->moving_fixtures.items[i];
        const Id carrier = fixture_of(space, wall)->carrier;
        const Motion relative = motion_relative(*motion, motion_of(space, carrier));
        scan_fixture(space, body->radius, &relative, wall, struck, &scan);
        scan.is_sure &= !body_of(space, carrier)->curving;
    }
    if (scan.is_sure) /* otherwise the general engine will search again, and report that */
        neighbours_count_search(grid, found, count);
    return scan;
}

/* grid_time_to_exit. A ball that moves straight has both axes worked out at once. */
static ALWAYS_INLINE double time_to_exit(const Grid *grid, Body *body, const Motion *motion)
{
    if (!vec_is_zero(motion->acceleration) || grid->frame.is_in_use ||
        motion->velocity.x * motion->velocity.y == 0 || abs(body->cell.x) >= GRID_RIM ||
        abs(body->cell.y) >= GRID_RIM)
        return grid_time_to_exit(grid, body, *motion);
    const Level *level = &grid->levels[0];
    const Lanes speed = {motion->velocity.x, motion->velocity.y};
    const Lanes place = {motion->position.x - grid->origin.x, motion->position.y - grid->origin.y};
    const Lanes from_middle = place - ((Lanes){body->cell.x, body->cell.y} + 0.5) * level->side;
    const Lanes edge = lanes_copysign(lanes_of(level->half_width), speed);
    const Lanes time = lanes_greater((edge - from_middle) / speed, lanes_of(0));
    const unsigned axis = time[1] < time[0];
    body->exit_side = (axis * SIDE_BELOW + (speed[axis] > 0)) & 7U;
    return lanes_least(time);
}

static inline bool is_in_free_fall(const Body *body)
{
    return body->mode == MODE_FLYING && body->falling && !body->ghost && !body->has_initial_gap &&
           !body->sticky && !body->needs_path && body->level == 0;
}

typedef struct {
    Id id;
    Body *body;
    Motion motion;
    Cell old_cell;
    Scan scan;
} Flight;

static Scan scan_around(Grid *grid, const Flight *flight, Id struck)
{
    return scan_neighbours(grid, flight->body, &flight->motion, block_around(flight->body->cell),
                           struck);
}

/* Predicts for one ball, or for two that are about to part, with the motions given. They leave the
 * grid meanwhile, so that no time is spent on the two themselves. They return to the cells that
 * their centres are in, which puts off the next crossing. */
static ALWAYS_INLINE bool predict_flights(Grid *grid, Flight *flights, size_t count, Id struck)
{
    for (Flight *it = flights; it < flights + count; it++) {
        grid_remove(grid, it->id);
        it->old_cell = it->body->cell;
        it->body->cell = grid_cell_at(grid, it->body, it->motion);
    }
    bool is_sure = true;
    for (Flight *it = flights; it < flights + count; it++) {
        it->scan = scan_around(grid, it, struck);
        is_sure &= it->scan.is_sure;
    }
    for (Flight *it = flights; it < flights + count; it++) {
        if (!is_sure)
            it->body->cell = it->old_cell;
        grid_insert(grid, it->id);
    }
    for (Flight *it = flights; it < flights + count && is_sure; it++) {
        Space *space = grid->space;
        Dynamics *dynamics = dynamics_of(space, it->id);
        const double crossing = space->now + time_to_exit(grid, it->body, &it->motion);
        dynamics->partner = it->scan.partner;
        dynamics->check_time = after_now(space, it->scan.wait);
        queue_set(&space->queue, it->id, lesser(dynamics->check_time, crossing));
    }
    return is_sure;
}

/* An impact is plain only if it is well clear of the general engine's tolerances: closing at more
 * than this share of the speeds, and with more than this share of g r for its square. */
static const double LEAST_CLOSING = 1e-4;

/* `count` is 1 if the second flight is that of a wall, which stands still. */
static ALWAYS_INLINE bool strike(Grid *grid, Ledger *ledger, Flight flights[2], size_t count,
                                 Vec normal, double gap)
{
    const Space *space = grid->space;
    const Vec velocity = flights[0].motion.velocity;
    const Vec other_velocity = flights[1].motion.velocity;
    const double speed = manhattan_length(velocity) + manhattan_length(other_velocity);
    const double closing = carom_dot(carom_sub(other_velocity, velocity), normal);
    const double radius = flights[0].body->radius;
    const Surface surface = pair_surface(space, flights[0].id, flights[1].id);
    const bool touches = gap <= GAP_NOISE / 10 * radius + DBL_EPSILON * space->now * speed;
    const bool is_fast =
        closing > LEAST_CLOSING * speed &&
        square(closing) > LEAST_CLOSING * radius * manhattan_length(space->gravity);
    if (!touches || !is_fast || surface.restitution < 1)
        return false;

    const Impulse impulse = bounce_work_out(space, flights[0].id, flights[1].id, normal, surface);
    flights[0].motion.velocity = impulse.after[0];
    flights[1].motion.velocity = impulse.after[1];
    if (!predict_flights(grid, flights, count, flights[1].id))
        return false;
    bounce_apply(ledger, &impulse);
    return true;
}

static ALWAYS_INLINE void flight_start(Flight *flight, const Space *space, Id ball)
{
    flight->id = ball;
    flight->body = body_of(space, ball);
    flight->motion = motion_at(space, ball, space->now);
}

bool free_flight_resolve(Grid *grid, Ledger *ledger, Id ball)
{
    const Space *space = grid->space;
    const Body *body = body_of(space, ball);
    if (!is_in_free_fall(body))
        return false;
    Flight flights[2];
    flight_start(&flights[0], space, ball);
    const Vec position = flights[0].motion.position;
    const Id partner = dynamics_of(space, ball)->partner;
    if (!is_fixture(partner) && partner != ball && is_in_free_fall(body_of(space, partner))) {
        flight_start(&flights[1], space, partner);
        const Vec offset = carom_sub(position, flights[1].motion.position);
        const double radii = body->radius + flights[1].body->radius;
        const double distance = carom_length(offset);
        if (balls_are_near(offset, radii))
            return strike(grid, ledger, flights, 2, carom_div(offset, distance), distance - radii);
    } else if (partner != NO_ID && is_segment(space, partner)) {
        const Fixture *wall = fixture_of(space, partner);
        const double along = carom_dot(carom_sub(position, wall->start), wall->direction);
        double distance = 0;
        const Vec normal = line_normal(wall, position, &distance);
        flights[1] = (Flight){.id = partner};
        if (distance < PAIR_NEAR * body->radius && along > 0 && along < wall->length)
            return fixture_is_placed(wall) && !wall->sticky && wall->temperature < 0 &&
                   strike(grid, ledger, flights, 1, normal, distance - body->radius);
    }
    /* The partner has been knocked off its course since the prediction. */
    return predict_flights(grid, flights, 1, NO_ID);
}

bool free_flight_cross(Grid *grid, Id ball, Block ahead)
{
    Space *space = grid->space;
    Body *body = body_of(space, ball);
    if (!is_in_free_fall(body))
        return false;
    const Motion motion = motion_at(space, ball, space->now);
    /* First, so that the processor divides while it scans. */
    const double crossing = space->now + time_to_exit(grid, body, &motion);
    const Scan scan = scan_neighbours(grid, body, &motion, ahead, NO_ID);
    if (!scan.is_sure)
        return false;
    Dynamics *dynamics = dynamics_of(space, ball);
    const double check_time = after_now(space, scan.wait);
    const Id partners[] = {dynamics->partner, scan.partner};
    dynamics->partner = partners[check_time < dynamics->check_time];
    dynamics->check_time = lesser(check_time, dynamics->check_time);
    queue_set(&space->queue, ball, lesser(dynamics->check_time, crossing));
    return true;
}

/* The winner among 1/n of the balls is about n events away. */
enum { FAR = 64, MIDDLE = 16, NEAR = 4 };

static inline void fetch_ball(const Space *space, Id ball)
{
    fetch(body_of(space, ball));
    fetch(&dynamics_of(space, ball)->check_time);
    fetch(&dynamics_of(space, ball)->friction);
    for (size_t round = 0; round < 3; round++)
        fetch(&space->queue.items[(space->queue.count / 2 + ball) >> round]);
}

/* The ball itself if its partner is no ball. */
static inline Id partner_of(const Space *space, Id ball)
{
    const Id partner = dynamics_of(space, ball)->partner;
    return is_fixture(partner) ? ball : partner;
}

void prefetch_events(const Grid *grid, Id ball)
{
    const Space *space = grid->space;
    const size_t leaf = space->queue.count / 2 + ball;
    const size_t node = leaf >> (__builtin_clzll(FAR) - __builtin_clzll(leaf));
    const Event far = queue_winner(&space->queue, node);
    if (!(space->queue.items[node].time < INFINITY))
        return;
    const Id middle = queue_winner(&space->queue, node / (FAR / MIDDLE)).ball;
    fetch_ball(space, far.ball);
    fetch_ball(space, partner_of(space, middle));
    if (space->bodies.count < PREFETCH_ALL_FROM_BALLS)
        return;

    fetch_buckets(grid, body_of(space, middle)->cell, 2);
    const Event near = queue_winner(&space->queue, node / (FAR / NEAR));
    const Body *body = body_of(space, near.ball);
    if (dynamics_of(space, near.ball)->check_time > near.time) {
        fetch_residents(grid, (Block){body->cell, body->cell});
        fetch_residents(grid, block_ahead(body->cell, body->exit_side, 2));
    } else {
        fetch_residents(grid, block_around(body->cell));
        fetch_residents(grid, block_around(body_of(space, partner_of(space, near.ball))->cell));
    }
}
