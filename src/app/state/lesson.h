/* The place in a guided lesson, the way back, and what the student has predicted. */
#ifndef APP_STATE_LESSON_H
#define APP_STATE_LESSON_H

#include "app/history/player.h"
#include "app/state/showing.h"
#include "scene/model/script.h"
#include "scene/run/search.h"

/* Where a step's actions left the clock standing, and so where the next step starts. */
typedef struct {
    bool is_known, is_paused;
    Bookmark bookmark;
    size_t selected; /* a ball's number */
} StepEnd;

/* How things stood when a step was left. */
typedef struct {
    Bookmark bookmark;
    StepEnd end;
    View view;
    Showing showing;
    Trace earlier;
    size_t selected; /* a ball's number */
    int speed;
} Checkpoint;

/* Where a guided lesson has got to. */
typedef struct {
    size_t step;            /* from 1, or 0 before the first */
    ARRAY(Checkpoint) left; /* one for each step, except in a watcher */
    size_t cue, end;        /* the step's actions that are still to be done */
    bool is_busy;           /* with those */
    bool hurries;           /* through them, without playing */
    bool has_failed;        /* at the last action, and the message says why */
    size_t reselects;       /* a ball's number, once a step back has arrived */
    StepEnd step_end;
} Guide;

void checkpoint_free(Checkpoint *checkpoint);
void guide_free(Guide *guide);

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
