#include "app/guide/goal.h"

#include "app/state/step_text.h"
#include "scene/expressions/typed.h"

/* The search has a run of its own from the start, so that it misses nothing between frames. */
static void begin(App *app, GoalWatch *goal)
{
    Script *script = app->player.timeline.script;
    const size_t cue = app_step(app, goal->step).goal;
    Model start;
    search_free(&goal->search);
    goal->met_at = INFINITY;
    goal->is_searching = false;
    if (cue == 0 || !model_start(script, &start))
        return;
    goal->is_searching = search_begin(&goal->search, &start, script->cues.items[cue]->condition,
                                      search_horizon(&start));
    model_free(&start);
}

bool goal_work(App *app)
{
    GoalWatch *goal = &app->quiz.goal;
    const size_t version = edits_version(&app->player.timeline.edits);
    const size_t step = app->guide.is_busy ? 0 : app->guide.step;
    if (step != goal->step || version != goal->edits_version) {
        goal->step = step;
        goal->edits_version = version;
        begin(app, goal);
        return true;
    }
    if (!goal->is_searching || model_time(&goal->search.model) > model_time(&app->player.shown))
        return false;
    const SearchStatus status = search_work(&goal->search, TIMELINE_WORK_SLICE);
    goal->is_searching = status == SEARCH_PENDING;
    goal->met_at = status == SEARCH_FOUND ? model_time(&goal->search.model) : INFINITY;
    return true;
}
