#include "app/history/sweep.h"

#include <string.h>

enum { USUAL_POINTS = 61, MOST_STEPS = 200 };

/* Moving the swept parameter's own slider only moves the mark on the curve. */
static void write_source(const char *text, const char *name, Buffer *source)
{
    Cursor line = cursor_on(text, NULL, NULL);
    do {
        Cursor words = line;
        if (!cursor_accept_word(&words, "let") || !span_equals(cursor_name(&words, false), name))
            buffer_add_bytes(source, line.spot.at, strcspn(line.spot.at, "\n") + 1);
    } while (cursor_next_line(&line));
}

static bool begin(Question *question, const Curves *curves, const Scene *scene,
                  const Parameter *parameter)
{
    Report report = {.count = 0};
    Cursor name = cursor_on(scene_string(scene, parameter->name), scene, &report);
    const SliderRange range = slider_range(parameter);
    const bool has_steps = (range.max - range.min) / parameter->step <= MOST_STEPS;
    question->experiment.ending = curves->ending;
    for (size_t i = 0; i < curves->count; i++)
        ARRAY_PUSH(question->experiment.measures, curves->texts[i]);
    return experiment_read_unknown(&question->experiment, &name) &&
           question_begin_sweep(question, scene, has_steps ? 0 : USUAL_POINTS, &report);
}

bool sweep_write_scene(Timeline *timeline, Experiment *experiment, Report *report)
{
    Buffer text = {0};
    if (edits_write(&timeline->edits, &timeline->original, timeline->script, WRITE_ALL, &text,
                    report))
        source_leave_out_rows(buffer_text(&text), &experiment->text);
    buffer_free(&text);
    return report->errors == 0;
}

static void refresh(Sweep *sweep, Timeline *timeline)
{
    const Curves *curves = &timeline->trace.curves;
    const Scene *scene = &timeline->script->start;
    const Parameter *parameter = &scene->parameters.items[curves->parameter];
    Question question = question_empty();
    Buffer source = {0};
    if (sweep_write_scene(timeline, &question.experiment, &(Report){.count = 0}))
        write_source(question.experiment.text.bytes, scene_string(scene, parameter->name), &source);
    if (strcmp(buffer_text(&source), buffer_text(&sweep->source)) == 0) {
        question_free(&question);
        buffer_free(&source);
        return;
    }
    question_free(&sweep->question);
    buffer_free(&sweep->source);
    sweep->is_busy = begin(&question, curves, scene, parameter);
    sweep->question = question;
    sweep->source = source;
}

bool sweep_work(Sweep *sweep, Timeline *timeline)
{
    const size_t version = edits_version(&timeline->edits);
    if (timeline->trace.curves.count == 0 || !timeline->trace.curves.is_sweep)
        return sweep->is_busy = false;
    if (version != sweep->edits_version) {
        sweep->edits_version = version;
        refresh(sweep, timeline);
    }
    sweep->is_busy =
        sweep->is_busy && question_work(&sweep->question, TIMELINE_WORK_SLICE) == QUESTION_PENDING;
    return sweep->is_busy;
}

void lab_work_refresh(LabWork *work, Timeline *timeline, TableFiles files, Report *report)
{
    const Script *script = timeline->script;
    const size_t version = edits_version(&timeline->edits);
    if (version == work->edits_version || script->lab.count == 0)
        return;
    work->edits_version = version;
    if (!work->has_table && !source_read(script, files, &work->table, report))
        table_free(&work->table);
    work->has_table = true;
    lab_run_free(&work->run);
    experiment_free(&work->experiment);
    /* Where no file may be opened, a scene that names one plays without its measurements. */
    work->is_busy = (work->table.lines.count > 0 || !source_statement(script)) &&
                    lab_open(&work->lab, script, &work->table, report) &&
                    sweep_write_scene(timeline, &work->experiment, report);
    lab_run_begin(&work->run, &work->lab, &work->experiment, (Values){{0}},
                  lab_all_rows(&work->lab, true), INFINITY);
}

TrialStatus lab_work_compare(LabWork *work)
{
    const TrialStatus status =
        work->is_busy ? lab_run_work(&work->run, TIMELINE_WORK_SLICE) : TRIAL_DONE;
    work->is_busy = status == TRIAL_PENDING;
    return status;
}

void lab_work_end_fit(LabWork *work)
{
    if (work->fit)
        fit_free(work->fit);
    free(work->fit);
    work->fit = NULL;
}

void sweep_free(Sweep *sweep)
{
    LabWork *work = &sweep->lab;
    question_free(&sweep->question);
    buffer_free(&sweep->source);
    lab_work_end_fit(work);
    lab_run_free(&work->run);
    experiment_free(&work->experiment);
    lab_free(&work->lab);
    table_free(&work->table);
    memset(sweep, 0, sizeof *sweep);
}
