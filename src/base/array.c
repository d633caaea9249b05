#include "base/array.h"

#include <stdint.h>
#include <string.h>

/* Arrays start on a cache line, so that an item of that size never straddles two. */
enum { CACHE_LINE = 64, FIRST_CAPACITY = 8 };

static void *allocate(size_t bytes)
{
    return aligned_alloc(CACHE_LINE, (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
}

void *array_grow(void *items, size_t used_bytes, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t grown = *capacity > 0 ? 2 * *capacity : FIRST_CAPACITY;
    if (grown < wanted)
        grown = wanted;
    void *moved = grown <= SIZE_MAX / 4 / item_size ? allocate(grown * item_size) : NULL;
    if (!moved)
        return items;
    if (used_bytes > 0)
        memcpy(moved, items, used_bytes);
    free(items);
    *capacity = grown;
    return moved;
}

void *array_duplicate(const void *items, size_t bytes)
{
    void *copy = bytes > 0 ? allocate(bytes) : NULL;
    return copy ? memcpy(copy, items, bytes) : NULL;
}
