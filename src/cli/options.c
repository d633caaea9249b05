#include "cli/options.h"

#include "base/array.h"
#include "base/spelling.h"
#include "render/panels/panels.h"
#include "scene/data/options.h"
#include "scene/expressions/typed.h"

#include <carom/world.h>

#include <float.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool read_choice(Flag flag, const char *value, size_t *index, Buffer *complaint)
{
    for (*index = 0; FLAGS[flag].choices[*index]; ++*index)
        if (strcmp(value, FLAGS[flag].choices[*index]) == 0)
            return true;
    buffer_printf(complaint, "%s takes %s, not '%s'", FLAGS[flag].name, FLAGS[flag].value, value);
    return false;
}

static bool read_number(Flag flag, const char *value, double least, double most, double *number,
                        Buffer *complaint)
{
    Report report = {.count = 0};
    const Scene nothing = scene_empty();
    if (!typed_number(value, &nothing, number, &report)) {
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
    if (*end || columns < 1 || rows < 1 || columns > SCREEN_MOST_CELLS ||
        rows > SCREEN_MOST_CELLS) {
        buffer_printf(complaint,
                      "--size takes columns and rows from 1 to 1000, like 80x24, not '%s'", value);
        return false;
    }
    options->columns = (int)columns;
    options->rows = (int)rows;
    return true;
}

static bool read_panel(const char *value, Options *options, Buffer *complaint)
{
    for (options->panel = 0; options->panel < SHOW_COUNT; options->panel++)
        if (panel_find(options->panel) && strcmp(value, SHOW_NAMES[options->panel]) == 0)
            return true;
    buffer_printf(complaint, "there is no panel '%s'; choose from", value);
    for (Show show = 0; show < SHOW_COUNT; show++)
        if (panel_find(show))
            buffer_printf(complaint, " %s", SHOW_NAMES[show]);
    return false;
}

static bool read_value(Flag flag, const char *value, Options *options, Buffer *complaint)
{
    Preferences *terminal = &options->terminal;
    size_t index = 0;
    if (FLAGS[flag].choices && !read_choice(flag, value, &index, complaint))
        return false;
    switch (flag) {
    case FLAG_GLYPHS:
        terminal->glyphs_are_chosen = index != GLYPHS_COUNT;
        terminal->glyphs = index != GLYPHS_COUNT ? (Glyphs)index : GLYPHS_ASCII;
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
    case FLAG_DIGITS:
        return read_number(flag, value, 1, DBL_DECIMAL_DIG, &options->digits, complaint);
    case FLAG_MEASURE:
        ARRAY_PUSH(options->measures, value);
        return true;
    case FLAG_WHEN:
        options->has_second_condition = options->condition != NULL;
        options->condition = value;
        return true;
    case FLAG_SOLVE:
    case FLAG_SWEEP:
        ARRAY_PUSH(options->unknowns, value);
        return true;
    case FLAG_GOAL:
        ARRAY_PUSH(options->goals, value);
        return true;
    case FLAG_FIT:
        ARRAY_PUSH(options->fitted, value);
        return true;
    case FLAG_DATA:
        options->data = value;
        return true;
    case FLAG_POINTS:
        return read_number(flag, value, 1, 1e6, &options->points, complaint);
    case FLAG_SHARE:
        options->share = value;
        return true;
    case FLAG_ANSWERS:
        options->answers = value;
        return true;
    case FLAG_STEP:
        return read_number(flag, value, 1, SCRIPT_MOST_CUES, &options->step, complaint);
    case FLAG_PANEL:
        return read_panel(value, options, complaint);
    case FLAG_OUTPUT:
        options->output = value;
        return true;
    case FLAG_SIZE:
        return read_size(value, options, complaint);
    case FLAG_SET:
        buffer_printf(&options->overrides, "%s\n", value);
        return true;
    case FLAG_UNTIL:
    case FLAG_AT:
        return read_number(flag, value, -CAROM_LARGEST, CAROM_LARGEST, &options->time, complaint);
    case FLAG_DECIMAL_COMMA:
    case FLAG_PLAY:
    case FLAG_SHARED_ACCOUNT:
    case FLAG_CLICKER:
    case FLAG_PAUSED:
    case FLAG_MOUSE:
    case FLAG_KIOSK:
    case FLAG_HELP:
    case FLAG_VERSION:
    case FLAG_COUNT:
        break;
    }
    return true;
}

static bool refuse_unknown(const char *argument, Buffer *complaint)
{
    char name[40];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    Spelling spelling = {.typed = name};
    Line longer = {""};
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        spelling_consider(&spelling, FLAGS[i].name);
        if (strncmp(FLAGS[i].name, name, strlen(name)) == 0)
            longer = line_of("%s %s", longer.text, FLAGS[i].name);
    }
    if (longer.text[0])
        buffer_printf(complaint, "'%s' could be any of these, so write it out:%s", name,
                      longer.text);
    else if (spelling.best)
        buffer_printf(complaint, "unknown option '%s'; did you mean %s?", name, spelling.best);
    else
        buffer_printf(complaint, "unknown option '%s'", name);
    return false;
}

static bool refuse_form(Flag flag, Buffer *complaint)
{
    if (FLAGS[flag].value)
        buffer_printf(complaint, "%s needs a value: %s", FLAGS[flag].name, FLAGS[flag].value);
    else
        buffer_printf(complaint, "%s takes no value", FLAGS[flag].name);
    return false;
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

static bool read_arguments(int count, char *const *arguments, Options *options, Buffer *complaint)
{
    enum { OPERAND = 1, FIRST_FLAG = 256 };
    struct option table[FLAG_COUNT + 2] = {
        [FLAG_COUNT] = {"colour", required_argument, NULL, FIRST_FLAG + FLAG_COLOR}};
    for (int i = 0; i < FLAG_COUNT; i++)
        table[i] =
            (struct option){FLAGS[i].name + strlen("--"),
                            FLAGS[i].value ? required_argument : no_argument, NULL, FIRST_FLAG + i};
    for (;;) {
        const char *argument = arguments[optind];
        /* The - keeps options and operands in order, whatever POSIXLY_CORRECT says. */
        const int code = getopt_long(count, arguments, "-:h", table, NULL);
        if (code == -1)
            break;
        if (code == OPERAND) {
            if (!read_operand(optarg, options, complaint))
                return false;
        } else if (code == 'h' || code >= FIRST_FLAG) {
            const Flag flag = code == 'h' ? FLAG_HELP : (Flag)(code - FIRST_FLAG);
            options->given[flag] = true;
            if (!read_value(flag, optarg, options, complaint))
                return false;
        } else if (optopt >= FIRST_FLAG) {
            return refuse_form((Flag)(optopt - FIRST_FLAG), complaint);
        } else {
            return refuse_unknown(argument, complaint);
        }
    }
    for (; optind < count; optind++) /* those after -- */
        if (!read_operand(arguments[optind], options, complaint))
            return false;
    return true;
}

bool options_write_to(const Options *options, const char *ending)
{
    const char *own = options->output ? strrchr(options->output, '.') : NULL;
    return own && strcasecmp(own, ending) == 0;
}

bool options_print_fit(const Options *options)
{
    const bool *given = options->given;
    return options->command == COMMAND_RUN && given[FLAG_FIT] && !given[FLAG_TABLE] &&
           !given[FLAG_MEASURE] && !given[FLAG_EVERY] && options->unknowns.count == 0;
}

static bool check_lab(const Options *options, Buffer *complaint)
{
    const bool *given = options->given;
    if (options->table == TABLE_RESIDUALS &&
        (given[FLAG_UNTIL] || given[FLAG_WHEN] || given[FLAG_EVERY]))
        buffer_add(complaint, "the measurements choose the times of the residuals, so leave out "
                              "--until, --when and --every; 'keep' in the scene chooses rows");
    else if (options_print_fit(options) && (given[FLAG_UNTIL] || given[FLAG_WHEN]))
        buffer_add(complaint, "the measurements say where a fit stops, so leave out --until and "
                              "--when; 'keep' in the scene chooses rows");
    else if (given[FLAG_DATA] && given[FLAG_KIOSK])
        buffer_add(complaint, "a kiosk opens no table, so leave out --data");
    else
        return true;
    return false;
}

static bool check_question(const Options *options, Buffer *complaint)
{
    const bool *given = options->given;
    if (given[FLAG_SWEEP] && (options->unknowns.count > 1 || given[FLAG_GOAL]))
        buffer_add(complaint,
                   "--sweep takes one parameter, and goes with neither --solve nor --goal");
    else if (!given[FLAG_SWEEP] && options->unknowns.count != options->goals.count)
        buffer_add(complaint, "give one --goal for each --solve, like --solve u --goal 'A.x = 30'");
    else if (given[FLAG_POINTS] &&
             (!given[FLAG_SWEEP] || options->points != floor(options->points)))
        buffer_add(complaint, "--points takes a whole number, and goes with --sweep");
    else if (options->unknowns.count > 0 && (given[FLAG_EVERY] || given[FLAG_TABLE]))
        buffer_add(
            complaint,
            "a solve or a sweep prints one row for each run, so leave out --every and --table");
    else
        return true;
    return false;
}

static bool check_lesson(const Options *options, Buffer *complaint)
{
    const bool *given = options->given;
    if (options->step != floor(options->step))
        buffer_add(complaint, "--step takes a whole number");
    else if (given[FLAG_STEP] && (given[FLAG_AT] || given[FLAG_WHEN]))
        buffer_add(complaint, "--step chooses the moment, so leave out --at and --when");
    else if (options_write_to(options, ".html") &&
             (given[FLAG_STEP] || given[FLAG_AT] || given[FLAG_WHEN] || given[FLAG_PANEL]))
        buffer_add(complaint, "a worksheet has the whole lesson, so leave out --step, --at, --when "
                              "and --panel");
    else if (given[FLAG_PLAY] && (given[FLAG_PAUSED] || given[FLAG_STEP]))
        buffer_add(complaint, "--play goes with neither --paused nor --step");
    else if (options->answers && options->command == COMMAND_PLAY && !options->share)
        buffer_add(complaint,
                   "--answers goes with --share, so that the class can see the questions");
    else if (given[FLAG_SHARED_ACCOUNT] && !options->answers)
        buffer_add(complaint, "--shared-account goes with --answers");
    else
        return true;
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
    if (options->command == COMMAND_WATCH && !options->scene)
        buffer_add(complaint, "name the file that the teacher shares: carom watch FILE");
    else if (options->share && options->given[FLAG_KIOSK])
        buffer_add(complaint, "a kiosk writes no file, so it cannot share");
    else if (needs_scene && !options->scene)
        buffer_printf(complaint, "name a scene file or a lesson: carom %s", command->usage);
    else if (options->command == COMMAND_RUN && !options->given[FLAG_UNTIL] &&
             !options->given[FLAG_WHEN] && options->table != TABLE_RESIDUALS &&
             !options_print_fit(options))
        buffer_printf(complaint, "say when to stop with --until or --when: carom %s",
                      command->usage);
    else if (options->command == COMMAND_RECORD && !options_write_to(options, ".svg") &&
             !options_write_to(options, ".cast"))
        buffer_add(complaint, "record needs --output and a name that ends in .svg or .cast");
    else if (options->command == COMMAND_DRAW && options->output &&
             !options_write_to(options, ".svg") && !options_write_to(options, ".html"))
        buffer_add(complaint, "draw's --output takes a name that ends in .svg, or in .html for a "
                              "worksheet; for text, leave it out");
    else if (options->given[FLAG_MEASURE] && options->given[FLAG_TABLE])
        buffer_add(complaint, "--measure takes the place of a table, so leave out --table");
    else if (options->digits != floor(options->digits))
        buffer_add(complaint, "--digits takes a whole number");
    else
        return check_question(options, complaint) && check_lab(options, complaint) &&
               check_lesson(options, complaint);
    return false;
}

bool options_read(int count, char *const *arguments, Options *options, Buffer *complaint)
{
    *options = (Options){
        .terminal = {.fps = 30}, .max_impacts = 1e9, .history_mib = 64, .columns = 80, .rows = 24};
    if (!read_arguments(count, arguments, options, complaint))
        return false;
    options->plays_at_once = options->given[FLAG_PLAY] || !options->scene;
    options->terminal.mouse = options->given[FLAG_MOUSE];
    options->terminal.kiosk = options->given[FLAG_KIOSK];
    return options->given[FLAG_HELP] || options->given[FLAG_VERSION] ||
           check_combination(options, complaint);
}

void options_free(Options *options)
{
    buffer_free(&options->overrides);
    ARRAY_FREE(options->measures);
    ARRAY_FREE(options->unknowns);
    ARRAY_FREE(options->goals);
    ARRAY_FREE(options->fitted);
}
