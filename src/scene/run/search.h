/* The search for the first moment at which a condition comes true. It runs a copy of the model. */
#ifndef SCENE_RUN_SEARCH_H
#define SCENE_RUN_SEARCH_H

#include "scene/expressions/crossing.h"

typedef enum {
    SEARCH_PENDING,
    SEARCH_FOUND,
    SEARCH_NEVER,
    SEARCH_GAVE_UP,
    SEARCH_REFUSED
} SearchStatus;

typedef struct {
    Model model; /* at the time that it has reached, or found */
    Condition condition;
    ConditionState watch;
    double start, end;
    double longest;         /* as in a Window */
    double work, most_work; /* in the engine's units */
    RunningTotals totals;
} Search;

/* The furthest time that anybody would play to. */
double search_horizon(const Model *model);

/* Starts from the model's present. The condition may be NULL. With an end of INFINITY it gives up
 * after a few seconds' work. False if the model cannot be cloned. Free the search either way. */
bool search_begin(Search *search, const Model *model, const Condition *condition, double end);
/* Does about so much work. After SEARCH_REFUSED, model_explain will say what went wrong. */
SearchStatus search_work(Search *search, uint64_t budget);
/* The same, but it then takes the events of that instant. With no comparisons in its condition, it
 * runs to its end, and counts that as found. */
SearchStatus search_run(Search *search, uint64_t budget);
void search_free(Search *search);

/* A sentence if the motion so far has had to be approximated, or else nothing. */
Line model_approximation(const Model *model);

/* After SEARCH_NEVER or SEARCH_GAVE_UP: how near it came, as a sentence; or nothing. */
Line search_nearest_miss(const Search *search);

#endif
