/* Resistance and track friction, with links and carts, against an integrator that shares nothing
 * with the engine: Moreau's time stepping, in very short steps. */
#include "base/random.h"
#include "support/check.h"
#include "support/seeds.h"

#define DURATION 2.0
#define GRAVITY 2.0

enum { MOST_BODIES = 4, STEPS = 20000, SWEEPS = 500, SAMPLES = 397 };

typedef enum { TIE_NONE, TIE_ROD, TIE_SPRING } Tie;

/* The first of them is a fixed point, a point that accelerates, or a cart. Each of the others may
 * be tied to an earlier one. */
typedef struct {
    Vec position, velocity;
    Vec force, growth; /* it feels force + growth * t */
    double mass;       /* INFINITY for a point, whose `force` is its acceleration */
    double resistance; /* of a cart: its track's coefficient */
    Tie tie;
    size_t other;
    double length;
    double pull;  /* the impulses of the last step: of its rod, */
    Vec friction; /* and of its resistance or its track */
} Mass;

typedef struct {
    Mass bodies[MOST_BODIES];
    size_t count;
    double gravity;
} Train;

#define ONE_OF(random, ...)                                                                        \
    ((const double[]){__VA_ARGS__})[random_bits(random) % COUNT_OF(((const double[]){__VA_ARGS__}))]

/* Round numbers, since starts at rest, square to a link and exactly at the limit are the hard ones.
 */
static Train make_train(uint64_t seed)
{
    static const Vec OFFSETS[] = {{0, -2}, {2, 0}, {-1.2, -1.6}, {0.8, -0.6}, {0, -1}};
    Random r = {seed};
    Train train = {.count = 2 + random_bits(&r) % 3, .gravity = ONE_OF(&r, 0, 0, GRAVITY)};
    Mass *first = train.bodies;
    first->mass = ONE_OF(&r, INFINITY, 2);
    first->force.x = first->mass < INFINITY ? ONE_OF(&r, 0, 2, 8) : ONE_OF(&r, 0, 1, 0.1);
    first->resistance = ONE_OF(&r, 0, 0.2, 0.5);
    for (size_t i = 1; i < train.count; i++) {
        Mass *ball = &train.bodies[i];
        ball->other = random_bits(&r) % i;
        const Vec offset = OFFSETS[random_bits(&r) % COUNT_OF(OFFSETS)];
        ball->position = carom_add(train.bodies[ball->other].position, offset);
        ball->length = carom_length(offset);
        ball->tie = (Tie)ONE_OF(&r, TIE_NONE, TIE_ROD, TIE_ROD, TIE_ROD, TIE_SPRING);
        ball->mass = ONE_OF(&r, 1, 2, 0.5);
        ball->resistance = ONE_OF(&r, 0, 1, 2, 3, 3);
        ball->force.x = ONE_OF(&r, 0, 0, 0, 1, -3);
        ball->force.y = ONE_OF(&r, 0, 0, 0, 0.5, 2);
        ball->growth.x = ONE_OF(&r, 0, 0, 1, 3);
        ball->growth.y = ONE_OF(&r, 0, 0, 0, -2);
        ball->velocity.x = ball->tie == TIE_ROD ? 0 : ONE_OF(&r, 0, 0, 1);
        if (ball->tie == TIE_ROD)
            ball->velocity = train.bodies[ball->other].velocity;
    }
    return train;
}

static void write_train(const Train *train, Buffer *text)
{
    const Mass *first = train->bodies;
    char anchor[40] = "b0";
    buffer_printf(text, "gravity (0, %g)\n", -train->gravity);
    if (first->mass < INFINITY)
        buffer_printf(
            text,
            "wall (-1e-3, 0) (1e-3, 0) m=%g along=0 track_friction=%g force=(%g, 0) name=b0\n",
            first->mass, first->resistance, first->force.x);
    else
        snprintf(anchor, sizeof anchor, "(%g*t^2/2, 0)", first->force.x);
    for (size_t i = 1; i < train->count; i++) {
        const Mass *ball = &train->bodies[i];
        buffer_printf(text,
                      "ball at=(%.17g, %.17g) v=(%g, 0) r=0.01 ghost=yes m=%g resistance=%g "
                      "force=(%g + %g*t, %g + %g*t) name=b%zu\n",
                      ball->position.x, ball->position.y, ball->velocity.x, ball->mass,
                      ball->resistance, ball->force.x, ball->growth.x, ball->force.y,
                      ball->growth.y, i);
        char other[40];
        snprintf(other, sizeof other, "b%zu", ball->other);
        if (ball->tie != TIE_NONE)
            buffer_printf(text, ball->tie == TIE_ROD ? "rod %s b%zu\n" : "spring %s b%zu k=5\n",
                          ball->other == 0 ? anchor : other, i);
    }
}

static void kick(Mass *body, Vec impulse)
{
    body->velocity = carom_add_scaled(body->velocity, impulse, 1 / body->mass);
}

static Vec tie_of(const Train *train, const Mass *ball)
{
    return carom_sub(ball->position, train->bodies[ball->other].position);
}

static void pull(Train *train, Mass *ball, double impulse)
{
    const Vec along = carom_normalise(tie_of(train, ball));
    kick(ball, carom_scale(along, -impulse));
    kick(&train->bodies[ball->other], carom_scale(along, impulse));
}

/* One sweep of Gauss and Seidel. Returns the largest change of an impulse. */
static double relax(Train *train, double step)
{
    double change = 0;
    for (size_t i = train->bodies->mass < INFINITY ? 0 : 1; i < train->count; i++) {
        Mass *body = &train->bodies[i];
        const Mass *other = &train->bodies[body->other];
        if (body->tie == TIE_ROD) {
            const Vec end = carom_add_scaled(tie_of(train, body),
                                             carom_sub(body->velocity, other->velocity), step);
            const double more =
                (carom_length(end) - body->length) / step / (1 / body->mass + 1 / other->mass);
            pull(train, body, more);
            body->pull += more;
            change = greater(change, fabs(more));
        }
        Vec wanted = carom_add_scaled(body->friction, body->velocity, -body->mass);
        const double most = body->resistance * (i == 0 ? fabs(wanted.y) : step);
        if (i == 0)
            wanted.x = clamp(wanted.x, -most, most);
        else if (carom_length(wanted) > most)
            wanted = carom_scale(carom_normalise(wanted), most);
        kick(body, carom_sub(wanted, body->friction));
        change = greater(change, carom_length(carom_sub(wanted, body->friction)));
        body->friction = wanted;
    }
    return change;
}

static Train integrate(Train train, int steps)
{
    const double step = DURATION / steps;
    for (int n = 0; n < steps; n++) {
        for (Mass *body = train.bodies; body < train.bodies + train.count; body++) {
            Vec force = carom_add_scaled(body->force, body->growth, (n + 0.5) * step);
            if (body->mass == INFINITY) {
                body->velocity = carom_scale(force, (n + 0.5) * step);
                continue;
            }
            force.y -= body->mass * train.gravity;
            kick(body, carom_add_scaled(body->friction, force, step));
            if (body->tie == TIE_SPRING)
                body->pull = 5 * (carom_length(tie_of(&train, body)) - body->length) * step;
            if (body->tie != TIE_NONE)
                pull(&train, body, body->pull);
        }
        for (int sweep = 0; sweep < SWEEPS && relax(&train, step) > 1e-7 * step; sweep++)
            ;
        for (Mass *body = train.bodies; body < train.bodies + train.count; body++)
            body->position = carom_add_scaled(body->position, body->velocity, step);
    }
    return train;
}

/* By how much friction that can give `most` breaks its law. */
static double friction_error(Vec force, Vec velocity, double most)
{
    return carom_length(velocity) > 1e-5
               ? carom_length(carom_add_scaled(force, carom_normalise(velocity), most))
               : carom_length(force) - most;
}

/* Friction is taken as what Newton's second law leaves over. */
static double worst_friction_error(const Train *train, const CaromWorld *world)
{
    const double time = carom_world_time(world);
    Vec left[MOST_BODIES];
    Vec places[MOST_BODIES];
    Vec velocities[MOST_BODIES];
    for (size_t i = 0, link = 0; i < train->count; i++) {
        const Mass *body = &train->bodies[i];
        const CaromBall ball = carom_world_ball(world, i - 1);
        const CaromMover first = carom_world_mover(world, 0);
        places[i] = i > 0 ? ball.position : first.displacement;
        velocities[i] = i > 0 ? ball.velocity : first.velocity;
        const Vec acceleration = i > 0 ? ball.acceleration : first.acceleration;
        left[i] =
            carom_sub(carom_scale(carom_add(acceleration, (Vec){0, train->gravity}), body->mass),
                      carom_add_scaled(body->force, body->growth, time));
        if (body->tie == TIE_NONE)
            continue;
        const Vec tension = carom_scale(carom_normalise(carom_sub(places[i], places[body->other])),
                                        carom_world_link(world, link++).tension);
        left[i] = carom_add(left[i], tension);
        left[body->other] = carom_sub(left[body->other], tension);
    }
    const Mass *cart = train->bodies;
    double worst = cart->mass < INFINITY ? friction_error((Vec){left[0].x, 0}, velocities[0],
                                                          cart->resistance * fabs(left[0].y))
                                         : 0;
    for (size_t i = 1; i < train->count; i++)
        worst = greater(worst, friction_error(left[i], velocities[i], train->bodies[i].resistance));
    return worst;
}

/* A held ball and its rod may share a load in any way, and the grip of a cart depends on that. */
static bool is_determinate(const Train *train)
{
    bool is_held_on_rod = false;
    for (size_t i = 1; i < train->count; i++)
        is_held_on_rod |= train->bodies[i].tie == TIE_ROD && train->bodies[i].resistance > 0;
    return !is_held_on_rod || train->bodies->mass == INFINITY || train->bodies->resistance == 0;
}

/* The reference is of first order, so two runs give a better answer and a bound on its error.
 * It is slow to converge from a start at the very limit, so the law itself is checked too. */
static bool follows_reference(uint64_t seed, int steps, size_t *warnings)
{
    const Train train = make_train(seed);
    const Train coarse = integrate(train, steps / 2);
    const Train fine = integrate(train, steps);
    Buffer text = {0};
    write_train(&train, &text);
    const Model *model = open_scene(buffer_text(&text), "");
    const double start = books();
    CaromStatus status = CAROM_OK;
    double force_error = 0;
    for (int i = 1; i <= SAMPLES && status == CAROM_OK; i++) {
        status = carom_world_advance(model->world, DURATION * i / SAMPLES, 10000000);
        force_error = greater(force_error, worst_friction_error(&train, model->world));
    }
    const CaromApproximation approximation = carom_world_approximation(model->world);
    double error = 0;
    double allowed = is_determinate(&train) ? 1e-6 : INFINITY;
    for (size_t i = 1; i < train.count; i++) {
        const Vec gain = carom_sub(fine.bodies[i].position, coarse.bodies[i].position);
        const Vec best = carom_add(fine.bodies[i].position, gain);
        error = greater(error, carom_length(carom_sub(position(i), best)));
        allowed += 4 * carom_length(gain);
    }
    const double drift = books() - totals().work - start;
    const bool is_exact =
        approximation.cause == CAROM_NOT_APPROXIMATE && error <= allowed && force_error <= 1e-5;
    const bool locks = !is_determinate(&train) && approximation.cause == CAROM_FRICTION_PARADOX;
    *warnings += locks && steps == STEPS;
    const bool follows = status == CAROM_OK && (is_exact || locks) &&
                         fabs(drift) <= 1e-9 * (1 + fabs(totals().work));
    const bool is_comparable = totals().impacts == 0; /* the reference has no walls */
    if (is_comparable && !follows && steps > STEPS)
        printf("%s# seed %.0f: %s; %s at %g; off by %.3g, with %.3g allowed; forces off by %.3g; "
               "books off by %.3g\n\n",
               buffer_text(&text), (double)seed, carom_status_text(status),
               carom_approximation_text(approximation.cause), approximation.time, error, allowed,
               force_error, drift);
    buffer_free(&text);
    return follows || !is_comparable;
}

TEST(random_trains_follow_the_reference)
{
    const Seeds seeds = seeds_to_try(60);
    size_t failures = 0;
    size_t warnings = 0; /* that a rod square to a rough track has locked its cart */
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++)
        failures += !follows_reference(seed, STEPS, &warnings) &&
                    !follows_reference(seed, 8 * STEPS, &warnings);
    assert_int_equal(failures, 0);
    assert_true(200 * warnings <= seeds.end - seeds.first);
}

TEST(a_held_ball_feels_the_opposite_of_a_turning_push)
{
    play("ball at=(0, 0) resistance=5 force=(2*t, 3) name=A", 1);
    assert_near(measure("A.friction_force"), sqrt(13), 1e-12);
    assert_vec(position(1), 0, 0, 0);
    assert_near(advance_until("A.speed > 1e-12"), 2, 1e-5);
}

TEST(a_floor_and_not_a_resistance_bears_a_held_ball_s_weight)
{
    play("gravity (0, -10)\nwall (-5, 0) (5, 0)\nball at=(0, 0.5) resistance=3 force=(t, 0) name=A",
         2);
    assert_near(measure("A.normal_force"), 10, 1e-12);
    assert_near(measure("A.friction_force"), 2, 1e-12);
    advance_to(5);
    assert_near(position(1).x, 8.0 / 6, 1e-10);
}

/* Each of n blocks is resisted by 2 N, and the first is pushed with 1 N more than they can hold. */
static void check_row(int count, double tolerance)
{
    char text[200];
    snprintf(text, sizeof text,
             "ball at=(0, 0) force=(%d, 0) resistance=2 name=A\n"
             "for i = 1..%d: ball at=(i, 0) resistance=2",
             2 * count + 1, count - 1);
    play(text, 10);
    assert_near(position(1).x * count, 50, 50 * tolerance);
    assert_near(measure("A.ax") * count, 1, tolerance);
    assert_near(measure("A.friction_force"), 2, tolerance);
}

TEST(a_row_of_blocks_sets_off_together)
{
    check_row(10, 1e-10);
    check_row(32, 1e-10);
    check_row(60, 0.01);
}
