/* Which seeds a property test tries: a quick few, unless CAROM_SCENES and CAROM_SEED ask for
 * others. */
#ifndef SUPPORT_SEEDS_H
#define SUPPORT_SEEDS_H

#include <stdint.h>
#include <stdlib.h>

typedef struct {
    uint64_t first, end;
} Seeds;

static inline Seeds seeds_to_try(uint64_t usual)
{
    const char *count = getenv("CAROM_SCENES");
    const char *seed = getenv("CAROM_SEED");
    const uint64_t first = seed ? strtoull(seed, NULL, 10) : 0;
    return (Seeds){first, first + (count ? strtoull(count, NULL, 10) : usual)};
}

#endif
