#include "cli/sharing.h"

#include "app/app.h"
#include "app/share/share.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "term/clock.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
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

static struct {
    const char *path;    /* of the shared file, or NULL */
    const char *answers; /* the folder, or NULL */
    Line start;          /* of what was last read or written, which has the teacher's clock */
    double checked_at;   /* when the folder of answers was last scanned, or written to */

    /* The teacher's side. */
    Publication publication;
    bool has_failed; /* to write the file the last time */
    DIR *scan;       /* of the answers, while one is under way */

    /* A watcher's side. */
    uid_t teacher;  /* who owns the file */
    int read_error; /* of the last look: 0, an errno value, or -1 before the first */
    double looked_at;
    uint64_t session;
    Line ballot, ballot_path; /* that was last sent */
} sharing = {.read_error = -1};

static void take_ballot(const char *name, App *app)
{
    if (!starts_with(name, "answer-"))
        return;
    const Line path = line_of("%s/%s", sharing.answers, name);
    PlainFile ballot = files_read_plain(path.text, O_NOFOLLOW, BALLOT_MOST_BYTES);
    if (ballot.error == 0 && teacher_take_ballot(app, buffer_text(&ballot.text), ballot.owner))
        unlink(path.text);
    buffer_free(&ballot.text);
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
static bool take_ballots(App *app)
{
    const double now = clock_now();
    const size_t version = app->polls.version;
    date_new_polls(&app->polls);
    if (!sharing.scan && now >= sharing.checked_at + SCAN_PERIOD) {
        sharing.scan = opendir(sharing.answers); /* it may have been removed and made again */
        sharing.checked_at = now;
    }
    for (bool has_time = true; sharing.scan && has_time;
         has_time = clock_now() < now + LONGEST_SCAN) {
        const struct dirent *entry = readdir(sharing.scan);
        if (entry) {
            take_ballot(entry->d_name, app);
        } else {
            closedir(sharing.scan);
            sharing.scan = NULL;
        }
    }
    return app->polls.version != version;
}

/* Lets the teacher alone read a ballot, by an ACL. Where there are none, anyone who knows the
 * ballot's random name can. */
static bool let_teacher_read(int file)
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
        acl[16 + i] = (unsigned char)(sharing.teacher >> 8 * i);
    if (fsetxattr(file, "system.posix_acl_access", acl, sizeof acl, 0) == 0)
        return true;
#endif
    return fchmod(file, S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH) == 0;
}

/* Creates a file with a random name, which nobody can take first. Returns 0 or an errno value. */
static int write_new(Line *path, const char *text, bool is_for_teacher)
{
    const int file = mkstemp(path->text);
    if (file < 0)
        return errno;
    const bool is_done =
        dprintf(file, "%s", text) >= 0 && (!is_for_teacher || let_teacher_read(file));
    const int error = is_done ? 0 : errno;
    close(file);
    return error;
}

/* Merges a student's private notes, which another terminal of the account may have written. */
static void exchange_notes(App *app, bool writes)
{
    enum { MOST_BYTES = 1 << 17 };
    const Line path = line_of("%s/.notes-%lu", sharing.answers, (unsigned long)getuid());
    Line temporary = line_of("%s/.notes-XXXXXX", sharing.answers);
    PlainFile notes = files_read_plain(path.text, O_NOFOLLOW, MOST_BYTES);
    if (notes.error == 0 && notes.owner == getuid())
        student_read_notes(app, &notes.text);
    if (writes) {
        buffer_clear(&notes.text);
        student_write_notes(app, &notes.text);
        if (write_new(&temporary, buffer_text(&notes.text), false) != 0 ||
            rename(temporary.text, path.text) != 0)
            unlink(temporary.text);
    }
    buffer_free(&notes.text);
}

/* Returns whether it has had to say that it could not send the ballot. */
static bool send_ballot(App *app)
{
    Buffer text = {0};
    const bool has_ballot = student_write_ballot(app, sharing.session, clock_microseconds(), &text);
    const bool is_new = strcmp(buffer_text(&text), sharing.ballot.text) != 0;
    sharing.ballot = line_of("%s", buffer_text(&text));
    buffer_free(&text);
    if (app->following.presence == TEACHER_AWAITED ||
        (!is_new && clock_now() < sharing.checked_at + RESEND_PERIOD))
        return false;

    sharing.checked_at = clock_now();
    unlink(sharing.ballot_path.text);
    sharing.ballot_path = has_ballot ? line_of("%s/answer-XXXXXX", sharing.answers) : (Line){""};
    const int error = has_ballot ? write_new(&sharing.ballot_path, sharing.ballot.text, true) : 0;
    if (!app->following.shared.account_is_shared) /* or the notes would be anyone's */
        exchange_notes(app, is_new && has_ballot);
    if (error != 0)
        say(app, "Your answer could not be sent: %s.", strerror(error));
    return error != 0;
}

typedef enum { FILE_IS_FREE, FILE_IS_IN_USE, FILE_IS_FOREIGN } FileUse;

/* Whether another teacher is sharing in the file at present, or it is no shared file at all. */
static FileUse check_shared_file(void)
{
    PlainFile file = files_read_plain(sharing.path, 0, SHARED_MOST_BYTES);
    SharedState shared;
    SharedParts parts;
    const SharedStatus status = shared_read(&file.text, &shared, &parts);
    FileUse use = FILE_IS_FREE;
    if (file.error != 0 ? file.error != ENOENT : file.text.length > 0 && status == SHARED_DAMAGED)
        use = FILE_IS_FOREIGN;
    else if (status == SHARED_OK && !starts_with(file.text.bytes, sharing.start.text) &&
             !shared.has_ended && fabs(clock_calendar() - shared.stamp) < TEACHER_SILENCE)
        use = FILE_IS_IN_USE;
    buffer_free(&file.text);
    return use;
}

/* Returns a sentence if there is something new to tell the teacher. */
static Line write_shared(const Buffer *text)
{
    const bool is_in_use = check_shared_file() == FILE_IS_IN_USE;
    const bool had_failed = sharing.has_failed;
    const bool fits = text->length <= SHARED_MOST_BYTES;
    const mode_t mask = umask(S_IWGRP | S_IWOTH); /* a new file is there to be read */
    const char *refusal = fits ? files_save(sharing.path, text, SAVE_QUICKLY) : NULL;
    umask(mask);
    sharing.has_failed = !fits || refusal;
    sharing.start = line_of("%.*s", (int)strcspn(text->bytes, "\n"), text->bytes);
    if (had_failed) /* and the teacher has been told */
        return (Line){""};
    if (!fits)
        return line_of("The watchers cannot follow, since this scene is past the limit of 16 MiB "
                       "for sharing.");
    if (refusal)
        return line_of("The watchers cannot follow, since %s cannot be written: %s.", sharing.path,
                       refusal);
    if (is_in_use)
        return line_of("Warning: another teacher is sharing as %s too, so the watchers see both in "
                       "turn. Quit, and choose another name.",
                       sharing.path);
    return (Line){""};
}

/* Returns whether it has had something to say. */
static bool write_if_due(App *app, bool has_ended)
{
    Buffer text = {0};
    const bool is_due = publish(app, &sharing.publication, clock_calendar(), has_ended, &text);
    const Line news = is_due ? write_shared(&text) : (Line){""};
    buffer_free(&text);
    if (news.text[0])
        app_tell(app, news);
    return news.text[0];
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

static void begin_teaching(App *app, bool waits)
{
    if (check_shared_file() == FILE_IS_FOREIGN)
        fail("%s is there already, and is not a shared file; remove it or choose another name",
             sharing.path);
    if (!waits && write_if_due(app, false) && sharing.has_failed)
        fail("%s", app->message.text);
    if (!others_can_read(sharing.path))
        say(app,
            "Warning: no other account can read %s. Check its permissions, and those of its "
            "folder.",
            sharing.path);
}

static void check_answer_folder(const char *folder, bool watches, App *app)
{
    struct stat status;
    if (access(line_of("%s/.", folder).text, watches ? W_OK | X_OK : R_OK) != 0 ||
        stat(folder, &status) != 0)
        fail(watches ? "cannot write answers in %s: %s" : "cannot take answers from %s: %s", folder,
             strerror(errno));
    if (!watches && status.st_mode & (S_IWGRP | S_IWOTH) && !(status.st_mode & S_ISVTX))
        say(app, "Warning: students can remove each other's answers. chmod +t %s stops that.",
            folder);
}

double sharing_begin(App *app, bool waits)
{
    const bool watches = app->setup.watches;
    sharing.path = watches ? options.scene : options.share.given;
    sharing.answers = options.answers.given;
    sharing.session = clock_microseconds() ^ (uint64_t)getpid() << 28;
    app->polls.account_is_shared = options.shared_account.given;
    app->polls.has_decimal_comma = options.decimal_comma.given;
    if (sharing.answers)
        check_answer_folder(sharing.answers, watches, app);
    if (!app->setup.shares)
        return watches ? WATCHER_PERIOD : INFINITY;
    begin_teaching(app, waits);
    return sharing.answers ? BALLOTS_PERIOD : TEACHER_PERIOD;
}

/* A ballot that is not yet counted stays behind for the teacher. */
void sharing_end(App *app, bool is_over)
{
    if (app->setup.watches)
        sharing_send(app);
    else if (app->setup.shares && is_over)
        write_if_due(app, true);
}

/* Returns whether there was anything new. Each version of the file starts with its own time. */
static bool read_shared_if_new(App *app)
{
    enum { START_BYTES = 64 };
    PlainFile file = files_read_plain(sharing.path, 0, START_BYTES);
    const bool is_new = file.error != sharing.read_error || app->following.needs_file ||
                        strcmp(buffer_text(&file.text), sharing.start.text) != 0;
    sharing.start = line_of("%s", buffer_text(&file.text));
    sharing.read_error = file.error;
    buffer_free(&file.text);
    if (!is_new)
        return false;

    file = files_read_plain(sharing.path, 0, SHARED_MOST_BYTES + 1);
    const int error = file.text.length > SHARED_MOST_BYTES ? EFBIG : file.error;
    if (error == 0) {
        sharing.teacher = file.owner;
        follow_read(app, &file.text);
    } else {
        follow_read_failed(app, error == ENOENT ? NULL : strerror(error));
    }
    buffer_free(&file.text);
    return true;
}

bool sharing_receive(App *app)
{
    if (!app->setup.watches)
        return sharing.answers && take_ballots(app);
    const double now = clock_calendar();
    const bool is_due = fabs(now - sharing.looked_at) >= 0.9 * WATCHER_PERIOD;
    sharing.looked_at = is_due ? now : sharing.looked_at;
    const bool has_news = is_due && read_shared_if_new(app);
    return follow_clock(app, now) || has_news;
}

bool sharing_send(App *app)
{
    if (app->setup.watches)
        return sharing.answers && send_ballot(app);
    return sharing.path && write_if_due(app, false);
}
