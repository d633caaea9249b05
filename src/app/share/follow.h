/* The watcher's side of sharing. It simulates for itself, and keeps its clock with the teacher's.
 */
#ifndef APP_SHARE_FOLLOW_H
#define APP_SHARE_FOLLOW_H

#include "app/state/setup.h"

/* Takes in the shared file's text, which may be anything. */
void follow_read(App *app, const Buffer *text);
/* For a file that cannot be read; with NULL, one that is not there. */
void follow_miss(App *app, const char *why);
/* Whether it wants the text again, although that has not changed. */
bool follow_needs_file(const App *app);

/* Sets the goal for this moment of the calendar's clock. Returns whether there is more to show than
 * the passing of time. */
bool follow_clock(App *app, double now);

#endif
