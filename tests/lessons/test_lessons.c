/* What the lessons claim in words, and what follows from their starts. */
#include "lessons/lessons.h"
#include "support/check.h"

static Model *lesson_with(const char *name, const char *overrides, double until)
{
    assert_non_null(lesson_find(name));
    Model *model = open_scene(lesson_find(name)->text, overrides);
    advance_to(until);
    return model;
}

static Model *lesson(const char *name, double until)
{
    return lesson_with(name, "", until);
}

static const CaromImpact *next_impact(const Model *model)
{
    const CaromImpact *impact = NULL;
    assert_int_equal(carom_world_advance_to_impact(model->world, 1e3, CAROM_UNLIMITED),
                     CAROM_IMPACT);
    carom_world_impacts(model->world, &impact);
    return impact;
}

static double count_between(size_t first, size_t last, Rect rect)
{
    double count = 0;
    for (size_t ball = first; ball <= last; ball++)
        count += position(ball).x > rect.low.x && position(ball).x < rect.high.x &&
                 position(ball).y > rect.low.y && position(ball).y < rect.high.y;
    return count;
}

TEST(every_lesson_asks_a_question)
{
    for (size_t i = 1; i < LESSON_COUNT; i++) {
        const Scene *scene = &lesson(LESSONS[i].name, 0)->scene;
        assert_true(scene->notes.count > 0);
        assert_contains(LESSONS[i].text, "?");
    }
}

TEST(playground_keeps_its_energy)
{
    lesson("playground", 0);
    const double energy = books();
    advance_to(60);
    assert_near(totals().kinetic + totals().potential, energy, 1e-9 * energy);
}

TEST(drift)
{
    lesson("drift", 4);
    assert_vec(position(1), 16, 7, 1e-9);
}

/* With a fall of g x, where x is t²/2, least squares gives g = Σ x fall / Σ x². Its standard error
 * is that of one point, over √(Σ x²). */
TEST(measure_g_quotes_the_fit_of_its_rows)
{
    const char *text = lesson_find("measure-g")->text;
    double squares = 0;
    double products = 0;
    for (const char *row = text; (row = strstr(row + 1, "\nrow 0"));) {
        char *comma = NULL;
        const double x = pow(strtod(row + strlen("\nrow"), &comma), 2) / 2;
        squares += x * x;
        products += x * (2 - strtod(comma + 1, NULL) / 100);
    }
    assert_contains(text, line_of("(9.81 − %.3f)", products / squares).text);
    assert_contains(text, line_of("standard error of %.3f", 0.02 / sqrt(squares)).text);
}

/* At its third natural frequency, each round trip of 4 s adds twice the shake to the swing. */
TEST(standing_wave_has_its_nodes_at_the_thirds)
{
    lesson_with("standing-wave", "let f = 0.75\nlet shake = 0.3", 12);
    assert_near(fabs(position(12).y), 3 * 2 * 0.3, 0.15);
    assert_near(position(8).y, 0, 0.15);
    assert_near(position(16).y, 0, 0.15);
}

TEST(throw_at_its_highest)
{
    lesson("throw", 1);
    assert_near(position(1).y, 4.905, 1e-9);
    assert_vec(velocity(1), 8, 0, 1e-9);
}

TEST(projectiles)
{
    lesson("projectiles", 4);
    for (size_t ball = 1; ball <= 5; ball++)
        assert_near(position(ball).x, 20 * sin(2 * (double)ball * PI / 12), 1e-4);
}

TEST(monkey)
{
    const double when = 1 - 1 / hypot(16, 9);
    const CaromImpact *impact = next_impact(lesson("monkey", 0));
    assert_true(impact->other_kind == CAROM_BALL);
    assert_near(impact->time, when, 1e-9);
    assert_near(next_impact(lesson_with("monkey", "gravity (0,-1.6)", 0))->time, when, 1e-9);
}

TEST(geometry)
{
    assert_near(next_impact(lesson("geometry", 0))->time, 2, 1e-9);
    assert_vec(velocity(1), -0.96, 0.28, 1e-9);
}

TEST(bounce)
{
    lesson("bounce", 1.8);
    assert_near(position(1).y, 3.2, 1e-9);
    advance_to(8.99);
    assert_true(velocity(1).y != 0);
    advance_to(9.001);
    assert_true(velocity(1).y == 0);
    assert_near(totals().lost, 50, 1e-6);
}

TEST(ramp)
{
    const Model *model = lesson("ramp", 1);
    assert_near(carom_length(carom_world_ball(model->world, 0).acceleration), 4, 1e-9);
    assert_near(carom_length(next_impact(model)->before[0]), sqrt(2 * 4 * 5), 1e-3);
}

TEST(head_on)
{
    lesson("head-on", 3);
    assert_near(velocity(1).x, -3, 1e-9);
    assert_near(velocity(2).x, 1, 1e-9);
}

TEST(inelastic)
{
    lesson("inelastic", 3);
    assert_near(velocity(1).x, 2, 1e-9);
    assert_near(velocity(2).x, 2, 1e-9);
    assert_near(totals().lost, 3, 1e-9);
}

TEST(glancing)
{
    lesson("glancing", 3);
    assert_vec(velocity(1), 0.9, -1.2, 1e-9);
    assert_vec(velocity(2), 1.6, 1.2, 1e-9);
}

TEST(cradle)
{
    lesson("cradle", 3);
    for (size_t ball = 1; ball <= 5; ball++)
        assert_near(velocity(ball).x, ball >= 4 ? 2 : 0, 1e-9);
}

TEST(break_stays_symmetric)
{
    lesson("break", 0.55);
    assert_vec(totals().momentum, 0.34, 0, 1e-9);
    advance_to(2);
    for (size_t row = 0, first = 2; row < 5; first += ++row)
        for (size_t i = 0; i <= row; i++)
            assert_near(position(first + i).y + position(first + row - i).y, 1.27, 1e-6);
}

TEST(cannon)
{
    lesson("cannon", 3 * sqrt(0.2));
    assert_near(position(1).y, 4, 1e-9);
    assert_vec(velocity(2), 0, 0, 1e-9);
}

TEST(pi)
{
    lesson("pi", 1000);
    assert_int_equal(totals().impacts, 314);
    play("wall (0, -2.5) (0, 2.5)\nball at=(3, 0) r=0.6\nball at=(8, 0) v=(-1, 0) r=1.5 m=1e6",
         1000);
    assert_int_equal(totals().impacts, 3141);
}

TEST(gas)
{
    lesson("gas", 5);
    const double before = totals().wall_impulse;
    double mean_speed = 0;
    for (int second = 6; second <= 105; second++) {
        advance_to(second);
        for (size_t ball = 1; ball <= 300; ball++)
            mean_speed += carom_length(velocity(ball)) / 30000;
    }
    assert_near(mean_speed, 3 * sqrt(PI) / 2, 0.02);
    assert_near(totals().kinetic / 192, 7.03, 0.005);
    assert_near((totals().wall_impulse - before) / (56 * 100) / 7.03, 1.11, 0.03);
}

TEST(diffusion)
{
    const Rect right = {{8, 0}, {16, 12}};
    lesson("diffusion", 2);
    assert_near(count_between(1, 60, right), 0, 0);
    double mean = 0;
    for (int sample = 0; sample < 100; sample++) {
        advance_to(200 + 10 * sample);
        mean += count_between(1, 60, right) / 100;
    }
    assert_near(mean, 30, 2.5);
}

TEST(brownian)
{
    lesson("brownian", 0);
    double mean = 0;
    for (int sample = 1; sample <= 400; sample++) {
        advance_to(sample);
        mean += 25 * carom_dot(velocity(1), velocity(1)) / 2 / 400;
    }
    assert_near(mean, 50, 7.5); /* three standard errors */
}

TEST(galton)
{
    lesson("galton", 25);
    const double middle = count_between(1, 240, (Rect){{-2.25, 0}, {2.25, 5}});
    assert_near(middle / 240, 0.7, 0.1);
    assert_at_most(count_between(1, 240, (Rect){{-9, 0}, {-3.75, 5}}), 24);
    assert_at_most(count_between(1, 240, (Rect){{3.75, 0}, {9, 5}}), 24);
}

TEST(hourglass)
{
    const Rect lower = {{-4, 0}, {4, 5}};
    double fallen[3];
    lesson("hourglass", 0);
    for (int i = 0; i < 3; i++) {
        advance_to(1.5 + 2.5 * i);
        fallen[i] = count_between(1, 450, lower);
    }
    /* Beverloo's law in two dimensions: C n sqrt(g) (D - k d)^1.5, C near 1.45, k near 2. */
    const double rate = 1.45 * 0.8 / (PI * 0.01) * sqrt(9.81) * pow(1 - 2 * 0.2, 1.5);
    assert_near((fallen[1] - fallen[0]) / 2.5, rate, 0.2 * rate);
    assert_near((fallen[2] - fallen[1]) / 2.5, rate, 0.2 * rate);
}

static double time_to_part(const char *overrides, size_t other)
{
    lesson_with("chaos", overrides, 0);
    int tenths = 0;
    while (carom_length(carom_sub(position(1), position(other))) < 0.4)
        advance_to(++tenths / 10.0);
    return tenths / 10.0;
}

TEST(chaos)
{
    assert_near(time_to_part("", 2), 15, 1);
    assert_near(time_to_part("ball at=(1, 2.000000001) v=(4.3, 3.4) r=0.4 ghost=yes", 4), 20, 1);
}

TEST(integrators)
{
    lesson("integrators", 2);
    assert_near(position(1).y, 2, 1e-9);
    lesson_with("integrators", "dt 0.1", 2);
    assert_near(position(1).y, 1, 1e-9);
    lesson_with("integrators", "integrator semi-implicit", 2);
    assert_near(position(1).y, -2, 1e-9);
}

TEST(tunnelling)
{
    lesson("tunnelling", 3);
    assert_near(velocity(1).x, -2, 0);
    assert_near(position(2).x, 24, 1e-9);
    lesson_with("tunnelling", "integrator exact", 3);
    assert_near(velocity(2).x, -8, 1e-9);
}
