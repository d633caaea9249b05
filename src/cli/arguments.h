/* The command line. Its tables also make --help, which the shell completions read, and a test
 * checks the manual against them. */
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

/* In the order of the choices of --table. */
typedef enum { TABLE_STATES, TABLE_TOTALS, TABLE_IMPACTS, TABLE_RESIDUALS } Table;

typedef struct {
    const char *name, *usage, *help;
} CommandInfo;

/* What was given for a flag. */
typedef struct {
    const char *name;
    const char *given; /* its last value, "" for a switch, or NULL */
    double number;     /* that as a number, or its place among the choices */
    ARRAY(const char *) values;
} Argument;

typedef struct {
    const char *name;
    Argument *argument;
    const char *value; /* as the help shows it, with | between choices; NULL for a switch */
    uint64_t commands; /* a bit for each Command that takes it */
    const char *help;
    double least, most, usual; /* if it takes a number */
    bool is_whole;
    const char *heading; /* in the help, for this flag and those that follow */
} FlagInfo;

extern const CommandInfo COMMANDS[COMMAND_COUNT];
/* The last row has no name. */
extern const FlagInfo FLAGS[];

typedef struct {
    Command command;
    const char *scene; /* the operand, or the present file if that is a folder */
    Argument paused, play, glyphs, color, fps, bandwidth, mouse, clicker, kiosk, history;
    Argument share, answers, shared_account;
    Argument until, at, when, step, max_impacts;
    Argument measure, table, every, digits, decimal_comma;
    Argument solve, goal, sweep, points, data, fit;
    Argument size, panel, focus, output;
    Argument set, help, version;

    /* What follows from those. */
    Buffer overrides; /* the statements that --set and --data stand for, one a line */
    double time;      /* of --until or --at, or NAN */
    int columns, rows;
    Preferences terminal;
    Folder folder;   /* if one was named */
    Line fit_result; /* once --fit has been done */
} Options;

extern Options options;

/* Exits if they make no sense. */
void options_read(int count, char *const *arguments);

/* Whether --output names a file with this ending. */
bool options_write_to(const char *ending);
/* Whether the result of --fit is what is to be printed, rather than a table of the fitted scene. */
bool options_print_fit(void);
/* Whether there is a --solve or a --sweep. */
bool options_ask_question(void);

/* With a command or a scene, it lists only the flags that go with that. */
void print_help(void);

#endif
