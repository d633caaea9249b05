/* Small islands are exact, whatever else the scene has. */
#include "support/check.h"

#define EXACT 1e-8

#define LADDER                                                                                     \
    "gravity (0,-10)\nwall (0,10) (0,0) (10,0)\nball at=(0.5+sin(20),0.5)\n"                       \
    "ball at=(0.5,0.5+cos(20))\n"

/* The upper ball stops pushing at 2/3 of its height, when the lower one has 2/3 of its speed. */
TEST(one_ball_pushes_another_out_of_a_corner_beside_a_distant_heap)
{
    const double height = cos(PI / 9);
    play(LADDER "box (99,0) (101,9)\nfill (99,0) (101,9) n=40 r=0.2 restitution=0", 1);
    assert_near(velocity(1).x, sqrt(20 * height / 3) * 2 / 3 * height, EXACT);
}

/* However they rattle, a column of balls ends at rest, and the floor has borne all its weight. */
TEST(a_column_of_eight_collapses_to_its_limit)
{
    Buffer text = {0};
    buffer_add(&text, "gravity (0,-10)\nrestitution 0.7\nwall (-9,0) (9,0)\n");
    for (int i = 0; i < 8; i++)
        buffer_printf(&text, "ball at=(0,%g) m=%d\n", 0.6 + 1.1 * i, 1 + i % 3);
    play(buffer_text(&text), 9);
    for (size_t i = 0; i < 8; i++)
        assert_vec(position(i + 1), 0, 0.5 + (double)i, EXACT);
    assert_near(fastest(), 0, EXACT);
    assert_near(totals().wall_impulse, 15 * 10 * 9, 1e-7);
    buffer_free(&text);
}

/* The centre of mass goes on steadily, and they end up touching. */
TEST(three_balls_collapse_in_flight)
{
    play("restitution 0.05\nball at=(-2,0) v=(3,0)\nball at=(0,0)\nball at=(1.5,0)", 5);
    for (size_t i = 0; i < 3; i++)
        assert_vec(position(i + 1), -0.5 / 3 + 5 + (double)i - 1, 0, EXACT);
}

TEST(a_moving_wall_goes_on_past_linked_and_stuck_balls)
{
    static const char *const TIES[] = {"rod A B", "string A B", "join A B"};
    for (size_t tie = 0; tie < COUNT_OF(TIES); tie++) {
        for (int angle = 10; angle < 180; angle += 25) {
            Buffer text = {0};
            buffer_printf(&text,
                          "restitution 0.5\nfriction 0.3\nwall (0,-99) (0,99) v=(2,0)\n"
                          "ball at=(3,0) name=A\nball at=(3+cos(%d),sin(%d)) name=B\n%s",
                          angle, angle, TIES[tie]);
            assert_true(carom_world_mover(play(buffer_text(&text), 4)->world, 0).halted_at ==
                        INFINITY);
            assert_at_most(8.5 - EXACT, lesser(position(1).x, position(2).x));
            buffer_free(&text);
        }
    }
}

TEST(a_heap_in_a_smooth_bowl_never_gains_energy)
{
    static const char *const HEAPS[] = {
        "arc at=(0,3) r=3 name=c\nfill inside=c n=30 r=0.25 v=(2,0)",
        "arc at=(0,5) r=5 name=c\nfill inside=c n=20"};
    for (size_t i = 0; i < COUNT_OF(HEAPS); i++) {
        open_scene("gravity (0,-9.8)\nrestitution 0", HEAPS[i]);
        double least = INFINITY;
        for (int tenth = 0; tenth <= 400; tenth++) {
            advance_to(tenth / 10.0);
            assert_at_most(measure("mechanical"), 1.001 * least);
            least = lesser(least, measure("mechanical"));
        }
    }
}

TEST(a_light_ball_can_link_two_far_heavier_ones)
{
    play("ball at=(0,0) v=(0,1) m=1e9\nball at=(2,1)\nball at=(4,0) v=(0,-1) m=1e9\n"
         "rod ball1 ball2\nrod ball2 ball3",
         5);
    assert_vec(totals().momentum, 0, 0, EXACT * 1e9);
    assert_near(totals().kinetic, 1e9, EXACT * 1e9);
}

/* A parallelogram turns as one rigid body, whatever its masses. */
TEST(a_linkage_keeps_its_speed_and_its_branch_through_flat_positions)
{
    play("ball at=(0,2) v=(-6,0) r=0.1 name=A\nball at=(5,2) v=(-6,0) r=0.1 m=3 name=B\n"
         "rod A (0,0)\nrod B (5,0)\nrod A B",
         100);
    assert_vec(position(1), -2 * sin(300), 2 * cos(300), EXACT);
    assert_vec(position(2), 5 - 2 * sin(300), 2 * cos(300), EXACT);
}

TEST(a_pendulum_far_from_the_origin_keeps_its_energy)
{
    play("gravity (0,-10)\nball at=(3e5+2,0) r=0.1\nrod ball1 (3e5,0)", 100);
    assert_near(totals().kinetic + totals().potential, 0, 1e-6);
}

TEST(a_piston_shares_its_blow_between_like_balls)
{
    play("restitution 1\nbox (0,-9) (9,9)\npiston (0,2) (9,2) m=2 v=(0,-1)\n"
         "ball at=(1,0)\nball at=(7,0)",
         2);
    assert_vec(velocity(1), 0, -1, EXACT);
    assert_vec(velocity(2), 0, -1, EXACT);
}

TEST(momentum_holds_at_any_ratio_of_masses)
{
    play("attraction 6.674e-11\nrestitution 0.8\nball at=(0,-1.74e6) r=1.74e6 m=7.3e22\n"
         "ball at=(0,1) r=0.05 m=0.2",
         30);
    assert_near(totals().momentum.y, 0, 1e-9);
    assert_at_most(totals().kinetic, 1e-9);
}

TEST(steady_motion_under_drag_costs_nothing)
{
    const Model *model = play("gravity (0,-10)\nball at=(0,0) r=1e-6 m=1e-15 drag=1e-8", 1);
    assert_int_equal(carom_world_advance(model->world, 1e4, 100000), CAROM_OK);
    assert_near(velocity(1).y, -1e-6, 1e-15);
    play("gravity (0,-10)\nrestitution 0.6\nwall (-9,0) (9,0)\n"
         "ball at=(0,1) v=(1,0) r=1e-11 drag=0.5",
         4);
    assert_near(position(1).x, 2 * (1 - exp(-2)), EXACT);
}

TEST(a_lid_that_lands_on_three_balls_shares_its_weight)
{
    play("gravity (0,-10)\nrestitution 0.5\nbox (0,0) (10,10) name=room\npiston (0,2) (10,2) m=6\n"
         "for i = 1..3: ball at=(2*i,0.5)",
         3);
    assert_near(measure("ball1.normal_force(room)"), 30, EXACT);
    assert_near(measure("ball3.normal_force(room)"), 30, EXACT);
}

TEST(linked_balls_that_drag_has_steadied_cost_nothing)
{
    static const struct {
        const char *links;
        double vx, vy;
    } CASES[] = {
        {"rod A B", 1.5, -10},
        {"spring A B k=30", 1.5, -10},
        {"spring (0,0) A k=30\nrod A B", 0, 0},
        {"spring (0,2) A k=30\nrod A B\nball at=(1,-1) r=0.1 m=50 drag=20 name=C\nrod A C", 0, 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Model *model =
            play(line_of("gravity (0,-10)\nball at=(1,0) r=0.1 drag=1 force=(3,0) name=A\n"
                         "ball at=(2,0) r=0.1 drag=1 name=B\n%s",
                         CASES[i].links)
                     .text,
                 200);
        assert_int_equal(carom_world_advance(model->world, 1e6, 100000), CAROM_OK);
        assert_vec(velocity(2), CASES[i].vx, CASES[i].vy, 1e-10);
    }
}

/* One event cannot be cut short, so none may take more than a few hundredths of a second. */
TEST(a_rope_and_a_heap_of_dumbbells_keep_to_their_budget)
{
    for (int links_in_each = 1; links_in_each < 200; links_in_each *= 119) {
        Buffer text = {0};
        buffer_add(&text, "gravity (0,-10)\nrestitution 0.3\nfriction 0.5\nbox (0,0) (4,9)\n");
        for (int i = 0; i < 120; i++) {
            const int column = i / 12 % 2 ? 11 - i % 12 : i % 12;
            const int row = i / 12;
            buffer_printf(&text, "ball at=(%g,%g) r=0.14 name=b%d\n",
                          0.3 + 0.3 * column + 0.01 * row, 0.5 + 0.4 * row, i);
            if (i % (links_in_each + 1) > 0)
                buffer_printf(&text, "rod b%d b%d\n", i - 1, i);
        }
        CaromWorld *world = open_scene(buffer_text(&text), "")->world;
        assert_at_most((double)carom_world_work(world), 4e6);
        while (carom_world_advance(world, 1.5, 1000) == CAROM_PENDING)
            assert_at_most((double)carom_world_work(world), 4e6);
        buffer_free(&text);
    }
}

/* Balls 0.2 m apart at a height of 3 m, each tied to the one before. */
static void open_rope(const char *setting, int balls, double length)
{
    Buffer text = {0};
    for (int i = 0; i < balls; i++) {
        buffer_printf(&text, "ball at=(%g,3) r=0.08 name=b%d\n", 0.2 * i, i);
        if (i > 0)
            buffer_printf(&text, "string b%d b%d length=%g\n", i - 1, i, length);
    }
    open_scene(buffer_text(&text), setting);
    buffer_free(&text);
}

/* Each snap sets one more ball moving, and they share the first one's momentum. */
TEST(a_long_rope_is_pulled_out_exactly)
{
    open_rope("at 0 change b0 v=(-20,0)", 20, 0.3);
    advance_to(3);
    for (size_t i = 1; i <= 20; i++)
        assert_vec(velocity(i), -1, 0, EXACT);
}

/* To follow each of its snaps would take some 50,000 impacts in the first second. */
TEST(a_rope_that_rattles_over_a_peg_goes_on_as_a_pile)
{
    open_rope("gravity (0,-9.8)\nrestitution 0.3\nfriction 0.5\npeg at=(3,2) r=0.5", 25, 0.2);
    double least = INFINITY;
    for (int frame = 0; frame <= 100; frame++) {
        advance_to(frame / 100.0);
        assert_at_most(measure("mechanical"), 1.001 * least);
        least = lesser(least, measure("mechanical"));
        for (size_t i = 2; i <= 25; i++) {
            assert_at_most(carom_length(carom_sub(position(i), position(i - 1))),
                           0.2 + 0.05 * 0.08);
            assert_at_most(0.58 - 0.05 * 0.08, carom_length(carom_sub(position(i), (Vec){3, 2})));
        }
    }
    assert_at_most((double)totals().impacts, 15000);
}

TEST(a_row_or_a_stack_of_32_is_exact)
{
    play("gravity (0,-10)\nwall (-9,0) (99,0)\nfriction 0.2\nball at=(0,0.5) force=(32*t,0)\n"
         "for i = 1..31: ball at=(i,0.5)",
         3);
    assert_near(position(32).x, 31 + 1.0 / 6, 1e-10);
    play("gravity (0,-10)\nwall (-1,0) (1,0) a=(0,2)\nfor i = 0..31: ball at=(0,i+0.5)", 3);
    assert_near(position(32).y, 31.5 + 9, 1e-10);
    assert_near(measure("ball32.normal_force"), 12, 1e-10);
    /* They rattle shut, and their centre of mass goes on regardless. */
    const Model *model =
        play("restitution 0.5\nball at=(0,0) force=(100,0)\nfor i = 1..19: ball at=(1.01*i,0)", 6);
    assert_near(position(1).x + 9.5, 1.01 * 9.5 + 90, 1e-10);
    assert_int_equal(carom_world_approximation(model->world).cause, CAROM_NOT_APPROXIMATE);
}

TEST(a_pile_s_acceleration_is_that_of_its_motion)
{
    play("ball at=(0,0) force=(100,0)\nfor i = 1..199: ball at=(i,0)", 2);
    assert_near(measure("ball4.ax"), 0.5, 1e-6);
    assert_near(measure("ball4.normal_force"), 0.5, 1e-6);
    assert_near(position(200).x, 200, 1e-6);
}

TEST(a_ball_that_hangs_just_above_a_floor_does_not_rest_on_it)
{
    play("gravity (0,-9.8)\nfriction 0.4\nwall (-5,0) (5,0)\nball at=(0,0.502) v=(0.02,0)\n"
         "string ball1 (0,2)",
         5);
    assert_near(totals().lost, 0, 1e-15);
}

static CaromApproximation approximation_in(const char *scene)
{
    return carom_world_approximation(play(scene, 1)->world);
}

TEST(a_small_island_tells_when_mechanics_has_no_answer)
{
    const CaromApproximation flat =
        approximation_in("ball at=(2,0) r=0.1\nball at=(7,0) r=0.1 m=3\nrod ball1 (0,0)\n"
                         "rod ball2 (5,0)\nrod ball1 ball2\nball at=(2,-1) v=(0,2) r=0.1");
    assert_int_equal(flat.cause, CAROM_FLAT_LINKAGE);
    assert_near(flat.time, 0.4, 1e-12);
    assert_true(flat.ball < 2);
    /* Painleve's own example: a rod that is pushed foot first over a very rough floor. */
    const CaromApproximation scraping = approximation_in(
        "gravity (0,-10)\nfriction 3\nwall (-9,0) (9,0)\nball at=(0,0.1) r=0.1 m=0.1 v=(2,0)\n"
        "ball at=(-0.6,0.9) r=0.1 v=(2,0)\nrod ball1 ball2");
    assert_int_equal(scraping.cause, CAROM_FRICTION_PARADOX);
}

TEST(masses_that_links_cannot_carry_stop_the_world)
{
    const Model *model = open_scene("ball at=(0,0) force=(1,0)\nball at=(2,0) m=1e-13\n"
                                    "ball at=(4,0)\nrod ball1 ball2\nrod ball2 ball3",
                                    "");
    assert_int_equal(carom_world_advance(model->world, 1, CAROM_UNLIMITED), CAROM_MASS_RATIO);
    assert_int_equal(carom_world_fault_ball(model->world), 1);
}
