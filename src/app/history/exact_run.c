#include "app/history/exact_run.h"

#include "app/history/timeline.h"

#include "scene/run/changes.h"

static bool follows(const ExactRun *run, const Model *model)
{
    return run->model.script == model->script && run->edition == model->script->edition;
}

CaromStatus exact_run_follow(ExactRun *run, const Model *model)
{
    const double time = scene_state_time(&model->scene, model->world);
    if (!follows(run, model) || model_time(&run->model) > time) {
        exact_run_free(run);
        if (!model_start_exact(model->script, &run->model))
            return CAROM_NO_MEMORY;
        run->edition = model->script->edition;
    }
    const CaromStatus status = model_advance(&run->model, time, TIMELINE_WORK_SLICE);
    run->is_ready = status == CAROM_OK;
    return status;
}

bool exact_run_fits(const ExactRun *run, const Model *model)
{
    return run->is_ready && follows(run, model) &&
           run->model.scene.ball_count == model->scene.ball_count;
}

void exact_run_free(ExactRun *run)
{
    model_free(&run->model);
    *run = (ExactRun){0};
}
