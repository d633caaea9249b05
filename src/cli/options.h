/* Reads the command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/line.h"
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
    const char *output, *share, *answers, *data;
    Show panel;
    Buffer overrides; /* the --set statements, one a line */
    ARRAY(const char *) measures, unknowns, goals, fitted;
    const char *condition;
    double digits, points, step;
    bool has_second_condition, plays_at_once;
    Line stand_in;   /* the name of a scene that shows a table, which saving it must not replace */
    Line fit_result; /* once --fit has been done */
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

/* Whether the result of --fit is what is to be printed, rather than a table of the fitted scene. */
bool options_print_fit(const Options *options);

void options_free(Options *options);

#endif
