/* A class's files. A teacher keeps the shared file up to date, and each watcher looks at it. A
 * watcher puts a ballot in the folder of answers, where anyone who may answer can put anything, and
 * sends it again until the shared file has its receipt. No file's own times are relied on. A
 * process is in one class at most, so the state is static. */
#ifndef CLI_SHARING_H
#define CLI_SHARING_H

#include "app/state/setup.h"

/* For a teacher, writes the file for the first time, unless it `waits`. It exits if it cannot, or
 * would replace a file of another kind, or if the folder for answers will not do. Returns the
 * longest that the class may be left, in seconds. */
double sharing_begin(App *app, bool waits);
/* For a teacher, tells the watchers that the class is over, if it `is_over`. */
void sharing_end(App *app, bool is_over);

/* These two return whether they have changed the app. A teacher takes in ballots, and then sends
 * their receipts with the rest; a watcher takes in the shared file, and sends a ballot. */
bool sharing_receive(App *app);
bool sharing_send(App *app);

#endif
