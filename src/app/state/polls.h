/* The answers of a class. Each time that a question is put to it is a poll. */
#ifndef APP_STATE_POLLS_H
#define APP_STATE_POLLS_H

#include "base/text.h"
#include "scene/model/model.h"

enum { POLL_MOST_BALLOTS = 2000, RESULT_ROWS = MOST_CHOICES };

/* Identifies a student. The session is used only where a class shares one account. */
typedef struct {
    uint64_t account, session;
} Voter;

typedef struct {
    Voter voter;
    double value;
    uint64_t cast_at; /* in microseconds, by the voter's clock; a later ballot replaces this one */
} Ballot;

typedef struct {
    size_t scene, step, round; /* the scenes are counted as they are opened; rounds from 1 */
    Step lines;
    Buffer texts;   /* the title, the question and each choice, a line each */
    Buffer date;    /* when it opened; the caller of the app fills it in */
    bool is_closed; /* since its answer has been revealed */
    bool was_saved;
    double truth; /* of a guess, once it is revealed; or NAN */
    ARRAY(Ballot) ballots;
} Poll;

typedef struct {
    Poll *items;
    size_t count, capacity;
    size_t version; /* counts the ballots that have been taken */
    bool is_unsaved;
    bool account_is_shared;
    bool has_decimal_comma; /* in its table */
} PollList;

/* A histogram of a question's last two rounds. Each row is a choice, or a range of
 * guesses; the first and the last of those are open at one end. */
typedef struct {
    size_t step, rounds, last_round;
    size_t counts[2][RESULT_ROWS];
    double low, width; /* where the second range starts, and its size */
    double medians[2];
} Results;

/* A guess counts as right within a tenth of the truth. */
bool answer_is_right(const Step *step, double value, double truth);

void polls_free(PollList *polls);

/* A step's latest poll, or the one so many rounds before that; or NULL. */
Poll *polls_find(const PollList *polls, size_t scene, size_t step, size_t rounds_back);

/* Counts a ballot, unless it is invalid, late, or older than the voter's last. */
void polls_take(PollList *polls, Poll *poll, Ballot ballot);

Results polls_results(const PollList *polls, size_t scene, size_t step);
size_t results_row(const Results *results, double guess);

/* Whether the text is a table that the next function wrote. */
bool polls_is_table(const char *text);
/* Appends a table with the rows of an earlier one, if any, and then a row for each answer in each
 * poll. A poll that has been saved before replaces its old rows. */
void polls_write_table(const PollList *polls, const char *earlier, Buffer *out);

#endif
