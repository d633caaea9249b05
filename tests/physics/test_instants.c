/* Several impacts at one instant. */
#include "render/screen/screen.h"
#include "support/check.h"

static const double EXACT = 1e-11;

TEST(the_cradle_passes_its_motion_along_in_any_order_of_lines)
{
    play("ball at=(2,0)\nball at=(-3,0) v=(2,0)\nball at=(0,0)\nball at=(3,0)\nball at=(1,0)", 2);
    for (size_t ball = 1; ball <= 5; ball++)
        assert_vec(velocity(ball), ball == 4 ? 2 : 0, 0, EXACT);
}

TEST(a_symmetric_break_stays_symmetric)
{
    play("ball at=(0,-0.5)\nball at=(-3,0) v=(5,0)\nball at=(0,0.5)", 1);
    assert_vec(velocity(2), -1, 0, EXACT);
    assert_vec(velocity(1), 3, -sqrt(3), EXACT);
    assert_vec(velocity(3), 3, sqrt(3), EXACT);
}

TEST(a_corner_and_a_groove_send_a_ball_straight_back)
{
    play("restitution 0.25\nwall (0,9) (0,0) (9,0)\nball at=(3,3) v=(-2,-2)", 2);
    assert_vec(velocity(1), 0.5, 0.5, EXACT);
    play("wall (-5,12) (0,0) (5,12)\nball at=(0,5) v=(0,-2)", 4);
    assert_vec(velocity(1), 0, 2, EXACT);
}

TEST(so_does_a_wedge_however_narrow)
{
    static const double SLOPES[] = {0.2, 0.05, 0.01, 0.001};
    for (size_t i = 0; i < COUNT_OF(SLOPES); i++) {
        const double mouth = 1000 * SLOPES[i];
        play(line_of("restitution 0.5\nwall (1000,%g) (0,0) (1000,%g)\nball at=(600,0) v=(-1,0)",
                     mouth, -mouth)
                 .text,
             700);
        assert_vec(velocity(1), 0.5, 0, EXACT);
    }
}

TEST(friction_does_not_brake_a_rebound_that_the_other_wall_gave)
{
    play("friction 0.5\nwall (0,5) (0,0) (5,0)\nball at=(2,2) v=(-1,-1)", 2);
    assert_vec(velocity(1), 1, 1, EXACT);
    play("friction 0.5\nrestitution 0.5\nwall (-3,4) (0,0) (3,4)\nball at=(0,3) v=(0,-1)", 4);
    assert_vec(velocity(1), 0, 0.5, EXACT);
}

TEST(a_joint_of_two_surfaces_takes_the_smaller_value_in_either_order)
{
    const char *soft = "wall (-9,0) (0,0) restitution=0.2";
    const char *hard = "wall (0,0) (3,0) restitution=0.8";
    for (int order = 0; order < 2; order++) {
        play(line_of("%s\n%s\nball at=(0,1.5) v=(0,-1)", order ? soft : hard, order ? hard : soft)
                 .text,
             2);
        assert_vec(velocity(1), 0, 0.2, EXACT);
    }
}

TEST(an_impact_at_the_very_start_counts_on_any_clock)
{
    play("time 5\nwall (-9,0) (9,0)\nball at=(0,0.5) v=(0,-1)", 5);
    assert_vec(velocity(1), 0, 1, 0);
}

TEST(a_light_ball_between_heavy_ones_passes_on_a_sticking_blow)
{
    play("restitution 0\nball at=(-2,0) v=(2,0) m=1e6\nball at=(0,0)\nball at=(1,0) m=1e6", 2);
    for (size_t ball = 1; ball <= 3; ball++)
        assert_vec(velocity(ball), 2e6 / (2e6 + 1), 0, 1e-9);
}

TEST(a_joint_is_one_wall_and_is_hit_once)
{
    play("restitution 0.5\nfriction 0.1\nwall (-4,0) (0,0)\nwall (4,0) (0,0)\nball at=(-2,2.5) "
         "v=(2,-2)",
         2);
    assert_vec(velocity(1), 1.7, 1, EXACT);
    assert_int_equal(totals().impacts, 1);
}

TEST(inelastic_collapse_loses_what_sticking_would)
{
    play("restitution 0.02\nball at=(0,0) v=(4,0)\nball at=(2,0)\nball at=(4,0)\nball at=(6,0)", 9);
    for (size_t ball = 1; ball <= 4; ball++)
        assert_vec(velocity(ball), 1, 0, 1e-4);
    assert_near(totals().momentum.x, 4, EXACT);
    assert_near(totals().lost, 8 - 2, 1e-7);
}

TEST(with_no_room_the_blocked_speed_is_lost)
{
    play("wall (0,-99) (0,99)\nwall (2,-99) (2,99)\nball at=(0.5,0) v=(2,1)\nball at=(1.5,0) "
         "v=(0,1)",
         3);
    assert_vec(velocity(1), 0, 1, 1e-9);
    assert_vec(velocity(2), 0, 1, 1e-9);
    assert_near(totals().lost, 2, 1e-9);
}

TEST(a_ball_in_a_tight_channel_still_bounces_off_its_end)
{
    play("box (0,0) (1,6)\nball at=(0.5,3) v=(1,1)", 4);
    assert_vec(position(1), 0.5, 4, EXACT);
    assert_near(totals().lost, 0.5, EXACT);
}

/* The piston lies on the floor, so the ball meets both at once. */
TEST(a_rebound_does_not_drag_along_what_has_stuck)
{
    play("wall (-3,0) (3,0)\npiston (-3,0) (3,0) m=9 force=(0,-1) sticky=yes\n"
         "ball at=(0,1.5) v=(0,-2)",
         1);
    assert_near(totals().kinetic, 0, 1e-12);
    assert_near(totals().lost, 2, 1e-12);
}
