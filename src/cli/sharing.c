#include "cli/sharing.h"

#include "app/app.h"
#include "app/share/formats.h"
#include "app/share/student.h"
#include "cli/files.h"
#include "cli/output.h"
#include "term/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

/* In seconds. */
static const double SCAN_PERIOD = 0.1;
static const double SLICE = 0.015;
static const double RESEND_PERIOD = 1;
static const double TEACHER_PERIOD = 0.25;
static const double WATCHER_PERIOD = 0.05;
static const double INBOX_PERIOD = 0.02;

static const char BALLOT_NAME[] = "answer-";

/* Reads a plain file until it has `most` bytes, and gives its owner. Returns 0 or an errno value.
 * It never waits, even on a pipe. */
static int read_plain(int folder, const char *path, int flags, size_t most, Buffer *text,
                      uid_t *owner)
{
    const int file = openat(folder, path, O_RDONLY | O_NONBLOCK | O_NOCTTY | flags);
    struct stat status = {0};
    if (file < 0)
        return errno;
    const int error = fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ? EINVAL : 0;
    char bytes[1 << 14];
    for (ssize_t count = 0;
         error == 0 && text->length < most &&
         (count = read(file, bytes, most < sizeof bytes ? most : sizeof bytes)) > 0;)
        buffer_add_bytes(text, bytes, (size_t)count);
    close(file);
    *owner = status.st_uid;
    return error;
}

static int read_shared(Sharing *sharing, size_t most, Buffer *text)
{
    return read_plain(AT_FDCWD, sharing->path, 0, most, text, &sharing->teacher);
}

/* False, having said why, if it cannot be read. */
static bool inbox_open(Inbox *inbox, const char *path, App *app)
{
    struct stat status;
    inbox->path = path;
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

static void read_entry(const Inbox *inbox, App *app, const char *name)
{
    const int folder = dirfd(inbox->folder);
    Buffer text = {0};
    uid_t voter = 0;
    if (strncmp(name, BALLOT_NAME, strlen(BALLOT_NAME)) == 0 &&
        read_plain(folder, name, O_NOFOLLOW, BALLOT_MOST_BYTES, &text, &voter) == 0 &&
        teacher_take_ballot(app, buffer_text(&text), voter))
        unlinkat(folder, name, 0);
    buffer_free(&text);
}

static void date_new_polls(PollList *polls)
{
    for (size_t i = polls->count; i-- > 0 && polls->items[i].date.length == 0;) {
        const time_t now = (time_t)clock_calendar();
        struct tm local;
        char date[sizeof "2000-01-01 00:00:00"];
        if (localtime_r(&now, &local) && strftime(date, sizeof date, "%F %T", &local) > 0)
            buffer_add(&polls->items[i].date, date);
    }
}

/* Reads on for a few milliseconds at most. Returns whether the tally has changed. */
static bool inbox_poll(Inbox *inbox, App *app)
{
    const double now = clock_now();
    const size_t version = app->polls.version;
    date_new_polls(&app->polls);
    if (!inbox->is_scanning && now < inbox->scanned_at + SCAN_PERIOD)
        return false;
    if (!inbox->is_scanning) {
        DIR *folder = opendir(inbox->path); /* it may have been removed and made again */
        inbox->scanned_at = now;
        if (!folder)
            return false;
        closedir(inbox->folder);
        inbox->folder = folder;
    }
    do {
        const struct dirent *entry = readdir(inbox->folder);
        inbox->is_scanning = entry != NULL;
        if (entry)
            read_entry(inbox, app, entry->d_name);
    } while (inbox->is_scanning && clock_now() < now + SLICE);
    return app->polls.version != version;
}

/* False, having said why, if no file can be made there. */
static bool outbox_open(Outbox *outbox, const char *folder)
{
    if (access(line_of("%s/.", folder).text, W_OK | X_OK) != 0) {
        fail("cannot write answers in %s: %s", folder, strerror(errno));
        return false;
    }
    outbox->folder = folder;
    outbox->session = (uint64_t)(1e6 * clock_calendar()) ^ (uint64_t)getpid() << 28;
    return true;
}

/* Lets the teacher alone read a ballot, by an ACL. Where there are none, anyone who knows the
 * ballot's random name can. */
static bool let_teacher_read(int file, uid_t teacher)
{
#ifdef __linux__
    /* A version, then each entry's tag, permissions and id, with the low bytes first. */
    unsigned char acl[] = {2,  0, 0, 0,              /* version 2 */
                           1,  0, 6, 0, 0, 0, 0, 0,  /* the owner */
                           2,  0, 4, 0, 0, 0, 0, 0,  /* the teacher */
                           4,  0, 0, 0, 0, 0, 0, 0,  /* the group */
                           16, 0, 4, 0, 0, 0, 0, 0,  /* the mask */
                           32, 0, 0, 0, 0, 0, 0, 0}; /* others */
    for (size_t i = 0; i < 4; i++)
        acl[16 + i] = (unsigned char)(teacher >> 8 * i);
    if (fsetxattr(file, "system.posix_acl_access", acl, sizeof acl, 0) == 0)
        return true;
#endif
    return fchmod(file, S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH) == 0;
}

static void withdraw_ballot(Outbox *outbox)
{
    if (outbox->path.length > 0)
        unlink(outbox->path.bytes);
    buffer_free(&outbox->path);
}

/* Makes a file whose name nobody can take first. Returns 0 or an errno value. */
static int write_new(const Outbox *outbox, const Buffer *text, const uid_t *reader, Buffer *path)
{
    buffer_printf(path, "%s/%sXXXXXX", outbox->folder, reader ? BALLOT_NAME : ".notes-");
    const int file = mkstemp(path->bytes);
    if (file < 0)
        return errno;
    errno = ENOSPC; /* for a short write */
    const int error = write(file, text->bytes, text->length) == (ssize_t)text->length &&
                              (!reader || let_teacher_read(file, *reader))
                          ? 0
                          : errno;
    close(file);
    return error;
}

/* Only its owner can read it. Students who share an account have none, as it would be anyone's. */
static Line notes_path(const Outbox *outbox)
{
    return line_of("%s/.notes-%lu", outbox->folder, (unsigned long)getuid());
}

static void write_notes(const Outbox *outbox, App *app)
{
    Buffer text = {0};
    Buffer path = {0};
    student_write_notes(app, &text);
    if (write_new(outbox, &text, NULL, &path) != 0 ||
        rename(path.bytes, notes_path(outbox).text) != 0)
        unlink(buffer_text(&path));
    buffer_free(&text);
    buffer_free(&path);
}

static void read_notes(const Outbox *outbox, App *app)
{
    enum { MOST_BYTES = 1 << 17 };
    Buffer text = {0};
    uid_t owner = 0;
    if (read_plain(AT_FDCWD, notes_path(outbox).text, O_NOFOLLOW, MOST_BYTES, &text, &owner) == 0 &&
        owner == getuid())
        student_read_notes(app, &text);
    buffer_free(&text);
}

/* Returns whether it has had to say that it could not send the ballot. */
static bool outbox_poll(Outbox *outbox, App *app, uid_t teacher)
{
    const double now = clock_now();
    const bool has_notes = !app->following.shared.account_is_shared;
    Buffer ballot = {0};
    int error = 0;
    if (!student_write_ballot(app, outbox->session, (uint64_t)(1e6 * clock_calendar()), &ballot))
        withdraw_ballot(outbox);
    const bool is_new = strcmp(buffer_text(&ballot), buffer_text(&outbox->ballot)) != 0;
    const bool is_due = app->following.presence != TEACHER_AWAITED &&
                        (is_new || now >= outbox->checked_at + RESEND_PERIOD);
    if (is_due && ballot.length > 0) {
        withdraw_ballot(outbox);
        error = write_new(outbox, &ballot, &teacher, &outbox->path);
    }
    if (is_due && has_notes) /* they may come from another terminal of this account */
        read_notes(outbox, app);
    if (is_new && has_notes && ballot.length > 0)
        write_notes(outbox, app);
    outbox->checked_at = is_due ? now : outbox->checked_at;
    buffer_free(&outbox->ballot);
    outbox->ballot = ballot;
    if (error != 0)
        app_tell(app, line_of("Your answer could not be sent: %s.", strerror(error)));
    return error != 0;
}

/* Whether a file's text is that of a teacher who is sharing at present. */
static bool is_in_use(const Buffer *text)
{
    SharedState shared;
    SharedParts parts;
    return shared_read(text, &shared, &parts) == SHARED_SOUND && !shared.has_ended &&
           fabs(clock_calendar() - shared.stamp) < TEACHER_SILENCE;
}

/* Returns whether it has said so. Only the first line is compared, which has the clock. */
static bool warn_of_another_teacher(Sharing *sharing, App *app)
{
    Buffer text = {0};
    const bool is_another =
        sharing->text.length > 0 && read_shared(sharing, SHARED_MOST_BYTES, &text) == 0 &&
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
        const bool fits = !text.failed && text.length <= SHARED_MOST_BYTES;
        if (!fits)
            buffer_add(why, "this scene is past the limit of 16 MiB for sharing");
        has_warned = warn_of_another_teacher(sharing, app);
        const mode_t mask = umask(S_IWGRP | S_IWOTH); /* a new file is there to be read */
        sharing->has_failed = !fits || !saving_replace(sharing->path, &text, SAVE_QUICKLY, why);
        umask(mask);
        buffer_clear(&sharing->text);
        if (!sharing->has_failed)
            buffer_add_bytes(&sharing->text, text.bytes, strcspn(text.bytes, "\n"));
    }
    buffer_free(&text);
    if (sharing->has_failed && !had_failed)
        app_tell(app, line_of("The watchers cannot follow: %s.", buffer_text(why)));
    return has_warned || (sharing->has_failed && !had_failed);
}

/* Whether the file and the folders that lead to it let anyone but their owner in. A folder that is
 * for one group must not hold a file that is for another. With an ACL, the group's bits are the
 * most that it grants. */
static bool others_can_read(const char *path)
{
    char *place = realpath(path, NULL);
    struct stat file = {.st_mode = S_IROTH};
    struct stat folder;
    bool can_read = !place || stat(place, &file) != 0 || file.st_mode & (S_IRGRP | S_IROTH);
    for (char *slash = NULL; place && can_read && (slash = strrchr(place, '/')) > place;) {
        *slash = '\0';
        can_read =
            stat(place, &folder) != 0 || folder.st_mode & S_IXOTH ||
            (folder.st_mode & S_IXGRP && (file.st_mode & S_IROTH || file.st_gid == folder.st_gid));
    }
    free(place);
    return can_read;
}

static bool begin_teaching(Sharing *sharing, App *app, bool waits)
{
    Buffer old = {0};
    Buffer why = {0};
    SharedState shared;
    SharedParts parts;
    const int error = read_shared(sharing, SHARED_MOST_BYTES, &old);
    if (error != ENOENT &&
        (error != 0 || (old.length > 0 && shared_read(&old, &shared, &parts) == SHARED_DAMAGED))) {
        sharing->has_failed = true;
        buffer_add(&why, "it is there, and is not a shared file; remove it or choose another name");
    } else if (!waits) {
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

bool sharing_begin(Sharing *sharing, const Options *options, App *app, bool waits)
{
    const bool watches = options->command == COMMAND_WATCH;
    *sharing = (Sharing){
        .path = watches ? options->scene : options->share, .watches = watches, .read_error = -1};
    app->polls.account_is_shared = options->given[FLAG_SHARED_ACCOUNT];
    app->polls.has_decimal_comma = options->given[FLAG_DECIMAL_COMMA];
    if (options->answers && !(watches ? outbox_open(&sharing->outbox, options->answers)
                                      : inbox_open(&sharing->inbox, options->answers, app)))
        return false;
    return !options->share || begin_teaching(sharing, app, waits);
}

/* A ballot that is not yet counted stays behind for the teacher. */
void sharing_end(Sharing *sharing, App *app, bool is_over)
{
    Buffer why = {0};
    if (sharing->outbox.folder)
        outbox_poll(&sharing->outbox, app, sharing->teacher);
    if (sharing->path && is_over && !sharing->watches)
        write_if_due(sharing, app, true, &why);
    if (sharing->inbox.folder)
        closedir(sharing->inbox.folder);
    buffer_free(&why);
    buffer_free(&sharing->text);
    buffer_free(&sharing->outbox.path);
    buffer_free(&sharing->outbox.ballot);
    publication_free(&sharing->publication);
}

/* Returns whether there was anything new. Each version of the file starts with its own time. */
static bool look(Sharing *sharing, App *app)
{
    enum { START_BYTES = 64 };
    Buffer start = {0};
    Buffer text = {0};
    int error = read_shared(sharing, START_BYTES, &start);
    const bool is_new = error != sharing->read_error || follow_needs_file(app) ||
                        strcmp(buffer_text(&start), buffer_text(&sharing->text)) != 0;
    buffer_free(&sharing->text);
    sharing->text = start;
    sharing->read_error = error;
    if (!is_new)
        return false;
    error = read_shared(sharing, SHARED_MOST_BYTES + 1, &text);
    error = text.length > SHARED_MOST_BYTES ? EFBIG : error;
    if (error == 0)
        follow_read(app, &text);
    else
        follow_miss(app, error == ENOENT ? NULL : strerror(error));
    buffer_free(&text);
    return true;
}

bool sharing_receive(Sharing *sharing, App *app)
{
    if (!sharing->watches)
        return sharing->inbox.folder && inbox_poll(&sharing->inbox, app);
    const double now = clock_calendar();
    const bool is_due = fabs(now - sharing->looked_at) >= 0.9 * WATCHER_PERIOD;
    sharing->looked_at = is_due ? now : sharing->looked_at;
    const bool has_news = is_due && look(sharing, app);
    return follow_clock(app, now) || has_news;
}

bool sharing_send(Sharing *sharing, App *app)
{
    if (sharing->watches)
        return sharing->outbox.folder && outbox_poll(&sharing->outbox, app, sharing->teacher);
    Buffer why = {0};
    const bool has_said = sharing->path && write_if_due(sharing, app, false, &why);
    buffer_free(&why);
    return has_said;
}

double sharing_period(const Sharing *sharing)
{
    if (sharing->watches)
        return WATCHER_PERIOD;
    if (sharing->inbox.folder)
        return INBOX_PERIOD;
    return sharing->path ? TEACHER_PERIOD : INFINITY;
}
