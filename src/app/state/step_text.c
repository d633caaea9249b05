#include "app/state/step_text.h"

#include "render/subject/braces.h"

#include <string.h>

void step_text(const App *app, Buffer *text)
{
    const Script *script = app->player.timeline.script;
    const size_t step = app->guide.step;
    Report ignored = {.count = 0};
    if (step == 0)
        return;
    if (app->showing.lacks_moment) {
        buffer_add(text, "What this step waits for does not happen in the scene as it is now.");
        return;
    }
    Cursor cursor =
        script_cue(script, script_find_step(script, step), &script->catalogue, &ignored);
    if (app->guide.is_busy && step > 1)
        cursor =
            script_cue(script, script_find_step(script, step - 1), &script->catalogue, &ignored);
    if (app->guide.is_busy && strchr(cursor.spot.at, '{')) {
        buffer_add(text, "Watch.");
        return;
    }
    braces_fill(cursor, &app->player.shown, &app->scales, text);
}
