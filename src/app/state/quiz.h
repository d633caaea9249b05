/* What the student has predicted in a lesson, and whether its goal has been met. */
#ifndef APP_STATE_QUIZ_H
#define APP_STATE_QUIZ_H

#include "scene/model/cues.h"
#include "scene/run/search.h"

/* There is one for each step. */
typedef struct {
    bool is_given;
    double value;  /* the index of a choice, or a guess in the question's unit */
    uint64_t poll; /* that it was given in, or 0 */
    double truth;  /* of a guess, once it is revealed; or NAN */
    Buffer asked;  /* the step's text, with the values that it had when the step was left */
} Prediction;

/* The search for the moment at which the present step's goal is met. */
typedef struct {
    size_t step, edits_version; /* that it was begun for */
    Search search;
    bool is_searching;
    double met_at; /* or INFINITY */
} GoalWatch;

typedef struct {
    ARRAY(Prediction) predictions; /* the first is not used, since steps count from 1 */
    GoalWatch goal;
} Quiz;

/* False when memory runs out. */
bool quiz_init(Quiz *quiz, const Script *script);
void quiz_free(Quiz *quiz);

/* For a step that asks for a guess. False if that no longer fits the scene. */
bool quiz_read_guess(const Script *script, const Step *step, Expression *expression);

/* A guess counts as right within a tenth of the truth. */
bool quiz_is_right(const Step *step, double value, double truth);

#endif
