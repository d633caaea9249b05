#include "app/state/step_text.h"

#include "scene/expressions/typed.h"

#include <string.h>

static void add_value(const App *app, const Expression *expression, Buffer *text)
{
    enum { DIGITS = 4 };
    static const double ROUNDING = 1e-12; /* of the numbers that went into it */
    const Evaluation result = expression_evaluate(expression, &app->player.shown);
    const double value = fabs(result.value) < ROUNDING * result.scale
                             ? 0
                             : scales_tidy(&app->scales, result.value, expression->unit.text);
    buffer_add(text, isfinite(value) ? number_brief(value, DIGITS).text : "-");
}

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
    while (cursor_peek(&cursor) != '\0') {
        const char *start = cursor.spot.at;
        Expression expression;
        if (parse_braces(&cursor, &expression)) {
            add_value(app, &expression, text);
        } else {
            cursor_step(&cursor);
            buffer_add_bytes(text, start, (size_t)(cursor.spot.at - start));
        }
    }
}
