#include "app/history/exact_run.h"

#include "app/history/timeline.h"

CaromStatus exact_run_follow(ExactRun *run, const Model *model)
{
    const Scene *scene = &model->scene;
    const double time = scene_state_time(scene, model->world);
    if (run->world && (run->source.users != scene->users || carom_world_time(run->world) > time))
        exact_run_free(run);
    CaromStatus status = CAROM_OK;
    if (!run->world) {
        Scene exact = *scene;
        exact.settings.integrator = CAROM_EXACT;
        run->source = scene_share(scene);
        status = scene_resume(&exact, &run->world);
    }
    if (status == CAROM_OK)
        status = carom_world_advance(run->world, greater(time, scene->settings.time),
                                     TIMELINE_WORK_SLICE);
    run->is_ready = status == CAROM_OK;
    return status;
}

void exact_run_free(ExactRun *run)
{
    carom_world_destroy(run->world);
    scene_free(&run->source);
    *run = (ExactRun){0};
}
