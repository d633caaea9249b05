/* A line means what was typed, and is written back as it was. */
#include "base/random.h"
#include "lessons/lessons.h"
#include "scene/files/save.h"
#include "scene/run/run.h"
#include "support/check.h"
#include "support/seeds.h"

static const char LETS[] = "let g = 9.8\nlet h = 5\nlet s = 3\nlet m = 2\nlet M = 1\nlet v = 20\n";

static const char *errors_with_lets(const char *line)
{
    return errors_in(line_of("%s%s", LETS, line).text, "");
}

static double constant(const char *text)
{
    assert_string_equal(errors_with_lets(line_of("let z = %s", text).text), "");
    open_scene(line_of("%slet z = %s", LETS, text).text, "");
    return measure("z");
}

TEST(a_unit_by_itself_is_a_unit_whatever_the_parameters)
{
    const struct {
        const char *text;
        double value;
    } cases[] = {{"250 g", 0.25},    {"M + 50 g", 1.05},       {"(M + 50 g) * g", 10.29},
                 {"10 m/s", 10},     {"2 kg * g", 19.6},       {"250 g * g", 2.45},
                 {"2 * 250 g", 0.5}, {"(72 km/h)^2 / 2", 200}, {"v * 10 m/s", 200}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(constant(cases[i].text), cases[i].value, 1e-12);
}

TEST(in_a_calculation_both_readings_are_given)
{
    static const char *const CASES[][3] = {
        {"v^2/(2g)", "gram", "2*g"},      {"v^2/(2 g)", "gram", "2*g"},
        {"v^2/2g", "gram", "2*g"},        {"sqrt(2h*g)", "hour", "2*h"},
        {"2 kg*g*M", "gram", "2 kg * g"}, {"2 kg*g", "gram", "2 kg * g"},
        {"2g * h", "gram", "2*g"},        {"1/2 g * h", "gram", "1/2*g"},
        {"0.5m*v^2", "metre", "0.5*m"},   {"m g", "gram", "*g"},
        {"M + 2h", "hour", "2*h"},        {"2 m g", "metre", "2*m"},
        {"v^2/2g", "gram", "(2*g)"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *errors = errors_with_lets(line_of("let z = %s", CASES[i][0]).text);
        assert_lacks(errors, "warning");
        assert_contains(errors, CASES[i][1]);
        assert_contains(errors, CASES[i][2]);
    }
    assert_contains(errors_with_lets("let z = 2 g * h"), "warning: g is read as the unit gram");
    assert_contains(errors_with_lets("let z = 5g"), "warning: g is read as the unit gram");
    assert_contains(errors_with_lets("let z = 1/3 g"), "warning: g is read as the unit gram");
    assert_contains(errors_with_lets("let z = 1½ kg"), "one number follows another");
    assert_contains(errors_with_lets("let z = 2h/g"), "for the parameter write 2*h");
    assert_contains(errors_with_lets("let z = 3s²"), "for the parameter write 3*s");
    assert_contains(errors_with_lets("let z = 100 N/g"), "for the parameter write 100 N / g");
    assert_string_equal(errors_with_lets("let k = 20 N/m"), "");
    assert_contains(errors_with_lets("let z = 2 h"), "warning: h is read as the unit hour");
    assert_contains(errors_with_lets("let z = 2mg"), "warning: mg is read as a unit");
    assert_string_equal(errors_with_lets("ball at=(0, 0) m=250g"), "");
}

TEST(what_a_textbook_prints_has_its_meaning)
{
    const struct {
        const char *text;
        double value;
    } cases[] = {{"5 m s^-1", 5},
                 {"9.8 ms^-2", 9.8},
                 {"2 kms⁻¹", 2000},
                 {"5 ms", 0.005},
                 {"1 hp / (550 ft*lbf/s)", 1},
                 {"12 inch", 0.3048},
                 {"1,5/60 min", 1.5},
                 {"1.5 t", 1500},
                 {"1/2 t", 500},
                 {"2 tonne", 2000},
                 {"2^-1*3 km", 1500},
                 {"3 kg ms^-1", 3},
                 {"1 kWh", 3.6e6},
                 {"9.8 m·s⁻²", 9.8},
                 {"36 km/hr", 10},
                 {"36 kph", 10},
                 {"3 × 10⁸ m/s", 3e8},
                 {"sin(30 deg) + cos(60º)", 1},
                 {"27 °C", 300.15},
                 {"-10 °C", 263.15},
                 {"1 ly", 299792458 * 365.25 * 86400},
                 {"½ * m * v²", 400},
                 {"-2²", -4},
                 {"2 * π * √(4)", 4 * PI},
                 {"2 kg m/s", 2},
                 {"abs((3,4))", 5},
                 {"sqrt(2,25)", 1.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(constant(cases[i].text), cases[i].value, 1e-14 * fabs(cases[i].value));
}

TEST(what_it_cannot_read_is_told_why)
{
    static const char *const CASES[][2] = {
        {"ball at=(0,0) force=(5e^(-t), 0)", "exp(-t)"},
        {"ball at=(0,0) m=2 Kg", "'Kg' is not a unit; did you mean 'kg'?"},
        {"ball at=(0,0) r=2 meters", "did you mean 'm'?"},
        {"ball at=(0,0) force=(-4x, 0)", "write * for a product"},
        {"let z = 2(h + 1)", "write * for a product"},
        {"let z = 12 000 N", "no space inside a number"},
        {"wall (0,0) (3,0) name=top\nball on=top s=1 name=A\nball at=(3,-1) name=B\nstring A (3,0) "
         "B",
         "add r=0"},
        {"let z = ½mv²", "write * for a product"},
        {"let z = tan⁻¹(0.5)", "asin(0.5)"},
        {"ball at=(0,0) m=2m", "a product is written like 2*m"},
        {"ball at=(0,0) force=(0, -3 m)", "a product is written like 3*m"},
        {"ball at=(0,0) speed=1.5v", "like 1.5*v"},
        {"ball at=(0,0) force=(2 t, 0)", "write 2*t or 2 tonne"},
        {"let z = 5 t^2", "write 5*t"},
        {"let z = arctan(1)", "did you mean 'atan'?"},
        {"ball at=(0,0) m=500 N/g", "like 500 N / g"},
        {"ball at=(0,0) m=200 N/9.8", "weight=200 N"},
        {"ball at=(0,0) weight=200", "needs a gravity line"},
        {"ball at=(0,0) name=A\nplot A.velocity", "write a component"},
        {"ball at=B.position\nball at=(5,0) name=B", "B.position has no place yet"},
        {"ball at=(3,0)\nrod (0,0) 1\nball on=rod1 s=3", "has a ball at that place already"},
        {"ball at=(3,0)\nrod (0,0) 1\nchange ball1 on=rod1 s=1", "at that place already"},
        {"gravity (0,-10)\nwall (0,0) (9,0)\nball on=wall1 s=0 force=polar(20,37)", "lifts it off"},
        {"wall (0,0) (3,0)\nfor i = 1..3: ball on=wall1 s=i r=0\nrod 1 2 3", "three supports"},
        {"ball at=(3,0)\nrod (0,0) 1\nball on=rod1 s=4", "only 3 m long"},
        {"floor (0,0) (1,0)", "did you mean 'wall'?"},
        {"wall (0,0) (1,0) mu=0.2", "did you mean 'friction'?"},
        {"x = 3", "like let x = 1"},
        {"gravity (0,-9)\ncorners smooth\nwall (0,5) (3,1) (5,3) (7,2)\nball on=wall1 s=0 r=0",
         "crest at (5, 3)"},
        {"ball at=(0,0) m=9 - t", "for a rocket"},
        {"let z = mgh", "m*g*h"},
        {"let z = |v|", "abs(x)"},
        {"let z = sin²(30)", "sin(30)^2"},
        {"let z = 300 K + 10 °C", "a change of one"},
        {"ball at=(0,0) m=(1, 2)", "(1, 2) is a point, but a number"},
        {"ball at=3", "3 is a number, but a point"},
        {"ball at=(1, 2) + 3", "one side of this is a point"},
        {"ball at=(1, 2) * (3, 4)", "both sides of this are points"},
        {"ball at=polar(2, 3 m)", "this angle is a length"},
        {"ball at=(0,0) name=A\nplot A.gravity_force", "did you mean 'weight'?"},
        {"ball at=(0,0) name=A\nplot A.extension", "a rod's or another link's"},
        {"ball at=(0,0) s=1", "name that wall with on="},
        {"wall (0,0) (3,4)\nball on=wall1 s=6", "is only 5 m long"},
        {"wall (0,0) (3,0)\nball on=wall1 s=1 side=left", "has no side that is left"},
        {"arc at=(0,0) r=2\nball at=(0,2) on=arc1", "side=inside"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(errors_with_lets(CASES[i][0]), CASES[i][1]);
}

TEST(a_frequency_counts_turns_and_an_angular_speed_radians)
{
    play("ball at=(2,0) v=(0,4*pi) name=A\nrod (0,0) A name=R\nplot period(A.x); frequency(A.x)",
         2.5);
    assert_near(measure("frequency(A.x) in rpm"), 60, 1e-6);
    assert_near(measure("1/period(A.x) in rpm"), 60, 1e-6);
    assert_near(measure("2*pi/period(A.x) in rpm"), 60, 1e-6);
    assert_near(measure("R.angular_velocity in rpm"), 60, 1e-6);
    assert_near(measure("R.angular_velocity in Hz"), 1, 1e-6);
    assert_near(measure("R.angular_velocity in rev/s"), 1, 1e-6);
    assert_near(measure("frequency(A.x) - 30 rpm"), 0.5, 1e-6);
    assert_near(measure("120 rpm in Hz"), 2, 1e-12);
    assert_near(measure("A.angle in rad"), -PI / 2, 1e-6);
    assert_near(measure("asin(1) in rad"), PI / 2, 1e-12);
}

TEST(an_angle_that_grows_by_degrees_gets_no_warning)
{
    assert_string_equal(errors_in("ball at=(0,0) force=polar(2, (40 deg)*t + 100)", ""), "");
    assert_contains(errors_in("ball at=(0,0) force=polar(2, 4*t + 30°)", ""), "in degrees");
}

TEST(braces_in_a_title_that_are_no_constant_stay_as_typed)
{
    assert_string_equal(errors_in("title {ball9.x} {rod1.pivot_force} {sin(pi)} {1/0}", ""), "");
}

TEST(comparisons_chain)
{
    play("ball at=(0,0) force=(10*(1 < 2 < t <= 3), 0) name=A", 0);
    assert_near(advance_until("1 < A.vx < 20"), 2.1, 1e-9);
    assert_near(advance_until("(5 < t < 6)"), 5, 1e-9);
    assert_near(measure("A.vx"), 10, 1e-9);
}

TEST(a_hyphen_subtracts_unless_it_is_in_a_name)
{
    play("ball at=(5,0) force=(x-B.x, 0) name=A\nball at=(2,0) name=B", 0);
    assert_near(measure("A.ax"), 3, 0);
    play("ball at=(5,0) force=(x-B.x, 0) name=A\nball at=(2,0) name=B\nball at=(9,0) name=x-B", 0);
    assert_near(measure("A.ax"), 9, 0);
}

TEST(points_add_and_scale_and_no_new_word_is_reserved)
{
    play("let velocity = 2\nball at=-(1,2)/2 + 2*polar(5, 90) v=(velocity, 0) name=polar\n"
         "ball at=(3,4) cm force=-2*(position - polar.position) name=s\nspring polar (0,0) k=0",
         0);
    assert_vec(position(1), -0.5, 9, 0);
    assert_near(measure("s.net_force"), 2 * hypot(0.53, 8.96), 1e-12);
    assert_near(measure("abs(polar.velocity - s.velocity)"), 2, 0);
}

TEST(a_ball_is_placed_along_a_wall_on_the_side_that_is_asked_for)
{
    open_scene(
        "wall (0,0) (3,4) (13,4)\npolygon (20,0) (20,9) (29,0)\narc at=(0,20) r=2 from=90\n"
        "ball on=wall1 s=2.5 r=1\nball on=wall1 s=9 side=below\nball on=polygon1 s=4 side=inside\n"
        "ball on=arc1 s=pi side=inside r=1",
        "");
    assert_vec(position(1), 1.5 - 0.8, 2 + 0.6, 1e-14);
    assert_vec(position(2), 7, 3.5, 1e-14);
    assert_vec(position(3), 20.5, 4, 1e-14);
    assert_vec(position(4), -1, 20, 1e-14);
}

TEST(a_particle_keeps_its_speed_through_a_smooth_corner)
{
    static const char *const TRACKS[] = {"wall (0,0) (-4,3) name=R\nwall (0,0) (40,0)",
                                         "wall (0,0) (-4,3) name=R\nwall (40,0) (-9,0)",
                                         "polygon (0,0) (-4,3) (-4,0) name=R\nwall (-9,0) (40,0)"};
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        const Line track =
            line_of("gravity (0,-10)\n%s\nchange R friction=0.1\nfriction 0.2", TRACKS[i]);
        assert_contains(errors_in(line_of("%s\nball on=R s=4 r=0", track.text).text, ""),
                        "'corners smooth'");
        /* Friction takes mu m g times the level distance. It goes up 2 m, from the very foot. */
        const Line scene = line_of(
            "%s\ncorners smooth\nball on=R s=0 r=0 v=(-0.8,0.6)*sqrt(27.2) name=A", track.text);
        Buffer saved = {0};
        scene_write_state(play(scene.text, 1), &saved);
        play(saved.bytes, 20);
        assert_vec(position(1), (1.2 - 0.1 * 1.6) / 0.2, 0, 1e-4);
        play(line_of("%s\ncorners smooth\nball on=R s=0 r=0 force=(-8,6) name=A", track.text).text,
             1);
        assert_near(measure("A.speed"), 10 - 6 - 0.1 * 8, 1e-9);
        assert_contains(errors_in(scene.text, "at 1 remove R"), "has a smooth corner");
        buffer_free(&saved);
    }
}

TEST(a_long_floor_hardly_changes_a_slide_through_a_smooth_corner)
{
    play("gravity (0,-10)\ncorners smooth\nwall (-4,3) (0,0) (200,0) friction=0.25\nball on=wall1 "
         "s=0 r=0",
         9);
    assert_vec(position(1), 3 / 0.25 - 4, 0, 2e-6);
}

/* Each swing across a rough V keeps (tan A - mu) / (tan A + mu) of the height. */
TEST(a_particle_crosses_a_rough_valley_again_and_again)
{
    play("gravity (0,-10)\ncorners smooth\nfriction 0.1\nwall (-4,3) (0,0) (4,3)\nball on=wall1 "
         "s=0 r=0 name=A",
         0);
    for (int swings = 1; swings <= 12; swings++) {
        advance_until("A.y = 0.01 then A.vy = 0 and A.y > 0.01");
        assert_near(measure("A.y"), 3 * pow(0.65 / 0.85, swings), 1e-6);
    }
}

/* Moments about the foot give the push of the wall. */
TEST(a_ladder_is_typed_by_its_length_its_angle_and_its_weights)
{
    static const char SCENE[] =
        "gravity (0,-10)\nwall (-9,1) (9,1) friction=1 name=floor\nball on=floor s=10 r=0 m=0 "
        "name=foot\n"
        "ball at=foot.position + polar(5,120) r=0 m=0 name=top\nwall (top.x,1) (top.x,9)\n"
        "ball on=R s=3 weight=700 N\nrod foot top weight=200 N name=R\nball on=R s=0.2 m=5";
    Buffer saved = {0};
    assert_string_equal(errors_in(SCENE, ""), "");
    scene_write_state(play(SCENE, 1), &saved);
    play(saved.bytes, 2);
    buffer_free(&saved);
    assert_near(measure("top.normal_force"), (200 * 2.5 + 700 * 3 + 50 * 0.2) / 5 / sqrt(3), 1e-6);
    assert_near(measure("foot.normal_force"), 950, 1e-6);
}

/* The beam weighs 100 N, and 60 N hangs a quarter of the way along it. */
TEST(ropes_and_loads_are_placed_from_the_balls_of_a_beam)
{
    play("gravity (0,-10)\nball at=(4,0) r=0 m=0 name=E\nrod (0,0) E m=10 name=R\n"
         "ball on=R s=0 r=0 name=P\nball on=R at=(1,0.5) r=0 m=0 name=H\n"
         "ball at=H.position - (0,2) m=6 name=B\nstring H B\nstring E E.position + (0,3) name=S",
         1);
    assert_vec(position(4), 1, -2, 1e-9);
    assert_near(measure("S.tension"), 50 + 15, 1e-7);
    play("ball at=(3,4) name=E\nrod (0,0) E name=R\nball on=R s=0 r=0", 0);
    assert_near(measure("R.angle"), atan2(4, 3) * 180 / PI, 1e-9);
}

TEST(a_point_has_components_and_a_direction)
{
    play("gravity (0,-10)\nball at=(3,-4) m=2 name=A\nstring (0,0) A name=S", 0);
    assert_near(measure("A.force(S).y"), 16 * 0.8, 1e-9);
    assert_near(measure("angle(A.force)"), atan2(-3, -4) * 180 / PI, 1e-9);
    assert_near(measure("A.torque"), -20 * 3, 1e-9);
    assert_near(measure("A.torque(S)"), 0, 1e-9);
    for (int angle = -165; angle <= 180; angle += 15)
        assert_near(measure(line_of("angle(polar(A.m, %d))", angle).text), angle, 1e-12);
}

TEST(a_uniform_rod_starts_to_fall_at_three_halves_of_g_over_its_length)
{
    play("gravity (0,-10)\nball at=(2,0) r=0 m=0\nrod (0,0) 1 m=3 name=R", 0);
    assert_near(measure("R.angular_acceleration"), -1.5 * 10 / 2, 1e-9);
    assert_near(measure("R.torque"), -30 * 1, 1e-9);
}

TEST(a_mass_hangs_from_a_lift_through_its_stages)
{
    static const char SCENE[] = "gravity (0,-10)\nwall (-1,0) (1,0) name=L\nball at=(0,-1) m=3\n"
                                "string L 1 name=S\nat 1 change L a=(0,2)";
    Buffer saved = {0};
    scene_write_state(play(SCENE, 0.5), &saved);
    assert_near(measure("S.tension"), 3 * 10, 1e-9);
    play(saved.bytes, 2);
    buffer_free(&saved);
    assert_near(measure("S.tension"), 3 * (10 + 2), 1e-9);
}

TEST(an_impulse_is_a_point)
{
    play("ball at=(0,0) v=(3,0) m=2 force=(0,t) name=A\nat 2 change A v=(0,5)\nplot "
         "abs(before(A.velocity)); abs(integral(A.force))",
         2);
    assert_near(measure("abs(A.m * (A.velocity - before(A.velocity)))"), 2 * hypot(3, 5 - 1), 1e-9);
    assert_near(measure("integral(A.force).y"), 2, 1e-9);
}

TEST(each_force_has_its_work)
{
    play("gravity (0,-10)\nwall (0,0) (8,6) friction=0.25 name=R\nball on=R s=1 r=0 m=2 "
         "force=(4,3) name=A\n"
         "ball at=(8,5) r=0 m=3 name=B\nstring A (8,6) B name=S\nplot A.work + A.gravity_work; "
         "A.friction_work; A.work(S); A.work(R)",
         1);
    const double acceleration = (30 + 5 - 12 - 4) / 5.0;
    const double distance = acceleration / 2;
    assert_near(measure("A.work"), 5 * distance, 1e-7);
    assert_near(measure("A.gravity_work"), -12 * distance, 1e-7);
    assert_near(measure("A.friction_work"), -4 * distance, 1e-7);
    assert_near(measure("A.work(R)"), -4 * distance, 1e-7);
    assert_near(measure("A.work(S)"), 3 * (10 - acceleration) * distance, 1e-7);
}

/* A random expression, with @ before each of the ball's own names and _ beside each sign. */
static Line any_expression(Random *random)
{
    static const char *const LEAVES[] = {"@x", "@y", "@vx", "@speed", "@m",
                                         "t",  "2",  "0.5", "90",     "B.x"};
    static const char *const FORMS[] = {"%s_+_%s",
                                        "%s_-_%s",
                                        "%s_*_%s",
                                        "(_%s_)_/_(_%s_)",
                                        "(_%s_)_^_3_-_%s",
                                        "(%s_<_%s)",
                                        "(0_<_%s_<=_%s)",
                                        "cos(_%s_)_*_%s",
                                        "atan(%s)_-_sin(%s)",
                                        "sqrt(abs(%s))_-_%s",
                                        "exp(_-_abs(%s))_*_%s",
                                        "abs(polar(%s_, _%s)_-_(1_, 2))"};
    Line parts[4];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = line_of("%s", LEAVES[random_bits(random) % COUNT_OF(LEAVES)]);
    for (size_t i = 1; i < COUNT_OF(parts); i++) {
        const bool is_first = random_bits(random) % 2;
        parts[0] = line_of(FORMS[random_bits(random) % COUNT_OF(FORMS)],
                           parts[is_first ? 0 : i].text, parts[is_first ? i : 0].text);
    }
    return parts[0];
}

static Line spelled(const char *pattern, const char *owner, Random *spacing)
{
    Line text = {""};
    for (const char *next = pattern; *next; next++) {
        const char *space = spacing && random_bits(spacing) % 2 ? " " : "";
        text = line_of("%s%s", text.text,
                       *next == '@' ? owner : (*next == '_' ? space : (char[]){*next, '\0'}));
    }
    return text;
}

TEST(an_expression_has_one_value_as_a_measure_and_a_formula_however_it_is_spaced)
{
    static const char SCENE[] = "angles %s\ntime 1.25\nball at=(-1.5,3) v=(0.75,-2) m=2 "
                                "force=(%s,0) name=A\nball at=(7,0) name=B";
    const Seeds seeds = seeds_to_try(400);
    size_t compared = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        Random random = {seed};
        const Line pattern = any_expression(&random);
        const char *angles = seed % 2 ? "degrees" : "radians";
        const Line scene = line_of(SCENE, angles, spelled(pattern.text, "", &random).text);
        if (*errors_in(scene.text, ""))
            continue;
        play(line_of(SCENE, angles, "0").text, 1.25);
        const double value = measure(spelled(pattern.text, "A.", NULL).text);
        const double spaced = measure(spelled(pattern.text, "A.", &random).text);
        assert_true(value == spaced || (isnan(value) && isnan(spaced)));
        /* On the edge of a comparison, a force has the value that it is about to have. */
        if (!(fabs(value) < 1e9) ||
            model_advance(open_scene(scene.text, ""), 1.25, CAROM_UNLIMITED) != CAROM_OK)
            continue;
        const double now = measure("A.m * A.ax");
        if (fabs(now - value) > 1e-13 * fabs(value) && !strchr(pattern.text, '<'))
            fail_msg("%.17g as a measure, and %.17g in\n%s", value, now, scene.text);
        compared += now == value;
    }
    assert_true(compared > (seeds.end - seeds.first) * 3 / 4);
}

TEST(reading_and_writing_a_scene_changes_no_byte)
{
    static const char *const EXTRAS[] = {"",   "",          "", "  ", "\t", "# let a = 1\n",
                                         "\n", "  # note\n"};
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        Random random = {i};
        Buffer text = {0};
        Buffer typed = {0};
        Buffer written = {0};
        buffer_add(&text, i % 3 ? "format 4\n" : "\uFEFF# mine\nFormat  4 # so far\n");
        for (const char *line = LESSONS[i].text; *line; line += strcspn(line, "\n") + 1)
            buffer_printf(&text, "%s%.*s\n", EXTRAS[random_bits(&random) % COUNT_OF(EXTRAS)],
                          (int)strcspn(line, "\n"), line);
        for (const char *next = text.bytes; *next; next++)
            buffer_add_bytes(&typed, *next == '\n' && i % 2 ? "\r\n" : next,
                             *next == '\n' && i % 2 ? 2 : 1);
        script_write(open_scene(typed.bytes, "")->script, &written);
        assert_string_equal(written.bytes, typed.bytes);
        buffer_free(&text);
        buffer_free(&typed);
        buffer_free(&written);
    }
}

TEST(a_mark_s_text_is_never_read_as_code)
{
    Buffer saved = {0};
    scene_write_state(play("ball at=(0,0) name=B\nball at=(2,0)\nat 0.5 remove B\n"
                           "mark label (0,2) \"We remove B, and ball2 is at {ball2.x}\"",
                           1),
                      &saved);
    assert_contains(saved.bytes, "mark label (0,2) \"We remove B, and ball2 is at {ball1.x}\"\n");
    buffer_free(&saved);
}

TEST(events_and_what_they_count_go_on_from_a_saved_moment)
{
    static const char *const EVENTS[] = {
        "whenever A.x > 1: change C v=(C.vx + 1, 0)",
        "when A.x = 1 then A.x = -1: change C v=(1, 0)",
        "when impacts = 4: change C v=(1, 0)",
        "when lost > 2.2 or B.x > 99: change C v=(1, 0)",
        "when wall1.impulse > 6: change C v=(1, 0)",
        "when A.distance > 14: change C v=(max(A.speed), mean(A.x))",
        "at 9 change C v=(period(A.x), integral(min(A.x)))"};
    for (size_t i = 0; i < COUNT_OF(EVENTS); i++) {
        const Line scene = line_of(
            "wall (2,-1) (2,1)\nwall (-2,-1) (-2,1)\nrestitution 0.9\nball at=(0,9) name=B\n"
            "ball at=(0,0) v=(3,0) name=A\nball at=(0,5) name=C\nat 1 remove B\n%s",
            EVENTS[i]);
        play(scene.text, 12);
        const Vec wanted = position(2);
        assert_true(wanted.x != 0);
        for (int moment = 0; moment < 8; moment++) {
            Buffer saved = {0};
            assert_int_equal(scene_write_state(play(scene.text, 0.55 + moment), &saved), CAROM_OK);
            play(saved.bytes, 12);
            assert_vec(position(2), wanted.x, wanted.y, 1e-7);
            buffer_free(&saved);
        }
    }
}
