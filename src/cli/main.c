/* carom: reads the command line and the scene, and hands over to a command. */
#include "base/number.h"
#include "base/unicode.h"
#include "cli/commands.h"
#include "scene/files/load.h"
#include "scene/files/save.h"
#include "scene/run/run.h"
#include "scene/text/decode.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>

static const char TABLE_SCENE[] = "title Measurements\n"
                                  "note To give this table a model, write a scene with a data line "
                                  "that names it, and a line like: match A.y = [2]\n"
                                  "data \"%s\"\n";

/* A scene with its measurements. It must not be moved. */
typedef struct {
    Model model;
    DataTable table;
    Lab lab;
    Report report;
    Buffer text;     /* of the source, if that is what is to be shown */
    Line scene_name; /* a name for a table's scene, so that saving does not overwrite the table */
} Loaded;

/* A file of particles is rows of numbers too, but has no headings, and more columns than most. */
static bool may_be_table(const char *name, const Buffer *bytes)
{
    if (!has_ending(name, ".txt") && !has_ending(name, ".dat"))
        return has_ending(name, ".csv") || has_ending(name, ".tsv") || has_ending(name, ".xlsx") ||
               has_ending(name, ".ods");
    DataTable table = {.has_commas_between = false};
    const bool is_table = table_read_file(bytes, name, &table, (Spot){0}, &(Report){.count = 0}) &&
                          table.columns.count > 1 && table.lines.count > 1 &&
                          (table.columns.items[1].heading[0] || table.columns.count < 6);
    table_free(&table);
    return is_table;
}

static bool can_be_quoted(const char *path)
{
    return !strpbrk(path, "\"\n\r") && !strstr(path, "\u201c") && !strstr(path, "\u201d");
}

/* The path is made absolute, since a scene's paths start from its own folder. */
static void add_data_statement(void)
{
    const char *path = options.data.given;
    char *absolute = realpath(path, NULL);
    if (!absolute)
        fail("%s: %s", path, strerror(errno));
    if (!can_be_quoted(absolute))
        fail("%s: a table's path can have no quotation mark or line break in it", path);
    buffer_printf(&options.overrides, "data \"%s\"\n", absolute);
    free(absolute);
}

static bool load_measurements(Loaded *loaded)
{
    const Script *script = loaded->model.script;
    const Statement *file = source_statement(script);
    if (options.terminal.kiosk && file) {
        report_warning(
            &loaded->report, file->spot,
            "a kiosk opens no file that a scene names; type the table in 'row' lines instead");
        return true;
    }
    const TableFiles files = {files_origin(options.scene) == ORIGIN_FILE ? options.scene : "",
                              FILE_STORAGE.exists, FILE_STORAGE.read};
    return source_read(script, files, &loaded->table, &loaded->report) &&
           lab_open(&loaded->lab, script, &loaded->table, &loaded->report);
}

static bool shows_source(void)
{
    bool has_flag = false;
    for (const FlagInfo *flag = FLAGS; flag->name; flag++)
        has_flag |= flag->argument->given && flag->argument != &options.max_impacts;
    return options.command == COMMAND_SHOW && !has_flag;
}

/* Prints every error and warning. For a table that is no scene, it loads a scene that shows it. */
static bool load(Loaded *loaded)
{
    const char *name = options.scene;
    Report *report = &loaded->report;
    Buffer bytes = {0};
    Buffer why = {0};
    if (!files_read(name, &bytes, &why))
        fail("%s", buffer_text(&why));
    const char *overrides = buffer_text(&options.overrides);
    const char *own_name = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    bool is_table = can_be_quoted(own_name) && may_be_table(name, &bytes);
    if (shows_source())
        decode_text(&bytes, &loaded->text);
    bool is_loaded = model_load(&bytes, overrides, &loaded->model, report);
    is_table &= !is_loaded;
    if (is_table) {
        *report = (Report){.count = 0};
        buffer_clear(&loaded->text);
        buffer_printf(&loaded->text, TABLE_SCENE, own_name);
        is_loaded = model_load_text(loaded->text.bytes, overrides, &loaded->model, report);
    }
    is_loaded = is_loaded && app_check(&loaded->model, report) && load_measurements(loaded);
    if (!is_table)
        return print_report(report, files_shown_name(name)) && is_loaded;
    /* The user has never seen the lines of the scene that stands in for the table. */
    for (size_t i = 0; i < report->count; i++)
        complain(report->findings[i].is_warning ? "warning: %s" : "%s", report->findings[i].text);
    loaded->scene_name = line_of("%.*s.scene", (int)(strrchr(name, '.') - name), name);
    options.scene = loaded->scene_name.text;
    return is_loaded;
}

/* The output may be saved in any folder, so the measurements are written into it. */
static void print_state(const Model *model, const Lab *lab)
{
    Buffer text = {0};
    const CaromStatus status = scene_write_state(model, &text);
    if (status != CAROM_OK)
        fail("this state cannot be written as a scene: %s", carom_status_text(status));
    source_carry_rows(lab, &text);
    progress_wipe();
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}

static void show(Loaded *loaded)
{
    if (shows_source() && !loaded->model.scene.from_particles) {
        fputs(buffer_text(&loaded->text), stdout);
    } else if (options.step.given) {
        App *app = create_app(&loaded->model);
        print_state(app_model(app), &loaded->lab);
        app_destroy(app);
    } else {
        runner_advance(&loaded->model, runner_begin(&loaded->model).high, false);
        print_state(&loaded->model, &loaded->lab);
    }
}

/* Runs through the timed changes, since one that would overlap something fails only at its time. */
static void check_changes(Model *model, Report *report)
{
    enum { MOST_SLICES = 1000 };
    for (size_t slices = 0; model_next_change(model) < INFINITY; slices++) {
        if (slices > MOST_SLICES + model->changes_made) {
            complain(
                "warning: the changes after t=%s were not tried, since it takes long to get there",
                number_brief(model_time(model), 6).text);
            return;
        }
        const CaromStatus status = model_advance(model, model_next_change(model), RUNNER_SLICE);
        if (status != CAROM_OK && status != CAROM_PENDING) {
            model_explain(model, report);
            need_memory(report->errors > 0);
            return;
        }
    }
}

static bool check(Model *model)
{
    enum { MOST_SLICES = 200000 };
    Report report = {.count = 0};
    check_changes(model, &report);
    if (report.errors == 0 && model->script->step_count > 0) {
        Model start;
        need_memory(model_start(model->script, &start));
        App *app = create_app(&start);
        app_go_to_step(app, model->script->step_count, MOST_SLICES, &report);
        app_destroy(app);
    }
    return print_report(&report, files_shown_name(options.scene));
}

static void run_on_model(Loaded *loaded)
{
    const Command command = options.command;
    Model *model = &loaded->model;
    measures_split_points(&model->script->final_scene);
    if (options.fit.given)
        options.fit_result = fit_model(model, &loaded->table);
    if (options_ask_question())
        answer_question(model);
    if (command == COMMAND_PLAY)
        play_in_terminal(model, &loaded->report);
    else if (command == COMMAND_SHOW)
        show(loaded);
    else if (command == COMMAND_DRAW && options_write_to(".html"))
        draw_worksheet(model);
    else if (command == COMMAND_DRAW)
        draw_figure(model);
    else if (command == COMMAND_RECORD)
        record_animation(model);
    else if (options.table.number == TABLE_RESIDUALS)
        print_residuals(&loaded->lab, model);
    else if (!options_print_fit() && !options_ask_question())
        print_table(model);
}

/* False if the scene has errors. That is no cause to exit, since a folder is checked whole. */
static bool run_on_scene(void)
{
    Loaded loaded = {.text = {0}};
    bool is_valid = load(&loaded);
    if (is_valid && options.command == COMMAND_CHECK)
        is_valid = check(&loaded.model);
    else if (is_valid)
        run_on_model(&loaded);
    buffer_free(&loaded.text);
    lab_free(&loaded.lab);
    table_free(&loaded.table);
    model_free(&loaded.model);
    return is_valid;
}

/* A folder is checked scene by scene, and is played as a menu with the first lesson behind it. */
static bool run_on_scene_or_folder(void)
{
    if (options.command == COMMAND_PLAY || options.command == COMMAND_CHECK)
        options.folder = folder_read(options.scene);
    if (options.folder.count > 0)
        options.scene = LESSONS[0].name;
    if (options.folder.count == 0 || options.command == COMMAND_PLAY)
        return run_on_scene();
    bool is_valid = true;
    for (size_t i = 0; i < options.folder.count; i++) {
        options.scene = options.folder.items[i].path;
        is_valid &= run_on_scene();
    }
    return is_valid;
}

static bool run_command(bool has_unicode)
{
    const Command command = options.command;
    /* Tables need only ASCII, but every picture is put together in Unicode. */
    if (!has_unicode && (command == COMMAND_PLAY || command == COMMAND_WATCH ||
                         command == COMMAND_DRAW || command == COMMAND_RECORD))
        fail("this system lacks the locale C.UTF-8, which Carom needs for drawing; copy "
             "/usr/lib/locale/C.utf8 from another machine");
    if (!has_unicode)
        complain(
            "warning: this system lacks the locale C.UTF-8, so only ASCII text is read correctly");
    if (options.when.values.count > 1)
        complain("warning: only the last --when counts; to wait for one thing and then another, "
                 "write --when 'A.y = 0 then A.vy = 0'");
    if (options.data.given)
        add_data_statement();
    if (command == COMMAND_LIST) {
        /* Scripts know the column where a title starts, so a longer name may not move it. */
        for (size_t i = 0; i < LESSON_COUNT; i++)
            printf("%-12s %s\n", LESSONS[i].name, LESSONS[i].title);
    } else if (command == COMMAND_WATCH) {
        Model model; /* an empty scene, until the teacher's arrives */
        Report report = {.count = 0};
        need_memory(model_load_text("title Carom", "", &model, &report));
        play_in_terminal(&model, &report);
    } else {
        return run_on_scene_or_folder();
    }
    return true;
}

int main(int count, char **arguments)
{
    /* A file size limit then fails the write, and is reported like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    const bool has_unicode = unicode_start();
    options_read(count, arguments);
    bool is_done = true;
    if (options.help.given)
        print_help();
    else if (options.version.given)
        puts("carom " CAROM_VERSION);
    else
        is_done = run_command(has_unicode);
    output_finish();
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
