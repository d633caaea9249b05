/* Resting, sliding and piling up. */
#include "physics/islands/progress.h"
#include "support/check.h"
#include "support/overlap.h"

static const double TEXTBOOK = 1e-7;

TEST(a_bouncing_ball_comes_to_rest_on_time_and_then_costs_nothing)
{
    /* A fall of 1 s and then bounces that add up to 2 e / (1 - e). */
    const Model *model =
        play("gravity (0,-10)\nrestitution 0.9\nwall (-1,0) (1,0)\nball at=(0,5.5)", 18.99);
    assert_true(fastest() > 0);
    advance_to(19.001);
    assert_true(fastest() == 0);
    assert_near(totals().lost, 50, TEXTBOOK);
    const double impulse = totals().wall_impulse;
    assert_int_equal(carom_world_advance(model->world, 1019.001, 0), CAROM_OK);
    assert_near(totals().wall_impulse - impulse, 10 * 1000, 1e-6);
}

TEST(rounding_does_not_feed_a_tiny_bounce)
{
    play("gravity (0,-7.758)\nrestitution 0.9\nwall (-9,-3) (9,-3)\nfill (-8,-2) (8,2) n=40 "
         "r=0.0895 ghost=yes",
         30);
    assert_true(fastest() == 0);
}

TEST(a_rough_slope_slows_stops_and_turns_a_ball_back)
{
    /* Up a 3-4-5 slope at 8 m/s^2 for 1 s, and down again at 4. */
    play("gravity (0,-10)\nwall (-40,-30) (40,30) friction=0.25\nball at=(-0.3,0.4) v=(6.4,4.8)",
         3);
    assert_vec(position(1), -0.3 + 0.8 * (4 - 8), 0.4 + 0.6 * (4 - 8), TEXTBOOK);
    assert_near(totals().lost, 2 * (4 + 8), TEXTBOOK);
}

TEST(friction_holds_a_ball_or_stops_it)
{
    play("gravity (0,-10)\nwall (-40,-30) (40,30) friction=1\nball at=(-0.3,0.4) v=(-1.6,-1.2)",
         50);
    assert_vec(position(1), -0.3 - 0.8, 0.4 - 0.6, TEXTBOOK);
    assert_true(fastest() == 0);
}

TEST(a_smooth_slope_loses_exactly_nothing)
{
    play("gravity (0,-10)\nwall (-40,-30) (40,30)\nball at=(-0.3,0.4)", 2);
    assert_vec(velocity(1), -9.6, -7.2, TEXTBOOK);
    assert_true(totals().lost == 0);
}

TEST(a_ball_crosses_joints_and_flies_off_the_edge)
{
    play("gravity (0,-10)\nwall (-9,0) (-4,0) (-2,0)\nwall (0,0) (-2,0)\nball at=(-6,0.5) v=(3,0)",
         3);
    assert_vec(position(1), 3, 0.5 - 5, TEXTBOOK);
    assert_int_equal(totals().impacts, 0);
}

TEST(three_decimals_count_as_resting)
{
    play("gravity (0,-10)\nwall (-9,0) (0,0) (9,0)\nball at=(-6,0.503) v=(3,0)\nball at=(-8,0.497) "
         "v=(3,0)",
         3);
    assert_vec(position(1), 3, 0.503, TEXTBOOK);
    assert_vec(position(2), 1, 0.497, TEXTBOOK);
    assert_int_equal(totals().impacts, 0);
    play("gravity (0,-10)\nwall (-9,0) (9,0)\nball at=(0,0.5)\nball at=(0,1.496)", 5);
    assert_vec(position(2), 0, 1.496, TEXTBOOK);
}

TEST(sliding_balls_strike_each_other)
{
    /* The first arrives at t=1 with 2 m/s, and hands it over. */
    play("gravity (0,-10)\nfriction 0.1\nwall (-9,0) (9,0)\nball at=(0,0.5) v=(3,0)\nball "
         "at=(3.5,0.5)",
         9);
    assert_vec(position(1), 2.5, 0.5, TEXTBOOK);
    assert_vec(position(2), 5.5, 0.5, TEXTBOOK);
}

TEST(one_ball_pushes_another_along_a_floor)
{
    play("gravity (0,-10)\nwall (-9,0) (99,0)\nball at=(0,0.5) a=(6,0)\nball at=(1,0.5) m=2", 3);
    assert_vec(position(2), 1 + 9, 0.5, TEXTBOOK);
}

TEST(a_ball_leaves_a_dome_or_an_edge_where_the_cosine_is_two_thirds)
{
    static const char *const SCENES[] = {
        "gravity (0,-10)\npeg at=(0,0) r=1.5\nball at=(0,2) v=(0.01,0)",
        "gravity (0,-10)\nwall (-9,0) (0,0)\nball at=(0,2) r=2 v=(0.01,0)"};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        play(SCENES[i], 6);
        assert_near(velocity(1).x / (2.0 / 3 * sqrt(2.0 / 3 * 20)), 1, 0.005);
    }
}

TEST(a_light_ball_holds_a_heavy_one)
{
    const Model *model = play("gravity (0,-10)\nrestitution 0.4\nwall (-9,0) (9,0)\nball "
                              "at=(0,0.5)\nball at=(0,2.5) m=1000",
                              30);
    assert_true(fastest() == 0);
    assert_at_most(worst_overlap(model), 0.01);
}

TEST(a_ball_rests_right_on_a_joint_or_creeps_across_it)
{
    play("gravity (3,-4)\nrestitution 0.5\nwall (-4,-3) (0,0) (4,3)\nball at=(-3,4)", 9);
    assert_vec(position(1), -0.3, 0.4, 1e-12);
    play("gravity (1e-13,-10)\nwall (-5,0) (0,0) (5,0)\nball at=(0,0.5)", 1e6);
    assert_vec(position(1), 0.05, 0.5, 1e-9);
}

TEST(a_floor_is_as_sharp_however_long)
{
    play("gravity (0,-10)\nrestitution 0.5\nwall (-1e16,0) (1e16,0)\nball at=(0,5.5)", 1.5);
    assert_vec(position(1), 0, 1.75, 1e-12);
}

TEST(a_gliding_heap_does_not_go_to_sleep)
{
    Buffer row = {0};
    for (int i = 1; i < 20; i++)
        buffer_printf(&row, "ball at=(%d,0.5)\n", i);
    buffer_add(&row, "gravity (0,-10)\nwall (-900,0) (900,0)\nball at=(0,0.5) a=(0.5,0)");
    play(buffer_text(&row), 20);
    assert_near(totals().momentum.x, 10, 1e-9);
    buffer_free(&row);
}

/* Exact motion may run up its whole backlog, a few times over, before the chatter is cut short. */
TEST(chatter_in_a_rough_wedge_ends)
{
    play("gravity (0,-2.6)\nrestitution 0.8\nfriction 0.4\nwall (-1.35,4.31) (-3.8,-7.21) "
         "friction=0.17\n"
         "wall (-0.24,4.11) (-5.51,-6.72)\nfill (-1.5,4.5) (0.5,6) n=5 r=0.263",
         60);
    assert_at_most((double)totals().impacts, 2 * MOST_BACKLOG);
}

/* Elastic balls that are pinched in a gap of just their width, between a wall and a rough end. */
TEST(so_does_chatter_in_a_gap_that_just_fits)
{
    play("gravity (0, -30)\n"
         "restitution 1\n"
         "friction 0\n"
         "polygon (94, 7.3) (100, 7.3) (106, 7.3) (106, 25.3) (94, 25.3)\n"
         "wall (103, 16.3) (97, 19.3) friction=0.3\n"
         "peg at=(94.0, 13.3) r=1.5\n"
         "ball at=(98.5, 14.8) v=(-3, -3) r=1.5 m=3\n"
         "ball at=(101.5, 19.3) v=(0, 0) r=1.5 m=1\n"
         "ball at=(104.5, 16.3) v=(0, 0) r=1.5 m=1\n"
         "ball at=(104.5, 20.8) v=(0, -9) r=1.5 m=1\n",
         10);
    assert_at_most((double)totals().impacts, ALLOWANCE * 10 / sqrt(1.5 / 30));
}

#define PILE                                                                                       \
    "gravity (0,-9.81)\nrestitution 0.3\nbox (0,0) (3,7)\nfill (0,1) (3,7) n=20 r=0.2 m=4\nfill "  \
    "(0,1) (3,7) n=200 r=0.1\n"

TEST(piles_land_and_come_to_a_full_stop)
{
    static const char *const VARIANTS[] = {"friction 0", "friction 0.6"};
    for (size_t i = 0; i < COUNT_OF(VARIANTS); i++) {
        const Model *model = open_scene(PILE, VARIANTS[i]);
        for (int tenth = 1; tenth <= 150; tenth++) {
            advance_to(tenth / 10.0);
            assert_at_most(worst_overlap(model), 0.05);
        }
        assert_true(fastest() == 0);
        assert_at_most(worst_overlap(model), 0.01);
        assert_int_equal(carom_world_advance(model->world, 1e9, 0), CAROM_OK);
    }
}

TEST(a_rough_elastic_pile_gains_no_energy)
{
    open_scene(PILE, "restitution 1\nfriction 1.1");
    const double energy = books();
    double most_lost = 0;
    for (int tenth = 1; tenth <= 80; tenth++) {
        advance_to(tenth / 10.0);
        most_lost = greater(most_lost, totals().lost);
        assert_at_most(most_lost - totals().lost, 1e-3 * energy);
    }
}

TEST(sleepers_wake_when_struck_or_when_their_support_goes)
{
    static const char STACK[] =
        "gravity (0,-10)\nwall (-9,0) (9,0) until=50\nball at=(0,0.5)\nball at=(0,1.5)\n";
    play(STACK, 51);
    assert_vec(velocity(2), 0, -10, TEXTBOOK);
    open_scene(STACK, "ball at=(-21,1.5) v=(1,0) a=(0,10)");
    advance_to(20.001);
    assert_near(velocity(2).x, 1, 1e-3);
}

TEST(it_holds_at_any_scale)
{
    /* The same ramp, in units of 1e-9 m, 1e-12 s and 1e-25 kg. */
    play("gravity (0,-1e16)\nwall (-40e-9,-30e-9) (40e-9,30e-9) friction=0.25\n"
         "ball at=(-0.3e-9,0.4e-9) v=(6.4e3,4.8e3) r=0.5e-9 m=1e-25",
         3e-12);
    assert_vec(position(1), -3.5e-9, -2e-9, 1e-9 * TEXTBOOK);
}
