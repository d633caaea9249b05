/* Runs every example of the manual. One is either a scene, or a transcript of commands. */
#include "cli/arguments.h"
#include "support/pty_check.h"
#include "support/shell.h"

#include <unistd.h>

typedef struct {
    const char *path;
    const char *start, *end; /* the lines around an example */
    size_t least_examples;
} Page;

static void write_file(const char *name, const char *text)
{
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static bool needs_terminal(const char *command)
{
    for (size_t i = COMMAND_LIST; i < COMMAND_COUNT; i++)
        if (starts_with(command, line_of("carom %s ", COMMANDS[i].name).text))
            return i == COMMAND_WATCH;
    return starts_with(command, "carom ");
}

/* `cat` shows a file that the reader is to make. */
static void try_command(const char *command, const char *output)
{
    if (starts_with(command, "cat ")) {
        write_file(command + strlen("cat "), output);
    } else if (needs_terminal(command)) {
        launch(line_of("exec $CAROM %s", command + strlen("carom ")).text);
        expect_shown("q quit");
        terminal_type(&terminal, "q");
        expect_exit(0);
    } else {
        assert_string_equal(run(line_of("export LC_ALL=C.UTF-8; %s", command).text), output);
        assert_int_equal(run_status(), 0);
    }
}

static void try_transcript(const char *text)
{
    while (*text) {
        const char *command = text + strlen("$ ");
        const char *line_end = strchr(command, '\n');
        const char *next = strstr(line_end, "\n$ ");
        text = next ? next + 1 : line_end + strlen(line_end);
        char *output = strndup(line_end + 1, (size_t)(text - line_end - 1));
        try_command(line_of("%.*s", (int)(line_end - command), command).text, output);
        free(output);
    }
}

static void try_example(const char *text)
{
    if (starts_with(text, "$ ")) {
        try_transcript(text);
    } else {
        write_file("example.scene", text);
        try_command("carom check example.scene", "");
    }
}

/* Appends the text as a reader sees it, without the escapes of roff. */
static void add_unescaped(const char *text, const char *end, Buffer *out)
{
    static const char *const ESCAPES[][2] = {{"\\(de", "°"}, {"\\(mu", "×"}};
    while (text < end) {
        size_t i = 0;
        while (i < COUNT_OF(ESCAPES) && !starts_with(text, ESCAPES[i][0]))
            i++;
        if (i < COUNT_OF(ESCAPES)) {
            buffer_add(out, ESCAPES[i][1]);
            text += strlen(ESCAPES[i][0]);
        } else {
            buffer_add_bytes(out, text++, 1);
        }
    }
}

/* The examples of a page share a folder, so that one can use the files of another. */
static void try_page(Page page)
{
    char folder[] = "/tmp/carom-examples-XXXXXX";
    Buffer text = {0};
    size_t count = 0;
    read_file(line_of("%s/%s", SOURCE_ROOT, page.path).text, &text);
    assert_true(mkdtemp(folder) && chdir(folder) == 0);
    for (const char *next = buffer_text(&text); (next = strstr(next, page.start)); count++) {
        const char *start = next + strlen(page.start);
        Buffer example = {0};
        next = strstr(start, page.end) + 1;
        add_unescaped(start, next, &example);
        try_example(buffer_text(&example));
        buffer_free(&example);
    }
    assert_true(count >= page.least_examples);
    assert_int_equal(chdir("/"), 0);
    run(line_of("rm -r %s", folder).text);
    buffer_free(&text);
}

static void try_man_page(const char *path, size_t least_examples)
{
    try_page((Page){path, "\n.Bd -literal -offset indent\n", "\n.Ed\n", least_examples});
}

PTY_TEST(the_readme)
{
    try_page((Page){"README.md", "\n```console\n", "\n```\n", 3});
}

PTY_TEST(the_tutorial)
{
    try_man_page("man/carom-tutorial.7", 9);
}

PTY_TEST(the_other_pages)
{
    try_man_page("man/carom.1", 6);
    try_man_page("man/carom-scene.5", 20);
    try_man_page("man/carom-lessons.7", 2);
    try_man_page("man/carom-physics.7", 1);
}
