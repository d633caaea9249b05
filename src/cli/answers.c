#include "cli/answers.h"

#include "app/app.h"
#include "app/share/ballots.h"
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

bool inbox_open(Inbox *inbox, const char *path, App *app)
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

bool inbox_poll(Inbox *inbox, App *app)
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

void inbox_close(Inbox *inbox)
{
    if (inbox->folder)
        closedir(inbox->folder);
}

/* Its name is random, so that nobody can take it first. The folder's group may read it. */
bool outbox_open(Outbox *outbox, const char *folder)
{
    buffer_printf(&outbox->path, "%s/answer-XXXXXX", folder);
    outbox->file = outbox->path.failed ? -1 : mkstemp(outbox->path.bytes);
    if (outbox->file >= 0 && fchmod(outbox->file, S_IRUSR | S_IWUSR | S_IRGRP) == 0)
        return true;
    fail("cannot write answers in %s: %s", folder, strerror(errno));
    buffer_free(&outbox->path);
    return false;
}

bool outbox_poll(Outbox *outbox, App *app)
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

void outbox_close(Outbox *outbox)
{
    if (outbox->path.length > 0) {
        close(outbox->file);
        unlink(outbox->path.bytes);
    }
    buffer_free(&outbox->path);
}
