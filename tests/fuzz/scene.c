/* The scene reader. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Model model;
    if (fuzz_load("", data, size, &model))
        model_free(&model);
    return 0;
}
