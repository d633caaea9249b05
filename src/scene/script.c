#include "scene/script.h"

#include <string.h>

Script *script_create(void)
{
    Script *script = malloc(sizeof *script);
    if (script)
        *script = (Script){.users = 1, .start = scene_empty(), .catalogue = scene_empty()};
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
    buffer_free(&script->lines);
    scene_free(&script->catalogue);
    free(script);
}

size_t script_add_change(Script *script, double time, const Cursor *statement)
{
    const Spot spot = statement->spot;
    const size_t start = script->lines.length;
    const Change change = {time, start, start + (size_t)(spot.at - spot.line_start),
                           line_of_spot(spot)};
    buffer_add_bytes(&script->lines, spot.line_start, strcspn(spot.line_start, "\n"));
    buffer_add(&script->lines, "\n");
    if (script->lines.failed || !ARRAY_PUSH(script->changes, change))
        return SIZE_MAX;
    size_t index = script->changes.count - 1;
    for (; index > 0 && script->changes.items[index - 1].time > time; index--)
        script->changes.items[index] = script->changes.items[index - 1];
    script->changes.items[index] = change;
    return index;
}

Cursor script_cursor(const Script *script, size_t index, const Scene *scene, Report *report)
{
    const Change *change = &script->changes.items[index];
    const char *lines = script->lines.bytes;
    return (Cursor){{change->line % OVERRIDE_LINE, change->line >= OVERRIDE_LINE,
                     &lines[change->line_start], &lines[change->statement]},
                    report,
                    scene};
}

void script_remove_change(Script *script, size_t index)
{
    for (script->changes.count--; index < script->changes.count; index++)
        script->changes.items[index] = script->changes.items[index + 1];
}
