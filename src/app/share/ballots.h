/* The text of a watcher's answer, as it is written and as the teacher reads it. */
#ifndef APP_SHARE_BALLOTS_H
#define APP_SHARE_BALLOTS_H

#include "app/state/polls.h"
#include "app/state/setup.h"

/* Each has this length, so that one write replaces the last whole. */
enum { BALLOT_BYTES = 80 };

/* The watcher's answer to the poll that is open, or nothing. */
Line ballot_write(const App *app);

/* The number of the teacher's poll that is open, or 0. */
uint64_t ballot_poll(const App *app);
/* Whether a ballot of that time would be the voter's latest. */
bool ballot_is_wanted(const App *app, Voter voter, double cast_at);
/* The text may be anything. Returns whether the tally has changed. */
bool ballot_read(App *app, const char *text, Voter voter, double cast_at);

#endif
