#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/* Only on Linux does the limit on data take in mapped memory. Elsewhere the whole address space is
 * limited, which needs some slack. */
#ifdef __linux__
enum { RESOURCE = RLIMIT_DATA, SLACK = 0 };
#else
enum { RESOURCE = RLIMIT_AS, SLACK = 128 << 20 };
#endif

enum { RESERVE = 64 << 20 };

/* The reserve is the gap between the soft and the hard limit. Both are 0 until they are set. */
static struct rlimit limit;

bool memory_limit(double bytes)
{
#ifdef __SANITIZE_ADDRESS__
    return true; /* its own reservations would count, and are far past any such limit */
#else
    if (getrlimit(RESOURCE, &limit) != 0)
        return false;
    if ((double)limit.rlim_max > bytes + SLACK + RESERVE)
        limit.rlim_max = (rlim_t)(bytes + SLACK + RESERVE);
    limit.rlim_cur =
        limit.rlim_max > 2 * (rlim_t)RESERVE ? limit.rlim_max - RESERVE : limit.rlim_max / 2;
    return setrlimit(RESOURCE, &limit) == 0;
#endif
}

bool memory_is_limited(void)
{
    return limit.rlim_max > 0;
}

static void (*cleanup)(void);

void memory_set_cleanup(void (*function)(void))
{
    cleanup = function;
}

void need_memory(bool has_memory)
{
    if (has_memory)
        return;
    if (cleanup)
        cleanup();
    fputs("carom: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *xrealloc(void *memory, size_t bytes)
{
    void *moved = realloc(memory, bytes > 0 ? bytes : 1);
    if (!moved && memory_is_limited()) {
        setrlimit(RESOURCE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
        moved = realloc(memory, bytes > 0 ? bytes : 1);
        setrlimit(RESOURCE, &limit);
    }
    need_memory(moved != NULL);
    return moved;
}

void *xcalloc(size_t count, size_t size)
{
    void *memory = calloc(count > 0 ? count : 1, size);
    need_memory(count <= SIZE_MAX / size);
    return memory ? memory : memset(xrealloc(NULL, count * size), 0, count * size);
}

void *xreserve(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return items;
    need_memory(wanted <= SIZE_MAX / 2 / item_size);
    *capacity = wanted > 2 * *capacity ? wanted : 2 * *capacity;
    return xrealloc(items, *capacity * item_size);
}

void *xduplicate(const void *items, size_t bytes)
{
    return bytes > 0 ? memcpy(xrealloc(NULL, bytes), items, bytes) : NULL;
}
