#include "scene/model/script.h"

#include <string.h>

Script *script_create(void)
{
    Script *script = malloc(sizeof *script);
    if (!script)
        return NULL;
    *script = (Script){.users = 1, .start = scene_empty(), .catalogue = scene_empty()};
    script->start.readouts = &script->readouts;
    return script;
}

void script_release(Script *script)
{
    if (!script || --script->users > 0)
        return;
    buffer_free(&script->text);
    buffer_free(&script->overrides);
    scene_free(&script->start);
    ARRAY_FREE(script->changes);
    ARRAY_FREE(script->responses);
    ARRAY_FREE(script->events);
    ARRAY_FREE(script->readouts);
    buffer_free(&script->lines);
    scene_free(&script->catalogue);
    ARRAY_FREE(script->cues);
    buffer_free(&script->cue_lines);
    free(script);
}

static Change keep_line(Script *script, double time, Spot spot)
{
    const size_t start = script->lines.length;
    buffer_add_bytes(&script->lines, spot.line_start, strcspn(spot.line_start, "\n"));
    buffer_add(&script->lines, "\n");
    return (Change){time, start, start + (size_t)(spot.at - spot.line_start), line_of_spot(spot),
                    0};
}

bool script_add_response(Script *script, const Cursor *statement)
{
    const Change response = keep_line(script, NAN, statement->spot);
    return !script->lines.failed && ARRAY_PUSH(script->responses, response);
}

size_t script_add_change(Script *script, double time, const Cursor *statement)
{
    const Change change = keep_line(script, time, statement->spot);
    if (script->lines.failed || !ARRAY_PUSH(script->changes, change))
        return SIZE_MAX;
    size_t index = script->changes.count - 1;
    for (; index > 0 && script->changes.items[index - 1].time > time; index--)
        script->changes.items[index] = script->changes.items[index - 1];
    script->changes.items[index] = change;
    return index;
}

Cursor script_cursor(const Script *script, const Change *change, const Scene *scene, Report *report)
{
    const char *lines = script->lines.bytes;
    return (Cursor){{change->line % OVERRIDE_LINE, change->line >= OVERRIDE_LINE,
                     &lines[change->line_start], &lines[change->statement]},
                    report,
                    scene,
                    .is_timed = true};
}

void script_add_cue(Script *script, bool is_step, Cursor cursor)
{
    cursor_skip_spaces(&cursor);
    const Spot spot = cursor.spot;
    const size_t start = script->cue_lines.length;
    report_needs_format(cursor.report, 2);
    if (cursor_peek(&cursor) == '\0') {
        report_error(cursor.report, spot,
                     is_step ? "a step needs some text"
                             : "expected an action, such as 'show forces'");
    } else if (!is_step && script->step_count == 0) {
        report_error(cursor.report, spot, "'do' belongs to the step above it, and there is none");
    } else if (script->cues.count >= SCRIPT_MOST_CUES) {
        report_error(cursor.report, spot, "this passes the limit of %d steps and actions",
                     SCRIPT_MOST_CUES);
    } else {
        const Cue cue = {is_step, start, start + (size_t)(spot.at - spot.line_start),
                         line_of_spot(spot)};
        buffer_add_bytes(&script->cue_lines, spot.line_start, strcspn(spot.line_start, "\n"));
        buffer_add_bytes(&script->cue_lines, "", 1);
        if (script->cue_lines.failed || !ARRAY_PUSH(script->cues, cue))
            report_out_of_memory(cursor.report);
        else
            script->step_count += is_step;
    }
}

Cursor script_cue(const Script *script, size_t index, const Scene *scene, Report *report)
{
    const Cue *cue = &script->cues.items[index];
    const char *lines = script->cue_lines.bytes;
    return (Cursor){{cue->line % OVERRIDE_LINE, cue->line >= OVERRIDE_LINE, &lines[cue->line_start],
                     &lines[cue->text]},
                    report,
                    .scene = scene};
}

size_t script_find_step(const Script *script, size_t step)
{
    size_t index = 0;
    for (size_t passed = 0; index < script->cues.count; index++)
        if (script->cues.items[index].is_step && ++passed == step)
            break;
    return index;
}
