/* A class's files. A teacher keeps the shared file up to date, and each watcher looks at it. Each
 * watcher keeps one file in the folder of answers, where anyone who may answer can put anything,
 * and the teacher reads them all. */
#ifndef CLI_SHARING_H
#define CLI_SHARING_H

#include "app/share/publish.h"
#include "app/state/setup.h"
#include "cli/options.h"
#include "term/loop.h"

#include <dirent.h>
#include <sys/stat.h>

/* The teacher's side. */
typedef struct {
    DIR *folder;
    bool account_is_shared;
    bool is_scanning;
    double scanned_at;
    uint64_t poll;
    double poll_opened_at;
} Inbox;

/* A watcher's side. */
typedef struct {
    Buffer path; /* of its file */
    int file;
    Line written;
} Outbox;

typedef struct {
    const char *path; /* or NULL */
    bool watches, is_begun;
    Publication publication;
    Buffer text; /* what a watcher last read, or the first line that the teacher last wrote */
    struct stat seen;
    int seen_error;
    double looked_at;
    bool has_failed; /* to write, the last time */
    Inbox inbox;
    Outbox outbox;
} Sharing;

/* For a teacher, writes the file for the first time. False, having said why, if it cannot, or would
 * replace a file of another kind, or if the folder for answers will not do. */
bool sharing_begin(Sharing *sharing, const Options *options, App *app);
/* For a teacher, tells the watchers that the class is over. */
void sharing_end(Sharing *sharing, App *app);

/* Its `poll` is NULL if nothing is shared. */
PollHook sharing_hook(Sharing *sharing);

#endif
