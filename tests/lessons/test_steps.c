/* Gives every lesson by Page Down alone, and checks each number that a step reveals. */
#include "scene/expressions/parser.h"
#include "support/check.h"
#include "support/driver.h"

enum { MOST_NUMBERS = 12 };

typedef struct {
    const char *name;
    double tolerance; /* a share of the value, or of 1 if that is more */
    size_t count;
    double numbers[MOST_NUMBERS];
} Answers;

#define NUMBERS(...)                                                                               \
    sizeof((double[]){__VA_ARGS__}) / sizeof(double),                                              \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

static void next_step(void)
{
    press_key(INPUT_PAGE_DOWN);
    for (int seconds = 0; app_progress(driver.app, NULL).is_busy; seconds++) {
        assert_true(seconds < 25); /* or the class would be bored */
        let_play(1);
    }
}

/* Adds those of the present step. */
static void read_numbers(Answers *found)
{
    const Script *script = app_model(driver.app)->script;
    Report report = {.count = 0};
    Cursor cursor =
        script_cue(script, script_step(script, app_progress(driver.app, NULL).step).text,
                   &script->catalogue, &report);
    for (; cursor_peek(&cursor) != '\0'; cursor_step(&cursor)) {
        Expression expression;
        if (!cursor_accept(&cursor, '{'))
            continue;
        assert_true(parse_expression(&cursor, &expression) && found->count < MOST_NUMBERS);
        found->numbers[found->count++] =
            expression_evaluate(&expression, app_model(driver.app)).value;
    }
}

static void give(const Answers *wanted)
{
    Answers found = {.count = 0};
    assert_true(driver_open(lesson_find(wanted->name)->text, 1 << 22));
    assert_true(app_check(app_model(driver.app), &(Report){.count = 0}));
    const size_t steps = app_progress(driver.app, NULL).step_count;
    assert_true(steps >= 3);
    for (size_t step = 1; step <= steps; step++) {
        next_step();
        read_numbers(&found);
        assert_contains(look(), line_of("Step %zu of %zu", step, steps).text);
        assert_lacks(look(), "no room");
        if (driver.app->message.text[0] || layout_of(driver.app).notes.height > 2)
            fail_msg("%s has a message or a long text:\n%s", wanted->name, look());
        assert_true(step > 1 || found.count == 0); /* the first only asks */
    }
    assert_false(app_has_unsaved_edits(driver.app));
    assert_int_equal(found.count, wanted->count);
    for (size_t i = 0; i < found.count; i++)
        if (!(fabs(found.numbers[i] - wanted->numbers[i]) <=
              wanted->tolerance * greater(fabs(wanted->numbers[i]), 1)))
            fail_msg("number %zu of %s is %.10g, not %.10g", i + 1, wanted->name, found.numbers[i],
                     wanted->numbers[i]);
}

/* By the arithmetic-geometric mean, for a length of 2.5 m where g is 10 m/s^2. */
static double pendulum_period(double degrees)
{
    Vec means = {1, cos(degrees * PI / 360)};
    for (int i = 0; i < 8; i++)
        means = (Vec){(means.x + means.y) / 2, sqrt(means.x * means.y)};
    return PI / means.x;
}

TEST(every_number_revealed_is_the_closed_form)
{
    const double hit = 1 - 1 / hypot(16, 9);
    const double glance = asin(0.6) * 180 / PI;
    const double decay = exp(-0.2 * 2 * PI / sqrt(3.96));
    const double slow = -6 + sqrt(32);
    const double fast = -6 - sqrt(32);
    const double far = 4 / (200.0 / 144 - 1);
    const double leaves = (81 + 20) / 30.0;
    const double rise = 0.5 + 0.001;
    /* The gases are allowed three standard deviations of 400 molecules, or for adiabatic, the room
     * that those take up. The others are limited by the digits of their own scenes. */
    const Answers all[] = {
        {"playground", 1e-8, NUMBERS(0)},
        {"vectors", 1e-8, NUMBERS(5, 4, 3, hypot(4, 6), 6, 6 * sqrt(3), 0.55)},
        {"drift", 1e-8, NUMBERS(4, 16, 7, 4)},
        {"braking", 1e-8, NUMBERS(10, 2, 40)},
        {"throw", 1e-8, NUMBERS(1, 4.905, 8, 9.81, 16, 2, 2, 8)},
        {"projectiles", 1e-5, NUMBERS(20, 10 * sqrt(3), 10 * sqrt(3), 10, 10, 10)},
        {"monkey", 1e-8, NUMBERS(hit, 4.905 * hit * hit, hit, 0.8 * hit * hit)},
        {"air", 1e-8, NUMBERS(10 * tanh(6), 20 * tanh(3), 10 * square(tanh(6)))},
        {"push", 1e-8, NUMBERS(6, 9, 6, 3)},
        {"ramp", 1e-4, NUMBERS(8, 2, 4, sqrt(8 * (3.5 - rise) / 0.6), 2 * (3.5 - rise) / 0.6, 6)},
        {"lift", 1e-8, NUMBERS(720, 600, 480, 600)},
        {"atwood", 1e-8, NUMBERS(15, 5, 20000.0 / 1001)},
        {"belt", 1e-8, NUMBERS(2, 0, 2, 4, 2)},
        {"whirl", 1e-8, NUMBERS(3, -3, 0)},
        {"loop", 1e-8, NUMBERS(leaves, sqrt(81 - 20 * leaves), (110.25 - 80) / 2 - 10)},
        {"orbit", 1e-8,
         NUMBERS(6.25, 1.6 * PI, 1.6 * PI, far, 24 / far, PI * pow((4 + far) / 2, 1.5) / 10)},
        {"kepler", 1e-8, NUMBERS(2.5, 1.6 * PI, 4, 1.6)},
        {"coaster", 1e-8, NUMBERS(10, 50, 5, 10)},
        {"bounce", 1e-7, NUMBERS(3.2, 50)},
        {"explosion", 1e-8, NUMBERS(-3, 3, 4.5, 1.5)},
        {"ballistic", 1e-5, NUMBERS(4, 304, 0.8)},
        {"head-on", 1e-8, NUMBERS(0, -3, 1, -1, 3)},
        {"inelastic", 1e-8, NUMBERS(6, 2, 3, 7.5, 0.5)},
        {"glancing", 1e-8, NUMBERS(glance, glance - 90, 90, 90)},
        {"cradle", 1e-8, NUMBERS(2, 2, 4)},
        {"break", 1e-8, NUMBERS(0.34, 0, 0.34)},
        {"cannon", 1e-8, NUMBERS(4, 0)},
        {"pi", 0, NUMBERS(31, 314, 3141)},
        {"spring", 1e-8, NUMBERS(2, 0, PI, PI, 2 * PI)},
        {"damping", 1e-8,
         NUMBERS(2 * decay, 2 * decay * decay, 14 * exp(-6),
                 2 * (fast * exp(3 * slow) - slow * exp(3 * fast)) / (fast - slow))},
        {"pendulum", 1e-8, NUMBERS(pendulum_period(10), pendulum_period(10), pendulum_period(90))},
        {"coupled", 1e-8, NUMBERS(PI / 0.4, 0, 1.5, 5)},
        {"double", 1e-8, NUMBERS(30 - 60 * cos(120.01 * PI / 180))},
        {"gas", 1e-8, NUMBERS(1350, 1350.0 / 192)},
        {.name = "diffusion"},
        {.name = "brownian"},
        {"boyle", 0.15, NUMBERS(2, 300)},
        {"adiabatic", 0.04, NUMBERS(600, 4, 0)},
        {"heating", 0.15, NUMBERS(600, sqrt(2 * 1.380649e-23 * 600 / 4.65e-26), 2)},
        {.name = "galton"},
        {.name = "hourglass"},
        {.name = "chaos"},
        {"geometry", 1e-8, NUMBERS(2, -0.96, 0.28)},
        {"integrators", 1e-8, NUMBERS(2, 1, -1)},
        {"tunnelling", 1e-8, NUMBERS(8, -8)},
        {"drifting-orbit", 1e-8, NUMBERS(20 * (1 + 0.0025 * 100 / 64), 20)},
    };
    assert_int_equal(COUNT_OF(all), LESSON_COUNT);
    for (size_t i = 0; i < COUNT_OF(all); i++)

        give(&all[i]);
}

TEST(page_up_goes_back_exactly)
{
    enum { MOST_STEPS = 8 };
    static const char *const NAMES[] = {"throw",   "head-on",     "whirl",
                                        "vectors", "integrators", "adiabatic"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        uint64_t hashes[MOST_STEPS];
        Buffer screens[MOST_STEPS] = {{0}};
        assert_true(driver_open(lesson_find(NAMES[i])->text, 1 << 22));
        const size_t steps = app_progress(driver.app, NULL).step_count;
        for (size_t step = 0; step < steps; step++) {
            hashes[step] = state_hash(app_world(driver.app));
            buffer_add(&screens[step], look());
            next_step();
        }
        for (size_t step = steps; step-- > 0;) {
            press("[");
            assert_true(state_hash(app_world(driver.app)) == hashes[step]);
            *strchr(strchr(screens[step].bytes, '\n') + 1, '\n') = '\0';
            assert_contains(look(), screens[step].bytes);
            buffer_free(&screens[step]);
        }
    }
}

RUN_TESTS(CASE(every_number_revealed_is_the_closed_form), CASE(page_up_goes_back_exactly))
