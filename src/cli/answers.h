/* The folder of answers: each watcher keeps one file there, and the teacher reads them all. Anyone
 * who may answer can put anything there. */
#ifndef CLI_ANSWERS_H
#define CLI_ANSWERS_H

#include "app/state/setup.h"

#include <dirent.h>

/* The teacher's side. */
typedef struct {
    DIR *folder;
    bool account_is_shared;
    bool is_scanning;
    double scanned_at;
    uint64_t poll;
    double poll_opened_at;
} Inbox;

/* False, having said why, if it cannot be read. */
bool inbox_open(Inbox *inbox, const char *path, App *app);
/* Reads on for a few milliseconds at most. Returns whether the tally has changed. */
bool inbox_poll(Inbox *inbox, App *app);
void inbox_close(Inbox *inbox);

/* A watcher's side. */
typedef struct {
    Buffer path; /* of its file */
    int file;
    Line written;
} Outbox;

/* False, having said why, if no file can be made there. */
bool outbox_open(Outbox *outbox, const char *folder);
/* Writes the answer if it is new. Returns whether it has had to say that it could not. */
bool outbox_poll(Outbox *outbox, App *app);
/* Removes the file. */
void outbox_close(Outbox *outbox);

#endif
