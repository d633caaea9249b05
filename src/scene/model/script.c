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
    return (Cursor){
        spot_of_line(change->line, &lines[change->line_start], &lines[change->statement]), report,
        scene, .is_timed = true};
}
