/* Flight and impacts, against closed forms. */
#include "support/check.h"
#include "support/overlap.h"

static const double EXACT = 1e-11;

TEST(flight_is_a_parabola)
{
    play("gravity (0,-10)\nball at=(1,2) v=(3,4) a=(2,0)", 3);
    assert_vec(position(1), 1 + 9 + 9, 2 + 12 - 45, EXACT);
    assert_vec(velocity(1), 9, -26, EXACT);
}

TEST(head_on_with_restitution)
{
    /* The centre of mass moves at 1, and the speed between them goes from 5 to 2. */
    play("restitution 0.4\nball at=(0,0) v=(4,0) m=2\nball at=(6,0) v=(-1,0) m=3", 2);
    assert_vec(velocity(1), 1 - 2 * 0.6, 0, EXACT);
    assert_vec(velocity(2), 1 + 2 * 0.4, 0, EXACT);
    assert_near(totals().lost, 0.5 * 1.2 * 25 * (1 - 0.16), EXACT);
}

TEST(equal_balls_part_at_a_right_angle)
{
    play("ball at=(0,0) v=(5,0)\nball at=(4,0.8)", 2);
    assert_vec(velocity(2), 1.8, 2.4, EXACT);
    assert_near(carom_dot(velocity(1), velocity(2)), 0, EXACT);
    assert_true(totals().lost == 0);
}

TEST(unequal_accelerations_meet_on_time)
{
    play("ball at=(0,0) a=(4,0)\nball at=(9,0)", 3); /* at t=2, at 8 m/s */
    assert_vec(position(1), 8 + 2, 0, EXACT);
    assert_vec(position(2), 9 + 8, 0, EXACT);
}

TEST(a_segment_s_end_and_a_peg_reflect_along_the_radius)
{
    play(
        "wall (0,0) (5,0)\nball at=(-0.4,3) v=(0,-1)\npeg at=(20,0) r=4.5\nball at=(23,9) v=(0,-1)",
        6);
    assert_vec(velocity(1), -0.96, -0.28, EXACT);
    assert_vec(velocity(2), 0.96, 0.28, EXACT);
}

TEST(an_exact_graze_is_no_impact)
{
    play("wall (0,0) (5,0)\nball at=(-0.5,3) v=(0,-1)\nball at=(9,0) v=(1,0)\nball at=(12,1)", 9);
    assert_int_equal(totals().impacts, 0);
}

TEST(friction_in_an_impact_is_capped_and_never_reverses_the_slip)
{
    play("wall (-99,0) (99,0)\nball at=(0,1.5) v=(3,-1) friction=0.25\nball at=(9,1.5) v=(3,-1) "
         "friction=9",
         2);
    assert_vec(velocity(1), 2.5, 1, EXACT);
    assert_vec(velocity(2), 0, 1, EXACT);
    assert_near(books(), 10, EXACT);
}

TEST(a_wall_s_own_surface_wins_and_two_balls_take_the_lesser)
{
    play("restitution 0.2\nwall (-2,0) (2,0) restitution=0.9\nball at=(0,1.5) v=(0,-1)\n"
         "ball at=(9,0) v=(1,0) restitution=0.5\nball at=(11,0) restitution=1",
         2);
    assert_near(velocity(1).y, 0.9, EXACT);
    assert_near(velocity(3).x - velocity(2).x, 0.5, EXACT);
}

TEST(nothing_tunnels_at_any_speed)
{
    for (int power = 0; power <= 30; power += 6) {
        const double speed = pow(10, power);
        char text[200];
        snprintf(text, sizeof text, "wall (1,-1) (1,1)\nball at=(0,0) r=1e-6 v=(%g,0)", speed);
        play(text, 3 / speed);
        assert_near(position(1).x, -1 - 2e-6, 1e-9);
    }
}

TEST(ghosts_pass_through_balls_and_gates_open)
{
    play("wall (3,-1) (3,1) until=2\nwall (8,-1) (8,1)\nball at=(0,0) v=(1,0) ghost=yes\nball "
         "at=(5,0)",
         9);
    assert_vec(position(1), 6, 0, EXACT);
    assert_vec(position(2), 5, 0, 0);
}

TEST(the_state_at_an_impact_s_instant_is_the_one_after)
{
    play("ball at=(0,0) v=(0.1,0)\nball at=(1.3,0)", 3);
    assert_vec(velocity(2), 0.1, 0, EXACT);
}

TEST(impacts_count_the_digits_of_pi)
{
    play("wall (0,-9) (0,9)\nball at=(1,0) r=0.3\nball at=(4,0) v=(-1,0) m=1e8", 500);
    assert_int_equal(totals().impacts, 31415);
    play("wall (0,-9) (0,9)\nball at=(0.5,0)\nball at=(1.5,0) v=(-1,0) m=1e8",
         1); /* all at one instant */
    assert_int_equal(totals().impacts, 31415);
}

TEST(a_gas_keeps_its_energy_and_never_overlaps)
{
    const Model *model = play("box (0,0) (9,9)\npeg at=(2,2)\nball at=(6,6) r=1.5 m=30\nfill (0,0) "
                              "(9,9) n=400 r=0.06 speed=2",
                              20);
    assert_near(totals().kinetic, 800, 1e-9);
    assert_at_most(worst_overlap(model), 1e-9);
}

TEST(hard_discs_press_as_henderson_says)
{
    const double side = 20;
    const double cover = 600 * PI * 0.01 / square(side);
    play("box (0,0) (20,20)\nfill (0,0) (20,20) n=600 r=0.1 speed=2", 150);
    const double pressure = totals().wall_impulse / (4 * side * 150);
    const double henderson = (1 + square(cover) / 8) / square(1 - cover);
    assert_near(pressure * square(side) / totals().kinetic, henderson, 0.025);
}

TEST(a_runaway_ball_costs_next_to_nothing)
{
    const Model *model =
        open_scene("gravity (0,-10)\nwall (-3,0) (3,0)\nball at=(0,0.5)\nball at=(9,0)", "");
    assert_int_equal(carom_world_advance(model->world, 1e9, 5000000), CAROM_OK);
    assert_near(position(2).y, -5e18, 1e4);
}
