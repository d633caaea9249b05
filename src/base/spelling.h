/* Finds the known word that a misspelt one was probably meant to be. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include <stddef.h>

/* Start with only `typed` set. */
typedef struct {
    const char *typed;
    const char *best; /* NULL while nothing is close enough */
    size_t distance;
} Spelling;

void spelling_consider(Spelling *spelling, const char *word);

#endif
