/* Readouts and conditions against closed forms, and against dense sampling of those. */
#include "base/random.h"
#include "scene/expressions/expression.h"
#include "scene/files/save.h"
#include "scene/model/chamber.h"
#include "scene/run/run.h"
#include "support/check.h"
#include "support/seeds.h"
#include "support/shell.h"

static double readout_of(const char *scene, const char *readout, double until)
{
    play(line_of("%s\nplot %s", scene, readout).text, until);
    return measure(readout);
}

/* A ball that swings along x, or drifts if the frequency is 0, while it falls along y. */
typedef struct {
    double x, vx, vy, frequency;
    double centre, width; /* of a feature along x */
} Trial;

typedef struct {
    double t, x, y, vx, vy;
    double u; /* from the feature's centre, in its widths */
} State;

static State state_at(const Trial *trial, double t)
{
    const double w = trial->frequency;
    const double x = trial->x * cos(w * t) + trial->vx * (w > 0 ? sin(w * t) / w : t);
    return (State){t,
                   x,
                   trial->vy * t - t * t,
                   trial->vx * cos(w * t) - trial->x * w * sin(w * t),
                   trial->vy - 2 * t,
                   (x - trial->centre) / trial->width};
}

#define U "((A.x - c)/w)"

static const char *const FEATURES[] = {
    "(abs(" U ") < 1)",
    "exp(-" U "^2)",
    "(" U " > -1) * (" U " < 1) * A.speed",
    "1 - abs(" U ") + abs(1 - abs(" U "))",
    "1 / (1 + " U "^8)",
    "(A.vy^2 < w^2) + (" U "^2 < 1)",
    "2^(-abs(" U ")) * (1 + A.y^2)",
    "(sin(2000 * t) > 1 - w) * t",
};

static double feature_value(size_t feature, State s, double width)
{
    const double values[COUNT_OF(FEATURES)] = {
        fabs(s.u) < 1,
        exp(-s.u * s.u),
        (fabs(s.u) < 1) * hypot(s.vx, s.vy),
        1 - fabs(s.u) + fabs(1 - fabs(s.u)),
        1 / (1 + square(square(square(s.u)))),
        (fabs(s.vy) < width) + (fabs(s.u) < 1),
        exp2(-fabs(s.u)) * (1 + s.y * s.y),
        (sin(2000 * s.t * PI / 180) > 1 - width) * s.t,
    };
    return values[feature];
}

static void compare_with_dense_sampling(uint64_t seed)
{
    enum { SAMPLES = 100000 };
    static const double END = 3;
    static const double LEVEL = 0.4;
    Random random = {seed};
    Trial trial = {.x = random_between(&random, -1, 1)};
    trial.vx = random_between(&random, 0.5, 2);
    trial.vy = random_between(&random, 0, 5);
    trial.frequency = seed / COUNT_OF(FEATURES) % 2 ? random_between(&random, 0.3, 4) : 0;
    trial.centre = state_at(&trial, random_between(&random, 0.1, END - 0.1)).x;
    trial.width = pow(10, random_between(&random, -3, -1.5));
    const size_t feature = seed % COUNT_OF(FEATURES);
    const double step = END / SAMPLES;

    double most = 0;
    double area = 0;
    double variation = 0;
    double first = END;
    double before = feature_value(feature, state_at(&trial, 0), trial.width);
    for (int i = 0; i < SAMPLES; i++) {
        const double value =
            feature_value(feature, state_at(&trial, (i + 0.5) * step), trial.width);
        most = greater(most, value);
        area += value * step;
        variation += fabs(value - before);
        first = value > LEVEL ? lesser(i * step, first) : first;
        before = value;
    }

    const char *text = FEATURES[feature];
    const Line scene = line_of(
        "let c = %.17g\nlet w = %.17g\ngravity (0, -2)\n"
        "ball at=(%.17g, 0) v=(%.17g, %.17g) %s name=A",
        trial.centre, trial.width, trial.x, trial.vx, trial.vy,
        trial.frequency > 0 ? line_of("force=(-%.17g*x, 0)", square(trial.frequency)).text : "");
    const double got_area = readout_of(scene.text, line_of("integral(%s)", text).text, END);
    const double got_most = readout_of(scene.text, line_of("max(%s)", text).text, END);
    open_scene(scene.text, "");
    const double got_first = advance_until(line_of("%s > %g or t = %g", text, LEVEL, END).text);
    if (!(fabs(got_area - area) <= variation * step) || !(got_most >= most * (1 - 1e-9)) ||
        !(got_most <= most * 1.1) || !(fabs(got_first - first) <= step))
        fail_msg("seed %llu: %s has integral %g, max %g and crossing %g, not %g, %g and %g, in\n%s",
                 (unsigned long long)seed, text, got_area, got_most, got_first, area, most, first,
                 scene.text);
}

TEST(narrow_features_agree_with_dense_sampling)
{
    const Seeds seeds = seeds_to_try(64);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++)
        compare_with_dense_sampling(seed);
}

TEST(no_feature_is_too_narrow)
{
    static const char DRIFT[] = "ball at=(-5, 0) v=(1, 0) name=A";
    static const char REVERSAL[] = "ball at=(0, 0) v=(1 - 1e-8, 0) force=(2*t - 2, 0) name=A";
    assert_near(readout_of(DRIFT, "integral((abs(A.x) < 1e-6))", 10), 2e-6, 1e-11);
    assert_near(readout_of(DRIFT, "integral(exp(-(A.x/1e-5)^2))", 10), 1e-5 * sqrt(PI), 1e-13);
    assert_near(readout_of(DRIFT, "max(sqrt(1e-8 - A.x^2))", 10), 1e-4, 1e-12);
    assert_near(readout_of(REVERSAL, "min(A.speed)", 3), 0, 1e-12);
    assert_near(readout_of(REVERSAL, "integral(abs(A.angle))", 3), 180 * 2e-4, 2e-5);
}

TEST(an_inner_term_may_span_hundreds_of_powers_of_ten)
{
    static const char DRIFT[] = "ball at=(0, 0) v=(1, 0) name=A";
    assert_near(readout_of(DRIFT, "integral(1/(1 + exp(-350*(t - 3.15))))", 3.58), 0.43, 1e-11);
    assert_near(readout_of(DRIFT, "max(2/(exp(120*(t - 4.49)) + exp(120*(4.49 - t))))", 8), 1,
                1e-11);
    assert_near(readout_of(DRIFT, "min(exp(120*(t - 4.49)) + exp(120*(4.49 - t)))", 8), 2, 1e-11);
    assert_near(readout_of(DRIFT, "max(1/(1 + (2500*(A.x - 1.48))^20))", 7), 1, 1e-11);
    assert_near(readout_of(DRIFT, "integral((2/(exp(880*(t - 3)) + 1) < 1))", 9), 6, 1e-10);
    open_scene(DRIFT, "");
    assert_near(advance_until("1/(1 + (800*(t - 1.89))^20) = 0.5"), 1.89 - 1 / 800.0, 1e-9);
}

TEST(a_running_extreme_reaches_its_peak_on_time)
{
    open_scene("ball at=(1, 0) force=(-x, 0) name=A", "");
    assert_near(advance_until("max(A.speed) = 1"), PI / 2, 1e-9);
    play("ball at=(1, 0) force=(-x, 0) name=A\nwhen max(A.speed) = 1: change A v=(0, 0)", 3);
    assert_near(position(1).x, 0, 1e-9);
}

TEST(fast_features_and_rounding_do_not_hold_up_a_run)
{
    assert_near(readout_of("angles radians\nball at=(0, 0) name=A", "mean(sin(1e4*t)^2)", 5),
                0.5 - sin(1e5) / 2e5, 1e-10);
    static const char NOISY[] =
        "gravity (0, -9.81)\nball at=(1, 0) r=0.1 name=A\nrod (0, 0) A name=R\n"
        "ball at=(5, 0) force=(0.3*sin(t) - sin(t)*0.1*3, 9.81) name=B";
    assert_near(readout_of(NOISY, "max(abs(B.ax))", 20), 0, 1e-15);
    assert_near(readout_of(NOISY, "mean((R.length > 1))", 20), 0.5, 0.5);
    assert_near(readout_of(NOISY, "max(sqrt(1 - R.length))", 20), 0, 1e-5);
}

/* From the arithmetic-geometric mean, for a length of 1 m in a gravity of 10 m/s^2. */
static double pendulum_period(double amplitude)
{
    double means[] = {1, cos(amplitude * PI / 360)};
    for (int i = 0; i < 10; i++) {
        const double product = means[0] * means[1];
        means[0] = (means[0] + means[1]) / 2;
        means[1] = sqrt(product);
    }
    return 2 * PI / sqrt(10) / means[0];
}

TEST(a_period_is_the_whole_cycle)
{
    static const char *const READOUTS[] = {"period(R.angle)", "period(A.x)", "period(A.vx)",
                                           "period(A.angle)", "1/frequency(A.ax)"};
    for (int amplitude = 35; amplitude < 180; amplitude += 20) {
        const Line scene = line_of("gravity (0, -10)\nball at=(sin(%d), -cos(%d)) r=0.1 name=A\n"
                                   "rod (0, 0) A name=R",
                                   amplitude, amplitude);
        const double period = pendulum_period(amplitude);
        for (size_t i = 0; i < COUNT_OF(READOUTS); i++)
            for (int quarter = 9; quarter < 13; quarter++)
                assert_near(readout_of(scene.text, READOUTS[i], (quarter + 0.3) * period / 4),
                            period, 1e-7 * period);
    }
    assert_near(readout_of("ball at=(1, 0) v=(0, -2) r=0.1 name=A\nrod (0, 0) A name=R",
                           "period(R.angle)", 8),
                PI, 1e-9);
    assert_near(readout_of("ball at=(0, 0)", "period(sin(360*t) + sin(5*360*t))", 3.1), 1, 1e-9);
    assert_near(readout_of("ball at=(1, 0) drag=0.2 force=(-4*x, 0) name=A", "frequency(A.x)", 30),
                sqrt(4 - 0.01) / 2 / PI, 1e-9);
}

TEST(the_rounding_of_far_coordinates_is_no_motion)
{
    assert_near(readout_of("ball at=(10000, 0) v=(0.002, 0.002) m=10 name=A\n"
                           "spring (10060, 60) A k=50 name=S",
                           "min(S.extension)", 12),
                -0.002 * sqrt(2 * 10 / 50.0), 1e-10);
    assert_near(readout_of("gravity (0, -10)\nball at=(10000 + sin(170), -cos(170)) name=A\n"
                           "rod (10000, 0) A name=R",
                           "period(R.angle)", 25),
                pendulum_period(170), 1e-7);
    assert_near(readout_of("ball at=(10000.018, 0) name=A\nspring (9995, 0) A length=5 k=225",
                           "period(A.ax)", 3),
                2 * PI / 15, 1e-8);
}

TEST(a_period_outlasts_a_swing_that_dies_away)
{
    static const char *const SCENES[] = {"ball at=(1, 0) force=(-1.04*x, 0) drag=0.4 name=A",
                                         "ball at=(6, 0) force=(-1.04*(x - 5), 0) drag=0.4 name=A"};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++)
        for (int until = 40; until <= 200; until += 40)
            assert_near(readout_of(SCENES[i], "period(A.x)", until), 2 * PI, 1e-9);
    assert_near(readout_of("ball at=(1, 0) force=(-76.0384*x, 0) drag=0.999312 name=A",
                           "period(A.speed)", 60),
                PI / sqrt(76.0384 - square(0.999312 / 2)), 1e-9);
}

TEST(a_high_power_takes_few_pieces)
{
    const Model *model = play("angles radians\nball at=(0, 0)\nplot mean(sin(t)^40)", 0);
    ReadoutState followed = {.has_value = false};
    double mean = 1; /* by Wallis's product */
    for (int n = 2; n <= 40; n += 2)
        mean *= (n - 1.0) / n;
    assert_true(readout_follow(model, 0, &followed, (Interval){0, 2 * PI}, 100, &(uint64_t){0}));
    assert_near(readout_value(&followed, READOUT_MEAN).value, mean, 1e-11);
}

/* After it passes 0 it waits to reach 0.5 m/s, which it does at 7 pi / 6 s. Then it coasts. */
TEST(a_saved_state_goes_on_as_the_unbroken_run)
{
    static const char SCENE[] =
        "ball at=(1, 0) force=(-x, 0) name=A\nplot min(A.vx); mean(A.x); period(sin(360*t))\n"
        "when A.x = 0 then A.vx = 0.5: change A force=(0, 0)";
    const double coasting = 4 - 7 * PI / 6;
    Buffer saved = {0};
    assert_int_equal(scene_write_state(play(SCENE, 3.2), &saved), CAROM_OK);
    play(saved.bytes, 4);
    assert_near(measure("A.vx"), 0.5, 1e-9);
    assert_near(measure("min(A.vx)"), -1, 1e-9);
    assert_near(4 * measure("mean(A.x)"), -0.5 - sqrt(0.75) * coasting + square(coasting) / 4,
                1e-9);
    assert_near(measure("period(sin(360*t))"), 1, 1e-9);
    *strrchr(saved.bytes, ' ') = '\0';
    assert_contains(errors_in(saved.bytes, ""), "not the numbers that were saved");
    buffer_free(&saved);
}

TEST(an_event_that_fires_ever_faster_stops_the_run)
{
    static const double RESTITUTIONS[] = {0.001, 0.1, 0.5, 0.9, 0.98};
    for (size_t i = 0; i < 2 * COUNT_OF(RESTITUTIONS); i++) {
        const double e = RESTITUTIONS[i / 2];
        const char *said =
            run(line_of("printf 'gravity (0,-10)\\nball at=(0,%s) name=A\\nwhenever A.y %s: "
                        "change A v=(0,-%g*A.vy)\\n' | carom run - --until 200",
                        i % 2 ? "12" : "5", i % 2 ? "= 7" : "<= 0", e)
                    .text);
        assert_contains(said, ":3:1: this fires without end at ");
        assert_near(strtod(strstr(said, " at ") + 4, NULL), (1 + e) / (1 - e), 1e-3 / (1 - e));
    }
    static const double FACTORS[] = {1.3, 2, 10, 1e5};
    for (size_t i = 0; i < 2 * COUNT_OF(FACTORS); i++) {
        const double k = FACTORS[i / 2];
        const char *said =
            run(line_of("printf 'ball at=(0,0) v=(1,0) name=A\\nwhenever A.x %s 1: change A "
                        "at=(0,0) v=(%g*A.vx,0)\\n' | carom run - --until 9",
                        i % 2 ? "=" : ">", k)
                    .text);
        assert_contains(said, "fires without end at ");
        assert_near(strtod(strstr(said, " at ") + 4, NULL), k / (k - 1), 1e-5);
    }
    play("gravity (0,-10)\nrestitution 0.5\nwall (-9,0) (9,0)\nball at=(0,5.5) name=A\n"
         "whenever A.y <= 0.5: change A color=red\nat 5 remove wall1",
         6);
    assert_near(position(1).y, 0.5 - 5, 1e-8);
}

TEST(an_event_at_each_real_bounce_lets_the_ball_come_to_rest)
{
    static const char *const CONDITIONS[] = {"A.vy < 0", "A.vy > 0", "A.vy = 0", "A.y > 0.5"};
    for (size_t i = 0; i < COUNT_OF(CONDITIONS); i++) {
        play(line_of("gravity (0,-10)\nrestitution 0.5\nwall (-9,0) (9,0)\nball at=(0,5.5) name=A\n"
                     "whenever %s: change A color=red",
                     CONDITIONS[i])
                 .text,
             4);
        assert_near(position(1).y, 0.5, 1e-12);
    }
}

/* In two dimensions p A = N k T, which is the kinetic energy. */
TEST(each_gas_has_the_impulse_on_its_own_chamber)
{
    const Model *model =
        play("box (0,0) (30,10)\nwall (10,0) (10,10)\n"
             "fill (0,0) (10,10) n=100 r=0.01 speed=2\nfill (10,0) (30,10) n=100 r=0.01 speed=5",
             200);
    assert_near(chamber_impulse(&model->scene, model->world, (Vec){5, 5}) / 40 / 200, 200.0 / 100,
                0.15);
    assert_near(chamber_impulse(&model->scene, model->world, (Vec){20, 5}) / 60 / 200, 1250.0 / 200,
                0.4);
    model = play("box (0,0) (30,10)\nwall (10,0) (10,10)\nfill (0,0) (10,10) n=100 r=0.01 speed=2",
                 200);
    assert_near(chamber_impulse(&model->scene, model->world, (Vec){5, 5}), totals().wall_impulse,
                1e-6);
}

/* A semicircular wire balances at 2 r / pi from its centre. */
TEST(a_cart_counts_at_its_centroid)
{
    play("arc at=(1,0) r=3 from=0 to=180 m=1 v=(2,0) name=W", 1);
    assert_near(measure("centre.x"), 3, 1e-12);
    assert_near(measure("centre.y"), 6 / PI, 1e-12);
    assert_near(measure("W.y"), 0, 0);
    play("arc at=(0,0) r=1 from=90 to=360 m=1", 0);
    assert_near(measure("centre.x"), -2 / (3 * PI), 1e-12);
    play("wall (0,1) (0,0) (4,0) (4,1) m=6\nball at=(2,5) m=2", 0);
    assert_near(measure("centre.x"), 2, 1e-12);
    assert_near(measure("centre.y"), (0.5 + 0.5 + 2 * 5) / 8, 1e-12);
    play("box (0,0) (4,2) round=0.5 m=1", 0);
    assert_near(measure("centre.y"), 1, 1e-12);
}
