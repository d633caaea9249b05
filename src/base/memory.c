#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void need_memory(bool has_memory)
{
    if (has_memory)
        return;
    fputs("carom: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static void *checked(void *memory)
{
    need_memory(memory != NULL);
    return memory;
}

void *xcalloc(size_t count, size_t size)
{
    return checked(calloc(count > 0 ? count : 1, size));
}

void *xrealloc(void *memory, size_t bytes)
{
    return checked(realloc(memory, bytes > 0 ? bytes : 1));
}

char *xstrdup(const char *text)
{
    return checked(strdup(text));
}
