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
        if (!ARRAY_PUSH(question->experiment.measures, curves->texts[i]))
            return false;
    return question_read_unknown(question, &name) &&
           question_begin_sweep(question, scene, has_steps ? 0 : USUAL_POINTS, &report);
}

static void refresh(Sweep *sweep, Timeline *timeline)
{
    const Curves *curves = &timeline->trace.curves;
    const Scene *scene = &timeline->script->start;
    const Parameter *parameter = &scene->parameters.items[curves->parameter];
    Sweep fresh = {question_empty(), .edits_version = sweep->edits_version};
    Buffer *text = &fresh.question.experiment.text;
    if (edits_write(&timeline->edits, &timeline->original, timeline->script, WRITE_ALL, text,
                    &(Report){.count = 0}))
        write_source(text->bytes, scene_string(scene, parameter->name), &fresh.source);
    if (strcmp(buffer_text(&fresh.source), buffer_text(&sweep->source)) == 0) {
        sweep_free(&fresh);
        return;
    }
    fresh.is_busy = begin(&fresh.question, curves, scene, parameter);
    sweep_free(sweep);
    *sweep = fresh;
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

void sweep_free(Sweep *sweep)
{
    question_free(&sweep->question);
    buffer_free(&sweep->source);
    *sweep = (Sweep){.is_busy = false};
}
