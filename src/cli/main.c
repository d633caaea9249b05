/* carom: reads the command line and the scene, and hands over to a command. */
#include "app/app.h"
#include "base/number.h"
#include "base/unicode.h"
#include "cli/figures.h"
#include "cli/files.h"
#include "cli/lab.h"
#include "cli/output.h"
#include "cli/play.h"
#include "cli/runner.h"
#include "cli/tables.h"
#include "cli/worksheet.h"
#include "lessons/lessons.h"
#include "scene/files/load.h"
#include "scene/files/moment.h"
#include "scene/run/changes.h"
#include "scene/text/decode.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

/* Scripts know the column where a title starts, so a longer name may not move it for the rest. */
static ExitStatus list_lessons(void)
{
    for (size_t i = 0; i < LESSON_COUNT; i++)
        printf("%-12s %s\n", LESSONS[i].name, LESSONS[i].title); /* the names are ASCII */
    return output_finish();
}

/* It may be saved anywhere, so it carries its measurements. */
static ExitStatus print_state(const Model *model, const Lab *lab)
{
    Buffer text = {0};
    const CaromStatus status = scene_write_state(model, &text);
    source_carry_rows(lab, &text);
    if (status == CAROM_OK)
        return output_text(&text);
    buffer_free(&text);
    return fail("this state cannot be written as a scene: %s", carom_status_text(status));
}

static ExitStatus show_step(Model *model, const Lab *lab, const Options *options)
{
    App *app = screens_create_app(model, options);
    const ExitStatus status =
        screens_go_to_step(app, options) ? print_state(app_model(app), lab) : EXIT_FAILED;
    app_destroy(app);
    return status;
}

static ExitStatus show_state(Model *model, const Lab *lab, const Options *options)
{
    Runner runner;
    if (!runner_begin(&runner, model, options) ||
        runner_advance(&runner, model, runner.end, false) != CAROM_OK)
        return EXIT_FAILED;
    runner_end(&runner);
    return print_state(model, lab);
}

/* Whether a timed change has room shows only when its time comes. */
static ExitStatus check_changes(Model *model, const Options *options)
{
    enum { MOST_SLICES = 1000 };
    Runner runner;
    CaromStatus status = CAROM_PENDING;
    if (!runner_begin(&runner, model, options))
        return EXIT_FAILED;
    for (size_t slices = 0; model_next_change(model) < INFINITY; slices++) {
        if (slices > MOST_SLICES + model->changes_made) {
            fail("warning: the changes after t=%s were not tried, since it takes long to get there",
                 number_brief(model_time(model), 6).text);
            break;
        }
        if (status == CAROM_OK || status == CAROM_PENDING)
            status = model_advance(model, model_next_change(model), RUNNER_WORK_SLICE);
        else
            return runner_explain(&runner, model);
    }
    return EXIT_DONE;
}

static ExitStatus check_steps(const Model *model, const Options *options)
{
    enum { MOST_SLICES = 200000 };
    Report report = {.count = 0};
    Model start;
    if (model->script->step_count == 0)
        return EXIT_DONE;
    model_start(model->script, &start);
    App *app = screens_create_app(&start, options);
    app_go_to_step(app, model->script->step_count, MOST_SLICES, &report);
    app_destroy(app);
    return output_report(&report, files_shown_name(options->scene));
}

/* The user has never seen the lines of the scene that stands in for it. */
static void report_on_table(Options *options, const Report *report)
{
    for (size_t i = 0; i < report->count; i++)
        fail(report->findings[i].is_warning ? "warning: %s" : "%s", report->findings[i].text);
    options->stand_in =
        line_of("%.*s.scene", (int)(strrchr(options->scene, '.') - options->scene), options->scene);
    options->scene = options->stand_in.text;
}

/* Prints every error and warning. `text`, unless NULL, gets the decoded source. */
static bool load(Options *options, Model *model, LabData *data, Report *report, Buffer *text)
{
    Buffer bytes = {0};
    Buffer message = {0};
    bool loaded = files_read(options->scene, &bytes, &message);
    if (loaded) {
        const bool is_table = lab_stand_in_for_table(options->scene, &bytes);
        if (text)
            decode_text(&bytes, text);
        loaded = model_load(&bytes, buffer_text(&options->overrides), model, report) &&
                 app_check(model, report) && lab_load(data, model, options, report);
        if (is_table)
            report_on_table(options, report);
        else
            output_report(report, files_shown_name(options->scene));
    } else {
        fail("%s", buffer_text(&message));
    }
    buffer_free(&bytes);
    buffer_free(&message);
    return loaded;
}

static ExitStatus run_on_model(Model *model, LabData *data, Options *options, const Report *report)
{
    if (options->given[FLAG_FIT] &&
        lab_fit(data, model, options, &options->fit_result) != EXIT_DONE)
        return EXIT_FAILED;
    if (options_print_fit(options))
        return EXIT_DONE;
    if (options->unknowns.count > 0 && options->command == COMMAND_RUN)
        return solutions_print(model, options);
    if (options->unknowns.count > 0 && solutions_apply(model, options) != EXIT_DONE)
        return EXIT_FAILED;
    switch (options->command) {
    case COMMAND_PLAY:
    case COMMAND_WATCH:
        return play_in_terminal(model, options, report);
    case COMMAND_SHOW:
        return (options->given[FLAG_STEP] ? show_step : show_state)(model, &data->lab, options);
    case COMMAND_RUN:
        return options->table == TABLE_RESIDUALS ? lab_print_residuals(data, model, options)
                                                 : tables_print(model, options);
    case COMMAND_DRAW:
        return (options_write_to(options, ".html") ? worksheet_make : still_draw)(model, options);
    case COMMAND_RECORD:
        return recording_make(model, options);
    case COMMAND_CHECK:
        return check_changes(model, options) == EXIT_DONE ? check_steps(model, options)
                                                          : EXIT_FAILED;
    case COMMAND_LIST:
    case COMMAND_COUNT:
        break;
    }
    return EXIT_DONE;
}

static ExitStatus run_on_scene(Options *options)
{
    const bool wants_text = options->command == COMMAND_SHOW && !options->given[FLAG_AT] &&
                            !options->condition && !options->given[FLAG_SET] &&
                            !options->given[FLAG_SOLVE] && !options->given[FLAG_STEP] &&
                            !options->given[FLAG_FIT] && !options->data;
    Model model = {0};
    LabData *data = xcalloc(1, sizeof *data);
    Report report = {.count = 0};
    Buffer text = {0};
    ExitStatus status = EXIT_DONE;
    if (!load(options, &model, data, &report, wants_text ? &text : NULL))
        status = EXIT_FAILED;
    else if (wants_text && !model.scene.from_particles)
        status = output_text(&text);
    else
        status = run_on_model(&model, data, options, &report);
    buffer_free(&text);
    lab_unload(data);
    free(data);
    model_free(&model);
    return status;
}

static ExitStatus check_folder(Options *options, const Folder *folder)
{
    ExitStatus status = EXIT_DONE;
    for (size_t i = 0; i < folder->lessons.count; i++) {
        options->scene = folder->lessons.items[i].path;
        status = run_on_scene(options) == EXIT_DONE ? status : EXIT_FAILED;
    }
    return status;
}

/* The first lesson lies behind the menu. */
static ExitStatus play_folder(Options *options, const Folder *folder)
{
    options->scene = LESSONS[0].name;
    options->own_lessons = folder->lessons.items;
    options->own_lesson_count = folder->lessons.count;
    return run_on_scene(options);
}

static ExitStatus run_on_folder(Options *options)
{
    Folder folder;
    Buffer why = {0};
    ExitStatus status = EXIT_FAILED;
    if (!folder_read(options->scene, &folder, &why))
        fail("%s", buffer_text(&why));
    else
        status = (options->command == COMMAND_CHECK ? check_folder : play_folder)(options, &folder);
    buffer_free(&why);
    folder_free(&folder);
    return status;
}

/* An empty scene stands in until the teacher's arrives. */
static ExitStatus watch(const Options *options)
{
    Model model;
    Report report = {.count = 0};
    model_load_text("title Carom", "", &model, &report);
    return play_in_terminal(&model, options, &report);
}

static ExitStatus run_command(Options *options)
{
    Buffer text = {0};
    if (options->data && !lab_add_override(options->data, &options->overrides))
        return EXIT_FAILED;
    if (options->given[FLAG_HELP]) {
        usage_write_help(&text);
        return output_text(&text);
    }
    if (options->given[FLAG_VERSION]) {
        buffer_add(&text, "carom " CAROM_VERSION "\n");
        return output_text(&text);
    }
    if (options->has_second_condition)
        fail("warning: only the last --when counts; to wait for one thing and then another, write "
             "--when 'A.y = 0 then A.vy = 0'");
    if (options->command == COMMAND_LIST)
        return list_lessons();
    if (options->command == COMMAND_WATCH)
        return watch(options);
    if (!options->scene)
        options->scene = LESSONS[0].name;
    if ((options->command == COMMAND_PLAY || options->command == COMMAND_CHECK) &&
        folder_is_named(options->scene))
        return run_on_folder(options);
    return run_on_scene(options);
}

/* Tables need only ASCII, but every picture is put together in Unicode. */
static ExitStatus run_without_unicode(Options *options)
{
    const bool draws = options->command == COMMAND_PLAY || options->command == COMMAND_WATCH ||
                       options->command == COMMAND_DRAW || options->command == COMMAND_RECORD;
    if (draws && !options->given[FLAG_HELP] && !options->given[FLAG_VERSION])
        return fail("this system lacks the locale C.UTF-8, which Carom needs for drawing; copy "
                    "/usr/lib/locale/C.utf8 from another machine");
    fail("warning: this system lacks the locale C.UTF-8, so only ASCII text is read correctly");
    return run_command(options);
}

int main(int count, char **arguments)
{
    /* A file size limit then fails the write, and is reported like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    const bool has_unicode = unicode_start();
    Options options;
    Buffer complaint = {0};
    ExitStatus status = EXIT_USAGE;
    if (options_read(count, arguments, &options, &complaint)) {
        status = has_unicode ? run_command(&options) : run_without_unicode(&options);
    } else {
        fail("%s", buffer_text(&complaint));
        fputs("'carom --help' lists the commands and options.\n", stderr);
    }
    buffer_free(&complaint);
    options_free(&options);
    return (int)status;
}
