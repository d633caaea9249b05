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
    Watch watch;
    double start, end;
    double careful_until; /* a stride has crossed by then */
    double work;
    bool is_between_events;
} Search;

/* How far ahead to look when nothing bounds a search. */
double search_horizon(const Model *model);

/* Starts from the model's present. False when memory runs out. Free the search either way. */
bool search_begin(Search *search, const Model *model, const Expression *difference, double end);
/* Does about so much work. After SEARCH_REFUSED, model_make_change will say what went wrong. */
SearchStatus search_work(Search *search, uint64_t budget);
void search_free(Search *search);

#endif
