#include "physics/fast/free_flight.h"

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

static void schedule(Scheduler *scheduler, Id ball, const Motion *motion, Scan scan)
{
    traits_of(scheduler->space, ball)->partner = scan.partner;
    predict_schedule(scheduler, ball, *motion, after_now(scheduler->space, scan.wait));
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
    motions[0] = motion_of(scheduler->space, ball);
    const Id partner = traits_of(scheduler->space, ball)->partner;
    if (!is_fixture(partner) && partner != ball &&
        flies_plainly(body_of(scheduler->space, partner))) {
        motions[1] = motion_of(scheduler->space, partner);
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
    const Body *body = body_of(scheduler->space, ball);
    if (!flies_plainly(body))
        return false;
    const Motion motion = motion_of(scheduler->space, ball);
    const Scan scan = scan_neighbours(scheduler->grid, ball, &motion, ahead);
    if (scan.exceptions > 0)
        return false;
    const double known = traits_of(scheduler->space, ball)->check_time;
    if (scheduler->space->now + scan.wait < known)
        schedule(scheduler, ball, &motion, scan);
    else
        predict_schedule(scheduler, ball, motion, known);
    return true;
}
