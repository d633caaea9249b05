/* Loads a scene and runs it under a work budget. The world must stay valid. */
#include "fuzz/fuzz.h"
#include "physics/world/validate.h"
#include "scene/data/statement.h"
#include "scene/lab/fit.h"
#include "scene/lab/lab.h"
#include "scene/run/run.h"
#include "scene/run/search.h"

enum { BUDGET = 30000 };

/* The scene's first curve serves as a condition. */
static void search_for_crossing(const Model *model, double until)
{
    const Curves *curves = model->scene.settings.plot.curves;
    Search search;
    if (!curves)
        return;
    const Condition condition = {
        curves->expressions[0],
        {{0, curves->expressions[0].count, SIDES_MET, .conjunction = JOIN_THEN}},
        1};
    if (search_begin(&search, model, &condition, until))
        search_work(&search, BUDGET);
    search_free(&search);
}

/* Begins to fit its first parameter to its own rows. */
static void fit_to_rows(const Model *model)
{
    enum { SLICES = 12 };
    static Fit fit;
    const Scene *scene = &model->script->start;
    Report report = {.count = 0};
    DataTable table = {.has_commas_between = false};
    if (model->script->lab.count == 0 || scene->parameters.count == 0)
        return;
    Cursor name = cursor_on(scene_string(scene, scene->parameters.items[0].name), scene, &report);
    source_leave_out_rows(buffer_text(&model->script->text), &fit.experiment.text);
    if (source_read(model->script, (TableFiles){.scene_path = ""}, &table, &report) &&
        experiment_read_unknown(&fit.experiment, &name) &&
        fit_begin(&fit, model->script, &table, &report))
        for (int i = 0; i < SLICES && fit_work(&fit, BUDGET) == WORK_PENDING; i++)
            continue;
    fit_free(&fit);
    table_free(&table);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Model model;
    if (!fuzz_load("", data, size, &model))
        return 0;
    const double until =
        lesser(model.scene.settings.time + 5 * model.scene.settings.playback, CAROM_LARGEST);
    search_for_crossing(&model, until);
    fit_to_rows(&model);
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
