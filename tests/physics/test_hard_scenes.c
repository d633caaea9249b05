/* Deep piles, long trains, fine curves, specks and open skies. Cost is counted in the engine's own
 * units of work, never in time. */
#include "physics/world/world.h"
#include "support/check.h"
#include "support/hard_scenes.h"
#include "support/overlap.h"

static const Model *open_hard(HardScene *make, int size, const char *overrides)
{
    Buffer text = {0};
    make(&text, size);
    const Model *model = open_scene(buffer_text(&text), overrides);
    buffer_free(&text);
    return model;
}

static double work_until(const Model *model, double time)
{
    advance_to(time);
    return (double)model->world->space.cost;
}

static void assert_settles(const Model *model, double duration)
{
    const double start = totals().kinetic + totals().potential;
    double least = start;
    for (int sample = 1; sample <= 200; sample++) {
        advance_to(duration * sample / 200);
        least = lesser(least, totals().kinetic + totals().potential);
        assert_at_most(totals().kinetic + totals().potential - least, 1e-3 * start);
        assert_at_most(worst_overlap(model), 0.05);
    }
    assert_true(fastest() == 0);
    assert_at_most(worst_overlap(model), 0.01);
}

TEST(deep_piles_make_no_energy_and_stop)
{
    assert_settles(open_hard(hard_column, 2000, ""), 20);
    assert_near(position(2000).y, 1999.5, 1e-3);
    assert_settles(open_hard(hard_dropped_column, 200, ""), 20);
    assert_settles(open_hard(hard_silo, 400, ""), 20);
    assert_settles(open_hard(hard_silo, 400, "friction 0.4"), 20);
}

TEST(a_heavy_ball_on_light_ones_ends_promptly_at_any_ratio)
{
    for (int power = 3; power < 30; power += 6) {
        assert_settles(open_hard(hard_heavy_on_stack, power, "restitution 0"), 10);
        assert_at_most((double)totals().impacts, 2000);
        assert_settles(open_hard(hard_boulder, power, ""), 20);
        assert_at_most((double)totals().impacts, 100000);
    }
}

/* Whatever the heap, one stop must do for a boulder: its work does not grow with the mass. */
TEST(a_boulder_is_stopped_at_once_by_any_heap)
{
    for (int seed = 0; seed < 4; seed++) {
        const Model *model = open_hard(hard_boulder, 9, line_of("seed %d", seed).text);
        assert_int_equal(carom_world_advance(model->world, 20, 30000000), CAROM_OK);
        assert_true(fastest() == 0);
    }
}

/* Each of the four pairs has its 500 impacts, and one stop must then end them all. */
TEST(a_boulder_that_jams_a_rough_chain_is_stopped_once)
{
    play("restitution 0.5\nfriction 0.6\nwall (4,0) (4,9)\nball at=(3.75,1) r=0.25 name=A\n"
         "ball at=A.position + polar(0.5,185) r=0.25 name=B\n"
         "ball at=B.position + polar(0.5,150) r=0.25 name=C\n"
         "ball at=C.position + polar(1.25,125) r=1 m=1e7 v=(1,-3)",
         1);
    assert_at_most(measure("impacts"), 4 * 510);
}

TEST(an_inelastic_train_ends_as_one)
{
    open_hard(hard_train, 300, "");
    advance_to(1e4);
    for (size_t ball = 1; ball <= 300; ball++)
        assert_vec(velocity(ball), 3.0 / 300, 0, 1e-12);
}

TEST(a_group_struck_in_two_places_stays_symmetric)
{
    play("ball at=(-2.5,0) v=(1,0) m=3\nball at=(-0.5,0)\nball at=(0.5,0)\nball at=(2.5,0) "
         "v=(-1,0) m=3",
         3);
    for (size_t ball = 1; ball <= 4; ball++)
        assert_vec(velocity(ball), (ball == 4) - (ball == 1), 0, 1e-12);
}

TEST(a_ball_slides_off_a_finely_divided_dome_as_off_a_peg)
{
    /* It leaves where 3 cos = 2 + v^2 / g R, and keeps the level part of its speed there. */
    const double cosine = (2 + 0.01 / 7.5) / 3;
    for (int segments = 180; segments <= 1800; segments *= 10) {
        open_hard(hard_dome, segments, "");
        advance_to(3);
        assert_near(velocity(1).x / (cosine * sqrt(7.5 * cosine)), 1, 0.01);
    }
}

static double work_an_impact(HardScene *make, int size, double time)
{
    const double work = work_until(open_hard(make, size, ""), time);
    return work / (double)totals().impacts;
}

TEST(cost_follows_the_impacts)
{
    const double gas = work_an_impact(hard_stacked_walls, 4, 20);
    assert_at_most(work_an_impact(hard_stacked_walls, 4000, 20), 1.1 * gas);
    assert_at_most(work_an_impact(hard_sizes_apart, 1000, 20), 3.8 * gas);
    assert_at_most(work_an_impact(hard_sizes_mingled, 1000, 500), 3.8 * gas);
    assert_at_most(work_an_impact(hard_bowl, 2000, 10), 2 * work_an_impact(hard_bowl, 200, 10));
}

TEST(a_speck_is_as_cheap_as_a_ball)
{
    assert_at_most(work_until(open_hard(hard_speck, 12, ""), 0.5), 1e6);
    assert_vec(position(1), 0.9, 0.5, 1e-11);
}

TEST(a_speck_slides_off_a_peg_where_the_textbook_says)
{
    const Model *model = open_scene("gravity (0,-10)\npeg at=(0,0) r=1 name=P\n"
                                    "ball at=(sin(5),cos(5)) on=P r=1e-7",
                                    "");
    assert_at_most(work_until(model, 2), 1e7);
    const double cosine = 2 * cos(5 * acos(-1) / 180) / 3;
    assert_at_most(fabs(velocity(1).x / (sqrt(10 * cosine) * cosine) - 1), 1e-3);
}

TEST(falling_further_costs_nothing)
{
    const Model *model = open_hard(hard_cloud, 1000, "");
    advance_to(30);
    assert_at_most(work_until(model, 3000), 1000);
    assert_vec(velocity(1), 0, -30000, 1e-6);
}

TEST(a_ball_that_chases_a_falling_cloud_still_strikes_it)
{
    /* It makes up 50 km at 500 m/s, long after the cloud has been given a frame of its own. */
    const Model *model = open_hard(hard_cloud, 1000, "ball at=(5,50010) v=(0,-500) r=0.1");
    advance_to(50);
    assert_true(model->world->grid.frame.is_in_use);
    advance_to(101);
    assert_true(totals().impacts > 0);
}

TEST(a_wall_that_is_put_under_a_falling_cloud_stops_it)
{
    CaromWorld *world = open_hard(hard_cloud, 1000, "")->world;
    advance_to(30);
    assert_true(world->grid.frame.is_in_use);
    const CaromWallDef wall = carom_wall_def();
    assert_int_equal(carom_world_add_wall(world, (Vec[]){{-1, -4600}, {11, -4600}}, 2, &wall),
                     CAROM_OK);
    advance_to(30.34);
    assert_true(totals().impacts > 0);
}

TEST(a_slowly_pushed_row_does_not_fall_asleep)
{
    for (int count = 11; count < 300; count = 4 * count + 1) {
        open_hard(hard_pushed_row, count, "");
        advance_to(100);
        assert_near(totals().momentum.x, (0.05 * count - 0.5) * 100, 0.003 * count);
    }
}
