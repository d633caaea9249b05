/* Loads a scene and runs it under a work budget. The world must stay valid. */
#include "fuzz/fuzz.h"
#include "physics/validate.h"
#include "scene/data/statement.h"
#include "scene/run/changes.h"
#include "scene/run/search.h"

enum { BUDGET = 30000 };

/* The scene's first curve serves as a condition. */
static void search_for_crossing(const Model *model, double until)
{
    Report report = {.count = 0};
    Cursor cursor = cursor_on(scene_string(&model->scene, model->scene.settings.plot.curves),
                              &model->script->catalogue, &report);
    Curves curves;
    Search search;
    if (!curves_parse(&cursor, &curves))
        return;
    const Condition condition = {
        curves.expressions[0], {{0, curves.expressions[0].count, SIDES_MET, JOIN_THEN}}, 1};
    if (search_begin(&search, model, &condition, until))
        search_work(&search, BUDGET);
    search_free(&search);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Model model;
    if (!fuzz_load("", data, size, &model))
        return 0;
    const double until =
        lesser(model.scene.settings.time + 5 * model.scene.settings.playback, CAROM_LARGEST);
    search_for_crossing(&model, until);
    for (size_t i = 0; i <= model.script->changes.count; i++)
        model_advance(&model, until, BUDGET);
    fuzz_save(&model);
    const CaromTotals totals = carom_world_totals(model.world);
    if (world_validate(model.world) ||
        !isfinite(totals.kinetic + totals.potential + totals.lost + totals.wall_impulse))
        abort();
    model_free(&model);
    return 0;
}
