#include "app/history/moment.h"

bool moment_from_model(Model *model, Moment *moment)
{
    *moment = (Moment){.shared = malloc(sizeof(SharedScene))};
    if (!moment->shared) {
        model_free(model);
        return false;
    }
    *moment->shared = (SharedScene){model->scene, 1};
    moment->world = model->world;
    *model = (Model){.scene = scene_empty()};
    return true;
}

bool moment_from_scene(SharedScene *shared, Moment *moment)
{
    *moment = (Moment){.shared = shared};
    shared->users++;
    if (scene_build(&shared->scene, &moment->world) == CAROM_OK)
        return true;
    moment_free(moment);
    return false;
}

bool moment_clone(const Moment *moment, Moment *copy)
{
    *copy = *moment;
    copy->shared->users++;
    if (carom_world_clone(moment->world, &copy->world) == CAROM_OK)
        return true;
    moment_free(copy);
    return false;
}

void shared_scene_release(SharedScene *shared)
{
    if (shared && --shared->users == 0) {
        scene_free(&shared->scene);
        free(shared);
    }
}

void moment_free(Moment *moment)
{
    shared_scene_release(moment->shared);
    carom_world_destroy(moment->world);
    *moment = (Moment){0};
}

CaromTotals moment_totals(const Moment *moment)
{
    CaromTotals totals = carom_world_totals(moment->world);
    totals.lost += moment->carried.lost;
    totals.wall_impulse += moment->carried.wall_impulse;
    totals.impacts += moment->carried.impacts;
    return totals;
}
