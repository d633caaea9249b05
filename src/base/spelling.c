#include "base/spelling.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST_WORD = 24 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool alike(char a, char b)
{
    return (a | ' ') == (b | ' '); /* whatever the letter case */
}

/* The insertions, deletions, changes and swaps of neighbours that turn one word into the other. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void spelling_consider(Spelling *spelling, const char *word)
{
    const size_t typed_length = strlen(spelling->typed);
    const size_t length = strlen(word);
    if (typed_length > LONGEST_WORD || length > LONGEST_WORD)
        return;
    size_t distance = edit_distance(spelling->typed, typed_length, word, length);
    if (typed_length >= 3 && strncmp(spelling->typed, word, typed_length) == 0)
        distance = least(distance, 1); /* an abbreviation */
    /* Any further apart, and they are more likely two words with different meanings. */
    const size_t most = typed_length >= 5 && alike(spelling->typed[0], word[0]) ? 2 : 1;
    const bool close = distance <= most && distance < length;
    if (close && (!spelling->best || distance < spelling->distance)) {
        spelling->best = word;
        spelling->distance = distance;
    }
}
