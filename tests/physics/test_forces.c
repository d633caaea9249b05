/* Springs, drag, resistance, attraction and applied forces, against their closed forms. */
#include "support/check.h"

static const double EXACT = 1e-10;

static double energy(void)
{
    return totals().kinetic + totals().potential;
}

TEST(a_spring_is_harmonic_and_keeps_its_energy)
{
    play("ball at=(3,0) m=2 r=0.1 name=A\nspring A (0,0) k=8 length=2 name=S", 1000 * PI + 1);
    assert_near(position(1).x, 2 + cos(2), EXACT);
    assert_near(measure("S.tension"), 8 * cos(2), 10 * EXACT);
    assert_near(energy(), 4, 1e-11);
    assert_true(totals().lost == 0);
}

TEST(damping_under_at_and_over_the_critical_value)
{
    static const char SPRING[] =
        "ball at=(3,0) r=0.1 name=A\nspring A (0,0) k=4 length=2 damping=%d";
    play(line_of(SPRING, 2).text, 2);
    assert_near(position(1).x, 2 + exp(-2) * (cos(2 * sqrt(3)) + sin(2 * sqrt(3)) / sqrt(3)),
                EXACT);
    play(line_of(SPRING, 4).text, 2);
    assert_near(position(1).x, 2 + 5 * exp(-4), EXACT);
    play(line_of(SPRING, 5).text, 2);
    assert_near(position(1).x, 2 + (4 * exp(-2) - exp(-8)) / 3, EXACT);
    assert_near(books(), 2, EXACT);
}

TEST(a_spring_passes_through_its_own_anchor)
{
    /* It reaches the anchor after a third of a period, and swings out as far on the other side. */
    open_scene("ball at=(3,0) r=0.1 name=A\nspring A (0,0) k=1 length=1", "");
    assert_near(advance_until("A.vx = 0"), 4 * PI / 3, EXACT);
    assert_near(position(1).x, -3, EXACT);
}

TEST(a_bumper_pushes_only_while_it_is_squeezed)
{
    play("ball at=(-3,0) v=(2,0) r=0.1 name=A\nball at=(0,0) r=0.1 name=B\nbumper A B k=2 length=2",
         5);
    assert_vec(velocity(2), 2, 0, EXACT);
    assert_near(position(1).x, -2 + PI / 2, EXACT);
    /* With critical damping it lets go after 2 / omega, at e^-2 of the speed. */
    play("ball at=(3,0) v=(-1,0) r=0.1 name=A\nbumper A (0,0) k=1 length=2 damping=2", 30);
    assert_near(velocity(1).x, exp(-2), EXACT);
    assert_near(books(), 0.5, EXACT);
}

TEST(linear_drag_on_a_projectile)
{
    play("gravity (0,-10)\nball at=(0,0) v=(6,8) m=2 drag=1 name=A", 3);
    const double spent = 1 - exp(-1.5);
    assert_vec(position(1), 12 * spent, 56 * spent - 60, EXACT);
    assert_near(books(), 100, EXACT);
    advance_to(200);
    assert_near(measure("A.drag_force"), 20, EXACT);
}

TEST(quadratic_drag_from_rest_and_through_the_top)
{
    play("gravity (0,-10)\nball at=(0,0) drag2=0.1", 2);
    assert_near(velocity(1).y, -10 * tanh(2), EXACT);
    assert_near(position(1).y, -10 * log(cosh(2)), EXACT);
    play("gravity (0,-10)\nball at=(0,0) v=(0,10) drag2=0.1", PI / 4 + 1);
    assert_near(velocity(1).y, -10 * tanh(1), EXACT);
    /* Along a line the speed goes as 1 / (1 + c v t), whichever way that points. */
    play("ball at=(0,0) v=(3,4) drag2=0.2", 9);
    assert_vec(velocity(1), 0.3, 0.4, EXACT);
}

TEST(a_resistance_stops_holds_and_lets_go)
{
    play("ball at=(0,0) v=(3,4) m=2 resistance=5", 9);
    assert_vec(position(1), 3, 4, EXACT);
    assert_true(fastest() == 0);
    play("ball at=(0,0) force=(3,3.9) resistance=5 name=A", 9);
    assert_true(fastest() == 0);
    assert_near(measure("A.friction_force"), hypot(3, 3.9), EXACT);
    play("ball at=(0,0) force=(6,8) resistance=5", 2);
    assert_vec(position(1), 6, 8, EXACT);
    /* On a spring, each half swing is shorter by 2 F / k, until the spring cannot move it. */
    play("ball at=(14.5,0) r=0.1 resistance=1 name=A\nspring A (0,0) k=1 length=10", 50);
    assert_vec(position(1), 10.5, 0, EXACT);
    assert_near(totals().lost, 10, EXACT);
}

TEST(a_puck_on_a_slope_ends_at_half_its_speed)
{
    /* Thrown across a slope whose pull just equals the resistance, v + v_down stays constant. */
    play("ball at=(0,0) v=(4,0) force=(0,-1) resistance=1", 200);
    assert_vec(velocity(1), 0, -2, 1e-9);
}

TEST(static_friction_holds_more_than_kinetic)
{
    static const char RAMP[] = "gravity (0,-10)\nwall (0,0) (40,30) name=w\nball at=(36,27) on=w "
                               "friction=0.5 static=%g name=A";
    play(line_of(RAMP, 0.76).text, 2);
    assert_true(fastest() == 0);
    assert_near(measure("A.friction_force"), 6, EXACT);
    play(line_of(RAMP, 0.74).text, 2);
    assert_near(fastest(), 2 * (6 - 4), EXACT);
}

TEST(a_growing_pull_breaks_static_friction_at_its_limit)
{
    /* A heavy ball draws the spring out at 1 m/s. */
    open_scene(
        "gravity (0,-10)\nwall (-9,0) (99,0) friction=0.2 static=0.5\nball at=(0,0.5) name=A\n"
        "ball at=(2,0.5) v=(1,0) a=(0,10) m=1e15 name=B\nspring A B k=2 name=S",
        "");
    advance_to(2.499);
    assert_true(velocity(1).x == 0);
    advance_to(3);
    const double w = sqrt(2);
    assert_near(measure("S.tension"), 2 + 3 * cos(w / 2) + w * sin(w / 2), 1e-9);
}

TEST(orbits_obey_kepler)
{
    play("attraction 1\npeg at=(0,0) r=0.01 m=1\nball at=(-1.9,0) v=(0,-1/sqrt(19)) r=0.01",
         2000 * PI);
    assert_vec(position(1), -1.9, 0, 1e-7);
    assert_near(energy(), -0.5, 1e-10);
    /* Two stars of masses 3 and 1, a unit apart, go round in 2 pi / sqrt(4). */
    play("attraction 1\nball at=(-0.25,0) v=(0,-0.5) m=3 r=0.1\nball at=(0.75,0) v=(0,1.5) r=0.1",
         10.5 * PI);
    assert_vec(position(2), -0.75, 0, EXACT);
    assert_vec(totals().momentum, 0, 0, 1e-13);
}

TEST(ghosts_feel_only_the_pegs)
{
    play("attraction 1\nball at=(0,0) m=1e6 ghost=yes\nball at=(2,0)", 1);
    assert_true(fastest() == 0);
    open_scene("attraction 2\npeg at=(0,0) r=0.9 m=1\nball at=(2,0) r=0.1 ghost=yes name=A", "");
    assert_near(advance_until("A.x = 1"), sqrt(2) * (0.5 + PI / 4), EXACT);
    advance_to(2);
    assert_near(energy(), -1, EXACT);
}

TEST(an_applied_force_does_work)
{
    play("gravity (0,-10)\nball at=(1,2) m=2 force=(6,20)\nat 2 change ball1 force=(0,20)", 3);
    assert_vec(position(1), 13, 2, EXACT);
    assert_near(measure("work"), 36, EXACT);
    assert_near(measure("potential"), 40, EXACT);
}

TEST(one_block_pushes_another)
{
    play("gravity (0,-10)\nfriction 0.1\nwall (-9,0) (99,0)\nball at=(0,0.5) m=2 force=(20,0) "
         "name=A\nball at=(1,0.5) m=3 name=B",
         2);
    assert_vec(velocity(2), 6, 0, EXACT);
    assert_near(measure("B.normal_force"), hypot(12, 30), EXACT);
    assert_true(totals().impacts == 0);
}

/* It lies between an upright wall and a heavy ball in the corner. Their pushes alone can hold it,
 * so friction gives nothing, and the heavy ball's push bears all of its weight. */
TEST(a_light_ball_in_a_nook_needs_no_friction)
{
    for (int power = 1; power <= 7; power++) {
        for (int tenths = 1; tenths <= 9; tenths++) {
            const double radius = tenths / 10.0;
            const double rise = 2 * sqrt(radius);
            Buffer text = {0};
            buffer_printf(&text,
                          "gravity (-3,-10)\nfriction 0.3\nwall (0,9) (0,0) (9,0)\n"
                          "ball at=(%.17g,%.17g) r=%.17g\nball at=(1,1) r=1 m=3e%d",
                          radius, 1 + rise, radius, power);
            CaromForce forces[8];
            const size_t count =
                carom_world_forces(play(buffer_text(&text), 1)->world, 0, forces, COUNT_OF(forces));
            double lift = 0;
            for (size_t i = 0; i < count; i++)
                lift += forces[i].kind == CAROM_NORMAL ? forces[i].force.y : 0;
            assert_near(lift, 10, 1e-7);
            buffer_free(&text);
        }
    }
}

TEST(the_stepped_integrators_show_their_faults_on_a_spring)
{
    static const char SPRING[] = "dt 0.1\nball at=(11,0) name=A\nspring A (0,0) k=1 length=10";
    open_scene(SPRING, "integrator euler");
    advance_to(10);
    assert_near(energy(), 0.5 * pow(1.01, 100), EXACT);
    /* The semi-implicit method keeps x^2 + v^2 - dt x v instead. */
    open_scene(SPRING, "integrator semi-implicit");
    advance_to(100);
    assert_near(energy() - 0.05 * (position(1).x - 10) * velocity(1).x, 0.5, EXACT);
    assert_contains(errors_in(SPRING, "integrator euler\nrod A (0,1)"), "cannot step a rod");
    assert_contains(errors_in(SPRING, "integrator euler\narc at=(0,0) r=99"), "cannot step an arc");
}
