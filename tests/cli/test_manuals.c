/* The manual must name everything in the program's tables. */
#include "app/app.h"
#include "cli/arguments.h"
#include "lessons/lessons.h"
#include "scene/expressions/expression.h"
#include "scene/statements/read.h"
#include "support/check.h"

#include <ctype.h>

static Buffer page;

static void open_page(const char *path)
{
    buffer_clear(&page);
    read_file(line_of("%s/%s", SOURCE_ROOT, path).text, &page);
}

static bool is_part_of_word(char character)
{
    return isalnum((unsigned char)character) || character == '-';
}

/* As a whole word, so that `at` does not vouch for `a`. */
static void assert_names(const char *before, const char *name)
{
    const Line wanted = line_of("%s%s", before, name);
    const char *text = buffer_text(&page);
    for (const char *found = strstr(text, wanted.text); found;
         found = strstr(found + 1, wanted.text))
        if (!is_part_of_word(found[strlen(wanted.text)]) &&
            (*before || !is_part_of_word(found[-1])))
            return;
    fail_msg("'%s' is missing", wanted.text);
}

TEST(carom_1_has_every_command_flag_and_key)
{
    open_page("man/carom.1");
    for (size_t i = COMMAND_LIST; i < COMMAND_COUNT; i++)
        assert_names(".It Cm ", COMMANDS[i].name);
    for (const FlagInfo *flag = FLAGS; flag->name; flag++)
        assert_names(".It Fl -", flag->name + strlen("--"));
    for (size_t i = 0; i < ACTION_COUNT; i++) {
        if (ACTIONS[i].label)
            assert_names(".It Ic \"\\&", line_of("%s\"", ACTIONS[i].label).text);
        if (ACTIONS[i].name)
            assert_names(" ", ACTIONS[i].name);
    }
}

TEST(carom_scene_5_has_every_word_of_the_format)
{
    open_page("man/carom-scene.5");
    for (size_t i = 0; i < SETTING_COUNT; i++)
        assert_names(".It Ic ", SETTINGS[i].name);
    for (size_t i = 0; i < OBJECT_COUNT; i++)
        assert_names(".It Ic ", OBJECTS[i].name);
    for (size_t i = 0; OPTIONS[i].name; i++)
        assert_names(".It Cm ", OPTIONS[i].name);
    for (size_t i = 0; i < KEYWORD_COUNT; i++)
        if (KEYWORD_NAMES[i])
            assert_names(".It Ic ", KEYWORD_NAMES[i]);
    for (size_t i = 0; i < QUANTITIES; i++)
        assert_names(" ", QUANTITY_TYPES[i].name);
    const char *const *const lists[] = {INTEGRATOR_NAMES, SHOW_NAMES, PLOT_NAMES, COLOUR_NAMES};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (const char *const *name = lists[list]; *name; name++)
            if (**name)
                assert_names(" ", *name);
}

TEST(carom_lessons_7_has_every_lesson)
{
    open_page("man/carom-lessons.7");
    for (size_t i = 0; i < LESSON_COUNT; i++)
        assert_names(".It Cm ", LESSONS[i].name);
}
