/* The search for the first moment at which a condition comes true. It runs a copy of the model. */
#ifndef SCENE_RUN_SEARCH_H
#define SCENE_RUN_SEARCH_H

#include "scene/expressions/crossing.h"

typedef enum {
    SEARCH_PENDING,
    SEARCH_FOUND,
    SEARCH_NEVER,
    SEARCH_GAVE_UP,
    SEARCH_REFUSED,
    SEARCH_NO_MEMORY
} SearchStatus;

typedef struct {
    Model model; /* at the time that it has reached, or found */
    Condition condition;
    ConditionState watch;
    double start, end;
    double careful_until;   /* a stride has crossed by then */
    double work, most_work; /* in the engine's units */
    bool is_between_events;
} Search;

/* How far ahead to look when nothing bounds a search. */
double search_horizon(const Model *model);

/* Starts from the model's present. With an end of INFINITY it gives up after a few seconds' work.
 * False when memory runs out. Free the search either way. */
bool search_begin(Search *search, const Model *model, const Condition *condition, double end);
/* Does about so much work. After SEARCH_REFUSED, model_explain will say what went wrong. */
SearchStatus search_work(Search *search, uint64_t budget);
void search_free(Search *search);

/* After SEARCH_NEVER or SEARCH_GAVE_UP: how near it came, as a sentence; or nothing. */
Line search_nearest_miss(const Search *search);

#endif
