/* Arcs, pegs and the ends of walls; walls that move, pistons, and hot walls. */
#include "support/check.h"

#define EARTH "gravity (0,-10)\n"

static const double EXACT = 1e-10;

TEST(a_ball_leaves_a_dome_or_an_edge_at_the_textbook_angle)
{
    static const char *const DOMES[] = {"peg at=(0,0) r=0.9\nball at=(0,1) r=0.1",
                                        "arc at=(0,0) r=0.9\nball at=(0,1) r=0.1",
                                        "wall (-5,0) (0,0)\nball at=(-1,1) r=1"};
    for (size_t i = 0; i < COUNT_OF(DOMES); i++) {
        open_scene(line_of(EARTH "%s v=(1,0) name=A", DOMES[i]).text, "");
        advance_until("A.normal_force = 0");
        assert_near(position(1).y, (2 + 0.1) / 3, 1e-9);
        advance_to(3);
        assert_true(totals().impacts == 0 && totals().lost == 0);
    }
}

TEST(friction_in_a_hoop_takes_the_speed_exponentially)
{
    open_scene("arc at=(0,0) r=2.5 friction=0.2\nball at=(0,-2) v=(8,0) name=A", "");
    advance_until("A.x = 0");
    assert_near(measure("A.speed"), 8 * exp(-0.2 * PI), EXACT);
    assert_near(books(), 32, EXACT);
    assert_near(measure("arc1.impulse"), (8 - measure("A.speed")) / 0.2, EXACT);
}

TEST(a_loop_needs_two_and_a_half_radii)
{
    static const char LOOP[] =
        EARTH "arc at=(0,0) r=1.1\nball at=(0,-1) speed=sqrt(%d) r=0.1 name=A";
    open_scene(line_of(LOOP, 51).text, "");
    advance_until("A.x = 0");
    assert_near(measure("A.normal_force"), 1, 1e-9);
    open_scene(line_of(LOOP, 44).text, "");
    advance_until("A.normal_force = 0");
    assert_near(position(1).y, 0.8, 1e-9);
}

TEST(smooth_joints_are_passed_with_no_impact)
{
    static const char *const TRACKS[] = {
        "wall (-9,6) (-3,0) (0,0) (3,1) (6,0) (11,5) round=2\nball at=(-4.5,1.6) on=wall1",
        "wall (-3,0) (3,0)\narc at=(3,2) r=2 from=-90 to=0\narc at=(-3,2) r=2 from=180 "
        "to=270\nball at=(0,0.5) v=(5,0)",
        "wall (-9,0) (9,0)\narc at=(3,2) r=2 from=-90 to=0\narc at=(-3,2) r=2 from=180 "
        "to=270\nball at=(0,0.5) v=(5,0)",
        "box (0,0) (9,4) round=2\nball at=(4,0.5) v=(12,0) a=(0,10)",
        "arc at=(0,2) r=2 from=180 to=270\narc at=(0,5) r=5 from=270 to=360\nball at=(-1.5,2)",
    };
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        open_scene(line_of(EARTH "restitution 0\n%s", TRACKS[i]).text, "");
        const double start = books();
        advance_to(100);
        assert_int_equal(totals().impacts, 0);
        assert_near(totals().kinetic + totals().potential, start, 1e-9);
    }
}

TEST(a_ball_bounces_inside_a_circle_and_off_an_arc_s_end)
{
    /* Its path is an inscribed square. */
    play("arc at=(0,0) r=sqrt(2)+0.5\nball at=(0,-1) v=(1,0)", 800);
    assert_vec(position(1), 0, -1, 1e-9);
    assert_int_equal(totals().impacts, 400);
    play("arc at=(0,0) r=2 from=0 to=90\nball at=(2,-2) v=(0,1)", 3);
    assert_vec(position(1), 2, -2, EXACT);
}

TEST(a_fill_stays_inside_its_wall)
{
    const Model *model = open_scene("arc at=(1,1) r=3 name=O\nfill n=60 r=0.2 inside=O\nbox (10,0) "
                                    "(14,4) round=2\nfill (9,-1) (15,5) n=30 r=0.1 inside=box1",
                                    "");
    for (size_t i = 1; i <= model->scene.ball_count; i++)
        assert_at_most(carom_length(carom_sub(position(i), i <= 60 ? (Vec){1, 1} : (Vec){12, 2})),
                       i <= 60 ? 2.8 : 1.9);
    assert_contains(errors_in("wall (0,0) (1,1)\nfill n=2 inside=wall1", ""), "has no inside");
}

TEST(a_moving_wall_strikes_and_does_work)
{
    play("wall (0,-5) (0,5) v=(2,0) restitution=0.5\nball at=(3.5,0) v=(-1,0) m=2", 2);
    assert_vec(velocity(1), 3.5, 0, EXACT);
    assert_near(totals().work, 2 * 2 * 4.5, EXACT);
    assert_near(totals().lost, 6.75, EXACT);
}

TEST(a_belt_loses_as_much_as_it_gives)
{
    play(EARTH "wall (-99,0) (99,0) v=(3,0) friction=0.2\nball at=(0,0.5) m=2 name=A", 4);
    assert_vec(position(1), 12 - 2.25, 0.5, EXACT);
    assert_near(totals().lost, 9, EXACT);
    assert_near(totals().work, 18, EXACT);
    assert_near(measure("A.friction_force"), 0, EXACT);
}

TEST(a_lift_changes_the_normal_force_and_may_drop_away)
{
    play(EARTH
         "wall (-2,0) (2,0) a=(0,-4)\nball at=(0,0.5) m=2 name=A\nat 1 change wall1 a=(0,-12)",
         0.5);
    assert_near(measure("A.normal_force"), 12, EXACT);
    advance_to(2);
    assert_near(measure("A.y - wall1.y"), 1.5, EXACT);
}

TEST(a_wall_halts_where_it_leaves_no_room)
{
    for (int restitution = 0; restitution <= 1; restitution++) {
        const Model *model = play(
            line_of("restitution %d\nwall (0,-5) (0,5)\nwall (5,-5) (5,5) v=(-1,0)\nball at=(2,0)",
                    restitution)
                .text,
            9);
        assert_near(carom_world_mover(model->world, 0).halted_at, 4, 0.011);
        assert_near(measure("wall2.x"), 1, 0.011);
        assert_near(fastest(), 0, EXACT);
        assert_near(books(), totals().work, 1e-9 * (1 + totals().work));
    }
    const Model *model = play(
        EARTH
        "wall (-9,0) (99,0)\nwall (0,0) (0,5) v=(1,0)\nfill (1,0) (4,3) n=30 r=0.2 restitution=0",
        9);
    assert_true(carom_world_mover(model->world, 0).halted_at == INFINITY);
}

TEST(a_piston_is_struck_rests_on_a_ball_and_stops_at_a_wall)
{
    play("piston (0,-2) (0,2) m=3\nball at=(-2.5,1) v=(4,0)\nwall (3,-1) (3,1)", 1);
    assert_near(measure("piston1.vx"), 2, EXACT);
    assert_vec(totals().momentum, 4, 0, EXACT);
    advance_to(5);
    assert_near(measure("piston1.x"), 3, EXACT);
    assert_near(totals().lost, 6, EXACT);
    play(EARTH "restitution 0.5\nbox (0,0) (4,9)\npiston (0,3) (4,3) m=5 force=(0,-10)\nball "
               "at=(2,0.5) name=A",
         20);
    assert_near(measure("piston1.y"), 1, 0.01);
    const double before = measure("box1.impulse");
    advance_to(21);
    assert_near(measure("box1.impulse") - before, 70, 1e-6);
}

TEST(slow_compression_is_adiabatic)
{
    play("box (0,0) (21,10)\nwall (20,-1) (20,11) v=(-0.02,0)\nfill (0,0) (20,10) n=200 r=0.02 "
         "speed=3",
         500);
    assert_near(totals().kinetic / 900, 2, 0.08);
    assert_near(totals().kinetic - totals().work, 900, 1e-8);
}

TEST(a_gas_takes_the_temperature_of_its_walls)
{
    open_scene("box (0,0) (1e-7,1e-7) temperature=300\nfill (0,0) (1e-7,1e-7) n=500 r=1e-10 "
               "m=4.65e-26 temperature=100 name=gas",
               "");
    assert_near(measure("gas.temperature"), 100, 1e-10);
    const double start = totals().kinetic;
    double mean = 0;
    for (int i = 1; i <= 100; i++) {
        advance_to(1e-8 + i * 1e-9);
        mean += measure("gas.temperature") / 100;
    }
    assert_near(mean, 300, 6); /* four standard errors */
    assert_near((totals().kinetic - totals().heat) / start, 1, 1e-10);
    assert_true(totals().lost == 0);
}

TEST(arcs_and_pistons_are_numbered_after_the_segments)
{
    const Model *model =
        open_scene("arc at=(0,0) r=2 name=O\nwall (5,0) (6,0) (6,1)\nball at=(0,0) v=(1,0)", "");
    const CaromImpact *impact = NULL;
    assert_int_equal(carom_world_advance_to_impact(model->world, 9, CAROM_UNLIMITED), CAROM_IMPACT);
    assert_int_equal(carom_world_impacts(model->world, &impact), 1);
    assert_true(impact->other_kind == CAROM_WALL && impact->other == 2);
    assert_string_equal(scene_name(&model->scene, CAROM_WALL, 2), "O");
}

TEST(a_ball_rests_on_both_ends_of_an_arc)
{
    static const char *const CUPS[] = {"r=0.3 from=180 to=360",
                                       "r=0.5 from=126.869897645844 to=53.130102354156"};
    static const double RIMS[] = {0, 0.4};
    for (size_t i = 0; i < COUNT_OF(CUPS); i++) {
        const Model *model =
            play(line_of(EARTH "restitution 0.5\narc at=(0,0) %s\nball at=(0.02,%g) r=0.5 m=2",
                         CUPS[i], RIMS[i] + 0.5)
                     .text,
                 5);
        assert_vec(position(1), 0, RIMS[i] + 0.4, EXACT);
        double before = 0;
        double after = 0;
        carom_world_impulses(model->world, CAROM_WALL, &before);
        advance_to(6);
        carom_world_impulses(model->world, CAROM_WALL, &after);
        assert_near(after - before, 20 / 0.8, 1e-8);
    }
}

TEST(a_sticky_wall_halts_on_a_ball_that_cannot_go_with_it)
{
    const Model *model =
        play("wall (2,-5) (2,5) v=(-1,0.5) sticky=yes\nball at=(0,0)\nrod ball1 (0.1,3)", 4);
    assert_near(carom_world_mover(model->world, 0).halted_at, 1.5, EXACT);
    assert_vec(position(1), 0, 0, EXACT);
    assert_at_most(totals().work, 1.25);
}
