/* Carom never says "Saved" of a file that it cannot open. */
#include "base/random.h"
#include "lessons/lessons.h"
#include "scene/data/names.h"
#include "support/check.h"
#include "support/driver.h"
#include "support/seeds.h"

/* Returns whether it said that it had. */
static bool save_and_open(bool is_whole)
{
    buffer_clear(&driver.file);
    press(is_whole ? "S\tit.scene\r" : "Sit.scene\r");
    const bool is_saved = strstr(driver.app->message.text, "Saved") != NULL;
    Model model;
    Report report = {.count = 0};
    if (is_saved && !(model_load_text(buffer_text(&driver.file), "", &model, &report) &&
                      app_check(&model, &report)))
        fail_msg("%s\n%s", buffer_text(&driver.file), report_headline(&report)->text);
    if (is_saved)
        model_free(&model);
    else
        press("\x1b");
    return is_saved;
}

TEST(an_action_on_something_that_was_removed_becomes_a_comment)
{
    assert_true(driver_open("ball at=(1,0) name=A\nstring (0,0) A name=cord\nstep Cut it.\ndo "
                            "remove cord\ndo show forces",
                            0));
    press(":remove cord\r");
    assert_true(save_and_open(true));
    assert_contains(driver.app->message.text, "have become comments");
    assert_contains(buffer_text(&driver.file), "\n# do remove cord\ndo show forces\n");
}

static Line any_edit(Random *random)
{
    static const char *const EDITS[] = {":remove %s\r",           ":change %s name=other\r",
                                        ":change %s color=red\r", ":\tremove %s\r",
                                        ":change %s v=(1,2)\r",   ":string %s (1,1)\r"};
    const Scene *scene = app_scene(driver.app);
    ObjectKind kind = (ObjectKind)(random_bits(random) % OBJECT_COUNT);
    while (kind > 0 && scene->last_number[kind] == 0)
        kind--;
    const uint32_t number = 1 + (uint32_t)(random_bits(random) % (scene->last_number[kind] + 1));
    return line_of(EDITS[random_bits(random) % COUNT_OF(EDITS)],
                   names_numbered((Reference){kind, number}).text);
}

TEST(every_lesson_saves_soundly_after_random_edits)
{
    const Seeds seeds = seeds_to_try(2);
    size_t refused = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        for (size_t i = 0; i < LESSON_COUNT; i++) {
            Random random = {seed * LESSON_COUNT + i};
            assert_true(driver_open(LESSONS[i].text, 0));
            for (int edit = 0; edit < 4; edit++) {
                press(random_bits(&random) % 2 ? "..." : "");
                press(any_edit(&random).text);
                press("\x1b");
            }
            refused += (size_t)!save_and_open(true) + !save_and_open(false);
        }
    }
    assert_int_equal(refused, 0);
}

RUN_TESTS(CASE(an_action_on_something_that_was_removed_becomes_a_comment),
          CASE(every_lesson_saves_soundly_after_random_edits))
