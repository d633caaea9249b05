/* Timed changes, and saving a moment that still has some to come. */
#include "scene/files/save.h"
#include "scene/run/run.h"
#include "support/check.h"

TEST(changes_keep_the_numbers_and_the_books)
{
    const Model *model =
        play("ball at=(0,0) v=(2,0) restitution=0.5 name=A\nball at=(3,0) name=B\nat 4 ball "
             "at=(0,9) v=(0,1) name=C\nat 2 change B v=(3,0)\nat 3 remove A",
             2);
    assert_near(measure("B.vx"), 3, 0);
    assert_true(isnan(measure("C.y")));
    advance_to(5);
    assert_true(scene_ball_number(&model->scene, 0) == 2 &&
                scene_ball_number(&model->scene, 1) == 3);
    assert_near(measure("ball3.y + impacts"), 11, 0);
    assert_near(measure("lost"), 0.75, 1e-15);
    assert_near(measure("work"), 3.75, 1e-15);
}

TEST(a_change_of_gravity_is_booked_and_impulses_go_on_counting)
{
    play("gravity (0,-10)\nwall (-9,0) (9,0) name=W\nball at=(0,0.5)\nball at=(3,105)\nat 1 "
         "gravity (0,-2)",
         3);
    assert_near(velocity(2).y, -14, 1e-13);
    assert_near(measure("W.impulse"), 14, 1e-13);
    assert_near(measure("kinetic + potential + lost - work - heat"), 1055, 1e-11);
}

TEST(changes_at_one_time_act_together)
{
    play("ball at=(0,0)\nball at=(1,0)\nat 1 change ball1 v=(1,0)\nat 1 change ball2 v=(1,0)", 3);
    assert_vec(position(1), 2, 0, 0);
    assert_int_equal(totals().impacts, 0);
}

TEST(a_fill_or_one_of_its_balls_can_be_changed)
{
    play("fill (0,0) (90,90) n=9 speed=1 r=0.01 name=gas\nchange ball2 m=5\nremove ball3\nat 1 "
         "change gas speed=2\nat 2 fill (0,0) (9,9) n=2\nat 2 change ball11 m=7",
         2);
    assert_near(measure("gas.kinetic"), 2 * 12, 1e-13);
    assert_near(measure("gas.count + fill2.count + ball11.m"), 17, 0);
}

TEST(one_that_would_overlap_stops_the_run_and_names_its_line)
{
    Model *model = open_scene("ball at=(0,0) v=(1,0) name=A\n\nat 2 peg at=(2,0)", "");
    Report report = {.count = 0};
    assert_int_equal(model_advance(model, 5, CAROM_UNLIMITED), CAROM_INVALID);
    assert_false(model_make_change(model, &report));
    assert_int_equal(report.findings[0].line, 3);
    assert_string_equal(report.findings[0].text, "it would overlap A at 2 s");
}

TEST(a_saved_moment_rewrites_what_is_still_to_come)
{
    const Model *model =
        play("let k = 2\nwall (0,-5) (9,-5)\nwall (0,-9) (9,-9)\nball at=(0,0)\nball at=(2,0) "
             "v=(1,0)\nfill (0,5) (9,9) n=2 name=gas\nplot ball2.x; gas.x\nat 1 remove ball1\nat 1 "
             "remove wall1\nat 3 change ball2 m=k on=wall2\nat 3 ball at=(0,20)\nat 4 change ball5 "
             "v=(k,0)\nat 4 change gas v=(0,1)",
             2);
    Buffer saved = {0};
    assert_int_equal(scene_write_state(model, &saved), CAROM_OK);
    advance_to(5);
    const Vec wanted[] = {position(1), position(2), position(3), position(4)};
    assert_contains(buffer_text(&saved), "format 4\n");
    assert_contains(buffer_text(&saved), "plot ball1.x; gas.x\n");
    assert_contains(buffer_text(&saved), "at 3 change ball1 m=k on=wall1\n");
    play(buffer_text(&saved), 5);
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_vec(position(i + 1), wanted[i].x, wanted[i].y, 1e-12);
    buffer_clear(&saved);
    assert_int_equal(
        scene_write_state(play("let k = 2\nball at=(k,0)\nat 1 change ball1 m=k", 2), &saved),
        CAROM_OK);
    assert_string_equal(buffer_text(&saved), "format 4\ntime 2\nlet k = 2\nball at=(2, 0) m=2\n");
    buffer_free(&saved);
}
