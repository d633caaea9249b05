#include "cli/sharing.h"

#include "app/share/bulletin.h"
#include "app/share/follow.h"
#include "cli/output.h"
#include "cli/saving.h"

#include "term/clock.h"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* In seconds. */
static const double TEACHER_PERIOD = 0.25;
static const double WATCHER_PERIOD = 0.05;

/* Returns 0 or an errno value. It never waits, even on a pipe. */
static int read_shared(const char *path, Buffer *text)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
    struct stat status;
    if (file < 0)
        return errno;
    int error = fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ? EINVAL : 0;
    char bytes[1 << 14];
    for (ssize_t count = 0; error == 0 && (count = read(file, bytes, sizeof bytes)) > 0;) {
        buffer_add_bytes(text, bytes, (size_t)count);
        error = text->length > BULLETIN_MOST_BYTES ? EFBIG : 0;
    }
    close(file);
    return text->failed ? ENOMEM : error;
}

/* Returns whether it has just begun to fail, with the reason in `why`. */
static bool write_if_due(Sharing *sharing, App *app, bool has_ended, Buffer *why)
{
    Buffer text = {0};
    const bool had_failed = sharing->has_failed;
    if (publish(app, &sharing->publication, clock_calendar(), has_ended, &text)) {
        const bool fits = !text.failed && text.length <= BULLETIN_MOST_BYTES;
        if (!fits)
            buffer_add(why, "this scene is past the limit of 16 MiB for sharing");
        sharing->has_failed = !fits || !saving_replace(sharing->path, &text, SAVE_QUICKLY, why);
    }
    buffer_free(&text);
    return sharing->has_failed && !had_failed;
}

bool sharing_begin(Sharing *sharing, App *app)
{
    Buffer old = {0};
    Buffer why = {0};
    SharedState shared;
    Demonstration demonstration;
    const int error = read_shared(sharing->path, &old);
    if (error != ENOENT &&
        (error != 0 ||
         (old.length > 0 && bulletin_read(&old, &shared, &demonstration) == BULLETIN_DAMAGED))) {
        sharing->has_failed = true;
        buffer_add(&why, "it is there, and is not a shared file; remove it or choose another name");
    } else {
        write_if_due(sharing, app, false, &why);
    }
    if (sharing->has_failed) {
        fail("cannot share as %s: %s", sharing->path, buffer_text(&why));
        publication_free(&sharing->publication);
    }
    buffer_free(&old);
    buffer_free(&why);
    return !sharing->has_failed;
}

void sharing_end(Sharing *sharing, App *app)
{
    Buffer why = {0};
    write_if_due(sharing, app, true, &why);
    buffer_free(&why);
    publication_free(&sharing->publication);
}

static bool poll_teacher(void *context, App *app)
{
    Buffer why = {0};
    const bool fails = write_if_due(context, app, false, &why);
    if (fails)
        app_say(app, line_of("The watchers cannot follow: %s.", buffer_text(&why)));
    buffer_free(&why);
    return fails;
}

/* Returns whether there was anything new. Each version is a new file, but inode numbers are reused
 * and file times are coarse, so one is read again until it is two seconds old. */
static bool look(Sharing *sharing, App *app, double now)
{
    struct stat status = {0};
    int error = stat(sharing->path, &status) == 0 ? 0 : errno;
    const bool is_same = error == sharing->seen_error && status.st_ino == sharing->seen.st_ino &&
                         status.st_ctime == sharing->seen.st_ctime &&
                         (error != 0 || now > (double)status.st_ctime + 2) &&
                         sharing->looked_at > 0;
    sharing->seen = status;
    sharing->seen_error = error;
    sharing->looked_at = now;
    if (is_same && !follow_needs_file(app))
        return false;
    Buffer text = {0};
    error = error ? error : read_shared(sharing->path, &text);
    const bool is_new = error != 0 || follow_needs_file(app) ||
                        text.length != sharing->text.length ||
                        memcmp(buffer_text(&text), buffer_text(&sharing->text), text.length) != 0;
    if (is_new && error == 0)
        follow_read(app, &text);
    else if (is_new)
        follow_miss(app, error == ENOENT ? NULL : strerror(error));
    buffer_free(&sharing->text);
    sharing->text = text;
    return is_new;
}

static bool poll_watcher(void *context, App *app)
{
    Sharing *sharing = context;
    const double now = clock_calendar();
    const bool has_news =
        fabs(now - sharing->looked_at) >= 0.9 * WATCHER_PERIOD && look(sharing, app, now);
    return follow_clock(app, now) || has_news;
}

PollHook sharing_as_teacher(Sharing *sharing)
{
    return (PollHook){poll_teacher, sharing, TEACHER_PERIOD};
}

PollHook sharing_as_watcher(Sharing *sharing)
{
    return (PollHook){poll_watcher, sharing, WATCHER_PERIOD};
}
