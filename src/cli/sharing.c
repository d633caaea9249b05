#include "cli/sharing.h"

#include "app/app.h"
#include "app/share/share.h"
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
static const double LONGEST_SCAN = 0.015;
static const double RESEND_PERIOD = 1;
static const double TEACHER_PERIOD = 0.25;
static const double WATCHER_PERIOD = 0.05;
static const double BALLOTS_PERIOD = 0.02;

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
    const int error = fstat(file, &status) != 0 || !S_ISREG(status.st_mode)
                          ? EINVAL
                          : read_bytes(file, most, text);
    close(file);
    *owner = status.st_uid;
    return error;
}

static int read_shared(Sharing *sharing, size_t most, Buffer *text)
{
    return read_plain(AT_FDCWD, sharing->path, 0, most, text, &sharing->teacher);
}

static void take_ballot(int folder, const char *name, App *app)
{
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
static bool take_ballots(Sharing *sharing, App *app)
{
    const double now = clock_now();
    const size_t version = app->polls.version;
    date_new_polls(&app->polls);
    if (!sharing->scan && now >= sharing->checked_at + SCAN_PERIOD) {
        sharing->scan = opendir(sharing->answers); /* it may have been removed and made again */
        sharing->checked_at = now;
    }
    for (bool has_time = true; sharing->scan && has_time;
         has_time = clock_now() < now + LONGEST_SCAN) {
        const struct dirent *entry = readdir(sharing->scan);
        if (entry) {
            take_ballot(dirfd(sharing->scan), entry->d_name, app);
        } else {
            closedir(sharing->scan);
            sharing->scan = NULL;
        }
    }
    return app->polls.version != version;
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

static void withdraw_ballot(Sharing *sharing)
{
    if (sharing->ballot_path.length > 0)
        unlink(sharing->ballot_path.bytes);
    buffer_free(&sharing->ballot_path);
}

/* Makes a file whose name nobody can take first. Returns 0 or an errno value. */
static int write_new(const Sharing *sharing, const Buffer *text, const uid_t *reader, Buffer *path)
{
    buffer_printf(path, "%s/%sXXXXXX", sharing->answers, reader ? BALLOT_NAME : ".notes-");
    const int file = mkstemp(path->bytes);
    if (file < 0)
        return errno;
    const int error =
        write_bytes(file, text) && (!reader || let_teacher_read(file, *reader)) ? 0 : errno;
    close(file);
    return error;
}

/* Only its owner can read it. Students who share an account have none, as it would be anyone's. */
static Line notes_path(const Sharing *sharing)
{
    return line_of("%s/.notes-%lu", sharing->answers, (unsigned long)getuid());
}

static void write_notes(const Sharing *sharing, App *app)
{
    Buffer text = {0};
    Buffer path = {0};
    student_write_notes(app, &text);
    if (write_new(sharing, &text, NULL, &path) != 0 ||
        rename(path.bytes, notes_path(sharing).text) != 0)
        unlink(buffer_text(&path));
    buffer_free(&text);
    buffer_free(&path);
}

static void read_notes(const Sharing *sharing, App *app)
{
    enum { MOST_BYTES = 1 << 17 };
    Buffer text = {0};
    uid_t owner = 0;
    if (read_plain(AT_FDCWD, notes_path(sharing).text, O_NOFOLLOW, MOST_BYTES, &text, &owner) ==
            0 &&
        owner == getuid())
        student_read_notes(app, &text);
    buffer_free(&text);
}

/* Returns whether it has had to say that it could not send the ballot. */
static bool send_ballot(Sharing *sharing, App *app)
{
    const double now = clock_now();
    const bool has_notes = !app->following.shared.account_is_shared;
    Buffer ballot = {0};
    int error = 0;
    if (!student_write_ballot(app, sharing->session, clock_microseconds(), &ballot))
        withdraw_ballot(sharing);
    const bool is_new = strcmp(buffer_text(&ballot), buffer_text(&sharing->ballot)) != 0;
    const bool is_due = app->following.presence != TEACHER_AWAITED &&
                        (is_new || now >= sharing->checked_at + RESEND_PERIOD);
    if (is_due && ballot.length > 0) {
        withdraw_ballot(sharing);
        error = write_new(sharing, &ballot, &sharing->teacher, &sharing->ballot_path);
    }
    if (is_due && has_notes) /* they may come from another terminal of this account */
        read_notes(sharing, app);
    if (is_new && has_notes && ballot.length > 0)
        write_notes(sharing, app);
    sharing->checked_at = is_due ? now : sharing->checked_at;
    buffer_free(&sharing->ballot);
    sharing->ballot = ballot;
    if (error != 0)
        say(app, "Your answer could not be sent: %s.", strerror(error));
    return error != 0;
}

/* Whether the file is that of another teacher, who is sharing at present. */
static bool is_taken(Sharing *sharing)
{
    Buffer text = {0};
    SharedState shared;
    SharedParts parts;
    const bool is_so =
        sharing->start.length > 0 && read_shared(sharing, SHARED_MOST_BYTES, &text) == 0 &&
        strncmp(buffer_text(&text), sharing->start.bytes, sharing->start.length) != 0 &&
        shared_read(&text, &shared, &parts) == SHARED_SOUND && !shared.has_ended &&
        fabs(clock_calendar() - shared.stamp) < TEACHER_SILENCE;
    buffer_free(&text);
    return is_so;
}

/* Returns NULL, or why it could not. */
static const char *write_shared(Sharing *sharing, const Buffer *text)
{
    const mode_t mask = umask(S_IWGRP | S_IWOTH); /* a new file is there to be read */
    const char *refusal = text->length > 0 && text->length <= SHARED_MOST_BYTES
                              ? files_save(sharing->path, text, SAVE_QUICKLY)
                              : "this scene is past the limit of 16 MiB for sharing";
    umask(mask);
    buffer_clear(&sharing->start);
    if (!refusal)
        buffer_add_bytes(&sharing->start, text->bytes, strcspn(text->bytes, "\n"));
    return refusal;
}

/* Returns whether it has had something to say. */
static bool write_if_due(Sharing *sharing, App *app, bool has_ended)
{
    Buffer text = {0};
    Line warning = {""};
    const bool had_failed = sharing->refusal != NULL;
    if (publish(app, &sharing->publication, clock_calendar(), has_ended, &text)) {
        if (is_taken(sharing))
            warning = line_of("Warning: another teacher is sharing as %s too, so the watchers see "
                              "both in turn. Quit, and choose another name.",
                              sharing->path);
        sharing->refusal = write_shared(sharing, &text);
    }
    buffer_free(&text);
    if (sharing->refusal && !had_failed)
        warning = line_of("The watchers cannot follow: %s.", sharing->refusal);
    if (warning.text[0])
        say(app, "%s", warning.text);
    return warning.text[0];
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

static void begin_teaching(Sharing *sharing, App *app, bool waits)
{
    Buffer old = {0};
    SharedState shared;
    SharedParts parts;
    const int error = read_shared(sharing, SHARED_MOST_BYTES, &old);
    sharing->period = sharing->answers ? BALLOTS_PERIOD : TEACHER_PERIOD;
    if (error != ENOENT &&
        (error != 0 || (old.length > 0 && shared_read(&old, &shared, &parts) == SHARED_DAMAGED)))
        fail("cannot share as %s: it is there, and is not a shared file; remove it or choose "
             "another name",
             sharing->path);
    buffer_free(&old);
    if (!waits)
        write_if_due(sharing, app, false);
    if (sharing->refusal)
        fail("cannot share as %s: %s", sharing->path, sharing->refusal);
    if (!others_can_read(sharing->path))
        say(app,
            "Warning: no other account can read %s. Check its permissions, and "
            "those of its folder.",
            sharing->path);
}

static void check_answer_folder(const char *folder, bool watches, App *app)
{
    struct stat status;
    if (access(line_of("%s/.", folder).text, watches ? W_OK | X_OK : R_OK) != 0 ||
        stat(folder, &status) != 0)
        fail(watches ? "cannot write answers in %s: %s" : "cannot take answers from %s: %s", folder,
             strerror(errno));
    if (!watches && status.st_mode & (S_IWGRP | S_IWOTH) && !(status.st_mode & S_ISVTX))
        say(app,
            "Warning: students can remove each other's answers. chmod +t %s "
            "stops that.",
            folder);
}

void sharing_begin(Sharing *sharing, const Options *options, App *app, bool waits)
{
    const bool watches = options->command == COMMAND_WATCH;
    *sharing = (Sharing){watches ? options->scene : options->text[FLAG_SHARE],
                         options->text[FLAG_ANSWERS],
                         watches,
                         .period = watches ? WATCHER_PERIOD : INFINITY,
                         .read_error = -1,
                         .session = clock_microseconds() ^ (uint64_t)getpid() << 28};
    app->polls.account_is_shared = options->given[FLAG_SHARED_ACCOUNT];
    app->polls.has_decimal_comma = options->given[FLAG_DECIMAL_COMMA];
    if (sharing->answers)
        check_answer_folder(sharing->answers, watches, app);
    if (options->given[FLAG_SHARE])
        begin_teaching(sharing, app, waits);
}

/* A ballot that is not yet counted stays behind for the teacher. */
void sharing_end(Sharing *sharing, App *app, bool is_over)
{
    if (sharing->watches && sharing->answers)
        send_ballot(sharing, app);
    if (sharing->path && is_over && !sharing->watches)
        write_if_due(sharing, app, true);
    if (sharing->scan)
        closedir(sharing->scan);
    buffer_free(&sharing->start);
    buffer_free(&sharing->ballot_path);
    buffer_free(&sharing->ballot);
    publication_free(&sharing->publication);
}

/* Returns whether there was anything new. Each version of the file starts with its own time. */
static bool look_at_shared(Sharing *sharing, App *app)
{
    enum { START_BYTES = 64 };
    Buffer start = {0};
    Buffer text = {0};
    int error = read_shared(sharing, START_BYTES, &start);
    const bool is_new = error != sharing->read_error || follow_needs_file(app) ||
                        strcmp(buffer_text(&start), buffer_text(&sharing->start)) != 0;
    buffer_free(&sharing->start);
    sharing->start = start;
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
        return sharing->answers && take_ballots(sharing, app);
    const double now = clock_calendar();
    const bool is_due = fabs(now - sharing->looked_at) >= 0.9 * WATCHER_PERIOD;
    sharing->looked_at = is_due ? now : sharing->looked_at;
    const bool has_news = is_due && look_at_shared(sharing, app);
    return follow_clock(app, now) || has_news;
}

bool sharing_send(Sharing *sharing, App *app)
{
    if (sharing->watches)
        return sharing->answers && send_ballot(sharing, app);
    return sharing->path && write_if_due(sharing, app, false);
}
