/* A class's files. A teacher keeps the shared file up to date, and each watcher looks at it. A
 * watcher puts a ballot in the folder of answers, where anyone who may answer can put anything, and
 * sends it again until the shared file has its receipt. No file's own times are relied on. */
#ifndef CLI_SHARING_H
#define CLI_SHARING_H

#include "app/share/share.h"
#include "app/state/setup.h"
#include "cli/arguments.h"

#include <dirent.h>
#include <sys/types.h>

typedef struct {
    const char *path;    /* of the shared file, or NULL */
    const char *answers; /* the folder, or NULL */
    bool watches;
    double period;     /* the longest that it may be left, in seconds */
    Buffer start;      /* of what was last read or written, which has the teacher's clock */
    double checked_at; /* when the folder of answers was last turned to */

    /* The teacher's side. */
    Publication publication;
    const char *refusal; /* why the file could not be written the last time, or NULL */
    DIR *scan;           /* of the answers, while one is under way */

    /* A watcher's side. */
    uid_t teacher;  /* who owns the file */
    int read_error; /* of the last look: 0, an errno value, or -1 before the first */
    double looked_at;
    uint64_t session;
    Buffer ballot, ballot_path; /* that was last sent */
} Sharing;

/* For a teacher, writes the file for the first time, unless it `waits`. It exits if
 * it cannot, or would replace a file of another kind, or if the folder for answers will not do. */
void sharing_begin(Sharing *sharing, const Options *options, App *app, bool waits);
/* For a teacher, tells the watchers that the class is over, if it `is_over`. */
void sharing_end(Sharing *sharing, App *app, bool is_over);

/* These two return whether they have changed the app. A teacher takes in ballots, and then sends
 * their receipts with the rest; a watcher takes in the shared file, and sends a ballot. */
bool sharing_receive(Sharing *sharing, App *app);
bool sharing_send(Sharing *sharing, App *app);

#endif
