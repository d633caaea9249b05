/* The shared file: a teacher keeps it up to date, and a watcher looks at it. */
#ifndef CLI_SHARING_H
#define CLI_SHARING_H

#include "app/share/publish.h"
#include "term/loop.h"

#include <sys/stat.h>

typedef struct {
    const char *path;
    Publication publication;
    Buffer text; /* as a watcher last read it; the caller frees it */
    struct stat seen;
    int seen_error;
    double looked_at;
    bool has_failed; /* to write, the last time */
} Sharing;

/* Writes the file for the first time. False, having said why, if it cannot, or would replace a file
 * of another kind. */
bool sharing_begin(Sharing *sharing, App *app);
/* Tells the watchers that the teacher has quit. */
void sharing_end(Sharing *sharing, App *app);

PollHook sharing_as_teacher(Sharing *sharing);
PollHook sharing_as_watcher(Sharing *sharing);

#endif
