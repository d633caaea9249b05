#include "app/guide/plan.h"

#include "app/commands/view.h"
#include "app/guide/do_lines.h"
#include "app/state/layout.h"

static void foresee(const DoLine *do_line, Showing *showing)
{
    const Action *action = do_line->kind == DO_ACTION ? do_line->action : NULL;
    if (do_line->kind == DO_SHOW)
        showing->shown |= do_line->shows;
    else if (do_line->kind == DO_HIDE)
        showing->shown &= ~do_line->shows;
    else if (do_line->kind == DO_STATEMENT && strncmp(do_line->text.text, "plot ", 5) == 0)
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
        for (size_t cue = step.text; cue < step.end; cue++) {
            DoLine do_line;
            /* Only the first words matter, so what a moment names need not be there. */
            if (script->cues.items[cue].kind == CUE_DO &&
                do_line_read(script_cue(script, cue, &script->start, &(Report){.count = 0}),
                             &do_line))
                foresee(&do_line, &showing);
        }
        if (step.goal != 0 && script->start.parameters.count > 0)
            showing.shown |= show_bit(SHOW_SLIDERS);
        shown[count] = showing.shown & ~(showing.fills_screen ? panels_among(showing.shown) : 0);
    }
    return count > 0 ? layout_plan(app, shown, count) : (Plan){.is_made = true};
}
