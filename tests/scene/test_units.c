/* Units, angles and repeats. */
#include "scene/files/save.h"
#include "support/check.h"

static double value_of(const char *lines, const char *expression)
{
    open_scene(lines, "");
    return measure(expression);
}

TEST(units_have_their_defined_sizes)
{
    static const struct {
        const char *text;
        double value;
    } CASES[] = {{"5 cm", 0.05},        {"90 km/h", 25},      {"1/60 s", 1 / 60.0},
                 {"3*10^8 m/s", 3e8},   {"2e-3", 0.002},      {"2e", 3.204353268e-19},
                 {"250g", 0.25},        {"9.8 m/s^2", 9.8},   {"9.8 m/s\u00b2", 9.8},
                 {"3 \u00b5C", 3e-6},   {"1 yr", 31557600},   {"60 mph", 26.8224},
                 {"2 kg * g", 14},      {"10 m/s", 10},       {"1 keV", 1.602176634e-16},
                 {"5 min", 300},        {"1 m + 5 cm", 1.05}, {"(1 < 2) + (3 <= 2)", 1},
                 {"25 m/s in km/h", 90}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_near(value_of("let s = 3\nlet g = 7", CASES[i].text), CASES[i].value,
                    1e-14 * CASES[i].value);
    assert_near(
        value_of("ball at=(1, 2) km v=(90, 0) km/h r=5 cm m=2 name=A", "A.y + A.vx + A.r + A.m"),
        2027.05, 1e-12);
}

TEST(a_unit_of_the_wrong_kind_names_both_kinds)
{
    assert_contains(errors_in("ball at=(0, 0) m=5 cm", ""), "5 cm is a length, but a mass");
    assert_contains(errors_in("let d = 2 s\nball at=(0, 0) r=d", ""), "d is a time, but a length");
    assert_contains(errors_in("gravity (0, -9.8) m/s", ""), "but an acceleration is wanted");
    assert_contains(errors_in("let a = 1 m + 2 s", ""), "differ in kind");
    assert_string_equal(errors_in("let k = 2\nball at=(0, 0) m=k * 5 cm", ""), "");
}

TEST(angles_follow_the_setting)
{
    assert_near(
        value_of("ball at=(0, 0) speed=2 angle=pi/6 name=A\nangles radians", "A.vy + A.angle"),
        1 + PI / 6, 1e-14);
    assert_near(value_of("let w = 60 rpm\nangles radians", "w + sin(30\u00b0)"), 2 * PI + 0.5,
                1e-14);
    assert_contains(errors_in("let w = 60 rpm", ""), "angles radians");
    assert_contains(errors_in("let a = sin(pi/6)", ""), "warning");
    assert_string_equal(errors_in("angles degrees\nlet a = sin(pi/6)", ""), "");
    Buffer saved = {0};
    assert_int_equal(
        scene_write_state(open_scene("angles radians\narc at=(0, 0) r=1 to=pi", ""), &saved),
        CAROM_OK);
    assert_contains(buffer_text(&saved), "format 4");
    assert_near(open_scene(buffer_text(&saved), "")->scene.walls.items[0].to, 180, 0);
    buffer_free(&saved);
}

TEST(a_repeat_nests_and_makes_names)
{
    const Model *model = open_scene(
        "let n = 3\nfor i = 1..n: for j = -1..i: ball at=(2*i, 2*j) r=1 cm name=b{i}_{j+1}\n"
        "rod b{n}_0 b1_0\nfor m = 1..2: at m change b{m}_1 m=m+4",
        "");
    assert_int_equal(model->scene.ball_count, 3 + 4 + 5);
    advance_to(2);
    assert_near(measure("b3_0.y + b2_3.y + b1_1.m + b2_1.m"), -2 + 4 + 5 + 6, 0);
    assert_contains(errors_in("\nfor i = 1..1e9: ball at=(i, 0)", ""),
                    "it:2:1: this passes the limit");
    assert_contains(errors_in("for i = 1..9999: for j = 1..9999: ball at=(i, j)", ""), "it:1:");
    assert_contains(errors_in("for i = 1..2.5: ball at=(i, 0)", ""), "whole numbers");
    assert_contains(errors_in("for i 1..2", ""), "a repeat is written like");
}

TEST(messages_give_the_true_cause)
{
    assert_lacks(errors_in("ball at=(0, 0) name=A m=-1\nrod A (0, 3)", ""), "nothing is named");
    assert_contains(errors_in("plot floor(t)", ""), "there is no function 'floor'");
    assert_contains(errors_in("ball at=(0, 0) spin=3", ""), "never spin");
    assert_contains(errors_in("ball at=(0, 0) rolling=yes", ""), "never spin");
}
