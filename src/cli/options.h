/* The command line. Its tables also make --help, and a test checks the manual and the shell
 * completions against them. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/buffer.h"
#include "lessons/lessons.h"
#include "term/preferences.h"

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE } ExitStatus;

typedef enum {
    COMMAND_PLAY,
    COMMAND_LIST,
    COMMAND_SHOW,
    COMMAND_CHECK,
    COMMAND_RUN,
    COMMAND_DRAW,
    COMMAND_RECORD,
    COMMAND_WATCH,
    COMMAND_COUNT,
} Command;

typedef enum {
    FLAG_PAUSED,
    FLAG_GLYPHS,
    FLAG_COLOR,
    FLAG_FPS,
    FLAG_BANDWIDTH,
    FLAG_MOUSE,
    FLAG_KIOSK,
    FLAG_HISTORY,
    FLAG_SHARE,
    FLAG_UNTIL,
    FLAG_EVERY,
    FLAG_TABLE,
    FLAG_MEASURE,
    FLAG_DIGITS,
    FLAG_WHEN,
    FLAG_AT,
    FLAG_SIZE,
    FLAG_OUTPUT,
    FLAG_MAX_IMPACTS,
    FLAG_SET,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT,
} Flag;

typedef enum { TABLE_STATES, TABLE_TOTALS, TABLE_IMPACTS } Table;

typedef struct {
    const char *name, *usage, *help;
} CommandInfo;

typedef struct {
    const char *name;
    const char *value; /* as the help shows it; NULL for a switch */
    unsigned commands; /* a bit for each Command that takes it */
    const char *help;
    const char *const *choices; /* ends in NULL; or NULL for any value */
} FlagInfo;

extern const CommandInfo COMMANDS[COMMAND_COUNT];
extern const FlagInfo FLAGS[FLAG_COUNT];

typedef struct {
    Command command;
    const char *scene; /* NULL if none is named */
    bool given[FLAG_COUNT];
    const Lesson *own_lessons; /* if a folder was named */
    size_t own_lesson_count;
    const char *output, *share;
    Buffer overrides; /* the --set statements, one a line */
    ARRAY(const char *) measures;
    const char *condition;
    double digits;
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

void options_write_help(Buffer *out);

#endif
