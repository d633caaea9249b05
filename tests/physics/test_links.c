/* Rods, strings, pulleys and joins, against their closed forms. */
#include "scene/files/save.h"
#include "support/check.h"

#define EARTH "gravity (0,-10)\n"

static const double EXACT = 1e-10;

static double energy(void)
{
    return totals().kinetic + totals().potential;
}

/* The complete elliptic integral of the first kind, by the arithmetic-geometric mean. */
static double elliptic(double modulus)
{
    double a = 1;
    double b = sqrt(1 - square(modulus));
    for (int i = 0; i < 20; i++) {
        const double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return PI / (2 * a);
}

TEST(a_pendulum_has_its_exact_period)
{
    const double period = 4 * elliptic(sin(PI / 3)) / sqrt(10);
    play(EARTH "ball at=(sin(120), -cos(120)) r=0.05 name=A\nrod A (0,0) name=R", 1000.25 * period);
    assert_vec(position(1), 0, -1, 1e-7);
    assert_near(measure("R.tension"), 40, 1e-9);
    assert_near(energy(), 5, 1e-10);
    assert_true(totals().lost == 0);
}

TEST(a_double_pendulum_and_a_chain_keep_their_energy_and_lengths)
{
    play(EARTH
         "ball at=(1,0) r=0.01 ghost=yes\nball at=(1,1) r=0.01\nrod ball1 (0,0)\nrod ball1 ball2",
         500);
    assert_near(energy(), 10, 1e-9);
    assert_near(measure("rod2.length"), 1, 1e-13);
    Buffer chain = {0};
    buffer_add(&chain, EARTH "rod ball1 (0,0)\n");
    for (int i = 1; i <= 30; i++)
        buffer_printf(&chain,
                      i < 30 ? "ball at=(%d/10,0) r=0.01 ghost=yes\nrod ball%d ball%d\n"
                             : "ball at=(%d/10,0) r=0.01\n",
                      i, i, i + 1);
    play(buffer_text(&chain), 3);
    buffer_free(&chain);
    assert_near(energy(), 0, 1e-9);
    assert_true(totals().kinetic > 1);
}

TEST(atwood_s_machine_runs_until_a_ball_meets_its_pulley)
{
    play(EARTH
         "ball at=(-1,2) m=3 name=A\nball at=(1,2) m=2 name=B\nstring A (-1,6) (1,6) B name=rope",
         1);
    assert_near(position(2).y, 3, EXACT);
    assert_near(measure("rope.tension"), 24, EXACT);
    advance_to(9);
    assert_near(position(2).y, 5.5, EXACT);
    assert_near(fastest(), 0, EXACT);
    assert_near(totals().lost, 35, 1e-9);
    assert_near(measure("rope.tension"), 30, EXACT);
}

TEST(a_block_on_a_rough_slope_is_held_or_drawn_up)
{
    static const char SLOPE[] =
        EARTH "wall (0,0) (8,6) friction=0.25 static=0.5\nball at=(4-0.3,3+0.4) name=A\n"
              "ball at=(12-0.3,0) m=%g name=B\nstring A (12-0.3,9+0.4) B name=rope";
    play(line_of(SLOPE, 0.99).text, 1);
    assert_true(fastest() == 0);
    assert_near(measure("A.friction_force"), 3.9, EXACT);
    play(line_of(SLOPE, 2.0).text, 1);
    assert_near(measure("A.speed"), (20 - 6 - 2) / 3.0, EXACT);
    assert_near(measure("rope.tension"), 12, EXACT);
}

TEST(a_string_snaps_taut_with_its_restitution)
{
    static const char DROP[] =
        EARTH "ball at=(0,-1) name=A\nstring A (0,0) length=6 restitution=%g name=S";
    play(line_of(DROP, 0.5).text, 1.5);
    assert_near(position(1).y, -4.75, EXACT);
    assert_near(totals().lost, 37.5, EXACT);
    assert_true(totals().impacts == 0);
    play(line_of(DROP, 0.99).text, 300);
    assert_true(fastest() == 0);
    assert_near(measure("S.tension"), 10, EXACT);
    play("ball at=(0,0) m=3 name=A\nball at=(1,0) v=(4,0) name=B\nstring A B length=3", 2);
    assert_vec(velocity(1), 1, 0, EXACT);
}

TEST(a_string_goes_slack_where_the_textbook_says)
{
    open_scene(EARTH "ball at=(0,-1) speed=sqrt(35) r=0.05 name=A\nstring A (0,0) name=S", "");
    advance_until("S.tension = 0");
    assert_vec(position(1), sqrt(3) / 2, 0.5, 1e-9);
    advance_to(3);
    assert_near(totals().lost, 16.875, 1e-9);
}

TEST(a_rod_passes_an_impact_on_at_once)
{
    /* Struck along its length, a dumbbell is one ball of twice the mass. */
    play("ball at=(-3,0) v=(3,0)\nball at=(0,0)\nball at=(2,0)\nrod ball2 ball3", 2);
    assert_vec(velocity(1), -1, 0, EXACT);
    assert_vec(velocity(3), 2, 0, EXACT);
    /* Struck across one end, that end takes it all, and the pair spins at v / L. */
    play("ball at=(0,-2) v=(0,1)\nball at=(0,0)\nball at=(4,0)\nrod ball2 ball3", 1 + 4 * PI);
    assert_vec(position(2), 4, 2 * PI, EXACT);
    assert_true(totals().lost == 0);
}

TEST(a_cradle_on_strings_hands_on_the_whole_swing)
{
    open_scene(EARTH "ball at=(-4*sin(30), -4*cos(30))\nball at=(1,-4)\nball at=(2,-4) name=C\n"
                     "string ball1 (0,0)\nstring ball2 (1,0)\nstring C (2,0)",
               "");
    advance_until("C.x = 3");
    advance_until("C.vx = 0");
    assert_vec(position(3), 4, -2 * sqrt(3), 1e-9);
    assert_near(fastest(), 0, 1e-9);
}

TEST(a_ladder_leaves_the_wall_at_two_thirds_of_its_height)
{
    open_scene(EARTH "wall (-0.1,9) (-0.1,-0.1) (9,-0.1)\nball at=(0,4) r=0.1 name=top\nball "
                     "at=(3,0) r=0.1\nrod top ball2",
               "");
    advance_until("top.normal_force = 0");
    assert_near(position(1).y, 8.0 / 3, 1e-9);
    assert_true(totals().impacts == 0);
}

TEST(a_pendulum_on_a_free_cart_keeps_the_centre_of_mass)
{
    open_scene(EARTH "wall (-9,0) (9,0)\nball at=(0,0.5) m=3\nball at=(1.2,-1.1) r=0.01 name=bob "
                     "ghost=yes\nrod ball1 bob",
               "");
    advance_until("bob.vy = 0");
    assert_near(position(1).x, 0.3, EXACT);
    assert_near(velocity(2).x, -sqrt(8 / (1 + 1.0 / 3)), EXACT);
}

TEST(three_strings_hold_a_sign)
{
    play(EARTH "ball at=(0,0) m=6 name=A\nstring A (-3,4) name=L\nstring A (4,3) name=R", 100);
    assert_near(measure("L.tension"), 48, EXACT);
    assert_near(measure("R.tension"), 36, EXACT);
    play(EARTH "ball at=(0,0) m=6 name=A\nstring A (-3,4)\nstring A (4,3)\nstring A (0,5)", 100);
    assert_true(fastest() == 0);
    assert_near(measure("0.8 * string1.tension + 0.6 * string2.tension + string3.tension"), 60,
                EXACT);
}

TEST(what_sticks_moves_as_one_without_turning)
{
    play("ball at=(-2,0.6) v=(4,0)\nball at=(0,0) m=3 sticky=yes", 2);
    assert_vec(velocity(1), 1, 0, EXACT);
    assert_vec(carom_sub(position(1), position(2)), -0.8, 0.6, EXACT);
    assert_near(totals().lost, 6, EXACT);
    assert_true(totals().impacts == 1);
    play(EARTH "wall (3,-9) (3,9) sticky=yes until=2\nball at=(0.5,0) v=(2,0)", 2);
    assert_vec(position(1), 2.5, -5, EXACT);
    advance_to(3);
    assert_vec(position(1), 2.5, -10, EXACT);
}

/* The ball moves steadily, so only the force that holds it shows how long a step may be. */
TEST(a_join_bears_a_varying_pull_and_its_wall_does_the_work)
{
    const Model *model =
        play("attraction 1\npeg at=(3,2.5) r=0.1 m=4\nwall (-5,0) (5,0) v=(1,0) sticky=yes\n"
             "ball at=(0,0.5) v=(1,-1) name=A",
             0);
    for (int t = 1; t <= 120; t++) {
        const double distance = hypot(3 - t, 2);
        advance_to(t);
        assert_near(totals().work, 4 / hypot(3, 2) - 4 / distance, EXACT);
        assert_near(carom_world_link(model->world, 0).tension, 8 / (distance * square(distance)),
                    EXACT);
    }
}

TEST(a_saved_state_has_its_links_joins_and_moving_walls)
{
    const Model *model = play(
        EARTH
        "ball at=(-2,-2) v=(20,0) a=(0,10) r=0.1\nball at=(0,-2) r=0.1 sticky=yes m=9 name=bob\n"
        "string (0,0) bob\nball at=(5,0)\nspring ball3 (5,3) k=9 damping=0.1\nwall (7,0) (9,0) "
        "v=(0,1) a=(1,0)\nball at=(8,0.5)\n"
        "piston (20,0) (22,0) m=2 v=(0,3)\nat 0.1 remove ball4\nat 0.6 rod ball3 (6,0)",
        0.5);
    Buffer text = {0};
    assert_int_equal(scene_write_state(model, &text), CAROM_OK);
    assert_contains(buffer_text(&text), "format 4");
    assert_contains(buffer_text(&text), "join ");
    advance_to(2);
    const Vec wanted[] = {position(1), position(3), {measure("wall1.x"), measure("piston1.y")}};
    play(buffer_text(&text), 2);
    buffer_free(&text);
    assert_vec(position(1), wanted[0].x, wanted[0].y, 1e-9);
    assert_vec(position(3), wanted[1].x, wanted[1].y, 1e-9);
    assert_vec(((Vec){measure("wall1.x"), measure("piston1.y")}), wanted[2].x, wanted[2].y, 1e-9);
    assert_vec(wanted[2], 10, -14, EXACT);
}

TEST(a_link_goes_with_its_ball_and_can_be_cut)
{
    play("ball at=(1,0) v=(0,2) r=0.1 name=A\nstring A (0,0) name=S\nat pi/4 remove S", 1 + PI / 4);
    assert_vec(position(1), -2, 1, EXACT);
    const Model *model = open_scene(
        "ball at=(1,0) name=A\nball at=(3,0)\nrod A ball2\nspring A (0,0) k=1\nremove A", "");
    assert_int_equal(model->scene.links.count, 0);
}

TEST(what_has_no_answer_is_refused_with_the_reason)
{
    static const char BALL[] = EARTH "ball at=(0,0) name=A";
    assert_contains(errors_in(BALL, "string A (-2,0)\nstring A (3,0)"), "dead straight");
    assert_contains(errors_in(BALL, "rod A (-2,-1)\nrod A (4,2)"), "dead straight");
    assert_string_equal(errors_in(BALL, "string A (0,2)\nstring A (0,-3)"), "");
    assert_string_equal(errors_in(BALL, "string A (2,0)\nstring A (3,0)"), "");
    assert_contains(errors_in(BALL, "spring A A k=1"), "to itself");
    assert_contains(errors_in(BALL, "string A (0,3) length=2"), "has to span 3 m");
    assert_contains(errors_in(BALL, "rod A (0,0)"), "move them apart");
    assert_contains(errors_in(BALL, "rod (1,1) (0,3)"), "needs a ball");
    assert_contains(errors_in(BALL, "spring A B k=1"), "nothing is named 'B'");
    assert_contains(errors_in(BALL, "attraction 1\nfill (1,1) (999,999) n=100000"),
                    "limit of 64 balls");
    Buffer links = {0};
    for (int i = 0; i <= CAROM_MAX_LINKED; i++)
        buffer_printf(&links, "spring A (%d,5) k=1\n", i);
    assert_contains(errors_in(BALL, buffer_text(&links)), "limit of 128 connected links");
    buffer_free(&links);
}

TEST(a_braced_frame_may_glide_with_speeds_that_differ_by_rounding)
{
    play("ball name=A at=(0,0) v=(0.3,0)\nball name=B at=(4,0) v=(0.3,0)\n"
         "ball name=C at=(4,2) v=(0.1+0.2,0)\nball name=D at=(0,2) v=(0.3,0)\n"
         "rod A B\nrod B C\nrod C D\nrod D A\nrod A C\nrod B D",
         10);
    assert_vec(position(3), 7, 2, EXACT);
}

TEST(a_pendulum_is_exact_again_once_it_is_free_of_a_heap)
{
    play(EARTH "restitution 0.2\nbox (0,0) (8,8) until=3\nball at=(1.5,6) m=20 r=0.4 name=A\nrod A "
               "(4,4)\nfill (0,0) (8,3) n=150 r=0.12",
         8);
    assert_near(measure("rod1.length"), sqrt(10.25), 1e-12);
    const double before = measure("A.kinetic + 200 * A.y");
    advance_to(18);
    assert_near(measure("A.kinetic + 200 * A.y"), before, 1e-9);
}

/* Each is an Atwood's machine, which ends with the weight hanging on the whole string. */
TEST(nothing_runs_through_a_pulley)
{
    play("gravity (0,-10)\nball at=(1,2) r=0.1\nball at=(1,0) r=0.1 m=2\n"
         "string ball1 (1, 4+0.1*t) ball2",
         3);
    assert_vec(position(1), 1, 4.2, 1e-9);
    assert_vec(position(2), 1, -1.6, 1e-9);
    play("gravity (0,-10)\nball at=(0,-1) r=0.1\nball at=(0,-3) r=0.1 m=3\n"
         "ball at=(0,0) r=0.1 ghost=yes\nrod ball3 (0,1)\nstring ball1 ball3 ball2",
         3);
    assert_vec(position(2), 0, -3.9, 1e-9);
    play("gravity (0,-10)\nwall (0,0) (1,0) m=1 name=C\nball at=(3,-1) r=0.1\n"
         "string C (3,0) ball1",
         3);
    assert_vec(position(1), 3, -3.5, 1e-5);
}

/* The first ball swings up off the floor, so only the second rubs on it. */
TEST(a_contact_that_opens_does_not_jam_wherever_the_scene_is)
{
    double at_origin = 0;
    for (int i = 0; i < 8; i++) {
        Buffer text = {0};
        buffer_printf(
            &text,
            "let o=%d\ngravity (0,-10)\nrestitution 0\nfriction 0.59\nwall (o,o) (o+6,o)\n"
            "ball at=(o+1.09,o+.25) v=(-2.34,0) r=.25 m=0.56\n"
            "ball at=(o+2.42,o+.25) r=.25 m=2.73\nball at=(o+3.64,o+2.86) v=(-.95,0) r=.25 m=0.78\n"
            "rod ball1 (o+1.19,o+3.93)\nrod ball2 ball1\nrod ball3 ball2",
            i * i * i);
        play(buffer_text(&text), 0);
        buffer_free(&text);
        at_origin = i == 0 ? velocity(1).x : at_origin;
        assert_true(velocity(1).y > 0.01);
        assert_near(velocity(1).x, at_origin, 1e-9);
    }
}
