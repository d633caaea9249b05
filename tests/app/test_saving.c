/* Saving keeps the user's work, and Carom never claims to have saved a file that it cannot open. */
#include "base/random.h"
#include "lessons/lessons.h"
#include "scene/data/names.h"
#include "scene/run/run.h"
#include "support/check.h"
#include "support/driver.h"
#include "support/seeds.h"

/* It agrees to every question. Returns whether it said that it had saved. */
static bool save_and_open(bool is_whole)
{
    buffer_clear(&driver.file);
    press(is_whole ? "Sit.scene\r" : "S\tit.scene\r");
    while (driver.app->mode == UI_CONFIRMING)
        press("y");
    const bool is_saved = strstr(driver.app->message.text, "was saved") != NULL;
    Model model;
    Report report = {.count = 0};
    if (is_saved && !(model_load_text(buffer_text(&driver.file), "", &model, &report) &&
                      app_check(&model, &report)))
        fail_msg("%s\n%s", buffer_text(&driver.file), report_headline(&report)->text);
    if (is_saved) {
        model_free(&model);
    } else {
        print_error("%s\n", driver.app->message.text);
        press("\x1b");
    }
    return is_saved;
}

static void go_to_step(size_t step)
{
    assert_true(app_go_to_step(driver.app, step, SIZE_MAX, &(Report){.count = 0}));
}

static const char OWN_LESSON[] = "format 4\n"
                                 "let u = 90 km/h min=36 km/h max=144 km/h step=18 km/h # fast\n"
                                 "ball at=(0,0)   v=(u,0) name=A\n"
                                 "\n"
                                 "step It goes.\n"
                                 "do play until 1\n"
                                 "step Another comes.\n"
                                 "do ball at=(0,5)\n"
                                 "do remove A\n";

TEST(with_no_edits_a_lesson_is_saved_as_it_was_from_any_step)
{
    for (size_t i = 0; i < LESSON_COUNT; i += 4) {
        assert_true(driver_open(LESSONS[i].text, 0));
        go_to_step(app_model(driver.app)->script->step_count);
        assert_true(save_and_open(true));
        assert_string_equal(buffer_text(&driver.file) + strlen("format 4\n"), LESSONS[i].text);
    }
}

TEST(an_edit_goes_at_the_end_and_the_steps_stay)
{
    assert_true(driver_open(OWN_LESSON, 0));
    press("A0,9\rS\r");
    assert_contains(look(), "Overwrite it.scene?");
    press("y");
    assert_string_equal(buffer_text(&driver.file), line_of("%sball at=(0,9)\n", OWN_LESSON).text);
}

TEST(an_edit_of_what_a_step_has_made_joins_that_step)
{
    assert_true(driver_open(OWN_LESSON, 0));
    go_to_step(2);
    press(":change ball2 m=3\r");
    assert_true(save_and_open(true));
    assert_string_equal(buffer_text(&driver.file),
                        line_of("%sdo go to 1\ndo change ball2 m=3\n", OWN_LESSON).text);
}

TEST(a_moment_replaces_steps_only_when_that_is_agreed)
{
    assert_true(driver_open(OWN_LESSON, 0));
    press("S\tit.scene\r");
    assert_contains(look(), "steps of a lesson, which would be lost");
    press("n");
    assert_string_equal(buffer_text(&driver.file), OWN_LESSON);
}

TEST(it_asks_before_it_overwrites_what_an_editor_has_changed)
{
    assert_true(driver_open(OWN_LESSON, 0));
    for (int round = 0; round < 2; round++) {
        press("S\r");
        assert_lacks(look(), "another program");
        press("y");
        buffer_add(&driver.file, "# a new idea\n");
        press("S\r");
        assert_contains(look(), "changed by another program");
        press("y");
    }
}

TEST(a_slider_changes_one_number_in_its_own_unit)
{
    assert_true(driver_open(OWN_LESSON, 0));
    press(">");
    for (int is_whole = 0; is_whole < 2; is_whole++) {
        assert_true(save_and_open(is_whole));
        assert_contains(buffer_text(&driver.file),
                        "\nlet u = 108 km/h min=36 km/h max=144 km/h step=18 km/h # fast\n");
    }
}

TEST(an_action_on_something_that_was_removed_becomes_a_comment)
{
    assert_true(driver_open("ball at=(1,0) name=A\nstring (0,0) A name=cord\nstep Cut it.\ndo "
                            "remove cord\ndo show forces",
                            0));
    press(":remove cord\rS\r");
    assert_contains(look(), "will become comments");
    press("yy");
    assert_contains(buffer_text(&driver.file), "\n# do remove cord\ndo show forces\n");
}

static Line any_edit(Random *random)
{
    static const char *const EDITS[] = {":remove %s\r",
                                        ":change %s name=other\r",
                                        ":change %s color=red\r",
                                        ":\tremove %s\r",
                                        ":change %s v=(1,2)\r",
                                        ":\tchange %s v=(0,0)\r",
                                        ":string %s (1,1)\r",
                                        ":change %s m=2\r",
                                        "A1,2\r",
                                        "A\t2,1\r",
                                        ">",
                                        "u",
                                        "G5\r",
                                        "r"};
    const Scene *scene = app_scene(driver.app);
    ObjectKind kind =
        random_bits(random) % 2 ? OBJECT_BALL : (ObjectKind)(random_bits(random) % OBJECT_COUNT);
    while (kind > 0 && scene->last_number[kind] == 0)
        kind--;
    const uint32_t count = scene->last_number[kind] < 3 ? scene->last_number[kind] + 1 : 3;
    return line_of(
        EDITS[random_bits(random) % COUNT_OF(EDITS)],
        names_numbered((Reference){kind, 1 + (uint32_t)(random_bits(random) % count)}).text);
}

static void edit_at_random(Random *random)
{
    for (int edit = 0; edit < 5; edit++) {
        press(random_bits(random) % 3 ? "" : "..");
        press(any_edit(random).text);
        press("\x1b");
    }
}

TEST(after_random_edits_the_file_plays_as_the_player_does)
{
    const Seeds seeds = seeds_to_try(2);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        for (size_t i = 0; i < LESSON_COUNT; i++) {
            Random random = {seed * LESSON_COUNT + i};
            assert_true(driver_open(LESSONS[i].text, 0));
            edit_at_random(&random);
            press("..");
            const Model *shown = app_model(driver.app);
            const bool is_stuck = model_next_change(shown) <= model_time(shown);
            assert_true(save_and_open(false) && save_and_open(true));
            if (!is_stuck &&
                state_hash(play(buffer_text(&driver.file), model_time(shown))->world) !=
                    state_hash(shown->world))
                fail_msg("seed %d plays differently:\n%s", (int)seed, buffer_text(&driver.file));
        }
    }
}

TEST(an_edit_that_would_strand_a_light_ball_is_refused)
{
    assert_true(driver_open(
        "ball at=(1,0) r=0.1 name=A\nball at=(2,0) r=0 m=0 name=H\nrod (0,0) A H name=R", 0));
    press("t1\r:remove R\r");
    assert_contains(driver.app->message.text, "no mass");
    press("\x1b");
    assert_int_equal(app_scene(driver.app)->links.count, 1);
    assert_true(save_and_open(true));
}

TEST(after_random_edits_in_any_step_the_file_opens)
{
    const Seeds seeds = seeds_to_try(1);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        for (size_t i = seed % 2; i < LESSON_COUNT; i += 2) {
            Random random = {seed * LESSON_COUNT + i};
            assert_true(driver_open(LESSONS[i].text, 0));
            go_to_step(random_bits(&random) % (app_model(driver.app)->script->step_count + 1));
            edit_at_random(&random);
            if (!save_and_open(true) || !save_and_open(false))
                fail_msg("seed %d of %s", (int)seed, LESSONS[i].name);
        }
    }
}
