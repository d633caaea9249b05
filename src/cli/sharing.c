#include "cli/sharing.h"

#include "app/app.h"
#include "app/share/ballots.h"
#include "app/share/bulletin.h"
#include "app/share/follow.h"
#include "cli/files.h"
#include "cli/output.h"
#include "term/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

/* In seconds. The last allows for a file system whose clock is coarse. */
static const double SCAN_PERIOD = 0.1;
static const double SLICE = 0.015;
static const double CLOCK_SLACK = 2;

/* False, having said why, if it cannot be read. */
static bool inbox_open(Inbox *inbox, const char *path, App *app)
{
    struct stat status;
    inbox->folder = opendir(path);
    if (!inbox->folder || fstat(dirfd(inbox->folder), &status) != 0) {
        fail("cannot take answers from %s: %s", path, strerror(errno));
        return false;
    }
    if (status.st_mode & (S_IWGRP | S_IWOTH) && !(status.st_mode & S_ISVTX))
        app_tell(app, line_of("Warning: students can remove each other's answers. chmod +t %s "
                              "stops that.",
                              path));
    return true;
}

/* The time of a file's last change of status, unlike its other times, cannot be set by its owner.
 */
static double changed_at(const struct stat *status)
{
    return (double)status->st_ctim.tv_sec + 1e-9 * (double)status->st_ctim.tv_nsec;
}

static Voter voter_of(const Inbox *inbox, const struct stat *status)
{
    return (Voter){status->st_uid, inbox->account_is_shared ? status->st_ino : 0};
}

static bool may_be_ballot(const Inbox *inbox, const App *app, const struct stat *status)
{
    return S_ISREG(status->st_mode) && status->st_size == BALLOT_BYTES &&
           changed_at(status) >= inbox->poll_opened_at - CLOCK_SLACK &&
           ballot_is_wanted(app, voter_of(inbox, status), changed_at(status));
}

/* It may be swapped for something else after the first look, so the open file is checked again. */
static bool read_entry(const Inbox *inbox, App *app, const char *name)
{
    const int folder = dirfd(inbox->folder);
    struct stat status;
    char text[BALLOT_BYTES + 1] = "";
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        !may_be_ballot(inbox, app, &status))
        return false;
    const int file = openat(folder, name, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_NOCTTY);
    if (file < 0)
        return false;
    const bool is_read = fstat(file, &status) == 0 && may_be_ballot(inbox, app, &status) &&
                         read(file, text, BALLOT_BYTES) == BALLOT_BYTES;
    close(file);
    return is_read && ballot_read(app, text, voter_of(inbox, &status), changed_at(&status));
}

/* Reads on for a few milliseconds at most. Returns whether the tally has changed. */
static bool inbox_poll(Inbox *inbox, App *app)
{
    const double now = clock_now();
    const uint64_t poll = ballot_poll(app);
    bool has_changed = false;
    if (poll != inbox->poll)
        inbox->poll_opened_at = clock_calendar();
    inbox->poll = poll;
    if (poll == 0 || (!inbox->is_scanning && now < inbox->scanned_at + SCAN_PERIOD))
        return false;
    if (!inbox->is_scanning) {
        rewinddir(inbox->folder);
        inbox->scanned_at = now;
    }
    do {
        const struct dirent *entry = readdir(inbox->folder);
        inbox->is_scanning = entry != NULL;
        has_changed |= entry && read_entry(inbox, app, entry->d_name);
    } while (inbox->is_scanning && clock_now() < now + SLICE);
    return has_changed;
}

static void inbox_close(Inbox *inbox)
{
    if (inbox->folder)
        closedir(inbox->folder);
}

/* Its name is random, so that nobody can take it first. The folder's group may read it. */
/* False, having said why, if no file can be made there. */
static bool outbox_open(Outbox *outbox, const char *folder)
{
    buffer_printf(&outbox->path, "%s/answer-XXXXXX", folder);
    outbox->file = outbox->path.failed ? -1 : mkstemp(outbox->path.bytes);
    if (outbox->file >= 0 && fchmod(outbox->file, S_IRUSR | S_IWUSR | S_IRGRP) == 0)
        return true;
    fail("cannot write answers in %s: %s", folder, strerror(errno));
    buffer_free(&outbox->path);
    return false;
}

/* Writes the answer if it is new. Returns whether it has had to say that it could not. */
static bool outbox_poll(Outbox *outbox, App *app)
{
    const Line text = ballot_write(app);
    if (!text.text[0] || strcmp(text.text, outbox->written.text) == 0)
        return false;
    outbox->written = text;
    if (pwrite(outbox->file, text.text, BALLOT_BYTES, 0) == BALLOT_BYTES)
        return false;
    app_tell(app, line_of("Your answer could not be sent: %s.", strerror(errno)));
    return true;
}

/* Removes the file. */
static void outbox_close(Outbox *outbox)
{
    if (outbox->path.length > 0) {
        close(outbox->file);
        unlink(outbox->path.bytes);
    }
    buffer_free(&outbox->path);
}

/* In seconds. */
static const double TEACHER_PERIOD = 0.25;
static const double WATCHER_PERIOD = 0.05;
static const double INBOX_PERIOD = 0.02;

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

/* Whether a file's text is that of a teacher who is sharing at present. */
static bool is_in_use(const Buffer *text)
{
    SharedState shared;
    Demonstration demonstration;
    return bulletin_read(text, &shared, &demonstration) == BULLETIN_SOUND && !shared.has_ended &&
           fabs(clock_calendar() - shared.stamp) < TEACHER_SILENCE;
}

/* Returns whether it has said so. Only the first line is compared, which has the clock. */
static bool warn_of_another_teacher(Sharing *sharing, App *app)
{
    Buffer text = {0};
    const bool is_another =
        sharing->text.length > 0 && read_shared(sharing->path, &text) == 0 &&
        strncmp(buffer_text(&text), sharing->text.bytes, sharing->text.length) != 0 &&
        is_in_use(&text);
    buffer_free(&text);
    if (is_another)
        app_tell(app, line_of("Warning: another teacher is sharing as %s too, so the watchers see "
                              "both in turn. Quit, and choose another name.",
                              sharing->path));
    return is_another;
}

/* Returns whether it has had something to say. On a failure that is new, `why` has the reason. */
static bool write_if_due(Sharing *sharing, App *app, bool has_ended, Buffer *why)
{
    Buffer text = {0};
    const bool had_failed = sharing->has_failed;
    bool has_warned = false;
    if (publish(app, &sharing->publication, clock_calendar(), has_ended, &text)) {
        const bool fits = !text.failed && text.length <= BULLETIN_MOST_BYTES;
        if (!fits)
            buffer_add(why, "this scene is past the limit of 16 MiB for sharing");
        has_warned = warn_of_another_teacher(sharing, app);
        sharing->has_failed = !fits || !saving_replace(sharing->path, &text, SAVE_QUICKLY, why);
        buffer_clear(&sharing->text);
        if (!sharing->has_failed)
            buffer_add_bytes(&sharing->text, text.bytes, strcspn(text.bytes, "\n"));
    }
    buffer_free(&text);
    if (sharing->has_failed && !had_failed)
        app_tell(app, line_of("The watchers cannot follow: %s.", buffer_text(why)));
    return has_warned || (sharing->has_failed && !had_failed);
}

/* Whether the file and the folders that lead to it let anyone but their owner in. With an ACL, the
 * group's bits are the most that it grants. */
static bool others_can_read(const char *path)
{
    char *place = realpath(path, NULL);
    struct stat status;
    bool can_read = !place || stat(place, &status) != 0 || status.st_mode & (S_IRGRP | S_IROTH);
    for (char *slash = NULL; place && can_read && (slash = strrchr(place, '/')) > place;) {
        *slash = '\0';
        can_read = stat(place, &status) != 0 || status.st_mode & (S_IXGRP | S_IXOTH);
    }
    free(place);
    return can_read;
}

static bool begin_teaching(Sharing *sharing, App *app)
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
    if (sharing->has_failed)
        fail("cannot share as %s: %s", sharing->path, buffer_text(&why));
    else if (!others_can_read(sharing->path))
        app_tell(app, line_of("Warning: no other account can read %s. Check its permissions, and "
                              "those of its folder.",
                              sharing->path));
    buffer_free(&old);
    buffer_free(&why);
    return !sharing->has_failed;
}

bool sharing_begin(Sharing *sharing, const Options *options, App *app)
{
    const bool watches = options->command == COMMAND_WATCH;
    *sharing = (Sharing){watches ? options->scene : options->share, watches,
                         .inbox.account_is_shared = options->given[FLAG_SHARED_ACCOUNT]};
    if (options->answers && !(watches ? outbox_open(&sharing->outbox, options->answers)
                                      : inbox_open(&sharing->inbox, options->answers, app)))
        return false;
    sharing->is_begun = !options->share || begin_teaching(sharing, app);
    return sharing->is_begun;
}

void sharing_end(Sharing *sharing, App *app)
{
    Buffer why = {0};
    if (sharing->path && sharing->is_begun && !sharing->watches)
        write_if_due(sharing, app, true, &why);
    buffer_free(&why);
    buffer_free(&sharing->text);
    publication_free(&sharing->publication);
    inbox_close(&sharing->inbox);
    outbox_close(&sharing->outbox);
}

static bool poll_teacher(void *context, App *app)
{
    Sharing *sharing = context;
    Buffer why = {0};
    const bool has_answers = sharing->inbox.folder && inbox_poll(&sharing->inbox, app);
    const bool has_said = write_if_due(sharing, app, false, &why);
    buffer_free(&why);
    return has_answers || has_said;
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
    const bool has_said = sharing->outbox.path.length > 0 && outbox_poll(&sharing->outbox, app);
    return follow_clock(app, now) || has_news || has_said;
}

PollHook sharing_hook(Sharing *sharing)
{
    if (sharing->watches)
        return (PollHook){poll_watcher, sharing, WATCHER_PERIOD};
    return (PollHook){sharing->path ? poll_teacher : NULL, sharing,
                      sharing->inbox.folder ? INBOX_PERIOD : TEACHER_PERIOD};
}
