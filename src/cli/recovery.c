#include "cli/recovery.h"

#include "app/app.h"
#include "app/share/share.h"
#include "base/hash.h"
#include "cli/files.h"
#include "term/clock.h"

#include <dirent.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_FILES = 20 };
static const char NAME[] = "unsaved-";

/* The header of a file, which is offered both for the scene that was open and for the first one. */
typedef struct {
    uint64_t session, first_scene, scene;
    size_t process;
} RecoveryHeader;

/* All that is needed to resume. */
typedef struct {
    RecoveryHeader header;
    App *app; /* the real one when it is written, and otherwise a blank one to hold what is read */
    Span source, overrides, scene;
    bool is_lesson, has_mark, has_returns;
    double time;
} SavedWork;

typedef struct {
    Line folder; /* empty if nothing is to be kept */
    Line path;   /* of this session's file */
    uint64_t session, first_scene;
    size_t scenes_opened; /* when it last looked for work to offer */
    Line offered;         /* the file that the user is being asked about, if any */
    bool was_in_menu;     /* before that question */
    Line kept;            /* the fingerprint of what is in the file; empty if there is no file */
    double checked_at;
    bool was_taken_over;
} Recovery;

static Recovery recovery;

static void stream_header(Stream *stream, RecoveryHeader *header)
{
    stream_word(stream, "carom recovery 1");
    stream_id(stream, &header->session);
    stream_id(stream, &header->first_scene);
    stream_id(stream, &header->scene);
    stream_count(stream, &header->process);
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
    App *app = work->app;
    Timeline *timeline = &app->player.timeline;
    Span *const texts[] = {&work->source, &work->overrides, &work->scene};
    bool *const flags[] = {&work->is_lesson, &work->has_mark, &work->has_returns, &app->is_building,
                           &app->guide.is_busy};
    size_t *const counts[] = {&app->scenes_opened, &app->guide.step, &app->saved_edit,
                              &timeline->last_serial};
    /* A stream's numbers are too short for a whole hash. */
    uint64_t halves[] = {app->saved_hash >> 32, app->saved_hash & UINT32_MAX};
    size_t poll_count = app->polls.count;

    stream_header(stream, &work->header);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        stream_span(stream, texts[i]);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        stream_flag(stream, flags[i]);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        stream_count(stream, counts[i]);
    stream_id(stream, &halves[0]);
    stream_id(stream, &halves[1]);
    app->saved_hash = halves[0] << 32 | halves[1];
    stream_id(stream, &app->setup.first_poll);
    work->time = stream_number(stream, work->time, -CAROM_LARGEST, CAROM_LARGEST);
    stream_view(stream, &app->view);
    stream_showing(stream, &app->showing);
    stream_word(stream, "\n");
    stream_edits(stream, &timeline->edits);
    stream_count(stream, &poll_count);
    for (size_t i = 0; i < poll_count && !stream->is_damaged; i++) {
        if (!stream->out)
            ARRAY_PUSH(app->polls, (Poll){.truth = NAN});
        stream_poll(stream, &app->polls.items[i], &app->polls);
    }
    stream_flag(stream, &app->polls.is_unsaved); /* which taking the ballots has set */
    stream_word(stream, "\nend\n");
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
static bool replay(App *app, const SavedWork *work, Report *report)
{
    const App *saved = work->app;
    const EditList *all = &saved->player.timeline.edits;
    Player *player = &app->player;
    EditList edits = {.items = all->items};
    player->timeline.last_serial = saved->player.timeline.last_serial;
    for (size_t step = 0; step <= saved->guide.step; step++) {
        finish_step(app, step);
        bool has_new = false;
        for (; edits.count < all->count && all->items[edits.count].step <= step; edits.count++)
            has_new |= !all->items[edits.count].is_scripted;
        const bool has_time = step == saved->guide.step && !saved->guide.is_busy;
        const double time = has_time ? work->time : player_present_time(player);
        if (!has_time && !has_new)
            continue;
        if (!player_set_edits(player, &edits, report))
            return false;
        player_go_to(player, (Bookmark){.time = time});
        finish_step(app, step);
    }
    if (!saved->guide.is_busy) {
        app->view = saved->view;
        app->showing = saved->showing;
        app->showing.compares = false;
    }
    app->saved_edit = saved->saved_edit;
    return true;
}

/* The recovered polls come first, so that they keep the numbers by which the class knows them. */
static void restore_polls(App *app, App *saved)
{
    PollList own = app->polls;
    ARRAY_DISOWN(app->polls);
    for (Poll *poll = saved->polls.items; poll != ARRAY_END(saved->polls); poll++) {
        poll->scene = poll->scene == saved->scenes_opened ? app->scenes_opened : 0;
        ARRAY_PUSH(app->polls, *poll);
    }
    ARRAY_FREE(saved->polls);
    for (Poll *poll = own.items; poll != ARRAY_END(own); poll++)
        if (poll->ballots.count > 0) {
            ARRAY_PUSH(app->polls, *poll);
            *poll = (Poll){.truth = NAN};
        }
    app->polls.is_unsaved |= saved->polls.is_unsaved;
    app->polls.version++;
    polls_free(&own);
}

static void restore_name(App *app, const SavedWork *work)
{
    app->source = line_of("%.*s", (int)work->source.length, work->source.start);
    app->lesson = NULL;
    for (size_t i = 0; i < app_lesson_count(app) && work->is_lesson; i++) {
        const Lesson *lesson = app_lesson(app, i);
        if (strcmp(lesson->path ? lesson->path : lesson->name, app->source.text) == 0)
            app->lesson = lesson;
    }
}

static uint64_t id_of(const char *name, bool is_path)
{
    char place[PATH_MAX];
    name = is_path && realpath(name, place) ? place : name;
    return hash_bytes(name, strlen(name)) >> 11;
}

/* A scene that has no name is known by its text. */
static uint64_t scene_id(const App *app)
{
    if (!app->source.text[0])
        return id_of(buffer_text(&app->player.timeline.original.script->text), false);
    return id_of(app->source.text, !app->lesson || app->lesson->path);
}

static bool restore(App *app, const SavedWork *work)
{
    App *saved = work->app;
    const bool is_same_scene = work->header.scene == scene_id(app);
    Report report = {.count = 0};
    Model model;
    const bool is_loaded = load_from_spans(work->scene, work->overrides, &model, &report);
    if (!is_loaded || saved->guide.step > model.script->step_count) {
        model_free(&model);
        return false;
    }
    model.script->has_mark = work->has_mark;
    model.script->has_returns = work->has_returns;
    app_open(app, &model);
    if (!is_same_scene) /* otherwise its present name is right for the present directory */
        restore_name(app, work);
    app->is_building = saved->is_building;
    app->saved_hash = saved->saved_hash;
    app->player.paused = true;
    const uint64_t first_poll = (saved->setup.first_poll != 0 ? saved : app)->setup.first_poll;
    app->setup.first_poll = 0; /* so that the steps open no polls on the way */
    const bool is_replayed = replay(app, work, &report);
    restore_polls(app, saved);
    app->setup.first_poll = first_poll;
    return is_replayed;
}

/* The session is 0 if the header cannot be read. */
static RecoveryHeader read_header(const char *path)
{
    enum { HEADER_BYTES = 100 };
    PlainFile file = files_read_plain(path, 0, HEADER_BYTES);
    Stream stream = {.at = buffer_text(&file.text)};
    RecoveryHeader header = {0};
    stream_header(&stream, &header);
    buffer_free(&file.text);
    return stream.is_damaged ? (RecoveryHeader){0} : header;
}

static int is_recovery_file(const struct dirent *entry)
{
    return starts_with(entry->d_name, NAME);
}

/* Finds the newest file of another session for a scene, or gives an empty path. On the way it
 * removes the oldest files. A name with a dot is that of a file that was never finished. */
static Line find_saved_work(uint64_t scene)
{
    struct dirent **entries = NULL;
    const int count = scandir(recovery.folder.text, &entries, is_recovery_file, alphasort);
    Line found = {""};
    size_t kept = 0;
    for (int i = count; i-- > 0; free(entries[i])) {
        const Line path = line_of("%s/%s", recovery.folder.text, entries[i]->d_name);
        const RecoveryHeader header = read_header(path.text);
        if (!found.text[0] && !strchr(entries[i]->d_name, '.') &&
            header.session != recovery.session &&
            (header.scene == scene || header.first_scene == scene))
            found = path;
        else if (++kept >= MOST_FILES)
            unlink(path.text);
    }
    free((void *)entries);
    return found;
}

/* A fingerprint of the work, which changes whenever the file must. Empty if there is nothing to
 * lose. */
static Line fingerprint(const App *app)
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

static void write_file(App *app)
{
    Original *original = &app->player.timeline.original;
    Buffer text = {0};
    Buffer overrides = {0};
    const char *scene = original_text(original, &overrides);
    recovery.kept = fingerprint(app);
    if (!scene) /* there was no room to write out a very large one */
        return;
    SavedWork work = {{recovery.session, recovery.first_scene, scene_id(app), (size_t)getpid()},
                      app,
                      .source = span_of(app->source.text),
                      .overrides = span_of_buffer(&overrides),
                      .scene = span_of(scene),
                      .is_lesson = app->lesson != NULL,
                      .has_mark = original->script->has_mark,
                      .has_returns = original->script->has_returns,
                      .time = player_present_time(&app->player)};
    stream_work(&(Stream){.out = &text}, &work);
    make_folders(recovery.path);
    const mode_t mask = umask(S_IRWXG | S_IRWXO);
    files_save(recovery.path.text, &text, SAVE_QUICKLY);
    umask(mask);
    buffer_free(&text);
    buffer_free(&overrides);
}

static void remove_file(void)
{
    unlink(recovery.path.text);
    recovery.kept = (Line){""};
}

/* The file stays if it cannot be used, since its edits can still be read there. */
static void accept_offer(App *app)
{
    PlainFile file = files_read_plain(recovery.offered.text, 0, SIZE_MAX);
    SavedWork work = {.app = xcalloc(1, sizeof(App))};
    Stream stream = {.at = buffer_text(&file.text)};
    stream_work(&stream, &work);
    if (!stream.is_damaged && restore(app, &work)) {
        remove_file();
        recovery.path = recovery.offered;
        write_file(app);
        say(app, "Your work is back where it was.");
    } else {
        say(app, "That work could not be recovered. It is still in %s.", recovery.offered.text);
    }
    recovery.offered = (Line){""};
    recovery.scenes_opened = app->scenes_opened;
    ARRAY_FREE(work.app->player.timeline.edits);
    polls_free(&work.app->polls);
    free(work.app);
    buffer_free(&file.text);
}

static void offer(App *app, uint64_t scene)
{
    recovery.scenes_opened = app->scenes_opened;
    recovery.offered = find_saved_work(scene);
    recovery.was_in_menu = app->mode == UI_LESSONS;
    if (!recovery.offered.text[0])
        return;
    const bool is_running = kill((pid_t)read_header(recovery.offered.text).process, 0) == 0;
    confirm_open(app,
                 line_of(is_running ? "Another terminal has unsaved work. Close it, and go on here?"
                                    : "An earlier session left unsaved work. Go on where it was?"),
                 accept_offer);
}

/* A session whose link has dropped may live on for hours, while its user starts another. Returns
 * whether this one may write its file. */
static bool check_owner(App *app)
{
    const uint64_t owner = read_header(recovery.path.text).session;
    recovery.checked_at = clock_now();
    if (owner == 0)
        recovery.kept = (Line){""};
    else if (owner != recovery.session)
        recovery.was_taken_over = app->has_quit = true;
    return recovery.folder.text[0] && recovery_is_settled();
}

void recovery_keep(App *app)
{
    const Line now = fingerprint(app);
    if (!recovery.folder.text[0] || strcmp(now.text, recovery.kept.text) == 0 || !check_owner(app))
        return;
    if (now.text[0])
        write_file(app);
    else
        remove_file();
}

void recovery_begin(App *app)
{
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    const AppSetup *setup = &app->setup;
    recovery = (Recovery){.session = clock_microseconds()};
    if (!setup->storage || setup->watches || (!starts_with(state, "/") && !starts_with(home, "/")))
        return;
    recovery.folder = starts_with(state, "/") ? line_of("%s/carom", state)
                                              : line_of("%s/.local/state/carom", home);
    recovery.path = line_of("%s/%s%" PRIu64, recovery.folder.text, NAME, recovery.session);
    recovery.first_scene =
        setup->own_lesson_count > 0 ? id_of(setup->own_lessons->topic, true) : scene_id(app);
    offer(app, recovery.first_scene);
}

bool recovery_poll(App *app)
{
    if (!recovery.folder.text[0] || (recovery.offered.text[0] && app->mode == UI_CONFIRMING))
        return false;
    if (recovery.offered.text[0]) { /* it has been declined */
        unlink(recovery.offered.text);
        recovery.offered = (Line){""};
        app->mode = recovery.was_in_menu ? UI_LESSONS : app->mode;
        return true;
    }
    if (recovery.scenes_opened != app->scenes_opened) {
        recovery_keep(app);
        offer(app, scene_id(app));
        return true;
    }
    if (clock_now() >= recovery.checked_at + RECOVERY_PERIOD)
        check_owner(app);
    return false;
}

void recovery_end(App *app)
{
    const bool may_write = check_owner(app);
    if (recovery.was_taken_over)
        fputs("This work has gone on in another terminal.\n", stderr);
    else if (may_write && (app->has_quit || !fingerprint(app).text[0]))
        remove_file();
    else if (may_write)
        write_file(app);
}

bool recovery_is_settled(void)
{
    return !recovery.offered.text[0] && !recovery.was_taken_over;
}
