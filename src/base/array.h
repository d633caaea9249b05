/* Growable arrays of any type. A zeroed array is empty. The macros may evaluate an argument twice.
 * Those that allocate exit when memory runs out, so the library has its own: see storage.h. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/memory.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers */
#define ARRAY_ITEM_BYTES(array) (sizeof *(array).items)
#define ARRAY_BYTES(array) ((array).count * ARRAY_ITEM_BYTES(array))

/* Just past the last item. An empty array may have no items at all, and C17 forbids NULL + 0. */
#define ARRAY_END(array) ((array).count > 0 ? (array).items + (array).count : (array).items)

/* The others keep their order. */
#define ARRAY_REMOVE(array, index)                                                                 \
    memmove(&(array).items[index], &(array).items[(index) + 1],                                    \
            (--(array).count - (index)) * ARRAY_ITEM_BYTES(array))

#define ARRAY_RESERVE(array, wanted)                                                               \
    ((array).items = xreserve((array).items, &(array).capacity, (wanted), ARRAY_ITEM_BYTES(array)))
/* New items are left unset. */
#define ARRAY_RESIZE(array, wanted) (ARRAY_RESERVE(array, wanted), (array).count = (wanted))
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count] = (__VA_ARGS__),        \
     (void)(array).count++)
/* Gives an array that was copied by assignment items of its own. */
#define ARRAY_UNSHARE(array)                                                                       \
    ((array).items = xduplicate((array).items, ARRAY_BYTES(array)),                                \
     (array).capacity = (array).count)

/* Empties an array whose items belong to another. */
#define ARRAY_DISOWN(array) ((array).items = NULL, (array).count = (array).capacity = 0)

#define ARRAY_FREE(array) (free((array).items), ARRAY_DISOWN(array))

/* For the library. Returns the moved items and raises *capacity, or on failure returns `items`. */
void *array_grow(void *items, size_t used_bytes, size_t *capacity, size_t wanted, size_t item_size);

/* For the library too. Gives NULL when `bytes` is 0 or memory runs out. */
void *array_duplicate(const void *items, size_t bytes);

#endif
