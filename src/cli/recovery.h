/* Keeps a session's unsaved work in a file, and offers it when the same scene is next opened. Each
 * session has a file of its own, which passes to whichever session goes on with it. A process has
 * one session at a time, so the state is static. */
#ifndef CLI_RECOVERY_H
#define CLI_RECOVERY_H

#include "app/state/setup.h"

enum { RECOVERY_PERIOD = 1 }; /* the longest that recovery_poll may be left, in seconds */

/* Makes the offer, if there is one to make. */
void recovery_begin(App *app);
/* Makes an offer for a newly opened scene, drops work that is declined, and quits if another
 * session has gone on with this one's. Returns whether it has changed the app. */
bool recovery_poll(App *app);
/* Brings the file up to date. A failure is no error. */
void recovery_keep(App *app);
/* Removes the file if the user has chosen to quit, and otherwise leaves it up to date. */
void recovery_end(App *app);

/* False while an offer is open, and once another session has taken over. */
bool recovery_is_settled(void);

#endif
