#include "app/guide/plan.h"

#include "app/commands/view.h"
#include "app/guide/do_lines.h"
#include "app/state/layout.h"

static void foresee(const Statement *line, Showing *showing)
{
    const Action *action = do_line_action(line, &(Line){""});
    if (line->action == DO_SHOW)
        showing->shown |= line->values.items[0].choice;
    else if (line->action == DO_HIDE)
        showing->shown &= ~line->values.items[0].choice;
    else if (!action && strncmp(line->text.start, "plot ", 5) == 0)
        showing->shown |= show_bit(SHOW_PLOT);
    else if (action && action->run == viewing_toggle)
        showing->shown ^= show_bit((Show)action->argument);
    else if (action == action_named("full-graph"))
        showing->fills_screen = !showing->fills_screen;
}

Plan plan_lesson(const App *app)
{
    const Script *script = app->player.timeline.script;
    Showing showing = {.shown = script->start.settings.shown};
    ShowSet shown[MOST_PLANNED];
    size_t count = 0;
    for (; count < script->step_count && count < MOST_PLANNED; count++) {
        const Step step = script_step(script, count + 1);
        for (size_t cue = step.text; cue < step.end; cue++)
            if (script->cues.items[cue]->keyword.type == KEYWORD_DO)
                foresee(script->cues.items[cue], &showing);
        if (step.goal != 0 && script->start.parameters.count > 0)
            showing.shown |= show_bit(SHOW_SLIDERS);
        shown[count] = showing.shown & ~(showing.fills_screen ? panels_among(showing.shown) : 0);
    }
    return count > 0 ? layout_plan(app, shown, count) : (Plan){.is_made = true};
}
