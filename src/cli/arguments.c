#include "cli/arguments.h"

#include "cli/output.h"
#include "render/panels/panels.h"
#include "scene/data/options.h"
#include "scene/expressions/parser.h"

#include <float.h>
#include <getopt.h>
#include <stdio.h>

Options options = {.columns = 80, .rows = 24};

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

const FlagInfo FLAGS[] = {
    {"--paused", &options.paused, NULL, PLAY, "start paused", .heading = "For playing"},
    {"--play", &options.play, NULL, TEACH, .help = "play at once, even if there are steps"},
    {"--glyphs", &options.glyphs, "auto|ascii|blocks|braille|solid|fine", PLAY | DRAW | RECORD,
     .help = "what to draw with"},
    {"--color", &options.color, "auto|always|never", PLAY, .help = "whether to use colour"},
    {"--fps", &options.fps, "N", PLAY | RECORD, "frames a second (30; record: 15)", 0.1, 1000,
     .usual = 30},
    {"--bandwidth", &options.bandwidth, "KBITS", PLAY, "kbit/s to send, at most", 0.1, .most = 1e9},
    {"--mouse", &options.mouse, NULL, PLAY, .help = "build, move and throw by mouse"},
    {"--clicker", &options.clicker, NULL, TEACH, .help = "take the keys of a presentation remote"},
    {"--kiosk", &options.kiosk, NULL, PLAY, .help = "touch no file, and never suspend"},
    {"--history", &options.history, "MIB", PLAY, "memory for stepping back (64)", 0, 1e6,
     .usual = 64},
    {"--share", &options.share, "FILE", TEACH, "keep it up to date for those who watch",
     .heading = "For a class"},
    {"--answers", &options.answers, "DIR", PLAY, .help = "the folder for the class's answers"},
    {"--shared-account", &options.shared_account, NULL, TEACH,
     .help = "count every answer from one account"},
    {"--until", &options.until, "T", RUN | RECORD, "the time for run or record to stop at",
     -CAROM_LARGEST, CAROM_LARGEST, .heading = "For choosing a moment"},
    {"--at", &options.at, "T", SHOW | DRAW, "the time for show or draw", -CAROM_LARGEST,
     .most = CAROM_LARGEST},
    {"--when", &options.when, "CONDITION", SHOW | RUN | DRAW | RECORD,
     .help = "end there, like 'A.vy = 0'"},
    {"--step", &options.step, "N", TEACH | SHOW | DRAW, "the end of this step of a lesson", 1,
     SCRIPT_MOST_LESSON_LINES, .is_whole = true},
    {"--max-impacts", &options.max_impacts, "N", SHOW | RUN | DRAW | RECORD,
     "give up after so many (1e9)", 0, CAROM_LARGEST, .usual = 1e9},
    {"--measure", &options.measure, "EXPR", RUN, "a column of your own, like A.speed",
     .heading = "For the tables of run"},
    {"--table", &options.table, "states|totals|impacts|residuals", RUN,
     .help = "the table to print"},
    {"--every", &options.every, "DT", RUN, "print rows this often", CAROM_SMALLEST,
     .most = CAROM_LARGEST},
    {"--digits", &options.digits, "N", RUN, "round to so many digits", 1, DBL_DECIMAL_DIG,
     .is_whole = true},
    {"--decimal-comma", &options.decimal_comma, NULL, RUN | TEACH, .help = "write 1,5;2 for 1.5,2"},
    {"--solve", &options.solve, "NAME[=LOW..HIGH]", SHOW | RUN | DRAW,
     "find this parameter's value", .heading = "For solving"},
    {"--goal", &options.goal, "GOAL", SHOW | RUN | DRAW,
     .help = "what to solve for, like 'A.x = 30'"},
    {"--sweep", &options.sweep, "NAME[=LOW..HIGH]", RUN, .help = "a row for each of many values"},
    {"--points", &options.points, "N", RUN, "how many values to sweep", 1, 1e6, .is_whole = true},
    {"--data", &options.data, "FILE", READERS, "give or replace the table of measurements",
     .heading = "For measurements"},
    {"--fit", &options.fit, "NAME[=LOW..HIGH]", SHOW | RUN | DRAW,
     .help = "fit this parameter to them"},
    {"--size", &options.size, "COLUMNSxROWS", DRAW | RECORD, "the screen's size (80x24)",
     .heading = "For the figures of draw and record"},
    {"--panel", &options.panel, "NAME", DRAW, .help = "this panel alone, like plot"},
    {"--focus", &options.focus, "BALL", DRAW, .help = "the ball whose details are drawn"},
    {"--output", &options.output, "FILE", DRAW | RECORD,
     .help = "the figure or animation to write"},
    {"--set", &options.set, "STATEMENT", READERS, "add a line, or replace a setting or let",
     .heading = "Anywhere"},
    {"--help", &options.help, NULL, ALL, .help = "print this help"},
    {"--version", &options.version, NULL, ALL, .help = "print the version"},
    {.name = NULL},
};

static bool suits_command(const FlagInfo *flag)
{
    return flag->commands >> options.command & 1;
}

void print_help(void)
{
    enum { FORM_WIDTH = 28 };
    puts("Balls that fly, bounce, slide and come to rest, in a terminal.\n\nUsage:");
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        printf("  carom %-33s %s\n", COMMANDS[i].usage, COMMANDS[i].help);
    puts("\nSCENE is a file, a lesson's name, - for standard input, a folder or a table.");
    const bool is_general = options.command == COMMAND_PLAY && !options.scene;
    const char *heading = NULL;
    for (const FlagInfo *flag = FLAGS; flag->name; flag++) {
        const Line form = line_of("%s %s", flag->name, flag->value ? flag->value : "");
        heading = flag->heading ? flag->heading : heading;
        if (!is_general && !suits_command(flag))
            continue;
        if (heading)
            printf("\n%s:\n", heading);
        heading = NULL;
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

static void read_size(const char *value)
{
    char *end = NULL;
    const long columns = strtol(value, &end, 10);
    const long rows = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || columns < 1 || rows < 1 || columns > SCREEN_MOST_CELLS || rows > SCREEN_MOST_CELLS)
        fail_usage("--size takes columns and rows from 1 to 1000, like 80x24, not '%s'", value);
    options.columns = (int)columns;
    options.rows = (int)rows;
}

static Show read_panel(const char *value)
{
    Line names = {""};
    for (Show show = 0; show < SHOW_COUNT; show++) {
        if (!panel_find(show))
            continue;
        if (strcmp(value, SHOW_NAMES[show]) == 0)
            return show;
        names = line_of("%s %s", names.text, SHOW_NAMES[show]);
    }
    fail_usage("there is no panel '%s'; choose from these:%s", value, names.text);
}

static void read_flag(const FlagInfo *flag, const char *value)
{
    Argument *argument = flag->argument;
    argument->given = flag->value ? value : "";
    ARRAY_PUSH(argument->values, value);
    if (flag->most > 0)
        argument->number = read_number(flag, value);
    else if (flag->value && strchr(flag->value, '|'))
        argument->number = read_choice(flag, value);
    else if (argument == &options.panel)
        argument->number = read_panel(value);
    else if (argument == &options.size)
        read_size(value);
    else if (argument == &options.set)
        buffer_printf(&options.overrides, "%s\n", value);
}

static _Noreturn void refuse_unknown_flag(const char *argument)
{
    const Line name = line_of("%.*s", (int)lesser((double)strcspn(argument, "="), 40), argument);
    Spelling spelling = {.typed = name.text};
    Line longer = {""};
    for (const FlagInfo *flag = FLAGS; flag->name; flag++) {
        spelling_consider(&spelling, flag->name);
        if (starts_with(flag->name, name.text))
            longer = line_of("%s %s", longer.text, flag->name);
    }
    if (longer.text[0])
        fail_usage("'%s' could be any of these, so write it out:%s", name.text, longer.text);
    fail_usage(spelling.best ? "unknown option '%s'; did you mean %s?" : "unknown option '%s'",
               name.text, spelling.best);
}

static void read_operand(const char *argument)
{
    const bool has_command = options.command != COMMAND_PLAY;
    Spelling spelling = {.typed = !has_command && options.scene ? options.scene : ""};
    for (Command command = COMMAND_LIST; command < COMMAND_COUNT; command++) {
        spelling_consider(&spelling, COMMANDS[command].name);
        if (!has_command && !options.scene && strcmp(argument, COMMANDS[command].name) == 0) {
            options.command = command;
            return;
        }
    }
    if (spelling.best)
        fail_usage("unknown command '%s'; did you mean %s?", spelling.typed, spelling.best);
    if (options.scene || options.command == COMMAND_LIST)
        fail_usage("'%s' is one argument too many; the usage is: carom %s", argument,
                   COMMANDS[options.command].usage);
    options.scene = argument;
}

static void read_arguments(int count, char *const *arguments)
{
    enum { OPERAND = 1, FIRST_FLAG = 256 };
    struct option table[COUNT_OF(FLAGS) + 1] = {{"colour", required_argument, NULL, 0}};
    for (int i = 0; FLAGS[i].name; i++) {
        const FlagInfo *flag = &FLAGS[i];
        table[i + 1] =
            (struct option){flag->name + strlen("--"), flag->value != NULL, NULL, FIRST_FLAG + i};
        table[0].val = flag->argument == &options.color ? FIRST_FLAG + i : table[0].val;
        *flag->argument = (Argument){flag->name, .number = flag->usual};
    }
    const char *argument = arguments[optind];
    /* The - keeps options and operands in order, whatever POSIXLY_CORRECT says. */
    for (int code = 0; (code = getopt_long(count, arguments, "-:h", table, NULL)) != -1;
         argument = arguments[optind]) {
        if (code == OPERAND)
            read_operand(optarg);
        else if (code == 'h')
            options.help.given = "";
        else if (code >= FIRST_FLAG)
            read_flag(&FLAGS[code - FIRST_FLAG], optarg);
        else if (optopt >= FIRST_FLAG)
            fail_usage(code == ':' ? "%s needs a value: %s" : "%s takes no value",
                       FLAGS[optopt - FIRST_FLAG].name, FLAGS[optopt - FIRST_FLAG].value);
        else
            refuse_unknown_flag(argument);
    }
    for (; optind < count; optind++) /* those after -- */
        read_operand(arguments[optind]);
}

bool options_write_to(const char *ending)
{
    return options.output.given && has_ending(options.output.given, ending);
}

bool options_ask_question(void)
{
    return options.solve.given || options.sweep.given;
}

bool options_print_fit(void)
{
    return options.command == COMMAND_RUN && options.fit.given && !options.table.given &&
           !options.measure.given && !options.every.given && !options_ask_question();
}

static void reject_if(bool is_so, const char *message)
{
    if (is_so)
        fail_usage("%s", message);
}

static void check_flags_suit_command(void)
{
    const Command command = options.command;
    const char *usage = COMMANDS[command].usage;
    for (const FlagInfo *flag = FLAGS; flag->name; flag++)
        if (flag->argument->given && !suits_command(flag))
            fail_usage("%s does not go with this command, whose usage is: carom %s", flag->name,
                       usage);
    reject_if(command == COMMAND_WATCH && !options.scene,
              "name the file that the teacher shares: carom watch FILE");
    if (command != COMMAND_PLAY && command != COMMAND_LIST && !options.scene)
        fail_usage("name a scene file or a lesson: carom %s", usage);
    if (command == COMMAND_RUN && !options.until.given && !options.when.given &&
        options.table.number != TABLE_RESIDUALS && !options_print_fit())
        fail_usage("say when to stop with --until or --when: carom %s", usage);
    const bool is_svg = options_write_to(".svg");
    reject_if(command == COMMAND_RECORD && !is_svg && !options_write_to(".cast"),
              "record needs --output and a name that ends in .svg or .cast");
    reject_if(
        command == COMMAND_DRAW && options.output.given && !is_svg && !options_write_to(".html"),
        "draw's --output takes a name that ends in .svg, or in .html for a worksheet; for text, "
        "leave it out");
    reject_if(command == COMMAND_PLAY && options.answers.given && !options.share.given,
              "--answers goes with --share, so that the class can see the questions");
}

static void check_flags_agree(void)
{
    const bool has_end = options.until.given || options.at.given || options.when.given;
    const size_t solved = options.solve.values.count;
    reject_if(options.kiosk.given && options.share.given,
              "a kiosk writes no file, so it cannot share");
    reject_if(options.kiosk.given && options.data.given,
              "a kiosk opens no table, so leave out --data");
    reject_if(options.measure.given && options.table.given,
              "--measure takes the place of a table, so leave out --table");
    reject_if(options.sweep.given &&
                  (options.sweep.values.count + solved > 1 || options.goal.given),
              "--sweep takes one parameter, and goes with neither --solve nor --goal");
    reject_if(solved != options.goal.values.count,
              "give one --goal for each --solve, like --solve u --goal 'A.x = 30'");
    reject_if(options.points.given && !options.sweep.given, "--points goes with --sweep");
    reject_if(options_ask_question() && (options.every.given || options.table.given),
              "a solve or a sweep prints one row for each run, so leave out --every and --table");
    reject_if(
        options.table.number == TABLE_RESIDUALS && (has_end || options.every.given),
        "the measurements choose the times of the residuals, so leave out --until, --when and "
        "--every; 'keep' in the scene chooses rows");
    reject_if(
        options_print_fit() && has_end,
        "the measurements say where a fit stops, so leave out --until and --when; 'keep' in the "
        "scene chooses rows");
    reject_if(options.step.given && has_end,
              "--step chooses the moment, so leave out --at and --when");
    reject_if(options_write_to(".html") && (options.step.given || has_end || options.panel.given),
              "a worksheet has the whole lesson, so leave out --step, --at, --when and --panel");
    reject_if(options_write_to(".html") && options.focus.given,
              "a worksheet's steps choose their own balls, so leave out --focus");
    reject_if(options.play.given && (options.paused.given || options.step.given),
              "--play goes with neither --paused nor --step");
    reject_if(options.shared_account.given && !options.answers.given,
              "--shared-account goes with --answers");
}

void options_read(int count, char *const *arguments)
{
    read_arguments(count, arguments);
    if (options.help.given || options.version.given)
        return;
    check_flags_suit_command();
    check_flags_agree();
    const Argument *time = options.until.given ? &options.until : &options.at;
    options.time = time->given ? time->number : NAN;
    options.terminal = (Preferences){.glyphs_are_chosen = options.glyphs.number > 0,
                                     .glyphs = (Glyphs)greater(options.glyphs.number - 1, 0),
                                     .colour = (ColourChoice)options.color.number,
                                     .fps = options.fps.number,
                                     .kilobits = options.bandwidth.number,
                                     .mouse = options.mouse.given,
                                     .kiosk = options.kiosk.given};
    if (!options.scene) {
        options.play.given = "";
        options.scene = LESSONS[0].name;
    }
}
