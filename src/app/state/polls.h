/* The answers of a class. Each time that a question is put to it is a poll. */
#ifndef APP_STATE_POLLS_H
#define APP_STATE_POLLS_H

#include "base/line.h"
#include "scene/model/script.h"

enum { POLL_MOST_BALLOTS = 2000, RESULT_ROWS = MOST_CHOICES };

/* Who has answered. Where a class shares an account, its files tell them apart. */
typedef struct {
    uint64_t account, file;
} Voter;

typedef struct {
    Voter voter;
    double value;
    double cast_at; /* a later ballot replaces an earlier one */
} Ballot;

typedef struct {
    size_t scene, step, round; /* the scenes are counted as they are opened; rounds from 1 */
    Step lines;
    Buffer texts; /* the title, the question and each choice, each ending in a NUL */
    double truth; /* of a guess, once it is revealed; or NAN */
    ARRAY(Ballot) ballots;
} Poll;

typedef ARRAY(Poll) PollList;

/* What everyone may be shown of a question's last two rounds. Each row is a choice, or a range of
 * guesses; the first and the last of those are open at one end. */
typedef struct {
    size_t step, rounds, last_round;
    size_t counts[2][RESULT_ROWS];
    double low, width; /* where the second range starts, and its size */
    double medians[2];
} Results;

void polls_free(PollList *polls);

/* The latest for a step, or NULL. */
Poll *polls_find(const PollList *polls, size_t scene, size_t step, size_t rounds_back);

/* Returns whether it has changed anything. One that is no answer to the question is passed over. */
bool poll_take(Poll *poll, Ballot ballot);
/* When the voter's ballot was cast, or -INFINITY. */
double poll_cast_at(const Poll *poll, Voter voter);

Results polls_results(const PollList *polls, size_t scene, size_t step);
size_t results_row(const Results *results, double guess);

/* Appends a table with a row for each answer in each poll. */
void polls_write_csv(const PollList *polls, Buffer *out);

#endif
