/* Shared by the libFuzzer targets. tests/fuzz/run builds and runs them. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "scene/files/load.h"
#include "scene/files/save.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whatever loads must also save and load again, and no message may hold a control character.
 * Returns whether it loaded; the caller then frees the model. */
bool fuzz_load(const char *prefix, const uint8_t *data, size_t size, Model *model);

/* Saves it, and loads that again. */
void fuzz_save(const Model *model);

#endif
