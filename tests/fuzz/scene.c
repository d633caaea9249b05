/* The scene reader. */
#include "app/app.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Model model;
    if (fuzz_load("", data, size, &model)) {
        app_check(&model, &(Report){.count = 0});
        model_free(&model);
    }
    return 0;
}
