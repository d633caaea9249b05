/* The commands and the flags. These tables also make --help, and a test checks the manual and the
 * shell completions against them. */
#ifndef CLI_USAGE_H
#define CLI_USAGE_H

#include "base/buffer.h"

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

typedef enum { TABLE_STATES, TABLE_TOTALS, TABLE_IMPACTS, TABLE_RESIDUALS } Table;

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

void usage_write_help(Buffer *out);

#endif
