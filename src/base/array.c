#include "base/array.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

/* Arrays start on a cache line, so that an item of that size never straddles two. */
enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, FIRST_CAPACITY = 8 };

static void *allocate(size_t bytes, size_t unit)
{
    const size_t rounded = (bytes + unit - 1) / unit * unit;
    char *items = aligned_alloc(unit, rounded);
#ifdef MADV_HUGEPAGE
    /* Large worlds are read at random, and run much faster on huge pages. It is only a hint. */
    const size_t skipped = -(uintptr_t)items % HUGE_PAGE;
    if (items && rounded >= skipped + HUGE_PAGE)
        madvise(items + skipped, (rounded - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return items;
}

void *array_grow(void *items, size_t used_bytes, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t grown = *capacity > 0 ? 2 * *capacity : FIRST_CAPACITY;
    if (grown < wanted)
        grown = wanted;
    if (grown > SIZE_MAX / 4 / item_size)
        return items;
    const size_t bytes = grown * item_size;
    void *moved = allocate(bytes, bytes >= HUGE_PAGE / 2 ? HUGE_PAGE : CACHE_LINE);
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
    void *copy = bytes > 0 ? allocate(bytes, CACHE_LINE) : NULL; /* a snapshot must waste nothing */
    return copy ? memcpy(copy, items, bytes) : NULL;
}
