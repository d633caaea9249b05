/* The one place where the program runs out of memory. Only the library carries on, and tells its
 * caller, so nothing in src/physics may use these. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* Says so and exits, unless `has_memory`. Unsaved edits are already in the recovery file. */
void need_memory(bool has_memory);

/* Zeroed. */
void *xcalloc(size_t count, size_t size);
void *xrealloc(void *memory, size_t bytes);
char *xstrdup(const char *text);

#endif
