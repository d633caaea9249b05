/* The files that release 1.0 read and saved. */
#include "support/check.h"
#include "support/shell.h"

#include <glob.h>

#define HERE SOURCE_ROOT "/tests/compat"

static void assert_tables_agree(const char *got, const char *wanted, double tolerance)
{
    while (*wanted) {
        char *end = NULL;
        const size_t length = strcspn(wanted, ",\n");
        const double number = strtod(wanted, &end);
        if (length > 0 && end == wanted + length)
            assert_near(strtod(got, NULL), number, tolerance);
        else
            assert_memory_equal(got, wanted, length + 1);
        wanted += length + 1;
        got += strcspn(got, ",\n");
        assert_int_equal(*got++, wanted[-1]);
    }
    assert_string_equal(got, "");
}

TEST(saved_states_read_back_exactly_and_go_on_the_same_way)
{
    glob_t tables;
    assert_int_equal(glob(HERE "/states/*.csv", 0, NULL, &tables), 0);
    assert_true(tables.gl_pathc >= 43);
    for (size_t i = 0; i < tables.gl_pathc; i++) {
        const char *path = tables.gl_pathv[i];
        const char *ending = strstr(strrchr(path, '/'), ".at-");
        const double time = strtod(ending + strlen(".at-"), NULL);
        Buffer command = {0};
        Buffer wanted = {0};
        buffer_printf(&command, "carom run '%.*s.scene' --until %g", (int)(ending - path), path,
                      time);
        read_file(path, &wanted);
        assert_tables_agree(run(buffer_text(&command)), buffer_text(&wanted), time == 1 ? 0 : 1e-9);
        buffer_free(&command);
        buffer_free(&wanted);
    }
    globfree(&tables);
}

TEST(saved_again_they_are_still_in_format_1)
{
    assert_string_equal(run("for f in '" HERE "'/states/*.scene; do "
                            "carom show \"$f\" --at 1 | head -n 1; done | uniq"),
                        "format 1\n");
}

TEST(every_lesson_keeps_its_name)
{
    assert_string_equal(
        run("while read -r name; do carom check $name; done <'" HERE "/lessons.txt'"), "");
}

RUN_TESTS(CASE(saved_states_read_back_exactly_and_go_on_the_same_way),
          CASE(saved_again_they_are_still_in_format_1), CASE(every_lesson_keeps_its_name))
