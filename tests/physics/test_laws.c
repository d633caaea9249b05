/* Formulas, charges, carts, movable pulleys and cords. */
#include "scene/files/save.h"
#include "scene/run/run.h"
#include "support/check.h"
#include "support/driver.h"
#include "support/runge_kutta.h"

static double unbalanced(double start)
{
    return books() - totals().work - totals().heat - start;
}

static State integrate(Law *law, State state, double until)
{
    enum { STEPS = 40000 };
    for (int step = 0; step < STEPS; step++)
        state = runge_kutta_step(law, NULL, step * until / STEPS, state, until / STEPS);
    return state;
}

static Vec van_der_pol(const void *context, double t, State s)
{
    return (Vec){(1 - square(s.position.x)) * s.velocity.x - s.position.x + sin(2 * t),
                 -atan(s.position.y) + cos(t) * exp(-t / 4)};
}

static Vec thick_air(const void *context, double t, State s)
{
    const double speed = carom_length(s.velocity);
    return carom_add(carom_scale(s.velocity, -pow(speed, 0.7) * log(2 + t) / 2),
                     (Vec){tan(t / 4) / 2, asin(t / 6) - acos(t / 7)});
}

static Vec bumpy_bowl(const void *context, double t, State s)
{
    const Vec p = s.position;
    const double root = sqrt(1 + carom_dot(p, p));
    return (Vec){(-3 * p.x / root - p.y * cos(p.x * p.y)) / 2,
                 (-3 * p.y / root - p.x * cos(p.x * p.y)) / 2};
}

static Vec bottle(const void *context, double t, State s)
{
    const double field = 1 + square(s.position.x);
    return (Vec){1.5 * (cos(t) + s.velocity.y * field),
                 1.5 * (-s.position.y - s.velocity.x * field)};
}

TEST(formulas_agree_with_an_independent_integrator)
{
    static const struct {
        const char *options;
        Law *law;
    } CASES[] = {
        {"a=((1 - x^2)*vx - x + sin(2*t), -atan(y) + cos(t)*exp(-t/4))", van_der_pol},
        {"force=(-speed^0.7*ln(2 + t)*vx + tan(t/4), -speed^0.7*ln(2 + t)*vy + m*(asin(t/6) - "
         "acos(t/7)))",
         thick_air},
        {"potential=3*sqrt(1 + x^2 + y^2) + sin(x*y)", bumpy_bowl},
        {"q=3\nfield electric=(cos(t), -y) magnetic=1 + x^2", bottle},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        open_scene(
            line_of("angles radians\nball at=(1, 0.5) v=(0.3, 1) m=2 %s", CASES[i].options).text,
            "");
        const double start = books();
        const State wanted = integrate(CASES[i].law, (State){{1, 0.5}, {0.3, 1}}, 5);
        advance_to(5);
        assert_vec(position(1), wanted.position.x, wanted.position.y, 1e-9);
        assert_vec(velocity(1), wanted.velocity.x, wanted.velocity.y, 1e-9);
        assert_near(unbalanced(start), 0, 1e-9);
    }
}

TEST(a_formula_takes_degrees_unless_told_otherwise)
{
    play("angles degrees\nball at=(0, 0) a=(sin(90*t), asin(t/2))", 1);
    assert_vec(velocity(1), 2 / PI, 30 + (sqrt(3) - 2) * 180 / PI, 1e-10);
}

TEST(a_switch_on_the_velocity_may_start_from_rest)
{
    play("ball at=(0, 0) force=(-vx*abs(vx) - 4, 1 - vy*(vy > 0))", 1);
    assert_vec(velocity(1), -2 * tanh(2), 1 - exp(-1), 1e-10);
}

TEST(static_friction_holds_a_force_that_grows_from_nothing)
{
    open_scene("gravity (0, -10)\nwall (-1, 0) (99, 0) friction=0.4 static=0.5\nball at=(0, 0.5) "
               "m=2 force=(2*t, 0) name=A",
               "");
    assert_near(advance_until("A.vx > 0"), 5, 1e-8);
}

TEST(a_power_of_time_pushes_touching_balls_from_rest)
{
    static const double POWERS[] = {0.5, 1, 1.5, 2, 3, 7};
    for (size_t i = 0; i < COUNT_OF(POWERS); i++) {
        const double n = POWERS[i];
        play(line_of("ball at=(0, 0) force=(2*t^%g, 0)\nball at=(1, 0)", n).text, 2);
        assert_vec(velocity(2), pow(2, n + 1) / (n + 1), 0, 1e-9);
    }
}

TEST(a_ball_bounces_on_under_a_force_whose_series_is_exact)
{
    play("gravity (0, -10)\nwall (-999, 0) (999, 0)\nball at=(0, 5.5) force=(0.03*t^2, 0)", 20);
    assert_vec(position(1), 400, 5.5, 1e-9);
}

TEST(a_force_may_grow_from_nothing_with_all_else_at_rest)
{
    play("wall (-9, 0) (9, 0)\nball at=(0, 0.5) force=(1 - exp(-t), 0)\nball at=(1, 0.5)\n"
         "string ball1 ball2",
         1);
    assert_vec(velocity(2), exp(-1) / 2, 0, 1e-10);
    play("box (0, 0) (9, 9)\nball at=(0.5, 0.5) force=(4*t^3, 0)", 1);
    assert_vec(velocity(1), 1, 0, 1e-10);

    /* The rod's bob is wedged on a loose ball. Waiting for a second first must change nothing. */
    static const char WEDGED[] = "box (0, 0) (9, 9)\nball at=(0.5, 5)\nball at=(0.5, 6)\n"
                                 "rod (5, 9) ball2\nchange ball2 force=(%s*3, %s*2)";
    play(line_of(WEDGED, "(t - 1)*(t > 1)", "(t - 1)*(t > 1)").text, 2);
    const Vec late = position(2);
    play(line_of(WEDGED, "t", "t").text, 1);
    assert_vec(position(2), late.x, late.y, 1e-10);
}

/* The bob starts from rest against its resistance, which jams the island for a moment. It only
 * rises, so the rod pulls with 12 N, at an angle of about t^2 / 2. */
TEST(a_smooth_formula_is_not_blamed_for_a_jam)
{
    play("gravity (0, -10)\nwall (-1, 0) (1, 0) m=2 force=(4 - t, 0) name=W\n"
         "ball at=(0, -2) r=0.2 resistance=2 name=A\nrod W A",
         0.2);
    assert_near(measure("W.vx"), (4 * 0.2 - square(0.2) / 2 - 2 * pow(0.2, 3)) / 2, 1e-3);
}

/* From t = 1 the plank slides from under A, whose resistance just equals the friction on it. */
TEST(a_resistance_never_bears_more_than_its_size)
{
    play("gravity (0, -10)\nfriction 0.2\nwall (-3, 0) (3, 0) m=1 force=(2*t, 0) name=W\n"
         "ball at=(0, 0.5) resistance=2 name=A\nball at=(1, 0.5)",
         1.5);
    assert_near(measure("W.vx"), 0.5 * 0.5 / 2, 1e-3);
}

TEST(a_root_may_start_from_zero)
{
    play("ball at=(0, 0)\nwall (-0.5, -9) (-0.5, 9) a=(sqrt(t), 0)", 1);
    assert_near(velocity(1).x, 2. / 3, 1e-9);
    play("ball at=(0, 0) force=(sqrt(abs(t - 1)), 0)", 2);
    assert_near(velocity(1).x, 4. / 3, 1e-9);
    play("ball at=(1, 0) v=(1, 0) force=(-(x - 1)^1.5*(x > 1), 0)", 9);
    assert_near(velocity(1).x, -1, 1e-9);
    /* With dv/dt = 2 - sqrt(v), the time to a speed of 1 is 4 ln 2 - 2. */
    play("ball at=(0, 0) force=(2 - sqrt(vx), 0)", 4 * log(2) - 2);
    assert_near(velocity(1).x, 1, 1e-9);
}

TEST(a_steep_well_keeps_its_energy_from_a_start_at_the_bottom)
{
    for (int n = 4; n <= 64; n += 2) {
        play(line_of("ball at=(0, 0) v=(1, 0) potential=x^%d", n).text, 10);
        assert_near(square(velocity(1).x) / 2 + pow(position(1).x, n), 0.5, 1e-10);
    }
}

TEST(a_charge_may_start_at_rest_on_the_edge_of_a_field)
{
    play("field (0, -100) cm (200, 100) cm electric=(4, 0)\nball at=(0, 0) q=1", 2);
    assert_near(velocity(1).x, 4, 1e-10);
}

TEST(two_balls_may_name_each_other)
{
    play("ball at=(-1, 0) r=0.1 ghost=yes force=(2*(B.x - x), 0) name=A\n"
         "ball at=(1, 0) r=0.1 ghost=yes force=(2*(A.x - B.x), 0) name=B",
         3);
    assert_near(position(2).x, cos(6), 1e-10);
    assert_near(position(1).x, -cos(6), 1e-10);
    assert_contains(errors_in("ball at=(0, 0) force=(C.x, 0)", ""), "1:23: nothing is named 'C'");
    assert_contains(errors_in("ball at=(0, 0) force=(W.x, 0)\nwall (5, 0) (5, 1) name=W", ""),
                    "'W.x' cannot be used");
    assert_contains(
        errors_in("ball at=(0, 0) force=(B.x, 0)\nball at=(3, 0) name=B\nat 1 remove B", ""),
        "while the force on ball1 names it");
}

TEST(a_magnet_keeps_the_speed_for_a_thousand_turns)
{
    play("field magnetic=2\nball at=(0, 0) v=(3, 0) q=1", 1000 * PI);
    assert_near(carom_length(velocity(1)), 3, 3e-10);
    assert_vec(position(1), 0, 0, 1e-8);
    assert_near(measure("ball1.magnetic_force"), 6, 1e-9);
}

TEST(a_round_field_turns_a_charge_as_geometry_says)
{
    /* Aimed at the centre, it is turned by twice atan(field's radius / path's radius). */
    play("field at=(0, 0) r=1 magnetic=-1\nball at=(-3, 0) v=(2, 0) q=1 name=A", 5);
    assert_near(measure("A.angle"), 2 * atan(0.5) * 180 / PI, 1e-8);
    assert_near(measure("A.angular_momentum"), 0, 1e-9);
}

TEST(charges_repel_and_ghosts_feel_only_pegs)
{
    play("ball at=(-1, 0) r=0.1 q=100 uC name=A\nball at=(1, 0) r=0.1 q=100 uC", 0);
    assert_near(measure("A.electric_force"), 89.875517862 / 4, 1e-9);
    assert_near(totals().potential, 89.875517862 / 2, 1e-9);
    advance_until("A.x = -4");
    assert_near(totals().kinetic, 89.875517862 * (1.0 / 2 - 1.0 / 8), 1e-8);
    play("coulomb 1\npeg at=(0, 0) r=0.1 q=-4\nfor i = 1..2: ball at=(0, i) v=(2/sqrt(i), 0) q=1 "
         "ghost=yes r=0.1",
         PI);
    assert_vec(position(1), 0, 1, 1e-9);
}

TEST(a_cart_runs_on_a_sloping_track_with_friction)
{
    play("gravity (0, -10)\nbox (0, 0) (1, 1) m=2 along=30 track_friction=0.2 name=C", 2);
    const double acceleration = -10 * (0.5 - 0.2 * sqrt(0.75));
    assert_near(measure("C.ay"), acceleration / 2, 1e-9);
    assert_near(measure("C.vx"), 2 * acceleration * sqrt(0.75), 1e-9);
    assert_near(totals().lost, 0.2 * 20 * sqrt(0.75) * 2 * -acceleration, 1e-8);
    play("gravity (0, -10)\nbox (0, 0) (1, 1) m=2 track_friction=0.5 force=(5*t, 0) name=C", 3);
    assert_near(measure("C.vx"), 1.25, 1e-9);
}

TEST(a_ball_strikes_a_cart_as_it_would_a_ball)
{
    play("wall (2, -1) (2, 1) m=3 name=C\nball at=(0, 0) v=(4, 0)", 1);
    assert_near(velocity(1).x, -2, 1e-12);
    assert_near(measure("C.vx"), 2, 1e-12);
    assert_near(measure("centre.vx"), 1, 1e-12);
}

TEST(a_hanging_mass_pulls_a_cart)
{
    play("gravity (0, -10)\nwall (-1, 0) (1, 0) m=4 name=C\nball at=(9, -2)\nstring C (9, 0) ball1",
         1);
    assert_near(measure("C.ax"), 2, 1e-9);
    assert_near(measure("string1.tension"), 8, 1e-9);
}

TEST(a_tackle_of_four_ropes_balances_four_times_the_mass)
{
    play("gravity (0, -10)\nball at=(0, 0) m=8 name=P\nball at=(3, 0) m=3 name=B\nstring (0, 5) P "
         "(0, 5) P (0, 5) (3, 5) B",
         1);
    /* 4 T - 80 = 8 a, and 30 - T = 3 (4 a). */
    assert_near(measure("P.vy"), 40.0 / 56, 1e-9);
    assert_near(measure("B.vy"), -160.0 / 56, 1e-9);
}

TEST(a_light_pulley_that_swings_takes_long_steps)
{
    const Model *model = play("gravity (0, -10)\nball at=(0, 3) r=0.1 m=0 name=P\n"
                              "ball at=(-0.6, 1) r=0.1 name=A\nball at=(0.6, 0) r=0.1 m=3 name=B\n"
                              "string A P B\nstring P (0, 6)",
                              0.1);
    const double energy = totals().kinetic + totals().potential;
    assert_int_equal(carom_world_advance(model->world, 0.8, 100000), CAROM_OK);
    assert_near(totals().kinetic + totals().potential, energy, 1e-10);
}

TEST(a_light_knot_between_springs_goes_to_their_middle_at_once)
{
    play("ball at=(0, -1) r=0.1 m=0\nball at=(0.2, -2) r=0.1\n"
         "spring (0, 0) ball1 k=160 length=0.9\nspring ball1 ball2 k=160 length=0.9",
         0.01);
    assert_vec(position(1), position(2).x / 2, position(2).y / 2, 1e-12);
}

/* A speed that passes close to zero gives drag2 a true pole, which must not be stepped over. */
TEST(only_a_flat_linkage_is_taken_for_one)
{
    open_scene("gravity (-4.899, 0.5767)\nball at=(-2.4896, 2.0697) v=(0.32032, -0.054991) r=0.3 "
               "m=4.385 drag2=1.008\n"
               "ball at=(-1.6197, 2.6415) v=(2.6815, -3.647) r=0.3 m=0\nrod ball1 ball2 m=0.1454",
               "");
    advance_to(0.001);
    const double start = books();
    advance_to(0.3);
    assert_near(unbalanced(start), 0, 1e-9);
}

/* At the terminal speed, the drag on all the balls cancels the force on them all. */
TEST(linked_balls_cost_nothing_once_their_motion_is_steady)
{
    const struct {
        const char *scene;
        double speed;
    } CASES[] = {
        {"gravity (6, -8)\nball at=(0, 0) drag2=1\nball at=(2, 0) drag2=4\nrod ball1 ball2", 2},
        {"gravity (0, -10)\nball at=(0, 0) drag2=1\nball at=(2, 0) drag=1\nstring ball1 ball2", 4},
        {"gravity (0, -10)\nball at=(0, 0) drag=1\nball at=(2, 0) drag=1\nspring ball1 ball2 k=10 "
         "length=3",
         10},
        {"gravity (0, -9)\nball at=(0, 0) force=(-vx, -vy)\nball at=(2, 0) drag=2\nspring ball1 "
         "ball2 k=10",
         6},
        {"ball at=(0, 0) v=(1, 0) drag2=1\nball at=(2, 0) drag=1\nspring ball1 ball2 k=10", 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Model *model = play(CASES[i].scene, 1000);
        assert_int_equal(carom_world_advance(model->world, 1e5, 100000), CAROM_OK);
        assert_near(carom_length(velocity(1)), CASES[i].speed, 1e-9);
    }
}

TEST(a_cord_pulls_only_while_it_is_stretched)
{
    play("ball at=(1, 0) v=(2, 0) r=0.1\nstring (0, 0) ball1 k=4 length=3", 1 + PI / 2 + 1);
    assert_near(position(1).x, 1, 1e-10);
    assert_near(velocity(1).x, -2, 1e-10);
}

TEST(a_shaken_spring_resonates)
{
    play("angles radians\nball at=(0, 0) r=0.1\nspring (-30 + sin(2*t), 0) ball1 k=4", 6);
    assert_near(position(1).x, sin(12) / 2 - 6 * cos(12), 1e-9);
    assert_near(unbalanced(0), 0, 1e-8);
}

static const char *const MIXED[] = {
    "angles radians\nball at=(1, 0) force=(-x^3 - (vx > 0)*vx/2 + B.y, -2^(-t)) name=A\nball "
    "at=(0, 4) potential=abs(y - 3)*m - -x^2 name=B",
    "coulomb 2\nfield (0, 0) (3, 3) electric=(y, 1) name=F\nfield at=(1, 1) r=4 "
    "magnetic=cos(40*t)\npeg at=(-2, 0) q=1\nball at=(1, 1) q=-1 r=0.1\nat 1.5 change F "
    "electric=(0, -t)",
    "gravity (0, -10)\npolygon (0, 0) (9, 0) (0, 3) m=4 along=5 track_friction=0.02 force=(t, 0) "
    "name=W\nball at=(1, 3) on=W shape=block\nspring W (20 + t, 0) k=1",
    "gravity (0, -10)\nangles radians\nwall (-9, 0) (9, 0) a=(3*cos(t), 0) friction=0.2\nball "
    "at=(0, 0.5)\nball at=(4, 4) name=P\nball at=(6, 4) name=B\nstring (4, 9) P (4, 9) (6, 9) B "
    "k=400 damping=2",
};

TEST(a_saved_moment_goes_on_as_the_run_does)
{
    for (size_t i = 0; i < COUNT_OF(MIXED); i++) {
        Buffer saved = {0};
        assert_int_equal(scene_write_state(play(MIXED[i], 1), &saved), CAROM_OK);
        advance_to(2);
        const Vec wanted = position(1);
        assert_contains(saved.bytes, "format 4");
        play(saved.bytes, 2);
        assert_vec(position(1), wanted.x, wanted.y, 1e-8);
        buffer_free(&saved);
    }
}

TEST(the_books_balance_and_looking_changes_nothing)
{
    for (size_t i = 0; i < COUNT_OF(MIXED); i++) {
        const uint64_t at_once = state_hash(play(MIXED[i], 2)->world);
        const Model *model = open_scene(MIXED[i], "");
        const double start = books();
        for (int frame = 1; frame <= 74; frame++)
            advance_to(frame / 37.0);
        assert_int_equal(state_hash(model->world), at_once);
        assert_near(unbalanced(start), 0, 1e-8);
    }
}

TEST(each_can_be_added_changed_and_removed_while_it_runs)
{
    play("ball at=(0, 0) name=A\nat 1 field electric=(2, 0) name=F\nat 2 change A q=1\nat 3 remove "
         "F\n"
         "at 4 change A force=(0, 6*(t - 4))\nat 5 change A force=(0, 0)",
         6);
    assert_vec(position(1), 1 + 6, 1 + 3, 1e-10);
    play("gravity (0, -10)\nwall (0, 0) (1, 0) name=C\nat 1 change C m=2 along=90\nat 2 change C "
         "force=(0, 20)",
         3);
    assert_near(measure("C.y"), -15, 1e-10);
}

TEST(the_stepped_integrators_take_formulas_and_fields)
{
    /* Euler's method multiplies the square of the speed by 1 + (w dt)^2 in each frame. */
    play("integrator euler\ndt 0.1\nfield magnetic=2\nball at=(0, 0) v=(1, 0) q=1", 1);
    assert_near(carom_length(velocity(1)), pow(1.04, 5), 1e-12);
    play("integrator semi-implicit\ndt 0.5\nball at=(0, 0) force=(t, 0)", 2);
    assert_near(velocity(1).x, 0.5 * (0.5 + 1 + 1.5), 1e-12);
}

TEST(a_pile_settles_under_a_field)
{
    play("coulomb 0\nrestitution 0.2\nfriction 0.3\nbox (0, 0) (3, 9) name=B\nfield electric=(0, "
         "-5) magnetic=0.3\nfill (0, 0) (3, 9) n=40 r=0.2 q=2\nplot B.impulse",
         10);
    const double before = measure("B.impulse");
    advance_to(11);
    assert_at_most(fastest(), 0.01);
    assert_true(measure("B.impulse") - before > 0.8 * 40 * 10);
}

static const char *why_it_stops(const char *text, double until)
{
    static Report report;
    Model *model = open_scene(text, "");
    report = (Report){.count = 0};
    assert_int_equal(model_advance(model, until, CAROM_UNLIMITED), CAROM_INVALID);
    model_explain(model, &report);
    assert_int_equal(report_headline(&report)->line, 2);
    return report_headline(&report)->text;
}

TEST(a_formula_that_fails_names_its_line_and_the_time)
{
    assert_contains(why_it_stops("ball at=(5, 5)\nball at=(0, 0) force=(1/(2 - t), 0)", 3),
                    "at 2 s");
    assert_contains(why_it_stops("ball at=(5, 5)\nball at=(0, 0) force=(sqrt(1 - t), 0)", 3),
                    "at 1 s");
    assert_contains(why_it_stops("\nball at=(1, 0) v=(1, 0) force=(2*x^3, 0)", 3), "at 1 s");
    assert_contains(
        why_it_stops("\nball at=(0, 0) v=(1, 0) force=((vx < 0) - (vx > 0) + 0.5, 0)", 3),
        "resistance=");
    assert_contains(errors_in("ball at=(0, 0) potential=vx", ""),
                    "'vx' cannot be used in this formula, which may use the parameters and these "
                    "names: x y m charge");
    assert_contains(errors_in("wall (0, 0) (1, 0) v=(x, 0)", ""), "these names: t");
}

TEST(the_player_pauses_where_a_formula_fails)
{
    assert_true(driver_open("ball at=(0, 0) force=(1/(1 - t)^2, 0) name=A", 1 << 20));
    press(" ");
    let_play(2);
    assert_contains(look(), "stopped at line 1: at 1 s");
    press("r");
    assert_contains(look(), "t=0.000");
    driver_close();
}

TEST(what_is_past_a_limit_is_refused)
{
    assert_contains(errors_in("fill (0, 0) (40, 40) n=65 q=1e-6", ""), "limit of 64 charges");
    assert_string_equal(errors_in("coulomb 0\nfill (0, 0) (40, 40) n=65 q=1e-6", ""), "");
    assert_contains(errors_in("for i = 1..65: field magnetic=i", ""), "limit of 64 fields");
    assert_contains(errors_in("wall (0, 0) (1, 0) m=1 a=(1, 0)", ""), "moved by forces");
    assert_contains(errors_in("wall (0, 0) (1, 0) force=(1, 0)", ""), "give this wall a mass");
    assert_contains(errors_in("integrator euler\nwall (0, 0) (1, 0) m=1", ""),
                    "cannot step a moving wall, a cart");
}

/* It is the impacts that never end, and not the formula's switching. */
TEST(a_formula_is_not_blamed_for_a_collapse)
{
    play("gravity (1e-9,-10)\nrestitution 0.8\nfriction 0.5\nbox (0,0) (10,10)\nwall (0,3) (4,0)\n"
         "ball at=(4.5,1.5)\nball at=(4.5,0.5) v=(0,2.0000000004) m=2\n"
         "ball at=(6.5,1.5) v=(4.0000000012,-3.0000000009) m=2 name=C\nspring (5,9) C k=20\n"
         "change ball2 a=(C.x - x, (C.vy - vy)*(t > 1))",
         2);
    assert_at_most(0.5 - 0.05 * 0.5, position(2).y);
    assert_at_most(1 - 0.05 * 0.5, carom_length(carom_sub(position(1), position(2))));
}
