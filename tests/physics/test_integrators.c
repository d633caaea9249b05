#include "support/check.h"

TEST(each_integrator_errs_by_half_a_step)
{
    /* After n steps they have fallen g dt^2 n (n -+ 1) / 2. */
    play("integrator euler\ndt 0.5\ngravity (0,-8)\nball at=(0,0) v=(1,0)", 2);
    assert_vec(position(1), 2, -12, 0);
    play("integrator semi-implicit\ndt 0.5\ngravity (0,-8)\nball at=(0,0) v=(1,0)", 2);
    assert_vec(position(1), 2, -20, 0);
    assert_vec(velocity(1), 1, -16, 0);
}

TEST(the_state_is_that_of_the_last_whole_frame)
{
    play("integrator euler\ndt 0.1\nball at=(0,0) v=(1,0)", 0.3);
    assert_near(position(1).x, 0.3, 1e-12);
    advance_to(0.399);
    assert_near(position(1).x, 0.3, 1e-12);
}

TEST(overlaps_are_pushed_apart_and_bounced)
{
    play("integrator euler\ndt 1\nwall (-5,0) (5,0)\nball at=(0,1.2) v=(0,-1)\nball at=(9,0) "
         "v=(1,0)\nball at=(10.6,0)",
         1);
    assert_vec(position(1), 0, 0.5, 1e-12);
    assert_vec(velocity(1), 0, 1, 1e-12);
    assert_near(position(2).x, 9.8, 1e-12);
    assert_vec(velocity(3), 1, 0, 1e-12);
}

TEST(a_fast_ball_tunnels)
{
    play("integrator semi-implicit\ndt 1\nwall (2,-5) (2,5)\nball at=(0,0) v=(4,0)", 1);
    assert_vec(position(1), 4, 0, 0);
}

TEST(a_wall_is_gone_in_the_frame_at_which_it_vanishes)
{
    play("integrator euler\ndt 0.3\nwall (-5,0) (5,0) until=0.9\nball at=(0,1.3) v=(0,-1)", 1.2);
    assert_vec(velocity(1), 0, -1, 0);
}

TEST(a_stepped_ball_stops_at_a_jump_in_its_potential)
{
    CaromWorld *world =
        open_scene("integrator euler\nball at=(-1,0) v=(1,0) potential=5*(x>0)", "")->world;
    assert_int_equal(carom_world_advance(world, 2, CAROM_UNLIMITED), CAROM_JUMP);
    assert_near(carom_world_time(world), 1, 1.0 / 30);
}
