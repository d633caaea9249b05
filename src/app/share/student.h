/* The watcher's side of sharing. It simulates for itself, and keeps its clock with the teacher's.
 */
#ifndef APP_SHARE_STUDENT_H
#define APP_SHARE_STUDENT_H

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

/* Appends the student's ballot and returns true, if the teacher has yet to count it. A new one is
 * given this time, in microseconds. */
bool student_write_ballot(App *app, uint64_t session, uint64_t now, Buffer *out);

/* A student's notes have all their answers in this lesson, so that they outlast a connection. */
void student_write_notes(App *app, Buffer *out);
/* Takes them in if they are of this class, and newer than what it has. They may be anything. */
void student_read_notes(App *app, const Buffer *text);

#endif
