/* The files that releases 1.0, 2.0 and 3.0 read and saved. */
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

static void assert_prints(const char *command, const char *table, double tolerance)
{
    Buffer wanted = {0};
    read_file(table, &wanted);
    assert_tables_agree(run(command), buffer_text(&wanted), tolerance);
    buffer_free(&wanted);
}

/* A table at the time when a state was saved is the file read back. */
static void check_states(const char *pattern, size_t least)
{
    glob_t tables;
    assert_int_equal(glob(pattern, 0, NULL, &tables), 0);
    assert_true(tables.gl_pathc >= least);
    for (size_t i = 0; i < tables.gl_pathc; i++) {
        const char *path = tables.gl_pathv[i];
        const char *ending = strstr(strrchr(path, '/'), ".at-");
        const double time = strtod(ending + strlen(".at-"), NULL);
        Buffer command = {0};
        buffer_printf(&command, "sed -n 's/^time //p' '%.*s.scene'", (int)(ending - path), path);
        const double start = strtod(run(buffer_text(&command)), NULL);
        buffer_clear(&command);
        buffer_printf(&command, "carom run '%.*s.scene' --until %g", (int)(ending - path), path,
                      time);
        assert_prints(buffer_text(&command), path, time == start ? 0 : 1e-9);
        buffer_free(&command);
    }
    globfree(&tables);
}

TEST(saved_states_read_back_exactly_and_go_on_the_same_way)
{
    check_states(HERE "/states/*.csv", 43);
    check_states(HERE "/2.0/states/*.csv", 86);
    check_states(HERE "/3.0/states/*.csv", 41);
}

static void check_lessons(const char *pattern, size_t count)
{
    glob_t tables;
    assert_int_equal(glob(pattern, 0, NULL, &tables), 0);
    assert_int_equal(tables.gl_pathc, count);
    for (size_t i = 0; i < tables.gl_pathc; i++) {
        const char *path = tables.gl_pathv[i];
        const int stem = (int)(strlen(path) - strlen(".csv"));
        Buffer command = {0};
        buffer_printf(&command, "carom check '%.*s.scene' && ", stem, path);
        buffer_printf(&command, "carom run '%.*s.scene' --until 0 --table totals", stem, path);
        assert_prints(buffer_text(&command), path, 1e-9);
        buffer_free(&command);
    }
    globfree(&tables);
}

TEST(the_text_of_each_released_lesson_opens_whole)
{
    check_lessons(HERE "/2.0/lessons/*.csv", 46);
    check_lessons(HERE "/3.0/lessons/*.csv", 22);
}

TEST(the_lessons_of_2_0_keep_their_starting_states)
{
    assert_string_equal(run("for f in '" HERE "'/2.0/lessons/*.scene; do "
                            "name=$(basename \"$f\" .scene); "
                            "[ \"$(carom run \"$f\" --until 0)\" = "
                            "\"$(carom run $name --until 0)\" ] || echo $name; done | "
                            "grep -vxE 'galton|diffusion|chaos'"),
                        "");
}

TEST(every_lesson_keeps_its_name)
{
    assert_string_equal(
        run("while read -r name; do carom check $name; done <'" HERE "/lessons.txt'"), "");
}
