/* The memory of a world. Its arrays are listed here as they first grow, so that it can be copied,
 * measured and freed whatever they are.
 *
 * No function of the engine checks for a lack of memory. Each public function that may allocate
 * begins with a setjmp on `escape`, and an allocation that fails jumps back there, as in Lua. */
#ifndef PHYSICS_CORE_STORAGE_H
#define PHYSICS_CORE_STORAGE_H

#include "base/array.h"

#include <setjmp.h>
#include <stdint.h>

/* An ARRAY of any type. */
typedef struct __attribute__((may_alias)) {
    void *items;
    size_t count, capacity;
} AnyArray;

/* It is the first member of its world. */
typedef struct {
    jmp_buf escape;
    bool has_run_out;
    size_t world_size, count;
    struct {
        uint16_t offset, item_size;
    } arrays[128];
} Storage;

/* For the macros of space.h. An array that is no member of the world is not listed. */
void storage_grow(Storage *storage, AnyArray *array, size_t wanted, size_t item_size);
_Noreturn void storage_run_out(Storage *storage);

#endif
