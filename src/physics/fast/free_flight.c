#include "physics/fast/free_flight.h"

#include "base/lanes.h"
#include "physics/collision/bounce.h"
#include "physics/collision/narrowphase.h"

#include <limits.h>

/* What a small ball in free fall will meet first. A gas spends half of its time finding that. */
typedef struct {
    double wait;
    Id partner;          /* a hint: of two that come at nearly the same time, it may be either */
    unsigned exceptions; /* things that are touching it, or that are not in free fall */
} Scan;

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

/* Small balls are sought only in the block. If it holds the ball itself, that counts as one
 * exception. */
static Scan scan_neighbours(Grid *grid, Id ball, const Motion *motion, Block block)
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

/* The winner among 1/n of the balls is about n events away. */
enum { FAR = 64, MIDDLE = 16, NEAR = 4 };

static void fetch_ball(const Scheduler *scheduler, Id ball)
{
    FETCH(body_of(scheduler->space, ball));
    FETCH(&dynamics_of(scheduler->space, ball)->check_time);
    FETCH(&dynamics_of(scheduler->space, ball)->friction);
    size_t node = scheduler->space->queue.count / 2 + ball;
    for (int level = 0; level < 6; level++, node /= 2)
        FETCH(&scheduler->space->queue.items[node]);
}

/* The ball that it is going to strike, or NO_ID if it is going to change cell. */
static Id partner_due(const Scheduler *scheduler, Event event)
{
    const Dynamics *dynamics = dynamics_of(scheduler->space, (Id)event.ball);
    return dynamics->check_time <= event.time && !is_fixture(dynamics->partner) ? dynamics->partner
                                                                                : NO_ID;
}

void prefetch_events(const Scheduler *scheduler, Id ball)
{
    const Event *nodes = scheduler->space->queue.items;
    size_t node = scheduler->space->queue.count / 2 + ball;
    while (node >= (size_t)2 * FAR)
        node /= 2;
    const Event far = nodes[node];
    const Event middle = nodes[node / (FAR / MIDDLE)];
    const Event near = nodes[node / (FAR / NEAR)];
    if (far.time == INFINITY)
        return;

    fetch_ball(scheduler, (Id)far.ball);
    if (scheduler->space->bodies.count < PREFETCH_ALL_FROM_BALLS) {
        if (partner_due(scheduler, near) != NO_ID)
            fetch_ball(scheduler, partner_due(scheduler, near));
        return;
    }

    fetch_buckets(scheduler->grid, body_of(scheduler->space, (Id)middle.ball)->cell, 2);
    if (partner_due(scheduler, middle) != NO_ID)
        fetch_ball(scheduler, partner_due(scheduler, middle));

    const Body *body = body_of(scheduler->space, (Id)near.ball);
    const Id partner = partner_due(scheduler, near);
    if (partner == NO_ID) {
        fetch_residents(scheduler->grid, (Block){body->cell, body->cell});
        fetch_residents(scheduler->grid, block_ahead(body->cell, body->exit_side, 2));
    } else {
        fetch_residents(scheduler->grid, block_around(body->cell));
        fetch_residents(scheduler->grid, block_around(body_of(scheduler->space, partner)->cell));
    }
}

/* An impact is plain only if it is well clear of the general engine's tolerances: closing at more
 * than this share of the speeds, and with more than this share of g r for its square. */
static const double BRISK = 1e-4;

static inline bool flies_plainly(const Body *body)
{
    return body->mode == MODE_FLYING && body->falling && !body->ghost && !body->has_initial_gap &&
           !body->sticky && !body->needs_path && body->level == 0;
}

static inline bool is_plain(const Fixture *fixture)
{
    return fixture_is_placed(fixture) && !fixture->sticky && fixture->temperature < 0;
}

/* grid_time_to_exit. A ball that moves straight has both axes worked out at once. */
static inline double time_to_exit(const Grid *grid, Body *body, const Motion *motion)
{
    if (!vec_is_zero(motion->acceleration) || grid->frame.is_in_use ||
        motion->velocity.x * motion->velocity.y == 0 || abs(body->cell.x) >= GRID_RIM ||
        abs(body->cell.y) >= GRID_RIM)
        return grid_time_to_exit(grid, body, *motion);
    const double side = grid->levels[0].side;
    const Lanes speed = {motion->velocity.x, motion->velocity.y};
    const Lanes place = {motion->position.x - grid->origin.x, motion->position.y - grid->origin.y};
    const Lanes from_middle = place - ((Lanes){body->cell.x, body->cell.y} + 0.5) * side;
    const Lanes edge = lanes_copysign(lanes_of((0.5 + GRID_LEEWAY) * side), speed);
    const Lanes time = lanes_greater((edge - from_middle) / speed, lanes_of(0));
    static const uint8_t SIDES[2][2] = {{SIDE_LEFT, SIDE_RIGHT}, {SIDE_BELOW, SIDE_ABOVE}};
    const bool axis = time[1] < time[0];
    body->exit_side = SIDES[axis][speed[axis] > 0] & 7U;
    return lesser(time[0], time[1]);
}

static inline void schedule(Scheduler *scheduler, Id ball, const Motion *motion, Scan scan)
{
    Space *space = scheduler->space;
    Dynamics *dynamics = dynamics_of(space, ball);
    const double crossing =
        space->now + time_to_exit(scheduler->grid, body_of(space, ball), motion);
    dynamics->partner = scan.partner;
    dynamics->check_time = after_now(space, scan.wait);
    queue_set(&space->queue, ball, lesser(dynamics->check_time, crossing));
}

/* Each ball looks ahead with the velocity that it is about to have. This is an impact of just two
 * if each scan has exactly two exceptions: the ball itself and what it strikes. `motions` are the
 * balls' own. */
static bool strike(Scheduler *scheduler, Ledger *ledger, Id ball, Id other, Motion *motions,
                   Vec normal, double gap)
{
    const Id participants[2] = {ball, other};
    const size_t balls = is_fixture(other) ? 1 : 2;
    const Vec other_velocity = is_fixture(other) ? (Vec){0, 0} : motions[1].velocity;
    const double speed = manhattan_length(motions[0].velocity) + manhattan_length(other_velocity);
    const double closing = carom_dot(carom_sub(other_velocity, motions[0].velocity), normal);
    const double radius = body_of(scheduler->space, ball)->radius;
    const Surface surface = pair_surface(scheduler->space, ball, other);
    const bool touches =
        gap <= GAP_NOISE / 10 * radius + DBL_EPSILON * scheduler->space->now * speed;
    const bool is_brisk =
        closing > BRISK * speed &&
        square(closing) > BRISK * radius * manhattan_length(scheduler->space->gravity);
    if (!touches || !is_brisk || surface.restitution < 1)
        return false;

    const Impulse impulse = bounce_work_out(scheduler->space, ball, other, normal, surface);
    Scan scans[2];
    for (size_t i = 0; i < balls; i++) {
        const Body *body = body_of(scheduler->space, participants[i]);
        motions[i].velocity = impulse.after[i];
        scans[i] = scan_neighbours(scheduler->grid, participants[i], &motions[i],
                                   block_around(body->cell));
        if (scans[i].exceptions != 2)
            return false;
    }
    bounce_apply(ledger, &impulse);
    for (size_t i = 0; i < balls; i++)
        schedule(scheduler, participants[i], &motions[i], scans[i]);
    return true;
}

bool free_flight_resolve(Scheduler *scheduler, Ledger *ledger, Id ball)
{
    const Body *body = body_of(scheduler->space, ball);
    if (!flies_plainly(body))
        return false;
    Motion motions[2];
    motions[0] = motion_at(scheduler->space, ball, scheduler->space->now);
    const Id partner = dynamics_of(scheduler->space, ball)->partner;
    if (!is_fixture(partner) && partner != ball &&
        flies_plainly(body_of(scheduler->space, partner))) {
        motions[1] = motion_at(scheduler->space, partner, scheduler->space->now);
        const Vec offset = carom_sub(motions[0].position, motions[1].position);
        const double radii = body->radius + body_of(scheduler->space, partner)->radius;
        const double distance = carom_length(offset);
        if (balls_are_near(offset, radii))
            return strike(scheduler, ledger, ball, partner, motions, carom_div(offset, distance),
                          distance - radii);
    } else if (partner != NO_ID && is_segment(scheduler->space, partner) &&
               is_plain(fixture_of(scheduler->space, partner))) {
        const Fixture *segment = fixture_of(scheduler->space, partner);
        const double along =
            carom_dot(carom_sub(motions[0].position, segment->start), segment->direction);
        double distance = 0;
        const Vec normal = line_normal(segment, motions[0].position, &distance);
        if (distance < PAIR_NEAR * body->radius && along > 0 && along < segment->length)
            return strike(scheduler, ledger, ball, partner, motions, normal,
                          distance - body->radius);
    }
    /* The partner has been knocked off its course since the prediction. */
    const Scan scan = scan_neighbours(scheduler->grid, ball, &motions[0], block_around(body->cell));
    if (scan.exceptions == 1)
        schedule(scheduler, ball, &motions[0], scan);
    return scan.exceptions == 1;
}

bool free_flight_cross(Scheduler *scheduler, Id ball, Block ahead)
{
    Body *body = body_of(scheduler->space, ball);
    if (!flies_plainly(body))
        return false;
    Space *space = scheduler->space;
    const Motion motion = motion_at(space, ball, space->now);
    /* First, so that the processor divides while it scans. */
    const double crossing = space->now + time_to_exit(scheduler->grid, body, &motion);
    const Scan scan = scan_neighbours(scheduler->grid, ball, &motion, ahead);
    if (scan.exceptions > 0)
        return false;
    Dynamics *dynamics = dynamics_of(space, ball);
    if (space->now + scan.wait < dynamics->check_time) {
        dynamics->partner = scan.partner;
        dynamics->check_time = after_now(space, scan.wait);
    }
    queue_set(&space->queue, ball, lesser(dynamics->check_time, crossing));
    return true;
}
