/* What formulas mean, and that the motion under any of them is right or stops with a true reason.
 */
#include "base/random.h"
#include "physics/core/operations.h"
#include "scene/run/run.h"
#include "support/check.h"
#include "support/runge_kutta.h"
#include "support/seeds.h"

/* The reference: the C library's functions, and the classical method of Runge and Kutta. */

typedef struct {
    CaromTerm terms[CAROM_MAX_TERMS];
    size_t count;
    double zero; /* a root of less is none, so that what reaches its zero stays there */
} Program;

/* Steps of the reference. Only the fine ones see a narrow pulse. */
enum { COARSE = 200, FINE = 20000 };

static const double MASS = 2;
static const double CHARGE = 3;
static const double DURATION = 1.99; /* no round start reaches a round place just then */

static long double by_library(CaromOperation operation, long double a, long double b)
{
    static long double (*const FUNCTIONS[])(long double) = {sqrtl, fabsl, expl,  logl,  sinl,
                                                            cosl,  tanl,  asinl, acosl, atanl};
    const long double degree = acosl(-1) / 180;
    const size_t plain = operation_in_radians(operation) - CAROM_OP_SQRT;
    if (operation >= CAROM_OP_SIN_DEGREES)
        return operation >= CAROM_OP_ASIN_DEGREES ? FUNCTIONS[plain](a) / degree
                                                  : FUNCTIONS[plain](a * degree);
    if (operation < CAROM_OP_ADD)
        return operation == CAROM_OP_NEGATE ? -a : FUNCTIONS[plain](a);
    if (operation == CAROM_OP_MULTIPLY)
        return a == 0 || b == 0 ? 0 : a * b;
    if (isnan(a) || isnan(b))
        return NAN;
    if (operation == CAROM_OP_POWER)
        return pow((double)a, (double)b);
    const bool is_below = a < b;
    const bool is_above = a > b;
    const long double results[] = {a + b,    a - b,     0,        a / b,    0,
                                   is_below, !is_above, is_above, !is_below};
    return results[operation - CAROM_OP_ADD];
}

/* Returns how many values it leaves. */
static size_t evaluate_into(const Program *program, double t, State s, double *stack)
{
    const double variables[] = {0,
                                t,
                                s.position.x,
                                s.position.y,
                                s.velocity.x,
                                s.velocity.y,
                                carom_length(s.velocity),
                                MASS,
                                CHARGE};
    size_t depth = 0;
    stack[0] = stack[1] = 0;
    for (const CaromTerm *term = program->terms; term < program->terms + program->count; term++) {
        const size_t arity = operation_arity(term->operation);
        depth -= arity;
        if ((term->operation == CAROM_OP_SQRT || term->operation == CAROM_OP_POWER) &&
            fabs(stack[depth]) < program->zero)
            stack[depth] = 0;
        stack[depth] =
            term->operation < CAROM_OP_NEGATE
                ? term->number + variables[term->operation]
                : (double)by_library(term->operation, stack[depth], stack[depth + arity - 1]);
        depth++;
    }
    return depth;
}

static Vec evaluate(const void *program, double t, State s)
{
    double stack[CAROM_MAX_TERMS + 1];
    evaluate_into(program, t, s, stack);
    return (Vec){stack[0], stack[1]};
}

/* Whether some part of it is at a pole, or all but. */
static bool is_singular(Program program, double t, State state)
{
    for (; program.count > 0; program.count--) {
        double stack[CAROM_MAX_TERMS + 1];
        const size_t depth = evaluate_into(&program, t, state, stack);
        const bool is_logarithm = program.terms[program.count - 1].operation == CAROM_OP_LN;
        if (!(fabs(stack[depth - 1]) < (is_logarithm ? 10 : 1e3)))
            return true;
    }
    return false;
}

static State step(const Program *program, double t, State state, double h)
{
    return runge_kutta_step(evaluate, program, t, state, h);
}

static double distance(State a, State b)
{
    const State difference = state_moved(a, b, -1);
    return (manhattan_length(difference.position) + manhattan_length(difference.velocity)) /
           (1 + manhattan_length(a.position) + manhattan_length(a.velocity));
}

/* False if it meets a singularity, or a switch that flips without end. */
static bool integrate(const Program *program, State *state, int least_steps)
{
    const int most_steps = least_steps + 4000;
    const double tolerance = 1e-12;
    double t = 0;
    double h = 1e-9;
    for (int i = 0; i < most_steps && t < DURATION && h > 1e-15; i++) {
        h = lesser(lesser(h, DURATION / least_steps), DURATION - t);
        const State fine = step(program, t + h / 2, step(program, t, *state, h / 2), h / 2);
        const double error = distance(fine, step(program, t, *state, h));
        if (error <= tolerance) {
            *state = fine;
            t += h;
        }
        h *= clamp(0.8 * pow(tolerance / (error + 1e-300), 0.2), 0.1, 2);
    }
    return t >= DURATION;
}

/* Random formulas */

static size_t pick(Random *random, size_t count)
{
    return (size_t)(random_bits(random) % count);
}

static void emit(Program *program, CaromOperation operation, double number)
{
    program->terms[program->count++] = (CaromTerm){operation, 0, number};
}

static void emit_leaf(Program *program, Random *random, bool is_potential)
{
    static const double NUMBERS[] = {0.5, 1, 2, 3, -1, 0.1, 10};
    static const CaromOperation PLACES[] = {CAROM_OP_NUMBER, CAROM_OP_X, CAROM_OP_Y, CAROM_OP_MASS};
    const CaromOperation leaf = is_potential ? PLACES[pick(random, COUNT_OF(PLACES))]
                                             : (CaromOperation)pick(random, CAROM_OP_NEGATE);
    emit(program, leaf, leaf == CAROM_OP_NUMBER ? NUMBERS[pick(random, COUNT_OF(NUMBERS))] : 0);
}

/* Mostly it keeps the last value within a function's domain, and lets it reach the edge. */
static void emit_operation(Program *program, Random *random, CaromOperation operation)
{
    static const double EXPONENTS[] = {2, 3, 0.5, 1.5, 0.3, 7, 20, 100, -1};
    const CaromOperation plain = operation_in_radians(operation);
    const bool is_guarded = pick(random, 8) > 0;
    if (is_guarded && (plain == CAROM_OP_ASIN || plain == CAROM_OP_ACOS))
        emit(program, CAROM_OP_SIN, 0);
    if (is_guarded && (plain == CAROM_OP_SQRT || plain == CAROM_OP_LN || plain == CAROM_OP_DIVIDE))
        emit(program, CAROM_OP_ABS, 0);
    if (is_guarded && (plain == CAROM_OP_LN || plain == CAROM_OP_DIVIDE)) {
        emit(program, CAROM_OP_NUMBER, 0.1);
        emit(program, CAROM_OP_ADD, 0);
    }
    if (is_guarded && plain == CAROM_OP_POWER) {
        emit(program, CAROM_OP_SUBTRACT, 0);
        emit(program, CAROM_OP_SIN, 0);
        emit(program, CAROM_OP_ABS, 0);
        emit(program, CAROM_OP_NUMBER, EXPONENTS[pick(random, COUNT_OF(EXPONENTS))]);
    }
    emit(program, operation, 0);
    if (operation >= CAROM_OP_ASIN_DEGREES) {
        emit(program, CAROM_OP_NUMBER, 50);
        emit(program, CAROM_OP_DIVIDE, 0);
    }
}

static void emit_expression(Program *program, Random *random, bool is_potential)
{
    size_t depth = 0;
    for (size_t left = 1 + pick(random, 6); left > 0 || depth > 1; left -= left > 0) {
        const CaromOperation any =
            (CaromOperation)(CAROM_OP_NEGATE + pick(random, OPERATION_COUNT - CAROM_OP_NEGATE));
        const CaromOperation arithmetic = (CaromOperation)(CAROM_OP_ADD + pick(random, 5));
        const CaromOperation operation = left == 0 || pick(random, 3) == 0 ? arithmetic : any;
        for (const size_t wanted = operation_arity(operation);
             depth < wanted || (left > 0 && pick(random, 4) == 0); depth++)
            emit_leaf(program, random, is_potential);
        emit_operation(program, random, operation);
        depth -= operation_arity(operation) - 1;
    }
}

/* Half of its numbers are zero. */
static State random_start(Random *random)
{
    static const double VALUES[] = {0, 0, 0, 0.7, -0.4, 1};
    double values[4];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = VALUES[pick(random, COUNT_OF(VALUES))];
    return (State){{values[0], values[1]}, {values[2], values[3]}};
}

static CaromStatus run(const Program *program, bool is_potential, State *state, double *time)
{
    const CaromWorldDef def = carom_world_def();
    CaromBallDef ball = carom_ball_def();
    ball.position = state->position;
    ball.velocity = state->velocity;
    ball.mass = MASS;
    CaromForcesDef forces = carom_forces_def();
    forces.charge = CHARGE;
    CaromWorld *world = NULL;
    assert_int_equal(carom_world_create(&def, &world), CAROM_OK);
    assert_int_equal(carom_world_add_ball(world, &ball), CAROM_OK);
    assert_int_equal(carom_world_insert_formula(world, program->terms, program->count,
                                                is_potential ? &forces.potential_formula
                                                             : &forces.acceleration_formula),
                     CAROM_OK);
    assert_int_equal(carom_world_set_forces(world, 0, 1, &forces), CAROM_OK);
    assert_int_equal(carom_world_start(world), CAROM_OK);
    const CaromStatus status = carom_world_advance(world, DURATION, 100000000);
    *state = (State){carom_world_ball(world, 0).position, carom_world_ball(world, 0).velocity};
    *time = carom_world_time(world);
    carom_world_destroy(world);
    return status;
}

/* Whether the answer stands when the start is nudged either way. It does not for a ball at rest
 * where a root is zero, which may either stay or leave. */
static bool is_well_posed(const Program *program, State start, State end)
{
    for (int side = -1; side <= 1; side += 2) {
        State nudged = state_moved(start, (State){{1, 0.6}, {0.8, 0.3}}, side * 1e-11);
        if (!integrate(program, &nudged, FINE) || !(distance(end, nudged) < 3e-8))
            return false;
    }
    return true;
}

static void describe(uint64_t seed, const Program *program, State start)
{
    static const char *const NAMES[] = {
        "",     "t",   "x",   "y",  "vx",  "vy",  "speed", "m",    "charge", "neg",
        "sqrt", "abs", "exp", "ln", "sin", "cos", "tan",   "asin", "acos",   "atan",
        "+",    "-",   "*",   "/",  "^",   "<",   "<=",    ">",    ">="};
    print_message("CAROM_SEED=%d at=(%g, %g) v=(%g, %g):", (int)seed, start.position.x,
                  start.position.y, start.velocity.x, start.velocity.y);
    for (const CaromTerm *term = program->terms; term < program->terms + program->count; term++)
        if (term->operation == CAROM_OP_NUMBER)
            print_message(" %g", term->number);
        else
            print_message(" %s%s", NAMES[operation_in_radians(term->operation)],
                          term->operation >= CAROM_OP_SIN_DEGREES ? "_degrees" : "");
    print_message("\n");
}

TEST(any_force_gives_the_right_motion_or_has_none)
{
    const Seeds seeds = seeds_to_try(120);
    size_t right = 0;
    size_t faults = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        Random random = {seed};
        Program program = {.count = 0};
        emit_expression(&program, &random, false);
        emit_expression(&program, &random, false);
        const State start = random_start(&random);
        State got = start;
        State wanted = start;
        if (!integrate(&program, &wanted, COARSE))
            continue;
        double time = 0;
        const CaromStatus status = run(&program, false, &got, &time);
        if (status != CAROM_OK && is_singular(program, time, got))
            continue;
        bool has_answer = true;
        for (int look = 0; look < 2 && has_answer && !(distance(wanted, got) <= 1e-7); look++) {
            program.zero = look * 1e-8;
            wanted = start;
            has_answer = integrate(&program, &wanted, FINE);
        }
        program.zero = 0;
        if (!has_answer)
            continue;
        if (status == CAROM_OK && distance(wanted, got) <= 1e-7) {
            right++;
        } else if (is_well_posed(&program, start, wanted)) {
            describe(seed, &program, start);
            print_message("%s, and out by %g\n", carom_status_text(status), distance(wanted, got));
            faults++;
        }
    }
    print_message("%zu of %d are right\n", right, (int)(seeds.end - seeds.first));
    assert_int_equal(faults, 0);
    assert_true(right + 1 > (seeds.end - seeds.first) / 2);
}

TEST(any_potential_keeps_the_energy_or_stops)
{
    const Seeds seeds = seeds_to_try(100);
    size_t finished = 0;
    size_t faults = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        Random random = {seed};
        Program program = {.count = 0};
        emit_expression(&program, &random, true);
        State ends[2] = {random_start(&random)};
        ends[1] = ends[0];
        double time = 0;
        if (run(&program, true, &ends[1], &time) != CAROM_OK)
            continue;
        double energies[2];
        double size = 1;
        for (size_t i = 0; i < 2; i++) {
            const double kinetic = MASS * carom_dot(ends[i].velocity, ends[i].velocity) / 2;
            energies[i] = kinetic + evaluate(&program, 0, ends[i]).x;
            size += kinetic;
        }
        finished++;
        if (fabs(energies[1] - energies[0]) > 1e-7 * size) {
            describe(seed, &program, ends[0]);
            print_message("%.10g J became %.10g J\n", energies[0], energies[1]);
            faults++;
        }
    }
    print_message("%zu of %d ran to the end\n", finished, (int)(seeds.end - seeds.first));
    assert_int_equal(faults, 0);
    assert_true(finished + 1 > (seeds.end - seeds.first) / 2);
}

/* Operations */

TEST(each_operation_is_within_an_ulp_and_within_its_bounds)
{
    Random random = {1};
    for (int i = 0; i < 50000; i++) {
        const CaromOperation operation =
            (CaromOperation)(CAROM_OP_NEGATE + pick(&random, OPERATION_COUNT - CAROM_OP_NEGATE));
        const double size = pow(10, random_between(&random, -3, 1.8));
        const double a = size * random_between(&random, -1, 1);
        const double b = i % 2 ? random_between(&random, -9, 9) : (double)pick(&random, 19) - 9;
        const double got = operation_apply(operation, a, b);
        const double wanted = (double)by_library(operation, a, b);
        assert_int_equal(isnan(got) != 0, isnan(wanted) != 0);
        if (!isfinite(wanted) || operation_compares(operation))
            continue;
        assert_near(got, wanted, 4.5e-16 * fabs(wanted));
        const Interval left = {a - random_between(&random, 0, size),
                               a + random_between(&random, 0, size)};
        const Interval bounds = operation_bounds(operation, left, (Interval){b, b});
        assert_true(bounds.low <= got && got <= bounds.high);
    }
}

TEST(the_textbook_values_are_exact)
{
    static const struct {
        CaromOperation operation;
        double left, right, result;
    } CASES[] = {
        {CAROM_OP_SIN_DEGREES, 30, 0, 0.5},  {CAROM_OP_SIN_DEGREES, -180, 0, 0},
        {CAROM_OP_COS_DEGREES, 90, 0, 0},    {CAROM_OP_COS_DEGREES, 480, 0, -0.5},
        {CAROM_OP_TAN_DEGREES, 135, 0, -1},  {CAROM_OP_ASIN_DEGREES, 0.5, 0, 30},
        {CAROM_OP_ACOS_DEGREES, -1, 0, 180}, {CAROM_OP_ATAN_DEGREES, 1, 0, 45},
        {CAROM_OP_POWER, 10, -3, 0.001},     {CAROM_OP_POWER, -1, 1e15 + 1, -1},
        {CAROM_OP_POWER, 81, 0.25, 3},       {CAROM_OP_LN, 1, 0, 0},
        {CAROM_OP_MULTIPLY, 0, NAN, 0},      {CAROM_OP_MULTIPLY, INFINITY, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_near(operation_apply(CASES[i].operation, CASES[i].left, CASES[i].right),
                    CASES[i].result, 0);
}

/* Motions that are known in closed form */

TEST(edges_and_hidden_terms_are_followed)
{
    const struct {
        const char *ball;
        double until, vx;
    } CASES[] = {
        {"at=(0, 0) force=(t^5*cos(t^6), 0)", 1, sin(1) / 6},
        {"at=(0, 0) force=(10/(1 + exp(-200*(t - 4))), 0)", 6, 20},
        {"at=(0, 0) force=(exp(-1e4*(t - 50)^2), 0)", 99, sqrt(PI) / 100},
        {"at=(0, 0) force=(exp(-abs(t - 1000)/0.001), 0)", 2000, 0.002},
        {"at=(0, 0) force=(exp(-1e6*(t - 1024)^2), 0)", 2000, sqrt(PI) / 1000},
        {"at=(0, 0) force=(t*ln(t), 0)", 1, -0.25},
        {"at=(0, 0) force=(asin(sin(t)), 0)", PI, PI * PI / 4},
        {"at=(0, 0) force=(sqrt(t^2)*(t < 0.5)*(t > 0), 0)", 2, 0.125},
        {"at=(0, 0) force=(21*t^20*(t < 1)*(t > 0.5), 0)", 2, 1 - pow(0.5, 21)},
        {"at=(0, 0) force=(1e-60 + (t > 1), 0)", 3, 2},
        {"at=(0, 0) force=(1 - sqrt(vx^2 + vy^2)*vx, 0)", 2, tanh(2)},
        {"at=(0, 0) force=((t > 1) - speed^2*vx/speed, 0)", 3, tanh(2)},
        {"at=(0, 0) v=(1, 0) force=(-1 - sqrt(vx^2 + vy^2)*vx, 0)", 1 + PI / 4, -tanh(1)},
        {"at=(1, 0) potential=2*sqrt(x^2 + y^2)", 4.5, -1},
        {"at=(1, 0) m=1 force=(-x^m, 0)", 4, -sin(4)},
        {"at=(-20, 0) v=(5, 0) potential=10/(1 + exp(-1000*x))", 9, sqrt(5)},
        {"at=(0, 0) v=(-1, 0) potential=(x < -1)*(x + 1)^2/2", 9, 1},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        play(line_of("angles radians\nball %s", CASES[i].ball).text, CASES[i].until);
        assert_near(velocity(1).x, CASES[i].vx, 1e-9);
    }
}

TEST(a_high_power_is_right_while_it_is_still_minute)
{
    play("ball at=(0, 0) force=(0.063*t^25, 0)", 0.215);
    assert_near(velocity(1).x / (0.063 * pow(0.215, 26) / 26), 1, 1e-9);
}

TEST(a_comparison_flips_when_its_sides_part_however_slowly)
{
    static const char *const BALLS[] = {
        "at=(0, 0) v=(1, 0) a=(vx < speed, 1)",   "at=(0, 0) a=(1 + (vx < speed), abs(vx))",
        "at=(0, -1) v=(0, 2) a=(4*(y^3 > 0), 0)", "at=(0, 0) a=(2*(t > sin(t)), 0)",
        "at=(0, 0) a=(2*(cos(t^2) < 1), 0)",
    };
    for (size_t i = 0; i < COUNT_OF(BALLS); i++) {
        play(line_of("angles radians\nball %s", BALLS[i]).text, 1);
        assert_near(velocity(1).x, 2, 1e-12);
    }
    /* The clock's last digit is 7e-9 of this pulse. */
    play("ball at=(0, 0) force=(1e6*(t > 50)*(t < 50.000001), 0)", 60);
    assert_near(velocity(1).x, 1, 2e-8);
}

/* Near its corner each of these has only half a double's digits, or 0/0 for a slope. */
TEST(a_ball_keeps_its_energy_through_the_corner_of_a_well)
{
    static const char *const WELLS[] = {"2*sqrt(x^2 + y^2)", "sqrt(1 - cos(x))", "acos(cos(x)^3)"};
    for (size_t i = 0; i < COUNT_OF(WELLS); i++) {
        open_scene(line_of("angles radians\nball at=(1, 0) potential=%s", WELLS[i]).text, "");
        const double energy = totals().potential;
        advance_to(1000);
        assert_near(totals().kinetic + totals().potential, energy, 1e-8);
    }
}

/* The field turns the velocity by its integral, 2.5 t^2. Its first series diverge wildly. */
TEST(a_field_may_start_at_the_edge_of_its_domain)
{
    play("angles radians\nfield at=(0, 0) r=2.1 magnetic=acos(cos(5*t))\nball at=(-1, 0) v=(3, -1) "
         "q=1",
         0.2);
    assert_vec(velocity(1), 3 * cos(0.1) - sin(0.1), -cos(0.1) - 3 * sin(0.1), 1e-9);
}

TEST(a_drag_that_is_a_root_stops_a_ball_for_good)
{
    play("ball at=(0, 1) v=(4, 0) force=(-8*sqrt(vx), -4*y - vy/3)", 300);
    assert_near(position(1).x, 2. / 3, 1e-9);
    /* The distance is v^(2 - n) / (2 - n). */
    play("ball at=(0, 0) v=(1, 0) force=(-vx^0.7, 0)", 300);
    assert_near(position(1).x, 1 / 1.3, 1e-9);
}

static void assert_stops(const char *text, const char *time, const char *reason)
{
    Report report = {.count = 0};
    Model *model = open_scene(text, "");
    assert_int_equal(model_advance(model, 3, CAROM_UNLIMITED), CAROM_INVALID);
    model_explain(model, &report);
    assert_int_equal(report_headline(&report)->line, 2);
    assert_contains(report_headline(&report)->text, time);
    assert_contains(report_headline(&report)->text, reason);
}

TEST(a_jump_that_needs_an_endless_force_stops_the_run)
{
    assert_stops("\nball at=(-1, 0) v=(1, 0) potential=5*(x > 0)", "at 1 s", "jump");
    assert_stops("\nball at=(-1, 0) v=(1, 0) potential=x/abs(x)", "at 1 s", "jump");
    assert_stops("\nball at=(0, 0) v=(20, 0) potential=0.1*(x - 20)/abs(x - 20)", "at 1 s", "jump");
    assert_stops("\nball at=(0, 0) v=(20, 0) potential=abs(x - 20)/(x - 20)/99", "at 1 s", "jump");
    assert_stops("ball at=(0, -1) r=0.1\nrod (0, 2*(t > 1)) ball1", "at 1 s", "jump");
    assert_stops("ball at=(0, -1) r=0.1\nstring (0, 2*(t > 1)) ball1", "at 1 s", "jump");
    assert_stops("ball at=(0, -1) r=0.1\nrod (sqrt(t), 0) ball1", "at 0 s", "finite");
    assert_stops("restitution 0\nfill (0, 0) (2, 2) n=60 r=0.1 potential=9*(y < 0.15)*(x > 1)\n"
                 "gravity (0, -10)\nbox (0, 0) (2, 2)",
                 "at ", "jump");
}

TEST(a_pivot_whose_speed_has_no_limit_stops_the_run)
{
    static const char *const PLACES[] = {"abs(t - 1)^0.9", "(t - 1)*ln(abs(t - 1))",
                                         "(t - 1)^0.99*(t > 1)", "(1 - t)^0.9*(t < 1)"};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        assert_stops(line_of("ball at=(0, -3) r=0.1\nrod (%s, 0) ball1", PLACES[i]).text, "at 1 s",
                     "finite");
}

TEST(the_end_of_a_spring_may_jump_and_then_does_work)
{
    play("ball at=(0, 0) r=0.1\nspring (3*(t > 1), 0) ball1 k=4 length=0", 2);
    assert_near(position(1).x, 3 - 3 * cos(2), 1e-9);
    assert_near(totals().work, 18, 1e-9);
}

TEST(a_change_is_no_jump)
{
    play("ball at=(1, 0) potential=m*abs(x) name=A\nat 0.5 change A at=(5, 0)\n"
         "at 1 change A m=3\nat 1.5 change A potential=m*abs(x) + 7",
         2);
    assert_near(velocity(1).x, -2, 1e-9);
}

TEST(a_charge_on_an_edge_feels_one_side)
{
    play("field (0, 0) (5, 5) electric=(1, 0)\nfield (0, 0) (5, -5) electric=(1, 0)\nball at=(1, "
         "0) q=1",
         1);
    assert_near(velocity(1).x, 1, 1e-12);
    assert_near(measure("ball1.electric_force"), 1, 1e-12);
}

/* The field holds its weight with a share 10 / (30 - 5 t) of its strength, until that passes 1. */
TEST(a_charge_slides_along_an_edge_that_holds_it)
{
    play("gravity (0, -10)\nfield (-9, 0) (9, -9) electric=(1, 30 - 5*t)\nball at=(0, 0) q=1", 5);
    assert_vec(velocity(1), 2 * log(3) + 1, -2.5, 1e-7);
}

TEST(a_charge_settles_on_an_edge_and_then_costs_nothing)
{
    static const char *const SCENES[] = {
        "field (0, -9) (9, 9) electric=(-30, 0)\nball at=(-0.001, 0) force=(10, 0) drag=9 q=1",
        "gravity (0, -10)\nwall (-9, 9) (9, -9) name=W\nfield (0, -9) (9, 9) electric=(-30, 0)\n"
        "ball at=(-0.001, 0.70810678118654752) drag=9 q=1"};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        const Model *model = play(SCENES[i], 10);
        assert_near(position(1).x, 0, 1e-9);
        assert_near(measure("ball1.electric_force"), 10, 1e-9);
        assert_int_equal(carom_world_advance(model->world, 1e4, 10000), CAROM_OK);
    }
}

TEST(balls_that_name_each_other_have_a_limit)
{
    for (int count = CAROM_MAX_LINKED; count <= CAROM_MAX_LINKED + 1; count++) {
        Buffer text = {0};
        for (int i = 0; i < count; i++)
            buffer_printf(&text, "ball at=(%d, 0) force=(b%d.x - x, 0) name=b%d\n", 2 * i,
                          (i + 1) % count, i);
        assert_int_equal(strstr(errors_in(text.bytes, ""), "limit") != NULL,
                         count > CAROM_MAX_LINKED);
        buffer_free(&text);
    }
}
