/* Reads the command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/buffer.h"
#include "cli/usage.h"
#include "lessons/lessons.h"
#include "term/preferences.h"

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE } ExitStatus;

typedef struct {
    Command command;
    const char *scene; /* NULL if none is named */
    bool given[FLAG_COUNT];
    const Lesson *own_lessons; /* if a folder was named */
    size_t own_lesson_count;
    const char *output, *share, *answers;
    Show panel;
    Buffer overrides; /* the --set statements, one a line */
    ARRAY(const char *) measures, unknowns, goals;
    const char *condition;
    double digits, points, step;
    bool has_second_condition, plays_at_once;
    Preferences terminal;
    double time; /* of --until or --at */
    double every;
    double max_impacts;
    double history_mib;
    Table table;
    int columns, rows;
} Options;

/* On failure, `complaint` says what is wrong. The caller frees the options either way. */
bool options_read(int count, char *const *arguments, Options *options, Buffer *complaint);

/* Whether --output names a file with this ending. */
bool options_write_to(const Options *options, const char *ending);

void options_free(Options *options);

#endif
