/* Loads a scene and runs it under a work budget. The world must stay valid. */
#include "fuzz/fuzz.h"
#include "physics/validate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { BUDGET = 30000 };
    Model model;
    if (!fuzz_load("", data, size, &model))
        return 0;
    const double until =
        lesser(model.scene.settings.time + 5 * model.scene.settings.playback, CAROM_LARGEST);
    carom_world_advance(model.world, until, BUDGET);
    const CaromTotals totals = carom_world_totals(model.world);
    if (world_validate(model.world) ||
        !isfinite(totals.kinetic + totals.potential + totals.lost + totals.wall_impulse))
        abort();
    model_free(&model);
    return 0;
}
