/* The command line. Its tables also make --help, and a test checks the manual and the shell
 * completions against them. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/files.h"
#include "term/tty.h"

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

/* In the order of --help. */
typedef enum {
    FLAG_PAUSED,
    FLAG_PLAY,
    FLAG_GLYPHS,
    FLAG_COLOR,
    FLAG_FPS,
    FLAG_BANDWIDTH,
    FLAG_MOUSE,
    FLAG_CLICKER,
    FLAG_KIOSK,
    FLAG_HISTORY,
    FLAG_SHARE,
    FLAG_ANSWERS,
    FLAG_SHARED_ACCOUNT,
    FLAG_UNTIL,
    FLAG_AT,
    FLAG_WHEN,
    FLAG_STEP,
    FLAG_MAX_IMPACTS,
    FLAG_MEASURE,
    FLAG_TABLE,
    FLAG_EVERY,
    FLAG_DIGITS,
    FLAG_DECIMAL_COMMA,
    FLAG_SOLVE,
    FLAG_GOAL,
    FLAG_SWEEP,
    FLAG_POINTS,
    FLAG_DATA,
    FLAG_FIT,
    FLAG_SIZE,
    FLAG_PANEL,
    FLAG_OUTPUT,
    FLAG_SET,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT,
} Flag;

/* In the order of the choices of --table. */
typedef enum { TABLE_STATES, TABLE_TOTALS, TABLE_IMPACTS, TABLE_RESIDUALS } Table;

typedef struct {
    const char *name, *usage, *help;
} CommandInfo;

typedef struct {
    const char *name;
    const char *value; /* as the help shows it, with | between choices; NULL for a switch */
    uint64_t commands; /* a bit for each Command that takes it */
    const char *help;
    double least, most, usual; /* if it takes a number */
    bool is_whole;
    const char *heading; /* in the help, for this flag and those that follow */
} FlagInfo;

extern const CommandInfo COMMANDS[COMMAND_COUNT];
extern const FlagInfo FLAGS[FLAG_COUNT];

typedef struct {
    Command command;
    const char *scene;
    const char *given[FLAG_COUNT];          /* each one's last value, "" for a switch, or NULL */
    double number[FLAG_COUNT];              /* that as a number, or its place among the choices */
    ARRAY(const char *) values[FLAG_COUNT]; /* all of them */
    Buffer overrides; /* the statements that --set and --data stand for, one a line */
    double time;      /* of --until or --at, or NAN */
    Table table;
    Show panel;
    int columns, rows;
    Preferences terminal;
    Folder folder;   /* if one was named */
    Line fit_result; /* once --fit has been done */
} Options;

/* Exits if they make no sense. */
Options options_read(int count, char *const *arguments);

/* Whether --output names a file with this ending. */
bool options_write_to(const Options *options, const char *ending);
/* Whether the result of --fit is what is to be printed, rather than a table of the fitted scene. */
bool options_print_fit(const Options *options);
/* Whether there is a --solve or a --sweep. */
bool options_ask_question(const Options *options);

void print_help(void);

#endif
