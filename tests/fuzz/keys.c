/* Drives the app with keys, mouse events and resizes. */
#include "fuzz/fuzz.h"
#include "lessons/lessons.h"
#include "support/driver.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || !driver_open(LESSONS[data[0] % LESSON_COUNT].text, 1 << 18))
        return 0;
    for (size_t used = 1; used + sizeof(uint64_t) <= size; used += sizeof(uint64_t)) {
        uint64_t bits = 0;
        memcpy(&bits, &data[used], sizeof bits);
        fidget(bits);
    }
    driver_close();
    return 0;
}
