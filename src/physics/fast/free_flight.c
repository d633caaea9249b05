#include "physics/fast/free_flight.h"

#include "base/lanes.h"
#include "physics/collision/bounce.h"
#include "physics/fast/scan.h"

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
    Traits *traits = traits_of(space, ball);
    const double crossing =
        space->now + time_to_exit(scheduler->grid, body_of(space, ball), motion);
    traits->partner = scan.partner;
    traits->check_time = after_now(space, scan.wait);
    queue_set(&space->queue, ball, lesser(traits->check_time, crossing));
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
    const Id partner = traits_of(scheduler->space, ball)->partner;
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
    Traits *traits = traits_of(space, ball);
    if (space->now + scan.wait < traits->check_time) {
        traits->partner = scan.partner;
        traits->check_time = after_now(space, scan.wait);
    }
    queue_set(&space->queue, ball, lesser(traits->check_time, crossing));
    return true;
}
