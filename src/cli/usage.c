#include "cli/usage.h"

#include "base/line.h"
#include "term/preferences.h"

#include <string.h>

const CommandInfo COMMANDS[COMMAND_COUNT] = {
    [COMMAND_PLAY] = {"", "[SCENE]", "play it; press ? there for the keys"},
    [COMMAND_LIST] = {"list", "list", "list the lessons"},
    [COMMAND_SHOW] = {"show", "show SCENE [--at T]", "print its text, or its state at a time"},
    [COMMAND_CHECK] = {"check", "check SCENE", "report its errors"},
    [COMMAND_RUN] = {"run", "run SCENE --until T", "print a table as CSV"},
    [COMMAND_DRAW] = {"draw", "draw SCENE [--at T]", "print the screen as text"},
    [COMMAND_RECORD] = {"record", "record SCENE --output FILE", "make an animation, .svg or .cast"},
    [COMMAND_WATCH] = {"watch", "watch FILE", "follow a teacher who shares it"},
};

enum {
    TEACH = 1U << COMMAND_PLAY,
    PLAY = TEACH | 1U << COMMAND_WATCH,
    SHOW = 1U << COMMAND_SHOW,
    RUN = 1U << COMMAND_RUN,
    DRAW = 1U << COMMAND_DRAW,
    RECORD = 1U << COMMAND_RECORD,
    ALL = (1U << COMMAND_COUNT) - 1,
    READERS = ALL & ~(1U << COMMAND_LIST | 1U << COMMAND_WATCH),
};

static const char *const COLOUR_CHOICES[] = {
    [COLOUR_AUTO] = "auto", [COLOUR_ALWAYS] = "always", [COLOUR_NEVER] = "never", NULL};
static const char *const GLYPH_CHOICES[] = {[GLYPHS_ASCII] = "ascii",
                                            [GLYPHS_BLOCKS] = "blocks",
                                            [GLYPHS_BRAILLE] = "braille",
                                            [GLYPHS_SOLID] = "solid",
                                            [GLYPHS_FINE] = "fine",
                                            [GLYPHS_COUNT] = "auto",
                                            NULL};
static const char *const TABLE_CHOICES[] = {[TABLE_STATES] = "states",
                                            [TABLE_TOTALS] = "totals",
                                            [TABLE_IMPACTS] = "impacts",
                                            [TABLE_RESIDUALS] = "residuals",
                                            NULL};

const FlagInfo FLAGS[FLAG_COUNT] = {
    [FLAG_PAUSED] = {"--paused", NULL, PLAY, "start paused", NULL},
    [FLAG_PLAY] = {"--play", NULL, TEACH, "play at once, even if there are steps", NULL},
    [FLAG_GLYPHS] = {"--glyphs", "auto|ascii|blocks|braille|solid|fine", PLAY | DRAW | RECORD,
                     "what to draw with", GLYPH_CHOICES},
    [FLAG_COLOR] = {"--color", "auto|always|never", PLAY, "whether to use colour", COLOUR_CHOICES},
    [FLAG_FPS] = {"--fps", "N", PLAY | RECORD, "frames a second (30; record: 15)", NULL},
    [FLAG_BANDWIDTH] = {"--bandwidth", "KBITS", PLAY, "kbit/s to send, at most", NULL},
    [FLAG_MOUSE] = {"--mouse", NULL, PLAY, "build, move and throw by mouse", NULL},
    [FLAG_CLICKER] = {"--clicker", NULL, TEACH, "take the keys of a presentation remote", NULL},
    [FLAG_KIOSK] = {"--kiosk", NULL, PLAY, "touch no file, and never suspend", NULL},
    [FLAG_HISTORY] = {"--history", "MIB", PLAY, "memory for stepping back (64)", NULL},
    [FLAG_SHARE] = {"--share", "FILE", TEACH, "keep it up to date for those who watch", NULL},
    [FLAG_ANSWERS] = {"--answers", "DIR", PLAY, "the folder for the class's answers", NULL},
    [FLAG_SHARED_ACCOUNT] = {"--shared-account", NULL, TEACH, "count every answer from one account",
                             NULL},
    [FLAG_UNTIL] = {"--until", "T", RUN | RECORD, "the time for run or record to stop at", NULL},
    [FLAG_AT] = {"--at", "T", SHOW | DRAW, "the time for show or draw", NULL},
    [FLAG_WHEN] = {"--when", "CONDITION", SHOW | RUN | DRAW | RECORD, "end there, like 'A.vy = 0'",
                   NULL},
    [FLAG_STEP] = {"--step", "N", TEACH | SHOW | DRAW, "the end of this step of a lesson", NULL},
    [FLAG_MAX_IMPACTS] = {"--max-impacts", "N", SHOW | RUN | DRAW | RECORD,
                          "give up after so many (1e9)", NULL},
    [FLAG_MEASURE] = {"--measure", "EXPR", RUN, "a column of your own, like A.speed", NULL},
    [FLAG_TABLE] = {"--table", "states|totals|impacts|residuals", RUN, "the table to print",
                    TABLE_CHOICES},
    [FLAG_EVERY] = {"--every", "DT", RUN, "print rows this often", NULL},
    [FLAG_DIGITS] = {"--digits", "N", RUN, "round to so many digits", NULL},
    [FLAG_DECIMAL_COMMA] = {"--decimal-comma", NULL, RUN | TEACH, "write 1,5;2 for 1.5,2", NULL},
    [FLAG_SOLVE] = {"--solve", "NAME[=LOW..HIGH]", SHOW | RUN | DRAW, "find this parameter's value",
                    NULL},
    [FLAG_GOAL] = {"--goal", "GOAL", SHOW | RUN | DRAW, "what to solve for, like 'A.x = 30'", NULL},
    [FLAG_SWEEP] = {"--sweep", "NAME[=LOW..HIGH]", RUN, "a row for each of many values", NULL},
    [FLAG_POINTS] = {"--points", "N", RUN, "how many values to sweep", NULL},
    [FLAG_DATA] = {"--data", "FILE", READERS, "give or replace the table of measurements", NULL},
    [FLAG_FIT] = {"--fit", "NAME[=LOW..HIGH]", SHOW | RUN | DRAW, "fit this parameter to them",
                  NULL},
    [FLAG_SIZE] = {"--size", "COLUMNSxROWS", DRAW | RECORD, "the screen's size (80x24)", NULL},
    [FLAG_PANEL] = {"--panel", "NAME", DRAW, "this panel alone, like plot", NULL},
    [FLAG_OUTPUT] = {"--output", "FILE", DRAW | RECORD, "the figure or animation to write", NULL},
    [FLAG_SET] = {"--set", "STATEMENT", READERS, "add a line, or replace a setting or let", NULL},
    [FLAG_HELP] = {"--help", NULL, ALL, "print this help", NULL},
    [FLAG_VERSION] = {"--version", NULL, ALL, "print the version", NULL},
};

/* Each is the heading above a flag and those that follow it. */
static const char *const TASKS[FLAG_COUNT] = {
    [FLAG_PAUSED] = "For playing",
    [FLAG_SHARE] = "For a class",
    [FLAG_UNTIL] = "For choosing a moment",
    [FLAG_MEASURE] = "For the tables of run",
    [FLAG_SOLVE] = "For solving",
    [FLAG_DATA] = "For measurements",
    [FLAG_SIZE] = "For the figures of draw and record",
    [FLAG_SET] = "Anywhere",
};

void usage_write_help(Buffer *out)
{
    enum { FORM_WIDTH = 28 };
    buffer_add(out, "Balls that fly, bounce, slide and come to rest, in a terminal.\n\nUsage:\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        buffer_printf(out, "  carom %-33s %s\n", COMMANDS[i].usage, COMMANDS[i].help);
    buffer_add(out,
               "\nSCENE is a file, a lesson's name, - for standard input, a folder or a table.\n");
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        const Line form = line_of("%s %s", FLAGS[i].name, FLAGS[i].value ? FLAGS[i].value : "");
        if (TASKS[i])
            buffer_printf(out, "\n%s:\n", TASKS[i]);
        if (strlen(form.text) > FORM_WIDTH)
            buffer_printf(out, "  %s\n  %*s %s\n", form.text, FORM_WIDTH, "", FLAGS[i].help);
        else
            buffer_printf(out, "  %-*s %s\n", FORM_WIDTH, form.text, FLAGS[i].help);
    }
    buffer_add(out, "\nThe manual starts at carom(1).\n");
}
