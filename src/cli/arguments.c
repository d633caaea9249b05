#include "cli/arguments.h"

#include "cli/output.h"
#include "render/panels/panels.h"
#include "scene/data/options.h"
#include "scene/expressions/parser.h"

#include <float.h>
#include <getopt.h>
#include <stdio.h>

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

const FlagInfo FLAGS[FLAG_COUNT] = {
    [FLAG_PAUSED] = {"--paused", NULL, PLAY, "start paused", .heading = "For playing"},
    [FLAG_PLAY] = {"--play", NULL, TEACH, .help = "play at once, even if there are steps"},
    [FLAG_GLYPHS] = {"--glyphs", "auto|ascii|blocks|braille|solid|fine", PLAY | DRAW | RECORD,
                     .help = "what to draw with"},
    [FLAG_COLOR] = {"--color", "auto|always|never", PLAY, .help = "whether to use colour"},
    [FLAG_FPS] = {"--fps", "N", PLAY | RECORD, "frames a second (30; record: 15)", 0.1, 1000,
                  .usual = 30},
    [FLAG_BANDWIDTH] = {"--bandwidth", "KBITS", PLAY, "kbit/s to send, at most", 0.1, .most = 1e9},
    [FLAG_MOUSE] = {"--mouse", NULL, PLAY, .help = "build, move and throw by mouse"},
    [FLAG_CLICKER] = {"--clicker", NULL, TEACH, .help = "take the keys of a presentation remote"},
    [FLAG_KIOSK] = {"--kiosk", NULL, PLAY, .help = "touch no file, and never suspend"},
    [FLAG_HISTORY] = {"--history", "MIB", PLAY, "memory for stepping back (64)", 0, 1e6,
                      .usual = 64},
    [FLAG_SHARE] = {"--share", "FILE", TEACH, "keep it up to date for those who watch",
                    .heading = "For a class"},
    [FLAG_ANSWERS] = {"--answers", "DIR", PLAY, .help = "the folder for the class's answers"},
    [FLAG_SHARED_ACCOUNT] = {"--shared-account", NULL, TEACH,
                             .help = "count every answer from one account"},
    [FLAG_UNTIL] = {"--until", "T", RUN | RECORD, "the time for run or record to stop at",
                    -CAROM_LARGEST, CAROM_LARGEST, .heading = "For choosing a moment"},
    [FLAG_AT] = {"--at", "T", SHOW | DRAW, "the time for show or draw", -CAROM_LARGEST,
                 .most = CAROM_LARGEST},
    [FLAG_WHEN] = {"--when", "CONDITION", SHOW | RUN | DRAW | RECORD,
                   .help = "end there, like 'A.vy = 0'"},
    [FLAG_STEP] = {"--step", "N", TEACH | SHOW | DRAW, "the end of this step of a lesson", 1,
                   SCRIPT_MOST_LESSON_LINES, .is_whole = true},
    [FLAG_MAX_IMPACTS] = {"--max-impacts", "N", SHOW | RUN | DRAW | RECORD,
                          "give up after so many (1e9)", 0, CAROM_LARGEST, .usual = 1e9},
    [FLAG_MEASURE] = {"--measure", "EXPR", RUN, "a column of your own, like A.speed",
                      .heading = "For the tables of run"},
    [FLAG_TABLE] = {"--table", "states|totals|impacts|residuals", RUN,
                    .help = "the table to print"},
    [FLAG_EVERY] = {"--every", "DT", RUN, "print rows this often", CAROM_SMALLEST,
                    .most = CAROM_LARGEST},
    [FLAG_DIGITS] = {"--digits", "N", RUN, "round to so many digits", 1, DBL_DECIMAL_DIG,
                     .is_whole = true},
    [FLAG_DECIMAL_COMMA] = {"--decimal-comma", NULL, RUN | TEACH, .help = "write 1,5;2 for 1.5,2"},
    [FLAG_SOLVE] = {"--solve", "NAME[=LOW..HIGH]", SHOW | RUN | DRAW, "find this parameter's value",
                    .heading = "For solving"},
    [FLAG_GOAL] = {"--goal", "GOAL", SHOW | RUN | DRAW,
                   .help = "what to solve for, like 'A.x = 30'"},
    [FLAG_SWEEP] = {"--sweep", "NAME[=LOW..HIGH]", RUN, .help = "a row for each of many values"},
    [FLAG_POINTS] = {"--points", "N", RUN, "how many values to sweep", 1, 1e6, .is_whole = true},
    [FLAG_DATA] = {"--data", "FILE", READERS, "give or replace the table of measurements",
                   .heading = "For measurements"},
    [FLAG_FIT] = {"--fit", "NAME[=LOW..HIGH]", SHOW | RUN | DRAW,
                  .help = "fit this parameter to them"},
    [FLAG_SIZE] = {"--size", "COLUMNSxROWS", DRAW | RECORD, "the screen's size (80x24)",
                   .heading = "For the figures of draw and record"},
    [FLAG_PANEL] = {"--panel", "NAME", DRAW, .help = "this panel alone, like plot"},
    [FLAG_OUTPUT] = {"--output", "FILE", DRAW | RECORD, .help = "the figure or animation to write"},
    [FLAG_SET] = {"--set", "STATEMENT", READERS, "add a line, or replace a setting or let",
                  .heading = "Anywhere"},
    [FLAG_HELP] = {"--help", NULL, ALL, .help = "print this help"},
    [FLAG_VERSION] = {"--version", NULL, ALL, .help = "print the version"},
};

void print_help(void)
{
    enum { FORM_WIDTH = 28 };
    puts("Balls that fly, bounce, slide and come to rest, in a terminal.\n\nUsage:");
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        printf("  carom %-33s %s\n", COMMANDS[i].usage, COMMANDS[i].help);
    puts("\nSCENE is a file, a lesson's name, - for standard input, a folder or a table.");
    for (const FlagInfo *flag = FLAGS; flag < FLAGS + FLAG_COUNT; flag++) {
        const Line form = line_of("%s %s", flag->name, flag->value ? flag->value : "");
        if (flag->heading)
            printf("\n%s:\n", flag->heading);
        if (strlen(form.text) > FORM_WIDTH)
            printf("  %s\n  %*s %s\n", form.text, FORM_WIDTH, "", flag->help);
        else
            printf("  %-*s %s\n", FORM_WIDTH, form.text, flag->help);
    }
    puts("\nThe manual starts at carom(1).");
}

static int read_choice(const FlagInfo *flag, const char *value)
{
    const char *choice = flag->value;
    for (int place = 0; *choice; place++) {
        const size_t length = strcspn(choice, "|");
        if (strlen(value) == length && strncmp(choice, value, length) == 0)
            return place;
        choice += length + (choice[length] == '|');
    }
    fail_usage("%s takes %s, not '%s'", flag->name, flag->value, value);
}

static double read_number(const FlagInfo *flag, const char *value)
{
    Report report = {.count = 0};
    const Scene nothing = scene_empty();
    double number = 0;
    if (!typed_number(value, &nothing, &number, &report))
        fail_usage("%s: %s", flag->name, report.findings[0].text);
    if (!(number >= flag->least && number <= flag->most))
        fail_usage("%s takes a number from %g to %g, not '%s'", flag->name, flag->least, flag->most,
                   value);
    if (flag->is_whole && number != floor(number))
        fail_usage("%s takes a whole number", flag->name);
    return number;
}

static void read_size(Options *options, const char *value)
{
    char *end = NULL;
    const long columns = strtol(value, &end, 10);
    const long rows = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || columns < 1 || rows < 1 || columns > SCREEN_MOST_CELLS || rows > SCREEN_MOST_CELLS)
        fail_usage("--size takes columns and rows from 1 to 1000, like 80x24, not '%s'", value);
    options->columns = (int)columns;
    options->rows = (int)rows;
}

static Show read_panel(const char *value)
{
    Line names = {""};
    for (Show show = 0; show < SHOW_COUNT; show++) {
        if (panel_find(show) && strcmp(value, SHOW_NAMES[show]) == 0)
            return show;
        if (panel_find(show))
            names = line_of("%s %s", names.text, SHOW_NAMES[show]);
    }
    fail_usage("there is no panel '%s'; choose from%s", value, names.text);
}

static void read_flag(Options *options, Flag flag, const char *value)
{
    options->given[flag] = value ? value : "";
    if (!FLAGS[flag].value)
        return;
    ARRAY_PUSH(options->values[flag], value);
    if (FLAGS[flag].most > 0)
        options->number[flag] = read_number(&FLAGS[flag], value);
    else if (strchr(FLAGS[flag].value, '|'))
        options->number[flag] = read_choice(&FLAGS[flag], value);
    if (flag == FLAG_UNTIL || flag == FLAG_AT)
        options->time = options->number[flag];
    else if (flag == FLAG_SIZE)
        read_size(options, value);
    else if (flag == FLAG_PANEL)
        options->panel = read_panel(value);
    else if (flag == FLAG_SET)
        buffer_printf(&options->overrides, "%s\n", value);
}

static _Noreturn void refuse_unknown_flag(const char *argument)
{
    const Line name = line_of("%.*s", (int)lesser((double)strcspn(argument, "="), 40), argument);
    Spelling spelling = {.typed = name.text};
    Line longer = {""};
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        spelling_consider(&spelling, FLAGS[i].name);
        if (starts_with(FLAGS[i].name, name.text))
            longer = line_of("%s %s", longer.text, FLAGS[i].name);
    }
    if (longer.text[0])
        fail_usage("'%s' could be any of these, so write it out:%s", name.text, longer.text);
    fail_usage(spelling.best ? "unknown option '%s'; did you mean %s?" : "unknown option '%s'",
               name.text, spelling.best);
}

static void read_operand(Options *options, const char *argument)
{
    const bool has_command = options->command != COMMAND_PLAY;
    Spelling spelling = {.typed = !has_command && options->scene ? options->scene : ""};
    for (Command command = COMMAND_LIST; command < COMMAND_COUNT; command++) {
        spelling_consider(&spelling, COMMANDS[command].name);
        if (!has_command && !options->scene && strcmp(argument, COMMANDS[command].name) == 0) {
            options->command = command;
            return;
        }
    }
    if (spelling.best)
        fail_usage("unknown command '%s'; did you mean %s?", spelling.typed, spelling.best);
    if (options->scene || options->command == COMMAND_LIST)
        fail_usage("'%s' is one argument too many; the usage is: carom %s", argument,
                   COMMANDS[options->command].usage);
    options->scene = argument;
}

static void read_arguments(Options *options, int count, char *const *arguments)
{
    enum { OPERAND = 1, FIRST_FLAG = 256 };
    struct option table[FLAG_COUNT + 2] = {
        [FLAG_COUNT] = {"colour", required_argument, NULL, FIRST_FLAG + FLAG_COLOR}};
    for (int i = 0; i < FLAG_COUNT; i++) {
        table[i] = (struct option){FLAGS[i].name + strlen("--"), FLAGS[i].value != NULL, NULL,
                                   FIRST_FLAG + i};
        options->number[i] = FLAGS[i].usual;
    }
    const char *argument = arguments[optind];
    /* The - keeps options and operands in order, whatever POSIXLY_CORRECT says. */
    for (int code = 0; (code = getopt_long(count, arguments, "-:h", table, NULL)) != -1;
         argument = arguments[optind]) {
        if (code == OPERAND)
            read_operand(options, optarg);
        else if (code == 'h' || code >= FIRST_FLAG)
            read_flag(options, code == 'h' ? FLAG_HELP : (Flag)(code - FIRST_FLAG), optarg);
        else if (optopt >= FIRST_FLAG)
            fail_usage(code == ':' ? "%s needs a value: %s" : "%s takes no value",
                       FLAGS[optopt - FIRST_FLAG].name, FLAGS[optopt - FIRST_FLAG].value);
        else
            refuse_unknown_flag(argument);
    }
    for (; optind < count; optind++) /* those after -- */
        read_operand(options, arguments[optind]);
}

bool options_write_to(const Options *options, const char *ending)
{
    return options->given[FLAG_OUTPUT] && has_ending(options->given[FLAG_OUTPUT], ending);
}

bool options_ask_question(const Options *options)
{
    return options->given[FLAG_SOLVE] || options->given[FLAG_SWEEP];
}

bool options_print_fit(const Options *options)
{
    const char *const *given = options->given;
    return options->command == COMMAND_RUN && given[FLAG_FIT] && !given[FLAG_TABLE] &&
           !given[FLAG_MEASURE] && !given[FLAG_EVERY] && !options_ask_question(options);
}

static void forbid(bool is_so, const char *message)
{
    if (is_so)
        fail_usage("%s", message);
}

/* Whether the flags suit the command. */
static void check_command(const Options *options)
{
    const Command command = options->command;
    const char *usage = COMMANDS[command].usage;
    const char *const *given = options->given;
    for (size_t i = 0; i < FLAG_COUNT; i++)
        if (given[i] && !(FLAGS[i].commands >> command & 1))
            fail_usage("%s does not go with: carom %s", FLAGS[i].name, usage);
    forbid(command == COMMAND_WATCH && !options->scene,
           "name the file that the teacher shares: carom watch FILE");
    if (command != COMMAND_PLAY && command != COMMAND_LIST && !options->scene)
        fail_usage("name a scene file or a lesson: carom %s", usage);
    if (command == COMMAND_RUN && !given[FLAG_UNTIL] && !given[FLAG_WHEN] &&
        options->table != TABLE_RESIDUALS && !options_print_fit(options))
        fail_usage("say when to stop with --until or --when: carom %s", usage);
    const bool is_svg = options_write_to(options, ".svg");
    forbid(command == COMMAND_RECORD && !is_svg && !options_write_to(options, ".cast"),
           "record needs --output and a name that ends in .svg or .cast");
    forbid(command == COMMAND_DRAW && given[FLAG_OUTPUT] && !is_svg &&
               !options_write_to(options, ".html"),
           "draw's --output takes a name that ends in .svg, or in .html for a worksheet; for text, "
           "leave it out");
    forbid(command == COMMAND_PLAY && given[FLAG_ANSWERS] && !given[FLAG_SHARE],
           "--answers goes with --share, so that the class can see the questions");
}

/* Whether the flags suit each other. */
static void check_flags(const Options *options)
{
    const char *const *given = options->given;
    const bool has_end = given[FLAG_UNTIL] || given[FLAG_AT] || given[FLAG_WHEN];
    const size_t solved = options->values[FLAG_SOLVE].count;
    forbid(given[FLAG_KIOSK] && given[FLAG_SHARE], "a kiosk writes no file, so it cannot share");
    forbid(given[FLAG_KIOSK] && given[FLAG_DATA], "a kiosk opens no table, so leave out --data");
    forbid(given[FLAG_MEASURE] && given[FLAG_TABLE],
           "--measure takes the place of a table, so leave out --table");
    forbid(given[FLAG_SWEEP] &&
               (options->values[FLAG_SWEEP].count + solved > 1 || given[FLAG_GOAL]),
           "--sweep takes one parameter, and goes with neither --solve nor --goal");
    forbid(solved != options->values[FLAG_GOAL].count,
           "give one --goal for each --solve, like --solve u --goal 'A.x = 30'");
    forbid(given[FLAG_POINTS] && !given[FLAG_SWEEP], "--points goes with --sweep");
    forbid(options_ask_question(options) && (given[FLAG_EVERY] || given[FLAG_TABLE]),
           "a solve or a sweep prints one row for each run, so leave out --every and --table");
    forbid(options->table == TABLE_RESIDUALS && (has_end || given[FLAG_EVERY]),
           "the measurements choose the times of the residuals, so leave out --until, --when and "
           "--every; 'keep' in the scene chooses rows");
    forbid(options_print_fit(options) && has_end,
           "the measurements say where a fit stops, so leave out --until and --when; 'keep' in the "
           "scene chooses rows");
    forbid(given[FLAG_STEP] && has_end, "--step chooses the moment, so leave out --at and --when");
    forbid(options_write_to(options, ".html") && (given[FLAG_STEP] || has_end || given[FLAG_PANEL]),
           "a worksheet has the whole lesson, so leave out --step, --at, --when and --panel");
    forbid(given[FLAG_PLAY] && (given[FLAG_PAUSED] || given[FLAG_STEP]),
           "--play goes with neither --paused nor --step");
    forbid(given[FLAG_SHARED_ACCOUNT] && !given[FLAG_ANSWERS],
           "--shared-account goes with --answers");
}

Options options_read(int count, char *const *arguments)
{
    Options options = {.time = NAN, .columns = 80, .rows = 24};
    read_arguments(&options, count, arguments);
    const double *number = options.number;
    options.table = (Table)number[FLAG_TABLE];
    options.terminal = (Preferences){.glyphs_are_chosen = number[FLAG_GLYPHS] > 0,
                                     .glyphs = (Glyphs)greater(number[FLAG_GLYPHS] - 1, 0),
                                     .colour = (ColourChoice)number[FLAG_COLOR],
                                     .fps = number[FLAG_FPS],
                                     .kilobits = number[FLAG_BANDWIDTH],
                                     .mouse = options.given[FLAG_MOUSE],
                                     .kiosk = options.given[FLAG_KIOSK]};
    if (!options.given[FLAG_HELP] && !options.given[FLAG_VERSION]) {
        check_command(&options);
        check_flags(&options);
    }
    if (!options.scene) {
        options.given[FLAG_PLAY] = "";
        options.scene = LESSONS[0].name;
    }
    return options;
}
