/* The one place where the program runs out of memory. Only the library carries on, and tells its
 * caller, so nothing in src/physics may use these. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* Says so and exits, unless `has_memory`. Unsaved edits are already in the recovery file. */
void need_memory(bool has_memory);
/* A function for need_memory to call first, so that its message shows. It must not allocate. */
void memory_set_cleanup(void (*function)(void));

/* Zeroed. */
void *xcalloc(size_t count, size_t size);
void *xrealloc(void *memory, size_t bytes);

/* For the macros of array.h. The first raises *capacity, and the second gives NULL for no bytes. */
void *xreserve(void *items, size_t *capacity, size_t wanted, size_t item_size);
void *xduplicate(const void *items, size_t bytes);

/* Holds the process to so many bytes. Past those the library's calls fail, but the functions above
 * draw on a reserve, so that the program can say so and go on. False if the system refuses. */
bool memory_limit(double bytes);
bool memory_is_limited(void);

#endif
