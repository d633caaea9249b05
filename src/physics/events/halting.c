#include "physics/events/halting.h"

#include "physics/events/limits.h"
#include "physics/events/participants.h"
#include "physics/events/sticking.h"

/* A gap below this share of a radius is no room. */
static const double NO_ROOM = 0.01;
static const double MOST_MARGIN = 0.08;

/* There is no room if giving way would take so many times the wall's speed, as in a wedge of half a
 * degree; or in a pile, so many times for the root of the number of balls. */
static const double MOST_SPEED_RATIO = 100;
static const double MOST_RATIO_FOR_MANY = 15;
/* So rough that no slip is within that ratio. */
static const double STICKING_FRICTION = 1e4;
static const double PROBE_TOLERANCE = 1e-6;
static const double BLOCKING_SHARE = 0.02;

/* More balls than this are dear to probe, and are left until a wall has moved so many radii; or,
 * since a linkage can lock in no distance at all, until paths have taken a step for each ball. */
enum { FEW_BALLS = 16, MOST_SWEEPS = 3000 };
static const double PROBE_TRAVEL = 0.0025;

/* So many probes before the walls have moved that far suggest a wedge that friction has locked. */
enum { STALLED = 300 };
/* So many within this share of that time show that the impacts have no end, whatever a probe says.
 */
enum { STUCK = 1000 };
static const double STUCK_SHARE = 1e-4;

/* The way that a body, or NO_ID, is being driven. */
static Vec drive_of(const Space *space, Id body)
{
    if (!is_driving(space, body))
        return (Vec){0, 0};
    const Motion motion = motion_of(space, body);
    return vec_is_zero(motion.velocity) ? motion.acceleration : motion.velocity;
}

static uint32_t index_of(const Instant *instant, Id body)
{
    return is_dynamic(instant->space, body) ? traits_of(instant->space, body)->participant
                                            : SOLVER_GROUND;
}

static bool is_about_to_stick(const Space *space, const Touch *touch)
{
    if (!sticking_applies(space, touch))
        return false;
    const Pair pair = pair_of(space, touch->ball, touch->other);
    const Gap gap = pair_gap(&pair);
    return pair_state(&pair, &gap) == PAIR_STRIKING;
}

static bool has_stalled(const Instant *instant)
{
    return instant->room_checks.count > STALLED;
}

static double friction_for_probe(const Instant *instant, const Touch *touch)
{
    if (is_about_to_stick(instant->space, touch))
        return STICKING_FRICTION;
    return has_stalled(instant) ? pair_static_friction(instant->space, touch->ball, touch->other)
                                : 0;
}

/* Balls of unit mass at rest, which must get out of the walls' way. With friction, each touch
 * has a row for either side of its cone. Returns the walls' top speed. */
static double load_probe(Instant *instant, bool with_friction)
{
    Space *space = instant->space;
    Solver *solver = &instant->solvers->iterative;
    if (!space_check(space,
                     solver_begin(solver, instant->participants.count, 2 * instant->touches.count)))
        return 0;
    double fastest = 0;
    for (size_t i = 0; i < instant->participants.count; i++)
        solver_add_body(solver, (Vec){0, 0}, 1);
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Touch *touch = &instant->touches.items[i];
        const Id other = body_behind(space, touch->other);
        const double friction = friction_for_probe(instant, touch);
        for (int side = 1; side >= (with_friction ? -1 : 1); side -= 2) {
            const Vec normal = carom_normalise(
                carom_add_scaled(touch->normal, carom_perp(touch->normal), side * friction));
            const double target = carom_dot(drive_of(space, other), normal);
            solver_add_row(solver, (Row){index_of(instant, touch->ball), index_of(instant, other),
                                         normal, .target = target});
            fastest = greater(fastest, target);
        }
    }
    for (size_t i = 0; i < instant->limits.count; i++) {
        const Constraint *constraint = &instant->limits.items[i].constraint;
        Tie tie;
        limits_choose(instant, &instant->limits.items[i], true, &tie);
        tie.a = index_of(instant, constraint->a);
        tie.b = index_of(instant, constraint->b);
        tie.target = -carom_dot(drive_of(space, constraint->b), constraint->on_b);
        space_check(space, solver_add_tie(solver, tie));
        fastest = greater(fastest, fabs(tie.target));
    }
    return space->out_of_memory ? 0 : fastest;
}

static double size_of_velocities(const Solver *solver)
{
    double squares = 0;
    for (size_t i = 0; i < solver->bodies.count; i++)
        squares += carom_dot(solver->bodies.items[i].velocity, solver->bodies.items[i].velocity);
    return sqrt(squares);
}

static double power_of_impulses(const Solver *solver)
{
    double power = 0;
    for (size_t i = 0; i < solver->rows.count; i++)
        power += solver->rows.items[i].normal_impulse * solver->rows.items[i].target;
    for (size_t i = 0; i < solver->ties.count; i++)
        power += solver->ties.items[i].impulse * solver->ties.items[i].target;
    return power;
}

/* Any impulses at all give a least size for the velocities that would meet the targets. With no
 * room, the impulses of the sweeps grow without end, and so does that size. */
static bool is_blocked(Instant *instant, double speed)
{
    Solver *solver = &instant->solvers->iterative;
    const double many = MOST_RATIO_FOR_MANY * sqrt((double)solver->bodies.count);
    if (solvers_pivot(instant->solvers, SOLVE_NORMAL, PROBE_TOLERANCE * speed))
        return size_of_velocities(solver) >
               (instant->margin > NO_ROOM ? many : MOST_SPEED_RATIO) * speed;
    instant->space->work += (solver->rows.count + solver->ties.count) *
                            solver_run(solver, SOLVE_NORMAL, PROBE_TOLERANCE * speed, MOST_SWEEPS);
    return instant->solvers->pivoting.is_contradictory ||
           power_of_impulses(solver) > many * speed * size_of_velocities(solver);
}

static void halt(Instant *instant, Id carrier)
{
    Space *space = instant->space;
    if (!is_driving(space, carrier))
        return;
    for (Id body = 0; body < space->bodies.count; body++) {
        ledger_dissolve_group(instant->ledger, body);
        ledger_catch_up(instant->ledger, body);
    }
    body_of(space, carrier)->velocity = (Vec){0, 0};
    traits_of(space, carrier)->acceleration = traits_of(space, carrier)->free_acceleration =
        (Vec){0, 0};
    space->movers.items[carrier - space->ball_count].halted_at = space->now;
}

static double time_for_probe_travel(const Space *space, double radius)
{
    double wait = INFINITY;
    for (Id carrier = (Id)space->ball_count; carrier < space->bodies.count; carrier++)
        if (is_driving(space, carrier))
            wait = lesser(wait, time_to_travel(motion_of(space, carrier), PROBE_TRAVEL * radius));
    return wait;
}

static double time_to_next_probe(const Instant *instant)
{
    double radius = INFINITY;
    for (size_t i = 0; i < instant->participants.count; i++)
        radius =
            lesser(radius, body_of(instant->space, instant->participants.items[i].ball)->radius);
    return time_for_probe_travel(instant->space, radius);
}

static void count_probe(Instant *instant)
{
    RoomChecks *checks = &instant->room_checks;
    const double now = instant->space->now;
    if (now >= checks->since + checks->span) {
        checks->since = now;
        checks->span = time_to_next_probe(instant);
        checks->count = 0;
    }
    if (now > checks->stuck_since + STUCK_SHARE * checks->span) {
        checks->stuck_since = now;
        checks->stuck = 0;
    }
    checks->count++;
    checks->stuck++;
}

/* Those that do a fair share of the pushing. */
static void halt_the_pushers(Instant *instant, size_t rows_for_a_touch)
{
    const Solver *solver = &instant->solvers->iterative;
    const double least = BLOCKING_SHARE * power_of_impulses(solver) /
                         (double)(solver->rows.count + solver->ties.count);
    for (size_t i = 0; i < solver->rows.count; i++)
        if (solver->rows.items[i].normal_impulse * solver->rows.items[i].target > least)
            halt(instant,
                 body_behind(instant->space, instant->touches.items[i / rows_for_a_touch].other));
    for (size_t i = 0; i < solver->ties.count; i++)
        if (solver->ties.items[i].impulse * solver->ties.items[i].target > least)
            halt(instant, instant->limits.items[i].constraint.b);
}

/* A pile looks ahead, since it must not be crushed within a step. */
static double margin_for(const Instant *instant, Id body)
{
    if (body_of(instant->space, body)->mode != MODE_RESTING)
        return NO_ROOM;
    const double travel = PROBE_TRAVEL * instant->resting->step /
                          time_for_probe_travel(instant->space, instant->resting->least_radius);
    return lesser(NO_ROOM + 2 * travel, MOST_MARGIN);
}

bool halting_review(Instant *instant, Id body)
{
    const Space *space = instant->space;
    RoomChecks *checks = &instant->room_checks;
    bool any_drives = false;
    for (Id carrier = (Id)space->ball_count; carrier < space->bodies.count; carrier++)
        any_drives |= is_driving(space, carrier);
    if (!any_drives)
        return false;
    checks->path_steps += body_of(space, body)->mode == MODE_ON_PATH;
    if (space->now < checks->next && checks->path_steps < checks->most_path_steps)
        return false;
    participants_begin(instant, body, margin_for(instant, body));
    for (size_t i = 0; i < instant->touches.count; i++)
        participants_admit(instant, instant->touches.items[i].other);
    bool with_friction = has_stalled(instant);
    for (size_t i = 0; i < instant->touches.count; i++)
        with_friction |= is_about_to_stick(space, &instant->touches.items[i]);
    const double speed = instant->touches.count + instant->limits.count > 1 && !space->out_of_memory
                             ? load_probe(instant, with_friction)
                             : 0;
    if (speed > 0)
        count_probe(instant);
    const bool must_halt = speed > 0 && (is_blocked(instant, speed) || checks->stuck > STUCK);
    participants_end(instant);
    if (must_halt) {
        halt_the_pushers(instant, with_friction ? 2 : 1);
        *checks = (RoomChecks){0};
    } else if (instant->participants.count > FEW_BALLS) {
        checks->next = space->now + time_to_next_probe(instant);
        checks->path_steps = 0;
        checks->most_path_steps = instant->participants.count;
    }
    return must_halt;
}

bool halting_is_due(const Space *space)
{
    for (size_t i = 0; i < space->movers.count; i++)
        if (space->movers.items[i].is_overloaded)
            return true;
    return false;
}

void halting_take_overloaded(Instant *instant)
{
    Space *space = instant->space;
    for (size_t i = 0; i < space->movers.count; i++) {
        if (space->movers.items[i].is_overloaded)
            halt(instant, (Id)(space->ball_count + i));
        space->movers.items[i].is_overloaded = false;
    }
    instant->room_checks = (RoomChecks){0};
}
