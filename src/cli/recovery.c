#include "cli/recovery.h"

#include "app/app.h"
#include "app/share/share.h"
#include "base/hash.h"
#include "cli/files.h"
#include "scene/files/load.h"
#include "term/clock.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_FILES = 20 };
static const double CHECK_PERIOD = 1; /* in seconds */
static const char NAME[] = "unsaved-";

/* All that is needed to go on. When it is written, it borrows from the app. */
typedef struct {
    RecoveryLabel label;
    Span source, overrides, scene;
    bool is_lesson, is_building, has_mark, has_returns;
    uint64_t saved_hash[2], first_poll; /* a stream's numbers are too short for a whole hash */
    size_t scenes_opened, step, saved_edit, last_serial;
    double time;
    View view;
    Showing showing;
    EditList edits;
    PollList polls;
} SavedWork;

static void stream_label(Stream *stream, RecoveryLabel *label)
{
    stream_word(stream, "carom recovery 1");
    stream_id(stream, &label->session);
    stream_id(stream, &label->first_scene);
    stream_id(stream, &label->scene);
    stream_count(stream, &label->process);
    stream_word(stream, "\n");
}

static void stream_poll(Stream *stream, Poll *poll, PollList *polls)
{
    Step *lines = &poll->lines;
    stream_count(stream, &poll->scene);
    stream_count(stream, &poll->step);
    stream_count(stream, &poll->round);
    stream_count(stream, &lines->guess);
    lines->choice_count =
        (size_t)stream_number(stream, (double)lines->choice_count, 0, MOST_CHOICES);
    lines->right = (unsigned)stream_number(stream, lines->right, 0, 1 << MOST_CHOICES);
    stream_real(stream, &poll->truth);
    stream_buffer(stream, &poll->texts);
    stream_buffer(stream, &poll->date);
    size_t count = poll->ballots.count;
    stream_count(stream, &count);
    for (size_t i = 0; i < count && !stream->is_damaged; i++) {
        Ballot ballot = stream->out ? poll->ballots.items[i] : (Ballot){.value = 0};
        stream_word(stream, "\n");
        stream_ballot(stream, &ballot.voter.account, &ballot);
        if (!stream->out)
            polls_take(polls, poll, ballot);
    }
    stream_flag(stream, &poll->is_closed);
    stream_flag(stream, &poll->was_saved);
}

static void stream_work(Stream *stream, SavedWork *work)
{
    stream_label(stream, &work->label);
    Span *const texts[] = {&work->source, &work->overrides, &work->scene};
    bool *const flags[] = {&work->is_lesson, &work->is_building, &work->has_mark,
                           &work->has_returns};
    size_t *const counts[] = {&work->scenes_opened, &work->step, &work->saved_edit,
                              &work->last_serial};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        stream_span(stream, texts[i]);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        stream_flag(stream, flags[i]);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        stream_count(stream, counts[i]);
    stream_id(stream, &work->saved_hash[0]);
    stream_id(stream, &work->saved_hash[1]);
    stream_id(stream, &work->first_poll);
    work->time = stream_number(stream, work->time, -CAROM_LARGEST, CAROM_LARGEST);
    stream_view(stream, &work->view);
    stream_showing(stream, &work->showing);
    stream_word(stream, "\n");
    stream_edits(stream, &work->edits);
    size_t count = work->polls.count;
    stream_count(stream, &count);
    for (size_t i = 0; i < count && !stream->is_damaged; i++) {
        if (!stream->out)
            ARRAY_PUSH(work->polls, (Poll){.truth = NAN});
        stream_poll(stream, &work->polls.items[i], &work->polls);
    }
    stream_flag(stream, &work->polls.is_unsaved);
    stream_word(stream, "\nend\n");
}

static void write_work(const Recovery *recovery, App *app, Buffer *out)
{
    Timeline *timeline = &app->player.timeline;
    Buffer overrides = {0};
    const char *scene = original_text(&timeline->original, &overrides);
    SavedWork work = {
        .label = recovery->label,
        .source = span_of(app->source.text),
        .overrides = span_of_buffer(&overrides),
        .scene = span_of(scene ? scene : ""),
        .is_lesson = app->lesson != NULL,
        .is_building = app->is_building,
        .has_mark = timeline->original.script->has_mark,
        .has_returns = timeline->original.script->has_returns,
        .saved_hash = {app->saved_hash >> 32, app->saved_hash & UINT32_MAX},
        .first_poll = app->setup.first_poll,
        .scenes_opened = app->scenes_opened,
        .step = app->guide.step,
        .saved_edit = app->saved_edit,
        .last_serial = timeline->last_serial,
        .time = app->guide.is_busy ? -CAROM_LARGEST : player_present_time(&app->player),
        .view = app->view,
        .showing = app->showing,
        .edits = timeline->edits,
        .polls = app->polls,
    };
    if (scene) /* a very large one has not kept its text */
        stream_work(&(Stream){.out = out}, &work);
    buffer_free(&overrides);
}

/* An action that failed the first time may fail again, and the rest are still done. */
static void finish_step(App *app, size_t step)
{
    do
        app->guide.has_failed = false;
    while (!app_go_to_step(app, step, SIZE_MAX, &(Report){.count = 0}));
}

/* Takes each step again, with the edits that were made in it, so that Page Up still works. If the
 * last was cut short, it is taken to its end. */
static bool replay(App *app, SavedWork *work, Report *report)
{
    Player *player = &app->player;
    const bool was_cut_short = work->time == -CAROM_LARGEST;
    EditList edits = {.items = work->edits.items};
    player->timeline.last_serial = work->last_serial;
    for (size_t step = 0; step <= work->step; step++) {
        finish_step(app, step);
        bool has_new = false;
        for (; edits.count < work->edits.count && work->edits.items[edits.count].step <= step;
             edits.count++)
            has_new |= !work->edits.items[edits.count].is_scripted;
        const bool is_last = step == work->step;
        const double time = is_last && !was_cut_short ? work->time : player_present_time(player);
        if ((is_last && !was_cut_short) || has_new) {
            if (!player_set_edits(player, &edits, report))
                return false;
            player_go_to(player, (Bookmark){.time = time});
            finish_step(app, step);
        }
    }
    if (!was_cut_short) {
        app->view = work->view;
        app->showing = work->showing;
        app->showing.compares = false;
    }
    app->saved_edit = work->saved_edit;
    return true;
}

/* The recovered polls come first, so that they keep the numbers by which the class knows them. */
static void restore_polls(App *app, SavedWork *work)
{
    PollList *polls = &work->polls;
    for (Poll *poll = polls->items; poll != ARRAY_END(*polls); poll++)
        poll->scene = poll->scene == work->scenes_opened ? app->scenes_opened : 0;
    for (Poll *poll = app->polls.items; poll != ARRAY_END(app->polls); poll++)
        if (poll->ballots.count > 0) {
            ARRAY_PUSH(*polls, *poll);
            *poll = (Poll){.truth = NAN};
        }
    polls->is_unsaved |= app->polls.is_unsaved;
    polls->account_is_shared = app->polls.account_is_shared;
    polls->has_decimal_comma = app->polls.has_decimal_comma;
    const PollList spare = app->polls;
    app->polls = *polls;
    *polls = spare;
}

static void restore_names(App *app, const SavedWork *work)
{
    app->source = line_of("%.*s", (int)work->source.length, work->source.start);
    app->lesson = NULL;
    for (size_t i = 0; i < app_lesson_count(app) && work->is_lesson; i++) {
        const Lesson *lesson = app_lesson(app, i);
        if (strcmp(lesson->path ? lesson->path : lesson->name, app->source.text) == 0)
            app->lesson = lesson;
    }
}

static bool restore(App *app, SavedWork *work, bool is_same_scene, Report *report)
{
    Buffer scene = {0};
    Buffer overrides = {0};
    Model model;
    buffer_add_bytes(&scene, work->scene.start, work->scene.length);
    buffer_add_bytes(&overrides, work->overrides.start, work->overrides.length);
    const bool is_loaded = model_load(&scene, buffer_text(&overrides), &model, report);
    buffer_free(&overrides);
    if (!is_loaded || work->step > model.script->step_count) {
        model_free(&model);
        return false;
    }
    model.script->has_mark = work->has_mark;
    model.script->has_returns = work->has_returns;
    app_open(app, &model);
    if (!is_same_scene) /* otherwise its present name is right for the present directory */
        restore_names(app, work);
    app->is_building = work->is_building;
    app->saved_hash = work->saved_hash[0] << 32 | work->saved_hash[1];
    app->player.paused = true;
    const uint64_t first_poll = app->setup.first_poll;
    app->setup.first_poll = 0; /* so that the steps open no polls on the way */
    const bool is_replayed = replay(app, work, report);
    restore_polls(app, work);
    app->setup.first_poll = work->first_poll != 0 ? work->first_poll : first_poll;
    return is_replayed;
}

static uint64_t id_of(const char *name, bool is_path)
{
    char *place = is_path ? realpath(name, NULL) : NULL;
    name = place ? place : name;
    const uint64_t id = hash_bytes(name, strlen(name)) >> 11;
    free(place);
    return id;
}

/* A scene that has no name is known by its text. */
static uint64_t scene_id(const App *app)
{
    if (!app->source.text[0])
        return id_of(buffer_text(&app->player.timeline.original.script->text), false);
    return id_of(app->source.text, !app->lesson || app->lesson->path);
}

static bool read_label(const char *path, RecoveryLabel *label)
{
    char text[100] = "";
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
    if (file < 0)
        return false;
    Stream stream = {.at = text, .is_damaged = read(file, text, sizeof text - 1) <= 0};
    close(file);
    *label = (RecoveryLabel){0};
    stream_label(&stream, label);
    return !stream.is_damaged;
}

static int is_recovery_file(const struct dirent *entry)
{
    return strncmp(entry->d_name, NAME, strlen(NAME)) == 0;
}

/* Finds the newest file of another session for a scene, or gives an empty path. On the way it
 * removes the oldest files, and those that a killed session left half written. */
static Line find_work(const Recovery *recovery, uint64_t scene)
{
    enum { LONGEST_WRITE = 60 }; /* in seconds */
    struct dirent **entries = NULL;
    const int count = scandir(recovery->folder.text, &entries, is_recovery_file, alphasort);
    Line found = {""};
    size_t kept = 0;
    for (int i = count; i-- > 0; free(entries[i])) {
        const Line path = line_of("%s/%s", recovery->folder.text, entries[i]->d_name);
        RecoveryLabel label;
        struct stat status;
        if (strchr(entries[i]->d_name, '.')) {
            if (stat(path.text, &status) == 0 &&
                clock_calendar() > (double)status.st_mtime + LONGEST_WRITE)
                unlink(path.text);
        } else if (!found.text[0] && read_label(path.text, &label) &&
                   label.session != recovery->label.session &&
                   (label.scene == scene || label.first_scene == scene)) {
            found = path;
        } else if (++kept >= MOST_FILES) {
            unlink(path.text);
        }
    }
    free((void *)entries);
    return found;
}

/* The reply is acted on by recovery_poll, which has the file. */
static void mark_accepted(App *app)
{
    app->accepts_recovery = true;
}

static void offer(Recovery *recovery, App *app, uint64_t scene)
{
    recovery->offered = find_work(recovery, scene);
    recovery->was_in_menu = app->mode == UI_LESSONS;
    RecoveryLabel label;
    if (!recovery->offered.text[0])
        return;
    const bool is_running =
        read_label(recovery->offered.text, &label) && kill((pid_t)label.process, 0) == 0;
    confirm_open(app,
                 line_of(is_running ? "Another terminal has unsaved work. Close it, and go on here?"
                                    : "An earlier session left unsaved work. Go on where it was?"),
                 mark_accepted);
}

static void remove_own(Recovery *recovery)
{
    if (recovery->kept.text[0])
        unlink(recovery->path.text);
    recovery->kept = (Line){""};
}

/* The file stays if it cannot be used, since its edits can still be read there. */
static void accept_offer(Recovery *recovery, App *app, const Line *path)
{
    Buffer text = {0};
    Buffer why = {0};
    SavedWork work = {.step = 0};
    Report report = {.count = 0};
    files_read(path->text, &text, &why);
    Stream stream = {.at = buffer_text(&text)};
    stream_work(&stream, &work);
    if (!stream.is_damaged &&
        restore(app, &work, work.label.scene == recovery->label.scene, &report)) {
        remove_own(recovery);
        recovery->path = *path;
        say(app, "Your work is back where it was.");
    } else {
        say(app, "That work could not be recovered. It is still in %s.", path->text);
    }
    recovery->scenes_opened = app->scenes_opened;
    recovery->label.scene = scene_id(app);
    ARRAY_FREE(work.edits);
    polls_free(&work.polls);
    buffer_free(&text);
    buffer_free(&why);
}

/* It changes whenever the file must, and is empty if there is nothing to lose. */
static Line summary(const App *app)
{
    const PollList *polls = &app->polls;
    const bool has_class = app->setup.shares && (app->guide.step > 1 || polls->count > 0);
    if (!app_has_unsaved_edits(app) && !polls->is_unsaved && !has_class)
        return (Line){""};
    return line_of("%zu %zu %d %zu %zu %zu %zu %d", app->scenes_opened, app->guide.step,
                   app->guide.is_busy, edits_version(&app->player.timeline.edits), app->saved_edit,
                   polls->count, polls->version, polls->is_unsaved);
}

static void make_folders(Line path)
{
    for (char *slash = path.text; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path.text, S_IRWXU);
    }
}

/* A session whose link has dropped may live on for hours, while its user starts another. */
static void check_owner(Recovery *recovery, App *app)
{
    RecoveryLabel label;
    recovery->checked_at = clock_now();
    if (!recovery->kept.text[0])
        return;
    if (!read_label(recovery->path.text, &label))
        recovery->kept = (Line){""};
    else if (label.session != recovery->label.session)
        recovery->was_taken_over = app->has_quit = true;
}

static void write_file(Recovery *recovery, App *app)
{
    Buffer text = {0};
    recovery->kept = summary(app);
    recovery->label.scene = scene_id(app); /* saving may have given it a name */
    write_work(recovery, app, &text);
    make_folders(recovery->path);
    const mode_t mask = umask(S_IRWXG | S_IRWXO);
    if (text.length > 0)
        files_save(recovery->path.text, &text, SAVE_QUICKLY);
    umask(mask);
    buffer_free(&text);
}

void recovery_keep(Recovery *recovery, App *app)
{
    const Line now = summary(app);
    if (!recovery->folder.text[0] || strcmp(now.text, recovery->kept.text) == 0)
        return;
    check_owner(recovery, app);
    if (!recovery_is_settled(recovery))
        return;
    if (now.text[0])
        write_file(recovery, app);
    else
        remove_own(recovery);
}

void recovery_begin(Recovery *recovery, App *app)
{
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    *recovery = (Recovery){.scenes_opened = app->scenes_opened, .period = INFINITY};
    if (!app->setup.storage || app->setup.watches)
        return;
    if (state && state[0] == '/')
        recovery->folder = line_of("%s/carom", state);
    else if (home && home[0] == '/')
        recovery->folder = line_of("%s/.local/state/carom", home);
    else
        return;
    const uint64_t session = clock_microseconds();
    const uint64_t first = app->setup.own_lesson_count > 0
                               ? id_of(app->setup.own_lessons->topic, true)
                               : scene_id(app);
    recovery->label = (RecoveryLabel){session, first, scene_id(app), (size_t)getpid()};
    recovery->path = line_of("%s/%s%" PRIu64, recovery->folder.text, NAME, session);
    recovery->period = CHECK_PERIOD;
    offer(recovery, app, first);
}

bool recovery_poll(Recovery *recovery, App *app)
{
    const Line offered = recovery->offered;
    if (!recovery->folder.text[0] || (offered.text[0] && app->mode == UI_CONFIRMING))
        return false;
    recovery->offered = (Line){""};
    if (offered.text[0] && app->accepts_recovery) {
        app->accepts_recovery = false;
        accept_offer(recovery, app, &offered);
        if (strcmp(recovery->path.text, offered.text) == 0)
            write_file(recovery, app);
    } else if (offered.text[0]) {
        unlink(offered.text);
        app->mode = recovery->was_in_menu ? UI_LESSONS : app->mode;
    } else if (recovery->scenes_opened != app->scenes_opened) {
        recovery_keep(recovery, app);
        recovery->scenes_opened = app->scenes_opened;
        recovery->label.scene = scene_id(app);
        offer(recovery, app, recovery->label.scene);
    } else {
        if (clock_now() >= recovery->checked_at + CHECK_PERIOD)
            check_owner(recovery, app);
        return false;
    }
    return true;
}

void recovery_end(Recovery *recovery, App *app)
{
    check_owner(recovery, app);
    if (!recovery->folder.text[0] || !recovery_is_settled(recovery))
        return;
    if (app->has_quit || !summary(app).text[0])
        remove_own(recovery);
    else
        write_file(recovery, app);
}

bool recovery_is_settled(const Recovery *recovery)
{
    return !recovery->offered.text[0] && !recovery->was_taken_over;
}
