#include "physics/contacts/resting.h"

#include "physics/forces/net.h"

#include <float.h>

/* A full step is at most this share of sqrt(length / acceleration), and of length / speed. The
 * first makes it 1/240 s for balls of 0.1 m on Earth. The steps in use are shares of it. */
static const double STEP_BY_ACCELERATION = 0.0413;
static const double STEP_BY_SPEED = 1;

/* And this share of the time scale of its springs, which keeps their energy to 0.02%. */
static const double STEP_BY_STIFFNESS = 0.04;

/* The steps for which a jammed group is kept: at first, and when it keeps jamming again at once. */
static const double DETENTION = 200;
static const double LONGEST_DETENTION = 6400;

static const double SMALL_SET_STEP = 0.125;
static const double LARGE_SET_STEP = 0.8;

/* A pile in which nothing is faster than so many restitution thresholds takes longer steps, for as
 * long as that does not deepen its overlaps. */
static const double SETTLING_SPEED = 8;
static const double SETTLING_STEP = 1.5;

/* How far a pair at the restitution threshold closes in a full step, in radii. */
static const double THRESHOLD_TRAVEL = 0.035;

/* The length that a ball's step goes by. It is the radius, but a speck on a large peg can go much
 * further before the surface has curved away by a share of that. */
static double length_for(const RestingSet *resting, Id ball)
{
    const double radius = body_of(resting->space, ball)->radius;
    const Member *member = &resting->members.items[traits_of(resting->space, ball)->member];
    if (member->contact_count != 1)
        return radius;
    const Id other = resting->contacts.items[member->first_contact].other;
    return is_fixture(other)
               ? greater(sqrt(radius * fixture_of(resting->space, other)->radius) / 2, radius)
               : radius;
}

static double full_step_for(const RestingSet *resting, Id ball)
{
    const double length = length_for(resting, ball);
    const double acceleration = carom_length(traits_of(resting->space, ball)->free_acceleration);
    const double speed = rough_length(body_of(resting->space, ball)->velocity);
    const double step = lesser(acceleration > 0 ? STEP_BY_ACCELERATION * sqrt(length / acceleration)
                                                : CAROM_LARGEST,
                               speed > 0 ? STEP_BY_SPEED * length / speed : CAROM_LARGEST);
    return body_of(resting->space, ball)->needs_path
               ? lesser(step, STEP_BY_STIFFNESS * net_time_scale(resting->space, ball))
               : step;
}

static void include(RestingSet *resting, Id ball)
{
    resting->full_step = lesser(resting->full_step, full_step_for(resting, ball));
    resting->least_radius = lesser(resting->least_radius, body_of(resting->space, ball)->radius);
}

static void derive_step(RestingSet *resting)
{
    const double share = resting_is_small(resting) ? SMALL_SET_STEP : 1;
    resting->step =
        greater((resting_is_small(resting) ? SMALL_SET_STEP : LARGE_SET_STEP) * resting->full_step,
                4 * DBL_EPSILON * resting->space->now);
    resting->space->restitution_threshold =
        share * THRESHOLD_TRAVEL * resting->least_radius / resting->full_step;
}

void resting_choose_step(RestingSet *resting)
{
    resting->full_step = resting->least_radius = INFINITY;
    double fastest = 0;
    for (size_t i = 0; i < resting->members.count; i++) {
        const Id ball = resting->members.items[i].ball;
        include(resting, ball);
        fastest = greater(fastest, rough_length(body_of(resting->space, ball)->velocity));
    }
    derive_step(resting);
    if (!resting_is_small(resting) &&
        fastest < SETTLING_SPEED * resting->space->restitution_threshold &&
        resting->sweep_factor < 2)
        resting->step *= SETTLING_STEP;
}

static void step_at_once(RestingSet *resting, Id ball)
{
    include(resting, ball);
    derive_step(resting);
    resting->next_step = resting->space->now;
}

void resting_disturb(RestingSet *resting, Id ball)
{
    if (resting_is_small(resting) || full_step_for(resting, ball) < resting->full_step / 2)
        step_at_once(resting, ball);
}

double resting_squeeze(const RestingSet *resting, Id id)
{
    if (is_fixture(id) || resting_is_small(resting))
        return 0;
    const Traits *traits = traits_of(resting->space, id);
    return resting->members.items[traits->member].load / traits->mass * resting->step;
}

static void enrol(RestingSet *resting, Id ball)
{
    const Member member = {.ball = ball,
                           .last_needed = resting->space->now,
                           .joined_at = resting->space->now,
                           .last_moved = resting->space->now};
    if (!SPACE_PUSH(resting->space, resting->members, member))
        return;
    ledger_catch_up(resting->ledger, ball);
    if (body_of(resting->space, ball)->mode == MODE_ON_PATH)
        ledger_leave_path(resting->ledger, ball);
    /* In the set, the work of springs is booked as lost, like that of contacts. So whatever they
     * store is counted against that. */
    if (body_of(resting->space, ball)->mode != MODE_ASLEEP &&
        body_of(resting->space, ball)->needs_path)
        resting->ledger->lost += net_stored_now(resting->space, ball);
    body_of(resting->space, ball)->mode = MODE_RESTING;
    traits_of(resting->space, ball)->member = (uint32_t)resting->members.count - 1;
    traits_of(resting->space, ball)->last_fixture = NO_ID;
    traits_of(resting->space, ball)->rapid_impacts = 0;
}

void resting_wake(RestingSet *resting, Id ball)
{
    /* The group is a ring, so it ends at a ball that is awake again. */
    while (body_of(resting->space, ball)->mode == MODE_ASLEEP && !resting->space->out_of_memory) {
        const Id next = traits_of(resting->space, ball)->next_asleep;
        enrol(resting, ball);
        if (!resting->space->out_of_memory)
            step_at_once(resting, ball);
        ball = next;
    }
}

static void enrol_with_group(RestingSet *resting, Id body)
{
    const Space *space = resting->space;
    while (is_dynamic(space, body) && !is_in_pile(space, body) && !space->out_of_memory) {
        Id next = NO_ID;
        if (body_of(space, body)->mode == MODE_ON_PATH) {
            next = path_of(space, body)->next;
            ledger_dissolve_body(resting->ledger, body);
        }
        enrol(resting, body);
        if (!space->out_of_memory)
            step_at_once(resting, body);
        body = next;
    }
    if (body != NO_ID)
        resting_wake(resting, body);
}

void resting_join(RestingSet *resting, Id ball)
{
    const Space *space = resting->space;
    const Body *body = body_of(space, ball);
    if (!is_in_pile(space, ball) && body->mode != MODE_ON_PATH && !body->needs_path) {
        enrol(resting, ball);
        if (!space->out_of_memory)
            resting_disturb(resting, ball);
        return;
    }
    size_t next = resting->members.count;
    for (enrol_with_group(resting, ball); next < resting->members.count; next++) {
        const Id member = resting->members.items[next].ball;
        EACH_LINK (i, space, member)
            enrol_with_group(resting, link_other_end(&space->links.items[i], member));
        for (size_t i = 0; i < space->attracting.count && !body_of(space, member)->ghost; i++)
            enrol_with_group(resting, space->attracting.items[i]);
    }
}

void resting_detain(RestingSet *resting, Id ball)
{
    const double now = resting->space->now;
    if (body_of(resting->space, ball)->mode != MODE_RESTING)
        return;
    if (now >= resting->detained_until) {
        const bool is_relapse = now < resting->detained_until + resting->detention * resting->step;
        resting->detention =
            is_relapse ? lesser(2 * resting->detention, LONGEST_DETENTION) : DETENTION;
    }
    const double until = now + resting->detention * resting->step;
    resting->members.items[traits_of(resting->space, ball)->member].last_needed = until;
    resting->detained_until = greater(resting->detained_until, until);
}

void resting_release(RestingSet *resting, Id ball)
{
    if (body_of(resting->space, ball)->needs_path)
        resting->ledger->lost -= net_stored_now(resting->space, ball);
}
