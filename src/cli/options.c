#include "cli/options.h"

#include "base/array.h"
#include "base/spelling.h"
#include "scene/cursor.h"

#include <carom/world.h>

#include <stdlib.h>
#include <string.h>

const CommandInfo COMMANDS[COMMAND_COUNT] = {
    [COMMAND_PLAY] = {"", "[SCENE]", "play it; press ? there for the keys"},
    [COMMAND_LIST] = {"list", "list", "list the lessons"},
    [COMMAND_SHOW] = {"show", "show SCENE [--at T]", "print its text, or its state at a time"},
    [COMMAND_CHECK] = {"check", "check SCENE", "report its errors"},
    [COMMAND_RUN] = {"run", "run SCENE --until T", "print a table as CSV"},
    [COMMAND_DRAW] = {"draw", "draw SCENE [--at T]", "print the screen as text"},
};

enum {
    PLAY = 1U << COMMAND_PLAY,
    SHOW = 1U << COMMAND_SHOW,
    RUN = 1U << COMMAND_RUN,
    DRAW = 1U << COMMAND_DRAW,
    ALL = (1U << COMMAND_COUNT) - 1,
    READERS = ALL & ~(1U << COMMAND_LIST),
};

const FlagInfo FLAGS[FLAG_COUNT] = {
    [FLAG_PAUSED] = {"--paused", NULL, PLAY, "start paused"},
    [FLAG_GLYPHS] = {"--glyphs", "auto|ascii|blocks|braille", PLAY | DRAW, "what to draw with"},
    [FLAG_COLOR] = {"--color", "auto|always|never", PLAY, "whether to use colour"},
    [FLAG_FPS] = {"--fps", "N", PLAY, "frames a second, at most (30)"},
    [FLAG_BANDWIDTH] = {"--bandwidth", "KBITS", PLAY, "kbit/s to send, at most"},
    [FLAG_MOUSE] = {"--mouse", NULL, PLAY, "select, move and throw by mouse"},
    [FLAG_KIOSK] = {"--kiosk", NULL, PLAY, "touch no file, and never suspend"},
    [FLAG_HISTORY] = {"--history", "MIB", PLAY, "memory for stepping back (64)"},
    [FLAG_UNTIL] = {"--until", "T", RUN, "run: the time to stop at"},
    [FLAG_EVERY] = {"--every", "DT", RUN, "run: print rows this often"},
    [FLAG_TABLE] = {"--table", "states|totals|impacts", RUN, "run: the table to print"},
    [FLAG_AT] = {"--at", "T", SHOW | DRAW, "show, draw: the time to look at"},
    [FLAG_SIZE] = {"--size", "COLUMNSxROWS", DRAW, "draw: the screen's size (80x24)"},
    [FLAG_MAX_IMPACTS] = {"--max-impacts", "N", SHOW | RUN | DRAW, "give up after so many (1e9)"},
    [FLAG_SET] = {"--set", "STATEMENT", READERS, "replace a setting, or add an object"},
    [FLAG_HELP] = {"--help", NULL, ALL, "print this help"},
    [FLAG_VERSION] = {"--version", NULL, ALL, "print the version"},
};

static bool refuse_value(Flag flag, const char *wanted, const char *value, Buffer *complaint)
{
    buffer_printf(complaint, "%s takes %s, not '%s'", FLAGS[flag].name, wanted, value);
    return false;
}

static bool read_choice(Flag flag, const char *value, unsigned *index, Buffer *complaint)
{
    *index = 0;
    for (const char *choice = FLAGS[flag].value; *choice; ++*index) {
        const size_t length = strcspn(choice, "|");
        if (strlen(value) == length && strncmp(value, choice, length) == 0)
            return true;
        choice += length + (choice[length] == '|');
    }
    return refuse_value(flag, FLAGS[flag].value, value, complaint);
}

static bool read_number(Flag flag, const char *value, double least, double most, double *number,
                        Buffer *complaint)
{
    Report report = {.count = 0};
    if (!read_typed_number(value, number, &report)) {
        buffer_printf(complaint, "%s: %s", FLAGS[flag].name, report.findings[0].text);
        return false;
    }
    if (*number >= least && *number <= most)
        return true;
    buffer_printf(complaint, "%s takes a number from %g to %g, not '%s'", FLAGS[flag].name, least,
                  most, value);
    return false;
}

static bool read_size(const char *value, Options *options, Buffer *complaint)
{
    char *end = NULL;
    const long columns = strtol(value, &end, 10);
    const long rows = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || columns < 1 || rows < 1 || columns > SCREEN_MOST_CELLS || rows > SCREEN_MOST_CELLS)
        return refuse_value(FLAG_SIZE, "columns and rows from 1 to 1000, like 80x24", value,
                            complaint);
    options->columns = (int)columns;
    options->rows = (int)rows;
    return true;
}

static bool read_value(Flag flag, const char *value, Options *options, Buffer *complaint)
{
    Preferences *terminal = &options->terminal;
    unsigned index = 0;
    if (strchr(FLAGS[flag].value, '|') && !read_choice(flag, value, &index, complaint))
        return false;
    switch (flag) {
    case FLAG_GLYPHS:
        terminal->glyphs_are_chosen = index > 0;
        terminal->glyphs = index > 0 ? (Glyphs)(index - 1) : GLYPHS_ASCII;
        return true;
    case FLAG_COLOR:
        terminal->colour = (ColourChoice)index;
        return true;
    case FLAG_TABLE:
        options->table = (Table)index;
        return true;
    case FLAG_FPS:
        return read_number(flag, value, 0.1, 1000, &terminal->fps, complaint);
    case FLAG_BANDWIDTH:
        return read_number(flag, value, 0.1, 1e9, &terminal->kilobits, complaint);
    case FLAG_HISTORY:
        return read_number(flag, value, 0, 1e6, &options->history_mib, complaint);
    case FLAG_EVERY:
        return read_number(flag, value, CAROM_SMALLEST, CAROM_LARGEST, &options->every, complaint);
    case FLAG_MAX_IMPACTS:
        return read_number(flag, value, 0, CAROM_LARGEST, &options->max_impacts, complaint);
    case FLAG_SIZE:
        return read_size(value, options, complaint);
    case FLAG_SET:
        buffer_printf(&options->overrides, "%s\n", value);
        return true;
    default:
        return read_number(flag, value, -CAROM_LARGEST, CAROM_LARGEST, &options->time, complaint);
    }
}

static bool find_flag(const char *argument, Flag *flag, Buffer *complaint)
{
    static const char *const ALIASES[][2] = {{"-h", "--help"}, {"--colour", "--color"}};
    char name[40] = "";
    const size_t length = strcspn(argument, "=");
    memcpy(name, argument, length < sizeof name ? length : sizeof name - 1);
    Spelling spelling = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++)
        if (strcmp(name, ALIASES[i][0]) == 0)
            spelling.typed = ALIASES[i][1];
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        *flag = (Flag)i;
        if (strcmp(spelling.typed, FLAGS[i].name) == 0)
            return true;
        spelling_consider(&spelling, FLAGS[i].name);
    }
    buffer_printf(complaint, "unknown option '%s'", name);
    if (spelling.best)
        buffer_printf(complaint, "; did you mean %s?", spelling.best);
    return false;
}

/* Steps *next past the flag's value, if that is an argument of its own. */
static bool read_flag(char *const **next, char *const *end, Options *options, Buffer *complaint)
{
    Flag flag = FLAG_HELP;
    if (!find_flag(**next, &flag, complaint))
        return false;
    options->given[flag] = true;
    const char *equals = strchr(**next, '=');
    if (!FLAGS[flag].value)
        return !equals || refuse_value(flag, "no value", equals + 1, complaint);
    if (!equals && *next + 1 == end) {
        buffer_printf(complaint, "%s needs a value: %s", FLAGS[flag].name, FLAGS[flag].value);
        return false;
    }
    return read_value(flag, equals ? equals + 1 : *++*next, options, complaint);
}

static bool read_operand(const char *argument, Options *options, Buffer *complaint)
{
    for (size_t i = COMMAND_LIST; i < COMMAND_COUNT; i++) {
        if (options->command == COMMAND_PLAY && !options->scene &&
            strcmp(argument, COMMANDS[i].name) == 0) {
            options->command = (Command)i;
            return true;
        }
    }
    if (!options->scene && options->command != COMMAND_LIST) {
        options->scene = argument;
        return true;
    }
    Spelling spelling = {.typed = options->command == COMMAND_PLAY ? options->scene : ""};
    for (size_t i = COMMAND_LIST; i < COMMAND_COUNT; i++)
        spelling_consider(&spelling, COMMANDS[i].name);
    if (spelling.best)
        buffer_printf(complaint, "unknown command '%s'; did you mean %s?", spelling.typed,
                      spelling.best);
    else
        buffer_printf(complaint, "'%s' is one argument too many; the usage is: carom %s", argument,
                      COMMANDS[options->command].usage);
    return false;
}

static bool check_combination(const Options *options, Buffer *complaint)
{
    const CommandInfo *command = &COMMANDS[options->command];
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        if (options->given[i] && !(FLAGS[i].commands >> options->command & 1)) {
            buffer_printf(complaint, "%s does not go with: carom %s", FLAGS[i].name,
                          command->usage);
            return false;
        }
    }
    const bool needs_scene = options->command != COMMAND_PLAY && options->command != COMMAND_LIST;
    if (needs_scene && !options->scene)
        buffer_printf(complaint, "name a scene file or a lesson: carom %s", command->usage);
    else if (options->command == COMMAND_RUN && !options->given[FLAG_UNTIL])
        buffer_printf(complaint, "say when to stop with --until: carom %s", command->usage);
    else
        return true;
    return false;
}

bool options_read(int count, char *const *arguments, Options *options, Buffer *complaint)
{
    *options = (Options){
        .terminal = {.fps = 30}, .max_impacts = 1e9, .history_mib = 64, .columns = 80, .rows = 24};
    bool flags_are_over = false;
    for (char *const *next = arguments + 1, *const *end = arguments + count; next < end; next++) {
        const bool is_flag = !flags_are_over && (*next)[0] == '-' && (*next)[1] != '\0';
        if (is_flag && strcmp(*next, "--") == 0)
            flags_are_over = true;
        else if (!(is_flag ? read_flag(&next, end, options, complaint)
                           : read_operand(*next, options, complaint)))
            return false;
    }
    options->terminal.mouse = options->given[FLAG_MOUSE];
    options->terminal.kiosk = options->given[FLAG_KIOSK];
    return options->given[FLAG_HELP] || options->given[FLAG_VERSION] ||
           check_combination(options, complaint);
}

void options_write_help(Buffer *out)
{
    buffer_add(out, "Balls that fly, bounce, slide and come to rest, in a terminal.\n\nUsage:\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        buffer_printf(out, "  carom %-30s %s\n", COMMANDS[i].usage, COMMANDS[i].help);
    buffer_add(out, "\nSCENE is a file, a lesson's name, or - for standard input.\n\nOptions:\n");
    for (size_t i = 0; i < FLAG_COUNT; i++)
        buffer_printf(out, "  %s %-*s %s\n", FLAGS[i].name, 35 - (int)strlen(FLAGS[i].name),
                      FLAGS[i].value ? FLAGS[i].value : "", FLAGS[i].help);
    buffer_add(out, "\nThe manual starts at carom(1).\n");
}
